"""The contracts of linear and quadratic discriminants, and of the nearest centroid."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.closed_form import Formula, condition_at, extent
from learnlaws.oracle.judges.learner import Learner, others
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import classes_of, live_rows, weights_of
from learnlaws.spec import closed_forms
from learnlaws.spec.arguments import non_negative, one_of, probability
from learnlaws.spec.closed_forms import Rows
from learnlaws.spec.closed_forms.baselines import PRIORS
from learnlaws.spec.closed_forms.discriminants import METRICS
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice

COVARIANCES = ("biased", "unbiased")


@dataclass(frozen=True, repr=False, kw_only=True)
class LinearDiscriminant(Formula):
    """The posterior, if the classes are normal with one covariance. `shrinkage` moves that towards
    a multiple of I. It is "biased" (over n), "unbiased", or by default either throughout."""

    shrinkage: float = 0
    covariance: str | None = None
    prior: str = "fitted"

    task, output = "classification", "probabilities"
    MOST_FEATURES = 5

    def __post_init__(self) -> None:
        super().__post_init__()
        probability("shrinkage", self.shrinkage)
        one_of("prior", self.prior, PRIORS)
        if self.covariance is not None:
            one_of("covariance", self.covariance, COVARIANCES)

    @property
    def symmetries(self) -> set[str]:
        return {"translation", "scaling", "large-offset", "extreme-scale", "ill-conditioned"}

    @property
    def _form(self) -> dict[str, Any]:
        unbiased = self.covariance == "unbiased"
        return {"shrinkage": self.shrinkage, "unbiased": unbiased, "prior": self.prior}

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        return closed_forms.linear_discriminant(rows, **self._form)

    def variants(self) -> Mapping[str, Formula]:
        allowed = [self.covariance] if self.covariance else COVARIANCES
        return {name: replace(self, covariance=name) for name in allowed}

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        """One class leaves nothing to discriminate, and is the business of `constant-target`."""
        classes = range(max(recipe.classes[0], 2), max(recipe.classes[-1], 2) + 1)
        roomy = replace(recipe, classes=classes, min_rows=max(recipe.min_rows, 3 * classes[0]))
        return self.well_conditioned(partial(super().draw, dice, roomy))

    def admits(self, data: Dataset) -> bool:
        return super().admits(data) and len(classes_of(data)) > 1

    def condition(self, data: Dataset) -> float:
        return condition_at(data, self._least_variance(data, classes_of(data, live=True)))

    def _least_variance(self, data: Dataset, classes: list[Any]) -> float:
        """Of the rows of these classes about their own means, along any direction."""
        X, weights = np.array(data.X, dtype=float), np.array(weights_of(data), dtype=float)
        scatter, total = np.zeros((X.shape[1],) * 2), 0
        for label in classes:
            own = weights * [y == label for y in data.y]
            gaps = X - np.average(X, axis=0, weights=own)
            scatter, total = scatter + gaps.T * own @ gaps, total + own.sum()
        values, share = np.linalg.eigvalsh(scatter / total), float(self.shrinkage)
        return float((1 - share) * values[0] + share * values.mean())

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for covariance in others(self.covariance, COVARIANCES):
            yield f"covariance={covariance!r}", replace(self, covariance=covariance)
        for prior in others(self.prior, PRIORS):
            yield f"a {prior} prior", replace(self, prior=prior)
        for shrinkage in others(self.shrinkage, (0, 1 - self.shrinkage)):
            yield f"shrinkage={float(shrinkage):g}", replace(self, shrinkage=shrinkage)


@dataclass(frozen=True, repr=False, kw_only=True)
class QuadraticDiscriminant(LinearDiscriminant):
    """As `LinearDiscriminant`, with one covariance a class, which `reg_param` moves towards I.

    The subject may refuse a class whose variance along some direction is at most `least_variance`.
    """

    reg_param: float = 0
    least_variance: float = 0

    MOST_FEATURES = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        probability("reg_param", self.reg_param)
        non_negative("least_variance", self.least_variance)

    @property
    def symmetries(self) -> set[str]:
        return {"translation", "large-offset"} if self.reg_param else super().symmetries

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        return closed_forms.quadratic_discriminant(rows, reg_param=self.reg_param, **self._form)

    def condition(self, data: Dataset) -> float:
        """However it is regularised, a class needs more rows than features."""
        labels, share = [data.y[row] for row in live_rows(data)], float(self.reg_param)
        least = min(self._least_variance(data, [label]) for label in set(labels))
        least = (1 - share) * least + share
        has_rows = min(map(labels.count, set(labels))) > len(data.X[0])
        return condition_at(data, least * (has_rows and least > 1.001 * self.least_variance))


@dataclass(frozen=True, repr=False)
class NearestCentroid(Formula):
    """The class with the nearest mean, or under the "manhattan" metric the nearest medians."""

    metric: str = "euclidean"

    task = "classification"
    MOST_FEATURES = 17

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("metric", self.metric, METRICS)

    @property
    def symmetries(self) -> set[str]:
        return {"translation", "scaling", "large-offset"}

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        if not any(map(rows.variance, rows.columns)):  # every class ties everywhere
            return lambda x: None
        return closed_forms.nearest_centroid(rows, self.metric)

    def condition(self, data: Dataset) -> float:
        return max(1, extent(data))

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for metric in others(self.metric, METRICS):
            yield f"metric={metric!r}", replace(self, metric=metric)


def _form(given: Parameters) -> dict[str, Any]:
    """Before 1.9, the default solver took the unbiased covariance."""
    release = tuple(map(int, version("scikit-learn").split(".")[:2]))
    is_open = given["solver"] in ("svd", None) and release < (1, 9)
    return {"shrinkage": given["shrinkage"] or 0, "covariance": None if is_open else "biased"}


@infers("sklearn", "LinearDiscriminantAnalysis", harmless=("store_covariance",))
def _linear(given: Parameters) -> Contract:
    return LinearDiscriminant(**_form(given))


@infers("sklearn", "QuadraticDiscriminantAnalysis", harmless=("store_covariance",))
def _quadratic(given: Parameters) -> Contract:
    form = {"reg_param": given["reg_param"], "least_variance": given["tol"]}
    return QuadraticDiscriminant(**_form(given), **form)


@infers("sklearn", "NearestCentroid")
def _centroid(given: Parameters) -> Contract:
    return NearestCentroid(given["metric"])
