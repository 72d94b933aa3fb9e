"""How far a linear function is from the optimum, by weak duality in exact arithmetic.

Feasible multipliers, one for each row, bound the optimum from below, and any function bounds it
from above. A solver only suggests them: bad suggestions leave the answer undecided, never wrong.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, cast

from learnlaws.spec.arguments import InputError, Number, non_negative
from learnlaws.spec.learners.linear import Linear, LinearProblem
from learnlaws.spec.learners.sample import dot, read_vector, require, require_length
from learnlaws.spec.logic import (
    Value,
    Vector,
    all_of,
    divide,
    entry,
    for_all,
    implies,
    total,
)


def is_in_box(problem: LinearProblem, y: Value, cost: Value, multiplier: Value) -> Value:
    """Whether a row with this feedback and cost can take the multiplier."""
    bounded = implies(cost == 0, multiplier == 0) if problem.squared else abs(multiplier) <= cost
    return all_of(bounded, problem.epsilon is not None or y * multiplier >= 0)


def gain(problem: LinearProblem, y: Value, cost: Value, multiplier: Value) -> Value:
    """What a row adds to the bound: cost·loss ≥ gain − multiplier·f(x), whatever f(x) is."""
    amount = multiplier * y
    if problem.epsilon is not None:
        amount = amount - problem.epsilon * abs(multiplier)
    return amount - divide(multiplier * multiplier, 4 * cost) if problem.squared else amount


def imbalance(problem: LinearProblem, multipliers: Vector) -> Value:
    return total(0, problem.sample.size, lambda i: entry(multipliers, i))


def is_dual_feasible(problem: LinearProblem, multipliers: Vector) -> Value:
    """Each multiplier is in its box and, if the intercept is free, they sum to 0."""

    def boxed(i: Value) -> Value:
        return is_in_box(problem, problem.sample.y(i), problem.row_cost(i), entry(multipliers, i))

    balanced = problem.intercept_scaling is not None or imbalance(problem, multipliers) == 0
    return all_of(for_all(0, problem.sample.size, boxed), balanced)


def total_gain(problem: LinearProblem, multipliers: Vector) -> Value:
    def row_gain(i: Value) -> Value:
        return gain(problem, problem.sample.y(i), problem.row_cost(i), entry(multipliers, i))

    return total(0, problem.sample.size, row_gain)


def lower_bound(problem: LinearProblem, multipliers: Vector) -> Value:
    """The dual objective. For feasible multipliers no function's objective is below it."""
    pull = problem.sample.combination(multipliers)
    squared_pull = dot(pull, pull)
    if problem.intercept_scaling is not None:
        on_intercept = problem.intercept_scaling * imbalance(problem, multipliers)
        squared_pull = squared_pull + on_intercept * on_intercept
    return total_gain(problem, multipliers) - divide(squared_pull, 4 * problem.penalty)


def made_feasible(problem: LinearProblem, suggested: Vector) -> tuple[Fraction, ...]:
    """Any numbers, clipped to their boxes and then shrunk until they balance."""
    size = problem.sample.size
    suggested = require_length("multipliers", read_vector("multipliers", suggested), size, "rows")
    multipliers = [_clipped(problem, i, entry(suggested, i)) for i in range(size)]
    excess = sum(multipliers) if problem.intercept_scaling is None else 0
    for i, multiplier in enumerate(multipliers):
        if multiplier * excess > 0:
            cut = min(multiplier, excess, key=abs)
            multipliers[i], excess = multiplier - cut, excess - cut
    return tuple(map(Fraction, multipliers))


def _clipped(problem: LinearProblem, i: int, multiplier: Value) -> Value:
    cost = problem.row_cost(i)
    if not cost or (problem.epsilon is None and multiplier * problem.sample.y(i) < 0):
        return 0
    return multiplier if problem.squared else max(-cost, min(multiplier, cost))


@dataclass(frozen=True)
class Certificate:
    """A function's objective, beside exact bounds on the optimum: lower ≤ optimum ≤ upper.

    `certified` means that the function is within the tolerance of the optimum, and `refuted` that
    it is not: `better` then shows it. `multipliers` give the lower bound.
    """

    outcome: Literal["certified", "refuted", "undecided"]
    objective: Fraction
    lower: Fraction
    upper: Fraction
    better: Linear | None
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


def dual_certificate(
    problem: LinearProblem,
    f: Linear,
    multipliers: Vector,
    rivals: Iterable[Linear] = (),
    *,
    tolerance: Number = 1e-6,
    absolute: Number = 0,
) -> Certificate:
    """Decide whether objective(f) ≤ (1 + tolerance)·optimum + absolute, from untrusted hints.

    >>> from learnlaws.spec.learners.linear import Sample, svm_problem
    >>> problem = svm_problem(Sample([[-1], [1]], [-1, 1]), w=1)
    >>> dual_certificate(problem, Linear([0.5], 0.25), multipliers=[-0.5, 0.5], tolerance=0).outcome
    'certified'
    >>> dual_certificate(problem, Linear([1]), multipliers=[0, 0], rivals=[Linear([0.5])]).outcome
    'refuted'
    """
    factor, extra = 1 + non_negative("tolerance", tolerance), non_negative("absolute", absolute)
    require("f", f, Linear)
    others = read_vector("rivals", rivals, lambda name, rival: require(name, rival, Linear))
    if not require("problem", problem, LinearProblem).penalty:
        raise InputError("the problem has no penalty, and the lower bound needs one")
    if not problem.admits(f):
        raise InputError("f has an intercept, and the problem has none")
    objective = Fraction(problem.objective(f))
    feasible = made_feasible(problem, multipliers)
    if not is_dual_feasible(problem, feasible):
        raise AssertionError("the repaired multipliers are not feasible")
    if (lower := Fraction(lower_bound(problem, feasible))) < 0:
        lower, feasible = Fraction(0), (Fraction(0),) * len(feasible)

    upper, better = objective, None
    for rival in cast(tuple[Linear, ...], others):
        if rival != f and problem.admits(rival) and (value := problem.objective(rival)) < upper:
            upper, better = Fraction(value), rival

    if objective <= factor * lower + extra:
        return Certificate("certified", objective, lower, upper, better, feasible)
    if objective > factor * upper + extra:
        return Certificate("refuted", objective, lower, upper, better, feasible)
    return Certificate("undecided", objective, lower, upper, better, feasible)
