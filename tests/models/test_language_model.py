import json
import shutil
import string

import pytest
import safetensors.torch
import torch
from support import save_examples, tiny_config, toy_examples
from tiny_models import FAMILIES, save_tiny
from torch_geometric.data import Batch
from torch_geometric.loader import DataLoader

import kg2text
from kg2text import InputError
from kg2text.comparing.contrasts import rivals
from kg2text.graphs import Entity, Example, KnowledgeGraph, Reference, Triple, to_data
from kg2text.graphs.vocabulary import END, PAD, START
from kg2text.models import Model
from kg2text.models.lm.vocabulary import FIRST_SUBWORD

transformers = pytest.importorskip("transformers")
pytest.importorskip("peft")
EXAMPLES = toy_examples(24)
GRAPH = KnowledgeGraph.from_triples([("Oak Mill", "owner", "Ana"), ("Ana", "home", "Tarn"), ("Oak Mill", "age", "old")])
SHORT = {"steps": 3, "evaluations": 1, "max_length": 6, "lora_rank": 2}


def untrained(base, **settings):
    return kg2text.new_model(tiny_config("lm", base_model=str(base), **SHORT | settings), EXAMPLES)


def batch_of(model, graphs):
    return Batch.from_data_list([to_data(graph, model.vocabulary) for graph in graphs])


def prompt_of(model, batch, group=None):
    ids = model.network.prompter(batch, group).ids[0].tolist()
    return model.vocabulary.tokenizer.decode(ids, skip_special_tokens=True).strip()


@pytest.mark.parametrize("family", FAMILIES)
def test_before_training_it_is_the_base_model_in_any_batch(family, tmp_path):
    model = untrained(save_tiny(family, tmp_path), graph_states=False, tuning="frozen" if family == "mamba" else "lora")
    network, graphs = model.network.eval(), [EXAMPLES[0].graph, GRAPH]
    batch, texts = batch_of(model, graphs), torch.tensor([[20, 31, 12, END], [14, 15, END, PAD]])
    kind = "AutoModelForSeq2SeqLM" if network.base.config.is_encoder_decoder else "AutoModelForCausalLM"
    base, expected = getattr(transformers, kind).from_pretrained(tmp_path).eval(), []
    for graph, text in zip(graphs, texts.tolist(), strict=True):
        prompt = network.prompter(batch_of(model, [graph])).ids
        wanted = [*(action - FIRST_SUBWORD for action in text if action > END), model.vocabulary.tokenizer.eos_token_id]
        given = torch.tensor([[network.reader.first, *wanted[:-1]]])
        if base.config.is_encoder_decoder:
            logits = base(input_ids=prompt, decoder_input_ids=given).logits[0]
        else:
            logits = base(input_ids=torch.cat([prompt, given], 1)).logits[0, -len(wanted) :]
        expected.append(logits.log_softmax(1)[range(len(wanted)), wanted].sum())
    expected = torch.stack(expected)
    torch.testing.assert_close(network.score(batch, texts), expected, atol=1e-4, rtol=0)

    state, last, total, order = network.start(batch), torch.tensor([START] * 2), torch.zeros(2), torch.tensor([0, 1])
    for actions in texts.t():  # The rows change places at each step, as a search's do.
        log_probs, state = network.step(last[order], state)
        total[order] += log_probs[[0, 1], actions[order]].masked_fill(actions[order] == PAD, 0)
        state, last, order = state.select(torch.tensor([1, 0])), actions, order.flip(0)
    torch.testing.assert_close(total, expected, atol=1e-4, rtol=0)


def test_the_text_holds_the_triples_or_only_the_names(tiny_causal):
    titled = KnowledgeGraph((*GRAPH.entities, Entity("Lone")), GRAPH.triples, "Mills")
    model = untrained(tiny_causal)
    assert prompt_of(model, batch_of(model, [titled])) == (
        "Mills: Oak Mill | owner | Ana; Ana | home | Tarn; Oak Mill | age | old. Lone;\nText"
    )
    assert prompt_of(model, batch_of(model, [GRAPH]), torch.tensor([1, 1, 0])) == (
        "Oak Mill | age | old. Oak Mill | owner | Ana; Ana | home | Tarn.\nText"
    )
    model = untrained(tiny_causal, graph_text="names")
    assert prompt_of(model, batch_of(model, [GRAPH])) == "Ana; Oak Mill; Tarn; age; home; old; owner;\nText"


