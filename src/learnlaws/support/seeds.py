"""Seeds: reading a caller's, deriving more from it, and the global generators."""

import random
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from learnlaws.spec.schedules import read_size

SEED_LIMIT = 2**31 - 1  # every library takes a seed below this


def read_seed(seed: int | float | str) -> int:
    return read_size("seed", seed, at_least=0, at_most=2**64 - 1)


def derive_seeds(seed: int, count: int) -> list[int]:
    """Seeds for `count` independent runs. A longer list starts with the shorter one."""
    words = np.random.SeedSequence(seed).generate_state(count, np.uint64)
    # 53 bits, so that a reader of JSON that has only floats keeps every digit.
    return [int(word) >> 11 for word in words]


def seed_globally(seed: int) -> None:
    """Code that draws from numpy's or Python's global generator then repeats itself."""
    np.random.seed(seed)
    random.seed(seed)


@contextmanager
def global_seed(seed: int) -> Iterator[None]:
    """Seeds the global generators, and afterwards puts them back."""
    numpy_state, python_state = np.random.get_state(), random.getstate()
    seed_globally(seed)
    try:
        yield
    finally:
        np.random.set_state(numpy_state)
        random.setstate(python_state)
