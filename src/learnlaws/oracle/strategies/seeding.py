"""Fresh copies of strategies and models, each with a seed of its own."""

import inspect
from typing import Any

import numpy as np
from sklearn.base import clone

from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.strategies.interfaces import layers
from learnlaws.spec.arguments import InputError
from learnlaws.support.seeds import SEED_LIMIT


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
