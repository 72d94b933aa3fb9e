import json
import re
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from learnlaws import InputError, augment, check, contracts, parametrize_with_laws
from learnlaws.oracle.checking import replay
from learnlaws.oracle.strategies import cases
from learnlaws.oracle.strategies.adversary_law import legal_ranks
from learnlaws.oracle.strategies.contracts import Adversary, PoolQuery, RandomSteps
from learnlaws.spec.active import adversary
from learnlaws.spec.active.attack import may_choose
from learnlaws.spec.generators.layouts import Dice
from tests.practice import zoo
from tests.practice.helpers import leftmost, run_snippet, unlabelled


@pytest.mark.parametrize(("strategy", "law"), zoo.WRONG.items())
def test_each_fault_breaks_its_law_and_its_snippet(strategy, law):
    (failure,) = check(strategy, PoolQuery(), laws=law).failures
    assert len(failure.case["X"]) <= 4
    error = run_snippet(failure)
    if "raised" in failure.summary:
        assert failure.observed.startswith(type(error).__name__)
    else:
        assert isinstance(error, AssertionError)


@pytest.mark.parametrize("strategy", zoo.RIGHT)
def test_a_correct_strategy_passes_and_so_does_its_augmentation(strategy):
    for subject in (strategy, augment(strategy)):
        report = check(subject, PoolQuery(), effort=0.5)
        assert report.ok, report
        assert {result.outcome for result in report} <= {"passed", "skipped"}


def test_a_crash_hides_no_wrong_batch():
    def both(X, y, batch_size=1):
        zoo.needs_a_label(X, y)
        return zoo.finds_rows_by_value(X, y, batch_size)

    failures = check(both, PoolQuery()).failures
    assert [failure.law for failure in failures] == ["answers", "batch-distinct"]


def test_declared_limits_are_respected():
    assert check(zoo.needs_both_classes, PoolQuery(cold_start=False), effort=0.5).ok
    assert check(zoo.finds_rows_by_value, PoolQuery(batches=False), effort=0.5).ok

    def weighted(X, y, return_utilities=False, seed=0):
        batch, rows = zoo.by_weight(X, y, 1, True, seed)
        return (batch, 2 * rows) if return_utilities else batch

    assert check(weighted, PoolQuery(), laws="utilities-agree").failures
    assert check(weighted, PoolQuery(sampled=True), effort=0.5).ok


def test_a_model_that_needs_two_classes_is_not_the_strategys_fault():
    def by_model(X, y, model):
        return int(unlabelled(y)[0])

    result = check(by_model, PoolQuery(LogisticRegression()), laws="answers", effort=0.5)["answers"]
    assert result.outcome == "passed"
    assert "the model alone fails" in result.summary


def test_the_cases_reach_where_faults_live():
    scope = cases.Scope(classes=3, cold_start=True, batches=True, candidates=True, rows=True)
    drawn = [cases.draw(scope, Dice.of(0, turn)) for turn in range(100)]
    for case in drawn:
        cases.validate(json.loads(json.dumps(case)), classes=3)
    asked = [cases.question_of(case) for case in drawn]
    assert {len(set(q.labels[q.labelled])) for q in asked} >= {0, 1, 3}
    assert any(len(np.unique(q.X, axis=0)) < len(q.X) for q in asked)
    assert any(q.batch_size == len(q.offered) > 3 for q in asked)
    assert any(q.as_rows for q in asked)
    assert any(len(q.X) > 20 for q in asked)


def test_a_saved_failure_replays_and_a_damaged_one_is_refused(tmp_path):
    path = tmp_path / "failure.json"
    check(zoo.finds_rows_by_value, PoolQuery(), laws="batch-distinct").failures[0].save(path)
    assert replay(path, zoo.finds_rows_by_value, PoolQuery()).outcome == "failed"
    assert replay(path, leftmost, PoolQuery()).outcome == "passed"
    saved = json.loads(path.read_text())
    path.write_text(json.dumps(saved | {"case": saved["case"] | {"batch_size": 99}}))
    with pytest.raises(InputError, match="batch_size"):
        replay(path, leftmost, PoolQuery())


