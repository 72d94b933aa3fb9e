"""Whether the utilities that came with a batch account for it.

Row j ranks the points for pick j. The pick must be a best of the candidates that are left. A row
that sums to 1, or any row of a `sampled` strategy, may instead hold the weights of a random draw.
"""

from collections.abc import Callable

import numpy as np

from learnlaws.impl.points import Floats
from learnlaws.oracle.strategies.questions import Answer, Question

TOLERANCE = 1e-9


def disagreement(
    question: Question, answer: Answer, *, sampled: bool, varies: Callable[[], bool]
) -> tuple[str, str, str] | None:
    """What is wrong, the utilities that show it, and an assertion that fails; or None.

    `varies` says whether other seeds give another batch. If none does, no row was drawn from.
    """
    if answer.utilities is None:
        return "no utilities came with the batch", "none", "isinstance(batch, tuple)"
    shape = len(answer.indices), len(answer.rows)
    try:
        utilities = np.asarray(answer.utilities, dtype=float)
    except (TypeError, ValueError):
        return "the utilities are no table of numbers", "", "np.asarray(utilities, float).size"
    if utilities.shape != shape:
        summary = f"the utilities have the shape {utilities.shape}, not {shape}"
        return summary, str(utilities.tolist()), f"np.shape(utilities) == {shape}"
    left = np.isin(answer.rows, question.offered)
    for place, (index, row) in enumerate(zip(answer.indices, utilities, strict=True)):
        own, observed = f"utilities[{place}][{index}]", f"{answer.indices}, {row.tolist()}"
        if np.isnan(row[index]):
            return f"pick {place} has the utility NaN", observed, f"not np.isnan({own})"
        rivals = np.where(left & ~np.isnan(row), row, -np.inf)
        best = int(rivals.argmax())
        is_best = row[index] >= rivals[best] or np.isclose(row[index], rivals[best], TOLERANCE, 0)
        if not (is_best or (row[index] > 0 and (sampled or (is_distribution(row) and varies())))):
            summary = f"pick {place} is index {index}, but index {best} has a higher utility"
            return summary, observed, f"{own} >= utilities[{place}][{best}]"
        left[index] = False
    return None


def is_distribution(row: Floats) -> bool:
    known = row[~np.isnan(row)]
    return bool((known >= 0).all() and abs(known.sum() - 1) <= TOLERANCE)
