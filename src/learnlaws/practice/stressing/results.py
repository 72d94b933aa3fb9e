"""What `stress` found."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from learnlaws.impl.estimates import Estimate, estimate_mean
from learnlaws.practice.stressing.runs import ALONE, AUGMENTED, Failure, Run
from learnlaws.practice.stressing.testbeds import Testbed
from learnlaws.practice.stressing.verdicts import (
    BEHIND,
    INCONCLUSIVE,
    NO_EVIDENCE,
    STUCK,
    Comparison,
)

BINS = 40


@dataclass(frozen=True)
class Arm:
    """The finished runs of one way of sampling. Random sampling is compared with nothing."""

    runs: tuple[Run, ...]
    comparison: Comparison | None
    _range: tuple[float, float] = field(repr=False)  # of any excess risk

    @property
    def curve(self) -> tuple[Estimate, ...]:
        """The mean excess risk at each checkpoint, with its 95% interval."""
        columns = zip(*(run.excess for run in self.runs), strict=True)
        return tuple(estimate_mean(column, within=self._range) for column in columns)

    @property
    def verdict(self) -> str | None:
        return None if self.comparison is None else self.comparison.verdict

    @property
    def query_shares(self) -> list[float]:
        """The share of the queries in each of `BINS` strips that hold equal parts of the pool."""
        counts = np.histogram([run.places for run in self.runs], BINS, (0, 1))[0]
        return list((counts / max(counts.sum(), 1)).tolist())


@dataclass(frozen=True)
class Finding:
    """The three arms on one problem: "alone", "augmented" and "random"."""

    testbed: Testbed
    arms: Mapping[str, Arm]

    def __getitem__(self, arm: str) -> Arm:
        return self.arms[arm]

    def __iter__(self) -> Iterator[str]:
        return iter(self.arms)

    @property
    def verdict(self) -> str | None:
        return self.arms[ALONE].verdict

    @property
    def is_settled(self) -> bool:
        return all(arm.comparison.settled for arm in self.arms.values() if arm.comparison)


@dataclass(frozen=True, kw_only=True, repr=False)
class Findings:
    """The settings, and what was found on each problem."""

    strategy: str
    estimator: str
    model: str | None
    p: str
    batch_size: int
    margin: float
    seeds: tuple[int, ...]
    checkpoints: tuple[int, ...]
    problems: Mapping[str, Finding]
    failures: tuple[Failure, ...]
    interrupted: bool

    def __getitem__(self, problem: str) -> Finding:
        return self.problems[problem]

    def __iter__(self) -> Iterator[str]:
        return iter(self.problems)

    @property
    def verdict(self) -> str:
        """Of the strategy alone: "stuck" on some problem, or else "behind" on one, or else
        "inconclusive" if any run is missing or there is only one seed, or else "no evidence at this
        budget"."""
        return self._verdict_on(ALONE)

    @property
    def augmented_verdict(self) -> str:
        return self._verdict_on(AUGMENTED)

    def _verdict_on(self, arm: str) -> str:
        for verdict in (STUCK, BEHIND):
            if self.problems_where(arm, verdict):
                return verdict
        verdicts = {
            each.verdict for found in self.problems.values() for each in found.arms.values()
        }
        return INCONCLUSIVE if self.failures or INCONCLUSIVE in verdicts else NO_EVIDENCE

    def problems_where(self, arm: str, verdict: str) -> list[str]:
        return [name for name, found in self.problems.items() if found[arm].verdict == verdict]
