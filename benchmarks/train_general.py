"""Build the bundled model `general`, and set it against the rules alone and against the same network with no edges."""

from pathlib import Path

import safetensors.torch
from general.export import export
from general.fitting import fit, judge_of, scores
from general.labelled import labelled_collections
from general.word_vectors import write_word_vectors
from harness import arguments, save_result

from kg2text.common.files import write_atomically
from kg2text.describing.profile.general.features import Features
from kg2text.describing.profile.general.folder import FOLDER, NETWORK, VECTORS, WEIGHTS
from kg2text.describing.profile.rules import by_rules


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("files", type=Path, help="a folder for each collection of general/labels.toml")
    parser.add_argument("--dev", action="store_true", help="only score, on every fourth of the training collections")
    args = parser.parse_args()
    if not (FOLDER / VECTORS).exists():
        write_word_vectors(FOLDER)
    features, collections = Features.read(FOLDER), list(labelled_collections(args.files))
    train, test = ([each for each in collections if each.is_held_out == wanted] for wanted in (False, True))
    if args.dev:
        names = sorted({each.name for each in train})[::4]
        train, test = ([each for each in train if (each.name in names) == wanted] for wanted in (False, True))
    network = fit(train, features)
    without_edges = judge_of(fit(train, features, has_edges=False), features, has_edges=False)
    judges = {"rules": by_rules, "no_edges": without_edges, "network": judge_of(network, features)}
    result = {name: scores(judge, test) for name, judge in judges.items()}
    if args.dev:
        print(result)
        return
    write_atomically(FOLDER / WEIGHTS, safetensors.torch.save(network.state_dict()))
    export(network, features.graph(train[0].evidence), FOLDER / NETWORK)
    whole = [each for each in test if each.is_whole]
    counts = {"collections": len(whole), "paths": sum(bool(label) for each in whole for label in each.labels)}
    save_result(
        "general-training", {"parameters": sum(each.numel() for each in network.parameters()), **counts, **result}
    )


if __name__ == "__main__":
    main()
