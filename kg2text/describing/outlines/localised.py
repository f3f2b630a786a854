"""Values and lists in any language of the Unicode CLDR, through Babel. No English word gets through."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal

from babel import Locale, dates, lists, numbers, units

from kg2text.common.dates import Date, Interval, Precision
from kg2text.common.english import nouns
from kg2text.common.english.dictionary import lemmas
from kg2text.describing.facts.codes import name_of_code
from kg2text.describing.facts.values import Code, Duration, Money, Phrase, Position, Quantity, Value, words_of
from kg2text.describing.outlines.items import Item

_PLURAL_FORMS = ("zero", "one", "two", "few", "many", "other")
_WITHOUT_SPACES = ("zh", "ja", "yue")


class Localised:
    """`own_units` are the outline's, and so are in its language already."""

    def __init__(self, code: str, others: str, own_units: frozenset[str]) -> None:
        self._locale, self.others, self._own_units = Locale.parse(code.replace("-", "_")), others, own_units
        self._space = "" if self._locale.language in _WITHOUT_SPACES else " "
        self.full_stop = "." if self._space else "。"
        self.tight_marks = ",.)" if self._locale.language == "fr" else ",.;:!?)，。；：、）"

    def write(self, value: Value | None) -> str:
        match value:
            case Date():
                return self._date(value)
            case Interval():
                ends = [self._date(each) if each else "…" for each in (value.start, value.end)]
                return "–".join(ends) if all(ends) else ""
            case Quantity():
                return self._quantity(value)
            case Duration():
                return lists.format_list(list(map(self.write, value.parts)), "unit", self._locale)
            case Position():
                return f"{self.number(value.latitude)}°; {self.number(value.longitude)}°"
            case Code():
                return value.text if value.system == "code" else name_of_code(value, str(self._locale))
            case Phrase():
                has_words = any(isinstance(part, str) and any(map(str.isalpha, part)) for part in value.parts)
                return "" if has_words else "".join(p if isinstance(p, str) else self.write(p) for p in value.parts)
        return words_of(value)

    def _date(self, date: Date) -> str:
        """A decade, a season or a bound has no form in the CLDR."""
        year = date.year or 0
        if date.precision < Precision.YEAR or date.season or date.bound or not 0 < abs(year) < 10_000:
            return ""
        mark, locale = "≈" if date.approximate else "", self._locale
        if year < 0:
            era = dates.get_era_names("abbreviated", locale)[0]
            return f"{mark}{-year} {era}" if self._space else f"{mark}{era}{self._date(Date(-year))}"
        with suppress(ValueError):  # The 29th of February in a common year.
            day = datetime.date(year, date.month or 1, date.day or 1)
            if date.day:
                return mark + dates.format_date(day, "long", locale)
            skeleton = "yMMMM" if date.month else "y"
            return mark + dates.format_skeleton(skeleton, datetime.datetime(year, day.month, 1), locale=locale)
        return ""

    def number(self, amount: Decimal, may_be_a_year: bool = False) -> str:
        is_a_year = may_be_a_year and amount in range(1000, 2200)
        return numbers.format_decimal(
            amount, locale=self._locale, decimal_quantization=False, group_separator=not is_a_year
        )

    def _quantity(self, value: Quantity) -> str:
        if value.per:
            return ""
        if value.amount is None:
            ends = value.least, value.most
            last = self._quantity(type(value)(ends[1], value.unit)) if ends[1] is not None else ""
            return f"{self.number(ends[0])}–{last}" if ends[0] is not None and last else ""
        if isinstance(value, Money):
            return numbers.format_currency(value.amount, value.unit, locale=self._locale, decimal_quantization=False)
        if not value.unit:
            return value.as_typed if value.as_typed.isdecimal() else self.number(value.amount, not value.as_typed)
        return self._measure(value.amount, value.unit)

    def _measure(self, amount: Decimal, unit: str) -> str:
        key = nouns.singular(unit).lower().replace("metre", "meter").replace("litre", "liter").replace(" ", "-")
        known = next(
            (each for each in map(str, self._locale.unit_display_names) if each.partition("-")[2] == key), None
        )
        if known:
            return units.format_unit(amount, known, format="#,##0.############", locale=self._locale)
        if unit not in self._own_units and any(lemmas(word, "noun") and len(word) > 2 for word in unit.split()):
            return ""
        return f"{self.number(amount)}{self._space}{unit}"

    def big(self, amount: Decimal) -> str:
        if abs(amount) < (10**6 if self._space else 10**4):
            return self.number(amount)
        return numbers.format_compact_decimal(amount, format_type="long", locale=self._locale, fraction_digits=1)

    def ordinal(self, number: int) -> str:
        return ""  # The CLDR that Babel ships does not spell them.

    def joints(self, texts: Sequence[str], conjunction: str) -> list[str]:
        style = "or" if conjunction == "or" else "standard"
        return lists.format_list(["\0"] * len(texts), style, self._locale).split("\0")[: len(texts)]  # type: ignore[arg-type]

    def form(self, amount: Decimal, forms: Sequence[str]) -> str:
        """`forms` are in the order of the language's plural rules. The last serves for all that follow."""
        rule = self._locale.plural_form
        used = [each for each in _PLURAL_FORMS if each in rule.tags or each == "other"]
        return forms[min(used.index(rule(amount)), len(forms) - 1)]

    def with_article(self, text: str) -> str:
        return text

    def before(self, words: str, following: str) -> str:
        return words

    def fitted(self, words: str, item: Item) -> tuple[str, str]:
        return words, item.text
