"""What is asked of a graph, and the facts that answer it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kg2text.common.shards import Shard
from kg2text.describing.facts.facts import Fact, by_relation
from kg2text.describing.facts.values import Referent
from kg2text.describing.lexicon.format import Pack
from kg2text.describing.lexicon.loading import read_lexicon
from kg2text.describing.profile.evidence import Judge
from kg2text.describing.profile.rules import by_rules
from kg2text.describing.reading.literals import PROSE
from kg2text.describing.reading.names import Names
from kg2text.describing.reading.secrets import secret_cells
from kg2text.describing.reading.things import NO_LABEL
from kg2text.describing.selection.editing import MAX_FACTS
from kg2text.describing.selection.gathering import Gatherer
from kg2text.describing.selection.ledger import Ledger
from kg2text.describing.selection.whole import Walk
from kg2text.graphs.addresses import is_anonymous
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import ReadOptions
from kg2text.graphs.terms import SENTENCE

MIN_CONFIDENCE = 0.5


@dataclass(frozen=True)
class Request:
    """Which paragraphs are wanted of a file. The fields are `describe`'s options."""

    about: str | None = None
    every_topic: bool = False
    of_type: str | None = None
    max_facts: int = MAX_FACTS
    labels: Names | None = None
    lexicon: Pack = field(default_factory=lambda: read_lexicon(None))
    shard: Shard = field(default_factory=Shard)
    use_packs: bool = True
    prose: str = "auto"
    min_confidence: float = 0.0
    judge: Judge = by_rules
    is_traced: bool = True  # Whether anything but the text is wanted.

    @property
    def is_for_many(self) -> bool:
        return self.every_topic or self.of_type is not None

    def for_reading(self, options: ReadOptions) -> ReadOptions:
        """`options`, with what a reader must know of the lexicon."""
        return replace(options, is_secret=secret_cells(self.lexicon))


class Quote(NamedTuple):
    """What a paragraph takes from a description."""

    opening: Fact | None = None  # A gloss or a predicate, which the topic's name makes a sentence.
    sentences: tuple[Fact, ...] = ()
    leads: bool = False  # Whether it comes first, and otherwise after the paragraph's first sentence.
    closing: tuple[Fact, ...] = ()  # The sentences of edges that have no type.


@dataclass
class Selection:
    """The facts of one paragraph, best first, and the ledger that will account for the rest."""

    id: str
    topic: Referent
    ledger: Ledger
    facts: list[Fact] = field(default_factory=list)
    prose: list[Fact] = field(default_factory=list)  # The graph's own descriptions of the topic.
    warnings: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    is_whole: bool = False  # Whether it has all the facts of its graph.
    quote: Quote = field(default_factory=Quote)

    @property
    def has_name(self) -> bool:
        return can_call(self.topic)

    @property
    def has_content(self) -> bool:
        """Whether it is worth a paragraph among those of a whole collection."""
        return bool(self.facts) or any(fact.predicate == SENTENCE for fact in self.prose)


def can_call(thing: Referent) -> bool:
    return bool(thing.name or thing.noun or is_anonymous(thing.node))


def whole_selection(gatherer: Gatherer, nodes: Iterable[str], max_facts: float) -> Selection | None:
    """The facts of all `nodes`; None if there are none to start from, or more than `max_facts`."""
    ledger, selection, count = Ledger(gatherer.things), None, 0
    sentences: list[Fact] = []
    for subject, own in Walk(gatherer, ledger).through(nodes):
        prose, facts = ([], own) if gatherer.verbatim else prose_and_facts(own, ledger)
        if not selection or (facts and not selection.facts):
            descriptions = [fact for fact in prose if fact.predicate != SENTENCE]
            selection = Selection(printable(subject.node), subject, ledger, prose=descriptions, is_whole=True)
        selection.facts += facts
        sentences += [fact for fact in prose if fact.predicate == SENTENCE]
        count += len(by_relation(facts))
        if count + len(sentences) / 2 > max_facts:  # Each end of an edge has its sentence.
            return None
    if selection:
        selection.prose += sentences
    return selection


def prose_and_facts(facts: list[Fact], ledger: Ledger) -> tuple[list[Fact], list[Fact]]:
    prose = [fact for fact in facts if fact.relation.object == PROSE]
    ledger.leave_out_facts(prose, PROSE)
    return prose, [fact for fact in facts if fact.relation.object != PROSE]


def nothing_to_say(selection: Selection) -> str:
    """Why a selection gives no paragraph."""
    if not (selection.topic.name or selection.topic.noun):
        return f"no facts to describe: {selection.id or selection.topic.node} has no label; --labels FILE can name it"
    reasons = Counter(omission.reason for omission in selection.ledger.close([]))
    counts = ", ".join(f"{count} {reason}" for reason, count in reasons.items())
    advice = "; --labels FILE can name them" if reasons[NO_LABEL] else ""
    return f"no facts to describe about {selection.topic.name or selection.topic.noun} (left out: {counts}){advice}"
