"""Tables 1 and 2 of Anchor-to-Prototype on WebNLG 2017: every row with the same width, data order and steps."""

from statistics import fmean

from harness import Outcome, arguments, outcome, save_outputs, save_result, webnlg2017

from kg2text.graphs import Example
from kg2text.metrics.bootstrap import count_matches, difference_interval
from kg2text.metrics.overlap import coverage, originality
from kg2text.metrics.protocols import PROTOCOLS
from kg2text.metrics.scores import evaluate

PLAIN = "transformer"
ROWS = (PLAIN, "anchor-to-prototype", "without-anchor", "without-guide", "nmt", "editvec", "guide-known-only")
VARIANTS = {"guide-known-only": ("anchor-to-prototype", {"guide_known_only": True})}  # Other rows are configs.
SEEDS = range(3)
SHORT_RUN = {
    "width": 96, "feedforward": 192, "dropout": 0.0, "learning_rate": 0.006, "steps": 1400, "evaluations": 1,
    "dev_metric": "loss",
}  # fmt: skip


def scores(run: Outcome, dev: list[Example], test: list[Example]) -> dict[str, float]:
    found = {
        key: value
        for key, value in evaluate(run.test, test, "webnlg2017", ter=False).items()
        if isinstance(value, float)
    }
    for split, wanted in (("single", True), ("multiple", False)):
        part = [pair for pair in zip(run.test, test, strict=True) if (len(pair[1].graph.triples) == 1) == wanted]
        texts, examples = zip(*part, strict=True)
        found |= {f"coverage_{split}": coverage(texts, examples), f"originality_{split}": originality(texts, examples)}
    return found | {"dev_bleu": PROTOCOLS["webnlg2017"].bleu(run.dev, dev)}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs=2, metavar=("ROW", "SEED"), help="make one run and stop, to use another core")
    args = parser.parse_args()
    _, dev, test = splits = webnlg2017(args.data)

    def run(name: str, seed: int) -> Outcome:
        config, own = VARIANTS.get(name, (name, {}))
        return outcome(args.runs / f"ablation-{name}-{seed}", config, splits, **SHORT_RUN, **own, seed=seed)

    if args.only:
        run(args.only[0], int(args.only[1]))
        return
    rows, counts = {}, {}
    for name in ROWS:
        runs = [run(name, seed) for seed in SEEDS]
        for seed, each in zip(SEEDS, runs, strict=True):
            save_outputs("webnlg2017", f"ablation-{name}" + (f"-seed-{seed}" if seed else ""), each.test)
        by_seed = [scores(each, dev, test) for each in runs]
        counts[name] = count_matches([each.test for each in runs], test, PROTOCOLS["webnlg2017"])
        rows[name] = {
            "bleu_by_seed": [each["bleu"] for each in by_seed],
            "mean": {key: fmean(each[key] for each in by_seed) for key in by_seed[0]},
            "less_transformer": difference_interval(counts[name], counts[PLAIN]),
            **runs[0].facts,
        }
    save_result("ablations", rows)


if __name__ == "__main__":
    main()