@pytest.mark.parametrize("text", ["names", "none"])
@pytest.mark.parametrize(("encoder", "hears_edges"), [("rgcn", True), ("none", False)])
def test_without_triples_in_the_text_edges_come_through_the_encoder_alone(tiny_causal, text, encoder, hears_edges):
    model, graphs = untrained(tiny_causal, graph_text=text, encoder=encoder), [GRAPH, *rivals(GRAPH)]
    true, *others = model.network.eval().score(batch_of(model, graphs), torch.tensor([[20, 31, END]] * len(graphs)))
    assert [bool((true - each).abs() > 1e-5) for each in others] == [hears_edges] * 2


def test_a_prototype_is_another_graphs_text(tiny_causal, tmp_path, cli):
    config = tiny_config("lm", base_model=tiny_causal, prototype_text=True, anchor_order=True, **SHORT)
    examples = [
        *EXAMPLES,
        kg2text.graphs.Example(
            "near", GRAPH.subgraph([0, 1]), (kg2text.graphs.Reference("Ana of Tarn owns Oak Mill."),)
        ),
    ]
    model = kg2text.train(config, examples, EXAMPLES[:2], tmp_path / "run")
    prompts, prompter = [], model.network.prompter
    model.network.prompter = lambda *given: prompts.append(prompter(*given)) or prompts[-1]
    kg2text.generate(model, [GRAPH])
    kg2text.generate(model, [examples[-1]])
    near, own = (model.vocabulary.tokenizer.decode(each.ids[0]) for each in prompts)
    assert "Ana of Tarn owns Oak Mill. =" in near and "owns" not in own
    data = save_examples(tmp_path / "one.jsonl", [kg2text.graphs.Example("1", GRAPH)])
    record = json.loads(cli("generate", data, "--model", tmp_path / "run", "--json").out)
    assert sorted(number for group in record["groups"] for number in group) == [0, 1, 2]


@pytest.mark.parametrize(
    ("tuning", "lora", "whole"), [("lora", True, False), ("frozen", False, False), ("full", False, True)]
)
def test_a_folder_holds_only_what_was_trained(tiny_seq2seq, tmp_path, tuning, lora, whole):
    config = tiny_config("lm", base_model=tiny_seq2seq, tuning=tuning, **SHORT)
    before = kg2text.new_model(config, EXAMPLES).network.state_dict()
    model = kg2text.train(config, EXAMPLES, EXAMPLES[:2], tmp_path / "run")
    saved = safetensors.torch.load_file(tmp_path / "run/model.safetensors")
    of_the_base = [
        name for name in saved if name.startswith("base.") and name not in dict(model.network.named_buffers())
    ]
    assert (any("lora_" in n for n in of_the_base), any("lora_" not in n for n in of_the_base)) == (lora, whole)
    assert sum("shared" in name or "embed_tokens" in name for name in saved) == whole  # A tied weight is there once.
    changed = {name for name, weight in model.network.named_parameters() if not torch.equal(weight, before[name])}
    assert changed <= set(saved) and "bridge.out.weight" in changed
    assert any(name.startswith("base.") for name in changed) == (tuning != "frozen")


def test_it_learns_and_serves_describe(tiny_causal, tmp_path):
    config = tiny_config(
        "lm",
        base_model=tiny_causal,
        tuning="full",
        base_rate=1.0,
        learning_rate=0.02,
        steps=60,
        evaluations=2,
        max_length=8,
    )
    model = kg2text.train(config, EXAMPLES, EXAMPLES[:4], tmp_path / "run")
    losses = [json.loads(line)["dev_loss"] for line in (tmp_path / "run/metrics.jsonl").read_text().splitlines()]
    assert losses[1] < 3 < torch.tensor(model.vocabulary.size).log()
    result = kg2text.describe([("Oak Mill", "owner", "Ana")], model=str(tmp_path / "run"))
    assert "Oak Mill" in result.text and "Ana" in result.text and result.sentences[0].by == "model"


