"""Reads the contract of a known class, or of a subclass of one, from its parameters.

Every parameter is either read, known to leave the mathematics alone, or at the known class's
default. Any other is reported, and nothing is checked: a verdict on another learner would mislead.
"""

import inspect
import numbers
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np

from learnlaws.oracle import contracts
from learnlaws.oracle.contracts.linear import GAP
from learnlaws.oracle.contracts.reference import TYPICAL_ROWS, LeastDissent, Nullifying, Scheduled
from learnlaws.oracle.engine.law import Contract, Inapplicable, Law
from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.strategies import contracts as strategies
from learnlaws.spec.arguments import InputError, shown

HARMLESS = {
    *("algorithm", "leaf_size", "n_jobs", "random_state", "verbose", "cache_size", "shrinking"),
    *("dual", "max_iter", "decision_function_shape", "break_ties"),
    *("gamma", "degree", "coef0"),  # a linear kernel has no use for these
}
METRICS = {
    **dict.fromkeys(("euclidean", "l2"), "euclidean"),
    **dict.fromkeys(("manhattan", "cityblock", "l1"), "manhattan"),
    **dict.fromkeys(("chebyshev", "infinity"), "chebyshev"),
}


@dataclass(frozen=True, repr=False)
class Unmodelled(Contract):
    """Stands in for a contract that could not be inferred. Its one law says why."""

    reason: str = field(repr=False)

    def __repr__(self) -> str:
        return "no contract"

    def laws(self, subject: Any) -> Sequence[Law]:
        def refuse(*_: Any) -> NoReturn:
            raise Inapplicable(f"{self.reason}, so nothing was checked: state a contract")

        statement = "The contract is known."
        law = Law(
            id="answers", statement=statement, cases=refuse, check=refuse, snippet=refuse, main=True
        )
        return [law]


class _Parameters:
    """A subject's parameters, which remember whether they have been read."""

    def __init__(self, subject: Any, known: type) -> None:
        self.subject = subject
        self.task = (
            "regression" if known.__name__.endswith(("Regressor", "SVR")) else "classification"
        )
        self._defaults = {n: p.default for n, p in inspect.signature(known).parameters.items()}
        self._read = HARMLESS & self._defaults.keys()

    def __getitem__(self, name: str) -> Any:
        self._read.add(name)
        value = getattr(self.subject, name, self._defaults.get(name))
        return value.item() if isinstance(value, np.generic) else value

    def choice(self, name: str, meanings: dict[Any, Any]) -> Any:
        value = self[name]
        if not isinstance(value, str | numbers.Real | None) or value not in meanings:
            self.refuse(name)
        return meanings[value]

    def whole(self, name: str) -> Any:
        if not isinstance(self[name], numbers.Integral):
            self.refuse(name)
        return self[name]

    def refuse(self, *names: str) -> NoReturn:
        listed = ", ".join(f"{name}={shown(self[name])}" for name in names)
        raise InputError(f"inference does not model {listed}")

    def require_all_read(self) -> None:
        own = inspect.signature(type(self.subject)).parameters.values()
        names = [
            *self._defaults,
            *(p.name for p in own if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)),
        ]
        unread = [name for name in dict.fromkeys(names) if name not in self._read]
        if changed := [n for n in unread if repr(self[n]) != repr(self._defaults.get(n, ...))]:
            self.refuse(*changed)


def _by_distance(given: _Parameters) -> dict[str, Any]:
    p = given["p"]
    minkowski = {1: "manhattan", 2: "euclidean", 3: 3, 4: 4, float("inf"): "chebyshev"}
    if given["metric"] in ("minkowski", "p") and p not in minkowski:
        given.refuse("p")
    metric = given.choice("metric", METRICS | dict.fromkeys(("minkowski", "p"), minkowski.get(p)))
    weights = given.choice(
        "weights", {None: "uniform", "uniform": "uniform", "distance": "distance"}
    )
    exact_match = "average" if weights == "distance" else None
    return {"metric": metric, "weights": weights, "exact_match": exact_match, "task": given.task}


def _k_neighbours(given: _Parameters) -> Contract:
    return contracts.KNearest(given["n_neighbors"], **_by_distance(given))


def _radius(given: _Parameters) -> Contract:
    empty: dict[str, Any] = {"empty": "nan"}
    if given.task == "classification":
        label = given["outlier_label"]
        if label is None or (isinstance(label, str) and label == "most_frequent"):
            empty = {"empty": label or "raise"}
        else:
            empty = {"empty_value": label}
    return contracts.Radius(given["radius"], **_by_distance(given), **empty)


def _tree(given: _Parameters, **more: Any) -> Contract:
    criteria = {"gini": "gini", "entropy": "entropy", "log_loss": "entropy"}
    if given.task == "regression":  # Friedman's score ranks splits as the squared error does
        criteria = dict.fromkeys(("squared_error", "friedman_mse"), "squared_error")
    return contracts.Tree(
        given.choice("criterion", criteria),
        max_depth=given["max_depth"],
        min_samples_leaf=given.whole("min_samples_leaf"),
        min_samples_split=given.whole("min_samples_split"),
        threshold="midpoint",
        **more,
    )


