"""Lemma 8.5: under p_i = 1/i, the mean number of steps with many open points is bounded.

To get over 4 open points takes a random step while the backlog of an earlier one is still there.
The chance of that is of order p_i², which has a finite sum.
"""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import grid, guarded, harmonic
from learnlaws.proofs.active.attack.k_neighbours.backlog import (
    a_backlog_drifts_down,
    a_backlog_rises_little,
    a_backlog_takes_a_step,
    backlog,
    backlog_rise,
)
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    a_query_keeps_the_streak,
    is_noise,
    longer_runs_take_longer,
    next_streak,
    streaks_are_short,
    wait,
)
from learnlaws.proofs.active.attack.k_neighbours.simulations import STAYS_BELOW_SEVEN
from learnlaws.proofs.active.attack.k_neighbours.streaks import has_streak
from learnlaws.proofs.active.attack.k_neighbours.unfoldings import calm_averages_the_next_step
from learnlaws.proofs.active.attack.states.counts import starts_blank
from learnlaws.proofs.active.attack.steps.averaging import (
    OUTCOMES,
    a_step_averages_its_bounds,
    have_for_each_query,
    mixed,
)
from learnlaws.proofs.active.attack.steps.choice import choice_is_allowed
from learnlaws.proofs.active.attack.steps.query import a_query_labels_one_point
from learnlaws.proofs.kernel import (
    Claim,
    Int,
    Ints,
    Real,
    Reals,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.spec.active.areas import is_pool
from learnlaws.spec.active.k_run_means import after_a_query, averaged, calm_steps
from learnlaws.spec.active.pool import labelling, majority, open_count_for, read_state
from learnlaws.spec.active.run_means import blank, can_run, chosen
from learnlaws.spec.logic import Value, all_of, between, choose, indicator, length


def most_crowded(backlogs: list[Value], each: Real, chance: Real) -> Value:
    """A bound on the crowded steps to come, from the two backlogs and the next step's p_i."""
    over_four, over_two = backlogs
    return over_four + 4 * each * chance * over_two + 32 * each * each * chance


def backlogs(state: Ints, eta: Real, k: Int, streak: Int) -> list[Value]:
    return [backlog(open_count_for(state, k) - level, eta, k, streak) for level in (4, 2)]


THREE_OPEN = {"pool": grid(5), "state": read_state("?0?0?"), "step": 2, "n": 2, "streak": 0}


@claim(
    "active/lemma-8.5/from-any-state",
    "After step i, the mean number of steps with over 4 open points is at most the backlog over 4, "
    "4G/(i + 1) times that over 2, and 32G²/(i + 1).",
    evidence=[
        guarded(
            THREE_OPEN | {"eta": Fraction(1, 2), "k": 1},
            without("a_streak"),
            {"streak": 4},
            decreasing=lambda step, n: n - step,
            unfoldings=0,
            effort=5,
        )
    ],
)
def crowded_steps_are_few(
    pool: Reals, state: Ints, step: Int, n: Int, eta: Real, k: Int, streak: Int
) -> Theorem:
    most = most_crowded(backlogs(state, eta, k, streak), wait(eta, majority(k)), harmonic(step + 1))
    by = yield given(
        a_run=all_of(can_run(pool, state, n - step), between(0, step, n), is_noise(eta), k >= 1),
        a_streak=has_streak(state, k, streak),
    ).then(calm_steps(pool, state, step, n, eta, harmonic, k) >= n - step + 1 - most)

    opened, active = open_count_for(state, k), chosen(pool, state, k)
    each = wait(eta, majority(k))
    chance, later, now = harmonic(step + 1), harmonic(step + 1 + 1), backlogs(state, eta, k, streak)
    value = after_a_query(calm_steps, pool, state, step, n, eta, harmonic, k)

    def rises(random: Int, answer: Int) -> list[Value]:
        return [backlog_rise(opened - level, eta, k, streak, random, answer) for level in (4, 2)]

    def least(random: Int, answer: Int) -> Value:
        four, two = (was + rise for was, rise in zip(now, rises(random, answer), strict=True))
        return n - step - (four + 4 * each * chance * two + 32 * each * each * later)

    def holds(random: int, rank: Int, answer: Int) -> Value:
        return value(rank, answer) >= least(random, 0 if random else answer)

    def have_backlogs(at: Ints, streak: Int) -> None:
        by.use(streaks_are_short, at, k, streak)
        for level in (4, 2):
            by.use(a_backlog_takes_a_step, open_count_for(at, k) - level, streak=streak)

    def any_query(random: int, rank: Int, answer: Int) -> None:
        after, query = labelling(state, rank, answer), (random, rank, answer)
        carried = next_streak(state, k, streak, *query)
        by.use(a_query_keeps_the_streak, pool, state, k, streak, *query)
        by.use(a_query_labels_one_point, state, rank, answer)
        have_backlogs(after, carried)
        for level in (4, 2):
            by.use(a_backlog_rises_little, pool, state, eta, k, level, streak, *query)
        by.induction(state=after, step=step + 1, streak=carried)
        then, risen = backlogs(after, eta, k, carried), rises(random, 0 if random else answer)
        facts = [
            between(0, new, old + rise) for new, old, rise in zip(then, now, risen, strict=True)
        ]
        facts.append(value(rank, answer) >= n - step - most_crowded(then, each, later))
        by.have(
            holds(random, rank, answer),
            since=[*facts, between(0, later, chance), each >= 1],
            opaque=[*then, *now, *risen, chance, later],
        )

    crowded, busy = indicator(opened > 4), indicator(opened > 2)
    chances = all_of(
        between(0, later, chance), chance <= 1, chance * chance <= 2 * (chance - later)
    )
    by.have(chances, since=[step >= 0])
    have_backlogs(state, streak)
    by.use(longer_runs_take_longer, ones=majority(k))
    facts = [now[0] >= crowded, now[1] >= 0, each >= 1, chance >= 0]
    by.have(most >= crowded, since=facts, opaque=[*now, crowded, chance])
    mean = averaged(calm_steps, pool, state, step, n, eta, harmonic, k)
    with by.have_if(step < n, mean >= n - step + crowded - most):
        by.use(choice_is_allowed)
        have_for_each_query(by, state, active, holds, any_query)
        bounds = [least(*outcome) for outcome in OUTCOMES]
        by.use(a_step_averages_its_bounds, state, active, eta, chance, value, 1, *bounds)
        for level in (4, 2):
            by.use(a_backlog_drifts_down, opened - level, chance=chance)
        fours, twos = zip(*(rises(*outcome) for outcome in OUTCOMES), strict=True)
        four, two = mixed(eta, chance, *fours), mixed(eta, chance, *twos)
        spent = now[0] + four + 4 * each * chance * (now[1] + two) + 32 * each * each * later
        opaque = [*now, *fours, *twos, chance, later]
        by.have(mixed(eta, chance, *bounds) == n - step - spent, since=[step < n], opaque=opaque)
        added = 4 * each * chance
        by.have(added >= 0, since=[each >= 1, chance >= 0], opaque=[chance])
        drifts = [four + crowded <= choose(opened > 2, added, 0), two + busy <= added]
        opaque = [*now, four, two, crowded, chance, later]
        by.have(spent + crowded <= most, since=[*drifts, chances, each >= 1], opaque=opaque)
    by.use(calm_averages_the_next_step, p=harmonic)


@claim(
    "active/lemma-8.5/summable",
    "On any one pool, for any fixed k and p_i = 1/i, the chances of over 4 open points after steps "
    "0 to n sum to at most 32G², whatever n is. G is the mean wait for k′ ones.",
    evidence=[
        guarded(
            {"pool": grid(8), "n": 3, "eta": Fraction(1, 2), "k": 1},
            changing(times=0),
            unfoldings=0,
        )
    ],
)
def crowded_steps_are_summable(
    pool: Reals, n: Int, eta: Real, k: Int, *, times: int = 32
) -> Theorem:
    each = wait(eta, majority(k))
    start = blank(length(pool))
    by = yield given(
        a_run=all_of(is_pool(pool), between(0, n, length(pool)), is_noise(eta), k >= 1)
    ).then(lambda: n + 1 - calm_steps(pool, start, 0, n, eta, harmonic, k) <= times * each * each)

    by.use(crowded_steps_are_few, state=starts_blank(by, pool, k), step=0, streak=0)


many_are_open_finitely_often = Claim(
    "active/lemma-8.5",
    "Under the attack, with constant noise and p_i = 1/i, and for any fixed k, more than 6 points "
    "are open only finitely often.",
    reading="The paper's route is through Proposition 8.1, which is false. Ours bounds the mean "
    "number of such steps in a run, however long it is.",
    parts=[crowded_steps_are_summable],
    evidence=[STAYS_BELOW_SEVEN],
    missing="From a bounded sum of chances within each finite run, which is derived, to an almost "
    "sure statement. Borel-Cantelli would give it for one endless run, which no finite pool "
    "allows. If each n has a pool of its own, it needs the sum over different pools, which is not "
    "bounded here.",
    limit=True,
    finding="gap",
    shown_by=["active/prop-8.1"],
)
