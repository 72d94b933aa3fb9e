"""Whether an imported module may have lost a claim, by giving its name to something else."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterator
from types import ModuleType

from learnlaws.proofs import kernel
from learnlaws.proofs.claim_files import claims_held_by

_MAKERS = (kernel.Claim, kernel.claim, kernel.definition, kernel.textbook, kernel.informal)


def may_hide_a_claim(module: ModuleType, source: bytes) -> bool:
    """Whether a name that is bound twice, or in a loop, plainly stood or stands for a claim."""
    bindings: dict[str, list[ast.AST]] = defaultdict(list)
    for name, value in _bindings(ast.parse(source)):
        bindings[name].append(value)
    return any(
        claims_held_by(vars(module).get(name)) or any(_makes_one(module, each) for each in values)
        for name, values in bindings.items()
        if len(values) > 1
    )


def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """The module's names, each with an expression that gives it a value. A loop's come twice."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name, ast.Tuple(node.decorator_list)
        case ast.Assign() | ast.AnnAssign():
            stored = (each for each in ast.walk(node) if isinstance(each, ast.Name))
            yield from ((each.id, node) for each in stored if isinstance(each.ctx, ast.Store))
        case ast.Delete(targets):
            yield from ((each.id, node) for each in targets if isinstance(each, ast.Name))
        case _:
            inside = [each for child in ast.iter_child_nodes(node) for each in _bindings(child)]
            yield from inside * (2 if isinstance(node, ast.For | ast.While) else 1)


def _makes_one(module: ModuleType, node: ast.AST) -> bool:
    called = (_meaning(module, each.func) for each in ast.walk(node) if isinstance(each, ast.Call))
    return any(each is maker for each in called for maker in _MAKERS)


def _meaning(module: ModuleType, node: ast.expr) -> object:
    if isinstance(node, ast.Attribute):
        return inspect.getattr_static(_meaning(module, node.value), node.attr, None)
    return vars(module).get(node.id) if isinstance(node, ast.Name) else None
