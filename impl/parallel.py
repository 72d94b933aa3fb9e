"""Independent runs, spread by joblib."""

import threading
import warnings
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from learnlaws.impl import cluster
from learnlaws.spec.arguments import InputError
from learnlaws.spec.schedules import read_size
from learnlaws.support.progress import progress_bar

MOST_JOBS = 1024

Task = TypeVar("Task")
Result = TypeVar("Result")

_TURN = threading.RLock()


def read_jobs(jobs: int | str | None) -> int | None:
    """A number of workers. −1 is all that there are, and None is what joblib is configured for."""
    if jobs is None:
        return None
    if (jobs := read_size("jobs", jobs, at_least=-1, at_most=MOST_JOBS)) == 0:
        raise InputError("jobs must be at least 1, or -1 for every core, not 0")
    return jobs


@dataclass(frozen=True)
class Batch(Generic[Result]):
    """The results that came in, by their task's index and in that order."""

    results: dict[int, Result]
    interrupted: bool


def run_all(
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    *,
    jobs: int | None = None,
    label: str | None = None,
    advance: Callable[[], None] = lambda: None,
    outlive_workers: bool = False,
    thread_safe: bool = False,
) -> Batch[Result]:
    """Do `work` on each task, with a progress bar if there is a `label` for it.

    `advance` is called as each task ends, for a bar that spans several batches.
    Ctrl-C stops the workers and returns what has finished, so look at `interrupted`. With
    `outlive_workers` the death of a worker returns what has finished too, where it would raise.
    Unless the work is `thread_safe`, which z3 and the global random generators are not, a process
    does one task at a time.
    """
    results: dict[int, Result] = {}
    interrupted = False
    finishing = _as_they_finish(work, tasks, read_jobs(jobs), thread_safe)
    try:
        with progress_bar(label, len(tasks)) as own_bar, closing(finishing):
            for index, result in finishing:
                results[index] = result
                own_bar()
                advance()
    except KeyboardInterrupt:
        interrupted = True
    except BrokenExecutor:
        if not outlive_workers:
            raise
    return Batch(dict(sorted(results.items())), interrupted)


def _as_they_finish(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None, thread_safe: bool
) -> Generator[tuple[int, Result], None, None]:
    from joblib import Parallel, delayed, effective_n_jobs
    from joblib.parallel import get_active_backend

    do, numbered = partial(_numbered, work, thread_safe), list(enumerate(tasks))
    backend, configured = get_active_backend()
    if jobs == 1 or not tasks or (getattr(backend, "uses_threads", False) and not thread_safe):
        yield from map(do, numbered)
        return
    workers = max(1, min(effective_n_jobs(configured if jobs is None else jobs), len(tasks)))
    if type(backend).__name__ == "DaskDistributedBackend":
        yield from cluster.as_they_finish(do, numbered, backend)
        return
    # multiprocessing's pool waits for ever for a worker that has died, and loky's does not.
    instead = "loky" if type(backend).__name__ == "MultiprocessingBackend" else None
    return_as = "generator_unordered" if instead or backend.supports_return_generator else "list"
    with warnings.catch_warnings():
        # joblib warns of the tasks that it cancels, which is what an interruption asks for.
        warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning)
        # With psutil installed, a worker that has grown by 300 MB is swapped between two tasks.
        # Nothing is lost, but under -W error the warning would kill the thread that swaps it.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
        yield from Parallel(workers, instead, return_as=return_as)(map(delayed(do), numbered))


def _numbered(
    work: Callable[[Task], Result], thread_safe: bool, numbered: tuple[int, Task]
) -> tuple[int, Result]:
    index, task = numbered
    with nullcontext() if thread_safe else _TURN:
        return index, work(task)
