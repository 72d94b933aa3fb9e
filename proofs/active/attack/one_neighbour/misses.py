"""The mean of each `Miss` at the end of a run: on one pool, and on uniform pools."""

from functools import partial

from learnlaws.proofs.active.attack.examples import QUARTER, falling, grid, guarded
from learnlaws.proofs.active.attack.one_neighbour.forecast import (
    added,
    have_signs,
    mean_crowding,
    rates,
)
from learnlaws.proofs.active.attack.one_neighbour.potentials import (
    crowding,
    next_crowding,
    work_left,
)
from learnlaws.proofs.active.attack.one_neighbour.unfoldings import misses_average_the_next_step
from learnlaws.proofs.active.attack.one_neighbour.untidy import (
    FREE,
    are_free,
    if_tidy,
    tidy_states_miss_little,
    unfinished,
    untidiness,
    untidiness_contracts,
)
from learnlaws.proofs.active.attack.states.cells import empty_cells_are_few, even_cells
from learnlaws.proofs.active.attack.states.counts import starts_blank
from learnlaws.proofs.active.attack.steps.averaging import OUTCOMES, mixed
from learnlaws.proofs.active.attack.steps.choice import choice_is_allowed
from learnlaws.proofs.active.attack.steps.forecast import Forecast, step_back
from learnlaws.proofs.active.attack.steps.query import a_query_labels_one_point
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.active.open_points import openness
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Real,
    Reals,
    Series,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.powers import powers_grow
from learnlaws.proofs.lemmas.recurrences import recurrences_are_affine
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.gaps import labelled_count
from learnlaws.spec.active.misses import expected_miss, missed
from learnlaws.spec.active.pool import is_unlabelled, labelling, open_count, read_state
from learnlaws.spec.active.run_means import blank, can_run, chosen
from learnlaws.spec.logic import Value, all_of, between, divide, length, power, product


def is_a_run(n: Int, eta: Real, p: Series) -> Value:
    return all_of(n >= 1, between(0, eta, 1), are_chances(p, n + 1))


RUN = FREE | {"pool": grid(3), "n": 2, "eta": QUARTER, "p": falling}


@claim(
    "active/prop-5.9/from-any-state",
    "From any state, a run's mean miss is at most that of a tidy state, plus the forecast of V "
    "over 2^q.",
    evidence=[
        guarded(
            RUN | {"state": read_state("0??"), "step": 1},
            without("free"),
            {"level": -1000},
            decreasing=lambda step, n: n - step,
        )
    ],
)
def misses_are_forecast(
    miss: Int,
    level: Real,
    pool: Reals,
    state: Ints,
    step: Int,
    n: Int,
    eta: Real,
    p: Series,
    threshold: Real,
    parts: Int,
    q: Int,
) -> Theorem:
    base, scale = if_tidy(miss, level, pool, n, threshold, parts, q), divide(1, power(2, q))
    forecast = Forecast(1, base, scale, n, rates(eta, p), added(p))
    now, mean = (
        untidiness(pool, state, parts, q),
        expected_miss(miss, level, pool, state, step, n, eta, p),
    )
    by = yield given(
        free=are_free(level, threshold, parts, q),
        a_run=all_of(is_a_run(n, eta, p), can_run(pool, state, n - step)),
        so_far=all_of(between(0, step, n), labelled_count(state) == step),
    ).then(forecast.holds(mean, now, step))

    def later(rank: Int, answer: Int) -> Value:
        return expected_miss(miss, level, pool, labelling(state, rank, answer), step + 1, n, eta, p)

    def then(_: Int, rank: Int, answer: Int) -> Value:
        return untidiness(pool, labelling(state, rank, answer), parts, q)

    def any_query(random: int, rank: Int, answer: Int) -> None:
        by.use(a_query_labels_one_point, state, rank, answer)
        by.use(untidiness_contracts, pool, state, random, rank, answer)
        by.induction(state=labelling(state, rank, answer), step=step + 1)

    by.use(powers_grow, 2, 0, q)
    by.use(misses_average_the_next_step)
    with by.case(step == n):
        by.use(tidy_states_miss_little)
        by.have(mean == missed(miss, level, pool, state))
    with by.case(step < n):
        active, chance, at_worst = chosen(pool, state), p(step + 1), partial(next_crowding, now)
        by.use(choice_is_allowed, k=1)
        by.have(all_of(is_unlabelled(state, active), between(0, chance, 1)))
        have_signs(by, n, eta, p)
        by.have(scale >= 0, since=[power(2, q) >= 1])
        drifted = mixed(eta, chance, *(at_worst(*outcome) for outcome in OUTCOMES))
        grown = rates(eta, p)(step + 1) * now + added(p)(step + 1)
        by.have(drifted <= grown, since=[], opaque=[now])
        run = state, active, eta, chance, step
        step_back(by, forecast, run, later, (now, then, at_worst), any_query)


