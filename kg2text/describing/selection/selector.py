"""Choosing the topic and the facts of each paragraph."""

from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse

from kg2text.common.dates import read_time
from kg2text.common.errors import InputError
from kg2text.describing.facts.facts import Fact, Origin, by_relation
from kg2text.describing.facts.values import Referent
from kg2text.describing.profile.classes import Classes
from kg2text.describing.profile.peers import Peers, Studied
from kg2text.describing.reading.names import Names
from kg2text.describing.reading.things import NO_LABEL, Things
from kg2text.describing.reading.view import View
from kg2text.describing.selection.editing import best_facts, is_a_path, worth
from kg2text.describing.selection.examples import ExampleSelector
from kg2text.describing.selection.gathering import Gatherer
from kg2text.describing.selection.ledger import Ledger
from kg2text.describing.selection.lookup import Lookup
from kg2text.describing.selection.pruning import prune
from kg2text.describing.selection.quoting import add_quote
from kg2text.describing.selection.request import (
    Request,
    Selection,
    can_call,
    nothing_to_say,
    prose_and_facts,
    whole_selection,
)
from kg2text.describing.selection.topics import Ranking, Topics
from kg2text.describing.selection.whole import beside_the_topic, is_export
from kg2text.graphs.addresses import is_anonymous
from kg2text.graphs.graph import Example
from kg2text.graphs.names import printable
from kg2text.graphs.readers.document import Document
from kg2text.graphs.source import Batch, Remarks, Source, StoredSource, Table, in_batches
from kg2text.graphs.statements import Statements

_FEW_FACTS = 5  # A topic with fewer than these is helped out by the things that it is joined to.


def selector_for(
    content: Source | list[Example], request: Request, remarks: Remarks, studied: Studied | None = None
) -> "Selector | ExampleSelector":
    if isinstance(content, list):
        return ExampleSelector(content, request)
    if not content.vocabulary().predicates:
        raise InputError(f"no statements were read: {'; '.join(remarks.warnings) or 'it is empty'}")
    return Selector(content, request, remarks.tables, studied)


def select(document: Document, request: Request, hint: str = "") -> Iterator[Selection]:
    """The facts of each paragraph that `request` asks for. `hint` is the file's name."""
    selector = selector_for(document.content, request, document.remarks)
    if isinstance(selector, Selector) and not request.is_for_many:
        return iter([selector.only(hint)])
    return (selection for batch in selector.batches() for selection in selector.each(batch))


