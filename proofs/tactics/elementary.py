"""Instances of the basic facts of exp and log, at the terms in sight."""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement

import z3

from learnlaws.proofs.kernel.claims import Claim
from learnlaws.proofs.kernel.derivation import Lemmas
from learnlaws.proofs.kernel.symbolic.symbols import Elementary, meaning_of
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, real
from learnlaws.proofs.kernel.symbolic.unfolding import in_sight, unfoldings
from learnlaws.proofs.textbook import elementary as facts
from learnlaws.spec.logic import Value, exp, log

FEW = 5
"""Among more exponents than this, a sum is related to its terms only where it is plain to see."""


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

    def at(lemma: Claim, rows: Sequence[tuple[Value, ...]]) -> Lemmas:
        return [(lemma, dict(zip("abc", row, strict=False))) for row in rows]

    def both_ways(pairs: Sequence[tuple[Value, Value]]) -> list[tuple[Value, Value]]:
        return [*pairs, *((b, a) for a, b in pairs)]

    pairs, sums = list(combinations(exponents, 2)), [*combinations_with_replacement(exponents, 2)]
    triples = [(a, b, c) for a, b in sums for c in [0, *exponents] if c is not a and c is not b]
    triples += [(a, 0, c) for a, c in pairs]
    plain_sums = [(a, b, c) for a, b, c in triples if _is_zero(a + b - c)]
    linear = [
        *((facts.exp_undoes_log, {"x": x}) for x in logged),
        *at(facts.exp_increases, both_ways(pairs)),
        *at(facts.exp_is_above_its_tangents, [(0, a) for a in exponents]),
    ]
    nearly = [
        *linear,
        *at(facts.exp_turns_sums_into_products, plain_sums),
        *at(facts.exp_is_above_its_tangents, [(a, 0) for a in exponents]),
    ]
    tangents = at(facts.exp_is_above_its_tangents, both_ways(pairs))
    found = [linear, nearly, [*nearly, *tangents]][: 3 if pairs else 2]
    if 1 < len(exponents) <= FEW:
        products = [*triples, *((a, b, a + b) for a, b in sums)]
        totals = at(facts.exp_increases, both_ways([(a + b, c) for a, b, c in triples]))
        found.append([*linear, *at(facts.exp_turns_sums_into_products, triples)])
        found.append([*linear, *at(facts.exp_turns_sums_into_products, products), *totals])
    return found
