"""What one lexicon file holds. A built-in pack and a user's lexicon have the same format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kg2text.describing.facts.facts import Relation
from kg2text.describing.lexicon.notation import Outline
from kg2text.describing.lexicon.paths import Path

ANY_ID = "*"  # In `[links]`, it stands for the ids that are no IRIs.

Paths = tuple[Path, ...]  # The first that leads anywhere is taken.
Template = tuple[str | Path, ...]  # Words, and the paths that fill the gaps between them.


class Rule(NamedTuple):
    """One of `[predicates]`, as its file gives it."""

    key: str
    path: Path
    fields: Mapping[str, Any]


class ClassName(NamedTuple):
    noun: str  # Empty for a class that says nothing.
    kind: str


@dataclass(frozen=True)
class Shape:
    """One of `[[values]]`: how to read a node that is a value, and no thing of its own."""

    form: str  # quantity, interval, list, text or same
    parts: Mapping[str, Paths] = field(default_factory=dict)
    text: tuple[Template, ...] = ()
    join: str = " "
    when: Paths = ()
    named: bool = False
    alone: bool = False


@dataclass(eq=False)
class Pack:
    """`docs/packs.md` explains each part. A key is an IRI or lower-case words, and may hold a `*`."""

    name: str
    prefixes: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    relations: dict[str, Relation] = field(default_factory=dict)
    predicates: dict[str, list[Rule]] = field(default_factory=dict)
    paths: list[Rule] = field(default_factory=list)  # The rules whose key is more than one plain step.
    only: list[str] = field(default_factory=list)
    classes: dict[str, ClassName] = field(default_factory=dict)
    nouns: dict[str, str] = field(default_factory=dict)
    broad: list[str] = field(default_factory=list)
    names: list[Template] = field(default_factory=list)
    fallback_names: list[Template] = field(default_factory=list)
    topic: list[Path] = field(default_factory=list)
    main: list[Path] = field(default_factory=list)
    record: list[Path] = field(default_factory=list)
    schemes: list[Path] = field(default_factory=list)
    merge: list[str] = field(default_factory=list)
    roles: dict[str, Paths] = field(default_factory=dict)
    values: list[Shape] = field(default_factory=list)
    terms: dict[str, str | bool] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    codes: dict[str, str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    skip_values: dict[str, str] = field(default_factory=dict)
    secrets: dict[str, list[str]] = field(default_factory=dict)
    outlines: list[Outline] = field(default_factory=list)

    def expand(self, key: str) -> str:
        """A prefixed name as its IRI; anything else as it is."""
        prefix, colon, local = key.partition(":")
        return self.prefixes[prefix] + local if colon and prefix in self.prefixes else key
