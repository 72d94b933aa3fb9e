from fractions import Fraction as F
from functools import partial

from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.practical import linear
from learnlaws.spec.practical.linear import Linear
from tests.spec.messages import assert_refusals

HALF = F(1, 2)


def example():
    """f gives 1/2, 3 and −3, and ‖b‖² is 5. So the margins are 1/2, 3 and −3."""
    return Linear([2, -1], 3), Sample([[0, 2.5], [1, 2], [-2, 2]], [1, 1, 1], [2, 1, 3])


def test_a_linear_function_is_read_exactly():
    assert Linear([0.1, 2], 0.2)([3, 0.5]) == 3 * F(0.1) + 1 + F(0.2)
    assert Linear([3])([2]) == 6
    assert linear.steepness(Linear([3, -4], 7)) == 25


def test_a_margin_is_positive_on_the_right_side():
    sample = Sample([[3], [3]], [1, -1])
    assert [linear.margin(Linear([2]), sample, i) for i in (0, 1)] == [6, -6]
    assert [y for y in range(-2, 3) if linear.is_sign(y)] == [-1, 1]


def test_the_optimal_slack_is_the_least_that_is_feasible():
    for margin, least in [(-2, 3), (0, 1), (HALF, HALF), (1, 0), (F(3, 2), 0)]:
        assert linear.optimal_slack(margin) == least
        slacks = least - F(1, 4), least, least + F(1, 4)
        assert [linear.is_feasible_slack(margin, z) for z in slacks] == [False, True, True]
        assert [linear.is_optimal_slack(margin, z) for z in slacks] == [False, True, False]


def test_slacks_are_feasible_only_if_every_one_is():
    f, sample = example()
    assert linear.optimal_slacks(f, sample) == (HALF, 0, 4)
    assert linear.are_feasible(f, sample, [0.5, 0, 9])
    for slacks in ([0, 0, 4], [0.5, -1, 4], [0.5, 0, 3]):
        assert not linear.are_feasible(f, sample, slacks)


def test_the_svm_adds_the_mean_slack_to_the_penalty():
    f, sample = example()
    assert linear.svm_objective(f, sample, [1, 2, 5], 2) == 2 * 5 + F(2 + 2 + 15, 6)
    assert linear.svm_star_objective(f, sample, 2) == 2 * 5 + F(1 + 0 + 12, 6)


def test_the_tube_forgives_epsilon_of_each_residual():
    assert [linear.beyond_tube(r, 2) for r in (-5, -2, -1, 0, 2, 3)] == [3, 0, 0, 0, 0, 1]


def test_an_enclosure_that_starts_at_the_corner_of_a_loss_is_on_one_side_of_it():
    assert linear.optimal_slack(Enclosure(1, 2)) == 0
    beyond = linear.beyond_tube(Enclosure(1, 3), 1)
    assert (beyond.lower, beyond.upper) == (0, 2)


def test_svr_and_erm_add_up_their_losses():
    """The residuals are 1/2, −2 and 4."""
    f, sample = example()
    assert linear.svr_objective(f, sample, 1, 2) == (0 + 1 + 3 * 3) + 2 * 5
    assert linear.svr_objective(f, sample, 0, 2) == (1 + 2 + 3 * 4) + 2 * 5
    assert linear.erm_objective(f, sample) == linear.erm(sample).objective(f) == 1 + 2 + 3 * 4


def test_erm_reads_a_functions_floats_exactly():
    assert linear.erm_objective(lambda x: 0.1, Sample([["a"]], [1])) == 1 - F(0.1)


def test_the_problems_have_the_papers_objectives():
    f, sample = example()
    assert linear.svm_problem(sample, w=2).objective(f) == linear.svm_star_objective(f, sample, 2)
    for epsilon in (0, 1):
        papers = linear.svr_objective(f, sample, epsilon, 2)
        assert linear.svr_problem(sample, epsilon, lam=2).objective(f) == papers


def test_scikit_learns_c_only_rescales_the_objective():
    f, sample = example()
    svm, svr = (
        linear.svm_problem(sample, C=linear.svm_c(3, 6)),
        linear.svr_problem(sample, 1, C=linear.svr_c(3)),
    )
    assert 2 * 3 * svm.objective(f) == linear.svm_star_objective(f, sample, 3)
    assert 2 * 3 * svr.objective(f) == linear.svr_objective(f, sample, 1, 3)


