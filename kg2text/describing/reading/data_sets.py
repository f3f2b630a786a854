"""A data set's example as statements, so that it takes the path that any file takes."""

from collections import Counter
from collections.abc import Callable

from kg2text.describing.reading.names import Name
from kg2text.graphs.graph import Entity, KnowledgeGraph
from kg2text.graphs.source import Arrangement
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import Literal, Term

TEXT_NODE = "the text"


def statements_of(graph: KnowledgeGraph, is_secret: Callable[[str, str], bool]) -> tuple[Statements, str]:
    """The statements of `graph`, and the node from which most of them hang.

    An entity is a node, or if it is only ever an object and begins like a number, a literal. So is a secret.
    """
    objects = {triple.object for triple in graph.triples}
    secret = _secret_entities(graph, is_secret)
    counts = Counter(triple.subject for triple in graph.triples if triple.subject not in secret)
    terms = [
        Literal(entity.name) if number in secret else _term(number, entity, number in counts)
        for number, entity in enumerate(graph.entities)
    ]
    statements = Statements(
        ((f"entity {s}", predicate, terms[o]) for s, predicate, o in graph.triples if s not in secret),
        Arrangement.MEANT,
    )
    # Half of an extractor's entities are in no relation.
    loose = (term for number, term in enumerate(terms) if number not in objects and number not in counts)
    statements.add((TEXT_NODE, "mentions", term) for term in loose)
    topic = max(counts, key=lambda entity: (entity not in objects, counts[entity]), default=None)
    return statements, TEXT_NODE if topic is None else f"entity {topic}"


def _secret_entities(graph: KnowledgeGraph, is_secret: Callable[[str, str], bool]) -> set[int]:
    by_form = {number for number, entity in enumerate(graph.entities) if is_secret("", entity.name)}
    return by_form | {o for _, predicate, o in graph.triples if is_secret(predicate, graph.entities[o].name)}


def names_of(graph: KnowledgeGraph) -> dict[str, Name]:
    """The name of each node, with what the data set adds to it in brackets."""
    names = {TEXT_NODE: Name(TEXT_NODE)}
    for number, entity in enumerate(graph.entities):
        start = f"{entity.name} ("
        senses = (alias[len(start) : -1] for alias in entity.aliases if alias.startswith(start))
        names[f"entity {number}"] = Name(entity.name, next(senses, ""))
    return names


def _term(number: int, entity: Entity, is_subject: bool) -> Term:
    is_value = entity.name.lstrip("+-")[:1].isdigit() and not is_subject
    return Literal(entity.name) if is_value else f"entity {number}"
