"""When a paragraph uses its graph's own description, and which facts that makes needless."""

from dataclasses import replace
from typing import NamedTuple

from kg2text.content.facts import Fact, Relation, by_relation
from kg2text.content.selection import Selection
from kg2text.content.values import Text
from kg2text.english import values
from kg2text.english.frames import KIND_PATTERN, escaped
from kg2text.english.prose import Use, read_prose
from kg2text.graphs.words import folded_words

MODES = ("auto", "lead", "never")
_ENOUGH_FACTS = 10  # With these, a paragraph does not need the graph's own words.
_TELLING_GLOSS = 7  # Words. A shorter one says no more than a class does.
_LONGEST_QUOTE = 330  # Characters. The first sentence is taken whatever its length.


class Quote(NamedTuple):
    """What a paragraph takes from a description."""

    opening: Fact | None = None  # A gloss or a predicate, which the topic's name makes a sentence.
    sentences: tuple[Fact, ...] = ()
    leads: bool = False  # Whether it comes first, and otherwise after the paragraph's first sentence.


def choose_quote(selection: Selection, mode: str) -> tuple[Quote, list[Fact]]:
    """The quote, and those of the selection's facts that it does not already say."""
    topic, count = selection.topic, len(by_relation(selection.facts))
    kinds = [fact for fact in selection.facts if fact.subject == topic and _says_what_it_is(fact)]
    is_vague = all(values.write(fact.value) in selection.ledger.things.lexicon.broad for fact in kinds)
    for fact in selection.prose if mode != "never" else ():
        prose = read_prose(fact.value.text, fact.value.language, topic.name) if isinstance(fact.value, Text) else None
        if not prose:
            continue
        first, is_gloss = prose.parts[0], prose.use is Use.GLOSS
        is_telling = not is_gloss or len(first.split()) >= _TELLING_GLOSS or count < 3
        if mode == "auto" and not (is_gloss and is_vague) and not (is_telling and count < _ENOUGH_FACTS):
            continue
        parts = [part for at, part in enumerate(prose.parts) if len(" ".join(prose.parts[: at + 1])) <= _LONGEST_QUOTE]
        said = [replace(fact, value=Text(part)) for part in parts or [first]]
        names_topic = bool(topic.name) and topic.name.casefold() in first[: len(topic.name) + 30].casefold()
        leads = mode == "lead" or is_gloss or names_topic or not count
        if prose.use is Use.SENTENCES:
            quote = Quote(None, tuple(said), leads)
        else:
            verb, _, rest = ("is", "", first) if is_gloss else first.partition(" ")
            relation = Relation(fact.relation.key, verb=(escaped(verb),))
            quote = Quote(replace(fact, relation=relation, value=Text(rest)), tuple(said[1:]), leads)
        return quote, _not_repeated(selection, quote, " ".join(values.write(each.value) for each in said))
    return Quote(), selection.facts


def _says_what_it_is(fact: Fact) -> bool:
    return fact.relation.verb[:1] == (KIND_PATTERN,)


def _not_repeated(selection: Selection, quote: Quote, text: str) -> list[Fact]:
    """A quote that leads has said what the topic is, and perhaps where it is or by whom."""
    words = f" {' '.join(folded_words(text))} "

    def is_repeated(fact: Fact) -> bool:
        is_quoted = f" {' '.join(folded_words(values.write(fact.value)))} " in words
        relation = fact.relation
        if relation.object == "class":
            return is_quoted or quote.opening is not None or fact.subject.noun in selection.ledger.things.lexicon.broad
        return is_quoted and bool(_says_what_it_is(fact) or relation.modifier or relation.adjective or relation.general)

    repeated = [f for f in selection.facts if quote.leads and f.subject == selection.topic and is_repeated(f)]
    selection.ledger.leave_out_facts(repeated, "duplicate")
    return [fact for fact in selection.facts if fact not in repeated]
