"""Fits a subject, asks it, and keeps what was done and said."""

import copy
import pickle
import random
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from learnlaws.oracle.engine.law import Crash, Hang, Undecidable, Violation
from learnlaws.oracle.subjects import estimators, outputs
from learnlaws.oracle.subjects.adapters import Estimator, Subject
from learnlaws.oracle.subjects.data import as_json, with_rows
from learnlaws.oracle.subjects.outputs import FIELDS, Answer
from learnlaws.oracle.subjects.program import ProgramBroke, ProgramHung
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.support.seeds import seed_globally

UNDRAWN = 624
"""Where a Mersenne Twister stands when it has just been seeded."""

COPIES: dict[str, Callable[[Any], Any]] = {
    "pickle": lambda model: pickle.loads(pickle.dumps(model)),
    "deepcopy": copy.deepcopy,
    "clone": estimators.cloned,
}


@dataclass(frozen=True)
class Steps:
    """How a model is made, fitted and asked. By default: as it was given, once, and all at once."""

    seed: int | None = None
    """Replaces the subject's own seeds."""
    global_seed: int = 0
    settings: dict[str, Any] = field(default_factory=dict)
    earlier: Dataset | None = None
    """The model is first fitted on this, and asked."""
    later_settings: dict[str, Any] = field(default_factory=dict)
    """Parameters that are set after the earlier fit."""
    cuts: Sequence[int] = ()
    """The rows go to `partial_fit`, from each of these to the next."""
    descending: bool = False
    """`partial_fit` is told the classes from the last to the first."""
    peeks: Sequence[str] = ()
    """The outputs that are asked for, and thrown away, between two calls of `partial_fit`."""
    copy: str | None = None
    """One of `COPIES`. A clone is made before the fit, and the others after each part of it."""
    batches: Sequence[Sequence[int]] = ()


@dataclass(eq=False)
class Run:
    """The steps taken with one model, and its answers by the number of the query."""

    subject: Subject
    data: Dataset
    steps: Steps = field(default_factory=Steps)
    earlier: "Run | None" = None
    whole: "tuple[Run, str] | None" = None
    """For a fitted part: the run of the whole model, and the expression that picks the part."""
    asked: list[tuple[list[int], list[str]]] = field(default_factory=list)
    """Each batch of queries, with the outputs that were asked of it."""
    answers: dict[int, Answer] = field(default_factory=dict)
    model: Any = None
    given: list[tuple[str, Any, Callable[[], Any]]] = field(default_factory=list)
    """Each argument: its name, the object that the subject got, and a way to make it anew."""
    single_precision: bool = False
    unconverged: bool = False
    redraws: bool = False
    """Each call may break ties afresh, so one output need not agree with another."""
    generators: list[str] = field(default_factory=list)
    """The global generators that the subject drew from."""

    @property
    def outermost(self) -> "Run":
        return self.whole[0].outermost if self.whole else self

    def attribute(self, name: str) -> Any:
        """An attribute of the fitted model. Without it, the case is undecided."""
        if not self.subject.has_state or not hasattr(self.model, name):
            raise Undecidable(f"the subject has no attribute {name}")
        return getattr(self.model, name)

    def part(self, expression: str, fitted: Any, data: Dataset, wanted: Sequence[str]) -> "Run":
        """Ask a fitted part, such as "estimators_[0]", that was trained on `data`."""
        run = Run(Estimator(fitted), data, whole=(self, expression), model=fitted)
        run.single_precision, run.unconverged = self.single_precision, self.unconverged
        ask(run, list(range(len(data.queries))), wanted)
        return run

    def only(self, wanted: Sequence[str]) -> "Run":
        """The run, as if no other outputs had been asked for."""
        hidden = {name: None for output, name in FIELDS.items() if output not in wanted}
        asked = [(batch, [each for each in names if each in wanted]) for batch, names in self.asked]
        answers = {query: answer._replace(**hidden) for query, answer in self.answers.items()}
        return replace(self, asked=asked, answers=answers)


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

    kind = "a malformed output"


def perform(
    subject: Subject,
    data: Dataset,
    wanted: Sequence[str],
    steps: Steps,
    refusable: Callable[[Dataset], set[int]] = lambda _: set(),
) -> Run:
    """Take the steps, and ask for the wanted outputs. The model may refuse `refusable` queries."""
    run = Run(subject, data, steps, single_precision=data.dtype == "float32")
    if steps.earlier:
        first = Steps(steps.seed, steps.global_seed, steps.settings)
        run.earlier = perform(subject, steps.earlier, wanted, first, refusable)
    else:
        seed_globally(steps.global_seed)
    with _noting_warnings(run):
        _fit(run)
        for batch in steps.batches or [range(len(data.queries))]:
            try:
                ask(run, list(batch), wanted)
            except Crash as crash:
                lone = refusable(data).intersection(batch) if _is_exception(crash) else set()
                if not lone:
                    raise
                run.asked.pop()
                _ask_apart(run, [q for q in batch if q not in lone], lone, wanted)
    return run


