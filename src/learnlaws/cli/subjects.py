"""Finds what MODULE:NAME names."""

import importlib
import sys
from functools import reduce
from pathlib import Path
from typing import Any

from learnlaws.spec.arguments import InputError, shown


def load(target: str) -> Any:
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
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise InputError(f"cannot import {place!r}: {cause}") from None
    if place.endswith(".py") and Path(module.__file__ or "").resolve() != Path(place).resolve():
        raise InputError(f"cannot import {place!r}: another module is called {module_name}")
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        raise InputError(f"{place} has nothing called {shown(name)}") from None
