"""The papers put to use: augment, stress, advise and diagnose."""

from typing import TYPE_CHECKING

from learnlaws.support.lazy import exports

if TYPE_CHECKING:
    from learnlaws.practice.advice.results import Advice
    from learnlaws.practice.diagnosis.report import Diagnosis
    from learnlaws.practice.rate import ScheduleWarning
    from learnlaws.practice.stressing.report import StressReport

__all__ = ["Advice", "Diagnosis", "ScheduleWarning", "StressReport"]

__getattr__ = exports(
    __name__,
    {
        "Advice": "learnlaws.practice.advice.results",
        "Diagnosis": "learnlaws.practice.diagnosis.report",
        "ScheduleWarning": "learnlaws.practice.rate",
        "StressReport": "learnlaws.practice.stressing.report",
    },
)
