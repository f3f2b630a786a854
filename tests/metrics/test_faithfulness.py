import pytest

from kg2text import InputError, evaluate
from kg2text.graphs import Example, KnowledgeGraph, Reference
from kg2text.metrics.parent import parent_of
from kg2text.metrics.read_back import facts_read_back, load_judge

TRUE, REVERSED = "Ana Vell owns Oakby Mill.", "Oakby Mill owns Ana Vell."
PADDED = "Ana Vell never owns Oakby Mill, which burned down in 1999."
GRAPH = KnowledgeGraph.from_triples([("Oakby Mill", "owner", "Ana Vell")])
EXAMPLE = Example("1", GRAPH, (Reference(TRUE),))


def test_parent_by_hand():
    precision, recall, f = parent_of(list("abxcd"), [list("abycd")], [list("ab"), list("cdz")])
    # An n-gram with x is in no reference, and counts by its share of the graph's words.
    assert precision == pytest.approx((4 / 5 * 3 / 4 * 2 / 3 * 3 / 4) ** 0.25)
    assert recall == pytest.approx(((1 * 2 / 3 * 1e-5 * 1e-5) ** 0.25 * (1 + 2 / 3) / 2) ** 0.5)
    assert f == pytest.approx(2 * precision * recall / (precision + recall))


def test_the_scores_see_what_coverage_does_not():
    true, turned, padded = (evaluate([text], [EXAMPLE], "webnlg2020") for text in (TRUE, REVERSED, PADDED))
    assert true["coverage"] == turned["coverage"] == padded["coverage"]
    assert (true["parent_precision"], true["ter"], true["chrf++"]) == pytest.approx((100, 0, 100))
    assert max(turned["parent"], padded["parent"]) < true["parent"] / 2
    assert padded["parent_precision"] < 60
    assert padded["ter"] == pytest.approx(100 * 7 / 6)  # Seven insertions, in a reference of six tokens.
    assert turned["ter"] == pytest.approx(100 * 2 / 6)  # Two shifts.


def test_an_empty_text_scores_nothing():
    scores = evaluate([""], [EXAMPLE], "webnlg2020")
    assert (scores["parent"], scores["chrf++"], scores["ter"]) == (0, 0, 100)


def test_ter_of_long_texts_must_be_asked_for():
    long = [Example("1", GRAPH, (Reference("word " * 70),))]
    assert "ter" not in evaluate(["word"], long, "agenda") and "ter" in evaluate(["word"], long, "agenda", ter=True)


@pytest.mark.parametrize(("protocol", "case"), [("webnlg2017", "lc"), ("rel2text", "lc"), ("webnlg2020", "mixed")])
def test_the_signature_says_how_case_counted(protocol, case):
    assert f"|case:{case}|" in evaluate([TRUE], [EXAMPLE], protocol)["signature"]


@pytest.mark.parametrize(
    ("answer", "score"), [("Ana Vell", 100), ("vell, ana", 100), ("Oakby Mill", 0), ("no one", 0), ("", 0)]
)
def test_a_fact_is_read_back_if_the_answer_is_its_object(answer, score):
    def judge(questions):
        assert questions == [f"{TRUE}\n\nAccording to the text, what is the owner of Oakby Mill?"]
        return [answer]

    assert facts_read_back([TRUE], [EXAMPLE], judge) == score


def test_reading_back_needs_no_reference(tiny_seq2seq):
    bare = [Example("1", GRAPH)]
    scores = evaluate([TRUE], bare, read_back=tiny_seq2seq)
    assert scores["read_back"] == facts_read_back([TRUE], bare, load_judge(tiny_seq2seq)) and "bleu" not in scores
    with pytest.raises(InputError, match="--read-back"):
        evaluate([TRUE], bare)


def test_all_three_figures_are_of_one_reference():
    output, records, references = list("abcde"), [list("abz")], [list("abcdezzzz"), list("abcd")]
    each = [parent_of(output, [reference], records) for reference in references]
    assert each[0].precision > each[1].precision and each[0].recall < each[1].recall
    assert parent_of(output, references, records) == max(each, key=lambda own: own.f)
