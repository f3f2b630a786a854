"""A graph behind SPARQL. Nodes that one answer mentioned are asked about together, once any of them is needed."""

import sys
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Generic, TypeVar

from kg2text.common.shards import Shard
from kg2text.common.urls import shown_name
from kg2text.describing.running.endpoint import queries
from kg2text.describing.running.endpoint.client import USER_AGENT, Client
from kg2text.describing.running.endpoint.closures import Closures
from kg2text.describing.running.endpoint.listing import Listing
from kg2text.describing.running.endpoint.reading import AT_ONCE, PAGE_SIZE, Reader
from kg2text.graphs.names import printable
from kg2text.graphs.source import (
    CROWD,
    SAMPLE_SIZE,
    Arrangement,
    Batch,
    Sample,
    StoredSource,
    Vocabulary,
    is_crowd,
    sample_of,
)
from kg2text.graphs.terms import TYPE, Term, is_blank, text_of

_MOST_MATCHES = 50_000  # Subjects that one search gives.
_ALL = range(sys.maxsize)

Key = TypeVar("Key")


class _Companions(Generic[Key]):
    """Which keys were last met together."""

    def __init__(self) -> None:
        self._groups: dict[Key, list[Key]] = {}

    def meet(self, keys: Iterable[Key]) -> None:
        group = list(dict.fromkeys(keys))
        self._groups |= dict.fromkeys(group, group)

    def of(self, key: Key, known: Container[Key]) -> list[Key]:
        others = (each for each in self._groups.get(key, ()) if each not in known and each != key)
        return [key, *islice(others, AT_ONCE - 1)]


