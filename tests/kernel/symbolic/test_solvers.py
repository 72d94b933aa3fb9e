"""The two solvers, and what counts as an answer."""

import math
import time
from contextlib import nullcontext
from fractions import Fraction
from threading import Event

import pytest
import z3

from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.proofs.kernel.symbolic.terms import condition, expression
from tests.kernel.samples import M, N, X


def asked(*formulas):
    return solvers.Question(list(map(condition, formulas)))


def test_z3_answers_whether_formulas_hold_together():
    assert asked(N > 0, N < 2).ask_z3(1) == "sat"
    assert asked(N > 0, N < 1).ask_z3(1) == "unsat"


def test_the_least_effort_is_still_a_limit():
    assert asked(N + M > 0, N - M > 0, N < 1).ask_z3(1e-12) == "unknown"


def test_z3_is_limited_by_work_in_a_context_apart(monkeypatch):
    settings = []
    monkeypatch.setattr(z3.Solver, "set", lambda it, **named: settings.append((it.ctx, named)))
    asked(N > 0).ask_z3(0.5)
    asked(N > 0).solution([], 0.25)
    asked(N > 0).ask_z3(1e-12)
    contexts, options = zip(*settings, strict=True)
    assert z3.main_ctx() not in contexts
    assert list(options) == [{"rlimit": limit, "ctrl_c": False} for limit in (10**6, 500_000, 1)]


def test_z3_is_stopped_when_its_limit_on_work_does_not_stop_it(monkeypatch):
    monkeypatch.setattr(solvers, "Z3_LIMIT", 4 * 10**9)
    monkeypatch.setattr(solvers, "RUNAWAY_SECONDS", 0.05)
    pigeons = z3.Ints(" ".join(f"p{i}" for i in range(30)))
    crowded = [z3.Distinct(*pigeons), *(z3.And(each > 0, each < 30) for each in pigeons)]
    assert solvers.Question(crowded).ask_z3(1) == "unknown"


def test_the_cpu_time_allowed_goes_with_the_effort(monkeypatch):
    allowed = []
    monkeypatch.setattr(
        solvers, "_after_cpu_time", lambda s, _: nullcontext(allowed.append(s) or Event())
    )
    for effort in (0.01, 0.5, 5):
        asked(N > 0).ask_z3(effort)
    asked(N > 0).solution([], 5)
    assert solvers.Question([condition(N > 0)], linear=True).ask_z3(5) == "sat"
    assert allowed == [2, 10, 100, 2]


def test_time_spent_waiting_for_a_core_stops_nothing(monkeypatch):
    monkeypatch.setattr(solvers, "process_time", lambda: 100.0)
    stops = []
    with solvers._after_cpu_time(0.001, lambda: stops.append(True)):
        time.sleep(0.02)
    assert stops == []


def test_the_script_asks_the_same_question():
    for question in (asked(N > 0), asked(N > 0, X > N, X < 1)):
        solver = z3.Solver()
        solver.from_string(question.script)
        assert str(solver.check()) == question.ask_z3(1)


def test_a_script_does_not_depend_on_what_ran_before_a_fresh_start():
    solvers.start_afresh()
    first = asked(N + M > 0, N + M < X).script
    assert solvers.Question([condition(bound < N + M) for bound in range(9)]).script != first
    solvers.start_afresh()
    assert asked(N + M > 0, N + M < X).script == first


def test_a_solution_is_exact_and_gives_every_unknown_a_value():
    n, x, free = asked(N == -3, 3 * X == 1).solution(list(map(expression, (N, X, M))), 1)
    assert (n, x) == (-3, Fraction(1, 3))
    assert type(n) is type(free) is int
    assert asked(N > N).solution([expression(N)], 1) is None


def test_an_irrational_solution_is_rounded():
    [root] = asked(X * X == 2, X > 0).solution([expression(X)], 1)
    assert abs(root - math.sqrt(2)) < 1e-6


def test_cvc5_answers_the_script_that_z3_wrote(cvc5):
    assert solvers.ask_cvc5(asked(N > 0, N < 2).script) == "sat"
    assert solvers.ask_cvc5(asked(N > 0, N < 1).script) == "unsat"


def test_cvc5_tries_instances_that_no_pattern_suggests(cvc5):
    script = """(declare-fun f (Int) Int) (declare-const a Int)
        (assert (forall ((i Int)) (> (f (+ i 1)) (f (+ i i))))) (assert (= a 1)) (check-sat)"""
    assert solvers.ask_cvc5(script) == "unsat"


def test_cvc5_is_silent_and_stops_at_its_limit(cvc5, monkeypatch, capfd):
    monkeypatch.setattr(solvers, "CVC5_LIMIT", 1)
    assert solvers.ask_cvc5(asked(N + M > 0, N - M > 0, N < 1).script) == "unknown"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("script", ["", "(assert undeclared) (check-sat)"])
def test_a_script_that_cvc5_cannot_answer_is_unknown(script, cvc5):
    assert solvers.ask_cvc5(script) == "unknown"


def test_without_cvc5_there_is_no_second_opinion():
    assert solvers.ask_cvc5("(assert false) (check-sat)") == "unknown"
