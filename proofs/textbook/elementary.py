"""The basic facts of exp and log, which every proof applies unasked."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from learnlaws.proofs.kernel.claims import textbook
from learnlaws.proofs.kernel.evidence.cases import Enumeration
from learnlaws.proofs.kernel.sorts import Real
from learnlaws.proofs.kernel.statements import Instance, Statement, given
from learnlaws.spec.definitions import agrees
from learnlaws.spec.logic import exp, log


def _on_a_grid(*names: str) -> Enumeration:
    def cases(size: int) -> Iterator[Instance]:
        grid = [Fraction(i, 2) for i in range(-size, size + 1)]
        return (dict(zip(names, at, strict=True)) for at in product(grid, repeat=len(names)))

    return Enumeration(cases, over="halves from −{}/2 to {}/2", up_to=4, thorough=20)


@textbook("textbook/exp-increases", "exp is strictly increasing.", evidence=[_on_a_grid("a", "b")])
def exp_increases(a: Real, b: Real) -> Statement:
    return given(ordered=a < b).then(lambda: exp(a) < exp(b))


@textbook(
    "textbook/exp-tangent",
    "exp lies above its tangent at a, except at a itself.",
    evidence=[_on_a_grid("a", "b")],
)
def exp_is_above_its_tangents(a: Real, b: Real) -> Statement:
    return given(apart=a != b).then(lambda: exp(b) > exp(a) * (1 + b - a))


@textbook(
    "textbook/exp-of-a-sum", "exp(a + b) = exp(a)·exp(b).", evidence=[_on_a_grid("a", "b", "c")]
)
def exp_turns_sums_into_products(a: Real, b: Real, c: Real) -> Statement:
    return given(their_sum=c == a + b).then(lambda: agrees(exp(c), exp(a) * exp(b)))


@textbook("textbook/exp-of-log", "exp(log x) = x for x > 0.", evidence=[_on_a_grid("x")])
def exp_undoes_log(x: Real) -> Statement:
    return given(positive=x > 0).then(agrees(exp(log(x)), x))
