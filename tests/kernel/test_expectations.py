"""The sort of expectations admits nothing but means."""

from fractions import Fraction

from learnlaws.proofs.kernel.expectations import EXPECTATION, Uniform
from learnlaws.proofs.kernel.sorts import REAL
from learnlaws.proofs.kernel.symbolic.terms import expression
from tests.kernel.samples import X, is_valid
from tests.spec.messages import message


def test_a_uniform_expectation_is_an_exact_mean():
    assert Uniform((0, 1, 3))(lambda x: x * x) == Fraction(10, 3)


def test_a_small_expectation_has_at_least_one_real_outcome():
    outcomes = [EXPECTATION.small(lambda sort: sort, size).outcomes for size in (0, 1, 2)]
    assert outcomes == [(REAL,), (REAL,), (REAL, REAL)]


def test_only_a_mean_is_an_expectation():
    class Doubled(Uniform):
        def __call__(self, f):
            return 2 * super().__call__(f)

    assert EXPECTATION.admits(EXPECTATION.variable("E")) is True
    assert EXPECTATION.admits(Uniform((0,))) is True
    assert EXPECTATION.admits(Uniform(())) is False
    assert "not 0.5" in message(TypeError, EXPECTATION.admits, Uniform((0.5,)))
    for impostor in (Doubled((0,)), lambda f: f(0)):
        assert message(TypeError, EXPECTATION.admits, impostor) == (
            f"expected an expectation, not {impostor!r}"
        )


def test_means_that_may_differ_have_different_names():
    E, P = EXPECTATION.variable("E"), EXPECTATION.variable("P")
    means = [
        E(lambda a: E(lambda b: a * b)),
        E(lambda a: E(lambda b: b * b)),
        E(lambda a: E(lambda b: a * a)),
        E(lambda a: P(lambda b: a * b)),
        P(lambda a: E(lambda b: a * b)),
    ]
    assert len({expression(mean).sexpr() for mean in means}) == len(means)


def test_a_mean_is_a_real_function_of_what_does_not_depend_on_the_outcome():
    E = EXPECTATION.variable("E")
    mean = expression(E(lambda a: a * X))
    assert (mean.decl().name().split("!")[0], str(mean.sort())) == ("mean", "Real")
    assert list(map(str, mean.children())) == ["x"]
    assert not is_valid(E(lambda a: a * X) == E(lambda a: a + X))


def test_a_mean_within_a_mean_has_an_outcome_of_its_own():
    E, seen = EXPECTATION.variable("E"), []

    def noted(outcome):
        seen.append(str(outcome))
        return outcome

    E(lambda a: noted(a) + E(lambda b: noted(b) + E(noted) + E(noted)))
    assert seen == ["outcome!E!1", "outcome!E!2", "outcome!E!3", "outcome!E!3"]


def test_a_larger_expectation_is_over_the_points_at_which_small_functions_are_listed():
    outcomes = [EXPECTATION.small(None, size).outcomes for size in (3, 4, 9)]
    assert outcomes == [(0, 1), (0, 1, 2), (0, 1, 2)]
