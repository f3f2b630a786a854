"""A trained model as the chooser: its anchor groups clauses, and its decoder ranks what the grammar proposes."""

from collections.abc import Hashable, Sequence
from os import PathLike
from pathlib import Path

from kg2text.common.english.frames import Frame
from kg2text.common.errors import InputError
from kg2text.describing.english import values
from kg2text.describing.english.choosers.chooser import best_first
from kg2text.describing.english.frames import plain_frames
from kg2text.describing.english.planning import Run, each_alone
from kg2text.describing.english.sentences import Proposal
from kg2text.describing.english.spans import Part, mention
from kg2text.describing.facts.facts import Fact, Origin
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.models.decoding.generation import plan_groups, score_texts
from kg2text.models.decoding.migration import current_wordings
from kg2text.models.folder import Model, load
from kg2text.models.wordings.alignment import said
from kg2text.models.wordings.patterns import frame_of

_MOST_REMEMBERED = 50_000  # Scores. A collection repeats its shapes.
_MOST_TRIPLES = 7  # Of one sentence. A longer list reads the same in every proposal.
_COST_WEIGHT = 8.0


class DecodingChooser:
    """Any model that `train` wrote."""

    orders_bare_facts = True

    def __init__(self, model: str | Path | Model, device: str | None = None) -> None:
        if not isinstance(model, str | PathLike | Model):
            raise InputError(f"model must be a name, a folder, or what load returns, not {type(model).__name__}")
        self.model = model if isinstance(model, Model) else load(model, device)
        self.model.network.eval()
        wordings = current_wordings(self.model)
        self._patterns, self._taught = wordings.patterns, frozenset(wordings.taught)
        self._remembered: dict[Hashable, float] = {}

    def learned_frames(self, fact: Fact) -> list[Frame]:
        """The frames of the model's training texts. An IRI has a meaning of its own, which only a user can teach."""
        predicate = said(fact.label, values.write(fact.value))
        if fact.value is None or isinstance(fact.value, bool) or fact.origin is Origin.USER:
            return []
        can_be_used = fact.origin is Origin.BARE or predicate in self._taught
        return list(map(frame_of, self._patterns.get(predicate, ()))) if can_be_used else []

    def is_taught(self, fact: Fact) -> bool:
        return said(fact.label, values.write(fact.value)) in self._taught

    def group(self, runs: Sequence[Run]) -> list[list[list[int]]]:
        """For each run, the units that the anchor puts in each sentence. With no anchor, each stands alone."""
        wanted = [run for run in runs if len(run.units) > 1]
        graphs = [
            self._graph([(unit[0].facts[0], values.write(unit[0].facts[0].value)) for unit in run.units])
            for run in wanted
        ]
        plans = iter(plan_groups(self.model, graphs))
        found = [next(plans) if len(run.units) > 1 else None for run in runs]
        return [plan or alone for plan, alone in zip(found, each_alone(runs), strict=True)]

    def rank(self, choices: Sequence[Sequence[Proposal]]) -> list[list[int]]:
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered = {}
        asked = [proposals for proposals in choices if len(proposals) > 1]
        graphs = [self._graph(_filled_facts(proposals[0])[:_MOST_TRIPLES]) for proposals in asked]
        texts = [list(map(_as_read, proposals)) for proposals in asked]
        scores = iter(score_texts(self.model, graphs, texts, self._remembered))
        return [best_first(next(scores), own, _cost_weight(own[0])) if len(own) > 1 else [0] for own in choices]

    def _graph(self, facts: Sequence[tuple[Fact, str]]) -> KnowledgeGraph:
        """The triples of facts, each with its value as written."""
        triples = []
        for fact, value in facts:
            predicate = said(fact.label, value)
            if predicate not in self._patterns and fact.relation.is_worded:
                predicate = plain_frames(fact)[0].words  # What a model has not met, it can only copy.
            triples.append((mention(fact.subject, Part.NAME)[0].text, predicate, value or predicate))
        return KnowledgeGraph.from_triples(triples)


def _cost_weight(proposal: Proposal) -> float:
    """For bare predicates the model's texts know better than the grammar."""
    return 0.0 if all(fact.origin is Origin.BARE for fact in proposal.facts) else _COST_WEIGHT


def _filled_facts(proposal: Proposal) -> list[tuple[Fact, str]]:
    written = {span.fact: span.text for span in proposal.spans}
    return [(fact, written.get(fact) or values.write(fact.value)) for fact in proposal.facts]


def _as_read(proposal: Proposal) -> tuple[list[str], list[str]]:
    """A proposal as a model was trained to read a sentence: names, and the words between them."""
    gaps, names = [""], list[str]()
    for span in proposal.spans:
        is_subject = span.part in (Part.SUBJECT, Part.POSSESSIVE, Part.OWN)
        if span.part is Part.OWN or (is_subject and span.text in names):
            gaps[-1] += "it" if span.part is Part.SUBJECT else "its"
        elif span.part in (Part.WORDS, Part.CLOSING):
            gaps[-1] += span.text
        else:
            names.append(span.text)
            gaps.append("'s" if span.part is Part.POSSESSIVE else "")
    gaps[0], gaps[-1] = gaps[0][:1].upper() + gaps[0][1:], gaps[-1] + "."
    return gaps, names
