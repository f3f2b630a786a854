"""A header's cells, with what Neo4j, Cypher and SPARQL write into them taken out."""

import re
from typing import NamedTuple

from kg2text.graphs.readers.words import key_of, words

# Neo4j's import files, as in `born:int`, `roles:string[]` and `:START_ID(Person)`.
_NEO4J = re.compile(
    r"(?P<name>[^:]*):(?P<kind>(?:START_|END_)?ID|LABEL|TYPE|IGNORE|int|long|short|byte|float|double|boolean|char"
    r"|bool|string|point|duration|(?:local)?(?:date)?time|date)(?:\((?P<space>[^()]*)\))?(?P<list>\[\])?(?:\{.*\})?",
    re.IGNORECASE,
)
_NEO4J_NAMES = {
    "id": "id", "start_id": "subject", "type": "predicate", "end_id": "object", "label": "rdf:type", "ignore": "",
}  # fmt: skip
_APOC = {"_id": ":ID", "_labels": ":LABEL", "_start": ":START_ID", "_end": ":END_ID", "_type": ":TYPE"}
_NEPTUNE = {"~id": ":ID", "~label": ":LABEL", "~from": ":START_ID", "~to": ":END_ID"}
_CYPHER_PROPERTY = re.compile(r"([a-z]\w*)\.([^\W\d]\w*)")
_CYPHER_TYPE = re.compile(r"type\s*\(\s*(\w+)\s*\)", re.IGNORECASE)


class Heading(NamedTuple):
    text: str  # As the file has it.
    name: str  # As a predicate.
    tool: str = ""  # The tool whose marks it has.
    is_list: bool = False
    id_space: str = ""
    stored_as: str = ""  # The property that an id is too, as in `name:ID`.

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def stem(self) -> str:
        """`subject` for `Subjects`, `subject_id` and `subjectLabel`."""
        before, _, last = self.key.rpartition(" ")
        if before and last in ("id", "uri", "iri", "name", "label"):
            return before
        return self.key.removesuffix("s") if len(self.key) > 3 else self.key

    def is_in(self, *lists: str) -> bool:
        return self.key in words(*lists) or self.stem in words(*lists)

    def node(self, cell: str) -> str:
        """Each of Neo4j's id spaces may use the same ids."""
        return f"{self.id_space}:{cell}" if self.id_space and cell else cell


def read_headings(cells: list[str]) -> list[Heading]:
    if "_labels" in cells or "_start" in cells:
        return [_heading(_APOC.get(cell, cell))._replace(text=cell) for cell in cells]
    if "~id" in cells or "~from" in cells:
        own = _NEPTUNE | ({"~label": ":TYPE"} if "~from" in cells else {})
        return [_heading(own.get(cell, cell))._replace(text=cell, tool="Neo4j") for cell in cells]
    return _from_cypher(cells) or [_heading(cell) for cell in cells]


def _heading(cell: str) -> Heading:
    if cell.startswith("?") and cell[1:].isidentifier():
        return Heading(cell, cell[1:], "SPARQL")
    typed = _NEO4J.fullmatch(cell)
    # `rdf:type` and `rdfs:label` are none of Neo4j's, which has these two in capitals.
    if not typed or (typed["name"] and typed["kind"] in ("type", "label")):
        return Heading(cell, cell)
    kind = typed["kind"].lower()
    space = typed["space"] or ""
    if kind.endswith("id"):
        return Heading(cell, _NEO4J_NAMES[kind], "Neo4j", False, space, typed["name"])
    is_list = bool(typed["list"]) or kind == "label" or space == "set"  # Neptune has `String(set)`.
    return Heading(cell, _NEO4J_NAMES.get(kind, typed["name"]), "Neo4j", is_list)


def _from_cypher(cells: list[str]) -> list[Heading] | None:
    """The result of `RETURN n.name, type(r), m.name`, or of `RETURN n.name, n.born`."""
    edge = next((match[1] for cell in cells if (match := _CYPHER_TYPE.fullmatch(cell))), None)
    properties = {at: match for at, cell in enumerate(cells) if (match := _CYPHER_PROPERTY.fullmatch(cell))}
    variables = list(dict.fromkeys(match[1] for match in properties.values() if match[1] != edge))
    if edge is None and (len(properties) < len(cells) or len(variables) != 1):
        return None
    headings = [Heading(cell, "predicate" if _CYPHER_TYPE.fullmatch(cell) else cell, "Cypher") for cell in cells]
    for at, match in properties.items():
        if edge is None or match[1] == edge:
            headings[at] = headings[at]._replace(name=match[2])
    if edge is not None:
        # Each end is the column that names its variable; a column with an alias is an end by its place.
        ends = [_naming_column(variable, properties) for variable in variables]
        aliased = [at for at, heading in enumerate(headings) if at not in properties and heading.name != "predicate"]
        for at, name in zip(sorted([*ends, *aliased][:2]), ("subject", "object"), strict=False):
            headings[at] = headings[at]._replace(name=name)
    return headings


def _naming_column(variable: str, properties: dict[int, re.Match[str]]) -> int:
    own = [at for at, match in properties.items() if match[1] == variable]
    return next((at for at in own if key_of(properties[at][2]) in words("name", "leading_name")), own[0])


def label_columns(headings: list[Heading]) -> dict[int, int]:
    """For a column such as `city` or `city_id`, the one that holds its labels: `cityLabel` or `city_name`."""
    places = {heading.key: at for at, heading in enumerate(headings)}
    found = {}
    for at, heading in enumerate(headings):
        for stem in (heading.key, heading.stem):
            for suffix in ("name", "label"):
                if not heading.key.endswith((" name", " label")) and f"{stem} {suffix}" in places:
                    found[at] = places[f"{stem} {suffix}"]
    return found
