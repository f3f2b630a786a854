"""Terms as values: a literal, a thing with a name, or a node that the lexicon's shapes read as one value."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache
from itertools import chain

from kg2text.common.dates import Date, Interval, between, read_time
from kg2text.describing.facts.facts import Hit, Unsayable
from kg2text.describing.facts.values import KINDS, Code, Money, Phrase, Quantity, Referent, Text, Value
from kg2text.describing.lexicon.format import Paths, Shape, Template
from kg2text.describing.reading import wikibase
from kg2text.describing.reading.following import follow, follow_first
from kg2text.describing.reading.headings import in_natural_order, tidy_name
from kg2text.describing.reading.literals import UNKNOWN_VALUE, measured, read_literal, read_number, unit_in_address
from kg2text.describing.reading.names import FOREIGN, language_rank
from kg2text.describing.reading.secrets import SECRET, is_withheld
from kg2text.describing.reading.things import NO_LABEL, Things
from kg2text.graphs.addresses import is_anonymous
from kg2text.graphs.names import predicate_words, printable
from kg2text.graphs.terms import TYPE, Literal, Statement, Term, is_iri, text_of

TOO_DEEP = "nested too deep"
_DEEPEST_SHAPE = 4
_AGENTS = frozenset({"person", "organisation"})

_literal = lru_cache(1 << 14)(read_literal)  # Dates, prices and codes recur in a collection.

Used = list[Statement]  # Grows by the statements that a value is read from.


def best_hits(hits: list[Hit], wanted: str = "en") -> list[Hit]:
    """Those in the one best language, or in none. A foreign one serves only if nothing else does."""
    languages = [hit.term.language if isinstance(hit.term, Literal) else "" for hit in hits]
    best = min(filter(None, languages), key=lambda each: language_rank(each, wanted), default="")
    kept = ("",) if language_rank(best, wanted) == FOREIGN and "" in languages else ("", best)
    return [hit for hit, language in zip(hits, languages, strict=True) if language in kept]


@cache
def kinds_shown_by(takes: str) -> frozenset[str]:
    """What the object of a relation may be, if the relation `takes` this."""
    return _AGENTS if takes == "agent" else KINDS & {"place" if takes == "country" else takes} or KINDS


class ValueReader:
    """Reads the values of one graph."""

    def __init__(self, things: Things) -> None:
        self.things, self.view, self.lexicon, self.verbatim = things, things.view, things.lexicon, things.verbatim
        self.shapes = [] if self.verbatim else list(filter(self._can_apply, self.lexicon.shapes))

    def _can_apply(self, shape: Shape) -> bool:
        paths = [*chain(*shape.parts.values()), *(part for part in chain(*shape.text) if not isinstance(part, str))]
        return any(map(self.view.can_follow, paths)) and (not shape.when or any(map(self.view.can_follow, shape.when)))

    def read(self, hit: Hit, takes: str, used: Used, unit: str = "", depth: int = 0) -> Value:
        """The value at the end of `hit`, for a relation that `takes` this kind of object.

        Raises:
            Unsayable: It has no place in a paragraph.
        """
        used += hit.trail
        if is_withheld(hit.term):
            raise Unsayable(SECRET)
        term = self.resolved(hit.term)
        if isinstance(term, Literal):
            holder, predicate, _ = hit.trail[-1] if hit.trail else ("", "", "")
            value = _literal(term, takes, unit, self.lexicon, self.verbatim)
            if wikibase.parse_predicate(predicate):
                value = self._in_full(value, wikibase.full_value(self.view, holder, predicate))
            if isinstance(value, Text) and takes in KINDS | {"agent"} and not self.verbatim:
                return self._of_kind(Referent("", _without_byline(tidy_name(value.text), takes)), takes)
            return value
        if depth > _DEEPEST_SHAPE:
            raise Unsayable(TOO_DEEP)
        thing = self.things.referent(term)
        for shape in self.shapes if term in self.view else ():
            own: Used = []
            if self.applies(shape, thing) and (shaped := self._shaped(shape, term, takes, own, unit, depth + 1)):
                used += own
                return shaped
        return self._node(thing, takes)

    def resolved(self, term: Term) -> Term:
        """Without its context, JSON-LD gives a link as a plain string."""
        if isinstance(term, Literal) and is_iri(term.text) and not self.verbatim:
            node = self.view.node(term.text.strip())
            if node in self.view or self.lexicon.term(node) is not None or self.lexicon.code(node)[0]:
                return node
        return term

    def applies(self, shape: Shape, thing: Referent) -> bool:
        is_named = thing.name and (thing.is_labelled or thing.name[0].isupper())
        if is_named and not shape.named:
            return False
        return not shape.when or any(follow(self.view, thing.node, test) for test in shape.when)

    def _node(self, thing: Referent, takes: str) -> Value:
        node, meaning = thing.node, self.lexicon.term(thing.node) if is_iri(thing.node) else None
        if isinstance(meaning, bool):
            return meaning
        if meaning == "":
            raise Unsayable(UNKNOWN_VALUE)
        if not thing.is_labelled and self.view.members(node) is not None:  # A list within a list or another value.
            raise Unsayable(TOO_DEEP)
        system, rest = self.lexicon.code(node)
        if coded := _coded(thing, system, rest.strip("/")):
            return coded
        if not (self.verbatim or meaning) and (unwanted := self._unwanted(thing, is_title=system == "title")):
            raise Unsayable(unwanted)
        if not thing.name and node not in self.view:
            raise Unsayable(UNKNOWN_VALUE if is_anonymous(node) else NO_LABEL)
        if takes == "date" and thing.name and (time := read_time(thing.name)):
            return time
        return self._of_kind(thing, takes)

    def _unwanted(self, thing: Referent, is_title: bool) -> str:
        """What has neither a label nor statements may be an address to visit, and no thing's name."""
        node = thing.node
        if not is_iri(node) or (thing.is_labelled and not is_title):
            return self.lexicon.unwanted_value(thing.name)
        path = node.partition("://")[2].partition("/")[2] if "://" in node else node
        unwanted = self.lexicon.unwanted_value(f"/{path}" if "://" in node else node) if path else "link"
        return "" if unwanted in ("link", "identifier") and (is_title or node in self.view) else unwanted

    def _of_kind(self, thing: Referent, takes: str) -> Referent:
        """`thing`, with what its relation shows of its kind."""
        kinds = thing.kinds & kinds_shown_by(takes) or thing.kinds
        may_be_turned = "person" in kinds and kinds <= _AGENTS and not self.verbatim
        name = in_natural_order(thing.name) if may_be_turned and "," in thing.name else thing.name
        return thing if (kinds, name) == (thing.kinds, thing.name) else replace(thing, kinds=kinds, name=name)

    def _in_full(self, value: Value, full: dict[str, Term]) -> Value:
        if isinstance(value, Date):
            return wikibase.at_precision(value, text_of(full.get("timePrecision", "")))
        if isinstance(value, Quantity) and "quantityUnit" in full:
            return measured(value.amount, self.unit(full["quantityUnit"]))
        return value

    def unit(self, term: Term) -> str:
        """A unit in words, from its code, its IRI or its label; empty for "no unit"."""
        term = self.resolved(term)
        if isinstance(term, Literal):
            text = printable(term.text)
            return self.lexicon.units.get(text, text)
        known = unit_in_address(term, self.lexicon)
        name = self.things.names.of_node(term)
        is_spelled_out = name.text.replace(" ", "").isalpha() and not self.lexicon.code(term)[0]
        if known is None and not (name.text and (name.is_labelled or is_spelled_out)):
            raise Unsayable(NO_LABEL, unit=term)
        return self.lexicon.units.get(name.text, name.text) if known is None else known

    def _shaped(self, shape: Shape, node: str, takes: str, used: Used, unit: str, depth: int) -> Value | None:
        def part(name: str, takes: str) -> Value | None:
            hits = self._first(node, shape.parts.get(name, ()))
            return self.read(hits[0], takes, used, unit, depth) if hits else None

        value: Value | None = None
        if shape.form == "same":
            value = part("same", takes)
        elif shape.form == "interval":
            value = _interval(part("start", "date"), part("end", "date"))
        elif shape.form == "text":
            value = self._phrase(shape, node, used, depth)
        elif shape.form == "quantity":
            parts = [part(name, "") for name in ("amount", "least", "most")]
            value = _quantity(parts, *self._units(shape, node, used)) if parts != [None] * 3 else None
        return None if shape.alone and value is not None and self._says_more(node, used) else value

    def _says_more(self, node: str, used: Used) -> bool:
        others = {predicate for predicate, _ in self.view.pairs(node)} - {TYPE} - {each for _, each, _ in used}
        return not all(self.things.entry(each).skip for each in others)

    def _first(self, node: str, paths: Paths) -> list[Hit]:
        return best_hits(follow_first(self.view, node, paths))[:1]

    def _units(self, shape: Shape, node: str, used: Used) -> Iterator[str]:
        for name in ("unit", "currency", "per"):
            hits = self._first(node, shape.parts.get(name, ()))
            used += hits[0].trail if hits else ()
            yield self.unit(hits[0].term) if hits else ""

    def _phrase(self, shape: Shape, node: str, used: Used, depth: int) -> Phrase | None:
        filled = filter(None, (self._filled(node, template, used, depth) for template in shape.text))
        parts = tuple(part for each in filled for part in (shape.join, *each))
        return Phrase(parts[1:]) if parts else None

    def _filled(self, node: str, template: Template, used: Used, depth: int) -> list[str | Value]:
        """One part of a phrase; nothing if a path in it leads to nothing sayable."""
        parts: list[str | Value] = []
        own: Used = []
        for piece in template:
            if isinstance(piece, str):
                parts.append(piece)
                continue
            try:
                (hit,) = self._first(node, (piece,))
                entry = self.things.entry(hit.trail[-1][1] if hit.trail else TYPE)
                value = self.read(hit, entry.relations[0].object, own, entry.unit, depth)
            except (Unsayable, ValueError):
                return []
            if isinstance(value, Referent) and not value.name:
                return []
            parts.append(value)
        used += own
        return parts


