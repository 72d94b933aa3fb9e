"""Propositions 8.2 and 5.5: for any fixed k, the number of open points keeps returning to 0."""

from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.active.attack.examples import QUARTER, harmonic
from learnlaws.proofs.active.attack.k_neighbours.drift import budget, tail_bound
from learnlaws.proofs.active.attack.k_neighbours.potential import (
    longer_runs_take_longer,
    potential,
    wait,
)
from learnlaws.proofs.active.attack.k_neighbours.returns import (
    no_return,
    returns_come_soon,
    the_chance_of_no_return_vanishes,
)
from learnlaws.proofs.active.attack.k_neighbours.simulations import (
    KEEPS_RETURNING,
    ONE_KEEPS_RETURNING,
)
from learnlaws.proofs.active.attack.k_neighbours.unfoldings import return_averages_the_next_step
from learnlaws.proofs.active.attack.states.counts import each_label_opens_two_at_most, openness
from learnlaws.proofs.active.attack.steps.standing import (
    ends_above,
    falls,
    is_standing,
    random_steps,
    show_ends_above,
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
from learnlaws.proofs.lemmas.limits import constant, identity
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.proofs.lemmas.tails import Tail, far_out, show_eventually, tail, tail_within
from learnlaws.spec.active.gaps import labelled_count
from learnlaws.spec.active.k_run_means import chance_of_return
from learnlaws.spec.active.pool import UNLABELLED, is_unlabelled, majority, open_count_for
from learnlaws.spec.active.run_means import can_run
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    between,
    divide,
    entry,
    for_all,
    for_all_reals,
    indicator,
    maximum,
    tabulate,
)

DoubleIntSeries: TypeAlias = Annotated[Any, Map((INTEGER, INTEGER), to=INTEGER)]


def situation(m: IntSeries, point: Function, label: Function, n: Int) -> tuple[Vector, Vector]:
    """The pool of the run with budget n, and its state after some fixed number of steps."""
    size = maximum(m(n), 0)
    return tabulate(size, lambda rank: point(n, rank)), tabulate(size, lambda rank: label(n, rank))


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
    'The paper says "infinitely often, with probability 1". But each n has a finite run of its '
    "own, so we read it as a limit in n, whatever the pools and whatever the first i steps did. No "
    "endless run is modelled, and nothing is derived of one."
)


def evenly(n: Int, rank: Int) -> Value:
    return divide(rank, n)


FRESH: dict[str, Any] = {"m": identity, "point": evenly, "label": constant(UNLABELLED), "step": 0}
EXAMPLE: dict[str, Any] = FRESH | {"eta": QUARTER, "p": harmonic}


def fresh_runs_start(by: Proof) -> None:
    """That even pools with nothing labelled meet the hypotheses."""
    is_standing(by)
    with by.have_all(1, None, is_a_start(**FRESH)) as n:
        pool, state = situation(identity, evenly, constant(UNLABELLED), n)

        def before(rank: Int) -> Function:
            return lambda other: entry(pool, other) < entry(pool, rank)

        def placed(rank: Int) -> Value:
            return all_of(between(0, entry(pool, rank), 1), for_all(0, rank, before(rank)))

        with by.have_all(0, n, placed) as rank:
            by.have(between(0, entry(pool, rank), 1), since=[n >= 1])
            with by.have_all(0, rank, before(rank)) as other:
                by.have(before(rank)(other), since=[other >= 0, other < rank, rank < n])
        by.use(sum_of_a_constant, 0, n, lambda rank: indicator(is_unlabelled(state, rank)), 1)


def no_chance_exceeds_one(by: Proof) -> None:
    chance = chances_of_return(**EXAMPLE, k=1)
    comes_within = ends_above(chance, 2)

    fresh_runs_start(by)
    with by.have_if(for_all_reals(comes_within), False):
        by.take_real(comes_within, QUARTER)
        likely = tail(by, lambda n: chance(n) >= 2 - QUARTER)
        n = far_out(by, [likely, Tail(1, is_a_start(**FRESH))])
        pool, state = situation(identity, evenly, constant(UNLABELLED), n)
        by.use(sum_of_a_constant, 0, n, openness(state, 1), 0)
        by.use(return_averages_the_next_step, pool, state, 0, n, QUARTER, harmonic, 1)


@claim(
    "active/prop-8.2",
    "Under the attack, with constant noise and p_i → 0, and for any fixed k, the number of open "
    "points keeps returning to 0: after any step i, the chance of a return by step n tends to 1.",
    reading=f"{RETURNS} It holds whenever p_i → 0. The paper's route is through Proposition 8.1, "
    "which is false.",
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
        for_all_reals(ends_above(chance, certainty))
    )

    most = no_return(2 * step, step, eta, p, k)
    by.use(the_chance_of_no_return_vanishes, 2 * step)

    with show_ends_above(by, chance, 1) as margin:
        started = Tail(step + 1, is_a_start(m, point, label, step))
        tails = [tail_within(by, most, 0, margin), started]
        with show_eventually(by, lambda n: chance(n) >= 1 - margin, tails) as n:
            pool, state = situation(m, point, label, n)
            opened = open_count_for(state, k)
            by.have(are_chances(p, n + 1))
            by.use(returns_come_soon, pool, state, n=n, streak=0)
            by.use(each_label_opens_two_at_most, state, stop=m(n))
            funds = budget(potential(opened, eta, k, 0), eta, k, random_steps(p, step, n))
            allowed = tail_bound(indicator(opened != 0), funds, n - step)
            by.use(longer_runs_take_longer, eta, 0, majority(k))
            facts = [opened <= 2 * step, wait(eta, majority(k)) >= 0, n > step]
            by.have(allowed <= abs(most(n)), since=facts)


@claim(
    "active/prop-5.5",
    "Under the attack, with constant noise and p_i → 0, the number of open points keeps returning "
    "to 0: after any step i, the chance of a return by step n tends to 1.",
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