def contraction(n: Int, eta: Real, p: Series) -> Value:
    """R_n, the product of the rates of the first n steps."""
    return product(1, n + 1, rates(eta, p))


def chance_untidy(n: Int, eta: Real, p: Series, parts: Int, q: Int) -> Value:
    """A bound on the chance that a run ends untidy: g_n/2^q + 4^(C + 1)·R_n."""
    crowded = divide(mean_crowding(n, eta, p), power(2, q), 0)
    return crowded + power(2, 2 * parts + 2) * contraction(n, eta, p)


UNTIDY = (
    "For n ≤ m and all whole C ≥ 1 and q ≥ 0. U = g_n/2^q + 4^(C + 1)·ρ_1···ρ_n bounds the chance "
    "that over q + 2 points are open, or that one is 1/C from every label. Here "
    "ρ_i = (1 − p_i)(1 − η/2) + 4p_i, g_0 = 0 and g_i = ρ_i·g_{i−1} + 3p_i."
)


@claim(
    "active/prop-5.9/any-pool",
    "On any pool, a run's mean miss is at most that of a tidy state, plus U ≥ 0.",
    reading=UNTIDY,
    evidence=[guarded(RUN, without("free"), {"level": -1000})],
)
def runs_end_tidy(
    miss: Int,
    level: Real,
    pool: Reals,
    n: Int,
    eta: Real,
    p: Series,
    threshold: Real,
    parts: Int,
    q: Int,
) -> Theorem:
    mean = expected_miss(miss, level, pool, blank(length(pool)), 0, n, eta, p)
    base = if_tidy(miss, level, pool, n, threshold, parts, q)
    untidy = chance_untidy(n, eta, p, parts, q)
    by = yield given(
        free=are_free(level, threshold, parts, q),
        a_run=all_of(is_a_run(n, eta, p), is_pool(pool), n <= length(pool)),
    ).then(all_of(untidy >= 0, mean <= base + untidy))

    start = starts_blank(by, pool, 1)
    now, left = untidiness(pool, start, parts, q), unfinished(pool, start, parts)
    by.use(sum_of_a_constant, 0, length(pool), openness(start), 0)
    by.use(powers_grow, 2, 0, 2 * parts + 2)
    by.use(empty_cells_are_few, start, even_cells(pool, parts), parts + 1)
    by.have(open_count(start) == 0)
    by.use(powers_grow, 2, work_left(pool, start, parts), 2 * parts + 2)
    by.use(powers_grow, 2, 0, q)
    have_signs(by, n, eta, p)
    holds = by.use(misses_are_forecast, state=start, step=0)
    affine = by.use(recurrences_are_affine, now, 0, n, rates(eta, p), added(p))
    facts = crowding(start) == 0, between(0, left, power(2, 2 * parts + 2)), power(2, q) >= 1
    by.conclude(holds, affine, *facts, opaque=[base, left, crowding(start)])
