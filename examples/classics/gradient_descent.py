"""At the iterate x(t, ·) in d dimensions, the function has the value f(t) and the gradient g(t, ·).
At the point `best` it has the value `least`."""

from functools import partial

from learnlaws.proofs.kernel import Grid, Int, Real, Series, Verdict, claim, given
from learnlaws.proofs.lemmas import inner, squares_are_non_negative
from learnlaws.spec.logic import all_of, divide, for_all


def towards(x, t, point):
    return lambda i: point(i) - x(t, i)


def square(d, v):
    return inner(0, d, v, v)


def a_descent(T, d, x, f, g, L, best, least):
    def tangent(t, point):
        return f(t) + inner(0, d, partial(g, t), towards(x, t, point))

    def is_smooth(t):
        after = partial(x, t + 1)
        return 2 * f(t + 1) <= 2 * tangent(t, after) + L * square(d, towards(x, t, after))

    return given(
        sizes=all_of(T >= 1, L > 0),
        steps=for_all(
            0, T, lambda t: for_all(0, d, lambda i: g(t, i) == L * (x(t, i) - x(t + 1, i)))
        ),
        smooth=for_all(0, T, is_smooth),
        convex=for_all(0, T, lambda t: least >= tangent(t, best)),
    )


@claim(
    "classics/gradient-descent",
    "On an L-smooth convex function, T steps of size 1/L leave f(x_T) − f(x*) ≤ L‖x_0 − x*‖²/(2T).",
    headline=True,
)
def rate(T: Int, d: Int, x: Grid, f: Series, g: Grid, L: Real, best: Series, least: Real):
    def away(t):
        return square(d, towards(x, t, best))

    by = yield a_descent(T, d, x, f, g, L, best, least).then(
        f(T) - least <= divide(L * away(0), 2 * T)
    )

    def potential_falls(t):
        return 2 * t * (f(t) - least) + L * away(t) <= L * away(0)

    with by.have_by_induction(0, T, potential_falls) as t, by.case(t > 0):
        s = t - 1
        move, slope = towards(x, s, partial(x, s + 1)), partial(g, s)
        relations = [
            inner(0, d, slope, move) == -L * square(d, move),
            L * away(t)
            == L * away(s) + 2 * inner(0, d, slope, towards(x, s, best)) + L * square(d, move),
        ]
        for relation in relations:
            with by.term_by_term(relation) as i:
                by.conclude(by.fact("steps", s, i))
        facts = [by.fact("smooth", s), by.fact("convex", s), "sizes", s >= 0, potential_falls(s)]
        by.conclude(*facts, *relations, by.apply(squares_are_non_negative, 0, d, move))
    left = by.apply(squares_are_non_negative, 0, d, towards(x, T, best))
    by.conclude(potential_falls(T), left, "sizes")


@claim(
    "classics/gradient-descent/misprint",
    "They leave at most ‖x_0 − x*‖²/(2LT).",
    expected=Verdict.REFUTED,
)
def over_L(T: Int, d: Int, x: Grid, f: Series, g: Grid, L: Real, best: Series, least: Real):
    bound = divide(square(d, towards(x, 0, best)), 2 * L * T)
    return a_descent(T, d, x, f, g, L, best, least).then(f(T) - least <= bound)
