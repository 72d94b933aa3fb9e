"""A formula as plain real arithmetic."""

from fractions import Fraction

import z3

from learnlaws.proofs.kernel.sorts import INTEGER, Map
from learnlaws.proofs.kernel.symbolic.arithmetic import Atoms, generalised
from learnlaws.proofs.kernel.symbolic.terms import Term, expression
from learnlaws.spec.logic import all_of, any_of, divide, for_all_reals, negate
from tests.kernel.samples import M, N, X, Y, is_valid

F = Map((INTEGER,), INTEGER).variable("f")


def printed(term, *opaque):
    atoms = Atoms(list(map(expression, opaque)))
    return " ".join(generalised(expression(term), atoms).sexpr().split())


def test_atoms_match_when_they_simplify_alike():
    atoms = Atoms()
    names = [atoms.name(expression(F(at))) for at in (N, M, N + 1 - 1, M)]
    assert names == ["atom!0", "atom!1", "atom!0", "atom!1"]


def test_integers_and_functions_become_real_unknowns():
    assert printed(F(N) - N + 2) == "(+ (- atom!0 atom!1) 2.0)"


def test_a_quantified_fact_is_one_proposition():
    fact = for_all_reals(lambda x: x > Y)
    assert printed(any_of(fact, True, False, X * Fraction(1, 2) == Y)) == (
        "(or atom!0 true false (= (* atom!1 (/ 1.0 2.0)) atom!2))"
    )


def test_an_opaque_term_is_one_unknown():
    assert printed((X + Y) * (X - Y), X + Y) == "(* atom!0 (- atom!1 atom!2))"


def test_every_operator_and_connective_keeps_its_meaning():
    x, y = z3.Reals("atom!0 atom!1")
    a, b = Term(x), Term(y)
    for formula in (
        a + b == a * -b,
        divide(a, b, 0) - a < 1,
        all_of(a <= b, negate(a >= 1)),
        any_of(a > b, a < 0),
    ):
        atoms = Atoms()
        assert (atoms.name(x), atoms.name(y)) == ("atom!0", "atom!1")
        assert is_valid(generalised(expression(formula), atoms) == expression(formula))
