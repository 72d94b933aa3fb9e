"""Random formulas over all of `spec.logic`: the Python that an author would write, and its meaning.

The meaning is computed here without `spec.logic`, and is None outside an operation's domain.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction as F
from typing import NamedTuple

import mpmath

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
FRACTIONS = [F(0), F(1), F(-1), F(1, 2), F(1, 3), F(-3, 2), F(2)]


class Formula(NamedTuple):
    text: str
    value: Callable


def constant(number):
    whole = isinstance(number, int)
    text = f"({number})" if whole else f"Fraction({number.numerator}, {number.denominator})"
    return Formula(text, lambda at: number)


def variable(name):
    return Formula(name, lambda at: at[name])


def lazy(template, function, *parts):
    """`function` of the parts' values, which may be None."""
    text = template.format(*(part.text for part in parts))
    return Formula(text, lambda at: function(*(part.value(at) for part in parts)))


def strict(template, function, *parts):
    return lazy(template, lambda *values: None if None in values else function(*values), *parts)


def every(*truths):
    return False if False in truths else None if None in truths else True


def opposite(truth):
    return None if truth is None else not truth


def some(*truths):
    return opposite(every(*map(opposite, truths)))


def quotient(a, b, default=None):
    return None if b is None else default if b == 0 else None if a is None else F(a) / b


def raised(base, exponent):
    if exponent == 0:
        return 1
    if None in (base, exponent) or (base == 0 and exponent < 0):
        return None
    return F(base) ** exponent


def looked_up(vector, index, default=None):
    if index is not None and index < 0:  # whatever the vector is
        return default
    if vector is None or index is None:
        return None
    return vector[index] if 0 <= index < len(vector) else default


def compared(left, relation, right):
    return strict(f"({{}} {relation} {{}})", RELATIONS[relation], left, right)


def real(number):
    return mpmath.mpf(F(number).numerator) / F(number).denominator


def real_power(base, exponent):
    if F(exponent).denominator == 1:
        return None if (value := raised(base, int(exponent))) is None else real(value)
    return None if base < 0 or (base == 0 and exponent < 0) else real(base) ** real(exponent)


def compared_closely(left, relation, right):
    """Numbers as simple as these are equal if they agree to sixty digits."""

    def value(at):
        with mpmath.workdps(90):
            a, b = left.value(at), right.value(at)
            if a is None or b is None:
                return None
            gap = 0 if mpmath.almosteq(a, b, mpmath.mpf(10) ** -60, 0) else a - b
            return bool(RELATIONS[relation](gap, 0))

    return Formula(f"({left.text} {relation} {right.text})", value)


def over(name, low, high, body):
    """The values of `body` in a range, as a formula whose text is the three arguments."""

    def values(at):
        ends = low.value(at), high.value(at)
        return None if None in ends else [body.value({**at, name: i}) for i in range(*ends)]

    return Formula(f"{low.text}, {high.text}, lambda {name}: {body.text}", values)


