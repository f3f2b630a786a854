"""Train one system on WebNLG 2017's training split, and score it on all 1,862 test graphs."""

from harness import Outcome, arguments, outcome, save_outputs, save_result, trained, webnlg2017

from kg2text import evaluate, generate

SYSTEMS = ("graphwriter", "anchor-to-prototype", "gtr-lstm", "step-by-step", "best", "ensemble")
# The ensemble's folders, and how each departs from `best`.
SHORT = {"epochs": 16, "dropout": 0.15, "evaluate_every": 4}
SMALL = {"width": 128, "feedforward": 256, "dropout": 0.1, "epochs": 12, "evaluate_every": 4}
MEMBERS = {
    "best": {},
    "best-short-0": SHORT,
    "best-short-1": SHORT | {"seed": 1},
    "best-lstm": SMALL | {"architecture": "graphwriter", "seed": 2},
    "best-guided": SMALL | {"architecture": "anchor-to-prototype", "prototype_sentences": 12, "seed": 3},
}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--member", choices=MEMBERS, help="train this member and stop, to use another core")
    args = parser.parse_args()
    train, dev, test = splits = webnlg2017(args.data)

    if args.system == "ensemble":
        names = [args.member] if args.member else list(MEMBERS)
        models = [trained(args.runs / name, "best", train, dev, **MEMBERS[name]) for name in names]
        if args.member:
            return
        run = Outcome(generate(models, dev), generate(models, test), {"members": len(models)})
    else:
        run = outcome(args.runs / args.system, args.system, splits)
    save_outputs("webnlg2017", args.system, run.test)
    dev_bleu = evaluate(run.dev, dev, "webnlg2017", ter=False)["bleu"]
    scores = {"test": evaluate(run.test, test, "webnlg2017"), "dev_bleu": dev_bleu}
    save_result(f"webnlg2017-{args.system}", scores | run.facts)


if __name__ == "__main__":
    main()
