"""The words between a sentence's names, reduced to what bears on its meaning."""

import re
from functools import lru_cache
from typing import NamedTuple

from kg2text.graphs.grammar import is_finite_verb, is_participle
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.words import PREPOSITIONS

RELATIVES = frozenset({"which", "who", "that", "whose", "where"})
BOUNDARIES = RELATIVES | {",", ".", ";", "(", ")", "and", "but", "while", "with"}
_CONNECTORS = BOUNDARIES | {"it", "its", "they", "their", "'s"}
_TOKEN = re.compile(r"['’]s?(?!\w)|\w+|[^\s\w\"“”‘-]")
_IDLE = frozenset({"also", "both", "there", "currently", "now"})
_LEMMAS = {
    **dict.fromkeys(["is", "are", "was", "were", "being"], "be"),
    **dict.fromkeys(["has", "had", "having"], "have"),
    **dict.fromkeys(["'", "’", "’s"], "'s"),
    "an": "a",
}


class Gap(NamedTuple):
    """The words before a name: the tail of the name before it, then connectors, then a core."""

    tail: str
    connectors: frozenset[str]
    core: str
    finite: bool = False  # Whether the core begins with a verb that needs a subject.


def read_gaps(texts: list[str], graph: KnowledgeGraph) -> list[Gap]:
    """The text before each name and after the last. The first is all core, and the last all tail."""
    predicates = tuple(sorted({triple.predicate for triple in graph.triples}))
    first, *middle, last = (
        [_tokens(texts[0][:1].lower() + texts[0][1:], predicates), *(_tokens(text, predicates) for text in texts[1:])]
        if len(texts) > 1
        else [(), ()]
    )
    closing = tuple(token for token in last if token not in (".", ")", ","))
    return [
        Gap("", frozenset(), _bare(first)),
        *(_read_gap(tokens, predicates) for tokens in middle),
        Gap(_bare(closing), frozenset(), ""),
    ]


@lru_cache(maxsize=1 << 12)
def bare_words(text: str) -> str:
    """`text` as a frame would hold it."""
    return _bare(_tokens(text, (text,)))


@lru_cache(maxsize=1 << 15)
def _tokens(text: str, predicates: tuple[str, ...]) -> tuple[str, ...]:
    """A word keeps its capital unless a predicate holds it, so that a stray name matches no frame."""
    own = set(_TOKEN.findall(" ".join(predicates).lower()))
    text = re.sub(r"(?<=\. )[A-Z]", lambda letter: letter[0].lower(), text)
    words = (word.lower() if word.lower() in own or word == "The" else word for word in _TOKEN.findall(text))
    return tuple(_LEMMAS.get(word, word) for word in words if word not in _IDLE or word in own)


def _bare(tokens: tuple[str, ...]) -> str:
    """Without articles and plural endings, and without a `be` that only helps a participle or preposition."""
    kept = (word for word in tokens if word not in ("a", "the"))
    words = [re.sub(r"(?<=[cs]h)es$|(?<=[a-z]{2}[^isu])s$", "", re.sub(r"(?<=\w\w)ies$", "y", word)) for word in kept]
    if words[:2] == ["have", "been"]:
        words[:2] = ["be"]
    helps = len(words) > 1 and words[0] == "be" and (words[1] in PREPOSITIONS or is_participle(words[1]))
    return " ".join(words[helps:])


@lru_cache(maxsize=1 << 15)
def _read_gap(tokens: tuple[str, ...], predicates: tuple[str, ...]) -> Gap:
    # Inside a predicate's own words, `and` or `with` is no boundary.
    inside = {
        at + offset
        for words in (_tokens(predicate, predicates) for predicate in predicates)
        for at in range(len(tokens))
        if tokens[at : at + len(words)] == words
        for offset in range(len(words))
    }

    def is_boundary(at: int) -> bool:
        before = tokens[at - 1] if at else ""
        governed = (tokens[at] == "with" and (is_participle(before) or at == len(tokens) - 1 > 0)) or (
            tokens[at] == "which" and before in PREPOSITIONS
        )
        return tokens[at] in BOUNDARIES and at not in inside and not governed

    start = end = next((at for at in range(len(tokens)) if is_boundary(at)), 0)
    while end < len(tokens) and tokens[end] in _CONNECTORS and end not in inside:
        end += 1
    tail, connectors, rest = _bare(tokens[:start]), frozenset(tokens[start:end]), tokens[end:]
    while rest and rest[-1] in (",", "(", ":"):
        rest = rest[:-1]
    # `S is a member who plays for O`: the words before a relative pronoun are no tail, but a start.
    if tail and tokens[0] in ("be", "have") and rest:
        return Gap("", frozenset(), _bare(tuple(t for t in tokens if t not in ("which", "who", "that", ","))), True)
    core = _bare(rest)
    if "with" in connectors and not {"be", "have"} & set(rest):
        core = f"have {core}".strip()
    elif rest in (("be", "a"), ("a",)) and (connectors or rest[0] == "be"):
        core = "be a"
    elif (
        connectors and connectors <= {",", "(", "and"} and rest[:1] in (("a",), ("the",)) and "be" not in rest and core
    ):
        core = f"be {core}"  # `Paris, the capital of France`. The same words may open a clause instead.
    if "of which" in core:
        connectors |= {"which"}
    return Gap(tail, connectors, core, bool(rest) and (rest[0] in ("be", "have") or is_finite_verb(rest[0])))
