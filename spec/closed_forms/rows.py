"""What a closed form takes and gives: a training set with its moments, and an answer."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from learnlaws.spec.arguments import rational
from learnlaws.spec.closed_forms.matrices import Matrix, Vector, dot
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.reading import read_vector, require_length

Real: TypeAlias = Fraction | int | Enclosure


class Normal(NamedTuple):
    """A prediction with its uncertainty: the variance is the square of `return_std`'s answer."""

    mean: Real
    variance: Real


Scores: TypeAlias = Mapping[Any, Real]
Regressor: TypeAlias = Callable[[Any], Real | None]
Classifier: TypeAlias = Callable[[Any], Scores | None]


class Rows:
    """A training set in `Fraction`s. A row of weight 2 stands for two, and one of 0 is left out.

    >>> rows = Rows([[0], [3], [9]], ["a", "b", "b"], sample_weight=[2, 1, 0])
    >>> rows.mean, rows.covariance(), list(rows.classes)
    ([Fraction(1, 1)], [[Fraction(2, 1)]], ['a', 'b'])
    """

    X: Matrix
    y: list[Any]
    weights: Vector
    total: Fraction
    dimension: int

    def __init__(self, X: Any, y: Any, sample_weight: Any = None) -> None:
        sample: Any = Sample(X, y, sample_weight)
        live = [i for i in range(sample.size) if sample.weight(i)]
        self.X = [[_number("X", x) for x in sample.features[i]] for i in live]
        self.y = [sample.feedback[i] for i in live]
        self.weights = [Fraction(sample.weight(i)) for i in live]
        self.total, self.dimension = Fraction(sample.total_weight), sample.dimension

    def query(self, x: Any) -> Vector:
        """A query, read exactly."""
        values: Any = require_length("x", read_vector("x", x, _number), self.dimension, "features")
        return list(values)

    def average(self, values: Vector) -> Fraction:
        """The weighted mean of one value for each row."""
        return dot(self.weights, values) / self.total

    @cached_property
    def targets(self) -> Vector:
        return [_number("y", value) for value in self.y]

    @cached_property
    def columns(self) -> Matrix:
        return list(zip(*self.X, strict=True))

    @cached_property
    def mean(self) -> Vector:
        return list(map(self.average, self.columns))

    @cached_property
    def classes(self) -> dict[Any, "Rows"]:
        """The rows of each class."""
        members: dict[Any, list[tuple[Vector, Any, Fraction]]] = {}
        for row in zip(self.X, self.y, self.weights, strict=True):
            members.setdefault(row[1], []).append(row)
        return {label: Rows(*zip(*rows, strict=True)) for label, rows in members.items()}

    def moments(self, values: Vector, *, centred: bool = True) -> Vector:
        """Each feature's covariance with one value for each row, or else their mean product."""
        weighted = [w * value for w, value in zip(self.weights, values, strict=True)]
        level = self.average(values) if centred else 0
        return [
            dot(column, weighted) / self.total - centre * level
            for column, centre in zip(self.columns, self.mean, strict=True)
        ]

    def covariance(self, *, centred: bool = True) -> Matrix:
        """The covariance matrix of the features, with the total weight as its divisor."""
        return [self.moments(column, centred=centred) for column in self.columns]

    def variance(self, values: Vector) -> Fraction:
        """The weighted variance of one value for each row, with the total weight as its divisor."""
        return self.average([value * value for value in values]) - self.average(values) ** 2


def _number(name: str, value: Any) -> Fraction:
    return value if isinstance(value, Fraction) else rational(name, value)
