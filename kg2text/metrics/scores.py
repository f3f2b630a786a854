"""All of an output's scores under one protocol, and whether two outputs differ by more than chance."""

from collections.abc import Callable, Sequence
from typing import Any

from sacrebleu.metrics import CHRF
from sacrebleu.significance import PairedTest

from kg2text.graphs.examples import Source, examples_of
from kg2text.graphs.graph import Example
from kg2text.metrics import meteor
from kg2text.metrics.overlap import coverage, entities_left_out, originality
from kg2text.metrics.protocols import protocol_for
from kg2text.metrics.repeats import sentences_with_repeat


def evaluate(outputs: Sequence[str], data: Source, protocol: str) -> dict[str, Any]:
    """Score a text for each example, as `kg2text evaluate --json` does.

    Args:
        data: A file or a folder, or a list of `Example`s, with their references.
        protocol: `webnlg2017`, `webnlg2020`, `rel2text`, `agenda` or `chinese`.
    """
    examples = examples_of(data)
    rules = protocol_for(protocol, outputs, examples)
    hypotheses, references = rules.hypotheses(outputs), rules.reference_streams(examples)
    bleu = rules.metric()
    scores: dict[str, Any] = {"bleu": bleu.corpus_score(hypotheses, references).score}
    splits: dict[str, Callable[[Example], bool]] = {}
    if rules.unseen:
        splits["seen"] = lambda example: example.category not in rules.unseen
        splits["unseen"] = lambda example: example.category in rules.unseen
    splits["single"] = lambda example: len(example.graph.triples) <= 1
    splits["multiple"] = lambda example: len(example.graph.triples) > 1
    scores |= {f"bleu_{name}": rules.bleu_where(outputs, examples, wanted) for name, wanted in splits.items()}
    if rules.tokenize != "zh" and meteor.is_available():
        texts = [[text for text in each if text is not None] for each in zip(*references, strict=True)]
        scores["meteor"] = meteor.meteor(hypotheses, texts)
    return scores | {
        "chrf": CHRF().corpus_score(hypotheses, references).score,
        "coverage": coverage(outputs, examples),
        "originality": originality(outputs, examples),
        "entities_left_out": entities_left_out(outputs, examples),
        "sentences_with_repeat": sentences_with_repeat(outputs),
        "signature": f"protocol:{protocol}|{bleu.get_signature()}",
    }


def paired_bootstrap(
    outputs: Sequence[str], baseline: Sequence[str], examples: Sequence[Example], protocol: str
) -> float:
    """The p-value of the BLEU difference between two outputs, from 1,000 resamples of the examples."""
    rules = protocol_for(protocol, outputs, examples)
    protocol_for(protocol, baseline, examples)
    systems: list[tuple[str, Sequence[str]]] = [
        ("baseline", rules.hypotheses(baseline)),
        ("system", rules.hypotheses(outputs)),
    ]
    if systems[0][1] == systems[1][1]:
        return 1.0  # sacrebleu counts only strictly larger differences, and would call no difference significant.
    test = PairedTest(systems, {"BLEU": rules.metric()}, rules.reference_streams(examples), test_type="bs")
    return float(test()[1]["BLEU"][1].p_value)  # type: ignore[arg-type, union-attr]