class Grammar:
    """Formulas in the integers and reals that are in scope, and the vector xs.

    `traps` are the shares of formulas that treat terms unlike numbers, and that round.
    """

    def __init__(self, random, integers, reals, traps):
        self.random, self.integers, self.reals, self.traps = random, integers, reals, traps

    def _pick(self, *options):
        return self.random.choice(options)()

    def _binding(self, real=False):
        name = f"v{len(self.integers) + len(self.reals)}"
        integers, reals = [*self.integers, *[name] * (not real)], [*self.reals, *[name] * real]
        return name, Grammar(self.random, integers, reals, self.traps)

    def _range(self, body_of):
        name, inner = self._binding()
        low = self.index() if self.random.random() < 0.3 else constant(0)
        return over(name, low, self.index(), body_of(inner))

    def index(self):
        """An integer that is never large, for ranges and exponents."""
        name = variable(self.random.choice(self.integers))
        return self._pick(
            lambda: constant(self.random.randint(-1, 2)),
            lambda: name,
            lambda: name,
            lambda: strict("(-{})", operator.neg, name),
            lambda: strict("({} + 1)", lambda i: i + 1, name),
            lambda: strict("length({})", len, variable("xs")),
        )

    def vector(self, depth):
        if depth <= 0 or self.random.random() < 0.6:
            return variable("xs")
        name, inner = self._binding()
        size, body = self.index(), inner.number(depth - 1)
        items = over(name, constant(0), size, body).value
        return Formula(
            f"tabulate({size.text}, lambda {name}: {body.text})",
            lambda at: tuple(items(at)) if size.value(at) >= 0 else None,
        )

    def number(self, depth):
        if depth <= 0:
            return self._pick(
                self.index,
                lambda: variable(self.random.choice(self.reals)),
                lambda: constant(self.random.choice(FRACTIONS)),
                lambda: lazy("entry({}, {}, 0)", lambda *a: looked_up(*a, 0), *self._place(0)),
            )
        trap = self.random.random()
        if trap < self.traps.unlike:
            return self._unlike(depth)
        if trap > 1 - self.traps.rounding:
            return self._rounded(depth)

        def part():
            return self.number(self.random.randrange(depth))

        def term(inner):
            return inner.number(depth - 1)

        def summed(values):
            return None if None in values else sum(values)

        sign = self.random.choice(list(ARITHMETIC))
        return self._pick(
            lambda: strict(f"({{}} {sign} {{}})", ARITHMETIC[sign], part(), part()),
            lambda: strict(f"({{}} {sign} {{}})", ARITHMETIC[sign], part(), part()),
            lambda: strict("abs({})", abs, part()),
            lambda: strict("({} ** 2)", lambda x: x * x, part()),
            lambda: strict("floor({})", math.floor, part()),
            lambda: strict("maximum({}, {})", max, part(), part()),
            lambda: strict("minimum({}, {})", min, part(), part()),
            lambda: strict("indicator({})", int, self.condition(depth - 1)),
            lambda: lazy("divide({}, {})", quotient, part(), part()),
            lambda: lazy("divide({}, {}, {})", quotient, part(), part(), part()),
            lambda: lazy("power({}, {})", raised, part(), self.index()),
            lambda: lazy("entry({}, {})", looked_up, *self._place(depth)),
            lambda: lazy("entry({}, {}, {})", looked_up, *self._place(depth), part()),
            lambda: strict("length({})", len, self.vector(depth)),
            lambda: lazy(
                "choose({}, {}, {})",
                lambda test, then, otherwise: {True: then, False: otherwise}.get(test),
                *(self.condition(depth - 1), part(), part()),
            ),
            lambda: strict("total({})", summed, self._range(term)),
            lambda: strict("count({})", summed, self._range(lambda g: g.condition(depth - 1))),
            lambda: strict(
                "product({})", lambda xs: None if None in xs else math.prod(xs), self._range(term)
            ),
            lambda: self._fold(depth),
            lambda: self._pick(
                lambda: strict("log(exp(minimum({}, 9)))", lambda x: min(x, 9), self.number(0)),
                lambda: strict("exp(log({}))", lambda x: x if x > 0 else None, part()),
                lambda: strict("sqrt({} ** 2)", abs, part()),
            ),
        )

    def _irrational(self, depth):
        x, y = self.number(self.random.randrange(depth)), self.number(0)
        return self._pick(
            lambda: strict("exp({})", lambda a: mpmath.exp(real(a)), x),
            lambda: strict("log({})", lambda a: mpmath.log(real(a)) if a > 0 else None, x),
            lambda: strict("sqrt({})", lambda a: real_power(a, F(1, 2)), x),
            lambda: strict("power({}, {})", real_power, self.number(0), y),
            lambda: strict("(exp({}) * exp({}))", lambda a, b: mpmath.exp(real(a + b)), x, y),
            lambda: strict("{}", real, y),
        )

    def _place(self, depth):
        return self.vector(depth), self.index()

    def _fold(self, depth):
        so_far, inner = self._binding(real=True)
        index, inner = inner._binding()
        high, start, step = self.index(), self.number(0), inner.number(depth - 1)

        def value(at):
            result = start.value(at)
            for i in range(high.value(at)):
                result = step.value({**at, so_far: result, index: i})
            return result

        text = f"fold(0, {high.text}, {start.text}, lambda {so_far}, {index}: {step.text})"
        return Formula(text, value)

    def _unlike(self, depth):
        """Python whose terms mean something else than its numbers, which are the truth."""
        first, second, name = self.number(depth - 1), self.number(0), self.integers[0]
        late = f"entry([tabulate(abs({name}) + 1, lambda _: k) for k in ({{}}, {{}})][0], 0)"
        by_type = f"({{}} if isinstance({name}, int) else {{}})"
        return lazy(self.random.choice([late, by_type]), lambda a, b: a, first, second)

    def _rounded(self, depth):
        """Python that rounds or wraps round, and means the exact value."""
        part = self.number(depth - 1)
        return self._pick(
            lambda: strict("Fraction(math.sqrt(abs({})) ** 2)", abs, part),
            lambda: strict("Fraction(float({}) / 10 * 10)", F, part),
            lambda: strict("({} * 10 * Fraction(0.1))", F, part),
            lambda: strict("({} * 3 * THIRD)", F, part),
            lambda: strict(
                "({} + np.full(1, 100, np.int8).cumsum(dtype='i1').dot(3).item() - 300)", F, part
            ),
            lambda: strict("({} * 3 * Fraction(Decimal(1) / 3))", F, part),
        )

    def condition(self, depth):
        if self.traps.near_misses:  # otherwise they seldom decide a statement
            return self._nearly_twice()
        relation = self.random.choice(list(RELATIONS))
        if depth <= 0 or self.random.random() < 0.35:
            return compared(self.number(depth), relation, self.number(max(depth - 1, 0)))

        def part():
            return self.condition(depth - 1)

        def term(inner):
            return inner.condition(depth - 1)

        return self._pick(
            lambda: lazy("all_of({}, {})", every, part(), part()),
            lambda: lazy("any_of({}, {})", some, part(), part()),
            lambda: lazy("implies({}, {})", lambda a, b: some(opposite(a), b), part(), part()),
            lambda: lazy("negate({})", opposite, part()),
            lambda: strict(
                "between({}, {}, {})",
                lambda low, x, high: low <= x <= high,
                *(self.number(0), self.number(depth - 1), self.number(0)),
            ),
            lambda: strict("for_all({})", lambda xs: every(*xs), self._range(term)),
            lambda: strict("exists({})", lambda xs: some(*xs), self._range(term)),
            lambda: self._endless(depth),
            self._nearly_twice,
            *[lambda: compared_closely(self._irrational(depth), relation, self._irrational(1))] * 3,
        )

    def _endless(self, depth):
        """A quantifier over all reals or all naturals, of which only two matter."""
        real, universal = self.random.choice([True, False]), self.random.choice([True, False])
        name, inner = self._binding(real)
        points = self.random.sample(FRACTIONS if real else [0, 1, 2, 3], 2)
        among = ", ".join(f"{name} == {constant(point).text}" for point in points)
        body = inner.condition(depth - 1)
        start = {
            (True, True): "for_all_reals(",
            (True, False): "exists_real(",
            (False, True): "for_all(0, None, ",
            (False, False): "exists(0, None, ",
        }[real, universal]
        joint, joined = ("implies", every) if universal else ("all_of", some)
        return Formula(
            f"{start}lambda {name}: {joint}(any_of({among}), {body.text}))",
            lambda at: joined(*(body.value({**at, name: point}) for point in points)),
        )

    def _nearly_twice(self):
        """One bound on all of xs implies another, which differs from it past the twelfth digit."""
        name, bound = self._binding()[0], self.random.choice([F(1, 3), F(-3, 2) + F(1, 7)])
        xs, hair = variable("xs"), F(self.random.choice([-1, 1]), 10**13)
        item, size = (
            lazy("entry({}, {})", looked_up, xs, variable(name)),
            strict("length({})", len, xs),
        )
        first, second = (
            strict(
                "for_all({})",
                lambda truths: every(*truths),
                over(name, constant(0), size, compared(item, "<=", constant(each))),
            )
            for each in (bound, bound + hair)
        )
        return lazy("implies({}, {})", lambda a, b: some(opposite(a), b), first, second)
