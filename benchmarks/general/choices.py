"""What the chooser learns from: the grammar's own proposals, each with how good people or the teacher find it."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sacrebleu import BLEU

from general.teacher import Teacher
from general.terms import RECIPE, read_lines, wikidata_properties
from kg2text.common.english.labels import verbs_within
from kg2text.describing.english.choosers.general import COST_WEIGHT, General, question_of
from kg2text.describing.english.paragraphs import write_paragraphs
from kg2text.describing.english.sentences import Proposal
from kg2text.describing.english.spans import sentence_text
from kg2text.describing.lexicon.loading import core_packs, core_relations
from kg2text.describing.profile.sketches import Sentence, Sketch
from kg2text.describing.selection.request import Request
from kg2text.describing.selection.selector import finished, select
from kg2text.graphs import Example, KnowledgeGraph, Reference
from kg2text.graphs.readers.document import Document
from kg2text.graphs.statements import Statements
from kg2text.graphs.terms import LABEL, TYPE, Literal

_BLEU_POINTS, _NATS = 8.0, 2.0  # How much better a proposal must be, to be wanted e times as often.
_FEWEST = 4  # Statements. A smaller graph may have nothing to say.
_EXAMPLE = "http://example.org/"
_SAID = ("", *RECIPE["values"])


class Choice(NamedTuple):
    sketch: Sketch
    sentences: tuple[Sentence, ...]
    costs: list[float]
    merits: list[float]


class Recorder(General):
    """Takes the place of the networks, and notes what they would be asked."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._asked: list[Sequence[Proposal]] = []
        self._random = random.Random(0)

    def rank(self, choices: Sequence[Sequence[Proposal]]) -> list[list[int]]:
        """At random, since a frame that is ranked late is never tried in a whole sentence."""
        self._asked += [proposals for proposals in choices if len(proposals) > 1]
        return [self._random.sample(range(len(proposals)), len(proposals)) for proposals in choices]

    def asked_about(self, content: Statements | list[Example], use_packs: bool) -> list[Sequence[Proposal]]:
        selections, self._asked = select(Document("", content), Request(use_packs=use_packs)), []
        write_paragraphs([finished(each, "auto") for each in selections], use_packs, self)
        return self._asked


def _choice(proposals: Sequence[Proposal], merits: Iterable[float]) -> Choice:
    return Choice(*question_of(proposals), [each.cost for each in proposals], list(merits))


def attested_verbs(examples: Iterable[Example]) -> dict[str, list[str]]:
    """The verbs within a noun that a core relation, or a person's sentence, does use for it."""
    uses = [(label, " ".join(each.verb)) for each in core_relations().values() for label in (each.noun, *each.labels)]
    for example in examples:
        (subject, label, value), text = next(iter(example.graph.named_triples())), example.references[0].text
        uses.append((label.lower(), text.partition(subject)[2].partition(value)[0]))
    verbs: dict[str, set[str]] = {}
    for label, words in uses:
        if found := {verb for verb in verbs_within(label) if f" {verb} " in f" {words} "}:
            verbs.setdefault(label, set()).update(found)
    return {label: sorted(own) for label, own in sorted(verbs.items())}


def by_references(examples: Iterable[Example], recorder: Recorder) -> Iterator[Choice]:
    """For graphs of one triple, with the packs hidden."""
    bleu = BLEU(lowercase=True, effective_order=True)
    for example in examples:
        for proposals in recorder.asked_about([example], use_packs=False):
            scores = (
                [bleu.sentence_score(sentence_text(each.spans), [own.text]).score for own in example.references]
                for each in proposals
            )
            yield _choice(proposals, (sum(own) / len(own) / _BLEU_POINTS for own in scores))


def pattern_examples(data: Path) -> Iterator[Example]:
    """A made-up triple for each Wikidata property that links things, with its patterns as references."""
    properties, patterns = wikidata_properties(data), dict[str, list[str]]()
    for each in read_lines(data / "patterns" / "wikifactdiff.jsonl.gz"):
        patterns[each["pid"]] = [pattern for side in ("forward", "reverse") for pattern, _ in each.get(side, ())[:2]]
    for each in read_lines(data / "patterns" / "pararel.jsonl.gz"):
        patterns.setdefault(each["pid"], []).append(each["pattern"])
    subject, value = RECIPE["values"]["any"][:2]
    for pid, own in patterns.items():
        if own and properties.get(pid, {}).get("datatype") == "wikibase-item" and properties[pid].get("label"):
            texts = (each.replace("[X]", subject).replace("[Y]", value).rstrip(" .") + "." for each in own)
            graph = KnowledgeGraph.from_triples([(subject, properties[pid]["label"], value)])
            yield Example(pid, graph, tuple(map(Reference, texts)))


def _generated_graph(rng: random.Random) -> Statements:
    """A named thing, with a few of one core pack's relations under IRIs that no pack lists."""
    pack = rng.choice([each for each in core_packs() if len(each.relations) > 10])
    kind = rng.choice(sorted(rng.choice(list(pack.relations.values())).of))
    nouns = [noun for each in core_packs() for noun, own in each.nouns.items() if own == kind and noun[0] != "-"]
    values: Mapping[str, list[str]] = RECIPE["values"]
    topic = _EXAMPLE + "topic"
    triples = [(topic, LABEL, Literal("Tom Reed" if kind == "person" else "Greyfield"))]
    triples += [(topic, TYPE, _EXAMPLE + rng.choice(nouns).replace(" ", "_"))] if nouns else []
    fitting = [each for each in pack.relations.values() if kind in each.of and each.labels and each.object in _SAID]
    for relation in rng.sample(fitting, min(len(fitting), rng.randint(3, 6))):
        text = rng.choice(values.get("number" if relation.counts else relation.object, values["any"]))
        value = _EXAMPLE + text.replace(" ", "_") if text[0].isupper() and text[-1].isalpha() else Literal(text)
        triples.append((topic, _EXAMPLE + rng.choice(relation.labels).replace(" ", "_"), value))
    return Statements(triples)


def by_teacher(count: int, recorder: Recorder, teacher: Teacher) -> Iterator[Choice]:
    """Sentences of several facts. The teacher's preference is added to the grammar's, and does not replace it."""
    rng = random.Random(0)
    while count > 0:
        graph = _generated_graph(rng)
        for proposals in recorder.asked_about(graph, use_packs=rng.random() < 0.7) if len(graph) > _FEWEST else ():
            if len(proposals[0].facts) > 1:
                scores = teacher.log_probabilities([sentence_text(each.spans) for each in proposals])
                pairs = zip(scores, proposals, strict=True)
                yield _choice(proposals, (score / _NATS - COST_WEIGHT * each.cost for score, each in pairs))
                count -= 1
