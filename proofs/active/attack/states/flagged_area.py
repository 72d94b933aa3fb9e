"""A bound on the area that some flagged windows cover, from bounds on the gaps beside them.

An inner window covers half of the gap before it and half of the gap after it.
"""

from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Real,
    Reals,
    Series,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.spec.active.areas import area_where, covered, is_pool, share, window_count
from learnlaws.spec.active.gaps import position
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    choose,
    divide,
    for_all,
    implies,
    length,
    total,
)


def keeps_to(points: Reals, allowed: Series, extra: Series, most: Real) -> Function:
    """Whether the gap before a point is within its allowance and an extra of at most `most`."""

    def holds(index: Int) -> Value:
        gap = position(points, index) - position(points, index - 1)
        own = allowed(index) - allowed(index - 1)
        return all_of(own >= 0, between(0, extra(index), most), gap <= own + extra(index))

    return holds


def covers_extras(penalty: Series, flag: IntSeries, extra: Series, k: Int) -> Function:
    """Whether a window, if flagged, has a penalty of at least the mean extra of its two gaps."""
    return lambda j: 2 * penalty(j) >= choose(flag(j) == 1, extra(j) + extra(j + k), 0)


@claim(
    "active/def-8.2/span",
    "Consecutive gaps span at most their allowances and their extras.",
    evidence=[Smt(without("gaps"), decreasing=lambda first, last: last - first)],
)
def gaps_add_up(
    points: Reals, allowed: Series, extra: Series, most: Real, first: Int, last: Int
) -> Theorem:
    own = allowed(last) - allowed(first)
    span = position(points, last) - position(points, first)
    by = yield given(
        gaps=for_all(0, length(points) + 1, keeps_to(points, allowed, extra, most)),
        in_order=all_of(first >= -1, first <= last, last <= length(points)),
    ).then(all_of(own >= 0, span <= own + (last - first) * most))

    by.have(implies(last >= 0, keeps_to(points, allowed, extra, most)(last)))
    by.induction(last=last - 1)


@claim(
    "active/def-8.2/flagged-area/telescoping",
    "If each term is at most a rise plus a penalty, the two end terms aside, so is their sum.",
    evidence=[Smt(without("termwise"))],
)
def all_but_the_ends_telescope(
    size: Int, term: Series, level: Series, penalty: Series, end: Real, stop: Int
) -> Theorem:
    def bounded(j: Int) -> Value:
        at_an_end = choose(j == 0, end, 0) + choose(j == size - 1, end, 0)
        return term(j) <= level(j + 1) - level(j) + penalty(j) + at_an_end

    ends = choose(stop > 0, end + choose(stop == size, end, 0), 0)
    by = yield given(termwise=for_all(0, size, bounded), inside=between(0, stop, size)).then(
        total(0, stop, term) <= level(stop) - level(0) + total(0, stop, penalty) + ends
    )

    by.induction(stop=stop - 1)


@claim(
    "active/def-8.2/flagged-area",
    "Windows with a penalty for the extras of their two gaps cover at most three times the "
    "allowances, the penalties, and k + 1 extras at each end of [0, 1].",
    evidence=[Smt(without("penalties"), unfoldings=0)],
)
def flagged_windows_cover_little(
    points: Reals,
    allowed: Series,
    extra: Series,
    most: Real,
    k: Int,
    flag: IntSeries,
    penalty: Series,
) -> Theorem:

    windows, allowances = window_count(points, k), allowed(length(points)) - allowed(-1)
    by = yield given(
        increasing=is_pool(points),
        enough_points=between(1, k, length(points)),
        gaps=for_all(0, length(points) + 1, keeps_to(points, allowed, extra, most)),
        penalties=for_all(0, windows, covers_extras(penalty, flag, extra, k)),
    ).then(
        area_where(points, k, flag)
        <= 3 * allowances + total(0, windows, penalty) + 2 * (k + 1) * most
    )

    size = length(points)
    for first, last in ((-1, k), (k, size), (-1, k - 1), (size - k - 1, size), (size - k, size)):
        by.use(gaps_add_up, first=first, last=last)
    by.use(gaps_add_up, first=-1, last=size - k - 1)
    end = allowed(size) - allowed(-1) + (k + 1) * most
    by.have(all_of(end >= 0, covered(points, 0, k) <= end, covered(points, windows - 1, k) <= end))

    def level(window: Int) -> Value:
        return divide(allowed(window - 1) + allowed(window + k - 1), 2)

    def bounded(j: Int) -> Value:
        at_an_end = choose(j == 0, end, 0) + choose(j == windows - 1, end, 0)
        return term(j) <= level(j + 1) - level(j) + penalty(j) + at_an_end

    term = share(points, k, flag)
    with by.have_all(0, windows, bounded) as j:
        by.have(all_of(*map(keeps_to(points, allowed, extra, most), (j, j + k))))
    by.use(all_but_the_ends_telescope, windows, term, level, penalty, end, windows)
