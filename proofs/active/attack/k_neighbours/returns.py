"""For any fixed k, a bound on the chance that open points never return to 0, and its limit."""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import falling, grid, guarded
from learnlaws.proofs.active.attack.k_neighbours.drift import (
    after_each_outcome,
    budget,
    budgets_add_up,
    budgets_are_not_negative,
    tail_bound,
    the_bound_steps_back,
    the_tail_bound_is_monotone,
)
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    a_query_keeps_the_streak,
    is_noise,
    most_rise,
    next_streak,
    potential,
    streaks_are_short,
    the_potential_rises_little,
    wait,
)
from learnlaws.proofs.active.attack.k_neighbours.streaks import has_streak
from learnlaws.proofs.active.attack.k_neighbours.unfoldings import return_averages_the_next_step
from learnlaws.proofs.active.attack.steps.averaging import have_for_each_query
from learnlaws.proofs.active.attack.steps.choice import choice_is_allowed
from learnlaws.proofs.active.attack.steps.query import a_query_labels_one_point
from learnlaws.proofs.active.attack.steps.standing import random_steps, random_steps_count_down
from learnlaws.proofs.active.averaging.schedule import are_chances, random_share_vanishes
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Proof,
    Real,
    Reals,
    Series,
    Smt,
    Statement,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import ZERO
from learnlaws.proofs.lemmas.tails import (
    Tail,
    far_out,
    near,
    show_eventually,
    show_limit,
    tail_within,
)
from learnlaws.spec.active.k_run_means import after_a_query, averaged, chance_of_return
from learnlaws.spec.active.pool import labelling, majority, open_count_for, read_state
from learnlaws.spec.active.run_means import can_run, chosen
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    floor,
    indicator,
    maximum,
    total,
)


def is_under_way(
    pool: Reals, state: Ints, step: Int, n: Int, eta: Real, p: Series, k: Int
) -> Value:
    steps = can_run(pool, state, n - step), between(0, step, n)
    return all_of(*steps, is_noise(eta), are_chances(p, n + 1), k >= 1)


RUN = {"pool": grid(4), "state": read_state("0???"), "step": 1, "n": 2, "k": 3}
RUN |= {"eta": Fraction(1, 3), "p": falling}


@claim(
    "active/prop-8.2/bound",
    "From O open points after step i, the chance of no return to 0 by step n is at most "
    "(G·O + 4G·(s_n − s_i) + 1)/(n − i + 1), where G is the mean wait for k′ ones in a row.",
    evidence=[
        guarded(
            RUN | {"streak": 0},
            without("a_streak"),
            {"streak": 3},
            decreasing=lambda step, n: n - step,
            unfoldings=0,
            effort=5,
        )
    ],
    bound=True,
)
def returns_come_soon(
    pool: Reals, state: Ints, step: Int, n: Int, eta: Real, p: Series, k: Int, streak: Int
) -> Theorem:
    opened = open_count_for(state, k)
    funds = budget(potential(opened, eta, k, streak), eta, k, random_steps(p, step, n))
    most = tail_bound(indicator(opened != 0), funds, n - step)
    by = yield given(
        a_run=is_under_way(pool, state, step, n, eta, p, k), a_streak=has_streak(state, k, streak)
    ).then(lambda: chance_of_return(pool, state, step, n, eta, p, k) >= 1 - most)

    active = chosen(pool, state, k)
    now, to_come = potential(opened, eta, k, streak), random_steps(p, step + 1, n)
    value = after_a_query(chance_of_return, pool, state, step, n, eta, p, k)
    bounds = value, eta, k, streak, 1, 0, 1, 1, budget(now, eta, k, to_come), n - step

    def any_query(random: Int, rank: Int, answer: Int) -> None:
        after = labelling(state, rank, answer)
        left = open_count_for(after, k)
        carried = next_streak(state, k, streak, random, rank, answer)
        by.use(a_query_keeps_the_streak, random=random, rank=rank, answer=answer)
        by.use(a_query_labels_one_point, state, rank, answer)
        by.use(streaks_are_short, after, k, carried)
        by.use(the_potential_rises_little, eta, k, opened, streak, random, answer, left, carried)
        by.use(budgets_are_not_negative, eta, k, left, carried, to_come)
        small = budget(potential(left, eta, k, carried), eta, k, to_come)
        large = budget(now, eta, k, to_come) + most_rise(eta, k, streak, random, answer)
        by.use(the_tail_bound_is_monotone, indicator(left != 0), small, 1, large, n - step - 1)
        by.induction(state=after, step=step + 1, streak=carried)

    by.use(streaks_are_short)
    by.use(random_steps_count_down)
    by.use(budgets_are_not_negative, tasks=opened, to_come=random_steps(p, step, n))
    mean = averaged(chance_of_return, pool, state, step, n, eta, p, k)
    with by.have_if(all_of(step < n, opened != 0), mean >= 1 - tail_bound(1, funds, n - step)):
        by.use(choice_is_allowed)
        have_for_each_query(by, state, active, after_each_outcome(*bounds), any_query)
        by.use(the_bound_steps_back, state, active, eta, p(step + 1), value, *bounds[2:])
        by.use(budgets_add_up, now, eta, k, to_come, p(step + 1), random_steps(p, step, n))
    by.use(return_averages_the_next_step)


