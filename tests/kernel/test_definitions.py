"""Definitions and undefined values on plain numbers. Each test makes its own definitions."""

from fractions import Fraction as F

from learnlaws.spec.definitions import agrees, characterised_by, recursive
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import branch, divide
from learnlaws.spec.undefined import OutOfDomain, Undefined, outside, zero_outside
from tests.spec.messages import message

NO_DESCENT = ": a recursive call does not lower its `decreasing` measure, or takes it below 0"


def test_a_recursion_computes_each_value_once():
    calls = []

    @recursive(decreasing=lambda n, start: n)
    def fibonacci(n, start):
        calls.append(n)
        return start[n] if n < 2 else fibonacci(n - 1, start) + fibonacci(n - 2, start)

    assert fibonacci(10, [0, 1]) == 55
    assert sorted(calls) == list(range(11))


def test_a_call_must_lower_its_measure_and_keep_it_from_zero_up():
    @recursive(decreasing=lambda n, step: n)
    def steps(n, step):
        return branch(n == 0, lambda: 0, lambda: 1 + steps(n - step, step))

    assert steps(4, 2) == 2
    for step in (0, -1, 3):
        assert message(OutOfDomain, bool, steps(4, step)).endswith(NO_DESCENT)
    assert message(TypeError, steps, F(1, 2), 1) == "a `decreasing` measure is an integer, not 1/2"


def test_a_definition_calls_only_itself_and_earlier_ones():
    first = recursive()(lambda n: n and second(n))
    second = recursive()(lambda n: 1 + first(0))
    assert second(5) == 1
    assert message(TypeError, first, 5) == (
        "a recursive definition may call only itself and earlier ones"
    )


def test_an_undefined_part_of_an_argument_spreads():
    nothing = divide(1, 0)
    for define in (recursive(), characterised_by(lambda *_: True)):
        seven = define(lambda *_: 7)
        assert seven(1, [2], abs) == 7
        for argument in (nothing, [1, nothing], (nothing,), lambda n: nothing if n == 1 else 0):
            assert seven(0, argument, [1]) is nothing


def test_enclosures_agree_unless_they_rule_it_out():
    assert [agrees(Enclosure(1, 2), other) for other in (0, 2, 3)] == [False, True, False]
    assert [agrees(2, other) for other in (1, 2)] == [False, True]


def test_an_undefined_value_names_the_line_that_asked_for_it():
    asks = eval(compile("\n\nlambda: outside('why')", "mine.py", "eval"), {"outside": outside})
    assert message(OutOfDomain, bool, asks() + 1) == "mine.py:3: why"
    assert repr(asks()) == "undefined (mine.py:3: why)"
    assert message(OutOfDomain, bool, divide(1, 0)).startswith(__file__)


def test_a_derivation_reads_undefined_as_zero_only_within_its_block():
    with zero_outside():
        with zero_outside(False):
            assert isinstance(outside("why"), Undefined)
        assert repr(outside("why")) == "0"
    assert isinstance(outside("why"), Undefined)
