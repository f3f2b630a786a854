"""WebNLG's XML: the 2017, enriched and 3.0 releases, and DART's copy of the format."""

from xml.etree.ElementTree import Element

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Example, Reference
from kg2text.graphs.names import graph_from_keys, printable
from kg2text.graphs.readers.xml import parse_xml


def read_webnlg(text: str) -> list[Example]:
    """An example for each `<entry>`."""
    examples = []
    for number, entry in enumerate(parse_xml(text).iter("entry"), 1):
        key = printable(entry.get("eid", str(number)))
        triples = [_split(element, key) for element in entry.iter("mtriple")]
        if not triples:
            raise InputError(f"entry {key} has no <mtriple>")
        lexes = [lex for lex in entry.iter("lex") if lex.get("lang", "") in ("", "en")]
        references = [_reference(lex, triples, key) for lex in lexes]
        category = entry.get("category", "")
        if category == "MISC" and lexes:  # DART says in a comment where a record comes from.
            category = lexes[0].get("comment", category)
        examples.append(Example(key, graph_from_keys(triples), tuple(r for r in references if r.text), category))
    return examples


def _split(element: Element, key: str) -> tuple[str, str, str]:
    try:
        return split_triple(element.text or "")
    except InputError as error:
        raise InputError(f"entry {key}: {error}") from None


def split_triple(written: str) -> tuple[str, str, str]:
    fields = [field.strip() for field in written.split(" | " if written.count(" | ") > 1 else "|", 2)]
    if len(fields) != 3 or not all(fields):
        raise InputError(f"{written.strip()!r} is not 'subject | predicate | object'")
    return fields[0], fields[1], fields[2]


def _reference(lex: Element, triples: list[tuple[str, str, str]], key: str) -> Reference:
    text = printable(lex.findtext("text") or lex.text or "")
    sentences = [[_split(t, key) for t in sentence.iter("striple")] for sentence in lex.iter("sentence")]
    # Some of the enriched release's groups miss or repeat a triple; those are as good as absent.
    grouped = [triple for sentence in sentences for triple in sentence]
    if sorted(grouped) != sorted(triples) or len(set(grouped)) < len(grouped):
        return Reference(text)
    return Reference(text, tuple(tuple(map(triples.index, sentence)) for sentence in sentences if sentence))
