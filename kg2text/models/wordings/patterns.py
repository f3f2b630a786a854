"""Wordings: the patterns that a model's training texts use for each predicate."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from kg2text.common.english import nouns, verbs
from kg2text.common.english.dictionary import LISTS, parts_of_speech
from kg2text.common.english.frames import Form, Frame, escaped, pieces, sentence_frame
from kg2text.common.english.labels import Filler, label_frames
from kg2text.common.english.verb_phrases import verb_phrase
from kg2text.common.words import FUNCTION_WORDS, folded_words
from kg2text.models.wordings.alignment import AlignedSentence

_NOUN_START, _NOUN_END = "{subject}'s ", " is {object}"
_LEAST_USES, _MOST_PATTERNS = 3, 6
_STEM = 5  # Letters that two forms of a word share.
_LEAST_SHARE, _SHARE_OF_PREDICATE, _SHARE_OF_PATTERN, _SHARE_OF_TRIPLES = 0.04, 0.2, 0.5, 0.15


@dataclass(frozen=True)
class Wordings:
    """Each predicate's patterns, the commonest first.

    Attributes:
        taught: The predicates of a user's own texts. Only their patterns may say a predicate that is an IRI.
        words, cues: All that a model folder of format 1 holds: the words that were used for each predicate, and
            for each word whether the subject came first. `migration` makes patterns of them.
    """

    patterns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    taught: Sequence[str] = ()
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    cues: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def to_json(self) -> str:
        return json.dumps({name: value for name, value in vars(self).items() if value}, indent=0, sort_keys=True)

    @classmethod
    def from_json(cls, text: str) -> "Wordings":
        wordings = cls(**json.loads(text))
        for pattern in (each for patterns in wordings.patterns.values() for each in patterns):
            if sorted(slot.removeprefix("a ") for _, slot in pieces(pattern) if slot) != ["object", "subject"]:
                raise ValueError(f"the pattern {pattern!r} needs one subject and one object")
        return wordings

    def learn(self, sentences: Iterable[AlignedSentence], trusted: bool = False) -> "Wordings":
        """These wordings, under those of `sentences`. A user's own style is `trusted` to add words such as `film`.

        A pattern is kept if several texts use it, and either it is usual for its predicate or mostly used for it.
        """
        uses: Counter[tuple[str, str]] = Counter()
        triples: dict[tuple[str, str], set[tuple[str, ...]]] = {}
        for sentence in sentences:
            for number, pattern in patterns_in(sentence):
                triple = sentence.graph.named_triples()[number]
                uses[triple[1], pattern] += 1
                triples.setdefault((triple[1], pattern), set()).add(triple)
                triples.setdefault((triple[1], ""), set()).add(triple)
        of_predicate, of_pattern = Counter[str](), Counter[str]()
        for (predicate, pattern), count in uses.items():
            of_predicate[predicate] += count
            of_pattern[pattern] += count
        learned: dict[str, list[str]] = {}
        for (predicate, pattern), count in uses.most_common():
            share, spread = count / of_predicate[predicate], len(triples[predicate, pattern])
            is_typical = share >= _SHARE_OF_PREDICATE or count >= _SHARE_OF_PATTERN * of_pattern[pattern]
            # What is said of one triple alone may be a slip that was copied, or true of that triple alone.
            is_general = spread >= max(2, _SHARE_OF_TRIPLES * len(triples[predicate, ""]))
            is_general |= _is_in_own_words(pattern, predicate)
            is_attested = count >= (2 if trusted else _LEAST_USES) and share >= _LEAST_SHARE
            if is_attested and is_typical and is_general and _adds_no_claim(pattern, predicate, trusted):
                kept = learned.setdefault(predicate, [])
                kept += [] if any(_is_slip_of(pattern, commoner) for commoner in kept) else [pattern]
        patterns = {**self.patterns, **{predicate: each[:_MOST_PATTERNS] for predicate, each in learned.items()}}
        return replace(self, patterns=patterns, taught=sorted({*self.taught, *learned}))


def frame_of(pattern: str) -> Frame:
    noun = pattern.removeprefix(_NOUN_START).removesuffix(_NOUN_END)
    return sentence_frame(pattern) if "{" in noun else Frame(Form.NOUN, noun)


def patterns_in(sentence: AlignedSentence) -> Iterator[tuple[int, str]]:
    """The pattern of each triple whose words can be told from the others'."""
    gaps, names, triples = sentence.gaps, sentence.names, sentence.graph.named_triples()
    if len(triples) == 1 and len(set(names)) == len(names) == 2:
        first, second = ("{subject}", "{object}") if names[0] == triples[0][0] else ("{object}", "{subject}")
        start, middle, end = map(escaped, gaps)
        yield 0, _usual_form(start + first + middle + second + end.rstrip(" ."))
        return
    for at in range(1, len(names)):
        words, following = gaps[at].replace(",", " , ").split(), gaps[at + 1].replace(",", " , ").split()
        is_joined = bool(words) and words[0] in (",", "and")
        while words and words[0] in (",", "and", "it"):
            words.pop(0)
        is_relative = bool(words) and words[0] in ("which", "who", "that")
        subject = names[at - 1] if is_relative else names[0] if not gaps[0] and is_joined == (at > 1) else None
        stated = [number for number, triple in enumerate(triples) if triple[::2] == (subject, names[at])]
        words = words[is_relative:]
        is_closed = not following or following[0] in (".", ",", "and", "which", "who", "where")
        if len(stated) == 1 and is_closed and words and "," not in words and _is_finite(words, at):
            yield stated[0], _usual_form(f"{{subject}} {escaped(' '.join(words))} {{object}}")


