"""The laws that hold answers to the exact spec. A function's name is its law's id."""

from collections.abc import Callable

from learnlaws.oracle.engine.law import Undecidable, Violation
from learnlaws.oracle.learners.data import with_rows
from learnlaws.oracle.learners.examiner import Examiner
from learnlaws.spec.generators.dataset import Dataset


def answers(examiner: Examiner, data: Dataset) -> None:
    """The main law. Each contract words it."""
    examiner.judge(examiner.run(data, examiner.contract.OUTPUTS))


def probabilities(examiner: Examiner, data: Dataset) -> None:
    """Probabilities match the spec, sum to 1 and agree with the prediction."""
    if "probabilities" in examiner.outputs:
        examiner.judge(examiner.run(data, ("predictions", "probabilities")))


def decisions(examiner: Examiner, data: Dataset) -> None:
    """Decision values agree with the prediction."""
    examiner.judge(examiner.run(data, ("predictions", "decisions")))


def labels(examiner: Examiner, data: Dataset) -> None:
    """The answers are right whatever the classes are called."""
    examiner.judge(examiner.run(data))


def targets(examiner: Examiner, data: Dataset) -> None:
    """The answers are right when the targets are integers."""
    examiner.judge(examiner.run(data))


def containers(examiner: Examiner, data: Dataset) -> None:
    """The answers are right on lists, data frames and column-major arrays."""
    examiner.judge(examiner.run(data))


def dtypes(examiner: Examiner, data: Dataset) -> None:
    """The answers are right on float64, float32 and integer features."""
    examiner.judge(examiner.run(data))


def missing_values(examiner: Examiner, data: Dataset) -> None:
    """The answers are right when some values are NaN."""
    examiner.judge(examiner.run(data))


def conventions(examiner: Examiner, data: Dataset, other: Dataset) -> None:
    """Where the contract leaves a choice of conventions, the subject keeps to one."""
    examiner.judge(examiner.run(data), examiner.run(other))


def large_inputs(examiner: Examiner, data: Dataset) -> None:
    """The answers are right with hundreds of rows and queries.

    The exact spec has time for a sample of the queries. So every query is also put to the subject
    in other batches and with the rows reversed, and those whose answers change are judged too.
    """
    run = examiner.run(data)
    examiner.judge(run)
    backwards = range(len(data.queries))[::-1]
    batches = [backwards[start : start + 97] for start in range(0, len(backwards), 97)]
    # Apart, since the legal ties that a new row order shows would crowd out one lost query.
    examiner.compare(examiner.run(data, batches=batches), run)
    examiner.compare(examiner.run(with_rows(data, range(len(data.y))[::-1])), run)


def breaks(law: Callable[[Examiner, Dataset], None], examiner: Examiner, data: Dataset) -> bool:
    try:
        law(examiner, data)
    except Violation:
        return True
    except Undecidable:
        pass
    return False
