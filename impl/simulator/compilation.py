"""One source, two ways to run it: compiled by numba if that is installed, and else as it stands.

A kernel is a plain function of numbers, tuples and arrays that allocates nothing. Its arithmetic
must mean the same in both worlds: no fast math, and `wrapping_product` where one may overflow.
"""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np

Array: TypeAlias = Any
"""A numpy array of one dimension, or the memoryview that stands in for it without numba."""

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

_UNREGISTERED: list[Callable[..., Any]] = []

# Kernels allocate nothing, so they need not count references to the arrays that they pass on.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


def kernel(function: Kernel) -> Kernel:
    """Let compiled code call this function, which is left as it is."""
    _UNREGISTERED.append(function)
    return function


def wrapping_product(first: int, second: int) -> int:
    """The product modulo 2^63."""
    return first * second & (2**63 - 1)


def _machine_product(first, second):  # type: ignore[no-untyped-def]  # numba compares signatures
    """The same, for compiled code, where only an unsigned product may overflow."""
    return np.int64((np.uint64(first) * np.uint64(second)) << np.uint64(1) >> np.uint64(1))


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    """Run a kernel, compiled if it can be."""
    return (compiled(function) or interpreted(function))(*arguments)


def interpreted(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: function(*map(_viewed, arguments))


def _viewed(argument: Any) -> Any:
    """A memoryview yields Python's own numbers, which are faster than numpy's and never wrap."""
    if isinstance(argument, np.ndarray):
        return argument.data
    return type(argument)(*map(_viewed, argument)) if isinstance(argument, tuple) else argument


@cache
def compiled(function: Callable[..., Any]) -> Callable[..., Any] | None:
    try:
        import numba
        from numba.extending import overload, register_jitable
    except ImportError:  # not installed, or not made for this numpy
        return None
    if numba.config.DISABLE_JIT:
        return None
    if _UNREGISTERED:
        overload(wrapping_product)(lambda first, second: _machine_product)
    while _UNREGISTERED:
        register_jitable(forceinline=True, **_OPTIONS)(_UNREGISTERED.pop())

    # numba's cache watches this file and this closure, but not the files of the kernels.
    files = sorted(Path(__file__).parent.glob("*.py"))
    sources = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()

    def entry(*arguments: Any) -> Any:
        _ = sources
        return function(*arguments)

    entry.__qualname__ = function.__name__  # which names its own file in the cache
    try:
        return numba.njit(cache=True, nogil=True)(entry)  # type: ignore[no-any-return]
    except RuntimeError:  # there is nowhere to write the cache
        return numba.njit(nogil=True)(entry)  # type: ignore[no-any-return]
