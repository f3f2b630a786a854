"""Setting what a model cannot know, since it may not see the names: tense, articles, and `on` or `in`."""

import re
from collections.abc import Mapping
from itertools import pairwise

from kg2text.checking.check import Verdict
from kg2text.checking.parse import between
from kg2text.describing.subjects import Subject
from kg2text.describing.templates import finish, is_over
from kg2text.graphs import grammar
from kg2text.graphs.facts.fact import Fact
from kg2text.graphs.words import PREPOSITIONS

_PASSIVE = re.compile(r"(?: and)? (is|was) \w+(?:ed|en) (?:by|on|in) ")


def polish(text: str, verdict: Verdict, facts: list[Fact], subjects: Mapping[str, Subject]) -> str:
    """A sentence that passed the check, in its final form."""
    gaps = between(text, verdict.slots)
    for link in verdict.links:
        fact = facts[link.triple]
        if is_over(fact, subjects[fact.subject.node].past):
            gaps[link.second] = _in_past(gaps[link.second])
    gaps = [re.sub(r"\ban? (\w+)", lambda match: grammar.with_article(match[1]), gap) for gap in gaps]
    for at, (earlier, later) in enumerate(pairwise(map(_PASSIVE.fullmatch, list(gaps))), 1):
        if earlier and later and earlier[1] == later[1] and gaps[at].startswith(" and "):
            gaps[at] = gaps[at].replace(f" {later[1]} ", " ", 1)  # `was produced by A and edited by B`
    in_address = {link.second for link in verdict.links if link.frame.core == ","}
    for link in verdict.links:  # `in the Cosmetics industry`
        follows_preposition = gaps[link.second].rstrip().rpartition(" ")[2] in PREPOSITIONS
        if follows_preposition and link.frame.tail.isalpha() and verdict.slots[link.second].name[0].isalpha():
            gaps[link.second] += "the " * (not grammar.is_participle(link.frame.tail) and link.frame.tail != "music")
    text = gaps[0]
    for at, (slot, following) in enumerate(zip(verdict.slots, gaps[1:], strict=True)):
        text = _with_name(text, slot.name, at in in_address)
        text += following.removeprefix(".") if slot.name.endswith((".", "!", "?")) else following
    return finish(text)


def _with_name(text: str, name: str, in_address: bool) -> str:
    """`text` and then `name`, with the small word between them made to fit."""
    if preposition := grammar.time_preposition(name):
        return re.sub(r"(?<= )(?:on|in)(?: the)? $", f"{preposition} ", text) + name
    if article := re.search(r"\b[Aa]n? $", text):
        return text[: article.start()] + grammar.with_article(name)
    if name.startswith(("The ", "the ", "A ")):
        return re.sub(r"\b[Tt]he $", "", text) + name
    return text + (name if in_address or re.search(r"(?:\b[Tt]he|['’]s) $", text) else grammar.with_the(name))


def _in_past(gap: str) -> str:
    """A gap with its first verb in the past tense."""
    words = gap.split(" ")
    for at, word in enumerate(words):
        if at and words[at - 1] in ("the", "a", "an", *PREPOSITIONS):
            continue
        if grammar.is_finite_verb(word):
            return " ".join([*words[:at], grammar.in_past(" ".join(words[at:]))])
    return gap
