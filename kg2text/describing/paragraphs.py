"""Selections in, descriptions out: each fact is given to a model or a template, and the sentences are joined."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from kg2text.describing import plan, templates
from kg2text.describing.casing import with_common_nouns
from kg2text.describing.cohesion import Draft, joined, with_references
from kg2text.describing.result import Description, Sentence, StatedFact
from kg2text.describing.subjects import Subject, study_subjects
from kg2text.graphs.facts.fact import Fact, Selection

if TYPE_CHECKING:
    from kg2text.describing.writer import Writer


def write_paragraphs(selections: Sequence[tuple[str, Selection]], writer: "Writer | None") -> Iterator[Description]:
    """A description for each source and selection. A model writes for all of them in one batch."""
    cased = [replace(selection, facts=with_common_nouns(selection.facts)) for _, selection in selections]
    orders, subjects = list(map(plan.order_facts, cased)), list(map(study_subjects, cased))
    offered = (
        [(_for_a_model(facts, each), each) for facts, each in zip(orders, subjects, strict=True)] if writer else []
    )
    by_model = writer.write(offered) if writer else [[] for _ in selections]
    for (source, selection), facts, known, written in zip(selections, orders, subjects, by_model, strict=True):
        drafts = _drafts(facts, [Draft(*each, "model") for each in written], known)
        sentences = [
            Sentence(text, by, tuple(stated for fact in own for stated in stated_facts(fact)))
            for own, text, by in joined(with_references(drafts, known))
        ]
        if prose := selection.prose:
            sentences.append(Sentence(prose.values[0].name, "source", tuple(stated_facts(prose))))
        omitted, warnings = dict(selection.omitted), tuple(selection.warnings)
        topic, left_out = selection.topic.name, tuple(selection.left_out)
        yield Description(source, selection.id, topic, tuple(sentences), omitted, warnings, left_out)


def _possessives(subjects: Mapping[str, Subject]) -> dict[str, str]:
    return {node: subject.possessive for node, subject in subjects.items()}


def _for_a_model(facts: list[Fact], subjects: Mapping[str, Subject]) -> list[Fact]:
    """The plain facts, less those that a template fuses: `is a film directed by`, `was born on D in P`."""
    groups = plan.template_groups(facts, _possessives(subjects))
    return [fact for group in groups if not templates.fuses(group) for fact in group if plan.suits_a_model(fact)]


def _drafts(facts: list[Fact], written: list[Draft], subjects: Mapping[str, Subject]) -> list[Draft]:
    """The model's sentences, each where its first fact stands, and templates for every other fact."""
    draft_of = {id(fact): number for number, draft in enumerate(written) for fact in draft.facts}
    drafts, placed = [], set()
    for number, run in groupby(facts, key=lambda fact: draft_of.get(id(fact))):
        if number is None:
            for group in plan.template_groups(list(run), _possessives(subjects)):
                subject = subjects[group[0].subject.node]
                if group[0].entry.by_user:
                    drafts.append(Draft(group, templates.fill_pattern(group[0], subject.past), "lexicon"))
                else:
                    drafts.append(
                        Draft(group, templates.write_sentence(group, subject.past, subject.possessive), "template")
                    )
        elif number not in placed:
            placed.add(number)
            drafts.append(written[number])
    return drafts


def stated_facts(fact: Fact) -> Iterator[StatedFact]:
    """Each of a fact's values as its own triple. A nameless node is stated by its own facts."""
    subject = fact.subject.as_given or fact.subject.name
    for value in fact.values:
        if value.name:
            yield StatedFact(subject, fact.predicate, value.as_given or value.name, value.qualifier)
        for detail in value.details:
            yield from stated_facts(detail)