def test_libraries_may_square_the_loss_and_penalise_the_intercept():
    f, sample = example()
    options, penalty = {"C": 10, "squared": True, "intercept_scaling": 1.5}, HALF * (5 + 2**2)
    assert linear.svm_problem(sample, **options).objective(f) == penalty + 10 * (HALF + 0 + 3 * 16)
    assert linear.svr_problem(sample, 1, **options).objective(f) == penalty + 10 * (0 + 1 + 3 * 9)


def test_the_hinge_takes_its_side_from_the_feedback():
    problem = linear.svm_problem(Sample([[0]], [-1], [3]), C=2)
    assert (problem.loss(-1, 2), problem.loss(-1, -2), problem.row_cost(0)) == (3, 0, 6)


def test_a_scaling_of_zero_means_no_intercept():
    for scaling, admitted in [(None, [True, True]), (1, [True, True]), (0, [True, False])]:
        problem = linear.svm_problem(Sample([[0]], [1]), w=1, intercept_scaling=scaling)
        assert [problem.admits(Linear([1], a)) for a in (0, 1)] == admitted


def test_a_wrong_function_or_sample_is_refused_by_every_formula():
    f, pair = Linear([1]), Sample([[-1], [1]], [-1, 1])
    for formula in (
        linear.optimal_slacks,
        lambda f, sample: linear.are_feasible(f, sample, [0, 0]),
        lambda f, sample: linear.svm_objective(f, sample, [0, 0], 1),
        lambda f, sample: linear.svm_star_objective(f, sample, 1),
        lambda f, sample: linear.svr_objective(f, sample, 0, 1),
        lambda f, sample: linear.svm_problem(sample, w=1, intercept_scaling=1).objective(f),
    ):
        assert_refusals(
            [
                ("f must be a Linear, not 3", partial(formula, 3, pair)),
                ("slope has 2 values for 1 features", partial(formula, Linear([1, 2]), pair)),
                ("sample must be a Sample, not []", partial(formula, f, [])),
            ]
        )


def test_a_wrong_call_names_its_cause():
    f, pair, nan = Linear([1]), Sample([[-1], [1]], [-1, 1]), float("nan")
    bits, text = Sample([[0], [1]], [1, 0]), Sample([[0]], ["a"])
    no_sign, no_number = (
        "feedback[1] must be -1 or 1, not 0",
        "feedback[0] must be a number, not 'a'",
    )
    assert_refusals(
        [
            ("slope[0] must be finite, not nan", lambda: Linear([nan])),
            ("intercept must be finite, not nan", lambda: Linear([1], nan)),
            ("x[0] must be a number, not 'a'", lambda: f(["a"])),
            ("slope has 1 values for 2 features", lambda: f([1, 2])),
            (no_sign, lambda: linear.optimal_slacks(f, bits)),
            (no_sign, lambda: linear.are_feasible(f, bits, [0, 0])),
            (no_sign, lambda: linear.svm_problem(bits, w=1)),
            ("slacks has 1 values for 2 rows", lambda: linear.svm_objective(f, pair, [0], 1)),
            ("slacks must be a sequence, not 0", lambda: linear.svm_objective(f, pair, 0, 1)),
            ("w must be above 0, not 0", lambda: linear.svm_star_objective(f, pair, 0)),
            ("lam must be above 0, not 0", lambda: linear.svr_objective(f, pair, 0, 0)),
            ("epsilon must not be negative, not -1", lambda: linear.svr_objective(f, pair, -1, 1)),
            (no_number, lambda: linear.svr_objective(f, text, 0, 1)),
            (no_number, lambda: linear.erm_objective(f, text)),
            (no_number, lambda: linear.erm(text)),
            ("f must be a function of (x), not 3", lambda: linear.erm_objective(3, pair)),
            ("f(x) must be finite, not nan", lambda: linear.erm_objective(lambda x: nan, pair)),
            ("sample must be a Sample, not []", lambda: linear.erm_objective(f, [])),
            ("sample must be a Sample, not []", lambda: linear.erm([])),
            ("give exactly one of w and C", lambda: linear.svm_problem(pair, w=1, C=1)),
            ("give exactly one of lam and C", lambda: linear.svr_problem(pair, 0)),
            ("w must be above 0, not 0", lambda: linear.svm_problem(pair, w=0)),
            ("C must be above 0, not 0", lambda: linear.svm_problem(pair, C=0)),
            ("epsilon must be a number, not None", lambda: linear.svr_problem(pair, None, lam=1)),
            (
                "squared must be True or False, not 'no'",
                lambda: linear.svm_problem(pair, w=1, squared="no"),
            ),
            (
                "intercept_scaling must not be negative, not -1",
                lambda: linear.svm_problem(pair, w=1, intercept_scaling=-1),
            ),
        ]
    )
