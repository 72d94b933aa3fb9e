"""The contracts of least squares, ridge regression and Bayesian linear regression."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.choosing import is_attribute, slips
from learnlaws.oracle.judges.closed_form import Formula, condition_at, variances
from learnlaws.oracle.judges.learner import Learner, others
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import weights_of
from learnlaws.spec import closed_forms
from learnlaws.spec.arguments import flag, non_negative, one_of, positive
from learnlaws.spec.closed_forms import Rows
from learnlaws.spec.closed_forms.linear import INTERCEPTS
from learnlaws.spec.generators.dataset import TASKS, Dataset
from learnlaws.spec.generators.sparse import SPARSE
from learnlaws.spec.reading import read_vector

_INTERCEPT = {
    "free": "a free intercept",
    "none": "no intercept",
    "penalised": "a penalised intercept",
}


@dataclass(frozen=True, repr=False, kw_only=True)
class LeastSquares(Formula):
    """Minimises the squared errors. Where the rank is short, any minimiser will do, unless the
    `shortest` slopes are promised."""

    intercept: bool = True
    shortest: bool = False

    LINEAR = True
    MOST_FEATURES = 17

    def __post_init__(self) -> None:
        super().__post_init__()
        flag("intercept", self.intercept)
        flag("shortest", self.shortest)

    @property
    def symmetries(self) -> set[str]:
        moving = {"translation", "large-offset"} if self.intercept else set()
        return {"scaling", "extreme-scale", "ill-conditioned", *moving}

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        return closed_forms.least_squares(rows, intercept=self.intercept, shortest=self.shortest)

    def condition(self, data: Dataset) -> float:
        """Only a direct solver in float64 owes it to tell a variance of 0 from a small one."""
        spread = variances(data, centred=self.intercept)
        is_rough = data.dtype == "float32" or (self.sparse_tolerance and data.container in SPARSE)
        counted = spread if is_rough else spread[spread > 0]
        return condition_at(data, min(counted, default=math.inf))

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        other = "none" if self.intercept else "free"
        yield _INTERCEPT[other], replace(self, intercept=not self.intercept)
        yield "ridge regression", Ridge(1, intercept="free" if self.intercept else "none")


@dataclass(frozen=True, repr=False)
class Ridge(Formula):
    """Minimises alpha‖b‖² + the sum of the squared errors, or their mean with `mean_loss`.

    A classifier regresses 1 for a class and −1 for the rest, and decides by those values.
    """

    alpha: float | str = 1
    intercept: str = field(default="free", kw_only=True)
    mean_loss: bool = field(default=False, kw_only=True)
    task: str = field(default="regression", kw_only=True)

    LINEAR = True
    MOST_FEATURES = 17

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("intercept", self.intercept, INTERCEPTS)
        one_of("task", self.task, TASKS)
        flag("mean_loss", self.mean_loss)
        if not is_attribute(self.alpha):
            non_negative("alpha", self.alpha)

    @property
    def output(self) -> str | None:
        return "decisions" if self.classifies else None

    @property
    def symmetries(self) -> set[str]:
        return {"translation", "large-offset"} if self.intercept == "free" else set()

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        spec = closed_forms.ridge_classifier if self.classifies else closed_forms.ridge
        alpha = non_negative("alpha", self.alpha) * (rows.total if self.mean_loss else 1)
        return spec(rows, alpha, intercept=self.intercept)

    def condition(self, data: Dataset) -> float:
        floor = float(self.alpha) / (1 if self.mean_loss else sum(weights_of(data)))
        return condition_at(data, variances(data, centred=self.intercept != "none").min() + floor)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield (
            "alpha/n" if self.mean_loss else "alpha·n",
            replace(self, mean_loss=not self.mean_loss),
        )
        for intercept in others(self.intercept, INTERCEPTS):
            yield _INTERCEPT[intercept], replace(self, intercept=intercept)
        for alpha in () if self.chosen else slips(float(self.alpha)):
            yield f"alpha={alpha:g}", replace(self, alpha=alpha)


@dataclass(frozen=True, repr=False)
class BayesianLinear(Formula):
    """The posterior mean and deviation of a new target, under normal noise and normal slopes.

    `precisions` is one for all slopes, or one each. A slope whose precision reaches `prune` is 0.
    """

    noise_precision: float | str
    precisions: float | Sequence[float] | str
    intercept: bool = field(default=True, kw_only=True)
    prune: float | None = field(default=None, kw_only=True)

    LINEAR = True
    output = "deviations"

    def __post_init__(self) -> None:
        super().__post_init__()
        flag("intercept", self.intercept)
        if self.prune is not None:
            positive("prune", self.prune)
        if not is_attribute(self.noise_precision):
            positive("noise_precision", self.noise_precision)
        if not is_attribute(self.precisions):
            self._precisions(1)
            if isinstance(self.precisions, Sequence):
                object.__setattr__(self, "n_features", len(self.precisions))

    @property
    def symmetries(self) -> set[str]:
        return {"translation"} if self.intercept else set()

    def _precisions(self, features: int) -> Any:
        listed = self.precisions
        each = listed if isinstance(listed, Sequence) else [listed] * features
        return read_vector("precisions", each, positive)

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        precisions = self._precisions(rows.dimension)

        def pruned(x: Any) -> list[Any]:
            return [v * (p < (self.prune or math.inf)) for v, p in zip(x, precisions, strict=True)]

        kept, noise = Rows(list(map(pruned, rows.X)), rows.y, rows.weights), self.noise_precision
        fit = closed_forms.bayesian_linear(
            kept, Fraction(noise), precisions, intercept=self.intercept
        )
        return lambda x: fit(pruned(x))

    def condition(self, data: Dataset) -> float:
        """With fewer rows than features it is usual to use Woodbury's identity, whose subtraction
        loses as many digits again."""
        floor = min(self._precisions(1)) / float(self.noise_precision) / sum(weights_of(data))
        usual = condition_at(data, variances(data, centred=self.intercept).min() + floor)
        return usual * usual if len(data.X) < len(data.X[0]) else usual

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        other = "none" if self.intercept else "free"
        yield _INTERCEPT[other], replace(self, intercept=not self.intercept)


@infers("sklearn", "LinearRegression", harmless=("copy_X",))
def _least_squares(given: Parameters) -> Contract:
    """`tol` also cuts off singular values, so a larger one makes another learner."""
    if (tol := given["tol"] or 1e-6) > 1e-6:
        given.refuse("tol")
    return LeastSquares(intercept=given["fit_intercept"], sparse_tolerance=tol)


def _form(given: Parameters) -> dict[str, Any]:
    return {"task": given.task, "intercept": "free" if given["fit_intercept"] else "none"}


@infers("sklearn", "Ridge", "RidgeClassifier", harmless=("copy_X",))
def _ridge(given: Parameters) -> Contract:
    """The stochastic solvers stop when their steps are short, which bounds no error."""
    exact = {"auto": "sparse_tolerance", "svd": None, "cholesky": None}
    name = given.choice("solver", exact | {"lsqr": "tolerance", "sparse_cg": "tolerance"})
    tolerances = {name: given["tol"] or None}
    return Ridge(given["alpha"], **_form(given), **{k: v for k, v in tolerances.items() if k and v})


_OF_THE_CHOICE = ("alphas", "scoring", "cv", "gcv_mode", "store_cv_results")


@infers("sklearn", "RidgeCV", "RidgeClassifierCV", harmless=_OF_THE_CHOICE)
def _ridge_cv(given: Parameters) -> Contract:
    """With folds, the final fit is that of a default `Ridge`."""
    return Ridge("alpha_", **_form(given), sparse_tolerance=0 if given["cv"] is None else 1e-4)


_OF_THE_EVIDENCE = (
    *("alpha_1", "alpha_2", "lambda_1", "lambda_2", "alpha_init", "lambda_init"),
    *("max_iter", "tol", "compute_score", "copy_X"),
)


@infers("sklearn", "BayesianRidge", "ARDRegression", harmless=_OF_THE_EVIDENCE)
def _bayesian(given: Parameters) -> Contract:
    intercept, prune = given["fit_intercept"], given["threshold_lambda"]
    return BayesianLinear("alpha_", "lambda_", intercept=intercept, prune=prune)
