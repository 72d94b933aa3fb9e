"""In round t, row i of m has the weight D(t, i), and right(t, i) is 1 or −1 as the weak learner is
right or wrong on it. The learner's weighted error is error(t)."""

from functools import partial

from learnlaws.proofs.kernel import Grid, Int, Real, Series, Verdict, claim, given
from learnlaws.proofs.lemmas import sum_of_a_constant
from learnlaws.spec.logic import (
    all_of,
    choose,
    count,
    divide,
    exp,
    for_all,
    indicator,
    log,
    product,
    sqrt,
    total,
)


def alpha(e):
    return divide(log(divide(1 - e, e)), 2)


def normaliser(e):
    return 2 * sqrt(e * (1 - e))


def shrinkage(e, right):
    """The right rows, and the wrong ones, each get half of the next round's weight."""
    return 2 * choose(right == 1, 1 - e, e)


@claim(
    "classics/adaboost/one-round",
    "That is the same as a factor exp(−α·right), normalised.",
    expected=Verdict.REDUCED,
)
def one_round(e: Real, right: Real):
    by = yield given(inside=all_of(e > 0, e < 1), a_sign=abs(right) == 1).then(
        lambda: exp(-alpha(e) * right) * shrinkage(e, right) == normaliser(e)
    )
    up, down = exp(alpha(e)), exp(-alpha(e))
    odds = by.have(up * up * e == 1 - e, since=["inside"])
    root = by.have(2 * e * up == normaliser(e), since=["inside", odds])
    cases = by.have(exp(-alpha(e) * right) == choose(right == 1, down, up), since=["a_sign"])
    by.conclude("inside", odds, root, cases, up * down == 1, opaque=[alpha(e)])


def margin(right, error, T, i):
    return total(0, T, lambda t: alpha(error(t)) * right(t, i))


def mistakes(T, m, right, error):
    return count(0, m, lambda i: margin(right, error, T, i) <= 0)


def wrong(m, right, D, t):
    return total(0, m, lambda i: indicator(right(t, i) == -1) * D(t, i))


def a_run(T, m, right, D, error):
    def is_reweighted(t, i):
        return shrinkage(error(t), right(t, i)) * D(t + 1, i) == D(t, i)

    def is_an_error(t):
        return all_of(error(t) == wrong(m, right, D, t), error(t) > 0, error(t) < 1)

    return given(
        sizes=all_of(T >= 0, m >= 1),
        uniform=for_all(0, m, lambda i: m * D(0, i) == 1),
        signs=for_all(0, T, lambda t: for_all(0, m, lambda i: abs(right(t, i)) == 1)),
        reweighted=for_all(0, T, lambda t: for_all(0, m, partial(is_reweighted, t))),
        errors=for_all(0, T, is_an_error),
    )


@claim(
    "classics/adaboost",
    "AdaBoost's training error is at most Π 2√(ε_t(1 − ε_t)).",
    expected=Verdict.REDUCED,
    headline=True,
)
def training_error(T: Int, m: Int, right: Grid, D: Grid, error: Series):
    def Z(t):
        return product(0, t, lambda s: normaliser(error(s)))

    by = yield a_run(T, m, right, D, error).then(mistakes(T, m, right, error) <= m * Z(T))

    def mass(t):
        return total(0, m, partial(D, t))

    def unrolled(i, t):
        return exp(-margin(right, error, t, i)) == m * Z(t) * D(t, i)

    with by.have_by_induction(0, T, lambda t: mass(t) == 1) as t:
        with by.case(t == 0):
            by.term_by_term(m * mass(t) == total(0, m, lambda i: 1))
            by.conclude(by.latest, by.apply(sum_of_a_constant, 0, m, lambda i: 1, 1), "sizes")
        with by.case(t > 0):
            s, e = t - 1, error(t - 1)
            halves = e * mass(s) + (1 - 2 * e) * wrong(m, right, D, s)
            with by.term_by_term(2 * e * (1 - e) * mass(t) == halves) as i:
                by.conclude(by.fact("signs", s, i), by.fact("reweighted", s, i))
            by.conclude(by.latest, mass(s) == 1, by.fact("errors", s))
    with by.term_by_term(mistakes(T, m, right, error) <= m * Z(T) * mass(T)) as i:
        with by.have_by_induction(0, T, partial(unrolled, i)) as t:
            s, e = t - 1, error(t - 1)
            before, now = (margin(right, error, each, i) for each in (s, t))
            with by.case(t == 0):
                by.conclude(m * D(t, i) == 1, now == 0, Z(t) == 1)
            with by.case(t > 0):
                factor, grows = exp(-alpha(e) * right(s, i)), now == before + alpha(e) * right(s, i)
                facts = [by.fact("reweighted", s, i), by.apply(one_round, e, right(s, i))]
                facts += [by.have(exp(-now) == exp(-before) * factor, since=[grows])]
                opaque = [factor, normaliser(e), shrinkage(e, right(s, i))]
                by.conclude(*facts, unrolled(i, s), Z(t) == Z(s) * normaliser(e), opaque=opaque)
        by.conclude(unrolled(i, T))
    by.conclude(by.latest, mass(T) == 1)


@claim("classics/adaboost/misprint", "It is at most Π √(ε_t(1 − ε_t)).", expected=Verdict.REFUTED)
def without_the_two(T: Int, m: Int, right: Grid, D: Grid, error: Series):
    bound = product(0, T, lambda t: sqrt(error(t) * (1 - error(t))))
    return a_run(T, m, right, D, error).then(mistakes(T, m, right, error) <= m * bound)
