"""A class's lexicon, from its evidence and a verdict on it. A verdict may choose, but only the values settle a type."""

from collections.abc import Sequence
from dataclasses import replace

from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS, is_word, parts_of_speech
from kg2text.common.english.frames import Form, escaped
from kg2text.common.english.labels import Filler, label_frames
from kg2text.describing.facts.facts import Origin, Relation
from kg2text.describing.facts.guesses import UNWORDED
from kg2text.describing.lexicon.entries import Entry
from kg2text.describing.lexicon.induced import NOTHING_INDUCED, Induced
from kg2text.describing.profile import rules
from kg2text.describing.profile.evidence import LIKELY, MOSTLY, SURE, Evidence, Opinion, Role, Sign, Verdict
from kg2text.describing.profile.kinds import contradicts_its_noun, kinds_of
from kg2text.describing.profile.kinship import as_its_subjects_role, doubts_roles, is_a_role
from kg2text.describing.profile.misgivings import is_unsure
from kg2text.describing.profile.places import in_order_of_size
from kg2text.describing.profile.profile import Kind
from kg2text.describing.profile.ranges import ranges, with_worded_ends
from kg2text.describing.profile.ranking import TRIVIA, Ranker
from kg2text.describing.profile.wordings import are_common_nouns, in_its_own_words, in_its_year, relations_of
from kg2text.describing.reading.things import NAME, Things

_REASONS = {Role.NAME: NAME, Role.CODE: "identifier", Role.RECORD: "provenance", Role.COPY: "duplicate"}
_INCOMING_RANK = 48


def induce(evidence: Evidence, verdict: Verdict, things: Things, of_class: Induced = NOTHING_INDUCED) -> Induced:
    """`of_class` is what a sample showed, where `evidence` is of one more thing that has other paths."""
    return _Inducer(evidence, verdict, things, of_class).induced()


