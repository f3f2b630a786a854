"""The lexicon that a class's profile gives it. It stands below the user's entries and the packs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kg2text.describing.facts.facts import Relation
from kg2text.describing.lexicon.entries import Entry


@dataclass(frozen=True)
class Induced:
    noun: str = ""  # For the things that have no class.
    kinds: frozenset[str] = frozenset()  # What they may be, if that is known.
    naming: str = ""  # The predicate that names them better than their labels do, or where they have none.
    entries: Mapping[str, Entry] = field(default_factory=dict)  # By predicate.
    incoming: Mapping[str, Entry] = field(default_factory=dict)  # Likewise, of the statements that point at them.
    spanning: Sequence[Relation] = ()  # Each says two of the entries as one range.
    doubts_roles: bool = False  # Whether `father` may mean `father of` here.

    @property
    def is_empty(self) -> bool:
        return not (self.noun or self.kinds or self.naming or self.entries or self.incoming)


NOTHING_INDUCED = Induced()
