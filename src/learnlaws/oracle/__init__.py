"""Holds estimators and query strategies to the specs."""

from typing import TYPE_CHECKING

from learnlaws.support.lazy import exports

if TYPE_CHECKING:
    from learnlaws.oracle.checking import replay
    from learnlaws.oracle.engine.results import FragileWarning, Outcome, Report, Result
    from learnlaws.oracle.subjects.program import Program

__all__ = ["FragileWarning", "Outcome", "Program", "Report", "Result", "replay"]

__getattr__ = exports(
    __name__,
    {
        "FragileWarning": "learnlaws.oracle.engine.results",
        "Outcome": "learnlaws.oracle.engine.results",
        "Program": "learnlaws.oracle.subjects.program",
        "Report": "learnlaws.oracle.engine.results",
        "Result": "learnlaws.oracle.engine.results",
        "replay": "learnlaws.oracle.checking",
    },
)
