"""A source with one spelling for each IRI, and one node for each thing."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kg2text.describing.lexicon.lookup import Lexicon
from kg2text.graphs.source import Arrangement, Source, sample_of
from kg2text.graphs.terms import Literal, Term, is_blank

_NODES_KEPT = 1 << 17


class Merged:
    """Nodes that one of the `joining` predicates links are one. That with an IRI and the most statements remains."""

    def __init__(self, source: Source, lexicon: Lexicon, joining: Sequence[str], is_respelled: bool) -> None:
        self._source, self._lexicon, self._is_respelled = source, lexicon, is_respelled
        self._joining = [spelling for predicate in joining for spelling in self._spellings(predicate)]
        self._clusters: dict[str, list[str]] = {}

    def _spellings(self, iri: str) -> list[str]:
        return [iri, *self._lexicon.misspellings(iri)] if self._is_respelled else [iri]

    def _respell(self, iri: str) -> str:
        return self._lexicon.respell(iri) if self._is_respelled else iri

    def _members(self, node: str) -> list[str]:
        """The source's subjects that are one with `node`, that which remains first."""
        if node not in self._clusters:
            if len(self._clusters) > _NODES_KEPT:
                self._clusters.clear()
            members = [each for each in self._spellings(node) if each in self._source]
            seen = set(members)
            for member in members:  # Grows by each member's neighbours.
                joined = {each for other in self._joined(member) for each in self._spellings(self._respell(other))}
                members += [each for each in joined - seen if each in self._source]
                seen |= joined
            if len(members) > 1:
                members.sort(key=lambda each: (is_blank(each), -len(self._source.pairs(each)), each))
            self._clusters |= dict.fromkeys([node, *map(self._respell, members)], members)
        return self._clusters[node]

    def _joined(self, node: str) -> Iterator[str]:
        if self._joining:
            yield from (o for p, o in self._source.pairs(node) if p in self._joining and isinstance(o, str))
            for predicate in self._source.count_links(node).keys() & self._joining:
                yield from self._source.linking(predicate, node)

    def node(self, given: str) -> str:
        given = self._respell(given)
        return self._respell(members[0]) if self._joining and (members := self._members(given)) else given

    def remains(self, subject: str) -> bool:
        """Whether one of the source's own subjects is the one that stands for those that it is joined to."""
        return self._members(self._respell(subject))[:1] == [subject]

    def __contains__(self, node: object) -> bool:
        return isinstance(node, str) and bool(self._members(node))

    def pairs(self, subject: str) -> list[tuple[str, Term]]:
        own = (pair for member in self._members(subject) for pair in self._source.pairs(member))
        return list(dict.fromkeys((self._respell(p), o if isinstance(o, Literal) else self.node(o)) for p, o in own))

    def arrangement(self, subject: str) -> Arrangement:
        return min(map(self._source.arrangement, self._members(subject) or [subject]))

    def count_links(self, node: str) -> dict[str, int]:
        counts = Counter[str]()
        for member in self._members(node):
            for predicate, count in self._source.count_links(member).items():
                counts[self._respell(predicate)] += count
        return counts

    def linking(self, predicate: str, node: str) -> Sequence[str]:
        links = ((each, member) for member in self._members(node) or [node] for each in self._spellings(predicate))
        subjects = (self.node(subject) for link in links for subject in self._source.linking(*link))
        return sample_of(predicate, list(dict.fromkeys(subjects)))
