"""Tests for running elsewhere than on the CPU in float32. Those that need a GPU skip without one."""

import dataclasses
from contextlib import nullcontext

import pytest
import safetensors.torch
import torch
from support import ROOT, tiny_config, toy_examples, untrained_with_corpus

import kg2text
from kg2text import InputError
from kg2text.graphs.vocabulary import START
from kg2text.models.config import ENCODERS
from kg2text.models.decoding import generation
from kg2text.models.decoding.search import Beams, Search, beam_search
from kg2text.models.devices import choose_device, on_device, peak_allocation
from kg2text.nn import LSTMDecoder, Memory
from kg2text.training import loop
from kg2text.training.checkpoint import CHECKPOINT
from kg2text.training.optimizers import make_optimizer

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
EXAMPLES = toy_examples(16)
MODELS = [
    "graphwriter", "anchor-to-prototype", "editvec", "small", "infer-entity-writer", "t5-graph", "gtr-lstm",
    "step-by-step", "best",
]  # fmt: skip
COVERING = Search(beam=3, coverage=True, no_repeat=2)


@pytest.fixture(params=MODELS)
def network_and_batch(request):
    base_model = request.getfixturevalue("tiny_t5") if request.param == "t5-graph" else ""
    model, corpus = untrained_with_corpus(request.param, EXAMPLES, base_model, dropout=0.0)
    return model.network, corpus.batch(range(4))


def on_meta(value):
    if dataclasses.is_dataclass(value):
        return dataclasses.replace(value, **{name: on_meta(each) for name, each in vars(value).items()})
    if isinstance(value, tuple):
        return tuple(map(on_meta, value))
    return value.to("meta") if isinstance(value, torch.Tensor) else value


def test_no_tensor_is_made_on_the_default_device(network_and_batch):
    """With `meta` as the default, one that does not follow its inputs to the CPU has no values, and fails."""
    network, batch = network_and_batch
    torch.manual_seed(0)  # Training draws which graphs get the anchor's own groups.
    expected = network.loss(batch), beam_search(network.eval(), batch, COVERING)
    torch.manual_seed(0)
    with torch.device("meta"):
        losses = network.train().loss(batch)
        sum(losses.values()).backward()
        found = beam_search(network.eval(), batch, COVERING)
    torch.testing.assert_close(losses, expected[0])
    assert found == expected[1]


@torch.no_grad()
def test_a_decoding_step_reads_nothing_back_from_the_device(network_and_batch):
    """A `meta` tensor raises on whatever would make a GPU wait: `item`, `tolist`, `nonzero`, a mask as an index."""
    network, batch = network_and_batch
    log_probs, state = network.eval().step(torch.full((4,), START), network.start(batch))
    beams = Beams(batch, COVERING, network.vocabulary_size, log_probs)
    vars(beams).update({name: on_meta(value) for name, value in vars(beams).items() if name != "search"})
    network, log_probs, state = network.to("meta"), on_meta(log_probs), on_meta(state)
    for _ in range(4):
        rows = beams.advance(log_probs)
        log_probs, state = network.step(beams.history[:, -1], state.select(rows, slice(None)))
    assert log_probs.is_meta and beams.history.shape == (12, 5)


def test_a_training_step_reads_nothing_back_from_the_device(network_and_batch, monkeypatch):
    """As above: sizes come from the batch's copy on the CPU."""
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())  # It does not know `meta`.
    network, batch = network_and_batch
    optimizer = make_optimizer(network.to("meta"), tiny_config())
    loss = sum(network.loss(on_device(batch, torch.device("meta"))).values())
    loss.backward()
    optimizer.step()
    assert loss.is_meta and all(weight.grad.is_meta for weight in network.parameters())


def test_a_model_trains_under_bfloat16_autocast(network_and_batch):
    network, batch = network_and_batch
    with torch.autocast("cpu", torch.bfloat16):
        loss = sum(network.loss(batch).values())
    loss.backward()
    assert loss.item() == pytest.approx(sum(network.loss(batch).values()).item(), rel=0.02)
    assert all(weight.grad.isfinite().all() for weight in network.parameters())


def test_the_precision_setting_reaches_the_loop(tmp_path):
    config = tiny_config(steps=2, dev_metric="loss", optimizer="sgd", learning_rate=0.1)
    for precision in ("auto", "float32", "bfloat16"):
        kg2text.train(
            config, EXAMPLES, EXAMPLES[:2], tmp_path / precision, settings={"precision": precision}, device="cpu"
        )
    auto, exact, rounded = (
        safetensors.torch.load_file(tmp_path / p / "model.safetensors")["head.write.weight"]
        for p in ("auto", "float32", "bfloat16")
    )
    assert torch.equal(auto, exact) and not torch.equal(exact, rounded)
    torch.testing.assert_close(rounded, exact, atol=1e-3, rtol=0)


def fail_as_a_gpu_does():
    raise torch.OutOfMemoryError("CUDA out of memory")


@pytest.mark.parametrize("allocate", [fail_as_a_gpu_does, lambda: torch.empty(1 << 60, dtype=torch.uint8)])
def test_out_of_memory_names_the_setting_and_the_run_resumes_with_it_lowered(allocate, tmp_path, monkeypatch):
    config, update, seen = tiny_config(dev_metric="loss", epochs=2), loop._Run._update, {}

    def tight(run, corpus, batches, rate):
        if run.standing.log and run.config.batch_tokens > 60:
            seen["checkpoint"] = (tmp_path / CHECKPOINT).read_bytes()
            allocate()
        return update(run, corpus, batches, rate)

    monkeypatch.setattr(loop._Run, "_update", tight)
    with pytest.raises(InputError, match=r"out of memory; lower batch_tokens \(now 200\)"):
        kg2text.train(config, EXAMPLES, EXAMPLES[:2], tmp_path)
    assert (tmp_path / CHECKPOINT).read_bytes() == seen["checkpoint"]
    model = kg2text.train(config, EXAMPLES, EXAMPLES[:2], tmp_path, settings={"batch_tokens": 60}, resume=True)
    assert model.config.batch_tokens == 60 and not (tmp_path / CHECKPOINT).exists()

    monkeypatch.setattr(generation, "beam_search", lambda *_: allocate())
    with pytest.raises(InputError, match="lower the beam"):
        kg2text.generate(model, EXAMPLES)


