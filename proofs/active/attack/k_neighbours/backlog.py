"""The *backlog*: a potential that each chosen step shrinks by a factor 1 − 1/2G on average.

It is 2^O, less the share of the next halving that the streak has earned, and is 0 while O is at
most some *calm* level. For Lemma 8.5 it is also lifted by a factor x for each of 2, 4 and 6 that O
exceeds. A random step opens two points at most, so it gains only one of these factors.
"""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import guarded
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    QUERY,
    a_query_keeps_the_streak,
    is_noise,
    longer_runs_take_longer,
    next_streak,
    streaks_are_short,
    wait,
)
from learnlaws.proofs.active.attack.k_neighbours.streaks import has_streak
from learnlaws.proofs.active.attack.steps.averaging import OUTCOMES, mixed
from learnlaws.proofs.active.attack.steps.query import is_query
from learnlaws.proofs.kernel import Int, Ints, Real, Reals, Theorem, claim, given, without
from learnlaws.proofs.lemmas.powers import powers_grow
from learnlaws.spec.active.pool import labelling, majority, open_count_for
from learnlaws.spec.logic import (
    Value,
    all_of,
    any_of,
    between,
    choose,
    divide,
    implies,
    in_range,
    indicator,
    power,
)

HALF = Fraction(1, 2)


def decay(eta: Real, k: Int) -> Value:
    """1/2G, where G is the mean wait for k′ ones in a row."""
    return divide(1, 2 * wait(eta, majority(k)), 0)


def discount(eta: Real, k: Int, streak: Int) -> Value:
    """1 with no streak, and 1/2 with a streak of k′, which would close a point."""
    return 1 - decay(eta, k) * wait(eta, streak)


def lift(opened: Int, x: Real) -> Value:
    return choose(opened > 6, x * x * x, choose(opened > 4, x * x, choose(opened > 2, x, 1)))


def height(opened: Int, x: Real) -> Value:
    return power(2, opened) * lift(opened, x)


def backlog(opened: Int, calm: Int, x: Real, eta: Real, k: Int, streak: Int) -> Value:
    return choose(opened > calm, height(opened, x) * discount(eta, k, streak), 0)


def next_backlog(
    opened: Int, calm: Int, x: Real, eta: Real, k: Int, streak: Int, random: Int, answer: Int
) -> Value:
    """The most that the backlog can be after a step."""
    now = height(opened, x)
    if_chosen = choose(answer == 1, now * discount(eta, k, streak + 1), now)
    if_calm = choose(random == 1, 16 * x, 0)
    return choose(opened > calm, choose(random == 1, 4 * x * now, if_chosen), if_calm)


def is_setting(calm: Int, x: Real, eta: Real, k: Int, streak: Int) -> Value:
    return all_of(between(0, calm, 2), x >= 1, is_noise(eta), in_range(streak, 0, majority(k)))


def discounts_fall(eta: Real, k: Int, streak: Int) -> Value:
    now, then = discount(eta, k, streak), discount(eta, k, streak + 1)
    averages = (1 - eta) + eta * then == now - decay(eta, k)
    return all_of(between(HALF, now, 1), then >= HALF, averages, decay(eta, k) > 0)


SETTING = {"calm": 0, "x": 1, "eta": HALF, "k": 1, "streak": 0}


@claim(
    "active/lemma-8.5/backlog",
    "The backlog is at least 1 above the calm level, and at least 64x³ above 6 open points. Its "
    "discount lies between 1/2 and 1, and a chosen step lowers that by 1/2G ≤ 1/2 on average.",
    evidence=[guarded(SETTING | {"opened": 1}, without("a_setting"), {"streak": 2})],
)
def backlogs_are_large(opened: Int, calm: Int, x: Real, eta: Real, k: Int, streak: Int) -> Theorem:
    now, rate = backlog(opened, calm, x, eta, k, streak), decay(eta, k)
    large = all_of(
        now >= indicator(opened > calm),
        implies(opened > 6, now >= 64 * x * x * x),
        implies(opened > calm, height(opened, x) >= 0),
    )
    by = yield given(a_setting=is_setting(calm, x, eta, k, streak)).then(
        all_of(large, discounts_fall(eta, k, streak), rate <= HALF)
    )

    waits = by.use(longer_runs_take_longer, ones=majority(k))
    by.have(all_of(discounts_fall(eta, k, streak), rate <= HALF), since=[waits])
    for least in (1, 7):
        by.use(powers_grow, 2, least, opened)
    doubled, left = power(2, opened), discount(eta, k, streak)
    powers = implies(opened > calm, doubled >= 2), implies(opened > 6, doubled >= 128)
    by.have(large, since=[*powers, left >= HALF, x >= 1, calm <= 2], opaque=[left])


