"""What became of one law, and of all the laws of one subject."""

import os
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from learnlaws.oracle.engine import saved
from learnlaws.oracle.engine.law import Case
from learnlaws.spec.arguments import InputError
from learnlaws.support.wording import counted


class Outcome(StrEnum):
    """What became of a law. Each outcome equals its name as a string."""

    PASSED = "passed"
    FAILED = "failed"
    FRAGILE = "fragile"
    INCONCLUSIVE = "inconclusive"
    SKIPPED = "skipped"
    XFAIL = "xfail"

    def __repr__(self) -> str:
        return repr(self.value)


class FragileWarning(UserWarning):
    """A subject is right on well-scaled input, and wrong under an extreme offset or scale."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """One law's outcome. A broken law also has a shrunk `case` and a `snippet` that shows it."""

    law: str
    outcome: Outcome
    summary: str
    cases: int = 0
    main: bool = field(default=False, repr=False)
    statement: str = field(default="", repr=False)
    subject: str = field(default="", repr=False)
    contract: str = field(default="", repr=False)
    case: Case = field(default=None, repr=False)
    observed: str = field(default="", repr=False)
    allowed: str = field(default="", repr=False)
    hint: str = field(default="", repr=False)
    """A neighbouring contract that the subject does follow, such as another k, metric or loss. It
    is the first that allows the failing answers, and each of 40 fresh cases that it can decide."""
    snippet: str = field(default="", repr=False)
    """A program that fails as the subject did, and does not need learnlaws."""
    others: tuple["Result", ...] = field(default=(), repr=False)
    """Further faults under the same law, each of another kind."""
    hung: bool = field(default=False, repr=False)
    seconds: float = field(default=0, repr=False, compare=False)

    @property
    def message(self) -> str:
        """The summary, and for a broken law all the evidence."""
        if self.case is None:
            return self.summary
        facts = {
            "law": f"{self.law}: {self.statement}",
            "subject": self.subject,
            "contract": self.contract,
            "observed": self.observed,
            "allowed": self.allowed,
            "hint": self.hint,
        }
        lines = (f"  {name:9} {fact}" for name, fact in facts.items() if fact)
        code = textwrap.indent(self.snippet.rstrip(), "    ")
        others = (f"\nAnother fault under {self.law}: {other.message}" for other in self.others)
        return "\n".join([self.summary, "", *lines, "", "  To reproduce:", "", code, *others])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the failing case as JSON, for `learnlaws replay`."""
        if self.case is None:
            raise InputError(f"the law {self.law} has no failing case to save")
        saved.write(path, {name: getattr(self, name) for name in saved.FIELDS})


@dataclass(frozen=True, repr=False)
class Report:
    """The results of holding one subject to one contract."""

    subject: str
    contract: str
    results: tuple[Result, ...]
    exact: bool = True
    """Whether answers were held to an exact spec, and not only to the general laws."""
    scope: str = ""

    @property
    def failures(self) -> tuple[Result, ...]:
        return tuple(result for result in self.results if result.outcome is Outcome.FAILED)

    @property
    def ok(self) -> bool:
        """No law failed, and the contract's main law ran and passed."""
        main = [result.outcome for result in self.results if result.main]
        return not self.failures and set(main) == {Outcome.PASSED}

    @property
    def cases(self) -> int:
        return sum(result.cases for result in self.results)

    @property
    def summary(self) -> str:
        return tally((result.outcome, result.cases) for result in self.results)

    @property
    def basis(self) -> str:
        basis = "Answers are held to an exact spec" if self.exact else "Only the general laws apply"
        return f"{basis}: {self.scope}." if self.scope else f"{basis}."

    def __getitem__(self, law: str) -> Result:
        return {result.law: result for result in self.results}[law]

    def __contains__(self, law: object) -> bool:
        return any(law in (result, result.law) for result in self.results)

    def __iter__(self) -> Iterator[Result]:
        return iter(self.results)

    def __bool__(self) -> bool:
        """`assert check(...)` must not pass merely because a report exists."""
        return self.ok

    def __repr__(self) -> str:
        broken = "".join(f"; {result.law}: {result.summary}" for result in self.failures[:1])
        return f"<Report of {self.subject}: {self.summary}{broken}>"

    def __str__(self) -> str:
        width = max((len(result.law) for result in self.results), default=0)
        lines = [f"{self.subject} against {self.contract}", self.basis, ""]
        lines += [f"  {r.outcome:12}  {r.law:{width}}  {r.summary}" for r in self.results]
        for result in self.results:
            if has_new_fault(result):
                lines += ["", f"{result.outcome.upper()} {result.law}: {result.message}"]
        return "\n".join([*lines, "", f"{self._verdict}: {self.summary}"])

    @property
    def _verdict(self) -> str:
        if self.ok:
            return "ok" if self.exact else "ok, by the general laws only"
        return "NOT OK" if self.failures else "NOT OK, since the main law did not pass"


def has_new_fault(result: Result) -> bool:
    """Whether there is a failing case to show or save, which was not declared in advance."""
    return result.case is not None and result.outcome is not Outcome.XFAIL


def tally(runs: Iterable[tuple[str, int]]) -> str:
    """Counts laws, cases and outcomes.

    >>> tally([("passed", 40), ("skipped", 0), ("passed", 2)])
    '3 laws, 42 cases: 2 passed, 1 skipped'
    """
    runs = list(runs)
    outcomes = Counter(outcome for outcome, _ in runs)
    parts = ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in Outcome if outcomes[outcome])
    cases = sum(cases for _, cases in runs)
    return f"{counted(len(runs), 'law')}, {counted(cases, 'case')}: {parts}"
