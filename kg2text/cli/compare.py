"""`kg2text compare`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from kg2text.cli import options
from kg2text.models.config import ENCODERS, load_config, parse_settings


def compare(
    context: Context,
    out: Annotated[Path, Option(metavar="DIR", help="Where runs, tables and plots go. A second start goes on there.")],
    encoders: Annotated[
        list[str],
        Option(
            "--encoder",
            metavar="NAME|module:Class ...",
            help=f"{', '.join(ENCODERS)}, or your own layer or model. The baseline always runs.",
        ),
    ],
    data: Annotated[
        str | None, Option(metavar="NAME|probes", help="A public data set, in place of --train, --dev and --test.")
    ] = None,
    root: options.Root = None,
    train_path: options.TrainPath = None,
    dev_path: options.DevPath = None,
    test_path: Annotated[
        str | None, Option("--test", metavar="PATH", help="The data that the table is scored on.")
    ] = None,
    config: Annotated[
        str | None,
        Option("--config", metavar="CONFIG", help="The rest of the model; by default the task's own."),
    ] = None,
    settings: options.Settings = None,
    protocol: Annotated[
        str | None,
        Option(metavar="NAME", help="As in evaluate. By default the data set's, or the config's dev_metric."),
    ] = None,
    seeds: Annotated[
        int | None, Option(metavar="N", min=1, help="Runs of each encoder: 3, or for entities 10.")
    ] = None,
    baseline: Annotated[str, Option(metavar="NAME", help="The encoder that the others are set against.")] = "gat",
    rates: Annotated[
        list[float] | None,
        Option("--learning-rate", metavar="RATE", help="One to try; each row takes its best on dev."),
    ] = None,
    steps: Annotated[int | None, Option(metavar="N", min=1, help="Steps of each run, in place of epochs.")] = None,
    encoding: options.Encoding = None,
    device: options.Device = None,
) -> None:
    """Train one model with several graph encoders, and compare each with GAT."""
    options.check_data_options(data, root, encoding)
    changes = parse_settings(settings or [])
    load_config(config or "graphwriter").updated(changes)  # A slip is refused before torch is imported.

    from kg2text.api.examples import read_selected
    from kg2text.comparing import comparison

    if any(":" in name for name in (*encoders, baseline, *context.args)):
        sys.path.append(str(Path.cwd()))  # A user's module is usually in the working folder.
    names = [name.strip() for listed in (*encoders, *context.args) for name in listed.split(",") if name.strip()]
    train, dev, test = (
        None if path is None else read_selected(path, encoding) for path in (train_path, dev_path, test_path)
    )
    table = comparison.compare(
        names, train, dev, test, out, data=data, root=root, config=config, settings=changes, protocol=protocol,
        seeds=seeds, steps=steps, device=device, baseline=baseline, learning_rates=rates or (),
    )  # fmt: skip
    print(table)
    print(f"The table and the plots are in {out}.", file=sys.stderr)
