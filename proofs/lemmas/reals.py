"""Inequalities for exp and log."""

from fractions import Fraction

from learnlaws.proofs.kernel import Real, Smt, Theorem, changing, claim, given
from learnlaws.spec.convex.losses import x_log_x
from learnlaws.spec.logic import Value, all_of, between, divide, exp, log

EIGHTH = Fraction(1, 8)


@claim("lemmas/young", "Young's inequality for exp: p·a ≤ p·log p − p + exp(a), for p ≥ 0.")
def young(p: Real, a: Real) -> Theorem:
    by = yield given(a_weight=p >= 0).then(p * a <= x_log_x(p) - p + exp(a))
    with by.case(p > 0):
        by.have(exp(a) >= exp(log(p)) * (1 + a - log(p)))
        by.have(exp(log(p)) == p)


@claim("lemmas/exp-chord", "exp is below its chord: exp(a·x) ≤ 1 + x·(exp(a) − 1) for x in [0, 1].")
def exp_is_below_its_chord(a: Real, x: Real) -> Theorem:
    by = yield given(a_share=between(0, x, 1)).then(exp(a * x) <= 1 + x * (exp(a) - 1))
    middle = exp(a * x)
    left = by.have(middle * (1 - a * x) <= 1)
    right = by.have(exp(a) >= middle * (1 + a - a * x))
    by.conclude(left, right, "a_share")


@claim(
    "lemmas/hoeffding-lemma",
    "Hoeffding's lemma: 1 + μ·(exp(a) − 1) ≤ exp(a·μ + a²/8) for μ in [0, 1].",
    evidence=[Smt(changing(curvature=0))],
)
def hoeffdings_lemma(a: Real, mu: Real, *, curvature: Value = EIGHTH) -> Theorem:
    def moment(s: Value) -> Value:
        return 1 + mu * (exp(s) - 1)

    by = yield given(a_share=between(0, mu, 1)).then(moment(a) <= exp(a * mu + curvature * a * a))
    by.have(moment(a) > 0)
    c = by.taylor(lambda s: log(moment(s)), 0, a, order=2)
    expansion, tilted = by.latest, divide(mu * exp(c), moment(c))
    at_zero = all_of(exp(0) == 1, log(moment(0)) == 0)
    exact = by.have(
        2 * log(moment(a)) == 2 * a * mu + a * a * tilted * (1 - tilted),
        since=[expansion, at_zero, moment(c) > 0],
    )
    by.have(log(moment(a)) <= a * mu + EIGHTH * a * a, since=[exact], opaque=[tilted])
