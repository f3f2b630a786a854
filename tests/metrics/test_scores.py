import gzip
import json
import math

import pytest
from support import DATA, ROOT, needs_data, toy_examples

from kg2text import InputError, read
from kg2text.graphs import Example, KnowledgeGraph, Reference
from kg2text.metrics.scores import evaluate, paired_bootstrap

GRAPH = KnowledgeGraph.from_triples([("Oakby Mill", "owner", "Ana")])
TESTS = {
    "webnlg2017": "webnlg2017/test",
    "webnlg2020": "webnlg2020/test/rdf-to-text-generation-test-data-with-refs-en.xml",
    "agenda": "agenda/preprocessed.test.tsv",
}


def example(*texts, category=""):
    return Example("1", GRAPH, tuple(map(Reference, texts)), category)


def lines(path):
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


@needs_data
@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ("webnlg2017.t5-small", {"bleu": 56.34, "bleu_seen": 65.00, "bleu_unseen": 45.37}),
        ("webnlg2017.t5-large", {"bleu": 59.70, "bleu_seen": 64.71, "bleu_unseen": 53.67}),
        ("webnlg2017-seen.cge-lw", {"bleu": 63.66}),
        ("webnlg2020.amazon", {"bleu": 53.98}),
        ("webnlg2020.dangnt-sgu", {"bleu": 40.73}),
        ("webnlg2020.forge2017", {"bleu": 37.89}),
        ("agenda.cge-lw", {"bleu": 18.10}),
    ],
)
def test_published_outputs_get_their_known_scores(output, expected):
    protocol = output.split(".")[0].removesuffix("-seen")
    examples = read(DATA / TESTS[protocol])[: 971 if "-seen" in output else None]
    scores = evaluate(lines(DATA / "published-outputs" / f"{output}.txt"), examples, protocol, ter=False)
    assert {key: scores[key] for key in expected} == pytest.approx(expected, abs=0.05)


@needs_data
@pytest.mark.parametrize(
    "name", ["webnlg2017-graphwriter", "webnlg2017-lm-t5-small", "webnlg2017-anchor-to-prototype", "webnlg2020-small"]
)
def test_committed_outputs_get_their_committed_scores(name):
    protocol, system = name.split("-", 1)
    outputs = lines(ROOT / "benchmarks" / "outputs" / protocol / f"{system}.txt")
    result = json.loads((ROOT / "benchmarks" / "results" / f"{name}.json").read_text())
    assert evaluate(outputs, read(DATA / TESTS[protocol]), protocol, ter=False)["bleu"] == pytest.approx(
        result["test"]["bleu"], abs=0.001
    )


def test_a_missing_reference_does_not_hide_a_short_output():
    examples = [example("a b c d e f g h i j k l"), example("m n o p", "m n o p q")]
    assert evaluate(["a b c d", "m n o p"], examples, "webnlg2020")["bleu"] == pytest.approx(100 * math.exp(1 - 16 / 8))


@pytest.mark.parametrize(
    ("protocol", "output", "references", "perfect"),
    [
        ("webnlg2017", "the mill ' s owner is ana .", ["The mill's owner is Ana."], True),
        ("webnlg2020", "the mill's owner is ana.", ["The mill's owner is Ana."], False),
        ("webnlg2017", "a b c d", ["x", "y", "z", "a b c d"], False),
        ("webnlg2020", "a b c d", ["x", "y", "z", "a b c d"], True),
        ("rel2text", "the mill is old.", ["The mill is old."], True),
        ("rel2text", "a b c d", ["x", "a b c d"], False),
        ("agenda", "We tag trees .", ["we tag trees ."], True),
        ("chinese", "橡树村 磨坊", ["橡树村磨坊"], True),
    ],
)
def test_each_protocol_normalises_in_its_own_way(protocol, output, references, perfect):
    assert (evaluate([output], [example(*references)], protocol)["bleu"] > 99.99) is perfect


def test_seen_and_unseen_are_scored_apart():
    scores = evaluate(["a b c d", "w x y z"], [example("a b c d"), example("a b c d", category="Film")], "webnlg2020")
    assert (scores["bleu_seen"], scores["bleu_unseen"], scores["bleu_multiple"]) == (pytest.approx(100), 0, None)


def test_coverage_and_originality():
    scores = evaluate(["Ana now runs Oakby Mill"], [example("Ana runs the mill")], "webnlg2020")
    assert (scores["coverage"], scores["originality"]) == pytest.approx((100 * 3 / 4, 100 * 1 / 5))


def test_the_wrong_number_of_lines_is_refused_with_both_counts():
    with pytest.raises(InputError, match=r"3 lines, but the data has 2 examples"):
        evaluate(["a", "b", "c"], [example("a")] * 2, "agenda")


def test_the_bootstrap_tells_a_real_difference_from_none():
    examples = toy_examples(40)
    right = [each.references[0].text for each in examples]
    wrong = [text.replace("Mill", "Farm") for text in right]
    assert paired_bootstrap(right, wrong, examples, "webnlg2020") < 0.01
    assert paired_bootstrap(right[:1] + wrong[1:], wrong, examples, "webnlg2020") > 0.05
    assert paired_bootstrap(wrong, wrong, examples, "webnlg2020") == 1


@needs_data
@pytest.mark.parametrize(("system", "bleu"), [("full_rel2text", 52.38), ("full_webnlg", 41.83), ("copy", 29.04)])
def test_rel2texts_published_outputs_get_their_known_scores(system, bleu):
    with gzip.open(DATA / "rel2text" / "test_system_outputs.jsonl.gz") as file:
        outputs = [json.loads(line)[system] for line in file]
    examples = read(DATA / "rel2text" / "test.jsonl.gz")
    assert evaluate(outputs, examples, "rel2text")["bleu"] == pytest.approx(bleu, abs=0.01)
