"""A relation among sums follows from that among their terms, and from nothing less."""

import pytest

from learnlaws.proofs.kernel import Int, Real, Series, Smt, Verdict, given
from learnlaws.spec.logic import for_all, total
from tests.kernel.samples import assert_rejected, assert_unproved, judged


def summed(relation):
    def statement(n: Int, f: Series, g: Series, c: Real):
        smaller = for_all(0, n, lambda i: f(i) <= g(i))
        return given(a_scale=c > 0, smaller=smaller).then(relation(n, f, g, c))

    return judged(statement, Smt(steps=lambda by: by.term_by_term(by.goal)))


def test_a_coefficient_may_be_unknown():
    judgement = summed(lambda n, f, g, c: total(0, n, lambda i: c * f(i)) <= c * total(0, n, g))
    assert judgement.verdict is Verdict.PROVED


@pytest.mark.parametrize(
    "false",
    [
        pytest.param(lambda n, f, g, c: total(0, n, f) >= total(0, n, g), id="reversed"),
        pytest.param(lambda n, f, g, c: total(0, n, f) <= total(0, n + 1, g), id="longer"),
    ],
)
def test_a_false_relation_is_not_summed(false):
    assert_unproved(summed(false), ": a step ")


def test_a_strict_relation_is_refused():
    assert_rejected(summed(lambda n, f, g, c: total(0, n, f) < total(0, n, g)), "weak inequality")


def test_a_part_that_is_no_sum_is_named():
    assert_rejected(summed(lambda n, f, g, c: total(0, n, f) <= total(0, n, g) + c), "c_ is not")
