"""Each sort has an arbitrary member, small members, and admits nothing else."""

import itertools
from fractions import Fraction

import pytest
import z3

from learnlaws.proofs.kernel.expectations import EXPECTATION
from learnlaws.proofs.kernel.sorts import INTEGER, NATURAL, REAL, Listed, Map, Matrices, Vectors
from learnlaws.proofs.kernel.symbolic import terms
from learnlaws.proofs.kernel.symbolic.terms import expression
from learnlaws.spec.logic import Table, all_of, entry, implies, length, tabulate
from tests.kernel.samples import M, N, X, Y, is_same, is_valid
from tests.spec.messages import message


def counting():
    """A supply of numbers from 1 up, in which a real number is a Fraction."""
    numbers = itertools.count(1)
    return lambda sort: (int if sort.integer else Fraction)(next(numbers))


def test_a_number_is_named_and_has_its_sort():
    variables = [expression(sort.variable("v")) for sort in (INTEGER, REAL)]
    assert [(str(each), str(each.sort())) for each in variables] == [("v", "Int"), ("v", "Real")]
    assert [type(sort.small(counting(), 3)) for sort in (INTEGER, REAL)] == [int, Fraction]


def test_an_unknown_function_takes_arguments_of_its_domain():
    f = Map((INTEGER, REAL), to=INTEGER).variable("f")
    assert expression(f(N, M)).sexpr() == "(f n (to_real m))"
    assert z3.is_int(expression(f(1, X)))
    assert message(TypeError, f, X, X).startswith("expected an integer")
    assert message(ValueError, f, N, X, X)


def test_a_small_series_is_a_table_and_then_a_constant():
    f = Map((INTEGER,), REAL).small(counting(), 2)
    assert [f(i) for i in range(-1, 4)] == [1, 2, 3, 4, 1]
    assert type(f(0)) is type(f(9)) is Fraction


def test_any_other_small_function_is_affine():
    f = Map((REAL, INTEGER), REAL).small(counting(), 2)
    assert f(10, 100) == 1 + 2 * 10 + 3 * 100
    assert message(ValueError, f, 10)
    assert Map((REAL,), REAL).small(lambda _: 1, 2)(10) == 11
    assert is_same(Map((REAL,), REAL).small(lambda _: X, 2)(Y), X + (0 + X * Y))


def test_a_small_integer_function_ignores_its_real_arguments():
    f = Map((REAL, INTEGER), INTEGER).small(counting(), 2)
    assert terms.whole(f(X, 10)).as_long() == 1 + 2 * 10


def test_an_arbitrary_vector_has_any_length_and_any_entries():
    xs = Vectors(INTEGER).variable("xs")
    assert (str(length(xs)), str(xs.at(N))) == ("xs.size", "xs(n)")
    assert z3.is_int(expression(xs.at(N)))
    assert is_same(Vectors(REAL).admits(xs), length(xs) >= 0)


def test_an_arbitrary_matrix_has_any_shape():
    A = Matrices().variable("A")
    assert [str(length(A)), str(length(A.at(N))), str(A.at(N).at(M))] == [
        "A.rows",
        "A.columns",
        "A(n, m)",
    ]
    assert z3.is_real(expression(A.at(N).at(M)))
    rows, columns = length(A), length(A.at(0))
    member = all_of(rows >= 0, implies(rows > 0, columns >= 0))
    assert is_valid(Matrices().admits(A) == member)


def test_small_vectors_and_matrices_have_the_size_asked():
    assert Vectors(INTEGER).small(counting(), 3) == (1, 2, 3)
    assert Matrices().small(counting(), 2) == ((1, 2), (3, 4))


