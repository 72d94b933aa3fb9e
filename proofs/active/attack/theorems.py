"""The limits of section 8, each from its bound for finite n."""

from fractions import Fraction

from learnlaws.proofs.active.attack.drift import budget
from learnlaws.proofs.active.attack.growth import (
    UNITS,
    few_neighbours_make_runs_long,
    long_runs_have_small_bounds,
    parts_for,
    threshold_for,
)
from learnlaws.proofs.active.attack.opening import open_points_rise_only_elsewhere
from learnlaws.proofs.active.attack.potential import (
    longer_runs_take_longer,
    potential,
    wait,
)
from learnlaws.proofs.active.attack.returns import returns_come_soon
from learnlaws.proofs.active.attack.simulations import (
    KEEPS_RETURNING,
    NEARLY_ALL_ONES,
)
from learnlaws.proofs.active.attack.slow_growth import (
    harmonic_sums_diverge,
    share_of,
    the_root_has_the_property,
)
from learnlaws.proofs.active.attack.stepping import random_steps
from learnlaws.proofs.active.attack.uniform_bound import most_zeros, the_mean_risk_is_bounded
from learnlaws.proofs.active.averaging.hits import are_chances
from learnlaws.proofs.active.averaging.schedule import random_share_vanishes
from learnlaws.proofs.active.one_neighbour.means import mean_room
from learnlaws.proofs.active.one_neighbour.vanishing import (
    harmonic,
    is_standing,
    share_labelled,
    squared,
)
from learnlaws.proofs.kernel import (
    Claim,
    Int,
    IntSeries,
    Proof,
    Real,
    Series,
    Smt,
    Statement,
    changing,
    claim,
    given,
)
from learnlaws.proofs.lemmas.limits import ONE, ZERO, identity, reciprocal_vanishes
from learnlaws.proofs.lemmas.margins import (
    Tail,
    far_out,
    have_eventually,
    have_limit,
    near,
    tail,
    tail_above,
    tail_within,
)
from learnlaws.proofs.textbook.harmonic import (
    harmonic_number,
    harmonic_numbers_grow_like_logarithms,
)
from learnlaws.spec.active.pool import majority
from learnlaws.spec.active.prospects import mean_risk
from learnlaws.spec.limits import eventually, tends_to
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
    maximum,
    total,
)


def no_return(opened: Real, step: Int, eta: Real, p: Series, k: Int) -> Function:
    """For each n, the bound on the chance of no return to 0 from so many open points."""
    start = potential(opened, eta, k, 0)
    return lambda n: divide(budget(start, eta, k, random_steps(p, step, n)) + 1, n - step + 1)


@claim(
    "active/prop-8.2/bound-vanishes",
    "If p_i → 0, then for any i and O the bound on the chance of no return tends to 0 with n.",
)
def the_chance_of_no_return_vanishes(
    opened: Real, step: Int, eta: Real, p: Series, k: Int, *, limit: int = 0
) -> Statement:
    return given(chances=are_chances(p), falls=tends_to(p, 0), a_step=step >= 0).then(
        tends_to(no_return(opened, step, eta, p, k), limit)
    )


def dwindles(by: Proof, opened: Real, step: Int, eta: Real, p: Series, k: Int) -> None:
    def s(n: Int) -> Value:
        return total(1, n + 1, p)

    def random_share(n: Int) -> Value:
        return divide(s(n), n)

    by.have_all(1, None, lambda n: s(n) == s(n - 1) + p(n), lambda by, n: None)
    by.use(random_share_vanishes, p, s)
    by.have(tends_to(random_share, 0))
    bound, each = no_return(opened, step, eta, p, k), 4 * wait(eta, majority(k))
    fixed = potential(opened, eta, k, 0) - each * s(step) + 1

    def within(by: Proof, margin: Real) -> None:
        # From n = 2i on, the denominator is over n/2. Each term then gets half of the margin.
        finer = divide(margin, 4 * abs(each) + 1)
        by.have(finer > 0, since=[margin > 0], opaque=[each])
        rare, level = tail_within(by, random_share, 0, finer), divide(4 * abs(fixed), margin)
        start = maximum(2 * step + 1, floor(level) + 1)

        def at(by: Proof, n: Int) -> None:
            quarters = [4 * abs(each * s(n)) < margin * n, 4 * abs(fixed) < margin * n]
            by.have(quarters[0], since=[rare.holds(n), n >= 1, margin > 0], opaque=[each])
            by.have(quarters[1], since=[n > level, margin > 0], opaque=[fixed])
            top = budget(potential(opened, eta, k, 0), eta, k, random_steps(p, step, n)) + 1
            by.have(top == fixed + each * s(n), since=[n >= 1])
            facts = [*quarters, top == fixed + each * s(n), n >= 2 * step, step >= 0]
            by.have(near(bound, 0, margin)(n), since=facts, opaque=[top, fixed, each * s(n)])

        have_eventually(by, near(bound, 0, margin), [rare, Tail(start, lambda n: n >= start)], at)

    have_limit(by, bound, 0, within)


