"""Multinomial logistic regression: a linear function for each class, and the softmax's log loss.

A row's multipliers are its cost times the probabilities that the dual gives the classes other than
its own. They stand in one flat vector, row after row.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from learnlaws.spec.arguments import InputError, integer
from learnlaws.spec.convex.losses import Squared, decay, x_log_x
from learnlaws.spec.convex.penalties import Penalty, share
from learnlaws.spec.convex.problems import Linear, LinearProblem, Problem
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Value, Vector, entry, fold, length, log, maximum, total
from learnlaws.spec.reading import instance_of, read_vector, reads, require_length


def top(outputs: Vector) -> Value:
    first = entry(outputs, 0)
    return fold(1, length(outputs), first, lambda most, k: maximum(most, entry(outputs, k)))


def softmax_loss(y: Value, outputs: Vector) -> Value:
    """Minus the logarithm of the probability that the outputs give class y."""
    most = top(outputs)
    weights = total(0, length(outputs), lambda k: decay(most - entry(outputs, k)))
    return most - entry(outputs, y) + log(weights)


def entropy(probabilities: Vector) -> Value:
    """The softmax loss's gain."""
    return -total(0, length(probabilities), lambda k: x_log_x(entry(probabilities, k)))


@dataclass(frozen=True, eq=False)
class MultinomialProblem(Problem):
    """Minimise the penalties of one `Linear` for each class, plus cost·Σ weight·softmax loss.

    The feedback numbers the classes from 0. The other fields are those of a `LinearProblem`.
    """

    sample: Sample
    penalty: Penalty
    cost: Value = 1
    intercept_scaling: Value | None = None

    def __post_init__(self) -> None:
        read_vector("feedback", self.single.sample.feedback, integer)
        if self.classes < 2:
            raise InputError("feedback must number at least two classes")

    @cached_property
    def single(self) -> LinearProblem:
        """What one class's function pays in penalties. Its loss plays no part."""
        return LinearProblem(
            self.sample, Squared(), self.penalty, self.cost, self.intercept_scaling
        )

    @cached_property
    def classes(self) -> int:
        return 1 + int(max(map(self.sample.y, range(self.sample.size))))

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The row and the other class of each multiplier."""
        rows, classes = range(self.sample.size), range(self.classes)
        return [(i, k) for i in rows for k in classes if k != self.sample.y(i)]

    def _require_one_a_class(self, fs: Sequence[Linear]) -> None:
        require_length("f", read_vector("f", fs, instance_of(Linear)), self.classes, "classes")

    @reads(_require_one_a_class)
    def admits(self, fs: Sequence[Linear]) -> Value:
        return all(map(self.single.admits, fs))

    @reads(_require_one_a_class)
    def objective(self, fs: Sequence[Linear]) -> Value:
        """The penalties plus the cost of the losses."""
        single = self.single
        columns = [(single.products(f), f.intercept) for f in fs]
        losses = sum(
            single.row_cost(i)
            * softmax_loss(int(self.sample.y(i)), [entry(xb, i) + a for xb, a in columns])
            for i in range(self.sample.size)
        )
        return losses + sum(map(single.total_penalty, fs))

    def _rows(self, u: Vector) -> list[tuple[Value, list[Value]]]:
        """Each row's cost and multipliers."""
        width = self.classes - 1
        return [
            (self.single.row_cost(i), [entry(u, i * width + k) for k in range(width)])
            for i in range(self.sample.size)
        ]

    def _by_class(self, u: Vector) -> list[list[Value]]:
        """For each class, what every row's output in it is multiplied by."""
        columns: list[list[Value]] = [[0] * self.sample.size for _ in range(self.classes)]
        for place, (i, k) in enumerate(self.pairs):
            columns[k][i] -= entry(u, place)
            columns[int(self.sample.y(i))][i] += entry(u, place)
        return columns

    def is_dual_feasible(self, u: Vector) -> Value:
        rows = all(min(others) >= 0 and sum(others) <= cost for cost, others in self._rows(u))
        return rows and all(map(self.single.penalty_allows, self._by_class(u)))

    def lower_bound(self, u: Vector) -> Value:
        gains = sum(
            cost * entropy([share(each, cost) for each in (*others, cost - sum(others))])
            for cost, others in self._rows(u)
        )
        return gains - sum(map(self.single.total_conjugate, self._by_class(u)))

    def _require_one_a_pair(self, u: Vector) -> None:
        require_length("multipliers", u, len(self.pairs), "pairs of a row and another class")

    @reads(_require_one_a_pair)
    def clipped(self, u: Vector) -> list[Fraction]:
        rows = self._rows(u)
        return [Fraction(min(max(each, 0), cost)) for cost, others in rows for each in others]

    def free_columns(self) -> list[Sequence[Value]]:
        return [
            [column[i] * ((self.sample.y(i) == own) - (k == own)) for i, k in self.pairs]
            for column in self.single.free_columns()
            for own in range(1, self.classes)  # the first class's follows from the others
        ]

    def loads(self, u: Vector) -> list[tuple[Value, Value]]:
        pulls = [load for column in self._by_class(u) for load in self.single.loads(column)]
        return pulls + [(sum(others), cost) for cost, others in self._rows(u)]
