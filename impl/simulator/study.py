"""Many independent runs, and the mean risk along the way."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.impl.estimates import Estimate, estimate_mean
from learnlaws.impl.parallel import read_jobs, run_all
from learnlaws.impl.points import Floats
from learnlaws.impl.simulator.parameters import Setting, Size, read_setting
from learnlaws.impl.simulator.run import run_once
from learnlaws.spec.active.inputs import listed
from learnlaws.spec.arguments import InputError, Number
from learnlaws.spec.schedules import ScheduleLike, read_size
from learnlaws.support.seeds import derive_seeds, read_seed

MOST_RUNS, MOST_RISKS = 10**6, 10**8


@dataclass(frozen=True, eq=False)
class Study:
    """Many runs of one setting: `risks[r, c]` is the risk of run r after `checkpoints[c]` queries.

    It holds the runs that finished, which after Ctrl-C are fewer than `runs_asked`.
    `simulate(..., seed=seeds[r])` gives run r in full.
    """

    setting: Setting = field(repr=False)
    seed: int
    runs_asked: int
    interrupted: bool
    checkpoints: tuple[int, ...]
    seeds: tuple[int, ...] = field(repr=False)
    risks: Floats = field(repr=False)

    @cached_property
    def curve(self) -> tuple[Estimate, ...]:
        """The mean risk at each checkpoint, with its 95% interval."""
        return tuple(estimate_mean(risks, within=self.setting.risk_range) for risks in self.risks.T)

    @property
    def risk(self) -> Estimate:
        """The mean risk after all n queries."""
        return self.curve[-1]


def simulate_many(
    n: Size,
    m: Size | None = None,
    *,
    runs: Size,
    pool: ArrayLike | None = None,
    eta: Number | str = 0.2,
    p: ScheduleLike = "1/i",
    k: ScheduleLike = 1,
    seed: Size = 0,
    checkpoints: Iterable[Size] | None = None,
    jobs: int | None = None,
) -> Study:
    """Repeat `simulate` through joblib, and keep each run's risk at the checkpoints and at n.

    The checkpoints are by default 1, 2, 5, 10, 20, ... from k up. The result depends on the seed,
    never on the workers. Ctrl-C gives the runs that have finished, and is raised if none has.

    >>> study = simulate_many(n=100, m=10_000, eta=0.1, runs=200)
    >>> study.risk.low < 0.72 < study.risk.high
    True
    """
    count, seed = read_size("runs", runs, at_most=MOST_RUNS), read_seed(seed)
    jobs = read_jobs(jobs)
    setting = read_setting(n, m, pool, eta, p, k)
    steps = _read_checkpoints(checkpoints, setting)
    if count * len(steps) > MOST_RISKS:
        raise InputError(f"runs times checkpoints must be at most {MOST_RISKS:,}")
    seeds = [seed, *derive_seeds(seed, count - 1)]
    work = partial(_risks_of_run, setting, steps)
    batch = run_all(work, seeds, jobs=jobs, label="runs", thread_safe=True)
    if not batch.results:
        raise KeyboardInterrupt
    finished = tuple(seeds[index] for index in batch.results)
    risks = np.array(list(batch.results.values()))
    return Study(setting, seed, count, batch.interrupted, steps, finished, risks)


def _risks_of_run(setting: Setting, steps: tuple[int, ...], seed: int) -> Floats:
    return run_once(setting, seed).risks(steps)


def _read_checkpoints(checkpoints: Iterable[Size] | None, setting: Setting) -> tuple[int, ...]:
    n, k = setting.n, setting.k
    if checkpoints is None:
        rounds = (digit * 10**power for power in range(len(str(n))) for digit in (1, 2, 5))
        return (*(step for step in rounds if k <= step < n), n)
    given = listed("checkpoints", checkpoints)
    return tuple(sorted({n, *(read_size("checkpoints", c, at_least=k, at_most=n) for c in given)}))
