import os
import time
import warnings

import joblib
import numpy as np
import pytest
from scipy import stats

from learnlaws import InputError
from learnlaws.impl import parallel, simulate
from learnlaws.impl.estimates import Estimate, estimate_mean
from learnlaws.impl.simulator import simulate_many
from learnlaws.support.seeds import derive_seeds

SETTING = {"n": 300, "m": 10**9, "k": 3, "p": "1/sqrt(i)"}


def test_each_run_is_the_one_that_its_seed_gives():
    study = simulate_many(**SETTING, runs=4, seed=7)
    assert study.checkpoints == (5, 10, 20, 50, 100, 200, 300)
    assert study.seeds[0] == 7
    assert len(set(study.seeds)) == 4
    for seed, risks in zip(study.seeds, study.risks, strict=True):
        np.testing.assert_array_equal(
            risks, simulate(**SETTING, seed=seed).risks(study.checkpoints)
        )


def test_more_runs_continue_fewer_and_another_seed_shares_none():
    assert derive_seeds(1, 50)[:20] == derive_seeds(1, 20)
    assert not set(derive_seeds(1, 1000)) & set(derive_seeds(2, 1000))


@pytest.mark.parametrize("backend", ["loky", "threading"])
def test_the_workers_change_nothing(backend):
    alone = simulate_many(**SETTING, runs=12)
    with joblib.parallel_config(backend=backend):
        shared = simulate_many(**{**SETTING, "p": lambda i: 1 / i**0.5}, runs=12, jobs=2)
    np.testing.assert_array_equal(shared.risks, alone.risks)
    assert shared.risk == alone.risk


@pytest.mark.slow
def test_a_dask_cluster_does_the_runs_and_changes_nothing():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            host="127.0.0.1",
            n_workers=2,
            threads_per_worker=1,
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        with joblib.parallel_config(backend="dask"):
            spread = simulate_many(**SETTING, runs=40)
        done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert all(done.values())
    np.testing.assert_array_equal(spread.risks, simulate_many(**SETTING, runs=40).risks)


def test_results_come_in_the_order_of_the_tasks():
    with joblib.parallel_config(backend="threading"):
        batch = parallel.run_all(
            lambda delay: time.sleep(delay) or delay, [0.2, 0, 0], jobs=2, thread_safe=True
        )
    assert list(batch.results.items()) == [(0, 0.2), (1, 0), (2, 0)]
    assert not batch.interrupted


def test_an_interruption_keeps_what_has_finished():
    def work(task):
        if task == 3:
            raise KeyboardInterrupt
        return -task

    assert parallel.run_all(work, range(9), label="runs") == parallel.Batch(
        {0: 0, 1: -1, 2: -2}, True
    )


def test_a_fault_in_the_work_is_not_swallowed():
    with pytest.raises(ZeroDivisionError):
        parallel.run_all(lambda task: 1 / task, [1, 0])


@pytest.mark.slow
def test_a_worker_that_grows_is_swapped_without_a_loss_or_a_warning():
    pytest.importorskip("psutil")

    def work(task):
        if task == 4:
            time.ballast = b"x" * 350_000_000
        time.sleep(1.1 if task == 4 else 0.2)
        return os.getpid()

    with warnings.catch_warnings(record=True, action="always") as caught:
        results = parallel.run_all(work, range(30), jobs=2).results
    assert (len(results), caught) == (30, [])
    assert len(set(results.values())) > 2


def test_the_interval_is_students():
    values = np.random.default_rng(0).random(7)
    estimate = estimate_mean(values)
    expected = stats.t.interval(0.95, 6, values.mean(), stats.sem(values))
    assert (estimate.low, estimate.high) == pytest.approx(expected)
    assert estimate_mean([0, 1], within=(0, 1)) == Estimate(0.5, 0.5, 0, 1, 2)
    assert estimate_mean([0.1] * 3) == Estimate(0.1, 0, 0.1, 0.1, 3)
    assert estimate_mean([4]) == Estimate(4, None, None, None, 1)
    with pytest.raises(InputError):
        estimate_mean([])
