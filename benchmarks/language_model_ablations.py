"""What a graph encoder, the anchor and prototypes add to T5-small, in runs of a few minutes on WebNLG 2017."""

from pathlib import Path

from harness import arguments, outcome, save_outputs, save_result, trained, webnlg2017

import kg2text
from kg2text.comparing.contrasts import contrast
from kg2text.graphs import Example
from kg2text.metrics.bootstrap import count_matches, difference_interval
from kg2text.metrics.protocols import PROTOCOLS

SHORT_RUN = {
    "learning_rate": 0.004,
    "batch_tokens": 600,
    "steps": 100,
    "evaluations": 1,
    "beam": 1,
    "max_length": 100,
    "label_smoothing": 0.0,
    "weight_decay": 0.01,
}
# Where the base model reads the names, an encoder learns the edges fastest if it is shallow and knows no words.
EDGES_ALONE = {"width": 64, "layers": 1, "min_count": 100_000, "phrase_positions": 1}
COMPARISONS = {
    "triples": (["rgcn"], "text-only", EDGES_ALONE),
    "names": (["rgcn"], "none", EDGES_ALONE | {"graph_text": "names", "steps": 200}),
}
LONGER = SHORT_RUN | COMPARISONS["names"][2] | {"encoder": "rgcn", "layers": 2, "steps": 2500, "learning_rate": 0.003}
IDEAS = {"plain": {}, "anchor": {"anchor_order": True}, "prototypes": {"prototype_text": True, "hide_prototypes": 0.3}}
DEV_STRIDE, TEST_STRIDE = 60, 8


def compare_encoders(text: str, splits: list[list[Example]], runs: Path, precision: str) -> None:
    encoders, baseline, own = COMPARISONS[text]
    out, settings = runs / f"lm-{text}", SHORT_RUN | own | {"precision": precision}
    table = kg2text.compare(
        encoders, *splits, out, config="lm", settings=settings, baseline=baseline, protocol="webnlg2017"
    )
    for run in sorted(out.glob("*/seed-*")):
        texts = (run / "test.txt").read_text(encoding="utf-8").split("\n")[:-1]
        save_outputs("webnlg2017-eighth", f"lm-{text}-{run.parent.name}-{run.name}", texts)
    save_result(f"lm-{text}", {row["encoder"]: row for row in table.rows})


def train_longer(splits: list[list[Example]], runs: Path, precision: str) -> None:
    """One seed of the encoder alone. A model that reads no edge has a contrastive accuracy of 50 at any length."""
    train, dev, test = splits
    model = trained(runs / "lm-names-longer", "lm", train, dev, **LONGER, precision=precision)
    won, tried = map(sum, zip(*contrast(model, test), strict=True))
    texts = kg2text.generate(model, test)
    save_outputs("webnlg2017-eighth", "lm-names-longer", texts)
    save_result("lm-names-longer", kg2text.evaluate(texts, test, "webnlg2017") | {"contrastive": 100 * won / tried})


def ablate_ideas(tuning: str, splits: list[list[Example]], runs: Path, precision: str) -> None:
    test, rows, counts = splits[2], {}, {}
    for name, own in IDEAS.items():
        run = outcome(
            runs / f"lm-{tuning}-{name}", "lm", splits, **SHORT_RUN, **own, tuning=tuning, precision=precision
        )
        save_outputs("webnlg2017-eighth", f"lm-{tuning}-{name}", run.test)
        counts[name] = count_matches([run.test], test, PROTOCOLS["webnlg2017"])
        gain = {"less_plain": difference_interval(counts[name], counts["plain"])}
        rows[name] = kg2text.evaluate(run.test, test, "webnlg2017") | gain | run.facts
    save_result(f"lm-{tuning}", rows)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("parts", nargs="+", choices=[*COMPARISONS, "longer", "frozen", "lora"])
    parser.add_argument("--precision", default="bfloat16", help="float32 is faster on a CPU without native bfloat16")
    args = parser.parse_args()
    train, dev, test = webnlg2017(args.data)
    splits = [train, dev[::DEV_STRIDE], test[::TEST_STRIDE]]
    for part in args.parts:
        if part in COMPARISONS:
            compare_encoders(part, splits, args.runs, args.precision)
        elif part == "longer":
            train_longer(splits, args.runs, args.precision)
        else:
            ablate_ideas(part, splits, args.runs, args.precision)


if __name__ == "__main__":
    main()
