"""Runs that crash, hang or are stopped, and the model that guides a strategy."""

import json
import os
import signal
import threading
import time

import joblib
import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import Perceptron
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from learnlaws import InputError, stress
from learnlaws.cli.main import main
from learnlaws.impl import cluster
from learnlaws.practice.stressing import patience
from learnlaws.report.stress import document
from tests.practice import zoo
from tests.practice.helpers import unlabelled, validate

ONE_NN = KNeighborsClassifier(1)
SMALL = {"problems": "hidden-cluster", "budget": 8, "pool_size": 60, "runs": 2}


def finished(report):
    return [len(arm.runs) for arm in report["hidden-cluster"].arms.values()]


def test_a_strategy_that_always_raises_is_inconclusive():
    report = stress(lambda X, y: 1 / 0, ONE_NN, **SMALL)
    assert report.verdict == report.augmented_verdict == "inconclusive"
    assert "no evidence" not in str(report)
    validate(document(report), "stress")


def sleeper(X, y):
    time.sleep(3600)


def test_a_hang_fails_its_run_and_an_arm_that_keeps_hanging_is_given_up(monkeypatch):
    monkeypatch.setattr(patience, "LEAST_SECONDS", 0.5)
    monkeypatch.setattr(patience, "LEAST_AFTER_A_HANG", 0.2)
    monkeypatch.setattr(patience, "TIMES_SLOWEST", 0)
    report = stress(sleeper, ONE_NN, **SMALL | {"runs": 4}, p=0)
    first, *later, last = (str(each) for each in report.failures if each.arm == "alone")
    run = f"hidden-cluster, alone, seed {report.seeds[0]}, step 3"
    assert first.startswith(f"{run}: the strategy did not return within 0.5 s")
    assert all("within 0.2 s" in failure for failure in later)
    assert "not run" in last
    assert (report.verdict, finished(report)) == ("inconclusive", [0, 0, 4])


def test_the_limit_is_far_above_the_slowest_step_unless_it_is_set():
    free, fixed = patience.Patience(None), patience.Patience(5)
    assert free.seconds == 30
    for each in (free, fixed):
        each.wait_for(lambda: time.sleep(0.35), str)
    assert free.seconds >= 35
    assert fixed.seconds == 5


class Endless(KNeighborsClassifier):
    def fit(self, X, y):
        while True:
            pass


def test_an_estimator_that_hangs_fails_its_runs_on_the_command_line(capsys):
    command = f"stress random {__name__}:Endless --problem smooth-noise --budget 10 --runs 1"
    assert main([*command.split(), "--timeout", "0.05", "--format", "json"]) == 1
    failures = json.loads(capsys.readouterr().out)["failures"]
    assert failures[-1]["message"].startswith("the estimator did not return within 0.05 s")


def terminated(X, y, pools=set()):  # noqa: B006
    pools.add(X[0, 0])
    if len(pools) == 3:
        signal.raise_signal(signal.SIGTERM)
    return unlabelled(y)[0]


def test_sigterm_keeps_the_finished_runs(capsys):
    command = f"stress {__name__}:terminated {__name__}:ONE_NN --problem smooth-noise --budget 8"
    assert main([*command.split(), "--format", "json"]) == 130
    report = json.loads(capsys.readouterr().out)
    assert (report["interrupted"], report["verdict"]) == (True, "inconclusive")
    assert [len(arm["runs"]) for arm in report["problems"][0]["arms"].values()] == [2, 2, 2]


def nearest_the_boundary(X, y, fitted):
    rows = unlabelled(y)
    return rows[np.abs(fitted.decision_function(X[rows])).argmin()]


def queries(report):
    return [run.places for found in report.problems.values() for run in found["alone"].runs]


