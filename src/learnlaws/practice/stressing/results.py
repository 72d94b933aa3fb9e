"""What `stress` found."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from learnlaws.impl.estimates import Estimate, estimate_mean
from learnlaws.practice.stressing import picture, words
from learnlaws.practice.stressing.runs import ALONE, AUGMENTED, Failure, Run
from learnlaws.practice.stressing.testbeds import Testbed
from learnlaws.practice.stressing.verdicts import INCONCLUSIVE, NO_EVIDENCE, STUCK, Comparison
from learnlaws.support.figures import figure_file, save_figure

BINS = 40


@dataclass(frozen=True)
class Arm:
    """The finished runs of one way of sampling. Random sampling is compared with nothing."""

    runs: tuple[Run, ...]
    comparison: Comparison | None
    _least: float = field(repr=False)  # no excess risk can be lower

    @property
    def curve(self) -> tuple[Estimate, ...]:
        """The mean excess risk at each checkpoint, with its 95% interval."""
        columns = zip(*(run.excess for run in self.runs), strict=True)
        return tuple(estimate_mean(column, within=(self._least, 1)) for column in columns)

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


@dataclass(frozen=True, kw_only=True, repr=False)
class StressReport:
    """Curves, verdicts and failed runs. Index it by a problem's name, and then by an arm's."""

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
        """Of the strategy alone: "stuck" on some problem, or else "inconclusive" if any run is
        missing or there is only one seed, or else "no evidence at this budget"."""
        return self._verdict_on(ALONE)

    @property
    def augmented_verdict(self) -> str:
        return self._verdict_on(AUGMENTED)

    def _verdict_on(self, arm: str) -> str:
        if self.stuck_on(arm):
            return STUCK
        verdicts = {
            each.verdict for found in self.problems.values() for each in found.arms.values()
        }
        return INCONCLUSIVE if self.failures or INCONCLUSIVE in verdicts else NO_EVIDENCE

    def stuck_on(self, arm: str) -> list[str]:
        """The problems on which this arm is stuck."""
        return [name for name, found in self.problems.items() if found[arm].verdict == STUCK]

    def figure(self) -> Any:
        """A matplotlib figure of the curves, and of where the queries went."""
        return picture.figure(self)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Write the figure, as PNG, SVG or PDF by the path's ending."""
        target = figure_file("path", path)
        save_figure(self.figure(), target)

    def __repr__(self) -> str:
        return f"<StressReport of {self.strategy}: {'; '.join(words.conclusions(self))}>"

    def __str__(self) -> str:
        return words.text(self)
