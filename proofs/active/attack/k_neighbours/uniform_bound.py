"""The bound on k-NN's risk after a whole run: on any one pool, and then on uniform pools."""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import falling, grid, guarded
from learnlaws.proofs.active.attack.k_neighbours.drift import budget, tail_bound
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    longer_runs_take_longer,
    potential,
    wait,
)
from learnlaws.proofs.active.attack.k_neighbours.progress import tasks
from learnlaws.proofs.active.attack.k_neighbours.risk_bound import the_final_risk_is_bounded
from learnlaws.proofs.active.attack.k_neighbours.risk_range import the_final_risk_is_a_chance
from learnlaws.proofs.active.attack.k_neighbours.simulations import BOUNDED, bound_on_the_risk
from learnlaws.proofs.active.attack.simulated import Attack
from learnlaws.proofs.active.attack.states.cells import (
    empty_cells,
    empty_cells_are_few,
    even_cells,
    even_cells_hold_a_pool,
)
from learnlaws.proofs.active.attack.states.counts import starts_blank
from learnlaws.proofs.active.attack.states.decomposition import allowances
from learnlaws.proofs.active.attack.steps.standing import random_steps
from learnlaws.proofs.active.attack.steps.uniform_pools import (
    mean_overshoot,
    mean_room,
    show_over_pools,
)
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.kernel import Int, Real, Reals, Series, Theorem, claim, given, without
from learnlaws.proofs.lemmas.sums import sum_is_non_negative
from learnlaws.proofs.textbook.spacings import uniform_mean
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.k_run_means import final_risk
from learnlaws.spec.active.layout import has_far_point, total_overshoot
from learnlaws.spec.active.pool import majority, open_count_for
from learnlaws.spec.active.run_means import blank
from learnlaws.spec.logic import Value, Vector, all_of, between, divide, indicator, length, total
from learnlaws.spec.schedules import Probabilities


def unsealed(n: Int, k: Int, each: Real, randoms: Real, parts: Int) -> Value:
    """The mean area lost beside open points, and to far points, if k′ ones take `each` steps."""
    beside_open = 4 * divide(1, parts) * (k + 3 + 2 * randoms)
    return beside_open + divide(each * (3 * parts + 3 + 4 * randoms) + 1, n + 1)


def most_zeros(room: Real, n: Int, eta: Real, p: Series, k: Int, parts: Int) -> Value:
    """A bound on the mean area that predicts 0, if the allowances total `room`."""
    return 3 * room + unsealed(n, k, wait(eta, majority(k)), total(1, n + 1, p), parts)


def least_risk(room: Real, n: Int, eta: Real, p: Series, k: Int, parts: Int) -> Value:
    return 1 - eta - (1 - 2 * eta) * most_zeros(room, n, eta, p, k, parts)


def is_a_run(m: Int, n: Int, eta: Real, p: Series, k: Int, threshold: Real) -> Value:
    noise = all_of(eta > 0, 2 * eta <= 1)
    return all_of(noise, between(1, k, n), n <= m, are_chances(p, n + 1), between(0, threshold, 1))


SMALL = {"n": 2, "eta": Fraction(1, 3), "p": falling, "k": 1, "threshold": 0, "parts": 1}
NO_CELLS = {"parts": -1, "p": lambda i: 1, "eta": Fraction(2, 5)}


