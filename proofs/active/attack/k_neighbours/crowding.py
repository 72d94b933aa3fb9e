"""Lemma 8.5: under p_i = 1/i, the chance of over 6 open points after step n is of order 1/n³.

The backlog is lifted by x_i = 1 + i/64G, which is just small enough that random steps cannot undo
what chosen ones achieve. So its mean stays bounded, while over 6 open points make it 64x³.
"""

from learnlaws.proofs.active.attack.examples import grid, guarded, harmonic
from learnlaws.proofs.active.attack.k_neighbours.backlog import (
    HALF,
    a_backlog_contracts,
    a_backlog_rises_little,
    backlog,
    backlogs_are_large,
    decay,
    discount,
    next_backlog,
)
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    a_query_keeps_the_streak,
    is_noise,
    next_streak,
    streaks_are_short,
)
from learnlaws.proofs.active.attack.k_neighbours.simulations import bound_on_crowding
from learnlaws.proofs.active.attack.k_neighbours.streaks import has_streak
from learnlaws.proofs.active.attack.k_neighbours.unfoldings import calm_averages_the_next_step
from learnlaws.proofs.active.attack.states.counts import starts_blank
from learnlaws.proofs.active.attack.steps.averaging import OUTCOMES, mixed
from learnlaws.proofs.active.attack.steps.choice import choice_is_allowed
from learnlaws.proofs.active.attack.steps.forecast import Forecast, step_back
from learnlaws.proofs.active.attack.steps.query import a_query_labels_one_point
from learnlaws.proofs.kernel import Int, Ints, Real, Reals, Theorem, changing, claim, given, without
from learnlaws.proofs.lemmas.limits import constant
from learnlaws.proofs.lemmas.powers import powers_grow
from learnlaws.proofs.lemmas.recurrences import are_non_negative, iterated
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.k_run_means import after_a_query, chance_of_calm
from learnlaws.spec.active.pool import labelling, majority, open_count_for, read_state
from learnlaws.spec.active.run_means import blank, can_run, chosen
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    implies,
    in_range,
    length,
    power,
)

ADDED = constant(17)


def lifted_by(step: Int, c: Real) -> Value:
    """x_i, where c is 1/2G."""
    return 1 + divide(c * step, 32)


def rates(c: Real) -> Function:
    return lambda i: 1 - divide(c, 2) + 9 * harmonic(i)


def mean_backlog(n: Int, c: Real) -> Value:
    """g_0 = 0 and g_i = (1 − 1/4G + 9/i)·g_{i−1} + 17."""
    return iterated(0, 0, n, rates(c), ADDED)


def per_backlog(n: Int, c: Real) -> Value:
    return divide(1, 64 * power(lifted_by(n, c), 3), 0)


@claim(
    "active/lemma-8.5/drift/harmonic",
    "Under p_i = 1/i, and as x_i grows, step i multiplies the mean backlog by at most "
    "1 − 1/4G + 9/i, and adds at most 17.",
    evidence=[
        guarded(
            {"opened": 3, "step": 1, "eta": HALF, "k": 1, "streak": 0},
            without("a_setting"),
            {"streak": 2},
            unfoldings=0,
        )
    ],
)
def a_lifted_backlog_contracts(opened: Int, step: Int, eta: Real, k: Int, streak: Int) -> Theorem:
    c, chance = decay(eta, k), harmonic(step + 1)
    x, grown = lifted_by(step, c), lifted_by(step + 1, c)
    now, then = (backlog(opened, 2, each, eta, k, streak) for each in (x, grown))
    worst = (next_backlog(opened, 2, grown, eta, k, streak, *outcome) for outcome in OUTCOMES)
    mean = mixed(eta, chance, *worst)
    by = yield given(
        a_setting=all_of(step >= 0, is_noise(eta), in_range(streak, 0, majority(k)))
    ).then(all_of(x >= 1, grown >= 1, between(0, chance, 1), mean <= rates(c)(step + 1) * now + 17))

    by.use(backlogs_are_large, calm=2, x=1)
    small, most = all_of(c > 0, c <= HALF), 1 + divide(c, 8)
    sizes = all_of(x >= 1, grown == x + divide(c, 32), chance > 0, chance <= 1)
    by.have(sizes, since=[small, step >= 0], opaque=[c])
    spent = chance * grown == chance + divide(c, 32)
    by.have(spent, since=[step >= 0], opaque=[c])

    by.use(backlogs_are_large, calm=2, x=x)
    left, doubled = discount(eta, k, streak), power(2, opened)
    by.use(powers_grow, 2, 0, opened)
    for times in (1, 2, 3):
        by.have(power(grown, times) <= most * power(x, times), since=[sizes, small], opaque=[x, c])
    by.have(
        then <= most * now,
        since=[
            *(power(grown, times) <= most * power(x, times) for times in (1, 2, 3)),
            implies(opened > 2, doubled >= 0),
            left >= 0,
        ],
        opaque=[x, grown, left, most],
    )

    rate = 1 - c + 8 * chance * grown
    drifts = by.use(a_backlog_contracts, calm=2, x=grown, chance=chance)
    slower = all_of(rate >= 0, rate * most <= rates(c)(step + 1), 16 * chance * grown <= 17)
    by.have(slower, since=[spent, small, between(0, chance, 1)], opaque=[c, grown, chance])
    by.have(
        mean <= rates(c)(step + 1) * now + 17,
        since=[drifts, slower, then <= most * now, now >= 0],
        opaque=[mean, now, then, rate, most, rates(c)(step + 1), 16 * chance * grown],
    )


