"""One step of Algorithm 1, on average: bounds on each outcome give a bound on the mean."""

import operator
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Proof,
    Real,
    Smt,
    Statement,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.proofs.lemmas.sums import combine, sum_is_monotone
from learnlaws.spec.active.gaps import unlabelled_count
from learnlaws.spec.active.pool import is_unlabelled
from learnlaws.spec.active.run_means import if_picked, one_step
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    choose,
    divide,
    for_all,
    implies,
    indicator,
    length,
    total,
)

OUTCOMES = (1, 0), (0, 0), (0, 1)
"""(Z, Y) of a random step, a chosen 0 and a chosen 1, as `mixed` takes them."""

Outcomes: TypeAlias = Annotated[Any, Map((INTEGER, INTEGER), REAL)]
"""A value for each rank that may be queried, and each label that it may get."""


def if_picked_at_random(state: Ints, holds: Function, rank: Int) -> Value:
    return implies(is_unlabelled(state, rank), all_of(holds(1, rank, 0), holds(1, rank, 1)))


def for_each_query(state: Ints, active: Int, holds: Function) -> Value:
    """Whether `holds(random, rank, answer)` for each query that a step can make."""
    picks = for_all(0, length(state), partial(if_picked_at_random, state, holds))
    return all_of(holds(0, active, 0), holds(0, active, 1), picks)


def have_for_each_query(
    by: Proof, state: Ints, active: Int, holds: Function, steps: Function
) -> None:
    """Prove `for_each_query` by taking `steps(random, rank, answer)` at an arbitrary query."""

    def for_both_labels(random: int, rank: Int) -> None:
        with by.have_all(0, 2, lambda y: holds(random, rank, y)) as y:
            steps(random, rank, y)

    for_both_labels(0, active)
    with by.have_all(0, length(state), partial(if_picked_at_random, state, holds)) as rank:
        both = all_of(holds(1, rank, 0), holds(1, rank, 1))
        with by.have_if(is_unlabelled(state, rank), both):
            for_both_labels(1, rank)


def mixed(eta: Real, chance: Real, if_random: Real, if_zero: Real, if_one: Real) -> Value:
    return chance * if_random + (1 - chance) * ((1 - eta) * if_zero + eta * if_one)


@claim(
    "active/alg-1/monotone",
    "A step whose three outcomes are smaller has a smaller mean.",
    evidence=[Smt(without("chances"))],
)
def outcomes_mix_monotonely(
    eta: Real, chance: Real, a: Real, b: Real, c: Real, over_a: Real, over_b: Real, over_c: Real
) -> Statement:
    return given(
        chances=all_of(between(0, eta, 1), between(0, chance, 1)),
        smaller=all_of(a <= over_a, b <= over_b, c <= over_c),
    ).then(mixed(eta, chance, a, b, c) <= mixed(eta, chance, over_a, over_b, over_c))


@claim(
    "active/alg-1/affine",
    "Outcomes that fall short of a level have a mean that falls short by the mean shortfall.",
    evidence=[Smt(changing(relation=operator.lt))],
)
def mixing_is_affine(
    eta: Real,
    chance: Real,
    level: Real,
    drop: Real,
    scale: Real,
    a: Real,
    b: Real,
    c: Real,
    *,
    relation: Function = operator.eq,
) -> Statement:
    mean = mixed(eta, chance, level - drop - scale * a, level - scale * b, level - scale * c)
    return given().then(relation(mean, level - drop * chance - scale * mixed(eta, chance, a, b, c)))


@claim(
    "active/alg-1/mean",
    "A step's mean, times any factor, is at least the mean of bounds on its three outcomes.",
    evidence=[Smt(without("bounds"), unfoldings=0)],
)
def a_step_averages_its_bounds(
    state: Ints,
    active: Int,
    eta: Real,
    chance: Real,
    value: Outcomes,
    sign: Real,
    if_random: Real,
    if_zero: Real,
    if_one: Real,
) -> Theorem:
    def bounded(random: int, rank: Int, answer: int) -> Value:
        return sign * value(rank, answer) >= (
            if_random if random else if_one if answer else if_zero
        )

    mean = mixed(eta, chance, if_random, if_zero, if_one)
    by = yield given(
        chances=all_of(between(0, eta, 1), between(0, chance, 1)),
        a_point_is_left=unlabelled_count(state) >= 1,
        bounds=for_each_query(state, active, bounded),
    ).then(sign * one_step(state, active, eta, chance, value) >= mean)

    def is_left(rank: Int) -> Value:
        return indicator(is_unlabelled(state, rank))

    def least(rank: Int) -> Value:
        return choose(is_unlabelled(state, rank), if_random, 0)

    def signed(rank: Int) -> Value:
        return sign * picks(rank)

    size, picks, left = length(state), if_picked(state, eta, value), unlabelled_count(state)
    with by.have_all(0, size, lambda rank: least(rank) <= signed(rank)) as rank:
        both = (implies(is_left(rank) == 1, sign * value(rank, y) >= if_random) for y in (0, 1))
        by.have(least(rank) <= signed(rank), since=[between(0, eta, 1), *both])
    by.use(sum_is_monotone, 0, size, least, signed)
    combine(by, 0, size, least, (if_random, is_left))
    combine(by, 0, size, signed, (sign, picks))
    picked = total(0, size, picks)
    at_random = sign * divide(picked, left)
    by.have(at_random >= if_random, since=[sign * picked >= if_random * left, left >= 1])
    outcomes = at_random, sign * value(active, 0), sign * value(active, 1)
    by.use(outcomes_mix_monotonely, eta, chance, if_random, if_zero, if_one, *outcomes)
    ordered = mean <= mixed(eta, chance, *outcomes)
    by.have(by.goal, since=[ordered], opaque=[divide(picked, left), mean])


def have_near_mean(
    by: Proof,
    state: Ints,
    active: Int,
    chances: tuple[Real, Real],
    value: Outcomes,
    centre: Real,
    misses: Sequence[Real],
) -> Value:
    """If the `OUTCOMES` are within their `misses` of a centre, the step's mean is within the mean
    miss, which is returned. `chances` are η and p_i."""
    mean, most = one_step(state, active, *chances, value), mixed(*chances, *misses)

    def miss_of(random: int, answer: Value) -> Value:
        return misses[0] if random else choose(answer == 1, misses[2], misses[1])

    def is_near(random: int, rank: Value, answer: Value) -> Value:
        return abs(value(rank, answer) - centre) <= miss_of(random, answer)

    def is_bounded(sign: int, random: int, rank: Value, answer: Value) -> Value:
        return sign * value(rank, answer) >= sign * centre - miss_of(random, answer)

    # Left to itself, z3 finds this or not by the luck of its search order.
    def one_side(sign: int, random: int, rank: Value, _: Value) -> None:
        if random:
            by.take(0, length(state), partial(if_picked_at_random, state, is_near), rank)
        for answer in (0, 1):
            near, opaque = is_near(random, rank, answer), [value(rank, answer), centre, *misses]
            by.have(is_bounded(sign, random, rank, answer), since=[near], opaque=opaque)

    for sign in (1, -1):
        bounds = [sign * centre - miss for miss in misses]
        have_for_each_query(by, state, active, partial(is_bounded, sign), partial(one_side, sign))
        since = [by.use(a_step_averages_its_bounds, state, active, *chances, value, sign, *bounds)]
        by.have(sign * mean >= sign * centre - most, since=since, opaque=[mean, centre, *misses])
    return most
