"""Train the bundled model, or with --hold-out the trial model that its recipe is chosen on."""

import shutil

from harness import arguments, open_domain, trained, webnlg

from kg2text.models.folder import CONFIG, VOCABULARY, WEIGHTS, WORDINGS, model_folder

# WebNLG's dev split has no unseen predicates, so the trial model never sees these categories.
HELD_OUT = ("Company", "SportsTeam", "WrittenWork")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--hold-out", action="store_true", help=f"train without {', '.join(HELD_OUT)}")
    args = parser.parse_args()
    train = webnlg(args.data, "webnlg2020", "train") + open_domain(args.data / "dart" / "dart-v1.1.1-full-dev.json")
    dev = webnlg(args.data, "webnlg2020", "dev")
    if args.hold_out:
        train, dev = ([each for each in split if each.category not in HELD_OUT] for split in (train, dev))
        trained(args.runs / "small-held-out", "small", train, dev, epochs=4)
        return
    trained(args.runs / "small", "small", train, dev)
    model_folder("small").mkdir(parents=True, exist_ok=True)
    for name in (CONFIG, VOCABULARY, WEIGHTS, WORDINGS):
        shutil.copyfile(args.runs / "small" / name, model_folder("small") / name)


if __name__ == "__main__":
    main()
