"""Theorem 5.12: the limit of k-NN's risk, from its bound for finite n."""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import QUARTER, harmonic, squared
from learnlaws.proofs.active.attack.k_neighbours.long_runs import (
    UNITS,
    few_neighbours_make_runs_long,
    long_runs_have_small_bounds,
    parts_for,
)
from learnlaws.proofs.active.attack.k_neighbours.potential import longer_runs_take_longer, wait
from learnlaws.proofs.active.attack.k_neighbours.property_1 import (
    harmonic_root,
    harmonic_sums_diverge,
    is_the_root,
    share_of,
    the_root_has_the_property,
    the_root_is_counted,
)
from learnlaws.proofs.active.attack.k_neighbours.simulations import NEARLY_ALL_ONES
from learnlaws.proofs.active.attack.k_neighbours.uniform_bound import (
    mean_risk,
    most_zeros,
    the_mean_risk_is_bounded,
)
from learnlaws.proofs.active.attack.steps.standing import (
    complement,
    ends_above,
    is_standing,
    noisy_pools,
    share_labelled,
    show_ends_above,
    threshold_for,
)
from learnlaws.proofs.active.attack.steps.uniform_pools import mean_room
from learnlaws.proofs.active.averaging.nearest import (
    marked,
    nearest_weight_depends_on_a_count,
    weight_within,
    within,
)
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Real,
    Reals,
    Smt,
    Theorem,
    changing,
    claim,
    given,
)
from learnlaws.proofs.lemmas.limits import ONE, identity, reciprocal_vanishes
from learnlaws.proofs.lemmas.tails import (
    Tail,
    far_out,
    show_eventually,
    tail,
    tail_above,
    tail_within,
)
from learnlaws.proofs.textbook.harmonic import (
    harmonic_number,
    harmonic_numbers_grow_like_logarithms,
)
from learnlaws.spec.active.pool import majority
from learnlaws.spec.learners.neighbours import are_nearest
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    count,
    divide,
    floor,
    for_all,
    for_all_reals,
    implies,
    length,
)


def risks(m: IntSeries, eta: Real, k: IntSeries) -> Function:
    return lambda n: mean_risk(m(n), n, eta, harmonic, k(n))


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

    known = [Tail(1, lambda n: n <= m(n)), Tail(1, lambda n: k(n) >= 1)]
    with show_eventually(by, reached, [few, sparse, large, *known]) as n:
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
        with by.have_all(1, n + 1, lambda i: between(0, harmonic(i), 1)) as i:
            by.have(between(0, harmonic(i), 1), since=[i >= 1])
        terms = m(n), n, eta, harmonic, k(n), t, parts
        bounded = by.use(the_mean_risk_is_bounded, *terms)
        zeros = most_zeros(mean_room(m(n), n, t), n, eta, harmonic, k(n), parts)
        facts = [bounded, zeros <= margin, margin > 0, eta > 0, 2 * eta < 1]
        by.have(reached(n), since=facts, opaque=[zeros])


ONE_NEIGHBOUR = {"m": squared, "eta": QUARTER, "k": ONE}


def one_is_few(by: Proof) -> None:
    is_standing(by)
    by.use(harmonic_sums_diverge, harmonic_number)
    by.use(reciprocal_vanishes, 1, harmonic_number)


EIGHTH = Fraction(1, 8)


def have_low_agreement(by: Proof, risk: Function, eta: Real) -> None:
    """Once the risk is known to end within an eighth of 1 − η, its complement cannot."""
    printed = ends_above(lambda n: complement(risk(n)), 1 - eta)
    with by.have_if(for_all_reals(printed), False):
        by.take_real(printed, EIGHTH)
        high = 1 - eta - EIGHTH
        both = lambda n: risk(n) >= high, lambda n: complement(risk(n)) >= high
        far_out(by, [tail(by, each) for each in both])


def agreement_is_low(by: Proof, m: IntSeries, eta: Real, k: IntSeries) -> None:
    one_is_few(by)
    comes_within(by, m, eta, k, EIGHTH)
    have_low_agreement(by, risks(m, eta, k), eta)


@claim(
    "active/thm-5.12/every-slow-k",
    "Under p_i = 1/i and n/m → 0, the attack makes the lower limit of k-NN's mean risk at least "
    "1 − η, for every k_n with k_n/s_n → 0.",
    reading="That is the largest risk that any classifier can have here. The form that the paper "
    "prints, with f(X) = Y, is this claim's false twin. The run with budget n attacks k_n from its "
    "first step.",
    evidence=[
        NEARLY_ALL_ONES,
        Smt(
            changing(of=complement).at(**ONE_NEIGHBOUR).because(agreement_is_low),
            example=ONE_NEIGHBOUR,
            example_steps=one_is_few,
            unfoldings=0,
        ),
    ],
    limit=True,
)
def every_slow_k_is_beaten(
    m: IntSeries, eta: Real, k: IntSeries, *, of: Function = identity
) -> Theorem:
    by = yield given(
        **noisy_pools(m, eta),
        some_neighbours=for_all(1, None, lambda n: k(n) >= 1),
        few_neighbours=tends_to(share_of(k, harmonic_number), 0),
    ).then(for_all_reals(ends_above(lambda n: of(risks(m, eta, k)(n)), 1 - eta)))

    risk = risks(m, eta, k)
    with show_ends_above(by, risk, 1 - eta) as margin:
        comes_within(by, m, eta, k, margin)


def keeps_all_the_weight(distances: Reals, chosen: IntSeries, r: Real, k: Int) -> Value:
    """If k of the points lie in a ball, k-NN gives it all the weight, wherever the rest are."""
    n = length(distances)
    filled = all_of(n >= 1, count(0, n, within(distances, r)) >= k)
    return implies(
        all_of(filled, are_nearest(marked(chosen), distances, k)),
        weight_within(distances, chosen, k, r) == 1,
    )


def have_all_the_weight(by: Proof, distances: Reals, chosen: IntSeries, r: Real) -> None:
    n = length(distances)
    k, inside = harmonic_root(n), count(0, n, within(distances, r))
    by.use(the_root_is_counted, n)
    weighs = by.use(nearest_weight_depends_on_a_count, distances, chosen, k, r)
    full = all_of(between(1, k, n), inside >= k, weighs)
    by.have(implies(full, weight_within(distances, chosen, k, r) == 1), since=[])
    by.have(keeps_all_the_weight(distances, chosen, r, k))


def the_root_is_beaten(by: Proof, m: IntSeries, eta: Real) -> None:
    k = harmonic_root

    sizes = lambda n: between(1, k(n), n), lambda n: k(n) >= 1
    for holds in (*sizes, is_the_root(k, harmonic_number)):
        with by.have_all(1, None, holds) as n:
            by.use(the_root_is_counted, n)
    by.use(harmonic_sums_diverge, harmonic_number)
    by.use(the_root_has_the_property, k, harmonic_number)
    by.use(every_slow_k_is_beaten, m, eta, k)


SQUARE_POOLS = {"m": squared, "eta": QUARTER, "distances": (0,), "chosen": ONE, "r": 0}


def the_printed_form_fails(by: Proof, m: IntSeries, eta: Real) -> None:
    risk = risks(m, eta, harmonic_root)
    is_standing(by)
    the_root_is_beaten(by, m, eta)
    by.take_real(ends_above(risk, 1 - eta), EIGHTH)
    have_low_agreement(by, risk, eta)


BY_THE_ROOT = Smt(
    changing(of=complement).at(**SQUARE_POOLS).because(the_printed_form_fails),
    example=SQUARE_POOLS,
    example_steps=is_standing,
    unfoldings=0,
)
