from decimal import Decimal
from fractions import Fraction as F
from inspect import signature
from types import SimpleNamespace

import pytest

from learnlaws.spec.arguments import positive
from learnlaws.spec.logic import Table
from learnlaws.spec.reading import (
    among,
    at_least,
    category,
    exact,
    function_of,
    instance_of,
    optional,
    or_term,
    read_fields,
    read_vector,
    reads,
    require_length,
    vector_of,
)
from tests.spec.learners.unknowns import unknown
from tests.spec.messages import assert_refusals


@pytest.fixture
def spec():
    @reads(
        lambda rows, weights: require_length("weights", weights, rows, "rows"),
        rows=at_least(1),
        weights=read_vector,
        h=positive,
    )
    def spec(rows, weights, unread=0.5, *, h=0.25):
        """Gives what it was given."""
        return rows, weights, unread, h

    return spec


def test_a_spec_gets_its_arguments_and_defaults_as_they_were_read(spec):
    assert repr(spec(1.0, iter([0.5]))) == repr((1, (F(1, 2),), 0.5, F(1, 4)))
    assert repr(spec(h=2, unread="a", weights=[3], rows=1)) == repr((1, (3,), "a", F(2)))
    assert str(signature(spec)) == "(rows, weights, unread=0.5, *, h=0.25)"
    assert spec.__doc__ == "Gives what it was given."


def test_the_fields_of_a_record_are_read_in_place():
    record = SimpleNamespace(h=0.5, unread=0.5)
    read_fields(record, h=positive)
    assert repr(vars(record)) == repr({"h": F(1, 2), "unread": 0.5})


def test_a_reader_may_let_none_or_a_term_pass():
    n = unknown()
    assert optional(positive)("h", None) is None
    assert or_term(positive)("h", n) is exact("h", n) is n
    assert read_vector("x", vector := Table(n, abs)) is require_length("x", vector, 2, "rows")
    assert require_length("x", (1, 2), n, "rows") == (1, 2)
    assert repr(optional(or_term(positive))("h", 0.5)) == repr(F(1, 2))


def test_what_is_right_passes_unchanged():
    assert among(("a", "b"))("x", "b") == "b"
    assert instance_of(str)("x", "b") == "b"
    assert function_of("x")("f", abs) is abs
    assert vector_of(category)("x", ["a", 2]) == ("a", 2)


def test_a_number_is_read_as_an_int_or_a_fraction():
    array_of_no_dimensions = SimpleNamespace(shape=(), item=lambda: 0.25)
    for given, read in [
        (2.0, 2),
        (True, 1),
        (0.1, F(3602879701896397, 2**55)),
        (Decimal("0.1"), F(1, 10)),
        (F(2), F(2)),
        (array_of_no_dimensions, F(1, 4)),
    ]:
        assert (exact("x", given), type(exact("x", given))) == (read, type(read))


def test_a_category_is_plain_text_or_a_number():
    class Text(str):
        pass

    assert (category("x", Text("1")), type(category("x", Text("1")))) == ("1", str)
    assert category("x", 0.1) == F(0.1)


def test_a_vector_may_be_an_iterator_an_array_or_a_data_frame():
    array = SimpleNamespace(tolist=lambda: [0.5, 2])
    for values in (iter([0.5, 2]), array, SimpleNamespace(to_numpy=lambda: array)):
        assert read_vector("x", values) == (F(1, 2), 2)


def test_a_data_frame_is_read_as_objects_so_that_no_column_rounds_another():
    columns = {object: SimpleNamespace(to_numpy=lambda: [2**53 + 1])}
    frame = SimpleNamespace(to_numpy=lambda: [2.0**53], astype=columns.get)
    assert read_vector("x", frame) == (2**53 + 1,)


def test_a_wrong_call_names_its_cause(spec):
    def times(kind):
        return SimpleNamespace(tolist=list, dtype=SimpleNamespace(kind=kind))

    dates = "x holds dates or durations: turn them into numbers"
    assert_refusals(
        [
            ("rows must be at least 1, not 0", lambda: spec(0, [])),
            ("weights has 1 values for 2 rows", lambda: spec(2, [1])),
            ("weights[0] must be a number, not 'a'", lambda: spec(1, ["a"])),
            ("h must be above 0, not 0", lambda: optional(or_term(positive))("h", 0)),
            ("h must be above 0, not 0", lambda: read_fields(SimpleNamespace(h=0), h=positive)),
            ("x must be one of a, b, not 'c'", lambda: among(("a", "b"))("x", "c")),
            ("x must be a str, not []", lambda: instance_of(str)("x", [])),
            ("x must be an Ellipse, not 1", lambda: instance_of(type("Ellipse", (), {}))("x", 1)),
            ("x[0] must be finite, not inf", lambda: vector_of(category)("x", [float("inf")])),
            (dates, lambda: read_vector("x", times("m"))),
            (dates, lambda: read_vector("x", times("M"))),
            ("x must be a sequence, not 'ab'", lambda: read_vector("x", "ab")),
            ("x must be a sequence, not b'ab'", lambda: read_vector("x", b"ab")),
            ("x must be a sequence, not {1: 2}", lambda: read_vector("x", {1: 2})),
            ("x must be a sequence, not {1}", lambda: read_vector("x", {1})),
            ("f must be a function of (x, y), not 3", lambda: function_of("x", "y")("f", 3)),
            (
                "f must be a function of (x, y), not <built-in function abs>",
                lambda: function_of("x", "y")("f", abs),
            ),
        ]
    )
