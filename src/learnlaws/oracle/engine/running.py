"""Runs one law: draws cases, shrinks the first that breaks it, and names the outcome."""

import math
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import numpy as np

from learnlaws.oracle.engine.law import Case, Crash, Inapplicable, Law, Undecidable, Violation
from learnlaws.oracle.engine.results import Outcome, Result
from learnlaws.spec.arguments import InputError, flag, positive, shown
from learnlaws.support.isolation import Search, search
from learnlaws.support.seeds import global_seed, read_seed, seed_globally
from learnlaws.support.wording import counted

MAX_EFFORT = 10_000
MOST_BLOCKED = 5


@dataclass(frozen=True, kw_only=True)
class Options:
    effort: float = 1
    seed: int = 0
    strict: bool = False
    xfail: Mapping[str, str] = field(default_factory=dict)
    strict_xfail: bool = True

    def __post_init__(self) -> None:
        if positive("effort", self.effort) > MAX_EFFORT:
            raise InputError(f"effort must be at most {MAX_EFFORT:,}, not {shown(self.effort)}")
        object.__setattr__(self, "seed", read_seed(self.seed))
        flag("strict", self.strict)
        flag("strict_xfail", self.strict_xfail)
        if not isinstance(self.xfail, Mapping):
            raise InputError(f"xfail must map law ids to reasons, not {shown(self.xfail)}")


class _Blocked(Exception):
    """The law keeps meeting a fault that a more basic law already reports."""


def run(law: Law, options: Options, fails: Callable[[str], bool]) -> Result:
    """Search for a case that breaks the law. `fails` says whether another law does by itself."""
    with _contained(law):
        try:
            result = _search(law, options, fails)
        except Inapplicable as reason:
            result = _result(law, Outcome.SKIPPED, str(reason))
        except _Blocked as reason:
            result = _result(law, Outcome.INCONCLUSIVE, str(reason))
    return _as_expected(result, options)


def is_broken(law: Law, options: Options, fails: Callable[[str], bool]) -> bool:
    """Whether `run` would find a violation, without the cost of shrinking it."""
    try:
        return bool(_first_fault(law, options, fails, Counter(), shrinks=0).fault)
    except (Inapplicable, _Blocked):
        return False


def rerun(law: Law, case: Case, options: Options) -> Result:
    """Try the law on one case."""
    with _contained(law):
        if law.validate:
            law.validate(case)
        try:
            if violation := _violation(law, case):
                return _broken(law, case, violation, 1, options)
        except Inapplicable as reason:
            return _result(law, Outcome.SKIPPED, str(reason))
        except Undecidable as reason:
            return _result(law, Outcome.INCONCLUSIVE, str(reason))
    return _result(law, Outcome.PASSED, "the saved case no longer breaks the law", 1)


@contextmanager
def _contained(law: Law) -> Iterator[None]:
    """Keeps the subject's warnings in, and puts the global generators back afterwards."""
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"), global_seed(0):
            yield
    finally:
        if law.finish:
            law.finish()


def _violation(law: Law, case: Case) -> Violation | None:
    seed_globally(0)
    try:
        law.check(case)
    except Violation as violation:
        return violation
    return None


def _first_fault(
    law: Law, options: Options, fails: Callable[[str], bool], undecided: Counter[str], shrinks: int
) -> Search[Case, Violation]:
    """Counts the reasons for which cases settled nothing in `undecided`."""
    first: Violation | None = None
    attempts = 0

    def fault_of(case: Case) -> Violation | None:
        nonlocal first, attempts
        if first:
            attempts += 1
            return _again(law, case, first) if attempts <= first.shrinks else None
        try:
            violation = _violation(law, case)
        except Undecidable as reason:
            undecided[str(reason)] += 1
            return None
        if violation and (basic := next(filter(fails, violation.blames()), None)):
            blocked = f"the fault that the law {basic} reports is in the way"
            undecided[blocked] += 1
            if undecided[blocked] == MOST_BLOCKED or isinstance(violation, Crash):
                raise _Blocked(blocked)
            return None
        first = violation
        return first

    cases = math.ceil(law.count * options.effort)
    return search(
        law.cases(), fault_of, seed=f"{options.seed} {law.id}", cases=cases, shrinks=shrinks
    )


def _search(law: Law, options: Options, fails: Callable[[str], bool]) -> Result:
    undecided: Counter[str] = Counter()
    found = _first_fault(law, options, fails, undecided, 0 if law.simpler else Violation.shrinks)
    decided = found.cases - undecided.total()
    if found.fault:
        case, violation = _simplify(law, found.case, found.fault)
        if not _stands_alone(law, case, violation):
            violation.summary += (
                ", but not when this case is tried again alone: the fault depends on earlier "
                "calls or on chance, so the snippet and a replay may pass"
            )
        return _broken(law, case, violation, decided, options)
    summary = counted(decided, "case")
    if undecided:
        summary += f", and {undecided.total()} undecided: {undecided.most_common(1)[0][0]}"
    if law.remark and (remark := law.remark()):
        summary += f"; {remark}"
    enough = decided > 0 and decided >= undecided.total()
    return _result(law, Outcome.PASSED if enough else Outcome.INCONCLUSIVE, summary, decided)


def _again(law: Law, case: Case, first: Violation) -> Violation | None:
    """A violation of the same kind as the first, if this case gives one."""
    try:
        violation = _violation(law, case)
    except (Undecidable, Inapplicable):
        return None
    return violation if isinstance(violation, type(first)) else None


def _stands_alone(law: Law, case: Case, violation: Violation) -> bool:
    """Whether the case breaks the law once more, in a new process if the subject is a program."""
    if law.finish:
        law.finish()
    return _again(law, case, violation) is not None


def _simplify(law: Law, case: Case, violation: Violation) -> tuple[Case, Violation]:
    """Take the first simpler case that still fails, until none does or the budget is spent."""
    left, resume = float(violation.shrinks > 0), 0
    while law.simpler and left > 0:
        for place, candidate in enumerate(law.simpler(case)):
            if place < resume:  # just refused, so not worth asking again until the next round
                continue
            left -= 1 / max(violation.shrinks, 1)  # attempts get cheaper as the case gets smaller
            if smaller := _again(law, candidate, violation):
                case, violation, resume = candidate, smaller, place
                break
            if left <= 0:
                break
        else:
            if not resume:
                break
            resume = 0
    return case, violation


def _broken(law: Law, case: Case, violation: Violation, cases: int, options: Options) -> Result:
    outcome = Outcome.FRAGILE if law.extreme and not options.strict else Outcome.FAILED
    return replace(
        _result(law, outcome, violation.summary, cases),
        case=case,
        observed=violation.observed,
        allowed=violation.allowed,
        hint=law.hint(case, violation) if law.hint else "",
        snippet=law.snippet(case, violation),
    )


def _result(law: Law, outcome: Outcome, summary: str, cases: int = 0) -> Result:
    return Result(
        law=law.id,
        outcome=outcome,
        summary=summary,
        cases=cases,
        main=law.main,
        statement=law.statement,
    )


def _as_expected(result: Result, options: Options) -> Result:
    if result.law not in options.xfail:
        return result
    reason = options.xfail[result.law]
    if result.outcome in (Outcome.FAILED, Outcome.FRAGILE):
        return replace(result, outcome=Outcome.XFAIL, summary=f"{reason} ({result.summary})")
    if result.outcome is Outcome.PASSED and options.strict_xfail:
        summary = f"held on {result.summary}, but is declared to fail: {reason}"
        return replace(result, outcome=Outcome.FAILED, summary=summary)
    return result
