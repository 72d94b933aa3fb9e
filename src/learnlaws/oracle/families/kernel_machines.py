"""The contracts of SVMs and SVRs with a kernel."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from learnlaws.oracle.engine.law import Contract, Undecidable
from learnlaws.oracle.families.support_vectors import (
    LinearSVM,
    LinearSVR,
    height,
    other_tubes,
    require_tube,
)
from learnlaws.oracle.judges.choosing import slips
from learnlaws.oracle.judges.convex.fits import KernelFit, KernelForm, distinct_rows
from learnlaws.oracle.judges.convex.optimising import Optimising, tol_of
from learnlaws.oracle.judges.convex.parts import Part, Table, table_of
from learnlaws.oracle.judges.convex.separating import Separating, class_weight_of
from learnlaws.oracle.judges.learner import Learner, is_in_scale, others, require_in_scale
from learnlaws.oracle.judges.parameters import Parameters, infers
from learnlaws.oracle.subjects.data import weights_of, with_rows
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import InputError, integer, non_negative, one_of, probability
from learnlaws.spec.convex import (
    Absolute,
    EpsilonInsensitive,
    Hinge,
    KernelProblem,
    NuProblem,
    Penalty,
)
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.learners.sample import Sample

KERNELS, RULES = ("rbf", "poly", "linear"), ("scale", "auto")
MOST_ROWS = 200
LARGEST_VALUE = 1e3
"""Of a kernel. With larger ones, solvers of the dual can run without end."""
REDRAWS = 30
LARGEST_C = 100
"""That a ν may come to. Beyond it the margin all but vanishes, and rounding sets the scale."""


@dataclass(frozen=True, repr=False)
class _KernelMachine(Optimising):
    kernel: str = field(default="rbf", kw_only=True)
    """An rbf, polynomial or linear kernel, by scikit-learn's name for it."""
    gamma: float | str = field(default="scale", kw_only=True)
    """A number, "auto" or "scale". The variance for "scale" counts each row at its weight, but once
    in a composite's part."""
    degree: int = field(default=3, kw_only=True)
    coef0: float = field(default=0, kw_only=True)
    C: float | None = field(default=None, kw_only=True)
    nu: float | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("kernel", self.kernel, KERNELS)
        if isinstance(self.gamma, str):
            one_of("gamma", self.gamma, RULES)
        else:
            require_in_scale("gamma", self.gamma)
        integer("degree", self.degree, at_least=1, at_most=8)
        non_negative("coef0", self.coef0)
        if self.C is not None:
            require_in_scale("C", self.C)
        if self.nu is not None and not probability("nu", self.nu):
            raise InputError("nu must be above 0")

    def _gamma(self, data: Dataset) -> float:
        """The rule "scale" takes the variance of all the entries, each row at its weight."""
        if not isinstance(self.gamma, str):
            return float(self.gamma)
        X = np.array(data.X, dtype=float)
        if self.gamma == "auto":
            return 1 / len(data.X[0])
        weights = np.array(weights_of(data), dtype=float)
        mean = np.average(X.mean(axis=1), weights=weights)
        entries = X[weights > 0]
        spread = np.average(((X - mean) ** 2).sum(axis=1), weights=weights)
        return float(1 / spread) if entries.min() < entries.max() else 1

    def _form(self, gamma: Any) -> KernelForm:
        if self.kernel == "linear":
            return KernelForm("poly", 1, 1, 0)
        return KernelForm(self.kernel, float(gamma), self.degree, float(self.coef0))

    def as_fitted(self, run: Run) -> Self:
        # A composite's weights are its own device, so its parts owe them no repetition.
        data = replace(run.data, weights=None) if run.whole else run.data
        if not is_in_scale(gamma := self._gamma(data)):
            raise Undecidable("the features hardly vary")
        return replace(self, gamma=gamma)

    def _problem(self, kind: Any, sample: Sample, loss: Any, **more: Any) -> Any:
        kernel = self._form(self.gamma).exact()
        return kind(sample, loss, Penalty(l2=1), self.C, kernel=kernel, **more)

    def gram(self, table: Table) -> Any:
        return self._form(self.gamma).gram([row for row, _, _ in table])

    def read(self, part: Part, queries: Sequence[int]) -> KernelFit:
        return KernelFit(part, queries, self._form(self.gamma))

    def extra_queries(self, data: Dataset) -> list[list[Any]]:
        return distinct_rows(data)

    def queries_to_judge(self, data: Dataset) -> int:
        return 24

    @property
    def symmetries(self) -> set[str]:
        return set() if self.kernel == "poly" else {"translation"}

    @property
    def reach(self) -> float:
        is_plain = isinstance(self.gamma, str) or self.kernel == "linear"
        return (1 if is_plain else 1 / math.sqrt(float(self.gamma))) / (1 + (self.kernel == "poly"))

    def _is_tame(self, data: Dataset) -> bool:
        if self.kernel != "poly":
            return True
        longest = max(sum(x * x for x in row) for row in data.X)
        return bool(self._gamma(data) * longest <= LARGEST_VALUE ** (1 / self.degree))

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        for _ in range(REDRAWS):
            data = super().draw(dice, recipe)
            if (rows := len(data.y)) > MOST_ROWS:
                data = with_rows(data, [i * rows // MOST_ROWS for i in range(MOST_ROWS)])
            if self._is_tame(data):
                break
        return data

    def admits(self, data: Dataset) -> bool:
        return super().admits(data) and self._is_tame(data)

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for name in ("C", "gamma", "nu"):
            own = getattr(self, name)
            for value in () if isinstance(own, str | None) else slips(own):
                if name != "nu" or value <= 1:
                    yield f"{name}={value:g}", replace(self, **{name: value})  # type: ignore[arg-type]
        for rule in others(self.gamma, RULES):
            yield f"gamma={rule!r}", replace(self, gamma=rule)
        if self.kernel == "poly":
            for coef0 in others(self.coef0, (0, 1)):
                yield f"coef0={coef0}", replace(self, coef0=coef0)


@dataclass(frozen=True, repr=False)
class KernelSVM(Separating, _KernelMachine):
    """Minimises ½‖f‖² + C·Σ hinge loss in a kernel's features, or is the ν-SVM with margin 1."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.C is None) == (self.nu is None):
            raise InputError("give exactly one of C and nu")

    def problem(self, sample: Sample) -> KernelProblem:
        return self._problem(KernelProblem, sample, Hinge())  # type: ignore[no-any-return]

    def _is_tame(self, data: Dataset) -> bool:
        """A ν has no solution unless each class of a pair has over ν/2 of their weight, and no
        margin if much of the weight is on equal rows of different classes."""
        if self.nu is None:
            return super()._is_tame(data)
        table = table_of(data.X, data.y, weights_of(data))
        masses = [sum(w for _, y, w in table if y == label) for label in set(data.y)]
        commonest = {row: w for row, _, w in sorted(table, key=lambda entry: entry[2])}
        is_feasible = 2 * min(masses) > self.nu * (min(masses) + max(masses))
        is_apart = sum(commonest.values()) >= (1 - self.nu / 4) * sum(masses)
        return is_feasible and is_apart and super()._is_tame(data)

    def excuses(self, run: Run, *, is_refusal: bool) -> bool:
        """A ν leaves no margin where the classes overlap too far."""
        return is_refusal and self.nu is not None

    def hold(self, part: Part, queries: Sequence[int]) -> None:
        """The multipliers of an optimum at C total ‖f‖² + C·Σ hinge, and ν asks for C·ν·Σ weight.
        So f solves the problem at ν just when it is the optimum at the C that equates them."""
        if self.nu is None:
            return super().hold(part, queries)
        fit = self.read(part, queries)
        _, signs, weights = (np.array(column, float) for column in zip(*part.table, strict=True))
        room = weights @ (float(self.nu) - np.maximum(1 - signs * fit.outputs[:, 0], 0))
        if not 1e-6 * room < fit.squared_norm < LARGEST_C * room:
            raise Undecidable("at this nu the classes have hardly any margin")
        C = fit.squared_norm / float(room)
        # The ν-objective at the best margin, in this C's units, so that a right fit meets it too.
        mass = float(self.nu) * weights.sum()
        fit.total = f"{{cost}} * {mass} - ({{cost}} * max({mass} - loss, 0)) ** 2 / (4 * penalty)"
        # A solver's tol is on the outputs before they are scaled up to a margin of 1.
        return replace(self, C=C, nu=None).hold_fit(fit, tol_of(part.run) * max(C, 1))

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from super().lookalikes()
        yield from self.other_schemes()


@dataclass(frozen=True, repr=False)
class KernelSVR(_KernelMachine):
    """Minimises ½‖f‖² + C·Σ errors beyond ε in a kernel's features. With ν, ε is fitted too."""

    epsilon: float | None = None
    C: float | None = field(default=1, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        require_in_scale("C", self.C)
        if (self.epsilon is None) == (self.nu is None):
            raise InputError("give exactly one of epsilon and nu")
        require_tube(self.epsilon or 0)

    def problem(self, sample: Sample) -> Any:
        if self.nu:
            return self._problem(NuProblem, sample, Absolute(), nu=self.nu)
        return self._problem(KernelProblem, sample, EpsilonInsensitive(self.epsilon))

    def draw(self, dice: Dice, recipe: Recipe) -> Dataset:
        data = super().draw(dice, recipe)
        return replace(data, y=[y * height(self.epsilon or 0) for y in data.y])

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from super().lookalikes()
        yield from () if self.nu else other_tubes(self)


_OF_THE_SOLVER = ("cache_size", "shrinking", "max_iter", "tol")
_OF_THE_ANSWERS = ("decision_function_shape", "break_ties", "probability")
_HARMLESS = (*_OF_THE_SOLVER, *_OF_THE_ANSWERS, "gamma", "degree", "coef0")


def _kernel(given: Parameters) -> dict[str, Any]:
    names = {"rbf": ["gamma"], "poly": ["gamma", "degree", "coef0"], "linear": []}
    return {name: given[name] for name in ("kernel", *given.choice("kernel", names))}


@infers("sklearn", "SVC", harmless=_HARMLESS)
def _svc(given: Parameters) -> Contract:
    form = {"C": given["C"], "class_weight": class_weight_of(given)}
    return LinearSVM(**form) if given["kernel"] == "linear" else KernelSVM(**form, **_kernel(given))


@infers("sklearn", "SVR", harmless=_HARMLESS)
def _svr(given: Parameters) -> Contract:
    if given["kernel"] == "linear":
        return LinearSVR(given["epsilon"], C=given["C"])
    return KernelSVR(given["epsilon"], C=given["C"], **_kernel(given))


@infers("sklearn", "NuSVC", harmless=_HARMLESS)
def _nu_svc(given: Parameters) -> Contract:
    return KernelSVM(nu=given["nu"], **_kernel(given))


@infers("sklearn", "NuSVR", harmless=_HARMLESS)
def _nu_svr(given: Parameters) -> Contract:
    return KernelSVR(nu=given["nu"], C=given["C"], **_kernel(given))
