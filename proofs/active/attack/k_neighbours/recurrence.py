"""Propositions 8.2 and 5.5: for any fixed k, the number of open points keeps returning to 0."""

from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.active.attack.examples import QUARTER, harmonic
from learnlaws.proofs.active.attack.k_neighbours.backlog import backlog, backlogs_are_large, decay
from learnlaws.proofs.active.attack.k_neighbours.returns import (
    no_return,
    no_return_is_summable,
    rates,
    returns_come_soon,
)
from learnlaws.proofs.active.attack.k_neighbours.simulations import (
    KEEPS_RETURNING,
    ONE_KEEPS_RETURNING,
)
from learnlaws.proofs.active.attack.k_neighbours.unfoldings import return_averages_the_next_step
from learnlaws.proofs.active.attack.states.counts import each_label_opens_two_at_most, openness
from learnlaws.proofs.active.attack.steps.standing import (
    ALMOST_SURELY,
    even_pools_are_pools,
    evenly,
    falls,
    is_standing,
    pool_for,
)
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.kernel import (
    Grid,
    Int,
    IntSeries,
    Proof,
    Real,
    Series,
    Smt,
    Theorem,
    changing,
    claim,
    given,
)
from learnlaws.proofs.kernel.sorts import INTEGER, Map
from learnlaws.proofs.lemmas.limits import ZERO, constant, identity
from learnlaws.proofs.lemmas.powers import powers_grow
from learnlaws.proofs.lemmas.recurrences import are_non_negative, recurrences_are_affine
from learnlaws.proofs.lemmas.series import (
    complements_have_no_finite_sum,
    has_finite_sum,
    zeros_have_a_sum,
)
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.spec.active.gaps import labelled_count
from learnlaws.spec.active.k_run_means import chance_of_return
from learnlaws.spec.active.pool import UNLABELLED, is_unlabelled, open_count_for
from learnlaws.spec.active.run_means import can_run
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    for_all,
    indicator,
    length,
    power,
    tabulate,
)

DoubleIntSeries: TypeAlias = Annotated[Any, Map((INTEGER, INTEGER), to=INTEGER)]


def situation(m: IntSeries, point: Function, label: Function, n: Int) -> tuple[Vector, Vector]:
    """The pool of the run with budget n, and its state after some fixed number of steps."""
    pool = pool_for(m, point, n)
    return pool, tabulate(length(pool), lambda rank: label(n, rank))


def is_a_start(m: IntSeries, point: Function, label: Function, step: Int) -> Function:
    def holds(n: Int) -> Value:
        pool, state = situation(m, point, label, n)
        return all_of(m(n) >= n, can_run(pool, state, n - step), labelled_count(state) == step)

    return holds


def chances_of_return(
    m: IntSeries, point: Function, label: Function, step: Int, eta: Real, p: Series, k: Int
) -> Function:
    return lambda n: chance_of_return(*situation(m, point, label, n), step, n, eta, p, k)


RETURNS = (
    f"{ALMOST_SURELY} So for each i, all but finitely many runs return at step i or later, "
    "which is how we read “infinitely often”. That holds whatever the pools, and whatever the "
    "first i steps did."
)

FRESH: dict[str, Any] = {"m": identity, "point": evenly, "label": constant(UNLABELLED), "step": 0}
EXAMPLE: dict[str, Any] = FRESH | {"eta": QUARTER, "p": harmonic}


def fresh_runs_start(by: Proof) -> None:
    """That even pools with nothing labelled meet the hypotheses."""
    is_standing(by)
    with by.have_all(1, None, is_a_start(**FRESH)) as n:
        _, state = situation(identity, evenly, constant(UNLABELLED), n)
        by.use(even_pools_are_pools, n)
        by.use(sum_of_a_constant, 0, n, lambda rank: indicator(is_unlabelled(state, rank)), 1)


