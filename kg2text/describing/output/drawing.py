"""An SVG of a paragraph's facts, as a tree that grows to the right from its topic."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple
from unicodedata import east_asian_width

from kg2text.describing.output.sentence import Sentence, StatedFact
from kg2text.graphs.names import printable

_ROW, _BOX, _LETTER, _MARGIN, _BEND, _PADDING = 30, 22, 7.6, 12, 36, 16
_LONGEST_LABEL, _DEEPEST = 38, 4
_STYLE = (
    ".kg2text-graph text{font:13px system-ui,sans-serif;fill:#1c2430}"
    ".kg2text-graph .predicate{font-size:11.5px;fill:#5a6675}"
    ".kg2text-graph path{fill:none;stroke:#a9b3c0;stroke-width:1.2}"
    ".kg2text-graph rect{fill:#f3f5f8;stroke:#c3cad4}.kg2text-graph .root rect{fill:#dfe9f7;stroke:#7d9cc8}"
)


class _Node(NamedTuple):
    name: str
    depth: int
    row: float
    parent: int | None
    predicate: str
    sentence: int | None


def _shorten(text: str) -> str:
    text = printable(text)  # XML forbids some characters, even escaped.
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _width(text: str) -> int:
    return round(_LETTER * sum(1.9 if east_asian_width(letter) in "WF" else 1 for letter in _shorten(text)))


def _lay_out(sentences: Sequence[Sentence]) -> tuple[list[_Node], int]:
    """The nodes, and how many rows they take. A name that is reached twice is drawn twice."""
    branches: dict[str, list[tuple[StatedFact, int]]] = {}
    for number, sentence in enumerate(sentences):
        for fact in sentence.facts:
            branches.setdefault(fact.subject, []).append((fact, number))
    nodes: list[_Node] = []
    rows = 0

    def place(node: _Node) -> None:
        nonlocal rows
        at, first_row = len(nodes), rows
        nodes.append(node)
        own = branches.pop(node.name, []) if node.depth < _DEEPEST else []
        for fact, number in own:
            label = fact.predicate + f", {fact.qualifier}" * bool(fact.qualifier)
            place(_Node(fact.object, node.depth + 1, 0, at, label, number))
        rows += not own
        nodes[at] = node._replace(row=(first_row + rows - 1) / 2)

    objects = {fact.object for sentence in sentences for fact in sentence.facts}
    for root in sorted(branches, key=objects.__contains__):
        if root in branches:
            place(_Node(root, 0, 0, None, "", None))
    return nodes, rows


def draw(sentences: Sequence[Sentence]) -> str:
    """Each fact is a group with the class `fact-N`, where N is the number of the sentence that states it."""
    nodes, rows = _lay_out(sentences)
    lefts, right = [], _MARGIN - _BEND
    for depth in range(max((node.depth for node in nodes), default=0) + 1):
        column = [node for node in nodes if node.depth == depth]
        lefts.append(right + _BEND + max((_width(node.predicate) for node in column), default=0))
        right = lefts[-1] + max((_width(node.name) for node in column), default=0) + _PADDING
    shapes = []
    for node in nodes:
        x, y = lefts[node.depth], _height(node)
        kind, edge = "root", ""
        if node.parent is not None:
            parent = nodes[node.parent]
            start = lefts[parent.depth] + _width(parent.name) + _PADDING
            kind, edge = f"fact fact-{node.sentence}", _edge(start, _height(parent), x, y, node.predicate)
        shapes.append(
            f'<g class="{kind}"><title>{escape(printable(node.name))}</title>{edge}'
            f'<rect x="{x}" y="{y - _BOX // 2}" width="{_width(node.name) + _PADDING}" height="{_BOX}" rx="6"/>'
            f'<text x="{x + _PADDING // 2}" y="{y + 5}">{escape(_shorten(node.name))}</text></g>'
        )
    width, height = right + _MARGIN, rows * _ROW + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="kg2text-graph" role="img" aria-label="The facts as a graph" '
        f'viewBox="0 0 {width} {height}" width="{width}" height="{height}" style="background:#fff">'
        f"<style>{_STYLE}</style>{''.join(shapes)}</svg>"
    )


def is_drawing(beginning: str) -> bool:
    """Whether a file that begins so is a drawing of ours."""
    return beginning.startswith('<svg xmlns="http://www.w3.org/2000/svg" class="kg2text-graph"')


def _height(node: _Node) -> int:
    return round(_MARGIN + _ROW * (node.row + 0.5))


def _edge(from_x: int, from_y: int, x: int, y: int, label: str) -> str:
    """A curve to the target's row, then a straight arrow that carries the label."""
    middle = from_x + _BEND // 2
    return (
        f'<path d="M{from_x} {from_y}C{middle} {from_y} {middle} {y} {from_x + _BEND} {y}H{x}l-6 -3m6 3l-6 3"/>'
        f'<text class="predicate" x="{x - 10}" y="{y - 5}" text-anchor="end">{escape(_shorten(label))}</text>'
    )
