"""Names the lookalike contract that a failing subject does follow, if there is one."""

from collections.abc import Iterator

from learnlaws.oracle.engine.law import Crash, Hang, Undecidable, Violation
from learnlaws.oracle.judges.conventions import Conventions
from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.laws.examiner import Examiner
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.arguments import InputError
from learnlaws.spec.generators.layouts import Dice

CASES = 40


def hint(examiner: Examiner, violation: Violation) -> str:
    """A lookalike fits if it allows the failing answers, and those on a fresh set of cases."""
    if isinstance(violation, Crash):
        return ""
    failing = [run.outermost for run in violation.detail.runs]
    fresh: list[Run] = []
    for description, lookalike in examiner.contract.lookalikes():
        if not _agreements(lookalike, failing):
            continue
        if not fresh:
            fresh = list(_fresh_runs(examiner))
        agreed = _agreements(lookalike, [run for run in fresh if lookalike.admits(run.data)])
        if agreed >= CASES // 2:
            return f"behaves like {description}: {lookalike!r} fits this case and {agreed} others"
    return ""


def _fresh_runs(examiner: Examiner) -> Iterator[Run]:
    for turn in range(CASES):
        try:
            yield examiner.run(examiner.draw(Dice.of("hint", turn)))
        except Hang:
            return
        except Crash:
            continue


def _agreements(contract: Learner, runs: list[Run]) -> int:
    """How many runs the contract is found to allow, and 0 if it forbids any."""
    agreed, conventions = 0, Conventions()
    for run in runs:
        if not contract.classifies and isinstance(run.data.y[0], str):
            return 0
        try:
            contract.judge(run, sorted(run.answers)[:40], conventions)
            agreed += 1
        except (Undecidable, InputError):  # the data may lie outside the lookalike's domain
            pass
        except Violation:
            return 0
    return agreed
