import math
from fractions import Fraction as F

import pytest

from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.learners.answers import legal_votes
from learnlaws.spec.learners.kernels import KERNELS, profile, window
from learnlaws.spec.learners.metrics import TrainingPoints
from tests.spec.messages import assert_refusals

FORMULAS = {
    "gaussian": lambda u: math.exp(-u * u / 2),
    "box": lambda u: int(u <= 1),
    "triangular": lambda u: max(1 - u, 0),
    "epanechnikov": lambda u: max(1 - u * u, 0),
    "tricube": lambda u: max(1 - u**3, 0) ** 3,
}
LENGTHS = {
    "euclidean": math.hypot,
    "manhattan": lambda a, b: a + b,
    "chebyshev": max,
    3: lambda a, b: (a**3 + b**3) ** (1 / 3),
}


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_profile_follows_its_formula(kernel):
    for u in (0, F(1, 3), 1, F(3, 2)):
        assert float(profile(kernel)(u)) == pytest.approx(float(FORMULAS[kernel](u)), rel=1e-12)


def test_every_profile_is_exactly_one_at_the_query():
    assert [repr(profile(kernel)(0)) for kernel in KERNELS] == ["1"] * 5


def test_a_callers_profile_takes_a_float_and_is_read_exactly():
    weight = profile(lambda u: 0.1 if type(u) is float and u == 0.5 else 0)(F(1, 2))
    assert (weight, type(weight)) == (F(0.1), F)


@pytest.mark.parametrize("kernel", KERNELS)
def test_a_window_follows_its_formula(kernel):
    X, masses = [(1, 0.5), (0.5, 0.5), (2.5, 0), (1.5, 1), (3, 3)], [1, 3, 1, 2, 1]
    for metric, length in LENGTHS.items():
        raw = [m * FORMULAS[kernel](length(*x) / 2.5) for x, m in zip(X, masses, strict=True)]
        distances = TrainingPoints(X, masses).distances((0, 0), metric)
        for given_as in (kernel, FORMULAS[kernel]):
            near = window(distances, 2.5, given_as)
            assert list(map(float, near.weights(5))) == pytest.approx([w / sum(raw) for w in raw])


def test_a_window_lists_only_rows_that_have_weight():
    distances = TrainingPoints([1, 2, 3]).distances(0)
    assert window(distances, 2, "box").sure == {0: 1, 1: 1}
    for kernel in ("triangular", FORMULAS["triangular"]):
        assert window(distances, 2, kernel).sure == {0: F(1, 2)}


def test_an_epanechnikov_weight_is_exact_at_an_irrational_distance():
    [weight] = window(TrainingPoints([(1, 1)]).distances((0, 0)), 2, "epanechnikov").sure.values()
    assert (weight, type(weight)) == (F(1, 2), F)


def test_the_nearest_gaussian_weight_is_exactly_one():
    for metric in LENGTHS:
        near = window(TrainingPoints([(9, 9), (1, 2), (2, 1)]).distances((0, 0), metric), 1)
        assert [(near.sure[row], type(near.sure[row])) for row in (1, 2)] == [(1, F)] * 2
    assert window(TrainingPoints([]).distances(0), 1).is_empty


def test_the_gaussian_tail_is_only_bounded_past_twenty_widths():
    near = window(TrainingPoints([(0, 0), (20, 0), (20, 0.5)]).distances((0, 0)), 1)
    edge, beyond = near.sure[1], near.sure[2]
    assert float(edge.lower) == pytest.approx(math.exp(-200), rel=1e-12, abs=0)
    assert isinstance(beyond, Enclosure)
    assert (beyond.lower, beyond.upper) == (0, F(1, 10**86))
    assert edge.upper < beyond.upper


def test_a_distant_gaussian_query_follows_its_nearest_row():
    assert legal_votes(window(TrainingPoints([0, 1, 1]).distances(-(10**6)), 1), "abb") == {"a"}


def test_a_symmetric_gaussian_vote_allows_both_classes():
    assert legal_votes(window(TrainingPoints([-2, -1, 1, 2]).distances(0), 1), "aabb") == {"a", "b"}


def test_a_wrong_call_names_its_cause():
    one = TrainingPoints([0]).distances(0)
    unknown = "kernel must be one of gaussian, box, triangular, epanechnikov, tricube, not 'cosine'"
    assert_refusals(
        [
            ("h must be above 0, not 0", lambda: window(one, 0)),
            (unknown, lambda: window(one, 1, "cosine")),
            (unknown, lambda: profile("cosine")),
            (
                "the kernel's value must not be negative, not -1",
                lambda: window(one, 1, lambda u: -1),
            ),
            (
                "kernel must be a function of (u), not <built-in function divmod>",
                lambda: window(one, 1, divmod),
            ),
        ]
    )
