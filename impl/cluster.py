"""Runs on the Dask cluster that joblib is configured for.

They go to its client directly, since joblib waits for ever for a task whose worker has died.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_FUTURES = 1000
LEAST_WAIT = 30  # seconds for a cluster with no workers to get one back


def as_they_finish(
    work: Callable[[Task], Result], tasks: Sequence[Task], backend: Any
) -> Iterator[Result]:
    """Every result that the cluster can give, and then `BrokenExecutor` if some were lost."""
    from distributed import KilledWorker, wait

    client, size = backend.client, math.ceil(len(tasks) / MOST_FUTURES)
    lots = [tasks[start : start + size] for start in range(0, len(tasks), size)]
    options = {"key": "learnlaws", "pure": False} | backend.submit_kwargs
    pending = set(client.map(partial(_each, work), list(map(_Lot, lots)), **options))
    patience, last_seen = max(LEAST_WAIT, backend.wait_for_workers_timeout or 0), time.monotonic()
    is_whole = True
    try:
        while pending and time.monotonic() - last_seen < patience:
            with suppress(TimeoutError, CancelledError):
                wait(pending, timeout=1, return_when="FIRST_COMPLETED")
            for future in [future for future in pending if future.done()]:
                try:
                    yield from future.result(timeout=None if future.status == "error" else patience)
                except (KilledWorker, CancelledError, TimeoutError):
                    is_whole = False
                pending.remove(future)
            if client.status == "running" and client.nthreads():
                last_seen = time.monotonic()
    finally:
        for future in pending:
            future.release()
    if pending or not is_whole:
        raise BrokenExecutor("a worker of the cluster died")


class _Lot:
    """Tasks for one worker. Dask would look inside a list, and take a tuple in it for a call."""

    def __init__(self, tasks: Sequence[Any]) -> None:
        self.tasks = tasks


def _each(work: Callable[[Any], Result], lot: _Lot) -> list[Result]:
    return [work(task) for task in lot.tasks]
