"""A rounding error is no counterexample."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np
import pytest

from learnlaws.proofs.kernel import Int, given
from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.exactness import leaves
from learnlaws.proofs.kernel.instances import as_data
from learnlaws.proofs.kernel.soundness import require_exact
from learnlaws.spec.logic import divide, total
from tests.spec.messages import message


@dataclass
class Box:
    held: Any


def telescopes(n: Int):
    return given().then(total(1, n + 1, lambda i: 1 / (i * (i + 1))) == 1 - divide(1, n + 1))


def has_a_root(n: Int):
    return given().then(math.sqrt(n) ** 2 == n)


def test_the_leaves_of_data_are_found_however_deep():
    data = {1: [(2, {3}), frozenset({4})], "five": Box([[6]]), 7: 8}
    assert list(leaves(data)) == [1, "five", 7, 2, 3, 4, 6, 8]


@pytest.mark.parametrize("x", [0.5, 1j, Decimal(1), np.float32(1), Box([np.array([0.5])])])
def test_an_instance_that_holds_a_float_is_not_exact(x):
    text = message(Unsound, require_exact, lambda x: given().then(False), {"x": x})
    assert text.startswith(f"the failure at {as_data({'x': x})} may be rounding: ")
    assert text.endswith("is not exact")


def test_a_long_instance_is_cut_short():
    instance = {"x": [0.5] * 99}
    text = message(Unsound, require_exact, lambda x: given().then(False), instance)
    assert text.startswith(f"the failure at {str(as_data(instance))[:200]} may")


@pytest.mark.parametrize(
    ("statement", "n", "cause"),
    [
        (telescopes, 2, "0.5 is not exact"),
        (has_a_root, Fraction(2), "sqrt"),
        (lambda n: given().then(lambda: n < 0.1), 2, "0.1 is not exact"),
    ],
)
def test_a_statement_that_makes_a_float_is_not_exact(statement, n, cause):
    assert cause in message(Unsound, require_exact, statement, {"n": n})


def test_a_float_that_is_looked_up_is_seen():
    def statement(n, name):
        return given().then(n * {"tenth": 0.1}[name] > 0)

    assert "0.1 is not exact" in message(
        Unsound, require_exact, statement, {"n": 1, "name": "tenth"}
    )


def test_a_statement_that_was_not_written_for_terms_passes():
    assert require_exact(lambda x: given().then(x / 2 > x), {"x": Fraction(1, 3)}) is None
    assert require_exact(lambda n: given().then(n % 2 == 0), {"n": 3}) is None
