"""Condition 1, and its closed forms against the literal infimum over all placements."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import Any

from hypothesis import strategies as st

from learnlaws.impl.active.guarantees import worst_placement
from learnlaws.proofs.kernel import Enumeration, Property, Statement, claim, definition, given
from learnlaws.spec.active import conditions
from learnlaws.spec.active.conditions.weights import Weights
from learnlaws.spec.learners.metrics import in_ball, read_points

# The query is 0, so the radii 1/2, 1 and 3 put one, two and all of these points in the ball.
SUPPORT = read_points("support", [0, 1, 3])
QUERY = SUPPORT[0]
RADII = (Fraction(1, 2), 1, 3)

PAIRWISE = {
    "narrow histogram": conditions.histogram(1),
    "histogram": conditions.histogram(2),
    "box": conditions.kernel(3),
    "epanechnikov": conditions.kernel(4, "epanechnikov"),
}
WEIGHTS: dict[str, Weights] = {
    "1-NN": conditions.nearest(1),
    "3-NN": conditions.nearest(3),
    "nullifying": conditions.nullifying(2, Fraction(1, 2)),
    **{name: conditions.from_pairwise(w) for name, w in PAIRWISE.items()},
}


def games(largest: int, **choices: Any) -> Iterator[dict[str, Any]]:
    """Every ball, and every multiset of up to `largest` kept and free points."""
    [(name, values)] = choices.items()
    for n, r, value in product(range(1, largest + 1), RADII, values):
        ball = [point for point in SUPPORT if in_ball(point, QUERY, r)]
        for sample in combinations_with_replacement([None, *ball], n):
            yield {name: value, "r": r, "sample": sample}


def literal(weights: Weights, r: Any, sample: Any) -> Any:
    return conditions.guarantee(weights, x=QUERY, r=r, sample=sample, support=SUPPORT).weight


def nearest_games(largest: int) -> Iterator[dict[str, Any]]:
    return games(largest, k=range(1, largest + 1))


def pairwise_games(largest: int) -> Iterator[dict[str, Any]]:
    return games(largest, estimator=PAIRWISE)


@claim(
    "active/cond-1/nearest/literal",
    "For k-NN, the closed form of g_n is the least weight over all placements.",
    evidence=[Enumeration(nearest_games, over="samples of up to {} points", up_to=3, thorough=5)],
)
def nearest_form_is_the_literal_infimum(k: int, r: Any, sample: Any) -> Statement:
    free = sample.count(None)
    can_leave = not all(in_ball(point, QUERY, r) for point in SUPPORT)
    closed = conditions.nearest_guarantee(len(sample) - free, free, k, can_leave=can_leave)
    return given().then(closed == literal(conditions.nearest(k), r, sample))


@claim(
    "active/cond-1/pairwise/literal",
    "For histograms and kernels, the closed form of g_n is the least weight over all placements.",
    evidence=[Enumeration(pairwise_games, over="samples of up to {} points", up_to=3, thorough=5)],
)
def pairwise_form_is_the_literal_infimum(estimator: str, r: Any, sample: Any) -> Statement:
    w = {point: PAIRWISE[estimator](len(sample), QUERY, point) for point in SUPPORT}
    outside = [w[point] for point in SUPPORT if not in_ball(point, QUERY, r)]
    closed = conditions.pairwise_guarantee(
        sum(w[point] for point in sample if point is not None),
        sample.count(None),
        max(outside, default=0),
        can_waste=bool(outside) or 0 in w.values(),
    )
    return given().then(closed == literal(WEIGHTS[estimator], r, sample))


def short_runs(longest: int) -> Iterator[dict[str, Any]]:
    for n, p in product(range(1, longest + 1), ("1/i", "1/(i+1)")):
        yield {"n": n, "p": p}


@claim(
    "active/cond-1/mean",
    "The closed forms of E g_n for k-NN and the histogram are the mean of the literal g_n.",
    evidence=[Enumeration(short_runs, over="runs of up to {} steps", up_to=3, thorough=4)],
)
def mean_forms_are_the_literal_means(n: int, p: str) -> Statement:
    def mean(weights: Weights) -> Any:
        return conditions.expected_guarantee(weights, x=QUERY, r=1, p=p, n=n, support=SUPPORT)

    nearest = conditions.expected_nearest_guarantee(Fraction(2, 3), 3, p, n)
    histogram = conditions.expected_histogram_guarantee(Fraction(1, 3), p, n)
    return given().then(
        (nearest, histogram) == (mean(WEIGHTS["3-NN"]), mean(WEIGHTS["narrow histogram"]))
    )


@definition(
    "active/cond-1",
    "Condition 1: g_n is the least weight that stays in a ball about the query, wherever the "
    "points that were not drawn at random into it are put. Its mean tends to 1 for every radius.",
    reading="The printed mean is conditional on H_n random points in the ball. That event is null "
    "while H_n > n. Since H_n/s_n → 0, its chance tends to 1 for every ball that has mass, so we "
    "take the plain mean E g_n.",
    evidence=[
        Property(
            {
                "estimator": st.sampled_from(sorted(WEIGHTS)),
                "r": st.sampled_from(RADII),
                "sample": st.lists(st.sampled_from([None, 0]), max_size=1).map(
                    lambda first: [*first, 0, None, None, None]
                ),
            },
            cases=25,
        )
    ],
)
def the_search_finds_the_infimum(estimator: str, r: Any, sample: Any) -> Statement:
    weights = WEIGHTS[estimator]
    found = worst_placement(weights, x=QUERY, r=r, sample=sample, support=SUPPORT, tries=20)
    return given().then(found.weight == literal(weights, r, sample))
