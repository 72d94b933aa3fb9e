"""Statements, their variables, and instances of them."""

from learnlaws.proofs.kernel import Int, Reals, given
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Vectors
from learnlaws.proofs.kernel.statements import (
    call_with,
    has_sorts,
    instance_of,
    membership,
    statement_at,
    variables,
)
from learnlaws.spec.logic import Table
from tests.kernel.samples import N
from tests.spec.messages import message


def spread(n: Int, xs: Reals, *, gap=1):
    return given(some=n > 0, few=n < 3).then(n > gap, shown_too=xs)


def test_a_statement_has_named_hypotheses_and_a_conclusion():
    statement = spread(3, ())
    assert statement.hypotheses == {"some": True, "few": False}
    assert (statement.premise, statement.conclusion) == (False, True)
    assert statement.shown == {"shown_too": ()}


def test_a_conclusion_may_wait_until_it_is_asked_for():
    statement = given(defined=False).then(lambda: 1 / 0)
    assert message(ZeroDivisionError, lambda: statement.conclusion)


def test_a_statement_has_no_truth_value():
    assert message(TypeError, bool, spread(1, ())) == (
        "a statement has no truth value: use its premise or its conclusion"
    )


def test_one_hypothesis_can_be_dropped():
    assert spread(3, ()).without("few").hypotheses == {"some": True}
    assert message(ValueError, spread(3, ()).without, "many") == (
        "the statement has no hypothesis named 'many'"
    )


def test_the_variables_are_the_parameters_that_are_not_constants():
    assert variables(spread) == {"n": INTEGER, "xs": Vectors(REAL)}


def test_a_variable_that_solvers_see_needs_a_sort():
    def opaque(n: Int, holds: bool): ...

    assert message(TypeError, variables, opaque) == (
        "the variable 'holds' needs a sort, such as Int or Real"
    )


def test_an_instance_fills_the_variables_and_changes_no_constant():
    assert instance_of(spread, 1, xs=()) == {"n": 1, "xs": ()}
    assert "'xs'" in message(TypeError, instance_of, spread, 1)
    assert "'gap'" in message(TypeError, instance_of, spread, 1, (), gap=0)


def test_values_are_held_to_the_sorts_that_are_declared():
    def partly_sorted(anything, xs: Reals):
        return given().then(True)

    member, stranger = ({"anything": 0.5, "xs": Table(size, abs)} for size in (1, -1))
    assert statement_at(partly_sorted, member).conclusion
    assert "is not of its declared type" in message(
        TypeError, statement_at, partly_sorted, stranger
    )
    assert membership(partly_sorted, member) is True
    assert membership(partly_sorted, stranger) is False


def test_a_function_is_called_with_just_the_variables_that_it_names():
    assert call_with(lambda by, c, a: (by, c, a), {"a": 1, "b": 2, "c": 3}, "by") == ("by", 3, 1)
    assert message(TypeError, call_with, lambda a, d, e: None, {"a": 1}) == (
        "the statement has no variable named 'd'"
    )


def test_a_statement_has_sorts_if_every_variable_has_one():
    assert (has_sorts(spread), has_sorts(lambda n: None)) == (True, False)


def test_a_condition_cannot_be_merely_shown():
    def showing(value):
        return given().then(True, also=value)

    for condition in (False, N > 0, spread(1, ()), lambda: False):
        assert message(TypeError, showing, condition) == (
            f"{__file__}:{showing.__code__.co_firstlineno + 1}: also would be shown and not "
            "concluded: write `then(all_of(first, second))`, or show its `indicator`"
        )
    assert showing(N).shown["also"] is N


def test_a_statement_within_another_must_be_read():
    def using(read):
        inner = given(met=True).then(True)
        return given().then(read(inner))

    for read in (lambda it: it.premise, lambda it: it.conclusion):
        assert statement_at(using, {"read": read}).conclusion
    assert message(TypeError, statement_at, using, {"read": callable}) == (
        f"{__file__}:{using.__code__.co_firstlineno + 1}: "
        "this is never used: return one `given(...).then(...)`"
    )
