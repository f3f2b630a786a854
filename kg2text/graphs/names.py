"""Readable names from the keys that data sets and IRIs use."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from kg2text.common.english.dates import write_date
from kg2text.graphs.graph import Entity, KnowledgeGraph

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# A terminal's own codes, overrides that reorder its line, and what is no character at all, which XML forbids.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff\ufffe\uffff]")
_CAMEL_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[a-z]{2})(?=\d)")
_ACRONYMS = frozenset(
    {"ceo", "coden", "gdp", "iata", "icao", "id", "isbn", "issn", "lccn", "nasa", "oclc", "url", "utc"}
)
_QUANTITY = re.compile(r'"?(-?[\d.,]+(?: [a-z]+)?)"? ?\(([^()]+)\)')
_DISAMBIGUATOR = re.compile(r"(?<=\S)_\([^()]*\)$")


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would act on."""
    if text.isprintable():  # Nearly all text is, and a large table has millions of names.
        return " ".join(text.split())
    return " ".join(_CONTROL.sub(" ", _INVISIBLE.sub("", text)).split())


def split_camel_case(key: str) -> str:
    """`birthPlace` as `birth Place`."""
    return _CAMEL_JOINT.sub(" ", key)


@lru_cache(maxsize=1 << 14)
def predicate_words(key: str) -> str:
    """`birthPlace`, `birth_place` and `BIRTH-PLACE` as `birth place`; acronyms keep their capitals."""
    key = printable(key)
    if key.isupper():
        return " ".join(re.sub(r"[-_\[\]]", " ", key).lower().split()) or key
    if " " in key:  # Already words: only a capital that begins a heading is lost.
        words = key.replace("_", " ").split()
        if not all(word[0].isupper() for word in words if len(word) > 3):
            return " ".join([_lower_unless_acronym(words[0]), *words[1:]])
    else:
        words = split_camel_case(key).replace("_", " ").split()
    return " ".join(map(_lower_unless_acronym, words)) or key


def _lower_unless_acronym(word: str) -> str:
    if word.lower() in _ACRONYMS:
        return word.upper()
    return word if len(word) > 1 and word[1:] != word[1:].lower() else word.lower()


def name_from_key(key: str) -> str:
    """`Alan_Bean_(astronaut)` as `Alan Bean`: Wikipedia's disambiguator is no part of a name."""
    return printable(_DISAMBIGUATOR.sub("", key).replace("_", " "))


def entity_from_key(key: str) -> Entity:
    """The entity that a WebNLG-style field stands for: a key, a quoted string, a date or a quantity."""
    written = printable(key.replace("_", " ").strip('" '))
    if key == "[TABLECONTEXT]":  # DART's root, for what a table's caption says.
        name = "the table"
    elif quantity := _QUANTITY.fullmatch(key):
        unit = re.sub(r"^(\w+?)s? per (.+?)s$", r"\1s per \2", predicate_words(quantity[2]))
        name = f"{quantity[1].removesuffix('.0')} {unit}"
    elif re.fullmatch(r"-?\d+\.0", written):
        name = written.removesuffix(".0")
    elif key.startswith('"'):
        name = write_date(written) or written.replace("''", "").strip()
    else:
        name = write_date(written) or name_from_key(key)
        name = re.sub(r"^(\w+(?:ish|ese|an|ic|ch|ek|[aiou])) language$", r"\1", name)
    name = name or printable(key)
    return Entity(name, aliases=(written,) if written and written != name else ())


def with_units_as_keyed(graph: KnowledgeGraph) -> KnowledgeGraph:
    """`graph` with `5 kilometre per seconds`, as its key has it, where `entity_from_key` moved the plural.

    WebNLG 2017 has such units in its test split alone, so no score there may rest on their being mended.
    """

    def as_keyed(entity: Entity) -> Entity:
        quantity = _QUANTITY.fullmatch(entity.aliases[0]) if entity.aliases and " per " in entity.name else None
        return (
            entity._replace(name=f"{quantity[1].removesuffix('.0')} {predicate_words(quantity[2])}")
            if quantity
            else entity
        )

    return replace(graph, entities=tuple(map(as_keyed, graph.entities)))


def graph_from_keys(triples: Sequence[tuple[str, str, str]]) -> KnowledgeGraph:
    """The graph of triples whose fields are keys, as in `Alan_Bean | birthDate | "1932-03-15"`."""
    return KnowledgeGraph.from_triples(
        (entity_from_key(subject), predicate_words(predicate), entity_from_key(value))
        for subject, predicate, value in triples
    )
