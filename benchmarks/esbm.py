"""`compare` on ESBM: which of a topic's statements people would put in a summary. No pack is used."""

import json

from harness import HERE, arguments, save_result

import kg2text
from kg2text.common.files import write_atomically

ENCODERS = ("graph-transformer", "gat", "none")  # The first one's summaries are kept.


def main() -> None:
    args = arguments(__doc__).parse_args()
    out = args.runs / "esbm"
    table = kg2text.compare(ENCODERS, out=out, data="esbm", root=args.data)
    save_result("esbm", {row["encoder"]: row for row in table.rows})
    records = list(map(json.loads, (out / ENCODERS[0] / "seed-0" / "test.txt").read_text().splitlines()))
    (HERE / "outputs" / "esbm").mkdir(exist_ok=True)
    for name in ("cross-validated", "transfer"):
        lines = (json.dumps({"eid": each["eid"], "top5": each[name][0], "top10": each[name][1]}) for each in records)
        write_atomically(HERE / "outputs" / "esbm" / f"{name}.jsonl", "".join(line + "\n" for line in lines))
    print(table)


if __name__ == "__main__":
    main()
