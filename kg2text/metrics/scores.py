"""All of an output's scores under one protocol, and whether two outputs differ by more than chance."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from sacrebleu.metrics import CHRF, TER
from sacrebleu.significance import PairedTest

from kg2text.common.errors import InputError
from kg2text.common.words import folded_words
from kg2text.graphs.examples import Source, examples_of
from kg2text.graphs.graph import Example
from kg2text.metrics import meteor
from kg2text.metrics.overlap import coverage, entities_left_out, originality
from kg2text.metrics.parent import parent
from kg2text.metrics.protocols import protocol_for, require_one_each
from kg2text.metrics.read_back import JUDGE, facts_read_back, load_judge
from kg2text.metrics.repeats import sentences_with_repeat

_MOST_WORDS_FOR_TER = 60  # In the mean reference. Its search takes seconds for one abstract.


def evaluate(
    outputs: Sequence[str],
    data: Source,
    protocol: str | None = None,
    *,
    ter: bool | None = None,
    read_back: bool | str = False,
) -> dict[str, Any]:
    """Score a text for each example, as `kg2text evaluate --json` does.

    Args:
        data: A file or a folder, or a list of `Example`s.
        protocol: `webnlg2017`, `webnlg2020`, `rel2text`, `agenda` or `chinese`. Without one, no reference is needed.
        ter: Whether to count TER, which is slow. By default it is counted unless the references are long.
        read_back: Whether to ask a model for each fact; or that model's name or folder.
    """
    if protocol is None and not read_back:
        raise InputError("give a --protocol to score against references, or --read-back, which needs none")
    examples = examples_of(data)
    scores = {} if protocol is None else _against_references(outputs, examples, protocol, ter)
    require_one_each(outputs, examples)
    scores |= {
        "coverage": coverage(outputs, examples),
        "entities_left_out": entities_left_out(outputs, examples),
        "sentences_with_repeat": sentences_with_repeat(outputs),
    }
    if read_back:
        scores["read_back"] = facts_read_back(outputs, examples, load_judge(JUDGE if read_back is True else read_back))
    return scores


def _against_references(
    outputs: Sequence[str], examples: Sequence[Example], protocol: str, ter: bool | None
) -> dict[str, Any]:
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
    if ter or (ter is None and _are_short(references[0])):
        # Where the protocol has a tokenizer of its own for BLEU, TER splits marks off with Tercom's.
        metric = TER(normalized=rules.tokenize != "none", asian_support=rules.tokenize == "zh")
        scores["ter"] = metric.corpus_score(hypotheses, references).score
    precision, recall, f = parent(outputs, examples, rules.references)
    return scores | {
        "chrf": CHRF().corpus_score(hypotheses, references).score,
        "chrf++": CHRF(word_order=2).corpus_score(hypotheses, references).score,
        "parent": f,
        "parent_precision": precision,
        "parent_recall": recall,
        "originality": originality(outputs, examples),
        "signature": f"protocol:{protocol}|{bleu.get_signature()}",
    }


def _are_short(references: Sequence[str]) -> bool:
    return fmean(len(folded_words(text)) for text in references) <= _MOST_WORDS_FOR_TER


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
