"""Pools, their states and the draws that drive Algorithm 1."""

from fractions import Fraction

from hypothesis import strategies as st

from learnlaws.spec.active.sampling import Draw
from learnlaws.spec.arguments import integer

FINEST_GRID = 2**20


def read_sizes(min_size: int, max_size: int) -> tuple[int, int]:
    low = integer("min_size", min_size, at_most=1000)
    return low, integer("max_size", max_size, at_least=low, at_most=1000)


def states(*, min_size: int = 0, max_size: int = 24) -> st.SearchStrategy[str]:
    """States such as "?0??111", rich in the long runs of one symbol that k-NN's rules turn on."""
    low, high = read_sizes(min_size, max_size)
    runs = st.lists(st.tuples(st.sampled_from("?01"), st.integers(1, 6)), max_size=high)
    joined = runs.map(lambda pairs: "".join(symbol * times for symbol, times in pairs))
    symbols = st.lists(st.sampled_from("?01"), min_size=low, max_size=high)  # `text` writes a cache
    return symbols.map("".join) | joined.map(lambda state: state[:high].ljust(low, "?"))


def pools(*, min_size: int = 1, max_size: int = 24) -> st.SearchStrategy[tuple[Fraction, ...]]:
    """Increasing points of [0, 1], each exactly a float. Coarse grids make distances tie."""
    low, high = read_sizes(min_size, max_size)

    def on_grid(cells: int) -> st.SearchStrategy[tuple[Fraction, ...]]:
        marks = st.sets(st.integers(0, cells), min_size=low, max_size=high)
        return marks.map(lambda chosen: tuple(Fraction(mark, cells) for mark in sorted(chosen)))

    coarsest = 2 ** high.bit_length()
    return st.one_of(on_grid(coarsest), on_grid(4 * coarsest), on_grid(FINEST_GRID))


def draws(pool_size: int, *, min_size: int = 0) -> st.SearchStrategy[tuple[Draw, ...]]:
    """Draws for a run of Algorithm 1 on a pool of this size, up to labelling all of it."""
    size = integer("pool_size", pool_size, at_most=1000)
    low = integer("min_size", min_size, at_most=size)
    return st.integers(low, size).flatmap(
        lambda steps: st.tuples(*(one_draw(size - step) for step in range(steps)))
    )


def one_draw(unlabelled: int) -> st.SearchStrategy[Draw]:
    # Mostly active steps, as under a falling schedule: the attack needs them to close intervals.
    coins = st.sampled_from((0, 0, 0, 1))
    return st.builds(Draw, coins, st.integers(0, unlabelled - 1), st.integers(0, 1))
