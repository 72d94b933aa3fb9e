"""A schedule's values at many steps at once."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from learnlaws.impl.points import Floats
from learnlaws.spec.schedules import Probabilities, Schedule
from learnlaws.spec.schedules.floats import WHOLE_TOLERANCE
from learnlaws.spec.schedules.formula import Operator, evaluate


def _values(schedule: Schedule, steps: NDArray[Any]) -> Floats:
    """The bare formula at each step: not clipped or rounded, and NaN where it has no value."""
    if schedule.formula is None:
        bare = Schedule(schedule, schedule.name)
        return np.fromiter((bare.approximate(int(step)) for step in steps), float, len(steps))
    step: Any = steps.astype(np.float64)
    with np.errstate(all="ignore"):
        result = evaluate(schedule.formula, step, np.float64, _apply)
    return np.array(np.broadcast_to(result, steps.shape))


def probabilities(p: Probabilities, n: int) -> Floats:
    """p_1, ..., p_n, as `p.approximate` gives them. A bad one among them is refused.

    >>> probabilities(Probabilities("2/i"), 4).round(2).tolist()
    [1.0, 1.0, 0.67, 0.5]
    """
    return probabilities_at(p, np.arange(1, n + 1))


def probabilities_at(p: Probabilities, steps: NDArray[Any]) -> Floats:
    chances = _values(p, steps)
    for index in np.flatnonzero(~(chances >= 0)):
        chances[index] = p.approximate(int(steps[index]))
    return np.minimum(chances, 1.0, out=chances)


def _floor(numbers: Floats) -> Floats:
    nearest = np.rint(numbers)
    is_whole = abs(numbers - nearest) <= WHOLE_TOLERANCE * abs(numbers)
    return np.where(is_whole, nearest, np.floor(numbers))


def _power(base: Floats, exponent: Floats) -> Floats:
    return np.where(np.isnan(base) | np.isnan(exponent), np.nan, base**exponent)


def _apply(name: Operator, *operands: Floats) -> Floats:
    # Adding 0 turns −0 into 0, so that the sign of a pole is its numerator's, as in the spec.
    return _OPERATIONS[name](*operands) + 0.0


_OPERATIONS: dict[Operator, Callable[..., Floats]] = {
    "+": np.add,
    "*": np.multiply,
    "/": np.divide,
    "^": _power,
    "exp": np.exp,
    "log": np.log,
    "log_base": lambda number, base: np.log(number) / np.log(base),
    "floor": _floor,
    "ceil": lambda numbers: -_floor(-numbers),
    "min": np.minimum,
    "max": np.maximum,
}