@claim(
    "active/lemma-8.5/counts",
    "The backlog's rise follows from how the count and the streak move.",
    evidence=[
        guarded(
            SETTING | {"opened": 1, "random": 0, "answer": 0, "left": 1, "carried": 0},
            without("a_step"),
            {"left": 2},
            unfoldings=2,
        )
    ],
)
def backlogs_follow_the_counts(
    opened: Int,
    calm: Int,
    x: Real,
    eta: Real,
    k: Int,
    streak: Int,
    random: Int,
    answer: Int,
    left: Int,
    carried: Int,
) -> Theorem:
    finishes = all_of(carried == 0, left <= opened - answer)
    extends = all_of(carried == streak + 1, answer == 1, left == opened)
    if_chosen = choose(opened > calm, any_of(finishes, extends), left <= calm)
    then = backlog(left, calm, x, eta, k, carried)
    by = yield given(
        a_setting=is_setting(calm, x, eta, k, streak),
        bits=all_of(between(0, random, 1), between(0, answer, 1)),
        a_step=choose(random == 1, all_of(carried == 0, left <= opened + 2), if_chosen),
    ).then(then <= next_backlog(opened, calm, x, eta, k, streak, random, answer))

    by.use(backlogs_are_large)
    was, now, longer = height(opened, x), height(left, x), discount(eta, k, streak + 1)
    doubled, discounted = power(2, left), discount(eta, k, carried)
    for high in (opened - 1, opened, opened + 2, 4):
        by.use(powers_grow, 2, left, high)
    rises = [
        (left <= opened - 1, doubled <= HALF * power(2, opened), now <= HALF * was),
        (left <= opened, doubled <= power(2, opened), now <= was),
        (left <= opened + 2, doubled <= 4 * power(2, opened), now <= 4 * x * was),
        (left <= 4, doubled <= 16, now <= 16 * x),
    ]
    for case, of_powers, of_heights in rises:
        with by.have_if(all_of(left > calm, case), of_heights):
            by.conclude(case, of_powers, doubled >= 1, x >= 1)
    with by.have_if(carried == 0, discounted == 1):
        by.conclude(wait(eta, carried) == 0, opaque=[decay(eta, k)])
    signs = all_of(was * longer >= HALF * was, 4 * x * was >= 0)
    with by.have_if(opened > calm, signs):
        by.conclude(was >= 0, longer >= HALF, x >= 1, opaque=[was, longer])
    by.have(implies(discounted == 1, now * discounted == now), since=[], opaque=[now, discounted])


@claim(
    "active/lemma-8.5/rise",
    "A chosen 0 costs the backlog its streak at most, and a chosen 1 gains what lengthening the "
    "streak would. A random step takes it to at most 4x times its value with no streak, or from "
    "calm to 16x. A calm level of 0 needs an open point.",
    evidence=[guarded(SETTING | QUERY, without("a_query"), {"rank": 3, "answer": 0}, unfoldings=0)],
)
def a_backlog_rises_little(
    pool: Reals,
    state: Ints,
    calm: Int,
    x: Real,
    eta: Real,
    k: Int,
    streak: Int,
    random: Int,
    rank: Int,
    answer: Int,
) -> Theorem:
    opened, left = (open_count_for(s, k) for s in (state, labelling(state, rank, answer)))
    carried = next_streak(state, k, streak, random, rank, answer)
    most = next_backlog(opened, calm, x, eta, k, streak, random, answer)
    by = yield given(
        a_setting=all_of(is_noise(eta), x >= 1, has_streak(state, k, streak)),
        a_level=any_of(calm == 2, all_of(calm == 0, opened > 0)),
        a_query=is_query(pool, state, k, random, rank, answer),
    ).then(backlog(left, calm, x, eta, k, carried) <= most)

    by.use(streaks_are_short)
    by.use(a_query_keeps_the_streak)
    by.use(backlogs_follow_the_counts, opened, left=left, carried=carried)


@claim(
    "active/lemma-8.5/drift",
    "On average a step multiplies the backlog by at most 1 − 1/2G + 8px, and adds 16px if calm.",
    evidence=[guarded(SETTING | {"opened": 1, "chance": 0}, without("a_chance"), {"chance": -1})],
)
def a_backlog_contracts(
    opened: Int, calm: Int, x: Real, eta: Real, k: Int, streak: Int, chance: Real
) -> Theorem:
    terms = opened, calm, x, eta, k, streak
    mean = mixed(eta, chance, *(next_backlog(*terms, *outcome) for outcome in OUTCOMES))
    rate, added = 1 - decay(eta, k) + 8 * chance * x, choose(opened > calm, 0, 16 * chance * x)
    by = yield given(
        a_setting=is_setting(calm, x, eta, k, streak), a_chance=between(0, chance, 1)
    ).then(mean <= rate * backlog(*terms) + added)

    by.use(backlogs_are_large)
    now, tall = discount(eta, k, streak), height(opened, x)
    opaque = [now, discount(eta, k, streak + 1), tall, decay(eta, k)]
    signs = [discounts_fall(eta, k, streak), decay(eta, k) <= HALF, "a_chance", x >= 1]
    with by.case(opened > calm):
        share = 4 * chance * x + (1 - chance) * (now - decay(eta, k))
        by.have(mean == tall * share, since=[opened > calm, signs[0]], opaque=opaque)
        by.have(share <= rate * now, since=signs, opaque=opaque)
        facts = mean == tall * share, share <= rate * now, tall >= 0, opened > calm
        by.conclude(*facts, opaque=[mean, share, rate, *opaque])
    with by.case(opened <= calm):
        by.conclude(opened <= calm, opaque=opaque)
