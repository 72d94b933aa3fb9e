"""The laws about what a subject does besides answering."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from learnlaws.oracle.engine.law import Crash, Hang, Inapplicable, Undecidable, Violation
from learnlaws.oracle.judges.faults import literal, written
from learnlaws.oracle.laws.examiner import Examiner
from learnlaws.oracle.laws.forms import CONTAINER_FORMS, DTYPE_FORMS, LABEL_FORMS, SPARSE_FORMS
from learnlaws.oracle.laws.law import Parts, an_object, law
from learnlaws.oracle.laws.weights import WHOLE, ZEROS
from learnlaws.oracle.subjects.data import classes_of, weights_of
from learnlaws.oracle.subjects.runs import Evidence, Run
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.generators.layouts import Dice
from learnlaws.spec.generators.sparse import SPARSE


def _in_any_form(examiner: Examiner, dice: Dice) -> Parts | None:
    """Half are plain arrays, which a subject that copies other forms may well alias."""
    forms = dice.in_turn(
        (None, LABEL_FORMS, None, CONTAINER_FORMS, None, DTYPE_FORMS, None, SPARSE_FORMS)
    )
    parts = (
        forms
        and forms.accepted(examiner)
        and forms.draw(examiner, Dice.of(dice.seed, dice.turn // 8))
    )
    if parts or dice.turn % 8 == 2:
        return parts or {"data": examiner.draw(dice)}
    need, kind = (ZEROS, "zeros") if dice.turn % 8 > 2 else (WHOLE, "whole")
    if need(examiner):
        return {"data": examiner.draw(dice)}
    if examiner.contract.exact:
        return {"data": examiner.draw(dice, weights=(kind,))}
    data = examiner.draw(dice, sizes=("medium",))
    return {
        "data": replace(data, weights=[dice.one((1, 2, 3, kind == "whole")) * 1 for _ in data.y])
    }


def _answered(examiner: Examiner, data: Dataset) -> Run:
    """Each form has a law of its own, and a crash is reported there alone."""
    try:
        return examiner.run(data)
    except Hang:
        raise
    except Crash as crash:
        raise Undecidable(f"{crash.summary} ({crash.observed[:70]})") from None


def _its_own_data(examiner: Examiner) -> str | None:
    return None if examiner.subject.takes_containers else "a program gets a copy of the data"


@law(cases=32, least=4, draw=_in_any_form, needs=[_its_own_data])
def inputs_unchanged(examiner: Examiner, data: Dataset) -> None:
    """Fitting and predicting leave the caller's data as they were."""
    run = _answered(examiner, data)
    for name, argument, anew in run.given:
        if repr(now := _listed(argument)) != repr(values := _listed(anew())):  # NaN equals NaN
            read = f"{name}.toarray()" if hasattr(argument, "toarray") else name
            raise Violation(
                f"the subject changed the caller's {name}",
                observed=written(now)[:300],
                allowed=written(values)[:300],
                detail=Evidence([run], f"assert np.array_equal({read}, {literal(values)}), {name}"),
            )


def _listed(values: Any) -> Any:
    dense = values.toarray() if hasattr(values, "toarray") else values
    return np.asarray(dense, dtype=object).tolist()


class _Fact(NamedTuple):
    """What an expression in the fitted attributes comes to, and what it should."""

    expression: str
    observed: Any
    expected: Any


@law(cases=32, least=4, draw=_in_any_form, needs=[an_object])
def attributes(examiner: Examiner, data: Dataset) -> None:
    """The fitted attributes that scikit-learn's conventions name agree with the data.

    They are `classes_`, `n_classes_`, `class_count_`, `n_features_in_`, `feature_names_in_`,
    `n_samples_fit_` and `support_`, and under a linear contract `coef_` and `intercept_`.
    """
    run = _answered(examiner, data)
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
            fault = Violation(
                f"{expression} disagrees with the data",
                observed=repr(_listed(observed))[:300],
                allowed=repr(_listed(expected))[:300],
                detail=Evidence([run], line),
            )
            fault.kind = expression
            raise fault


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

    X = np.array(_listed(run.subject.table(data, data.X)), dtype=float)
    expected: dict[str, Any] = {"n_features_in_": X.shape[1]}
    if data.weights is None:
        expected["n_samples_fit_"] = len(data.X)
    if data.container == "frame":
        expected["feature_names_in_"] = data.names or [f"x{j}" for j in range(X.shape[1])]
    if examiner.contract.classifies:
        expected["n_classes_"] = len(classes_of(data))
        if has("classes_") and np.ndim(run.model.classes_) == 1:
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

    if has("support_", "support_vectors_"):
        support = np.asarray(run.model.support_)
        valid = support.dtype.kind in "iu" and all(0 <= row < len(X) for row in support.flat)
        vectors = np.array(_listed(run.model.support_vectors_), dtype=float)
        if vectors.size:
            rows_of = "X.toarray()" if data.container in SPARSE else "np.asarray(X)"
            yield _Fact(f"{rows_of}[model.support_]", X[support] if valid else support, vectors)
    is_linear = examiner.contract.LINEAR and data.container not in SPARSE
    if is_linear and has("coef_", "intercept_") and np.size(run.model.coef_) == X.shape[1]:
        said = [answer for _, answer in sorted(run.answers.items())]
        outputs = [a.decision if examiner.contract.classifies else a.prediction for a in said]
        if all(isinstance(output, float) for output in outputs):
            line = np.array(data.queries) @ np.ravel(run.model.coef_) + run.model.intercept_
            expression = "np.asarray(queries) @ np.ravel(model.coef_) + model.intercept_"
            yield _Fact(expression, line, np.array(outputs))
