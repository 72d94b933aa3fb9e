"""Each measure of a state is within one kind of bound of its ideal, which is 1 − η or 0."""

from fractions import Fraction
from typing import NamedTuple

from learnlaws.proofs.active.attack.examples import grid, guarded
from learnlaws.proofs.active.attack.one_neighbour.borders import (
    borders_cover_little,
    the_largest_gap_is_short,
)
from learnlaws.proofs.active.attack.one_neighbour.potentials import crowding, is_sparse
from learnlaws.proofs.active.attack.states import counts
from learnlaws.proofs.active.attack.states.decomposition import allowances, zeros_cover_little
from learnlaws.proofs.active.attack.states.interior import interior_points_cover_little
from learnlaws.proofs.active.attack.states.listing import (
    labelled_points_increase,
    the_training_set_is_listed,
)
from learnlaws.proofs.active.attack.states.partition import (
    areas_are_fractions,
    two_groups_cover_everything,
)
from learnlaws.proofs.active.open_points import openness
from learnlaws.proofs.kernel import Int, Ints, Real, Reals, Theorem, claim, given, without
from learnlaws.proofs.lemmas.counting import largest_term_is_bounded
from learnlaws.proofs.lemmas.powers import powers_grow
from learnlaws.proofs.lemmas.sums import equal_terms_give_equal_sums, sum_is_non_negative
from learnlaws.spec.active.areas import area_where, is_placed, is_pool, predicts
from learnlaws.spec.active.gaps import labelled_count
from learnlaws.spec.active.layout import (
    labelled_ranks,
    labels_at,
    lists_the_labelled,
    overshoot,
    points_at,
    total_overshoot,
)
from learnlaws.spec.active.measures import (
    Measure,
    borders_open,
    flagged,
    gap_before,
    largest_gap,
    measured,
)
from learnlaws.spec.active.pool import is_interior, open_count, open_count_for, read_state
from learnlaws.spec.active.run_means import can_run
from learnlaws.spec.logic import (
    Value,
    all_of,
    between,
    choose,
    divide,
    entry,
    implies,
    in_range,
    indicator,
    length,
    maximum,
    negate,
)


class Flaws(NamedTuple):
    """What keeps a state from the ideal, or what one unit of each costs."""

    allowances: Value
    crowding: Value
    reach: Value
    sparse: Value


def costs(measure: Int, eta: Real) -> Flaws:
    border = Flaws(3, 1, 16, 1)
    table = {
        Measure.RISK: Flaws(*((1 - 2 * eta) * cost for cost in border)),
        Measure.INTERIOR_COVERAGE: Flaws(1, 0, 0, 0),
        Measure.OVER_FOUR_OPEN: Flaws(0, Fraction(1, 7), 0, 0),
        Measure.LARGEST_GAP: Flaws(1, 0, 2, 1),
        Measure.BORDER_COVERAGE: border,
    }
    return Flaws(*(entry(column, measure) for column in zip(*map(table.get, Measure), strict=True)))


def cost_of(flaws: Flaws, measure: Int, eta: Real) -> Value:
    return sum(cost * flaw for cost, flaw in zip(costs(measure, eta), flaws, strict=True))


def ideal(measure: Int, eta: Real) -> Value:
    return choose(measure == Measure.RISK, 1 - eta, 0)


def is_setting(measure: Int, eta: Real, threshold: Real, parts: Int) -> Value:
    """The standing hypothesis on η, and the ranges of the bounds' free parameters t and C."""
    free = all_of(between(0, threshold, 1), parts >= 1)
    return all_of(in_range(measure, 0, len(Measure)), eta > 0, 2 * eta < 1, free)


def flaws_of(pool: Reals, state: Ints, threshold: Real, parts: Int) -> Flaws:
    room = allowances(pool, labelled_count(state), threshold)
    return Flaws(room, crowding(state), divide(1, parts), indicator(is_sparse(pool, state, parts)))


SETTING = {"measure": Measure.RISK, "eta": Fraction(1, 4), "threshold": 0, "parts": 1}


