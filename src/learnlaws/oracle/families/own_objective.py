"""The contract of a loss and a penalty that the user gives."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from learnlaws.oracle.judges.convex.optimising import LinearModel
from learnlaws.oracle.judges.convex.separating import Separating
from learnlaws.oracle.judges.convex.source import LOSSES
from learnlaws.oracle.judges.learner import Learner
from learnlaws.spec.arguments import InputError, flag, one_of, shown
from learnlaws.spec.convex import Penalty, Smooth
from learnlaws.spec.convex.losses import Loss
from learnlaws.spec.convex.problems import LinearProblem
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.reading import instance_of, read_fields


@dataclass(frozen=True, repr=False)
class _Own(LinearModel):
    loss: Loss = field(hash=False)
    penalty: Penalty
    average: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.loss, Smooth) and type(self.loss) not in LOSSES:
            wanted = "one of learnlaws.spec.convex, or an instance of a subclass of its Smooth"
            raise InputError(f"loss must be {wanted}, not {shown(self.loss)}")
        read_fields(self, penalty=instance_of(Penalty))
        flag("average", self.average)

    @property
    def scope(self) -> str:
        return "the objective that was given"

    def problem(self, sample: Sample) -> LinearProblem:
        cost = 1 / Fraction(sample.total_weight) if self.average else 1
        return LinearProblem(sample, self.loss, self.penalty, cost, self.scaling)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        words = "a sum for a mean" if self.average else "a mean for a sum"
        yield words, replace(self, average=not self.average)
        yield from self.other_intercepts()
        for words, by in (("twice the", 2), ("half the", Fraction(1, 2)), ("no", 0)):
            penalty = Penalty(l1=by * self.penalty.l1, l2=by * self.penalty.l2)
            yield f"{words} penalty", replace(self, penalty=penalty)


@dataclass(frozen=True, repr=False)
class ConvexRegressor(_Own):
    """Your own contract: a linear function that minimises Σ loss(y, f(x)) + Σ penalty(b).

    Take the `Penalty` and a loss from `learnlaws.spec.convex`, or subclass `Smooth` for a convex
    loss that has a slope everywhere and is nowhere below 0. With `link="log"` the prediction is
    exp(f(x)).
    """

    link: str = field(default="identity", kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("link", self.link, ("identity", "log"))
        if not all(map(self.loss.takes, (Fraction(1, 4), 1, 1000))):
            raise InputError(f"loss must take every target above 0: {shown(self.loss)} does not")

    def takes_target(self, y: Any) -> bool:
        return bool(self.loss.takes(y))


@dataclass(frozen=True, repr=False)
class ConvexClassifier(Separating, _Own):
    """As `ConvexRegressor`, for decision values. The loss gets y = ±1."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(map(self.loss.takes, (-1, 1))):
            raise InputError(f"loss must take the targets -1 and 1: {shown(self.loss)} does not")
