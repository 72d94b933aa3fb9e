from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from learnlaws import InputError
from learnlaws.spec.generators import datasets
from learnlaws.support.isolation import examples, search


def traits(data):
    X, queries = np.array(data.X, dtype=float), np.array(data.queries[:9], dtype=float)
    gaps = np.sort(np.linalg.norm(queries[:, None] - X, axis=2), axis=1)
    counts = Counter(data.y)
    found = {
        "tie": ((gaps[:, 0] == gaps[:, 1]) & (gaps[:, 0] > 0)).any(),
        "duplicate": len(np.unique(X, axis=0)) < len(X),
        "exact match": (gaps == 0).any(),
        "boundary": (gaps == 1.5).any(),
        "empty": (gaps[:, 0] > 1.5).any(),
        "negative": (X < 0).any(),
        "one feature": X.shape[1] == 1,
        "many features": X.shape[1] > 16,
        "imbalance": max(counts.values()) > 4 * min(counts.values()),
        "several classes": len(counts) > 2,
        "strings": isinstance(data.y[0], str),
        "unnumbered": set(counts) != set(range(len(counts))),
        "hundreds": len(X) > 200 and len(data.queries) > 200,
    }
    return {name for name, present in found.items() if present} | {data.container, data.dtype}


def test_the_places_where_faults_live_are_all_reached():
    drawn = list(examples(datasets(reach=1.5), seed=0, cases=200))
    seen = Counter(trait for data in drawn for trait in traits(data))
    assert len(seen) == 13 + 4 + 3
    assert min(seen.values()) >= 3


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_every_form_holds_the_same_exact_values(task):
    for data in examples(datasets(task, sizes=["small"], reach=0.1), seed=1, cases=100):
        X, y, queries, _ = data.arguments()
        assert (np.asarray(X).tolist(), np.asarray(queries).tolist()) == (data.X, data.queries)
        assert list(y) == data.y
        assert all(Fraction(x).denominator <= 2**17 for row in data.X for x in row)


def test_the_limits_asked_for_hold():
    strategy = datasets(
        sizes=["small"], min_rows=5, min_classes=2, max_classes=3, weights=["zeros"]
    )
    for data in examples(strategy, seed=0, cases=100):
        live = [label for label, weight in zip(data.y, data.weights, strict=True) if weight]
        assert len(live) >= 5
        assert set(live) == set(data.y)
        assert len(set(live)) in (2, 3)


def test_missing_values_come_only_when_asked_for():
    def has_nan(data):
        return np.isnan(np.asarray(data.arguments()[0], dtype=float)).any()

    assert search(datasets(missing=True), has_nan, seed=0, cases=30, shrinks=0).fault
    assert not search(datasets(), has_nan, seed=0, cases=30).fault


def test_hypothesis_can_shrink_a_small_dataset():
    found = search(datasets(sizes=["small"]), lambda data: len(set(data.y)) > 2, seed=0, cases=50)
    assert (found.case.X, found.case.queries) == ([[0], [0], [0]], [[0]])


@pytest.mark.parametrize(
    "options",
    [{"task": "x"}, {"sizes": []}, {"labels": ["x"]}, {"reach": 0}, {"min_rows": 10**9}],
    ids=str,
)
def test_wrong_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        datasets(**options)
