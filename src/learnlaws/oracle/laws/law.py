"""How a law of learners is declared: a function, with the cases it draws and what it needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import getdoc
from typing import Any, TypeAlias

from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.laws.examiner import Examiner
from learnlaws.oracle.subjects.adapters import Subject
from learnlaws.spec.generators.layouts import Dice

Parts: TypeAlias = dict[str, Any]
"""The arguments of a law's function. With "general" among them, the case is judged by no spec."""
Need: TypeAlias = Callable[[Examiner], str | None]
"""Gives the reason why the subject is not held to the law, if there is one."""


def plain(examiner: Examiner, dice: Dice) -> Parts:
    return {"data": examiner.draw(dice)}


def with_salt(examiner: Examiner, dice: Dice) -> Parts:
    return {"data": examiner.draw(dice), "salt": dice.below(1000)}


@dataclass(frozen=True, kw_only=True)
class LearnerLaw:
    check: Callable[..., None]
    """Its name is the law's id, and the first paragraph of its docstring is the statement."""
    cases: int
    least: int = 2
    """The number of cases that even a slow subject gets."""
    draw: Callable[[Examiner, Dice], Parts | None] = plain
    when: Callable[[Learner, Subject], bool] = lambda *_: True
    """Whether the law is listed at all. It must not run the subject."""
    needs: Sequence[Need] = ()
    general: bool | Callable[[Learner], bool] = False
    """Whether it does without the contract's spec and data."""
    main: bool = False
    extreme: bool = False
    hinted: bool = False
    remark: Callable[[Examiner], str] = lambda _: ""

    @property
    def id(self) -> str:
        return self.check.__name__.replace("_", "-")

    @property
    def statement(self) -> str:
        return " ".join((getdoc(self.check) or "").partition("\n\n")[0].split())


def law(**declared: Any) -> Callable[[Callable[..., None]], LearnerLaw]:
    """Makes a law of a function of the examiner and a case's parts. See `LearnerLaw`."""
    return lambda check: LearnerLaw(check=check, **declared)


def classifiers(contract: Learner, _: Subject) -> bool:
    return contract.classifies


def regressors(contract: Learner, _: Subject) -> bool:
    return not contract.classifies


def unless_approximate(contract: Learner) -> bool:
    return not contract.APPROXIMATE


def an_object(examiner: Examiner) -> str | None:
    return None if examiner.subject.has_state else "the subject is no object with a fit of its own"


def refused(forms: dict[str, str | None]) -> str:
    refusals = {form: why for form, why in forms.items() if why}
    if not refusals:
        return ""
    return f"the subject refuses {', '.join(refusals)} ({next(iter(refusals.values()))[:70]})"
