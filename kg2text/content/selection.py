"""Choosing the topic and the facts of each paragraph."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, filterfalse

from kg2text.content.addresses import is_anonymous
from kg2text.content.data_sets import names_of, statements_of
from kg2text.content.editing import best_facts, worth
from kg2text.content.extraction import Extractor
from kg2text.content.facts import Fact, by_relation
from kg2text.content.ledger import Ledger
from kg2text.content.literals import PROSE
from kg2text.content.lookup import Lookup
from kg2text.content.names import Names
from kg2text.content.opinions import Judge, Opinions
from kg2text.content.pack import Pack
from kg2text.content.packs import read_lexicon
from kg2text.content.things import NO_LABEL, Things
from kg2text.content.topics import Ranking, Topics
from kg2text.content.values import Referent
from kg2text.content.view import View
from kg2text.content.whole import beside_the_topic, facts_of_all, is_export
from kg2text.errors import InputError
from kg2text.graphs.graph import Example
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import Document
from kg2text.graphs.statements import Statements
from kg2text.shards import Shard

MAX_FACTS = 15
_FEW_FACTS = 5  # A topic with fewer than these is helped out by the things that it is joined to.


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
    judge: Judge | None = None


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
    unread: dict[str, int] = field(default_factory=dict)  # What the reader left out, by reason.
    is_whole: bool = False  # Whether it has all the facts of its graph.


def select(document: Document, request: Request, hint: str = "") -> Iterator[Selection]:
    """The facts of each paragraph that `request` asks for. The first carries the reader's warnings."""
    if isinstance(document.content, Statements):
        if not document.content.subjects():
            cause = "; ".join(document.warnings) or "it is empty"
            raise InputError(f"no statements were read: {cause}")
        selections = Selector(document.content, request).selections(hint)
    else:
        selections = _select_examples(document.content, request)
    for number, selection in enumerate(selections):
        selection.doubts[:0] = document.doubts
        if not number:
            selection.warnings[:0], selection.unread = document.warnings, document.omitted
        yield selection


def _select_examples(examples: list[Example], request: Request) -> Iterator[Selection]:
    """A data set's `--about` is an example's id or topic, and its `--type` a category."""
    if not examples or (len(examples) == 1 and not examples[0].graph.entities):
        raise InputError("it holds no facts")
    wanted = [each for each in examples if request.of_type is None or each.category.lower() == request.of_type.lower()]
    if request.about is not None:
        names = ((each.id.lower(), select_example(each, request).topic.name.lower()) for each in wanted)
        wanted = [each for each, own in zip(wanted, names, strict=True) if request.about.lower() in own]
    if not wanted:
        field = "category" if request.about is None else "id or topic"
        raise InputError(f"no example has the {field} {request.about or request.of_type!r}")
    return (select_example(example, request) for example in request.shard.take(wanted))


def select_example(example: Example, request: Request) -> Selection:
    """All the facts of a data set's example."""
    statements, topic = statements_of(example.graph)
    view = View(statements, request.lexicon, request.use_packs)
    extractor = Extractor(Things(view, Names(view, given=names_of(example.graph)), verbatim=True))
    selection = _whole(extractor, [topic, *view.subjects()], math.inf)
    assert selection
    selection.id = printable(example.id)
    if not selection.facts:
        selection.warnings.append(f"example {selection.id} has no facts, so its paragraph is empty")
    return selection


def _whole(extractor: Extractor, nodes: Iterable[str], max_facts: float) -> Selection | None:
    """The facts of all `nodes`; None if there are none to start from, or more than `max_facts`."""
    ledger, selection, count = Ledger(extractor.things), None, 0
    for subject, own in facts_of_all(extractor, nodes, ledger):
        prose, facts = ([], own) if extractor.verbatim else _prose_and_facts(own, ledger)
        if not selection or (facts and not selection.facts):
            selection = Selection(printable(subject.node), subject, ledger, prose=prose, is_whole=True)
        selection.facts += facts
        count += len(by_relation(facts))
        if count > max_facts:
            return None
    return selection


def _prose_and_facts(facts: list[Fact], ledger: Ledger) -> tuple[list[Fact], list[Fact]]:
    prose = [fact for fact in facts if fact.relation.object == PROSE]
    ledger.leave_out_facts(prose, PROSE)
    return prose, [fact for fact in facts if fact.relation.object != PROSE]


