"""Each connective means the same on terms as on values."""

import re
from fractions import Fraction

import pytest
import z3

from learnlaws.proofs.kernel.symbolic import theory
from learnlaws.proofs.kernel.symbolic.terms import Term, condition, expression
from learnlaws.proofs.kernel.symbolic.unfolding import unfoldings
from learnlaws.spec import logic
from learnlaws.spec.definitions import characterised_by
from learnlaws.spec.logic import (
    all_of,
    any_of,
    choose,
    divide,
    entry,
    exists,
    exists_real,
    for_all,
    for_all_reals,
    indicator,
    length,
    negate,
    tabulate,
    total,
)
from tests.kernel.samples import M, N, X, Y, is_same, is_valid
from tests.spec.messages import message

FORMULAS = {
    "divide": lambda n, x: logic.divide(x, n),
    "divide integers": lambda n, x: logic.divide(1, n) + Fraction(1, 3) * n,
    "floor": lambda n, x: logic.floor(x) + logic.floor(logic.divide(n, 2)),
    "extremes": lambda n, x: logic.maximum(n, x) - logic.minimum(abs(x), -n),
    "reflected": lambda n, x: (1 - x) * (Fraction(1, 2) + n) + logic.indicator(x <= 2),
    "connectives": lambda n, x: logic.indicator(logic.implies(n > 0, logic.any_of(x != n, x < 0))),
    "total": lambda n, x: logic.total(-1, n, lambda i: i * x),
    "nested": lambda n, x: logic.total(0, n, lambda i: logic.total(0, i, lambda j: i - 2 * j)),
    "power": lambda n, x: logic.power(x, n) + x**2,
    "count": lambda n, x: logic.count(0, n, lambda i: logic.exists(0, i, lambda j: j > x)),
    "for all": lambda n, x: logic.indicator(logic.for_all(0, n, lambda i: i < x)),
    "entry": lambda n, x: logic.entry((5, x), n, default=7),
    "table": lambda n, x: logic.entry(tabulate(n + 1, lambda i: i + x), 1, default=7),
    "length": lambda n, x: logic.length(tabulate(n + 1, lambda i: x)),
    "rows": lambda n, x: logic.entry(logic.entry(((1, 2), (x, 4)), n, ()), 0, 0),
}

FORMULAS |= {
    "divide by a constant": lambda n, x: divide(x, 3) + divide(n, Fraction(2, 5)) + divide(x, 0, 7),
    "one condition": lambda n, x: indicator(all_of(n > 0)) + 2 * indicator(any_of(x > 0)),
    "both conditions": lambda n, x: indicator(all_of(n > 0, x > 0)),
    "floor of an integer": lambda n, x: logic.floor(n),
    "from n": lambda n, x: total(n, 2, lambda i: i + 5) + indicator(for_all(n, 2, lambda i: i > 0)),
    "fold": lambda n, x: logic.fold(1, n, 3, lambda so_far, i: 2 * so_far - divide(i, 2)),
    "fold from a real": lambda n, x: logic.fold(0, n, x, lambda so_far, i: i),
    "ends of a table": lambda n, x: sum(
        entry(tabulate(n + 1, lambda i: i + 1), j, 0) for j in (-1, 0, 2)
    ),
    "in a table": lambda n, x: entry(tabulate(n + 1, lambda i: i + 1), n - 1, 0),
    "ragged rows": lambda n, x: (
        9 * length(row := entry(((1,), (x, 4)), n, (7, 8, 9))) + entry(row, 1, 0)
    ),
}
POINTS = [(-1, Fraction(-3, 2)), (0, 2), (1, Fraction(1, 3)), (2, -1), (3, 3)]


@pytest.mark.parametrize("formula", FORMULAS.values(), ids=FORMULAS)
def test_terms_agree_with_values(formula):
    term = expression(formula(N, X))
    solver = z3.SimpleSolver()
    solver.set(rlimit=200_000)
    solver.add(unfoldings([term], 7))
    for n, x in POINTS:
        at = condition(n == N), condition(x == X)
        agrees = condition(Term(term) == formula(n, x))
        assert solver.check(*at, agrees) == z3.sat
        assert solver.check(*at, z3.Not(agrees)) == z3.unsat


def test_a_single_condition_is_left_as_it_is():
    assert is_same(all_of(N > 0), N > 0)
    assert is_same(any_of(N > 0), N > 0)


def test_division_by_a_constant_stays_linear():
    assert is_same(divide(X, 2), X * Fraction(1, 2))


def test_an_endless_range_has_integers_and_a_first_member():
    assert is_valid(for_all(1, None, lambda i: i > 0))
    assert is_valid(negate(for_all(0, None, lambda i: i > 0)))
    assert is_valid(negate(exists(0, None, lambda i: 2 * i == 1)))


