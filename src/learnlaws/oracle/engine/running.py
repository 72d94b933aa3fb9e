"""Runs one law: draws cases, shrinks those that break it, and names the outcome."""

import math
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from learnlaws.oracle.engine import timing
from learnlaws.oracle.engine.law import Case, Crash, Hang, Inapplicable, Law, Undecidable, Violation
from learnlaws.oracle.engine.results import Outcome, Result
from learnlaws.oracle.engine.shrinking import shrink
from learnlaws.spec.arguments import InputError, flag, positive, shown
from learnlaws.spec.generators.layouts import Dice
from learnlaws.support.seeds import global_seed, read_seed
from learnlaws.support.wording import counted

MAX_EFFORT = 10_000
MOST_BLOCKED = 5
MOST_FAULTS = 3


@dataclass(frozen=True, kw_only=True)
class Options:
    effort: float = 1
    seed: int = 0
    strict: bool = False
    xfail: Mapping[str, str] = field(default_factory=dict)
    strict_xfail: bool = True
    timeout: float = timing.SECONDS

    def __post_init__(self) -> None:
        if positive("effort", self.effort) > MAX_EFFORT:
            raise InputError(f"effort must be at most {MAX_EFFORT:,}, not {shown(self.effort)}")
        object.__setattr__(self, "seed", read_seed(self.seed))
        object.__setattr__(self, "timeout", timing.read_timeout(self.timeout))
        flag("strict", self.strict)
        flag("strict_xfail", self.strict_xfail)
        if not isinstance(self.xfail, Mapping):
            raise InputError(f"xfail must map law ids to reasons, not {shown(self.xfail)}")


class _Blocked(Exception):
    """The law keeps meeting a fault that a more basic law already reports."""


def run(law: Law, options: Options, fails: Callable[[str], bool]) -> Result:
    """Search for cases that break the law. `fails` says whether another law does by itself."""
    search = _Search(law, options, fails)
    return _as_expected(search.concluded(search.result), options)


def is_broken(law: Law, options: Options, fails: Callable[[str], bool]) -> bool:
    """Whether `run` would find a violation, without the cost of shrinking it."""
    with suppress(Inapplicable, _Blocked):
        return any(not fault.fragile for _, fault in _Search(law, options, fails).violations())
    return False


def rerun(law: Law, case: Case, options: Options) -> Result:
    """Try the law on one case."""
    search = _Search(law, options, lambda _: False)
    return search.concluded(partial(search.result_on, case))


def result_of(law: Law, outcome: Outcome, summary: str, cases: int = 0) -> Result:
    return Result(
        law=law.id,
        outcome=outcome,
        summary=summary,
        cases=cases,
        main=law.main,
        statement=law.statement,
    )