class _Inducer:
    def __init__(self, evidence: Evidence, verdict: Verdict, things: Things, of_class: Induced) -> None:
        if contradicts_its_noun(evidence):
            evidence = replace(evidence, noun="", kind="person")
        self._evidence, self._things = evidence, things
        self._has_peers = evidence.has_peers
        self._doubts_roles = of_class.doubts_roles or (self._has_peers and doubts_roles(evidence))
        # What a lexicon vouches for or skips is settled.
        self._open = [
            (sign, opinion)
            for sign, opinion in zip(evidence.signs, verdict.paths, strict=True)
            if not ((own := things.entry(sign.path.predicate)).origin.is_vouched or own.skip)
        ]
        self._typing = self._typing_sign()
        self._kinds = kinds_of(evidence, verdict, [sign for sign, _ in self._open], things.lexicon)
        self._naming = self._find_naming()
        self._places = self._find_places()

    def induced(self) -> Induced:
        made = [(sign, opinion, self._entry(sign, opinion)) for sign, opinion in self._open if sign.path.is_direct]
        are_people = self._evidence.kind == "person"
        entries = with_worded_ends(dict(Ranker(self._evidence, self._typing, self._places).ranked(made)), are_people)
        incoming = {
            sign.path.predicate: entry for sign, opinion in self._open if (entry := self._incoming(sign, opinion))
        }
        spanning = list(ranges(entries, are_people))
        return Induced(self._evidence.noun, self._kinds, self._naming, entries, incoming, spanning, self._doubts_roles)

    def _typing_sign(self) -> Sign | None:
        """The path whose values say what each thing is, unless a class does."""
        if self._evidence.profile.name:
            return None
        for sign, _ in sorted(self._open, key=lambda pair: -pair[1].roles.get(Role.KIND, 0)):
            is_called_so = sign.entry.relations[0].object == "class"
            are_nouns = sign.shapes.things > MOSTLY and (is_called_so or sign.words[-1] in LISTS["sorting"])
            are_words = (
                is_called_so
                and not self._evidence.noun
                and sign.shapes.codes < 1 - MOSTLY
                and sign.shapes.adjectives < MOSTLY
            )
            if (are_nouns or are_words) and sign.path.is_direct and sign.path.most == 1:
                return sign
        return None

    def _find_naming(self) -> str:
        names, shapes = self._evidence.profile.names, self._evidence.names
        has_none = 2 * sum(map(bool, names)) < len(names)
        if not (has_none or shapes.codes > MOSTLY or (shapes.capitals > MOSTLY and max(map(len, names)) < 6)):
            called_so = (sign for sign, _ in self._open if _is_called_its_name(sign, self._evidence.noun))
            return "" if all(names) else next((sign.path.predicate for sign in called_so), "")
        headings = LISTS["naming"] | {self._evidence.noun}
        chances = {
            sign.path.predicate: opinion.roles.get(Role.NAME, 0) + (sign.words[-1] in headings) / 3
            for sign, opinion in self._open
            if _may_name(sign, self._evidence.noun) and not self._names_something_else(sign)
        }
        return max((each for each in chances if chances[each] > LIKELY / 2), key=chances.__getitem__, default="")

    def _names_something_else(self, sign: Sign) -> bool:
        """A flight is not called by its `aircraft`."""
        known, noun = self._things.lexicon.nouns, self._evidence.noun
        return noun in known and known.get(sign.heading.words, known[noun]) != known[noun]

    def _find_places(self) -> list[Sign]:
        """Where the things are, the narrowest first."""
        if not (self._kinds and self._kinds <= {"place", "organisation", "event"}):
            return []
        places = [sign for sign, _ in self._open if rules.is_a_place(sign) and not sign.is_copy and sign.path.most == 1]
        return in_order_of_size(places)

    def _entry(self, sign: Sign, opinion: Opinion) -> Entry:
        """Its words, and what it takes."""
        own, words = self._things.entry(sign.path.predicate), sign.heading.words
        relations = [replace(each, origin=own.origin) for each in self._relations(sign, opinion)]
        unwanted, usual = self._unwanted(sign, opinion, relations[0]), _usual(sign) if self._has_peers else ""
        lowers = self._has_peers and relations[0].object == "common" and are_common_nouns(sign, opinion)
        lowers |= relations[0].in_lower_case
        if sign.heading.year:
            relations = [in_its_year(relations[0], sign)]
            words = relations[0].key
        relations = [
            replace(each, is_induced=True, unwanted=unwanted, usual=usual, in_lower_case=lowers) for each in relations
        ]
        is_a_fraction = sign.heading.unit == "%" and (sign.path.least_and_greatest or (0, 2))[1] <= 1
        unit = own.unit or ("" if is_a_fraction else sign.heading.unit)
        return replace(own, label=own.label if is_a_fraction else words, relations=tuple(relations), unit=unit)

    def _relations(self, sign: Sign, opinion: Opinion) -> Sequence[Relation]:
        words = sign.heading.words
        if sign is self._typing:
            return self._things.lexicon.entry(("type",), "type").relations
        if sign in self._places:
            takes = "country" if rules.has_country_codes(sign) else "place"
            return [Relation(f"in {words}", verb=("is in",), noun=words, object=takes)]
        if sign.entry.relations[0].object == "class" and self._evidence.profile.name:
            if self._may_be_a_class(sign):
                return sign.entry.relations
            # Under the key `type`, its values would join the list of the thing's classes.
            return [replace(each, key=f"own {each.key}") for each in relations_of(sign, opinion, self._evidence)]
        if self._doubts_roles and (turned := as_its_subjects_role(sign, self._evidence)):
            return [turned]
        relations = relations_of(sign, opinion, self._evidence)
        return [in_its_own_words(relations[0], words)] if self._evidence.other_noun else relations

    def _may_be_a_class(self, sign: Sign) -> bool:
        """Of two classes only one is said. Beside a telling one, a `type` such as `fire` is a fact of its own."""
        noun = self._evidence.noun
        is_telling = self._has_peers and bool(noun) and noun not in self._things.lexicon.broad
        return sign.shapes.things > MOSTLY if is_telling else sign.share_of(_is_short) < 1 - MOSTLY

    def _unwanted(self, sign: Sign, opinion: Opinion, relation: Relation) -> str:
        if self._things.lexicon.own.only or relation.object in ("class", "prose", "gender", "family name"):
            return ""
        if sign.path.predicate == self._naming:
            return NAME
        if self._has_peers and _is_a_timestamp(sign):
            return _REASONS[Role.RECORD]
        if sign.is_copy:
            return _REASONS[Role.COPY]
        is_short = self._has_peers and sign.path.kind is Kind.TEXT and all(map(_is_short, sign.texts))
        is_short |= self._has_peers and sign.shapes.codes > SURE and sign.share_of(_is_an_abbreviation) > SURE
        is_short &= sign not in self._places[1:]  # A state's letters can follow a town.
        if sign.entry.skip or (is_short and relation.object not in ("boolean", "country")):
            return sign.entry.skip or _REASONS[Role.CODE]
        chances = {role: opinion.roles.get(role, 0) for role in _REASONS}
        least = LIKELY if self._has_peers else SURE
        may_be_dropped = self._has_peers or not sign.entry.relations[0].is_worded
        if (
            sum(chances.values()) > least
            and may_be_dropped
            and sign not in self._places
            and relation.object != "boolean"
        ):
            return _REASONS[max(chances, key=chances.__getitem__)]
        if self._doubts_roles and is_a_role(sign):
            return "" if as_its_subjects_role(sign, self._evidence) else UNWORDED
        if self._evidence.other_noun and relation.object == "boolean":
            return UNWORDED
        if self._has_peers and is_unsure(sign, relation, self._evidence, self._kinds == {"person"}):
            return UNWORDED
        is_in_a_lexicon = sign.entry.relations[0].is_worded
        can_be_said = is_in_a_lexicon or sign.heading.can_be_said(self._evidence.is_in_english)
        return "" if can_be_said else UNWORDED

    def _incoming(self, sign: Sign, opinion: Opinion) -> Entry | None:
        """A thing is the `homeworld` of whatever has it as that. No other label can be turned without a guess."""
        path, entry = sign.path, sign.entry
        is_mirrored = path.same_as or any(other.path.same_as == path.text for other, _ in self._open)
        if path.is_direct or is_mirrored or not self._has_peers or opinion.rank > TRIVIA + 0.3:
            return None
        if self._doubts_roles and is_a_role(sign):
            return None
        relation, frame = entry.relations[0], label_frames(sign.heading.words, Filler.NAME)[0]
        verb = relation.inverse
        if not verb and frame.form is Form.NOUN and sign.heading.can_be_said(self._evidence.is_in_english):
            noun = nouns.singular(frame.words)
            is_about_it = is_word(nouns.head(noun)) and "noun" in parts_of_speech(nouns.head(noun))
            is_about_it &= noun not in self._things.lexicon.broad and noun != "person"
            phrase = (
                f"the {noun}" if nouns.head(noun) in LISTS["unique"] | LISTS["places"] else nouns.with_article(noun)
            )
            verb = f"is {escaped(phrase)} of" if is_about_it else ""
        turned = Relation(
            f"{sign.heading.words} inverse", verb=(verb,) if verb else (), rank=_INCOMING_RANK, is_induced=True
        )
        return replace(self._things.entry(path.predicate), relations=(turned,))


