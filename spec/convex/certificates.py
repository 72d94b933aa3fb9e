"""How far a function is from the optimum: the Fenchel gap, in exact arithmetic or enclosed.

Feasible multipliers bound the optimum from below, and any function bounds it from above. A solver
only suggests them: bad suggestions leave the answer undecided, never wrong.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from learnlaws.spec.arguments import InputError, Number, non_negative
from learnlaws.spec.convex.feasibility import made_feasible
from learnlaws.spec.convex.problems import Problem
from learnlaws.spec.enclosure import enclose
from learnlaws.spec.logic import Vector
from learnlaws.spec.reading import instance_of, read_vector, reads, vector_of


@dataclass(frozen=True)
class Certificate:
    """A function's objective, beside exact bounds on the optimum: lower ≤ optimum ≤ upper.

    `certified` means that the function is within the tolerance of the optimum, and `refuted` that
    it is not: `better` then shows it. `multipliers` give the lower bound. An objective that is
    irrational is rounded up, by about 1e-38 of its terms.
    """

    outcome: Literal["certified", "refuted", "undecided"]
    objective: Fraction
    lower: Fraction
    upper: Fraction
    better: Any
    multipliers: tuple[Fraction, ...] = field(repr=False)

    @property
    def relative_gap(self) -> Fraction | float:
        """At most this share of the optimum separates the function from it. May be infinite."""
        return _excess(self.objective, self.lower)

    @property
    def relative_shortfall(self) -> Fraction | float:
        """At least this share of the optimum separates the function from it."""
        return _excess(self.objective, self.upper)

    def __bool__(self) -> bool:
        raise TypeError("a certificate has three outcomes: compare its .outcome")

    def __str__(self) -> str:
        low, high = float(min(self.relative_shortfall, 1e300)), self.relative_gap
        high = float(high) if high < 1e300 else float("inf")
        return f"{self.outcome}: the relative gap lies between {low:.2g} and {high:.2g}"


def _excess(objective: Fraction, optimum: Fraction) -> Fraction | float:
    if optimum:
        return objective / optimum - 1
    return float("inf") if objective else Fraction(0)


def _require_admitted(problem: Problem, f: Any) -> None:
    if not problem.admits(f):
        raise InputError("f has an intercept, and the problem has none")


@reads(
    _require_admitted,
    problem=instance_of(Problem),
    multipliers=read_vector,
    rivals=vector_of(instance_of(object)),
    tolerance=non_negative,
    absolute=non_negative,
)
def dual_certificate(
    problem: Problem,
    f: Any,
    multipliers: Vector,
    rivals: Iterable[Any] = (),
    *,
    tolerance: Number = 1e-6,
    absolute: Number = 0,
) -> Certificate:
    """Decide whether objective(f) ≤ (1 + tolerance)·optimum + absolute, from untrusted hints.

    >>> from learnlaws.spec.practical.linear import Linear, Sample, svm_problem
    >>> problem = svm_problem(Sample([[-1], [1]], [-1, 1]), w=1)
    >>> dual_certificate(problem, Linear([0.5], 0.25), multipliers=[-0.5, 0.5], tolerance=0).outcome
    'certified'
    >>> dual_certificate(problem, Linear([1]), multipliers=[0, 0], rivals=[Linear([0.5])]).outcome
    'refuted'
    """
    objective = enclose(problem.objective(f))
    feasible = made_feasible(problem, multipliers)
    if not problem.is_dual_feasible(feasible):
        raise AssertionError("the repaired multipliers are not feasible")
    if (lower := enclose(problem.lower_bound(feasible)).lower) < 0:
        lower, feasible = Fraction(0), (Fraction(0),) * len(feasible)

    upper, better = objective.upper, None
    for rival in rivals:
        if rival != f and problem.admits(rival):
            upper, better = min((upper, better), _valued(problem, rival), key=lambda pair: pair[0])

    outcome: Literal["certified", "refuted", "undecided"] = "undecided"
    if objective.upper <= (1 + tolerance) * lower + absolute:
        outcome = "certified"
    elif objective.lower > (1 + tolerance) * upper + absolute:
        outcome = "refuted"
    return Certificate(outcome, objective.upper, lower, upper, better, feasible)


def _valued(problem: Problem, f: Any) -> tuple[Fraction, Any]:
    return enclose(problem.objective(f)).upper, f
