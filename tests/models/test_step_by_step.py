import math
from itertools import permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import tiny_config, toy_examples

import kg2text
from kg2text.graphs import Example, KnowledgeGraph, Reference
from kg2text.graphs.pairs import align
from kg2text.models.step_by_step.planner import Planner
from kg2text.models.step_by_step.walks import planned_sentences, walks

MILL = KnowledgeGraph.from_triples([("Mill", "town", "Oakby"), ("Oakby", "county", "Tarn"), ("Mill", "owner", "Ana")])
TEXTS = [
    "Ana owns Mill. Mill is in Oakby, Tarn.",
    "Ana owns Mill in Oakby. It is in Tarn.",
    "Mill is in Oakby, Tarn, and is Ana's.",
]
PAIRS = planned_sentences(align([Example("", MILL, tuple(map(Reference, TEXTS)))]))
PLANNER = Planner({})
PLANNER.learn(pair.plan for pair in PAIRS if pair.plan)


def test_a_sentence_is_read_in_the_order_that_it_names_things_and_one_with_a_pronoun_is_left_out():
    assert [(pair.text, [entity.name for entity in pair.graph.entities]) for pair in PAIRS] == [
        ("Ana owns Mill.", ["Ana", "Mill"]),
        ("Mill is in Oakby, Tarn.", ["Mill", "Oakby", "Tarn"]),
        ("Ana owns Mill in Oakby.", ["Ana", "Mill", "Oakby"]),
        (TEXTS[2], ["Mill", "Oakby", "Tarn", "Ana"]),
    ]


def test_a_walk_does_not_go_back_into_a_branch_that_it_has_left():
    assert {walk.triples for walk in walks(MILL, range(3)) if walk.entities[0] == 0} == {(0, 1, 2), (2, 0, 1)}
    assert not list(walks(MILL, [1, 2]))


def test_a_plans_score_is_the_product_of_the_four_experts():
    split, forwards = 1 / 4, 2 / 4
    directions, transitions = 2 / 3 * 0.999 * 0.999, 2 / 4 * 2 / 4 * 2 / 4
    assert math.exp(PLANNER.score(PAIRS[0].plan)) == pytest.approx(
        split * forwards * (directions * transitions) ** (1 / 3)
    )


@settings(max_examples=20)
@given(
    st.lists(
        st.tuples(st.sampled_from("abc"), st.sampled_from(["town", "owner", "new"]), st.sampled_from("bcd")),
        min_size=1,
        max_size=4,
    )
)
def test_the_best_plan_is_the_best_of_all(triples):
    graph, count = KnowledgeGraph.from_triples(triples), len(triples)
    splits = {
        tuple(tuple(n for n in range(count) if sentence[n] == number) for number in order)
        for sentence in product(range(count), repeat=count)
        for order in permutations(set(sentence))
    }
    every = (plan for split in splits for plan in product(*(walks(graph, part) for part in split)))
    best = PLANNER.best_plan(graph)
    assert sorted(number for walk in best for number in walk.triples) == list(range(count))
    scores = [PLANNER.score([walk.subgraph(graph) for walk in plan]) for plan in (best, *every)]
    assert scores[0] == pytest.approx(max(scores))


def test_the_saved_model_plans_as_its_texts_did(tmp_path):
    config = tiny_config(
        "step-by-step", width=32, epochs=5, dropout=0.0, learning_rate=0.01, dev_metric="loss", min_count=3
    )
    kg2text.train(config, toy_examples(150), toy_examples(5, seed=1), tmp_path)
    test = toy_examples(10, seed=2)
    assert kg2text.generate(kg2text.load(tmp_path), test) == [example.references[0].text for example in test]
