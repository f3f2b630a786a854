"""AGENDA, in its TSV and its JSON."""

import re
from dataclasses import replace
from typing import Any

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Mention, Reference, Triple
from kg2text.graphs.names import predicate_words, printable

# The TSV gives a relation by its line in the data set's relations.vocab.
_RELATIONS = ("USED-FOR", "CONJUNCTION", "FEATURE-OF", "PART-OF", "COMPARE", "EVALUATE-FOR", "HYPONYM-OF")
_PLACEHOLDER = re.compile(r"<[a-z]+_(\d+)>")
AGENDA_ROW = re.compile(r"[^\t\n]*\t[^\t\n]*\t(?:<[a-z]+> ?)+\t[\d ;]*\t")


def read_agenda_tsv(text: str) -> list[Example]:
    examples: list[Example] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            title, names, types, relations, abstract = line.split("\t")[:5]
            rows = [map(int, relation.split()) for relation in relations.split(";") if relation.strip()]
            triples = [(subject, _RELATIONS[relation], value) for subject, relation, value in rows]
            examples.append(_example(str(len(examples) + 1), title, names.split(" ; "), types, triples, abstract))
        except (IndexError, ValueError) as error:
            raise InputError(f"line {number} is not an AGENDA row ({error})") from None
    return examples


def read_agenda_record(record: dict[str, Any], key: str) -> Example:
    names = record["entities"]
    rows = [re.split(r" -- ([A-Z-]+) -- ", relation) for relation in record["relations"]]
    triples = [(names.index(subject), relation, names.index(value)) for subject, relation, value in rows]
    return _example(key, record["title"], names, record["types"], triples, record.get("abstract", ""))


def _example(
    key: str, title: str, names: list[str], types: str, triples: list[tuple[int, str, int]], abstract: str
) -> Example:
    if len(names) != len(types.split()):
        raise InputError(f"it has {len(names)} entities and {len(types.split())} types")
    if any(not 0 <= end < len(names) for subject, _, value in triples for end in (subject, value)):
        raise InputError(f"a relation points past its {len(names)} entities")
    entities = tuple(Entity(printable(n), t.strip("<>")) for n, t in zip(names, types.split(), strict=True))
    edges = tuple(Triple(subject, predicate_words(relation), value) for subject, relation, value in triples)
    example = Example(key, KnowledgeGraph(entities, edges, printable(title)))
    phrases = example.graph.phrases()
    text, *rest = _PLACEHOLDER.split(printable(abstract))
    mentions = []
    for entity, following in zip(rest[::2], rest[1::2], strict=True):
        name = entities[int(entity)].name
        mentions.append(Mention(len(text), len(text) + len(name), phrases[name]))
        text += name + following
    return replace(example, references=(Reference(text, mentions=tuple(mentions)),)) if text else example
