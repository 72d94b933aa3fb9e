"""The laws about what a subject does besides answering. A function's name is its law's id."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from learnlaws.oracle.engine.law import Inapplicable, Undecidable, Violation
from learnlaws.oracle.learners.data import classes_of, weights_of
from learnlaws.oracle.learners.examiner import Examiner
from learnlaws.oracle.learners.objections import literal, written
from learnlaws.oracle.learners.runs import Evidence, Run
from learnlaws.spec.generators.dataset import Dataset


def inputs_unchanged(examiner: Examiner, data: Dataset) -> None:
    """Fitting and predicting leave the caller's data as they were."""
    if not examiner.subject.takes_containers:
        raise Inapplicable("a program gets a copy of the data")
    run = examiner.run(data)
    for name, argument, values in run.given:
        if values is not None and (now := _listed(argument)) != values:
            raise Violation(
                f"the subject changed the caller's {name}",
                observed=written(now)[:300],
                allowed=written(values)[:300],
                detail=Evidence([run], f"assert np.array_equal({name}, {literal(values)}), {name}"),
            )


def _listed(values: Any) -> Any:
    return np.asarray(values, dtype=object).tolist()


class _Fact(NamedTuple):
    """What an expression in the fitted attributes comes to, and what it should."""

    expression: str
    observed: Any
    expected: Any


def attributes(examiner: Examiner, data: Dataset) -> None:
    """The fitted attributes that scikit-learn's conventions name agree with the data."""
    if not examiner.subject.has_state:
        raise Inapplicable("the subject has no attributes")
    run = examiner.run(data)
    try:
        facts = list(_facts(examiner, run))
    except (TypeError, ValueError) as error:
        raise Undecidable(f"an attribute does not have the usual form: {error}") from None
    if not facts:
        raise Inapplicable("the subject has no fitted attribute with a known meaning")
    for expression, observed, expected in facts:
        numeric = np.asarray(expected).dtype.kind == "f"
        if not _agree(observed, expected, numeric):
            test = "assert_allclose" if numeric else "assert_array_equal"
            close = ", rtol=1e-4, atol=1e-4" * numeric
            line = f"np.testing.{test}({expression}, {literal(_listed(expected))}{close})"
            raise Violation(
                f"{expression} disagrees with the data",
                observed=repr(_listed(observed))[:300],
                allowed=repr(_listed(expected))[:300],
                detail=Evidence([run], line),
            )


def _agree(observed: Any, expected: Any, numeric: bool) -> bool:
    try:
        if numeric and np.shape(observed) == np.shape(expected):
            return bool(np.allclose(observed, expected, rtol=1e-4, atol=1e-4))
    except (TypeError, ValueError):
        return False
    return bool(_listed(observed) == _listed(expected))


def _facts(examiner: Examiner, run: Run) -> Iterator[_Fact]:
    data = run.data

    def has(*names: str) -> bool:
        try:
            return all(getattr(run.model, name, None) is not None for name in names)
        except Exception:  # a property may refuse in any way
            return False

    expected: dict[str, Any] = {"n_features_in_": len(data.X[0])}
    if data.weights is None:
        expected["n_samples_fit_"] = len(data.X)
    if data.container == "frame":
        expected["feature_names_in_"] = [f"x{j}" for j in range(len(data.X[0]))]
    if examiner.contract.classifies:
        expected["n_classes_"] = len(classes_of(data))
        if has("classes_"):
            named = _listed(run.model.classes_)
            named = (
                sorted(named, key=lambda c: (str(type(c)), c)) if isinstance(named, list) else named
            )
            yield _Fact("sorted(model.classes_)", named, np.array(classes_of(data), dtype=object))
            rows = list(zip(data.y, weights_of(data), strict=True))
            counts = [sum(w for y, w in rows if y == c) for c in np.ravel(run.model.classes_)]
            expected["class_count_"] = np.array(counts, dtype=float)
    for name, value in expected.items():
        if has(name):
            yield _Fact(f"model.{name}", getattr(run.model, name), value)

    X = np.array(data.X, dtype=float)
    if has("support_", "support_vectors_"):
        support = np.asarray(run.model.support_)
        valid = support.dtype.kind in "iu" and all(0 <= row < len(X) for row in support.flat)
        vectors = np.asarray(run.model.support_vectors_, dtype=float)
        if support.size or vectors.size:
            yield _Fact("np.asarray(X)[model.support_]", X[support] if valid else support, vectors)
    if has("coef_", "intercept_") and np.size(run.model.coef_) == X.shape[1]:
        said = [answer for _, answer in sorted(run.answers.items())]
        outputs = [a.decision if examiner.contract.classifies else a.prediction for a in said]
        if all(isinstance(output, float) for output in outputs):
            line = np.array(data.queries) @ np.ravel(run.model.coef_) + run.model.intercept_
            expression = "np.asarray(queries) @ np.ravel(model.coef_) + model.intercept_"
            yield _Fact(expression, line, np.array(outputs))