class Endpoint(StoredSource):
    """The graph of a SPARQL 1.1 endpoint, for `describe` and `describe_all`.

    Args:
        url: The address for queries. It may hold `user:password@`, which no message or record repeats.
        timeout: How many seconds one answer may take.
        user_agent: The `User-Agent` header. Public servers ask for one that says how to reach you.
    """

    def __init__(self, url: str, timeout: float = 60, user_agent: str = USER_AGENT) -> None:
        self._reader = Reader(Client(url, timeout, user_agent))
        self._listing, self._closures = Listing(self._reader), Closures(self._reader)
        self.name = printable(shown_name(url))
        self._arguments = url, timeout, user_agent
        self._pairs: dict[str, dict[tuple[str, Term], None]] = {}
        self._counts: dict[str, Counter[str]] = {}
        self._linking: dict[tuple[str, str], Sequence[str]] = {}
        self._nodes, self._links = _Companions[str](), _Companions[tuple[str, str]]()

    def __reduce__(self) -> tuple[object, ...]:
        return Endpoint, self._arguments

    def __repr__(self) -> str:
        return f"Endpoint({self.name!r})"

    def reopened(self) -> "Endpoint":
        fresh = Endpoint(*self._arguments)
        fresh._reader, fresh._listing, fresh._closures = self._reader, self._listing, self._closures
        return fresh

    def vocabulary(self) -> Vocabulary:
        vocabulary = self._listing.vocabulary
        self._nodes.meet(sorted(vocabulary.predicates | vocabulary.classes))
        return vocabulary

    def count_subjects(self) -> int:
        return sum(self._listing.counts(()))

    def batches(self, shard: Shard = Shard(), classes: Sequence[str] = ()) -> Iterator[Batch]:
        return self._listing.batches(shard, classes)

    def fetch(self, batch: Batch) -> Sequence[str]:
        if isinstance(batch, range):
            pattern = self._statement("?b0", "?p", "?o")
            with self._reader.asking_about(len(batch)):
                return self._take_blanks(pattern, batch)
        self._nodes.meet(batch)
        return batch

    def sample(self, classes: Sequence[str] = ()) -> Sample:
        named, blank = self._listing.counts(classes)
        nodes = list(self.fetch(self._listing.drawn(classes))) if named else []
        if blank and (named + blank <= SAMPLE_SIZE or not named):
            typed = f"{self._among('?o', classes)} VALUES ?p {{ <{TYPE}> }} " if classes else ""
            nodes += self._take_blanks(typed + self._statement("?b0", "?p", "?o"), range(SAMPLE_SIZE))
        return Sample(named + blank, nodes)

    def labelled(self, name: str) -> Iterator[Iterable[str]]:
        return map(self._subjects_of, self._listing.patterns_for(name))

    def starting_with(self, prefix: str) -> Iterable[str]:
        return self._subjects_of(
            lambda s: f"{self._statement(s, '?p', '?o')} FILTER STRSTARTS(STR({s}), {queries.string(prefix)})"
        )

    def __contains__(self, node: object) -> bool:
        return isinstance(node, str) and bool(self._own(node))

    def pairs(self, subject: str) -> Sequence[tuple[str, Term]]:
        return list(self._own(subject))

    def arrangement(self, subject: str) -> Arrangement:
        return Arrangement.LOST

    def count_links(self, node: str) -> Mapping[str, int]:
        if node not in self._counts and queries.iri(node):
            self._reader.in_halves(self._nodes.of(node, self._counts), self._read_counts)
        return self._counts.get(node, {})

    def linking(self, predicate: str, node: str) -> Sequence[str]:
        link, count = (predicate, node), self.count_links(node).get(predicate, 0)
        if count and link not in self._linking:
            if is_crowd(predicate, count):
                self._read_crowd(link)
            else:
                self._reader.in_halves(self._few_enough(self._links.of(link, self._linking)), self._read_linking)
        return self._linking.get(link, ())

    def _statement(self, subject: str, predicate: str, value: str) -> str:
        return f"{{ {self._reader.dialect.statement(subject, predicate, value)} }}"

    def _among(self, variable: str, nodes: Iterable[str]) -> str:
        return queries.values(variable, self._reader.spelled(filter(queries.iri, nodes)))

    def _own(self, node: str) -> Mapping[tuple[str, Term], None]:
        if node not in self._pairs and queries.iri(node):
            self._reader.in_halves(self._nodes.of(node, self._pairs), self._read_pairs)
        return self._pairs.get(node, {})

    def _read_pairs(self, nodes: Sequence[str]) -> None:
        pattern = (
            f"{self._among('?s', nodes)} {self._statement('?s', '?p', '?any')} {queries.unless_blank('?any', '?o')}"
        )
        rows = self._reader.rows("?s ?p ?o", queries.distinct("?s ?p ?o", pattern))
        pairs: dict[str, dict[tuple[str, Term], None]] = {node: {} for node in nodes}
        statements = [(text_of(row["s"]), text_of(row["p"]), row["o"]) for row in rows if "o" in row]
        if with_blanks := [text_of(row["s"]) for row in rows if "o" not in row]:
            seeds = f"{self._among('?s', dict.fromkeys(with_blanks))} {self._statement('?s', '?p', '?b0')}"
            statements += self._read_blanks(seeds, _ALL)[1]
        for subject, predicate, value in statements:
            if subject in pairs:
                pairs[subject][predicate, value] = None
        self._pairs |= pairs
        self._meet_all(statements, beside=pairs)

    def _meet_all(self, statements: Iterable[tuple[str, str, Term]], beside: Container[str] = ()) -> None:
        ends = (end for subject, _, value in statements for end in (subject, value) if isinstance(end, str))
        self._nodes.meet(end for end in ends if not is_blank(end) and end not in beside)

    def _take_blanks(self, pattern: str, places: range) -> list[str]:
        seeds, statements = self._read_blanks(pattern, places)
        self._meet_all(statements)
        return seeds

    def _read_blanks(self, pattern: str, places: range) -> tuple[list[str], list[tuple[str, str, Term]]]:
        """The blank `?b0` of `pattern`, and the statements around them. All that is asked of a blank node is here."""
        all_seeds, all_statements = [], []
        for seeds, statements in self._closures.of(pattern, places):
            all_seeds += seeds
            all_statements += statements
            pairs, linking = dict[str, dict[tuple[str, Term], None]](), dict[tuple[str, str], list[str]]()
            for subject, predicate, value in statements:
                if is_blank(subject):
                    pairs.setdefault(subject, {})[predicate, value] = None
                if isinstance(value, str) and is_blank(value) and predicate != TYPE:
                    linking.setdefault((predicate, value), []).append(subject)
            self._pairs |= pairs
            for (predicate, node), subjects in linking.items():
                self._counts.setdefault(node, Counter())[predicate] = len(subjects)
                self._linking[predicate, node] = sample_of(predicate, subjects)
        return all_seeds, all_statements

    def _read_counts(self, nodes: Sequence[str]) -> None:
        pattern = f"{self._among('?o', nodes)} {self._statement('?s', '?p', '?o')} FILTER(?p != <{TYPE}>)"
        rows = self._reader.rows("?o ?p", f"SELECT ?o ?p (COUNT(DISTINCT ?s) AS ?n) {{ {pattern} }} GROUP BY ?o ?p")
        counts = {node: Counter[str]() for node in nodes}
        for row in rows:
            if "o" in row:  # With no match, some servers give one empty group.
                counts[text_of(row["o"])][text_of(row["p"])] += int(text_of(row["n"]))
        self._counts |= counts
        self._links.meet((p, node) for node, own in counts.items() for p, n in own.items() if not is_crowd(p, n))

    def _few_enough(self, links: Sequence[tuple[str, str]]) -> Sequence[tuple[str, str]]:
        total = 0
        for number, (predicate, node) in enumerate(links):
            total += self._counts[node][predicate]
            if number and total > PAGE_SIZE:
                return links[:number]
        return links

    def _pointing(self, subject: str, links: Sequence[tuple[str, str]]) -> str:
        spelled = self._reader.spelled
        pairs = (map(queries.iri, (p, o)) for link in links for p in spelled(link[:1]) for o in spelled(link[1:]))
        listed = " ".join(f"({p} {o})" for p, o in pairs if p)
        return f"VALUES (?p ?o) {{ {listed} }} {self._statement(subject, '?p', '?o')}"

    def _read_linking(self, links: Sequence[tuple[str, str]]) -> None:
        pattern = f"{self._pointing('?any', links)} {queries.unless_blank('?any', '?s')}"
        rows = self._reader.rows("?o ?p ?s", queries.distinct("?o ?p ?s", pattern))
        statements: list[tuple[str, str, Term]] = [(text_of(r["s"]), text_of(r["p"]), r["o"]) for r in rows if "s" in r]
        if with_blanks := [(text_of(row["p"]), text_of(row["o"])) for row in rows if "s" not in row]:
            statements += self._read_blanks(self._pointing("?b0", with_blanks), _ALL)[1]
        linking: dict = {link: {} for link in links}
        for subject, predicate, value in statements:
            linking.get((predicate, value), {})[subject] = None
        self._linking |= {link: list(subjects) for link, subjects in linking.items()}
        self._meet_all(statements, beside={node for _, node in links})

    def _read_crowd(self, link: tuple[str, str]) -> None:
        self._linking[link] = list(self._subjects_of(lambda subject: self._pointing(subject, [link]), CROWD))

    def _subjects_of(self, pattern: Callable[[str], str], most: int = _MOST_MATCHES) -> Iterable[str]:
        """What `pattern` binds to the variable that it is given: the first IRIs in order, and then blank nodes."""
        select = queries.distinct("?s", f"{pattern('?any')} {queries.unless_blank('?any', '?s')}")
        rows = list(islice(self._reader.in_order(select, queries.text_key("?s"), min(most + 1, PAGE_SIZE)), most + 1))
        nodes = self.fetch([text_of(row["s"]) for row in rows if "s" in row][:most])
        has_blanks = any("s" not in row for row in rows)
        return [*nodes, *(self._take_blanks(pattern("?b0"), range(most - len(nodes))) if has_blanks else ())]
