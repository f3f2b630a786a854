"""`describe` on WebNLG 2020's 1,779 test graphs, and on the 500 open-domain records of DART's test split."""

import time
from collections.abc import Sequence
from typing import Any

from faithfulness import dropped_and_invented
from harness import HERE, arguments, open_domain, save_outputs, save_result, webnlg
from train_bundled import CONFIGS, HELD_OUT

from kg2text.describing.running.describer import Describer, make_request
from kg2text.graphs import Example
from kg2text.metrics.scores import evaluate


def measure(model: str, examples: Sequence[Example], packs: bool = True) -> tuple[list[str], dict[str, Any]]:
    started = time.process_time()
    results = list(Describer(make_request(packs=packs), model).describe(examples))
    seconds = time.process_time() - started
    texts = [result.text for result in results]
    writers = [sentence.by for result in results for sentence in result.sentences for _ in sentence.facts]
    faults = [dropped_and_invented(*pair) for pair in zip(texts, examples, strict=True)]
    return texts, {
        **evaluate(texts, examples, "webnlg2020", ter=False),
        "graphs_a_cpu_second": len(examples) / seconds,
        "facts_by_model": 100 * writers.count("model") / len(writers),
        "dropped": [name for dropped, _ in faults for name in dropped],
        "invented": [word for _, invented in faults for word in invented],
    }


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("part", choices=["general", "small", "t5", "template", "held-out", "read-back"])
    parser.add_argument("systems", nargs="*", default=["winner", "small"], help="those to read back")
    args = parser.parse_args()
    if args.part == "held-out":
        dev = webnlg(args.data, "webnlg2020", "dev")
        splits = {
            "seen": [e for e in dev if e.category not in HELD_OUT],
            "held_out": [e for e in dev if e.category in HELD_OUT],
        }
        model = str(args.runs / "small-held-out")
        save_result("webnlg2020-held-out", {name: measure(model, examples)[1] for name, examples in splits.items()})
        return
    test = webnlg(args.data, "webnlg2020", "test")
    if args.part == "read-back":
        for system in args.systems:
            winner = args.data / "published-outputs" / "webnlg2020.amazon.txt"
            path = winner if system == "winner" else HERE / "outputs" / "webnlg2020" / f"{system}.txt"
            texts = path.read_text(encoding="utf-8").split("\n")[: len(test) : 6]
            save_result(
                f"webnlg2020-read-back-{system}", {"read_back": evaluate(texts, test[::6], read_back=True)["read_back"]}
            )
        return
    system, result = CONFIGS.get(args.part, args.part), {}
    for name, examples in (("test", test), ("dart", open_domain(args.data / "dart" / "dart-v1.1.1-full-test.xml"))):
        texts, result[name] = measure(args.part, examples)
        save_outputs("webnlg2020", system if name == "test" else f"dart-{system}", texts)
    result["test_no_packs"] = measure(args.part, test, packs=False)[1]
    save_result(f"webnlg2020-{system}", result)


if __name__ == "__main__":
    main()
