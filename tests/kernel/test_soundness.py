"""What is asked of a statement before a solver's word on it counts."""

from itertools import count

import pytest

from learnlaws.proofs.kernel import Int, Real, Verdict, given, unfolding
from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.obligations import Fact, Obligation
from learnlaws.proofs.kernel.sorts import Natural
from learnlaws.proofs.kernel.soundness import formulas_of, require_defined, require_exact
from learnlaws.proofs.kernel.statements import arbitrary
from learnlaws.proofs.kernel.symbolic.terms import condition
from learnlaws.spec.definitions import recursive
from learnlaws.spec.logic import all_of, branch, exp, for_all, within
from tests.kernel.samples import SMALL
from tests.spec.messages import message

ADVICE = ". Rule it out by a hypothesis or by `by.have`, or give the call a default"


def needs(domain, cause="a slip"):
    """True where the condition holds, and undefined elsewhere."""
    return within(domain, 0, cause) == 0


def defined(conclusion, hypothesis=lambda n, x: True, fact=None, **options):
    def said(n: Natural, x: Real):
        return given(met=hypothesis(n, x)).then(conclusion(n, x))

    at = arbitrary(said)
    facts = [Fact(condition(fact(**at)))] if fact else []
    return require_defined(formulas_of(said, at), facts, **options)


def positive(n, x):
    return x > 0


def needs_positive(n, x):
    return needs(x > 0)


def test_a_statement_with_no_partial_operation_needs_no_solver():
    assert defined(positive, positive) == []


def test_the_sorts_guard_both_parts():
    def natural(n, x):
        return needs(n >= 0)

    assert [attempt.answer for attempt in defined(natural, natural)] == ["unsat", "unsat"]


def test_hypotheses_and_derived_facts_guard_only_the_conclusion():
    assert len(defined(needs_positive, positive)) == 1
    assert len(defined(needs_positive, fact=positive)) == 1
    assert message(Unsound, defined, needs_positive).endswith(f"a slip{ADVICE}")
    assert message(Unsound, defined, positive, needs_positive, fact=positive)
    assert message(Unsound, defined, positive, lambda n, x: within(x > 0, 1, "a slip") == 1)


def test_derived_facts_are_left_out_where_they_are_not_needed():
    [attempt] = defined(needs_positive, positive, fact=lambda n, x: x < 99)
    assert "99" not in attempt.script


@pytest.mark.parametrize(
    "conclusion",
    [
        lambda n, x: needs(x * x >= 0),
        lambda n, x: needs(exp(x) > 0),
        lambda n, x: for_all(0, n, lambda i: all_of(needs(i == 0), i > 0)),
    ],
    ids=["by a product", "by one unfolding", "by a term that settles a quantifier"],
)
def test_a_domain_that_is_not_plain_to_see_is_derived(conclusion):
    assert len(defined(conclusion)) == 1


def test_only_the_operations_in_doubt_are_blamed():
    def three(n, x):
        return all_of(needs(x > 0, "first"), needs(n >= 0, "safe"), needs(n > 0, "second"))

    line = f"{__file__}:{needs.__code__.co_firstlineno + 2}"
    assert message(Unsound, defined, three) == (
        f"z3 cannot rule out {line}: first; {line}: second{ADVICE}"
    )


def test_a_domain_gets_the_proofs_effort_and_one_unfolding(monkeypatch):
    asked, attempt = set(), Obligation.attempt

    def noted(it, effort, views):
        asked.add((effort, it.unfoldings))
        return attempt(it, effort, views)

    monkeypatch.setattr(Obligation, "attempt", noted)
    message(Unsound, defined, needs_positive, effort=3)
    defined(needs_positive, positive)
    assert asked == {(3, 1), (1, 1)}


def test_a_float_in_a_formula_or_in_its_variables_is_refused():
    assert message(Unsound, formulas_of, lambda x: given().then(True), {"x": 0.5}) == (
        "a proof takes no rounded number: 0.5 is not exact"
    )
    assert "0.25 is not" in message(Unsound, formulas_of, lambda: given().then(0.25 > 0), {})


def test_a_counterexample_that_needs_the_solver_is_held_to_numbers_at_its_own_values():
    runs = []

    def honest(n: Int):
        runs.append(n)
        return given().then(for_all(0, None, lambda i: i < n))

    def tells_them_apart(n: Int):
        return given(a=for_all(0, None, lambda i: type(i) is int)).then(False)

    require_exact(honest, {"n": 77})
    assert set(runs) == {77}
    assert "disagree at {'n': 77}" in message(Unsound, require_exact, tells_them_apart, {"n": 77})


def test_a_recursion_is_first_shown_to_terminate_and_may_be_tested_too():
    @recursive(decreasing=lambda n: n)
    def steps(n):
        return branch(n <= 0, lambda: 0, lambda: 1 + steps(n - 1))

    body = unfolding("steps", "Its body.", steps, [Int], evidence=[SMALL])
    termination, test = body.evidence
    outcome = termination.examine(body, False)
    assert (test, outcome.method, outcome.verdict) == (SMALL, "smt", Verdict.PROVED)
    assert outcome.summary == "it terminates, and is defined at all arguments"
    assert outcome.facts == {"solvers": ["z3"]}
    assert ["(check-sat)" in script for script in outcome.scripts] == [True]
    assert message(ValueError, unfolding, "steps", "Its body.", steps, [Int, Int])


def test_a_body_that_keeps_state_is_no_premise():
    calls = count()
    body = unfolding("calls", "Its body.", recursive()(lambda n: next(calls)), [Int])
    assert message(Unsound, body.evidence[0].examine, body, False) == (
        "the body gives two values at the same arguments"
    )
