"""A user's own claims, stated in a Python file or in the folder of a paper."""

import builtins
import sys
import traceback
from collections import UserDict
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from learnlaws.proofs.catalogue import by_id, is_ours
from learnlaws.proofs.kernel import Claim
from learnlaws.proofs.kernel.claims import MADE
from learnlaws.proofs.papers import MANIFEST, Paper
from learnlaws.spec.arguments import InputError, shown
from learnlaws.support.wording import described

_FROM_A_FOLDER: dict[str, str] = {}
"""The top-level modules of the paper that was read last, each with its entry of `sys.path`."""
_ADDED: set[str] = set()


def claims_in_file(path: Path) -> dict[str, Claim]:
    """Run the file, as an import would, and gather each claim that it makes or imports."""
    if not path.is_file():
        raise InputError(f"file: there is no file or folder {str(path)!r}")
    with _errors_located(path, path.resolve().parent):
        values = _run(path)
    return _gathered(values, path)


def claims_in_folder(paper: Paper) -> dict[str, Claim]:
    """Import each Python file of the paper, and gather each claim that they make or import."""
    root = paper.folder
    while (root / "__init__.py").is_file():  # a package is imported by its full name
        root = root.parent
    _forget_the_last_folder()
    _extend_path(root)
    modules = []
    for path in _python_files(paper.folder):
        name = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        with _errors_located(path, paper.folder):
            found = find_spec(name)
            if found is None or Path(found.origin or "").resolve() != path.resolve():
                raise ImportError(f"`import {name}` does not give this file, so rename it")
            _FROM_A_FOLDER[name.partition(".")[0]] = str(root)
            modules.append(vars(import_module(name)))
    claims = _gathered(modules, paper.folder)
    if unknown := [id for id in (*paper.names, *paper.additions) if id not in claims]:
        raise InputError(f"{paper.folder / MANIFEST}: {shown(unknown[0])} is the id of no claim")
    return claims


def _python_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        is_skipped = path.name.startswith(".") or (path.is_symlink() and path.is_dir())
        if path.is_dir() and not is_skipped and not (path / "pyvenv.cfg").exists():
            yield from _python_files(path)
        elif path.suffix == ".py" and not is_skipped:
            yield path


def _forget_the_last_folder() -> None:
    """Two papers may each have a `results.py`, and one may have been edited since."""
    for name in [name for name in sys.modules if name.partition(".")[0] in _FROM_A_FOLDER]:
        del sys.modules[name]
    sys.path[:] = [each for each in sys.path if each not in _ADDED & {*_FROM_A_FOLDER.values()}]
    _FROM_A_FOLDER.clear()
    invalidate_caches()


def _extend_path(folder: Path) -> None:
    """It comes last, so that no file in it can shadow a library."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
        _ADDED.add(str(folder))


def _gathered(values: list[Any], source: Path) -> dict[str, Claim]:
    if not (claims := by_id(claim for claim in claims_held_by(values) if not is_ours(claim))):
        raise InputError(f"file: {str(source)!r} states no claim")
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
    """A module's names, and all that they `stood_for`: a reused name must not hide an import."""

    def __init__(self, module: ModuleType) -> None:
        self.data = vars(module)
        self.stood_for: list[Any] = []

    def __setitem__(self, name: str, value: Any) -> None:
        self.data[name] = value
        self.stood_for.append(value)


def _run(path: Path) -> list[Any]:
    module = ModuleType(f"file:{path.stem}")
    module.__file__, module.__package__ = str(path), ""
    sys.modules[module.__name__] = module
    _extend_path(path.resolve().parent)
    names = _Names(module)
    exec(compile(path.read_bytes(), str(path), "exec"), vars(module), names)
    return [names.get(MADE), *names.stood_for, *names.values()]


@contextmanager
def _errors_located(path: Path, folder: Path) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise InputError(_located(error, path, folder)) from None


def _located(error: BaseException, path: Path, folder: Path) -> str:
    """The error, at the last line that it passed in the folder, or beside the file."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(str(path), 1), *((frame.filename, frame.lineno) for frame in frames)]
    cause = described(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
        cause = f"{type(error).__name__}: {error.msg}"
    file, line = next(
        (file, line)
        for file, line in reversed(places)
        if Path(file).is_file() and Path(file).resolve().parent in (folder, path.resolve().parent)
    )
    return f"{file}:{line}: {cause}"
