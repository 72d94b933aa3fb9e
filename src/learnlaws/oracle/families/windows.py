"""The contracts of the histogram and of kernel estimators."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from learnlaws.oracle.families.neighbours import legal_radii, lonely, require_metric, rescaled
from learnlaws.oracle.judges.averaging import Options, ulps
from learnlaws.oracle.judges.emptiness import Windowed
from learnlaws.oracle.judges.learner import Learner, others, require_in_scale
from learnlaws.oracle.subjects.data import live_rows
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import InputError, one_of, rational
from learnlaws.spec.generators.dataset import Dataset, power_of_two_in
from learnlaws.spec.learners import kernels
from learnlaws.spec.learners.answers import Neighbourhood
from learnlaws.spec.learners.histogram import Cells, cell_index
from learnlaws.spec.learners.metrics import ORDERS, Metric, TrainingPoints

MOST_DOUBTS = 6
UNDERFLOW = 11
"""Bandwidths from the nearest row past which Gaussian weights near the end of float32's range."""


def _is_on_grid(length: float) -> bool:
    return (length / power_of_two_in(length) * 64) % 1 == 0


@dataclass(frozen=True, repr=False)
class Histogram(Windowed):
    """The vote or the mean of the rows in the query's cell. Cells are [jh, (j+1)h) on each axis."""

    h: float

    def __post_init__(self) -> None:
        super().__post_init__()
        require_in_scale("h", self.h)

    @property
    def reach(self) -> float:
        return float(self.h)

    @property
    def symmetries(self) -> set[str]:
        shifts = {"translation", "whole-cells"} if _is_on_grid(self.reach) else set()
        return {"large-offset", "close-calls", *shifts}

    def neighbourhoods(self, run: Run, sample: TrainingPoints) -> Callable[[list[Any]], Options]:
        h, X = rational("h", self.h), run.data.X
        cells = Cells(sample, h)

        @cache
        def is_doubtful(x: float) -> bool:
            """Whether rounding decides the coordinate's cell."""
            sides = {cell_index(Fraction(x), h * (1 + off)) for off in (ulps(run), -ulps(run))}
            return len(sides) > 1 and not (Fraction(x) % h == 0 and float(h) == h)

        def options(query: list[Any]) -> Options:
            gaps = np.abs(np.array(X, dtype=float) - query).max(axis=1)
            rows = [row for row in sample.masses if gaps[row] <= 1.01 * self.reach]
            points = [query, *(X[row] for row in rows)]
            doubts = sorted({x for point in points for x in point if is_doubtful(x)})
            if len(doubts) > MOST_DOUBTS:
                return
            yield None, cells.neighbourhood(query)
            for nudges in product((-h / 2, h / 2), repeat=len(doubts)) if doubts and rows else ():
                nudged = {x: Fraction(x) + nudge for x, nudge in zip(doubts, nudges, strict=True)}
                centre, *near = ([nudged.get(x, x) for x in point] for point in points)
                inside = Cells(TrainingPoints(near), h).neighbourhood(centre).sure
                yield None, Neighbourhood({rows[i]: sample.masses[rows[i]] for i in inside})

        return options

    def refusable(self, data: Dataset) -> set[int]:
        def cells(points: Any) -> list[tuple[float, ...] | None]:
            """Each point's cell, or None where rounding might move it to another."""
            places = np.array(points, dtype=float) / self.reach
            on_edge = (np.abs(places - places.round()) <= 1e-6 * np.abs(places)).any(axis=1)
            sure = ~on_edge | _is_on_grid(self.reach)
            return [tuple(c) if s else None for c, s in zip(np.floor(places), sure, strict=True)]

        filled = Counter(cells([data.X[row] for row in live_rows(data)]))
        return {q for q, cell in enumerate(cells(data.queries)) if not (cell and filled[cell])}

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        yield from super().lookalikes()
        for h in rescaled(self.reach, 1 / self.reach, 1):
            yield f"h={h:g}", replace(self, h=h)


@dataclass(frozen=True, repr=False)
class Kernel(Windowed):
    """The vote or the mean of all rows, each weighted by K(distance/h).

    A query is not judged if all its weights have nearly vanished, or if it lies more than 11
    bandwidths from every row of a Gaussian kernel.
    """

    h: float
    kernel: kernels.Kernel = field(default="gaussian", kw_only=True)
    """One of "gaussian" for exp(−u²/2), "box", "triangular", "epanechnikov" and "tricube", or a
    function of u."""
    metric: Metric = field(default="euclidean", kw_only=True)
    """As for `KNearest`, without "cosine"."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require_in_scale("h", self.h)
        require_metric(self.metric)
        if not callable(self.kernel):
            one_of("kernel", self.kernel, kernels.KERNELS)
            return
        try:
            kernels.window(TrainingPoints([0, 0.5, 1, 2, 100]).distances(0), 1, self.kernel)
        except Exception as error:
            raise InputError(f"kernel must map each u ≥ 0 to a weight: {error}") from None

    @property
    def reach(self) -> float:
        return float(self.h)

    @property
    def has_rounded_weights(self) -> bool:
        return self.kernel != "box"

    @property
    def symmetries(self) -> set[str]:
        return {"translation", "large-offset", *(["close-calls"] if self.kernel == "box" else [])}

    def queries_to_judge(self, data: Dataset) -> int:
        return max(6, 1000 // len(data.X))

    def neighbourhoods(self, run: Run, sample: TrainingPoints) -> Callable[[list[Any]], Options]:
        def options(query: list[Any]) -> Options:
            distances = sample.distances(query, self.metric)
            if self.kernel == "gaussian":
                if distances.within(UNDERFLOW * rational("h", self.h)):
                    yield None, kernels.window(distances, self.h)
                return
            widths = legal_radii(run, distances, self.h)
            windows = [kernels.window(distances, h, self.kernel) for h in widths]
            # A weight that has all but vanished is the difference of two rounded numbers.
            faint = 1e-2 if run.single_precision else 1e-30 if callable(self.kernel) else 1e-9
            if not any(0 < sum(map(float, near.sure.values())) < faint for near in windows):
                yield from ((None, near) for near in windows)

        return options

    def refusable(self, data: Dataset) -> set[int]:
        if callable(self.kernel):
            return set(range(len(data.queries)))
        return lonely(
            data, self.reach * (UNDERFLOW if self.kernel == "gaussian" else 1), self.metric
        )

    def lookalikes(self) -> Iterator[tuple[str, Learner]]:
        for kernel in others(self.kernel, kernels.KERNELS):
            yield f"the {kernel} kernel", replace(self, kernel=kernel)
        for metric in others(self.metric, ORDERS):
            yield f"the {metric.title()} metric", replace(self, metric=metric)
        h, root = self.reach, math.sqrt(2)
        for width in rescaled(h, h / root, h * root, math.sqrt(h), h * h, 1 / h):
            yield f"h={width:.4g}", replace(self, h=width)
        yield from super().lookalikes()