def _is_finite(words: list[str], at: int) -> bool:
    """After another clause, `directed by` has only lost its `was`."""
    return verbs.is_finite(words[0]) and not (verbs.base_of_participle(words[0]) and (at > 1 or words[-1] == "by"))


def _usual_form(pattern: str) -> str:
    pattern = " ".join(pattern.split()).replace(" a {object}", " {a object}").replace(" an {object}", " {a object}")
    noun = pattern.removeprefix("The ").removesuffix(" of {subject} is {object}")
    return pattern if "{" in noun or not pattern.startswith("The ") else _NOUN_START + noun + _NOUN_END


def content_words(pattern: str) -> set[str]:
    return set(folded_words(" ".join(words for words, _ in pieces(pattern)))) - FUNCTION_WORDS


def _is_in_own_words(pattern: str, predicate: str) -> bool:
    own, words = {word[:_STEM] for word in folded_words(predicate)}, content_words(pattern)
    return bool(words) and all(word[:_STEM] in own for word in words)


def _is_slip_of(pattern: str, commoner: str) -> bool:
    """Whether a pattern is a commoner one in another tense, with a small word lost, or with a place for its agent."""
    own, other = (str(verb_phrase(frame_of(each).pattern).in_past()).split() for each in (pattern, commoner))
    if own == other or (other[-2:-1] == ["by"] and own[:-2] == other[:-2]):
        return True
    own, other = (each.replace("'s", " 's").split() for each in (pattern, commoner))
    return any(word in FUNCTION_WORDS | {"'s"} and own == other[:at] + other[at + 1 :] for at, word in enumerate(other))


def _turns(pattern: str, predicate: str) -> bool:
    """Whether a pattern calls the subject what the predicate's noun says that the object is."""
    head, frame = nouns.head(predicate), frame_of(pattern)
    is_noun = label_frames(predicate, Filler.NAME)[0].form is Form.NOUN
    return (
        is_noun
        and frame.form is Form.VERB
        and frame.words.split()[1:3] in ([article, head] for article in ("a", "an", "the"))
        and frame.words.split()[0] in ("is", "was")
    )


def _adds_no_claim(pattern: str, predicate: str, trusted: bool) -> bool:
    """Whether a pattern is a sentence of plain words that say nothing of their own."""
    text = " ".join(words for words, _ in pieces(pattern))
    added = content_words(pattern) - set(folded_words(predicate))
    if added & LISTS["gendered"] or (not any(map(verbs.is_finite, text.split())) and not trusted):
        return False
    if trusted:
        return bool(text.strip())
    is_plain = all(letter.islower() or letter in " '" for letter in text.replace(predicate, "")[1:])
    is_claim = added & (LISTS["kind_words"] | LISTS["loaded_words"]) or LISTS["pronouns"].intersection(text.split())
    is_sound = _is_grammatical(pattern, text.split()) and not _turns(pattern, predicate)
    return is_plain and is_sound and not is_claim and all(map(parts_of_speech, added))


def _is_grammatical(pattern: str, words: list[str]) -> bool:
    following = [after.split()[0] for (_, slot), (after, _) in pairwise(pieces(pattern)) if after.strip()]
    verb = next(filter(verbs.is_finite, words))
    # A plural verb suited one name only, and a noun straight after a name has lost its `'s`.
    if verb in ("were", "have") or "are" in words or (pattern[0] == "{" and following[0] not in (verb, "'s")):
        return False
    if any(word in ("a", "an") and nouns.article(after) != word for word, after in pairwise(pattern.split())):
        return False
    return bool(verb_phrase(" ".join(words)).rest) or verb not in LISTS["auxiliaries"] or "{a " in pattern
