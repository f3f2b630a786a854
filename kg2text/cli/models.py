"""`kg2text train`, `generate` and `evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kg2text.cli import options
from kg2text.cli.output import print_json, warn
from kg2text.common.errors import InputError
from kg2text.common.shards import Shard
from kg2text.graphs.names import printable


def train(
    config: Annotated[str, Argument(help="A built-in name, such as graphwriter, or a TOML file.")],
    out: Annotated[Path, Option(metavar="DIR", help="The model folder to write.")],
    data: Annotated[
        str | None, Option(metavar="NAME", help="A public data set, in place of --train and --dev.")
    ] = None,
    root: options.Root = None,
    train_path: options.TrainPath = None,
    dev_path: options.DevPath = None,
    minutes: Annotated[float | None, Option(metavar="N", min=0, help="Stop after this long, ready to resume.")] = None,
    resume: Annotated[bool, Option("--resume", help="Go on from the checkpoint in --out.")] = False,
    settings: options.Settings = None,
    encoding: options.Encoding = None,
    device: options.Device = None,
) -> None:
    """Train a model."""
    from kg2text.api.examples import read_selected
    from kg2text.downloads.splits import read_splits
    from kg2text.models.config import load_config, parse_settings

    changes = parse_settings(settings or [])
    chosen = load_config(config).updated(changes)
    options.check_data_options(data, root, encoding)
    if data and train_path is None and dev_path is None:
        train_examples, dev_examples, *_ = read_splits(data, root)
    elif not data and train_path is not None and dev_path is not None:
        train_examples, dev_examples = read_selected(train_path, encoding), read_selected(dev_path, encoding)
    else:
        raise InputError("give either --data, or both --train and --dev")

    from kg2text.training import loop

    loop.train(
        chosen, train_examples, dev_examples, out, settings=changes, minutes=minutes, resume=resume, device=device
    )


def generate(
    path: Annotated[str, Argument(help="Graphs: a file or a folder; - is standard input.")],
    models: Annotated[
        list[str], Option("--model", metavar="DIR", help="A folder that train wrote. Several are an ensemble.")
    ],
    beam: Annotated[int | None, Option(metavar="N", min=1, max=256, help="The beam's width; 1 is greedy.")] = None,
    coverage: Annotated[
        bool | None, Option("--coverage/--no-coverage", help="Name every entity before ending.")
    ] = None,
    n_best: Annotated[
        int | None, Option(metavar="N", help="N lines for each example: the best texts, or samples.")
    ] = None,
    sample: Annotated[bool, Option("--sample", help="Draw texts at random. So do the next three.")] = False,
    temperature: Annotated[float | None, Option(metavar="T", help="Below 1 draws safer words.")] = None,
    top_p: Annotated[float | None, Option(metavar="P", help="Draw from the likeliest that sum to P.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Of the draws; 0 by default.")] = None,
    prune: Annotated[bool, Option("--prune", help="Remove repeated sentences and clauses.")] = False,
    shard: options.Shard = None,
    as_json: options.AsJson = False,
    encoding: options.Encoding = None,
    device: options.Device = None,
) -> None:
    """Print a model's unchecked text for each example. The model's config gives the defaults."""
    from kg2text.api.examples import read_selected

    examples = Shard.parse(shard).take(read_selected(path, encoding))

    from kg2text.api.generation import sampling_of, write_texts
    from kg2text.metrics import repeats
    from kg2text.models.decoding.generation import plan_groups
    from kg2text.models.folder import load

    sampling, count = sampling_of(sample, temperature, top_p, seed), 1 if n_best is None else n_best
    writers, graphs = [load(model, device) for model in models], [example.graph for example in examples]
    outputs = write_texts(writers, graphs, beam, coverage, count, sampling)
    plans = [output.groups for output in outputs]
    if as_json and not any(plans):
        plans = plan_groups(writers[0], graphs)
    for example, output, groups in zip(examples, outputs, plans, strict=True):
        texts = [printable(repeats.prune(text) if prune else text) for text in output.candidates]
        if as_json:
            prototype = output.prototype and {"text": output.prototype.text, "triples": output.prototype.triples}
            triples = example.graph.named_triples()
            record = {"id": example.id, "text": texts[0], "triples": triples, "groups": groups, "prototype": prototype}
            print_json(record | ({"texts": texts, "scores": output.scores or None} if n_best else {}))
        else:
            print("\n".join(texts + [""] * (count - len(texts))))


def evaluate(
    output: Annotated[str, Argument(help="One line of text for each example; - is standard input.")],
    data: Annotated[str, Option(metavar="PATH", help="The examples, with their references.")],
    protocol: Annotated[
        str | None, Option(metavar="NAME", help="webnlg2017, webnlg2020, rel2text, agenda or chinese.")
    ] = None,
    baseline: Annotated[str | None, Option(metavar="FILE", help="Another output, for a paired bootstrap test.")] = None,
    ter: Annotated[bool | None, Option("--ter/--no-ter", help="It is slow, so long texts go without.")] = None,
    read_back: Annotated[bool, Option("--read-back", help="Ask a model for each fact; needs no references.")] = False,
    judge: Annotated[str | None, Option(metavar="NAME|DIR", help="That model, in place of Flan-T5.")] = None,
    as_json: options.AsJson = False,
    encoding: options.Encoding = None,
) -> None:
    """Score an output as a benchmark's published figures were scored."""
    from kg2text.api.examples import read_selected
    from kg2text.metrics import scores
    from kg2text.metrics.protocols import protocol_for

    if baseline and not protocol:
        raise InputError("--baseline compares BLEU, so it needs a --protocol")
    lines, examples = _read_lines(output, encoding), read_selected(data, encoding)
    result = scores.evaluate(lines, examples, protocol, ter=ter, read_back=judge or read_back)
    if baseline and protocol:
        other = _read_lines(baseline, encoding)
        result["baseline_bleu"] = protocol_for(protocol, other, examples).bleu(other, examples)
        result["p_value"] = scores.paired_bootstrap(lines, other, examples, protocol)
    if as_json:
        print_json(result)
        return
    for name, value in result.items():
        if value is not None:
            digits = 3 if name == "p_value" else 2
            print(f"{name:<22} {value if isinstance(value, str) else round(value, digits)}")


def _read_lines(path: str, encoding: str | None) -> list[str]:
    from kg2text.graphs.readers.document import Reading, ReadOptions
    from kg2text.graphs.readers.source import read_text

    reading = Reading(options=ReadOptions(encoding=encoding))
    try:
        text = read_text(path, reading)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    for warning in reading.warnings:
        warn(f"{path}: {warning}")
    # Not splitlines, which also breaks at characters that a line of text may hold.
    return [line.strip() for line in text.removesuffix("\n").split("\n")] if text else []