IDLE = {"opened": 0, "step": 0, "eta": 1, "p": ZERO, "k": 1}


def has_no_other_limit(by: Proof) -> None:
    bound = no_return(**IDLE)

    def absurd(by: Proof) -> None:
        far_out(by, [tail_within(by, bound, limit, Fraction(1, 2)) for limit in (0, 1)])

    by.have(tends_to(ZERO, 0))
    dwindles(by, **IDLE)
    by.have_if(tends_to(bound, 1), False, absurd)


the_chance_of_no_return_vanishes.by(
    Smt(changing(limit=1).at(**IDLE).because(has_no_other_limit), dwindles, example=IDLE)
)

open_points_keep_returning = Claim(
    "active/prop-8.2",
    "For any fixed k, the number of open points returns to 0 infinitely often.",
    reading="Each n has a finite run of its own, so we read: for every i, whatever the first i "
    "steps did, the chance of a return between steps i and n tends to 1. A step opens at most two "
    "points, so O ≤ 2i serves every run. The paper's route is through Proposition 8.1, which is "
    "false.",
    parts=[open_points_rise_only_elsewhere, returns_come_soon, the_chance_of_no_return_vanishes],
    evidence=[KEEPS_RETURNING],
    limit=True,
    finding="gap",
    shown_by=["active/prop-8.1"],
)


def risks(m: IntSeries, eta: Real, k: IntSeries) -> Function:
    return lambda n: mean_risk(m(n), n, eta, harmonic, k(n))


def ends_above(f: Function, level: Value) -> Function:
    """Whether f is eventually within a margin of the level, or above it."""
    return lambda margin: implies(margin > 0, eventually(lambda n: f(n) >= level - margin))


@claim(
    "active/thm-5.12/every-slow-k",
    "Under p_i = 1/i and n/m → 0, the attack drives the mean risk of k-NN to 1 − η for every k_n "
    "with k_n/s_n → 0.",
    reading="No risk is above 1 − η, so it is stated as the lower limit. The form that the paper "
    "prints, with f(X) = Y, is this claim's false twin.",
    evidence=[NEARLY_ALL_ONES],
    limit=True,
)
def every_slow_k_is_beaten(
    m: IntSeries, eta: Real, k: IntSeries, *, of: Function = identity
) -> Statement:
    return given(
        noise=all_of(eta > 0, 2 * eta < 1),
        enough_points=for_all(1, None, lambda n: n <= m(n)),
        few_labels=tends_to(share_labelled(m), 0),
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


def agreement_is_low(by: Proof, m: IntSeries, eta: Real, k: IntSeries) -> None:
    risk, margin = risks(m, eta, k), Fraction(1, 8)
    printed = ends_above(lambda n: agreement(risk(n)), 1 - eta)

    def absurd(by: Proof) -> None:
        by.take_real(printed, margin)
        high = (
            (lambda n: risk(n) >= 1 - eta - margin),
            (lambda n: agreement(risk(n)) >= 1 - eta - margin),
        )
        far_out(by, [tail(by, each) for each in high])

    one_is_few(by)
    comes_within(by, m, eta, k, margin)
    by.have_if(for_all_reals(printed), False, absurd)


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


growing_k_does_not_help = Claim(
    "active/thm-5.12",
    "Under p_i = 1/i, some k_n with k_n → ∞ and k_n/s_n → 0 still lets the attack drive the mean "
    "risk of k-NN to within any ε of 1 − η.",
    reading="We read f(X) ≠ Y for the printed f(X) = Y, as the proof ends. As in section 8, open "
    "points are those of Definition 8.1, and Property 1 stands for Condition 1, which Proposition "
    "4.1 derives from it. The paper's proof has false steps. Ours needs no ε, and serves every "
    "such k_n.",
    parts=[every_slow_k_is_beaten, harmonic_sums_diverge, the_root_has_the_property],
    limit=True,
    headline=True,
    finding="gap",
    shown_by=["active/prop-8.1", "active/thm-5.12/six-sets"],
)
