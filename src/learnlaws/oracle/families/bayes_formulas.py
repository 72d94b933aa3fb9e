"""The contracts of Naive Bayes on measurements, counts and flags."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.choosing import slips
from learnlaws.oracle.judges.closed_form import Formula, condition_at
from learnlaws.oracle.judges.learner import Learner, others
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import moved, weights_of
from learnlaws.spec import closed_forms
from learnlaws.spec.arguments import flag, non_negative, one_of, positive, rational
from learnlaws.spec.closed_forms import Rows
from learnlaws.spec.closed_forms.baselines import PRIORS
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice


@dataclass(frozen=True, repr=False)
class _WithPrior(Formula):
    prior: str = field(default="fitted", kw_only=True)

    task, output = "classification", "probabilities"

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("prior", self.prior, PRIORS)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for prior in others(self.prior, PRIORS):
            yield f"a {prior} prior", replace(self, prior=prior)


@dataclass(frozen=True, repr=False)
class GaussianNaiveBayes(_WithPrior):
    """Each feature is normal in each class. Every variance is raised by `var_smoothing` times the
    largest variance of a feature."""

    var_smoothing: float = 1e-9

    def __post_init__(self) -> None:
        super().__post_init__()
        non_negative("var_smoothing", self.var_smoothing)

    @property
    def symmetries(self) -> set[str]:
        return {"translation", "scaling", "large-offset", "extreme-scale"}

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        return closed_forms.gaussian_naive_bayes(rows, self.var_smoothing, prior=self.prior)

    def condition(self, data: Dataset) -> float:
        rows = Rows(data.X, data.y, data.weights)
        least = min(own.variance(each) for own in rows.classes.values() for each in own.columns)
        floor = self.var_smoothing * max(map(rows.variance, rows.columns))
        return condition_at(data, float(least + floor))

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from super().lookalikes()
        for smoothing in others(self.var_smoothing, (0, 1e-9)):
            yield f"var_smoothing={smoothing:g}", replace(self, var_smoothing=smoothing)


@dataclass(frozen=True, repr=False)
class _Counting(Formula):
    alpha: float = 1

    task, output = "classification", "probabilities"

    def __post_init__(self) -> None:
        super().__post_init__()
        positive("alpha", self.alpha)

    def condition(self, data: Dataset) -> float:
        """A count may be found by taking the others from their total."""
        counts = np.abs(np.array(data.X, dtype=float)).sum(axis=1) + 1
        return max(1, float(counts @ weights_of(data) / float(self.alpha)))

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from super().lookalikes()
        for alpha in slips(self.alpha):
            yield f"alpha={alpha:g}", replace(self, alpha=alpha)


@dataclass(frozen=True, repr=False)
class _OfCounts(_Counting):
    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        return moved(super().draw(dice, recipe), abs)

    def admits(self, data: Dataset) -> bool:
        return super().admits(data) and min(map(min, data.X + data.queries)) >= 0


@dataclass(frozen=True, repr=False)
class MultinomialNaiveBayes(_OfCounts, _WithPrior):
    """The features count draws from a class's own distribution, with `alpha` added to each."""

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        return closed_forms.multinomial_naive_bayes(rows, self.alpha, prior=self.prior)


@dataclass(frozen=True, repr=False)
class ComplementNaiveBayes(_OfCounts):
    """The class whose complement fits the counts worst. `norm` scales each class's weights."""

    norm: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        flag("norm", self.norm)

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        """With one feature, every class has the same score."""
        return super().draw(dice, replace(recipe, min_features=max(recipe.min_features, 2)))

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        return closed_forms.complement_naive_bayes(rows, self.alpha, norm=self.norm)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from super().lookalikes()
        yield f"norm={not self.norm}", replace(self, norm=not self.norm)
        yield "multinomial Naive Bayes", MultinomialNaiveBayes(self.alpha)


@dataclass(frozen=True, repr=False)
class BernoulliNaiveBayes(_Counting, _WithPrior):
    """Each feature is on, if it is above `threshold`, or off, with `alpha` added to both counts."""

    threshold: float = field(default=0, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        rational("threshold", self.threshold)

    @property
    def reach(self) -> float:
        return min(max(abs(float(self.threshold)) or 1, 2**-20), 2**20)

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        form: dict[str, Any] = {"threshold": self.threshold, "prior": self.prior}
        return closed_forms.bernoulli_naive_bayes(rows, self.alpha, **form)


@infers("sklearn", "GaussianNB")
def _gaussian(given: Parameters) -> Contract:
    return GaussianNaiveBayes(given["var_smoothing"])


def _alpha(given: Parameters) -> Any:
    alpha = float(non_negative("alpha", given["alpha"]))
    return alpha if given["force_alpha"] else max(alpha, 1e-10)


def _prior(given: Parameters) -> str:
    return "fitted" if given["fit_prior"] else "uniform"


@infers("sklearn", "MultinomialNB")
def _multinomial(given: Parameters) -> Contract:
    return MultinomialNaiveBayes(_alpha(given), prior=_prior(given))


@infers("sklearn", "ComplementNB", harmless=("fit_prior",))
def _complement(given: Parameters) -> Contract:
    return ComplementNaiveBayes(_alpha(given), norm=given["norm"])


@infers("sklearn", "BernoulliNB")
def _bernoulli(given: Parameters) -> Contract:
    if given["binarize"] is None:
        given.refuse("binarize")
    return BernoulliNaiveBayes(_alpha(given), threshold=given["binarize"], prior=_prior(given))
