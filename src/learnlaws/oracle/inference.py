"""Finds the contract of a subject that was given none."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from learnlaws.oracle import families
from learnlaws.oracle.engine.law import Contract
from learnlaws.oracle.judges.parameters import read_contract


@cache
def _load_families() -> None:
    """Each says, as it loads, which classes it `infers`."""
    for module in pkgutil.iter_modules(families.__path__, f"{families.__name__}."):
        import_module(module.name)


def infer(subject: Any) -> Contract:
    _load_families()
    return read_contract(subject)
