"""A number for each step: any schedule, and the three kinds that the paper uses."""

import math
import numbers
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from learnlaws.spec.arguments import InputError, integer, positive, rational, shown
from learnlaws.spec.enclosure import Enclosure, enclose
from learnlaws.spec.logic import Value, is_symbolic, minimum
from learnlaws.spec.schedules.exact import apply_exactly, exact_value
from learnlaws.spec.schedules.floats import apply_to_floats, float_value
from learnlaws.spec.schedules.formula import Formula, is_constant
from learnlaws.spec.schedules.parsing import LARGEST, parse

ScheduleLike: TypeAlias = str | int | float | Fraction | Callable[[int], Any]


class Schedule:
    """A number for each step from 1 up, given as a number, a function or text.

    Calling it gives the exact value: a Fraction, an Enclosure, or ±inf at a pole.

    >>> Schedule("1/(i+3)")(1), Schedule("1/√n").approximate(4)
    (Fraction(1, 4), 0.5)
    """

    def __init__(self, source: ScheduleLike, name: str = "schedule") -> None:
        self.name = name
        self.source: ScheduleLike = source.source if isinstance(source, Schedule) else source
        self.formula: Formula | None = None  # a function cannot be looked into
        if isinstance(self.source, str):
            self.formula = parse(name, self.source)
        elif isinstance(self.source, numbers.Real | Decimal) and not isinstance(source, bool):
            self.formula = rational(name, self.source)
            if abs(self.formula) > LARGEST:
                raise InputError(f"{name} must be at most 1e300 in size")
        elif not callable(self.source):
            raise InputError(f"{name} must be a number, a function or text, not {shown(source)}")

    def __str__(self) -> str:
        if callable(self.source):
            return getattr(self.source, "__name__", type(self.source).__name__)
        return " ".join(str(self.source).split())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.source!r})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._meaning == other._meaning

    def __hash__(self) -> int:
        return hash(self._meaning)

    @property
    def _meaning(self) -> object:
        return self.source if self.formula is None else self.formula

    @property
    def is_constant(self) -> bool:
        return self.formula is not None and is_constant(self.formula)

    def __call__(self, step: Value) -> Value:
        if not is_symbolic(step):
            step = integer("the step", step, at_least=1)
        if self.formula is None:
            value = self._ask_function(step)
            if isinstance(value, Enclosure) or is_symbolic(value):
                return value
            return float(value) if abs(value) == math.inf else rational(self.name, value)
        try:
            return exact_value(self.formula, step)
        except ArithmeticError as error:
            raise self.refusal(step, f"has no exact value ({error})") from None

    def approximate(self, step: int) -> float:
        """The value as a float, quickly."""
        if self.formula is None:
            return _as_float(self._ask_function(step))
        if math.isnan(value := float_value(self.formula, float(step))):
            cause = "is not a number"
            with suppress(ArithmeticError):
                exact_value(self.formula, step)
                cause = "has a part that overflows or underflows as a float"  # as in 2^i/3^i
            raise self.refusal(step, cause)
        return value

    def refusal(self, step: Value, cause: str) -> InputError:
        where = "" if self.is_constant else f" at step {step}"
        return InputError(f"{self.name} = {self} {cause}{where}")

    def _ask_function(self, step: Value) -> Value:
        assert callable(self.source)
        try:
            value = self.source(step)
        except (ArithmeticError, ValueError, TypeError) as error:
            raise self.refusal(step, f"raised {type(error).__name__} ({error})") from error
        if isinstance(value, Enclosure) or is_symbolic(value):
            return value
        if not isinstance(value, numbers.Real | Decimal) or value != value:
            raise self.refusal(step, f"gave {shown(value)}, not a number,")
        return value


def _as_float(value: Value) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


class Probabilities(Schedule):
    """The chance p_i of a random step. A value above 1 counts as 1, and so does a pole.

    So `1/log(i)` starts with a certain step. A negative value, NaN and 0/0 are refused. `1/(n log n
    log log n)` is 0·∞ at step 1 and negative at step 2, so shift it: `1/((n+2) log(n+2) log
    log(n+2))`.

    >>> p = Probabilities("1/(n*log(n))")
    >>> p(1), round(p.approximate(2), 3)
    (Fraction(1, 1), 0.721)
    """

    def __init__(self, source: ScheduleLike, name: str = "p") -> None:
        super().__init__(source, name)
        if self.formula is not None:
            self.approximate(1)

    def __call__(self, step: Value) -> Value:
        value = super().__call__(step)
        if is_symbolic(value):
            return minimum(value, 1)
        if (value if isinstance(value, float) else enclose(value).upper) < 0:
            raise self.refusal(step, "is negative")
        return apply_exactly("max", apply_exactly("min", value, Fraction(1)), Fraction(0))

    def approximate(self, step: int) -> float:
        value = super().approximate(step)
        # The exact value tells a negative number from a 0 that was rounded down.
        return float(self(step)) if value < 0 else min(value, 1.0)


class Counts(Schedule):
    """The number k_n of neighbours among n points: rounded down, but never below 1.

    A negative or infinite value is refused, as is a rational constant that is not a whole number
    from 1 up.

    >>> [Counts("n^(1/3)")(n) for n in (1, 63, 64)]
    [1, 3, 4]
    """

    def __init__(self, source: ScheduleLike, name: str = "k") -> None:
        super().__init__(source, name)
        if isinstance(self.formula, Fraction):
            integer(name, self.formula if isinstance(self.source, str) else self.source, at_least=1)

    def __call__(self, step: Value) -> int:
        value = super().__call__(step)
        if isinstance(value, float) or enclose(value).upper < 0:
            raise self.refusal(step, "is negative" if value < 0 else "is infinite")
        whole = apply_exactly("floor", value)
        if isinstance(whole, Enclosure):  # as in √n·√n, where no enclosure can tell
            nearly = apply_to_floats("floor", super().approximate(step))
            whole = min(max(nearly, whole.lower), whole.upper)
        return max(1, int(whole))

    def approximate(self, step: int) -> float:
        return _as_float(self(step))


class Widths(Schedule):
    """The bandwidth h_n for n points: finite, and above 0.

    >>> Widths("n^(-1/3)")(8)
    Fraction(1, 2)
    """

    def __init__(self, source: ScheduleLike, name: str = "h") -> None:
        super().__init__(source, name)
        if isinstance(self.formula, Fraction):
            positive(name, self.formula if isinstance(self.source, str) else self.source)

    def __call__(self, step: Value) -> Value:
        value = super().__call__(step)
        if not is_symbolic(value) and (isinstance(value, float) or enclose(value).lower <= 0):
            raise self.refusal(step, "is not a finite number above 0")
        return value

    def approximate(self, step: int) -> float:
        if not 0 < (value := super().approximate(step)) < math.inf:
            raise self.refusal(step, "is not a finite number above 0")
        return value