def _decision_tree(given: _Parameters) -> Contract:
    given.choice("splitter", {"best": None})
    given.choice("max_features", {None: None})
    return _tree(given, missing=given.subject.__sklearn_tags__().input_tags.allow_nan)


def _categorical(given: _Parameters) -> Contract:
    return contracts.NaiveBayes(
        given["alpha"] if given["force_alpha"] else max(given["alpha"], 1e-10),
        categories="range",
        min_categories=1 if given["min_categories"] is None else given.whole("min_categories"),
        prior="fitted" if given["fit_prior"] else "uniform",
    )


def _support_vectors(given: _Parameters, **form: Any) -> Contract:
    gap = 2 * given["tol"]
    form |= {"C": given["C"], "tolerance": gap if gap > GAP else None}
    if given.task == "regression":
        return contracts.LinearSVR(given["epsilon"], **form)
    balance = given.choice("class_weight", {None: None, "balanced": "balanced"})
    return contracts.LinearSVM(class_weight=balance, **form)


def _libsvm(given: _Parameters) -> Contract:
    given.choice("kernel", {"linear": None})
    if given["probability"] is True:
        given.refuse("probability")
    return _support_vectors(given)


def _liblinear(given: _Parameters) -> Contract:
    return _support_vectors(
        given,
        squared=str(given["loss"]).startswith("squared"),
        intercept="penalised" if given["fit_intercept"] else "none",
        intercept_scaling=given["intercept_scaling"],
    )


def _own_averaging(given: _Parameters, kind: Any, size: str, **more: Any) -> Contract:
    if isinstance(given[size], numbers.Real):
        return kind(given[size], task=given.task, **more)  # type: ignore[no-any-return]
    scheduled = Scheduled(kind(1, task=given.task, **more), given[size])
    scheduled.at(TYPICAL_ROWS)  # refuses a schedule that cannot be read
    return scheduled


def _own_neighbours(given: _Parameters) -> Contract:
    more = {"metric": given["metric"], "weights": given["weights"], "exact_match": "average"}
    return _own_averaging(given, contracts.KNearest, "k", **more)


def _own_window(given: _Parameters, kind: Any, **more: Any) -> Contract:
    empty = "first" if given.task == "classification" else "zero"
    return _own_averaging(given, kind, "h", empty=empty, **more)


def _own_penalty(given: _Parameters, name: str) -> dict[str, Any]:
    penalty, cost = given[name], given["C"]
    return {name: penalty, "C": 1 if penalty is None and cost is None else cost}


def _both(stem: str, read: Callable[[_Parameters], Contract]) -> dict[str, Any]:
    return {f"{stem}Classifier": read, f"{stem}Regressor": read}


READERS: dict[str, dict[str, Callable[[_Parameters], Contract]]] = {
    "sklearn": {
        **_both("KNeighbors", _k_neighbours),
        **_both("RadiusNeighbors", _radius),
        **_both("DecisionTree", _decision_tree),
        "CategoricalNB": _categorical,
        **dict.fromkeys(("SVC", "SVR"), _libsvm),
        **dict.fromkeys(("LinearSVC", "LinearSVR"), _liblinear),
    },
    "learnlaws": {
        **_both("KNearest", _own_neighbours),
        **_both("Histogram", lambda given: _own_window(given, contracts.Histogram)),
        **_both(
            "Kernel",
            lambda p: _own_window(p, contracts.Kernel, kernel=p["kernel"], metric=p["metric"]),
        ),
        **_both("Tree", _tree),
        "NullifyingHistogramClassifier": lambda p: _own_window(p, Nullifying, radius=p["radius"]),
        "PracticalBayes": lambda _: LeastDissent(),
        "LinearERM": lambda _: Unmodelled("no certificate bounds an objective without a penalty"),
        "NaiveBayes": lambda p: contracts.NaiveBayes(p["alpha"], categories="seen"),
        "LinearSVM": lambda p: contracts.LinearSVM(**_own_penalty(p, "w")),
        "LinearSVR": lambda p: contracts.LinearSVR(p["epsilon"], **_own_penalty(p, "lam")),
    },
}


def infer(subject: Any) -> Contract:
    if contract := strategies.infer(subject):
        return contract
    for known in type(subject).__mro__:
        read = READERS.get(known.__module__.partition(".")[0], {}).get(known.__name__)
        if read:
            given = _Parameters(subject, known)
            try:
                contract = read(given)
                given.require_all_read()
            except (InputError, TypeError) as error:
                return Unmodelled(str(error))
            return contract
    raise InputError(
        f"no contract is known for {name_of(subject)[:80]}: "
        "state one, such as contracts.KNearest(k=3)"
    )
