"""A claim: what it says, how we read it, and the evidence offered for or against it."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import wraps
from inspect import isgeneratorfunction
from types import FrameType
from typing import Any, Literal, Protocol, TypeAlias, TypedDict, Unpack, get_args, runtime_checkable

from learnlaws.proofs.kernel.bindings import Bindings, bindings
from learnlaws.proofs.kernel.statements import Proposition
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.spec.arguments import InputError, one_of, shown

Finding: TypeAlias = Literal["none", "misprint", "gap", "false"]
Kind: TypeAlias = Literal["result", "definition", "unfolding", "textbook", "informal"]

MADE = "__claims__"
"""The name under which a module lists each claim that it has made."""

FAILS_AT = "conclusion_fails_at"
"""A fact of a derivation whose conclusion, when run on numbers, was false."""


@dataclass(frozen=True)
class Outcome:
    """What one piece of evidence showed, supposing that the claims it `uses` are true.

    The `scripts` are the SMT-LIB questions that z3 answered with `unsat`. An `open` outcome
    speaks against its claim, as a failed test does, unless it is `inconclusive`.
    """

    method: str
    verdict: Verdict
    summary: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    witness: Mapping[str, Any] | None = None
    uses: tuple["Claim", ...] = ()
    error: bool = False
    scripts: tuple[str, ...] = ()
    inconclusive: bool = False

    @property
    def is_passed_test(self) -> bool:
        is_derivation = self.scripts or self.uses
        return self.verdict in (Verdict.SUPPORTED, Verdict.CHECKED) and not is_derivation


class Unsound(Exception):
    """The evidence breaks one of the kernel's rules."""


@runtime_checkable
class Evidence(Protocol):
    @property
    def method(self) -> str: ...

    def examine(self, claim: "Claim", thorough: bool) -> Outcome: ...


def _module_frame() -> FrameType:
    """That of the module-level statement that is running."""
    frame = sys._getframe()
    while frame.f_code.co_name != "<module>" and frame.f_back is not None:
        frame = frame.f_back
    return frame


def _is_a(kind: type, value: object) -> bool:
    """A class has the methods of its instances, so it would pass for one of a protocol."""
    return isinstance(value, kind) and not isinstance(value, type)


@dataclass(frozen=True, eq=False)
class Claim:
    """A statement with an id and evidence. Its verdict is computed, never stored.

    `claim`, `definition` and `textbook` build one around a formal statement. Build one directly
    when it has none: a result made of `parts`, or a limit that is only simulated.
    """

    id: str
    says: str
    statement: Proposition | None = None
    _: KW_ONLY
    kind: Kind = "result"
    reading: str = ""
    evidence: Sequence[Evidence] = ()
    parts: Sequence["Claim"] = ()
    missing: str = ""
    limit: bool = False
    bound: bool = False
    headline: bool = False
    finding: Finding = "none"
    shown_by: Sequence[str] = ()
    repairs: Sequence[str] = ()
    expected: Verdict = Verdict.PROVED
    location: tuple[str, int] = field(init=False)
    bindings: Bindings = field(init=False)

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)*", self.id):
            raise InputError(f"id must be words joined by '/', not {shown(self.id)}")
        one_of("finding", self.finding, get_args(Finding))
        if self.finding == "gap" and not self.shown_by:
            raise InputError(f"shown_by must cite the claim that shows the gap in {self.id}")
        if self.parts and self.statement is not None:
            raise InputError(f"{self.id} has parts, so its own statement must be one of them")
        one_of("kind", self.kind, get_args(Kind))
        for name in ("says", "reading", "missing"):
            if not isinstance(text := getattr(self, name), str):
                raise InputError(f"{name} must be a sentence, not {shown(text)}, in {self.id}")
        if self.statement is not None and not callable(self.statement):
            raise InputError(f"statement must be a function of its variables, in {self.id}")
        if not isinstance(self.expected, Verdict):
            raise InputError(f"expected must be a Verdict, such as Verdict.REFUTED, in {self.id}")
        self._require_list("evidence", Evidence, "evidence, such as [Witness(n=1)]")
        self._require_list("parts", Claim, "claims")
        self._require_list("repairs", str, "ids")
        self._require_list("shown_by", str, "ids")
        frame = _module_frame()
        object.__setattr__(self, "location", (frame.f_code.co_filename, frame.f_lineno))
        object.__setattr__(self, "bindings", bindings(self.statement))
        frame.f_globals.setdefault(MADE, []).append(self)

    def _require_list(self, name: str, of: type, described: str) -> None:
        items = getattr(self, name)
        if not isinstance(items, list | tuple) or not all(_is_a(of, item) for item in items):
            raise InputError(f"{name} must be a list of {described}, in {self.id}")

    def by(self, evidence: Evidence) -> None:
        """Add evidence that is written after the claim, as a proof follows its statement."""
        if not _is_a(Evidence, evidence):
            raise InputError(f"evidence must be such as Witness(n=1), in {self.id}")
        object.__setattr__(self, "evidence", (*self.evidence, evidence))

    @property
    def formal(self) -> Proposition:
        if self.statement is None:
            raise Unsound(f"{self.id} has no formal statement")
        return self.statement

    def __repr__(self) -> str:
        return f"Claim({self.id!r})"


class Details(TypedDict, total=False):
    reading: str
    evidence: Sequence[Evidence]
    missing: str
    limit: bool
    bound: bool
    headline: bool
    finding: Finding
    shown_by: Sequence[str]
    repairs: Sequence[str]
    expected: Verdict


def claim(id: str, says: str, **details: Unpack[Details]) -> Callable[[Callable[..., Any]], Claim]:
    """Make a claim of the decorated function, which returns its statement, or yields it and goes on
    to prove it."""
    return lambda function: Claim(id, says, _up_to_its_proof(function), **details)


def _up_to_its_proof(function: Callable[..., Any]) -> Proposition:
    if not isgeneratorfunction(function):
        return function
    return wraps(function)(lambda *values, **named: next(function(*values, **named)))


def definition(id: str, says: str, **details: Unpack[Details]) -> Callable[[Proposition], Claim]:
    """A definition or an algorithm. The decorated statement says that `impl` agrees with it."""
    details.setdefault("expected", Verdict.DEFINED)
    return lambda statement: Claim(id, says, statement, kind="definition", **details)


def textbook(id: str, says: str, **details: Unpack[Details]) -> Callable[[Proposition], Claim]:
    """A standard result that proofs may take on trust, once it has survived tests."""
    details.setdefault("expected", Verdict.SUPPORTED)
    return lambda statement: Claim(id, says, statement, kind="textbook", **details)


def informal(id: str, says: str, *, reading: str = "") -> Claim:
    """A passage that is not a mathematical statement."""
    return Claim(id, says, kind="informal", reading=reading, expected=Verdict.INFORMAL)
