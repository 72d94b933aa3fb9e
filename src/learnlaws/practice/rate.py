"""The rate of random steps: its default, and whether the theorems cover another."""

from learnlaws.spec.schedules import Probabilities, ScheduleLike, falls_to_zero, sum_diverges

# 1/i meets the theorems too, but makes only six random picks in 200 steps.
DEFAULT_RATE = "1/sqrt(i)"


class ScheduleWarning(UserWarning):
    """The rate of random steps is outside the theorems, or cannot be shown to be inside them."""


def doubt_about(p: ScheduleLike) -> str | None:
    """Why the theorems may not cover this rate, or None if they do."""
    answers = {
        "p_i must fall to 0": falls_to_zero(p),
        "the sum of p_i must diverge": sum_diverges(p),
    }
    for outcome, finding in (("no", "is outside"), ("undecided", "may be outside")):
        for need, answer in answers.items():
            if answer.outcome == outcome:
                return f"p = {Probabilities(p)} {finding} the theorems: {need} ({answer.reason})"
    return None
