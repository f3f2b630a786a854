"""Tables 1 and 2 of Anchor-to-Prototype on WebNLG 2017: every row with the same width, data order and steps."""

from harness import arguments, save_outputs, save_result, texts_of, trained, training_facts, webnlg

from kg2text.metrics.scores import evaluate, paired_bootstrap

FULL = "anchor-to-prototype"
ROWS = (FULL, "without-anchor", "without-guide", "transformer", "nmt", "editvec")
SHORT_RUN = {"width": 96, "feedforward": 192, "dropout": 0.0, "learning_rate": 0.006, "steps": 1400, "evaluate_every": 5}


def main() -> None:
    args = arguments(__doc__).parse_args()
    train = webnlg(args.data, "webnlg2017-enriched", "train")
    dev, test = (webnlg(args.data, "webnlg2017", split) for split in ("dev", "test"))
    outputs, rows = {}, {}
    for name in ROWS:
        folder = args.runs / f"ablation-{name}"
        model = trained(folder, name, train, dev, **SHORT_RUN)
        outputs[name] = texts_of(model, test)
        save_outputs("webnlg2017", f"ablation-{name}", outputs[name])
        rows[name] = {
            "dev_bleu": evaluate(texts_of(model, dev), dev, "webnlg2017")["bleu"],
            "test": evaluate(outputs[name], test, "webnlg2017"),
            "p_against_full": paired_bootstrap(outputs[name], outputs[FULL], test, "webnlg2017"),
            **training_facts(folder, model),
        }
        for split, wanted in (("single", True), ("multiple", False)):
            part = [pair for pair in zip(outputs[name], test, strict=True) if (len(pair[1].graph.triples) == 1) == wanted]
            scores = evaluate([text for text, _ in part], [example for _, example in part], "webnlg2017")
            rows[name][split] = {key: scores[key] for key in ("bleu", "coverage", "originality")}
    save_result("ablations", rows)


if __name__ == "__main__":
    main()
