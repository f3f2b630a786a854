"""`describe` on Rel2Text's test split: one fact at a time, by predicates that WebNLG does not have."""

from harness import arguments, save_outputs, save_result

from kg2text.describing.running.describer import Describer, make_request
from kg2text.graphs import read
from kg2text.metrics.scores import evaluate


def main() -> None:
    test, result = read(arguments(__doc__).parse_args().data / "rel2text" / "test.jsonl.gz"), {}
    for model in ("template", "general", "small"):
        for system, packs in ((model, True), (f"{model}-no-packs", False)):
            texts = [each.text for each in Describer(make_request(packs=packs), model).describe(test)]
            scores = evaluate(texts, test, "rel2text", ter=False)
            result[system] = {key: scores[key] for key in ("bleu", "chrf", "signature")}
            save_outputs("rel2text", system, texts)
    save_result("rel2text", result)


if __name__ == "__main__":
    main()
