"""When a paragraph uses its graph's own description, and which facts that makes needless."""

from dataclasses import replace
from typing import NamedTuple

from kg2text.content.facts import Fact, Relation, by_relation
from kg2text.content.literals import PROSE
from kg2text.content.request import Selection
from kg2text.content.values import Date, Referent, Text, words_of
from kg2text.english import nouns, values
from kg2text.english.frames import KIND_PATTERN, escaped
from kg2text.english.prose import Prose, Use, read_prose, shares_name
from kg2text.english.words import LISTS
from kg2text.graphs.words import folded_words

MODES = ("auto", "lead", "never")
_VERY_FEW_FACTS, _FEW_FACTS, _SOME_FACTS, _ENOUGH_FACTS = 4, 5, 8, 10
_MOST_KINDS = 3  # A longer list of what someone is says less than a gloss does.
_TELLING_GLOSS, _LONG_GLOSS = 6, 8  # Words. A shorter one says no more than a class does.
_LONGEST_QUOTE = 380  # Characters. The first sentence is taken whatever its length.


class Quote(NamedTuple):
    """What a paragraph takes from a description."""

    opening: Fact | None = None  # A gloss or a predicate, which the topic's name makes a sentence.
    sentences: tuple[Fact, ...] = ()
    leads: bool = False  # Whether it comes first, and otherwise after the paragraph's first sentence.


def choose_quote(selection: Selection, mode: str) -> tuple[Quote, list[Fact]]:
    """The quote, and those of the selection's facts that it does not already say."""
    count = len(by_relation(selection.facts))
    for fact in selection.prose if mode != "never" else ():
        text = fact.value if isinstance(fact.value, Text) else Text("")
        prose = read_prose(text.text, text.language, selection.topic.name)
        if not prose or (mode == "auto" and not _helps(prose, selection, count)):
            continue
        if prose.use is Use.GLOSS and nouns.head(selection.topic.noun) in LISTS["reports"]:
            continue
        room = _LONGEST_QUOTE if count < _ENOUGH_FACTS else 0
        parts = [part for at, part in enumerate(prose.parts) if not at or len(" ".join(prose.parts[: at + 1])) <= room]
        said = tuple(replace(fact, value=Text(part)) for part in parts)
        kinds = [values.write(each.value) for each in selection.facts if _says_what_it_is(each)]
        says_little = count < _VERY_FEW_FACTS and all(kind in _broad(selection) for kind in kinds)
        names_it = shares_name(parts[0], selection.topic.name)
        leads = mode == "lead" or prose.use in (Use.GLOSS, Use.DEFINITION) or not count or (names_it and says_little)
        if prose.use is Use.SENTENCES and not count and not names_it:
            introduction = Relation(fact.relation.key, verb=("is described in these words:",), object="text")
            quote = Quote(replace(fact, relation=introduction, value=Text(" ".join(parts))), (), leads)
        elif prose.use in (Use.SENTENCES, Use.DEFINITION):
            quote = Quote(None, said, leads)
        else:
            verb, _, rest = (prose.copula, "", parts[0]) if prose.use is Use.GLOSS else parts[0].partition(" ")
            relation = Relation(fact.relation.key, verb=(escaped(verb),), object=PROSE)
            quote = Quote(replace(fact, relation=relation, value=Text(rest)), said[1:], leads)
        is_defining = prose.use in (Use.GLOSS, Use.DEFINITION)
        return quote, _not_repeated(selection, " ".join(parts), is_defining) if leads else selection.facts
    return Quote(), selection.facts


def _helps(prose: Prose, selection: Selection, count: int) -> bool:
    """A definition always does. Anything else does where the facts are few, or do not say what the topic is."""
    if prose.use is not Use.GLOSS:
        return prose.use is Use.DEFINITION or count < _SOME_FACTS
    kinds = [fact for fact in selection.facts if fact.subject == selection.topic and _says_what_it_is(fact)]
    is_vague = (
        all(fact.among or values.write(fact.value) in _broad(selection) for fact in kinds) or len(kinds) > _MOST_KINDS
    )
    if prose.is_encyclopaedic:  # Beside many facts, it would say them twice.
        return is_vague or count < _SOME_FACTS
    size = len(prose.parts[0].split())
    return is_vague or count < 3 or size >= (_TELLING_GLOSS if count < _FEW_FACTS else _LONG_GLOSS)


def _broad(selection: Selection) -> list[str]:
    return selection.ledger.things.lexicon.broad


def _says_what_it_is(fact: Fact) -> bool:
    return fact.relation.verb[:1] == (KIND_PATTERN,)


def _not_repeated(selection: Selection, text: str, is_defining: bool) -> list[Fact]:
    """A quote that leads may have said what the topic is, and where, when or by whom."""
    words = f" {' '.join(folded_words(text))} "

    def is_quoted(fact: Fact) -> bool:
        is_telling = isinstance(fact.value, Referent | Date | Text) and not fact.roles and not fact.negated
        return is_telling and f" {' '.join(folded_words(values.write(fact.value)))} " in words

    repeated = [
        fact
        for group in by_relation(fact for fact in selection.facts if fact.subject == selection.topic)
        if all(map(is_quoted, group))
        or (_says_what_it_is(group[0]) and (is_defining or words_of(group[0].value) in _broad(selection)))
        for fact in group
    ]
    selection.ledger.leave_out_facts(repeated, "duplicate", overrule=True)
    return [fact for fact in selection.facts if fact not in repeated]
