"""What a contract and a law are, and the ways in which a law can answer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any, TypeAlias

from learnlaws.spec.generators.layouts import Dice
from learnlaws.support.wording import described

Case: TypeAlias = Any
"""One input to a law, as JSON data, so that a failure can be saved."""
Draw: TypeAlias = Callable[[Dice], Case]
"""Gives a case, or None if these dice make no fair one."""


class Violation(Exception):
    """The subject broke the law on this case. `detail` is for the law's own snippet and hint."""

    def __init__(
        self, summary: str, *, observed: str = "", allowed: str = "", detail: Any = None
    ) -> None:
        super().__init__(summary)
        self.summary, self.observed, self.allowed, self.detail = summary, observed, allowed, detail

    shrinks = 400
    """How many more calls of the subject it is worth spending on a smaller case."""
    kind = "a wrong answer"
    """Violations of one kind are taken for one fault. Those of other kinds are reported apart."""
    fragile = False
    """The case is badly conditioned, so rounding may be to blame."""
    blames: Callable[[], Iterable[str]] = tuple
    """Gives the ids of more basic laws that this case's fault may belong to. If one of them fails
    by itself, the fault is reported there alone."""


class Crash(Violation):
    """The subject gave no usable answer. Shrinking never trades a wrong answer for a crash."""

    @classmethod
    def of(cls, action: str, error: BaseException, *, detail: Any = None) -> "Crash":
        crash = cls(f"{action} raised an exception", observed=described(error), detail=detail)
        crash.__cause__, crash.kind = error, f"{type(error).__name__} in {action}"
        return crash


class Hang(Crash):
    """The subject did not return. It is waited for once: no other case or law is then tried."""

    shrinks = 0
    case: Case = None
    """For a hang that no law's own case led to, as when a subject is probed."""


class Undecidable(Exception):
    """This case settles nothing, for the reason given. It is not counted."""


class Inapplicable(Exception):
    """The law does not apply to this subject, for the reason given."""


@dataclass(frozen=True, kw_only=True)
class Law:
    """One law, bound to one subject. Making it must be cheap, and must not run the subject."""

    id: str
    statement: str
    cases: Callable[[], Draw]
    """Called when the law runs, so it may probe the subject, and may raise `Inapplicable`."""
    check: Callable[[Case], None]
    """Returns if the law holds. Otherwise raises `Violation`, `Undecidable` or `Inapplicable`."""
    snippet: Callable[[Case, Violation], str]
    """A program that fails as the subject did."""
    count: int | Callable[[], float] = 50
    """The number of cases at effort 1."""
    main: bool = False
    """A report is ok only if its main law passed."""
    extreme: bool = False
    """The inputs are badly scaled on purpose, so a violation means `fragile`."""
    simpler: Callable[[Case], Iterable[Case]] = lambda _: ()
    """Smaller cases to try, boldest first."""
    screen: Callable[[Case], None] | None = None
    """A quicker and less certain `check`, for shrinking."""
    recheck: Callable[[Case], None] | None = None
    """`check`, with nothing remembered from earlier cases."""
    hint: Callable[[Case, Violation], str] | None = None
    remark: Callable[[], str] | None = None
    """What the summary of a pass must add, such as the inputs that were left out."""
    validate: Callable[[Case], object] | None = None
    """Raises `InputError` if a case read from a file is not one of this law's."""
    finish: Callable[[], None] | None = None
    """Releases what the law's run has acquired."""


@dataclass(frozen=True, repr=False)
class Contract:
    """What a subject claims to compute. Subclasses are dataclasses with `repr=False`."""

    @property
    def exact(self) -> bool:
        """Whether answers are held to an exact spec."""
        return True

    @property
    def scope(self) -> str:
        """What the report must add, such as the part of a model that is held to the spec."""
        return ""

    def laws(self, subject: Any) -> Sequence[Law]:
        """The laws of this contract alone, or `InputError` for the wrong kind of subject."""
        return ()

    def __repr__(self) -> str:
        """The call that makes this contract, without the arguments left at their defaults."""
        shown = sorted(fields(self), key=lambda field: field.kw_only is True)
        values = ((field, getattr(self, field.name)) for field in shown if field.repr)
        arguments = (
            f"{field.name}={getattr(value, '__name__', None) or repr(value)}"
            for field, value in values
            if field.default is MISSING or value != field.default
        )
        return f"{type(self).__name__}({', '.join(arguments)})"
