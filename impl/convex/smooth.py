"""Problems whose loss has a slope everywhere, solved by L-BFGS-B."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy import optimize

from learnlaws.impl.arrays import Array
from learnlaws.impl.convex.floats import Rows, finite
from learnlaws.spec.convex.losses import Smooth

Tangents: TypeAlias = Callable[[Array, Array], tuple[Array, Array]]
"""From the targets and a table of outputs to each row's loss, and its slopes in the outputs."""

OPTIONS = {"factr": 1, "pgtol": 1e-11, "m": 30, "maxiter": 1000}
STARTS = 3  # one bad step can end a search early, and a fresh one forgets it


def each_row(loss: Smooth) -> Tangents:
    def tangents(y: Array, outputs: Array) -> tuple[Array, Array]:
        try:
            found = np.array(list(map(loss.tangent, y.tolist(), outputs.ravel().tolist())))
        except OverflowError:  # the search went too far, and will step back
            found = np.tile([1e100, 0], (len(y), 1))
        return found[:, 0], found[:, 1:]

    return tangents


def softmax(y: Array, outputs: Array) -> tuple[Array, Array]:
    own = y[:, None] == np.arange(outputs.shape[1])
    logs = outputs - np.logaddexp.reduce(outputs, axis=1, keepdims=True)
    return -logs[own], np.exp(logs) - own


def minimise(rows: Rows, tangents: Tangents, outputs: int = 1) -> tuple[Array, Array]:
    """A column of coefficients for each output, and a column of multipliers."""
    unit, costs = rows.costs.sum(), rows.costs[:, None]
    steps = finite(np.sqrt(unit / (rows.costs @ rows.design**2 + rows.l2)))[:, None]
    # Under an ℓ₁ penalty a coefficient is the difference of two parts that are not negative.
    signs = np.array([1, -1] if rows.l1.any() else [1])[:, None, None]
    shape, l1, l2 = (len(signs), len(steps), outputs), rows.l1[:, None], rows.l2[:, None]

    def objective(flat: Array) -> tuple[float, Array]:
        b = (signs * (parts := flat.reshape(shape) * steps)).sum(0)
        losses, slopes = tangents(rows.y, rows.design @ b)
        value = rows.costs @ losses + np.sum(l1 * parts) + np.sum(l2 * b * b) / 2
        gradient = signs * (rows.design.T @ (costs * slopes) + l2 * b) + l1
        return value / unit, (gradient * steps / unit).ravel()

    flat = np.zeros(shape).ravel()
    bounds = [(0, None)] * len(flat) if len(signs) == 2 else None
    for _ in range(STARTS):
        flat = optimize.fmin_l_bfgs_b(objective, flat, bounds=bounds, **OPTIONS)[0]
    b = finite((signs * flat.reshape(shape) * steps).sum(0))
    return b, -costs * tangents(rows.y, rows.design @ b)[1]
