import time
from functools import partial, wraps

import numpy as np
import pytest
from modAL import disagreement, uncertainty
from skactiveml import pool
from sklearn.dummy import DummyClassifier

from learnlaws import InputError, augment, check, contracts
from learnlaws.oracle import replay
from learnlaws.oracle.inference import infer
from tests.oracle.helpers import assert_snippet_fails, label
from tests.oracle.zoo import choosers

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.mark.parametrize("entry", choosers.WRONG, ids=label)
def test_each_slip_is_caught_at_default_effort(entry):
    strategy, contract, lookalike = entry
    (failure,) = check(strategy, contract, laws="best-choice").failures
    assert failure.hint.partition(",")[0] == (lookalike and f"behaves like {lookalike}")
    assert len(failure.case["X"]) <= 10
    assert "learnlaws" not in failure.snippet
    assert_snippet_fails(failure)


@pytest.mark.parametrize("entry", choosers.RIGHT.items(), ids=label)
def test_a_right_implementation_passes(entry):
    report = check(*entry, effort=0.2)
    assert report.ok, str(report)
    assert report.exact


PEERS = [
    (pool.UncertaintySampling(), contracts.LeastConfidence()),
    (pool.UncertaintySampling("margin_sampling", missing_label="none"), contracts.Margin()),
    (pool.UncertaintySampling("entropy"), contracts.Entropy()),
    (pool.QueryByCommittee("vote_entropy"), contracts.VoteEntropy()),
    (pool.CoreSet("chebyshev"), contracts.FurthestFirst(metric="chebyshev")),
    (pool.GreedySamplingX(), contracts.FurthestFirst()),
    (uncertainty.uncertainty_sampling, contracts.LeastConfidence()),
    (partial(uncertainty.margin_sampling, random_tie_break=True), contracts.Margin()),
    (uncertainty.entropy_sampling, contracts.Entropy()),
    (disagreement.consensus_entropy_sampling, contracts.Entropy()),
    (disagreement.vote_entropy_sampling, contracts.VoteEntropy()),
]


@pytest.mark.parametrize("entry", PEERS, ids=label)
def test_the_peers_follow_the_formulas_in_their_docs(entry):
    strategy, contract = entry
    assert infer(strategy) == contract
    report = check(strategy, laws="best-choice", effort=0.15)
    assert report.ok, str(report)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_alarm_under_any_seed(seed):
    for entry in [*choosers.RIGHT.items(), *PEERS]:
        report = check(*entry, laws="best-choice", seed=seed, effort=0.5)
        assert report.ok, str(report)


class Weighted(pool.UncertaintySampling):
    pass


@pytest.mark.parametrize(
    "strategy",
    [
        Weighted(),
        pool.UncertaintySampling(cost_matrix=1 - np.eye(2)),
        pool.UncertaintySampling("expected_average_precision"),
        pool.QueryByCommittee(),
        pool.CoreSet("cosine"),
        augment(pool.CoreSet()),
        augment(partial(uncertainty.margin_sampling, random_tie_break=True)),
        wraps(uncertainty.margin_sampling)(lambda classifier, X: 0),
        disagreement.max_disagreement_sampling,
    ],
)
def test_no_formula_is_guessed(strategy):
    assert infer(strategy) == contracts.PoolQuery()


def test_a_model_that_ranks_nothing_passes_nobody():
    contract = contracts.LeastConfidence(DummyClassifier())
    (result,) = check(choosers.most_confident, contract, laws="best-choice", effort=0.1)
    assert result.outcome == "inconclusive"


def test_a_cold_start_fault_is_legal_but_not_best_and_replays(tmp_path):
    wrong, contract = choosers.starts_from_no_room, contracts.FurthestFirst()
    (failure,) = check(wrong, contract).failures
    assert set(failure.case["labels"]) == {None}
    failure.save(path := tmp_path / "failure.json")
    assert replay(path, wrong, contract).outcome == "failed"
    assert replay(path, choosers.core_set, contract).outcome == "passed"


def sleeps(X, y):
    time.sleep(60)


class Sleeps(DummyClassifier):
    def predict_proba(self, X):
        time.sleep(60)


@pytest.mark.parametrize(
    ("strategy", "contract"),
    [
        (sleeps, contracts.PoolQuery()),
        (sleeps, contracts.Adversary()),
        (sleeps, contracts.RandomSteps("1/i")),
        (pool.UncertaintySampling(), contracts.PoolQuery(Sleeps())),  # first met in a probe
        (lambda X, y, model: np.isnan(y).argmax(), contracts.Margin(Sleeps())),
    ],
)
def test_a_hang_is_one_failure_with_its_case(strategy, contract, tmp_path):
    (failure,) = check(strategy, contract, timeout=0.2, effort=0.1).failures
    assert failure.summary.endswith("hung")
    assert "strategy" in failure.snippet
    failure.save(path := tmp_path / "failure.json")
    assert replay(path, strategy, contract, timeout=0.2).outcome == "failed"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: check(choosers.core_set, contracts.Margin()), "takes a classifier"),
        (lambda: check(disagreement.max_std_sampling, contracts.Margin()), "takes a classifier"),
        (lambda: contracts.VoteEntropy(DummyClassifier()), "two classifiers or more"),
        (lambda: contracts.FurthestFirst(metric="cosine"), "metric must be one of"),
    ],
)
def test_a_wrong_call_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()
