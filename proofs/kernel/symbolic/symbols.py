"""Names for sums, products and other quantities that are built from a function.

Solvers are first-order, so each shape of summand gets a function symbol of its own. The parts of
the summand that do not depend on the index become the symbol's arguments.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias

import z3

from learnlaws.proofs.kernel.symbolic.memory import remembered
from learnlaws.proofs.kernel.symbolic.terms import Expression
from learnlaws.spec.logic import Function


@dataclass(frozen=True)
class Shape:
    """An expression in some bound variables, with parameters in place of everything else."""

    body: Expression
    bound: tuple[Expression, ...]
    parameters: tuple[Expression, ...]

    def at(self, bound: Sequence[Expression], arguments: Sequence[Expression]) -> Expression:
        pairs = zip((*self.bound, *self.parameters), (*bound, *arguments), strict=True)
        return z3.substitute(self.body, *pairs)

    @cached_property
    def digest(self) -> str:
        return _hashed(*map(digest, (self.body, *self.bound, *self.parameters)))


@remembered
def children_of(node: Expression) -> list[Expression]:
    return list(node.children())


@remembered
def conjuncts(formula: Expression) -> list[Expression]:
    if not z3.is_and(formula):
        return [] if z3.is_true(formula) else [formula]
    return [part for child in children_of(formula) for part in conjuncts(child)]


@remembered
def digest(node: Expression) -> str:
    """A name for a term's structure. Its printed text would depend on z3's global options."""
    head: object
    if z3.is_quantifier(node):
        head = node.is_forall(), node.var_sort(0).kind()
    elif z3.is_var(node):
        head = z3.get_var_index(node)
    elif z3.is_int_value(node) or z3.is_rational_value(node):
        head = node.as_string()
    else:
        head = node.decl().kind(), node.decl().name()
    return _hashed(type(node).__name__, node.sort_kind(), head, *map(digest, children_of(node)))


def _hashed(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]


@remembered
def abstract(body: Expression, *bound: Expression) -> tuple[Shape, list[Expression]]:
    """The shape of `body` as a function of `bound`, and the arguments that give `body` back."""
    renamed = [z3.Const(f"bound!{place}", variable.sort()) for place, variable in enumerate(bound)]
    parameters: list[Expression] = []
    arguments: list[Expression] = []
    # Each node is kept beside its rewriting, since z3 reuses the id of a node that is freed.
    done = {old.get_id(): (old, new) for old, new in zip(bound, renamed, strict=True)}

    def rewrite(node: Expression) -> Expression | None:
        """The node's shape, or None if no bound variable occurs in it."""
        if node.get_id() not in done:
            children = [rewrite(child) for child in children_of(node)]
            if z3.is_var(node):  # a quantifier's variable must stay under it
                shaped = node
            elif all(child is None for child in children):
                shaped = None
            else:
                shaped = with_children(node, list(map(or_parameter, children, children_of(node))))
            done[node.get_id()] = node, shaped
        return done[node.get_id()][1]

    def or_parameter(shaped: Expression | None, node: Expression) -> Expression:
        if shaped is not None:
            return shaped
        arguments.append(node)
        parameters.append(z3.Const(f"parameter!{len(parameters)}", node.sort()))
        return parameters[-1]

    shaped_body = or_parameter(rewrite(body), body)
    return Shape(shaped_body, tuple(renamed), tuple(parameters)), arguments


def with_children(node: Expression, children: list[Expression]) -> Expression:
    array = (z3.Ast * len(children))(*(child.as_ast() for child in children))
    updated = z3.Z3_update_term(node.ctx_ref(), node.as_ast(), len(children), array)
    return z3.z3._to_expr_ref(updated, node.ctx)


class Fold(NamedTuple):
    """Its arguments are the low and high ends, the start, and the parameters of the step."""

    step: Shape


class Power(NamedTuple):
    """Its arguments are the base and the exponent."""


class Elementary(NamedTuple):
    """`exp`, `log`, or `power` with a real exponent."""

    function: Function


class Mean(NamedTuple):
    """The named expectation of a function, whose parameters are the arguments."""

    expectation: str
    of: Shape


class Application(NamedTuple):
    """A spec's named quantity. Each of its arguments is a number, or else is laid flat: a function
    as the parameters of its shape, and a vector as its length and then those."""

    quantity: Function
    layout: tuple[tuple[str, Shape | None], ...]

    def regrouped(self, flat: Sequence[Any]) -> Iterator[tuple[Any, Shape | None, list[Any]]]:
        """For each argument, its value or length if it has one, its shape, and the parameters."""
        rest = iter(flat)
        for kind, shape in self.layout:
            number = None if kind == "function" else next(rest)
            yield number, shape, [next(rest) for _ in (shape.parameters if shape else ())]


Meaning: TypeAlias = Fold | Power | Elementary | Mean | Application

_MEANINGS: dict[str, Meaning] = {}


def symbol(
    stem: str, identity: str, meaning: Meaning, arguments: Sequence[Expression], sort: Any
) -> Expression:
    """Apply the one function symbol that has this identity."""
    name = f"{stem}!{_hashed(identity)}"
    _MEANINGS[name] = meaning
    return _applied(name, sort, *arguments)


def elementary(function: Function, *numbers: Expression) -> Expression:
    return symbol(function.__name__, "real", Elementary(function), numbers, z3.RealSort())


@remembered
def _applied(name: str, sort: Any, *arguments: Expression) -> Expression:
    return z3.Function(name, *(argument.sort() for argument in arguments), sort)(*arguments)


@remembered
def meaning_of(node: Expression) -> Meaning | None:
    return _MEANINGS.get(node.decl().name()) if z3.is_app(node) else None
