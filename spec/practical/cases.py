"""Cases: pairs of features and feedback, either observed or given by a hypothesis.

A hypothetical case can equal an observation, and two observations each other, so a case carries
its origin: an observation has a row number, and a hypothetical case has none.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from learnlaws.spec.arguments import InputError, integer, shown
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    choose,
    divide,
    entry,
    for_all,
    in_range,
    is_symbolic,
    length,
    total,
)
from learnlaws.spec.reading import category, function_of, instance_of, reads, vector_of


@dataclass(frozen=True)
class Case:
    """A pair ⟨x, y⟩. Where `feature` is set, x is that one coordinate, as in section 7."""

    x: Vector
    y: Value
    row: Value | None = None
    weight: Value = 1
    feature: Value | None = None

    @property
    def is_observation(self) -> bool:
        return self.row is not None


@dataclass(frozen=True)
class Constant:
    """The hypothesis that gives one value everywhere."""

    value: Value

    def __call__(self, x: Vector) -> Value:
        return self.value


def _require_callable(f: Function) -> None:
    if not callable(f):
        raise InputError(f"f must be a function of (x), not {shown(f)}")


def _require_feature(feature: Value | None, dimension: Value) -> None:
    if feature is not None and not is_symbolic(feature, dimension):
        integer("feature", feature, at_most=dimension - 1)


@reads(
    _require_callable,
    lambda feature, x: _require_feature(feature, length(x)),
    x=vector_of(category),
)
def hypothetical(f: Function, x: Vector, feature: Value | None = None) -> Case:
    """The case ⟨x, f(x)⟩."""
    x = _part(x, feature)
    return Case(x, category("f(x)", f(x)), feature=feature)


def observation(sample: Sample, row: Value, feature: Value | None = None) -> Case:
    """The case in one row of the training set."""
    return Case(_part(sample.x(row), feature), sample.y(row), row, sample.weight(row), feature)


def _part(x: Vector, feature: Value | None) -> Vector:
    return x if feature is None else (entry(x, feature, 0),)


def is_genuine(case: Case, f: Function, sample: Sample) -> Value:
    """Whether the case lies where its origin says: in the training set, or on the graph of f."""
    if not case.is_observation:
        return case.y == f(case.x)
    seen = observation(sample, case.row, case.feature)
    same_x = for_all(0, length(seen.x), lambda j: entry(case.x, j) == entry(seen.x, j))
    same_size = length(case.x) == length(seen.x)
    return all_of(in_range(case.row, 0, sample.size), same_size, same_x, case.y == seen.y)


def anything(_: Value) -> bool:
    return True


@dataclass(frozen=True)
class Cases:
    """The cases `at(i)`, for each i below `size` that is `included`. Iterable on plain values."""

    size: Value
    at: Function
    included: Function = anything

    def __iter__(self) -> Iterator[Case]:
        return (self.at(i) for i in range(self.size) if self.included(i))

    def share(self, i: Value, amount: Function) -> Value:
        """What case i adds to a total: `amount(case)` times its weight, if it is included."""
        case = self.at(i)
        return choose(self.included(i), case.weight * amount(case), 0)

    def total(self, amount: Function) -> Value:
        return total(0, self.size, lambda i: self.share(i, amount))

    def mean(self, amount: Function) -> Value:
        """The mean of `amount(case)`, and 0 if there is no case."""
        return divide(self.total(amount), self.total(lambda _: 1), 0)


def listed(cases: Iterable[Case]) -> Cases:
    """Any collection of cases, as `Cases`."""
    if isinstance(cases, Cases):
        return cases
    found = tuple(cases) if isinstance(cases, Iterable) else (None,)
    if not all(isinstance(case, Case) for case in found):
        raise InputError(f"baseline and counterparts must give lists of Case, not {shown(cases)}")
    return Cases(len(found), found.__getitem__)


@reads(
    lambda feature, sample: _require_feature(feature, sample.dimension),
    sample=instance_of(Sample),
    where=function_of("row"),
)
def observations(sample: Sample, where: Function = anything, feature: Value | None = None) -> Cases:
    """The observations whose row numbers meet a condition."""
    return Cases(sample.size, lambda row: observation(sample, row, feature), where)


def observations_in(sample: Sample, rows: Vector) -> Cases:
    return Cases(length(rows), lambda i: observation(sample, entry(rows, i)))
