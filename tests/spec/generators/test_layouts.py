"""Each layout's outcomes, all of them, on the smallest grids that show its point."""

from fractions import Fraction as F
from itertools import product

from learnlaws.spec.generators import layouts
from learnlaws.spec.generators.layouts import Dice
from tests.spec.generators.dice import after, chances, outcomes, scripted, seeded
from tests.spec.messages import message


def grid(features, *coordinates):
    return set(product(coordinates, repeat=features))


def test_the_dice_are_fair_and_the_first_throw_is_the_simplest():
    assert chances(Dice.one, "aab") == {"a": F(2, 3), "b": F(1, 3)}
    assert chances(Dice.one_in, 4) == {False: F(3, 4), True: F(1, 4)}
    assert chances(Dice.within, 2) == dict.fromkeys(range(-2, 3), F(1, 5))
    assert [scripted(throw).within(2) for throw in range(5)] == [0, 1, -1, 2, -2]
    assert [scripted(throw).one_in(3) for throw in range(3)] == [False, False, True]


def test_every_layout_fills_its_shape_with_whole_numbers_in_rows_of_their_own():
    for layout, dice in product(layouts.LAYOUTS, seeded(3)):
        points = layout(dice, 5, 3, 8)
        assert [len(point) for point in points] == [3] * 5
        assert len(set(map(id, points))) == 5
        assert all(type(x) is int and abs(x) <= 10 for point in points for x in point)


def test_scattered_and_positive_points_reach_their_whole_grid():
    assert outcomes(layouts.scattered, 2, 2, 1) == grid(2, *grid(2, -1, 0, 1))
    assert outcomes(layouts.positive, 2, 2, 1) == grid(2, *grid(2, 0, 1))


def test_repeated_points_take_at_most_one_place_more_than_half_the_rows():
    for rows, most in [(1, 1), (3, 2), (4, 3)]:
        places = {len(set(points)) for points in outcomes(layouts.repeated, rows, 1, 1)}
        assert places == set(range(1, most + 1))
    counts = {len({x for (x,) in layouts.repeated(dice, 6, 1, 10**6)}) for dice in seeded(200)}
    assert counts == {1, 2, 3, 4}


def test_clusters_are_two_or_three_and_an_eighth_as_wide_as_the_spread():
    """The throws fix the number of centres, and put them at 100, 200 and perhaps 300."""
    for throws, centres in [((0, 199, 399), (100, 200)), ((1, 199, 399, 599), (100, 200, 300))]:
        near = {((centre + offset,),) for centre in centres for offset in range(-41, 42)}
        assert outcomes(after(throws, layouts.clustered), 1, 1, 320) == near


def test_mirrored_points_are_every_reflection_of_one():
    """The throws choose one place, (1, 2)."""
    reflections = {(a * x, b * y) for x, y in [(1, 2), (2, 1)] for a, b in grid(2, 1, -1)}
    law = chances(after((0, 1, 3), layouts.mirrored), 1, 2, 2)
    assert law == {(point,): F(1, 8) for point in reflections}


def test_a_lopsided_feature_is_constant_a_copy_sparse_or_narrow():
    """The throws choose the points (2, 3, 4) and (1, −1, 5), their last axis, and a constant −3."""
    law = chances(after((3, 5, 7, 1, 2, 9, 2, 6), layouts.lopsided), 2, 3, 5)
    last_features = [(-3, -3), (3, -1), (4, 0), (0, 1)]
    assert law == {((2, 3, a), (1, -1, b)): F(1, 4) for a, b in last_features}


def of_kind(kind, dice):
    """Dice on which the one ten-sided throw, for the kind of query, is fixed."""
    return Dice(lambda options: kind if options == 10 else dice.below(options))


def test_the_ends_of_the_sample_are_asked_about_more_often():
    law = chances(lambda dice: layouts.query(of_kind(0, dice), [[0], [1], [2], [3]], 0, 1))
    end, middle = F(1, 16) + F(7, 32), F(7, 32)
    assert law == {(0,): end, (1,): middle, (2,): middle, (3,): end}