@claim(
    "active/thm-5.12/any-pool",
    "On any pool, the expected risk of k-NN obeys the same bound with (n + 1)t + W for A, where W "
    "is the total by which the pool's spacings overshoot t.",
    evidence=[guarded(SMALL | {"pool": grid(3)}, without("some_cells"), NO_CELLS)],
)
def the_risk_is_bounded_on_a_pool(
    pool: Reals, n: Int, eta: Real, p: Series, k: Int, threshold: Real, parts: Int
) -> Theorem:
    least = least_risk(allowances(pool, n, threshold), n, eta, p, k, parts)
    by = yield given(
        a_run=all_of(is_pool(pool), is_a_run(length(pool), n, eta, p, k, threshold)),
        some_cells=parts >= 1,
    ).then(final_risk(pool, blank(length(pool)), 0, n, eta, p, k) >= least)

    start, cell = starts_blank(by, pool, k), even_cells(pool, parts)
    by.use(even_cells_hold_a_pool)
    by.use(empty_cells_are_few, start, cell, parts + 1)
    by.use(longer_runs_take_longer, eta, 0, majority(k))
    by.use(sum_is_non_negative, 1, n + 1, p)
    terms = pool, start, 0, n, eta, p, k, cell, parts + 1, divide(1, parts), threshold, 0
    bounded = by.use(the_final_risk_is_bounded, *terms)

    each, randoms = wait(eta, majority(k)), total(1, n + 1, p)
    empty = empty_cells(start, cell, parts + 1)
    funds = budget(
        potential(tasks(start, k, cell, parts + 1), eta, k, 0), eta, k, random_steps(p, 0, n)
    )
    still_far = tail_bound(indicator(has_far_point(pool, start, divide(1, parts))), funds, n - 0)
    most = each * (3 * parts + 3 + 4 * randoms)
    at_first = [open_count_for(start, k) == 0, wait(eta, 0) == 0, total(1, 1, p) == 0]
    signs = [each >= 0, randoms >= 0, between(0, empty, parts + 1)]
    by.have(between(0, funds, most), since=[*at_first, *signs])
    late = divide(most + 1, n + 1)
    by.have(still_far <= late, since=[between(0, funds, most), n >= 1], opaque=[funds, most])
    opaque = [still_far, late, divide(1, parts), allowances(pool, n, threshold)]
    by.have(by.goal, since=[bounded, still_far <= late, *at_first, 2 * eta <= 1], opaque=opaque)


def mean_risk(m: Int, n: Int, eta: Real, p: Series, k: Int) -> Value:
    """The mean risk of k-NN after n steps on m uniform points, over the pool and the run."""
    return uniform_mean(m, lambda pool: final_risk(pool, blank(m), 0, n, eta, p, k))


def least_risk_of(run: Attack) -> float:
    """The bound for a simulated run, at a t and a C that suit it."""
    room, p = mean_room(run.m, run.n, (run.m * run.n) ** -0.5), Probabilities(run.p).approximate
    return float(least_risk(room, run.n, run.eta, p, run.k, round(1.7 * run.n**0.5)))


@claim(
    "active/thm-5.12/bound",
    "After n steps on m uniform points, the mean risk of k-NN is at least "
    "1 − η − (1 − 2η)·(3A + 4(k + 3 + 2s_n)/C + (G·(3C + 3 + 4s_n) + 1)/(n + 1)).",
    reading="For every schedule, every k ≤ n ≤ m, every t in [0, 1] and every whole C ≥ 1. "
    "A = (n + 1)t + 1/(1 + (m + 1)t), and G = 1/η + ... + 1/η^k′ is the mean wait for k′ ones.",
    evidence=[
        bound_on_the_risk(least_risk_of(BOUNDED)),
        guarded(SMALL | {"m": 3}, without("some_cells"), NO_CELLS, unfoldings=0),
    ],
    bound=True,
)
def the_mean_risk_is_bounded(
    m: Int, n: Int, eta: Real, p: Series, k: Int, threshold: Real, parts: Int
) -> Theorem:
    least = least_risk(mean_room(m, n, threshold), n, eta, p, k, parts)
    by = yield given(a_run=is_a_run(m, n, eta, p, k, threshold), some_cells=parts >= 1).then(
        mean_risk(m, n, eta, p, k) >= least
    )

    rest = unsealed(n, k, wait(eta, majority(k)), total(1, n + 1, p), parts)
    c, a = -least_risk((n + 1) * threshold, n, eta, p, k, parts), 3 * (1 - 2 * eta)

    def risk(pool: Vector) -> Value:
        return final_risk(pool, blank(m), 0, n, eta, p, k)

    with show_over_pools(by, m, threshold, -1, risk, 1, (c, a)) as (pool, averaged):
        by.use(the_risk_is_bounded_on_a_pool, pool)
        bounded = risk(pool) >= least_risk(allowances(pool, n, threshold), n, eta, p, k, parts)
        line = c + a * total_overshoot(pool, threshold)
        by.have(-1 * risk(pool) <= line, since=[bounded], opaque=[rest])
        by.use(the_final_risk_is_a_chance, pool, starts_blank(by, pool, k), 0)

    by.have(by.goal, since=[averaged], opaque=[rest, mean_overshoot(m, threshold)])
