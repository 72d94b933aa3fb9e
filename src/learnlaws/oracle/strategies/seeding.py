"""Fresh copies of strategies and models, and the global generators that some of them draw from."""

import inspect
import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from sklearn.base import clone

from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.strategies.interfaces import layers
from learnlaws.spec.arguments import InputError

SEED_LIMIT = 2**31 - 1  # every library takes a seed below this


def seeded(subject: Any, seed: int) -> Any:
    """An unused copy with this seed, for itself and for everything inside it."""
    if isinstance(subject, list | tuple):
        return [seeded(member, (seed + place) % SEED_LIMIT) for place, member in enumerate(subject)]
    try:
        copy = clone(subject, safe=False)
    except Exception as error:
        raise InputError(f"each run needs a copy of {name_of(subject)}: {error}") from None
    if hasattr(copy, "get_params"):
        names = [name for name in copy.get_params() if name.split("__")[-1] == "random_state"]
        copy.set_params(**dict.fromkeys(names, seed))
    for layer in layers(copy):
        if (name := seed_attribute(layer)) is not None:
            setattr(layer, name, seed)
    return copy


def seed_attribute(subject: Any) -> str | None:
    attributes = {} if inspect.isroutine(subject) else getattr(subject, "__dict__", {})
    names = ("random_state", "seed")
    kinds = int | np.integer | None
    return next((name for name in names if isinstance(attributes.get(name, ...), kinds)), None)


@contextmanager
def global_seed(seed: int) -> Iterator[None]:
    """Seeds numpy's and Python's global generators, and afterwards puts them back."""
    numpy_state, python_state = np.random.get_state(), random.getstate()
    np.random.seed(seed)
    random.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(numpy_state)
        random.setstate(python_state)
