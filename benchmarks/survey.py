"""Checks every classifier and regressor of scikit-learn, some composites, and three peers.

`python benchmarks/survey.py [NAME ...]` stores the results in docs/survey.json, from which
`make docs` writes the table of estimators. With names it checks only those, and prints their
reports. The peers are the extra `peers`.
"""

import json
import sys
import time
import warnings
from contextlib import suppress
from pathlib import Path

import sklearn
from imblearn.over_sampling import RandomOverSampler
from imblearn.pipeline import make_pipeline as resampling_pipeline
from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils import all_estimators
from threadpoolctl import threadpool_limits
from xgboost import XGBClassifier, XGBRegressor

from learnlaws import check
from learnlaws.oracle import Result

STORED = Path(__file__).parents[1] / "docs" / "survey.json"
PACKAGES = {
    "scikit-learn": "sklearn",
    "XGBoost": "xgboost",
    "LightGBM": "lightgbm",
    "imbalanced-learn": "imblearn",
}
WRAPPERS = ("One", "Output", "MultiOutput", "SelfTraining", "FixedThreshold", "TunedThreshold")


def subjects() -> dict[str, object]:
    """Parameters are at their defaults. A class that needs parts gets simple ones."""
    parts = {
        "classifier": [("linear", LogisticRegression()), ("bayes", GaussianNB())],
        "regressor": [("linear", Ridge()), ("tree", DecisionTreeRegressor(max_depth=3))],
    }
    found = {}
    for task, members in parts.items():
        for name, kind in all_estimators(task):
            if name.startswith(("Voting", "Stacking")):
                found[name] = kind(members)
            elif name.startswith(WRAPPERS) or name.endswith("Chain"):
                found[name] = kind(members[0][1])
            elif name in ("CCA", "PLSCanonical"):  # one target allows one component
                found[name] = kind(1)
            else:
                found[name] = kind()
    columns = make_column_transformer(
        (StandardScaler(), ["age", "income"]), (OneHotEncoder(), ["region"])
    )
    return found | {
        "Pipeline": make_pipeline(columns, LogisticRegression()),
        "GridSearchCV": GridSearchCV(Ridge(), {"alpha": [0.1, 10]}, cv=3),
        "imblearn.Pipeline": resampling_pipeline(RandomOverSampler(), LogisticRegression()),
        "XGBClassifier": XGBClassifier(n_jobs=1),
        "XGBRegressor": XGBRegressor(n_jobs=1),
        "LGBMClassifier": LGBMClassifier(n_jobs=1, verbose=-1),
        "LGBMRegressor": LGBMRegressor(n_jobs=1, verbose=-1),
    }


def is_confirmed(result: Result) -> bool:
    """Whether the snippet of each of the law's faults fails by itself."""
    for fault in (result, *result.others):
        program = compile(fault.snippet, "snippet", "exec")
        with sklearn.config_context(), suppress(Exception):
            exec(program, {})
            return False
    return True


def surveyed(subject: object, *, aloud: bool) -> dict[str, object]:
    report = check(subject)
    if aloud:
        print(report)
    broken = [result for result in report if result.case is not None]
    return {
        "contract": report.contract.partition("(")[0],
        "exact": report.exact,
        "scope": report.scope if report.exact else "",
        "answers": report["answers"].outcome,
        "failed": [result.law for result in report.failures],
        "fragile": [result.law for result in broken if result.outcome == "fragile"],
        "unconfirmed": [result.law for result in broken if not is_confirmed(result)],
    }


def store(name: str, entry: dict[str, object]) -> None:
    """One estimator a line, so that a change to one is a change to one line."""
    versions = {package: sys.modules[module].__version__ for package, module in PACKAGES.items()}
    entries = json.loads(STORED.read_text("utf-8"))["estimators"] if STORED.exists() else {}
    lines = (
        f'  "{key}": {json.dumps(value)}'
        for key, value in sorted((entries | {name: entry}).items())
    )
    body = ",\n".join(lines)
    STORED.write_text(
        f'{{"versions": {json.dumps(versions)}, "estimators": {{\n{body}\n}}}}\n', "utf-8"
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    every = subjects()
    if unknown := set(sys.argv[1:]) - every.keys():
        sys.exit(f"not in the survey: {', '.join(sorted(unknown))}")
    with threadpool_limits(1):
        for name in sys.argv[1:] or every:
            start = time.process_time()
            store(name, entry := surveyed(every[name], aloud=bool(sys.argv[1:])))
            print(f"{name} ({time.process_time() - start:.1f} s): {entry}", flush=True)
