"""The median of some uniform points, as a pure function of a key and the median's rank."""

import math

from learnlaws.impl.simulator.compilation import kernel, wrapping_product


@kernel
def _scrambled(bits: int) -> int:
    """SplitMix64's finaliser, cut to 63 bits: a bijection whose outputs look independent."""
    bits = wrapping_product(bits ^ (bits >> 30), 0x3F58476D1CE4E5B9)
    bits = wrapping_product(bits ^ (bits >> 27), 0x14D049BB133111EB)
    return bits ^ (bits >> 31)


@kernel
def median_of_uniforms(count: int, key: int, rank: int) -> float:
    """The median of `count` uniform points of [0, 1], or the lower of the two middle ones.

    For count = 2a − 1 that is Beta(a, a), which Ulrich's formula gives without rejection:
    1/2 + cos(πV)·√(1 − U^(2/count))/2. For count = 2a it is Beta(a, a + 1), whose density is
    2(1 − x) times that: so draw x from Beta(a, a), and reflect it with probability x.
    """
    first = _scrambled(key ^ wrapping_product(rank, 0x1E3779B97F4A7C15))
    second = _scrambled(first ^ key)
    u = ((first >> 10) + 1) * 2.0**-53
    if count == 1:
        return u
    v = ((second >> 31) + 0.5) * 2.0**-32
    coin = (second & (2**31 - 1)) * 2.0**-31
    odd_count = (count - 1) | 1
    x = 0.5 + 0.5 * math.cos(math.pi * v) * math.sqrt(-math.expm1(2 / odd_count * math.log(u)))
    return 1 - x if count != odd_count and coin < x else x
