import math
from fractions import Fraction as F
from itertools import product

import pytest

from learnlaws.spec.closed_forms.kernels import polynomial, rbf
from learnlaws.spec.convex import (
    Absolute,
    ConcomitantProblem,
    EpsilonInsensitive,
    Gamma,
    Hinge,
    Huber,
    KernelProblem,
    Logistic,
    MultinomialProblem,
    NuProblem,
    Penalty,
    Poisson,
    Squared,
)
from learnlaws.spec.convex.concomitant import scaled_loss
from learnlaws.spec.convex.problems import Linear, LinearProblem
from learnlaws.spec.enclosure import exp
from learnlaws.spec.learners.sample import Sample
from tests.spec.messages import assert_refusals

HALF, RIDGE = F(1, 2), Penalty(l2=1)
SIGNS = Sample([[-1, 2], [1, 0], [3, 1]], [-1, 1, 1], [2, 1, HALF])
BALANCED = (F(-3, 4), HALF, F(1, 4))


def test_an_objective_is_the_costed_losses_plus_the_penalties():
    sample, f = Sample([[1], [2]], [0, 1], [1, 3]), Linear([-2], 6)
    losses, penalty = 10 * (8 + 3 * HALF), Penalty(l1=1, l2=3)
    for scaling, extra in [(None, 0), (3, 2 + 6)]:
        problem = LinearProblem(sample, Squared(), penalty, 10, scaling)
        assert problem.objective(f) == losses + 2 + 6 + extra


def test_a_row_with_no_weight_has_no_multiplier():
    problem = LinearProblem(Sample([[1], [2]], [0, 1], [0, 3]), Squared(), RIDGE, 1, 0)
    assert (problem.is_dual_feasible((0, 9)), problem.is_dual_feasible((1, 9))) == (True, False)
    assert problem.clipped((1, 9)) == [0, 9]


@pytest.mark.parametrize(
    "errors", [(1, -1, 1), (1, 2, -40, 3), (0, 0, 0, 5), (0, 0), (9, 1, 1, -1, 0, 30, 2)]
)
def test_a_fitted_scale_is_the_best_one(errors):
    weights, loss = [1 + i % 2 for i in range(len(errors))], Huber(1.25)
    problem = ConcomitantProblem(Sample([[0]] * len(errors), errors, weights), loss, RIDGE)
    scales = [F(n * n, 900) for n in range(1, 120)] + [F(1, 10**6)]
    least = min(
        sum(w * scaled_loss(loss, e, scale) for e, w in zip(errors, weights, strict=True))
        for scale in scales
    )
    assert least - F(1, 100) <= problem.objective(Linear([0])).lower <= least


def test_a_fitted_scale_bounds_the_multipliers_mean_square():
    problem = ConcomitantProblem(Sample([[0], [0]], [-3, 3]), Huber(2), RIDGE, 5)
    assert problem.lower_bound((-5, 5)) == problem.objective(Linear([0])) == 30
    assert (problem.is_dual_feasible((-5, 5)), problem.is_dual_feasible((-6, 6))) == (True, False)


@pytest.mark.parametrize("scaling", [None, 0, 2])
def test_two_classes_under_the_softmax_are_the_logistic_loss(scaling):
    """With opposite functions ∓f/2, the two ridge penalties come to half of f's."""
    bits = Sample(SIGNS.features, [0, 1, 1], SIGNS.weights)
    softmax = MultinomialProblem(bits, Penalty(l2=2), 3, scaling)
    logistic = LinearProblem(SIGNS, Logistic(), RIDGE, 3, scaling)
    a = int(scaling != 0)
    halves = Linear([-1, HALF], -a), Linear([1, -HALF], a)
    assert float(softmax.objective(halves) - logistic.objective(Linear([2, -1], 2 * a))) == (
        pytest.approx(0, abs=1e-30)
    )
    others = tuple(map(abs, BALANCED))
    assert softmax.is_dual_feasible(others)
    assert float(softmax.lower_bound(others) - logistic.lower_bound(BALANCED)) == (
        pytest.approx(0, abs=1e-30)
    )


def test_the_softmax_multipliers_are_shares_of_each_rows_cost():
    problem = MultinomialProblem(Sample([[0]] * 3, [0, 1, 2]), RIDGE)
    third, flat = (F(1, 3),) * 6, [Linear([0])] * 3
    assert float(problem.lower_bound(third)) == pytest.approx(3 * math.log(3))
    assert float(problem.objective(flat)) == pytest.approx(3 * math.log(3))
    assert problem.is_dual_feasible(third)
    for infeasible in [(F(2, 3),) * 6, (F(-1, 3),) * 6, (HALF, *third[1:])]:
        assert not problem.is_dual_feasible(infeasible)


