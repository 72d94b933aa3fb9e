"""Windows whose gaps keep to their allowances, or pay a toll for the excess, cover little.

An inner window covers half of the gap before it and half of the gap after it.
"""

from learnlaws.proofs.active.attack.instances import grid, guarded
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Real,
    Reals,
    Series,
    Statement,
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


EVEN = {"points": grid(3), "allowed": lambda j: 0, "extra": lambda j: 1, "most": 1}


@claim("active/def-8.2/span", "Consecutive gaps span at most their allowances and their extras.")
def gaps_add_up(
    points: Reals, allowed: Series, extra: Series, most: Real, first: Int, last: Int
) -> Statement:
    own = allowed(last) - allowed(first)
    span = position(points, last) - position(points, first)
    return given(
        gaps=for_all(0, length(points) + 1, keeps_to(points, allowed, extra, most)),
        in_order=all_of(first >= -1, first <= last, last <= length(points)),
    ).then(all_of(own >= 0, span <= own + (last - first) * most))


@guarded(
    EVEN | {"first": 0, "last": 2},
    without("gaps"),
    {"most": 0},
    decreasing=lambda first, last: last - first,
).proves(gaps_add_up)
def _(by: Proof, points: Reals, allowed: Series, extra: Series, most: Real, last: Int) -> None:
    by.have(implies(last >= 0, keeps_to(points, allowed, extra, most)(last)))
    by.induction(last=last - 1)


@claim(
    "active/def-8.2/flagged-area/telescoping",
    "If each term is at most a rise plus a toll, the two end terms aside, so is their sum.",
)
def all_but_the_ends_telescope(
    size: Int, term: Series, level: Series, toll: Series, end: Real, stop: Int
) -> Statement:
    def bounded(j: Int) -> Value:
        at_an_end = choose(j == 0, end, 0) + choose(j == size - 1, end, 0)
        return term(j) <= level(j + 1) - level(j) + toll(j) + at_an_end

    ends = choose(stop > 0, end + choose(stop == size, end, 0), 0)
    return given(termwise=for_all(0, size, bounded), inside=between(0, stop, size)).then(
        total(0, stop, term) <= level(stop) - level(0) + total(0, stop, toll) + ends
    )


@guarded(
    {"size": 2, "term": abs, "level": abs, "toll": lambda j: 0, "end": 0, "stop": 2},
    without("termwise"),
    {"end": -1},
    decreasing=lambda stop: stop,
).proves(all_but_the_ends_telescope)
def _(by: Proof, stop: Int) -> None:
    by.induction(stop=stop - 1)


@claim(
    "active/def-8.2/flagged-area",
    "Windows that pay a toll for the extras of their two gaps cover at most three times the "
    "allowances, the tolls, and k + 1 extras at each end of [0, 1].",
)
def flagged_windows_cover_little(
    points: Reals, allowed: Series, extra: Series, most: Real, k: Int, flag: IntSeries, toll: Series
) -> Statement:
    def pays(window: Int) -> Value:
        extras = extra(window) + extra(window + k)
        return 2 * toll(window) >= choose(flag(window) == 1, extras, 0)

    windows, allowances = window_count(points, k), allowed(length(points)) - allowed(-1)
    return given(
        increasing=is_pool(points),
        enough_points=between(1, k, length(points)),
        gaps=for_all(0, length(points) + 1, keeps_to(points, allowed, extra, most)),
        tolls=for_all(0, windows, pays),
    ).then(
        area_where(points, k, flag) <= 3 * allowances + total(0, windows, toll) + 2 * (k + 1) * most
    )


@guarded(
    EVEN | {"k": 1, "flag": lambda j: 1, "toll": lambda j: 1},
    without("tolls"),
    {"toll": lambda j: -2},
    unfoldings=0,
).proves(flagged_windows_cover_little)
def _(
    by: Proof,
    points: Reals,
    allowed: Series,
    extra: Series,
    most: Real,
    k: Int,
    flag: IntSeries,
    toll: Series,
) -> None:
    size, windows = length(points), window_count(points, k)
    for first, last in ((-1, k), (k, size), (-1, k - 1), (size - k - 1, size), (size - k, size)):
        by.use(gaps_add_up, points, allowed, extra, most, first, last)
    by.use(gaps_add_up, points, allowed, extra, most, -1, size - k - 1)
    end = allowed(size) - allowed(-1) + (k + 1) * most
    by.have(all_of(end >= 0, covered(points, 0, k) <= end, covered(points, windows - 1, k) <= end))

    def level(window: Int) -> Value:
        return divide(allowed(window - 1) + allowed(window + k - 1), 2)

    def bounded(j: Int) -> Value:
        at_an_end = choose(j == 0, end, 0) + choose(j == windows - 1, end, 0)
        return term(j) <= level(j + 1) - level(j) + toll(j) + at_an_end

    def both_gaps(by: Proof, j: Int) -> None:
        by.have(all_of(*map(keeps_to(points, allowed, extra, most), (j, j + k))))

    term = share(points, k, flag)
    by.have_all(0, windows, bounded, both_gaps)
    by.use(all_but_the_ends_telescope, windows, term, level, toll, end, windows)
