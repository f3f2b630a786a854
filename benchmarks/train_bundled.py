"""Train a bundled model, or with --hold-out the trial model that `small`'s recipe is chosen on."""

import shutil
from pathlib import Path

from harness import arguments, open_domain, trained, webnlg

from kg2text.common.files import write_atomically
from kg2text.graphs import Example
from kg2text.models.config import load_config
from kg2text.models.devices import choose_device
from kg2text.models.folder import CONFIG, VOCABULARY, WEIGHTS, WORDINGS, model_folder, read_wordings
from kg2text.models.wordings.patterns import Wordings
from kg2text.training.loop import train_on
from kg2text.training.material import Material
from kg2text.training.setup import can_resume, is_finished

# WebNLG's dev split has no unseen predicates, so a trial model never sees these categories.
HELD_OUT = ("Company", "SportsTeam", "WrittenWork")
CONFIGS = {"small": "small", "t5": "t5-graph"}
_DEV_STRIDE = {"small": 1, "t5-graph": 8}  # T5's dev loss is taken on a sample, as all of it would take minutes.
# The first leg leaves T5's training loss as high as its dev loss, so a second takes larger and gentler steps.
_SECOND_LEG = {"steps": 1200, "batch_tokens": 1200, "learning_rate": 0.0015, "seed": 1}


def splits(data: Path, config: str, hold_out: bool) -> tuple[list[Example], list[Example]]:
    train = webnlg(data, "webnlg2020", "train") + open_domain(data / "dart" / "dart-v1.1.1-full-dev.json")
    dev = webnlg(data, "webnlg2020", "dev")
    if hold_out:
        train, dev = ([each for each in split if each.category not in HELD_OUT] for split in (train, dev))
    return train, dev[:: _DEV_STRIDE[config]]


def bundle(folder: Path, model: str) -> None:
    model_folder(model).mkdir(parents=True, exist_ok=True)
    for name in (CONFIG, VOCABULARY, WEIGHTS):
        shutil.copyfile(folder / name, model_folder(model) / name)
    bundle_wordings(read_wordings(folder), model)


def bundle_wordings(wordings: Wordings, model: str) -> None:
    """Less the mark of a user's own texts, since WebNLG's sense of a word need not be that of an IRI."""
    write_atomically(model_folder(model) / WORDINGS, Wordings(wordings.patterns).to_json() + "\n")


def train_t5_further(folder: Path, train: list[Example], dev: list[Example], precision: str) -> None:
    """The data is prepared without `init`, which would take it for a user's own texts and trust their wording."""
    if not is_finished(folder):
        config = load_config("t5-graph").updated(_SECOND_LEG | {"precision": precision})
        material, resuming = Material(config, train, dev), can_resume(folder, resume=True)
        train_on(material, config.updated({"init": "t5"}), folder, None, resuming, choose_device(None))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("model", choices=CONFIGS)
    parser.add_argument("--hold-out", action="store_true", help=f"train `small` without {', '.join(HELD_OUT)}")
    parser.add_argument("--precision", default="auto", help="bfloat16 is faster for T5 on a CPU that has it")
    parser.add_argument("--second-leg", action="store_true", help="only train the bundled `t5` further")
    parser.add_argument("--wordings", action="store_true", help="only mine the bundled model's patterns again")
    args = parser.parse_args()
    if args.hold_out:
        trained(args.runs / "small-held-out", "small", *splits(args.data, "small", hold_out=True), epochs=4)
        return
    config = CONFIGS[args.model]
    data = splits(args.data, config, hold_out=False)
    if args.wordings:
        bundle_wordings(Material(load_config(config), *data).wordings, args.model)
        return
    if not args.second_leg:
        trained(args.runs / config, config, *data, precision=args.precision)
        bundle(args.runs / config, args.model)
    if args.model == "t5":
        train_t5_further(args.runs / "t5-second-leg", *data, args.precision)
        bundle(args.runs / "t5-second-leg", "t5")


if __name__ == "__main__":
    main()
