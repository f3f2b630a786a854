"""The graphs that a command is given."""

from pathlib import Path
from typing import TYPE_CHECKING

from typer import BadParameter

from kg2text.cli.output import warn
from kg2text.common.errors import InputError

if TYPE_CHECKING:
    from kg2text.describing.running.collection import Collection
    from kg2text.describing.selection.request import Request
    from kg2text.graphs.readers.document import ReadOptions


def sources_of(files: list[str], store: Path | None, endpoint: str | None, user_agent: str | None) -> list[object]:
    from kg2text.graphs.readers import files_in

    given = bool(files) + (store is not None) + (endpoint is not None)
    if not given:
        raise BadParameter("give a FILE, --store DIR or --endpoint URL")
    if given > 1:
        raise InputError("give files, --store or --endpoint, and only one of the three")
    if user_agent is not None and endpoint is None:
        raise InputError("--user-agent is sent to a server, so it needs --endpoint")
    if store is not None:
        from kg2text.describing.running.store.store import Store

        return [Store(store)]
    if endpoint is not None:
        from kg2text.describing.running.endpoint.endpoint import Endpoint

        return [Endpoint(endpoint) if user_agent is None else Endpoint(endpoint, user_agent=user_agent)]
    return [file for path in files for file in files_in(path) or [path]]


def collection_of(sources: list[object], together: bool, request: "Request", reading: "ReadOptions") -> "Collection":
    """For a command that works on one graph. The reader's warnings are printed."""
    from kg2text.describing.running.collection import Collection
    from kg2text.describing.running.inputs import Together

    if len(sources) > 1 and not together:
        raise InputError("it works on one graph; add --together to read these files as one")
    collection = Collection.of(Together.of(sources) if together else sources[0], request, reading)
    for warning in collection.job.remarks.warnings:
        warn(f"{collection.job.name}: {warning}")
    return collection
