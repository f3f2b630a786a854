"""A paragraph from an outline, with its account of itself."""

from collections import Counter

from kg2text.common.urls import without_credentials
from kg2text.describing.english import values
from kg2text.describing.facts.values import Referent, words_of
from kg2text.describing.outlines.items import Filled, Item
from kg2text.describing.outlines.paragraphs import Paragraph
from kg2text.describing.output.links import linked
from kg2text.describing.output.result import Description
from kg2text.describing.output.sentence import Sentence, StatedFact
from kg2text.describing.reading.things import Things
from kg2text.describing.selection.ledger import OVER_THE_LIMIT, Ledger
from kg2text.graphs.addresses import local_name
from kg2text.graphs.names import printable
from kg2text.graphs.terms import Literal, Term, is_blank, text_of

OUTLINE, NOT_IN_THE_OUTLINE = "outline", "not in the outline"


def outlined(source: str, paragraph: Paragraph, is_traced: bool) -> Description:
    """Unless it `is_traced`, it has only its text, which takes half the time."""
    node, things = text_of(paragraph.topic.link.term), paragraph.things
    first = (each.item.text for sentence in paragraph.sentences for each in sentence.items if each.item.text)
    topic = words_of(paragraph.topic.value) or next(first, "the unnamed item")
    own_id = printable(without_credentials(node))
    if not is_traced:
        sentences = tuple([Sentence(each.text, OUTLINE, ()) for each in paragraph.sentences])
        return Description(source, own_id, topic, sentences, {}, ())
    ledger = Ledger(things)
    ledger.describe(node)
    stated = {statement for each in paragraph.sentences for _, _, item in each.items for statement in item.link.trail}
    omissions = ledger.beside(stated, NOT_IN_THE_OUTLINE, through=False)
    omitted = Counter({OVER_THE_LIMIT: 0})
    omitted.update([each.reason for each in omissions])
    sentences = tuple([_traced(each, things, node, topic) for each in paragraph.sentences])
    left_out = tuple([(each.reason, each.predicate) for each in omissions])
    return Description(source, own_id, topic, sentences, dict(omitted), (), left_out, _filled=_filled(paragraph))


def _filled(paragraph: Paragraph) -> tuple[str, ...]:
    """Each sentence's number, with that of its alternative if it has several."""
    taken = set(paragraph.trace.taken)
    return tuple(
        f"{number}.{place}" if len(line.choice) > 1 else str(number)
        for number, line in enumerate(paragraph.outline.sentences, 1)
        for place, alternative in enumerate(line.choice, 1)
        if alternative in taken
    )


def _names(sentence: Filled) -> tuple[tuple[int, int, str], ...]:
    named = ((start, end, item.value) for start, end, item in sentence.items if end > start and not item.is_bare)
    return tuple([(start, end, value.node) for start, end, value in named if isinstance(value, Referent)])


def _traced(sentence: Filled, things: Things, node: str, topic: str) -> Sentence:
    facts: dict[StatedFact, int] = {}
    places = []
    for start, end, item in sentence.items:
        if item.label:
            subject = topic if item.subject == node else _name(item.subject, things)
            fact = StatedFact(subject, item.label, _object(item, things), _qualifier(item))
            places.append((start, end, facts.setdefault(fact, len(facts))))
    return Sentence(sentence.text, OUTLINE, tuple(facts), linked(_names(sentence), things), tuple(places))


def _object(item: Item, things: Things) -> str:
    """The graph's own value, whatever a filter made of it."""
    if item.label.startswith("number of ") and item.text:
        return values.write(item.value)
    term = item.link.term
    if isinstance(term, Literal) and not item.link.holder:
        return printable(without_credentials(term.text))
    return values.write(item.value) or _name(term, things)


def _name(term: Term, things: Things) -> str:
    if isinstance(term, Literal):
        return printable(without_credentials(term.text))
    thing = things.referent(term)
    return thing.name or (
        f"the {thing.noun or 'unnamed item'}" if is_blank(term) or thing.noun else printable(local_name(term))
    )


def _qualifier(item: Item) -> str:
    said = item.link.roles.said
    return ", ".join(f"{role} {values.write(own[0])}" for role, own in said.items()) if said else ""
