"""Each kind of problem repairs any multipliers, and leaves feasible ones alone."""

from fractions import Fraction as F
from random import Random

import pytest

from learnlaws.spec import convex
from learnlaws.spec.convex import Absolute, Huber, MultinomialProblem, Penalty, Squared
from learnlaws.spec.convex.feasibility import made_feasible
from learnlaws.spec.convex.problems import Linear, LinearProblem, require_linear
from learnlaws.spec.learners.sample import Sample
from tests.spec.messages import assert_refusals

PROBLEMS = {
    "linear": lambda *parts: LinearProblem(parts[0], Absolute(), *parts[1:]),
    "concomitant": lambda *parts: convex.ConcomitantProblem(parts[0], Huber(2), *parts[1:]),
    "nu": lambda *parts: convex.NuProblem(parts[0], Absolute(), Penalty(l2=1), *parts[2:]),
    "multinomial": MultinomialProblem,
}


@pytest.mark.parametrize("kind", PROBLEMS)
@pytest.mark.parametrize(("l1", "l2"), [(0, 0), (1, 0), (0, 1)])
@pytest.mark.parametrize("scaling", [None, 0, 2])
def test_repaired_multipliers_are_feasible_and_stay_as_they_are(kind, l1, l2, scaling):
    sample = Sample([[1], [-1], [2], [0], [1], [-2], [3]], [0, 1, 2, 0, 1, 2, 1], [1, 2] * 3 + [0])
    problem, dice = PROBLEMS[kind](sample, Penalty(l1=l1, l2=l2), 3, scaling), Random(0)
    repaired = [
        made_feasible(problem, [dice.randint(*span) for _ in range(14 if "mul" in kind else 7)])
        for span in [(-20, 20), (-2, 3), (1, 2), (2, 9)]
    ]
    assert any(map(any, repaired))
    for u in repaired:
        assert problem.is_dual_feasible(u)
        halved = tuple(each / 2 for each in u)
        assert made_feasible(problem, halved) == halved


def test_multipliers_are_moved_no_further_than_they_must_be():
    lasso = LinearProblem(Sample([[2], [0]], [0, 0]), Squared(), Penalty(l1=1), 1, 0)
    assert made_feasible(lasso, (1, 10)) == (F(1, 2), 5)
    plain = LinearProblem(Sample([[0]], [0]), Squared(), Penalty(), 1, 0)
    assert made_feasible(plain, (5,)) == (5,)
    softmax = MultinomialProblem(Sample([[0]] * 3, [0, 1, 2]), Penalty(l2=1), 2, 0)
    assert softmax.clipped((-1, 3, 0, 1, 2, 2)) == [0, 2, 0, 1, 2, 2]
    assert made_feasible(softmax, (-1, 3, 0, 1, 2, 2)) == (0, 1, 0, F(1, 2), 1, 1)


def test_a_fitted_scale_or_tube_keeps_the_limits_of_its_rows_and_intercept():
    sample = Sample([[0]] * 2, [0, 0])
    tube = convex.NuProblem(sample, Absolute(), Penalty(l2=1), 4)
    scale = convex.ConcomitantProblem(sample, Huber(2), Penalty(l2=1), 2)
    for problem in (tube, scale):
        assert [problem.is_dual_feasible(u) for u in [(2, -2), (1, 0), (3, -3)]] == [1, 0, 0]
        assert made_feasible(problem, (3, -3)) == (2, -2)


def test_without_an_intercept_no_class_may_have_one():
    problem = MultinomialProblem(Sample([[0]] * 2, [0, 1]), Penalty(l2=1), 1, 0)
    assert [problem.admits([Linear([1]), Linear([2], a)]) for a in (0, 1)] == [True, False]


def test_a_loss_with_no_conjugate_bounds_the_optimum_by_zero():
    class Quartic(convex.Smooth):
        __call__ = tangent = None

    assert [Quartic().allows(1, u) for u in (F(-1, 9), 0, F(1, 9))] == [False, True, False]
    assert Quartic().gain(1, 0) == 0


def test_a_wrong_call_names_its_cause():
    pair, ridge, f = Sample([[0], [1]], [1, 0]), Penalty(l2=1), Linear([1, 2])
    linear, kernel = (k(pair, Squared(), ridge) for k in (LinearProblem, convex.KernelProblem))
    softmax = MultinomialProblem(pair, ridge)
    assert_refusals(
        [
            ("intercept must be a number, not 'a'", lambda: Linear([1], "a")),
            ("x[0] must be a number, not 'a'", lambda: f(["a", 1])),
            ("slope has 2 values for 1 features", lambda: f([1])),
            ("slope has 2 values for 1 features", lambda: linear.objective(f)),
            ("f must be a Linear, not 1", lambda: linear.objective(1)),
            ("f[0] must be a Linear, not 1", lambda: softmax.objective([1, 1])),
            ("sample must be a Sample, not 1", lambda: require_linear(f, 1)),
            ("sample must be a Sample, not 1", lambda: LinearProblem(1, Squared(), ridge)),
            (
                "feedback[1] must be above 0, not 0",
                lambda: LinearProblem(pair, convex.Gamma(), ridge),
            ),
            (
                "loss must be an Absolute, not Squared()",
                lambda: convex.NuProblem(pair, Squared(), ridge),
            ),
            (
                "nu must lie in [0, 1], not 2",
                lambda: convex.NuProblem(pair, Absolute(), ridge, nu=2),
            ),
            (
                "kernel must be a function of (x, z), not 1",
                lambda: convex.KernelProblem(pair, Squared(), ridge, kernel=1),
            ),
            ("outputs has 1 values for 2 points", lambda: kernel.least_objective([], [1], [1, 1])),
            ("v has 2 values for 3 points", lambda: kernel.least_objective([[1]], [1] * 3, [1, 1])),
            (
                "multipliers has 1 values for 2 pairs of a row and another class",
                lambda: softmax.clipped([1]),
            ),
        ]
    )
