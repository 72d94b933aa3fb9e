"""The laws that say what must change nothing. A function's name is its law's id.

Where two runs differ, the spec judges both. So a legal tie is no alarm, and nothing else passes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from random import Random

from learnlaws.oracle.engine.law import Undecidable, Violation
from learnlaws.oracle.learners import answers
from learnlaws.oracle.learners.data import moved, unweighted, with_features, with_rows
from learnlaws.oracle.learners.examiner import Examiner
from learnlaws.oracle.learners.objections import inconsistent
from learnlaws.oracle.learners.runs import Run, Wrong
from learnlaws.spec.generators.dataset import Dataset, power_of_two_in

MOST_DIFFERENCES = 4


@contextmanager
def _saying(circumstance: str) -> Iterator[None]:
    try:
        yield
    except Violation as violation:
        violation.summary = f"{circumstance}: {violation.summary}"
        raise


def _unchanged(examiner: Examiner, data: Dataset, changed: Dataset, change: str) -> None:
    with _saying(f"{change} changes the answers"):
        examiner.compare(examiner.run(data), examiner.run(changed))


def _shuffled(size: int, salt: int) -> list[int]:
    order = Random(salt).sample(range(size), size)
    return order[::-1] if order == sorted(order) else order


def row_order(examiner: Examiner, data: Dataset, salt: int) -> None:
    """The order of the training rows changes nothing, legal ties aside."""
    shuffled = with_rows(data, _shuffled(len(data.y), salt))
    _unchanged(examiner, data, shuffled, "reordering the rows")


def feature_order(examiner: Examiner, data: Dataset, salt: int) -> None:
    """The order of the features changes nothing, legal ties aside."""
    shuffled = with_features(data, _shuffled(len(data.X[0]), salt))
    _unchanged(examiner, data, shuffled, "reordering the features")


def translation(examiner: Examiner, data: Dataset, shift: float) -> None:
    """Moving rows and queries together changes nothing, legal ties aside."""
    _unchanged(examiner, data, moved(data, lambda x: x + shift), f"adding {shift:g}")


def scaling(examiner: Examiner, data: Dataset, factor: float) -> None:
    """Scaling rows and queries together changes nothing, legal ties aside."""
    _unchanged(examiner, data, moved(data, lambda x: x * factor), f"scaling by {factor:g}")


def weights(examiner: Examiner, data: Dataset) -> None:
    """A row of whole weight w counts as w copies of it."""
    _unchanged(examiner, unweighted(data), data, "weighting rows in place of repeating them")


def zero_weights(examiner: Examiner, data: Dataset) -> None:
    """A row of weight 0 counts as deleted."""
    _unchanged(examiner, unweighted(data), data, "a weight of 0 in place of deleting the row")


def _same_data_same_answers(examiner: Examiner, usual: Run, other: Run) -> None:
    """These faults need no spec to show them, so they are reported even if the contract fails."""
    for query in examiner.differences(usual, other)[:MOST_DIFFERENCES]:
        try:
            examiner.judge(other, usual, queries=[query])
        except Wrong:
            if usual.answers[query].error or other.answers[query].error:
                raise
            raise inconsistent(usual, other, query, examiner.contract.slack(usual)) from None


def batching(examiner: Examiner, data: Dataset, salt: int) -> None:
    """A query's answer does not depend on which others are asked with it, or before it."""
    order = _shuffled(len(data.queries), salt)
    cuts = sorted({0, 1, min(2, len(order)), max(len(order) // 2, 1), len(order)})
    batches = [order[start:end] for start, end in pairwise(cuts)]
    with _saying("asking in other batches changes the answers"):
        _same_data_same_answers(examiner, examiner.run(data), examiner.run(data, batches=batches))


def refit(examiner: Examiner, data: Dataset, earlier: Dataset) -> None:
    """Fitting a used model again gives what a fresh fit gives."""
    fresh, used = examiner.run(data), examiner.run(earlier)
    with _saying("an earlier fit changes the answers"):
        _same_data_same_answers(examiner, fresh, examiner.run(data, earlier=used))


def _still_right(examiner: Examiner, data: Dataset, extreme: Dataset, change: str) -> None:
    try:
        with _saying(change):
            examiner.judge(examiner.run(extreme))
    except Violation:
        if answers.breaks(answers.labels, examiner, data):
            raise Undecidable("the subject is wrong on well-scaled input too") from None
        raise


def large_offset(examiner: Examiner, data: Dataset, shift: float) -> None:
    """The answers stay right far from the origin, as with timestamps."""
    _still_right(examiner, data, moved(data, lambda x: x + shift), f"after adding {shift:.3g}")


def extreme_scale(examiner: Examiner, data: Dataset, factor: float) -> None:
    """The answers stay right in very small and very large units."""
    _still_right(
        examiner, data, moved(data, lambda x: x * factor), f"after scaling by {factor:.3g}"
    )


def close_calls(examiner: Examiner, data: Dataset, salt: int) -> None:
    """The answers stay right when a tie or a boundary is missed by one part in a billion."""
    dice, hair = Random(salt), power_of_two_in(examiner.contract.reach) / 2**30
    nudged = [[x + dice.choice((-hair, hair)) for x in row] for row in data.X]
    _still_right(examiner, data, replace(data, X=nudged), f"after moving rows by {hair:.1g}")
