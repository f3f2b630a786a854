"""Train GraphWriter and its paper's baselines on AGENDA, and score them on its test split beside a template.

Without --train it is a low-resource run, on the validation split and the 100 further rows less a held-out part.
"""

from pathlib import Path

from agenda_template import template
from harness import Outcome, arguments, outcome, save_outputs, save_result

from kg2text import evaluate, read
from kg2text.metrics.repeats import prune, sentences_with_repeat
from kg2text.models.config import load_config, parse_settings

REWRITER_KEYS = ("architecture", "whole_titles", "hide_names", "coverage", "min_length", "max_length")
SYSTEMS = {
    "graphwriter": {},
    "gat": {"encoder": "gat", "gat_variant": "graphwriter", "self_loops": True},
    "entity-writer": {"architecture": "entity-writer"},
    "infer-entity-writer": {"architecture": "infer-entity-writer"},
    "rewriter": {key: getattr(load_config("rewriter"), key) for key in REWRITER_KEYS},
}
HELD_OUT = 100


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--train", type=Path, help="the full training split, preprocessed.train.tsv")
    parser.add_argument("--config", default="graphwriter-agenda", help="graphwriter-paper has the paper's sizes")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--only", choices=SYSTEMS, help="make one run and stop, to use another core")
    args = parser.parse_args()
    validation, extra, test = (
        read(args.data / "agenda" / f"preprocessed.{n}.tsv") for n in ("val", "extra100", "test")
    )
    train, dev = (
        (read(args.train), validation) if args.train else (validation[HELD_OUT:] + extra, validation[:HELD_OUT])
    )
    test_titles = {example.graph.title for example in test}
    train = [example for example in train if example.graph.title not in test_titles]
    setting = "full" if args.train else "low-resource"

    def run(system: str) -> Outcome:
        settings = SYSTEMS[system] | parse_settings(args.set)
        return outcome(args.runs / f"agenda-{setting}-{system}", args.config, (train, dev, test), **settings)

    if args.only:
        run(args.only)
        return
    runs = {"template": Outcome([], [template(example.graph) for example in test], {})}
    result: dict[str, object] = {"training_abstracts": len(train), "comparable_with_the_paper": bool(args.train)}
    for system, (_, written, facts) in (runs | {system: run(system) for system in SYSTEMS}).items():
        pruned = list(map(prune, written))  # The paper scores pruned texts, and counts repeats before that.
        save_outputs("agenda", f"{setting}-{system}", pruned)
        result[system] = (
            evaluate(pruned, test, "agenda") | {"sentences_with_repeat": sentences_with_repeat(written)} | facts
        )
    save_result(f"agenda-{setting}", result)


if __name__ == "__main__":
    main()
