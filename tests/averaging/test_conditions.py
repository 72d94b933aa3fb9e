"""Conditions 1 and 2 on the paper's weight functions, and on ones that break each item."""

import math
from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.impl.active.guarantees import estimate_guarantee, worst_placement
from learnlaws.proofs.active.averaging import condition_2
from learnlaws.proofs.active.averaging import nearest as nearest_claims
from learnlaws.proofs.kernel import Verdict, judge
from learnlaws.proofs.kernel.judging import examine
from learnlaws.spec.active import conditions
from learnlaws.spec.active.conditions import closed_forms, from_pairwise
from learnlaws.spec.active.conditions.locality import Window
from learnlaws.spec.learners import kernels
from learnlaws.spec.learners.metrics import distance, read_points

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


def test_an_irrational_schedule_gives_a_tight_enclosure():
    mean = conditions.expected_histogram_guarantee(F(1, 8), "1/sqrt(i)", 500)
    missed = math.prod(1 - i**-0.5 / 8 for i in range(1, 501))
    assert float(mean) == pytest.approx(1 - missed, rel=1e-12)
    assert 0 < mean.width < 1e-30


def test_the_estimate_covers_the_exact_mean():
    game = {"weights": conditions.nearest(2), "r": 1, "p": "1/i", "n": 3, "support": [0, 1, 3]}
    estimate = estimate_guarantee(**game, runs=400, tries=27)
    assert estimate.low < conditions.expected_guarantee(**game) < estimate.high
    assert estimate.standard_error < 0.02


def test_the_shortfall_is_the_sum_over_all_outcomes():
    chances = [F(1, 2 * i) for i in range(1, 6)]
    for most in range(-1, 7):
        outcomes = (hits for hits in product((0, 1), repeat=5) if sum(hits) <= most)
        odds = ([q if hit else 1 - q for q, hit in zip(chances, o, strict=True)] for o in outcomes)
        assert closed_forms.shortfall(lambda i: F(1, i), F(1, 2), 5, most) == sum(
            map(math.prod, odds)
        )


@given(st.lists(st.integers(0, 3), min_size=4, max_size=4), st.integers(1, 3), st.booleans())
@settings(max_examples=30)
def test_every_pairwise_weight_meets_item_1(table, n, in_floats):
    exact = from_pairwise(lambda n, x, y: table[int(y[0])])
    weights = (lambda x, points: list(map(float, exact(x, points)))) if in_floats else exact
    assert conditions.interference(weights, n=n, support=range(4), x=0) is None


@pytest.mark.parametrize("profile", ["box", "tricube", "gaussian"])
def test_kernels_meet_item_1(profile):
    weights = from_pairwise(conditions.kernel(1, profile))
    assert conditions.interference(weights, n=2, support=[(0, 0), (0.5, 0.5), (3, 0)]) is None


def test_a_narrow_gaussian_meets_item_1():
    weights = from_pairwise(conditions.kernel(F(1, 30), "gaussian"))
    assert conditions.interference(weights, n=2, support=[0, 1]) is None


def softened(x, points):
    """Each row has weight in every sample, but the ratios depend on the others."""
    raw = [1 + distance(x, point) * max(points)[0] for point in points]
    return [weight / sum(raw) for weight in raw]


@pytest.mark.parametrize(
    "weights",
    [
        conditions.nearest(2),
        conditions.nullifying(4, 0.5),
        softened,
        lambda x, points: [F(1, 2 * len(points))] * len(points),
    ],
)
def test_other_weights_fail_item_1_with_a_witness(weights):
    found = conditions.interference(weights, n=3, support=[0, 1, 2])
    assert tuple(weights(found.x, found.points)) == found.weights != found.expected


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


def test_a_slowly_summable_schedule_fails_item_4():
    trend = conditions.locality_trends(lambda n, x, y: 1, p="i^(-1.05)", support=[0, 1])["4"]
    assert trend.values[-1] > 1.5 * trend.values[0]
    assert trend.outcome == "doubtful"


@pytest.mark.parametrize(("r", "mass"), [(1, F(1, 2)), (2, 1)])
def test_the_mean_guarantee_takes_a_schedule_and_a_ball_of_any_mass(r, mass):
    literal = conditions.expected_guarantee(
        conditions.nearest("sqrt(n)"), x=0, r=r, p="1/i", n=4, support=[0, 2]
    )
    assert conditions.expected_nearest_guarantee(mass, "sqrt(n)", "1/i", 4) == literal


def test_one_placement_is_never_too_many():
    assert least(conditions.nearest(1), sample=[None] * 30, support=[0]).weight == 1


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=8))
def test_a_windows_diameter_is_its_longest_chord(support):
    points = read_points("support", support)
    window = Window.of(lambda n, x, y: 1, 1, points[0], points)
    assert float(window.diameter) == pytest.approx(
        max(math.dist(a, b) for a in support for b in support)
    )


def test_a_wrong_closed_form_breaks_its_proof(monkeypatch):
    def too_generous(kept, free, k, can_leave):
        return closed_forms.nearest_guarantee(kept + 1, free - 1, k, can_leave=can_leave)

    monkeypatch.setattr(nearest_claims, "nearest_guarantee", too_generous)
    assert judge(nearest_claims.nearest_guarantee_is_the_infimum).verdict is Verdict.OPEN


def test_a_kernel_that_reaches_too_far_breaks_its_proof(monkeypatch):
    monkeypatch.setattr(condition_2, "BOUNDED_PROFILES", {"box": lambda u: kernels.box(u / 2)})
    assert [each.verdict for each in examine(condition_2.BOX)] == [Verdict.SUPPORTED, Verdict.OPEN]


def least(weights, **changes):
    game = {"x": 0, "r": 1, "sample": [0, None], "support": [0, 2]}
    return conditions.guarantee(weights, **game | changes)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: least("3-NN"), "weights must be a function"),
        (lambda: least(lambda x, points: [1]), "weights must return 2 numbers"),
        (lambda: least(lambda x, points: {0: 1, 1: 0}), "weights must return 2 numbers"),
        (lambda: least(lambda x, points: [1, 1]), "weights must sum to at most 1"),
        (lambda: least(lambda x, points: [1, -1]), "a weight must not be negative"),
        (lambda: least(conditions.histogram(1)), "from_pairwise"),
        (lambda: least(from_pairwise(conditions.kernel(1, "gaussian")), x=999), "too small"),
        (lambda: least(conditions.nearest(1), r=0), "r must be above 0"),
        (lambda: least(conditions.nearest(1), support=[]), "support is empty"),
        (lambda: least(conditions.nearest(1), sample=[None] * 99), "search with worst_placement"),
        (lambda: conditions.interference(conditions.nearest(1), n=10**9, support=[0]), "smaller n"),
        (lambda: conditions.interference(None, n=1, support=[0]), "weights must be a function"),
        (lambda: conditions.locality_trends(conditions.nearest(1), p=1, support=[0]), "w must be"),
        (
            lambda: conditions.locality_trends(
                conditions.histogram(1), p=1, support=[0], sizes=[5]
            ),
            "sizes must be",
        ),
    ],
)
def test_wrong_calls_name_their_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()
