"""Anchor-to-Prototype against the Transformer on Baidu SKE, in our own 80/10/10 split of its public samples."""

import json
import random
from dataclasses import replace
from pathlib import Path

from harness import arguments, outcome, save_outputs, save_result

from kg2text.graphs import Example, read
from kg2text.metrics.protocols import PROTOCOLS
from kg2text.metrics.scores import evaluate, paired_bootstrap

FILES = ("train_data.json", "dev_data.json", "casrel_dev_data.array.json")
FILM = "影视作品"
SYSTEMS = ("anchor-to-prototype", "transformer")
# Chinese needs more subwords, and its 49 predicates are all seen in training.
SETTINGS = {
    "width": 96, "feedforward": 192, "dropout": 0.1, "learning_rate": 0.006, "epochs": 6, "evaluate_every": 6,
    "subwords": 2500, "min_count": 3, "hide_predicates": 0.0, "complete_texts_only": False,
    "dev_metric": "chinese", "naming_reward": 0.0,
}  # fmt: skip


def with_types(example: Example, schemas: dict[str, tuple[str, str]]) -> Example:
    """One of the files has no entity types, but each predicate's schema gives them."""
    graph = example.graph
    types: dict[int, str] = {}
    for subject, predicate, value in graph.triples:
        types.setdefault(subject, schemas[predicate][0])
        types.setdefault(value, schemas[predicate][1])
    entities = tuple(entity._replace(type=entity.type or types[n]) for n, entity in enumerate(graph.entities))
    return replace(example, graph=replace(graph, entities=entities), category=entities[0].type)


def splits(folder: Path) -> tuple[list[Example], list[Example], list[Example]]:
    rows = map(json.loads, (folder / "all_50_schemas").read_text(encoding="utf-8").splitlines())
    schemas = {row["predicate"]: (row["subject_type"], row["object_type"]) for row in rows}
    by_text: dict[str, Example] = {}
    for example in (each for name in FILES for each in read(folder / name) if each.graph.triples):
        by_text.setdefault(example.references[0].text, with_types(example, schemas))
    pool = list(by_text.values())
    random.Random(0).shuffle(pool)
    tenth = len(pool) // 10
    return pool[2 * tenth :], pool[:tenth], pool[tenth : 2 * tenth]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--train-only", choices=SYSTEMS, help="train one system and stop, to use another core")
    args = parser.parse_args()
    train, dev, test = splits(args.data / "ske2019")
    if args.train_only:
        outcome(args.runs / f"chinese-{args.train_only}", args.train_only, (train, dev, test), **SETTINGS)
        return
    films = sum(example.category == FILM for example in test)
    result: dict[str, object] = {"train": len(train), "dev": len(dev), "test": len(test), "test_films": films}
    outputs = {}
    for name in SYSTEMS:
        _, outputs[name], facts = outcome(args.runs / f"chinese-{name}", name, (train, dev, test), **SETTINGS)
        save_outputs("chinese", name, outputs[name])
        result[name] = {
            **evaluate(outputs[name], test, "chinese"),
            "bleu_films": PROTOCOLS["chinese"].bleu_where(outputs[name], test, lambda each: each.category == FILM),
            **facts,
        }
    save_result("chinese", result | {"p_value": paired_bootstrap(*outputs.values(), test, "chinese")})


if __name__ == "__main__":
    main()
