"""Python source that rebuilds a value, for snippets."""

import ast
import inspect
import math
import pickle
import re
import sys
import textwrap
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

WIDTH = 92
GENERATORS = {"np.random": "import numpy as np", "random": "import random"}
TABLES = ("pandas", "scipy.sparse")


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

    def assign(self, name: str, value: Any) -> str:
        return assignment(name, self.of(value))

    def seeding(self, seed: object, generators: Iterable[str] = GENERATORS) -> list[str]:
        """The lines that seed the global generators."""
        self.imports.update(GENERATORS[generator] for generator in generators)
        return [f"{generator}.seed({seed})" for generator in generators]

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
        if type(value) is set and value:
            return "{" + ", ".join(sorted(map(self.of, value))) + "}"
        if isinstance(value, np.ndarray) or type(value).__module__.startswith(TABLES):
            return self._table(value)
        if isinstance(value, partial):
            words = [*map(self.of, (value.func, *value.args)), *self._keywords(value.keywords)]
            return f"{self._imported(partial)}({', '.join(words)})"
        if inspect.isclass(value) or inspect.isfunction(value) or inspect.isbuiltin(value):
            return self._imported(value)
        arguments = ", ".join(self._keywords(_arguments(value)))
        return f"{self._imported(type(value))}({arguments}){self._requests(value)}"

    def _keywords(self, arguments: Mapping[str, Any]) -> list[str]:
        return [f"{key}={self.of(item)}" for key, item in arguments.items()]

    def _requests(self, estimator: Any) -> str:
        """The calls by which a scikit-learn estimator asked for metadata to be routed to it."""
        calls = ""
        for method in ("fit", "score"):
            asked = getattr(getattr(estimator, "_metadata_request", None), method, None)
            wanted = {k: v for k, v in getattr(asked, "requests", {}).items() if v is not None}
            if wanted:
                calls += f".set_{method}_request({', '.join(self._keywords(wanted))})"
        return calls

    def _table(self, value: Any) -> str:
        """An array, a pandas frame or series, or a sparse matrix with its entries as stored."""
        self.imports.add("import numpy as np")
        if isinstance(value, np.ndarray):
            is_usual = value.dtype.kind in "UO" or value.dtype == np.array(value.tolist()).dtype
            dtype = "" if is_usual else f", dtype=np.{value.dtype}"
            order = ", order='F'" * (value.flags.f_contiguous and not value.flags.c_contiguous)
            return f"np.array({self.of(value.tolist())}{dtype}{order})"
        if hasattr(value, "to_numpy"):
            self.imports.add("import pandas as pd")
            # In its own memory order, which pandas 2 keeps and a fault may need.
            rows = f"{self._table(np.asarray(value))}, index={value.index.tolist()}"
            if value.ndim == 1:
                return f"pd.Series({rows})"
            return f"pd.DataFrame({rows}, columns={value.columns.tolist()})"
        if not hasattr(value, "toarray"):
            raise _Unwritable
        kind = self._imported(type(value))
        if value.format != "csr" or (value.has_canonical_format and value.data.all()):
            return f"{kind}({self._table(np.ascontiguousarray(value.toarray()))})"
        parts = ", ".join(map(self._table, (value.data, value.indices, value.indptr)))
        return f"{kind}(({parts}), shape={value.shape})"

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
    if hasattr(value, "get_params") and any(p.kind is p.VAR_KEYWORD for p in parameters):
        with suppress(Exception):  # it takes **keywords, so only it can say what they were
            usual, own = (each.get_params(deep=False) for each in (type(value)(), value))
            return {k: v for k, v in own.items() if repr(v) != repr(usual.get(k, ...))}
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
    text = " ".join(re.sub(r" at 0x[0-9A-Fa-f]+", "", text).split())
    # The order in which a set is written changes from one process to the next.
    return re.sub(
        r"(?<={)[^{}:]+(?=})", lambda items: ", ".join(sorted(items[0].split(", "))), text
    )


def look_over(subject: Any) -> None:
    """Makes the calls that describe a subject, so that a hang in one is met under a time limit."""
    for method in ("__repr__", "get_params", "__sklearn_tags__"):
        with suppress(Exception):  # reported where the answer is needed
            getattr(subject, method)()


def assignment(name: str, expression: str) -> str:
    """`name = expression`, wrapped after commas. Long expressions must be inside brackets."""
    unbroken = re.sub(r"(?<!,) ", "\0", f"{name} = {expression}")
    lines = textwrap.wrap(
        unbroken, WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(lines).replace("\0", " ")
