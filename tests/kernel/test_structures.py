"""The sort of named tuples admits nothing but its members."""

from typing import Annotated, Any, NamedTuple

from learnlaws.proofs.kernel import Smt, Verdict, given, without
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Vectors
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.spec.logic import Table, length
from tests.kernel.samples import judged
from tests.spec.messages import message


class Span(NamedTuple):
    low: Any
    high: Any

    def is_ordered(self):
        return self.low < self.high


class Careless(Span):
    def is_ordered(self):
        return True


AnySpan = Annotated[Any, Structure(Span, (REAL, REAL))]


def test_a_structure_has_a_variable_for_each_field():
    sort = Structure(Span, (REAL, Vectors(INTEGER)))
    span = sort.variable("s")
    assert (str(span.low), str(length(span.high))) == ("s.0", "s.1.size")
    assert sort.small(lambda each: each, 2) == Span(REAL, (INTEGER, INTEGER))


def test_each_field_is_held_to_its_sort():
    sort = Structure(Span, (REAL, Vectors(INTEGER)))
    assert sort.admits(Span(0, (1,))) is True
    assert sort.admits(Span(0, Table(-1, abs))) is False
    assert message(ValueError, Structure(Span, (REAL,)).admits, Span(0, 1))


def test_a_subclass_cannot_change_what_a_lemma_assumes():
    assert message(TypeError, Structure(Span, (REAL, REAL)).admits, Careless(1, 0)) == (
        "expected a Span, not a Careless"
    )


def test_a_structure_is_one_variable_of_a_proof():
    def has_width(span: AnySpan):
        return given(ordered=span.is_ordered()).then(span.high - span.low > 0)

    assert judged(has_width, Smt(without("ordered"))).verdict is Verdict.PROVED


def test_the_symbols_of_a_structure_mean_those_of_its_fields():
    meanings = Structure(Span, (REAL, Vectors(INTEGER))).meanings("s", Span(5, (6, 7)))
    assert (meanings["s.0"], meanings["s.1.size"], meanings["s.1"](1)) == (5, 2, 7)
