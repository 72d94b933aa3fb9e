"""The potentials along a run on one pool, by induction back from its last step."""

from learnlaws.proofs.active.attack.examples import falling, grid, guarded
from learnlaws.proofs.active.attack.one_neighbour.forecast import (
    carried,
    forecast,
    mean_crowding,
    the_forecast_advances,
)
from learnlaws.proofs.active.attack.one_neighbour.ideal import (
    SETTING,
    Flaws,
    a_state_is_near_the_ideal,
    cost_of,
    costs,
    flaws_of,
    ideal,
    is_setting,
)
from learnlaws.proofs.active.attack.one_neighbour.potentials import (
    crowding,
    crowding_contracts,
    is_sparse,
    lateness,
    lateness_drifts,
    lateness_rise,
    next_crowding,
)
from learnlaws.proofs.active.attack.one_neighbour.unfoldings import (
    expectation_averages_the_next_step,
)
from learnlaws.proofs.active.attack.states.cells import empty_cells_are_few, even_cells
from learnlaws.proofs.active.attack.states.decomposition import allowances
from learnlaws.proofs.active.attack.steps.averaging import (
    OUTCOMES,
    have_for_each_query,
    have_near_mean,
)
from learnlaws.proofs.active.attack.steps.choice import choice_is_allowed
from learnlaws.proofs.active.attack.steps.query import a_query_labels_one_point
from learnlaws.proofs.active.attack.steps.standing import chances_up_to
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.active.open_points import openness
from learnlaws.proofs.kernel import Int, Ints, Real, Reals, Series, Theorem, claim, given, without
from learnlaws.proofs.lemmas.sums import sum_is_non_negative, sum_of_a_constant
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.gaps import labelled_count, unlabelled_count
from learnlaws.spec.active.measures import measured
from learnlaws.spec.active.pool import is_state, is_unlabelled, labelling, open_count, read_state
from learnlaws.spec.active.run_means import blank, can_run, chosen, expected_at_end
from learnlaws.spec.logic import Value, all_of, between, choose, divide, indicator, length


def forecast_miss(
    now: tuple[Value, Value], fixed: tuple[Value, Value], measure: Int, *run: Value
) -> Value:
    """The cost of the flaws that are `fixed` by the pool and by C, and of those forecast."""
    (room, reach), (crowded, sparse), eta = fixed, forecast(now, *run), run[2]
    return cost_of(Flaws(room, crowded, reach, sparse), measure, eta)


RUN = SETTING | {"pool": grid(3), "n": 2, "p": falling}


@claim(
    "active/thm-5.11/from-any-state",
    "From any state, the mean of each measure at the end of the run is as near its ideal as the "
    "forecasts of the two potentials allow.",
    evidence=[
        guarded(
            RUN | {"state": read_state("0??"), "step": 1},
            without("a_setting"),
            {"eta": 1},
            decreasing=lambda step, n: n - step,
        )
    ],
)
def the_forecast_holds(
    measure: Int,
    pool: Reals,
    state: Ints,
    step: Int,
    n: Int,
    eta: Real,
    p: Series,
    threshold: Real,
    parts: Int,
) -> Theorem:
    now = crowding(state), lateness(pool, state, step, eta, parts)
    fixed = allowances(pool, n, threshold), divide(1, parts)
    by = yield given(
        a_setting=is_setting(measure, eta, threshold, parts),
        a_run=all_of(can_run(pool, state, n - step), are_chances(p, n + 1), n >= 1),
        so_far=all_of(between(0, step, n), labelled_count(state) == step),
    ).then(
        abs(expected_at_end(measure, pool, state, step, n, eta, p) - ideal(measure, eta))
        <= forecast_miss(now, fixed, measure, step, n, eta, p)
    )

    crowded, behind = now
    prices, centre, sparse = costs(measure, eta), ideal(measure, eta), is_sparse(pool, state, parts)
    signs = all_of(prices.crowding >= 0, prices.sparse >= 0, divide(1, eta * n) > 0)
    by.have(signs, since=[eta > 0, 2 * eta < 1, n >= 1])
    opaque = [*prices, *fixed, centre, behind]
    mean = expected_at_end(measure, pool, state, step, n, eta, p)

    def later(rank: Value, answer: Value) -> Value:
        return expected_at_end(measure, pool, labelling(state, rank, answer), step + 1, n, eta, p)

    def at_worst(random: int, answer: Value) -> tuple[Value, Value]:
        rise = lateness_rise(sparse, eta, random, answer)
        return next_crowding(crowded, random, answer), behind + rise

    def next_miss(potentials: tuple[Value, Value]) -> Value:
        return forecast_miss(potentials, fixed, measure, step + 1, n, eta, p)

    def is_near(random: int, rank: Value, answer: Value) -> Value:
        return abs(later(rank, answer) - centre) <= next_miss(at_worst(random, answer))

    def after_a_query(random: int, rank: Value, answer: Value) -> None:
        by.use(a_query_labels_one_point, state, rank, answer)
        after, worst = labelling(state, rank, answer), at_worst(random, answer)
        then = crowding(after), lateness(pool, after, step + 1, eta, parts)
        by.induction(state=after, step=step + 1)
        by.use(crowding_contracts, pool, state, random, rank, answer)
        by.use(lateness_drifts, random=random, rank=rank, answer=answer)
        miss = abs(later(rank, answer) - centre)
        smaller = [then[0] <= worst[0], then[1] <= worst[1], carried(step + 1, n, eta, p) > 0]
        by.have(
            miss <= next_miss(worst),
            since=[miss <= next_miss(then), *smaller, signs],
            opaque=[*opaque, miss, *then, *worst, divide(1, eta * n)],
        )

    by.use(expectation_averages_the_next_step)
    with by.case(step == n):
        by.use(a_state_is_near_the_ideal)
        by.use(sum_is_non_negative, 0, length(state), openness(state))
        by.use(empty_cells_are_few, state, even_cells(pool, parts), parts + 1)
        flaws = flaws_of(pool, state, threshold, parts)
        forecasts = forecast(now, step, n, eta, p)
        none_to_come = chances_up_to(step, p) == chances_up_to(n, p)
        late = [behind >= choose(sparse, eta * n, 0), none_to_come, eta > 0, n >= 1]
        by.have(flaws.sparse <= forecasts[1], since=late, opaque=[behind])
        settled = mean_crowding(step, eta, p) == mean_crowding(n, eta, p)
        by.have(crowded == forecasts[0], since=[carried(step, n, eta, p) == 1, settled])
        near = abs(mean - centre) <= cost_of(flaws, measure, eta)
        facts = flaws.allowances == fixed[0], crowded == forecasts[0], flaws.sparse <= forecasts[1]
        by.have(mean == measured(measure, pool, state, eta))
        unknowns = [*opaque, *forecasts, flaws.allowances, flaws.sparse]
        by.have(by.goal, since=[near, *facts, prices.sparse >= 0], opaque=unknowns)
    with by.case(step < n):
        advances = by.have(by.use(the_forecast_advances))
        by.use(choice_is_allowed, k=1)
        active, chance = chosen(pool, state), p(step + 1)
        by.have(is_unlabelled(state, active))
        have_for_each_query(by, state, active, is_near, after_a_query)
        misses = [next_miss(at_worst(*outcome)) for outcome in OUTCOMES]
        most = have_near_mean(by, state, active, (eta, chance), later, centre, misses)
        # The forecast is just the mean of the next step's worst cases.
        same = most == forecast_miss(now, fixed, measure, step, n, eta, p)
        by.have(same, since=[advances], opaque=[*opaque, divide(1, eta * n)])


