"""A learner as the results see it, read from a family's name or from an estimator."""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any

from learnlaws.oracle.strategies.interfaces import inherits
from learnlaws.proofs.active.beyond.measured import TREES
from learnlaws.spec.arguments import InputError, integer, one_of, positive, shown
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
    "class_weight": None,
}
_BAGGED = {"bootstrap": True, "max_samples": None, "criterion": "gini"}
_LOGISTIC = {
    "penalty": ("l2", "deprecated"),
    "l1_ratio": (0, None),
    "fit_intercept": True,
    "class_weight": None,
}


@dataclass(frozen=True)
class Setup:
    """A family and its parameters, which default as scikit-learn's do.

    `unlike` lists the settings that the simulations of its family do not have. `extras` lists what
    may make it another learner altogether, so that no result on its family covers it.
    """

    family: str
    k: ScheduleLike | None = None
    h: ScheduleLike | None = None
    kernel: str | None = None
    leaf: int = 1
    gamma: float | None = None  # None if it is scaled to the data
    C: float = 1
    dimension: int | None = None
    unlike: tuple[str, ...] = ()
    extras: tuple[str, ...] = ()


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
        *earlier, last = (step for _, step in estimator.steps)
        # A step can lose what the labels depend on, or bin a tree's features into a histogram's.
        is_idle = all(step in (None, "passthrough") for step in earlier)
        setup = _of_estimator(last, budget)
        return setup if is_idle else _with_extra(setup, "a pipeline's earlier steps")
    if not (hasattr(estimator, "fit") and hasattr(estimator, "predict")):
        raise InputError(
            f"family must be one of {', '.join(FAMILIES)}, or an estimator with fit and predict, "
            f"not {shown(estimator)}"
        )
    readers = (read for name, read in _READERS.items() if inherits(estimator, *name.split(".")))
    setup = next(readers, _as("other"))(estimator, budget)
    if type(estimator).__module__.partition(".")[0] not in ("sklearn", "learnlaws"):
        setup = _with_extra(setup, f"what the subclass {type(estimator).__name__} changes")
    return replace(setup, dimension=getattr(estimator, "n_features_in_", None))


def _with_extra(setup: Setup, extra: str) -> Setup:
    is_known = setup.family in FAMILIES and setup.family not in ("neural", "other")
    return replace(setup, extras=(*setup.extras, extra)) if is_known else setup


def _unlike(estimator: Any, usual: Mapping[str, Any]) -> tuple[str, ...]:
    """The settings that it has, and not at their `usual` value. A tuple gives several."""

    def is_usual(value: Any, wanted: Any) -> bool:
        options = wanted if isinstance(wanted, tuple) else (wanted,)
        return isinstance(value, str | Real | None) and value in options

    found = {name: getattr(estimator, name) for name in usual if hasattr(estimator, name)}
    return tuple(
        f"{name}={shown(value)}"
        for name, value in found.items()
        if not is_usual(value, usual[name])
    )


def _unlike_a_vote(estimator: Any, *, is_alone: bool = False) -> tuple[str, ...]:
    """The theorems' votes are unweighted, and their distances Euclidean.

    One neighbour has all the weight, however it is computed.
    """
    is_minkowski = getattr(estimator, "metric", None) == "minkowski"
    distance = {"p": 2} if is_minkowski else {"metric": ("euclidean", "l2", 2)}
    weights = {} if is_alone else {"weights": "uniform"}
    settings = _unlike(estimator, {**weights, "metric_params": None, **distance})
    return tuple(f"a vote with {each}" for each in settings)


def _neighbours(estimator: Any, k: ScheduleLike) -> Setup:
    return Setup("knn", k=k, extras=_unlike_a_vote(estimator, is_alone=k == 1))


def _window(estimator: Any, h: ScheduleLike, kernel: Any) -> Setup:
    if callable(kernel):
        return Setup("other")
    return Setup("kernel", h=h, kernel=kernel, extras=_unlike_a_vote(estimator))


def _trees(family: str, estimator: Any, budget: int, *unlike: str) -> Setup:
    given = estimator.min_samples_leaf
    size = positive("min_samples_leaf", given)
    if not isinstance(given, Integral):
        if size >= 1:
            raise InputError(f"min_samples_leaf must be an int, or a share under 1, not {given}")
        size *= budget
    leaf = max(1, math.ceil(round(size, 9)))
    return Setup(family, leaf=leaf, unlike=(*unlike, *_unlike(estimator, _GROWN)))


def _forest(estimator: Any, budget: int, *unlike: str) -> Setup:
    if (trees := integer("n_estimators", estimator.n_estimators, at_least=1)) < TREES:
        unlike += (f"n_estimators={trees}",)
    return _trees("forest", estimator, budget, *unlike, *_unlike(estimator, _BAGGED))


def _svm(estimator: Any, _: int) -> Setup:
    C, unlike = _positive("C", estimator.C), _unlike(estimator, {"class_weight": None})
    if estimator.kernel == "linear":
        return Setup("linear", C=C, unlike=("the hinge loss", *unlike))
    unlike += _unlike(estimator, {"kernel": "rbf"})
    if isinstance(estimator.gamma, str):
        return Setup("svm", C=C, unlike=unlike + _unlike(estimator, {"gamma": "scale"}))
    return Setup("svm", gamma=_positive("gamma", estimator.gamma), C=C, unlike=unlike)


def _logistic(estimator: Any, _: int) -> Setup:
    return Setup("linear", C=_positive("C", estimator.C), unlike=_unlike(estimator, _LOGISTIC))


def _positive(name: str, value: Any) -> float:
    return math.inf if value == math.inf else float(positive(name, value))


def _as(family: str, *unlike: str) -> Callable[[Any, int], Setup]:
    return lambda *_: Setup(family, unlike=unlike)


# By package and class. A subclass takes the first that fits.
_READERS: dict[str, Callable[[Any, int], Setup]] = {
    "sklearn.KNeighborsClassifier": lambda it, _: _neighbours(
        it, integer("n_neighbors", it.n_neighbors, at_least=1)
    ),
    "learnlaws.KNearestClassifier": lambda it, _: _neighbours(it, it.k),
    "sklearn.RadiusNeighborsClassifier": lambda it, _: _window(it, it.radius, "box"),
    "learnlaws.KernelClassifier": lambda it, _: _window(it, it.h, it.kernel),
    "learnlaws.HistogramClassifier": lambda it, _: Setup("histogram", h=it.h),
    "sklearn.DecisionTreeClassifier": lambda it, n: _trees("tree", it, n),
    "learnlaws.TreeClassifier": lambda it, n: _trees("tree", it, n),
    "sklearn.RandomForestClassifier": _forest,
    "sklearn.ExtraTreesClassifier": lambda it, n: _forest(it, n, "random thresholds"),
    "sklearn.SVC": _svm,
    "sklearn.NuSVC": _as("svm", "ν in place of C"),
    "sklearn.LogisticRegressionCV": _as("linear", "a C chosen from the data"),
    "sklearn.LogisticRegression": _logistic,
    "sklearn.LinearClassifierMixin": _as("linear", "another loss or solver"),
    "learnlaws.LinearSVM": _as("linear", "the hinge loss"),
    "learnlaws.NullifyingHistogramClassifier": _as("nullifying"),
    "sklearn.RegressorMixin": _as("regression"),
    "sklearn.MLPClassifier": _as("neural"),
}
