"""A slot's filters, each from items to items."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, lru_cache

from kg2text.common.dates import Date, Interval, Precision, read_time
from kg2text.common.english import nouns
from kg2text.common.urls import without_credentials
from kg2text.common.words import fold
from kg2text.describing.facts.values import Money, Others, Phrase, Position, Quantity, Referent, Text, Value, words_of
from kg2text.describing.lexicon.notation import Filter
from kg2text.describing.outlines import spellings
from kg2text.describing.outlines.items import Item, Trace
from kg2text.describing.outlines.languages import Language
from kg2text.describing.reading.literals import measured, read_number
from kg2text.describing.reading.prose import Use, gloss_in, read_prose, sentences_of
from kg2text.describing.reading.secrets import is_withheld
from kg2text.graphs.addresses import local_name
from kg2text.graphs.names import printable
from kg2text.graphs.terms import Term, is_blank, text_of

Step = Callable[[list[Item], Trace], list[Item]]
OTHERS = Others()
_WIDE = Context(prec=1200)
_OF_TEXT: dict[str, Callable[[str], str]] = {
    "common": spellings.common,
    "title": spellings.title,
    "words": spellings.words,
    "plural": nouns.plural,
}
_VOWELS = tuple("aeiouhœæ")


class Filters:
    """Those of one slot. Its bare numbers are of `unit`."""

    def __init__(
        self, language: Language, terms: Mapping[str, Mapping[str, str]], unit: str, name: Callable[[Term], str]
    ) -> None:
        self._language, self._terms, self._unit, self._name = language, terms, unit, name
        self._replacer = cache(lambda name: spellings.replacer(terms[name]))
        self._write = lru_cache(1 << 12)(self._write_value)

    def text(self, item: Item) -> str:
        value = item.value
        if item.text or isinstance(value, Referent):
            return item.text or words_of(value)
        # Equal values may have been typed differently.
        return self._write(value, getattr(value, "as_typed", ""), bool(item.label))

    def _write_value(self, value: Value | None, _: str, has_unit: bool) -> str:
        if value is OTHERS:
            return self._language.others
        return self._language.write(self._with_unit(value) if has_unit else value)

    def _with_unit(self, value: Value | None) -> Value | None:
        quantity = spellings.as_number(value) if self._unit and _is_bare(value) else None
        if not quantity:
            return value
        return replace(measured(quantity.amount, self._unit), least=quantity.least, most=quantity.most)

    def step(self, given: Filter) -> Step:
        name, argument = given.name, given.argument
        if name in _OF_TEXT:
            return _each(lambda item, _: _worded(item, _OF_TEXT[name](self.text(item)), is_bare=name == "plural"))
        if name in ("first", "some"):
            return lambda items, _: cut(items, int(argument), is_marked=name == "some")
        if name == "last":
            return lambda items, _: [item for item in items if item.value is not OTHERS][-int(argument) :]
        if name == "split":
            return lambda items, _: [part for item in items for part in self._split(item, argument)]
        if name == "agree":
            return lambda items, _: self._agreeing(items, argument.split("/"))
        change = getattr(self, f"_{name}")
        return _each(lambda item, trace: change(item, argument, trace))

    def _split(self, item: Item, separator: str) -> list[Item]:
        if not isinstance(item.value, Text | Referent):
            return [item]
        parts = filter(None, map(str.strip, self.text(item).split(separator)))
        return [item._replace(value=Text(part), text="", is_a_part=True) for part in parts]

    def _agreeing(self, items: list[Item], forms: list[str]) -> list[Item]:
        only = items[0].value if len(items) == 1 else None
        amount = only.amount if isinstance(only, Quantity) and only.amount is not None else Decimal(len(items))
        return [items[0]._replace(value=None, label="", text=self._language.form(amount, forms) or " ")]

    def _number(self, item: Item, _: str, __: Trace) -> Item | None:
        quantity = spellings.as_number(Text(item.text) if item.text else item.value)
        return item._replace(value=self._grouped(quantity), text="") if quantity else None

    def _grouped(self, quantity: Quantity) -> Quantity:
        """With its digits in groups, even if it looks like a year."""
        is_bare = quantity.amount is not None and not quantity.unit
        return replace(quantity, as_typed=self._language.number(quantity.amount or Decimal()) if is_bare else "")

    def _round(self, item: Item, places: str, trace: Trace) -> Item | None:
        number, step = self._number(item, "", trace), Decimal(1).scaleb(-int(places))
        if isinstance(item.value, Phrase):  # Such as a latitude and a longitude.
            parts = (_rounded(each, step) if isinstance(each, Quantity) else each for each in item.value.parts)
            return item._replace(value=Phrase(tuple(parts)), text="")
        if isinstance(place := item.value, Position):
            north, east = (each.quantize(step, ROUND_HALF_UP, _WIDE) for each in (place.latitude, place.longitude))
            return item._replace(value=replace(place, latitude=north, longitude=east), text="")
        if not (number and isinstance(number.value, Quantity)):
            return None
        return number._replace(value=self._grouped(_rounded(number.value, step)))

    def _unsigned(self, item: Item, _: str, trace: Trace) -> Item | None:
        number = self._number(item, "", trace)
        if not (number and isinstance(number.value, Quantity) and number.value.amount is not None):
            return None
        return number._replace(value=self._grouped(replace(number.value, amount=abs(number.value.amount))))

    def _big(self, item: Item, _: str, trace: Trace) -> Item | None:
        number = self._number(item, "", trace)
        if not (
            number
            and isinstance(number.value, Quantity)
            and number.value.amount
            and 10**4 <= abs(number.value.amount) < 10**18
        ):
            return number
        # The unit or the currency's sign is written around a stand-in, which the short number then replaces.
        stand_in = number._replace(value=replace(number.value, amount=Decimal(777), as_typed=""))
        return number._replace(text=self.text(stand_in).replace("777", self._language.big(number.value.amount), 1))

    def _ordinal(self, item: Item, _: str, __: Trace) -> Item | None:
        quantity = spellings.as_number(item.value)
        is_whole = quantity and quantity.amount is not None and quantity.amount == quantity.amount.to_integral()
        return _worded(item, self._language.ordinal(int(quantity.amount))) if is_whole else None  # type: ignore[union-attr, arg-type]

    def _year(self, item: Item, _: str, __: Trace) -> Item | None:
        value = Text(item.text) if item.text else item.value
        if isinstance(value, Quantity):
            is_a_year = value.amount and value.amount == value.amount.to_integral() and abs(value.amount) < 10**5
            value = Date(int(value.amount or 0)) if is_a_year else None
        time = value if isinstance(value, Date | Interval) else read_time(words_of(value))
        if isinstance(time, Interval):
            start, end = (each and _year_of(each) for each in (time.start, time.end))
            return item._replace(value=start if start == end else Interval(start, end), text="")
        return item._replace(value=_year_of(time), text="") if time and time.year is not None else None

    def _raw(self, item: Item, _: str, __: Trace) -> Item | None:
        if is_withheld(term := item.link.term):
            return None
        typed = printable(without_credentials(text_of(term)))
        is_changed = item.text or item.is_a_part  # By an earlier filter.
        return _worded(item, self.text(item) if is_changed else typed, is_bare=True)

    def _as(self, item: Item, name: str, trace: Trace) -> Item | None:
        table, own = self._terms[name], self.text(item)
        found = next((table[each] for each in names_for(item, own) if each in table), None)
        if found is None:
            term = text_of(item.link.term)
            trace.lacking += [(name, own or local_name(term))] if own or not is_blank(term) else []
        return _worded(item, found or "", is_bare=True)

    def _sentences(self, item: Item, count: str, _: Trace) -> Item | None:
        return _worded(item, " ".join(sentences_of(self.text(item))[: int(count)]))

    def _prose(self, item: Item, _: str, __: Trace) -> Item | None:
        """A description as whole sentences. One that is only a phrase gets its thing's name."""
        name = self._name(item.subject)
        prose = read_prose(self.text(item), "", name) if name and self.text(item).strip() else None
        if not prose:
            return None
        first, *others = prose.parts
        start = {Use.GLOSS: f"{name} {prose.copula} {first}.", Use.PREDICATE: f"{name} {first}."}.get(prose.use, first)
        return _worded(item, " ".join([start, *others]), is_bare=True)

    def _gloss(self, item: Item, _: str, __: Trace) -> Item | None:
        """What a description says that its thing is, to follow `is`."""
        name, text = self._name(item.subject), self.text(item)
        return _worded(item, gloss_in(text, name) if name and text.strip() else "", is_bare=True)

    def _unsaid(self, item: Item, _: str, trace: Trace) -> Item | None:
        sentences = sentences_of(self.text(item))
        new = [each for each in sentences if spellings.adds_to(trace.said, each)]
        return item if new == sentences else _worded(item, " ".join(new))

    def _replace(self, item: Item, name: str, _: Trace) -> Item | None:
        text = self.text(item)
        replaced = self._replacer(name)(text)
        return item if replaced == text else _worded(item, replaced)

    def _drop(self, item: Item, unwanted: str, _: Trace) -> Item | None:
        text = self.text(item) if item.text or not isinstance(item.value, Quantity) else ""
        return _worded(item, spellings.without(text, unwanted)) if text else item

    def _a(self, item: Item, _: str, __: Trace) -> Item | None:
        text = self.text(item)
        return _worded(item, text and self._language.with_article(text), is_bare=True)

    def _bare(self, item: Item, _: str, __: Trace) -> Item | None:
        return item._replace(is_bare=True)

    def _of(self, item: Item, noun: str, _: Trace) -> Item | None:
        quantity = spellings.as_number(item.value)
        amount = None if quantity is None else quantity.most if quantity.amount is None else quantity.amount
        if quantity is None or amount is None:
            return None
        digits = item.text or self._language.write(self._grouped(quantity))
        space = "" if self._language.full_stop == "。" else " "
        return _worded(item, f"{digits}{space}{self._language.form(amount, noun.split('/'))}", is_bare=True)

    def _after(self, item: Item, forms: str, _: Trace) -> Item | None:
        """`de Paris`, but `d'Orléans`."""
        text, (usual, elided) = self.text(item), forms.split("/")[:2]
        word = elided if fold(text[:1]).startswith(_VOWELS) else usual
        space = "" if word.endswith(("'", "’")) else " "
        return _worded(item, text and f"{word}{space}{text}", is_bare=True)


