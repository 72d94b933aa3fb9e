"""The coverage decomposition: the area that predicts 0 is bounded by allowances and open points.

If a window predicts 0, neither gap beside it is sealed. So each holds no pool point, or holds an
open point next to the window.
"""

from functools import partial

from learnlaws.proofs.active.attack.examples import guarded, laid_out
from learnlaws.proofs.active.attack.states.counts import no_open_point_off_the_pool, openness
from learnlaws.proofs.active.attack.states.flagged_area import (
    covers_extras,
    flagged_windows_cover_little,
    keeps_to,
)
from learnlaws.proofs.active.attack.states.gaps import allowance, excess, gaps_are_short, is_covered
from learnlaws.proofs.active.attack.states.listing import labelled_points_increase
from learnlaws.proofs.active.attack.states.sealing import a_window_beside_a_seal_predicts_one
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Proof,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.counting import sum_over_some_places
from learnlaws.proofs.lemmas.sums import sum_is_linear
from learnlaws.spec.active.areas import area_where, predicts, window_count
from learnlaws.spec.active.layout import (
    labels_at,
    lists_the_labelled,
    points_at,
    rank_of,
    skips_none,
    total_overshoot,
)
from learnlaws.spec.active.pool import is_state, is_unlabelled, open_count_for
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    any_of,
    between,
    choose,
    entry,
    for_all,
    length,
    total,
)


def open_sides(state: Ints, ranks: Ints, k: Int, reach: Real) -> Function:
    """A penalty of twice the reach for each open point that lies just outside a window."""
    is_open = openness(state, k)
    return lambda window: (
        choose(is_open(entry(ranks, window, 0) - 1) == 1, 2 * reach, 0)
        + choose(is_open(entry(ranks, window + k - 1, 0) + 1) == 1, 2 * reach, 0)
    )


@claim(
    "active/def-8.2/tolls",
    "Each open point lies just outside at most two windows.",
    evidence=[guarded(laid_out("0?0") | {"k": 1, "reach": 1}, changing(times=3), unfoldings=0)],
)
def each_open_point_borders_two_windows(
    state: Ints, ranks: Ints, k: Int, reach: Real, *, times: int = 4
) -> Theorem:
    penalties = total(0, window_count(ranks, k), open_sides(state, ranks, k, reach))
    by = yield given(
        listed=lists_the_labelled(state, ranks), sizes=all_of(k >= 1, reach >= 0)
    ).then(penalties <= times * reach * open_count_for(state, k))

    windows, size, is_open = window_count(ranks, k), length(state), openness(state, k)

    def before(window: Int) -> Value:
        return entry(ranks, window) - 1

    def beyond(window: Int) -> Value:
        return entry(ranks, window + k - 1) + 1

    def is_open_at(place: Function) -> Function:
        return lambda window: is_open(place(window))

    left, right = is_open_at(before), is_open_at(beyond)
    sides = [total(0, windows, side) for side in (left, right)]
    by.use(no_open_point_off_the_pool)
    for place, side in zip((before, beyond), sides, strict=True):
        by.use(sum_over_some_places, -1, size + 1, is_open, windows, place)
        by.have(side <= open_count_for(state, k))
    penalty = open_sides(state, ranks, k, reach)

    def adds_up(j: Int) -> Value:
        return penalty(j) == 2 * reach * left(j) + 2 * reach * right(j)

    with by.have_all(0, windows, adds_up) as j:
        by.have(adds_up(j), since=[reach >= 0])
    by.use(sum_is_linear, 0, windows, penalty, 2 * reach, left, 2 * reach, right)
    summed = penalties == 2 * reach * sides[0] + 2 * reach * sides[1]
    few = (side <= open_count_for(state, k) for side in sides)
    by.have(by.goal, since=[summed, *few, reach >= 0])


def allowances(pool: Reals, n: Int, threshold: Real) -> Value:
    """The allowances of all the gaps among n labelled points."""
    return (n + 1) * threshold + total_overshoot(pool, threshold)


