"""Deciding a statement at values, and recording them."""

import itertools
import json
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from learnlaws.proofs.kernel import given
from learnlaws.proofs.kernel.instances import as_data, broken_hypothesis, is_counterexample, is_true
from learnlaws.proofs.kernel.sorts import INTEGER
from learnlaws.proofs.kernel.symbolic.terms import Term, expression
from learnlaws.spec import logic
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.logic import all_of, choose, for_all, total
from learnlaws.spec.undefined import OutOfDomain, Undefined
from tests.kernel.samples import above_one
from tests.spec.messages import message


@dataclass
class Pair:
    first: Any
    second: Any


class Named(Pair):
    def __str__(self):
        return "a name"


def test_a_truth_value_is_itself():
    assert [is_true(each) for each in (True, False)] == [True, False]
    assert is_true(np.True_) is True


def test_a_value_that_is_merely_truthy_is_an_error():
    assert message(TypeError, is_true, [1]) == (
        "a hypothesis or conclusion must be true or false, not [1]"
    )


def test_the_solver_decides_an_endless_range():
    assert is_true(for_all(1, None, lambda i: i > 0)) is True
    assert is_true(for_all(0, None, lambda i: i > 0)) is False


def test_what_one_unfolding_does_not_decide_is_undecided():
    one = logic.floor(Term(expression(1)))
    assert is_true(total(0, one - 1, abs) == 0) is True
    assert message(Undecided, is_true, total(0, one, abs) == 0)
    long = INTEGER.variable("n" * 300) > 0
    assert message(Undecided, is_true, long) == f"the solver cannot decide {str(long)[:200]}"


def test_a_counterexample_meets_every_hypothesis_and_fails_the_conclusion():
    assert broken_hypothesis(given(a=True, b=False, c=False).then(False)) == "b"
    assert broken_hypothesis(given(a=True).then(False)) is None
    for met, concluded in itertools.product((False, True), repeat=2):
        assert is_counterexample(given(a=met).then(concluded)) is (met and not concluded)


def test_values_are_recorded_as_json():
    for value, data in [
        ([None, True, 3, "text"], [None, True, 3, "text"]),
        ((Fraction(1, 2), 0.25), ["1/2", "0.25"]),
        (range(2), [0, 1]),
        (Undefined("why"), "undefined"),
        ({1: Fraction(3)}, {"1": "3"}),
        (frozenset({9, 10, Fraction(1, 2)}), ["1/2", 10, 9]),
        (np.array([[0.5]]), [["0.5"]]),
        (np.int64(3), 3),
        (Pair(1, Fraction(2)), {"first": 1, "second": "2"}),
        (Named(1, 2), "a name"),
        (type("Heir", (Named,), {})(1, 2), "a name"),
        (type("Plain", (), {"__str__": lambda _: "plain"})(), "plain"),
        (above_one, "above_one"),
        (object(), "object"),
    ]:
        assert json.dumps(as_data(value)) == json.dumps(data)


def test_an_endless_range_is_decided_only_if_it_is_defined():
    def from_(low, truth):
        def body(i):
            first, second = (choose(i > 0, 0, Undefined(cause)) for cause in "ab")
            return all_of(first + second == 0, truth(i))

        return for_all(low, None, body)

    assert is_true(from_(1, lambda i: i > 0)) is True
    assert is_true(from_(0, lambda i: i < 5)) is False
    assert message(OutOfDomain, is_true, from_(0, lambda i: i >= 0)) == "a; or b"
    assert message(Undecided, is_true, from_(INTEGER.variable("n"), lambda i: True))


def test_a_false_hypothesis_guards_those_that_are_undefined():
    first, second = Undefined("first"), Undefined("second")
    assert broken_hypothesis(given(a=first, b=False).then(False)) == "b"
    unguarded = given(a=True, b=first, c=second).then(False)
    assert message(OutOfDomain, broken_hypothesis, unguarded) == "first"
