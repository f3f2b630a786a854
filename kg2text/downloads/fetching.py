"""Published files as bytes, each checked against its checksum."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import pooch
import requests
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from kg2text.common.errors import InputError
from kg2text.downloads.catalogue import Remote

RETRIES = 2  # A set is kept only whole, and WebNLG is over a hundred requests.

pooch.get_logger().setLevel("WARNING")  # It would print a line for each file, across the bar.


def fetch(remotes: Mapping[str, Remote], workspace: Path) -> dict[str, bytes]:
    """Nothing stays in `workspace`."""
    columns = BarColumn(), MofNCompleteColumn(), "files", TimeElapsedColumn()
    # pooch's files can be read only by their owner, so they are not the ones that are kept.
    with TemporaryDirectory(dir=workspace) as scratch, Progress(*columns, console=Console(stderr=True)) as progress:
        store = pooch.Pooch(
            scratch,
            base_url="",
            registry={name: remote.sha256 for name, remote in remotes.items()},
            urls={name: remote.url for name, remote in remotes.items()},
            retry_if_failed=RETRIES,
        )
        return {name: _fetch_one(store, name) for name in progress.track(remotes)}


def _fetch_one(store: pooch.Pooch, name: str) -> bytes:
    try:
        return Path(store.fetch(name)).read_bytes()
    except requests.HTTPError as error:
        raise InputError(f"{error}; try again later") from None  # It names the status and the address.
    except requests.RequestException as error:
        cause = f"the connection failed or was cut ({type(error).__name__}); check the network, and try again"
    except ValueError:  # How pooch reports a wrong checksum.
        cause = "what arrived has the wrong checksum, so it was cut or altered on the way; try again"
    raise InputError(f"{store.get_url(name)}: {cause}")