@pytest.mark.parametrize("svm", [SVC(gamma=1), Perceptron(eta0=1e6, shuffle=False)], ids=str)
def test_a_classifier_without_probabilities_guides_by_its_margins(svm):
    def by_hand(X, y):
        return nearest_the_boundary(X, y, svm.fit(X[~np.isnan(y)], y[~np.isnan(y)]))

    expected = queries(stress(by_hand, svm, **SMALL))
    report = stress("uncertainty", svm, **SMALL)
    assert (report.model, queries(report)) == ("the estimator, by its margins", expected)
    assert queries(stress("uncertainty", ONE_NN, **SMALL, model=svm)) == expected
    own = stress(lambda X, y, model: nearest_the_boundary(X, y, model), svm, **SMALL)
    assert queries(own) == expected


def test_margins_between_pairs_of_classes_are_not_taken_for_classes():
    ovo, ovr = (
        stress(
            "uncertainty",
            SVC(decision_function_shape=shape),
            *load_iris(return_X_y=True),
            budget=8,
            runs=1,
        )
        for shape in ("ovo", "ovr")
    )
    assert queries(ovo) == queries(ovr) != []


@pytest.mark.slow
def test_margins_guide_the_peers_uncertainty_samplers():
    from modAL.uncertainty import uncertainty_sampling
    from skactiveml.pool import UncertaintySampling

    expected = queries(stress("uncertainty", SVC(gamma=1), **SMALL))
    for strategy in (uncertainty_sampling, UncertaintySampling()):
        assert queries(stress(strategy, SVC(gamma=1), **SMALL)) == expected


class Hard:
    def fit(self, X, y):
        return self

    def predict(self, X):
        return np.zeros(len(X))


def test_no_other_model_stands_in_for_one_that_gives_only_labels():
    with pytest.raises(InputError, match="neither predict_proba nor decision_function"):
        stress("uncertainty", Hard(), **SMALL)


def dawdles(X, y):
    time.sleep(0.001)  # lets another thread draw
    return zoo.by_global_seed(X, y)


def test_threads_change_nothing():
    expected, reports = document(stress(dawdles, ONE_NN, **SMALL)), []

    def run():
        with joblib.parallel_config(backend="threading"):
            reports.append(document(stress(dawdles, ONE_NN, **SMALL, jobs=2)))

    other = threading.Thread(target=run)
    other.start()
    run()
    other.join()
    assert reports == [expected, expected]


@pytest.mark.slow
def test_a_hang_in_a_worker_process_fails_its_run():
    report = stress(lambda X, y: time.sleep(3600), ONE_NN, **SMALL, p=0, timeout=1, jobs=2)
    assert finished(report) == [0, 0, 2]
    assert all("did not return" in failure.message for failure in report.failures)


@pytest.fixture
def dask():
    distributed = pytest.importorskip("distributed")
    import dask

    addresses = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        distributed.LocalCluster(
            host="127.0.0.1", n_workers=1, threads_per_worker=2, **addresses
        ) as local,
        distributed.Client(local),
        joblib.parallel_config(backend="dask"),
    ):
        yield local


@pytest.mark.slow
def test_on_dask_threads_hangs_and_deaths_cost_only_their_own_runs(dask, monkeypatch):
    def draws(X, y):
        time.sleep(0.001)
        return np.random.choice(np.flatnonzero(np.isnan(y)))

    setup = SMALL | {"runs": 4}
    expected = stress(draws, ONE_NN, **setup, jobs=1)
    assert document(stress(draws, ONE_NN, **setup)) == document(expected)
    fatal = queries(expected)[-1][0]

    def at_one_seed(mishap):
        return stress(
            lambda X, y: mishap() if X[0, 0] == fatal else draws(X, y), ONE_NN, **setup, timeout=2
        )

    hung = at_one_seed(lambda: time.sleep(60))
    assert finished(hung) == [3, 3, 4]
    died = at_one_seed(lambda: os._exit(1))
    assert died.verdict == "inconclusive"
    assert sum(finished(died)) == 12 - len(died.failures) >= 6

    monkeypatch.setattr(cluster, "LEAST_WAIT", 0)
    threading.Timer(1, dask.scale, [0]).start()
    with joblib.parallel_config(backend="dask", wait_for_workers_timeout=2):
        abandoned = stress(lambda X, y: time.sleep(0.5) or draws(X, y), ONE_NN, **setup)
    assert "a worker died" in abandoned.failures[-1].message
