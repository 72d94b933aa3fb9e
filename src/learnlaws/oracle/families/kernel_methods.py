"""The contracts of kernel ridge regression and of Gaussian processes."""

import copy
import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import cycle
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.choosing import is_attribute, slips
from learnlaws.oracle.judges.closed_form import Formula
from learnlaws.oracle.judges.learner import Learner, require_in_scale
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import live_rows, weights_of, with_rows
from learnlaws.spec import closed_forms
from learnlaws.spec.arguments import InputError, flag, non_negative, one_of, positive, shown
from learnlaws.spec.closed_forms import Rows, kernels
from learnlaws.spec.closed_forms.kernels import Kernel
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice

KERNELS = ("linear", "polynomial", "rbf", "laplacian")
USUAL_ROWS, MOST_ROWS = 16, 40


@dataclass(frozen=True, repr=False)
class _Gram(Formula):
    """The spec takes time in the cube of the rows, so there are few of them."""

    MOST_FEATURES = 5

    @abstractmethod
    def system(self, features: int) -> tuple[Kernel, Fraction]:
        """The kernel, and what a row of weight 1 adds to the diagonal of its matrix."""

    @property
    def effort(self) -> float:
        return 0.5

    def queries_to_judge(self, data: Dataset) -> int:
        return 8

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        data, most = super().draw(dice, recipe), MOST_ROWS if recipe.size == "large" else USUAL_ROWS
        return with_rows(data, sorted({*range(len(data.y))[:most], *live_rows(data)[:2]}))

    def has_time_for(self, data: Dataset) -> bool:
        return len(data.y) < MOST_ROWS and super().has_time_for(data)

    def condition(self, data: Dataset) -> float:
        rows, (kernel, ridge) = Rows(data.X, data.y, data.weights), self.system(len(data.X[0]))
        K = np.zeros((len(rows.X),) * 2)  # only the lower half is read
        for i, a in enumerate(rows.X):
            K[i, : i + 1] = [float(kernel(a, b)) for b in rows.X[: i + 1]]
        tallest = max(float(kernel(x, x)) for x in map(rows.query, data.X + data.queries))
        least = max(np.linalg.eigvalsh(K)[0], 0) + float(ridge) / max(weights_of(data))
        return float(max(1, len(K) * tallest / min(least, 1)))


@dataclass(frozen=True, repr=False)
class KernelRidge(_Gram):
    """Ridge regression in a kernel's space, with no intercept. `gamma` is 1/features by default."""

    alpha: float = 1
    kernel: str = field(default="linear", kw_only=True)
    gamma: float | None = field(default=None, kw_only=True)
    degree: int = field(default=3, kw_only=True)
    coef0: float = field(default=1, kw_only=True)
    mean_loss: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("kernel", self.kernel, KERNELS)
        flag("mean_loss", self.mean_loss)
        if self.gamma is not None:
            require_in_scale("gamma", self.gamma)
        self.system(1)

    @property
    def reach(self) -> float:
        power = {"linear": 0, "laplacian": -1}.get(self.kernel, -0.5)
        return float((self.gamma or 1) ** power)

    @property
    def symmetries(self) -> set[str]:
        return {"translation", "large-offset"} if self.kernel in ("rbf", "laplacian") else set()

    def system(self, features: int) -> tuple[Kernel, Fraction]:
        gamma, alpha = self.gamma or Fraction(1, features), positive("alpha", self.alpha)
        if self.kernel == "polynomial":
            return kernels.polynomial(self.degree, gamma, self.coef0), alpha
        if self.kernel == "linear":
            return kernels.polynomial(), alpha
        return (kernels.rbf if self.kernel == "rbf" else kernels.laplacian)(gamma), alpha

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        kernel, alpha = self.system(rows.dimension)
        return closed_forms.kernel_ridge(
            rows, kernel, alpha * (rows.total if self.mean_loss else 1)
        )

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield (
            "alpha/n" if self.mean_loss else "alpha·n",
            replace(self, mean_loss=not self.mean_loss),
        )
        for name in ("alpha", "gamma"):
            for value in slips(getattr(self, name) or 1):
                change: dict[str, Any] = {name: value}
                yield f"{name}={value:g}", replace(self, **change)