class Selector:
    """Selections from one graph."""

    def __init__(
        self, source: Source, request: Request, tables: Sequence[Table] = (), studied: Studied | None = None
    ) -> None:
        least = max(request.min_confidence, source.min_confidence if isinstance(source, StoredSource) else 0)
        self.request, self.view = request, View(source, request.lexicon, request.use_packs, least)
        self.labelled = Things(self.view, Names(self.view, request.labels))  # With nothing induced.
        self.peers = Peers(self.labelled, request.judge, tables, {} if studied is None else studied)
        self.things = Things(
            self.view, Names(self.view, request.labels, guess=self.peers.naming), induced=self.peers.induced
        )
        self.gatherer = Gatherer(self.things)
        self.topics = Topics(self.gatherer)
        self.classes = Classes(self.things, self.topics.gets_a_paragraph, tables)
        self.lookup = Lookup(self.classes, self.topics.worth)

    def only(self, hint: str = "") -> Selection:
        """The one paragraph that the request asks for. `hint` is the file's name."""
        if self.request.about is not None:
            return self._checked(self.about(self.lookup.find(self.request.about)))
        ranking = self._ranking(hint)
        return self._checked(self._whole(ranking) or self._about_best(ranking))

    def only_topic(self, hint: str = "") -> str:
        about = self.request.about
        return self._ranking(hint).nodes[0] if about is None else self.lookup.find(about)

    def _ranking(self, hint: str) -> Ranking:
        if self.view.is_vast:
            raise InputError("it is too large to have one topic; choose with --about, --type or --all")
        ranking = self.topics.ranked(hint)
        return ranking if ranking.nodes else Ranking(list(self.view.subjects())[:1])

    def batches(self) -> Iterator[Batch]:
        """The subjects that may be wanted. A shard is a share of them, or in memory of those that are."""
        source, shard, wanted = self.view.source, self.request.shard, self.request.of_type
        if not shard.is_whole and isinstance(source, Statements):
            topics = [each for each in source.subjects() if self.wanted_at(each)]
            return in_batches(shard.take(topics))
        return source.batches(shard, () if wanted is None else self.classes.stated(wanted))

    def wanted_at(self, subject: str) -> list[str]:
        """The topics that one of the source's subjects gives."""
        nodes, wanted = self.view.nodes_at(subject), self.request.of_type
        if wanted is None:
            return list(filter(self.topics.gets_a_paragraph, nodes))
        return [node for node in nodes if self.classes.is_of(node, wanted)]

    def each(self, batch: Batch) -> Iterator[Selection]:
        selections = (self.about(node) for subject in self.view.source.fetch(batch) for node in self.wanted_at(subject))
        return (selection for selection in selections if selection.has_content)

    def check_for_topics(self, has_nameless: bool) -> None:
        """Say why the request gave no paragraph, unless they are all in other shards."""
        wanted, source = self.request.of_type, self.view.source
        if not self.request.shard.is_whole and (
            self.view.is_vast or any(any(self.each(each)) for each in source.batches())
        ):
            return
        if wanted is not None and not has_nameless:
            self.lookup.check_class(wanted)
        raise InputError("no topic has facts to describe" + ("; --labels FILE can name them" if has_nameless else ""))

    def _whole(self, ranking: Ranking) -> Selection | None:
        """Every fact of the graph, if they are within the limit and it is not published about one topic."""
        if ranking.is_stated or is_export(self.things):
            return None
        first = ranking.nodes[0]
        # A graph's own classes and properties are not what it is about, unless it has nothing else.
        others = self.topics if self.topics.is_term(first) else filterfalse(self.topics.is_term, self.topics)
        selection = whole_selection(self.gatherer, chain([first], others), self.request.max_facts)
        if selection and _has_record_keeping(selection.facts):
            return None
        for node in self.view.subjects() if selection else ():
            thing = self.things.referent(node)
            reason = "provenance" if self.things.is_record(node) else "" if can_call(thing) else NO_LABEL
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
        if not selection.has_name:
            return selection
        selection.topic, facts = self.gatherer.facts(selection.topic, ledger, incoming=True)
        selection.prose, facts = prose_and_facts(facts, ledger)
        selection.facts = best_facts(facts, limit, ledger)
        has_few = len(by_relation(selection.facts)) < _FEW_FACTS
        for thing in _things_named_in(selection.facts) if has_few else ():
            room = min(_FEW_FACTS, limit) - len(by_relation(selection.facts))
            if room > 0 and thing.node in self.view and (is_alone or is_anonymous(thing.node)):
                selection.facts += self._beside(selection, thing, min(room, 2))
        return selection

    def _beside(self, selection: Selection, thing: Referent, room: int) -> list[Fact]:
        """The best of what is known of a thing that the paragraph mentions."""
        ledger = selection.ledger
        _, own = prose_and_facts(self.gatherer.facts(thing, ledger)[1], ledger)
        major = [fact for fact in beside_the_topic(own, ledger) if not worth(fact) and fact.value != selection.topic]
        best = best_facts(major, room, ledger)
        return best if any(fact.relation.object != "class" for fact in best) else []


def _has_record_keeping(facts: list[Fact]) -> bool:
    """Whether they come from an export. Someone's own small graph is meant to be said whole."""
    unknown = [fact for fact in facts if fact.origin is Origin.UNKNOWN]
    if any(is_a_path(fact.value) for fact in unknown) and any(fact.origin is Origin.PACK for fact in facts):
        return True
    return len({fact.predicate for fact in unknown if fact.relation.unwanted in ("provenance", "identifier")}) > 1


def _things_named_in(facts: list[Fact]) -> list[Referent]:
    """Those that are not lost in a list."""
    short = (group for group in by_relation(facts) if len(group) < 3)
    values = (fact.value for group in short for fact in group if fact.relation.object != "class")
    named = (each for each in values if isinstance(each, Referent) and each.name)
    return list(dict.fromkeys(each for each in named if not read_time(each.name)))  # `1096-1125` says all of itself.


def finished(selection: Selection, prose: str) -> Selection:
    """`selection` as it is to be written: less what English cannot say or would say twice, and with its quote."""
    prune(selection)
    add_quote(selection, prose)
    return selection