def no_return(opened: Real, step: Int, eta: Real, p: Series, k: Int) -> Function:
    """For each n, the bound on the chance of no return to 0 from so many open points."""
    start = potential(opened, eta, k, 0)
    return lambda n: divide(budget(start, eta, k, random_steps(p, step, n)) + 1, n - step + 1)


def dwindles(by: Proof, opened: Real, step: Int, eta: Real, p: Series, k: Int) -> None:
    def s(n: Int) -> Value:
        return total(1, n + 1, p)

    def random_share(n: Int) -> Value:
        return divide(s(n), n)

    by.have_all(1, None, lambda n: s(n) == s(n - 1) + p(n))
    by.use(random_share_vanishes, p, s)
    by.have(tends_to(random_share, 0))
    bound, each = no_return(opened, step, eta, p, k), 4 * wait(eta, majority(k))
    fixed = potential(opened, eta, k, 0) - each * s(step) + 1

    with show_limit(by, bound, 0) as margin:
        # From n = 2i on, the denominator is over n/2. Each term then gets half of the margin.
        finer = divide(margin, 4 * abs(each) + 1)
        by.have(finer > 0, since=[margin > 0], opaque=[each])
        rare, level = tail_within(by, random_share, 0, finer), divide(4 * abs(fixed), margin)
        start = maximum(2 * step + 1, floor(level) + 1)
        with show_eventually(
            by, near(bound, 0, margin), [rare, Tail(start, lambda n: n >= start)]
        ) as n:
            quarters = [4 * abs(each * s(n)) < margin * n, 4 * abs(fixed) < margin * n]
            by.have(quarters[0], since=[rare.holds(n), n >= 1, margin > 0], opaque=[each])
            by.have(quarters[1], since=[n > level, margin > 0], opaque=[fixed])
            top = budget(potential(opened, eta, k, 0), eta, k, random_steps(p, step, n)) + 1
            by.have(top == fixed + each * s(n), since=[n >= 1])
            facts = [*quarters, top == fixed + each * s(n), n >= 2 * step, step >= 0]
            by.have(near(bound, 0, margin)(n), since=facts, opaque=[top, fixed, each * s(n)])


IDLE = {"opened": 0, "step": 0, "eta": 1, "p": ZERO, "k": 1}


def has_no_other_limit(by: Proof) -> None:
    bound = no_return(**IDLE)

    by.have(tends_to(ZERO, 0))
    dwindles(by, **IDLE)
    with by.have_if(tends_to(bound, 1), False):
        far_out(by, [tail_within(by, bound, limit, Fraction(1, 2)) for limit in (0, 1)])


@claim(
    "active/prop-8.2/bound/vanishes",
    "If p_i → 0, then for any i and O the bound on the chance of no return tends to 0 with n.",
    evidence=[
        Smt(changing(limit=1).at(**IDLE).because(has_no_other_limit), dwindles, example=IDLE)
    ],
)
def the_chance_of_no_return_vanishes(
    opened: Real, step: Int, eta: Real, p: Series, k: Int, *, limit: int = 0
) -> Statement:
    return given(chances=are_chances(p), falls=tends_to(p, 0), a_step=step >= 0).then(
        tends_to(no_return(opened, step, eta, p, k), limit)
    )
