"""A binary heap in arrays, which outlives a call to compiled code as `heapq`'s lists cannot."""

from typing import NamedTuple, TypeAlias

import numpy as np

from learnlaws.impl.simulator.compilation import Array, kernel

Entry: TypeAlias = tuple[float, float, int, int]
"""A key in two parts, a rank that breaks ties, and the step that the entry belongs to."""


class Heap(NamedTuple):
    """The least entry is at place 0."""

    major: Array
    minor: Array
    rank: Array
    step: Array
    size: Array


def new_heap(room: int) -> Heap:
    keys = np.empty(room), np.empty(room)
    return Heap(*keys, np.empty(room, np.int64), np.empty(room, np.int64), np.zeros(1, np.int64))


@kernel
def entry_at(heap: Heap, place: int) -> Entry:
    return heap.major[place], heap.minor[place], heap.rank[place], heap.step[place]


@kernel
def _put(heap: Heap, place: int, entry: Entry) -> None:
    heap.major[place], heap.minor[place], heap.rank[place], heap.step[place] = entry


@kernel
def push(heap: Heap, entry: Entry) -> None:
    place = heap.size[0]
    heap.size[0] += 1
    while place:
        parent = (place - 1) >> 1
        if entry_at(heap, parent) <= entry:
            break
        _put(heap, place, entry_at(heap, parent))
        place = parent
    _put(heap, place, entry)


@kernel
def replace_least(heap: Heap, entry: Entry) -> None:
    place, child, size = 0, 1, heap.size[0]
    while child < size:
        if child + 1 < size:
            child += entry_at(heap, child + 1) < entry_at(heap, child)
        if entry <= entry_at(heap, child):
            break
        _put(heap, place, entry_at(heap, child))
        place, child = child, 2 * child + 1
    _put(heap, place, entry)


@kernel
def drop_least(heap: Heap) -> None:
    heap.size[0] -= 1
    replace_least(heap, entry_at(heap, heap.size[0]))
