"""A class's lexicon, from its evidence and a verdict on it. A verdict may choose, but only the values settle a type."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS, is_word, parts_of_speech
from kg2text.common.english.frames import Form, escaped
from kg2text.common.english.labels import Filler, label_frames
from kg2text.describing.facts.facts import MINOR_RANK, Relation
from kg2text.describing.facts.guesses import UNWORDED
from kg2text.describing.facts.values import KINDS
from kg2text.describing.lexicon.entries import Entry
from kg2text.describing.lexicon.induced import Induced
from kg2text.describing.profile import rules
from kg2text.describing.profile.evidence import Evidence, Opinion, Role, Sign, Verdict
from kg2text.describing.profile.profile import Kind
from kg2text.describing.reading.things import NAME, Things

_REASONS = {Role.NAME: NAME, Role.CODE: "identifier", Role.RECORD: "provenance", Role.COPY: "duplicate"}
_LIKELY, _SURE, _MOSTLY = 0.6, 0.85, 0.7
_MOST_MAJOR, _TRIVIA, _ENOUGH_THINGS, _MOST_PLACES = 10, 3.9, 8, 2
_PLACE_RANK, _FIRST_RANK, _INCOMING_RANK = 8, 26, 48


def induce(evidence: Evidence, verdict: Verdict, things: Things) -> Induced:
    return _Inducer(evidence, verdict, things).induced()


class _Inducer:
    def __init__(self, evidence: Evidence, verdict: Verdict, things: Things) -> None:
        self._evidence, self._things = evidence, things
        self._has_peers = len(evidence.profile.nodes) >= _ENOUGH_THINGS
        # What a lexicon vouches for or skips is settled.
        self._open = [
            (sign, opinion)
            for sign, opinion in zip(evidence.signs, verdict.paths, strict=True)
            if not ((own := things.entry(sign.path.predicate)).origin.is_vouched or own.skip)
        ]
        self._typing = self._typing_sign()
        self._kinds = self._find_kinds(verdict)
        self._naming = self._find_naming()
        self._places = self._find_places()

    def induced(self) -> Induced:
        made = [(sign, opinion, self._entry(sign, opinion)) for sign, opinion in self._open if sign.path.is_direct]
        entries = dict(self._ranked(made))
        incoming = {
            sign.path.predicate: entry for sign, opinion in self._open if (entry := self._incoming(sign, opinion))
        }
        return Induced(self._evidence.noun, self._kinds, self._naming, entries, incoming, list(_ranges(entries)))

    def _typing_sign(self) -> Sign | None:
        """The path whose values say what each thing is, unless a class does."""
        if self._evidence.profile.name:
            return None
        for sign, _ in sorted(self._open, key=lambda pair: -pair[1].roles.get(Role.KIND, 0)):
            is_called_so = sign.entry.relations[0].object == "class"
            are_nouns = sign.shapes.things > _MOSTLY and (is_called_so or sign.words[-1] in LISTS["sorting"])
            are_words = (
                is_called_so
                and not self._evidence.noun
                and sign.shapes.codes < 1 - _MOSTLY
                and sign.shapes.adjectives < _MOSTLY
            )
            if (are_nouns or are_words) and sign.path.is_direct and sign.path.most == 1:
                return sign
        return None

    def _find_kinds(self, verdict: Verdict) -> frozenset[str]:
        if self._evidence.kind:
            return frozenset({self._evidence.kind})
        kind, chance = max(verdict.kinds.items(), key=lambda pair: pair[1], default=("", 0.0))
        if chance > (_LIKELY if self._has_peers else _SURE) and kind in ("person", "place"):
            return frozenset({kind})
        is_no_person = verdict.kinds.get("person", 1) < (1 - _SURE) / (1 if self._has_peers else 3)
        return KINDS - {"person"} if is_no_person else frozenset()

    def _find_naming(self) -> str:
        names, shapes = self._evidence.profile.names, self._evidence.names
        has_none = 2 * sum(map(bool, names)) < len(names)
        if not (has_none or shapes.codes > _MOSTLY or (shapes.capitals > _MOSTLY and max(map(len, names)) < 6)):
            return ""
        chances = {
            sign.path.predicate: opinion.roles.get(Role.NAME, 0) + (sign.words[-1] in ("name", "title", self._evidence.noun)) / 3
            for sign, opinion in self._open
            if sign.path.is_direct and sign.path.kind is Kind.TEXT and sign.shapes.codes < 1 - _MOSTLY
            and sign.path.distinct > _MOSTLY * sign.path.total and sign.path.share > _MOSTLY
        }  # fmt: skip
        return max((each for each in chances if chances[each] > _LIKELY / 2), key=chances.__getitem__, default="")

    def _find_places(self) -> list[Sign]:
        """Where the things are, the narrowest first."""
        if not (self._kinds and self._kinds <= {"place", "organisation", "event"}):
            return []
        places = [sign for sign, _ in self._open if rules.is_a_place(sign) and not sign.is_copy and sign.path.most == 1]
        return sorted(places, key=lambda sign: (sign.words[-1] in ("country", "continent"), -sign.path.distinct))

    def _entry(self, sign: Sign, opinion: Opinion) -> Entry:
        """Its words, and what it takes."""
        own, words = self._things.entry(sign.path.predicate), sign.heading.words
        relations = [replace(each, origin=own.origin) for each in self._relations(sign, opinion)]
        unwanted, usual = self._unwanted(sign, opinion, relations[0]), _usual(sign) if self._has_peers else ""
        relations = [replace(each, is_induced=True, unwanted=unwanted, usual=usual) for each in relations]
        is_a_fraction = sign.heading.unit == "%" and (sign.path.least_and_greatest or (0, 2))[1] <= 1
        unit = own.unit or ("" if is_a_fraction else sign.heading.unit)
        return replace(own, label=own.label if is_a_fraction else words, relations=tuple(relations), unit=unit)

    def _relations(self, sign: Sign, opinion: Opinion) -> Sequence[Relation]:
        words, relations = sign.heading.words, list(sign.entry.relations)
        if sign is self._typing:
            return self._things.lexicon.entry(("type",), "type").relations
        if (
            relations[0].object == "class" and not self._evidence.profile.name
        ):  # Its values are no nouns for the things.
            relations = [Relation(words, noun=words)]
        if rules.is_a_flag(sign) or (sign.has_bits and opinion.roles.get(Role.FLAG, 0) > _LIKELY):
            return (
                [relations[0], Relation(words, object="boolean")]
                if relations[0].object == "boolean"
                else [Relation(words, object="boolean")]
            )
        if sign in self._places:
            return [Relation(f"in {words}", verb=("is in",), noun=words, object="place")]
        is_a_year = rules.is_a_year(sign) or (
            sign.has_years and not sign.heading.unit and opinion.roles.get(Role.TIME, 0) > _LIKELY
        )
        takes = (
            "date"
            if is_a_year
            else "number"
            if sign.path.kind is Kind.NUMBER and not sign.has_years and self._has_peers
            else ""
        )
        if opinion.common > _LIKELY and sign.shapes.words > _LIKELY and not sign.shapes.digits:
            takes = "common"
        is_a_quality = (
            opinion.roles.get(Role.QUALITY, 0) > _LIKELY / 2 and sign.shapes.adjectives > _SURE and sign.path.most == 1
        )
        is_a_list = (
            sign.shapes.lists > 1 - _MOSTLY
            and nouns.is_plural(words)
            and sign.path.kind is Kind.TEXT
            and not sign.shapes.digits
        )
        return [
            replace(
                each,
                object=each.object or ("common" if is_a_quality else takes),
                adjective=each.adjective or ("{object}" if is_a_quality and not each.verb else ""),
                split=each.split or is_a_list,
            )
            for each in relations
        ]

    def _unwanted(self, sign: Sign, opinion: Opinion, relation: Relation) -> str:
        if self._things.lexicon.own.only or relation.object in ("class", "prose", "gender", "family name"):
            return ""
        if sign.path.predicate == self._naming:
            return NAME
        if sign.is_copy:
            return _REASONS[Role.COPY]
        is_short = self._has_peers and sign.path.kind is Kind.TEXT and all(len(text) < 3 for text in sign.texts)
        if sign.entry.skip or (is_short and relation.object != "boolean"):
            return sign.entry.skip or _REASONS[Role.CODE]
        chances = {role: opinion.roles.get(role, 0) for role in _REASONS}
        least = _LIKELY if self._has_peers else _SURE
        if sum(chances.values()) > least and sign not in self._places and relation.object != "boolean":
            return _REASONS[max(chances, key=chances.__getitem__)]
        can_be_said = relation.is_worded or sign.heading.can_be_said(self._evidence.is_in_english)
        return "" if can_be_said else UNWORDED

    def _ranked(self, made: Sequence[tuple[Sign, Opinion, Entry]]) -> Iterator[tuple[str, Entry]]:
        """The things of one class say the same things in the same order: the known wordings' own, and else by worth."""
        wanted = [each for each in made if not each[2].relations[0].unwanted]
        by_worth = [sign for sign, _, _ in sorted(wanted, key=lambda each: self._demerit(*each[:2]))]
        major = by_worth[:_MOST_MAJOR]
        for sign, opinion, entry in made:
            place = by_worth.index(sign) if sign in by_worth else len(by_worth)
            is_trivia = self._has_peers and (sign not in major or self._demerit(sign, opinion) > _TRIVIA)
            relations = (replace(each, rank=self._rank(sign, each, place, is_trivia)) for each in entry.relations)
            yield sign.path.predicate, replace(entry, relations=tuple(relations))

    def _demerit(self, sign: Sign, opinion: Opinion) -> float:
        is_constant = self._has_peers and sign.path.distinct == 1 and sign.path.share > _SURE
        return 0 if sign is self._typing else opinion.rank + bool(sign.family) / 2 + is_constant

    def _rank(self, sign: Sign, relation: Relation, place: int, is_trivia: bool) -> float:
        if sign in self._places:
            at = self._places.index(sign)
            is_inner = len(self._places) > _MOST_PLACES and 0 < at < len(self._places) - 1
            return MINOR_RANK + at if is_inner else _PLACE_RANK + at / 10
        if relation.object in ("class", "prose", "gender", "family name"):
            return relation.rank
        if is_trivia:
            return MINOR_RANK + place / 10
        if not self._has_peers or (relation.is_worded and relation.rank < _FIRST_RANK):
            return relation.rank
        # Measures keep together, after the names, so that they can share a verb.
        is_numeric = sign.path.kind in (Kind.NUMBER, Kind.MEASURE) and relation.object != "date"
        return _FIRST_RANK + 10 * is_numeric + 16 * (relation.object == "boolean") + place / 2

    def _incoming(self, sign: Sign, opinion: Opinion) -> Entry | None:
        """A thing is the `homeworld` of whatever has it as that. No other label can be turned without a guess."""
        path, entry = sign.path, sign.entry
        is_mirrored = path.same_as or any(other.path.same_as == path.text for other, _ in self._open)
        if path.is_direct or is_mirrored or not self._has_peers or opinion.rank > _TRIVIA + 0.3:
            return None
        relation, frame = entry.relations[0], label_frames(sign.heading.words, Filler.NAME)[0]
        verb = relation.inverse
        if not verb and frame.form is Form.NOUN and sign.heading.can_be_said(self._evidence.is_in_english):
            noun = nouns.singular(frame.words)
            is_about_it = is_word(nouns.head(noun)) and "noun" in parts_of_speech(nouns.head(noun))
            phrase = (
                f"the {noun}" if nouns.head(noun) in LISTS["unique"] | LISTS["places"] else nouns.with_article(noun)
            )
            verb = f"is {escaped(phrase)} of" if is_about_it else ""
        turned = Relation(
            f"{sign.heading.words} inverse", verb=(verb,) if verb else (), rank=_INCOMING_RANK, is_induced=True
        )
        return replace(self._things.entry(path.predicate), relations=(turned,))


