"""`compare` with every built-in encoder and three seeds, on WebNLG 2017 or on the probes."""

import shutil

from harness import HERE, arguments, save_outputs, save_result

import kg2text
from kg2text.models.config import ENCODERS

# Half the width of the headline run and a third of its steps, so that 39 runs take under two hours of one core.
SETTINGS = {
    "webnlg2017": {"width": 64, "feedforward": 128, "learning_rate": 0.008, "dev_metric": "loss", "steps": 700},
    "probes": {},
}
PLOTS = {"webnlg2017": "bleu-by-size.png", "probes": "accuracy-by-distance.png"}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("name", choices=SETTINGS)
    args = parser.parse_args()
    out = args.runs / f"encoders-{args.name}"
    table = kg2text.compare(ENCODERS, out=out, data=args.name, root=args.data, settings=SETTINGS[args.name])
    save_result(f"encoders-{args.name}", {row["encoder"]: row for row in table.rows})
    for run in sorted(out.glob("*/seed-*")) if args.name == "webnlg2017" else []:
        texts = (run / "test.txt").read_text(encoding="utf-8").split("\n")[:-1]
        save_outputs("webnlg2017", f"encoder-{run.parent.name}-{run.name}", texts)
    shutil.copyfile(out / PLOTS[args.name], HERE.parent / "docs" / PLOTS[args.name])
    print(table)


if __name__ == "__main__":
    main()
