"""SciIE-style JSON: SciERC, and the predictions of DyGIE++ and PURE."""

from typing import Any

from kg2text.common.errors import InputError
from kg2text.graphs.graph import Entity, Example, KnowledgeGraph, Mention, Reference, Triple
from kg2text.graphs.names import predicate_words, printable
from kg2text.graphs.readers.document import Reading

Span = tuple[int, int]  # The first and the last token, counted through the whole document.


def read_sciie(record: dict[str, Any], key: str, reading: Reading) -> Example:
    """One document. A coreference cluster is one node, named by its longest mention in the text too."""
    tokens = [printable(token) for sentence in record["sentences"] for token in sentence]

    def span(first: int, last: int) -> Span:
        if not 0 <= first <= last < len(tokens):
            raise InputError(f"the span [{first}, {last}] is outside the document's {len(tokens)} tokens")
        return first, last

    def words(mention: Span) -> str:
        return " ".join(filter(None, tokens[mention[0] : mention[1] + 1]))

    def confident(field: str, label_at: int) -> list[list[Any]]:
        rows = [row for sentence in record.get(f"predicted_{field}", record.get(field, [])) for row in sentence]
        # After the label come a logit and a probability, or nothing.
        kept = [row for row in rows if len(row) <= label_at + 1 or row[-1] >= reading.options.min_confidence]
        reading.dropped["predictions below --min-confidence"] += len(rows) - len(kept)
        return kept

    types = {span(*row[:2]): printable(row[2]).lower() for row in confident("ner", 2)}
    relations = [(span(*row[:2]), predicate_words(row[4]), span(*row[2:4])) for row in confident("relations", 4)]
    whole = [relation for relation in relations if words(relation[0]) and words(relation[2])]
    reading.dropped["relations with a blank argument"] += len(relations) - len(whole)

    longest: dict[Span, Span] = {}
    for cluster in record.get("predicted_clusters", record.get("clusters", [])):
        members = [span(*member) for member in cluster]
        longest |= dict.fromkeys(members, max(members, key=lambda member: len(words(member)), default=(0, 0)))

    entities: dict[str, Entity] = {}
    name_of: dict[Span, str] = {}
    for mention in [*types, *(argument for subject, _, value in whole for argument in (subject, value))]:
        head = longest.get(mention, mention)
        if name := words(head):
            known = entities.setdefault(name.lower(), Entity(name, types.get(head) or types.get(mention, "")))
            name_of[mention] = known.name
    name_of |= {m: entities[words(head).lower()].name for m, head in longest.items() if words(head).lower() in entities}

    number = {entity.name: position for position, entity in enumerate(entities.values())}
    triples = dict.fromkeys(Triple(number[name_of[s]], p, number[name_of[o]]) for s, p, o in whole)
    edges = tuple(triple for triple in triples if triple.subject != triple.object)
    reading.dropped["relations of an entity with itself"] += len(triples) - len(edges)
    graph = KnowledgeGraph(tuple(entities.values()), edges, printable(record.get("title", "")))
    return Example(key, graph, (_canonical_text(tokens, name_of, number),))


def _canonical_text(tokens: list[str], name_of: dict[Span, str], number: dict[str, int]) -> Reference:
    """The text with each mention replaced by its node's name. Of overlapping mentions, the outer one wins."""
    last_of = dict(sorted(name_of))
    text, mentions, position = "", [], 0
    while position < len(tokens):
        last = last_of.get(position, position)
        piece = name_of.get((position, last), tokens[position])
        if piece:
            text += " " * bool(text) + piece
        if (position, last) in name_of:
            mentions.append(Mention(len(text) - len(piece), len(text), number[piece]))
        position = last + 1
    return Reference(text, mentions=tuple(mentions))