@claim(
    "active/def-8.2/allowances",
    "The allowances of the n + 1 gaps total (n + 1)t + W.",
    evidence=[Smt(without("one_pool"))],
)
def the_allowances_total(pool: Reals, state: Ints, ranks: Ints, threshold: Real) -> Statement:
    up_to = allowance(pool, state, ranks, threshold)
    return given(one_pool=length(pool) == length(state)).then(
        up_to(length(ranks)) - up_to(-1) == allowances(pool, length(ranks), threshold)
    )


@claim(
    "active/def-8.2/zeros-pay",
    "If a window predicts 0, an unlabelled point just outside it is open.",
    evidence=[Smt(without("listed"), unfoldings=0)],
)
def zeros_border_open_points(state: Ints, ranks: Ints, k: Int, reach: Real, window: Int) -> Theorem:
    extra = excess(state, ranks, reach)
    owed = choose(
        predicts(labels_at(state, ranks), k, 0)(window) == 1, extra(window) + extra(window + k), 0
    )
    by = yield given(
        a_state=is_state(state),
        listed=lists_the_labelled(state, ranks),
        a_window=all_of(k >= 1, between(0, window, length(ranks) - k)),
        a_reach=reach >= 0,
    ).then(open_sides(state, ranks, k, reach)(window) >= owed)

    sides = entry(ranks, window) - 1, entry(ranks, window + k - 1) + 1
    for gap, beside in zip((window, window + k), sides, strict=True):
        start, end = rank_of(state, ranks, gap - 1), rank_of(state, ranks, gap)
        by.fact(for_all(0, length(ranks) + 1, partial(skips_none, state, ranks)), gap)
        by.have(all_of(start >= -1, start < end, end <= length(state)))
        by.have(any_of(start + 1 == end, is_unlabelled(state, beside)))
    by.use(a_window_beside_a_seal_predicts_one)


def have_short_gaps(
    by: Proof, pool: Reals, state: Ints, ranks: Ints, reach: Real, threshold: Real
) -> tuple[Value, Function, Function, Value]:
    """Show that each gap keeps to its allowance and an extra, and return the terms that say so."""
    allowed, extra = allowance(pool, state, ranks, threshold), excess(state, ranks, reach)
    terms = points_at(pool, ranks), allowed, extra, 2 * reach
    by.use(the_allowances_total, pool, state, ranks, threshold)
    with by.have_all(0, length(ranks) + 1, keeps_to(*terms)) as index:
        by.use(gaps_are_short, pool, state, ranks, reach, threshold, index)
    return terms


@claim(
    "active/thm-5.12/decomposition",
    "If every pool point is within r of a labelled one, k-NN predicts 0 on an area of at most "
    "3·((n + 1)t + W) + 4r·(k + 1 + O), where W is the total by which spacings overshoot t.",
    reading="It holds in every state and for every t ≥ 0, so it needs no bound on O, nor the mean "
    "coverage of an interior point.",
    evidence=[Smt(without("covered"), unfoldings=0)],
)
def zeros_cover_little(
    pool: Reals, state: Ints, ranks: Ints, k: Int, reach: Real, threshold: Real
) -> Theorem:
    zeros = area_where(points_at(pool, ranks), k, predicts(labels_at(state, ranks), k, 0))
    by_open_points = 4 * reach * (k + 1 + open_count_for(state, k))
    by = yield given(
        covered=is_covered(pool, state, reach),
        a_state=is_state(state),
        listed=lists_the_labelled(state, ranks),
        enough_points=between(1, k, length(ranks)),
        a_threshold=threshold >= 0,
    ).then(zeros <= 3 * allowances(pool, length(ranks), threshold) + by_open_points)

    terms = points, _, extra, _ = have_short_gaps(by, pool, state, ranks, reach, threshold)
    flag, penalty = predicts(labels_at(state, ranks), k, 0), open_sides(state, ranks, k, reach)
    with by.have_all(0, window_count(points, k), covers_extras(penalty, flag, extra, k)) as j:
        by.use(zeros_border_open_points, window=j)
    by.use(labelled_points_increase)
    by.use(each_open_point_borders_two_windows)
    by.use(flagged_windows_cover_little, *terms, k, flag, penalty)
