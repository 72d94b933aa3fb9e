"""Independent runs, spread by joblib. What they give depends on the seed alone."""

import math
import warnings
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, nullcontext
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from learnlaws.spec.arguments import InputError, integer
from learnlaws.support.progress import progress_bar

MOST_JOBS = 1024

Task = TypeVar("Task")
Result = TypeVar("Result")


def derive_seeds(seed: int, count: int) -> list[int]:
    """Seeds for `count` independent runs. A longer list starts with the shorter one."""
    words = np.random.SeedSequence(integer("seed", seed)).generate_state(count, np.uint64)
    # 53 bits, so that a reader of JSON that has only floats keeps every digit.
    return [int(word) >> 11 for word in words]


def read_jobs(jobs: int | None) -> int | None:
    """A number of workers. −1 is all that there are, and None is what joblib is configured for."""
    if jobs is None:
        return None
    if (jobs := integer("jobs", jobs, at_least=-1, at_most=MOST_JOBS)) == 0:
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
    bar = progress_bar(label, len(tasks)) if label else nullcontext(_no_progress)
    try:
        with bar as advance, closing(finishing):
            for index, result in finishing:
                results[index] = result
                advance()
    except KeyboardInterrupt:
        interrupted = True
    except BrokenExecutor:
        if not outlive_workers:
            raise
    return Batch(dict(sorted(results.items())), interrupted)


def _no_progress() -> None:
    pass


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
        # It also warns when it swaps a worker whose memory has grown, though no task is lost.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
        yield from Parallel(n_jobs=workers, return_as=return_as)(calls)


def _numbered(work: Callable[[Task], Result], index: int, task: Task) -> tuple[int, Result]:
    return index, work(task)


@dataclass(frozen=True)
class Estimate:
    """A mean, its standard error and its Student's t interval. One value gives only the mean."""

    mean: float
    standard_error: float | None
    low: float | None
    high: float | None
    count: int


def estimate_mean(
    values: Iterable[float],
    *,
    confidence: float = 0.95,
    within: tuple[float, float] = (-math.inf, math.inf),
) -> Estimate:
    """The mean of independent values. The interval is cut to the range that they lie `within`.

    >>> estimate = estimate_mean([1, 2, 3])
    >>> estimate.mean, round(estimate.low, 3), round(estimate.high, 3)
    (2.0, -0.484, 4.484)
    """
    sample = np.fromiter(values, float)
    if not len(sample):
        raise InputError("values must not be empty")
    mean = float(np.clip(math.fsum(sample) / len(sample), sample.min(), sample.max()))
    if len(sample) == 1:
        return Estimate(mean, None, None, None, 1)

    from scipy.special import stdtrit

    error = math.sqrt(math.fsum((sample - mean) ** 2) / (len(sample) - 1) / len(sample))
    reach = error * float(stdtrit(len(sample) - 1, (1 + confidence) / 2))
    low, high = max(mean - reach, within[0]), min(mean + reach, within[1])
    return Estimate(mean, error, low, high, len(sample))
