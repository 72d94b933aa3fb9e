"""Support by simulation, with stated error rates. It never proves and never refutes.

The tests use Chernoff's bound, so they hold at any sample size for any law within the range.
"""

import math
import zlib
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.proofs.kernel.claims import Claim, Outcome, Unsound
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec.arguments import InputError, integer, rational

FALSE_ALARM = 1e-9
MOST_TESTS = 1000  # so that a whole audit raises a false alarm with chance at most 1e-6
POWER = 0.99
THOROUGH_FACTOR = 4

Sampler: TypeAlias = Callable[[np.random.Generator, int], ArrayLike]


@dataclass(frozen=True)
class MonteCarlo:
    """Tests a bound on the mean of `sample(rng, runs)`, which gives `runs` independent values.

    The `control`, a description and a sampler, must fail the very same test.
    """

    quantity: str
    sample: Sampler
    _: KW_ONLY
    runs: int
    at_least: float | None = None
    at_most: float | None = None
    values_in: tuple[float, float] = (0, 1)
    control: tuple[str, Sampler] | None = None
    method: ClassVar[str] = "monte-carlo"

    def __post_init__(self) -> None:
        integer("runs", self.runs, at_least=1)
        # On an endless range every mean would scale to 0, and no test could fail.
        low, high = (rational("values_in", end) for end in self.values_in)
        if low >= high:
            raise InputError("values_in must be a pair (low, high) with low below high")
        if self.at_least is not None and self.at_most is not None and self.at_least > self.at_most:
            raise InputError("at_least must not be above at_most")

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        runs = self.runs * (THOROUGH_FACTOR if thorough else 1)
        rng = np.random.default_rng(zlib.crc32(f"{claim.id} {self.quantity}".encode()))
        tests = self._tests(runs)
        mean = self._mean(self.sample, rng, runs)
        effect = max(test.detectable for test in tests) * (self.values_in[1] - self.values_in[0])
        facts: dict[str, Any] = {
            "quantity": self.quantity,
            "mean": mean,
            "runs": runs,
            "false_alarm_rate": FALSE_ALARM,
            "detectable_effect": effect,
            "power": POWER,
        }
        sides = {"at least": self.at_least, "at most": self.at_most}
        claimed = " and ".join(f"{k} {float(v):.4g}" for k, v in sides.items() if v is not None)
        summary = (
            f"{self.quantity} should be {claimed}, and was {mean:.4g} over {runs:,} runs "
            f"(false alarms {FALSE_ALARM:.0e}; would detect a miss of {effect:.2g})"
        )
        passed = not any(test.rejects(self._scaled(mean)) for test in tests)
        if self.control is not None:
            name, sampler = self.control
            contrast = self._mean(sampler, rng, runs)
            told_apart = any(test.rejects(self._scaled(contrast)) for test in tests)
            facts |= {"control": name, "control_mean": contrast}
            fate = "rejected, as it must be" if told_apart else "NOT rejected"
            summary += f"; the control, {name}, gave {contrast:.4g} and was {fate}"
            passed = passed and told_apart
        return Outcome(self.method, Verdict.SUPPORTED if passed else Verdict.OPEN, summary, facts)

    def _scaled(self, value: float) -> float:
        low, high = self.values_in
        return float((value - low) / (high - low))

    def _tests(self, runs: int) -> list["_Test"]:
        sides = [
            (at, up) for at, up in ((self.at_most, True), (self.at_least, False)) if at is not None
        ]
        if not sides:
            raise Unsound("a simulation must test at_least or at_most")
        return [_Test(self._scaled(at), up, runs, FALSE_ALARM / len(sides)) for at, up in sides]

    def _mean(self, sampler: Sampler, rng: np.random.Generator, runs: int) -> float:
        values = np.asarray(sampler(rng, runs), dtype=float)
        low, high = self.values_in
        if values.shape != (runs,) or not np.all((low <= values) & (values <= high)):
            raise Unsound(f"the sampler must give {runs} values in [{low}, {high}]")
        return float(values.mean())


class _Test:
    """A one-sided test of a bound on a mean in [0, 1]."""

    def __init__(self, bound: float, upper: bool, runs: int, level: float) -> None:
        self._upper = upper
        bound = self._facing_up(bound)
        if not 0 <= bound < 1 or runs * _divergence(1, bound) <= -math.log(level):
            raise Unsound("no sample of this size could fail the test")
        self._critical = _least_above(bound, lambda x: runs * _divergence(x, bound), level)
        caught = _least_above(
            self._critical, lambda x: runs * _divergence(self._critical, x), 1 - POWER
        )
        self.detectable = caught - bound

    def _facing_up(self, mean: float) -> float:
        return mean if self._upper else 1 - mean

    def rejects(self, mean: float) -> bool:
        return self._facing_up(mean) >= self._critical


def _least_above(low: float, exponent: Callable[[float], float], chance: float) -> float:
    """The least x in (low, 1] at which exp(−exponent(x)) is down to `chance`, by bisection."""
    high = 1.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (low, middle) if exponent(middle) >= -math.log(chance) else (middle, high)
    return high


def _divergence(x: float, y: float) -> float:
    """Kullback and Leibler's divergence between two coins."""
    pairs = ((x, y), (1 - x, 1 - y))
    return sum(a * math.log(a / b) if b > 0 else math.inf for a, b in pairs if a > 0)
