"""The counting in the spec, against every tie-break listed."""

import random
from fractions import Fraction as F
from itertools import combinations, product

from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.learners.answers import (
    Neighbourhood,
    allows_mean,
    allows_shares,
    legal_votes,
    mean,
    shares,
)
from tests.spec.messages import assert_refusals

CLASSES = range(3)


def neighbourhoods(count):
    """Each with its labels and, under every tie-break, the weight of each class."""
    chance = random.Random(0)
    for _ in range(count):
        sure = {row: F(chance.randint(1, 6), 2) for row in range(chance.randint(0, 3))}
        tied, step = tuple(range(3, chance.randint(4, 8))), F(chance.randint(1, 3), 2)
        places, y = chance.randint(1, len(tied)), chance.choices(CLASSES, k=8)
        weightings = (sure | dict.fromkeys(rows, step) for rows in combinations(tied, places))
        tallies = {
            tuple(sum(w for row, w in weights.items() if y[row] == c) for c in CLASSES)
            for weights in weightings
        }
        yield Neighbourhood(sure, tied, places, step), y, tallies


def test_a_legal_vote_wins_under_some_tie_break():
    for near, y, tallies in neighbourhoods(60):
        assert legal_votes(near, y) == {c for t in tallies for c in CLASSES if t[c] == max(t)}


def test_a_class_loses_if_its_rivals_cannot_fill_the_places_without_passing_it():
    near = Neighbourhood({0: 1}, tied=(1, 2, 3), places=2)
    assert (legal_votes(near, "abbc"), legal_votes(near, "abbb")) == ({"a", "b", "c"}, {"b"})
    near = Neighbourhood({0: F(3, 2)}, tied=(1, 2, 3, 4), places=3)
    assert legal_votes(near, "abbcc") == {"b", "c"}


def test_legal_shares_come_from_one_tie_break():
    for near, y, tallies in neighbourhoods(8):
        whole, some = sum(min(tallies)), min(tallies)
        for steps in product((-1, 0, 1), repeat=3):
            tally = tuple(part + n * near.tied_weight for part, n in zip(some, steps, strict=True))
            observed = {c: tally[c] / whole for c in CLASSES if tally[c]}
            assert allows_shares(near, y, observed) == (tally in tallies)


def test_a_share_for_a_class_that_no_row_has_must_be_zero():
    near = Neighbourhood({0: 1})
    assert allows_shares(near, "a", {"a": 1, "z": 0})
    assert not allows_shares(near, "a", {"a": 1, "z": 1})


def test_a_class_that_is_left_out_has_a_share_of_zero():
    assert not allows_shares(Neighbourhood({0: 1, 1: 1}), "ab", {"a": 0.5})


def test_a_legal_mean_comes_from_some_tie_break():
    for near, y, tallies in neighbourhoods(12):
        whole, sums = sum(min(tallies)), {t[1] + 2 * t[2] for t in tallies}
        for total in (F(n, 2) for n in range(int(2 * min(sums)) - 1, int(2 * max(sums)) + 2)):
            assert allows_mean(near, y, total / whole) == (total in sums)


def test_a_legal_mean_of_tied_rows_is_a_subset_sum():
    targets = [F(n, 2) for n in (27, -8, 1, 3, 3, 64, 10)]
    for places in (1, 3, 5):
        near = Neighbourhood({}, tuple(range(7)), places)
        sums = set(map(sum, combinations(targets, places)))
        for total in sums | {total + F(1, 2) for total in sums} | {min(sums) - F(1, 4)}:
            assert allows_mean(near, targets, total / places) == (total in sums)


def test_no_tied_row_counts_twice():
    """Distinct powers of two add up to just the numbers with that many ones in binary."""
    near, powers = Neighbourhood({}, tuple(range(6)), 3), [2**row for row in range(6)]
    for total in range(64):
        assert allows_mean(near, powers, F(total, 3)) == (total.bit_count() == 3)


def test_many_tied_rows_are_decided_without_listing_the_subsets():
    near, even = Neighbourhood({}, tuple(range(48)), 24), [2 * (row % 4) for row in range(48)]
    assert allows_mean(near, even, F(70, 24))
    assert not allows_mean(near, even, F(71, 24))


def test_a_tolerance_reaches_both_ways_and_includes_its_ends():
    near, tenth = Neighbourhood({0: 1, 1: 1}), F(1, 10)
    for off, allowed in [(-2 * tenth, False), (-tenth, True), (tenth, True), (2 * tenth, False)]:
        assert allows_mean(near, [1, 3], 2 + off, tenth) is allowed
        assert allows_shares(near, "ab", {"a": F(1, 2) + off, "b": 0.5}, tenth) is allowed


def test_a_wide_tolerance_still_fills_no_more_or_fewer_places_than_there_are():
    near = Neighbourhood({}, (0, 1, 2, 3), 2)
    assert allows_shares(near, "aabb", {"a": 0.5, "b": 0.5}, 0.5)
    assert not allows_shares(near, "aabb", {"a": 1.5, "b": 1}, 0.5)
    assert not allows_shares(near, "aabb", {"a": -0.5, "b": 0}, 0.5)


def test_enclosed_weights_allow_whatever_they_do_not_rule_out():
    near = Neighbourhood({0: Enclosure(2, 4), 1: 3, 2: Enclosure(1, 2)})
    assert legal_votes(near, "abc") == {"a", "b"}
    assert allows_mean(near, [1, 0, 0], F(1, 3))
    assert not allows_mean(near, [1, 0, 0], F(9, 10))


def test_by_default_the_earliest_tied_rows_fill_the_places():
    near = Neighbourhood({3: 4}, tied=(0, 0, 2, 4), places=3, tied_weight=2)
    assert (near.is_empty, near.total) == (False, 10)
    assert near.settled() == {3: 4, 0: 4, 2: 2}
    assert near.settled([4, 2, 0]) == {3: 4, 0: 2, 2: 2, 4: 2}
    assert near.weights(5) == (F(2, 5), 0, F(1, 5), F(2, 5), 0)
    assert mean(near, [1, 99, 0.5, 5, 99]) == F(4 + 1 + 20, 10)
    assert shares(near, "azbaz") == {"a": F(4, 5), "b": F(1, 5)}


def test_an_empty_neighbourhood_has_no_vote_and_gives_zero():
    near = Neighbourhood({})
    assert (near.is_empty, near.weights(2), mean(near, [5])) == (True, (0, 0), 0)
    assert (legal_votes(near, "a"), shares(near, "a")) == (set(), {})
    for value, tolerance, allowed in [(0, 0, True), (1, 0, False), (1, 1, True)]:
        assert allows_mean(near, [5], value, tolerance) is allowed
        assert allows_shares(near, "a", {"a": value, "b": 0}, tolerance) is allowed


def test_a_wrong_call_names_its_cause():
    sure, tied = Neighbourhood({0: 1}), Neighbourhood({}, (0,), 1)
    assert_refusals(
        [
            ("targets must be a number, not 'a'", lambda: mean(sure, "a")),
            ("targets must be a number, not 'a'", lambda: allows_mean(sure, "a", 0)),
            ("targets must be a number, not 'a'", lambda: allows_mean(tied, "a", 0)),
            ("observed must be finite, not nan", lambda: allows_mean(sure, [0], float("nan"))),
            ("tolerance must not be negative, not -1", lambda: allows_mean(sure, [0], 0, -1)),
        ]
    )