def _without_byline(name: str, takes: str) -> str:
    return name[3:] if takes in ("agent", "person") and name[:3] in ("By ", "by ") and " " in name[3:] else name


def _coded(thing: Referent, system: str, code: str) -> Value | None:
    """What an IRI spells, in a namespace of codes. A language's label may be in that very language."""
    if thing.is_labelled and thing.name and not (system == "language" and len(code) < 4):
        return None
    if system in ("language", "country", "code"):
        return Code(system, printable(code))
    if "#" in code and system == "names":  # It is some part or aspect of what the code names.
        return Referent(thing.node, "")
    words = predicate_words(code.replace("-", "_"))
    if system == "names":
        return Referent(thing.node, words.title())
    return Referent(thing.node, words) if system == "words" else None


def _interval(*ends: Value | None) -> Value | None:
    start, end = (each if isinstance(each, Date) else None for each in ends)
    return between(start, end) if start or end else None


def _quantity(parts: list[Value | None], unit: str, currency: str, per: str) -> Value | None:
    given, (amount, least, most) = parts[0], map(_amount, parts)
    if given is not None and not isinstance(given, Quantity) and amount is None:
        unit = currency or unit
        return Phrase((given, f" {unit}")) if unit and not isinstance(given, bool | Interval) else given
    inner = given if isinstance(given, Quantity) else Quantity(amount)
    if amount is None:  # Beside an amount, bounds are its tolerance or its scale.
        inner = replace(inner, least=inner.least if least is None else least, most=inner.most or most)
    if (inner.amount, inner.least, inner.most) == (None, None, None):
        return None
    return _with_units(inner, unit or inner.unit, currency, per or inner.per)


def _with_units(inner: Quantity, unit: str, currency: str, per: str) -> Quantity:
    if currency:  # The unit beside a currency is what the money is paid for.
        per = per or ("" if isinstance(inner, Money) else unit)
        return Money(inner.amount, currency.upper(), inner.least, inner.most, per)
    return replace(measured(inner.amount, unit), least=inner.least, most=inner.most, per=per) if unit else inner


def _amount(value: Value | None) -> Decimal | None:
    """A number, also one that a page writes with a currency's sign or with commas between its thousands."""
    if isinstance(value, Text):
        whole, point, fraction = value.text.strip("$€£¥ ").partition(".")
        first, *groups = whole.split(",")
        is_grouped = all(len(group) == 3 for group in groups)
        return read_number("".join([first, *groups, point, fraction])) if is_grouped else None
    return value.amount if isinstance(value, Quantity) else None
