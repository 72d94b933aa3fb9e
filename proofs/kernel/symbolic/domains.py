"""Where a formula is defined: the condition under which no `Undefined` reaches its value.

This is `spec.undefined` on terms. An undefined value is a constant, named for its cause.
"""

from collections.abc import Collection
from typing import Any

import z3

from learnlaws.proofs.kernel.symbolic import symbols
from learnlaws.proofs.kernel.symbolic.memory import remembered
from learnlaws.proofs.kernel.symbolic.symbols import Application, Fold, Mean, Shape, children_of
from learnlaws.proofs.kernel.symbolic.terms import UNDEFINED, Expression, Term, condition
from learnlaws.proofs.kernel.symbolic.theory import opened, quantified
from learnlaws.spec.logic import Value, all_of, any_of, choose, implies, in_range, negate


@remembered
def causes(node: Expression) -> frozenset[str]:
    """The operations in a formula that may leave their domains."""
    if z3.is_const(node) and (name := node.decl().name()).startswith(UNDEFINED):
        return frozenset([name.removeprefix(UNDEFINED)])
    return frozenset().union(*map(causes, children_of(node)))


def zeroed(node: Expression, among: Collection[str] | None = None) -> Expression:
    """The formula with 0 for each undefined value, or for those with these causes."""
    markers = [z3.Int(UNDEFINED + cause) for cause in (causes(node) if among is None else among)]
    node = z3.substitute(node, *((z3.ToReal(marker), z3.RealVal(0)) for marker in markers))
    return z3.substitute(node, *((marker, z3.IntVal(0)) for marker in markers))


def defined(node: Expression) -> Expression:
    return zeroed(condition(_defined(node, 0, False)))


def plainly_defined(node: Expression) -> Expression:
    """Enough for `defined`, if it holds at all values of its new variables, and easier to derive.

    It asks that every term of a quantifier be defined, and counts only guards that always are.
    """
    return zeroed(condition(_defined(node, 0, True)))


@remembered
def _defined(node: Expression, depth: int, plainly: bool) -> Value:
    """`depth` counts the variables that are in use."""
    if not causes(node):
        return True
    if z3.is_quantifier(node):
        return _for_all_defined(node, depth, plainly)
    if not (children := children_of(node)):
        return False
    if (meaning := symbols.meaning_of(node)) is not None:
        return _arguments_defined(node, meaning, depth, plainly)
    each = [_defined(child, depth, plainly) for child in children]
    if z3.is_app_of(node, z3.Z3_OP_ITE):
        return _every(each[0], choose(Term(children[0]), *each[1:]))
    if z3.is_and(node) or z3.is_or(node):
        decisive = [negate(Term(child)) if z3.is_and(node) else Term(child) for child in children]
        guards = zip(each, decisive, strict=True)
        return any_of(_every(*each), *(_every(*g) for g in guards if g[0] is True or not plainly))
    return _every(*each)


def _every(*conditions: Value) -> Value:
    return all_of(*(each for each in conditions if each is not True))


def _variable(depth: int, sort: Any) -> Expression:
    return z3.Const(f"defined!{sort.name()}!{depth}", sort)


def _always(variable: Expression, holds: Value, plainly: bool) -> Value:
    return holds if plainly or holds is True else Term(quantified(variable, condition(holds)))


def _for_all_defined(node: Expression, depth: int, plainly: bool) -> Value:
    variable = _variable(depth, node.var_sort(0))
    low, high, body = opened(node, variable)
    inside = True
    if low is not None:
        inside = in_range(Term(variable), Term(low), None if high is None else Term(high))
    there = _defined(body, depth + 1, plainly)
    settled = there is True or _always(variable, implies(inside, there), plainly)
    if not plainly and there is not True:  # one term that is false settles it too
        holds = _always(variable, implies(_every(inside, there), Term(body)), plainly)
        settled = any_of(settled, negate(holds))
    return _every(
        *(_defined(end, depth, plainly) for end in (low, high) if end is not None), settled
    )


def _arguments_defined(
    node: Expression, meaning: symbols.Meaning, depth: int, plainly: bool
) -> Value:
    arguments = children_of(node)

    def here(*parts: Expression) -> Value:
        return _every(*(_defined(part, depth, plainly) for part in parts))

    def everywhere(shape: Shape, parameters: list[Expression]) -> Value:
        variable = _variable(depth, shape.bound[0].sort())
        there = _defined(shape.at([variable], parameters), depth + 1, plainly)
        return _always(variable, there, plainly)

    if isinstance(meaning, Fold):
        low, high, start, *parameters = arguments
        index = _variable(depth, z3.IntSort())
        so_far = zeroed(node.decl()(low, index, start, *parameters))
        step = _defined(meaning.step.at([so_far, index], parameters), depth + 1, plainly)
        each = step is True or implies(in_range(Term(index), Term(low), Term(high)), step)
        return _every(here(low, high, start), _always(index, each, plainly))
    if isinstance(meaning, Mean):
        return everywhere(meaning.of, arguments)
    if isinstance(meaning, Application):
        parts = list(meaning.regrouped(arguments))
        numbers = here(*(number for number, _, _ in parts if number is not None))
        return _every(numbers, *(everywhere(shape, rest) for _, shape, rest in parts if shape))
    return here(*arguments)
