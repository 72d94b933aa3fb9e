"""Counts of labelled points in equal blocks of ranks, to find the point of a random pick.

A Fenwick tree over the counts finds the pick's block in O(log n), and the chain does the rest.
There is a block for every few queries, so a uniform pick expects a walk of a few links.
"""

from typing import NamedTuple

import numpy as np

from learnlaws.impl.simulator.chain import FIRST, Chain
from learnlaws.impl.simulator.compilation import Array, kernel

_QUERIES_PER_BLOCK = 16


class Census(NamedTuple):
    shift: int  # a block has 2^shift ranks
    tree: Array  # at j, the count of the j & −j blocks before block j
    rightmost: Array  # of each block, the step of its rightmost labelled point
    counted: Array  # the last step counted: the census catches up only when it is asked


def new_census(queries: int, pool_size: int) -> Census:
    levels = (queries // _QUERIES_PER_BLOCK).bit_length()
    tree, rightmost = np.zeros((2, 2**levels), np.int32)
    shift = max(0, (pool_size - 1).bit_length() - levels)
    return Census(shift, tree, rightmost, np.zeros(1, np.int64))


@kernel
def _count(census: Census, chain: Chain, step: int) -> None:
    block = chain.rank[step] >> census.shift
    if chain.rank[step] > chain.rank[census.rightmost[block]]:
        census.rightmost[block] = step
    place = block + 1
    while place < len(census.tree):
        census.tree[place] += 1
        place += place & -place


@kernel
def _block_of(census: Census, index: int, labelled: bool) -> tuple[int, int]:
    """The block of the labelled, or unlabelled, point with `index` of its kind to its left, and
    the number of labelled points before that block."""
    block, before = 0, 0
    stride = len(census.tree) >> 1
    while stride:
        count = before + census.tree[block + stride]
        if (count if labelled else ((block + stride) << census.shift) - count) <= index:
            block, before = block + stride, count
        stride >>= 1
    return block, before


@kernel
def unlabelled_point(census: Census, chain: Chain, step: int, pick: int) -> tuple[int, int]:
    """The gap and the rank of the unlabelled point that has `pick` unlabelled ones to its left."""
    for earlier in range(census.counted[0] + 1, step):
        _count(census, chain, earlier)
    census.counted[0] = step - 1
    _, passed = _block_of(census, pick, False)
    gap = census.rightmost[_block_of(census, passed - 1, True)[0]] if passed else FIRST
    while chain.rank[chain.right[gap]] <= pick + passed:
        gap, passed = chain.right[gap], passed + 1
    return gap, pick + passed
