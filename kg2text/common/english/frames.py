"""Frames: the ways in which a relation can be said, each with gaps for its subject and its object."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from string import Formatter

from kg2text.common.english import verbs
from kg2text.common.english.verb_phrases import verb_phrase

SUBJECT, OBJECT, A_OBJECT, ITS = "subject", "object", "a object", "its"
KIND_PATTERN = "is {a object}"


class Form(Enum):
    VERB = auto()  # What follows the subject: `was born in {object}`.
    NOUN = auto()  # What the object is to the subject: `birth place`.
    SENTENCE = auto()  # Anything else, with a gap for each: `{object} is the capital of {subject}`.


@dataclass(frozen=True)
class Frame:
    form: Form
    pattern: str
    counts: str = ""  # The noun that follows a bare number.
    cost: float = 0.0  # How much the grammar prefers another.
    past: str = ""  # A user's own sentence for what has ended.
    is_fixed: bool = False  # Whether it is a user's, and so keeps its words.
    is_guess: bool = False  # Whether no lexicon and no model's texts vouch for it.
    is_sure: bool = True  # Whether a label's own words settle its grammar and its voice.

    @cached_property
    def is_past(self) -> bool:
        return verb_phrase(self.pattern).verb.is_past

    @cached_property
    def words(self) -> str:
        """The pattern without its gaps."""
        return " ".join("".join(words for words, _ in pieces(self.pattern)).split())


@lru_cache(maxsize=1 << 12)
def pieces(pattern: str) -> tuple[tuple[str, str], ...]:
    """Each stretch of a pattern's words, with the gap that follows it."""
    return tuple((words, slot or "") for words, slot, _, _ in Formatter().parse(pattern))


def escaped(words: str) -> str:
    """A graph's own words, safe to put in a pattern."""
    return words.replace("{", "{{").replace("}", "}}")


def verb_frame(pattern: str, has_object: bool = True) -> Frame:
    return Frame(Form.VERB, pattern if "object}" in pattern or not has_object else f"{pattern} {{object}}")


@lru_cache(maxsize=1 << 12)
def sentence_frame(sentence: str) -> Frame:
    """A whole sentence as a frame. One that goes on from its subject with a verb can share that subject."""
    rest = sentence.removeprefix("{subject} ").removesuffix(".")
    is_predicate = sentence.startswith("{subject} ") and "{subject}" not in rest and ". " not in rest
    if is_predicate and any(map(verbs.is_finite, rest.split()[: 1 + verbs.is_adverb(rest.split()[0])])):
        return Frame(Form.VERB, rest)
    return Frame(Form.SENTENCE, sentence.removesuffix("."))
