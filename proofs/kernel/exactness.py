"""Nothing inexact proves or refutes.

A statement is plain Python, and may round or wrap round anywhere: in `1 / n`, in a helper, or in a
library. So it runs with its bytecode rewritten, and that of each Python function that it reaches,
to show every value to a watcher. Compiled libraries cannot be watched, and so count as inexact.
"""

import dataclasses
import math
import numbers
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import cache, partial
from inspect import getattr_static
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
    WrapperDescriptorType,
)
from typing import Any

from bytecode import BinaryOp, Bytecode, Instr

from learnlaws.spec.arguments import shown

_OURS = ("learnlaws.spec", "learnlaws.proofs.kernel", "learnlaws.proofs.tactics")
_ROUNDING = {"cmath", "ctypes", "_ctypes", "decimal", "_decimal", "math", "_struct"}
_ON_INTEGERS = {
    "ceil",
    "comb",
    "factorial",
    "floor",
    "gcd",
    "isqrt",
    "lcm",
    "perm",
    "prod",
    "trunc",
}

_RESULTS = ("BINARY_", "CALL", "LOAD_CONST", "LOAD_DEREF", "LOAD_FAST", "STORE_FAST_LOAD_FAST")
_NO_RESULTS = ("CALL_INTRINSIC", "LOAD_FAST_AND_CLEAR")


class Watcher:
    """Keeps the `cause` of the first inexact value that it is shown.

    It never raises, since the statement might catch that.
    """

    def __init__(self) -> None:
        self.cause: str | None = None
        self._seen: dict[int, object] = {}
        self._originals: dict[FunctionType, CodeType] = {}

    def see(self, value: Any) -> None:
        if type(value) in (int, bool, Fraction, tuple, list, str) or not self._is_new(value):
            return
        if _is_inexact(value):
            kind = type(value)  # a library's object may be only half made, and not print
            name = shown(value) if _is_trusted(kind) else f"{_module(kind)}.{kind.__name__}"
            self._object_to(f"{name} is not exact")
        elif isinstance(value, FunctionType):
            self._rewrite(value)
        elif isinstance(value, type):
            self._see_class(value)
        elif isinstance(value, MethodType):
            self.see_all([value.__func__, value.__self__])
        elif isinstance(value, partial):
            self.see_all([value.func, value.args, value.keywords])
        elif hasattr(type(value), "cache_clear") and not _is_trusted(value):
            value.cache_clear()  # or it would hide how its answers were computed
            self.see(value.__wrapped__)
        else:
            self.see(type(value))

    def see_all(self, data: Any) -> None:
        for leaf in leaves(data):
            self.see(leaf)

    def see_constant(self, data: Any) -> None:
        """It was computed before the watch began, so only its form can tell that it was rounded."""
        if self._is_new(data, mark=-1):
            for leaf in leaves(data, fields=False):  # a field is seen when it is read
                self._is_new(leaf, mark=-1)
                self.see(leaf)
                if isinstance(leaf, Fraction) and _was_a_float(leaf):
                    self._object_to(f"{leaf} is the float {float(leaf)}, which was rounded")

    def holds_constants(self, owner: object) -> bool:
        return isinstance(owner, ModuleType | type) or -id(owner) in self._seen

    def _is_new(self, value: object, mark: int = 1) -> bool:
        is_new = mark * id(value) not in self._seen
        self._seen[mark * id(value)] = value  # kept, or another would get its id
        return is_new

    def _see_class(self, kind: type) -> None:
        for base in kind.__mro__:
            for member in () if _is_trusted(base) else list(vars(base).values()):
                for part in ("__func__", "fget", "func"):  # of methods and properties
                    if getattr_static(member, part, None) is not None:
                        member = getattr(member, part)
                if isinstance(member, FunctionType):
                    self.see(member)

    def _rewrite(self, function: FunctionType) -> None:
        if function.__code__ in _REWRITTEN:  # it was made during a watch
            return
        self.see(getattr(function, "__wrapped__", None))
        if not _is_trusted(function, function.__globals__.get("__name__", "unnamed")):
            self._originals[function] = function.__code__
            function.__code__ = _rewritten(function.__code__, function.__code__.co_filename)
            self.see_constant([function.__defaults__, function.__kwdefaults__])

    def _object_to(self, cause: str) -> None:
        frame = sys._getframe()
        while frame.f_back and frame.f_code not in _REWRITTEN:
            frame = frame.f_back
        place = f"{frame.f_code.co_filename}:{frame.f_lineno}: " if frame.f_back else ""
        self.cause = self.cause or place + cause

    def restore(self) -> None:
        for function, code in self._originals.items():
            function.__code__ = code


_WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(statement: Any, instance: Any = None) -> Iterator[Watcher]:
    """Watch a statement, and what it is given, while the block runs it."""
    watcher = Watcher()
    token = _WATCHER.set(watcher)
    try:
        watcher.see_all([statement, instance])
        for cell in getattr(statement, "__closure__", None) or ():
            watcher.see_constant(cell.cell_contents)
        yield watcher
    finally:
        watcher.restore()
        _WATCHER.reset(token)


def leaves(data: Any, *, fields: bool = True) -> Iterator[Any]:
    """All that some data hold, however deep."""
    pending, seen = [data], set()
    while pending:
        value = pending.pop()
        if isinstance(value, Mapping):
            parts = [*value, *value.values()]
        elif isinstance(value, tuple | list | set | frozenset):
            parts = list(value)
        elif fields and dataclasses.is_dataclass(value) and not isinstance(value, type):
            parts = [getattr(value, part.name) for part in dataclasses.fields(value)]
        else:
            yield value
            continue
        pending += [] if id(value) in seen else parts[::-1]
        seen.add(id(value))


def _module(thing: Any) -> str:
    return str(getattr(thing, "__module__", None) or "builtins")


def _is_trusted(thing: Any, module: str | None = None) -> bool:
    """Our specs are exact, and the standard library shows in its results where it rounds."""
    module = module or _module(thing)
    return module.startswith(_OURS) or module.partition(".")[0] in sys.stdlib_module_names


def _is_inexact(value: Any) -> bool:
    if isinstance(value, BuiltinFunctionType):
        is_exact = value.__name__ in _ON_INTEGERS
        return not (_is_trusted(value) and (is_exact or _module(value) not in _ROUNDING))
    if type(value) is float and math.isinf(value):
        return False
    is_rounded = isinstance(value, numbers.Number) and not isinstance(value, numbers.Rational)
    return is_rounded or any(map(_is_compiled, type(value).__mro__))


@cache
def _is_compiled(kind: type) -> bool:
    if _is_trusted(kind) and _module(kind) not in _ROUNDING:
        return False
    methods = MethodDescriptorType | WrapperDescriptorType
    return any(isinstance(m, methods) and m.__objclass__ is kind for m in vars(kind).values())


def _was_a_float(number: Fraction) -> bool:
    """A rounded float has nearly all of its 53 bits, over a power of 2."""
    numerator, denominator = number.as_integer_ratio()
    return denominator > 1 and denominator.bit_count() == 1 and 40 < numerator.bit_length() <= 53


class _Hook:
    """`hook @ value` shows the value, or an attribute of it. Unlike a call, an operator has the
    same bytecode in every version of Python."""

    def __init__(self, *, constant: bool = False, attribute: str | None = None) -> None:
        self._constant, self._attribute = constant, attribute

    def __matmul__(self, value: Any) -> None:
        if (watcher := _WATCHER.get()) and not watcher.cause:
            is_constant = self._constant
            if self._attribute:
                is_constant = watcher.holds_constants(value)
                value = getattr(value, self._attribute, None)
            (watcher.see_constant if is_constant else watcher.see)(value)


_REWRITTEN: set[CodeType] = set()


@cache
def _rewritten(code: CodeType, _file: str) -> CodeType:
    """The file is in the key, since code objects are equal whatever file they are from."""
    program = Bytecode.from_code(code, conserve_exception_block_stackdepth=True)
    program[:] = [new for old in list(program) for new in _watched(old)]
    # Showing a value takes two places on the stack. To work that out takes longer than the rest.
    result = program.to_code(stacksize=code.co_stacksize + 2, compute_exception_stack_depths=False)
    _REWRITTEN.add(result)
    return result


def _watched(old: Any) -> list[Any]:
    """An instruction, with those that show what it loads or computes."""
    if not isinstance(old, Instr):
        return [old]
    new = partial(Instr, location=old.location)

    def showing(source: Instr, hook: _Hook) -> list[Instr]:
        show = new("BINARY_OP", BinaryOp.MATRIX_MULTIPLY)
        return [source, new("LOAD_CONST", hook), new("SWAP", 2), show, new("POP_TOP")]

    # A load of something to be called comes with a flag, and puts more than its value on the stack.
    name = old.arg[-1] if isinstance(old.arg, tuple) and old.arg else old.arg
    if old.name == "LOAD_GLOBAL":
        return [*showing(new("LOAD_GLOBAL", (False, name)), _Hook(constant=True)), old]
    if old.name in ("LOAD_ATTR", "LOAD_METHOD"):
        return [*showing(new("COPY", 1), _Hook(attribute=str(name))), old]
    if isinstance(old.arg, CodeType):
        return [new("LOAD_CONST", _rewritten(old.arg, old.arg.co_filename))]
    if old.name.startswith(_RESULTS) and not old.name.startswith(_NO_RESULTS):
        return [old, *showing(new("COPY", 1), _Hook(constant=isinstance(old.arg, tuple)))]
    return [old]
