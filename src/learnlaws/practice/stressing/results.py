"""What `stress` found."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlaws.impl.parallel import Estimate, estimate_mean
from learnlaws.practice.stressing.runs import ALONE, AUGMENTED, Failure, Run
from learnlaws.practice.stressing.testbeds import Testbed
from learnlaws.practice.stressing.verdicts import LEVEL, NO_EVIDENCE, STUCK, Comparison
from learnlaws.support import files
from learnlaws.support.figures import figure_file, format_of

BINS = 40
SHOWN_FAILURES = 10
_SHADES = " .:-=+*#"


@dataclass(frozen=True)
class Arm:
    """The finished runs of one way of sampling. Random sampling is compared with nothing."""

    runs: tuple[Run, ...]
    comparison: Comparison | None
    least: float  # no excess risk can be lower

    @property
    def curve(self) -> tuple[Estimate, ...]:
        """The mean excess risk at each checkpoint, with its 95% interval."""
        columns = zip(*(run.excess for run in self.runs), strict=True)
        return tuple(estimate_mean(column, within=(self.least, 1)) for column in columns)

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

    @property
    def verdict(self) -> str | None:
        return self.arms[ALONE].verdict

    @property
    def heading(self) -> str:
        testbed = self.testbed
        risk = "" if testbed.bayes_risk is None else f", {float(testbed.bayes_risk):.3g}"
        return f"pool of {testbed.pool_size:,}; excess over {testbed.baseline}{risk}"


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

    @property
    def verdict(self) -> str:
        """Of the strategy alone: "stuck" on some problem, or "no evidence at this budget"."""
        return STUCK if self.stuck_on(ALONE) else NO_EVIDENCE

    @property
    def augmented_verdict(self) -> str:
        return STUCK if self.stuck_on(AUGMENTED) else NO_EVIDENCE

    def stuck_on(self, arm: str) -> list[str]:
        return [name for name, found in self.problems.items() if found[arm].verdict == STUCK]

    def figure(self) -> Any:
        """A matplotlib figure of the curves, and of where the queries went."""
        from learnlaws.practice.stressing.picture import figure

        return figure(self)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Write the figure, as PNG, SVG or PDF by the path's ending."""
        from learnlaws.practice.stressing.picture import rendered

        target = figure_file("plot", path)
        files.replace(target, rendered(self, format_of(target)))

    def settings(self) -> dict[str, str]:
        facts = {"strategy": self.strategy, "estimator": self.estimator, "guided by": self.model}
        return {name: fact for name, fact in facts.items() if fact} | {
            "budget": f"{self.checkpoints[-1]:,} labels in batches of {self.batch_size:,}",
            "seeds": f"{len(self.seeds):,}, shared by the three arms",
            "augmented": f"p = {self.p}",
            "stuck means": f"no longer falling, and over {self.margin:g} above random sampling "
            f"in a paired test at level {LEVEL}",
        }

    def conclusions(self) -> Iterator[str]:
        for arm in (ALONE, AUGMENTED):
            problems = self.stuck_on(arm)
            yield (
                f"{arm}: {STUCK} on {', '.join(problems)}" if problems else f"{arm}: {NO_EVIDENCE}"
            )
        if self.failures:
            yield f"failed runs: {len(self.failures):,}, left out of the figures"
        if self.interrupted:
            yield "interrupted: the figures are those of the runs that had finished"

    def __repr__(self) -> str:
        return f"<StressReport of {self.strategy}: {'; '.join(self.conclusions())}>"

    def __str__(self) -> str:
        lines = [f"{name:12} {fact}" for name, fact in self.settings().items()]
        for name, finding in self.problems.items():
            lines += ["", f"{name}: {finding.heading}", *self._table(finding)]
        if self.failures:
            lines += ["", *(f"FAILED {failure}" for failure in self.failures[:SHOWN_FAILURES])]
        if (more := len(self.failures) - SHOWN_FAILURES) > 0:
            lines.append(f"and {more:,} more")
        return "\n".join(line.rstrip() for line in [*lines, "", *self.conclusions()])

    def _table(self, finding: Finding) -> Iterator[str]:
        yield "  labels  " + "".join(
            f"{f'{n} ({len(a.runs)})':25}" for n, a in finding.arms.items()
        )
        curves = [arm.curve for arm in finding.arms.values()]
        for at, size in enumerate(self.checkpoints):
            cells = (interval(curve[at]) if curve else "" for curve in curves)
            yield f"  {size:6,}  " + "".join(f"{cell:25}" for cell in cells)
        yield f"  where the queries went, along {finding.testbed.axis} from 0 to 1:"
        for name, arm in finding.arms.items():
            yield f"  {name:10} |{''.join(map(_shade, arm.query_shares))}|"
        for name, arm in finding.arms.items():
            if arm.comparison is not None:
                yield f"  {name:10} {arm.comparison.verdict}: {arm.comparison.reason}"


def interval(estimate: Estimate) -> str:
    if estimate.low is None:
        return f"{estimate.mean:.3f}"
    return f"{estimate.mean:.3f} [{estimate.low:.3f}, {estimate.high:.3f}]"


def _shade(share: float) -> str:
    """Blank for none, "=" for an even share, and a step for each doubling."""
    if not share:
        return _SHADES[0]
    return _SHADES[int(np.clip(4 + round(np.log2(share * BINS)), 1, len(_SHADES) - 1))]
