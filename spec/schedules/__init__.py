"""Schedules p_i, k_n and h_n: reading them, evaluating them, and deciding their limits."""

from learnlaws.spec.schedules.conditions import (
    Answer,
    cells_fill,
    counts_are_negligible,
    counts_grow,
    falls_to_zero,
    sum_diverges,
    tends_to_zero,
    widths_shrink,
)
from learnlaws.spec.schedules.conditions import never_rises as never_rises
from learnlaws.spec.schedules.schedule import Counts, Probabilities, Widths
from learnlaws.spec.schedules.schedule import Schedule as Schedule
from learnlaws.spec.schedules.schedule import ScheduleLike as ScheduleLike
from learnlaws.spec.schedules.sizes import read_number as read_number
from learnlaws.spec.schedules.sizes import read_size as read_size

__all__ = [
    "Answer",
    "Counts",
    "Probabilities",
    "Widths",
    "cells_fill",
    "counts_are_negligible",
    "counts_grow",
    "falls_to_zero",
    "sum_diverges",
    "tends_to_zero",
    "widths_shrink",
]
