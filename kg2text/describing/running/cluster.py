"""Batches of topics on the workers of Dask's `distributed`, with their results in order."""

import gc
import logging
import pickle
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeVar
from uuid import uuid4

from kg2text.common.errors import InputError, missing_extra
from kg2text.describing.running.job import Outcome, Task
from kg2text.describing.running.writer import Writer
from kg2text.graphs.source import halves

try:
    import dask
    import distributed
except ImportError:
    raise InputError(missing_extra("--jobs or --scheduler", "cluster")) from None

_AHEAD = 4  # Tasks in hand for each worker. Memory grows with these, and not with the collection.
_PATIENCE = 60  # Seconds to wait for a worker.
_ONE_AT_A_TIME = threading.Lock()  # A worker's threads would share a job's caches, and gain nothing.

Other = TypeVar("Other")


@dataclass
class _Parcel:
    """Something that each worker unpacks once. Dask logs a task's arguments, and this may hold a password."""

    packed: bytes = field(repr=False)

    @cached_property
    def content(self) -> Any:
        return pickle.loads(self.packed)

    def __reduce__(self) -> tuple[object, ...]:
        return _Parcel, (self.packed,)


def _kept(parcel: _Parcel) -> _Parcel:
    return parcel


def _work(writer: _Parcel, job: _Parcel, batch: _Parcel) -> list[Outcome]:
    with _ONE_AT_A_TIME:
        return list(writer.content.write(job.content.select(batch.content)))


@contextmanager
def connected(jobs: int, scheduler: str | None) -> Iterator["Cluster"]:
    """The cluster of `scheduler`, or `jobs` new processes that only this machine can reach."""
    settings = {
        "distributed.admin.large-graph-warning-threshold": "1 TB",  # A file's statements go to the workers whole.
        "distributed.worker.profile.enabled": False,
        "distributed.admin.tick.interval": "1s",  # Dask's watch over itself would take a part of the cores.
        "distributed.admin.system-monitor.interval": "10s",
    }
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # What matters of it becomes a record or an error.
    with dask.config.set(settings):
        if scheduler:
            try:
                client = distributed.Client(scheduler, timeout=10, set_as_default=False)
            except (OSError, ValueError):
                raise InputError(f"no Dask scheduler answers at {scheduler}") from None
        else:
            client = distributed.Client(
                n_workers=jobs, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, memory_limit=0,
                scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
                silence_logs=logging.CRITICAL, set_as_default=False,
            )  # fmt: skip
        with client:
            if not scheduler:
                client.run(gc.set_threshold, *gc.get_threshold())  # The command line collects far less often.
            yield Cluster(client)


class _Sent(NamedTuple):
    task: Task
    parcel: "distributed.Future"  # Its job.
    future: "distributed.Future"


class Cluster:
    def __init__(self, client: "distributed.Client") -> None:
        self._client = client

    def _share(self, content: object) -> "distributed.Future":
        """Unlike scattered data, a task's result is made again if its worker dies."""
        return self._client.submit(_kept, _Parcel(pickle.dumps(content)), key=f"parcel-{uuid4().hex}")

    def _count_workers(self) -> int:
        try:
            self._client.wait_for_workers(1, _PATIENCE)
            return len(self._client.nthreads())
        except TimeoutError:
            raise InputError(f"the scheduler has had no worker for {_PATIENCE} s") from None
        except OSError:
            raise InputError("the connection to the scheduler was lost") from None

    def write(self, writer: Writer, stream: Iterable[Task | Other]) -> Iterator[Outcome | Other]:
        """`stream`, with its outcomes in the place of each task. Dask runs a dead worker's tasks again."""
        self._writer, waiting = self._share(writer), deque[_Sent | Other]()
        most, tasks = _AHEAD * self._count_workers(), 0
        for item in self._sent(stream):
            waiting.append(item)
            tasks += isinstance(item, _Sent)
            while waiting and (tasks >= most or not isinstance(waiting[0], _Sent) or waiting[0].future.done()):
                first = waiting.popleft()
                tasks -= isinstance(first, _Sent)
                yield from self._outcomes(first) if isinstance(first, _Sent) else [first]
        for each in waiting:
            yield from self._outcomes(each) if isinstance(each, _Sent) else [each]

    def _sent(self, stream: Iterable[Task | Other]) -> Iterator[_Sent | Other]:
        job = parcel = None
        for item in stream:
            if isinstance(item, Task):
                if item.job is not job:
                    item.job.study(item.batch)
                    job, parcel = item.job, self._share(item.job)
                yield self._send(item, parcel)
            else:
                yield item

    def _send(self, task: Task, parcel: "distributed.Future") -> _Sent:
        batch = _Parcel(pickle.dumps(task.batch))
        return _Sent(task, parcel, self._client.submit(_work, self._writer, parcel, batch, key=f"batch-{uuid4().hex}"))

    def _outcomes(self, sent: _Sent) -> list[Outcome]:
        job, batch = sent.task
        while True:
            try:
                return sent.future.result(timeout=_PATIENCE)
            except TimeoutError:
                self._count_workers()
            except CancelledError:
                raise InputError("the connection to the scheduler was lost") from None
            except ImportError as error:
                raise InputError(f"a worker lacks {error.name}; install the same kg2text there") from None
            except distributed.KilledWorker:  # Several died on this batch, so the topic that does it is sought.
                if batch is None or len(batch) == 1:
                    topic = batch[0] if batch and isinstance(batch[0], str) else ""
                    return [job.failure(InputError("every worker that took it up has died"), topic)]
                parts = (self._send(Task(job, half), sent.parcel) for half in halves(batch))
                return [each for part in parts for each in self._outcomes(part)]
