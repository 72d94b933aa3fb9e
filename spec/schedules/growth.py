"""How a formula behaves for large n: the normal form c · e^(rn) · n^a · (log n)^b · ...

A formula f has the growth g when f(n)/g(n) → 1, or when both are 0 from some n on. Whatever
the rules here do not settle raises `Undecided`: cancelling leading terms, for instance.

>>> from learnlaws.spec.schedules import Schedule
>>> print(growth_of(Schedule("3/(√n + log(n))").formula).partial_sums())
6·n^(1/2)
"""

from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import lru_cache

from learnlaws.spec.enclosure import Undecided, enclose
from learnlaws.spec.schedules.exact import Real, apply_exactly, constant_value
from learnlaws.spec.schedules.formula import STEP, Formula, Node, is_constant

SCALES = ("e^n", "n", "log n", "log log n", "log log log n")
"""Each of these outgrows every power of the next."""

_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class Growth:
    """`coefficient` times each of the `SCALES` to its power."""

    coefficient: Real
    powers: tuple[Real, ...] = (_ZERO,) * len(SCALES)

    @property
    def trend(self) -> int:
        """1 if the size tends to ∞, −1 if to 0, and 0 if to a number above 0."""
        if not self.coefficient:
            return -1
        return next((1 if power > 0 else -1 for power in self.powers if power), 0)

    @property
    def order(self) -> "Growth":
        """The same powers, with a coefficient of 1."""
        return Growth(_ONE, self.powers)

    def __str__(self) -> str:
        pairs = zip(SCALES, map(_short, self.powers), strict=True)
        factors = [_raised(scale, power) for scale, power in pairs if power != "0"]
        coefficient = _short(self.coefficient)
        return "·".join(factors if factors and coefficient == "1" else [coefficient, *factors])

    def __mul__(self, other: "Growth") -> "Growth":
        if not (self.coefficient and other.coefficient):
            return Growth(_ZERO)
        powers = (apply_exactly("+", a, b) for a, b in zip(self.powers, other.powers, strict=True))
        return Growth(apply_exactly("*", self.coefficient, other.coefficient), tuple(powers))

    def __pow__(self, exponent: Real) -> "Growth":
        if not self.coefficient and not exponent > 0:
            raise Undecided("it divides by 0")
        powers = (apply_exactly("*", power, exponent) for power in self.powers)
        return Growth(apply_exactly("^", self.coefficient, exponent), tuple(powers))

    def __truediv__(self, other: "Growth") -> "Growth":
        return self * other**-_ONE

    def __add__(self, other: "Growth") -> "Growth":
        if larger := self._outgrowing(other):
            return larger
        if not (coefficient := apply_exactly("+", self.coefficient, other.coefficient)):
            raise Undecided("its leading terms cancel")
        return Growth(coefficient, self.powers)

    def _outgrowing(self, other: "Growth") -> "Growth | None":
        """The one beside which the other is negligible, unless their ratio has a limit above 0."""
        if not other.coefficient:
            return self
        return {1: self, -1: other}.get((self / other).trend)

    def minimum(self, other: "Growth") -> "Growth":
        if larger := self._outgrowing(other):
            smaller = other if larger is self else self
            return smaller if larger.coefficient > 0 else larger
        return Growth(apply_exactly("min", self.coefficient, other.coefficient), self.powers)

    def __neg__(self) -> "Growth":
        return Growth(-self.coefficient, self.powers)

    def log(self) -> "Growth":
        if not self.coefficient > 0:
            raise Undecided("it takes the logarithm of a number that is not above 0")
        for level, power in enumerate(self.powers):
            if power:
                return Growth(power) * _scale(level + 1)
        if self.coefficient == 1:
            raise Undecided("it takes the logarithm of a number that tends to 1")
        return Growth(apply_exactly("log", self.coefficient))

    def floor(self) -> "Growth":
        if self.trend > 0:
            return self
        if self.trend < 0:
            return Growth(-_ONE if self.coefficient < 0 else _ZERO)
        if (whole := apply_exactly("floor", self.coefficient)) == self.coefficient:
            raise Undecided("it rounds a number that tends to a whole number")
        return Growth(whole)

    def partial_sums(self) -> "Growth | None":
        """The growth of the sum up to n, by Bertrand's rule, or None if the series converges."""
        if not self.coefficient or self.powers[0] < 0:
            return None
        if self.powers[0]:
            raise Undecided("its terms grow exponentially")
        # 1/(n · log n · ...), up to some scale, is the derivative of the next scale.
        level = next((at for at in range(1, len(SCALES)) if self.powers[at] != -1), None)
        if level is None:
            raise Undecided("it nests too many logarithms")
        if (raised := self.powers[level] + 1) < 0:
            return None
        powers = (*[_ZERO] * level, raised, *self.powers[level + 1 :])
        return Growth(self.coefficient / raised, powers)