def _each(change: Callable[[Item, Trace], Item | None]) -> Step:
    def step(items: list[Item], trace: Trace) -> list[Item]:
        changed = (item if item.value is OTHERS else change(item, trace) for item in items)
        return [item for item in changed if item]

    return step


def _worded(item: Item, text: str, is_bare: bool = False) -> Item | None:
    return item._replace(text=text, is_bare=is_bare or item.is_bare) if text else None


def _is_bare(value: Value | None) -> bool:
    """Whether it is a number with no unit, or a text that is only that."""
    if isinstance(value, Text):
        return not value.text.strip("0123456789,.-–− ")
    return isinstance(value, Quantity) and not isinstance(value, Money) and not value.unit


def _rounded(given: Quantity, step: Decimal) -> Quantity:
    amount, least, most = (
        each and each.quantize(step, ROUND_HALF_UP, _WIDE) for each in (given.amount, given.least, given.most)
    )
    return replace(given, amount=amount, least=least, most=most, as_typed="")


def _year_of(date: Date) -> Date:
    return replace(date, month=0, day=0, time="", season=0, as_typed="", precision=min(date.precision, Precision.YEAR))


def cut(items: list[Item], most: int, is_marked: bool) -> list[Item]:
    """If it `is_marked`, a list that loses some says so."""
    own = [item for item in items if item.value is not OTHERS]
    is_a_part = len(own) > most or len(own) < len(items)
    return [*own[:most], others_after(items[0])] if is_marked and is_a_part else own[:most]


def others_after(item: Item) -> Item:
    return item._replace(value=OTHERS, label="", text="", is_bare=True)


def names_for(item: Item, written: str) -> list[str]:
    """In lower case: as it is written, as it was typed, and by the end of its address."""
    names = [written]
    if not item.text:
        typed = printable(text_of(item.link.term))
        is_whole_cell = not isinstance(item.value, Text) or item.value.text == typed
        names += [typed, local_name(typed)] if is_whole_cell else []
    if isinstance(item.value, bool):
        names += ["true", "yes"] if item.value else ["false", "no"]
    if (amount := read_number(names[-1])) is not None and abs(amount) < 10**30:
        names.append(f"{amount.normalize():f}")
    return [name.casefold() for name in names if name]
