"""Long work, which the page can watch and which gives way to a keystroke."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event, Lock


class SupersededError(Exception):
    """Newer work of the same kind has begun."""


@dataclass(eq=False)
class Work:
    label: str
    is_quiet: Event
    done: int = 0
    is_superseded: bool = False

    def step(self) -> None:
        """Python runs one thread at a time, so work that goes on would halve a preview's speed."""
        self.done += 1
        if not self.is_quiet.is_set():
            self.is_quiet.wait()
        if self.is_superseded:
            raise SupersededError


class Progress:
    def __init__(self) -> None:
        self._running: dict[str, Work] = {}
        self._is_quiet, self._urgent = Event(), Lock()
        self._is_quiet.set()

    @contextmanager
    def long(self, label: str) -> Iterator[Work]:
        """It ends any earlier work with this label."""
        if earlier := self._running.get(label):
            earlier.is_superseded = True
        work = self._running[label] = Work(label, self._is_quiet)
        try:
            yield work
        finally:
            if self._running.get(label) is work:
                del self._running[label]

    @contextmanager
    def urgent(self) -> Iterator[None]:
        """One at a time, while long work waits."""
        with self._urgent:
            self._is_quiet.clear()
            try:
                yield
            finally:
                self._is_quiet.set()

    def end_all(self) -> None:
        for work in list(self._running.values()):
            work.is_superseded = True

    def records(self) -> list[dict[str, object]]:
        return [{"label": each.label, "done": each.done} for each in list(self._running.values())]
