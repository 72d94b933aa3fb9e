"""One run: one way of sampling, on one testbed, with one seed."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np

from learnlaws.oracle.strategies.questions import NotIndices, Question
from learnlaws.oracle.strategies.seeding import seeded
from learnlaws.practice.augmentation.wrapping import augmented
from learnlaws.practice.stressing.patience import MOST_HANGS, Patience
from learnlaws.practice.stressing.subjects import Asker, Estimator
from learnlaws.practice.stressing.testbeds import Pool, Testbed
from learnlaws.practice.tables import take
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.schedules import ScheduleLike
from learnlaws.support.seeds import SEED_LIMIT, global_seed
from learnlaws.support.watchdog import Hung
from learnlaws.support.wording import described

ALONE, AUGMENTED, RANDOM = ARMS = ("alone", "augmented", "random")
REGRESSION_START = 5

Result = TypeVar("Result")


@dataclass(frozen=True)
class Run:
    """A finished run: its excess risk at each checkpoint, and its queries in order."""

    seed: int
    excess: tuple[float, ...]
    places: tuple[float, ...]
    random: tuple[bool, ...]


@dataclass(frozen=True)
class Failure:
    """A run that could not go on, at the step that would have brought `step` labels, or 0."""

    problem: str
    arm: str
    seed: int
    step: int
    message: str

    def __str__(self) -> str:
        return f"{self.problem}, {self.arm}, seed {self.seed}, step {self.step}: {self.message}"


class _Stopped(Exception):
    def __init__(self, step: int, message: str) -> None:
        self.step, self.message = step, message


@dataclass(frozen=True)
class _Steps:
    """Calls the user's code for one run. Whatever goes wrong there stops that run alone."""

    problem: str
    arm: str
    seed: int
    patience: Patience

    def take(self, step: int, who: str, call: Callable[[], Result]) -> Result:
        try:
            return self.patience.wait_for(call, lambda: str(self.failure(step, who)))
        except Hung as hung:
            self.patience.hangs_in_a_row[self.arm] += 1
            raise _Stopped(step, f"{who} {hung}: if it is only slow, set a timeout") from None
        except NotIndices as error:
            raise _Stopped(step, f"{who}'s reply {error}") from None
        except (Exception, SystemExit) as error:
            raise _Stopped(step, f"{who} raised {described(error)}") from None

    def failure(self, step: int, message: str) -> Failure:
        return Failure(self.problem, self.arm, self.seed, step, message)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What all the runs share. The last checkpoint is the budget."""

    strategy: Any
    estimator: Estimator
    model: Any
    p: ScheduleLike
    batch_size: int
    checkpoints: tuple[int, ...]
    patience: Patience

    def run(self, task: tuple[Testbed, int, str]) -> Run | Failure:
        testbed, seed, arm = task
        steps = _Steps(testbed.name, arm, seed, self.patience)
        if self.patience.hangs_in_a_row[arm] >= MOST_HANGS:
            return steps.failure(0, f"not run, since {MOST_HANGS} runs of this arm hung in a row")
        train = partial(self.estimator.train, seed=seed)
        pool = testbed.pool(np.random.default_rng(seed), train)
        with warnings.catch_warnings(action="ignore"), global_seed(seed):
            try:
                rows, random = self._sample(pool, testbed.classes, steps)
                excess = [self._score(pool, rows[:size], steps) for size in self.checkpoints]
            except _Stopped as stop:
                return steps.failure(stop.step, stop.message)
        self.patience.hangs_in_a_row[arm] = 0
        return Run(seed, tuple(excess), tuple(pool.places[rows].tolist()), tuple(random))

    def _sample(self, pool: Pool, classes: int, steps: _Steps) -> tuple[list[int], list[bool]]:
        """The rows in the order of labelling, and whether each was a random pick."""
        budget, seed, arm = self.checkpoints[-1], steps.seed, steps.arm
        # The pool is in random order, so its first rows are a random sample.
        firsts = np.unique(pool.labels, return_index=True)[1].tolist() if classes else []
        passive = list(dict.fromkeys([*sorted(firsts), *range(budget)]))[:budget]
        if arm == RANDOM:
            return passive, [True] * budget
        rows = passive[: (start := starting_size(self.estimator, len(firsts)))]
        labels = np.full(len(pool.X), UNLABELLED)
        strategy = seeded(self.strategy, seed)
        if arm == AUGMENTED:
            strategy = augmented(strategy, self.p, seed)
        asker = Asker(strategy, self.estimator, self.model, classes, pool.rows, pool.labels)
        step_seeds = np.random.default_rng([seed, 1]).integers(SEED_LIMIT, size=budget).tolist()
        while len(rows) < budget:
            labels[rows] = pool.labels[rows] if classes else rows
            size = min(self.batch_size, budget - len(rows))
            question = Question(pool.X, labels, size, seed=step_seeds[len(rows)])
            reply = steps.take(len(rows) + 1, "the strategy", partial(asker.ask, question))
            rows += _batch(question, *reply)
        random = set(strategy.random_steps if arm == AUGMENTED else ())
        return rows, [step <= start or step in random for step in range(1, budget + 1)]

    def _score(self, pool: Pool, rows: list[int], steps: _Steps) -> float:
        features, labels = take(pool.features, rows), pool.labels[rows]
        train = partial(self.estimator.train, features, labels, seed=steps.seed)
        return steps.take(len(rows), "the estimator", lambda: pool.excess_risk(train()))


def starting_size(estimator: Estimator, classes: int) -> int:
    """One row of each class, and as many more as k-NN needs to predict at all."""
    least = classes or REGRESSION_START
    return max(least, estimator.neighbours(least))


def _batch(question: Question, picks: list[int], strays: list[int]) -> list[int]:
    """The picks, if they are a legal batch."""
    step = len(question.labelled) + 1
    if strays:
        raise _Stopped(step, f"the strategy returned {strays[0]}, which is outside the pool")
    for place, row in enumerate(picks):
        if question.labels[row] != UNLABELLED or row in picks[:place]:
            raise _Stopped(step + place, f"the strategy repeated row {row}")
    if len(picks) != question.batch_size:
        fault = "ran out of pool" if len(picks) < question.batch_size else "overran its batch"
        counts = (
            f"asked for {question.batch_size} of {len(question.offered):,}, it gave {len(picks)}"
        )
        raise _Stopped(step, f"the strategy {fault}: {counts}")
    return picks
