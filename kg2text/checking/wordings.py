"""The frames that state each predicate: those that English gives any predicate, and those that people used."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from kg2text.checking.parse import Frame, bare_words, find_slots, parses
from kg2text.graphs.grammar import Form, parse_predicate
from kg2text.graphs.graph import KnowledgeGraph

# Words that say what kind of thing something is. A writer knew that from the name; the graph did not say it.
KIND_WORDS = frozenset({
    "airport", "album", "artist", "asteroid", "astronaut", "athlete", "author", "automobile", "band", "book",
    "building", "car", "character", "city", "club", "comic", "company", "country", "county", "dessert", "dish",
    "fictional", "film", "food", "football", "footballer", "hotel", "journal", "locomotive", "memorial",
    "monument", "movie", "musician", "novel", "player", "politician", "rocket", "school", "ship", "singer",
    "soccer", "state", "team", "town", "university", "village",
})  # fmt: skip
# Words that change a claim, or assume a gender.
_LOADED = frozenset({
    "not", "no", "never", "t", "he", "she", "his", "her", "him", "himself", "herself", "wife", "husband", "son",
    "daughter", "father", "mother", "famou", "famous", "popular", "traditional", "well", "only", "former",
    "formerly", "previously", "previous", "once", "current", "currently", "now", "still", "late", "first",
})  # fmt: skip
_SAYS_NOTHING = frozenset({"", "have", "be", "'s", "of", "for", "on", "to", "as"})
_LEAST_USES = 2


@lru_cache(maxsize=1 << 12)
def grammatical_frames(predicate: str) -> frozenset[Frame]:
    """The ways to state a predicate in its own words, which hold even for one that training never saw."""
    form, phrase = parse_predicate(predicate)
    words = bare_words(phrase)
    if form is Form.VERB:
        return frozenset({Frame(True, "", words, "")})
    forward = [("", core, "") for core in (f"{words} be", f"have {words} of", f"have {words}", f"{words} of which be")]
    forward += [("", "have", f"as {words}"), ("", f"{words} include", "")]
    if counted := words.removeprefix("number of ") * words.startswith("number of "):
        forward.append(("", "have", counted))
    backward = [("", "be", f"'s {words}"), ("", f"be one of {words} of", ""), ("", f"be one of {words} in", "")]
    for preposition in ("of", "in", "for", "at"):
        forward.append((f"{words} {preposition}", "be", ""))
        backward.append(("", f"be {words} {preposition}", ""))
    return frozenset({Frame(True, *each) for each in forward} | {Frame(False, *each) for each in backward})


class Wordings:
    """For each predicate, the frames that training texts used for it."""

    def __init__(self, frames: Mapping[str, Iterable[Frame]] | None = None) -> None:
        self.frames = {predicate: frozenset(each) for predicate, each in (frames or {}).items()}

    def allows(self, predicate: str, frame: Frame) -> bool:
        return frame in self.frames.get(predicate, ()) or frame in grammatical_frames(predicate)

    def learn(self, sentences: Iterable[tuple[str, KnowledgeGraph]], trusted: bool = False) -> "Wordings":
        """These wordings, and those of `sentences`. A user's own are `trusted` to add words such as `film`."""
        uses: Counter[tuple[str, Frame]] = Counter()
        subjects: defaultdict[tuple[str, Frame], set[int | str]] = defaultdict(set)
        for text, graph in sentences:
            triples = graph.named_triples()
            for link in next(parses(text, find_slots(text, graph), graph, lambda *_: True), ()):
                subject, predicate, _ = triples[link.triple]
                uses[predicate, link.frame] += 1
                subjects[predicate, link.frame].add(subject)
        by_predicate: Counter[str] = Counter()
        by_frame: Counter[Frame] = Counter()
        for (predicate, frame), count in uses.items():
            by_predicate[predicate] += count
            by_frame[frame] += count

        frames = {predicate: set(each) for predicate, each in self.frames.items()}
        for (predicate, frame), count in uses.items():
            flipped = frame._replace(forward=not frame.forward)
            is_slip = 3 * count < uses[predicate, flipped] or (flipped in grammatical_frames(predicate) and count < uses[predicate, flipped])
            # Rare for this predicate, and mostly another's: a writer's error, or the parser's.
            is_stray = count < 0.02 * by_predicate[predicate] and count < 0.2 * by_frame[frame]
            # What was said of one subject alone may be that subject's own facts.
            is_attested = count >= _LEAST_USES + (len(subjects[predicate, frame]) == 1)
            if is_attested and not is_slip and not is_stray and _is_safe(predicate, frame, trusted):
                frames.setdefault(predicate, set()).add(frame)
        return Wordings(frames)

    def to_json(self) -> str:
        return json.dumps({predicate: sorted(frames) for predicate, frames in sorted(self.frames.items())})

    @classmethod
    def from_json(cls, text: str) -> "Wordings":
        return cls({predicate: [Frame(*each) for each in frames] for predicate, frames in json.loads(text).items()})


def _is_safe(predicate: str, frame: Frame, trusted: bool) -> bool:
    """Whether a frame says something, and adds no claim to its predicate's."""
    said = " ".join(frame[1:])
    added = set(said.split()) - set(bare_words(predicate).split())
    if said.strip() in _SAYS_NOTHING or added & {"he", "she", "his", "her", "him"}:
        return False
    return trusted or not (added & (KIND_WORDS | _LOADED) or re.search(r"[^a-z,' ]", " ".join(added)))
