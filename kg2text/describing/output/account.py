"""A written paragraph's account of itself: the facts of each sentence, what was left out, and its doubts."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kg2text.common.urls import without_credentials
from kg2text.describing.english import values
from kg2text.describing.english.filling import qualifier
from kg2text.describing.english.paragraphs import Written
from kg2text.describing.english.spans import places_of_names, sentence_text
from kg2text.describing.facts.codes import name_of_code
from kg2text.describing.facts.facts import Fact, by_relation
from kg2text.describing.facts.values import Code, Quantity, Referent, Text, words_of
from kg2text.describing.output.links import linked
from kg2text.describing.output.result import Description
from kg2text.describing.output.sentence import Sentence, StatedFact
from kg2text.describing.reading.names import FOREIGN, language_rank
from kg2text.describing.reading.things import NO_LABEL, Things
from kg2text.describing.selection.ledger import OVER_THE_LIMIT
from kg2text.describing.selection.request import Selection
from kg2text.graphs.addresses import looks_like_a_code
from kg2text.graphs.names import printable

_FEW_FACTS = 3


def name_of(thing: Referent) -> str:
    return thing.name or f"the {thing.noun or 'unnamed item'}"


def described(source: str, selection: Selection, written: Sequence[Written], is_traced: bool = True) -> Description:
    """Unless it `is_traced`, it lacks its facts and most of its omissions, which take time."""
    facts = [fact for sentence in written for fact in sentence.facts]
    omissions = (selection.ledger.close if is_traced else selection.ledger.given)(facts)
    omitted = Counter({OVER_THE_LIMIT: 0})
    omitted.update(omission.reason for omission in omissions)
    warnings = list(selection.warnings)
    if unnamed := next((each for each in omissions if each.reason == NO_LABEL), None):
        unit = selection.ledger.unknown_unit
        example = without_credentials(f"the unit {unit}" if unit else unnamed.unlabelled or unnamed.predicate)
        warnings.append(printable(f"left out what has no label, such as {example}; --labels FILE can name it"))
    return Description(
        source,
        without_credentials(selection.id),
        name_of(selection.topic),
        tuple(_sentence(each, selection.ledger.things, is_traced) for each in written),
        dict(omitted),
        tuple(warnings),
        tuple((omission.reason, omission.predicate) for omission in omissions),
        tuple(dict.fromkeys([*selection.doubts, *_doubts(selection, written, facts)])),
    )


def _sentence(written: Written, things: Things, is_traced: bool) -> Sentence:
    text = sentence_text(written.spans)
    if not is_traced:
        return Sentence(text, written.by, ())
    return Sentence(text, written.by, tuple(_stated(written.facts)), linked(places_of_names(written.spans), things))


def _stated(facts: Sequence[Fact], subject: str = "") -> Iterator[StatedFact]:
    for fact in facts:
        name, value = subject or name_of(fact.subject), fact.value
        if fact.details:
            yield from _stated(fact.details, f"the {fact.label.removeprefix('has ')} of {name}")
        elif isinstance(value, bool):
            yield StatedFact(name, fact.label, values.write(not fact.negated), qualifier(fact))
        elif value is None:
            yield StatedFact(name, fact.label, qualifier(fact))
        else:
            yield StatedFact(name, fact.label, values.write(value), qualifier(fact))


def _doubts(selection: Selection, written: Sequence[Written], facts: Sequence[Fact]) -> Iterator[str]:
    """Why a person should look before publishing."""
    topic, is_verbatim = selection.topic, selection.ledger.things.verbatim
    if not topic.name or not (topic.is_labelled or topic.name[0].isupper()):
        yield "the topic has no name"
    quoted = sum(sentence.by == "source" for sentence in written)
    if not selection.is_whole and len(by_relation(facts)) + 2 * quoted < _FEW_FACTS:
        yield "few facts"
    yield from (f"guessed wording: {label}" for sentence in written for label in sentence.guessed)
    if not is_verbatim:
        induced = [fact for fact in facts if fact.relation.is_induced]
        yield from (f"guessed wording: {fact.label}" for fact in induced if not fact.relation.is_worded)
        yield from (f"guessed class: {words_of(fact.value)}" for fact in induced if not fact.sources)
        if selection.ledger.things.induced(topic.node).naming:
            yield "uncertain name"
        yield from filter(None, map(_doubt_of_value, facts))


def _doubt_of_value(fact: Fact) -> str:
    if _is_raw_code(fact):
        return f"raw code: {values.write(fact.value)}"
    if isinstance(fact.value, Text) and language_rank(fact.value.language) == FOREIGN:
        return f"not in English: {fact.label}"
    return f"a thing with no name: {fact.label}" if fact.details else ""


def _is_raw_code(fact: Fact) -> bool:
    value, text = fact.value, values.write(fact.value)
    if isinstance(value, Code):
        return value.system != "code" and not name_of_code(value)
    if isinstance(value, Quantity):
        return type(value) is Quantity and value.unit.isupper() and len(value.unit) > 2
    is_word = isinstance(value, Text) or (isinstance(value, Referent) and not value.is_labelled)
    return is_word and looks_like_a_code(text)