def _scale(level: int, power: Real = _ONE) -> Growth:
    if level >= len(SCALES):
        raise Undecided("it nests too many logarithms")
    return Growth(_ONE, tuple(power if at == level else _ZERO for at in range(len(SCALES))))


def _short(number: Real) -> str:
    """Four digits, or as many more as tell it from a whole number: n^-1.00001 is not n^-1."""
    if isinstance(number, Fraction) and max(map(abs, number.as_integer_ratio())) < 10**4:
        return str(number)
    value = enclose(number).upper
    roundings = [Context(prec=digits).divide(*value.as_integer_ratio()) for digits in range(4, 21)]
    telling = (rounded for rounded in roundings if abs(rounded) >= 1000 or rounded % 1)
    return f"{next(telling, roundings[0]):g}"


def _raised(scale: str, power: str) -> str:
    if power == "1":
        return scale
    return f"{scale if scale == 'n' else f'({scale})'}^{f'({power})' if '/' in power else power}"


@lru_cache  # a varying power asks for its base twice, which would double the work at each depth
def growth_of(formula: Formula | None) -> Growth:
    """The normal form of a schedule's formula. An ArithmeticError says why there is none."""
    if formula is None:
        raise Undecided("a function cannot be looked into: give it as text")
    if isinstance(formula, Fraction) or is_constant(formula):
        return Growth(constant_value(formula))
    match formula.operator, formula.operands:
        case "+", (first, second):
            return growth_of(first) + growth_of(second)
        case "*", (first, second):
            return growth_of(first) * growth_of(second)
        case "/", (first, second):
            return growth_of(first) / growth_of(second)
        case "^", (base, exponent) if is_constant(exponent):
            power: Real = constant_value(exponent)
            return growth_of(base) ** power
        case "^", (base, exponent):
            if not growth_of(base).coefficient > 0:
                raise Undecided("it has a varying power of a number that is not above 0")
            return _exponential(Node("*", (exponent, Node("log", (base,)))))
        case "exp", (exponent,):
            return _exponential(exponent)
        case "log", (number,):
            return growth_of(number).log()
        case "log_base", (number, base):
            return growth_of(number).log() / growth_of(base).log()
        case "floor", (number,):
            return growth_of(number).floor()
        case "ceil", (number,):
            return -(-growth_of(number)).floor()
        case "min", (first, second):
            return growth_of(first).minimum(growth_of(second))
        case "max", (first, second):
            return -(-growth_of(first)).minimum(-growth_of(second))
    return _scale(1)


def _exponential(exponent: Formula) -> Growth:
    """e^f. The growth of f is not enough, since e^(n + √n) is nothing like e^n."""
    if line := _line(exponent):
        slope, intercept = line
        return Growth(apply_exactly("exp", intercept)) * _scale(0, slope)
    growth = growth_of(exponent)
    if growth.trend > 0:
        raise Undecided("it has an unbounded exponent that is not linear")
    return Growth(_ONE if growth.trend < 0 else apply_exactly("exp", growth.coefficient))


def _line(formula: Formula) -> tuple[Real, Real] | None:
    """The slope and the intercept, if the formula is plainly linear in the step."""
    if isinstance(formula, Fraction) or is_constant(formula):
        return _ZERO, constant_value(formula)
    if formula == STEP:
        return _ONE, _ZERO
    if formula.operator not in ("+", "*", "/"):
        return None
    left, right = formula.operands
    if not ((first := _line(left)) and (second := _line(right))):
        return None
    if formula.operator == "+":
        return first[0] + second[0], first[1] + second[1]
    if is_constant(right) and second[1]:
        factor = second[1] if formula.operator == "*" else 1 / second[1]
        return first[0] * factor, first[1] * factor
    if is_constant(left) and formula.operator == "*":
        return first[1] * second[0], first[1] * second[1]
    return None
