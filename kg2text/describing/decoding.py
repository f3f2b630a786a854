"""A trained model as the chooser: its anchor groups clauses, and its decoder ranks what the grammar proposes."""

from collections.abc import Hashable, Sequence
from os import PathLike
from pathlib import Path

from kg2text.content.facts import Fact
from kg2text.describing.planning import Run, each_alone
from kg2text.english import values
from kg2text.english.alignment import aligned_sentences, said
from kg2text.english.clauses import plain_frames
from kg2text.english.frames import Frame
from kg2text.english.sentences import Proposal
from kg2text.english.spans import Part, mention
from kg2text.english.wordings import Wordings, frame_of, patterns_in
from kg2text.errors import InputError
from kg2text.generation import plan_groups, score_texts, write_candidates
from kg2text.graphs.graph import KnowledgeGraph
from kg2text.graphs.mentions import find_mentions
from kg2text.models.folder import Model, load

_MOST_REMEMBERED = 50_000  # Scores. A collection repeats its shapes.
_MOST_TRIPLES = 7  # Of one sentence. A longer list reads the same in every proposal.
# A proposal's merit is its log-probability, less this times the grammar's cost.
_COST_OF_BARE, _COST_OF_RANKED = 0.0, 8.0


class DecodingChooser:
    """Any model that `train` wrote."""

    orders_bare_facts = True

    def __init__(self, model: str | Path | Model, device: str | None = None) -> None:
        if not isinstance(model, str | PathLike | Model):
            raise InputError(f"model must be a name, a folder, or what load returns, not {type(model).__name__}")
        self.model = model if isinstance(model, Model) else load(model, device)
        self.model.network.eval()
        self.wordings = self.model.wordings or Wordings()
        self._patterns, self._taught = dict(self.wordings.patterns), frozenset(self.wordings.taught)
        self._remembered: dict[Hashable, float] = {}

    def learned_frames(self, fact: Fact) -> list[Frame]:
        """The frames of the model's training texts. An IRI has a meaning of its own, which only a user can teach."""
        predicate = said(fact.label, values.write(fact.value))
        is_plain = fact.value is not None and not isinstance(fact.value, bool) and not fact.relation.by_user
        if not is_plain or not (fact.is_bare or predicate in self._taught):
            return []
        if predicate not in self._patterns and predicate in self.wordings.cues:
            self._patterns[predicate] = self._suggested_patterns(fact, predicate)
        return [frame_of(pattern) for pattern in self._patterns.get(predicate, ())]

    def is_taught(self, fact: Fact) -> bool:
        return said(fact.label, values.write(fact.value)) in self._taught

    def _suggested_patterns(self, fact: Fact, predicate: str) -> list[str]:
        """A folder of format 1 stores no patterns, so they are taken from what its model writes.

        It may have learned a wording only as the second half of a sentence, so it is asked for pairs too.
        """
        own = (mention(fact.subject, Part.NAME)[0].text, predicate, values.write(fact.value))
        others = [[(own[0], other, "Tarn")] for other in self.wordings.taught[:_MOST_TRIPLES] if other != predicate]
        graphs = [KnowledgeGraph.from_triples([*before, own]) for before in ([], *others)]
        patterns = [
            pattern
            for graph, written in zip(graphs, write_candidates(self.model, graphs, coverage=True), strict=True)
            for sentence in aligned_sentences(written.text, find_mentions(written.text, graph), graph)
            for number, pattern in patterns_in(sentence)
            if sentence.graph.triples[number].predicate == predicate
        ]
        return [pattern for pattern in dict.fromkeys(patterns) if self.wordings.attests(predicate, pattern)]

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

    def rank(self, choices: Sequence[Sequence[Proposal]]) -> list[list[Proposal]]:
        """Each sentence's proposals, with the best first."""
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered = {}
        asked = [proposals for proposals in choices if len(proposals) > 1]
        graphs = [self._graph(_filled_facts(proposals[0])[:_MOST_TRIPLES]) for proposals in asked]
        texts = [list(map(_as_read, proposals)) for proposals in asked]
        scores = iter(score_texts(self.model, graphs, texts, self._remembered))
        ranked = []
        for proposals in choices:
            weight = _COST_OF_BARE if all(fact.is_bare for fact in proposals[0].facts) else _COST_OF_RANKED
            own = zip(next(scores) if len(proposals) > 1 else [0.0], proposals, strict=True)
            merits = [score - weight * each.cost for score, each in own]
            ranked.append([proposals[at] for at in sorted(range(len(merits)), key=merits.__getitem__, reverse=True)])
        return ranked

    def _graph(self, facts: Sequence[tuple[Fact, str]]) -> KnowledgeGraph:
        """The triples of facts, each with its value as written."""
        triples = []
        for fact, value in facts:
            predicate = said(fact.label, value)
            if predicate not in self._patterns and fact.relation.is_worded:
                predicate = plain_frames(fact)[0].words  # What a model has not met, it can only copy.
            triples.append((mention(fact.subject, Part.NAME)[0].text, predicate, value or predicate))
        return KnowledgeGraph.from_triples(triples)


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
