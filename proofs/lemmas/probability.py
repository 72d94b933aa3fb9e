"""Probability on the outcomes 0, …, n − 1, which have the weights p."""

from learnlaws.proofs.kernel import Grid, Int, Real, RealFunction, Series, Theorem, claim, given
from learnlaws.proofs.lemmas.sums import sum_bounds_each_term, sum_is_non_negative, sums_swap
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    divide,
    exists,
    for_all,
    indicator,
    total,
)


def is_distribution(n: Value, p: Function) -> Value:
    """Whether p(0), …, p(n − 1) are not negative and add up to 1."""
    return all_of(for_all(0, n, lambda w: p(w) >= 0), total(0, n, p) == 1)


def mean(n: Value, p: Function, X: Function) -> Value:
    """The expectation of X(w), where each outcome w below n has the weight p(w)."""
    return total(0, n, lambda w: p(w) * X(w))


def chance(n: Value, p: Function, event: Function) -> Value:
    """The probability that `event(w)` holds."""
    return mean(n, p, lambda w: indicator(event(w)))


@claim("lemmas/mean-monotone", "A smaller variable has a smaller mean.")
def mean_is_monotone(n: Int, p: Series, X: Series, Y: Series) -> Theorem:
    by = yield given(
        a_distribution=is_distribution(n, p), smaller=for_all(0, n, lambda w: X(w) <= Y(w))
    ).then(mean(n, p, X) <= mean(n, p, Y))
    with by.term_by_term(by.goal) as w:
        by.conclude(p(w) >= 0, X(w) <= Y(w))


@claim("lemmas/markov", "Markov's inequality: P(X ≥ t) ≤ E X / t, for X ≥ 0 and t > 0.")
def markov(n: Int, p: Series, X: Series, t: Real) -> Theorem:
    tail = chance(n, p, lambda w: X(w) >= t)
    by = yield given(
        a_distribution=is_distribution(n, p),
        positive=t > 0,
        never_negative=for_all(0, n, lambda w: X(w) >= 0),
    ).then(tail <= divide(mean(n, p, X), t))
    with by.term_by_term(t * tail <= mean(n, p, X)) as w:
        by.conclude(p(w) >= 0, X(w) >= 0)
    by.conclude(by.latest, "positive")


@claim(
    "lemmas/jensen",
    "Jensen's inequality: f(E X) ≤ E f(X), if f has a supporting line at E X, as a convex f does.",
)
def jensen(n: Int, p: Series, X: Series, f: RealFunction, slope: Real) -> Theorem:
    centre, of_f = mean(n, p, X), mean(n, p, lambda w: f(X(w)))
    by = yield given(
        a_distribution=is_distribution(n, p),
        supported=for_all(0, n, lambda w: f(X(w)) >= f(centre) + slope * (X(w) - centre)),
    ).then(f(centre) <= of_f)
    mass = total(0, n, p)
    with by.term_by_term(of_f >= (f(centre) - slope * centre) * mass + slope * centre) as w:
        by.conclude(p(w) >= 0, by.fact("supported", w))
    by.conclude(by.latest, mass == 1)


@claim(
    "lemmas/union-bound",
    "The union bound: the chance of any of some events is at most the sum of their chances. "
    "Event k holds at w where holds(k, w) is 1.",
)
def union_bound(n: Int, p: Series, events: Int, holds: Grid) -> Theorem:
    def weight(k: Value, w: Value) -> Value:
        return p(w) * indicator(holds(k, w) == 1)

    some = chance(n, p, lambda w: exists(0, events, lambda k: holds(k, w) == 1))
    each = total(0, events, lambda k: chance(n, p, lambda w: holds(k, w) == 1))
    by = yield given(a_distribution=is_distribution(n, p)).then(some <= each)
    by.apply(sums_swap, events, n, weight)
    with by.term_by_term(
        some <= total(0, n, lambda w: total(0, events, lambda k: weight(k, w)))
    ) as w:
        by.have(p(w) >= 0)
        by.apply(sum_is_non_negative, 0, events, lambda k: weight(k, w))
        with by.case(exists(0, events, lambda k: holds(k, w) == 1)):
            k = by.obtain(0, events, lambda k: holds(k, w) == 1)
            by.apply(sum_bounds_each_term, 0, events, lambda k: weight(k, w), k)
