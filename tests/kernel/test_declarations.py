"""Values are held to their variables' annotations."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction as F
from functools import wraps
from typing import Annotated, Any, Literal, Optional, Protocol, TypeVar

import numpy as np
import pytest

from learnlaws.proofs.kernel import Int, Real
from learnlaws.proofs.kernel.declarations import annotations, place_of, require_declared
from learnlaws.proofs.kernel.sorts import INTEGER, Natural
from learnlaws.spec.arguments import shown
from tests.spec.messages import message


class Measurable(Protocol):
    def measure(self): ...


def place(function):
    return f"{__file__}:{function.__code__.co_firstlineno}: "


@pytest.mark.parametrize(
    ("declared", "members", "strangers"),
    [
        (int, [1, np.int8(1)], [F(1), 1.0]),
        (F, [1, F(1, 2)], [0.5]),
        (float, [1, F(1, 2), 0.5], [1j, "1"]),
        (str, ["a"], [1]),
        (Natural, [0], [-1]),
        (list[Natural], [[0]], [[0, -1]]),
        (list[Annotated[Any, "a note"]], [[0]], [0]),
        (int | str, [1, "a"], [None]),
        (Optional[int], [1, None], ["a"]),  # noqa: UP045
        (Literal["a", 2], ["a", 2], ["b"]),
        (Any, [None], []),
        (TypeVar("Anything"), [None], []),
        (Measurable, [None], []),
        (list, [["a"], (1,)], [{1}]),
        (tuple, [["a"], ()], ["a"]),
        (list[int], [[], (1, 2)], [[1, "a"], {1}]),
        (tuple[int, ...], [(), [1, 2, 3]], [(1, 2, "a")]),
        (tuple[int], [(1,)], [(), (1, 2)]),
        (tuple[int, str, int], [(1, "a", 1)], [(1, 1, 1), (1, "a"), ("a", "a", 1)]),
        (set[int], [{1}], [[1], {"a"}]),
        (Sequence[str], [["a"], "ab"], [["a", 1], {"a"}]),
        (dict, [{1: 2}], [[]]),
        (Counter[int], [Counter([1])], [Counter("a")]),
        (Mapping[str, int], [{}, {"a": 1}], [{1: 1}, {"a": "a"}, {"a": 1, 2: 2}]),
        (Iterator[int], [iter("is not used up")], [[1]]),
        (Callable[[int], int], [abs], [1]),
        (np.ndarray[int, Any], [np.zeros((2, 2))], [[0]]),
    ],
)
def test_a_value_is_of_its_declared_type_or_is_refused(declared, members, strangers):
    def said(x: declared): ...

    for member in members:
        assert require_declared(said, "x", member) is None
    for stranger in strangers:
        text = message(TypeError, require_declared, said, "x", stranger)
        assert text == f"{place(said)}x = {shown(stranger)} is not of its declared type"


def test_a_variable_with_no_annotation_takes_anything():
    assert require_declared(lambda x: None, "x", object()) is None


def test_a_constant_may_have_a_plain_type():
    def said(n: Int, m, *, c: int = 0): ...

    assert annotations(said) == {"n": Int, "c": int}


def test_a_declaration_that_would_be_dropped_says_what_to_do():
    def gathers(**more: Real): ...

    def sorted_constant(*, c: Real = 0): ...

    def two_sorts(x: Annotated[Real, INTEGER]): ...

    def no_sort(x: Annotated[Any, "positive"]): ...

    more = "x is annotated with more than a sort: state the rest as a hypothesis"
    for said, text in [
        (gathers, "name each variable, in place of *more"),
        (
            sorted_constant,
            "c has a sort, but comes after * and so is a constant: "
            "put it before the *, or take its sort away",
        ),
        (two_sorts, more),
        (no_sort, more),
    ]:
        assert message(TypeError, annotations, said) == place(said) + text


def test_a_statement_is_placed_at_the_function_that_its_author_wrote():
    assert place_of(wraps(place)(lambda: None)) == place(place)
    assert place_of(abs) == ""
