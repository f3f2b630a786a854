"""Small made-up data, and helpers that several test files share."""

import random
from pathlib import Path

import pytest
import torch

from kg2text.graphs import Example, KnowledgeGraph, Reference
from kg2text.graphs.readers.pairs import pair_to_json
from kg2text.models.config import load_config
from kg2text.training.material import Material
from kg2text.training.setup import new_model

ROOT = Path(__file__).parent.parent
# The public data sets, as docs/data.md lays them out. Tests that need them skip without.
# They read sets that `kg2text download` does not offer too, such as the W3C's suites.
DATA = next(
    (path for path in (ROOT / "data", ROOT.parent / "shared" / "data") if (path / "w3c-rdf-tests").is_dir()),
    ROOT / "data",
)
needs_data = pytest.mark.skipif(not (DATA / "w3c-rdf-tests").is_dir(), reason="the public data sets are not here")

PREFIXES = """
@prefix : <http://example.org/> . @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix foaf: <http://xmlns.com/foaf/0.1/> .
@prefix dbo: <http://dbpedia.org/ontology/> . @prefix dbp: <http://dbpedia.org/property/> .
@prefix schema: <http://schema.org/> . @prefix wikibase: <http://wikiba.se/ontology#> .
@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix p: <http://www.wikidata.org/prop/> . @prefix ps: <http://www.wikidata.org/prop/statement/> .
@prefix psv: <http://www.wikidata.org/prop/statement/value/> .
@prefix pq: <http://www.wikidata.org/prop/qualifier/> .
"""

TINY = {
    "width": 16, "heads": 2, "layers": 2, "decoder_layers": 1, "feedforward": 32, "subwords": 300,
    "epochs": 2, "batch_tokens": 200, "warmup_steps": 2, "evaluate_every": 1, "min_count": 1,
}  # fmt: skip
PHRASES = {"location": "lies in", "owner": "belongs to", "product": "turns out"}


def objects(description):
    return [fact.object for sentence in description.sentences for fact in sentence.facts]


def tiny_config(name="graphwriter", **settings):
    return load_config(name).updated(TINY | settings)


def toy_examples(count, seed=0):
    """Mills with one to three facts, each told in a sentence of its own."""
    rng = random.Random(seed)

    def name():
        return "".join(rng.choice("bdfglmnprstv") + rng.choice("aeiou") for _ in range(3)).title()

    examples = []
    for number in range(count):
        mill = f"{name()} Mill"
        triples = [(mill, predicate, name()) for predicate in PHRASES if rng.random() < 0.6] or [
            (mill, "owner", name())
        ]
        text = " ".join(f"{mill} {PHRASES[predicate]} {value}." for _, predicate, value in triples)
        examples.append(Example(str(number), KnowledgeGraph.from_triples(triples), (Reference(text),)))
    return examples


def save_examples(path, examples):
    path.write_text("".join(pair_to_json(example) + "\n" for example in examples))
    return path


def untrained_with_corpus(name, examples, base_model="", **settings):
    """An untrained model of a built-in config, and its examples as tensors."""
    config = tiny_config(name, **settings | ({"base_model": base_model} if name == "t5-graph" else {}))
    material = Material(config, examples, examples)
    model = new_model(config, material.train, material.wordings)
    return model, material.corpora(model)[1]


def assert_same_values_and_gradients(ours, dense, leaves):
    """Two results agree, and so do their gradients with respect to every one of `leaves`."""
    torch.testing.assert_close(ours, dense)
    weights = torch.randn_like(dense)
    leaves = list(leaves)
    gradients = [torch.autograd.grad((each * weights).sum(), leaves, retain_graph=True) for each in (ours, dense)]
    torch.testing.assert_close(*gradients)
    assert all(gradient.abs().sum() > 0 for gradient in gradients[0])


def lstm_step(x, hidden, cell, weight_ih, weight_hh, bias_ih, bias_hh):
    """The LSTM's equations, for one vector."""
    enter, forget, candidate, leave = (weight_ih @ x + bias_ih + weight_hh @ hidden + bias_hh).chunk(4)
    cell = forget.sigmoid() * cell + enter.sigmoid() * candidate.tanh()
    return leave.sigmoid() * cell.tanh(), cell


def dense_bilstm(lstm, rows):
    """Both directions' states for one sequence, `[rows, channels]`."""
    halves = []
    for weights, order in zip(lstm.all_weights, (1, -1), strict=True):
        hidden = cell = rows.new_zeros(lstm.hidden_size)
        states = []
        for row in list(rows)[::order]:
            hidden, cell = lstm_step(row, hidden, cell, *weights)
            states.append(hidden)
        halves.append(torch.stack(states[::order]))
    return torch.cat(halves, dim=1)


def dense_attention(attention, queries, rows, causal=False):
    """Heads one at a time, each with its own slice of the projections."""
    keys, values = attention.key_value.weight.chunk(2)
    heads = []
    for w_q, w_k, w_v in zip(*(w.chunk(attention.heads) for w in (attention.query.weight, keys, values)), strict=True):
        scores = (queries @ w_q.T) @ (rows @ w_k.T).T / len(w_q) ** 0.5
        weights = scores.exp().tril() if causal else scores.exp()
        heads.append(weights / weights.sum(1, keepdim=True) @ (rows @ w_v.T))
    return torch.cat(heads, dim=1)


def dense_norm(norm, x):
    centred = x - x.mean(-1, keepdim=True)
    return centred / (centred.square().mean(-1, keepdim=True) + norm.eps).sqrt() * norm.weight + norm.bias


def dense_attention_sublayer(sublayer, x, rows, causal=False):
    return dense_norm(
        sublayer.norm, x + dense_attention(sublayer.attention, x, rows, causal) @ sublayer.output[0].weight.T
    )


def dense_feedforward(sublayer, x):
    first, _, second, _ = sublayer.network
    return dense_norm(sublayer.norm, x + (x @ first.weight.T + first.bias).clamp(min=0) @ second.weight.T + second.bias)


def dense_gru(cell, x, hidden):
    x_reset, x_keep, x_new = (x @ cell.weight_ih.T + cell.bias_ih).chunk(3, dim=1)
    h_reset, h_keep, h_new = (hidden @ cell.weight_hh.T + cell.bias_hh).chunk(3, dim=1)
    keep = (x_keep + h_keep).sigmoid()
    return keep * hidden + (1 - keep) * (x_new + (x_reset + h_reset).sigmoid() * h_new).tanh()


def mills_by_river(count=40):
    """Turtle, and each mill's label, which only its river shows."""
    turtle = "".join(f":m{n} a :Mill ; :river :r{n % 3} ; :miller :p{n % 5} .\n" for n in range(count))
    return PREFIXES + turtle, {f"http://example.org/m{n}": "wet" if n % 3 else "dry" for n in range(count)}
