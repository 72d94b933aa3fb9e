"""Binds the laws of learners to one subject and its contract, for the engine to run."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from learnlaws.oracle.engine.law import Case, Crash, Draw, Inapplicable, Law, Undecidable, Violation
from learnlaws.oracle.judges.learner import Learner, is_real
from learnlaws.oracle.laws import (
    answers,
    forms,
    housekeeping,
    invariances,
    methods,
    parts,
    state,
    weights,
)
from learnlaws.oracle.laws.examiner import Examiner
from learnlaws.oracle.laws.hints import hint
from learnlaws.oracle.laws.law import LearnerLaw
from learnlaws.oracle.laws.probing import is_refusal
from learnlaws.oracle.laws.reductions import simpler
from learnlaws.oracle.subjects.adapters import adapt
from learnlaws.oracle.subjects.data import as_json, has_gaps, read_dataset, unweighted
from learnlaws.oracle.subjects.runs import Wrong
from learnlaws.oracle.subjects.snippets import snippet
from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.generators.layouts import Dice

LAWS = [
    value
    for module in (answers, forms, weights, state, housekeeping, methods, invariances, parts)
    for value in vars(module).values()
    if isinstance(value, LearnerLaw)
]
SCREENING = 6
"""The rounds that a comparison with no spec gets while its case is being shrunk."""
BESIDE_A_SPEC = 0.4
"""The share of a general law's cases that a subject gets if a spec holds it too."""


def laws_of(contract: Learner, subject: Any) -> list[Law]:
    contract = contract.under_examination
    examiner = Examiner(contract, adapt(subject))
    listed = (law for law in (*LAWS, *contract.LAWS) if law.when(contract, examiner.subject))
    return [_Bound(law, examiner).as_law() for law in listed]


class _Bound:
    def __init__(self, law: LearnerLaw, examiner: Examiner) -> None:
        self._law, self._own = law, examiner
        self._is_general = law.general(examiner.contract) if callable(law.general) else law.general

    def as_law(self) -> Law:
        law, own = self._law, self._own
        return Law(
            id=law.id,
            statement=own.contract.STATEMENT if law.main else law.statement,
            cases=self._cases,
            count=self._count,
            check=self._check,
            screen=self._screen,
            recheck=self._recheck,
            main=law.main,
            extreme=law.extreme,
            simpler=lambda case: simpler(self._examiner(case), case),
            snippet=lambda _, violation: snippet(violation.detail),
            hint=(lambda case, fault: hint(self._examiner(case), fault)) if law.hinted else None,
            remark=lambda: law.remark(self._examiner()),
            validate=self._validate,
            finish=own.subject.close,
        )

    def _examiner(self, case: Case = ()) -> Examiner:
        return self._own.general if self._is_general or "general" in case else self._own

    def _cases(self) -> Draw:
        examiner = self._examiner()
        for need in self._law.needs:
            if reason := need(examiner):
                raise Inapplicable(reason)

        def draw(dice: Dice) -> Case:
            parts = self._law.draw(examiner, dice)
            if parts and not examiner.contract.exact:
                parts["general"] = True
            return parts and {
                k: as_json(v) if isinstance(v, Dataset) else v for k, v in parts.items()
            }

        return draw

    def _count(self) -> float:
        examiner = self._examiner()
        share = (
            examiner.contract.effort
            * self._own.share
            * (BESIDE_A_SPEC if examiner.is_auxiliary else 1)
        )
        return max(self._law.cases * share, self._law.least)

    def _check(self, case: Case) -> None:
        examiner = self._examiner(case)
        parts = {
            k: Dataset(**v) if isinstance(v, dict) else v for k, v in case.items() if k != "general"
        }
        if "probe" in parts:  # on which the subject hung
            examiner.run(parts["probe"])
            return
        try:
            self._law.check(examiner, **parts)
        except Violation as violation:
            if not self._law.extreme and _is_excused(examiner.contract, violation):
                raise Undecidable(
                    f"the subject refuses the data ({violation.observed[:70]})"
                ) from None
            size = len(parts["data"].X) + len(parts["data"].queries)
            most = max(20_000 // size, 40) * self._own.share
            violation.shrinks = min(violation.shrinks, round(most))
            if isinstance(violation, Wrong | Crash):
                violation.blames = partial(_more_basic, examiner, self._law, violation)
            raise

    def _screen(self, case: Case) -> None:
        with self._examiner(case).hurried(SCREENING):
            self._check(case)

    def _recheck(self, case: Case) -> None:
        with _forgetful(self._examiner(case)):
            self._check(case)

    def _validate(self, case: Case) -> None:
        if not isinstance(case, dict) or not case.keys() & {"data", "probe"}:
            raise InputError(f'case must be an object with the key "data", not {shown(case)}')
        examiner = self._examiner(case)
        for key, part in case.items():
            if key in ("data", "earlier", "other", "probe"):
                data = read_dataset(f"case.{key}", part)
                if key != "probe" and not examiner.contract.admits(data):
                    raise InputError(f"case.{key} is no input for {examiner.contract!r}")
                if part["weights"] and not examiner.subject.weighted:
                    raise InputError(
                        f"case.{key} has weights, and the subject takes no sample_weight"
                    )
            elif key != "way" and (not is_real(part) or abs(part) > 2**100):
                raise InputError(f"case.{key} must be a number, not {shown(part)}")


@contextmanager
def _forgetful(examiner: Examiner) -> Iterator[None]:
    examiner.remembers = False
    try:
        yield
    finally:
        examiner.remembers = True


def _is_excused(contract: Learner, fault: Violation) -> bool:
    """A contract may let the subject raise. What it has once answered, it must answer again."""
    if not isinstance(fault, Crash) or fault.__cause__ is None:
        return False
    run = fault.detail.runs[0]
    is_repeat = run.steps.batches or run.steps.earlier or run.steps.copy
    return not is_repeat and contract.excuses(run, is_refusal=is_refusal(fault))


def _more_basic(examiner: Examiner, law: LearnerLaw, violation: Violation) -> list[str]:
    """Strips the data of what this law added. If they still break a basic law, the fault belongs
    to that law, or to one before it."""
    run = violation.detail.runs[0].outermost
    labelled = examiner.with_plain_features(unweighted(run.data))
    plain = examiner.with_plain_labels(labelled)
    basics = [(answers.answers, plain), (forms.targets, labelled)]
    if "deviations" in examiner.outputs:
        basics.insert(1, (answers.deviations, plain))
    if examiner.contract.classifies:
        scores = answers.answers, answers.probabilities, answers.decisions
        basics = [*((basic, plain) for basic in scores), (forms.labels, labelled)]
    for place, (basic, twin) in enumerate(basics):
        if basic is law or has_gaps(run.data):
            break
        if answers.breaks(basic.check, examiner, twin):
            return [basic.id for basic, _ in basics[place::-1]]
    return []
