"""The function that a subject fitted, as its outputs show it: linear, or in a kernel's features."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from learnlaws.oracle.engine.source import assignment
from learnlaws.oracle.judges import faults
from learnlaws.oracle.judges.convex.parts import Part
from learnlaws.oracle.judges.convex.source import penalty_source
from learnlaws.oracle.judges.faults import written
from learnlaws.spec.closed_forms import kernels
from learnlaws.spec.convex import KernelProblem
from learnlaws.spec.convex.problems import Linear, LinearProblem
from learnlaws.spec.generators.dataset import Dataset, power_of_two_in

BLUR = 1e-7
"""Added to a Gram matrix's diagonal, as a share of it, so that rounding needs no huge norm."""


class Fit(ABC):
    part: Part
    outputs: Any
    """At the rows of the part's table, with a column for each output."""
    queries: list[int]
    """Those that it was read from."""
    words = ""
    total = "penalty + {cost} * loss"
    """The objective, as source."""

    @abstractmethod
    def penalty(self, problem: Any) -> float: ...

    @abstractmethod
    def least_objective(self, problem: Any) -> Any:
        """Exact or enclosed. No function with these outputs has a lower one."""

    @abstractmethod
    def lines(self, problem: Any) -> list[str]:
        """Source that finds `outputs` and `penalty` from the reads of `queries`."""

    def distance(self, rival: Any) -> float:
        """The ℓ₁ distance to the rival's coefficients, where a solver's tolerance is on them."""
        return 0

    def condition(self, problem: Any, rival: Any) -> float:
        """How much flatter the objective is towards the rival than the data's size suggests."""
        return 1


def axes(data: Dataset) -> list[list[float]]:
    """The origin, and a step along each axis."""
    step = power_of_two_in(max(1, *(abs(x) for row in data.X for x in row)))
    features = range(len(data.X[0]))
    return [[step * (j == axis) for j in features] for axis in (None, *features)]


class LinearFit(Fit):
    """Read at the `axes`, which are the last queries. The other queries must lie on it."""

    def __init__(self, part: Part, queries: Sequence[int], *, has_intercept: bool) -> None:
        data, self.part = part.run.data, part
        self.queries = list(range(len(data.queries))[-1 - len(data.X[0]) :])
        self._step = data.queries[-1][-1]
        level, *ends = part.at(self.queries)
        self._coefficients = np.vstack([(np.array(ends) - level) / self._step, level])
        self._design = np.array([(*row, 1) for row, _, _ in part.table])
        rounding = 1e-3 if part.run.single_precision else 1e-6
        self._require_linear(queries, rounding)
        if not has_intercept:
            if np.abs(level).max() > rounding:
                fault, zero = "the output shows an intercept", "1" if part.logarithm else "0"
                raise faults.wrong_output(
                    part.run, self.queries[0], part.output, fault, allowed=zero
                )
            self._coefficients[-1] = 0
        self.outputs = self._design @ self._coefficients
        self.words = f", at {_formula(self._coefficients)}"

    def _require_linear(self, queries: Sequence[int], rounding: float) -> None:
        part, run = self.part, self.part.run
        design = np.array([(*run.data.queries[query], 1) for query in queries], dtype=float)
        design = design.reshape(len(queries), len(self._coefficients))
        lines, sizes = design @ self._coefficients, 1 + np.abs(design) @ np.abs(self._coefficients)
        for query, line, size in zip(queries, lines, sizes, strict=True):
            if part.logarithm and np.abs(line).max() > 60:  # near the end of float32's range
                continue
            if (np.abs(part.at([query])[0] - line) > rounding * size).any():
                formula = _formula(self._coefficients)
                fault = f"the output is off the linear function {formula} that the others follow"
                values = (np.exp(line) if part.logarithm else line).tolist()
                allowed = written(values if len(values) > 1 else values[0])
                raise faults.wrong_output(run, query, part.output, fault, allowed=allowed)

    def penalty(self, problem: Any) -> float:
        *slopes, level = self._coefficients
        scaling = problem.intercept_scaling
        b = np.array([*slopes, level / float(scaling)] if scaling else slopes)
        l1, l2 = float(problem.penalty.l1), float(problem.penalty.l2)
        return float(l1 * np.abs(b).sum() + l2 * (b**2).sum() / 2)

    def least_objective(self, problem: Any) -> Any:
        fs = [Linear(column[:-1], column[-1]) for column in self._coefficients.T.tolist()]
        return problem.objective(fs[0] if isinstance(problem, LinearProblem) else fs)

    def lines(self, problem: Any) -> list[str]:
        penalty = penalty_source(problem.penalty, "b")
        if scaling := problem.intercept_scaling:
            penalty += " + " + penalty_source(problem.penalty, f"(a / {written(scaling)})")
        return [
            "# The outputs at the origin and along each axis give the intercept and the slopes",
            assignment("said", self.part.source(len(self.queries))),
            f"a, b = said[0], (said[1:] - said[0]) / {written(self._step)}",
            "outputs = rows @ b + a",
            f"penalty = {penalty}",
        ]

    def distance(self, rival: Any) -> float:
        return float(np.abs(_coefficients(rival) - self._coefficients).sum())

    def condition(self, problem: Any, rival: Any) -> float:
        change = _coefficients(rival) - self._coefficients
        weights = np.array([float(weight) for _, _, weight in self.part.table])
        stiffness = float(problem.penalty.l2 / problem.cost) * (change[:-1] ** 2).sum()
        moved = weights @ ((self._design @ change) ** 2).sum(axis=1) + stiffness
        most = weights.sum() * (self._design[:, :-1] ** 2).max() * (change[:-1] ** 2).sum()
        return float(most / moved) if moved else 1


