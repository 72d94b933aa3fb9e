"""The specs' definitions, fast: learners, sampling loops and the simulator."""

from typing import TYPE_CHECKING

from learnlaws.support.lazy import exports

if TYPE_CHECKING:
    from learnlaws.impl.simulator.run import Run, simulate
    from learnlaws.impl.simulator.study import Study, simulate_many

__all__ = ["Run", "Study", "simulate", "simulate_many"]

__getattr__ = exports(__name__, dict.fromkeys(__all__, "learnlaws.impl.simulator"))
