"""The command line: argument parsing and printing only. Each command imports what it needs when it runs."""

import atexit
import errno
import gc
import os
import sys
import warnings
from typing import NoReturn

import typer

from kg2text.cli import check, compare, describe, download, draft, index, inspect, models, pair, serve
from kg2text.cli.output import complain, warn
from kg2text.common.errors import InputError

_ALLOCATOR_MARKS = ("DefaultCPUAllocator", "out of memory")
_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF)

app = typer.Typer(
    help="Knowledge graphs in, paragraphs out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    describe.describe, inspect.inspect, draft.draft, check.check, serve.serve,
    pair.pair, models.train, models.generate, models.evaluate,
):  # fmt: skip
    app.command()(command)
app.command(context_settings={"allow_extra_args": True})(compare.compare)  # `--encoder gat gcn`
app.command()(download.download)
app.command()(index.index)


def main() -> None:
    gc.set_threshold(500_000)  # Importing torch and reading a dump make millions of objects, and almost no garbage.
    atexit.register(gc.freeze)  # Python's last look for garbage among them would take a second.
    if sys.stderr is None:  # Or `print` would put the warnings among the results.
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    if sys.stdout is None:
        _fail("standard output is closed")
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    warnings.showwarning = lambda message, *_, **__: warn(str(message))
    warnings.filterwarnings("ignore", module="torch")
    try:
        _run()
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        _fail(_cause(error))
    except (MemoryError, RuntimeError) as error:
        # torch's allocators raise a RuntimeError, and torch may not be imported here.
        if isinstance(error, RuntimeError) and not any(mark in str(error) for mark in _ALLOCATOR_MARKS):
            raise
        _fail("out of memory; give a smaller input, or use a machine with more")


def _run() -> None:
    try:
        app(prog_name="kg2text")
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # Typer ends without a word.
            raise stop.__context__ from None
        sys.stdout.flush()  # A full disk may show only now.
        raise


def _cause(error: OSError) -> str:
    if error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, BrokenPipeError):
        return "standard output was closed before all was written"
    return f"the output cannot be written: {error.strerror}" if error.errno in _WRITE_ERRORS else str(error)


def _fail(message: str) -> NoReturn:
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:  # Python would try again as it exits, and print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    complain(message)
    sys.exit(1)
