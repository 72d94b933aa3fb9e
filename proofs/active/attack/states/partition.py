"""The windows of k consecutive points share out [0, 1], so the risk is a matter of area."""

from learnlaws.proofs.active.attack.examples import grid, guarded
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    IntSeries,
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
from learnlaws.proofs.lemmas.sums import sum_is_linear, sum_is_non_negative, sum_telescopes
from learnlaws.spec.active.areas import (
    area_predicted_one,
    area_where,
    covered,
    error_probability,
    handover,
    is_pool,
    predicts,
    share,
    window_count,
)
from learnlaws.spec.logic import Value, between, choose, entry, for_all, in_range, length, negate


def is_in_reach_of(points: Reals, window: Int, k: Int, x: Real) -> Value:
    return between(handover(points, window, k), x, handover(points, window + 1, k))


@claim(
    "active/def-8.2/nearest",
    "Between its two handovers, no point outside a window is nearer than a point inside it.",
    evidence=[Smt(without("between_handovers"))],
)
def a_window_holds_the_nearest(
    points: Reals, k: Int, window: Int, x: Real, inside: Int, outside: Int
) -> Statement:
    return given(
        increasing=is_pool(points),
        a_window=in_range(window, 0, window_count(points, k)),
        between_handovers=is_in_reach_of(points, window, k, x),
        in_it=in_range(inside, window, window + k),
        a_point=in_range(outside, 0, length(points)),
        not_in_it=negate(in_range(outside, window, window + k)),
    ).then(abs(x - entry(points, inside)) <= abs(x - entry(points, outside)))


@claim(
    "active/def-8.2/partition",
    "However the windows are put into two groups, the groups cover areas that sum to 1.",
    evidence=[Smt(without("split"))],
)
def two_groups_cover_everything(
    points: Reals, k: Int, first: IntSeries, second: IntSeries
) -> Theorem:
    def in_one_group(window: Int) -> Value:
        return choose(first(window) == 1, second(window) != 1, second(window) == 1)

    by = yield given(
        enough_points=between(1, k, length(points)),
        split=for_all(0, window_count(points, k), in_one_group),
    ).then(area_where(points, k, first) + area_where(points, k, second) == 1)

    def area(window: Int) -> Value:
        return covered(points, window, k)

    windows = window_count(points, k)
    by.use(sum_telescopes, 0, windows, area, lambda window: handover(points, window, k))
    by.use(sum_is_linear, 0, windows, area, 1, share(points, k, first), 1, share(points, k, second))


@claim(
    "active/def-8.2/area",
    "Any group of windows covers an area between 0 and 1.",
    evidence=[
        guarded(
            {"points": grid(3), "k": 1, "flag": lambda j: j},
            without("increasing"),
            {"points": (1, 1, 0)},
        )
    ],
)
def areas_are_fractions(points: Reals, k: Int, flag: IntSeries) -> Theorem:
    by = yield given(increasing=is_pool(points), enough_points=between(1, k, length(points))).then(
        between(0, area_where(points, k, flag), 1)
    )

    def rest(window: Int) -> Value:
        return choose(flag(window) == 1, 0, 1)

    by.have(for_all(0, window_count(points, k), lambda window: covered(points, window, k) >= 0))
    by.use(two_groups_cover_everything, first=flag, second=rest)
    for group in (flag, rest):
        by.use(sum_is_non_negative, 0, window_count(points, k), share(points, k, group))


@claim(
    "active/risk-identity",
    "Under constant noise, the risk of k-NN is η + (1 − 2η) × the area on which it predicts 1.",
    evidence=[Smt(changing(factor=1), unfoldings=0)],
)
def risk_is_affine_in_the_area(
    points: Reals, labels: Ints, eta: Real, k: Int, *, factor: int = 2
) -> Theorem:
    by = yield given(enough_points=between(1, k, length(points))).then(
        error_probability(points, labels, eta, k)
        == eta + (1 - factor * eta) * area_predicted_one(points, labels, k)
    )

    groups = predicts(labels, k, 0), predicts(labels, k, 1)
    by.use(two_groups_cover_everything, points, k, *groups)
    zeros, ones = (area_where(points, k, group) for group in groups)
    risk = error_probability(points, labels, eta, k)
    by.have(risk == eta + (1 - 2 * eta) * ones, since=[zeros + ones == 1])
