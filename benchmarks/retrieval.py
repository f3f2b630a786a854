"""How long it takes to index WebNLG 2017's 18,102 training texts and to retrieve prototypes for all of them."""

import time

from harness import arguments, save_result, webnlg

from kg2text.models.prototypes import Prototype, Prototypes


def main() -> None:
    examples = webnlg(arguments(__doc__).parse_args().data, "webnlg2017", "train")
    entries = [Prototype(r.text, e.graph.named_triples(), [], []) for e in examples for r in e.references]
    started = time.perf_counter()
    found = Prototypes(entries).by_description()
    seconds = time.perf_counter() - started
    save_result("retrieval", {"texts": len(entries), "with_a_prototype": sum(map(bool, found)), "seconds": seconds})


if __name__ == "__main__":
    main()
