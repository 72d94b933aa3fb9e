"""Hold your own "open points" to the paper's definitions. Run with `pytest test_open_points.py`."""

import re

from hypothesis import find, given, settings
from hypothesis import strategies as st

from learnlaws.spec import active, generators

repeatable = settings(derandomize=True, database=None, deadline=None)


def my_open_points(state, k=1):
    """An unlabelled point is open if a label is beside it that starts no run of enough 1s."""
    seal = "1" * (k // 2 + 1)
    pattern = rf"(?<=[01])(?<!{seal})\?|\?(?=[01])(?!{seal})"
    return tuple(match.start() for match in re.finditer(pattern, state))


def careless_open_points(state):
    """The same for 1-NN, with a classic slip: `state[-1]` wraps round to the far end."""
    return tuple(
        rank
        for rank, symbol in enumerate(state)
        if symbol == "?" and "0" in (state[rank - 1], state[rank + 1 : rank + 2])
    )


@repeatable
@given(generators.states(), st.integers(1, 9))
def test_my_open_points_meet_the_spec(state, k):
    assert my_open_points(state, k) == active.open_points(state, k)


@repeatable
@given(generators.pools(min_size=12, max_size=12), generators.draws(12))
def test_my_open_points_drive_the_same_attack(pool, draws):
    def my_adversary(pool, state):
        opened = my_open_points(state)
        return opened[0] if opened else active.adversary(pool, state)

    assert active.sample(pool, draws, my_adversary) == active.sample(pool, draws)


def test_the_generators_expose_the_slip():
    def disagree(state):
        return careless_open_points(state) != active.open_points(state)

    state = find(generators.states(), disagree, settings=repeatable)
    assert (state[0], state[-1]) == ("?", "0")
