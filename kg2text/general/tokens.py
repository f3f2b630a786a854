"""A proposed sentence as the chooser reads it: the grammar's words, and only the places of names and values."""

from typing import NamedTuple

from kg2text.content.sketches import Form, point_of_value
from kg2text.english.sentences import Proposal
from kg2text.english.spans import Part
from kg2text.graphs.words import folded_words


class Token(NamedTuple):
    """A word of the grammar's, a comma, or the place of a name or a value."""

    word: str
    part: Part = Part.WORDS
    form: Form | None = None
    is_labels: bool = False  # Whether the word is one of a predicate's own.


Sentence = tuple[Token, ...]


def sentence_of(proposal: Proposal) -> Sentence:
    own = {word for fact in proposal.facts for word in folded_words(fact.label)}
    tokens: list[Token] = []
    for span in proposal.spans:
        if span.part in (Part.WORDS, Part.CLOSING):
            tokens += [Token(",", Part.CLOSING)] * span.text.count(",")
            tokens += [Token(word, is_labels=word in own) for word in folded_words(span.text)]
        else:
            tokens.append(Token("", span.part, point_of_value(span.fact.value).form if span.fact else None))
    return tuple(tokens)