@dataclass(frozen=True, repr=False)
class GaussianProcess(_Gram):
    """The posterior mean and deviation at a kernel of scikit-learn's, with `noise` as the variance
    of each target. `normalise` gives the targets mean 0 and variance 1 first."""

    kernel: Any
    noise: float = field(default=1e-10, kw_only=True)
    normalise: bool = field(default=False, kw_only=True)

    output = "deviations"

    def __post_init__(self) -> None:
        super().__post_init__()
        positive("noise", self.noise)
        flag("normalise", self.normalise)
        if not self.chosen:
            _exact(self.kernel)
            if (widest := max(map(np.size, self._lengths.values()), default=1)) > 1:
                object.__setattr__(self, "n_features", widest)

    @property
    def _lengths(self) -> dict[str, Any]:
        own = {} if is_attribute(self.kernel) else self.kernel.get_params()
        return {name: value for name, value in own.items() if name.endswith("length_scale")}

    @property
    def reach(self) -> float:
        return float(min(map(np.min, self._lengths.values()), default=1))

    @property
    def symmetries(self) -> set[str]:
        return {"close-calls"}

    def system(self, features: int) -> tuple[Kernel, Fraction]:
        return _exact(self.kernel), Fraction(self.noise)

    def solve(self, rows: Rows) -> Callable[[Any], Any]:
        kernel, noise = self.system(rows.dimension)
        return closed_forms.gaussian_process(rows, kernel, noise, normalise=self.normalise)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield f"normalise={not self.normalise}", replace(self, normalise=not self.normalise)
        for noise in slips(self.noise):
            yield f"noise={noise:g}", replace(self, noise=noise)
        for factor in (math.sqrt(0.5), math.sqrt(2)) if self._lengths else ():
            lengths = {name: np.multiply(value, factor) for name, value in self._lengths.items()}
            kernel = copy.deepcopy(self.kernel).set_params(**lengths)
            yield f"length scales {factor:.3g} times as long", replace(self, kernel=kernel)


def _exact(kernel: Any) -> Kernel:
    """The spec of one of scikit-learn's kernels. A subclass may compute anything, and has none."""
    name = type(kernel).__name__ if type(kernel).__module__.startswith("sklearn.") else ""
    match name:
        case "Sum" | "Product":
            first, second = _exact(kernel.k1), _exact(kernel.k2)
            if name == "Sum":
                return lambda a, b: first(a, b) + second(a, b)
            return lambda a, b: first(a, b) * second(a, b)
        case "ConstantKernel":
            level = non_negative("constant_value", kernel.constant_value)
            return lambda a, b: level
        case "WhiteKernel":
            return kernels.white(kernel.noise_level)
        case "DotProduct":
            return kernels.polynomial(coef0=non_negative("sigma_0", kernel.sigma_0) ** 2)
        case "RBF" | "Matern":
            unit = kernels.matern(getattr(kernel, "nu", math.inf))
            scales = [positive("length_scale", each) for each in np.ravel(kernel.length_scale)]
            return lambda a, b: unit(
                *([x / scale for x, scale in zip(point, cycle(scales))] for point in (a, b))
            )
    known = "RBF, Matern, DotProduct, ConstantKernel and WhiteKernel"
    raise InputError(f"kernel must be made of sums and products of {known}, not {shown(kernel)}")


@infers("sklearn", "KernelRidge")
def _kernel_ridge(given: Parameters) -> Contract:
    kernel = given.choice("kernel", {"poly": "polynomial"} | {name: name for name in KERNELS})
    shape = {name: given[name] for name in ("gamma", "degree", "coef0")}
    return KernelRidge(given["alpha"], kernel=kernel, **shape)


@infers("sklearn", "GaussianProcessRegressor", harmless=("n_restarts_optimizer", "copy_X_train"))
def _process(given: Parameters) -> Contract:
    kernel, form = given["kernel"], {"noise": given["alpha"], "normalise": given["normalize_y"]}
    is_fixed = given["optimizer"] is None
    if kernel is None:
        return GaussianProcess("kernel_", **form)
    stated = GaussianProcess(kernel, **form)
    return stated if is_fixed or not kernel.n_dims else replace(stated, kernel="kernel_")
