"""How many of the zoo's learners the oracle flags, beside `check_estimator`.

A wrong learner is given the one law that the zoo names for it: a whole check could only find more.
"""

import sys
import warnings
from pathlib import Path

from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits
from timing import print_table

from learnlaws import check

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.oracle.zoo import learners
from tests.oracle.zoo.correct import CORRECT
from tests.oracle.zoo.wrong import WRONG


def complaints(estimator: object) -> set[str]:
    results = check_estimator(estimator, on_fail=None)
    return {result["check_name"] for result in results if result["status"] == "failed"}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        caught = sum(bool(check(s.subject, s.contract, laws=[s.law]).failures) for s in WRONG)
        alarms = sum(not check(*entry, effort=0.25).ok for entry in CORRECT)
        # A complaint about the correct learner that a wrong one is built on is not about its fault.
        kinds = {
            type(s.subject): next(
                k for k in type(s.subject).__mro__ if k.__module__ == learners.__name__
            )
            for s in WRONG
        }
        usual = {base: complaints(base()) for base in set(kinds.values())}
        flagged = sum(bool(complaints(s.subject) - usual[kinds[type(s.subject)]]) for s in WRONG)
        estimators = [subject for subject, _ in CORRECT if hasattr(subject, "fit")]
        refused = sum(bool(complaints(subject)) for subject in estimators)
    print_table(
        ("Flagged by", "Wrong learners", "Correct learners"),
        [
            ("`check`", f"{caught} of {len(WRONG)}", f"{alarms} of {len(CORRECT)}"),
            ("`check_estimator`", f"{flagged} of {len(WRONG)}", f"{refused} of {len(estimators)}"),
        ],
    )
