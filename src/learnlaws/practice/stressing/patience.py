"""How long a step of a run may take before it counts as a hang."""

import os
import time
import uuid
from collections import Counter
from collections.abc import Callable
from contextlib import nullcontext
from functools import lru_cache
from typing import Any, TypeVar

from learnlaws.support.watchdog import Hung, exiting_if_stuck, within

Result = TypeVar("Result")

TIMES_SLOWEST = 100
LEAST_SECONDS, LEAST_AFTER_A_HANG = 30, 2
MOST_HANGS = 3  # in a row, before an arm is given up


class Patience:
    """The caller's `timeout`, or else far longer than the slowest step that has finished.

    Each worker process has one for all the runs of an experiment, so it waits in full only once.
    """

    def __init__(self, timeout: float | None) -> None:
        self.timeout, self.slowest, self.has_hung = timeout, 0.0, False
        self.hangs_in_a_row: Counter[str] = Counter()
        self._experiment, self._home = uuid.uuid4(), os.getpid()

    @property
    def seconds(self) -> float:
        least = LEAST_AFTER_A_HANG if self.has_hung else LEAST_SECONDS
        return self.timeout or max(least, round(TIMES_SLOWEST * self.slowest))

    def wait_for(self, step: Callable[[], Result], what: Callable[[], str]) -> Result:
        start = time.monotonic()
        try:
            with nullcontext() if os.getpid() == self._home else exiting_if_stuck():
                result = within(self.seconds, step, what)
        except Hung:
            self.has_hung = True
            raise
        self.slowest = max(self.slowest, time.monotonic() - start)
        return result

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_a_worker, (self._experiment, self._home, self.timeout), self.slowest

    def __setstate__(self, slowest: float) -> None:
        self.slowest = max(self.slowest, slowest)


@lru_cache(maxsize=16)
def _in_a_worker(experiment: uuid.UUID, home: int, timeout: float | None) -> Patience:
    patience = Patience(timeout)
    patience._experiment, patience._home = experiment, home
    return patience
