"""A proposed sentence as the chooser reads it: the grammar's words, and only the places of names and values."""

from kg2text.common.words import folded_words
from kg2text.describing.english.sentences import Proposal
from kg2text.describing.english.spans import Part
from kg2text.describing.profile.sketches import Sentence, Token, point_of_value


def sentence_of(proposal: Proposal) -> Sentence:
    own = {word for fact in proposal.facts for word in folded_words(fact.label)}
    tokens: list[Token] = []
    for span in proposal.spans:
        if span.part in (Part.WORDS, Part.CLOSING):
            tokens += [Token(",", Part.CLOSING.value)] * span.text.count(",")
            tokens += [Token(word, is_labels=word in own) for word in folded_words(span.text)]
        else:
            tokens.append(Token("", span.part.value, point_of_value(span.fact.value).form if span.fact else None))
    return tuple(tokens)
