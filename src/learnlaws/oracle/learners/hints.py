"""Names the lookalike contract that a failing subject does follow, if there is one."""

from contextlib import suppress

from learnlaws.oracle.engine.law import Crash, Undecidable, Violation
from learnlaws.oracle.learners.contract import Learner
from learnlaws.oracle.learners.examiner import Examiner
from learnlaws.oracle.learners.habits import Habits
from learnlaws.oracle.learners.runs import Run
from learnlaws.support.isolation import examples

CASES = 40


def hint(examiner: Examiner, violation: Violation) -> str:
    """A lookalike fits if it allows the failing answers, and those on a fresh set of cases."""
    if isinstance(violation, Crash):
        return ""
    failing = violation.detail.runs
    fresh: list[Run] = []
    for description, lookalike in examiner.contract.lookalikes():
        if not _agreements(lookalike, failing):
            continue
        if not fresh:
            for data in examples(examiner.datasets(), seed="hint", cases=CASES):
                with suppress(Crash):
                    fresh.append(examiner.run(data))
        agreed = _agreements(lookalike, [run for run in fresh if lookalike.admits(run.data)])
        if agreed >= CASES // 2:
            return f"behaves like {description}: {lookalike!r} fits this case and {agreed} others"
    return ""


def _agreements(contract: Learner, runs: list[Run]) -> int:
    """How many runs the contract is found to allow, and 0 if it forbids any."""
    agreed, habits = 0, Habits()
    for run in runs:
        if not contract.classifies and isinstance(run.data.y[0], str):
            return 0
        try:
            contract.judge(run, sorted(run.answers)[:40], habits)
            agreed += 1
        except Undecidable:
            pass
        except Violation:
            return 0
    return agreed
