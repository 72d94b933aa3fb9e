"""Conditions 1 and 2 at full size: the search, the estimates, and the claims' hold on the specs."""

import math
from fractions import Fraction as F

import pytest

from learnlaws.impl.active.guarantees import estimate_guarantee, worst_placement
from learnlaws.proofs.active.averaging import nearest as nearest_claims
from learnlaws.spec.active import conditions
from learnlaws.spec.active.conditions import closed_forms, from_pairwise
from tests.kernel.samples import derivation_of

GRID = [F(i, 400) for i in range(401)]


def test_the_search_attains_the_closed_forms_where_no_enumeration_could():
    game = {"x": F(1, 2), "r": F(1, 10), "sample": [F(1, 2)] * 3 + [None] * 40, "support": GRID}
    found = worst_placement(conditions.nearest(7), **game, tries=10)
    assert found.weight == conditions.nearest_guarantee(3, 40, 7)
    w = conditions.kernel(F(1, 4), "triangular")
    found = worst_placement(from_pairwise(w), **game, tries=10)
    assert found.weight == conditions.pairwise_guarantee(3, 40, 1 - 4 * F(41, 400))
    assert conditions.guarantee(from_pairwise(w), **game | {"sample": found.points}) == found


def test_the_search_finds_the_nullifier():
    kept = [F(9, 20), F(1, 2), F(11, 20)]
    game = {"x": F(1, 2), "r": 1, "sample": kept + [None] * 20, "support": GRID}
    assert worst_placement(conditions.nullifying(1, F(1, 1000)), **game).weight == 0
    assert worst_placement(from_pairwise(conditions.histogram(1)), **game, tries=20).weight == 1


def test_the_search_climbs_to_a_placement_that_no_opening_has():
    def wants_both(x, points):
        halves = ((1,) in points) + ((3,) in points)
        return [F(2 - halves, 2)] + [0] * (len(points) - 1)

    found = worst_placement(wants_both, x=0, r=9, sample=[0, None, None], support=range(20))
    assert found.weight == 0


def test_the_mean_guarantee_rises_only_under_the_papers_schedule():
    def mean(k, n):
        return conditions.expected_nearest_guarantee(F(1, 2), k, "4/i", n)

    assert mean(2, 10) < mean(2, 50) < mean(2, 200) > 0.99
    assert mean(5, 10) > mean(25, 50) > mean(100, 200) < 0.1


def test_the_estimate_covers_the_exact_mean():
    game = {"weights": conditions.nearest(2), "r": 1, "p": "1/i", "n": 3, "support": [0, 1, 3]}
    estimate = estimate_guarantee(**game, runs=400, tries=27)
    assert estimate.low < conditions.expected_guarantee(**game) < estimate.high
    assert estimate.standard_error < 0.02


@pytest.mark.parametrize(
    ("w", "failing"),
    [
        (conditions.histogram("n^(-1/4)"), {}),
        (conditions.kernel("n^(-1/4)"), {}),
        (conditions.kernel("n^(-1/4)", "epanechnikov"), {}),
        (conditions.kernel("n^(-1/4)", "gaussian"), {"2": "doubtful", "2 repaired": "doubtful"}),
        (conditions.kernel("n^(-1/2)"), {"4": "doubtful"}),
        (conditions.kernel("1/n^2"), {"4": "unresolved"}),
        (lambda n, x, y: n * (abs(x[0] - y[0]) < n**-0.25), {"3": "doubtful"}),
        (lambda n, x, y: abs(1 - x[0] - y[0]) < n**-0.25 / 4, {"2 repaired": "doubtful"}),
    ],
)
def test_each_limit_item_can_fail_alone(w, failing):
    trends = conditions.locality_trends(w, p="1/sqrt(i)", support=GRID, queries=[F(1, 4)])
    assert {item: t.outcome for item, t in trends.items() if t.outcome != "supported"} == failing


def test_a_gaussians_underflow_is_no_shrinking_support():
    def bell(n, x, y):
        return math.exp(-500 * math.sqrt(n) * float(x[0] - y[0]) ** 2)

    trends = conditions.locality_trends(bell, p="1/2", support=GRID, queries=[F(1, 4)])
    assert trends["2"].outcome == trends["2 repaired"].outcome == "unresolved"


def test_a_wrong_closed_form_breaks_its_proof(monkeypatch):
    def too_generous(kept, free, k, can_leave):
        return closed_forms.nearest_guarantee(kept + 1, free - 1, k, can_leave=can_leave)

    monkeypatch.setattr(nearest_claims, "nearest_guarantee", too_generous)
    assert ": a step " in derivation_of(nearest_claims.nearest_guarantee_is_the_infimum).summary
