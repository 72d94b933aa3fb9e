"""Fits a subject, asks it, and reads what it says into plain values."""

import math
import random
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from learnlaws.oracle.engine.law import Crash, Violation
from learnlaws.oracle.learners.data import classes_of
from learnlaws.oracle.subjects.adapters import Subject
from learnlaws.oracle.subjects.program import ProgramBroke, ProgramHung
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.support.seeds import seed_globally

UNDRAWN = 624
"""Where a Mersenne Twister stands when it has just been seeded."""

OUTPUTS = ("predictions", "probabilities", "decisions")
"""In the order of an `Answer`'s fields."""


class Answer(NamedTuple):
    """What the subject said of one query. `error` is set if it refused the query."""

    prediction: Any = None
    probabilities: dict[Any, float] | None = None
    decision: float | tuple[float, ...] | None = None
    error: Violation | None = None


@dataclass(eq=False)
class Run:
    """The steps taken with one model, and its answers by the number of the query."""

    data: Dataset
    earlier: "Run | None" = None
    asked: list[tuple[list[int], list[str]]] = field(default_factory=list)
    """Each batch of queries, with the outputs that were asked of it."""
    answers: dict[int, Answer] = field(default_factory=dict)
    model: Any = None
    given: list[tuple[str, Any, Any]] = field(default_factory=list)
    """Each argument: its name, the object that the subject got, and the values that it held."""
    single_precision: bool = False
    unconverged: bool = False
    generators: list[str] = field(default_factory=list)
    """The global generators that the subject drew from."""


class Evidence(NamedTuple):
    """A violation's detail: the runs, and a test that fails after the last of them."""

    runs: Sequence[Run]
    test: str = ""
    """Source in which `{0}`, `{1}`... stand for the `reads`."""
    reads: Sequence[tuple[Run, str, int | None]] = ()
    """A run, an output, and a query's number or None for the whole of the last batch."""


class Wrong(Violation):
    """An answer that the contract does not allow."""


class Malformed(Crash):
    """An output that cannot be read as answers."""


def is_same(first: Any, second: Any, slack: float) -> bool:
    """Whether two answers, or two parts of answers, agree."""
    if isinstance(first, Answer) and (first.error or second.error):
        return bool(first.error and second.error)
    if isinstance(first, dict) and isinstance(second, dict):
        return all(
            is_same(first.get(key, 0.0), second.get(key, 0.0), slack) for key in first | second
        )
    if isinstance(first, tuple) and isinstance(second, tuple) and len(first) == len(second):
        return all(is_same(a, b, slack) for a, b in zip(first, second, strict=True))
    if isinstance(first, float) and isinstance(second, float):
        return (
            first == second
            or abs(first - second) <= slack
            or math.isnan(first) & math.isnan(second)
        )
    return bool(first == second)


def perform(
    subject: Subject,
    data: Dataset,
    outputs: Sequence[str],
    *,
    batches: Sequence[Sequence[int]] | None = None,
    earlier: Run | None = None,
    refusable: Callable[[Dataset], set[int]] = lambda _: set(),
) -> Run:
    """Fit a fresh model, or that of `earlier`, and ask it. It may refuse `refusable` queries."""
    run = Run(data, earlier, single_precision=data.dtype == "float32")
    if not earlier:
        seed_globally(0)
    run.model = earlier.model if earlier else subject.fresh()
    X, y, _, weights = data.arguments()
    run.given = [("X", X, data.X), ("y", y, data.y), ("weights", weights, data.weights)]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        _attempt(run, "fit", lambda: subject.fit(run.model, X, y, weights))
        for batch in batches or [range(len(data.queries))]:
            try:
                _ask(subject, run, list(batch), outputs)
            except Crash as crash:
                lone = refusable(data).intersection(batch) if _is_refusal(crash) else set()
                if not lone:
                    raise
                run.asked.pop()
                _ask_apart(subject, run, [q for q in batch if q not in lone], lone, outputs)
    run.unconverged = any("converge" in str(warning.message).lower() for warning in caught)
    run.generators = [name for name, place in _places().items() if place != UNDRAWN]
    return run