class _Search:
    def __init__(self, law: Law, options: Options, fails: Callable[[str], bool]) -> None:
        self.law, self.options, self.fails = law, options, fails
        self.decided = 0
        self.undecided: Counter[str] = Counter()

    def concluded(self, work: Callable[[], Result]) -> Result:
        start = time.perf_counter()
        with self._contained():
            try:
                result = work()
            except Hang as hang:
                result = replace(self._broken(hang.case, hang), hung=True)
            except Inapplicable as reason:
                result = result_of(self.law, Outcome.SKIPPED, str(reason))
            except (_Blocked, Undecidable) as reason:
                result = result_of(self.law, Outcome.INCONCLUSIVE, str(reason))
        return replace(result, seconds=time.perf_counter() - start)

    @contextmanager
    def _contained(self) -> Iterator[None]:
        """Keeps the subject's warnings in, and puts the global generators back afterwards."""
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                np.errstate(all="ignore"),
                global_seed(0),
                timing.limited(self.options.timeout, self.law.id),
            ):
                yield
        finally:
            if self.law.finish:
                self.law.finish()

    def _violation(self, case: Case, check: Callable[[Case], None] | None) -> Violation | None:
        try:
            with timing.limited(self.options.timeout, self.law.id, case):
                (check or self.law.check)(case)
        except Hang as hang:
            hang.case = case
            raise
        except Violation as violation:
            return violation
        return None

    def violations(self) -> Iterator[tuple[Case, Violation]]:
        """Each case is drawn from the seed and its turn alone, so that laws can share fits."""
        draw, count = self.law.cases(), self.law.count
        for turn in range(math.ceil((count() if callable(count) else count) * self.options.effort)):
            if (case := draw(Dice.of(self.options.seed, turn))) is None:
                continue
            try:
                violation = self._violation(case, None)
            except Undecidable as reason:
                self.undecided[str(reason)] += 1
                continue
            if violation and (basic := next(filter(self.fails, violation.blames()), None)):
                blocked = f"the fault that the law {basic} reports is in the way"
                self.undecided[blocked] += 1
                if self.undecided[blocked] == MOST_BLOCKED or isinstance(violation, Crash):
                    raise _Blocked(blocked)
                continue
            self.decided += 1
            if violation:
                yield case, violation

    def _faults(self) -> list[tuple[Case, Violation]]:
        """The smallest case of each kind of fault. One that is fragile counts only alone."""
        found: dict[str, tuple[Case, Violation]] = {}
        fragile, left = [], 1.0
        try:
            for case, violation in self.violations():
                if violation.fragile:
                    fragile.append((case, violation))
                    continue
                rival = found.get(violation.kind)
                if rival is None or len(str(case)) < len(str(rival[0])):
                    found[violation.kind] = case, violation
                left -= 1 / max(1, min(violation.shrinks // 20, 8))  # a costly fault ends it soon
                if left <= 0 or len(found) == MOST_FAULTS or self.law.extreme:
                    break
        except (_Blocked, Inapplicable):
            if not found:
                raise
        return list(found.values()) or fragile[:1]

    def result(self) -> Result:
        if faults := self._faults():
            first, *others = (self._smallest(*fault, alone=len(faults) == 1) for fault in faults)
            return replace(first, others=tuple(others))
        summary, undecided = counted(self.decided, "case"), self.undecided.total()
        if undecided:
            summary += f", and {undecided} undecided: {self.undecided.most_common(1)[0][0]}"
        if self.law.remark and (remark := self.law.remark()):
            summary += f"; {remark}"
        enough = self.decided > 0 and self.decided >= undecided
        outcome = Outcome.PASSED if enough else Outcome.INCONCLUSIVE
        return result_of(self.law, outcome, summary, self.decided)

    def result_on(self, case: Case) -> Result:
        if self.law.validate:
            self.law.validate(case)
        self.decided = 1
        if violation := self._violation(case, None):
            return self._broken(case, violation)
        return result_of(self.law, Outcome.PASSED, "the saved case no longer breaks the law", 1)

    def _smallest(self, case: Case, violation: Violation, *, alone: bool) -> Result:
        def again(
            check: Callable[[Case], None] | None, case: Case, first: Violation
        ) -> Violation | None:
            """One of several faults must keep its kind, or it might shrink into another."""
            with suppress(Undecidable, Inapplicable):
                new = self._violation(case, check)
                if isinstance(new, type(first)) and new.fragile == first.fragile:
                    return new if alone or new.kind == first.kind else None
            return None

        law = self.law
        small, smaller = shrink(case, violation, law.simpler, partial(again, law.screen))
        for each, fault in [(small, smaller), (case, violation)][: 1 + (small is not case)]:
            if law.finish:  # so that a program starts anew
                law.finish()
            if confirmed := again(law.recheck, each, fault):
                return self._broken(each, confirmed)
        smaller.summary += (
            ", but not when this case is tried again alone: the fault depends on earlier "
            "calls or on chance, so the snippet and a replay may pass"
        )
        return self._broken(small, smaller)

    def _broken(self, case: Case, violation: Violation) -> Result:
        law, hung = self.law, isinstance(violation, Hang)
        is_fragile = (law.extreme or violation.fragile) and not (self.options.strict or hung)
        outcome = Outcome.FRAGILE if is_fragile else Outcome.FAILED
        return replace(
            result_of(law, outcome, violation.summary, self.decided),
            case=case,
            observed=violation.observed,
            allowed=violation.allowed,
            hint=law.hint(case, violation) if law.hint and not hung else "",
            snippet=law.snippet(case, violation),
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
