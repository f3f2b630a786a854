"""`kg2text compare`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from kg2text.cli import options


def compare(
    context: Context,
    train_path: options.TrainPath,
    dev_path: options.DevPath,
    test_path: Annotated[str, Option("--test", metavar="PATH", help="The data that the table is scored on.")],
    out: Annotated[Path, Option(metavar="DIR", help="Where runs, tables and plots go. A second start goes on there.")],
    encoders: Annotated[
        list[str],
        Option(
            "--encoder",
            metavar="NAME|module:Class ...",
            help="graph-transformer, gat, gat-residual, gatv2, transformer-conv, gcn, none, or your own layer. "
            "gat always runs.",
        ),
    ],
    config: Annotated[str, Option("--config", metavar="CONFIG", help="The rest of the model.")] = "graphwriter",
    settings: options.Settings = None,
    protocol: Annotated[
        str | None, Option(metavar="NAME", help="As in evaluate. By default the config's dev_metric.")
    ] = None,
    seeds: Annotated[int, Option(metavar="N", min=1, help="Runs of each encoder.")] = 3,
    steps: Annotated[int | None, Option(metavar="N", min=1, help="Steps of each run, in place of epochs.")] = None,
    encoding: options.Encoding = None,
    device: options.Device = None,
) -> None:
    """Train one model with several graph encoders, and compare each with GAT."""
    from kg2text.models.config import load_config, parse_settings

    chosen = load_config(config).updated(parse_settings(settings or []))

    from kg2text.comparing import comparison
    from kg2text.examples import read

    if any(":" in name for name in (*encoders, *context.args)):
        sys.path.append(str(Path.cwd()))  # A user's module is usually in the working folder.
    names = [name.strip() for listed in (*encoders, *context.args) for name in listed.split(",") if name.strip()]
    train, dev, test = (read(path, encoding=encoding) for path in (train_path, dev_path, test_path))
    print(
        comparison.compare(
            names, train, dev, test, out, config=chosen, protocol=protocol, seeds=seeds, steps=steps, device=device
        )
    )
    print(f"The table and the plots are in {out}.", file=sys.stderr)