def test_membership():
    for sort, value, is_member in [
        (INTEGER, -1, True),
        (REAL, N, True),
        (Map((INTEGER,), INTEGER), lambda i: 2 * i, True),
        (Vectors(INTEGER), (), True),
        (Vectors(REAL), (1, Fraction(1, 2)), True),
        (Vectors(REAL), Table(-1, abs), False),
        (Matrices(), (), True),
        (Matrices(), ((),), True),
        (Matrices(), ((1, 2), (3, Fraction(1, 2))), True),
        (Matrices(), ((1, 2), (3,)), False),
        (Matrices(), ((1,), (2,), (3, 4)), False),
        (Matrices(), (Table(-1, abs),), False),
        (Matrices(), Table(-1, lambda _: ()), False),
    ]:
        assert sort.admits(value) is is_member, (sort, value)


def test_a_value_of_the_wrong_type_is_refused():
    for sort, value, complaint in [
        (INTEGER, Fraction(2), "expected an integer"),
        (INTEGER, True, "expected a number"),
        (REAL, N > 0, "expected a number"),
        (REAL, 0.5, "combines only"),
        (Map((REAL,), INTEGER), lambda x: x, "expected an integer, not probe!:"),
        (Map((INTEGER,), INTEGER), lambda i: entry((1, Fraction(1, 2)), i), "expected an integer"),
        (Vectors(INTEGER), (1, Fraction(1, 2)), "expected an integer"),
        (Matrices(), ((1,), (0.5,)), "combines only"),
        (Matrices(), tabulate(N, lambda i: (i > 0,)), "expected a number"),
    ]:
        assert complaint in message(TypeError, sort.admits, value)


@pytest.mark.parametrize("sort", [Vectors(REAL), Matrices(), Map((REAL,), REAL), EXPECTATION])
def test_unknowns_are_not_compared_as_objects(sort):
    first, second = map(sort.variable, "ab")
    for slip in (lambda: first == second, lambda: first != second, lambda: bool(first)):
        assert message(TypeError, slip) == (
            "an unknown vector or function has no == or truth value: use for_all"
        )


def test_a_natural_number_is_an_integer_from_zero_up():
    assert is_same(NATURAL.variable("n"), N)
    assert NATURAL.small(lambda sort: -3 if sort is INTEGER else None, 1) == 3
    assert [NATURAL.admits(n) for n in (-1, 0, 1)] == [False, True, True]
    assert "expected an integer" in message(TypeError, NATURAL.admits, X)


def test_a_larger_function_is_listed_on_a_grid_of_at_most_three_a_side():
    line = Map((REAL,), INTEGER).small(counting(), 3)
    assert [line(x) for x in range(-1, 4)] == [1, 2, 3, 4, 1]
    assert {type(line(x)) for x in range(4)} == {int}
    for size, side in ((3, 2), (4, 3), (9, 3)):
        f = Map((INTEGER, INTEGER), REAL).small(counting(), size)
        assert set(f.values) == set(itertools.product(range(side), repeat=2))
        assert (f(0, 1), f(0, side)) == (3, 1)


def test_a_listed_function_takes_as_many_terms_as_its_keys_have_places():
    assert message(ValueError, Listed({(0, 1): 5}), N, N, N)


def test_the_symbols_of_a_vector_mean_its_size_and_its_entries():
    meanings = Vectors(REAL).meanings("xs", (5, 6))
    assert (set(meanings), meanings["xs.size"]) == ({"xs", "xs.size"}, 2)
    assert [meanings["xs"](i) for i in range(-1, 3)] == [0, 5, 6, 0]
    assert REAL.meanings("x", 5) == {"x": 5}


def test_the_symbols_of_a_matrix_mean_its_shape_and_its_cells():
    for matrix, shape in [((), (0, 0)), (((5, 6, 7),), (1, 3))]:
        meanings = Matrices().meanings("A", matrix)
        assert (meanings["A.rows"], meanings["A.columns"]) == shape
    assert [meanings["A"](*at) for at in ((0, 0), (0, 2), (0, 3), (1, 0))] == [5, 7, 0, 0]
