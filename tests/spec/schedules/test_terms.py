"""A rational schedule is one definition, for numbers and for a solver's terms."""

import z3

from learnlaws.proofs.kernel.symbolic.terms import Term, expression
from learnlaws.spec.logic import divide
from learnlaws.spec.schedules import Probabilities, Schedule, Widths
from tests.spec.messages import refusal


def agrees_at(schedule, step):
    on_a_term = schedule(Term(z3.IntVal(step)))
    return z3.is_true(z3.simplify(expression(on_a_term == schedule(step))))


def test_a_term_gets_the_value_that_the_number_gets():
    for schedule in [
        *map(Schedule, ["i/2 + 0.5", "i^2", "i^-2", "i^(i^0)", "i^-1", "floor(i/3)", "ceil(i/3)"]),
        *map(Schedule, ["min(i, 2)", "max(i, 2)", lambda i: divide(1, i)]),
        Probabilities("3/i"),
        Widths("1/n"),
    ]:
        assert all(agrees_at(schedule, step) for step in (1, 3, 4)), schedule


def test_an_irrational_schedule_refuses_a_term():
    for text in ("1/sqrt(i)", "log(i)", "2^i"):
        assert refusal(Schedule(text, "p"), Term(z3.Int("i"))) == (
            f"p = {text} has no exact value (a solver takes only rational formulas) at step i"
        )
