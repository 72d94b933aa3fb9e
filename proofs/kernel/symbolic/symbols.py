"""Names for sums, products and other quantities that are built from a function.

Solvers are first-order, so each shape of summand gets a function symbol of its own. The parts of
the summand that do not depend on the index become the symbol's arguments.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple, TypeAlias

import z3

from learnlaws.proofs.kernel.symbolic.memory import remembered
from learnlaws.proofs.kernel.symbolic.terms import Expression
from learnlaws.spec.logic import Function

_WRAPPED: dict[int, Expression] = {}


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
    def names(self) -> list[str]:
        return [each.decl().name() for each in (*self.bound, *self.parameters)]

    @cached_property
    def digest(self) -> str:
        return _hashed(*map(digest, (self.body, *self.bound, *self.parameters)))


@remembered
def operator_of(node: Expression) -> int | None:
    """z3's code for it. A quantifier has none, and nor has its variable."""
    return node.decl().kind() if z3.is_app(node) else None


@remembered
def children_of(node: Expression) -> list[Expression]:
    if operator_of(node) is None:
        return list(node.children())
    places = range(z3.Z3_get_app_num_args(context := node.ctx_ref(), node.ast))
    return [_wrapped(z3.Z3_get_app_arg(context, node.ast, place), node.ctx) for place in places]


def _wrapped(ast: Any, context: z3.Context) -> Expression:
    """z3 takes a dozen calls to wrap a node, so each is wrapped once, and kept."""
    if ast.value not in _WRAPPED:
        _WRAPPED[ast.value] = z3.z3._to_expr_ref(ast, context)
    return _WRAPPED[ast.value]


@remembered
def conjuncts(formula: Expression) -> list[Expression]:
    if operator_of(formula) != z3.Z3_OP_AND:
        return [] if z3.is_true(formula) else [formula]
    return [part for child in children_of(formula) for part in conjuncts(child)]


@remembered
def numerals(node: Expression) -> frozenset[Fraction]:
    if z3.is_rational_value(node) or z3.is_int_value(node):
        return frozenset([Fraction(node.as_string())])
    return frozenset().union(*map(numerals, children_of(node)))


@remembered
def digest(node: Expression) -> str:
    """A name for a term's structure. Its printed text would depend on z3's global options."""
    head: object
    if (kind := operator_of(node)) == z3.Z3_OP_ANUM:
        head = node.as_string()
    elif kind is not None:
        head = kind, node.decl().name()
    elif z3.is_var(node):
        head = z3.get_var_index(node)
    else:
        head = node.is_forall(), node.var_sort(0).kind()
    return _hashed(type(node).__name__, node.sort_kind(), head, *map(digest, children_of(node)))


def _hashed(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]


@remembered
def abstract(body: Expression, *bound: Expression) -> tuple[Shape, list[Expression]]:
    """The shape of `body` as a function of `bound`, and the arguments that give `body` back."""
    renamed = [z3.Const(f"bound!{place}", variable.sort()) for place, variable in enumerate(bound)]
    parameters: list[Expression] = []
    arguments: list[Expression] = []
    done = {old.ast.value: new for old, new in zip(bound, renamed, strict=True)}

    def rewrite(node: Expression) -> Expression | None:
        """The node's shape, or None if no bound variable occurs in it."""
        if (key := node.ast.value) not in done:
            children = [rewrite(child) for child in children_of(node)]
            if all(child is None for child in children):
                done[key] = node if z3.is_var(node) else None  # which stays under its quantifier
            else:
                parts = map(or_parameter, children, children_of(node))
                done[key] = with_children(node, list(parts))
        return done[key]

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
    return _wrapped(z3.Z3_update_term(node.ctx_ref(), node.ast, len(array), array), node.ctx)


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
    return applied(name, sort, *arguments)


def elementary(function: Function, *numbers: Expression) -> Expression:
    return symbol(function.__name__, "real", Elementary(function), numbers, z3.RealSort())


@remembered
def applied(name: str, sort: Any, *arguments: Expression) -> Expression:
    return z3.Function(name, *(argument.sort() for argument in arguments), sort)(*arguments)


@remembered
def meaning_of(node: Expression) -> Meaning | None:
    return None if operator_of(node) is None else _MEANINGS.get(node.decl().name())
