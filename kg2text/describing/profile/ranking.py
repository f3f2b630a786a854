"""What matters of a class, so that its things say the same things in the same order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg2text.common.english.dictionary import LISTS
from kg2text.common.english.frames import Form
from kg2text.common.english.labels import Filler, label_frames
from kg2text.describing.facts.facts import MINOR, MINOR_RANK, Relation
from kg2text.describing.lexicon.entries import Entry
from kg2text.describing.profile.evidence import SURE, Evidence, Opinion, Sign
from kg2text.describing.profile.places import address_of
from kg2text.describing.profile.profile import Kind

TRIVIA, _USELESS = 3.7, 4.0  # On an opinion's scale of ranks.
_MOST_MAJOR, _MOST_NOUNS, _MOST_UNITLESS = 10, 3, 2
_KNOWN = 4  # Beside more paths than this that a pack lists, a lone thing's others matter little.
_PLACE_RANK, _FIRST_RANK, _BETWEEN_FORMS = 8, 26, 6

Made = tuple[Sign, Opinion, Entry]


class Ranker:
    """`typing` is the path that says what the things are, and `places` say where, the narrowest first."""

    def __init__(self, evidence: Evidence, typing: Sign | None, places: Sequence[Sign]) -> None:
        self._evidence, self._has_peers, self._typing, self._places = evidence, evidence.has_peers, typing, places

    def ranked(self, made: Sequence[Made]) -> Iterator[tuple[str, Entry]]:
        """Each predicate's entry with its rank: a known wording's own, and else by worth."""
        wanted = [each for each in made if not each[2].relations[0].unwanted]
        by_worth = [sign for sign, _, _ in sorted(wanted, key=lambda each: self._demerit(*each[:2]))]
        # More than a few of `its X is Y` would read like a form, and of `a length of 38` like a table with no header.
        plain = {sign for sign, _, entry in wanted if _is_a_plain_noun(sign, entry.relations[0])}
        unitless = {sign for sign, _, entry in wanted if sign.lacks_its_unit and not entry.unit}
        surplus = [sign for sign in by_worth if sign in plain][_MOST_NOUNS:]
        surplus += [sign for sign in by_worth if sign in unitless][_MOST_UNITLESS:]
        major = [sign for sign in by_worth if sign not in surplus][:_MOST_MAJOR]
        listed = sum(each.entry.origin.is_vouched and not each.entry.skip for each in self._evidence.signs)
        for sign, opinion, entry in made:
            place = by_worth.index(sign) if sign in by_worth else len(by_worth)
            if self._has_peers:
                is_trivia = sign not in major or self._demerit(sign, opinion) > TRIVIA
            else:
                is_trivia = listed > _KNOWN and not sign.entry.relations[0].is_worded
            # What is only one too many may fill out a short paragraph. What the class has no use for may not.
            unwanted = MINOR if self._is_useless(sign, opinion, entry) else ""
            relations = (
                replace(each, rank=self._rank(sign, each, place, is_trivia), unwanted=each.unwanted or unwanted)
                for each in entry.relations
            )
            yield sign.path.predicate, replace(entry, relations=tuple(relations))

    def _is_useless(self, sign: Sign, opinion: Opinion, entry: Entry) -> bool:
        if sign in self._places:
            return sign not in address_of(self._places)
        return self._has_peers and self._demerit(sign, opinion) > _USELESS and not entry.relations[0].is_worded

    def _demerit(self, sign: Sign, opinion: Opinion) -> float:
        is_constant = self._has_peers and sign.path.distinct == 1 and sign.path.share > SURE
        is_a_serial = self._has_peers and sign.head in LISTS["identifying"] and not sign.entry.relations[0].is_worded
        return 0 if sign is self._typing else opinion.rank + bool(sign.family) / 2 + is_constant + is_a_serial

    def _rank(self, sign: Sign, relation: Relation, place: int, is_trivia: bool) -> float:
        if sign in self._places:
            return _PLACE_RANK + self._places.index(sign) / 10
        if relation.object in ("class", "prose", "gender", "family name"):
            return relation.rank
        if is_trivia:
            return MINOR_RANK + place / 10
        if not self._has_peers or (relation.is_worded and relation.rank < _FIRST_RANK):
            return relation.rank
        return _FIRST_RANK + _BETWEEN_FORMS * _form(sign, relation) + place / 2


def _form(sign: Sign, relation: Relation) -> int:
    """Clauses of one form keep together, so that they share a sentence: verbs, nouns, measures and then flags."""
    if relation.object == "boolean":
        return 3
    if sign.path.kind in (Kind.NUMBER, Kind.MEASURE) and relation.object != "date":
        return 2
    return int(_is_a_plain_noun(sign, relation))


def _is_a_plain_noun(sign: Sign, relation: Relation) -> bool:
    if relation.verb or relation.adjective or relation.object in ("class", "prose", "gender", "boolean"):
        return False
    is_a_noun = label_frames(sign.heading.words, Filler.NAME)[0].form is Form.NOUN
    return is_a_noun and sign.path.kind not in (Kind.NUMBER, Kind.MEASURE)
