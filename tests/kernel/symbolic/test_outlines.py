"""An outline blanks the hard parts of a formula, and never confuses two of them."""

import re
from fractions import Fraction

from learnlaws.proofs.kernel.symbolic.outlines import View, outline
from learnlaws.proofs.kernel.symbolic.terms import Term, expression
from learnlaws.spec.logic import for_all_reals
from tests.kernel.samples import M, N, X, Y, is_same


def outlined(term, *, products=False, quantifiers=False):
    return outline(expression(term), View(products, quantifiers, effort=1))


def test_products_and_quotients_of_unknowns_become_functions():
    term = Term(expression(X) / expression(Y)) + X * Y > N * M
    assert " ".join(outlined(term, products=True).sexpr().split()) == (
        "(> (+ (over!Real x y) (times!Real x y)) (to_real (times!Int n m)))"
    )
    assert is_same(outlined(term, quantifiers=True), term)
    assert is_same(outlined(term), term)


def test_a_multiple_is_linear_already():
    term = 2 * N + X * Fraction(1, 2) + (X + Y)
    assert is_same(outlined(term, products=True), term)


def test_a_quantified_fact_becomes_a_proposition_of_its_own():
    def above(bound):
        return outlined(for_all_reals(lambda x: x * x > bound), quantifiers=True)

    assert re.fullmatch(r"part![0-9a-f]{32}", str(above(X)))
    assert is_same(above(X), above(X))
    assert not is_same(above(X), above(Y))


def test_products_are_blanked_under_a_quantifier_that_stays():
    formula = outlined(for_all_reals(lambda x: x * Y > x), products=True)
    assert formula.sexpr() == "(forall ((each!1 Real)) (> (times!Real each!1 y) each!1))"
