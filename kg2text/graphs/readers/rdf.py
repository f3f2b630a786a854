"""The RDF syntaxes, parsed by pyoxigraph, which keeps file order and never fetches."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

import pyoxigraph
from pyoxigraph import BlankNode, DefaultGraph, NamedNode, Quad, RdfFormat

from kg2text.common.errors import InputError
from kg2text.graphs.readers import limits
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.xml import checked_xml, rewritten
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import RDF, XSD, Literal, Term, one_spelling

QUOTED_TRIPLE = RDF + "TripleTerm"
PLAIN = (XSD + "string", RDF + "langString", RDF + "dirLangString")
_BLOCK_CHARACTERS = 1 << 17
_IRIS_KEPT = 1 << 17
_LINE_END = re.compile(r"\r\n?|\n")
_TURTLE_TOKEN = re.compile(
    r'''(?P<skip> """(?:[^"\\]++|\\.|"(?!""))*+""" | \'\'\'(?:[^'\\]++|\\.|'(?!\'\'))*+\'\'\'
          | "(?:[^"\\\n]++|\\.)*+" | '(?:[^'\\\n]++|\\.)*+' | \#[^\n]*+ | \\. | <= )
      | (?P<open> << ) | (?P<close> >> ) | (?P<iri> <[^<>\n]*+> )
      | (?P<unclosed> ["'<] ) | (?P<odd> [\u00a1-\u00bf\u00d7\u00f7\u2010-\u206f\u2190-\u2bff] )''',
    re.VERBOSE | re.DOTALL,
)


class Terms:
    """Turns pyoxigraph's terms into ours, holding each IRI once and numbering blank nodes in file order.

    If the file `is_endless`, nothing may be kept of all its terms, so blank nodes keep their labels.
    """

    def __init__(self, is_endless: bool = False) -> None:
        self.is_endless = is_endless
        self.nodes: dict[str, str] = {}
        self.blanks: dict[str, str] = {}

    def triples(self, quads: Iterable[Quad]) -> Iterator[tuple[str, str, Term]]:
        term, iri = self.term, self.iri
        for subject, predicate, value, _ in quads:
            if not isinstance(node := term(subject), str):  # N3 lets a literal be a subject.
                continue
            if type(value) is pyoxigraph.Triple and predicate.value == RDF + "reifies":
                # RDF 1.2's reifier, in the older shape that a table's further columns get too.
                yield node, RDF + "subject", term(value.subject)
                yield node, RDF + "predicate", term(value.predicate)
                yield node, RDF + "object", term(value.object)
            else:
                yield node, iri(predicate.value), term(value)

    def iri(self, text: str) -> str:
        held = self.nodes.get(text)
        if held is None:
            if self.is_endless and len(self.nodes) > _IRIS_KEPT:
                self.nodes.clear()
            held = self.nodes[text] = one_spelling(text) if "schema.org/" in text else text
        return held

    def term(self, term: object) -> Term:
        if type(term) is NamedNode:
            return self.iri(term.value)
        if type(term) is pyoxigraph.Literal:
            text, datatype = term.value, term.datatype.value
            if len(text) > limits.LITERAL_CHARACTERS:
                raise limits.too_long()
            if datatype in PLAIN:
                language = (term.language or "").lower()
                return Literal(text, "", self.nodes.setdefault(language, language))
            return Literal(text, self.iri(datatype))
        if type(term) is BlankNode:
            return str(term) if self.is_endless else self.blanks.setdefault(term.value, f"_:b{len(self.blanks)}")
        return Literal(str(term), QUOTED_TRIPLE)


def parse(text: str, syntax: RdfFormat, reading: Reading, lenient: bool = False) -> Statements:
    """Raises `SyntaxError` as pyoxigraph does."""
    quads: Iterable[Quad] = pyoxigraph.parse(text, syntax, base_iri=reading.base_iri, lenient=lenient)
    if syntax == RdfFormat.N3:  # What stands in a formula is quoted, and not asserted.
        quads = (quad for quad in quads if isinstance(quad.graph_name, DefaultGraph))
    try:
        return Statements(Terms().triples(quads))
    except MemoryError as error:
        raise overflow(error) from None
    except (RuntimeError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise SyntaxError(str(error)) from None


def overflow(error: MemoryError) -> Exception:
    """pyoxigraph raises the same class for a token that overflows its buffer as Python does with no memory left."""
    return limits.too_long() if "buffer" in str(error) else error


def cause(error: SyntaxError, line: int | None = None) -> str:
    """A parser's complaint, after its line number."""
    message = re.sub(r"^Parser error (?:at|between) line .*?: ", "", error.msg)[:200]
    line = line or error.lineno
    return f"line {line}: {message}" if line else message


def read_turtle(text: str, reading: Reading, syntaxes: tuple[RdfFormat, ...]) -> tuple[str, Statements]:
    """Turtle or one of its relatives: the first of `syntaxes` that the text is, or nearly is."""
    _check_triple_terms(text)
    errors = []
    for syntax in syntaxes:
        try:
            return syntax.name, parse(text, syntax, reading)
        except SyntaxError as error:
            errors.append(error)
    furthest = max(range(len(errors)), key=lambda n: (errors[n].lineno or 0, -n))
    syntax, complaint = syntaxes[furthest], errors[furthest]
    try:
        statements = parse(_TURTLE_TOKEN.sub(_mend, text), syntax, reading, lenient=True)
    except SyntaxError as error:
        raise InputError(f"not valid {syntax.name}: {cause(error)}") from None
    reading.warnings.append(f"not strictly valid {syntax.name} ({cause(complaint)}); it was read all the same")
    return syntax.name, statements


def _mend(token: re.Match[str]) -> str:
    """Escape a mark that no prefixed name may hold. Refuse what a lenient parser would let swallow lines."""
    if token.lastgroup == "unclosed":
        line = token.string.count("\n", 0, token.start()) + 1
        raise SyntaxError(f"{token[0]} is never closed", ("", line, 0, ""))
    return quote(token[0]) if token.lastgroup == "odd" else token[0]


def _check_triple_terms(text: str) -> None:
    """pyoxigraph aborts the process on deeply nested triple terms."""
    if text.count("<<") > limits.NESTING:
        _depth_after(text, 0)


def _depth_after(text: str, depth: int) -> int:
    for token in _TURTLE_TOKEN.finditer(text):
        depth = max(0, depth + (token.lastgroup == "open") - (token.lastgroup == "close"))
        if depth > limits.NESTING:
            raise limits.too_deep()
    return depth


def checked_turtle(blocks: Iterable[str]) -> Iterator[str]:
    depth = 0
    for block in blocks:
        depth = _depth_after(block, depth) if depth or "<<" in block else 0
        yield block


def read_lines(text: str, reading: Reading) -> tuple[str, Statements]:
    """N-Triples or N-Quads."""
    statements, terms, has_graphs = Statements(), Terms(), False
    for quads in quads_of_lines(_blocks(text), reading):
        has_graphs = has_graphs or any(not isinstance(quad.graph_name, DefaultGraph) for quad in quads[:20])
        statements.add(terms.triples(quads))
    return "N-Quads" if has_graphs else "N-Triples", statements


def quads_of_lines(blocks: Iterable[tuple[int, str]], reading: Reading) -> Iterator[list[Quad]]:
    """A block that does not parse is read line by line, so no line can spoil another."""
    bad, first_bad, dirty = 0, "", list[int]()
    for first, block in blocks:
        _check_triple_terms(block)
        try:
            quads = _parse_lines(block)
        except SyntaxError:
            quads = []
            for number, line in enumerate(_LINE_END.split(block), first):
                try:
                    quads += _parse_dirty_line(line, number, dirty)
                except SyntaxError as error:
                    if not reading.options.skip_bad_lines:
                        raise InputError(f"{cause(error, number)}; --skip-bad-lines skips such lines") from None
                    bad, first_bad = bad + 1, first_bad or cause(error, number)
        yield quads
    if dirty:
        reading.warnings.append(f"{len(dirty)} line(s) with an invalid IRI or tag were read, from line {dirty[0]}")
    if bad:
        reading.warnings.append(f"skipped {bad} bad line(s); the first is {first_bad}")


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Runs of whole lines, each with the number of its first."""
    start, line = 0, 1
    while start < len(text):
        end = _LINE_END.search(text, start + _BLOCK_CHARACTERS)
        block = text[start : end.end() if end else None]
        yield line, block
        start, line = start + len(block), line + (block.count("\n") or block.count("\r"))


def _parse_lines(text: str, lenient: bool = False) -> list[Quad]:
    try:
        return list(pyoxigraph.parse(text, RdfFormat.N_QUADS, lenient=lenient))
    except MemoryError as error:
        raise overflow(error) from None


def _parse_dirty_line(line: str, number: int, dirty: list[int]) -> list[Quad]:
    try:
        return _parse_lines(line)
    except SyntaxError:
        quads = _parse_lines(_TURTLE_TOKEN.sub(_mend, line), lenient=True)
    dirty.append(number)
    return quads


def read_rdf_xml(text: str, reading: Reading) -> Statements:
    text = checked_xml(text)
    try:
        return parse(text, RdfFormat.RDF_XML, reading, lenient=True)
    except SyntaxError:
        text = rewritten(text, valid_id)
    try:
        return parse(text, RdfFormat.RDF_XML, reading, lenient=True)
    except SyntaxError as error:
        raise InputError(f"not valid RDF/XML: {cause(error)}") from None


def valid_id(name: str, value: str) -> tuple[str, str]:
    """An id must be an XML name, but Wikidata's and others begin with a digit."""
    prefix, _, local = name.rpartition(":")
    if local == "nodeID":
        return name, "n" + value.encode().hex()
    if local == "ID" and prefix == "rdf" and not value.replace("-", "_").replace(".", "_").isidentifier():
        return "rdf:about", f"#{value}"
    return name, value
