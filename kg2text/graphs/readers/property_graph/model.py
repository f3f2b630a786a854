"""One file's nodes and edges. What a cell stands for is settled later, since another row may make it a node."""

import numbers
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from kg2text.common.dates import is_day_first
from kg2text.graphs.readers.cells import is_missing, items_in, node_name, predicate_name
from kg2text.graphs.readers.document import Reading
from kg2text.graphs.readers.property_graph.columns import Column, Holds
from kg2text.graphs.readers.property_graph.tools import Tool
from kg2text.graphs.readers.roles import NO_ROLES, Roles, is_unstated, read_roles, role_of
from kg2text.graphs.readers.words import key_of, words
from kg2text.graphs.terms import EXPLAINED, LABEL, LINKED, SENTENCE, TYPE

MISSING = "missing value"
_LONGEST_LIST_OF_INTEGERS = 12  # Years or codes. A longer one counts words or features.
_LONGEST_TYPE, _SHORTEST_SENTENCE = 7, 3  # Words.


class Property(NamedTuple):
    name: str
    value: object
    roles: Roles = NO_ROLES


class Node(NamedTuple):
    id: str
    name: str = ""
    labels: Sequence[str] = ()
    properties: Sequence[Property] = ()


class Edge(NamedTuple):
    source: str
    type: str  # It may be empty, or be a sentence.
    target: object  # In a list of triples, it may be a value.
    properties: Mapping[str, object] = {}


