"""Sentences from a model: the first in its beam that passes the check, or else those of a smaller group."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from kg2text.checking.check import check
from kg2text.checking.parse import Link, between
from kg2text.checking.style import reads_well
from kg2text.checking.wordings import grammatical_frames, in_own_words
from kg2text.describing import plan
from kg2text.describing.polish import polish
from kg2text.describing.subjects import Subject
from kg2text.describing.templates import said_predicate
from kg2text.generation import generate, plan_groups
from kg2text.graphs.facts.fact import Fact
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
            for part in plan.sentence_groups(run, groups or [range(len(run))])
        ]
        written: list[list[Written]] = [[] for _ in paragraphs]
        while waiting:
            generations = generate(
                self.model, [plan.model_graph(facts, own_words) for _, facts in waiting], coverage=True
            )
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
        graph = plan.model_graph(facts, own_words=False)
        verdict = check(text, graph, self.wordings)
        if verdict.fault or not (self.model.config.init or reads_well(text, verdict, graph)):
            return None
        if not all(self._fits(text, link, facts[link.triple]) for link in verdict.links):
            return None
        gaps = between(text, verdict.slots)
        for link in verdict.links:
            may_be_it = link.frame.forward and subjects[facts[link.triple].subject.node].pronoun == "it"
            if re.search(r"\b(?:its?|they|their)\b", gaps[link.second], re.IGNORECASE) and not may_be_it:
                return None
        return polish(text, verdict, facts, subjects)

    def _fits(self, text: str, link: Link, fact: Fact) -> bool:
        """Whether a link's wording suits this fact in particular."""
        frame, predicate = link.frame, said_predicate(fact)
        if fact.iri and not self.model.config.init:
            # The facts of a topic are ranked, so they keep their order and their subject stays in front.
            if not frame.forward or link.second != link.triple + 1:
                return False
            # A user's predicate may mean something else than WebNLG's of the same name: a book has a language too.
            if not in_own_words(predicate, frame) or (frame in grammatical_frames(predicate) and predicate not in text):
                return False
        words = set(frame.core.split())
        # A list needs a verb that does not count its objects.
        takes_a_list = frame.forward and words and not (frame.lead or frame.tail or words & {"be", "have", ","})
        return len(fact.values) == 1 or bool(takes_a_list)
