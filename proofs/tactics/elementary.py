"""The basic facts of exp and log, and their instances at the terms in sight."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import z3

from learnlaws.proofs.kernel.claims import Claim, textbook
from learnlaws.proofs.kernel.derivation import Lemmas
from learnlaws.proofs.kernel.evidence.cases import Enumeration
from learnlaws.proofs.kernel.sorts import Real
from learnlaws.proofs.kernel.statements import Instance, Statement, given
from learnlaws.proofs.kernel.symbolic.symbols import Elementary, meaning_of
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, real
from learnlaws.proofs.kernel.symbolic.unfolding import in_sight, unfoldings
from learnlaws.spec.definitions import agrees
from learnlaws.spec.logic import Value, exp, log

FEW = 5
"""Among more exponents than this, a sum is related to its terms only where it is plain to see."""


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


@textbook("textbook/exp-of-a-sum", "exp(a + b) = exp(a)·exp(b).", evidence=[_on_a_grid("a", "b")])
def exp_turns_sums_into_products(a: Real, b: Real) -> Statement:
    return given().then(agrees(exp(a + b), exp(a) * exp(b)))


@textbook("textbook/exp-of-log", "exp(log x) = x for x > 0.", evidence=[_on_a_grid("x")])
def exp_undoes_log(x: Real) -> Statement:
    return given(positive=x > 0).then(agrees(exp(log(x)), x))


def _exponents(formulas: Sequence[Expression], depth: int) -> tuple[list[Value], list[Value]]:
    """Each a with exp(a) in sight, where x counts as exp(log x), and each such x."""
    found: dict[int, Expression] = {}
    for formula in [*formulas, *unfoldings(formulas, depth)]:
        found |= in_sight(formula, (Elementary,))
    exps, logs = ([n for n in found.values() if meaning_of(n) == (f,)] for f in (exp, log))
    exponents = {node.get_id(): node for node in [*(each.arg(0) for each in exps), *logs]}
    return list(map(Term, exponents.values())), [Term(each.arg(0)) for each in logs]


def _is_zero(number: Value) -> bool:
    plain = z3.simplify(real(number), som=True)
    return bool(z3.is_rational_value(plain) and plain.as_fraction() == 0)


def stages(formulas: Sequence[Expression], depth: int) -> Sequence[Lemmas]:
    """Ever longer lists of facts about the terms in sight. The later are harder on the solver."""
    exponents, logged = _exponents(formulas, depth)
    if not exponents:
        return []

    def at(lemma: Claim, pairs: Sequence[tuple[Value, Value]]) -> Lemmas:
        return [(lemma, {"a": a, "b": b}) for a, b in pairs]

    def both_ways(pairs: Sequence[tuple[Value, Value]]) -> list[tuple[Value, Value]]:
        return [*pairs, *((b, a) for a, b in pairs)]

    pairs, sums = list(combinations(exponents, 2)), [*combinations_with_replacement(exponents, 2)]
    plain_sums = [(a, b) for a, b in sums if any(_is_zero(a + b - c) for c in [0, *exponents])]
    linear = [
        *((exp_undoes_log, {"x": x}) for x in logged),
        *at(exp_increases, both_ways(pairs)),
        *at(exp_is_above_its_tangents, [(0, a) for a in exponents]),
    ]
    nearly = [
        *linear,
        *at(exp_turns_sums_into_products, plain_sums),
        *at(exp_is_above_its_tangents, [(a, 0) for a in exponents]),
    ]
    tangents = at(exp_is_above_its_tangents, both_ways(pairs))
    found = [linear, nearly, [*nearly, *tangents]][: 3 if pairs else 2]
    if 1 < len(exponents) <= FEW:
        totals = [(a + b, c) for a, b in sums for c in [0, *exponents] if c is not a and c is not b]
        products = at(exp_turns_sums_into_products, sums)
        found.append([*linear, *products, *at(exp_increases, both_ways(totals))])
    return found
