"""Build the bundled model `general`. Each stage keeps its result in --runs, and is skipped if that is there."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

import safetensors.torch
import torch
from general import choices
from general.chooser import train_chooser
from general.export import export
from general.selector import train_selector
from general.teacher import Teacher
from general.word_vectors import write_word_vectors
from harness import arguments, save_result
from torch import nn

from kg2text.common.files import write_atomically
from kg2text.describing.profile.general.features import Features
from kg2text.describing.profile.general.folder import FOLDER, VECTORS, VERBS, WEIGHTS, WORDS
from kg2text.describing.profile.general.networks import Networks
from kg2text.graphs import read

NETWORKS = ("selector", "chooser")
_TAUGHT, _TAUGHT_FOR_DEV = 2000, 300  # Choices that the teacher labels.


def _taught(work: Path, dtype: torch.dtype) -> list[choices.Choice]:
    """The graphs are drawn from a fixed seed, so only the teacher's scores are kept."""
    path = work / "teacher.json"
    scores = json.loads(path.read_bytes()) if path.exists() else {}
    taught = list(choices.by_teacher(_TAUGHT, choices.Recorder(work), Teacher(dtype, scores)))
    write_atomically(path, json.dumps(scores))
    return taught


def _chooser(data: Path, work: Path, dtype: torch.dtype) -> tuple[nn.Module, dict]:
    train, dev = (read(data / "rel2text" / f"{split}.jsonl.gz") for split in ("train", "dev"))
    write_atomically(work / VERBS, json.dumps(choices.attested_verbs(train), indent=0) + "\n")
    recorder, taught = choices.Recorder(work), _taught(work, dtype)
    of_dev = {example.graph.triples[0].predicate for example in dev}
    patterns = (each for each in choices.pattern_examples(data) if each.graph.triples[0].predicate not in of_dev)
    people, others, held_out = (list(choices.by_references(each, recorder)) for each in (train, patterns, dev))
    return train_chooser(
        {"people": people, "patterns": others, "teacher": taught[_TAUGHT_FOR_DEV:]},
        {"people": held_out, "teacher": taught[:_TAUGHT_FOR_DEV]},
        Features.read(work),
    )


def _stage(work: Path, name: str, train: Callable[[], tuple[nn.Module, dict]]) -> None:
    if not (work / f"{name}.json").exists():
        print(f"training the {name}", flush=True)
        torch.manual_seed(0)
        network, figures = train()
        write_atomically(work / f"{name}.safetensors", safetensors.torch.save(network.state_dict()))
        write_atomically(work / f"{name}.json", json.dumps(figures))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--bfloat16", action="store_true", help="for the teacher, on a CPU that has it natively")
    args = parser.parse_args()
    work = args.runs / "general"
    work.mkdir(parents=True, exist_ok=True)
    if not (work / VECTORS).exists():
        write_word_vectors(work)
    _stage(work, "selector", lambda: train_selector(args.data, Features.read(work)))
    _stage(work, "chooser", lambda: _chooser(args.data, work, torch.bfloat16 if args.bfloat16 else torch.float32))

    FOLDER.mkdir(exist_ok=True)
    for name in (WORDS, VECTORS, VERBS):
        shutil.copyfile(work / name, FOLDER / name)
    parts = {name: safetensors.torch.load_file(work / f"{name}.safetensors") for name in NETWORKS}
    weights = {f"{name}.{key}": value for name, own in parts.items() for key, value in own.items()}
    write_atomically(FOLDER / WEIGHTS, safetensors.torch.save(weights))
    networks = Networks()
    networks.load_state_dict(weights)
    export(networks, FOLDER)
    save_result("general-training", {name: json.loads((work / f"{name}.json").read_bytes()) for name in NETWORKS})


if __name__ == "__main__":
    main()