def test_a_run_that_resumes_ends_with_the_same_weights(tiny_causal, tmp_path):
    config = tiny_config("lm", base_model=tiny_causal, **SHORT)
    kg2text.train(config, EXAMPLES, EXAMPLES[:2], tmp_path / "whole")
    kg2text.train(config, EXAMPLES, EXAMPLES[:2], tmp_path / "legs", minutes=0)
    assert not any(
        "embed_tokens" in name for name in safetensors.torch.load_file(tmp_path / "legs/checkpoint.safetensors")
    )
    kg2text.train(config, EXAMPLES, EXAMPLES[:2], tmp_path / "legs", resume=True)
    assert (tmp_path / "legs/model.safetensors").read_bytes() == (tmp_path / "whole/model.safetensors").read_bytes()


def test_a_base_model_is_found_from_anywhere_and_must_be_the_same(tiny_causal, tmp_path, monkeypatch):
    shutil.copytree(tiny_causal, tmp_path / "base")
    monkeypatch.chdir(tmp_path)
    kg2text.save(untrained("base"), "run")
    monkeypatch.chdir(tmp_path / "base")
    assert kg2text.load(tmp_path / "run").config.base_model == str(tmp_path / "base")
    save_tiny("llama", tmp_path / "base", seed=1)
    with pytest.raises(InputError, match="not those that it was trained with"):
        kg2text.load(tmp_path / "run")


def test_a_named_model_is_held_to_its_revision(tiny_causal, tmp_path, monkeypatch):
    constants = pytest.importorskip("huggingface_hub.constants")
    repository, old, new = tmp_path / "hub/models--mills--tiny", "a" * 40, "b" * 40
    shutil.copytree(tiny_causal, repository / "snapshots" / old)
    save_tiny("llama", repository / "snapshots" / new, seed=1)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(old)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    kg2text.save(untrained("mills/tiny"), tmp_path / "run")
    (repository / "refs/main").write_text(new)
    assert kg2text.load(tmp_path / "run").config.base_revision == old


