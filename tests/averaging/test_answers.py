"""The counting in the specs, against the literal definitions with every tie-break listed."""

import math
from fractions import Fraction as F
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.spec.enclosure import enclose
from learnlaws.spec.learners import answers, averaging, kernels
from learnlaws.spec.learners.histogram import Cells, histogram_weight
from learnlaws.spec.learners.metrics import TrainingPoints, distance, gauge, in_ball, root
from learnlaws.spec.learners.neighbours import (
    are_nearest,
    k_nearest,
    nearest_weights,
    within_radius,
)

coordinates = st.integers(-4, 4).map(lambda i: F(i, 2))
points = st.tuples(coordinates, coordinates)
rows = st.lists(st.tuples(points, st.integers(0, 2)), min_size=1, max_size=7)
metrics = st.sampled_from(["euclidean", "manhattan", "chebyshev", 3])


def every_weighting(X, query, k, weights):
    lengths = [gauge(x, query, "manhattan") for x in X]
    for chosen in combinations(range(len(X)), min(k, len(X))):
        if not are_nearest(chosen.__contains__, lengths, k):
            continue
        if weights == "uniform":
            yield nearest_weights(chosen.__contains__, len(X), k)
        elif any(lengths[row] == 0 for row in chosen):
            yield averaging.normalised([i in chosen and d == 0 for i, d in enumerate(lengths)])
        else:
            yield averaging.normalised([(i in chosen) / d for i, d in enumerate(lengths)])


@given(rows, points, st.integers(1, 8), st.sampled_from(["uniform", "distance"]))
def test_legal_answers_are_those_of_some_tie_break(rows, query, k, weights):
    X, y = zip(*rows, strict=True)
    near = k_nearest(TrainingPoints(X).distances(query, "manhattan"), k, weights)
    weightings = list(every_weighting(X, query, k, weights))
    shares = {
        tuple(averaging.weight_in_ball(W, lambda i, c=c: y[i] == c) for c in range(3))
        for W in weightings
    }
    means = {averaging.weighted_sum(W, y) for W in weightings}
    binary = [label % 2 for label in y]

    assert near.weights(len(X)) == weightings[0]
    assert answers.legal_votes(near, y) == {c for s in shares for c in range(3) if s[c] == max(s)}
    assert answers.extreme_means(near, y) == (min(means), max(means))
    assert answers.legal_predictions(near, binary) == {
        averaging.classify(W, binary) for W in weightings
    }
    for value in means | {F(i, 2 * k) for i in range(4 * k + 1)}:
        assert answers.allows_mean(near, y, value) == (value in means)
    grid = {(F(a, k), F(b, k), F(k - a - b, k)) for a, b in product(range(k + 1), repeat=2)}
    for share in shares | grid:
        assert answers.allows_shares(near, y, dict(enumerate(share))) == (share in shares)


@given(rows, points, metrics, st.integers(0, 6))
def test_whole_number_distances_are_the_gauge(rows, query, metric, halves):
    X = [x for x, _ in rows]
    query, r = (query[0] + F(1, 3) * (halves % 2), query[1]), F(halves, 2)
    distances = TrainingPoints(X).distances(query, metric)
    assert [key * distances.unit for key in distances.keys.values()] == [
        gauge(x, query, metric) for x in X
    ]
    assert distances.within(r) == [i for i, x in enumerate(X) if in_ball(x, query, r, metric)]


@given(st.fractions(0, 10**6), st.integers(1, 7))
def test_roots_are_enclosed_and_exact_when_rational(number, degree):
    bounds = enclose(root(number, degree))
    assert bounds.lower**degree <= number <= bounds.upper**degree
    assert bounds.width < F(1, 10**40)
    assert root(number**degree, degree) == number


