"""Train a pretrained model with LoRA on WebNLG 2017's training split, and score it on all 1,862 test graphs."""

from harness import arguments, outcome, save_outputs, save_result, webnlg2017

from kg2text import evaluate

SYSTEMS = {
    "t5-small": {"steps": 2700, "evaluations": 1},
    "smollm2-135m": {
        "base_model": "HuggingFaceTB/SmolLM2-135M-Instruct",
        "lora_rank": 16,
        "label_smoothing": 0.0,
        "weight_decay": 0.01,
        "steps": 240,
        "batch_tokens": 600,
        "evaluations": 1,
        "beam": 1,
        "max_length": 120,
    },
}
DEV_STRIDE = 6  # All of the dev split would take a tenth of a run's time.


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("system", choices=SYSTEMS)
    parser.add_argument("--precision", default="bfloat16", help="float32 is faster on a CPU without native bfloat16")
    args = parser.parse_args()
    train, dev, test = webnlg2017(args.data)
    dev, name = dev[::DEV_STRIDE], f"lm-{args.system}"
    run = outcome(args.runs / name, "lm", (train, dev, test), precision=args.precision, **SYSTEMS[args.system])
    save_outputs("webnlg2017", name, run.test)
    dev_bleu = evaluate(run.dev, dev, "webnlg2017", ter=False)["bleu"]
    scores = {"test": evaluate(run.test, test, "webnlg2017"), "dev_bleu": dev_bleu}
    save_result(f"webnlg2017-{name}", scores | run.facts)


if __name__ == "__main__":
    main()
