import json

import pytest

from kg2text.describing.running.endpoint.results import read_rows
from kg2text.graphs.terms import XSD, Literal


@pytest.mark.parametrize(
    ("kind", "given", "read"),
    [
        ("float", "37.374481201171875", "37.37448"),
        ("float", "0.10000000149011611938", "0.1"),
        ("float", "1.23456789", "1.23456789"),  # This server has kept the file's spelling.
        ("float", "3", "3"),
        ("float", "1e300", "1e300"),
        ("float", "NaN", "NaN"),
        ("double", "37.123456789012003298", "37.123456789012"),
        ("double", "3.14159265358979323846", "3.14159265358979323846"),
        ("decimal", "37.374481201171875", "37.374481201171875"),
        ("date", "-044-03-15", "-0044-03-15"),
        ("gYear", "-0044", "-0044"),
        ("duration", "5400.0", "PT1H30M"),
        ("duration", "172800.0", "P2D"),
        ("duration", "0.0", "PT0S"),
        ("duration", "PT90M", "PT90M"),
    ],
)
def test_only_garbled_literals_are_rewritten(kind, given, read):
    row = {"o": {"type": "typed-literal", "datatype": XSD + kind, "value": given}}
    assert read_rows(json.dumps({"results": {"bindings": [row]}}).encode()) == [{"o": Literal(read, XSD + kind)}]
