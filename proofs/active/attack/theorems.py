"""Theorem 5.12: the limit of k-NN's risk, from its bound for finite n."""

from fractions import Fraction

from learnlaws.proofs.active.attack.growth import (
    UNITS,
    few_neighbours_make_runs_long,
    long_runs_have_small_bounds,
    parts_for,
    threshold_for,
)
from learnlaws.proofs.active.attack.potential import (
    longer_runs_take_longer,
    wait,
)
from learnlaws.proofs.active.attack.simulations import (
    NEARLY_ALL_ONES,
)
from learnlaws.proofs.active.attack.slow_growth import (
    harmonic_root,
    harmonic_sums_diverge,
    is_the_root,
    share_of,
    the_root_has_the_property,
    the_root_is_counted,
)
from learnlaws.proofs.active.attack.uniform_bound import most_zeros, the_mean_risk_is_bounded
from learnlaws.proofs.active.one_neighbour.means import OVER_POOLS, mean_room
from learnlaws.proofs.active.one_neighbour.vanishing import (
    harmonic,
    is_standing,
    share_labelled,
    squared,
)
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Real,
    Smt,
    Statement,
    changing,
    claim,
    given,
)
from learnlaws.proofs.lemmas.limits import ONE, identity, reciprocal_vanishes
from learnlaws.proofs.lemmas.margins import (
    Tail,
    far_out,
    have_eventually,
    tail,
    tail_above,
    tail_within,
)
from learnlaws.proofs.textbook.harmonic import (
    harmonic_number,
    harmonic_numbers_grow_like_logarithms,
)
from learnlaws.spec.active.conditions.closed_forms import nearest_guarantee
from learnlaws.spec.active.pool import majority
from learnlaws.spec.active.prospects import mean_risk
from learnlaws.spec.limits import eventually, tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    floor,
    for_all,
    for_all_reals,
    implies,
)


def risks(m: IntSeries, eta: Real, k: IntSeries) -> Function:
    return lambda n: mean_risk(m(n), n, eta, harmonic, k(n))


def ends_above(f: Function, level: Value) -> Function:
    """Whether f is eventually within a margin of the level, or above it."""
    return lambda margin: implies(margin > 0, eventually(lambda n: f(n) >= level - margin))


def noisy_pools(m: IntSeries, eta: Real) -> dict[str, Value]:
    return {
        "noise": all_of(eta > 0, 2 * eta < 1),
        "enough_points": for_all(1, None, lambda n: n <= m(n)),
        "few_labels": tends_to(share_labelled(m), 0),
    }


@claim(
    "active/thm-5.12/every-slow-k",
    "Under p_i = 1/i and n/m → 0, the attack drives the mean risk of k-NN to 1 − η for every k_n "
    "with k_n/s_n → 0.",
    reading="No risk is above 1 − η, so it is stated as the lower limit. The form that the paper "
    "prints, with f(X) = Y, is this claim's false twin. The run with budget n attacks k_n from its "
    f"first step. {OVER_POOLS}",
    evidence=[NEARLY_ALL_ONES],
    limit=True,
)
def every_slow_k_is_beaten(
    m: IntSeries, eta: Real, k: IntSeries, *, of: Function = identity
) -> Statement:
    return given(
        **noisy_pools(m, eta),
        some_neighbours=for_all(1, None, lambda n: k(n) >= 1),
        few_neighbours=tends_to(share_of(k, harmonic_number), 0),
    ).then(for_all_reals(ends_above(lambda n: of(risks(m, eta, k)(n)), 1 - eta)))


