"""Selections in, descriptions out: each fact is given to a model or a template, and the sentences are joined."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from kg2text.describing import plan, templates
from kg2text.describing.casing import with_common_nouns
from kg2text.describing.result import Description, Sentence, StatedFact
from kg2text.describing.subjects import Subject, study_subjects
from kg2text.graphs.facts.fact import Fact, Selection
from kg2text.graphs.grammar import with_the

if TYPE_CHECKING:
    from kg2text.describing.writer import Writer

_NOUN_OF = re.compile(r"The (?:(?!(?:is|are|was|were) )\S+ )+of ")
_AFTER_OWNER = re.compile(r" (?:is|are|was|were|includes?|included|has|had)\b")
_AFTER_SUBJECT = re.compile(r"'s | (?!(?:and|which|who|in|of|from|at|with|by) )[a-z]")


class _Draft(NamedTuple):
    """A sentence that still names everything in full."""

    facts: list[Fact]
    text: str
    by: str


def write_paragraphs(selections: Sequence[tuple[str, Selection]], writer: "Writer | None") -> Iterator[Description]:
    """A description for each source and selection. A model writes for all of them in one batch."""
    cased = [replace(selection, facts=with_common_nouns(selection.facts)) for _, selection in selections]
    orders, subjects = list(map(plan.order_facts, cased)), list(map(study_subjects, cased))
    offered = (
        [(_for_a_model(facts, each), each) for facts, each in zip(orders, subjects, strict=True)] if writer else []
    )
    by_model = writer.write(offered) if writer else [[] for _ in selections]
    for (source, selection), facts, known, written in zip(selections, orders, subjects, by_model, strict=True):
        drafts = _drafts(facts, [_Draft(*each, "model") for each in written], known)
        sentences = list(_with_references(drafts, known))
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


def _drafts(facts: list[Fact], written: list[_Draft], subjects: Mapping[str, Subject]) -> list[_Draft]:
    """The model's sentences, each where its first fact stands, and templates for every other fact."""
    draft_of = {id(fact): number for number, draft in enumerate(written) for fact in draft.facts}
    drafts, placed = [], set()
    for number, run in groupby(facts, key=lambda fact: draft_of.get(id(fact))):
        if number is None:
            for group in plan.template_groups(list(run), _possessives(subjects)):
                subject = subjects[group[0].subject.node]
                if group[0].entry.by_user:
                    drafts.append(_Draft(group, templates.fill_pattern(group[0], subject.past), "lexicon"))
                else:
                    drafts.append(
                        _Draft(group, templates.write_sentence(group, subject.past, subject.possessive), "template")
                    )
        elif number not in placed:
            placed.add(number)
            drafts.append(written[number])
    return drafts


def _with_references(drafts: list[_Draft], subjects: Mapping[str, Subject]) -> Iterator[Sentence]:
    """Sentences in which a subject that was just spoken of is a pronoun, and one named before a short name."""
    focus, named = None, set()
    for facts, text, by in drafts:
        openings = ((fact.subject, _Opening.of(text, fact.subject.name)) for fact in facts)
        value, opening = next((each for each in openings if each[1]), (facts[0].subject, None))
        subject = subjects[value.node]
        if opening and by != "lexicon":
            if subject.pronoun and focus == value.node:
                text = opening.with_reference(subject.pronoun.capitalize(), subject.possessive.capitalize())
            elif subject.short_name and value.name in named:
                text = opening.with_reference(subject.short_name, f"{subject.short_name}'s")
        # After a sentence about several subjects, or one that began with another name, `it` could be any of them.
        focus = value.node if opening and all(fact.subject == value for fact in facts) else None
        named |= {each.name for fact in facts for each in (fact.subject, *fact.values)}
        yield Sentence(text, by, tuple(stated for fact in facts for stated in stated_facts(fact)))


class _Opening(NamedTuple):
    """A sentence around the name that it is about: `Name is`, `Name's capital` or `The capital of Name is`."""

    before: str
    after: str

    @classmethod
    def of(cls, text: str, name: str) -> "_Opening | None":
        written = with_the(name)
        if text.startswith(templates.finish(written)[: len(written)]):
            before, after = "", text[len(written) :]
            return cls(before, after) if _AFTER_SUBJECT.match(after) else None
        before, _, after = text.partition(written)
        return cls(before, after) if _NOUN_OF.fullmatch(before) and _AFTER_OWNER.match(after) else None

    def with_reference(self, plain: str, possessive: str) -> str:
        if self.before:
            return possessive + self.before.removeprefix("The").removesuffix(" of ") + self.after
        if self.after.startswith("'s"):
            return possessive + self.after.removeprefix("'s")
        return plain + re.sub(r"^ are\b", " is", re.sub(r"^ have\b", " has", self.after))


def stated_facts(fact: Fact) -> Iterator[StatedFact]:
    """Each of a fact's values as its own triple. A nameless node is stated by its own facts."""
    subject = fact.subject.as_given or fact.subject.name
    for value in fact.values:
        if value.name:
            yield StatedFact(subject, fact.predicate, value.as_given or value.name, value.qualifier)
        for detail in value.details:
            yield from stated_facts(detail)