@pytest.mark.parametrize("scaling", [None, 2])
def test_the_plain_kernel_gives_the_linear_problem(scaling):
    parts = SIGNS, Hinge(), Penalty(l2=2), 3, scaling
    kernel, linear = KernelProblem(*parts), LinearProblem(*parts)
    f = kernel.function(BALANCED, 5)
    same = Linear([pull / 2 for pull in SIGNS.combination(BALANCED)], 5 * (scaling is None))
    assert kernel.objective(f) == linear.objective(same)
    assert kernel.lower_bound(BALANCED) == linear.lower_bound(BALANCED)
    assert kernel.output(f, (4, 7)) == same((4, 7))


def test_kernels_have_their_textbook_values_and_are_enclosed():
    assert polynomial(3, 0.5, 1)((1, 2), (2, 3)) == 125
    problem = KernelProblem(Sample([[0, 0], [1, 2]], [0, 0]), Squared(), RIDGE, kernel=rbf(0.5))
    output, truth = problem.output(Linear([-3, 1], 2), (1, 2)), 3 - 3 * exp(F(-5, 2))
    assert output.lower <= truth.lower <= truth.upper <= output.upper < truth.lower + F(1, 10**30)


@pytest.mark.parametrize("scaling", [None, 0, 2])
def test_outputs_bound_the_objective_from_below_and_can_meet_it(scaling):
    problem = KernelProblem(SIGNS, Hinge(), Penalty(l2=2), 3, scaling, polynomial(2, 1, 1))
    f, further = problem.function(BALANCED if scaling is None else (1, 2, -1), 5), [(4, 7)]
    outputs = [problem.output(f, x).lower for x in (*SIGNS.features, *further)]
    own, objective = (*f.slope, 0), problem.objective(f)
    assert problem.least_objective(further, outputs, own) == objective
    blurred = objective - 3 * sum(each * each for each in own)
    assert problem.least_objective(further, outputs, own, blur=3) == blurred
    for v in product((-1, 0, F(1, 50)), repeat=4):
        assert problem.least_objective(further, outputs, v) < objective


@pytest.mark.parametrize("nu", [F(1, 10), HALF, 1])
def test_a_fitted_tube_is_the_best_one(nu):
    sample, flat = Sample([[0]] * 4, [1, -5, 2, 0], [1, 2, 3, 2]), Linear([0] * 4)
    problem = NuProblem(sample, Absolute(), RIDGE, 3, nu=nu)
    tubes = (KernelProblem(sample, EpsilonInsensitive(e), RIDGE, 3) for e in range(7))
    least = min(tube.objective(flat).lower + 24 * nu * tube.loss.epsilon for tube in tubes)
    assert problem.objective(flat) == least
    assert problem.is_dual_feasible((2, -2, 0, 0)) == (nu > F(1, 10))


def test_a_wrong_call_names_its_cause():
    pair = Sample([[0], [1]], [1, -1])
    three = MultinomialProblem(Sample([[0]] * 3, [0, 1, 2]), RIDGE)
    assert_refusals(
        [
            ("loss must be a Loss, not 'hinge'", lambda: LinearProblem(pair, "hinge", RIDGE)),
            ("penalty must be a Penalty, not 1", lambda: LinearProblem(pair, Hinge(), 1)),
            ("cost must be above 0, not 0", lambda: LinearProblem(pair, Hinge(), RIDGE, 0)),
            (
                "feedback[1] must be at least 0, not -1",
                lambda: LinearProblem(pair, Poisson(), RIDGE),
            ),
            ("feedback[1] must be above 0, not -1", lambda: LinearProblem(pair, Gamma(), RIDGE)),
            (
                "loss must be a Huber, not Squared()",
                lambda: ConcomitantProblem(pair, Squared(), RIDGE),
            ),
            ("feedback[1] must be at least 0, not -1", lambda: MultinomialProblem(pair, RIDGE)),
            (
                "feedback must number at least two classes",
                lambda: MultinomialProblem(Sample([[0]], [0]), RIDGE),
            ),
            ("f has 1 values for 3 classes", lambda: three.objective([Linear([0])])),
            (
                "a kernel needs a penalty with l2 above 0, and no l1",
                lambda: KernelProblem(pair, Hinge(), Penalty(l1=1, l2=1)),
            ),
            (
                "slope has 1 values for 2 rows",
                lambda: KernelProblem(pair, Hinge(), RIDGE).objective(Linear([1])),
            ),
        ]
    )
