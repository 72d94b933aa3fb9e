"""Lemma 8.5, from its bound: the cubic rate, and that the chances have a finite sum."""

from fractions import Fraction
from typing import Any

from learnlaws.proofs.active.attack.examples import QUARTER, guarded
from learnlaws.proofs.active.attack.k_neighbours.backlog import HALF, backlogs_are_large, decay
from learnlaws.proofs.active.attack.k_neighbours.crowding import (
    ONE_STEP,
    chance_of_crowding,
    crowding_is_rare,
    is_a_run,
    mean_backlog,
    per_backlog,
    rates,
)
from learnlaws.proofs.active.attack.k_neighbours.simulations import STAYS_BELOW_SEVEN
from learnlaws.proofs.active.attack.steps.standing import (
    ALMOST_SURELY,
    complement,
    even_pools_are_pools,
    evenly,
    pool_for,
)
from learnlaws.proofs.kernel import (
    Grid,
    Int,
    IntSeries,
    Proof,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    Witness,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import identity
from learnlaws.proofs.lemmas.powers import powers_grow
from learnlaws.proofs.lemmas.series import (
    complements_have_no_finite_sum,
    has_finite_sum,
    have_finite_sum,
    sums_to_at_most,
)
from learnlaws.proofs.lemmas.tails import show_eventually
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    floor,
    for_all,
    minimum,
    power,
    total,
)


def settling_step(c: Real) -> Value:
    """From here on the mean backlog contracts. c is 1/2G."""
    return floor(divide(36, c, 0)) + 1


def peak(n: Int, c: Real) -> Value:
    return divide(68, c, 0) * power(11, n)


@claim(
    "active/lemma-8.5/bound/bounded",
    "g_n is at most 136G·11^min(n, N), where N is the first whole number over 72G.",
    evidence=[guarded({"n": 1, "c": HALF}, without("a_rate"), {"c": -1})],
)
def the_mean_backlog_is_bounded(n: Int, c: Real) -> Theorem:
    late, g = settling_step(c), mean_backlog(n, c)
    by = yield given(a_count=n >= 0, a_rate=all_of(c > 0, c <= HALF)).then(
        between(0, g, peak(minimum(n, late), c))
    )

    by.have(divide(36, c) > 0, since=["a_rate"])
    with by.case(n == 0):
        by.conclude(g == 0, power(11, minimum(n, late)) == 1, "a_rate")
    with by.case(n > 0):
        was, now = (power(11, minimum(each, late)) for each in (n - 1, n))
        by.use(powers_grow, 11, 0, minimum(n - 1, late))
        grows = g == rates(c)(n) * mean_backlog(n - 1, c) + 17
        facts = by.induction(n=n - 1), grows, was >= 1, n >= 1, "a_rate"
        with by.case(n <= late):
            by.conclude(*facts, now == 11 * was)
        with by.case(n > late):
            by.conclude(*facts, now == was, n > divide(36, c))


def per_cube(c: Real) -> Value:
    """At least n³/(64x_n³)."""
    return divide(512, c * c * c, 0)


def cubic_constant(eta: Real, k: Int) -> Value:
    c = decay(eta, k)
    return per_cube(c) * peak(settling_step(c), c)


THE_CONSTANT = (
    "K = 136·4096·G⁴·11^N, where N is the first whole number over 72G, is far from tight."
)


@claim(
    "active/lemma-8.5/cubic-rate",
    "On any pool, for any k and p_i = 1/i, the chance of over 6 open points after n steps is at "
    "most K/n³, where K depends only on η and k.",
    reading="The paper's proof has c³/j³ for cycle j, but Proposition 8.3 gives only j^(−3/2) when "
    "cubed. The bound of order 1/j that it needs is true, and is `race/lead`. We show the cubic "
    f"rate of steps in place of cycles. {THE_CONSTANT}",
    evidence=[guarded(ONE_STEP, changing(times=-1), unfoldings=0)],
)
def crowding_has_a_cubic_rate(pool: Reals, n: Int, eta: Real, k: Int, *, times: int = 1) -> Theorem:
    by = yield given(a_run=is_a_run(pool, n, eta, k)).then(
        lambda: all_of(
            cubic_constant(eta, k) >= 0,
            chance_of_crowding(pool, n, eta, k) * n * n * n <= times * cubic_constant(eta, k),
        )
    )

    c = decay(eta, k)
    late, g, scale = settling_step(c), mean_backlog(n, c), per_backlog(n, c)
    by.use(backlogs_are_large, 0, 0, 1, streak=0)
    by.have(divide(36, c) > 0, since=[c > 0], opaque=[c])
    bounded = by.use(the_mean_backlog_is_bounded, c=c)
    grows = by.use(powers_grow, 11, minimum(n, late), late)
    by.have(between(0, g, peak(late, c)), since=[bounded, grows, c > 0], opaque=[c])
    cubed = between(0, scale * n * n * n, per_cube(c))
    by.have(cubed, since=[c > 0, n >= 1], opaque=[c])
    opaque = [scale, peak(late, c), per_cube(c)]
    facts = by.use(crowding_is_rare), between(0, g, peak(late, c)), cubed, n >= 1
    by.conclude(*facts, opaque=opaque)


def chances_of_crowding(m: IntSeries, point: Grid, eta: Real, k: Int) -> Function:
    return lambda n: chance_of_crowding(pool_for(m, point, n), n, eta, k)


