from fractions import Fraction as F

import pytest

from learnlaws.spec.active import problems
from learnlaws.spec.active.problems import Problem
from tests.spec.messages import refusal

HALF, HAIR = F(1, 2), F(1, 10**6)
UNCOVERED = "pieces must cover [0, 1] from left to right, without gap or overlap"


def in_each_tenth(problem):
    """f at the start of each tenth, which must also be f just before its end."""
    starts = [problem.chance(F(i, 10)) for i in range(10)]
    assert starts == [problem.chance(F(i + 1, 10) - HAIR) for i in range(10)]
    return starts


def test_the_step_problems_are_as_described():
    assert in_each_tenth(problems.constant_noise()) == [F(1, 5)] * 10
    assert in_each_tenth(problems.constant_noise(0.25)) == [F(1, 4)] * 10
    assert in_each_tenth(problems.noise_free_regions()) == [0, 0, 1, 1, 0, 0, 0, 1, 1, 1]
    assert in_each_tenth(problems.hidden_cluster()) == [0, 1, 0, 0, HALF, HALF, 1, 1, 1, 1]


def test_smooth_noise_is_a_tent():
    assert [problems.smooth_noise().chance(F(i, 8)) * 10 for i in range(9)] == [
        *(1, 3, 5, 7, 9),
        *(7, 5, 3, 1),
    ]
    assert problems.smooth_noise(0).chance(HALF) == 1


@pytest.mark.parametrize(
    ("build", "risk", "pure", "jumps"),
    [
        (problems.constant_noise, F(1, 5), 0, []),
        (problems.noise_free_regions, 0, 1, [2, 4, 7]),
        (problems.smooth_noise, F(3, 10), 0, []),
        (problems.hidden_cluster, F(1, 10), F(4, 5), [1, 2, 4, 6]),
    ],
)
def test_risk_and_regularity_do_not_depend_on_the_dimension(build, risk, pure, jumps):
    for problem, dimension in ((build(), 1), (build(dimension=3), 3)):
        assert problem.dimension == dimension
        assert problem.bayes_risk == risk
        assert problems.pure_mass(problem) == pure
        assert [10 * level for level in problems.jumps(problem)] == jumps
        assert problems.is_noise_free(problem) == (pure == 1)
        assert problems.is_continuous(problem) == (not jumps)


@pytest.mark.parametrize(
    ("first", "last", "risk"),
    [
        (0, HALF, F(1, 4)),
        (HALF, 1, F(1, 4)),
        (1, F(3, 4), F(1, 8)),
        (0, 1, F(1, 4)),
        (F(1, 4), 1, F(1, 3) * F(3, 8) + F(2, 3) * F(1, 4)),  # it crosses a half at 1/3
    ],
)
def test_a_slope_is_never_pure(first, last, risk):
    slope = Problem([(0, 1, first, last)])
    assert slope.bayes_risk == risk
    assert problems.pure_mass(slope) == 0
    assert type(problems.pure_mass(slope)) is F


def test_the_level_is_the_largest_coordinate_to_the_power_of_the_dimension():
    assert Problem([(0, 1, 0, 1)], dimension=3).chance((0, HALF, 0.25)) == F(1, 8)


def test_a_problem_is_stored_exactly_and_can_be_hashed():
    problem = Problem([[0, 1, 0.25, 0.25]], dimension=2.0)
    assert {problem} == {problems.constant_noise(F(1, 4), dimension=2)}
    assert type(problem.dimension) is int


def test_the_label_is_one_for_noise_below_f():
    problem = problems.constant_noise(0.25)
    assert [problem.label(0, noise) for noise in (0, F(1, 4) - HAIR, 0.25)] == [1, 1, 0]


def test_the_bayes_label_of_a_fair_coin_is_zero():
    assert [problems.hidden_cluster().bayes_label(x) for x in (0, 0.5, 1)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("x", "r", "bounds"),
    [
        ((0, HALF), F(1, 4), (F(1, 16), F(9, 16))),
        ((F(1, 8), 0), F(1, 4), (0, F(9, 64))),
        ((1, 1), HALF, (F(1, 4), 1)),
    ],
)
def test_f_is_bounded_over_the_levels_that_a_cube_reaches(x, r, bounds):
    assert Problem([(0, HALF, 0, HALF), (HALF, 1, HALF, 1)], 2).chance_bounds(x, r) == bounds


def test_the_bounds_take_in_a_peak():
    assert problems.smooth_noise().chance_bounds(HALF, F(1, 4)) == (HALF, F(9, 10))


def test_a_ball_is_pure_until_it_touches_the_other_label():
    problem, tenth = problems.noise_free_regions(), F(1, 10)
    assert problems.is_pure_ball(problem, tenth, tenth - HAIR)
    assert not problems.is_pure_ball(problem, tenth, tenth)
    assert problems.is_pure_ball(problem, 8 * tenth, tenth)
    assert not problems.is_pure_ball(problem, 8 * tenth, tenth + HAIR)
    assert not problems.is_pure_ball(problems.constant_noise(), tenth, tenth)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((5,), "pieces must be a sequence, not 5"),
        (([(0, 1, 0)],), "each piece has 3 coordinates, not 4"),
        (([(0, 1, 0, 2)],), "pieces must lie in [0, 1], not 2"),
        (([],), UNCOVERED),
        (([(0, 0.5, 0, 0)],), UNCOVERED),
        (([(0.5, 1, 0, 0)],), UNCOVERED),
        (([(0, 0.25, 0, 0), (0.5, 1, 0, 0)],), UNCOVERED),
        (([(0, 0, 0, 0), (0, 1, 0, 0)],), UNCOVERED),
        (([(0, 1, 0, 0)], 0), "dimension must be at least 1, not 0"),
        (([(0, 1, 0, 0)], 101), "dimension must be at most 100, not 101"),
    ],
)
def test_a_wrong_problem_is_refused(arguments, message):
    assert refusal(Problem, *arguments) == message


def test_wrong_questions_are_refused():
    problem = problems.hidden_cluster(dimension=2)
    assert refusal(problem.chance, 0) == "x has 1 coordinates, not 2"
    assert refusal(problem.chance, (0, -1)) == "x must lie in the unit cube, not at (0, -1)"
    assert refusal(problem.chance_bounds, (0, 2), 1) == "x must lie in the unit cube, not at (0, 2)"
    assert refusal(problem.chance_bounds, (0, 0), 0) == "r must be above 0, not 0"
    assert refusal(problem.label, (0, 0), 2) == "noise must lie in [0, 1], not 2"
    for build in (problems.constant_noise, problems.smooth_noise):
        assert refusal(build, 2) == "eta must lie in [0, 1], not 2"
    for question in (problems.is_continuous, problems.is_noise_free):
        assert refusal(question, 5) == "problem must be a Problem, such as smooth_noise(), not 5"
