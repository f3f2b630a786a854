"""What the benchmark scripts share: where the data is, training once, and saving results."""

import argparse
import json
import os
import platform
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import kg2text
from kg2text.common.files import write_atomically
from kg2text.graphs import Example, read

HERE = Path(__file__).parent


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--data",
        type=Path,
        default=Path(os.environ.get("KG2TEXT_DATA", "data")),
        help="the data sets, as docs/data.md lays them out",
    )
    parser.add_argument("--runs", type=Path, default=Path("runs"), help="where model folders are kept")
    return parser


def webnlg(data: Path, release: str, split: str) -> list[Example]:
    """One split of `webnlg2017`, `webnlg2017-enriched` or `webnlg2020`."""
    return [example for file in sorted((data / release / split).rglob("*.xml")) for example in read(file)]


def open_domain(path: Path) -> list[Example]:
    """DART's records that come from Wikipedia's tables, and not from WebNLG or E2E."""
    return [example for example in read(path) if example.category.startswith("Wiki")]


def trained(folder: Path, config: str, train: Sequence[Example], dev: Sequence[Example], **settings: Any) -> Any:
    """The model in `folder`, which is trained, or trained further, unless its run has finished."""
    from kg2text.training.setup import is_finished

    if is_finished(folder):
        return kg2text.load(folder)
    return kg2text.train(config, train, dev, folder, settings=settings, resume=True)


def training_facts(folder: Path, model: Any) -> dict[str, Any]:
    last = json.loads((folder / "metrics.jsonl").read_text().splitlines()[-1])
    parameters = sum(weight.numel() for weight in model.network.parameters() if weight.requires_grad)
    facts = {"parameters": parameters, "steps": last["step"], "training_seconds": last["seconds"]}
    return facts | {"device": model.device.type}


class Outcome(NamedTuple):
    """What a trained model wrote, and what it cost."""

    dev: list[str]
    test: list[str]
    facts: dict[str, Any]


def outcome(folder: Path, config: str, splits: Sequence[Sequence[Example]], **settings: Any) -> Outcome:
    """Train a model and have it write, unless `folder` has its texts. `splits` are train, dev and test."""
    path, (train, dev, test) = folder / "outcome.json", splits
    if not path.exists():
        model = trained(folder, config, train, dev, **settings)
        texts = [kg2text.generate(model, split) for split in (dev, test)]
        write_atomically(path, json.dumps([*texts, training_facts(folder, model)]))
    return Outcome(*json.loads(path.read_bytes()))


def webnlg2017(data: Path) -> list[list[Example]]:
    """The enriched release has the same training graphs and texts, with the groups that the anchor learns from."""
    return [
        webnlg(data, "webnlg2017-enriched", "train"),
        *(webnlg(data, "webnlg2017", each) for each in ("dev", "test")),
    ]


def save_outputs(protocol: str, system: str, texts: Sequence[str]) -> None:
    (HERE / "outputs" / protocol).mkdir(parents=True, exist_ok=True)
    write_atomically(HERE / "outputs" / protocol / f"{system}.txt", "".join(text + "\n" for text in texts))


def save_result(name: str, result: dict[str, Any]) -> None:
    """Print a result, and keep it as `results/NAME.json`."""
    rounded = json.loads(json.dumps(result), parse_float=lambda text: round(float(text), 3))
    text = json.dumps(rounded | {"machine": platform.machine()}, indent=2, ensure_ascii=False) + "\n"
    (HERE / "results").mkdir(exist_ok=True)
    write_atomically(HERE / "results" / f"{name}.json", text)
    print(text)
