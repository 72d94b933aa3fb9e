"""The contracts of quantile regression and of Huber's regression."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.choosing import slips
from learnlaws.oracle.judges.convex.optimising import Regularised, intercept_of
from learnlaws.oracle.judges.learner import Learner, others
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.spec.arguments import InputError, positive, probability, shown
from learnlaws.spec.convex import ConcomitantProblem, Huber, Pinball
from learnlaws.spec.convex.problems import LinearProblem
from learnlaws.spec.learners.sample import Sample


@dataclass(frozen=True, repr=False)
class QuantileRegression(Regularised):
    """Minimises the mean pinball loss + alpha·‖b‖₁."""

    quantile: float
    l1_ratio: float | str = field(default=1, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if probability("quantile", self.quantile) in (0, 1):
            raise InputError(f"quantile must lie strictly between 0 and 1, not {self.quantile}")

    @property
    def loss(self) -> Pinball:
        return Pinball(self.quantile)

    @property
    def reach(self) -> float:
        """A row pulls with at most the smaller slope of the loss, on the side that has most."""
        return super().reach / (2 * float(min(self.quantile, 1 - self.quantile)))

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for quantile in others(self.quantile, (1 - self.quantile, 0.5)):
            yield f"quantile={float(quantile):g}", replace(self, quantile=quantile)
        yield from super().lookalikes()


@dataclass(frozen=True, repr=False)
class HuberRegression(Regularised):
    """Minimises Σ (σ/2 + σ·huber(error/σ)) + ½·alpha·‖b‖², over the scale σ > 0 too."""

    epsilon: float
    alpha: float | str = field(default=1e-4, kw_only=True)
    average: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= positive("epsilon", self.epsilon) <= 1e12:
            raise InputError(f"epsilon must lie between 1 and 1e12, not {shown(self.epsilon)}")

    @property
    def loss(self) -> Huber:
        return Huber(self.epsilon)

    @property
    def reach(self) -> float:
        """Features far below the intercept's 1 would leave the problem ill-conditioned."""
        return max(super().reach, 1)

    def problem(self, sample: Sample) -> LinearProblem:
        plain = super().problem(sample)
        return ConcomitantProblem(sample, self.loss, plain.penalty, plain.cost, self.scaling)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from super().lookalikes()
        for epsilon in slips(self.epsilon):
            if epsilon >= 1:
                yield f"epsilon={epsilon:g}", replace(self, epsilon=epsilon)


@infers("sklearn", "QuantileRegressor", harmless=("solver",))
def _quantile(given: Parameters) -> Contract:
    return QuantileRegression(given["quantile"], alpha=given["alpha"], **intercept_of(given))


@infers("sklearn", "HuberRegressor", harmless=("max_iter", "warm_start", "tol"))
def _huber(given: Parameters) -> Contract:
    """scikit-learn's objective is twice the contract's."""
    return HuberRegression(given["epsilon"], alpha=given["alpha"], **intercept_of(given))