def test_the_reals_have_no_gaps():
    assert is_valid(exists_real(lambda x: 2 * x == 1))
    assert is_valid(negate(for_all_reals(lambda x: 2 * x != 1)))
    assert is_valid(negate(exists_real(lambda x: x < x)))


def test_nested_quantifiers_keep_their_variables_apart():
    def before_another(i):
        for_all(0, None, lambda j: j >= 0)  # leaving this one must not free the name of i
        return exists(0, None, lambda j: j != i)

    names = []
    for_all_reals(lambda x: for_all_reals(lambda y: names.extend([str(x), str(y)]) or x < y))
    assert names == ["x!1", "x!2"]
    assert is_valid(for_all(0, 2 + 0 * N, before_another), N == 0)
    assert is_valid(negate(for_all_reals(lambda x: for_all_reals(lambda y: x == y))))


def test_a_quantified_formula_reads_the_same_wherever_it_is_built():
    def formula():
        return for_all_reals(lambda x: for_all_reals(lambda y: x < y))

    inside = []
    for_all_reals(lambda _: inside.append(formula()) or True)
    assert " ".join(expression(inside[0]).sexpr().split()) == (
        "(forall ((each!2 Real)) (forall ((each!1 Real)) (< each!2 each!1)))"
    )
    assert is_same(inside[0], formula())


def test_a_new_theory_names_its_first_variable_alike():
    seen = []
    theory._Theory().for_all(lambda i: seen.append(str(i)) or True, integer=True)
    assert seen == ["x!1"]


def test_a_sum_is_an_integer_only_if_its_terms_are():
    assert z3.is_int(expression(total(0, N, lambda i: i)))
    assert z3.is_real(expression(total(0, N, lambda i: X)))


@pytest.mark.parametrize(
    "slip",
    [
        lambda: total(0, X, lambda i: i),
        lambda: total(X, 3, lambda i: i),
        lambda: entry((1, 2), X),
        lambda: entry(tabulate(N, lambda i: i), X),
    ],
)
def test_a_real_number_is_no_index(slip):
    assert message(TypeError, slip).startswith("expected an integer")


def test_a_number_is_no_condition():
    for slip in (all_of, any_of, negate, indicator, lambda n: for_all_reals(lambda _: n)):
        assert message(TypeError, slip, N).startswith("expected a condition")


def law(*_):
    return True


def first(*_):
    return 0


def _first(*_):
    return 0


def test_a_characterised_quantity_is_a_real_function_of_its_arguments():
    f = characterised_by(law)(first)
    assert z3.is_real(expression(f(N)))
    assert re.fullmatch(r"first![0-9a-f]{32}", expression(f(N)).decl().name())
    assert is_valid(f(N, 2) == f(X, M), N == X, M == 2)
    assert is_valid(f(lambda i: i * X) == f(lambda i: i * Y), X == Y)
    assert is_valid(f((X, 1)) == f([Y, 1]), X == Y)
    assert is_valid(f(tabulate(N, abs)) == f(tabulate(M, abs)), N == M)


def test_quantities_that_may_differ_are_not_equal():
    f, g, h = (characterised_by(law)(each) for each in (first, _first, lambda *_: 0))
    same_name = characterised_by(first)(first)
    pairs = [
        (f(N), f(M)),
        (f(N, X), f(M, X)),
        (f(N), g(N)),
        (f(N), h(N)),
        (f(N), same_name(N)),
        (f(N), f(lambda _: N)),
        (f(lambda i: i + X), f(lambda i: i + Y)),
        (f(lambda i: i + X), f(lambda i: i * X)),
        (f((X,)), f((Y,))),
        (f((X,)), f((X, 0))),
        (f(tabulate(N, abs)), f(tabulate(M, abs))),
        (f(tabulate(N, lambda i: i + 1)), f(tabulate(N, lambda i: i - 1))),
    ]
    assert [place for place, (a, b) in enumerate(pairs) if is_valid(a == b)] == []


def test_namesakes_are_numbered_in_the_order_met():
    fresh = theory._Theory()
    quantities = [characterised_by(law)(each) for each in (first, _first, first, lambda: 0)]
    names = [expression(fresh.apply(each, [N])).decl().name() for each in quantities]
    assert [name.rsplit("!", 1)[0] for name in names] == ["first", "first!1", "first", "lambda"]


def test_a_law_cannot_hide_an_argument_in_a_closure():
    hidden = X
    assert message(TypeError, characterised_by(lambda n: n > hidden)(first), N) == (
        "a definition takes all that varies as its arguments"
    )


def test_a_quantity_depends_on_all_of_a_function_and_not_on_one_value():
    f = characterised_by(law)(first)
    step, low, high = f(lambda i: choose(i > 5, X, Y)), f(lambda _: Y), f(lambda _: X)
    assert not is_valid(any_of(step == low, step == high))
