"""The geometry of cubic cells in Rᵈ, and a width that shrinks slowly enough for them to fill."""

from learnlaws.proofs.active.averaging.locality import histogram_is_local
from learnlaws.proofs.kernel import Int, Real, Reals, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.kernel.sorts import Natural
from learnlaws.proofs.lemmas.limits import ZERO, counting, identity
from learnlaws.proofs.lemmas.powers import is_root, root, root_is_close
from learnlaws.proofs.lemmas.sums import sum_is_monotone, sum_of_a_constant
from learnlaws.proofs.lemmas.tails import (
    Tail,
    near,
    show_divergence,
    show_eventually,
    show_limit,
    tail_above,
)
from learnlaws.spec.learners.histogram import histogram_weight
from learnlaws.spec.learners.metrics import gauge
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    entry,
    for_all,
    length,
    power,
)


@claim(
    "active/prop-4.1/cell-diameter",
    "Two points of one cell are at most h·√d apart.",
    evidence=[Smt(without("one_cell"))],
)
def cells_are_small(x: Reals, y: Reals, h: Real) -> Theorem:
    by = yield given(
        alike=length(x) == length(y), a_width=h > 0, one_cell=histogram_weight(x, y, h) == 1
    ).then(gauge(y, x) <= length(y) * (h * h))

    def square(axis: Int) -> Value:
        return power(abs(entry(y, axis) - entry(x, axis)), 2)

    with by.have_all(0, length(y), lambda axis: square(axis) <= h * h) as axis:
        a, b = entry(x, axis), entry(y, axis)
        by.use(histogram_is_local, axis=axis)
        by.have(square(axis) <= h * h, since=[abs(a - b) <= h], opaque=[a, b])
    by.use(sum_is_monotone, 0, length(y), square, lambda _: h * h)
    by.use(sum_of_a_constant, 0, length(y), lambda _: h * h, h * h)


@claim(
    "active/prop-4.1/cell-count",
    "For h > 0 and any a ≥ 0 with a·h ≤ b, the count aᵈ is at most bᵈ/hᵈ.",
    evidence=[Smt(without("fits"))],
)
def cells_are_few(a: Real, h: Real, b: Real, d: Natural) -> Theorem:
    by = yield given(signs=all_of(a >= 0, h > 0), fits=a * h <= b).then(
        all_of(power(h, d) > 0, between(0, power(a, d) * power(h, d), power(b, d)))
    )

    before = by.induction(d=d - 1)
    last = [power(base, d) == power(base, d - 1) * base for base in (a, h, b)]
    with by.case(d > 0):
        by.have(by.goal, since=[before, *last, "signs", "fits"])


def slow_width(n: Value) -> Value:
    return divide(1, root(n), 0)


@claim(
    "active/prop-4.1/widths-exist",
    "The conditions on h_n can be met: on the line, if s_n ≥ n, then h_n = 1/⌈√n⌉ meets both.",
    evidence=[Smt(without("every_step").at(s=ZERO), example={"s": identity})],
)
def slow_widths_fill(s: Series) -> Theorem:
    by = yield given(every_step=for_all(1, None, lambda n: s(n) >= n)).then(
        all_of(
            tends_to_infinity(lambda n: power(slow_width(n), 1) * s(n)),
            tends_to(slow_width, 0),
            for_all(1, None, lambda n: slow_width(n) > 0),
        )
    )

    def cells(n: Value) -> Value:
        return power(slow_width(n), 1) * s(n)

    def once_past(bound: Value, goal: Function, *known: Value) -> None:
        large, counts = tail_above(by, identity, bound * bound), Tail(1, lambda n: s(n) >= n)
        with show_eventually(by, goal, [large, counts]) as n:
            by.use(root_is_close, n)
            since = [is_root(root(n), n), large.holds(n), counts.holds(n), *known]
            by.have(goal(n), since=since)

    counting(by)
    with by.have_all(1, None, lambda n: slow_width(n) > 0) as n:
        by.use(root_is_close, n)
        by.have(slow_width(n) > 0, since=[root(n) >= 1])
    with show_limit(by, slow_width, 0) as margin:
        once_past(divide(1, margin), near(slow_width, 0, margin), margin > 0)
    with show_divergence(by, cells) as level:
        once_past(abs(level) + 2, lambda n: cells(n) > level)