def _places() -> dict[str, Any]:
    """How far each global generator is through its current block of numbers."""
    return {"np.random": tuple(np.random.get_state())[2], "random": random.getstate()[1][-1]}


def _is_refusal(crash: Crash) -> bool:
    return type(crash) is Crash and not isinstance(crash.__cause__, ProgramBroke)


def _ask_apart(
    subject: Subject, run: Run, together: list[int], lone: set[int], outputs: Sequence[str]
) -> None:
    """One refused query takes its batch with it, so the doubtful ones are asked alone."""
    if together:
        _ask(subject, run, together, outputs)
    refused = False
    for query in sorted(lone):
        try:
            _ask(subject, run, [query], outputs)
        except Crash as crash:
            if not _is_refusal(crash):
                raise
            run.answers[query], refused = Answer(error=crash), True
            if sum(answer.error is not None for answer in run.answers.values()) >= 2:
                return
    if not refused:  # so no query was to blame
        _ask(subject, run, sorted([*together, *lone]), outputs)


def _attempt(run: Run, action: str, step: Callable[[], Any]) -> Any:
    try:
        return step()
    except (Exception, SystemExit) as error:
        crash = Crash.of(action, error, detail=Evidence([run]))
        if isinstance(error, ProgramBroke):
            hung = isinstance(error, ProgramHung)
            crash.summary = f"the program {'hung' if hung else 'broke off'}"
            crash.observed, crash.shrinks = str(error), 0 if hung else 25
        raise crash from error


def _ask(subject: Subject, run: Run, batch: list[int], outputs: Sequence[str]) -> None:
    rows = [run.data.queries[q] for q in batch]
    asked: list[str] = []
    run.asked.append((batch, asked))
    columns = []
    for output in OUTPUTS:
        raw = None
        if output in outputs:
            queries = run.data.table(rows)
            run.given.append(("queries", queries, rows))
            asked.append(output)
            step = lambda: subject.ask(run.model, output, queries)  # noqa: B023, E731
            raw = _attempt(run, subject.action(output), step)
            if raw is None and output != "predictions":
                asked.pop()
        present = output in asked
        columns.append(_read(run, output, raw, len(batch)) if present else [None] * len(batch))
    run.answers.update(zip(batch, map(Answer, *columns), strict=True))


def _read(run: Run, output: str, raw: Any, size: int) -> list[Any]:
    run.single_precision |= str(getattr(raw, "dtype", "")).endswith("float32")
    try:
        array = np.asarray(raw, dtype=object if output == "predictions" else float)
    except Exception:
        test = "np.asarray({0}, dtype=float)"
        evidence = Evidence([run], test, [(run, output, None)])
        summary = f"the {output} are not an array of numbers"
        raise Malformed(summary, observed=repr(raw)[:200], detail=evidence) from None
    shape: tuple[int, ...] = (size,)
    if output == "probabilities":
        labels = _columns(run, array.shape[-1] if array.ndim else 0)
        shape = (size, len(labels))
    elif output == "decisions" and array.ndim == 2:
        shape = (size, array.shape[1])
    if array.shape != shape:
        evidence = Evidence([run], f"assert np.shape({{0}}) == {shape}", [(run, output, None)])
        summary = f"the {output} have the wrong shape"
        raise Malformed(summary, observed=str(array.shape), allowed=str(shape), detail=evidence)
    values = array.tolist()
    if output == "probabilities":
        return [dict(zip(labels, row, strict=True)) for row in values]
    if output == "decisions":
        return [(tuple(v) if len(v) != 1 else v[0]) if array.ndim == 2 else v for v in values]
    return list(map(_scalar, values))


def _scalar(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    if value is None or isinstance(value, int | float | str):
        return value
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return repr(value)


def _columns(run: Run, width: int) -> list[Any]:
    """The class of each column of probabilities: `classes_`, or else the labels in order."""
    classes = classes_of(run.data)
    with suppress(Exception):
        named = list(map(_scalar, run.model.classes_))
        if set(named) >= set(classes) and len(set(named)) == len(named):
            return named
    if all(isinstance(label, int) and 0 <= label < width for label in classes):
        return list(range(width)) if width == classes[-1] + 1 else classes
    return classes