class Selector:
    """Selections from one graph's statements, which are indexed once."""

    def __init__(self, statements: Statements, request: Request) -> None:
        self.request, self.view = request, View(statements, request.lexicon, request.use_packs)
        self.things = Things(self.view, Names(self.view, request.labels))
        self.opinions = Opinions(self.things, request.judge) if request.judge else None
        if self.opinions:
            self.things = Things(self.view, Names(self.view, request.labels, guess=self.opinions.naming))
        self.extractor = Extractor(self.things)
        self.topics = Topics(self.extractor)
        self.lookup = Lookup(self.things, self.topics.worth)

    def selections(self, hint: str = "") -> Iterator[Selection]:
        """The paragraphs that the request asks for. `hint` is the file's name."""
        request = self.request
        if request.about is not None:
            yield from request.shard.take([self._checked(self.about(self.lookup.find(request.about)))])
        elif request.every_topic or request.of_type is not None:
            nodes = self.topics if request.of_type is None else self.lookup.of_class(request.of_type)
            yield from self._each(list(nodes))
        else:
            ranking = self.topics.ranked(hint)
            ranking = ranking if ranking.nodes else Ranking(list(self.view.subjects())[:1])
            if self.opinions and not ranking.is_stated:
                ranking = Ranking(self.opinions.with_likeliest_first(ranking.nodes))
            yield from request.shard.take([self._checked(self._whole(ranking) or self._about_best(ranking))])

    def _each(self, nodes: list[str]) -> Iterator[Selection]:
        """A selection for each node that has facts. The last one tells of those that had no name."""
        last, nameless = None, 0
        for selection in map(self.about, self.request.shard.take(nodes)):
            nameless += not self._can_call(selection.topic)
            if selection.facts:
                if last:
                    yield last
                last = selection
        if not last:
            if self.request.shard.total > 1 and any(self.about(node).facts for node in nodes):
                return  # They are all in other shards.
            raise InputError("no topic has facts to describe" + ("; --labels FILE can name them" if nameless else ""))
        if nameless:
            last.warnings.append(f"left out {nameless} topic(s) with no label; --labels FILE can name them")
        yield last

    def _whole(self, ranking: Ranking) -> Selection | None:
        """Every fact of the graph, if they are within the limit and it is not published about one topic."""
        if ranking.is_stated or is_export(self.things):
            return None
        first = ranking.nodes[0]
        # A graph's own classes and properties are not what it is about, unless it has nothing else.
        others = self.topics if self.topics.is_term(first) else filterfalse(self.topics.is_term, self.topics)
        selection = _whole(self.extractor, chain([first], others), self.request.max_facts)
        if selection and self.opinions and self.opinions.has_record_keeping(selection.facts):
            return None
        for node in self.view.subjects() if selection else ():
            thing = self.things.referent(node)
            reason = "provenance" if self.things.is_record(node) else "" if self._can_call(thing) else NO_LABEL
            reason = reason or ("axiom" if self.topics.is_term(node) else "")
            selection.ledger.describe(node, reason)  # type: ignore[union-attr]
        return selection

    def _about_best(self, ranking: Ranking) -> Selection:
        selections = (self.about(node, is_alone=True) for node in ranking.nodes)
        first = next(selections)
        chosen = next((each for each in chain([first], selections) if each.facts or each.prose), first)
        if self.topics.has_rivals(chosen.topic.node, ranking):
            name = chosen.topic.name or chosen.id
            chosen.warnings.append(f"the file has other topics than {name}; choose with --about or --all")
            chosen.doubts.append("uncertain topic")
        return chosen

    def _can_call(self, thing: Referent) -> bool:
        return bool(thing.name or thing.noun or is_anonymous(thing.node))

    def _checked(self, selection: Selection) -> Selection:
        if selection.facts or selection.prose:
            return selection
        raise InputError(nothing_to_say(selection))

    def about(self, node: str, is_alone: bool = False) -> Selection:
        """The best facts of one topic, and if those are few, some of the things that it is joined to.

        A thing with an IRI may get a paragraph of its own, so it is described here only if this one `is_alone`.
        """
        ledger, limit = Ledger(self.things), self.request.max_facts
        selection = Selection(printable(node), self.things.referent(node), ledger)
        if not self._can_call(selection.topic):
            return selection
        selection.topic, facts = self.extractor.facts(selection.topic, ledger, incoming=True)
        selection.prose, facts = _prose_and_facts(facts, ledger)
        selection.facts = self._best(facts, limit, ledger)
        selection.doubts += self.opinions.doubts(node, selection.facts) if self.opinions else ()
        short = (group for group in by_relation(selection.facts) if len(group) < 3)
        named = [fact.value for group in short for fact in group if fact.relation.object != "class"]
        for thing in dict.fromkeys(each for each in named if isinstance(each, Referent) and each.name):
            room = min(_FEW_FACTS, limit) - len(by_relation(selection.facts))
            if room > 0 and thing.node in self.view and (is_alone or is_anonymous(thing.node)):
                _, own = _prose_and_facts(self.extractor.facts(thing, ledger)[1], ledger)
                major = [f for f in beside_the_topic(own, ledger) if not worth(f) and f.value != selection.topic]
                is_telling = any(fact.relation.object != "class" for fact in major)
                selection.facts += best_facts(major, min(room, 2), ledger) if is_telling else []
        return selection

    def _best(self, facts: list[Fact], limit: int, ledger: Ledger) -> list[Fact]:
        if not self.opinions:
            return best_facts(facts, limit, ledger)
        return self.opinions.in_order(best_facts(self.opinions.worth_saying(facts, ledger), limit, ledger))


def nothing_to_say(selection: Selection) -> str:
    """Why a selection gives no paragraph."""
    if not (selection.topic.name or selection.topic.noun):
        return f"no facts to describe: {selection.id or selection.topic.node} has no label; --labels FILE can name it"
    reasons = Counter(omission.reason for omission in selection.ledger.close([]))
    counts = ", ".join(f"{count} {reason}" for reason, count in reasons.items())
    advice = "; --labels FILE can name them" if reasons[NO_LABEL] else ""
    return f"no facts to describe about {selection.topic.name or selection.topic.noun} (left out: {counts}){advice}"
