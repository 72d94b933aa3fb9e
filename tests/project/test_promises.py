"""No public name, parameter, flag or id goes away, and stored documents keep opening."""

import json
from importlib.resources import files
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from learnlaws import contracts
from learnlaws.oracle import replay
from tests.project import promises

STORED = Path(__file__).with_name("stored")


def test_every_promise_is_kept():
    assert list(promises.broken(promises.recorded(), promises.today())) == []


def test_a_broken_promise_is_noticed():
    record = {"names": {"f": "x", "g": "x", "h": None}, "laws": ["a", "b"]}
    now = {"names": {"f": "x y=", "g": "y", "new": ""}, "laws": ["a", "c"]}
    assert list(promises.broken(record, now)) == [
        "names: h is gone",
        "laws: b is gone",
        "g took (x), and takes (y)",
    ]


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        ("x k= * a= b", True),
        ("x= k= extra= * b a= more=", True),
        ("x k= a= * b", True),
        ("k= x= * a= b", False),
        ("x * k= a= b", False),
        ("x k * a= b", False),
        ("x k= * b", False),
        ("x k= * a= b more", False),
    ],
)
def test_parameters_may_be_added_but_not_removed_or_reordered(now, kept):
    assert promises.accepts_every_call(now, "x k= * a= b") is kept


def test_each_schema_has_stored_documents_that_it_accepts():
    seen = set()
    for path in STORED.glob("*.json"):
        document = json.loads(path.read_text("utf-8"))
        seen.add(name := document["schema"].removeprefix("learnlaws.").replace("/", "-"))
        schema = files("learnlaws.report") / "schemas" / f"{name}.json"
        jsonschema.validate(document, json.loads(schema.read_text("utf-8")))
    assert seen == set(promises.schemas())


def test_a_learners_saved_failure_replays():
    path, contract = STORED / "failure.json", contracts.KNearest(k=3, task="regression")
    assert replay(path, KNeighborsRegressor(4), contract).outcome == "failed"
    assert replay(path, KNeighborsRegressor(3), contract).outcome == "passed"


def first_rows(X, y, batch_size=1):
    return np.arange(batch_size)


def first_unlabelled(X, y, batch_size=1):
    return np.flatnonzero(np.isnan(y))[:batch_size]


def test_a_strategys_saved_failure_replays():
    path = STORED / "failure-of-a-strategy.json"
    assert replay(path, first_rows, contracts.PoolQuery()).outcome == "failed"
    assert replay(path, first_unlabelled, contracts.PoolQuery()).outcome == "passed"