@given(rows, points, metrics, st.sampled_from(kernels.KERNELS))
def test_a_window_follows_its_formula(rows, query, metric, kernel):
    formulas = {
        "gaussian": lambda u: math.exp(-u * u / 2),
        "box": lambda u: float(u <= 1),
        "triangular": lambda u: max(1 - u, 0),
        "epanechnikov": lambda u: max(1 - u * u, 0),
        "tricube": lambda u: max(1 - u**3, 0) ** 3,
    }
    X = [x for x, _ in rows]
    raw = [formulas[kernel](float(distance(x, query, metric)) / 2) for x in X]
    for given_as in (kernel, formulas[kernel]):
        weights = kernels.window(TrainingPoints(X).distances(query, metric), 2, given_as).weights(
            len(X)
        )
        assert list(map(float, weights)) == pytest.approx([w / (sum(raw) or 1) for w in raw])


@given(rows, points, st.lists(st.integers(0, 3), min_size=7, max_size=7))
def test_a_whole_sample_weight_is_repetition(rows, query, masses):
    X, y = zip(*rows, strict=True)
    copies = [row for row in range(len(X)) for _ in range(masses[row])]
    weighted, repeated = (
        TrainingPoints(X, masses[: len(X)]),
        TrainingPoints([X[row] for row in copies]),
    )
    for learner in (
        lambda s: k_nearest(s.distances(query, 1), 3, "distance"),
        lambda s: within_radius(s.distances(query, 1), 2, weights="distance"),
        lambda s: kernels.window(s.distances(query), 2, "epanechnikov"),
        lambda s: Cells(s, 2).neighbourhood(query),
    ):
        for answer in (answers.legal_votes, answers.extreme_means):
            assert answer(learner(weighted), y) == answer(learner(repeated), [y[i] for i in copies])


@given(rows, points)
def test_cells_hold_the_rows_with_histogram_weight(rows, query):
    X = [x for x, _ in rows]
    expected = averaging.normalised([histogram_weight(query, x, F(3, 2)) for x in X])
    assert Cells(TrainingPoints(X), F(3, 2)).neighbourhood(query).weights(len(X)) == expected


def test_a_float_width_means_its_binary_value():
    assert Cells(TrainingPoints([0.45, 0.55]), 0.1).neighbourhood(0.5).sure == {0: 1}


def test_an_empty_neighbourhood_predicts_0():
    near = within_radius(TrainingPoints([1]).distances(0), 1, closed=False)
    assert near.is_empty
    assert answers.prediction(near, [1]) == 0
    assert answers.legal_votes(near, [1]) == set()
    assert answers.allows_shares(near, [1], {1: 0})
    assert not answers.allows_shares(near, [1], {1: 1})


def test_a_distant_gaussian_query_follows_its_nearest_row():
    near = kernels.window(TrainingPoints([0, 1, 1]).distances(-(10**6)), 1)
    assert answers.legal_votes(near, "abb") == {"a"}


def test_a_symmetric_gaussian_vote_allows_both_classes():
    near = kernels.window(TrainingPoints([-2, -1, 1, 2]).distances(0), 1)
    assert answers.legal_votes(near, "aabb") == {"a", "b"}


def test_hundreds_of_tied_rows_are_decided_by_counting():
    near = k_nearest(TrainingPoints([1] * 400).distances(0), 101)
    even = [2 * (row % 50) for row in range(400)]
    assert answers.allows_mean(near, even, F(5000, 101))
    assert not answers.allows_mean(near, even, F(1401, 101))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TrainingPoints([(0, 1), (2,)]), r"points\[1\] has 1 coordinates, not 2"),
        (lambda: TrainingPoints([float("nan")]), "must be finite"),
        (lambda: TrainingPoints([0], [1, 1]), "sample_weight has 2 entries"),
        (lambda: TrainingPoints([0]).distances((0, 1)), "query has 2 coordinates"),
        (lambda: TrainingPoints([0]).distances(0, 1.5), "metric must be a whole number"),
        (
            lambda: k_nearest(TrainingPoints([0], [0.5]).distances(0), 1),
            "sample_weight must be a whole",
        ),
        (
            lambda: kernels.window(TrainingPoints([0]).distances(0), 1, lambda u: -1),
            "must not be negative",
        ),
    ],
)
def test_wrong_calls_name_their_cause(call, message):
    with pytest.raises(InputError, match=message):
        call()