def flaws_after(n: Int, room: Value, eta: Real, p: Series, parts: Int) -> Flaws:
    """Bounds on the mean flaws after a whole run, which starts with C + 1 empty cells."""
    still_far = divide(1, eta * n) * (2 * (parts + 1) + 3 * chances_up_to(n, p))
    return Flaws(room, mean_crowding(n, eta, p), divide(1, parts), still_far)


@claim(
    "active/thm-5.11/any-pool",
    "On any pool, for any t and C, 1-NN's expected risk is within (1 − 2η)·(3A + g_n + 16/C + "
    "(2C + 2 + 3s_n)/(ηn)) of 1 − η. The same terms bound the section's other measures.",
    reading="A = (n + 1)t + W, where W is the total by which the pool's spacings overshoot t. "
    "g_0 = 0 and g_i = ((1 − p_i)(1 − η/2) + 4p_i)·g_{i−1} + 3p_i.",
    evidence=[guarded(RUN, without("a_setting"), {"eta": 1})],
)
def a_run_ends_near_the_ideal(
    measure: Int, pool: Reals, n: Int, eta: Real, p: Series, threshold: Real, parts: Int
) -> Theorem:
    mean = expected_at_end(measure, pool, blank(length(pool)), 0, n, eta, p)
    flaws = flaws_after(n, allowances(pool, n, threshold), eta, p, parts)
    by = yield given(
        a_setting=is_setting(measure, eta, threshold, parts),
        a_run=all_of(is_pool(pool), between(1, n, length(pool)), are_chances(p, n + 1)),
    ).then(abs(mean - ideal(measure, eta)) <= cost_of(flaws, measure, eta))

    size, start = length(pool), blank(length(pool))
    by.use(sum_of_a_constant, 0, size, lambda rank: indicator(is_unlabelled(start, rank)), 1)
    by.use(sum_of_a_constant, 0, size, openness(start), 0)
    by.use(empty_cells_are_few, start, even_cells(pool, parts), parts + 1)
    by.have(all_of(is_state(start), unlabelled_count(start) == size, open_count(start) == 0))
    holds = by.use(the_forecast_holds, state=start, step=0)
    crowded, behind = crowding(start), lateness(pool, start, 0, eta, parts)
    fixed, prices = (allowances(pool, n, threshold), divide(1, parts)), costs(measure, eta)
    miss = abs(mean - ideal(measure, eta))
    signs = all_of(prices.sparse >= 0, divide(1, eta * n) > 0)
    by.have(signs, since=[eta > 0, 2 * eta < 1, n >= 1])
    since = [holds, crowded == 0, behind <= 2 * (parts + 1), signs]
    by.have(by.goal, since=since, opaque=[*prices, *fixed, miss, behind, divide(1, eta * n)])
