"""Independent runs, spread by joblib."""

import warnings
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from dataclasses import dataclass
from typing import Generic, TypeVar

from learnlaws.spec.arguments import InputError
from learnlaws.spec.schedules import read_size
from learnlaws.support.progress import progress_bar

MOST_JOBS = 1024

Task = TypeVar("Task")
Result = TypeVar("Result")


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
    outlive_workers: bool = False,
) -> Batch[Result]:
    """Do `work` on each task, with a progress bar if there is a `label` for it.

    Ctrl-C stops the workers and returns what has finished, so look at `interrupted`. With
    `outlive_workers` the death of a worker returns what has finished too, where it would raise.
    """
    results: dict[int, Result] = {}
    interrupted = False
    finishing = _as_they_finish(work, tasks, read_jobs(jobs))
    try:
        with progress_bar(label, len(tasks)) as advance, closing(finishing):
            for index, result in finishing:
                results[index] = result
                advance()
    except KeyboardInterrupt:
        interrupted = True
    except BrokenExecutor:
        if not outlive_workers:
            raise
    return Batch(dict(sorted(results.items())), interrupted)


def _as_they_finish(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None
) -> Generator[tuple[int, Result], None, None]:
    from joblib import Parallel, delayed, effective_n_jobs
    from joblib.parallel import get_active_backend

    backend, configured = get_active_backend()
    workers = max(1, min(effective_n_jobs(configured if jobs is None else jobs), len(tasks)))
    return_as = "generator_unordered" if backend.supports_return_generator else "list"
    calls = (delayed(_numbered)(work, index, task) for index, task in enumerate(tasks))
    with warnings.catch_warnings():
        # joblib warns of the tasks that it cancels, which is what an interruption asks for.
        warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning)
        # With psutil installed, a worker that has grown by 300 MB is swapped between two tasks.
        # Nothing is lost, but under -W error the warning would kill the thread that swaps it.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
        yield from Parallel(n_jobs=workers, return_as=return_as)(calls)


def _numbered(work: Callable[[Task], Result], index: int, task: Task) -> tuple[int, Result]:
    return index, work(task)
