"""Asks z3, and then cvc5, whether some formulas can hold together.

Each piece of evidence starts from a fresh context, under a limit on work and not on time. So an
answer depends neither on the claims that ran before nor on how busy the machine is.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from threading import Event, Thread
from time import process_time
from typing import Literal, TypeAlias

import z3

from learnlaws.proofs.kernel.symbolic.terms import Expression
from learnlaws.support.extras import is_installed

Answer: TypeAlias = Literal["sat", "unsat", "unknown"]

Z3_LIMIT = 2_000_000
CVC5_LIMIT = 50_000

# z3 counts a step on huge numbers as one unit of work, so a false nonlinear goal can run on for
# ever within its limit. This stops it. It is CPU time, and far more than the limit otherwise takes.
RUNAWAY_SECONDS = 20


@cache
def _context() -> z3.Context:
    return z3.Context()


def start_afresh() -> None:
    """What z3 prints and how it searches both follow what its context has met."""
    _context.cache_clear()


class Question:
    """Can these formulas hold together? If they are `linear`, z3 needs no choice of tactic, and
    always stops at its limit."""

    def __init__(self, formulas: Sequence[Expression], *, linear: bool = False) -> None:
        context, self._linear = _context(), linear
        self._solver = (z3.SimpleSolver if linear else z3.Solver)(ctx=context)
        self._formulas = [formula.translate(context) for formula in formulas]
        for formula in self._formulas:  # `add` takes longer than most questions do
            z3.Z3_solver_assert(context.ref(), self._solver.solver, formula.as_ast())

    @property
    def script(self) -> str:
        """The question in SMT-LIB."""
        *rest, last = (formula.as_ast() for formula in self._formulas)
        header, others = ("learnlaws", "", "unknown", ""), (z3.Ast * len(rest))(*rest)
        context = self._solver.ctx.ref()
        return str(z3.Z3_benchmark_to_smtlib_string(context, *header, len(rest), others, last))

    def ask_z3(self, effort: float, *, briefly: bool = False) -> Answer:
        limit = max(int(Z3_LIMIT * effort), 1)  # z3 takes 0 for no limit
        self._solver.set(rlimit=limit, ctrl_c=False)
        if self._linear:
            return _answer(str(self._solver.check()))
        seconds = RUNAWAY_SECONDS * (0.1 if briefly else max(effort, 0.1))
        with _after_cpu_time(seconds, self._solver.ctx.interrupt) as stopped:
            answer = _answer(str(self._solver.check()))
        if stopped.is_set():  # an interrupted context drops the next formulas in silence
            start_afresh()
        return "unknown" if stopped.is_set() else answer

    def solution(
        self, unknowns: Sequence[Expression], effort: float
    ) -> list[int | Fraction] | None:
        """Values of the unknowns that satisfy the formulas, with irrational ones rounded."""
        if self.ask_z3(effort, briefly=True) != "sat":
            return None
        model = self._solver.model()
        values = [model.eval(unknown.translate(model.ctx), True) for unknown in unknowns]
        near = [value.approx(6) if z3.is_algebraic_value(value) else value for value in values]
        return [value.as_long() if z3.is_int(value) else value.as_fraction() for value in near]


def ask_cvc5(text: str) -> Answer:
    """cvc5's answer, which is `unknown` when it is not installed or cannot read the text."""
    return _answer(run_cvc5(text, {}) if is_installed("cvc5") else "")


def run_cvc5(text: str, options: dict[str, str]) -> str:
    """What the last command prints."""
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    for option in ({"rlimit": str(CVC5_LIMIT), "enum-inst": "true"} | options).items():
        solver.setOption(*option)
    solver.setLogic("ALL")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "obligation")
    printed = ""
    try:
        while not (command := parser.nextCommand()).isNull():
            printed = command.invoke(solver, parser.getSymbolManager())
    except RuntimeError:
        return ""
    return printed.strip()


@contextmanager
def _after_cpu_time(seconds: float, stop: Callable[[], object]) -> Iterator[Event]:
    """If the block is still running by then, call `stop` from another thread and set the event."""
    end, finished, stopped = process_time() + seconds, Event(), Event()

    def watch() -> None:
        while (left := end - process_time()) > 0:
            if finished.wait(left):
                return
        stopped.set()
        stop()

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield stopped
    finally:
        finished.set()
        watcher.join()


def _answer(word: str) -> Answer:
    return "sat" if word == "sat" else "unsat" if word == "unsat" else "unknown"
