"""Sentences from a model: the first in its beam that passes the check, or else those of a smaller group."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from kg2text.checking.check import Verdict, check
from kg2text.checking.parse import Frame, between
from kg2text.describing import plan
from kg2text.describing.subjects import Subject
from kg2text.describing.templates import finish
from kg2text.generation import generate, plan_groups
from kg2text.graphs import grammar
from kg2text.graphs.facts.fact import Fact
from kg2text.graphs.words import PREPOSITIONS
from kg2text.models.folder import load, model_folder, read_wordings

Written = tuple[list[Fact], str]  # Facts, and the sentence that states them.


class Writer:
    """A model, and the wordings that its sentences are checked against."""

    def __init__(self, path: str | Path, device: str | None = None) -> None:
        self.model = load(path, device)
        self.wordings = self.model.wordings or read_wordings(model_folder("small"))

    def write(self, paragraphs: Sequence[tuple[list[Fact], Mapping[str, Subject]]]) -> list[list[Written]]:
        """For each paragraph's facts, the sentences that pass. A fact that is in none needs a template."""
        runs = [(number, run) for number, (facts, _) in enumerate(paragraphs) for run in plan.runs_to_plan(facts)]
        own_words = self.model.wordings is None
        plans = plan_groups(self.model, [plan.model_graph(run, own_words) for _, run in runs])
        waiting = [
            (number, part)
            for (number, run), groups in zip(runs, plans, strict=True)
            for group in groups or [list(range(len(run)))]
            for part in plan.connected_parts([run[at] for at in group], plan.MOST_IN_A_SENTENCE)
        ]
        written: list[list[Written]] = [[] for _ in paragraphs]
        while waiting:
            generations = generate(self.model, [plan.model_graph(facts, own_words) for _, facts in waiting], coverage=True)
            failed = []
            for (number, facts), generation in zip(waiting, generations, strict=True):
                texts = (self._accept(candidate, facts, paragraphs[number][1]) for candidate in generation.candidates)
                if text := next(filter(None, texts), None):
                    written[number].append((facts, text))
                elif len(facts) > 1:
                    failed += [(number, part) for part in plan.connected_parts(facts, len(facts) - 1)]
            waiting = failed
        return written

    def _accept(self, text: str, facts: list[Fact], subjects: Mapping[str, Subject]) -> str | None:
        """`text` in its final form if it states `facts`; else None."""
        verdict = check(text, plan.model_graph(facts, own_words=False), self.wordings)
        if verdict.fault or not all(_fits(link.frame, facts[link.triple]) for link in verdict.links):
            return None
        gaps = between(text, verdict.slots)
        # A pronoun is for the paragraph to choose, which knows what it may stand for.
        for link in verdict.links:
            if re.search(r"\b(?:its?|they|their)\b", gaps[link.second], re.IGNORECASE):
                if not link.frame.forward or subjects[facts[link.triple].subject.node].pronoun != "it":
                    return None
        return _polish(gaps, verdict, facts, subjects)


def _fits(frame: Frame, fact: Fact) -> bool:
    """Whether a frame can hold the fact's values: a list needs a verb that does not count its objects."""
    words = frame.core.split()
    if len(fact.values) > 1:
        return frame.forward and not frame.lead and not frame.tail and bool(words) and not {"be", "have", ",", "which"} & set(words)
    return True


def _polish(gaps: list[str], verdict: Verdict, facts: list[Fact], subjects: Mapping[str, Subject]) -> str:
    """Set what the model cannot know, since it may not see the names: tense, articles, and `on` or `in`."""
    for link in verdict.links:
        fact = facts[link.triple]
        if subjects[fact.subject.node].past and fact.entry.name not in ("notable work", "known for"):
            gaps[link.second] = _in_past(gaps[link.second])
    text = gaps[0]
    for slot, following in zip(verdict.slots, gaps[1:], strict=True):
        name = slot.name
        if preposition := grammar.time_preposition(name):
            text = re.sub(r"(?<= )(?:on|in)(?: the)? $", f"{preposition} ", text)
        if article := re.search(r"\b[Aa]n? $", text):
            text, name = text[: article.start()], grammar.with_article(name)
        elif name.startswith(("The ", "the ", "A ")):
            text = re.sub(r"\b[Tt]he $", "", text)
        elif not re.search(r"(?:\b[Tt]he|['’]s) $", text):
            name = grammar.with_the(name)
        text += name + (following.removeprefix(".") if name.endswith(".") else following)
    return finish(text)


def _in_past(gap: str) -> str:
    """A gap with its first verb in the past tense."""
    words = gap.split(" ")
    for at, word in enumerate(words):
        if at and words[at - 1] in ("the", "a", "an", *PREPOSITIONS):
            continue
        if grammar.is_finite_verb(word):
            return " ".join([*words[:at], grammar.in_past(" ".join(words[at:]))])
    return gap
