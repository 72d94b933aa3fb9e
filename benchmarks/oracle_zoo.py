"""How many of the zoo's learners the oracle flags, beside `check_estimator`.

A wrong learner with a contract is given the one law that the zoo names for it: a whole check could
only find more. `python benchmarks/oracle_zoo.py SEEDS` tries the right unknown ones on more seeds.
"""

import sys
import warnings
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path

from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits
from timing import print_table

from learnlaws import check

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.oracle.zoo import learners, unknown
from tests.oracle.zoo.correct import CORRECT
from tests.oracle.zoo.wrong import WRONG


def complaints(estimator: object) -> set[str]:
    results = check_estimator(estimator, on_fail=None)
    return {result["check_name"] for result in results if result["status"] == "failed"}


def complained_of(subjects: list, bases: Collection[type]) -> str:
    """A complaint about the right learner that a wrong one is built on is not about its fault."""
    usual = cache(lambda base: complaints(base()))
    parents = (next(k for k in type(subject).__mro__ if k in bases) for subject in subjects)
    return share(complaints(s) - usual(base) for s, base in zip(subjects, parents, strict=True))


def share(flags: Iterable[object]) -> str:
    flagged = list(map(bool, flags))
    return f"{sum(flagged)} of {len(flagged)}"


def rows(seeds: int) -> Iterator[tuple[str, str, str]]:
    right, wrong = list(unknown.RIGHT.values()), list(unknown.WRONG.values())
    yield (
        "Wrong, unknown",
        share(check(subject).failures for subject in wrong),
        complained_of(wrong, set(map(type, right))),
    )
    yield (
        "Right, unknown",
        share(any(not check(subject, seed=seed) for seed in range(seeds)) for subject in right),
        share(map(complaints, right)),
    )
    bases = [
        kind
        for kind in vars(learners).values()
        if getattr(kind, "__module__", "") == learners.__name__
    ]
    yield (
        "Wrong, with a contract",
        share(check(s.subject, s.contract, laws=[s.law]).failures for s in WRONG),
        complained_of([s.subject for s in WRONG], bases),
    )
    yield (
        "Right, with a contract",
        share(not check(*entry, effort=0.25) for entry in CORRECT),
        share(complaints(subject) for subject, _ in CORRECT if hasattr(subject, "fit")),
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        header = "Learners", "Flagged by `check`", "By `check_estimator`"
        print_table(header, rows(int(sys.argv[1]) if sys.argv[1:] else 1))
