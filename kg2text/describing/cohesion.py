"""Making a paragraph of separate sentences: pronouns, short names, and `and` between two short ones."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from kg2text.describing import templates
from kg2text.describing.subjects import Subject
from kg2text.graphs.facts.fact import Fact
from kg2text.graphs.facts.gathering import band
from kg2text.graphs.grammar import with_the

_NOUN_OF = re.compile(r"The (?:(?!(?:is|are|was|were) )\S+ )+of ")
_AFTER_OWNER = re.compile(r" (?:is|are|was|were|includes?|included|has|had)\b")
_AFTER_SUBJECT = re.compile(r"'s | (?!(?:and|which|who|in|of|from|at|with|by) )[a-z]")
_OWNING = re.compile(r"(?:Its|His|Her|The) |.*'s ")


class Draft(NamedTuple):
    """A sentence, its facts, and what wrote it."""

    facts: list[Fact]
    text: str
    by: str


def with_references(drafts: list[Draft], subjects: Mapping[str, Subject]) -> Iterator[Draft]:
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
        yield Draft(facts, text, by)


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


def joined(drafts: Iterable[Draft]) -> list[Draft]:
    """`It has A. It has B.` as one sentence, where a model has stated two related facts apart."""
    result: list[Draft] = []
    for draft in drafts:
        pronoun, _, rest = draft.text.partition(" ")
        if not result or pronoun not in ("It", "He", "She", "Its", "His", "Her") or not _may_join(result[-1], draft):
            result.append(draft)
            continue
        facts, text, by = result.pop()
        shares_subject = pronoun in ("It", "He", "She") and not _OWNING.match(text)
        if shares_subject and re.match(r"\w+ has (?:an?|the) ", text) and re.match("has (?:an?|the) ", rest):
            rest = rest.removeprefix("has ")
        joint = " and " if shares_subject else f", and {pronoun.lower()} "
        result.append(Draft(facts + draft.facts, text.removesuffix(".") + joint + rest, by))
    return result


def _may_join(*drafts: Draft) -> bool:
    """Both are short, of related rank, and end in no name's own full stop. A data set's plan is left as it is."""
    facts = [fact for draft in drafts for fact in draft.facts]
    if len(facts) > 2 or any(draft.by != "model" or " and " in draft.text for draft in drafts):
        return False
    first, second = facts
    return bool(first.iri) and band(first) == band(second) and first.values[0].name[-1] not in ".!?"