def comes_within(by: Proof, m: IntSeries, eta: Real, k: IntSeries, margin: Real) -> None:
    q, bits = 1 + divide(UNITS, margin), floor(divide(4, eta * eta)) + 1
    by.have(all_of(q >= 1, divide(UNITS, q) <= margin), since=[margin > 0])
    enough = all_of(bits * eta * eta >= 4, bits > 0)
    by.have(enough, since=[bits > divide(4, eta * eta), eta > 0], opaque=[bits])
    margins = divide(1, bits), divide(1, 2 * q * q)
    by.have(all_of(*(each > 0 for each in margins)), since=[q >= 1, bits > 0], opaque=[q, bits])
    by.use(harmonic_sums_diverge, harmonic_number)
    few = tail_within(by, share_of(k, harmonic_number), 0, margins[0])
    sparse = tail_within(by, share_labelled(m), 0, margins[1])
    large = tail_above(by, harmonic_number, 800 * q * q * q * q)

    def reached(n: Int) -> Value:
        return risks(m, eta, k)(n) >= 1 - eta - margin

    def at(by: Proof, n: Int) -> None:
        s, each = harmonic_number(n), wait(eta, majority(k(n)))
        t, parts = threshold_for(n, q), parts_for(k(n), s, q)
        by.have(s > 0, since=[large.holds(n), q >= 1], opaque=[q])
        by.have(bits * k(n) <= s, since=[few.holds(n), s > 0, bits > 0], opaque=[bits])
        room = q * q * (n + 1) <= m(n) + 1
        by.have(room, since=[sparse.holds(n), between(1, n, m(n)), q >= 1], opaque=[q])
        by.use(harmonic_numbers_grow_like_logarithms, n, floor(s))
        by.use(few_neighbours_make_runs_long, n, eta, k(n), s, bits, q)
        by.use(longer_runs_take_longer, eta, 0, majority(k(n)))
        by.use(long_runs_have_small_bounds, m(n), n, k(n), each, s, q)
        by.have_all(
            1,
            n + 1,
            lambda i: between(0, harmonic(i), 1),
            lambda by, i: by.have(between(0, harmonic(i), 1), since=[i >= 1]),
        )
        terms = m(n), n, eta, harmonic, k(n), t, parts
        by.use(the_mean_risk_is_bounded, *terms)
        zeros = most_zeros(mean_room(m(n), n, t), n, eta, harmonic, k(n), parts)
        bounded = the_mean_risk_is_bounded.formal(*terms).conclusion
        facts = [bounded, zeros <= margin, margin > 0, eta > 0, 2 * eta < 1]
        by.have(reached(n), since=facts, opaque=[zeros])

    known = [Tail(1, lambda n: n <= m(n)), Tail(1, lambda n: k(n) >= 1)]
    have_eventually(by, reached, [few, sparse, large, *known], at)


ONE_NEIGHBOUR = {"m": squared, "eta": Fraction(1, 4), "k": ONE}


def one_is_few(by: Proof) -> None:
    is_standing(by)
    by.use(harmonic_sums_diverge, harmonic_number)
    by.use(reciprocal_vanishes, 1, harmonic_number)


def agreement(risk: Value) -> Value:
    return 1 - risk


EIGHTH = Fraction(1, 8)


def have_low_agreement(by: Proof, risk: Function, eta: Real) -> None:
    """Once the risk is known to end within an eighth of 1 − η, its complement cannot."""
    printed = ends_above(lambda n: agreement(risk(n)), 1 - eta)

    def absurd(by: Proof) -> None:
        by.take_real(printed, EIGHTH)
        high = (
            (lambda n: risk(n) >= 1 - eta - EIGHTH),
            (lambda n: agreement(risk(n)) >= 1 - eta - EIGHTH),
        )
        far_out(by, [tail(by, each) for each in high])

    by.have_if(for_all_reals(printed), False, absurd)


def agreement_is_low(by: Proof, m: IntSeries, eta: Real, k: IntSeries) -> None:
    one_is_few(by)
    comes_within(by, m, eta, k, EIGHTH)
    have_low_agreement(by, risks(m, eta, k), eta)


