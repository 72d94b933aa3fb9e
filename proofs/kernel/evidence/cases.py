"""Evidence from running a statement on many instances: all up to a bound, or generated ones."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, TypeAlias

from hypothesis import strategies as st

from learnlaws.proofs.kernel.claims import Claim, Outcome, Unsound
from learnlaws.proofs.kernel.exactness import watching
from learnlaws.proofs.kernel.instances import broken_hypothesis, is_true, witness_data
from learnlaws.proofs.kernel.soundness import require_exact
from learnlaws.proofs.kernel.statements import Instance, Statement, instance_of, statement_at
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec.arguments import integer
from learnlaws.support.isolation import search

THOROUGH_FACTOR = 10

_Failure: TypeAlias = tuple[Instance, Statement]


class _Trial:
    """Runs a claim on instances, and counts those that meet its hypotheses."""

    def __init__(self, claim: Claim, method: str) -> None:
        self._said = claim.formal
        self._kind = claim.kind
        self._method = method
        self._cases = 0

    def counterexample(self, case: Instance) -> _Failure | None:
        instance = instance_of(self._said, **case)
        statement = statement_at(self._said, instance)
        if broken_hypothesis(statement) is not None:
            return None
        self._cases += 1
        return None if is_true(statement.conclusion) else (instance, statement)

    def refuted(self, failure: _Failure, summary: str) -> Outcome:
        if self._kind != "definition":  # an implementation is meant to run on floats
            require_exact(self._said, failure[0])
        witness = witness_data(*failure)
        return Outcome(self._method, Verdict.REFUTED, summary, {"cases": self._cases}, witness)

    def passed(self, verdict: Verdict, noun: str, domain: str = "") -> Outcome:
        if self._cases == 0:
            raise Unsound("no case met the hypotheses")
        plural = "" if self._cases == 1 else "s"
        summary, facts = f"holds on {self._cases:,} {noun}{plural}{domain}", {"cases": self._cases}
        return Outcome(self._method, verdict, summary, facts)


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
        with watching(None if claim.kind == "definition" else claim.formal) as watcher:
            failure = next(filter(None, map(trial.counterexample, self.cases(bound))), None)
        if failure:
            return trial.refuted(failure, f"the first counterexample among {domain}")
        if watcher.cause:  # rounding may have hidden a counterexample
            return trial.passed(Verdict.SUPPORTED, "case", f": {domain}, but {watcher.cause}")
        return trial.passed(Verdict.CHECKED, "case", f": {domain}")


@dataclass(frozen=True)
class Property:
    """Tries instances that Hypothesis draws, from a strategy for each variable or for them all."""

    instances: st.SearchStrategy[Instance] | dict[str, st.SearchStrategy[Any]]
    _: KW_ONLY
    cases: int = 100
    method: ClassVar[str] = "hypothesis"

    def __post_init__(self) -> None:
        integer("cases", self.cases, at_least=1)

    def examine(self, claim: Claim, thorough: bool) -> Outcome:
        drawn = self.instances
        strategy = st.fixed_dictionaries(drawn) if isinstance(drawn, dict) else drawn
        trial = _Trial(claim, self.method)
        cases = self.cases * (THOROUGH_FACTOR if thorough else 1)
        found = search(strategy, trial.counterexample, seed=claim.id, cases=cases)
        if found.fault is not None:
            return trial.refuted(found.fault, "Hypothesis found a counterexample")
        return trial.passed(Verdict.SUPPORTED, "generated case")
