"""What a default check costs beside `check_estimator`, and what the idle plugin costs pytest.

`python benchmarks/oracle.py PYTHON` also times the learnlaws that another interpreter has.
"""

import resource
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, RadiusNeighborsClassifier
from sklearn.svm import SVC, LinearSVR
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits
from timing import best_time, machine, print_table

from learnlaws import check

ESTIMATORS = [
    KNeighborsClassifier(),
    KNeighborsRegressor(weights="distance"),
    RadiusNeighborsClassifier(),
    DecisionTreeClassifier(),
    CategoricalNB(),
    SVC(kernel="linear"),
    LinearSVR(),
]


def compare(estimator: object) -> tuple[object, ...]:
    reports = []
    ours = best_time(lambda: reports.append(check(estimator)), repeats=1)
    theirs = best_time(partial(check_estimator, estimator, on_fail=None), repeats=1)
    laws, cases = len(reports[0].results), reports[0].cases
    return f"`{estimator}`", laws, cases, f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.1f}"


def total_time(python: str) -> float:
    """The CPU time of all the default checks, in a new process."""
    done = subprocess.run([python, __file__, "--total"], check=True, capture_output=True)
    return float(done.stdout.split()[-1])


def pytest_time(folder: str, *options: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "pytest", "-q", *options]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def plugin_cost() -> tuple[str, ...]:
    with tempfile.TemporaryDirectory() as folder:
        tests = (f"def test_{number}():\n    pass\n" for number in range(100))
        Path(folder, "test_unrelated.py").write_text("".join(tests))
        pairs = [
            (pytest_time(folder), pytest_time(folder, "-p", "no:learnlaws")) for _ in range(15)
        ]
    loaded, absent = map(min, zip(*pairs, strict=True))
    return f"{loaded:.2f}", f"{absent:.2f}", f"{loaded / absent:.2f}"


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        check(ESTIMATORS[-1], effort=0.01)  # imports are no part of the comparison
        if sys.argv[1:] == ["--total"]:
            print(best_time(lambda: list(map(check, ESTIMATORS)), repeats=1))
            sys.exit()
        print(f"{machine()}\n")
        for other in sys.argv[1:]:
            ours, theirs = map(total_time, (sys.executable, other))
            row = f"{ours:.1f}", f"{theirs:.1f}", f"{ours / theirs:.2f}"
            print_table(("All seven (s)", f"With {other} (s)", "Ratio"), [row])
        check_estimator(ESTIMATORS[-1], on_fail=None)
        header = "Estimator", "Laws", "Cases", "`check` (s)", "`check_estimator` (s)", "Ratio"
        print_table(header, map(compare, ESTIMATORS))
    print_table(
        ("100 unrelated tests, with the plugin (s)", "Without (s)", "Ratio"), [plugin_cost()]
    )
