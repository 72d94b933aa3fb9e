"""In round t, expert i of N has the loss l(t, i), and a weight that falls with its past losses."""

from functools import partial

from learnlaws.proofs.kernel import Grid, Int, Real, Verdict, claim, given
from learnlaws.proofs.lemmas import (
    exp_is_below_its_chord,
    hoeffdings_lemma,
    inner,
    sum_bounds_each_term,
    sum_is_positive,
    sum_of_a_constant,
)
from learnlaws.spec.logic import all_of, between, divide, exp, for_all, in_range, log, total


def weight(loss, eta, t, i):
    return exp(-eta * total(0, t, lambda s: loss(s, i)))


def hedged(N, loss, eta, t):
    """The learner's loss in round t."""
    weights = partial(weight, loss, eta, t)
    return divide(inner(0, N, weights, partial(loss, t)), total(0, N, weights), 0)


def regret(T, N, loss, eta, best):
    return total(0, T, partial(hedged, N, loss, eta)) - total(0, T, lambda t: loss(t, best))


def a_game(T, N, loss, eta, best):
    return given(
        sizes=all_of(T >= 0, eta > 0, in_range(best, 0, N)),
        bounded=for_all(0, T, lambda t: for_all(0, N, lambda i: between(0, loss(t, i), 1))),
    )


@claim(
    "classics/hedge",
    "Hedge's regret to any expert is at most log(N)/η + ηT/8.",
    expected=Verdict.REDUCED,
    headline=True,
)
def regret_bound(T: Int, N: Int, loss: Grid, eta: Real, best: Int):
    bound = divide(log(N), eta) + divide(eta * T, 8)
    by = yield a_game(T, N, loss, eta, best).then(regret(T, N, loss, eta, best) <= bound)

    def W(t):
        return total(0, N, partial(weight, loss, eta, t))

    def paid(t):
        return total(0, t, partial(hedged, N, loss, eta))

    def falls(t):
        return log(W(t)) <= log(N) - eta * paid(t) + divide(t * eta * eta, 8)

    with by.have_by_induction(0, T, falls) as t:
        with by.case(t == 0):
            by.have_all(0, N, lambda i: weight(loss, eta, t, i) == 1)
            by.apply(sum_of_a_constant, 0, N, partial(weight, loss, eta, t), 1)
        with by.case(t > 0):
            s, mu = t - 1, hedged(N, loss, eta, t - 1)
            mass = inner(0, N, partial(weight, loss, eta, s), partial(loss, s))
            positive = [
                by.apply(sum_is_positive, 0, N, partial(weight, loss, eta, r)) for r in (s, t)
            ]
            for relation in (mass >= 0, mass <= W(s), W(t) <= W(s) + (exp(-eta) - 1) * mass):
                with by.term_by_term(relation) as i:
                    share = by.fact("bounded", s, i)
                    chord = by.apply(exp_is_below_its_chord, -eta, loss(s, i))
                    past = [total(0, r, lambda r: loss(r, i)) for r in (s, t)]
                    splits = weight(loss, eta, t, i) == weight(loss, eta, s, i) * exp(
                        -eta * loss(s, i)
                    )
                    by.have(splits, since=[past[1] == past[0] + loss(s, i)])
                    by.conclude(share, chord, splits)
            by.have(between(0, mu, 1), since=[*positive, mass >= 0, mass <= W(s)])
            lemma, rate = by.apply(hoeffdings_lemma, -eta, mu), divide(eta * eta, 8) - eta * mu
            shrinks = by.have(W(t) <= W(s) * exp(rate), since=[*positive, relation, lemma])
            step = by.have(log(W(t)) <= log(W(s)) + rate, since=[*positive, shrinks], opaque=[mu])
            by.conclude(*positive, falls(s), step, paid(t) == paid(s) + mu, opaque=[mu])
    kept = by.apply(sum_bounds_each_term, 0, N, partial(weight, loss, eta, T), best)
    floor = by.have(log(W(T)) >= -eta * total(0, T, lambda t: loss(t, best)), since=[kept])
    by.conclude(falls(T), floor, "sizes")


@claim("classics/hedge/misprint", "It is at most η·log(N) + ηT/8.", expected=Verdict.REFUTED)
def times_eta(T: Int, N: Int, loss: Grid, eta: Real, best: Int):
    bound = eta * log(N) + divide(eta * T, 8)
    return a_game(T, N, loss, eta, best).then(regret(T, N, loss, eta, best) <= bound)
