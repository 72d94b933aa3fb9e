"""The connectives on undefined values, on rows, and on a sample of an endless range."""

from fractions import Fraction as F

import numpy as np
import pytest

from learnlaws.proofs.kernel.statements import on_terms
from learnlaws.proofs.kernel.symbolic.evaluation import Sample, TooLong
from learnlaws.proofs.kernel.symbolic.terms import expression
from learnlaws.spec import logic
from learnlaws.spec.definitions import characterised_by, recursive
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import (
    Table,
    all_of,
    any_of,
    branch,
    choose,
    divide,
    entry,
    exp,
    for_all,
    length,
    log,
    power,
    tabulate,
    total,
)
from learnlaws.spec.undefined import Undefined
from tests.kernel.samples import M, N, X, is_same, is_valid
from tests.spec.messages import message

NOTHING = Undefined("no value")


def test_a_connective_is_undefined_only_where_the_rest_does_not_settle_it():
    assert (all_of(NOTHING, False), any_of(NOTHING, True)) == (False, True)
    assert all_of(True, NOTHING) is any_of(False, NOTHING) is logic.negate(NOTHING) is NOTHING
    assert (choose(True, 1, NOTHING), choose(np.False_, NOTHING, 2), choose(1, 1, 2)) == (1, 2, 1)
    assert (logic.negate(np.True_), logic.negate(0)) == (False, True)


@pytest.mark.parametrize(
    "operation",
    [
        lambda it: choose(it, 1, 1),
        lambda it: choose(N > 0, it, it),
        lambda it: branch(it, int, int),
        lambda it: divide(it, 2),
        lambda it: divide(2, it, 0),
        lambda it: power(2, it),
        lambda it: power(it, F(1, 2)),
        lambda it: for_all(it, 2, bool),
        lambda it: for_all(0, it, bool),
        lambda it: total(it, 2, abs),
        lambda it: total(0, it, abs),
        lambda it: entry(it, 0, 0),
        lambda it: entry((1,), it, 0),
        logic.floor,
        length,
        exp,
        log,
    ],
)
def test_an_undefined_argument_is_the_result(operation):
    assert operation(NOTHING) is NOTHING


@pytest.mark.parametrize(
    ("operation", "cause"),
    [
        (lambda: divide(1, 0), "`divide` by 0, with no default"),
        (lambda: power(0, -2), "`power` of 0 below 0"),
        (lambda: power(-1, F(1, 2)), "`power` outside its domain"),
        (lambda: log(0), "`log` outside its domain"),
        (lambda: entry([1], 1), "`entry` off the end of its vector, with no default"),
        (lambda: length(tabulate(-1, abs)), "`tabulate` of a size below 0"),
    ],
)
def test_an_operation_outside_its_domain_gives_its_line_and_its_cause(operation, cause):
    assert operation().cause == f"{__file__}:{operation.__code__.co_firstlineno}: {cause}"


def test_on_terms_the_causes_are_the_same():
    for term, cause in [
        (power(N, -2), "`power` of 0 below 0"),
        (power(0, N), "`power` of 0 below 0"),
        (power(X, X), "`power` outside its domain"),
        (log(X), "`log` outside its domain"),
    ]:
        assert f": {cause}|" in expression(term).sexpr()
    assert "undefined" not in expression(power(X, 0) + power(X, 2) + exp(X)).sexpr()


def test_powers_at_the_edge_of_their_domain():
    assert [power(0, k) for k in (0, 1, F(1, 2), Enclosure(1, 2))] == [1, 0, 0, 0]
    assert [power(F(1, 4), k) for k in (F(-1, 2), F(1, 2), -2)] == [2, F(1, 2), 16]
    assert [power(-1, k) for k in (-1, F(3))] == [-1, -1]
    assert is_valid(power(X, -1) == F(1, 2), X == 2)
    with on_terms():
        assert power(0, -1) == log(0) == 0
    assert message(TypeError, power, 0.5, F(1, 2)) == (
        "`power` takes integers and Fractions, not a float"
    )