@Smt(
    changing(of=agreement).at(**ONE_NEIGHBOUR).because(agreement_is_low),
    example=ONE_NEIGHBOUR,
    example_steps=one_is_few,
    unfoldings=0,
).proves(every_slow_k_is_beaten)
def _(by: Proof, m: IntSeries, eta: Real, k: IntSeries) -> None:
    risk = risks(m, eta, k)

    def at(by: Proof, margin: Real) -> None:
        goal = eventually(lambda n: risk(n) >= 1 - eta - margin)
        by.have_if(margin > 0, goal, lambda by: comes_within(by, m, eta, k, margin))

    by.have_all_reals(ends_above(risk, 1 - eta), at)


def keeps_all_the_weight(n: Int, k: Int) -> Function:
    """Whether g_n is 1 for k-NN, when so many of the n points fell in the ball at random."""
    return lambda hits: nearest_guarantee(hits, n - hits, k) == 1


def is_guaranteed(k: IntSeries) -> Function:
    """Condition 1 with H_n = k_n: that many hits are possible, and g_n is then 1."""
    return lambda n: all_of(
        between(1, k(n), n), for_all(k(n), n + 1, keeps_all_the_weight(n, k(n)))
    )


@claim(
    "active/thm-5.12",
    "Under p_i = 1/i, some k_n → ∞ meets Condition 1 and still lets the attack drive the mean risk "
    "of k-NN to within any ε of 1 − η.",
    reading="We read f(X) ≠ Y for the printed f(X) = Y, as the proof ends. As in section 8, open "
    "points are those of Definition 8.1. The sequence is k_n = ⌊√s_n⌋, whatever ε is. It has "
    "Property 1, and meets Condition 1 with H_n = k_n: g_n, in the closed form of "
    "active/cond-1/nearest/closed-form, is 1 throughout the event that the condition is given. "
    f"The paper's proof has false steps, and ours takes another route. {OVER_POOLS}",
    limit=True,
    headline=True,
    finding="gap",
    shown_by=["active/prop-8.1", "active/thm-5.12/six-sets"],
)
def growing_k_does_not_help(m: IntSeries, eta: Real, *, of: Function = identity) -> Statement:
    k = harmonic_root
    return given(**noisy_pools(m, eta)).then(
        all_of(
            tends_to_infinity(k),
            tends_to(share_of(k, harmonic_number), 0),
            for_all(1, None, is_guaranteed(k)),
            for_all_reals(ends_above(lambda n: of(risks(m, eta, k)(n)), 1 - eta)),
        )
    )


def the_root_is_beaten(by: Proof, m: IntSeries, eta: Real) -> None:
    k = harmonic_root

    def at(by: Proof, n: Int) -> None:
        kept = keeps_all_the_weight(n, k(n))

        def is_full(by: Proof, hits: Int) -> None:
            by.have(kept(hits), since=[between(1, k(n), hits), hits <= n])

        by.use(the_root_is_counted, n)
        by.have_all(k(n), n + 1, kept, is_full)

    def counted(by: Proof, n: Int) -> None:
        by.use(the_root_is_counted, n)

    by.have_all(1, None, is_guaranteed(k), at)
    by.have_all(1, None, lambda n: k(n) >= 1, counted)
    by.have_all(1, None, is_the_root(k, harmonic_number), counted)
    by.use(harmonic_sums_diverge, harmonic_number)
    by.use(the_root_has_the_property, k, harmonic_number)
    by.use(every_slow_k_is_beaten, m, eta, k)


SQUARE_POOLS = {"m": squared, "eta": Fraction(1, 4)}


def the_printed_form_fails(by: Proof, m: IntSeries, eta: Real) -> None:
    risk = risks(m, eta, harmonic_root)
    is_standing(by)
    the_root_is_beaten(by, m, eta)
    by.take_real(ends_above(risk, 1 - eta), EIGHTH)
    have_low_agreement(by, risk, eta)


Smt(
    changing(of=agreement).at(**SQUARE_POOLS).because(the_printed_form_fails),
    example=SQUARE_POOLS,
    example_steps=is_standing,
    unfoldings=0,
).proves(growing_k_does_not_help)(the_root_is_beaten)
