"""Terms are printed in their author's names, and say what the solver saw."""

import re
from fractions import Fraction
from math import floor as rounded_down
from typing import Annotated, NamedTuple

import pytest
import z3
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st

from learnlaws.proofs.kernel import given
from learnlaws.proofs.kernel.expectations import EXPECTATION
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map, Matrices, Vectors
from learnlaws.proofs.kernel.statements import arbitrary
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.proofs.kernel.symbolic.terms import expression
from learnlaws.proofs.printing import text
from learnlaws.spec import logic
from learnlaws.spec.definitions import recursive
from learnlaws.spec.logic import all_of, any_of, choose, divide, entry, for_all, length, total
from learnlaws.spec.undefined import zero_outside

x, y = REAL.variable("x_"), REAL.variable("y_")
n, i = INTEGER.variable("n_"), INTEGER.variable("i_")
xs, X = Vectors(REAL).variable("xs_"), Matrices().variable("X_")
f, E = Map((INTEGER,), REAL).variable("f_"), EXPECTATION.variable("E_")


@recursive()
def spread(values, weight, scale):
    return scale


PRINTED = {
    "x + n > 0": lambda: x + n > 0,
    "x^3 − (y − 1)^2 ≠ x/2": lambda: x**3 - (y - 1) ** 2 != divide(x, 2),
    "(−x)^n": lambda: logic.power(-x, n),
    "x/(y·n)": lambda: divide(x, y * n),
    "max(|x|, min(y, 1))": lambda: logic.maximum(abs(x), logic.minimum(y, 1)),
    "𝟏[0 ≤ x ≤ 1]·⌊y⌋": lambda: logic.indicator(logic.between(0, x, 1)) * logic.floor(y),
    "Σ_{0 ≤ i < len(xs)} xs[i]^2": lambda: total(0, length(xs), lambda k: entry(xs, k) ** 2),
    "(Σ_{1 ≤ j ≤ n} f(j)) + i": lambda: total(1, n + 1, f) + i,
    "Σ_{0 ≤ i < n} (f(i) + x)": lambda: total(0, n, lambda k: f(k) + x),
    "Σ_{0 ≤ i < n} Σ_{0 ≤ j < i} X[i][j]": lambda: total(
        0, n, lambda a: total(0, a, lambda b: entry(entry(X, a), b))
    ),
    "Π_{0 ≤ i < n} (1 − f(i))": lambda: logic.product(0, n, lambda k: 1 - f(k)),
    "#{0 ≤ i < n: f(i) > x}": lambda: logic.count(0, n, lambda k: f(k) > x),
    "(a := 1, then a := a + a·i for 0 ≤ i < n)": lambda: logic.fold(
        0, n, 1, lambda so_far, k: so_far + so_far * k
    ),
    "∀ 0 ≤ j < i: xs[j] ≤ xs[i]": lambda: for_all(0, i, lambda k: entry(xs, k) <= entry(xs, i)),
    "∀ real ε > 0: (f(n) < ε for all large n)": lambda: logic.for_all_reals(
        lambda e: logic.implies(
            e > 0, logic.exists(1, None, lambda a: for_all(a, None, lambda b: f(b) < e))
        )
    ),
    "∃ N ≥ 1: ∀ n ≥ N: f(n) < N": lambda: logic.exists(
        1, None, lambda a: for_all(a, None, lambda b: f(b) < a)
    ),
    "∃ t ∈ ℝ: t^2 = x": lambda: logic.exists_real(lambda r: r * r == x),
    "entry(xs, n, −1) + xs[i]": lambda: entry(xs, n, -1) + entry(xs, i, 0),
    "(1 if y = 0, else x/y)": lambda: divide(x, y, 1),
    "x > 0 or (y > 0 and n = 1)": lambda: any_of(x > 0, all_of(y > 0, n == 1)),
    "E_ω[ω·x]": lambda: E(lambda outcome: outcome * x),
    "spread(xs, f, x)": lambda: spread(xs, f, x),
    "spread([i for 0 ≤ i < n], (i ↦ f(i + 1)), 2)": lambda: spread(
        logic.tabulate(n, lambda k: k), lambda k: f(k + 1), 2
    ),
}


@pytest.mark.parametrize("total_operations", [False, True])
@pytest.mark.parametrize("expected", PRINTED)
def test_a_term_is_printed_as_its_author_would_write_it(expected, total_operations):
    with zero_outside(total_operations):
        assert text(expression(PRINTED[expected]())) == expected


def test_a_structure_has_its_fields_names():
    class Line(NamedTuple):
        slope: object
        heights: object

    def said(line):
        return given().then(entry(line.heights, 0) <= line.slope)

    sort = Structure(Line, (REAL, Vectors(REAL)))
    said.__annotations__ = {"line": Annotated[object, sort]}
    conclusion = said(**arbitrary(said)).conclusion
    assert text(conclusion.expression, said) == "line.heights[0] ≤ line.slope"


def test_a_huge_term_is_cut_short():
    doubled = deep = x
    for _ in range(60):
        doubled = doubled * (doubled + 1)
    for step in range(2000):
        deep = choose(n == step, y, deep)
    for term in (doubled, deep):
        printed = text(term.expression, most=80)
        assert "…" in printed
        assert len(printed) <= 81


def test_a_value_from_a_model_is_printed():
    assert text(z3.Q(-3, 4)) == "−3/4"
    assert text(z3.simplify(z3.Sqrt(2))).startswith("1.414")


_OPERATIONS = [
    lambda a, b: a + b,
    lambda a, b: a - b,
    lambda a, b: a * b,
    lambda a, b: -a * b,
    lambda a, b: a - -b,
    lambda a, b: a**2 * b,
    lambda a, b: divide(a, b * b + 1),
    lambda a, b: logic.maximum(a, b),
    lambda a, b: logic.minimum(a, b),
    lambda a, b: logic.floor(a) + b,
]
_LEAVES = st.sampled_from(["x", "y", 0, 1, 2, -1, Fraction(1, 2), Fraction(-2, 3)])
_TREES = st.recursive(_LEAVES, lambda tree: st.tuples(st.sampled_from(_OPERATIONS), tree, tree))


def _value(tree, at):
    if isinstance(tree, tuple):
        return tree[0](_value(tree[1], at), _value(tree[2], at))
    return at.get(tree, tree)


@settings(max_examples=300, derandomize=True, deadline=None)
@for_any(_TREES)
def test_printed_arithmetic_reads_back_as_the_same_number(tree):
    printed = text(expression(_value(tree, {"x": x, "y": y})), most=10**6)
    code = printed.translate(str.maketrans({"−": "-", "·": "*", "^": "**", "⌊": "fl(", "⌋": ")"}))
    code = re.sub(r"\d+", r"F(\g<0>)", code)
    at = {"x": Fraction(7, 3), "y": Fraction(-5, 11)}
    if " if " not in printed and "|" not in printed and "𝟏" not in printed:
        assert eval(
            code, {"F": Fraction, "fl": lambda v: Fraction(rounded_down(v)), **at}
        ) == _value(tree, at), printed
