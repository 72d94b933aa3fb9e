"""A fold is a symbol for the shape of its step, and unfolds to a true equation."""

import re
from fractions import Fraction

import z3

from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.proofs.kernel.symbolic import symbols
from learnlaws.proofs.kernel.symbolic.terms import expression
from learnlaws.proofs.kernel.symbolic.unfolding import unfoldings
from learnlaws.spec.logic import all_of, any_of, choose, count, for_all, for_all_reals, total
from tests.kernel.samples import M, N, X, Y, is_same, is_valid
from tests.spec.messages import message


def symbol_of(term):
    return expression(term).decl().name()


def test_a_shape_has_parameters_for_all_that_is_free_of_the_bound_variables():
    n, m, x, y = map(expression, (N, M, X, Y))
    body = expression((X + 1) * N - (Y + M))
    shape, arguments = symbols.abstract(body, n, m)
    assert " ".join(shape.body.sexpr().split()) == (
        "(- (* parameter!0 (to_real bound!0)) (+ parameter!1 (to_real bound!1)))"
    )
    assert list(map(str, arguments)) == ["x + 1", "y"]
    assert is_same(shape.at([n, m], arguments), body)
    assert message(ValueError, shape.at, [n, m], [x])
    assert is_same(shape.at([m, n], [y, x]), Y * M - (X + N))


def test_a_body_without_its_variable_is_one_parameter():
    shape, [argument] = symbols.abstract(expression(X + 1), expression(N))
    assert (str(shape.body), str(argument)) == ("parameter!0", "x + 1")


def test_a_quantifiers_variable_stays_under_it():
    body = expression(for_all_reals(lambda x: x + 1 > Y))
    shape, arguments = symbols.abstract(body, expression(N))
    assert list(map(str, arguments)) == ["1", "y"]
    assert is_same(shape.at([expression(N)], arguments), body)


def test_sums_share_a_symbol_just_when_their_terms_are_built_alike():
    scaled = symbol_of(total(0, N, lambda i: i * X))
    assert re.fullmatch(r"fold![0-9a-f]{32}", scaled)
    assert scaled == symbol_of(total(1, M, lambda i: i * (Y + 1)))
    assert scaled != symbol_of(total(0, N, lambda i: i + X))


def test_nested_sums_keep_their_indices_apart():
    outer = total(0, N, lambda i: total(0, N, lambda j: i))
    inner = total(0, N, lambda i: total(0, N, lambda j: j))
    assert symbol_of(outer) != symbol_of(inner)


def test_each_fold_is_unfolded_once_and_to_the_depth_asked():
    sums = [total(0, N, lambda i: i), total(0, N - 1, lambda i: i)]
    formulas = [expression(sums[0] + sums[0] > sums[1])]
    assert [len(unfoldings(formulas, depth)) for depth in range(4)] == [0, 2, 3, 4]
    equation = unfoldings(formulas, 1)[0]
    assert is_same(equation, sums[0] == choose(N <= 0, 0, sums[1] + (N - 1)))


def test_a_fold_under_a_quantifier_is_not_unfolded():
    formula = for_all(0, None, lambda n: total(0, n, lambda i: i) >= 0)
    assert unfoldings([expression(formula)], 2) == []


def test_a_sum_is_unfolded_afresh_when_an_earlier_proof_used_its_names_for_other_sorts():
    for sort in (INTEGER, REAL):
        f, g = map(Map((INTEGER,), sort).variable, "fg")
        wins = count(0, N, lambda i, f=f, g=g: f(i) > g(i))
        equations = unfoldings([expression(wins)], 2)
        assert is_valid(wins == 1, N == 1, f(0) > g(0), *equations)


def test_terms_that_differ_anywhere_have_different_digests():
    (n, m), x = z3.Ints("n m"), z3.Real("n")
    f = z3.Function("+", z3.IntSort(), z3.IntSort(), z3.IntSort())
    terms = [n, m, x, z3.Bool("n"), z3.IntVal(1), z3.IntVal(2), z3.RealVal(1), n + m, m + n]
    terms += [n - m, f(n, m), z3.ForAll([n, m], n < m), z3.ForAll([n, m], m < n)]
    terms += [z3.Exists([n, m], n < m), z3.ForAll([n], m > 0), z3.ForAll([x], m > 0)]
    assert len(set(map(symbols.digest, terms))) == len(terms)


def test_a_formula_gives_its_conjuncts_and_its_numbers():
    either = any_of(N > 2, Fraction(-1, 3) > X)
    formula = expression(all_of(all_of(N > 0, True), either))
    assert list(map(str, symbols.conjuncts(formula))) == [str(N > 0), str(either)]
    assert symbols.numerals(formula) == {0, 2, Fraction(-1, 3)}
