"""What the packs hold; and a random draw of their entries beside the vocabularies' definitions, for a judge."""

import gzip
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import HERE, arguments, save_result

from kg2text.describing.lexicon.loading import core_relations, load_pack, pack_names
from kg2text.describing.reading.literals import PROSE
from kg2text.graphs.terms import is_iri, one_spelling

sys.path.append(str(HERE.parent / "tests"))
from pack_samples import entries, sentences


def counts() -> dict[str, Any]:
    """A property is a whole IRI, so paths and a table's words are not counted."""
    worded = {name: {key for key, _ in entries(name) if is_iri(key)} for name in pack_names()}
    classes = {key for name in pack_names() for key, own in load_pack(name).classes.items() if own.noun and is_iri(key)}
    return {
        "packs": len(worded),
        "relations": len(core_relations()),
        "properties": len(set().union(*worded.values())),
        "classes": len(classes),
        "properties_by_pack": {name: len(keys) for name, keys in worded.items() if keys},
    }


def definitions(folder: Path) -> dict[str, str]:
    def records(name: str) -> Iterator[dict[str, Any]]:
        with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
            yield from map(json.loads, file)

    found = {f"http://www.wikidata.org/prop/direct/{each['pid']}": each for each in records("wikidata_properties")}
    found |= {one_spelling(each["iri"]): each for each in records("terms")}
    fields = ("label", "description", "comment", "domain", "range")
    return {iri: {key: each[key] for key in fields if each.get(key)} for iri, each in found.items()}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--draw", type=int, metavar="SEED", help="print 200 entries, as JSON lines")
    args = parser.parse_args()
    if args.draw is None:
        save_result("packs", counts())
        return
    known = definitions(args.data / "vocabularies")
    pool = [(key, relation) for name in pack_names() for key, relation in entries(name) if key in known]
    pool = [(key, relation) for key, relation in pool if relation.object != PROSE]  # Prose is quoted, not worded.
    for key, relation in random.Random(args.draw).sample(pool, 200):
        print(json.dumps({"term": key, **known[key], "says": sentences(relation)[0]}, ensure_ascii=False))


if __name__ == "__main__":
    main()