def test_the_peak_is_what_is_held_at_once():
    def work():
        for _ in range(3):
            kept = [torch.zeros(1000), torch.zeros(500)]
            del kept

    assert peak_allocation(work, torch.device("cpu")) == 6000


@pytest.mark.parametrize(
    ("rank", "name", "expected"), [("3", None, "cuda:3"), ("3", "cuda", "cuda:3"), ("3", "cpu", "cpu")]
)
def test_a_launchers_process_opens_only_its_own_gpu(monkeypatch, rank, name, expected):
    opened = []

    def zeros(size, device):
        opened.append(device)
        raise RuntimeError

    monkeypatch.setenv("LOCAL_RANK", rank)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "zeros", zeros)
    with pytest.raises(InputError):
        choose_device(name)
    assert opened == [expected]


def test_under_autocast_a_recurrent_matrix_is_kept_once_and_not_for_each_step():
    decoder, kept = LSTMDecoder(32, 2), set()
    memory = Memory(torch.randn(1, 2, 32), torch.ones(1, 2, dtype=torch.bool), torch.randn(1, 32), torch.zeros(1, 2))

    def note(tensor):
        kept.update([tensor.untyped_storage().data_ptr()] if tensor.numel() >= 32 * 32 else [])
        return tensor

    with torch.autocast("cpu", torch.bfloat16), torch.autograd.graph.saved_tensors_hooks(note, lambda tensor: tensor):
        out, _ = decoder(torch.randn(1, 20, 32), decoder.start([memory]))
    assert out.requires_grad and len(kept) < 10


@needs_cuda
@pytest.mark.filterwarnings("ignore:Synchronization debug mode")
def test_neither_pass_nor_the_optimizer_waits_for_a_gpu(network_and_batch):
    network, batch = network_and_batch
    optimizer = make_optimizer(network.cuda(), tiny_config())
    try:
        for mode in ("default", "error"):  # The first step sets libraries up.
            torch.cuda.set_sync_debug_mode(mode)
            sum(network.loss(on_device(batch, torch.device("cuda"))).values()).backward()
            optimizer.step()
    finally:
        torch.cuda.set_sync_debug_mode("default")


@needs_cuda
@pytest.mark.parametrize("name", ["graphwriter", "anchor-to-prototype"])
def test_a_run_on_a_gpu_resumes_to_the_same_weights(name, tmp_path):
    config, examples = (
        tiny_config(name, steps=12, batch_tokens=3000, dev_metric="loss", evaluations=1),
        toy_examples(300),
    )
    whole = kg2text.train(config, examples, EXAMPLES, tmp_path / "whole")
    kg2text.train(config, examples, EXAMPLES, tmp_path / "broken", minutes=0)
    resumed = kg2text.train(config, examples, EXAMPLES, tmp_path / "broken", resume=True)
    torch.testing.assert_close(resumed.network.state_dict(), whole.network.state_dict(), atol=0, rtol=0)


@needs_cuda
@pytest.mark.parametrize("encoder", ENCODERS)
def test_every_encoder_trains_on_a_gpu(encoder, tmp_path):
    config = tiny_config(encoder=encoder, steps=2, dev_metric="loss", self_loops=True, gat_variant="graphwriter")
    assert kg2text.generate(kg2text.train(config, EXAMPLES, EXAMPLES, tmp_path), EXAMPLES[:1], beam=1)


@needs_cuda
def test_a_gpu_gives_the_cpus_loss_gradients_and_texts(network_and_batch):
    network, batch = network_and_batch
    results = []
    for device in map(torch.device, ("cpu", "cuda")):
        network, batch = network.double().to(device).train(), on_device(batch, device)
        loss = sum(network.loss(batch).values())
        gradients = torch.autograd.grad(loss, list(network.parameters()))
        results.append((loss, gradients, [each[0].actions for each in beam_search(network.eval(), batch, COVERING)]))
    torch.testing.assert_close(*results, check_device=False, atol=1e-5, rtol=1e-4)


@needs_cuda
def test_every_command_runs_on_a_gpu(tmp_path):
    config = tiny_config(width=32, epochs=8, dropout=0.0, learning_rate=0.01, min_count=3, dev_metric="loss")
    kg2text.train(config, toy_examples(200), EXAMPLES, tmp_path / "run", minutes=0)
    model = kg2text.train(config, toy_examples(200), EXAMPLES, tmp_path / "run", resume=True)
    texts = kg2text.generate(model, EXAMPLES)
    assert model.device.type == "cuda" and kg2text.evaluate(texts, EXAMPLES, "webnlg2020")["bleu"] > 70
    assert texts == kg2text.generate(kg2text.load(tmp_path / "run", "cpu"), EXAMPLES)
    mill = ROOT / "examples" / "mill.ttl"
    assert kg2text.describe(mill, device="cuda") == kg2text.describe(mill, device="cpu")
    table = kg2text.compare(["none"], EXAMPLES, EXAMPLES, EXAMPLES, tmp_path / "table", config=config, seeds=1, steps=2)
    assert all(row["peak_mb"] > 0 for row in table.rows)
