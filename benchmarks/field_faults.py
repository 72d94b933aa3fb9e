"""On how many of ten seeds the oracle finds faults that were reported to scikit-learn.

Run it with each release that is named here. A row of another release is left out.
"""

import warnings

import sklearn
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import BayesianRidge, LinearRegression, LogisticRegression
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeRegressor
from threadpoolctl import threadpool_limits
from timing import print_table

from learnlaws import check, contracts

FAULTS = {
    "1.9.1": [
        (5150, SVC(kernel="linear"), "zero-weights"),
        (31536, LogisticRegression(solver="saga", max_iter=10_000), "weights"),
        (13662, SVC(kernel="linear", probability=True), "probabilities"),
    ],
    "1.7.2": [
        (33757, BayesianRidge(), "translation"),
        (33032, LinearRegression(), "feature-scales"),
        (24728, HistGradientBoostingRegressor(max_iter=1, min_samples_leaf=1), "zero-weights"),
        (22592, RandomForestRegressor(), "constant-target"),
        (32099, DecisionTreeRegressor(criterion="absolute_error", max_depth=1), "weights"),
    ],
}
NEEDS_A_SPEC = {32099}


def row(report: int, subject: object, law: str) -> tuple[object, ...]:
    """Unless the fault needs a spec, the contract is stated, so that none has a part in it."""
    task = "classification" if sklearn.base.is_classifier(subject) else "regression"
    contract = None if report in NEEDS_A_SPEC else contracts.AnyLearner(task)
    reports = (check(subject, contract, laws=[law], seed=seed) for seed in range(10))
    return report, f"`{subject}`", f"`{law}`", sum(bool(each.failures) for each in reports)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(f"scikit-learn {sklearn.__version__}\n")
    with threadpool_limits(1):
        rows = (row(*fault) for fault in FAULTS.get(sklearn.__version__, ()))
        print_table(("Report", "Subject", "Law", "Seeds of 10"), rows)
