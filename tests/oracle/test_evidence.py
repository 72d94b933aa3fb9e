"""A pass hides no crash, and a failure's evidence is as good as it says."""

import sys

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from learnlaws import check, contracts, parametrize_with_laws
from learnlaws.oracle import Program, replay
from learnlaws.oracle.engine.source import Source
from tests.oracle.helpers import assert_snippet_fails

NEAREST = contracts.KNearest(1)
ALONE = "not when this case is tried again alone"


def nearest(X, y, queries):
    return y[np.linalg.norm(queries[:, None] - X.astype(float), axis=2).argmin(axis=1)]


def casts_the_queries(X, y, queries):
    return nearest(X, y, queries.astype(X.dtype))


def leaves_each_row_out(X, y, queries):
    if not np.array_equal(X, queries):
        return nearest(X, y, queries)
    distances = np.linalg.norm(queries[:, None] - X, axis=2)
    np.fill_diagonal(distances, np.inf)
    return y[distances.argmin(axis=1)]


@pytest.mark.parametrize(
    ("subject", "law"), [(casts_the_queries, "dtypes"), (leaves_each_row_out, "answers")]
)
def test_faults_in_how_queries_relate_to_the_rows(subject, law, tmp_path):
    (failure,) = check(subject, NEAREST, laws=[law]).failures
    assert ALONE not in failure.summary
    assert_snippet_fails(failure)
    failure.save(tmp_path / "failure.json")
    assert replay(tmp_path / "failure.json", subject, NEAREST).outcome == "failed"
    assert replay(tmp_path / "failure.json", nearest, NEAREST).outcome == "passed"


def raising(error, when):
    def subject(X, y, queries):
        if when(X, y):
            raise error("no")
        return nearest(X, y, queries)

    return subject


@pytest.mark.parametrize(
    ("error", "when", "law"),
    [
        (ValueError, lambda X, y: len(set(y)) > 2 and len(X) % 2, "answers"),
        (IndexError, lambda X, y: X.dtype == np.float32, "dtypes"),
        (ValueError, lambda X, y: X.dtype == np.int64 and len(X) % 2, "dtypes"),
    ],
)
def test_a_crash_does_not_pass_for_a_refusal(error, when, law):
    (failure,) = check(raising(error, when), NEAREST, laws=[law]).failures
    assert failure.observed == f"{error.__name__}: no"


@pytest.mark.parametrize(
    ("when", "form", "law"),
    [
        (lambda X, y: len(set(y)) == 1, "one class", "answers"),
        (lambda X, y: len(set(y)) > 2, "three classes", "answers"),
        (lambda X, y: X.dtype == np.float32, "float32", "dtypes"),
    ],
)
def test_a_refusal_is_named_with_its_exception(when, form, law):
    (result,) = check(raising(ValueError, when), NEAREST, laws=[law], effort=0.2).results
    assert result.outcome == "passed"
    assert result.summary.endswith(f"the subject refuses {form} (ValueError: no)")


def test_a_failure_that_needs_earlier_requests_says_so():
    script = """
import json, math
r = json.loads(input())
rows = range(len(r["y"]))
found = [min(rows, key=lambda i: math.dist(r["X"][i], q)) for q in r["queries"]]
print(json.dumps({"predictions": [r["y"][i] for i in found]}))
"""
    (failure,) = check(Program([sys.executable, "-Sc", script]), NEAREST, laws=["answers"]).failures
    assert ALONE in failure.summary
    assert "must answer every line" in failure.observed


def test_a_lambda_is_copied_into_the_snippet():
    shift = 1
    subjects = [lambda X, y, q: nearest(X, y, q), lambda X, y, q: nearest(X, y, q + shift)]
    assert_snippet_fails(*check(subjects[1], NEAREST, laws=["answers"]).failures)


def test_lambdas_that_share_a_line_are_told_apart():
    source, scope = Source(), {}
    functions = [lambda u: u + 1, lambda u: 7, (lambda k: lambda u: k * u)(5)]
    exec(source.program([f"copies = {source.of(functions)}"]), scope)
    assert [copy(2) for copy in scope["copies"]] == [3, 7, 10]


def test_the_hint_names_a_deep_limit_exactly():
    subject = DecisionTreeClassifier(max_depth=6)
    (failure,) = check(subject, contracts.Tree(), laws=["answers"]).failures
    assert failure.hint.startswith("behaves like max_depth=6")


def test_a_subject_cannot_skip_its_way_to_a_green_run():
    def skips(X, y, queries):
        pytest.skip("no device")

    main = parametrize_with_laws([(skips, NEAREST)]).args[1][0]
    with pytest.raises((pytest.fail.Exception, pytest.skip.Exception)) as ending:
        main()
    assert ending.type is pytest.fail.Exception