def test_a_quotient_takes_any_exact_numbers_and_any_default():
    assert divide(1, Enclosure(2, 4)).upper == divide(Enclosure(0, 1), 2).upper == F(1, 2)
    assert (divide(X, 0, "none"), divide(1, F(0), F(1, 3))) == ("none", F(1, 3))
    assert is_valid(divide(1, N, 7) == 7, N == 0)


def test_a_branch_on_numbers_calls_only_the_side_that_it_takes():
    assert (branch(True, lambda: 1, None), branch(False, None, lambda: 2)) == (1, 2)
    assert is_same(branch(N > 0, lambda: N, lambda: M), choose(N > 0, N, M))


def test_any_sequence_is_a_vector_and_nothing_else_is():
    for vector in ([5, 6], range(5, 7), Table(2, lambda i: 5 + i)):
        assert [entry(vector, i, 0) for i in (-1, 0, 1, 2)] == [0, 5, 6, 0]
    for impostor in (abs, N):
        for slip in (length, lambda it: entry(it, 0)):
            assert message(TypeError, slip, impostor) == (
                "`length` and `entry` take a vector, of a sort such as Reals. "
                "A Series is called: x(i)"
            )
    assert message(TypeError, list, Table(N, abs)) == (
        "an unknown vector cannot be looped over: use `for_all` and `entry`"
    )


def test_a_row_that_is_chosen_by_a_term_has_the_length_and_the_entries_of_that_row():
    rows = ((1,), (2, 3, 4))
    for default, missing in (((7, 8), (7, 8)), (0, ())):
        row = entry(rows, N, default)
        for n, expected in enumerate((*rows, missing)):
            padded = [row.at(j) == entry(expected, j, 0) for j in range(4)]
            assert is_valid(all_of(length(row) == len(expected), *padded), n == N)


def test_a_table_keeps_the_names_and_the_defaults_that_its_function_had():
    tables = [tabulate(N, lambda i, a=10, *, b=100: i + a + b + abs(k)) for k in (1, 2)]  # noqa: B023
    assert [table.at(0) for table in tables] == [111, 112]


def test_the_ends_of_a_range_are_integers():
    for ends in ((X, None), (X, 2), (0, X)):
        assert message(TypeError, for_all, *ends, bool).startswith("expected an integer")


def test_a_sample_stands_for_an_endless_range_and_for_an_irrational_number():
    seen = []
    with Sample(3, [F(1, 2), -4], 100).in_use():
        assert for_all(5, None, lambda i: seen.append(i) or i < 7) is False
        assert logic.for_all_reals(lambda x: seen.append(x) or x < 1) is True
        assert exp(1) == F("2.71828182")
    assert seen == [5, 6, 7, F(1, 2), -4]
    assert isinstance(exp(1), Enclosure)


@pytest.mark.parametrize(
    "use", [Sample.integers, Sample.reals, lambda it: it.stand_in(Enclosure(1, 2))]
)
def test_a_sample_knows_when_it_has_stood_for_something(use):
    sample = Sample(2, [0], 100)
    assert sample.is_approximate is False
    use(sample)
    assert sample.is_approximate is True


def test_each_term_of_a_range_and_each_call_of_a_definition_costs_a_step():
    with (sample := Sample(2, [], 10)).in_use():
        total(3, 7, abs), total(7, 3, abs), tabulate(2, abs), recursive()(abs)(1)
        assert sample.steps == 2
        for_all(0, 2, bool)
        with pytest.raises(TooLong):
            for_all(0, 1, bool)


def test_a_definition_of_an_unknown_is_a_term_that_hides_nothing():
    def hiding(hidden):
        return recursive()(lambda n: hidden)

    for define in (recursive(), characterised_by(lambda *_: True)):
        f = define(lambda *_: 0)
        for argument in (N, [1, N], Table(N, abs), lambda i: i * N):
            assert logic.is_symbolic(f(1, argument))
    for hidden in (X, Table(N, abs)):
        assert "all that varies" in message(TypeError, hiding(hidden), N)


def test_a_measure_on_terms_is_an_integer_that_must_descend():
    @recursive(decreasing=lambda n, m: n)
    def f(n, m):
        return f(m, m)

    assert "does not lower" in expression(f.unfolded(N, M)).sexpr()
    assert message(TypeError, f.unfolded, X, M).startswith("expected an integer")
