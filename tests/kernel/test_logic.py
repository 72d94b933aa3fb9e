"""The connectives on plain values."""

import itertools
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from learnlaws.spec import logic
from learnlaws.spec.definitions import agrees, characterised_by
from learnlaws.spec.enclosure import sqrt
from learnlaws.spec.logic import (
    all_of,
    any_of,
    between,
    choose,
    count,
    divide,
    entry,
    exists,
    for_all,
    implies,
    in_range,
    indicator,
    length,
    negate,
    tabulate,
    total,
)
from learnlaws.spec.undefined import OutOfDomain
from tests.spec.messages import message


def test_the_truth_tables():
    for p, q in itertools.product((False, True), repeat=2):
        assert all_of(p, q) is (p and q)
        assert any_of(p, q) is (p or q)
        assert implies(p, q) is (not p or q)
        assert negate(p) is (not p)
        assert choose(p, "then", "otherwise") == ("then" if p else "otherwise")
        assert indicator(p) == int(p)
    assert (all_of(), any_of()) == (True, False)


def test_numpys_truth_values_and_bits_are_conditions():
    assert all_of(np.True_, 1) is True
    assert any_of(np.False_, 0) is False


@pytest.mark.parametrize(
    "connective",
    [
        lambda it: all_of(False, it),
        lambda it: any_of(True, it),
        lambda it: implies(it, True),
        lambda it: for_all(0, 1, lambda _: it),
        negate,
        indicator,
    ],
)
def test_nothing_else_is_simply_true_or_false(connective):
    for impostor in ([False], (False,), iter([False]), {0: 0}, lambda: False, None, 2, "no"):
        assert "true or false" in message(TypeError, connective, impostor)
    assert message(TypeError, connective, [False]) == (
        "a condition is true or false, not [False]: "
        "several are separate arguments, as in all_of(*conditions)"
    )


def test_between_is_closed_and_a_range_is_half_open():
    assert [i for i in range(5) if between(1, i, 3)] == [1, 2, 3]
    assert [i for i in range(5) if in_range(i, 1, 3)] == [1, 2]
    assert [i for i in range(5) if in_range(i, 1, None)] == [1, 2, 3, 4]


def test_extremes_keep_the_first_of_a_tie_as_pythons_do():
    for pair in ((1, 2), (2, 1), (1, Fraction(1))):
        assert logic.maximum(*pair) is max(pair)
        assert logic.minimum(*pair) is min(pair)


def test_division_is_exact_and_by_0_needs_a_default():
    assert (divide(2, 6), divide(3, 1), divide(5, 0, 0)) == (Fraction(1, 3), 3, 0)
    assert type(divide(4, 2)) is type(divide(5, 0, 0)) is Fraction
    assert "`divide` by 0" in message(OutOfDomain, bool, divide(5, 0) > 1)


def test_floor_rounds_down():
    assert [logic.floor(x) for x in (Fraction(-1, 2), Fraction(7, 2), 3, sqrt(2))] == [-1, 3, 3, 1]


def test_quantifiers_range_over_a_half_open_interval():
    assert [k for k in range(5) if exists(1, 3, k.__eq__)] == [1, 2]
    assert [k for k in range(5) if not for_all(1, 3, k.__ne__)] == [1, 2]
    assert for_all(2, 2, lambda _: False) is True
    assert exists(2, 0, lambda _: True) is False


def test_folds_take_the_range_in_order():
    assert logic.fold(2, 5, 1, lambda digits, i: 10 * digits + i) == 1234
    assert total(2, 5, lambda i: i * i) == 4 + 9 + 16
    assert logic.product(2, 5, lambda i: i + 1) == 3 * 4 * 5
    assert count(2, 7, lambda i: i % 2 == 0) == 3
    assert (total(3, 1, abs), logic.product(3, 1, abs)) == (0, 1)
    assert [logic.power(3, k) for k in (-1, 0, 1, 2)] == [Fraction(1, 3), 1, 3, 9]
    assert "`power` of 0" in message(OutOfDomain, bool, logic.power(0, -1) > 1)


def test_a_look_up_off_either_end_needs_a_default():
    assert [entry((5, 6), i, 0) for i in (-1, 0, 1, 2)] == [0, 5, 6, 0]
    assert "off the end" in message(OutOfDomain, bool, entry((5, 6), -1) > 1)
    assert entry(((1, 2),), 1, ()) == ()


def test_a_table_is_a_tuple_unless_its_size_is_negative():
    assert tabulate(3, lambda i: i + 1) == (1, 2, 3)
    assert tabulate(0, abs) == ()
    assert "a size below 0" in message(OutOfDomain, bool, length(tabulate(-1, abs)) > 1)


def test_an_endless_range_needs_a_solver(monkeypatch):
    monkeypatch.setattr(logic, "_THEORIES", {})
    assert message(RuntimeError, for_all, 0, None, bool) == (
        "an endless range needs a solver: import learnlaws.proofs.kernel"
    )


def test_a_registered_theory_takes_the_connectives_on_its_terms(monkeypatch):
    monkeypatch.setattr(logic, "_THEORIES", {})
    logic.register(str, SimpleNamespace(negate="not {}".format))
    assert (negate("p"), logic.is_symbolic(1, "p"), logic.is_symbolic(1)) == ("not p", True, False)


def test_a_characterised_quantity_is_computed_on_values():
    quantity = characterised_by(bool)(lambda n, xs, f: n + sum(xs) + f(2))
    assert quantity.law is bool
    assert quantity(100, (10, 20), lambda i: (0, 1, 2)[i]) == 132


def test_a_characterised_quantity_tries_a_function_only_at_its_first_step():
    assert characterised_by(bool)(lambda f: f(1))({1: 5}.__getitem__) == 5


def test_enclosures_agree_when_they_may_be_equal():
    assert agrees(sqrt(2) * sqrt(2), 2) is True
    assert agrees(sqrt(2), 2) is False
    assert (agrees(3, 3), agrees(3, 2)) == (True, False)