class PropertyGraph:
    """Its reader sets what it knows of the file as a whole, and then adds nodes and edges."""

    def __init__(self, format: str, reading: Reading, targets: Holds = Holds.OBJECTS) -> None:
        self.format, self.reading, self.targets, self.tool = format, reading, targets, Tool()
        self.values = Holds.VALUES  # What the nodes' properties hold.
        self.id_heading = self.source_heading = self.target_heading = ""
        self.has_decimal_commas = self.has_only_names = False
        self.ids: dict[str, str] = {}  # Of the nodes that are declared by one, with their names.
        self.nodes: dict[str, str] = {}  # Each subject, held once.
        self.names: dict[str, str] = {}  # What edges show of their ends' names, for want of a node's own.
        self.day_first: set[bool] = set()  # The orders that its dates have shown.
        # Subject, column and cell, then a column and a cell for each role: a dict each would double a table's memory.
        self.facts: deque[tuple[Any, ...]] = deque()
        self.sentences: list[tuple[float, str, str, str]] = []  # Weight, source, target and text.
        self.unsaid: set[str] = set()  # The edges' properties of unknown meaning.
        self.edge_count = self.explained_count = 0
        self.untyped = ""  # If no edge has a type or a sentence, the words that say so.
        self._columns: dict[tuple[str, Holds], Column] = {}

    def node(self, cell: object) -> str:
        name = node_name(cell)
        return self.nodes.setdefault(name, name)

    def add_node(self, node: Node, has_id: bool = True) -> None:
        """Without an id of its own, a node is known by its name."""
        subject, name = self.node(node.id), node.name
        if self.tool.extracts:
            name = _in_usual_case(name or subject, (each.value for each in node.properties))
        if has_id:
            self.ids[subject] = node_name(name)
        if name and node_name(name) != subject:
            self.add(subject, LABEL, name)
        for label in node.labels:
            self.add(subject, TYPE, label)
        for each in node.properties:
            self._add_property(subject, each, node.labels)

    def _add_property(self, subject: str, given: Property, labels: Sequence[str]) -> None:
        name, key = given.name, key_of(given.name)
        if reason := self._why_no_fact(key, given.value):
            self.reading.omitted[reason] += 1
            return
        if labels and key == "type":  # As a predicate it would give a class, and the node has one.
            name = "subtype"
        for value in self._items(given.value, is_prose=key in words("sentence")):
            if is_missing(value):
                self.reading.omitted[MISSING] += 1
            elif not (name == "subtype" and value in labels):
                self.add(subject, name, value, given.roles, self.values)

    def add_edge(self, edge: Edge) -> None:
        """Raises `InputError` with the end of a sentence that begins by naming the edge."""
        sentences, roles = self._meaning_of(edge)
        kind, self.edge_count = edge.type, self.edge_count + 1
        if _is_a_sentence(kind):
            kind, sentences = "", [kind]
        if kind and not (sentences and key_of(kind) in words("vague_type")):
            for target in items_in(edge.target) if self.targets is Holds.OBJECTS else [edge.target]:
                self.add(self.node(edge.source), kind, target, roles, self.targets)
        elif not sentences:
            self.reading.omitted[MISSING] += 1
        else:
            self.explained_count += 1
            for sentence in sentences:
                self._add_sentence(edge, sentence, roles)

    def _meaning_of(self, edge: Edge) -> tuple[list[str], Roles]:
        """The sentences and the roles among an edge's properties."""
        sentences, cells, further = list[str](), dict[str, object](), dict[str, object]()
        for name, value in edge.properties.items():
            key = key_of(name)
            role = role_of(key) or role_of(key.removesuffix(" label"))
            if is_unstated(role, value) or key in words("bookkeeping"):
                continue
            if reason := self._why_no_fact(key, value):
                self.reading.omitted[reason] += 1
            elif key in words("sentence"):
                sentences += map(str, self._items(value, is_prose=True))
            elif role and role not in cells:
                cells[role] = value
            else:
                further[name] = value
        self.unsaid.update(further)
        return sentences, read_roles(cells, further, edge.type) if cells or further else NO_ROLES

    def _add_sentence(self, edge: Edge, text: str, roles: Roles) -> None:
        source, target = self.node(edge.source), self.node(edge.target)
        if text[:1].islower():  # A piece of a sentence can only stand beside the link.
            self.add(source, LINKED, target, roles._replace(said={**roles.said, "wording": text}), Holds.NODES)
            return
        self.add(source, EXPLAINED, target, NO_ROLES, Holds.NODES)
        if roles.is_limited:  # It is left to `describe`, which knows what each limit means.
            self.add(source, SENTENCE, text, roles)
        else:
            self.sentences.append((_weight_of(edge), source, target, text))

    def add(self, subject: str, name: str, cell: object, roles: Roles = NO_ROLES, holds: Holds = Holds.VALUES) -> None:
        """One fact. `subject` is from `node`."""
        predicate = predicate_name(name)
        fact = [subject, self._noted(predicate, Holds.VALUES if predicate == LABEL else holds, cell), cell]
        for role, given in roles.said.items():
            for each in items_in(given):
                fact += self._noted(role, Holds.VALUES, each), each
        self.facts.append((*fact, roles.language) if roles.language else tuple(fact))

    def _noted(self, predicate: str, holds: Holds, cell: object) -> Column:
        column = self._columns.get((predicate, holds)) or self._columns.setdefault(
            (predicate, holds), Column(predicate, holds)
        )
        if isinstance(cell, str):
            column.note(cell)
            if column.takes_dates and (order := is_day_first(cell)) is not None:
                self.day_first.add(order)
        return column

    def _items(self, value: object, is_prose: bool) -> list[Any]:
        if not (isinstance(value, str) and self.tool.extracts):
            return items_in(value)
        parts = value.split(self.tool.separator) if self.tool.separator else [value]
        texts = [part.strip().strip('"') if part.count('"') == 2 and part.startswith('"') else part for part in parts]
        return [f"{text}." if is_prose and text[-1:].isalnum() else text for text in texts]

    def _why_no_fact(self, key: str, value: Any) -> str | None:
        if key in self.tool.bookkeeping:
            return "provenance"
        is_drawn = self.targets is Holds.ENDS and key in words("layout")
        if isinstance(value, str):
            return "layout attribute" if is_drawn else None
        if _is_a_vector(key, value):
            return "layout attribute" if is_drawn and key != "x" else "feature vector"  # PyG's features are `x`.
        if is_drawn:
            return "layout attribute"
        return "nested attribute" if any(isinstance(each, list | tuple | Mapping) for each in items_in(value)) else None


def _is_a_vector(key: str, value: Any) -> bool:
    items = items_in(value)
    if all(isinstance(each, str) for each in items):
        return False
    if getattr(value, "ndim", 0) > 0 or key in words("feature"):
        return True
    if len(items) < 2 or not all(isinstance(each, numbers.Real) for each in items):
        return False
    are_counts = all(isinstance(each, numbers.Integral) for each in items)
    return not are_counts or key == "x" or len(items) > _LONGEST_LIST_OF_INTEGERS or set(items) <= {0, 1}


def _is_a_sentence(text: str) -> bool:
    count = text.count(" ") + 1
    return count > _LONGEST_TYPE or (count >= _SHORTEST_SENTENCE and text.endswith((".", '."', "!")))


def _weight_of(edge: Edge) -> float:
    weights = (str(value) for name, value in edge.properties.items() if key_of(name) == "weight")
    return next((float(each) for each in weights if each.replace(".", "", 1).isdecimal()), 0.0)


def _in_usual_case(name: str, values: Iterable[object]) -> str:
    """`Dick Wilkins` for `DICK WILKINS`, if the node's description spells it so."""
    name = name.strip('"')
    for text in (each for each in values if isinstance(each, str) and name.isupper() and " " in each):
        if (at := text.upper().find(name)) >= 0 and len(text.upper()) == len(text) and text != name:
            return text[at : at + len(name)]
    return name