@claim(
    "active/lemma-8.5/from-any-state",
    "Under p_i = 1/i, the chance that a run ends with over 6 open points is at most the backlog's "
    "forecast, divided by 64x_n³.",
    evidence=[
        guarded(
            {"pool": grid(5), "state": read_state("?0?0?"), "step": 2, "n": 2, "streak": 0}
            | {"eta": HALF, "k": 1},
            without("a_streak"),
            {"streak": 4},
            decreasing=lambda step, n: n - step,
        )
    ],
)
def crowding_is_forecast(
    pool: Reals, state: Ints, step: Int, n: Int, eta: Real, k: Int, streak: Int
) -> Theorem:
    c, opened = decay(eta, k), open_count_for(state, k)
    forecast = Forecast(-1, -1, per_backlog(n, c), n, rates(c), ADDED)
    now = backlog(opened, 2, lifted_by(step, c), eta, k, streak)
    by = yield given(
        a_run=all_of(can_run(pool, state, n - step), between(0, step, n), is_noise(eta), k >= 1),
        a_streak=has_streak(state, k, streak),
    ).then(forecast.holds(chance_of_calm(pool, state, step, n, eta, harmonic, k), now, step))

    x, scale = lifted_by(step + 1, c), forecast.scale

    def then(random: Int, rank: Int, answer: Int) -> Value:
        carried = next_streak(state, k, streak, random, rank, answer)
        return backlog(open_count_for(labelling(state, rank, answer), k), 2, x, eta, k, carried)

    def at_worst(random: int, answer: Int) -> Value:
        return next_backlog(opened, 2, x, eta, k, streak, random, answer)

    def any_query(random: int, rank: Int, answer: Int) -> None:
        query = random, rank, answer
        by.use(a_query_keeps_the_streak, pool, state, k, streak, *query)
        by.use(a_query_labels_one_point, state, rank, answer)
        by.use(a_backlog_rises_little, pool, state, 2, x, eta, k, streak, *query)
        carried = next_streak(state, k, streak, *query)
        by.induction(state=labelling(state, rank, answer), step=step + 1, streak=carried)

    by.use(streaks_are_short)
    by.use(a_lifted_backlog_contracts, opened)
    by.use(backlogs_are_large, opened, 2, lifted_by(step, c))
    last = lifted_by(n, c)
    inverse = all_of(scale > 0, scale * (64 * last * last * last) == 1)
    by.have(inverse, since=[c > 0, n >= 0], opaque=[c])
    by.use(calm_averages_the_next_step, p=harmonic)
    with by.case(step == n):
        large = implies(opened > 6, now >= 64 * power(lifted_by(step, c), 3))
        ended = iterated(now, step, n, rates(c), ADDED)
        calm = implies(opened <= 6, chance_of_calm(pool, state, step, n, eta, harmonic, k) == 1)
        facts = chance_of_calm(pool, state, step, n, eta, harmonic, k) >= 0, calm, ended == now
        by.conclude(*facts, large, inverse, now >= 0, step == n, opaque=[now, scale, c])
    with by.case(step < n):
        by.use(choice_is_allowed)
        with by.have_all(1, n + 1, lambda i: rates(c)(i) >= 0) as i:
            by.conclude(c <= HALF, i >= 1, opaque=[c])
        by.have(are_non_negative(0, n, rates(c), ADDED))
        run = state, chosen(pool, state, k), eta, harmonic(step + 1), step
        value = after_a_query(chance_of_calm, pool, state, step, n, eta, harmonic, k)
        step_back(by, forecast, run, value, (now, then, at_worst), any_query)


def chance_of_crowding(pool: Reals, n: Int, eta: Real, k: Int) -> Value:
    """The chance of over 6 open points after n steps, under p_i = 1/i."""
    return 1 - chance_of_calm(pool, blank(length(pool)), 0, n, eta, harmonic, k)


def most_crowding(n: Int, eta: Real, k: Int) -> Value:
    return per_backlog(n, decay(eta, k)) * mean_backlog(n, decay(eta, k))


def is_a_run(pool: Reals, n: Int, eta: Real, k: Int) -> Value:
    return all_of(is_pool(pool), between(1, n, length(pool)), is_noise(eta), k >= 1)


ONE_STEP = {"pool": grid(2), "n": 1, "eta": 1, "k": 1}


@claim(
    "active/lemma-8.5/bound",
    "On any pool, for any k and p_i = 1/i, the chance of over 6 open points after n steps is at "
    "most g_n/(64·(1 + n/64G)³), where g_0 = 0 and g_i = (1 − 1/4G + 9/i)·g_{i−1} + 17.",
    reading="G = 1/η + ... + 1/η^k′ is the mean wait for k′ ones in a row.",
    evidence=[
        guarded(ONE_STEP, changing(times=-1), unfoldings=0),
        bound_on_crowding(most_crowding),
    ],
    bound=True,
)
def crowding_is_rare(pool: Reals, n: Int, eta: Real, k: Int, *, times: int = 1) -> Theorem:
    by = yield given(a_run=is_a_run(pool, n, eta, k)).then(
        lambda: chance_of_crowding(pool, n, eta, k) <= times * most_crowding(n, eta, k)
    )

    by.use(crowding_is_forecast, state=starts_blank(by, pool, k), step=0, streak=0)
