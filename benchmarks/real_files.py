"""`describe` on people's own files, against a list of what each paragraph must and must not hold.

The list is TOML. Each `[[file]]` has a `name` relative to the list, a model paragraph as `aim`, and regular
expressions: `topic` for the first sentence, `says` for what the text must hold, and `never` for what it must not.
"""

import argparse
import re
import tomllib
from pathlib import Path
from typing import Any

import sacrebleu
from harness import save_result

from kg2text import Description, InputError
from kg2text.describing.running.describer import Describer, make_request
from kg2text.describing.selection.pruning import prune
from kg2text.describing.selection.request import Request
from kg2text.describing.selection.selector import select
from kg2text.graphs.readers import read_document


def passes(file: dict[str, Any], result: Description) -> bool:
    def holds(pattern: str, text: str = result.text) -> bool:
        return bool(re.search(pattern, text, re.IGNORECASE))

    has_topic = any(holds(file["topic"], first.text) for first in result.sentences[:1])
    return has_topic and all(map(holds, file["says"])) and not any(map(holds, file.get("never", [])))


def worded_by_a_pack(paths: list[Path], request: Request) -> float:
    """The percentage of the chosen facts whose predicate a pack lists, and does not merely lend a wording to."""
    facts = []
    for path in paths:
        try:
            selection = next(select(read_document(path), request, path.stem))
        except InputError:
            continue
        prune(selection)
        facts += selection.facts
    return 100 * sum(fact.origin.is_vouched and fact.relation.is_worded for fact in facts) / len(facts)


def measure(files: list[dict[str, Any]], folder: Path, model: str, packs: bool) -> dict[str, Any]:
    paths, request = [folder / file["name"] for file in files], make_request(packs=packs)
    describer = Describer(request, model)
    results = [next(describer.describe([path])) for path in paths]
    written = [(file, each) for file, each in zip(files, results, strict=True) if isinstance(each, Description)]
    undoubted = [(file, each) for file, each in written if not each.doubts]
    texts = [each.text if isinstance(each, Description) else "" for each in results]
    return {
        "refused": len(files) - len(written),
        "passed": sum(passes(*pair) for pair in written),
        "undoubted": len(undoubted),
        "undoubted_and_passed": sum(passes(*pair) for pair in undoubted),
        "chrf": sacrebleu.corpus_chrf(texts, [[file["aim"] for file in files]], beta=1).score,
        "facts_worded_by_a_pack": worded_by_a_pack(paths, request),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("--name", default="real-files", help="what the result is saved as")
    args = parser.parse_args()
    files = tomllib.loads(args.list.read_text(encoding="utf-8"))["file"]
    result = {
        model + ("" if packs else "-no-packs"): measure(files, args.list.parent, model, packs)
        for model in ("template", "general", "small")
        for packs in (True, False)
    }
    save_result(args.name, {"files": len(files), **result})


if __name__ == "__main__":
    main()
