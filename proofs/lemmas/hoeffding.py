"""Hoeffding's inequality on finitely many outcomes, by Chernoff's method."""

from functools import partial

from learnlaws.proofs.kernel import Grid, Int, Real, RealFunction, Series, Theorem, claim, given
from learnlaws.proofs.lemmas.probability import (
    chance,
    is_distribution,
    markov,
    mean,
)
from learnlaws.proofs.lemmas.reals import EIGHTH, exp_is_below_its_chord, hoeffdings_lemma
from learnlaws.proofs.lemmas.sums import sum_bounds_each_term, sums_swap
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    exp,
    for_all,
    indicator,
    total,
)


def is_centred_given(n: Value, p: Function, D: Function, S: Function) -> Value:
    """Whether D has the mean 0, given any value of S."""
    return for_all(0, n, lambda v: mean(n, p, lambda w: indicator(S(w) == S(v)) * D(w)) == 0)


def _sum(X: Function, m: Value) -> Function:
    return lambda w: total(0, m, lambda i: X(i, w))


def are_trials(n: Value, p: Function, m: Value, X: Function, mu: Value) -> Value:
    """Whether X(0, ·), …, X(m − 1, ·) lie in [0, 1], and each has the mean μ whatever the sum of
    those before it. Independent variables in [0, 1] with the mean μ are such trials."""

    def is_trial(i: Value) -> Value:
        bounded = for_all(0, n, lambda w: between(0, X(i, w), 1))
        return all_of(bounded, is_centred_given(n, p, lambda w: X(i, w) - mu, _sum(X, i)))

    return all_of(between(0, mu, 1), for_all(0, m, is_trial))


@claim("lemmas/tower", "If D has the mean 0 given any value of S, so has g(S)·D for any g.")
def tower(n: Int, p: Series, D: Series, S: Series, g: RealFunction) -> Theorem:
    by = yield given(centred=is_centred_given(n, p, D, S)).then(
        mean(n, p, lambda w: g(S(w)) * D(w)) == 0
    )

    def like(s: Value) -> Function:
        return lambda v: indicator(s == S(v))

    def share(s: Value) -> Value:
        """g at s, split among the outcomes where S is s."""
        return divide(g(s), total(0, n, like(s)), 0)

    def piece(v: Value, w: Value) -> Value:
        return share(S(v)) * (p(w) * (like(S(w))(v) * D(w)))

    by.apply(sums_swap, n, n, piece)
    with by.term_by_term(total(0, n, lambda v: total(0, n, lambda w: piece(v, w))) == 0) as v:
        centred = mean(n, p, lambda w: like(S(w))(v) * D(w))
        by.term_by_term(total(0, n, lambda w: piece(v, w)) == share(S(v)) * centred)
        by.conclude(by.latest, by.fact("centred", v))
    pieces = total(0, n, lambda w: total(0, n, lambda v: piece(v, w)))
    with by.term_by_term(pieces == mean(n, p, lambda w: g(S(w)) * D(w))) as w:
        alike, scale = total(0, n, like(S(w))), share(S(w)) * p(w) * D(w)
        by.apply(sum_bounds_each_term, 0, n, like(S(w)), w)
        gathered = total(0, n, lambda v: piece(v, w)) == scale * alike
        with by.term_by_term(gathered) as v, by.case(S(w) == S(v)):
            by.conclude(S(w) == S(v), share(S(w)) == share(S(v)))
        by.conclude(by.latest, alike >= 1)


@claim(
    "lemmas/moment-of-trials",
    "The sum S of m trials has E exp(a·S) ≤ exp(m·(a·μ + a²/8)).",
)
def moment_of_trials(n: Int, p: Series, m: Int, X: Grid, mu: Real, a: Real) -> Theorem:
    def tilt(m: Value) -> Function:
        return lambda w: exp(a * _sum(X, m)(w))

    rate = a * mu + EIGHTH * a * a
    now, before, mass = mean(n, p, tilt(m)), mean(n, p, tilt(m - 1)), total(0, n, p)
    by = yield given(
        a_distribution=is_distribution(n, p), a_count=m >= 0, trials=are_trials(n, p, m, X, mu)
    ).then(now <= exp(m * rate))
    with by.case(m == 0):
        with by.term_by_term(now == mass) as w:
            by.conclude(a * _sum(X, m)(w) == 0)
        by.conclude(now == 1, m == 0)
    with by.case(m > 0):
        earlier = by.have(by.induction(m=m - 1))
        last = partial(X, m - 1)
        by.apply(tower, D=lambda w: last(w) - mu, S=_sum(X, m - 1), g=lambda s: exp(a * s))
        drift = mean(n, p, lambda w: tilt(m - 1)(w) * (last(w) - mu))
        lemma = by.apply(hoeffdings_lemma)
        with by.term_by_term(now <= exp(rate) * before + (exp(a) - 1) * drift) as w:
            chord = by.apply(exp_is_below_its_chord, x=last(w))
            grows = _sum(X, m)(w) == _sum(X, m - 1)(w) + last(w)
            splits = by.have(tilt(m)(w) == tilt(m - 1)(w) * exp(a * last(w)), since=[grows])
            by.conclude(splits, chord, lemma, p(w) >= 0)
        step = by.latest
        splits = by.have(exp(m * rate) == exp(rate) * exp((m - 1) * rate), since=[])
        by.conclude(step, earlier, splits, drift == 0)


@claim(
    "lemmas/hoeffding",
    "Hoeffding's inequality: the average of m trials is at least ε from their mean μ with "
    "probability at most 2·exp(−2mε²).",
)
def hoeffdings_inequality(n: Int, p: Series, m: Int, X: Grid, mu: Real, epsilon: Real) -> Theorem:
    S, bound = _sum(X, m), exp(-2 * m * epsilon * epsilon)
    far = chance(n, p, lambda w: abs(divide(S(w), m) - mu) >= epsilon)
    by = yield given(
        a_distribution=is_distribution(n, p),
        some=m >= 1,
        a_margin=epsilon >= 0,
        trials=are_trials(n, p, m, X, mu),
    ).then(far <= 2 * bound)

    def tail(a: Value, side: int) -> Value:
        level = exp(a * m * (mu + side * epsilon))
        moment = by.apply(moment_of_trials, a=a)
        chernoff = by.apply(markov, X=lambda w: exp(a * S(w)), t=level)
        cancels = by.have(exp(m * (a * mu + EIGHTH * a * a)) == bound * level, since=[])
        beyond = chance(n, p, lambda w: exp(a * S(w)) >= level)
        by.have(beyond <= bound, since=[moment, chernoff, cancels])
        return beyond

    with by.term_by_term(far <= tail(4 * epsilon, 1) + tail(-4 * epsilon, -1)) as w:
        by.conclude(p(w) >= 0, "some", "a_margin")
