"""Keeps a command from writing over a file that it reads, or writing two outputs to one file.

No command lists its inputs. Python's audit events say which files are opened, imported or handed
to a program, and `files` says which are outputs. A clash is refused at the first moment that both
are known, which for anything named on the command line is before the work starts.
"""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from learnlaws.spec.arguments import InputError


class _Clash(BaseException):
    """Raised inside whatever opens the file, where `except Exception` lets it pass."""


@dataclass(frozen=True)
class Output:
    """What the option `name` writes: a file, or in a folder the files whose `names` match."""

    name: str
    path: Path
    names: re.Pattern[str] | None = None

    def replaces(self, path: Path) -> bool:
        place, other = self.path.resolve(), path.resolve()
        if self.names is not None and other.is_relative_to(place):
            return bool(self.names.fullmatch(other.name))
        identity = _identity(place)
        return place == other or (identity is not None and identity == _identity(other))


@dataclass
class _Command:
    outputs: list[Output] = field(default_factory=list)
    inputs: dict[tuple[int, int], Path] = field(default_factory=dict)
    written: set[Path] = field(default_factory=set)


_running: list[_Command] = []


@contextmanager
def refused() -> Iterator[None]:
    """Around one command. Outside it, the other functions here do nothing."""
    _listen()
    _running.append(_Command())
    try:
        yield
    except _Clash as clash:
        raise InputError(str(clash)) from None
    finally:
        _running.pop()


def will_write(output: Output) -> None:
    for command in _running[-1:]:
        for other in command.outputs:
            if other.name != output.name and (_collide(output, other) or _collide(other, output)):
                raise InputError(f"{output.name} and {other.name} must be different files")
        if output.path.exists():
            for module in list(sys.modules.values()):
                with suppress(AttributeError, TypeError):  # `getattr` would wake a lazy module
                    will_read(object.__getattribute__(module, "__file__"), check=False)
            for path in command.inputs.values():
                _refuse(output, path)
        command.outputs.append(output)


def will_read(path: Any, *, check: bool = True) -> None:
    """Called for each file that Python opens. Call it for one that only other code will open."""
    for command in _running[-1:]:
        if (identity := _identity(path)) is not None and identity not in command.inputs:
            command.inputs[identity] = found = Path(os.fsdecode(path)).absolute()
            for output in command.outputs if check else ():
                _refuse(output, found)


def about_to_change(path: Path) -> None:
    """The last check, for files in a folder, whose names are known only as they are written."""
    for command in _running[-1:]:
        if (place := path.resolve()) in command.written:
            raise InputError(f"{str(path)!r} is not written over, since it is another output")
        identity = _identity(path)
        if identity in command.inputs and _identity(command.inputs[identity]) == identity:
            raise InputError(f"{str(path)!r} is not written over, since this command reads it")
        if any(each.names is None and each.replaces(path) for each in command.outputs):
            command.written.add(place)


def _collide(output: Output, other: Output) -> bool:
    """Whether it replaces the other, or is a file where the other needs a folder."""
    is_above = output.names is None and other.path.resolve().is_relative_to(output.path.resolve())
    return is_above or output.replaces(other.path)


def _refuse(output: Output, read: Path) -> None:
    if output.replaces(read):
        raise _Clash(f"{output.name} would write over {str(read)!r}, which this command reads")


def _identity(path: Any) -> tuple[int, int] | None:
    """What all the names and links of one regular file share."""
    try:
        found = os.stat(os.fspath(path))
    except (OSError, TypeError, ValueError):
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


@cache
def _listen() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        if not arguments[2] & os.O_WRONLY:
            will_read(arguments[0])
    elif event == "exec":  # an import from cached bytecode never opens the source
        will_read(getattr(arguments[0], "co_filename", None))
    elif event == "subprocess.Popen":
        for word in arguments[1]:
            will_read(word)
    elif event in ("sqlite3.connect", "ctypes.dlopen"):
        will_read(arguments[0])
