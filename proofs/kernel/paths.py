"""The way that a statement's Python takes through its own file.

A term has no truth value, so no branch can depend on a variable's value. If numbers then take
another branch, the Python has told them from terms: by `isinstance`, by `is`, or by `except`.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import unwrap
from types import CodeType, FrameType
from typing import Any, TypeAlias

Path: TypeAlias = dict[CodeType, dict[int, int]]
"""For each function that ran, the line of each instruction that did."""


@contextmanager
def followed(statement: Any, path: Path) -> Iterator[None]:
    home = getattr(unwrap(statement), "__globals__", None)

    def follow(frame: FrameType, event: str, _: Any) -> Any:
        if frame.f_globals is not home:
            return None
        frame.f_trace, frame.f_trace_opcodes = follow, True
        if event == "opcode":
            path.setdefault(frame.f_code, {})[frame.f_lasti] = frame.f_lineno
        return follow

    before, sys._getframe().f_trace_opcodes = sys.gettrace(), True  # Python 3.12 asks for it first
    sys.settrace(follow)
    try:
        yield
    finally:
        sys.settrace(before)


def parting(on_terms: Path, on_numbers: Path) -> str | None:
    """The first place that only numbers reach, in a function that both run."""
    for code in filter(on_terms.__contains__, on_numbers):
        for step, line in on_numbers[code].items():
            if step not in on_terms[code]:
                return f"{code.co_filename}:{line}"
    return None