@contextmanager
def _noting_warnings(run: Run) -> Iterator[None]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            yield
        finally:
            run.generators = [name for name, place in _places().items() if place != UNDRAWN]
    # By the class's name, since other libraries have a ConvergenceWarning of their own.
    kinds = (kind.__name__ for warning in caught for kind in warning.category.__mro__)
    words = (*kinds, *(str(warning.message) for warning in caught))
    run.unconverged = any("converge" in text.lower() for text in words)


def _places() -> dict[str, Any]:
    """How far each global generator is through its current block of numbers."""
    return {"np.random": tuple(np.random.get_state())[2], "random": random.getstate()[1][-1]}


def _fit(run: Run) -> None:
    subject, data, steps = run.subject, run.data, run.steps

    def step(action: str, make: Callable[[], Any]) -> None:
        run.model = _attempt(run, action, make)

    if earlier := run.earlier:
        step("set_params", lambda: estimators.with_settings(earlier.model, steps.later_settings))
    else:
        step("set_params", lambda: subject.fresh(subject.settings(steps.seed) | steps.settings))
    if steps.copy == "clone":
        step("clone", lambda: COPIES["clone"](run.model))
    for place, part in enumerate(parts_of(data, steps.cuts)):
        for output in steps.peeks if place else ():
            queries = subject.table(data, data.queries)
            _attempt(run, subject.action(output), partial(subject.ask, run.model, output, queries))
        X = _given(run, "X", partial(subject.table, part, part.X))
        y = _given(run, "y", partial(subject.target, part))
        weights = part.weights and _given(run, "weights", part.weight_column)
        if steps.cuts:
            keywords = partial_fit_keywords(run, weights)
            _attempt(run, "partial_fit", lambda: run.model.partial_fit(X, y, **keywords))  # noqa: B023
        else:
            _attempt(run, "fit", lambda: subject.fit(run.model, X, y, weights))  # noqa: B023
        if steps.copy in ("pickle", "deepcopy"):
            step(steps.copy, lambda: COPIES[str(steps.copy)](run.model))


def parts_of(data: Dataset, cuts: Sequence[int]) -> list[Dataset]:
    return [with_rows(data, range(*ends)) for ends in pairwise(cuts)] or [data]


def partial_fit_keywords(run: Run, weights: Any) -> dict[str, Any]:
    keywords = {} if weights is None else {"sample_weight": weights}
    if "classes" in estimators.signature(run.model.partial_fit):
        keywords["classes"] = np.array(sorted(set(run.data.y), reverse=run.steps.descending))
    return keywords


def _given(run: Run, name: str, make: Callable[[], Any]) -> Any:
    run.given.append((name, argument := make(), make))
    return argument


def _is_exception(crash: Crash) -> bool:
    return type(crash) is Crash and not isinstance(crash.__cause__, ProgramBroke)


def _ask_apart(run: Run, together: list[int], lone: set[int], wanted: Sequence[str]) -> None:
    """One refused query takes its batch with it, so the doubtful ones are asked alone."""
    if together:
        ask(run, together, wanted)
    refused = False
    for query in sorted(lone):
        try:
            ask(run, [query], wanted)
        except Crash as crash:
            if not _is_exception(crash):
                raise
            run.answers[query], refused = Answer(error=crash), True
            if sum(answer.error is not None for answer in run.answers.values()) >= 2:
                return
    if not refused:  # so no query was to blame
        ask(run, sorted([*together, *lone]), wanted)


def _attempt(run: Run, action: str, step: Callable[[], Any]) -> Any:
    crash: Crash
    try:
        return run.subject.call(action, step)
    except Hang as hang:
        crash = hang
    except ProgramHung as error:
        crash = Hang("the program hung", observed=str(error))
    except (Exception, SystemExit) as error:
        crash = Crash.of(action, error)
        if isinstance(error, ProgramBroke):
            crash.summary, crash.observed, crash.shrinks = "the program broke off", str(error), 25
    crash.detail = Evidence([run])
    if isinstance(crash, Hang):
        crash.case = {"probe": as_json(run.data)}
    raise crash


def ask(run: Run, batch: list[int], wanted: Sequence[str]) -> None:
    subject, rows = run.subject, [run.data.queries[q] for q in batch]
    asked: list[str] = []
    run.asked.append((batch, asked))
    columns = {}
    for output in (output for output in FIELDS if output in wanted):
        queries = _given(run, "queries", lambda: subject.table(run.data, rows))
        asked.append(output)
        raw = _attempt(run, subject.action(output), lambda: subject.ask(run.model, output, queries))  # noqa: B023
        if raw is None and output != "predictions":
            asked.pop()
            continue
        run.single_precision |= getattr(raw, "dtype", None) == np.float32
        try:
            columns[FIELDS[output]] = outputs.read(output, raw, len(batch), run.data, run.model)
        except outputs.Unreadable as fault:
            evidence = Evidence([run], fault.detail, [(run, output, None)])
            facts = {"observed": fault.observed, "allowed": fault.allowed}
            raise Malformed(fault.summary, **facts, detail=evidence) from None
    for place, query in enumerate(batch):
        run.answers[query] = Answer(**{name: values[place] for name, values in columns.items()})
