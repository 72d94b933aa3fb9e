"""A user's own claims, stated in a Python file."""

import builtins
import os
import sys
import traceback
from collections import UserDict
from pathlib import Path
from types import ModuleType
from typing import Any

from learnlaws.proofs.catalogue import by_id, is_ours
from learnlaws.proofs.kernel import Claim
from learnlaws.spec.arguments import InputError, shown
from learnlaws.support.wording import described


def claims_in_file(file: str | os.PathLike[str]) -> dict[str, Claim]:
    """Run the file, as an import would, and gather each claim that it ever gives a name."""
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"file must be a path, not {shown(file)}")
    path = Path(file)
    if not path.is_file():
        raise InputError(f"file: there is no file {str(file)!r}")
    try:
        values = _run(path)
    except (Exception, SystemExit) as error:
        raise InputError(_located(error, path)) from None
    if not (claims := by_id(claim for claim in claims_held_by(values) if not is_ours(claim))):
        raise InputError(f"file: {str(file)!r} states no claim")
    return claims


def claims_held_by(value: Any) -> list[Claim]:
    """A claim, or those at any depth in lists, tuples, sets and the values of dicts."""
    found, pending, seen = [], [value], {id(vars(builtins))}  # its `_` is a prompt's last value
    while pending:
        # `isinstance` would wake a lazy proxy, and pytest brings every name in a module here.
        kind = type(each := pending.pop())
        if issubclass(kind, Claim):
            found.append(each)
        elif issubclass(kind, list | tuple | set | frozenset | dict) and id(each) not in seen:
            seen.add(id(each))
            if issubclass(kind, set | frozenset):  # its own order differs from run to run
                each = sorted(each, key=lambda one: one.id if type(one) is Claim else "")
            pending += dict.values(each) if issubclass(kind, dict) else each
    return found[::-1]


class _Names(UserDict[str, Any]):
    """A module's names, and all that they `stood_for`: a reused name must not hide a claim."""

    def __init__(self, module: ModuleType) -> None:
        self.data = vars(module)
        self.stood_for: list[Any] = []

    def __setitem__(self, name: str, value: Any) -> None:
        self.data[name] = value
        self.stood_for.append(value)


def _run(path: Path) -> list[Any]:
    # Neither the module's name nor its folder, which comes last, can shadow a library.
    module = ModuleType(f"file:{path.stem}")
    module.__file__, module.__package__ = str(path), ""
    sys.modules[module.__name__] = module
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    names = _Names(module)
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module), names)
    return [*names.stood_for, *names.values()]


def _located(error: BaseException, path: Path) -> str:
    """The error, at the last line that it passed in the file or in one beside it."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(str(path), 1), *((frame.filename, frame.lineno) for frame in frames)]
    cause = described(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
        cause = f"{type(error).__name__}: {error.msg}"
    folder = path.resolve().parent
    file, line = next(
        (file, line)
        for file, line in reversed(places)
        if Path(file).is_file() and Path(file).resolve().parent == folder
    )
    return f"{file}:{line}: {cause}"
