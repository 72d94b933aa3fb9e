"""The linear recurrence u_i = rate(i)·u_{i−1} + add(i), and geometric decay."""

from learnlaws.proofs.kernel import Int, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.limits import ONE, constant
from learnlaws.spec.logic import Value, all_of, fold, for_all, power, product


def iterated(x: Real, step: Int, n: Int, rate: Series, add: Series) -> Value:
    """u_n, from u_step = x."""
    return fold(step + 1, n + 1, x, lambda so_far, i: rate(i) * so_far + add(i))


def are_non_negative(step: Int, n: Int, rate: Series, add: Series) -> Value:
    return for_all(step + 1, n + 1, lambda i: all_of(rate(i) >= 0, add(i) >= 0))


_ONES = {"x": 1, "step": 0, "n": 1, "rate": ONE, "add": ONE}


def _steps_left(step: Int, n: Int) -> Value:
    return n - step


@claim(
    "lemmas/recurrence-first-step",
    "A linear recurrence may be started from its value one step later.",
    evidence=[Smt(without("a_step").at(**_ONES | {"n": 0}), example=_ONES, decreasing=_steps_left)],
)
def recurrences_restart(x: Real, step: Int, n: Int, rate: Series, add: Series) -> Theorem:
    then = rate(step + 1) * x + add(step + 1)
    by = yield given(a_step=step < n).then(
        iterated(x, step, n, rate, add) == iterated(then, step + 1, n, rate, add)
    )

    by.induction(n=n - 1)


@claim(
    "lemmas/recurrence-affine",
    "A linear recurrence from x is that from 0, plus x times the product of its rates. With no "
    "negative coefficient, neither that from 0 nor the product is negative.",
    evidence=[
        Smt(
            without("signs").at(**_ONES | {"add": constant(-1)}),
            example=_ONES,
            decreasing=_steps_left,
        )
    ],
)
def recurrences_are_affine(x: Real, step: Int, n: Int, rate: Series, add: Series) -> Theorem:
    def parts(n: Int) -> list[Value]:
        return [*(iterated(u, step, n, rate, add) for u in (x, 0)), product(step + 1, n + 1, rate)]

    u, rest, factor = parts(n)
    by = yield given(signs=are_non_negative(step, n, rate, add)).then(
        all_of(u == rest + factor * x, rest >= 0, factor >= 0)
    )

    with by.case(n > step):
        was, rested, carried = parts(n - 1)
        grown = u == rate(n) * was + add(n), rest == rate(n) * rested + add(n)
        by.conclude(by.induction(n=n - 1), by.fact("signs", n), *grown, factor == carried * rate(n))
    with by.case(n <= step):
        by.conclude(u == x, rest == 0, factor == 1)


@claim(
    "lemmas/contraction-geometric",
    "What shrinks by a factor r ≥ 0 at each of k steps has shrunk by r^k.",
    evidence=[
        Smt(
            without("each_step").at(x=ONE, r=0, step=0, n=1),
            example={"x": ONE, "r": 1, "step": 0, "n": 1},
            decreasing=_steps_left,
        )
    ],
)
def contraction_is_geometric(x: Series, r: Real, step: Int, n: Int) -> Theorem:
    by = yield given(
        signs=all_of(r >= 0, step <= n),
        each_step=for_all(step + 1, n + 1, lambda i: x(i) <= r * x(i - 1)),
    ).then(x(n) <= x(step) * power(r, n - step))

    with by.case(n > step):
        shrinks = power(r, n - step) == power(r, n - 1 - step) * r
        by.conclude(by.induction(n=n - 1), by.fact("each_step", n), shrinks, r >= 0)
    with by.case(n == step):
        by.conclude(x(n) == x(step), power(r, n - step) == 1)