@pytest.mark.parametrize(
    ("subject", "k"),
    [
        (zoo.attack, 1),
        (zoo.attack_with_ties_to_the_right, 1),
        (adversary, 1),
        (partial(adversary, k=4), 4),
    ],
)
def test_every_legal_adversary_passes(subject, k):
    assert check(subject, Adversary(k), effort=0.5).ok


@pytest.mark.parametrize(
    ("subject", "k"),
    [(zoo.attack_on_the_last_open_point, 1), (zoo.attack_by_total_distance, 1), (adversary, 3)],
)
def test_a_wrong_adversary_fails(subject, k):
    (failure,) = check(subject, Adversary(k)).failures
    assert isinstance(run_snippet(failure), AssertionError)


@given(st.dictionaries(st.integers(0, 8), st.integers(-1, 1), max_size=6), st.integers(1, 3))
def test_the_legal_ranks_are_those_that_the_spec_allows(labels, k):
    points, state = zip(*sorted((labels | {4: -1}).items()), strict=True)
    pool = [Fraction(point, 8) for point in points]
    allowed = [rank for rank in range(len(pool)) if may_choose(pool, state, rank, k)]
    assert legal_ranks(pool, state, k) == allowed


@pytest.mark.parametrize(("subject", "p"), [(zoo.harmonic, "1/i"), (augment(leftmost), "i^(-1/2)")])
def test_the_right_rate_passes(subject, p):
    assert check(subject, RandomSteps(p)).ok


@pytest.mark.parametrize(
    ("subject", "summary"),
    [
        (zoo.one_step_late, "at step 1, about 0.[45]"),
        (zoo.never_the_last, "not uniform"),
        (leftmost, "about 0.00"),
        (augment(leftmost), "at step [24], about"),
    ],
)
def test_a_wrong_rate_fails(subject, summary):
    (failure,) = check(subject, RandomSteps("1/i")).failures
    assert re.search(summary, failure.summary)
    assert isinstance(run_snippet(failure), AssertionError)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: check(3, PoolQuery()), "strategy must be"),
        (lambda: check(lambda X: 0, PoolQuery()), r"must take \(X, y\)"),
        (lambda: check(lambda X, y, beta: 0, PoolQuery()), "'beta'"),
        (lambda: check(adversary, PoolQuery()), "pool, state"),
        (lambda: check(leftmost, PoolQuery(LogisticRegression())), "takes none"),
        (lambda: check(zoo.last_of_the_pool, PoolQuery(LogisticRegression)), "model must be"),
        (lambda: PoolQuery(n_classes=1), "classes"),
        (lambda: PoolQuery(cold_start="no"), "cold_start"),
        (lambda: Adversary(0), "k must"),
        (lambda: RandomSteps("1/"), "p"),
    ],
)
def test_a_wrong_call_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


@parametrize_with_laws([(augment(leftmost), contracts.PoolQuery())], effort=0.2)
def test_the_decorator_takes_strategies(law):
    law()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("strategy", "law"),
    [
        (zoo.IgnoresItsSeed(), "seed-honoured"),
        (zoo.least_likely, "utilities-agree"),
        (zoo.one_past_the_candidates, "batch-in-candidates"),
    ],
)
def test_a_subtle_fault_is_found(strategy, law, seed):
    (failure,) = check(strategy, PoolQuery(), laws=law, seed=seed).failures
    assert isinstance(run_snippet(failure), AssertionError)


@pytest.mark.parametrize(
    "kind", [zoo.SeededByAttribute, zoo.SeededByParameter, zoo.KeepsAGenerator]
)
def test_any_fair_way_of_keeping_a_seed_passes(kind):
    for subject in (kind(), augment(kind())):
        (result,) = check(subject, PoolQuery(), laws="seed-honoured")
        assert result.outcome == "passed"


def test_a_crash_before_every_class_is_seen_names_the_declaration():
    def unsure(X, y, model):
        return unlabelled(y)[model.predict_proba(X[unlabelled(y)]).max(axis=1).argmin()]

    assert "cold_start=False" in check(unsure, PoolQuery(), laws="answers").failures[0].hint
