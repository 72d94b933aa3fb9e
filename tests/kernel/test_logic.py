"""Each connective means the same on terms as on values."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learnlaws.proofs.kernel.obligations import Fact, Obligation
from learnlaws.proofs.kernel.sorts import INTEGER, REAL
from learnlaws.proofs.kernel.symbolic.terms import condition
from learnlaws.spec import logic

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
    "table": lambda n, x: logic.entry(logic.tabulate(n, lambda i: i + x), 1, default=7),
    "length": lambda n, x: logic.length(logic.tabulate(n, lambda i: x)),
    "rows": lambda n, x: logic.entry(logic.entry(((1, 2), (x, 4)), n, ()), 0),
}


@pytest.mark.parametrize("formula", FORMULAS.values(), ids=FORMULAS)
@settings(max_examples=15)
@given(n=st.integers(-2, 3), x=st.fractions(-3, 3, max_denominator=3))
def test_terms_agree_with_values(formula, n, x):
    whole, real = INTEGER.variable("n"), REAL.variable("x")
    facts = (Fact(condition(logic.all_of(whole == n, real == x))),)
    for value, follows in ((formula(n, x), True), (formula(n, x) + 1, False)):
        goal = condition(formula(whole, real) == value)
        assert Obligation(facts, goal, unfoldings=7).holds() is follows
