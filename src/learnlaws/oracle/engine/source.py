"""Python source that rebuilds a value, for snippets."""

import ast
import inspect
import math
import pickle
import re
import sys
import textwrap
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

WIDTH = 92


class _Unwritable(Exception):
    """No call of a constructor is known to give this value."""


class Source:
    """Writes expressions, and collects the imports that they need.

    >>> source = Source()
    >>> print(source.program([f"half = {source.of(Fraction(1, 2))}"]))
    from fractions import Fraction
    <BLANKLINE>
    half = Fraction(1, 2)
    """

    def __init__(self) -> None:
        self.imports: set[str] = set()
        self._definitions: dict[str, str] = {}
        self._lambdas: dict[Any, str] = {}

    def of(self, value: Any) -> str:
        """A constructor call if one will do, and otherwise a pickle."""
        try:
            return self._expression(value)
        except (_Unwritable, RecursionError):
            pass
        try:
            pickled = pickle.dumps(value)
        except Exception:
            kind = self._imported(type(value))
            self.imports.add(f"# Fill in the arguments of {kind}: they cannot be read back.")
            return f"{kind}(...)"
        self._imported(type(value))
        self.imports.add("import pickle")
        return f"pickle.loads({pickled!r})"

    def program(self, lines: Iterable[str]) -> str:
        body = list(lines)  # may still add imports
        imports = sorted(self.imports, key=lambda line: ("if#".find(line[0]), line))
        return "\n\n".join(
            ["\n".join(imports), *self._definitions.values(), "\n".join(body)]
        ).strip()

    def _expression(self, value: Any) -> str:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return f'float("{value}")'
        if value is None or type(value) in (bool, int, float, str, bytes):
            return repr(value)
        if type(value) in (list, tuple):
            items = ", ".join(map(self.of, value))
            return f"[{items}]" if type(value) is list else f"({items}{',' * (len(value) == 1)})"
        if type(value) is dict:
            return "{" + ", ".join(f"{self.of(k)}: {self.of(v)}" for k, v in value.items()) + "}"
        if isinstance(value, Fraction):
            return f"{self._imported(Fraction)}({value.numerator}, {value.denominator})"
        if isinstance(value, np.ndarray):
            self.imports.add("import numpy as np")
            return f"np.array({self.of(value.tolist())})"
        if inspect.isclass(value) or inspect.isfunction(value) or inspect.isbuiltin(value):
            return self._imported(value)
        arguments = ", ".join(f"{key}={self.of(item)}" for key, item in _arguments(value).items())
        return f"{self._imported(type(value))}({arguments})"

    def _imported(self, thing: Any) -> str:
        """Imports from the shortest path that has the name, which is the public one."""
        name, parts = str(thing.__qualname__), str(thing.__module__).split(".")
        outer = name.partition(".")[0]
        home = getattr(sys.modules.get(thing.__module__), outer, None)
        if "<" in name or home is None or parts == ["__main__"]:
            return self._defined(thing)
        paths = (".".join(parts[:end]) for end in range(1, len(parts) + 1))
        path = next(path for path in paths if getattr(sys.modules.get(path), outer, None) is home)
        self.imports.add(f"from {path} import {outer}")
        return name

    def _defined(self, thing: Any) -> str:
        """What cannot be imported is copied in, after everything that it refers to."""
        name = str(thing.__name__)
        if is_lambda := name == "<lambda>":
            name = self._lambdas.setdefault(thing, f"function_{len(self._lambdas) + 1}")
        if name in self._definitions:
            return name
        self._definitions[name] = f"# Define {name} here: it cannot be imported."
        try:
            text = f"{name} = {_lambda_text(thing)}" if is_lambda else inspect.getsource(thing)
            text = textwrap.dedent(text).strip()
            nodes = ast.walk(ast.parse(text))
        except (OSError, TypeError, SyntaxError):
            return name
        scope = _scope(thing)
        names = [node for node in nodes if isinstance(node, ast.Name)]
        own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        used = {node.id for node in names if node.id not in own} & scope.keys()
        for key in sorted(used - {name} - self._definitions.keys()):
            if inspect.ismodule(scope[key]):
                module = scope[key].__name__
                self.imports.add(f"import {module}" + f" as {key}" * (key != module))
            elif (expression := self.of(scope[key])) != key:
                self._definitions[key] = f"{key} = {expression}"
        del self._definitions[name]
        self._definitions[name] = text
        return name


def _lambda_text(function: Any) -> str:
    """`inspect` gives whole lines. This is the innermost lambda whose body holds all the code."""
    tree = ast.parse("".join(inspect.findsource(function)[0]))
    code = function.__code__
    starts = [(line, at) for line, _, at, end in code.co_positions() if line and end]

    def holds_the_code(node: ast.Lambda) -> bool:
        body = node.body
        first, last = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
        return node.lineno == code.co_firstlineno and all(first <= s <= last for s in starts)

    found = [n for n in ast.walk(tree) if isinstance(n, ast.Lambda) and holds_the_code(n)]
    if not found or (len(found) > 1 and not starts):
        raise OSError("the lambda is not in its source file")
    return ast.unparse(found[-1])


def _scope(thing: Any) -> dict[str, Any]:
    """The outer names that a function or a class can see. Of a module's data, only constants
    and numbers."""
    outer = vars(sys.modules[thing.__module__]) if thing.__module__ in sys.modules else {}
    scope = {key: item for key, item in outer.items() if callable(item) or inspect.ismodule(item)}
    scope |= {k: v for k, v in outer.items() if k.isupper() or type(v) in (bool, int, float)}
    scope |= {base.__name__: base for base in getattr(thing, "__bases__", ()) if base is not object}
    for function in filter(inspect.isfunction, [thing, *vars(thing).values()]):
        with suppress(ValueError):  # an empty cell
            scope |= inspect.getclosurevars(function).nonlocals
    return scope


def _arguments(value: Any) -> dict[str, Any]:
    """The constructor's arguments that are not at their defaults, read back from attributes."""
    try:
        parameters = inspect.signature(type(value)).parameters.values()
    except (TypeError, ValueError):
        raise _Unwritable from None
    arguments = {}
    for parameter in parameters:
        by_name = parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
        if not by_name or not hasattr(value, parameter.name):
            raise _Unwritable
        item = getattr(value, parameter.name)
        if repr(item) != repr(parameter.default):
            arguments[parameter.name] = item
    return arguments


def name_of(subject: Any) -> str:
    """A one-line name that is the same in every process, as test ids must be."""
    if inspect.isroutine(subject) or inspect.isclass(subject):
        return str(subject.__name__)
    text = repr(subject)
    if text == object.__repr__(subject):
        try:
            arguments = ", ".join(f"{key}={item!r}" for key, item in _arguments(subject).items())
        except _Unwritable:
            arguments = "..."
        text = f"{type(subject).__name__}({arguments})"
    return " ".join(re.sub(r" at 0x[0-9A-Fa-f]+", "", text).split())


def assignment(name: str, expression: str) -> str:
    """`name = expression`, wrapped after commas. Long expressions must be inside brackets."""
    unbroken = re.sub(r"(?<!,) ", "\0", f"{name} = {expression}")
    lines = textwrap.wrap(
        unbroken, WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(lines).replace("\0", " ")
