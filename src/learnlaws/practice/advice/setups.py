"""A learner as the results see it, read from a family's name or from an estimator."""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from learnlaws.oracle.strategies.interfaces import inherits
from learnlaws.spec.arguments import InputError, one_of, positive, shown
from learnlaws.spec.learners.kernels import KERNELS
from learnlaws.spec.schedules import ScheduleLike

FAMILIES = ("knn", "histogram", "kernel", "svm", "tree", "forest", "linear", "neural", "other")

_NEEDS = {"knn": ("k",), "histogram": ("h",), "kernel": ("h", "kernel")}
_GROWN: dict[str, Any] = {
    "max_depth": None,
    "max_leaf_nodes": None,
    "min_samples_split": 2,
    "min_weight_fraction_leaf": 0,
    "min_impurity_decrease": 0,
    "ccp_alpha": 0,
    "monotonic_cst": None,
    "splitter": "best",
}


@dataclass(frozen=True)
class Setup:
    """A family and its parameters, which default as scikit-learn's do.

    `unlike` lists the estimator's settings that the results on its family do not have.
    """

    family: str
    k: ScheduleLike | None = None
    h: ScheduleLike | None = None
    kernel: str | None = None
    leaf: int = 1
    gamma: float | None = None  # None if it is scaled to the data
    C: float = 1
    dimension: int = 1
    unlike: tuple[str, ...] = ()
    in_pipeline: bool = False


def read_setup(family: Any, budget: int, **given: Any) -> Setup:
    """`given` are k, h and kernel, which an estimator knows for itself."""
    if isinstance(family, str):
        name = one_of("family", family.lower().replace("-", ""), FAMILIES)
        needs, setup = _NEEDS.get(name, ()), Setup(name, **given)
    else:
        name, needs, setup = "an estimator", (), _of_estimator(family, budget)
    for key, value in given.items():
        if (value is None) == (key in needs):
            raise InputError(f"{key} {'is needed' if value is None else 'has no use'} for {name}")
    if setup.kernel is not None:
        one_of("kernel", setup.kernel, KERNELS)
    return setup


def _of_estimator(estimator: Any, budget: int) -> Setup:
    if inspect.isclass(estimator):
        raise InputError(f"family must be an instance: write {estimator.__name__}(...)")
    if inherits(estimator, "sklearn", "Pipeline") and estimator.steps:
        last = _of_estimator(estimator.steps[-1][1], budget)
        return replace(last, in_pipeline=last.in_pipeline or len(estimator.steps) > 1)
    if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise InputError(
            f"family must be one of {', '.join(FAMILIES)}, or an estimator with fit and predict, "
            f"not {shown(estimator)}"
        )
    readers = (read for name, read in _READERS.items() if inherits(estimator, *name.split(".")))
    setup = next(readers, _as("other"))(estimator, budget)
    return replace(setup, dimension=getattr(estimator, "n_features_in_", 1))


def _unlike(estimator: Any, usual: Mapping[str, Any]) -> tuple[str, ...]:
    found = {name: getattr(estimator, name, value) for name, value in usual.items()}
    return tuple(
        f"{name}={shown(value)}"
        for name, value in found.items()
        if not (isinstance(value, str | float | Integral | None) and value == usual[name])
    )


def _unlike_a_vote(estimator: Any) -> tuple[str, ...]:
    """The theorems' votes are unweighted, and their distances Euclidean."""
    is_minkowski = getattr(estimator, "metric", None) == "minkowski"
    distance = {"p": 2} if is_minkowski else {"metric": "euclidean"}
    return _unlike(estimator, {"weights": "uniform", "metric_params": None, **distance})


def _neighbours(estimator: Any, k: ScheduleLike) -> Setup:
    # One neighbour has all the weight, however it is computed.
    unlike = (each for each in _unlike_a_vote(estimator) if k != 1 or "weights" not in each)
    return Setup("knn", k=k, unlike=tuple(unlike))


def _window(estimator: Any, h: ScheduleLike, kernel: Any) -> Setup:
    if callable(kernel):
        return Setup("other")
    return Setup("kernel", h=h, kernel=kernel, unlike=_unlike_a_vote(estimator))


def _trees(family: str, estimator: Any, budget: int, *unlike: str) -> Setup:
    given = estimator.min_samples_leaf
    size = positive("min_samples_leaf", given) * (1 if isinstance(given, Integral) else budget)
    unlike += _unlike(estimator, _GROWN | {"class_weight": None, "max_samples": None})
    return Setup(family, leaf=math.ceil(round(size, 9)), unlike=unlike)


def _svm(estimator: Any, _: int) -> Setup:
    if estimator.kernel == "linear":
        return Setup("linear", unlike=("the hinge loss",))
    gamma = None if isinstance(estimator.gamma, str) else _positive("gamma", estimator.gamma)
    unlike = _unlike(estimator, {"kernel": "rbf", "class_weight": None})
    return Setup("svm", gamma=gamma, C=_positive("C", estimator.C), unlike=unlike)


def _logistic(estimator: Any, _: int) -> Setup:
    unlike = _unlike(estimator, {"class_weight": None})
    return Setup("linear", C=_positive("C", estimator.C), unlike=unlike)


def _positive(name: str, value: Any) -> float:
    return math.inf if value == math.inf else float(positive(name, value))


def _as(family: str, *unlike: str) -> Callable[[Any, int], Setup]:
    return lambda *_: Setup(family, unlike=unlike)


# By package and class. A subclass takes the first that fits.
_READERS: dict[str, Callable[[Any, int], Setup]] = {
    "sklearn.KNeighborsClassifier": lambda it, _: _neighbours(it, it.n_neighbors),
    "learnlaws.KNearestClassifier": lambda it, _: _neighbours(it, it.k),
    "sklearn.RadiusNeighborsClassifier": lambda it, _: _window(it, it.radius, "box"),
    "learnlaws.KernelClassifier": lambda it, _: _window(it, it.h, it.kernel),
    "learnlaws.HistogramClassifier": lambda it, _: Setup("histogram", h=it.h),
    "sklearn.DecisionTreeClassifier": lambda it, n: _trees("tree", it, n),
    "learnlaws.TreeClassifier": lambda it, n: _trees("tree", it, n),
    "sklearn.RandomForestClassifier": lambda it, n: _trees("forest", it, n),
    "sklearn.ExtraTreesClassifier": lambda it, n: _trees("forest", it, n, "random thresholds"),
    "sklearn.SVC": _svm,
    "sklearn.NuSVC": _as("svm", "ν in place of C"),
    "sklearn.LogisticRegressionCV": _as("linear", "a C chosen from the data"),
    "sklearn.LogisticRegression": _logistic,
    "sklearn.LinearClassifierMixin": _as("linear", "another loss or solver"),
    "learnlaws.LinearSVM": _as("linear", "the hinge loss"),
    "sklearn.MLPClassifier": _as("neural"),
}
