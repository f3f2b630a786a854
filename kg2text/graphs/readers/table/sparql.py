"""The results of a SPARQL SELECT query in JSON or XML, as the rows that its TSV would have."""

from typing import Any

import pyoxigraph

from kg2text.common.errors import InputError
from kg2text.graphs.readers.rdf import cause
from kg2text.graphs.readers.table.rows import Row


def is_sparql_json(record: dict[str, Any]) -> bool:
    return isinstance(record.get("head"), dict) and ("results" in record or "boolean" in record)


def result_rows(text: str, syntax: pyoxigraph.QueryResultsFormat) -> list[Row]:
    """The header, and then each solution with its number."""
    try:
        solutions = pyoxigraph.parse_query_results(text, syntax)
        if not isinstance(solutions, pyoxigraph.QuerySolutions):
            raise InputError("it is the answer to an ASK query, and holds no facts")
        variables = solutions.variables
        rows = [["" if each[name] is None else str(each[name]) for name in variables] for each in solutions]
    except SyntaxError as error:
        raise InputError(f"not valid SPARQL results: {cause(error)}") from None
    if not variables:
        raise InputError("these SPARQL results have no variables")
    return list(enumerate([[str(name) for name in variables], *filter(any, rows)]))
