"""A subject and its contract together: what the subject accepts, and whether its answers hold."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from hypothesis import strategies as st

from learnlaws.oracle.engine.law import Crash
from learnlaws.oracle.learners.contract import Learner
from learnlaws.oracle.learners.data import classes_of, with_labels
from learnlaws.oracle.learners.habits import Habits
from learnlaws.oracle.learners.runs import Run, is_same, perform
from learnlaws.oracle.subjects.adapters import Subject
from learnlaws.oracle.subjects.program import ProgramBroke, ProgramError
from learnlaws.spec.generators.dataset import DTYPES, LABELS, TARGETS, Dataset, available_containers
from learnlaws.support.isolation import examples

EVERYDAY = ("small", "small", "medium")
THREE_CLASSES = {"min_classes": 3, "max_classes": 3}
DELIBERATE = (ValueError, TypeError, NotImplementedError, AssertionError, ProgramError)
NUMERIC_FORMS = {"integers", "negative", "fortran", "float32", "int64"}
"""An index error on the labels 3 and 7 is a fault, where one on strings is a limitation."""


class Examiner:
    def __init__(self, contract: Learner, subject: Subject) -> None:
        self.contract, self.subject = contract, subject
        self.outputs = contract.OUTPUTS + (contract.SCORES if contract.classifies else ())
        self._refusals: dict[str, str | None] = {}
        self.plain_labels = "indices" if contract.classifies else "floats"
        if isinstance(contract.own_label, str):
            self.plain_labels = "strings"

    def run(self, data: Dataset, outputs: Sequence[str] | None = None, **steps: Any) -> Run:
        own, extra = len(data.queries), self.contract.extra_queries(data)
        if extra and steps.get("batches"):
            steps["batches"] = [*steps["batches"], range(own, own + len(extra))]
        data = replace(data, queries=data.queries + extra)
        refusable = self.contract.refusable
        return perform(self.subject, data, outputs or self.outputs, refusable=refusable, **steps)

    def judge(self, *runs: Run, queries: Sequence[int] | None = None) -> None:
        """Hold the runs to the spec, and to one convention. A long batch is sampled evenly."""
        habits = Habits()
        for run in runs:
            answered = [q for q in queries or sorted(run.answers) if q in run.answers]
            most = self.contract.queries_to_judge(run.data)
            if len(answered) > most:
                answered = [answered[i * (len(answered) - 1) // (most - 1)] for i in range(most)]
            self.contract.judge(run, answered, habits)

    def differences(self, first: Run, second: Run) -> list[int]:
        """The queries that the runs answer differently."""
        slack = self.contract.slack(first)
        both = sorted(first.answers.keys() & second.answers.keys())
        return [q for q in both if not is_same(first.answers[q], second.answers[q], slack)]

    def compare(self, first: Run, second: Run) -> None:
        """The runs must agree, unless the spec allows both of their answers."""
        if differing := self.differences(first, second):
            self.judge(second, first, queries=differing)

    def datasets(self, **options: Any) -> st.SearchStrategy[Dataset]:
        """Plain datasets that the subject accepts, but for the options given."""
        classes = {"min_classes": self.classes[0], "max_classes": self.classes[-1]}
        return self._datasets(**classes | options)

    def _datasets(self, **options: Any) -> st.SearchStrategy[Dataset]:
        plain = {"labels": self.plain_labels, "containers": "array", "dtypes": self.contract.DTYPE}
        return self.contract.datasets(**{"sizes": EVERYDAY} | plain | options)

    def admits(self, data: Dataset) -> bool:
        known = not self.contract.classifies or len(classes_of(data)) >= self.classes[0]
        return known and self.contract.admits(data)

    def with_plain_labels(self, data: Dataset) -> Dataset:
        if not self.contract.classifies:
            return replace(data, y=list(map(float, data.y)))
        return data if self.plain_labels == "strings" else with_labels(data, range(len(data.y)))

    def with_plain_features(self, data: Dataset) -> Dataset:
        return replace(data, container="array", dtype=self.contract.DTYPE)

    @cached_property
    def classes(self) -> range:
        """How many classes the subject takes."""
        if not self.contract.classifies:
            return range(1, 13)
        refused = self.refused_classes
        two = self.contract.binary or refused["three classes"] or self._has_one_output()
        return range(2 if refused["one class"] else 1, 3 if two else 13)

    @property
    def refused_classes(self) -> dict[str, str | None]:
        refusals = {"one class": self.refusal(min_classes=1, max_classes=1)}
        several = None if self.contract.binary else self.refusal(DELIBERATE, **THREE_CLASSES)
        return {"three classes": several} | refusals

    def _has_one_output(self) -> bool:
        """A separator that gives one decision value a query can only tell two classes apart."""
        if "decisions" not in self.contract.OUTPUTS:
            return False
        (data,) = examples(self._datasets(sizes="small", **THREE_CLASSES), seed=0, cases=1)
        try:
            return not isinstance(self.run(data).answers[0].decision, tuple)
        except Crash:
            return False

    def forms(self, option: str) -> dict[str, str | None]:
        """Each form that an option of `datasets` can take, with the subject's refusal if any."""
        names: Sequence[str] = {"containers": available_containers(), "dtypes": DTYPES}.get(
            option, list(LABELS) if self.contract.classifies else TARGETS
        )
        if option == "labels" and self.contract.own_label is not None:
            names = [n for n in names if (n == "strings") == (self.plain_labels == "strings")]
        if option == "containers" and not self.subject.takes_containers:
            names = ["array"]
        return {
            name: self.refusal(DELIBERATE if name in NUMERIC_FORMS else Exception, **{option: name})
            for name in names
        }

    def accepted(self, option: str) -> list[str]:
        return [name for name, refusal in self.forms(option).items() if not refusal]

    def refusal(self, errors: Any = Exception, **options: Any) -> str | None:
        """What the subject raises on small datasets of this form, if it answers plain ones."""
        key = repr(options)
        if key not in self._refusals:
            self._refusals[key] = None
            if not options or not self.refusal():
                self._refusals[key] = self._probe(errors, options)
        return self._refusals[key]

    def _probe(self, errors: Any, options: dict[str, Any]) -> str | None:
        small = {"sizes": "small", "min_classes": 2, "max_classes": 2}
        # A limit on the classes or on the features' type holds for all data. An exception that
        # comes and goes is a fault, which leaving the form out would hide.
        must_always = bool(options.keys() & {"min_classes", "dtypes"})
        refusal = None
        for data in examples(self._datasets(**small | options), seed=0, cases=4):
            try:
                self.run(replace(data, queries=data.X), self.contract.OUTPUTS)
            except Crash as crash:
                cause = crash.__cause__
                deliberate = isinstance(cause, errors) and not isinstance(cause, ProgramBroke)
                if not options or (deliberate and self._answers_plainly(data, options)):
                    refusal = crash.observed
                    if not must_always:
                        break
            else:
                if must_always:
                    return None
        return refusal

    def _answers_plainly(self, data: Dataset, options: dict[str, Any]) -> bool:
        """Whether it was the form that the subject refused, and not something else in the data."""
        if "min_classes" in options:
            return True
        twin = self.with_plain_labels(self.with_plain_features(data))
        try:
            self.run(replace(twin, queries=twin.X, weights=None), self.contract.OUTPUTS)
        except Crash:
            return False
        return True

    def gives(self, output: str) -> bool:
        """Whether the subject has this output. If it cannot be asked, the law will show why."""
        (data,) = examples(self.datasets(sizes="small", min_classes=2), seed=0, cases=1)
        try:
            run = self.run(replace(data, queries=data.X), ("predictions", output))
        except Crash:
            return True
        return any(output in outputs for _, outputs in run.asked)
