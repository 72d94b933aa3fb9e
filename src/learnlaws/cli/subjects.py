"""Finds what MODULE:NAME names."""

import importlib
import inspect
import sys
from functools import reduce
from pathlib import Path
from typing import Any

from learnlaws.spec.arguments import InputError, shown
from learnlaws.support.wording import described


def load(target: str) -> Any:
    """What the name stands for. A class is made with its defaults."""
    found = _find(target)
    try:
        return found() if inspect.isclass(found) else found
    except (Exception, SystemExit) as error:
        cause = f"{target}() raised {described(error)}"
        raise InputError(f"name an instance in a module, since {cause}") from None


def _find(target: str) -> Any:
    """MODULE is importable from the current folder, or is a path that ends in .py."""
    place, _, name = target.rpartition(":")
    if not place or not name:
        raise InputError(f"write MODULE:NAME, such as models:knn, not {shown(target)}")
    folder, module_name = Path.cwd(), place
    if place.endswith(".py"):
        if not Path(place).is_file():
            raise InputError(f"there is no file {place!r}")
        folder, module_name = Path(place).resolve().parent, Path(place).stem
    sys.path.insert(0, str(folder))
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot import {place!r}: {described(error)}") from None
    if place.endswith(".py") and Path(module.__file__ or "").resolve() != Path(place).resolve():
        raise InputError(f"cannot import {place!r}: another module is called {module_name}")
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        raise InputError(f"{place} has nothing called {shown(name)}") from None
