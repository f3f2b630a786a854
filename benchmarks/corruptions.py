"""Corrupted copies of sound sentences, one kind of fault each. Nothing here knows how the checker works."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from kg2text.graphs.graph import KnowledgeGraph

Sentence = tuple[str, KnowledgeGraph]
Corruption = Callable[[Sentence, Sequence[Sentence], random.Random], Sentence | None]


def swap_arguments(sentence: Sentence, pool: Sequence[Sentence], rng: random.Random) -> Sentence | None:
    """One triple's subject and object change places in the text."""
    text, graph = sentence
    subject, _, value = rng.choice(graph.named_triples())
    other = {subject: value, value: subject}
    swapped = re.sub("|".join(map(re.escape, sorted(other, key=len, reverse=True))), lambda m: other[m[0]], text)
    return (swapped, graph) if swapped != text else None


def change_relation(sentence: Sentence, pool: Sequence[Sentence], rng: random.Random) -> Sentence | None:
    """One triple takes another sentence's predicate, so that the text has another relation's wording."""
    text, graph = sentence
    number, predicate = rng.randrange(len(graph.triples)), rng.choice(rng.choice(pool)[1].triples).predicate
    triples = list(graph.triples)
    triples[number] = triples[number]._replace(predicate=predicate)
    return (text, replace(graph, triples=tuple(triples))) if tuple(triples) != graph.triples else None


def change_number(sentence: Sentence, pool: Sequence[Sentence], rng: random.Random) -> Sentence | None:
    text, graph = sentence
    digits = [match.start() for match in re.finditer("[0-9]", text)]
    if not digits:
        return None
    at = rng.choice(digits)
    return text[:at] + str((int(text[at]) + rng.randint(1, 9)) % 10) + text[at + 1 :], graph


def drop_fact(sentence: Sentence, pool: Sequence[Sentence], rng: random.Random) -> Sentence | None:
    """The graph has one more triple than the text states; half the time, between entities that it names."""
    text, graph = sentence
    subject, _, value = rng.choice(graph.named_triples())
    _, predicate, foreign = rng.choice(rng.choice(pool)[1].named_triples())
    added = (subject, predicate, rng.choice([value, foreign]))
    if added in graph.named_triples():
        return None
    return text, KnowledgeGraph.from_triples([*graph.named_triples(), added])


def add_claim(sentence: Sentence, pool: Sequence[Sentence], rng: random.Random) -> Sentence | None:
    """The text goes on with the end of another sentence, or gains a judgement that holds no name."""
    text, graph = sentence
    other, other_graph = rng.choice(pool)
    subject = other_graph.named_triples()[0][0]
    if rng.random() < 0.5 and other.startswith(f"{subject} ") and other_graph != graph:
        return f"{text.rstrip('.')} and{other.removeprefix(subject)}", graph
    claim = rng.choice([" and is very popular", ", which is large", " and has since closed", " and won a prize"])
    return f"{text.rstrip('.')}{claim}.", graph


def negate(sentence: Sentence, pool: Sequence[Sentence], rng: random.Random) -> Sentence | None:
    text, graph = sentence
    verbs = list(re.finditer(r"\b(?:is|was|are|were|has|had)\b", text))
    if not verbs:
        return None
    verb = rng.choice(verbs)
    word = "no" if verb[0].startswith("ha") else rng.choice(["not", "never"])
    return f"{text[: verb.end()]} {word}{text[verb.end() :]}", graph


CORRUPTIONS: dict[str, Corruption] = {
    "swapped arguments": swap_arguments,
    "another relation's wording": change_relation,
    "a changed number": change_number,
    "a dropped fact": drop_fact,
    "an added claim": add_claim,
    "a negation": negate,
}


def corrupt(sound: Sequence[Sentence]) -> list[tuple[str, Sentence, Sentence]]:
    """A kind, a sound sentence and its corrupted copy, for each of `sound`. The kinds are kept level."""
    rng, counts, copies = random.Random(0), dict.fromkeys(CORRUPTIONS, 0), []
    for sentence in sound:
        for kind in sorted(counts, key=counts.__getitem__):
            if copy := CORRUPTIONS[kind](sentence, sound, rng):
                counts[kind] += 1
                copies.append((kind, sentence, copy))
                break
    return copies
