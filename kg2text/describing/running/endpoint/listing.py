"""What is asked of an endpoint's whole graph: its vocabulary, and its subjects."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from kg2text.common.shards import Shard
from kg2text.common.words import search_words
from kg2text.describing.running.endpoint import queries
from kg2text.describing.running.endpoint.reading import Reader
from kg2text.graphs.source import BATCH_SIZE, DECLARING, REIFYING, SAMPLE_SIZE, Batch, Vocabulary, in_batches
from kg2text.graphs.terms import TYPE, text_of

_BLANKS_AT_ONCE = 2000  # Most are parts of other nodes, and the server must find all to give any.


class Listing:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._counts: dict[tuple[str, ...], tuple[int, int]] = {}

    def _statement(self, subject: str = "?s") -> str:
        return f"{{ {self._reader.dialect.statement(subject, '?p', '?o')} }}"

    @cached_property
    def vocabulary(self) -> Vocabulary:
        predicates = self._reader.predicates(self._reader.dialect)
        pattern = f"{queries.values('?p', (TYPE, REIFYING[1], *DECLARING))} {self._statement()} FILTER(!isBlank(?o))"
        rows = self._reader.rows("?p ?o", queries.distinct("?p ?o", pattern))

        def objects(*wanted: str) -> frozenset[str]:
            return frozenset(text_of(row["o"]) for row in rows if row["p"] in wanted)

        return Vocabulary(objects(REIFYING[1]) | predicates, objects(TYPE), objects(*DECLARING))

    def _subjects(self, classes: Sequence[str]) -> str:
        if not classes:
            return self._statement()
        return f"{queries.values('?o', self._reader.spelled(classes))} VALUES ?p {{ <{TYPE}> }} {self._statement()}"

    def counts(self, classes: Sequence[str]) -> tuple[int, int]:
        """How many subjects have an IRI, and how many are blank."""
        if tuple(classes) not in self._counts:
            subjects = queries.distinct("?s", self._subjects(classes))
            select = f"SELECT (COUNT(?s) AS ?all) (SUM(IF(isBlank(?s), 1, 0)) AS ?blank) {{ {{ {subjects} }} }}"
            row = self._reader.rows("?all", select)[0]
            total, blank = (int(text_of(row.get(name, "0"))) for name in ("all", "blank"))
            self._counts[tuple(classes)] = total - blank, blank
        return self._counts[tuple(classes)]

    def batches(self, shard: Shard, classes: Sequence[str]) -> Iterator[Batch]:
        """IRIs in order, and then blank nodes by their places among all that the graph has."""
        classes = classes if all(map(queries.iri, classes)) else ()
        named, blank = self.counts(classes)
        places = shard.take(range(named + (self.counts(())[1] if blank else 0)))
        assert isinstance(places, range)
        iris = islice(self._iris(classes), places.start, min(places.stop, named)) if places.start < named else iter(())
        while batch := list(islice(iris, BATCH_SIZE)):
            yield batch
        yield from in_batches(range(max(0, places.start - named), places.stop - named), _BLANKS_AT_ONCE)

    def _iris(self, classes: Sequence[str]) -> Iterator[str]:
        select = queries.distinct("?s", f"{self._subjects(classes)} FILTER isIRI(?s)")
        return (text_of(row["s"]) for row in self._reader.in_order(select, queries.text_key("?s")))

    def drawn(self, classes: Sequence[str]) -> list[str]:
        """The IRIs that `source.drawn` would choose."""
        select = queries.distinct("?s", f"{self._subjects(classes)} FILTER isIRI(?s)")
        rows = self._reader.in_order(select, f"MD5({queries.text_key('?s')})", SAMPLE_SIZE)
        return [text_of(row["s"]) for row in islice(rows, SAMPLE_SIZE)]

    def patterns_for(self, name: str) -> Iterator[Callable[[str], str]]:
        """Patterns for a subject that may be called `name`. The first needs no scan of the graph."""
        text = queries.string(name.strip())
        yield lambda subject: f"VALUES ?o {{ {text} {text}@en }} {self._statement(subject)}"
        words = [queries.string(word) for word in search_words(name)]

        def holds_words(variable: str) -> str:
            return " && ".join(f"CONTAINS(LCASE(STR({variable})), {word})" for word in words) or "true"

        yield lambda s: f"{self._statement(s)} FILTER((isLiteral(?o) && {holds_words('?o')}) || ({holds_words(s)}))"