def _is_a_timestamp(sign: Sign) -> bool:
    first, *rest = sign.words
    is_the_last = first == "last" and not LISTS["stamping"].isdisjoint(rest)
    is_of_filing = sign.path.kind is Kind.DATE and LISTS["filing"].issuperset(set(sign.words) - LISTS["times"] or {""})
    return is_the_last or is_of_filing or (first in LISTS["stamping"] and sign.has_timestamps)


def _is_an_abbreviation(text: str) -> bool:
    """As `rep` is. In capitals, a reader may know it."""
    return text.isalpha() and text.islower()


def _is_short(text: str) -> bool:
    """As `x` is, and the list `[x, f]`."""
    return all(len(item.strip()) < 3 for item in text.strip("[]").split(","))


def _is_called_its_name(sign: Sign, noun: str) -> bool:
    """As `match name` is, of a match."""
    *owner, last = sign.heading.words.removeprefix("has ").split() or [""]
    is_text = sign.path.is_direct and sign.path.kind is Kind.TEXT
    return is_text and last in LISTS["naming"] and bool(noun) and " ".join(owner) == noun


def _may_name(sign: Sign, noun: str) -> bool:
    path = sign.path
    is_a_cell = path.kind is Kind.THING and sign.entry.origin is Origin.BARE and sign.heading.words == noun
    is_text = path.is_direct and (path.kind is Kind.TEXT or is_a_cell) and sign.shapes.codes < 1 - MOSTLY
    return is_text and path.distinct > MOSTLY * path.total and path.share > MOSTLY


def _usual(sign: Sign) -> str:
    """A zero or a `false` that most of the things have, or the negative number that stands for none."""
    if not sign.path.values:
        return ""
    (text, count), others = sign.path.values[0], sign.path.values[1:]
    is_nothing = text.lower() in LISTS["nothing"] and 4 * count > sign.path.total
    if sign.head in LISTS["extents"] and not sign.texts.isdisjoint({"0", "0.0"}):  # Nothing is of no size.
        text, is_nothing = "0", True
    marks = (each for each, _ in sign.path.values if each.removesuffix(".0") in LISTS["stand_ins"])
    negatives = sum(each.startswith("-") for each, _ in sign.path.values)
    return text if is_nothing else next(marks, "") if negatives == 1 and others else ""