@claim(
    "active/thm-5.11/decomposition",
    "In any state, the risk misses 1 − η by at most (1 − 2η)·(3A + G + 16/C), plus 1 − 2η if "
    "some point is 1/C from every label. Here A = (n + 1)t + W and G = 2^(O − 2) − 1, or 0. The "
    "same terms bound the section's other measures.",
    evidence=[
        guarded(
            SETTING | {"pool": grid(2), "state": read_state("0?")},
            without("a_setting"),
            {"eta": 1},
            unfoldings=0,
        )
    ],
)
def a_state_is_near_the_ideal(
    measure: Int, pool: Reals, state: Ints, eta: Real, threshold: Real, parts: Int
) -> Theorem:
    most = cost_of(flaws_of(pool, state, threshold, parts), measure, eta)
    by = yield given(
        a_setting=is_setting(measure, eta, threshold, parts),
        a_state=all_of(can_run(pool, state, 0), labelled_count(state) >= 1),
    ).then(abs(measured(measure, pool, state, eta) - ideal(measure, eta)) <= most)

    ranks, flaws = labelled_ranks(state), flaws_of(pool, state, threshold, parts)
    points, opened = points_at(pool, ranks), open_count(state)
    sparse = is_sparse(pool, state, parts)
    room, crowded, reach, _ = flaws
    n, over = labelled_count(state), total_overshoot(pool, threshold)
    by.use(the_training_set_is_listed)
    by.use(labelled_points_increase, ranks=ranks)
    by.have(all_of(lists_the_labelled(state, ranks), is_pool(points)))
    by.use(sum_is_non_negative, 0, length(pool) + 1, overshoot(pool, threshold))
    signs = all_of(room >= 0, n * threshold + over <= room, reach > 0)
    by.have(signs, since=[over >= 0, threshold >= 0, n >= 1, parts >= 1])

    # G is at least 1 from three open points on, and at least 7 from five on.
    for least in (0, 1, 3):
        by.use(powers_grow, 2, least, maximum(opened - 2, 0))
    counted = all_of(
        crowded >= 0, implies(opened > 2, crowded >= 1), implies(opened > 4, crowded >= 7)
    )
    by.have(counted)
    flags = openness(state), counts.openness(state, 1)
    by.use(equal_terms_give_equal_sums, 0, length(state), *flags)
    by.have(open_count_for(state, 1) == opened)

    def have_small(area: Value) -> Value:
        """An area is at most 1 anyway, so its own bound need only hold in a tidy state."""
        own = area <= 3 * room + 4 * reach * (2 + open_count_for(state, 1))
        tidy = all_of(negate(sparse), open_count_for(state, 1) <= 2)
        facts = [between(0, area, 1), implies(tidy, own), open_count_for(state, 1) == opened]
        small = between(0, area, cost_of(flaws, Measure.BORDER_COVERAGE, eta))
        by.have(small, since=[*facts, signs, counted], opaque=[room, reach])
        return small

    zero, one = (predicts(labels_at(state, ranks), 1, answer) for answer in (0, 1))
    inside, border = (flagged(kind, state, ranks) for kind in (is_interior, borders_open))
    for flag in (zero, inside, border):
        by.use(areas_are_fractions, points, 1, flag)
    by.use(two_groups_cover_everything, points, 1, zero, one)
    by.use(zeros_cover_little, ranks=ranks, k=1, reach=reach)
    by.use(interior_points_cover_little, ranks=ranks, t=threshold)
    by.use(borders_cover_little, ranks=ranks, reach=reach)
    by.use(the_largest_gap_is_short, ranks=ranks, reach=reach)

    with by.have_all(1, length(points), lambda i: gap_before(points)(i) <= 1) as i:
        for index in (i - 1, i):
            by.take(0, length(points), is_placed(points), index)
    by.use(largest_term_is_bounded, 1, length(points), gap_before(points), 1)

    zeros, ones, interior, borders = (area_where(points, 1, f) for f in (zero, one, inside, border))
    facts = [
        have_small(zeros),
        zeros + ones == 1,
        between(0, interior, room),
        between(0, largest_gap(points), choose(sparse, 1, room + 2 * reach)),
        have_small(borders),
    ]
    for fact in facts:
        by.have(fact)
    for each in Measure:
        known = [*facts, signs, counted, 2 * eta < 1]
        by.have(implies(measure == each, by.goal), since=known, opaque=[room, reach])
