"""Runs a subject on its contract's data, and finds out what it accepts and what it depends on."""

import dis
import sys
import traceback
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from learnlaws.oracle.engine.law import Crash, Hang
from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.subjects.adapters import Subject
from learnlaws.oracle.subjects.data import classes_of, live_rows, with_labels
from learnlaws.oracle.subjects.domain import Domain, domains
from learnlaws.oracle.subjects.program import ProgramBroke, ProgramError
from learnlaws.oracle.subjects.runs import Run, Steps, perform
from learnlaws.spec.generators.dataset import Dataset, Recipe
from learnlaws.spec.generators.layouts import Dice

EVERYDAY = ("small", "small", "medium")
DELIBERATE = (ValueError, TypeError, NotImplementedError, AssertionError, ProgramError)
TWO, THREE = range(2, 3), range(3, 4)
SHARES = {20_000: 1, 60_000: 0.5, 150_000: 0.25}
"""The share of the cases that a subject gets, by the calls that a fit makes. The rest get 0.15."""
MOST_SHARED_ROWS = 200
"""No two laws draw the same large dataset, and keeping one slows the garbage collector."""

_fits: OrderedDict[tuple[Any, str], Run] = OrderedDict()
"""The latest plain runs, which laws share."""


class Prober:
    def __init__(self, contract: Learner, subject: Subject, like: Learner | None = None) -> None:
        """With no spec, the data are kept within what the contract `like` can answer."""
        self.contract, self.subject, self._like = contract, subject, like or contract
        scores = (
            output for output in contract.SCORES if contract.classifies != (output == "deviations")
        )
        self.outputs = (*contract.OUTPUTS, *filter(subject.may_give, scores))
        self.is_auxiliary, self.remembers = like is not None, True
        self._refusals: dict[str, str | None] = {}
        self.plain_labels = "indices" if contract.classifies else "floats"
        if isinstance(self._like.own_label, str):
            self.plain_labels = "strings"

    def run(self, data: Dataset, outputs: Sequence[str] | None = None, **steps: Any) -> Run:
        """Fit a fresh model and ask it. The keywords are those of `Steps`."""
        wanted = tuple(outputs or self.outputs)
        is_shared = self.remembers and not steps and len(data.X) <= MOST_SHARED_ROWS
        if not is_shared or not set(wanted) <= set(self.outputs):
            return self._perform(data, wanted, steps)
        key = self, repr(data)
        if key not in _fits:
            try:
                _fits[key] = self._perform(data, self.outputs, {})
            except Crash as crash:  # perhaps in an output that is not wanted
                if wanted == self.outputs or isinstance(crash, Hang) or not self.subject.has_state:
                    raise
                return self._perform(data, wanted, {})
            if len(_fits) > 400:
                _fits.popitem(last=False)
        return _fits[key].only(wanted)

    def _perform(self, data: Dataset, outputs: Sequence[str], options: dict[str, Any]) -> Run:
        own, extra = len(data.queries), self.contract.extra_queries(data)
        steps = replace(Steps(seed=None if self.contract.exact else 1), **options)
        if extra and steps.batches:
            steps = replace(steps, batches=[*steps.batches, range(own, own + len(extra))])
        data = replace(data, queries=data.queries + extra)
        return perform(self.subject, data, outputs, steps, self.contract.refusable)

    def attempt(self, data: Dataset, outputs: Sequence[str] | None = None) -> Run | Crash:
        """A run that asks about the training rows alone, or the reason why there is none."""
        rows = [data.X[row] for row in live_rows(data)[:40]]
        try:
            return self._perform(replace(data, queries=rows), outputs or self.contract.OUTPUTS, {})
        except Hang:
            raise
        except Crash as crash:
            return crash

    def draw(self, dice: Dice, **options: Any) -> Dataset:
        """A plain dataset that the subject accepts, but for the fields of `Recipe` given."""
        usual = {"classes": self.classes, "min_rows": self.min_rows}
        return self._draw(dice, self.domain, **usual | options)

    def _draw(self, dice: Dice, domain: Domain, **options: Any) -> Dataset:
        contract, width = self.contract, domain.features
        plain = Recipe(
            "classification" if contract.classifies else "regression",
            EVERYDAY if contract.exact else ("small", "medium", "medium"),
            self._like.min_rows,
            width or 40,
            TWO,
            (self.plain_labels,),
            dtypes=(contract.DTYPE,),
            reach=contract.reach,
            min_features=width or self.fewest_features,
        )
        recipe = replace(plain, **options)
        data = contract.draw(
            dice, replace(recipe, min_rows=max(recipe.min_rows, recipe.classes[0]))
        )
        if contract.exact:
            return data
        data = domain.holding(data)
        lone = self._like.refusable(data)
        return replace(data, queries=[row for q, row in enumerate(data.queries) if q not in lone])

    def admits(self, data: Dataset) -> bool:
        known = not self.contract.classifies or len(classes_of(data)) >= self.classes[0]
        has_columns = self.domain.features in (None, len(data.X[0]))
        return (known or not self.contract.exact) and has_columns and self.contract.admits(data)

    def with_plain_labels(self, data: Dataset) -> Dataset:
        if not self.contract.classifies:
            return replace(data, y=list(map(float, data.y)))
        return data if self.plain_labels == "strings" else with_labels(data, range(len(data.y)))

    def with_plain_features(self, data: Dataset) -> Dataset:
        container = "array" if self.domain.names is None else "frame"
        return replace(data, container=container, dtype=self.contract.DTYPE)

    fewest_features = 1

    @cached_property
    def domain(self) -> Domain:
        """The first domain on which the subject answers."""
        stated = Domain(self.contract.n_features, coded=self._like.DTYPE == "int64")
        if self.contract.exact:
            return stated
        guesses = list(domains(self.subject, stated))
        for domain in guesses:
            if domain.positive_targets and self.contract.classifies:
                continue
            options = {"sizes": ("medium",), "min_rows": max(60, self._like.min_rows)}
            data = self._draw(
                Dice.of("probe", 0), domain, min_features=domain.features or 3, **options
            )
            if isinstance(run := self.attempt(data), Run):
                narrow = (
                    self._draw(Dice.of("probe", 0), replace(domain, features=1), **options)
                    if not domain.features
                    else None
                )
                if narrow and is_refusal(self.attempt(narrow)):
                    self.fewest_features = 2
                return domain
            if not is_refusal(run, strictly=False):
                break
        return guesses[0]

    @cached_property
    def min_rows(self) -> int:
        """The fewest rows on which the subject answers."""
        least = self._like.min_rows
        for rows in () if self.contract.exact else (4, 7, 12, 24, 48):
            if rows >= least:
                draws = (
                    self._draw(Dice.of("probe", turn), self.domain, sizes=("small",), min_rows=rows)
                    for turn in range(2)
                )
                if not any(is_refusal(self.attempt(data)) for data in draws):
                    return rows
        return least if self.contract.exact else max(least, 60)

    @cached_property
    def classes(self) -> range:
        """How many classes the subject takes."""
        if not self.contract.classifies:
            return range(1, 13)
        refused = self.refused_classes
        two = self.contract.binary or refused["three classes"] or self._has_one_output()
        return range(1 if self.contract.exact and not refused["one class"] else 2, 3 if two else 13)

    @property
    def refused_classes(self) -> dict[str, str | None]:
        asked = {} if self.contract.binary else {"three classes": THREE}
        asked |= {"one class": range(1, 2)} if self.contract.exact else {}
        refusals: dict[str, str | None] = {"three classes": None}
        for name, classes in asked.items():
            refusals[name] = self.refusal(name, lambda dice: self.small(dice, classes=classes))  # noqa: B023
        return refusals

    def small(self, dice: Dice, **options: Any) -> Dataset:
        """A dataset to probe with."""
        size = "small" if self.contract.exact else "medium"
        usual = {"sizes": (size,), "min_rows": self.min_rows}
        return self._draw(dice, self.domain, **usual | options)

    def _has_one_output(self) -> bool:
        """A separator that gives one decision value a query can only tell two classes apart."""
        if "decisions" not in self.contract.OUTPUTS:
            return False
        run = self.attempt(self.small(Dice.of("probe", 0), classes=THREE))
        return isinstance(run, Run) and not isinstance(run.answers[0].decision, tuple)

    def refusal(
        self, form: str, draw: Callable[[Dice], Dataset | None], errors: Any = DELIBERATE
    ) -> str | None:
        """What the subject raises on every dataset of this form, if it answers plain ones.

        An exception that comes and goes is a fault, which leaving the form out would hide.
        """
        if form not in self._refusals:
            self._refusals[form] = None
            for data in filter(None, (draw(Dice.of("probe", turn)) for turn in range(4))):
                crash = self.attempt(data)
                cause = crash.__cause__ if isinstance(crash, Crash) else None
                if (
                    not isinstance(cause, errors)
                    or isinstance(cause, ProgramBroke)
                    or not self._answers
                ):
                    self._refusals[form] = None
                    break
                self._refusals[form] = crash.observed  # type: ignore[union-attr]
        return self._refusals[form]

    @cached_property
    def _answers(self) -> bool:
        return isinstance(self.attempt(self.small(Dice.of("probe", 0))), Run)

    def gives(self, output: str) -> bool:
        """Whether the subject has this output. If it cannot be asked, the law will show why."""
        if not self.subject.may_give(output):
            return False
        run = self.attempt(self.small(Dice.of("probe", 0)), ("predictions", output))
        return isinstance(run, Crash) or any(output in outputs for _, outputs in run.asked)

    @cached_property
    def share(self) -> float:
        """Slow subjects get fewer cases. Calls are counted, since a clock would vary the cases."""
        if not self._answers or sys.getprofile():
            return 1
        data, calls = self.small(Dice.of("probe", 0)), 0

        def count(_: Any, event: str, __: Any) -> None:
            nonlocal calls
            calls += event.endswith("call")
            if calls > max(SHARES):
                sys.setprofile(None)

        sys.setprofile(count)
        try:
            self.attempt(data)
        finally:
            sys.setprofile(None)
        return next((share for most, share in SHARES.items() if calls <= most), 0.15)


def is_refusal(outcome: Run | Crash, *, strictly: bool = True) -> bool:
    """Whether the subject declined the data, by a `raise` and not by an operation that failed."""
    cause = outcome.__cause__ if isinstance(outcome, Crash) else None
    if cause is None or isinstance(cause, ProgramBroke):
        return False
    is_its_own = type(cause).__module__ != "builtins"
    if not strictly or not (isinstance(cause, DELIBERATE) or is_its_own):
        return not strictly
    last = cause.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last is None or not traceback.extract_tb(last)[0].filename.endswith((".py", ">")):
        return True  # compiled code, which cannot be read
    return dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
