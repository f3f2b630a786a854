"""Train one system on WebNLG 2017's training split, and score it on all 1,862 test graphs."""

from harness import Outcome, arguments, outcome, save_outputs, save_result, trained, webnlg2017

from kg2text import evaluate, generate

SYSTEMS = ("graphwriter", "anchor-to-prototype", "gtr-lstm", "step-by-step", "best", "ensemble")
MEMBERS = 4  # Of the ensemble: `best`, from this many seeds.


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--member", type=int, help="train this seed of the ensemble and stop, to use another core")
    args = parser.parse_args()
    train, dev, test = splits = webnlg2017(args.data)

    if args.system == "ensemble":
        seeds = range(MEMBERS) if args.member is None else [args.member]
        models = [trained(args.runs / (f"best-{n}" if n else "best"), "best", train, dev, seed=n) for n in seeds]
        if args.member is not None:
            return
        run = Outcome(generate(models, dev), generate(models, test), {"members": MEMBERS})
    else:
        run = outcome(args.runs / args.system, args.system, splits)
    save_outputs("webnlg2017", args.system, run.test)
    scores = {"test": evaluate(run.test, test, "webnlg2017"), "dev_bleu": evaluate(run.dev, dev, "webnlg2017")["bleu"]}
    save_result(f"webnlg2017-{args.system}", scores | run.facts)


if __name__ == "__main__":
    main()
