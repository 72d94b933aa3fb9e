"""A bound on the mean over one step of Algorithm 1, from bounds on each of its outcomes."""

from collections.abc import Callable
from fractions import Fraction

from learnlaws.proofs.active.attack.guarded import guarded
from learnlaws.proofs.active.attack.potential import a_query_labels_one_point
from learnlaws.proofs.active.attack.stepping import Outcomes, mixed
from learnlaws.proofs.active.one_neighbour.unfoldings import choice_is_allowed
from learnlaws.proofs.kernel import Int, Ints, Proof, Real, Reals, Statement, claim, given, without
from learnlaws.proofs.lemmas.bounds import sum_is_below_sums
from learnlaws.spec.active.gaps import unlabelled_count
from learnlaws.spec.active.outlook import (
    chosen,
    if_picked,
    one_step,
    over_labels,
)
from learnlaws.spec.active.pool import is_unlabelled, read_state
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    for_all,
    implies,
    indicator,
    length,
    total,
)


def stays_near(state: Ints, value: Outcomes, centre: Real, worst: Real) -> Function:
    """Whether a rank's value, for either label, is within `worst` of the centre."""
    return lambda rank: implies(
        is_unlabelled(state, rank), all_of(*(abs(value(rank, y) - centre) <= worst for y in (0, 1)))
    )


def have_mix(by: Proof, share: Value, centre: Value, *ends: tuple[Value, Value]) -> None:
    """Two values are within their bounds of a centre, and so is any weighted mean of them."""
    (x, for_x), (y, for_y) = ends
    by.have(
        abs((1 - share) * x + share * y - centre) <= (1 - share) * for_x + share * for_y,
        since=[abs(x - centre) <= for_x, abs(y - centre) <= for_y, between(0, share, 1)],
        opaque=[x, y, for_x, for_y],
    )


@claim(
    "active/alg-1/step-bound",
    "The mean over one step is as near a centre as the same mean of bounds on its outcomes.",
)
def a_step_averages_its_outcomes(
    state: Ints,
    active: Int,
    eta: Real,
    chance: Real,
    value: Outcomes,
    centre: Real,
    worst: Real,
    on_zero: Real,
    on_one: Real,
) -> Statement:
    return given(
        a_point_is_left=unlabelled_count(state) >= 1,
        chances=all_of(between(0, eta, 1), between(0, chance, 1)),
        chosen_zero=abs(value(active, 0) - centre) <= on_zero,
        chosen_one=abs(value(active, 1) - centre) <= on_one,
        picked=for_all(0, length(state), stays_near(state, value, centre, worst)),
    ).then(
        abs(one_step(state, active, eta, chance, value) - centre)
        <= mixed(eta, chance, worst, on_zero, on_one)
    )


@guarded(
    {"state": read_state("??"), "active": 0, "value": lambda rank, _: rank, "centre": 0}
    | {"eta": Fraction(1, 4), "chance": Fraction(1, 2), "on_zero": 0, "on_one": 0, "worst": 1},
    without("picked"),
    {"worst": 0},
    unfoldings=0,
).proves(a_step_averages_its_outcomes)
def _(
    by: Proof,
    state: Ints,
    active: Int,
    eta: Real,
    chance: Real,
    value: Outcomes,
    centre: Real,
    worst: Real,
    on_zero: Real,
    on_one: Real,
) -> None:
    size, picked = length(state), if_picked(state, eta, value)
    picks, left = total(0, size, picked), unlabelled_count(state)

    def is_left(rank: Int) -> Value:
        return indicator(is_unlabelled(state, rank))

    def bound_the_picks(side: int) -> Value:
        def below(rank: Int) -> Value:
            return side * picked(rank) <= side * centre * is_left(rank) + worst * is_left(rank)

        def at(by: Proof, rank: Int) -> None:
            near = stays_near(state, value, centre, worst)
            by.take(0, size, near, rank)
            by.have(below(rank), since=[near(rank), between(0, eta, 1)])

        by.have_all(0, size, below, at)
        by.use(sum_is_below_sums, 0, size, side, picked, side * centre, is_left, worst, is_left)
        return side * picks <= side * centre * left + worst * left

    facts = [*map(bound_the_picks, (1, -1)), left >= 1]
    by.have(abs(divide(picks, left) - centre) <= worst, since=facts)
    have_mix(by, eta, centre, (value(active, 0), on_zero), (value(active, 1), on_one))
    if_chosen = over_labels(eta, value, active), (1 - eta) * on_zero + eta * on_one
    have_mix(by, chance, centre, if_chosen, (divide(picks, left), worst))


def average_the_next_step(
    by: Proof,
    pool: Reals,
    state: Ints,
    chances: tuple[Value, Value],
    value: Function,
    centre: Value,
    bound: Callable[[int, int], Value],
    steps: Callable[[Proof, int, Value, int], None],
) -> Value:
    """Show `value(rank, answer)` within `bound(random, answer)` of the centre, for each query that
    can come next, by `steps(by, random, rank, answer)`. Return the bound that the mean then has.

    `chances` are η and p_i. The bound for a random step must not depend on the answer.
    """

    def either_answer(by: Proof, random: int, rank: Value) -> None:
        for answer in (0, 1):

            def at(by: Proof, answer: int = answer) -> None:
                by.use(a_query_labels_one_point, state, rank, answer)
                steps(by, random, rank, answer)

            near = abs(value(rank, answer) - centre) <= bound(random, answer)
            by.have_if(is_unlabelled(state, rank), near, at)

    by.use(choice_is_allowed, pool, state, 1)
    active, bounds = chosen(pool, state), (bound(1, 0), bound(0, 0), bound(0, 1))
    by.have(is_unlabelled(state, active))
    either_answer(by, 0, active)
    near = stays_near(state, value, centre, bound(1, 0))
    by.have_all(0, length(state), near, lambda by, rank: either_answer(by, 1, rank))
    by.use(a_step_averages_its_outcomes, state, active, *chances, value, centre, *bounds)
    return mixed(*chances, *bounds)