def are_runs(m: IntSeries, point: Grid, eta: Real, k: Int) -> Function:
    return lambda n: is_a_run(pool_for(m, point, n), n, eta, k)


EVEN: dict[str, Any] = {"m": identity, "point": evenly, "eta": 1, "k": 1}


@claim(
    "active/lemma-8.5/summable",
    "For any k and p_i = 1/i, the chances of over 6 open points after n steps, over every n from N "
    "on, sum to at most 2K/N. Each n may have any pool of its own.",
    reading="So from n_(k,ε) = 2K/ε on, the chance that any run has over 6 is at most ε. K is the "
    "constant of the cubic rate.",
    evidence=[guarded(EVEN | {"first": 1, "last": 1}, changing(times=-1))],
)
def late_crowding_is_rare(
    m: IntSeries, point: Grid, eta: Real, k: Int, first: Int, last: Int, *, times: int = 2
) -> Theorem:
    chance, most = chances_of_crowding(m, point, eta, k), cubic_constant(eta, k)
    by = yield given(
        budgets=between(1, first, last), runs=for_all(first, last + 1, are_runs(m, point, eta, k))
    ).then(lambda: total(first, last + 1, chance) <= times * divide(most, first))

    def so_far(n: Int) -> Value:
        room = total(first, n + 1, chance) <= 2 * (divide(most, first) - divide(most, n + 1))
        return all_of(most >= 0, room)

    with by.have_by_induction(first, last, so_far) as n:
        by.fact("runs", n)
        rate = by.use(crowding_has_a_cubic_rate, pool_for(m, point, n), n)
        step = chance(n) <= 2 * (divide(most, n) - divide(most, n + 1))
        by.have(step, since=[rate, n >= 1], opaque=[most, chance(n)])
    by.conclude(so_far(last), "budgets", opaque=[most])


def crowding_is_summable(by: Proof, m: IntSeries, point: Grid, eta: Real, k: Int) -> None:
    chance, most = chances_of_crowding(m, point, eta, k), 2 * cubic_constant(eta, k)
    with show_eventually(by, sums_to_at_most(chance, most, 1)) as n:
        with by.have_all(1, n + 1, are_runs(m, point, eta, k)) as i:
            by.take(1, None, are_runs(m, point, eta, k), i)
        by.use(late_crowding_is_rare, m, point, eta, k, 1, n)
    have_finite_sum(by, chance, most)


def even_runs(by: Proof) -> None:
    with by.have_all(1, None, are_runs(**EVEN)) as n:
        by.use(even_pools_are_pools, n)


def calm_is_not_summable(by: Proof) -> None:
    chance = chances_of_crowding(**EVEN)
    even_runs(by)
    crowding_is_summable(by, **EVEN)
    by.use(complements_have_no_finite_sum, chance, lambda n: complement(chance(n)))


@claim(
    "active/lemma-8.5",
    "Under the attack, with constant noise and p_i = 1/i, and for any fixed k, almost surely only "
    "finitely many runs end with over 6 open points: the chances of that have a finite sum.",
    reading=f"{ALMOST_SURELY} It holds whatever the pools are. The paper's route is through "
    "Proposition 8.1, which is false.",
    evidence=[
        STAYS_BELOW_SEVEN,
        Smt(
            changing(of=complement).at(**EVEN).because(calm_is_not_summable),
            crowding_is_summable,
            example=EVEN,
            example_steps=even_runs,
            unfoldings=0,
        ),
    ],
    limit=True,
    finding="gap",
    shown_by=["active/prop-8.1"],
)
def many_are_open_finitely_often(
    m: IntSeries, point: Grid, eta: Real, k: Int, *, of: Function = identity
) -> Statement:
    chance = chances_of_crowding(m, point, eta, k)
    return given(runs=for_all(1, None, are_runs(m, point, eta, k))).then(
        has_finite_sum(lambda n: of(chance(n)))
    )


@claim(
    "active/thm-5.12/late-budgets",
    "If over 6 points are open only finitely often, and P(O_n > 6 for all n ≥ N) ≤ ε, then "
    "P(O_n > 6) ≤ ε for each n ≥ N.",
    reading="Section 8 defines n_(k,ε) as such an N, and the proof of Theorem 5.12 needs the "
    "conclusion. But what happens only finitely often never happens for all n ≥ N, so N = 1 would "
    "do. It should say “for some n”. The statement is of the events alone: each equally likely "
    "outcome has O_n > 6 up to a budget of its own.",
    evidence=[Witness(crowded_until=(1,), first=1, n=1, epsilon=QUARTER)],
    finding="misprint",
    repairs=["active/lemma-8.5/summable"],
)
def the_printed_budget_is_late_enough(
    crowded_until: tuple[int, ...], first: int, n: int, epsilon: Fraction
) -> Statement:
    def chance(budgets: range) -> Fraction:
        always = sum(all(each <= last for each in budgets) for last in crowded_until)
        return Fraction(always, len(crowded_until))

    # No outcome changes past the last of those budgets, so one more stands for all the rest.
    for_ever = chance(range(first, max(first, *crowded_until) + 2))
    return given(as_printed=for_ever <= epsilon, late=n >= first).then(
        chance(range(n, n + 1)) <= epsilon, for_all_n=for_ever, at_n=chance(range(n, n + 1))
    )
