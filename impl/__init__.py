"""The specs' definitions, fast: learners, sampling loops and the simulator."""

from typing import TYPE_CHECKING

from learnlaws.support.lazy import exports

if TYPE_CHECKING:
    from learnlaws.impl.simulator import simulate

__all__ = ["simulate"]

__getattr__ = exports(__name__, {"simulate": "learnlaws.impl.simulator"})
