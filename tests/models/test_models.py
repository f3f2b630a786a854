import pytest
import torch
from support import tiny_config, toy_examples, untrained_with_corpus
from torch_geometric.data import Batch

from kg2text.api.generation import generate
from kg2text.graphs import Entity, Example, KnowledgeGraph, Reference, Triple, to_data
from kg2text.graphs.pairs import align
from kg2text.graphs.vocabulary import START
from kg2text.models.config import built_in_configs, load_config
from kg2text.models.decoding.generation import plan_groups
from kg2text.models.flat_triples import flatten_triples
from kg2text.training.loop import train
from kg2text.training.setup import new_model

TITLED = Example(
    "titled",
    KnowledgeGraph(
        (Entity("tree tagging", "method"), Entity("odd poems"), Entity("lone")), (Triple(0, "used for", 1),), "On Verse"
    ),
    (Reference("tree tagging helps odd poems in Verse. lone is near."),),
)
NO_TRIPLES = Example("bare", KnowledgeGraph((Entity("lone"),)), (Reference("lone is here."),))
EXAMPLES = [TITLED, NO_TRIPLES, *toy_examples(12)]
PAIRS = align(EXAMPLES)


@pytest.fixture(params=[name for name in built_in_configs() if not name.startswith("lm")])  # That has its own file.
def model_and_corpus(request):
    base_model = request.getfixturevalue("tiny_t5") if request.param == "t5-graph" else ""
    model, corpus = untrained_with_corpus(request.param, EXAMPLES, base_model, dropout=0.0)
    model.network.double().eval()
    return model, corpus


def test_steps_give_the_likelihood_that_the_loss_gives(model_and_corpus):
    model, corpus = model_and_corpus
    batch = corpus.batch([0])
    state, total = model.network.start(batch), 0
    for last, action in zip([START, *batch.target[:-1]], batch.target, strict=True):
        log_probs, state = model.network.step(torch.tensor([last]), state)
        assert log_probs.exp().sum().item() == pytest.approx(1)
        total -= log_probs[0, action]
    weight = model.network.loss_weights.get("text", 1)
    torch.testing.assert_close(model.network.loss(batch)["text"], weight * total / len(batch.target))


def test_a_batch_loses_what_its_examples_lose_alone(model_and_corpus):
    model, corpus = model_and_corpus

    def total(numbers):
        batch = corpus.batch(numbers)
        return model.network.loss(batch)["text"] * len(batch.target)

    torch.testing.assert_close(total(range(6)), sum(total([number]) for number in range(6)))


def test_every_weight_gets_a_finite_gradient(model_and_corpus):
    model, corpus = model_and_corpus
    sum(model.network.loss(corpus.batch(range(8))).values()).backward()
    assert all(weight.grad is not None and weight.grad.isfinite().all() for weight in model.network.parameters())


def test_an_empty_graph_still_gets_a_text(model_and_corpus):
    assert len(generate(model_and_corpus[0], [KnowledgeGraph((), title="On Verse")], beam=1)) == 1


def test_the_joint_loss_is_equation_20():
    losses = []
    for gamma in (0.9, 0.5):
        model, corpus = untrained_with_corpus("anchor-to-prototype", EXAMPLES, gamma=gamma)
        losses.append(model.network.eval().loss(corpus.batch(range(4))))
    torch.testing.assert_close(
        losses[0], {"text": 0.9 / 0.5 * losses[1]["text"], "anchor": 0.1 / 0.5 * losses[1]["anchor"]}
    )


def test_flattening_gives_each_word_its_positions_and_type():
    vocabulary = new_model(tiny_config(), PAIRS).vocabulary
    two = KnowledgeGraph.from_triples([("lone", "owner", "odd poems"), ("lone", "product", "lone")])
    flat = flatten_triples(Batch.from_data_list([to_data(TITLED.graph, vocabulary), to_data(two, vocabulary)]))
    words = " ".join(list(vocabulary.words)[token] for token in flat.token)
    assert (
        words
        == "<empty> on verse tree tagging @used @for odd poems lone <empty> lone @owner odd poems lone @product lone"
    )
    assert flat.lengths.tolist() == [10, 8]
    assert flat.local_position.tolist() == [0, 1, 2, 0, 1, 2, 3, 4, 5, 0, 0, 0, 1, 2, 3, 0, 1, 2]
    assert flat.global_position.tolist() == [0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 2, 2, 2]
    assert flat.row_type.tolist() == [0, 0, 0, 4, 4, 2, 2, 3, 3, 0, 0, 1, 2, 3, 3, 1, 2, 3]


def test_the_anchor_learns_the_groups_of_its_texts(tmp_path):
    config = tiny_config("without-guide", epochs=10, gamma=0.5, learning_rate=0.02, dropout=0.0, dev_metric="loss")
    model = train(config, toy_examples(150), toy_examples(5, seed=1), tmp_path / "run")
    graphs = [example.graph for example in toy_examples(20, seed=2)]
    assert plan_groups(model, graphs) == [[[n] for n in range(len(graph.triples))] for graph in graphs]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "graphwriter-paper",
            {"width": 500, "layers": 6, "heads": 4, "feedforward": 2000, "dropout": 0.3, "min_count": 5, "beam": 4},
        ),
        ("anchor-to-prototype-paper", {"width": 512, "layers": 4, "decoder_layers": 4, "copy": False, "gamma": 0.9}),
    ],
)
def test_a_paper_config_takes_steps_at_its_full_size(name, expected, tmp_path):
    config = load_config(name).updated({"steps": 3, "batch_tokens": 60, "dev_metric": "loss"})
    assert {key: getattr(config, key) for key in expected} == expected
    trained = train(config, toy_examples(12), toy_examples(2), tmp_path / "run").network
    fresh = new_model(config, align(toy_examples(12), config.copy)).network
    assert not torch.equal(next(trained.embedding.parameters()), next(fresh.embedding.parameters()))
    assert all(weight.isfinite().all() for weight in trained.parameters())
