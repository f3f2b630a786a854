"""What a profile shows of each path, in names and counts. Rules and the network judge by this alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from kg2text.common.dates import MONTHS, read_iso_date
from kg2text.common.english import nouns
from kg2text.common.english.dictionary import LISTS, is_english, is_word, parts_of_speech
from kg2text.describing.lexicon.entries import Entry
from kg2text.describing.profile.headings import Heading, read_heading
from kg2text.describing.profile.profile import Kind, PathProfile, Profile
from kg2text.describing.reading.things import Things
from kg2text.graphs.addresses import looks_like_a_code

TRUTHS = frozenset({"true", "false", "yes", "no", "y", "n", "t", "f"})
LIKELY, SURE = 0.6, 0.85  # Probabilities.
MOSTLY = 0.7  # A share of values.
_BITS = frozenset({"0", "1", "0.0", "1.0"})
_WEB_BEGAN, _FEW_YEARS = 1995, 3
_FAMILY, _MOST_PATHS = 5, 120
_ENOUGH_THINGS = 8


class Role(Enum):
    NAME = auto()
    ALIAS = auto()
    KIND = auto()  # What the thing is.
    QUALITY = auto()  # A word that can stand before its noun.
    PLACE = auto()  # Where it is.
    FLAG = auto()
    TIME = auto()
    COUNT = auto()
    MEASURE = auto()
    FACT = auto()
    DESCRIPTION = auto()
    CODE = auto()
    RECORD = auto()
    COPY = auto()


class Opinion(NamedTuple):
    """Of one path."""

    roles: dict[Role, float]  # Probabilities.
    rank: float  # From 1, for the opening sentence, to 5 for never.
    common: float = 0.0  # The probability that its values are common nouns.


class Verdict(NamedTuple):
    paths: Sequence[Opinion]
    kinds: dict[str, float]  # Probabilities of what the things are.


class Shapes(NamedTuple):
    """The shares of a path's commonest values that look so."""

    codes: float
    capitals: float  # All in capitals.
    titles: float
    words: float  # In the dictionary, in lower case.
    adjectives: float
    things: float  # Nouns of a known kind.
    digits: float
    lists: float
    sentence_case: float  # Several words, of which only the first has a capital.


@dataclass(eq=False)
class Sign:
    """Of one path."""

    path: PathProfile
    entry: Entry  # That of its label as `heading` has it.
    heading: Heading
    shapes: Shapes
    place: float | None  # Among a table's columns, from 0 to 1.
    family: int  # How many like paths share its first or its last word.
    is_copy: bool

    @property
    def words(self) -> list[str]:
        return self.heading.words.lower().split()

    @property
    def texts(self) -> set[str]:
        return {text.lower() for text, _ in self.path.values}

    def share_of(self, test: Callable[[str], object]) -> float:
        """Of its commonest values, each as often as it occurs."""
        passing = sum(count for text, count in self.path.values if test(text))
        return passing / max(sum(count for _, count in self.path.values), 1)

    @property
    def has_truths(self) -> bool:
        """A lone F or N may be a sex or a hemisphere."""
        return bool(self.texts) and self.texts <= TRUTHS and (len(self.texts) > 1 or self.texts.isdisjoint("ntf"))

    @property
    def has_bits(self) -> bool:
        return bool(self.texts) and self.texts <= _BITS

    @property
    def has_iso_dates(self) -> bool:
        return bool(self.texts) and all(
            len(text) == len("0000-00-00") and text[4:8:3] == "--" and read_iso_date(text) for text in self.texts
        )

    @property
    def has_months(self) -> bool:
        """As `October 2020` is."""
        parts = [text.partition(" ") for text, _ in self.path.values]
        return bool(parts) and all(month in MONTHS and len(year) == 4 and year.isdigit() for month, _, year in parts)

    @property
    def has_timestamps(self) -> bool:
        """Dates that all fall within a few recent years, as those on which a database was filled do."""
        first, last = self.path.least_and_greatest or (0, 0)
        return self.path.kind is Kind.DATE and first >= _WEB_BEGAN and last - first <= _FEW_YEARS

    @property
    def length(self) -> float:
        """Of a value or an item of a list, in words, on average."""
        items = [item for text in self.texts for item in text.replace(";", ",").split(",")]
        return sum(len(item.split()) for item in items) / max(len(items), 1)

    @property
    def head(self) -> str:
        return nouns.head(self.entry.relations[0].noun or self.heading.words.removeprefix("has ")).lower()

    @property
    def is_a_rate(self) -> bool:
        """As `visitors per year` is, though its numbers may look like years."""
        return self.entry.relations[0].object == "number" and self.words[-1] in LISTS["times"]

    @property
    def lacks_its_unit(self) -> bool:
        is_bare = self.path.kind is Kind.NUMBER and not self.heading.unit
        return is_bare and self.head in LISTS["dimensions"] | LISTS["nutrients"]


@dataclass
class Evidence:
    profile: Profile
    noun: str
    kind: str  # That of the noun, if a lexicon knows it.
    signs: list[Sign]
    names: Shapes
    is_in_english: bool
    other_noun: str = ""  # What a table's file says that its rows are, if its heading names something else.
    are_titled: bool = False  # Whether their names stand under `title`, as no person's does.

    @property
    def has_peers(self) -> bool:
        """Whether there are enough things for their counts to show anything."""
        return len(self.profile.nodes) >= _ENOUGH_THINGS


Judge = Callable[[Evidence], Verdict]