def _usual(sign: Sign) -> str:
    """A zero or a `false` that most of the things have, or the negative number that stands for none."""
    if not sign.path.values:
        return ""
    (text, count), others = sign.path.values[0], sign.path.values[1:]
    is_nothing = text.lower() in ("0", "0.0", "false", "no", "n", "f", "none") and 4 * count > sign.path.total
    marks = (each for each, _ in sign.path.values if each.removesuffix(".0") in ("-1", "-9", "-99", "-999", "-9999"))
    negatives = sum(each.startswith("-") for each, _ in sign.path.values)
    return text if is_nothing else next(marks, "") if negatives == 1 and others else ""


def _ranges(entries: dict[str, Entry]) -> Iterator[Relation]:
    """`minimum height` and `maximum height` as one height."""
    ends: dict[str, dict[bool, Entry]] = {}
    for entry in entries.values():
        first, _, rest = entry.label.removeprefix("has ").partition(" ")
        if rest and first in LISTS["least"] | LISTS["greatest"] and not entry.relations[0].unwanted:
            ends.setdefault(rest, {})[first in LISTS["greatest"]] = entry
    for words, pair in ends.items():
        if len(pair) == 2 and pair[False].unit == pair[True].unit:
            least, greatest = (pair[each].relations[0] for each in (False, True))
            yield Relation(
                words,
                object="number",
                spans=(least.key, greatest.key),
                rank=min(least.rank, greatest.rank),
                is_induced=True,
            )
