"""The paper's definitions once more, by brute force on strings, sharing no code with the specs."""

from collections import Counter
from fractions import Fraction as F
from itertools import combinations, pairwise, product

ETA = F(1, 4)


def falling(step):
    """A schedule under which even the first step can go either way."""
    return F(1, step + 1)


def uneven(size):
    """A pool in which no two distances are equal."""
    return tuple(F(x, 64) for x in (2, 3, 7, 14, 27, 29, 37, 43, 46)[:size])


def grid(size):
    """A pool full of ties, from 0 to 1."""
    return tuple(F(rank, max(size - 1, 1)) for rank in range(size))


def states(*sizes):
    return ["".join(symbols) for size in sizes for symbols in product("?01", repeat=size)]


def coded(state):
    return tuple(-1 if symbol == "?" else int(symbol) for symbol in state)


def ranks_of(symbols, state):
    return [rank for rank, symbol in enumerate(state) if symbol in symbols]


def open_ranks(state, k=1):
    def opens(side):
        return side.startswith(("0", "1")) and not side.startswith("1" * (k // 2 + 1))

    return [r for r in ranks_of("?", state) if opens(state[:r][::-1]) or opens(state[r + 1 :])]


def clearance(pool, state, rank):
    return min((abs(pool[rank] - pool[other]) for other in ranks_of("01", state)), default=0)


def attacked_ranks(pool, state, k=1):
    """Every rank that Algorithm 2 allows."""
    clear = {rank: clearance(pool, state, rank) for rank in ranks_of("?", state)}
    return open_ranks(state, k)[:1] or [r for r in clear if clear[r] == max(clear.values())]


def nearest_areas(points, k=1):
    """The order of the distances changes only at a midpoint, so sort them between each two."""
    cuts = sorted({F(0), F(1), *((a + b) / 2 for a, b in combinations(points, 2))})
    areas = Counter()
    for low, high in pairwise(cuts):
        nearest = sorted(points, key=lambda x, at=(low + high) / 2: abs(x - at))[:k]
        areas[tuple(sorted(nearest))] += high - low
    return areas


def area_of_ones(pool, state, k=1):
    labels = {pool[rank]: int(state[rank]) for rank in ranks_of("01", state)}
    areas = nearest_areas(labels, k).items()
    return sum(area for nearest, area in areas if 2 * sum(map(labels.get, nearest)) > k)


def risk_of(pool, state, k=1):
    return ETA + (1 - 2 * ETA) * area_of_ones(pool, state, k)


def paths(pool, state, step, n, k=1):
    """Each way for Algorithms 1 and 2 to go on to step n: its chance, and its states from now."""
    free = ranks_of("?", state)
    if step >= n or not free:
        yield F(1), [state]
        return
    random, attacked = falling(step + 1), attacked_ranks(pool, state, k)[0]
    for rank, (label, likelihood) in product(free, (("0", 1 - ETA), ("1", ETA))):
        chance = (random / len(free) + (1 - random) * (rank == attacked)) * likelihood
        for rest, later in paths(pool, state[:rank] + label + state[rank + 1 :], step + 1, n, k):
            yield chance * rest, [state, *later]


def mean_over_paths(value, *run):
    return sum(chance * value(path) for chance, path in paths(*run))
