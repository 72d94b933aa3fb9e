"""One question for a solver, asked in ever fuller views."""

import pytest

from learnlaws.proofs.kernel.obligations import Fact, Obligation
from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.proofs.kernel.symbolic.outlines import LINEAR_VIEWS, VIEWS
from learnlaws.proofs.kernel.symbolic.terms import condition
from learnlaws.spec.logic import negate, total
from tests.kernel.samples import N, X, above_one, claimed


def obligation(goal, *facts, unfoldings=0):
    return Obligation(tuple(Fact(condition(each)) for each in facts), condition(goal), unfoldings)


@pytest.fixture
def efforts(monkeypatch):
    """The effort of each question that z3 is asked."""
    spent, ask = [], solvers.Question.ask_z3
    monkeypatch.setattr(
        solvers.Question, "ask_z3", lambda it, effort: spent.append(effort) or ask(it, effort)
    )
    return spent


def test_a_linear_step_needs_only_the_first_view(efforts):
    asked = obligation(N > 0, N > 1)
    attempt = asked.attempt(2)
    assert (attempt.answer, attempt.views, efforts) == ("unsat", VIEWS[:1], [0.5])
    assert attempt.obligation is asked
    assert condition(negate(N > 0)).sexpr() in attempt.script


def test_views_that_look_alike_are_asked_once(efforts):
    attempt = obligation(N > 1, N > 0).attempt(1)
    assert (attempt.answer, attempt.views, efforts) == ("sat", VIEWS, [0.25])


def test_a_product_is_opened_when_its_outline_will_not_do(efforts):
    attempt = obligation(X * X >= 0).attempt(1)
    assert (attempt.answer, attempt.views, efforts) == ("unsat", VIEWS[:3], [0.25, 0.1])
    assert "times!" not in attempt.script


def test_only_the_views_given_are_tried(efforts):
    assert obligation(X * X >= 0).holds(4, LINEAR_VIEWS) is False
    assert obligation(N >= N).holds() is True
    assert efforts == [1, 0.25]


def test_unknown_is_asked_again_and_never_holds(monkeypatch):
    efforts = []
    monkeypatch.setattr(solvers.Question, "ask_z3", lambda _, e: efforts.append(e) or "unknown")
    assert obligation(N >= N).holds() is False
    assert efforts == [view.effort for view in VIEWS]


def test_folds_are_unfolded_as_deep_as_asked():
    goal = total(0, N, lambda i: i + 1) == 1
    assert [obligation(goal, N == 1, unfoldings=k).holds() for k in (1, 2)] == [False, True]


def test_a_lemmas_facts_can_be_dropped():
    lemma, other = claimed(above_one), claimed(above_one)
    facts = tuple(Fact(condition(N > 0), source) for source in (None, lemma, other))
    remaining = Obligation(facts, condition(N > 0), 0).without(lemma).facts
    assert [fact.source for fact in remaining] == [None, other]


def test_a_question_is_linear_just_when_its_products_are_blanked(monkeypatch):
    linear = []
    monkeypatch.setattr(
        solvers.Question, "ask_z3", lambda it, _: linear.append(it._linear) or "unknown"
    )
    attempt = obligation(X * X >= 0).attempt(1)
    assert (linear, attempt.script) == ([view.products for view in VIEWS], "")