def evidence_of(profile: Profile, noun: str, kind: str, things: Things) -> Evidence:
    paths = [path for path in profile.paths if len(path.steps) == 1][:_MOST_PATHS]
    are_columns = things.view.ordering.is_meant(profile.nodes[0])
    headings = _headings(paths, noun)
    ends = Counter(
        (path.kind, at, own.words.split()[at])
        for path, own in zip(paths, headings, strict=True)
        for at in (0, -1)
        if " " in own.words
    )
    signs: list[Sign] = []
    for place, (path, heading) in enumerate(zip(paths, headings, strict=True)):
        words = heading.words.split()
        family = max(
            ends[path.kind, at, words[at]] * (words[at] not in LISTS["auxiliaries"] | {"number"}) for at in (0, -1)
        )
        is_in_another_unit = any(
            (each.heading.words, each.heading.year) == (heading.words, heading.year)
            and each.path.steps[0].backward == path.steps[0].backward
            for each in signs
        )
        is_a_copy = (bool(path.same_as) and path.distinct > 2) or (is_in_another_unit and _is_numeric(path))
        signs.append(
            Sign(
                path,
                _entry(path, heading, things),
                heading,
                _shapes([text for text, _ in path.values], things),
                place / len(paths) if are_columns else None,
                family if family >= _FAMILY else 0,
                is_a_copy or _is_outdated(heading, headings, paths),
            )
        )
    is_in_english = 2 * sum(is_english(each.words.lower()) for each in headings) >= len(headings)
    return Evidence(profile, noun, kind, signs, _shapes(list(filter(None, profile.names))[:30], things), is_in_english)


def _headings(paths: Sequence[PathProfile], noun: str) -> list[Heading]:
    labels = _labels(paths)
    stems = Counter(label.rpartition(" ")[0] for label in labels)

    def heading_of(path: PathProfile, label: str) -> Heading:
        heading = read_heading(label, path.comment, noun, _is_numeric(path), _may_be_dated(path))
        if heading.year and {text for text, _ in path.values} <= _BITS:  # A flag has no wording with a year.
            return Heading(label)
        # Beside `atoms Br`, `atoms F` and more, `atoms Cl` is not in centilitres.
        is_a_suffix = stems[heading.words] >= _FAMILY and label.rpartition(" ")[0] == heading.words
        is_a_measure = heading.words in LISTS["dimensions"] | LISTS["measures"]
        return Heading(label) if heading.unit and is_a_suffix and not is_a_measure else heading

    return list(map(heading_of, paths, labels))


def _is_outdated(heading: Heading, headings: Sequence[Heading], paths: Sequence[PathProfile]) -> bool:
    """Whether most of the things have the same figure for a later year."""
    return bool(heading.year) and any(
        other.words == heading.words and other.year > heading.year and path.share > MOSTLY
        for other, path in zip(headings, paths, strict=True)
    )


def _labels(paths: Sequence[PathProfile]) -> list[str]:
    """The words under `genre 1` and `genre 2` are one list, of genres."""
    worded = {path.label for path in paths if path.is_direct and path.kind in (Kind.TEXT, Kind.THING)}

    def label_of(path: PathProfile) -> str:
        stem = path.label[:-1]
        is_an_item = path.label in worded and path.label[-1:].isdigit() and {f"{stem}1", f"{stem}2"} <= worded
        is_a_part = stem.strip().rpartition(" ")[2].lower() in LISTS["numbered_parts"]
        return stem.strip() if is_an_item and stem.strip()[-1:].isalpha() and not is_a_part else path.label

    return list(map(label_of, paths))


def _may_be_dated(path: PathProfile) -> bool:
    return path.kind is Kind.DATE or path.has_years


def _is_numeric(path: PathProfile) -> bool:
    """Whether any of its values are numbers, or most of them ranges."""
    ranges = sum(not (text.strip("0123456789,.-– ") or _spans_years(path, text)) for text, _ in path.values)
    return Kind.NUMBER in path.kinds or (path.kind is Kind.TEXT and 2 * ranges > len(path.values))


def _spans_years(path: PathProfile, text: str) -> bool:
    """`1917-1919` under `missing years` says which, and not how many."""
    ends = text.replace("–", "-").replace(" ", "").split("-")
    return path.label.lower().endswith("years") and len(ends) == 2 and len(ends[0]) == len("1917")


def _entry(path: PathProfile, heading: Heading, things: Things) -> Entry:
    own = things.entry(path.predicate)
    if own.origin.is_vouched or own.skip or (own.relations[0].is_worded and not heading.unit):
        return own
    entry, bare = things.lexicon.entry((heading.words,), heading.words), heading.words.removeprefix("has ")
    skip = things.lexicon.entry((bare,), bare).skip if path.kind is not Kind.FLAG else ""
    return replace(entry if heading.words != path.label else own, skip=skip)


def _shapes(texts: Sequence[str], things: Things) -> Shapes:
    def share(test: Callable[[str], object]) -> float:
        return sum(bool(test(text)) for text in texts) / len(texts) if texts else 0.0

    return Shapes(
        codes=share(
            lambda text: looks_like_a_code(text) or (len(text) < 4 and not text.isdigit() and not is_word(text.lower()))
        ),
        capitals=share(str.isupper),
        titles=share(lambda text: text[0].isupper() and not text.isupper()),
        words=share(lambda text: all(parts_of_speech(word) for word in text.lower().replace("-", " ").split()[:4])),
        adjectives=share(lambda text: "adj" in parts_of_speech(text.lower().split()[-1]) | parts_of_speech(text)),
        things=share(lambda text: nouns.singular(nouns.head(text.lower())) in things.lexicon.nouns),
        digits=share(lambda text: any(map(str.isdigit, text))),
        lists=share(lambda text: ", " in text or ";" in text),
        sentence_case=share(_is_in_sentence_case),
    )


def _is_in_sentence_case(text: str) -> bool:
    first, _, rest = text.partition(" ")
    return first.istitle() and rest.islower() and "noun" in parts_of_speech(rest.rpartition(" ")[2])
