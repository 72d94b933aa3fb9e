"""Each of n possible samples w has the chance p(w), and the rows z(0, w), …, z(m − 1, w).
Hypothesis h of K has the loss loss(h, z) on a row, and the mean loss risk(h)."""

from learnlaws.proofs.kernel import Grid, Int, IntGrid, Real, Series, Verdict, claim, given
from learnlaws.proofs.lemmas import (
    are_trials,
    chance,
    hoeffdings_inequality,
    is_distribution,
    sum_of_a_constant,
    union_bound,
)
from learnlaws.spec.logic import all_of, divide, exists, exp, for_all, indicator, total


def losses(z, loss, h):
    return lambda i, w: loss(h, z(i, w))


def is_far(m, z, loss, risk, epsilon, h, w):
    return abs(divide(total(0, m, lambda i: loss(h, z(i, w))), m) - risk(h)) >= epsilon


def a_sample(n, p, m, z, K, loss, risk, epsilon):
    """With the chance that some hypothesis's training error is ε or more from its risk."""
    some = chance(n, p, lambda w: exists(0, K, lambda h: is_far(m, z, loss, risk, epsilon, h, w)))
    return some, given(
        sizes=all_of(m >= 1, K >= 1, epsilon >= 0),
        a_distribution=is_distribution(n, p),
        independent=for_all(0, K, lambda h: are_trials(n, p, m, losses(z, loss, h), risk(h))),
    )


@claim(
    "classics/finite-class",
    "With losses in [0, 1], the chance that any of K training errors is ε or more from its risk is "
    "at most 2K·exp(−2mε²).",
    expected=Verdict.REDUCED,
    headline=True,
)
def generalisation(
    n: Int, p: Series, m: Int, z: IntGrid, K: Int, loss: Grid, risk: Series, epsilon: Real
):
    some, sample = a_sample(n, p, m, z, K, loss, risk, epsilon)
    each = 2 * exp(-2 * m * epsilon * epsilon)
    by = yield sample.then(some <= K * each)

    def far(h, w):
        return indicator(is_far(m, z, loss, risk, epsilon, h, w))

    by.apply(union_bound, events=K, holds=far)
    by.term_by_term(some <= chance(n, p, lambda w: exists(0, K, lambda h: far(h, w) == 1)))
    chances = total(0, K, lambda h: chance(n, p, lambda w: far(h, w) == 1))
    by.apply(sum_of_a_constant, 0, K, lambda h: each, each)
    with by.term_by_term(chances <= total(0, K, lambda h: each)) as h:
        by.fact("independent", h)
        by.apply(hoeffdings_inequality, X=losses(z, loss, h), mu=risk(h))
        by.term_by_term(
            chance(n, p, lambda w: far(h, w) == 1)
            == chance(n, p, lambda w: is_far(m, z, loss, risk, epsilon, h, w))
        )


@claim("classics/finite-class/misprint", "It is at most K·exp(−2mε²).", expected=Verdict.REFUTED)
def one_sided(
    n: Int, p: Series, m: Int, z: IntGrid, K: Int, loss: Grid, risk: Series, epsilon: Real
):
    some, sample = a_sample(n, p, m, z, K, loss, risk, epsilon)
    return sample.then(some <= K * exp(-2 * m * epsilon * epsilon))