def queries(kind, points, reach):
    """All the queries of one kind, made from the first point."""

    def make(dice):
        return after((0, 0), layouts.query)(of_kind(kind, dice), points, 1, reach)

    return outcomes(make)


def moved(point, *shifts):
    """The point, shifted along any one axis."""
    return {
        tuple(x + shift * (at == axis) for at, x in enumerate(point))
        for axis in range(len(point))
        for shift in shifts
    }


def test_each_kind_of_query():
    row, points = (12, 27), [[12, 27], [-30, 1]]
    assert queries(0, points, 7) == {row}
    assert queries(1, points, 7) == {row, (-9, 14)}
    assert queries(2, points, 7) == moved(row, 1, -1)
    assert queries(3, points, 7) == moved(row, 6, 7, 8, -6, -7, -8)
    assert queries(4, points, 7) == {(7, 27), (12, 21)}
    assert queries(5, points, 7) == {(44, 27), (-44, 27), (12, 41), (12, -41)}
    assert queries(6, points, 7) == {(0, 0), *product(range(10, 15), range(25, 30))}
    for kind in (7, 8, 9):
        assert queries(kind, points, 7) == grid(2, -2, -1, 0, 1, 2)


def test_most_queries_near_the_edge_are_exactly_on_it():
    law = chances(lambda dice: abs(layouts.query(of_kind(3, dice), [[0]], 1, 7)[0]))
    assert law == {6: F(1, 5), 7: F(3, 5), 8: F(1, 5)}


def test_a_reach_of_five_units_is_met_at_a_slant_as_three_and_four():
    slants = {(6, 0, 8), (-6, 0, 8), (8, 6, 0), (8, -6, 0), (0, 8, 6), (0, 8, -6)}
    assert queries(4, [[1, 1, 1]], 10) == {tuple(x + 1 for x in slant) for slant in slants}
    assert queries(4, [[0, 0]], 5) == {(3, 4), (-3, 4), (4, 3), (4, -3)}
    assert queries(4, [[13]], 10) == {(10,)}


def test_queries_stay_whole_and_leave_the_points_alone():
    points = [[3, 4], [0, 1]]
    for dice in seeded(60):
        assert [type(x) for x in layouts.query(dice, points, 4, 5)] == [int, int]
    assert points == [[3, 4], [0, 1]]


def classes(throws, points, count):
    return chances(after(throws, layouts.class_numbers), points, count)


def test_every_class_occurs_in_every_way():
    onto = {numbers for numbers in grid(4, 0, 1, 2) if len(set(numbers)) == 3}
    assert set(classes((0,), [[0]] * 4, 3)) == onto
    for dice in seeded(40):
        assert set(layouts.class_numbers(dice, layouts.scattered(dice, 5, 2, 3), 5)) == {*range(5)}


def test_imbalanced_classes_favour_one():
    """A row strays with chance 1/4, and then to the other class with chance 1/2."""
    law = classes((1, 1), [[0]] * 3, 2)
    two_strays = 3 * F(1, 8) ** 2 * F(7, 8) + F(1, 8) ** 3
    assert sum(chance for numbers, chance in law.items() if sum(numbers) == 1) == two_strays


def test_classes_may_follow_a_slope_exactly_or_with_noise():
    """The throws choose the slope (1, −2), along which the points lie at 1, −2, 3 and −1."""
    points = [[1, 0], [0, 1], [5, 1], [1, 1]]
    assert classes((2, 1, 4), points, 2) == {(1, 0, 1, 0): 1}
    assert classes((2, 1, 4), points, 4) == {(2, 0, 3, 1): 1}
    noisy = classes((3, 1, 4), points[:3], 2)
    assert noisy[0, 1, 1] < noisy[0, 0, 1] > F(11, 12) ** 3
    assert len(noisy) == 6


def test_points_of_unequal_lengths_are_not_cut_short():
    ragged = [[0, 0], [0]]
    assert "zip" in message(ValueError, layouts.query, scripted(0, 0, 0, 0, 1, 1), ragged, 1, 1)
    assert "zip" in message(ValueError, layouts.class_numbers, scripted(2), ragged, 2)
