"""Makes a failing case smaller, for learners and strategies alike."""

from collections.abc import Callable, Iterable, Iterator

from learnlaws.oracle.engine.law import Case, Violation


def shrink(
    case: Case,
    violation: Violation,
    simpler: Callable[[Case], Iterable[Case]],
    again: Callable[[Case, Violation], Violation | None],
) -> tuple[Case, Violation]:
    """Take the first simpler case that fails `again`, until none does or the budget is spent."""
    left, resume = float(violation.shrinks > 0), 0
    while left > 0:
        for place, candidate in enumerate(simpler(case)):
            if place < resume:  # just refused, so not worth asking again until the next round
                continue
            left -= 1 / max(violation.shrinks, 1)  # attempts get cheaper as the case gets smaller
            if smaller := again(candidate, violation):
                case, violation, resume = candidate, smaller, place
                break
            if left <= 0:
                break
        else:
            if not resume:
                break
            resume = 0
    return case, violation


def subsets(size: int, finest: int | None = None) -> Iterator[list[int]]:
    """The positions left after cutting out a half, then a quarter, and so on.

    >>> list(subsets(3))
    [[1, 2], [0, 2], [0, 1]]
    """
    cut = size // 2
    while cut and (finest is None or size // cut <= finest):
        for start in range(0, size, cut):
            yield [*range(start), *range(start + cut, size)]
        cut //= 2
