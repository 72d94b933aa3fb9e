"""The sort of expectations, for statements about every probability space.

A variable of this sort is called on a function of the outcome, and gives its mean. Outcomes are
named by real numbers, which suits any law on Rᵈ or on its sequences, and functions are taken to be
measurable. The solvers know nothing of a mean but its name: `textbook/` has its properties.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, TypeAlias

import z3

from learnlaws.proofs.kernel.sorts import REAL, Sort, Supply
from learnlaws.proofs.kernel.symbolic import symbols
from learnlaws.proofs.kernel.symbolic.terms import Term, real
from learnlaws.spec.logic import Function, Incomparable, Value, all_of, divide


@dataclass(frozen=True)
class Uniform:
    """The expectation over equally likely outcomes."""

    outcomes: tuple[int | Fraction, ...]

    def __call__(self, f: Function) -> Value:
        return divide(sum(map(f, self.outcomes)), len(self.outcomes))


class _Arbitrary(Incomparable):
    def __init__(self, name: str) -> None:
        self._name, self._depth = name, 0

    def __call__(self, f: Function) -> Value:
        self._depth += 1  # a mean within a mean has an outcome of its own
        try:
            outcome = z3.Real(f"outcome!{self._name}!{self._depth}")
            shape, arguments = symbols.abstract(real(f(Term(outcome))), outcome)
        finally:
            self._depth -= 1
        identity, meaning = f"{self._name} {shape.digest}", symbols.Mean(self._name, shape)
        return Term(symbols.symbol("mean", identity, meaning, arguments, z3.RealSort()))


class _Expectations(Sort):
    def variable(self, name: str) -> Value:
        return _Arbitrary(name)

    def small(self, supply: Supply, size: int) -> Value:
        if size > 2:  # where small functions are listed
            return Uniform(tuple(range(min(size - 1, 3))))
        return Uniform(tuple(supply(REAL) for _ in range(max(size, 1))))

    def admits(self, value: Value) -> Value:
        if type(value) not in (Uniform, _Arbitrary):  # a subclass need not be an expectation
            raise TypeError(f"expected an expectation, not {value!r}")
        if isinstance(value, _Arbitrary):
            return True
        return all_of(len(value.outcomes) > 0, *map(REAL.admits, value.outcomes))


EXPECTATION = _Expectations()

Expectation: TypeAlias = Annotated[Any, EXPECTATION]
