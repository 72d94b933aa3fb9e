"""The active-learning paper put to use: augment, stress and advise."""

from typing import TYPE_CHECKING

from learnlaws.support.lazy import exports

if TYPE_CHECKING:
    from learnlaws.practice.advice.results import Advice
    from learnlaws.practice.rate import ScheduleWarning
    from learnlaws.practice.stressing.results import StressReport

__all__ = ["Advice", "ScheduleWarning", "StressReport"]

__getattr__ = exports(
    __name__,
    {
        "Advice": "learnlaws.practice.advice.results",
        "ScheduleWarning": "learnlaws.practice.rate",
        "StressReport": "learnlaws.practice.stressing.results",
    },
)
