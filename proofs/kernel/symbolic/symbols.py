"""Names for sums, products and other quantities that are built from a function.

Solvers are first-order, so each shape of summand gets a function symbol of its own. The parts of
the summand that do not depend on the index become the symbol's arguments.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

import z3

from learnlaws.proofs.kernel.symbolic.memory import remembered
from learnlaws.proofs.kernel.symbolic.terms import Expression


@dataclass(frozen=True)
class Shape:
    """An expression in some bound variables, with parameters in place of everything else."""

    body: Expression
    bound: tuple[Expression, ...]
    parameters: tuple[Expression, ...]

    def at(self, bound: Sequence[Expression], arguments: Sequence[Expression]) -> Expression:
        pairs = zip((*self.bound, *self.parameters), (*bound, *arguments), strict=True)
        return z3.substitute(self.body, *pairs)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        sorts = [str(variable.sort()) for variable in (*self.bound, *self.parameters)]
        return f"{sorts} {self.body.sexpr()}"


@remembered
def children_of(node: Expression) -> list[Expression]:
    return list(node.children())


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


def symbol(stem: str, meaning: str, arguments: Sequence[Expression], sort: Any) -> Expression:
    """Apply the one function symbol that has this meaning."""
    return _symbol(stem, meaning, sort, *arguments)


@remembered
def _symbol(stem: str, meaning: str, sort: Any, *arguments: Expression) -> Expression:
    name = f"{stem}!{sha256(meaning.encode()).hexdigest()[:16]}"
    return z3.Function(name, *(argument.sort() for argument in arguments), sort)(*arguments)


_STEPS: dict[str, Shape] = {}


def folded(
    low: Expression, high: Expression, start: Expression, step: Shape, arguments: list[Expression]
) -> Expression:
    result = symbol("fold", str(step), [low, high, start, *arguments], start.sort())
    _STEPS[result.decl().name()] = step
    return result


def unfoldings(formulas: Sequence[Expression], depth: int) -> list[Expression]:
    """The defining equation of each fold outside a quantifier, to the given depth.

    The recursion is guarded by the range, so the equations are true of the real folds and can
    never contradict one another.
    """
    equations: dict[int, Expression] = {}
    for _ in range(depth):
        folds = {key: fold for formula in formulas for key, fold in _folds(formula).items()}
        new = {
            key: _unfold(fold, _STEPS[fold.decl().name()].body)
            for key, fold in folds.items()
            if key not in equations
        }
        equations |= new
        formulas = list(new.values())
    return list(equations.values())


@remembered
def _folds(node: Expression) -> dict[int, Expression]:
    if not z3.is_app(node):
        return {}
    found = {node.get_id(): node} if node.decl().name() in _STEPS else {}
    for child in children_of(node):
        found |= _folds(child)
    return found


@remembered
def _unfold(fold: Expression, _step: Expression) -> Expression:
    """The step is in the memory's key: another proof's f may print alike, but have other sorts."""
    low, high, start, *arguments = fold.children()
    shorter = fold.decl()(low, high - 1, start, *arguments)
    last_step = _STEPS[fold.decl().name()].at([shorter, high - 1], arguments)
    return fold == z3.If(high <= low, start, last_step)
