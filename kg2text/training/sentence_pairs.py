"""Training pairs for a model that writes one checked sentence at a time.

It learns only from sentences that the checker would pass, so that few of its own are turned away.
"""

import random
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kg2text.checking.check import Verdict, check
from kg2text.checking.parse import between, find_slots
from kg2text.checking.sentences import as_said, split_text
from kg2text.checking.style import reads_well
from kg2text.checking.wordings import KIND_WORDS, Wordings
from kg2text.graphs.grammar import Form, parse_predicate
from kg2text.graphs.graph import Example, KnowledgeGraph, Mention
from kg2text.graphs.mentions import derive_groups, mentions_of
from kg2text.graphs.pairs import Pair

_KINDS = rf"(?:(?:{'|'.join(sorted(KIND_WORDS))}) )+"
_UNFOUNDED_KIND = re.compile(
    rf"(?:\b[Tt]he |^){_KINDS}(?:of )?$|(?<=is )an? {_KINDS}(?:(?:that|which) is )?(?=from|found|\w+ed )"
)
_RELABELLED_SHARE = 0.2


class Text(NamedTuple):
    """A reference, as sentences with their triples and as a plan of its whole graph."""

    sentences: list[tuple[str, KnowledgeGraph]]
    plan: Pair


def split_texts(examples: Sequence[Example]) -> list[Text]:
    texts = []
    for example in examples:
        graph = example.graph
        for reference in example.references:
            mentions = mentions_of(reference, graph)
            groups = reference.groups or derive_groups(reference.text, mentions, graph)
            said = as_said(graph)
            # Any phrase may be hidden from the anchor, which does not write it.
            plan = Pair(said, "", tuple(Mention(0, 0, number) for number in said.phrases().values()), groups, True)
            texts.append(Text([each for each in split_text(reference.text, mentions, graph) if each], plan))
    return texts


def sentence_pairs(texts: Sequence[Text], wordings: Wordings, rng: random.Random, any_style: bool) -> list[Pair]:
    """A pair for each sentence that passes the check. The first of each text carries that text's plan.

    `any_style` is for a user's own texts, whose style is what they want to teach.
    """
    pairs = []
    for sentences, plan in texts:
        own: list[Pair] = []
        for sentence, part in sentences:
            graph = part.subgraph(rng.sample(range(len(part.triples)), len(part.triples)))
            tidied = (_tidy(sentence, graph, kinds) for kinds in (False, True))
            passed = next(((text, v) for text in tidied if not (v := check(text, graph, wordings)).fault), None)
            if passed and (any_style or reads_well(*passed, graph)):
                own.append(_pair(passed[0], graph))
                if rng.random() < _RELABELLED_SHARE:
                    own += _relabelled(*passed, graph, wordings)
        if own and len(plan.graph.triples) > 1:
            own[0] = own[0]._replace(whole=plan)
        pairs += own
    return pairs


def _tidy(text: str, graph: KnowledgeGraph, kinds: bool) -> str:
    """Without `the` before a name, which code decides, and if `kinds`, without `the dish` before one."""
    slots = find_slots(text, graph)
    gaps = between(text, slots)
    for at, following in enumerate(gaps[1:]):
        gaps[at] = _UNFOUNDED_KIND.sub("", gaps[at]) if kinds else gaps[at]
        if not re.match(r" (?:league|region|language|area|order|family|genus|season|style|mission)\b", following):
            gaps[at] = re.sub(r"\b[Tt]he $", "", gaps[at])
    return "".join(gap + name for gap, name in zip(gaps, [*(slot.name for slot in slots), ""], strict=True))


def _pair(text: str, graph: KnowledgeGraph) -> Pair:
    phrases = graph.phrases()
    copies = [Mention(slot.start, slot.end, phrases[slot.name]) for slot in find_slots(text, graph)]
    for predicate in sorted({triple.predicate for triple in graph.triples}, key=lambda words: (-len(words), words)):
        for match in re.finditer(rf"(?<!\w){re.escape(predicate)}(?!\w)", text):
            if all(match.end() <= other.start or other.end <= match.start() for other in copies):
                copies.append(Mention(*match.span(), phrases[predicate]))
    return Pair(graph, text, tuple(sorted(copies)), (tuple(range(len(graph.triples))),), True)


def _relabelled(text: str, verdict: Verdict, graph: KnowledgeGraph, wordings: Wordings) -> Iterator[Pair]:
    """The sentence again, with its own verb phrases as the predicates.

    WebNLG's predicates are nearly all nouns, and a real graph's are often verbs.
    """
    gaps, triples = between(text, verdict.slots), list(graph.triples)
    for link in verdict.links:
        verb = re.fullmatch(r",?(?: and| which| who)? ((?:[a-z]+ ){0,3}[a-z]+) ", gaps[link.second])
        if verb and link.frame.forward and not link.frame.lead and parse_predicate(verb[1]) == (Form.VERB, verb[1]):
            triples[link.triple] = triples[link.triple]._replace(predicate=verb[1])
    relabelled = KnowledgeGraph(graph.entities, tuple(triples))
    if relabelled != graph and not check(text, relabelled, wordings).fault:
        yield _pair(text, relabelled)
