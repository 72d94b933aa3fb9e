from fractions import Fraction as F

from learnlaws.spec.active import regression

NOISE = [(-3, F(1, 8)), (-1, F(1, 8)), (0, F(1, 2)), (2, F(1, 4))]


def test_noise_is_a_law_with_mean_zero():
    assert regression.is_centred_noise(NOISE)
    assert not regression.is_centred_noise([(0, F(1)), (1, F(0))])
    assert not regression.is_centred_noise([(0, F(1, 2))])
    assert not regression.is_centred_noise([(0, F(1, 2)), (1, F(1, 2))])


def test_a_value_of_size_c_is_not_above_it():
    assert [regression.chance_above(NOISE, c) for c in (0, 1, 3)] == [F(1, 2), F(3, 8), 0]


def test_the_error_mixes_the_mean_squares_on_each_side_of_c():
    small, large = F(1, 1 + 4), F(9 + 2 * 4, 1 + 2)
    assert regression.squared_error(NOISE, 1, F(1, 3)) == F(2, 3) * small + F(1, 3) * large


def test_the_passive_area_gives_the_variance():
    assert regression.squared_error(NOISE, 1, F(3, 8)) == regression.mean_square(NOISE) == F(9, 4)
