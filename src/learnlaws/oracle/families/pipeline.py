"""The contract of a pipeline, whose last step is judged on what the earlier ones give it."""

import copy
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Contract, Hang, Undecidable
from learnlaws.oracle.judges import composite, faults
from learnlaws.oracle.judges.composite import OfOneMember
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.judges.no_spec import AnyLearner
from learnlaws.oracle.judges.parameters import Parameters, infer_part, infers
from learnlaws.oracle.laws.probing import Prober
from learnlaws.oracle.subjects.adapters import adapt
from learnlaws.oracle.subjects.estimators import steps_of, weight_keywords
from learnlaws.oracle.subjects.outputs import FIELDS, is_same
from learnlaws.oracle.subjects.runs import Run, Wrong
from learnlaws.spec.arguments import InputError
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.generators.layouts import Dice
from learnlaws.support.seeds import global_seed

PROBES = 5


@dataclass(frozen=True, repr=False)
class Pipeline(OfOneMember):
    """The last of the `steps` follows `member`, on the rows as the earlier ones transform them.

    Only the general laws apply if that step mostly gets more than 20 features.
    """

    STATEMENT = "The last step is right for what the earlier steps give it."
    SCOPE = "the last step, on what the earlier steps give it; they get the general laws only"

    @property
    def takes_ties(self) -> bool:
        return False

    def judge(self, run: Run, queries: Sequence[int], conventions: Conventions) -> None:
        last, asked = run.attribute("steps")[-1][1], composite.asking(run, queries)
        data = _transformed(run, asked, refit=False)
        part = composite.ask_part(run, "steps[-1][1]", last, data, self.member)
        for place, query in enumerate(queries):
            self._require_same(run, query, part, place)
        try:
            composite.judge_parts([(self.member, part)])
        except Wrong:
            # A target encoder, for one, gives its training rows other values while it is fitted.
            fitted_on = _transformed(run, asked, refit=True).X
            if np.shape(fitted_on) == np.shape(data.X) and np.allclose(fitted_on, data.X):
                raise
            try:
                refitted = replace(part, data=replace(part.data, X=fitted_on))
                composite.judge_parts([(self.member, refitted)])
            except (Wrong, InputError):
                raise Undecidable("what the last step was fitted on cannot be read back") from None

    def _require_same(self, run: Run, query: int, part: Run, place: int) -> None:
        for output in FIELDS:
            whole, last = run.answers[query].of(output), part.answers[place].of(output)
            if whole is not None and last is not None:
                size = 0 if isinstance(last, dict | str) else np.abs(last).max()
                if not is_same(whole, last, max(self.slack(run), 1e-9 * size)):
                    problem, allowed = f"the {output} are not the last step's", faults.written(last)
                    raise faults.wrong_output(run, query, output, problem, allowed=allowed)


def _transformed(run: Run, data: Dataset, *, refit: bool) -> Dataset:
    """The data as the fitted steps transform them, or the rows as copies of the steps fit them."""
    X, queries = data.table(data.X), data.table(data.queries)
    weighted = weight_keywords(run.model, routed=False) if data.weights else []

    def through(name: str, step: Any) -> tuple[Any, Any]:
        if not refit:
            return step.transform(X), step.transform(queries)
        weights = (
            {"sample_weight": data.weight_column()} if f"{name}__sample_weight" in weighted else {}
        )
        y = data.column(data.y)
        return copy.deepcopy(step).fit_transform(X, y, **weights), step.transform(queries)

    try:
        for name, step in run.attribute("steps")[:-1]:
            if step not in (None, "passthrough"):
                X, queries = run.subject.call("transform", partial(through, name, step))
        rows, asked = (
            np.asarray(table.toarray() if hasattr(table, "toarray") else table, dtype=float)
            for table in (X, queries)
        )
    except Hang:
        raise
    except Exception as error:
        raise Undecidable(f"the steps give no table of numbers: {error}") from None
    is_table = rows.ndim == 2 and len(rows) == len(data.y) and rows.size > 0
    if not (is_table and np.isfinite(rows).all() and np.isfinite(asked).all()):
        raise Undecidable("the steps give no table of finite numbers")
    container = "csr" if hasattr(X, "toarray") else "frame" if hasattr(X, "columns") else "array"
    dtype = (
        "float32" if "float32" in str(getattr(X, "dtypes", getattr(X, "dtype", ""))) else "float64"
    )
    names = list(getattr(X, "columns", ())) or None
    return Dataset(rows.tolist(), data.y, asked.tolist(), data.weights, container, dtype, names)


@infers("sklearn", "Pipeline", harmless=["memory", "steps"])
def _pipeline(given: Parameters) -> Contract:
    *earlier, last = steps_of(given.subject).values()
    if not all(hasattr(step, "transform") for step in earlier):
        given.refuse("steps")
    member = infer_part("last step", last)
    with warnings.catch_warnings(action="ignore"), global_seed(0), suppress(Hang):
        _require_reachable(Prober(AnyLearner(given.task), adapt(given.subject)), member)
    return Pipeline(member)


def _require_reachable(prober: Prober, member: Learner) -> None:
    """Only a fit shows what the earlier steps give: a hundred features, say, or missing values."""
    reasons = []
    for turn in range(PROBES):
        if isinstance(run := prober.attempt(prober.draw(Dice.of("probe", turn))), Run):
            try:
                composite.admitted_queries(member, _transformed(run, run.data, refit=False))
            except Undecidable as reason:
                reasons.append(str(reason))
    if 2 * len(reasons) > PROBES:
        raise InputError(reasons[0])
