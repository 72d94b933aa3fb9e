"""Evidence from running a statement on many instances: all up to a bound, or generated ones."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from hypothesis import strategies as st

from learnlaws.proofs.kernel.claims import Claim, Outcome, Unsound
from learnlaws.proofs.kernel.instances import broken_hypothesis, is_true, witness_data
from learnlaws.proofs.kernel.statements import Instance, check_sorts, instance_of
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.support.isolation import search

THOROUGH_FACTOR = 10


class _Trial:
    """Runs a claim on instances, and counts those that meet its hypotheses."""

    def __init__(self, claim: Claim, method: str) -> None:
        self._said = claim.formal
        self._method = method
        self._cases = 0

    def counterexample(self, case: Instance) -> dict[str, Any] | None:
        instance = instance_of(self._said, **case)
        check_sorts(self._said, instance)
        statement = self._said(**instance)
        if broken_hypothesis(statement) is not None:
            return None
        self._cases += 1
        return None if is_true(statement.conclusion) else witness_data(instance, statement)

    def refuted(self, witness: dict[str, Any], summary: str) -> Outcome:
        return Outcome(self._method, Verdict.REFUTED, summary, {"cases": self._cases}, witness)

    def passed(self, verdict: Verdict, cases: str) -> Outcome:
        if self._cases == 0:
            raise Unsound("no case met the hypotheses")
        summary = f"holds on {self._cases:,} {cases}"
        return Outcome(self._method, verdict, summary, {"cases": self._cases})


@dataclass(frozen=True)
class Enumeration:
    """Tries each of `cases(bound)`, where the bound is `up_to`, or `thorough` in a thorough audit.

    `over` describes them, with {} for the bound. List the small cases first, and this is also the
    search for a smallest counterexample.
    """

    cases: Callable[[int], Iterable[Instance]]
    _: KW_ONLY
    over: str
    up_to: int
    thorough: int | None = None
    method: ClassVar[str] = "enumeration"

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        bound = max(self.thorough or 0, self.up_to) if thorough else self.up_to
        trial, domain = _Trial(claim, self.method), self.over.replace("{}", str(bound))
        for case in self.cases(bound):
            if witness := trial.counterexample(case):
                return trial.refuted(witness, f"the first counterexample among {domain}")
        return trial.passed(Verdict.CHECKED, f"cases: {domain}")


@dataclass(frozen=True)
class Property:
    """Tries instances that Hypothesis draws, from a strategy for each variable or for them all."""

    instances: st.SearchStrategy[Instance] | dict[str, st.SearchStrategy[Any]]
    cases: int = 100
    method: ClassVar[str] = "hypothesis"

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        drawn = self.instances
        strategy = st.fixed_dictionaries(drawn) if isinstance(drawn, dict) else drawn
        trial = _Trial(claim, self.method)
        cases = self.cases * (THOROUGH_FACTOR if thorough else 1)
        found = search(strategy, trial.counterexample, seed=claim.id, cases=cases)
        if found.fault is not None:
            return trial.refuted(found.fault, "Hypothesis found a counterexample")
        return trial.passed(Verdict.SUPPORTED, "generated cases")
