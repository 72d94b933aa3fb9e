"""The counting in the specs, against the literal definitions with every tie-break listed."""

from fractions import Fraction as F
from itertools import combinations, product

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from learnlaws.spec.enclosure import enclose
from learnlaws.spec.learners import answers, averaging, kernels
from learnlaws.spec.learners.histogram import Cells
from learnlaws.spec.learners.metrics import TrainingPoints, gauge, root
from learnlaws.spec.learners.neighbours import (
    are_nearest,
    k_nearest,
    nearest_weights,
    within_radius,
)

coordinates = st.integers(-4, 4).map(lambda i: F(i, 2))
points = st.tuples(coordinates, coordinates)
rows = st.lists(st.tuples(points, st.integers(0, 2)), min_size=1, max_size=7)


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

    assert near.weights(len(X)) == weightings[0]
    assert answers.legal_votes(near, y) == {c for s in shares for c in range(3) if s[c] == max(s)}
    for value in means | {F(i, 2 * k) for i in range(4 * k + 1)}:
        assert answers.allows_mean(near, y, value) == (value in means)
    grid = {(F(a, k), F(b, k), F(k - a - b, k)) for a, b in product(range(k + 1), repeat=2)}
    for share in shares | grid:
        assert answers.allows_shares(near, y, dict(enumerate(share))) == (share in shares)


@given(st.fractions(0, 10**6), st.integers(1, 7))
def test_roots_are_enclosed_and_exact_when_rational(number, degree):
    bounds = enclose(root(number, degree))
    assert bounds.lower**degree <= number <= bounds.upper**degree
    assert bounds.width < F(1, 10**40)
    assert root(number**degree, degree) == number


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
        for answer in (answers.legal_votes, answers.mean):
            assert answer(learner(weighted), y) == answer(learner(repeated), [y[i] for i in copies])


def test_hundreds_of_tied_rows_are_decided_by_counting():
    near = k_nearest(TrainingPoints([1] * 400).distances(0), 101)
    even = [2 * (row % 50) for row in range(400)]
    assert answers.allows_mean(near, even, F(5000, 101))
    assert not answers.allows_mean(near, even, F(1401, 101))


def test_a_data_frame_is_read_by_its_rows():
    assert TrainingPoints(pd.DataFrame([[5, 6], [7, 8]])).points == ((5, 6), (7, 8))