def no_chance_exceeds_one(by: Proof) -> None:
    chance = chances_of_return(**EXAMPLE, k=1)

    fresh_runs_start(by)
    with by.have_all(1, None, lambda n: ZERO(n) + (2 - chance(n)) == 1) as n:
        pool, state = situation(identity, evenly, constant(UNLABELLED), n)
        by.use(sum_of_a_constant, 0, n, openness(state, 1), 0)
        by.use(return_averages_the_next_step, pool, state, 0, n, QUARTER, harmonic, 1)
    zeros_have_a_sum(by)
    by.use(complements_have_no_finite_sum, ZERO, lambda n: 2 - chance(n))


@claim(
    "active/prop-8.2",
    "Under the attack, with constant noise and p_i → 0, and for any fixed k, the number of open "
    "points almost surely keeps returning to 0: for any step i, the chances of no return from "
    "step i to step n have a finite sum over n.",
    reading=f"{RETURNS} The paper's route is through Proposition 8.1, which is false.",
    evidence=[
        KEEPS_RETURNING,
        Smt(
            changing(certainty=2).at(**EXAMPLE, k=1).because(no_chance_exceeds_one),
            example=EXAMPLE | {"k": 3},
            example_steps=fresh_runs_start,
        ),
    ],
    limit=True,
    finding="gap",
    shown_by=["active/prop-8.1"],
)
def open_points_keep_returning(
    m: IntSeries,
    point: Grid,
    label: DoubleIntSeries,
    step: Int,
    eta: Real,
    p: Series,
    k: Int,
    *,
    certainty: int = 1,
) -> Theorem:
    chance = chances_of_return(m, point, label, step, eta, p, k)
    starts = for_all(step + 1, None, is_a_start(m, point, label, step))
    by = yield given(**falls(eta, p), neighbours=k >= 1, a_step=step >= 0, starts=starts).then(
        has_finite_sum(lambda n: certainty - chance(n), step + 1)
    )

    c, start = decay(eta, k), power(2, 2 * step)
    most, rate = no_return(start, step, c, p), rates(c, p)
    by.use(backlogs_are_large, 0, 0, 1, streak=0)
    by.use(powers_grow, 2, 0, 2 * step)
    with by.have_all(step + 1, None, lambda n: 1 - chance(n) <= most(n)) as n:
        by.fact("starts", n)
        pool, state = situation(m, point, label, n)
        opened = open_count_for(state, k)
        now = backlog(opened, 0, 1, eta, k, 0)
        by.have(all_of(are_chances(p, n + 1), are_non_negative(step, n, rate, ZERO)))
        by.use(each_label_opens_two_at_most, state, stop=m(n))
        by.use(powers_grow, 2, opened, 2 * step)
        by.have(now <= start)
        bounded = by.use(returns_come_soon, pool, state, n=n, streak=0)
        lines = (by.use(recurrences_are_affine, x, step, n, rate, ZERO) for x in (now, start))
        by.conclude(bounded, *lines, now <= start, opaque=[now])
    by.use(no_return_is_summable, lambda n: 1 - chance(n), start, c=c)


@claim(
    "active/prop-5.5",
    "Under the attack, with constant noise and p_i → 0, the number of open points almost surely "
    "keeps returning to 0: for any step i, the chances of no return from step i to step n have a "
    "finite sum over n.",
    reading=f"{RETURNS} Points are open as in Definition 8.1 at k = 1, which is proved to be "
    "Definition 5.1.",
    evidence=[
        ONE_KEEPS_RETURNING,
        Smt(
            changing(certainty=2).at(**EXAMPLE).because(no_chance_exceeds_one),
            example=EXAMPLE,
            example_steps=fresh_runs_start,
        ),
    ],
    limit=True,
    finding="gap",
    shown_by=["active/prop-5.5/ideal-walk"],
)
def so_they_do_for_one_neighbour(
    m: IntSeries,
    point: Grid,
    label: DoubleIntSeries,
    step: Int,
    eta: Real,
    p: Series,
    *,
    certainty: int = 1,
) -> Theorem:
    by = yield open_points_keep_returning.formal(
        m, point, label, step, eta, p, 1, certainty=certainty
    )

    by.use(open_points_keep_returning, k=1)
