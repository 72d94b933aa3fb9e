from fractions import Fraction as F

import numpy as np
import pytest

from learnlaws.spec.active import inputs
from tests.spec.messages import refusal


class Missing:
    """Like pandas' NA, it compares to something that has no truth value."""

    __hash__ = object.__hash__

    def __eq__(self, other):
        raise TypeError("ambiguous")

    def __repr__(self):
        return "NA"


def test_any_iterable_is_listed():
    for values in ((1, 2), range(1, 3), iter([1, 2]), np.array([1, 2])):
        assert inputs.listed("xs", values) == [1, 2]


@pytest.mark.parametrize(("value", "text"), [(7, "7"), ("12", "'12'"), (np.array(1), "array(1)")])
def test_a_single_value_is_no_sequence(value, text):
    assert refusal(inputs.listed, "xs", value) == f"xs must be a sequence, not {text}"
    message = refusal(inputs.read_rows, "xs", [(0, 0), value], ("a", "b"))
    assert message == f"xs[1] must be (a, b), not {text}"


def test_rows_have_one_value_for_each_field():
    assert inputs.read_rows("xs", [(1, 2), iter((3, 4))], "ab") == [[1, 2], [3, 4]]
    assert refusal(inputs.read_rows, "xs", [(1,)], "ab") == "xs[0] must be (a, b), not (1,)"
    assert refusal(inputs.read_rows, "xs", 5, "ab") == "xs must be a sequence, not 5"


def test_a_bit_of_any_numeric_type_becomes_an_int():
    bits = [inputs.read_bit("y", value) for value in (False, 1.0, F(0), np.True_, np.int8(1))]
    assert bits == [0, 1, 0, 1, 1]
    assert set(map(type, bits)) == {int}


@pytest.mark.parametrize(
    ("value", "text"),
    [(2, "2"), ("1", "'1'"), ([1], "[1]"), (np.ones(1), "array([1.])"), (Missing(), "NA")],
)
def test_nothing_else_is_a_bit(value, text):
    assert refusal(inputs.read_bit, "y", value) == f"y must be 0 or 1, not {text}"


def test_points_keep_their_order_and_a_pool_is_sorted():
    assert inputs.read_distinct("xs", [1, 0, 0.1]) == (1, 0, F(0.1))
    assert inputs.read_pool([1, 0, 0.1]) == (0, F(0.1), 1)


@pytest.mark.parametrize(
    ("pool", "message"),
    [
        ([0.5, 0, F(1, 2)], "pool must be distinct, but 0.5 is repeated"),
        ([0.5, 1.5], "pool[1] must lie in [0, 1], not 1.5"),
        (0.5, "pool must be a sequence, not 0.5"),
    ],
)
def test_a_wrong_pool_is_refused(pool, message):
    assert refusal(inputs.read_pool, pool) == message


def test_k_runs_from_one_to_the_number_of_labelled_points():
    assert [inputs.read_neighbours(k, 3) for k in (1, 3.0)] == [1, 3]
    assert refusal(inputs.read_neighbours, 0, 3) == "k must be at least 1, not 0"
    assert refusal(inputs.read_neighbours, 4, 3) == "k must be at most the 3 labelled points, not 4"
