"""One sentence of a result, and the facts that it states."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class StatedFact:
    """One triple that a sentence states, by its entities' full names."""

    subject: str
    predicate: str
    object: str
    qualifier: str = ""  # When it held, such as "from 1991 to 2001".

    def to_dict(self) -> dict[str, str]:
        triple = {"subject": self.subject, "predicate": self.predicate, "object": self.object}
        return triple | {"qualifier": self.qualifier} if self.qualifier else triple


@dataclass(frozen=True)
class Sentence:
    """A sentence, its facts, and what wrote it: `model`, `template`, `lexicon`, `outline`, `source` or `editor`."""

    text: str
    by: str
    facts: tuple[StatedFact, ...]
    _links: tuple[tuple[int, int, str], ...] = field(default=(), repr=False, compare=False)
    # Where each value stands, and the place of its fact.
    _values: tuple[tuple[int, int, int], ...] = field(default=(), repr=False, compare=False)