def _coefficients(rival: Any) -> Any:
    fs: Any = [rival] if isinstance(rival, Linear) else rival
    return np.array([np.append(f.slope, f.intercept) for f in fs], dtype=float).T


def described(rival: Any, fit: Fit) -> str:
    return _formula(_coefficients(rival)) if isinstance(fit, LinearFit) else "another function"


def _formula(coefficients: Any) -> str:
    def one(*column: float) -> str:
        *slope, level = (round(each, 9) + 0.0 for each in column)
        slopes = ", ".join(f"{each:.4g}" for each in slope)
        return f"[{slopes}]·x {'-' if level < 0 else '+'} {abs(level):.4g}"

    return "f(x) = " + "; ".join(one(*column) for column in coefficients.T.tolist())


class KernelForm(NamedTuple):
    """A kernel by scikit-learn's parameters: exact, in floats, and as source."""

    name: str
    gamma: float
    degree: int
    coef0: float

    def exact(self) -> kernels.Kernel:
        if self.name == "rbf":
            return kernels.rbf(self.gamma)
        return kernels.polynomial(self.degree, self.gamma, self.coef0)

    def gram(self, points: Sequence[Sequence[float]]) -> Any:
        P = np.array(points, dtype=float)
        if self.name == "rbf":
            return np.exp(-self.gamma * ((P[:, None] - P) ** 2).sum(axis=2))
        return (self.gamma * P @ P.T + self.coef0) ** self.degree

    def source(self) -> str:
        if self.name == "rbf":
            return f"np.exp(-{self.gamma} * ((points[:, None] - points) ** 2).sum(axis=2))"
        return f"({self.gamma} * points @ points.T + {self.coef0}) ** {self.degree}"


def distinct_rows(data: Dataset) -> list[list[Any]]:
    return list(map(list, dict.fromkeys(map(tuple, data.X))))


class KernelFit(Fit):
    """Read at the `distinct_rows`, which are the last queries, and at the queries to be judged.

    It stands for the function of least norm that has those outputs, with a free intercept.
    """

    def __init__(self, part: Part, queries: Sequence[int], kernel: KernelForm) -> None:
        data, self.part, self._kernel = part.run.data, part, kernel
        anchors = {tuple(point): query for query, point in enumerate(data.queries)}
        self.queries = [anchors[row] for row, _, _ in part.table]
        self.queries += sorted(set(queries) - set(self.queries))
        self._points = [data.queries[query] for query in self.queries]
        self._said = part.at(self.queries)[:, 0]
        self.outputs = self._said[: len(part.table), None]
        self.words = f", in the kernel of gamma={kernel.gamma:.4g}" * (kernel[:3] != ("poly", 1, 1))

        gram, centred = kernel.gram(self._points), self._said - self._said.mean()
        self._blur = float(f"{BLUR * (gram.max() or 1):.1g}")
        gram = gram - gram.mean(axis=0) - gram.mean(axis=1)[:, None] + gram.mean()
        self._v = np.linalg.solve(gram + self._blur * np.eye(len(gram)), centred)
        self.squared_norm = float(self._v @ centred)

    def penalty(self, problem: KernelProblem) -> float:
        return float(problem.penalty.l2) * self.squared_norm / 2

    def least_objective(self, problem: KernelProblem) -> Fraction:
        further = self._points[len(self.part.table) :]
        return problem.least_objective(further, self._said.tolist(), self._v.tolist(), self._blur)

    def lines(self, problem: KernelProblem) -> list[str]:
        return [
            "# No function with these outputs at these points has a smaller norm than `norm`",
            assignment("points", f"np.array({self._points}, dtype=float)"),
            assignment("said", self.part.source(len(self.queries))),
            f"gram = {self._kernel.source()}",
            "centre = np.eye(len(said)) - 1 / len(said)  # the intercept is free",
            f"blurred = centre @ gram @ centre + {self._blur} * np.eye(len(said))",
            "norm = np.sqrt(said @ centre @ np.linalg.solve(blurred, centre @ said))",
            "outputs = said[: len(rows)]",
            f"penalty = {written(problem.penalty.l2 / 2)} * norm**2",
        ]
