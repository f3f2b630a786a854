"""`load_graph`."""

import difflib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from torch_geometric.data import Data, HeteroData

from kg2text.common.errors import InputError
from kg2text.graphs.addresses import key_words, local_name
from kg2text.graphs.column import Column
from kg2text.graphs.readers.document import ReadOptions
from kg2text.graphs.terms import Statement, is_iri, one_spelling
from kg2text.graphs.whole import features, forms
from kg2text.graphs.whole.numbering import numbered
from kg2text.graphs.whole.statements import statements_of


def load_graph(
    source: Any,
    form: str = "relational",
    inverse: bool = False,
    *,
    literals: str = "nodes",
    encoder: features.TextEncoder | None = None,
    exclude: Iterable[str] = (),
    skip_bad_lines: bool = False,
    contexts: Mapping[str, str | Path] | None = None,
    encoding: str | None = None,
    table: str = "auto",
) -> Data | HeteroData:
    """A whole graph, with an edge for each distinct triple. `docs/rdf.md` lists the fields of each form.

    Args:
        source: A file in any format, a folder or a list of files, a `Store`, an rdflib or networkx graph, or triples.
        form: `"relational"`, `"hetero"` or `"split"`.
        inverse: Whether each edge also has its reverse, of a type of its own.
        literals: `"nodes"`; or `"features"`, which puts numbers and dates in `x` and other literals in `texts`.
        encoder: Makes `[texts, channels]` of a list of texts. It gives `text_x`, from each node's name and `texts`.
        exclude: Predicates to leave out, by IRI or by their words.
    """
    if form not in ("relational", "hetero", "split") or literals not in ("nodes", "features"):
        raise InputError("form must be relational, hetero or split, and literals must be nodes or features")
    if inverse and form == "split":
        raise InputError("the split form has both directions of each triple already, so it takes no inverse")
    options = ReadOptions(skip_bad_lines, 0.0, contexts or {}, encoding, table)
    graph = numbered(_without(statements_of(source, options), [exclude] if isinstance(exclude, str) else list(exclude)))
    if not graph.terms:
        raise InputError("the graph has no statements")
    names, fields, columns = graph.names(), dict[str, Any](), list[str]()
    if literals == "features":
        graph, fields, columns = features.without_literals(graph)
    fields |= {"terms": graph.terms, "names": names.first(len(graph.terms))}
    if encoder:
        fields["text_x"] = features.encoded(_texts(fields), encoder)
    fields = {key: Column(own) if isinstance(own, Sequence) else own for key, own in fields.items()}
    if form == "split":
        data = forms.split(graph, fields)
    else:
        data = (forms.relational if form == "relational" else forms.hetero)(graph, fields, inverse)
    if literals == "features":
        data.columns = columns
    return data


def _texts(fields: Mapping[str, Any]) -> list[str]:
    texts = fields.get("texts", [()] * len(fields["names"]))
    pairs = zip(fields["names"], texts, strict=True)
    return [". ".join(dict.fromkeys([name, *(text for _, text in own)])) for name, own in pairs]


def _without(statements: Iterator[Statement], excluded: list[str]) -> Iterator[Statement]:
    """A slip in a predicate's name would let a label leak, so one that matches nothing is refused."""
    if not excluded:
        yield from statements
        return
    unused, seen = dict.fromkeys(map(str, excluded)), list[str]()
    wanted = list(unused)

    @cache
    def is_excluded(predicate: str) -> bool:
        matching = [each for each in wanted if _is_called(predicate, each)]
        for each in matching:
            unused.pop(each, None)
        seen.append(local_name(predicate))
        return bool(matching)

    yield from (each for each in statements if not is_excluded(each[1]))
    for name in unused:
        near = difflib.get_close_matches(local_name(name), seen, 1)
        raise InputError(
            f"the graph has no predicate {name!r} to exclude" + (f"; the nearest is {near[0]!r}" if near else "")
        )


def _is_called(predicate: str, name: str) -> bool:
    if is_iri(name):
        return one_spelling(predicate) == one_spelling(name)
    return key_words(local_name(predicate)) == key_words(local_name(name))