def test_no_remote_code_is_run(tiny_causal, tmp_path):
    base = shutil.copytree(tiny_causal, tmp_path / "base")
    (base / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    own = {"model_type": "own", "auto_map": {"AutoConfig": "own.C", "AutoModelForCausalLM": "own.M"}}
    (base / "config.json").write_text(json.dumps(own))
    with pytest.raises(InputError, match="need no code of its own"):
        untrained(base)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("family", "settings", "cause"),
    [
        ("bert", {}, "is a text encoder"),
        ("llama", {"graph_text": "none", "graph_states": False}, "nothing of a graph"),
        ("llama", {"graph_text": "names", "anchor_order": True}, "needs graph_text=triples"),
    ],
)
def test_what_cannot_work_is_refused(family, settings, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        untrained(save_tiny(family, tmp_path), **settings)


@pytest.mark.parametrize("split", ["train", "dev"])
def test_a_pair_past_the_base_models_positions_is_named_before_training(split, tmp_path):
    config = tiny_config("lm", base_model=str(save_tiny("gpt2", tmp_path / "base")), **SHORT)
    splits = {"train": EXAMPLES, "dev": EXAMPLES[:2]}
    splits[split] = [*splits[split], Example("long", GRAPH, (Reference("Oak Mill goes on" + " and on" * 200),))]
    with pytest.raises(InputError, match=r"the pair 'Oak Mill goes on.*the base model reads 256"):
        kg2text.train(config, splits["train"], splits["dev"], tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_a_graph_past_the_base_models_positions_is_refused(tmp_path):
    model = untrained(save_tiny("gpt2", tmp_path))
    with pytest.raises(InputError, match="the base model reads 256"):
        kg2text.generate(model, [KnowledgeGraph.from_triples([("Mill", "owner", string.ascii_letters * 9)])])


def test_a_name_keeps_the_accents_that_the_tokenizer_lacks(tiny_seq2seq):
    vocabulary, graph = (
        untrained(tiny_seq2seq).vocabulary,
        KnowledgeGraph.from_triples([("Agustín Ávila", "home", "Tarn")]),
    )
    assert vocabulary.encode("Ávila", graph) == vocabulary.encode("Avila", graph)
    assert vocabulary.decode(vocabulary.encode("Ávila is in Tarn.", graph), graph) == "Ávila is in Tarn."
    assert FIRST_SUBWORD + vocabulary.tokenizer.eos_token_id not in vocabulary.encode("a </s> b", graph)


def test_a_model_from_a_loop_of_ones_own_is_saved(tiny_causal, tmp_path):
    model = untrained(tiny_causal)
    optimizer = torch.optim.AdamW(model.network.parameters(), 0.01)
    for batch in DataLoader(kg2text.GraphTextDataset(EXAMPLES, model.vocabulary), batch_size=8):
        optimizer.zero_grad()
        sum(model.network.loss(batch).values()).backward()
        optimizer.step()
    kg2text.save(Model(model.config, model.vocabulary, model.network), tmp_path / "run")
    torch.testing.assert_close(kg2text.load(tmp_path / "run").network.state_dict(), model.network.state_dict())


def test_compare_has_a_text_only_row(tiny_causal, tmp_path):
    config = tiny_config("lm", base_model=tiny_causal, graph_text="names", **SHORT)
    table = kg2text.compare(
        ["gcn"], EXAMPLES, EXAMPLES[:2], EXAMPLES[:4], tmp_path, config=config, seeds=1, baseline="none"
    )
    rows = {row["encoder"]: row for row in table.rows}
    assert list(rows) == ["gcn", "none", "text-only"]
    assert rows["text-only"]["parameters"] < rows["none"]["parameters"] < rows["gcn"]["parameters"]
    assert rows["text-only"]["contrastive"] == rows["none"]["contrastive"] == 50
    with pytest.raises(InputError, match="--config lm"):
        kg2text.compare(["text-only"], EXAMPLES, EXAMPLES, EXAMPLES, tmp_path / "other")


@pytest.mark.parametrize(
    "names", [("−5", "10^6"), ("東京", "Tarn"), ("α-Pinene", "β-Pinene"), ("Díaz", "Diaz"), ("Ås", "X1")]
)
def test_what_is_copied_from_the_prompt_is_what_the_graph_has(names, tiny_seq2seq):
    model, graph = untrained(tiny_seq2seq), KnowledgeGraph.from_triples([(names[0], "near", names[1])])
    ids = model.network.prompter(batch_of(model, [graph])).ids[0, :-1].tolist()
    assert model.vocabulary.decode([FIRST_SUBWORD + each for each in ids], graph) == "{} | near | {}.".format(*names)
    text = "As a rule {} is near {}.".format(*names)
    assert model.vocabulary.decode(model.vocabulary.encode(text, graph), graph) == text


def test_namesakes_are_told_apart(tiny_seq2seq):
    entities = Entity("Ana"), Entity("Ana"), Entity("Tarn")
    model, graph = untrained(tiny_seq2seq), KnowledgeGraph(entities, (Triple(0, "home", 2), Triple(1, "aunt", 0)))
    assert prompt_of(model, batch_of(model, [graph])) == "Ana | home | Tarn; Ana (2) | aunt | Ana."


def test_a_frozen_model_that_reads_only_text_is_scored_as_it_is(tiny_causal, tmp_path):
    settings = {"tuning": "frozen", "graph_states": False}
    config = tiny_config("lm", base_model=tiny_causal, **SHORT | settings)
    model = kg2text.train(config, EXAMPLES, EXAMPLES[:2], tmp_path / "run")
    assert kg2text.generate(model, [GRAPH]) == kg2text.generate(untrained(tiny_causal, **settings), [GRAPH])
    with pytest.raises(InputError, match="has tuning=frozen"):
        kg2text.train(
            config, EXAMPLES, EXAMPLES, tmp_path / "more", settings={"init": str(tmp_path / "run"), "tuning": "full"}
        )
    with pytest.raises(InputError, match="spells them"):
        kg2text.generate(model, [GRAPH], coverage=True)


def test_a_text_ends_where_the_base_models_positions_do(tmp_path):
    model = untrained(save_tiny("gpt2", tmp_path), graph_states=False, max_length=400, min_length=400)
    (text,) = kg2text.generate(model, [GRAPH], beam=2)
    assert 0 < len(text) < 256


def test_a_model_in_training_writes_without_dropout(tiny_seq2seq):
    model = untrained(tiny_seq2seq, dropout=0.5)
    model.network.eval()
    expected = kg2text.generate(model, EXAMPLES, n_best=3)
    model.network.train()
    assert kg2text.generate(model, EXAMPLES, n_best=3) == expected
    assert model.network.training


def test_a_base_folder_that_has_gone_is_named(tmp_path):
    with pytest.raises(InputError, match="is missing; if it has moved"):
        untrained(tmp_path / "gone")
