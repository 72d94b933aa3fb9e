"""The laws of methods that only some objects have.

Each test is a few lines of source, so the snippet holds exactly what was run.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Hang, Undecidable, Violation
from learnlaws.oracle.laws.examiner import Examiner
from learnlaws.oracle.laws.forms import CONTAINER_FORMS
from learnlaws.oracle.laws.law import Parts, law
from learnlaws.oracle.subjects.adapters import Subject
from learnlaws.oracle.subjects.estimators import signature, tag
from learnlaws.oracle.subjects.runs import Evidence
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.generators.layouts import Dice
from learnlaws.support.wording import described


def _having(test: Callable[[Any], Any]) -> Callable[[Any, Subject], bool]:
    return lambda _, subject: subject.has_state and bool(test(subject.original))


def _require(examiner: Examiner, data: Dataset, problem: str, test: str) -> None:
    """`test` is source of our own, about the fitted `model`, `X`, `y` and `queries`."""
    run, subject = examiner.run(data, ["predictions"], global_seed=0), examiner.subject
    X, queries = (subject.table(data, rows) for rows in (data.X, data.queries))
    names = {"np": np, "model": run.model, "X": X, "y": subject.target(data), "queries": queries}
    try:
        subject.call("a method", lambda: exec(test, names))
    except Hang as hang:
        hang.detail = Evidence([run], test)
        raise
    except AssertionError as error:
        observed = " ".join(str(error).split())[:300]
        raise Violation(problem, observed=observed, detail=Evidence([run], test)) from None
    except Exception as error:
        raise Undecidable(f"the subject refuses ({described(error)[:70]})") from None


STAGES = """\
kept = list(model.staged_{0}(queries))
np.testing.assert_equal(kept, [np.copy(stage) for stage in model.staged_{0}(queries)])
last, final = (np.ravel(each).astype(float) for each in (kept[-1], model.{0}(queries)))
np.testing.assert_allclose(last, final, rtol=1e-4, atol=1e-4)"""


@law(cases=8, when=_having(lambda model: hasattr(model, "staged_predict")), general=True)
def stages(examiner: Examiner, data: Dataset) -> None:
    """The last stage is the model's answer, and a later stage does not overwrite an earlier one.

    For objects with `staged_predict`.
    """
    for method in ("predict", "predict_proba", "decision_function"):
        if hasattr(examiner.subject.original, f"staged_{method}"):
            _require(examiner, data, f"the stages of {method} are wrong", STAGES.format(method))


COVARIANCE = """\
variances = model.predict(queries, return_std=True)[1] ** 2
diagonal = np.diag(model.predict(queries, return_cov=True)[1])
np.testing.assert_allclose(variances, diagonal, rtol=1e-2, atol=1e-4 * max(1, np.var(y)))"""


def _of_both_spreads(model: Any) -> bool:
    return {"return_std", "return_cov"} <= signature(getattr(model, "predict", None)).keys()


@law(cases=8, when=_having(_of_both_spreads), general=True)
def covariance(examiner: Examiner, data: Dataset) -> None:
    """The deviations are the roots of the covariance's diagonal.

    For objects with both `return_std` and `return_cov`.
    """
    _require(examiner, data, "return_std disagrees with return_cov", COVARIANCE)


COLUMNS = """\
def answers(frame):
    np.random.seed(0)
    return np.asarray(model.predict(frame)).tolist()
usual = answers(queries)
try:
    reordered = answers(queries[queries.columns[::-1]])
except Exception:
    reordered = usual
if hasattr(model, "feature_names_in_") and answers(queries) == usual:
    np.testing.assert_allclose(reordered, usual, rtol=1e-4, atol=1e-4)"""


def _frames(examiner: Examiner) -> str | None:
    takes = examiner.domain.names is not None or "frame" in CONTAINER_FORMS.accepted(examiner)
    return None if takes else "the subject takes no data frame"


def _framed(examiner: Examiner, dice: Dice) -> Parts:
    data = examiner.draw(dice, min_features=examiner.domain.features or 2, min_rows=50)
    return {"data": replace(data, container="frame")}


def _of_features(model: Any) -> bool:
    return hasattr(model, "get_params") and not tag(model, "input_tags.pairwise")


@law(cases=5, draw=_framed, when=_having(_of_features), needs=[_frames], general=True)
def column_names(examiner: Examiner, data: Dataset) -> None:
    """A model that keeps its columns' names refuses a frame in another order, or aligns it."""
    _require(examiner, data, "reordered columns are read by their positions", COLUMNS)


SEVERAL = """\
from sklearn.base import clone
def first_target(level):
    np.random.seed(0)
    both = np.column_stack([y, np.roll(y, 1) + level])
    return np.asarray(clone(model).fit(X, both).predict(queries))[:, 0]
usual = first_target(0)
if np.array_equal(first_target(0), usual):
    np.testing.assert_allclose(first_target(128), usual, rtol=0, atol=np.ptp(y) / 50)"""


def _levelled(examiner: Examiner) -> str | None:
    return None if examiner.follows_the_level else "its answers do not move with the targets' level"


def _on_a_line(examiner: Examiner, dice: Dice) -> Parts:
    """Two features can part the rows alike, and rounding would then choose between them."""
    width = examiner.domain.features or examiner.fewest_features
    return {"data": examiner.draw(dice, max_features=width, sizes=("medium",))}


def _of_several_targets(model: Any) -> bool:
    is_regressor = tag(model, "estimator_type") == "regressor"
    tags = (tag(model, f"target_tags.{name}_output") for name in ("single", "multi"))
    return is_regressor and all(tags)


@law(cases=6, draw=_on_a_line, when=_having(_of_several_targets), needs=[_levelled], general=True)
def several_targets(examiner: Examiner, data: Dataset) -> None:
    """Adding a constant to one target leaves the predictions of another as they were."""
    _require(examiner, data, "one target's level moves the other's predictions", SEVERAL)
