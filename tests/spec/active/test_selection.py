import math
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.spec.active import selection
from learnlaws.spec.enclosure import Enclosure


def test_the_scores():
    shares = [0.125, 0.5, 0.375, 0]
    assert selection.least_confidence(shares) == Fraction(1, 2)
    assert selection.margin(shares) == Fraction(7, 8)
    assert selection.margin([1]) == 0
    assert float(selection.entropy([0.25, 0.5, 0.25, 0])) == pytest.approx(1.5 * math.log(2))
    assert float(selection.vote_entropy("abac")) == pytest.approx(1.5 * math.log(2))


def test_a_top_batch_may_break_ties_either_way():
    legal = [b for b in combinations(range(4), 2) if selection.is_top([2, 1, 3, 2], b)]
    assert legal == [(0, 2), (2, 3)]
    assert [selection.is_top([0, 2], [0], slack) for slack in (1, 2)] == [False, True]
    assert all(selection.is_top([Enclosure(0, 2), 1], [index]) for index in (0, 1))


@given(st.lists(st.integers(0, 6), max_size=2), st.lists(st.integers(0, 6), min_size=3, max_size=5))
def test_a_batch_is_furthest_first_if_some_order_of_it_is(labelled, points):
    def is_greedy(order):
        for place, pick in enumerate(order):
            centres = labelled + [points[earlier] for earlier in order[:place]]
            room = [min((abs(x - centre) for centre in centres), default=0) for x in points]
            if room[pick] < max(room):
                return False
        return True

    for batch in combinations(range(len(points)), 3):
        expected = any(map(is_greedy, permutations(batch)))
        assert selection.is_furthest_first(labelled, points, batch) == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: selection.entropy([]), "must not be empty"),
        (lambda: selection.margin([2]), "probabilities"),
        (lambda: selection.vote_entropy([]), "must not be empty"),
        (lambda: selection.is_top([1, 2], [2]), "at most 1"),
        (lambda: selection.is_top([1, 2], [1, 1]), "repeat"),
        (lambda: selection.is_furthest_first([(0, 0)], [1, 2], [0]), "2 coordinates, not 1"),
        (lambda: selection.is_furthest_first([], range(20), range(13)), "at most 12"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
