"""Asks z3, and then cvc5, whether some formulas can hold together.

Both read the same SMT-LIB text in a fresh context, under a limit on work and not on time. So an
answer depends neither on what ran before nor on how busy the machine is.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias

import z3

from learnlaws.proofs.kernel.symbolic.terms import Expression
from learnlaws.support.extras import is_installed

Answer: TypeAlias = Literal["sat", "unsat", "unknown"]

Z3_LIMIT = 2_000_000
CVC5_LIMIT = 50_000


def script(formulas: Sequence[Expression]) -> str:
    solver = z3.Solver()
    solver.add(*formulas)
    return str(solver.to_smt2())


def _loaded(text: str, effort: float) -> z3.Solver:
    solver = z3.Solver(ctx=z3.Context())
    solver.set(rlimit=int(Z3_LIMIT * effort), ctrl_c=False)
    solver.from_string(text)
    return solver


@lru_cache(maxsize=256)
def ask_z3(text: str, effort: float = 1) -> Answer:
    return _answer(str(_loaded(text, effort).check()))


def ask_cvc5(text: str) -> Answer:
    """cvc5's answer, which is `unknown` when it is not installed or cannot read the text."""
    if not is_installed("cvc5"):
        return "unknown"
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("rlimit", str(CVC5_LIMIT))
    solver.setOption("enum-inst", "true")
    solver.setLogic("ALL")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "obligation")
    printed = ""
    try:
        while not (command := parser.nextCommand()).isNull():
            printed = command.invoke(solver, parser.getSymbolManager())
    except RuntimeError:
        return "unknown"
    return _answer(printed.strip())


def _answer(word: str) -> Answer:
    return "sat" if word == "sat" else "unsat" if word == "unsat" else "unknown"


def solution(
    formulas: Sequence[Expression], unknowns: Sequence[Expression]
) -> list[int | Fraction] | None:
    """Values of the unknowns that satisfy the formulas, with irrational ones rounded."""
    solver = _loaded(script(formulas), effort=0.25)
    if solver.check() != z3.sat:
        return None
    model = solver.model()
    values = [model.eval(unknown.translate(solver.ctx), True) for unknown in unknowns]
    rational = [value.approx(6) if z3.is_algebraic_value(value) else value for value in values]
    return [value.as_long() if z3.is_int(value) else value.as_fraction() for value in rational]
