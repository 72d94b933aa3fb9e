"""Identities by sympy, with z3 to settle the cases."""

from dataclasses import replace
from fractions import Fraction

import pytest
import z3

from learnlaws.proofs.kernel import Algebra, Int, Real, Reals, Verdict, changing, given
from learnlaws.proofs.kernel.claims import Outcome
from learnlaws.proofs.kernel.derivation import NotProved
from learnlaws.spec.logic import all_of, divide, length, total
from tests.kernel.samples import SMALL, above_one, claimed, examined, judged
from tests.spec.messages import message

SHIFTED = changing(shift=1).at(x=2, n=2)


def identity(sides, hypothesis=lambda x, n: True):
    def statement(x: Real, n: Int, *, shift=0):
        equations = [left == right + shift for left, right in sides(x, n)]
        return given(met=hypothesis(x, n)).then(all_of(*equations[:1], all_of(*equations)))

    return examined(statement, Algebra(SHIFTED, example={"x": 3, "n": 3}))


def cancels(x, n):
    return [(divide(x * x - 1, x - 1), x + 1)]


def test_an_identity_is_proved():
    outcome = identity(cancels, lambda x, n: x != 1)
    assert replace(outcome, scripts=()) == Outcome(
        "algebra",
        Verdict.PROVED,
        "an identity of rational functions, by sympy",
        {
            "solvers": ["sympy"],
            "equations": 2,
            "example": {"x": 3, "n": 3},
            "twin": "with shift = 1",
            "twin_fails_at": {"x": 2, "n": 2},
        },
    )


def test_a_denominator_that_may_be_zero_does_not_cancel():
    assert message(NotProved, identity, cancels).startswith("the two sides differ by")


def test_every_equation_must_hold():
    assert message(NotProved, identity, lambda x, n: [(n + 1, 1 + n), (x, x - Fraction(1, 3))]) == (
        "the two sides differ by 1/3"
    )


def test_different_unknowns_stay_different():
    assert message(NotProved, identity, lambda x, n: [(x, n)])


def test_the_hypotheses_choose_either_branch():
    def sides(x, n):
        return [(abs(x), x), (abs(-n), n)]

    assert identity(sides, lambda x, n: all_of(x > 0, n > 0)).verdict is Verdict.PROVED
    assert message(NotProved, identity, sides, lambda x, n: x > 0)


def test_the_sorts_choose_a_branch_too():
    def statement(xs: Reals, *, shift=0):
        return given().then(abs(length(xs)) == length(xs) + shift)

    assert judged(statement, Algebra(changing(shift=1))).verdict is Verdict.PROVED


@pytest.mark.parametrize("conclusion", [lambda n: n >= n, lambda n: (n > 0) == (n > 0)])
def test_only_equations_between_numbers_are_proved(conclusion):
    def statement(n: Int):
        return given().then(conclusion(n))

    assert message(TypeError, examined, statement, Algebra(SHIFTED)) == (
        "algebra proves only equations between numbers"
    )


def test_an_identity_is_no_stronger_than_the_lemmas_that_refute_its_twin():
    def statement(x: Real, n: Int, *, shift=0):
        return given().then(x + n == n + x + shift)

    twin = SHIFTED.because(lambda by: by.use(claimed(above_one, SMALL), 2))
    assert judged(statement, Algebra(twin)).verdict is Verdict.CHECKED


def test_each_case_that_z3_settles_can_be_asked_again():
    scripts = identity(lambda x, n: [(abs(-x), x)], lambda x, n: x > 0).scripts
    assert scripts
    for script in scripts:
        solver = z3.Solver()
        solver.from_string(script)
        assert solver.check() == z3.unsat


def test_a_sum_is_an_unknown_and_is_not_unfolded():
    def sides(x, n):
        return [(abs(total(0, n, abs)), total(0, n, abs))]

    assert message(NotProved, identity, sides, lambda x, n: n == 0)
