"""Against the real scikit-activeml and modAL."""

import pickle
import runpy
import subprocess
import sys
from functools import partial
from importlib.metadata import version
from math import isqrt
from pathlib import Path

import numpy as np
import pytest
from modAL.batch import uncertainty_batch_sampling
from modAL.disagreement import max_std_sampling, vote_entropy_sampling
from modAL.models import ActiveLearner
from modAL.uncertainty import margin_sampling, uncertainty_sampling
from skactiveml import pool
from skactiveml.base import SingleAnnotatorPoolQueryStrategy
from skactiveml.classifier import ParzenWindowClassifier
from skactiveml.stream import StreamRandomSampling
from skactiveml.utils import call_func
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from learnlaws import InputError, augment, check, stress
from learnlaws.oracle.strategies import models
from learnlaws.oracle.strategies.contracts import PoolQuery, RandomSteps
from learnlaws.practice.augmentation.wrapping import augmented
from tests.practice.helpers import line, run_snippet

pytestmark = pytest.mark.filterwarnings("ignore")

ROOT = Path(__file__).parents[2]
PARZEN = ParzenWindowClassifier(metric_dict={"gamma": 200}, classes=[0, 1], random_state=0)
RELEASES = {"scikit-activeml": "1.0.1", "modAL-python": "0.4.2.1"}


@pytest.mark.parametrize(
    ("package", "strategy", "law"),
    [
        ("scikit-activeml", pool.Badge(), "batch-distinct"),
        ("scikit-activeml", pool.TypiClust(), "answers"),
        ("scikit-activeml", pool.GreedySamplingTarget(), "seed-honoured"),
        ("modAL-python", uncertainty_batch_sampling, "batch-distinct"),
    ],
)
def test_known_faults_are_found_by_generation(package, strategy, law):
    failures = check(strategy, laws=law).failures
    if not failures and version(package) != RELEASES[package]:
        pytest.skip("this release has mended the fault")
    assert "learnlaws" not in failures[0].snippet
    assert type(run_snippet(failures[0])).__name__ in f"AssertionError {failures[0].observed}"


@pytest.mark.parametrize(
    ("strategy", "contract"),
    [
        (pool.UncertaintySampling(), None),
        (pool.UncertaintySampling(missing_label="none"), None),
        (pool.UncertaintySampling(missing_label=None), PoolQuery(n_classes=3)),
        (pool.UncertaintySampling(missing_label=0), PoolQuery(LogisticRegression())),
        (pool.Falcun(), None),
        (pool.Quire(classes=[3, 5, 8]), None),
        (pool.QueryByCommittee(), None),
        (pool.ExpectedModelChangeMaximization(), None),
        (margin_sampling, None),
        (partial(uncertainty_sampling, random_tie_break=True), None),
        (vote_entropy_sampling, None),
        (max_std_sampling, None),
    ],
)
def test_an_augmented_correct_strategy_passes(strategy, contract):
    report = check(augment(strategy), contract, effort=0.15)
    assert report.ok, report
    assert not any("undecided" in result.summary for result in report)


def test_it_is_still_a_scikit_activeml_strategy():
    plain, (X, y) = pool.UncertaintySampling(random_state=3), line(60, labelled=8)
    safe = augment(plain)
    assert isinstance(safe, SingleAnnotatorPoolQueryStrategy)
    assert safe.seed == 3
    assert (
        clone(safe).set_params(query_strategy__method="entropy").query_strategy.method
        != plain.method
    )
    batch = safe.query(X, y, PARZEN, True, None, None, None, 5)
    assert pickle.loads(pickle.dumps(safe)).picks == safe.picks
    assert call_func(safe.query, X=X, y=y, clf=PARZEN, batch_size=5, reg=None).tolist() == [*batch]
    nested = pool.SubSamplingWrapper(safe, max_candidates=10, random_state=0)
    assert len(nested.query(X, y, clf=PARZEN, batch_size=2)) == 2
    with pytest.raises(TypeError, match="clf"):
        safe.query(*line(9))  # a random step, which the base strategy never sees


def test_with_no_random_step_it_answers_as_the_base_strategy_does():
    plain, (X, y) = pool.UncertaintySampling(random_state=3), line(60, labelled=8)
    for candidates in (None, [30, 2, 17, 5], X[10:20]):
        given = {"clf": PARZEN, "candidates": candidates, "batch_size": 3, "return_utilities": True}
        np.testing.assert_equal(
            augmented(plain, 0, 0).query(X, y, **given), plain.query(X, y, **given)
        )


def test_it_is_still_a_modal_strategy():
    (X, y), safe = line(60, labelled=4), augment(uncertainty_sampling, seed=0)
    learner = ActiveLearner(KNeighborsClassifier(3), safe, X[-4:], y[-4:])
    batch, rows, scores = learner.query(X[:-4], n_instances=12, return_metrics=True)
    assert np.array_equal(rows, X[batch])
    assert [pick.step for pick in safe.picks] == [*range(5, 17)]
    assert np.isnan(scores).tolist() == [pick.random for pick in safe.picks]
    assert 0 < len(safe.random_steps) < 12


def test_a_stream_strategy_and_a_learner_are_refused():
    with pytest.raises(InputError, match="pool strategy"):
        augment(StreamRandomSampling())
    with pytest.raises(InputError, match="query_strategy"):
        augment(ActiveLearner(KNeighborsClassifier()))


def test_a_model_that_marks_missing_labels_differently_is_refused():
    with pytest.raises(InputError, match="missing_label"):
        stress(pool.Badge(missing_label=-1), PARZEN)


@pytest.mark.parametrize(
    "kind", [pool.UncertaintySampling, pool.Badge, pool.Falcun, pool.ContrastiveAL]
)
def test_fitting_a_parzen_window_ahead_changes_no_query(kind, monkeypatch):
    def queries():
        report = stress(kind(), PARZEN, problems="smooth-noise", budget=10, pool_size=50, runs=1)
        return [arm.runs[0].places for arm in report["smooth-noise"].arms.values()]

    assert models.can_fit_ahead(kind(), PARZEN)
    ahead = queries()
    monkeypatch.setattr(models, "can_fit_ahead", lambda *_: False)
    assert queries() == ahead


@pytest.mark.slow
def test_the_scikit_activeml_example_is_cured_by_its_one_line():
    error = runpy.run_path(str(ROOT / "examples/skactiveml_loop.py"))["error_after_learning"]
    strategy = pool.UncertaintySampling(random_state=0)
    assert error(strategy) > 0.19
    assert error(augment(strategy)) < 0.13


def test_the_modal_example_is_cured_by_its_one_line():
    error = runpy.run_path(str(ROOT / "examples/modal_loop.py"))["final_error"]
    assert error(uncertainty_sampling, 2) > 0.19
    assert error(augment(uncertainty_sampling, seed=2), 2) < 0.13


@pytest.mark.slow
def test_the_augmented_rate_holds_through_scikit_activeml():
    assert check(augment(pool.CoreSet(), "1/i"), RandomSteps("1/i")).ok


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "estimator", "seeds"),
    [
        (pool.UncertaintySampling(), PARZEN, 10),
        (uncertainty_sampling, lambda n: KNeighborsClassifier(isqrt(n), weights="distance"), 20),
    ],
)
def test_stress_shows_the_stuck_uncertainty_sampler_and_its_cure(strategy, estimator, seeds):
    report = stress(strategy, estimator, problems="hidden-cluster", runs=seeds)
    assert (report.verdict, report.augmented_verdict) == ("stuck", "no evidence at this budget")
    assert report["hidden-cluster"]["augmented"].curve[-1].mean < 0.03


@pytest.mark.slow
def test_each_failure_on_the_findings_page_is_confirmed_by_its_snippet():
    if {package: version(package) for package in RELEASES} != RELEASES:
        pytest.skip("the page is about other releases")
    page = (ROOT / "docs/oracle-findings.md").read_text("utf-8")
    rows = [row for row in page.splitlines() if "| not ok |" in row]
    command = [sys.executable, ROOT / "benchmarks/strategies.py"]
    names = [row.split("|")[1].strip() for row in rows]
    printed = subprocess.run([*command, *names], capture_output=True, text=True, check=True).stdout
    assert len(rows) > 1
    for row in rows:
        assert row.rpartition("` |")[0] + "` |" in printed
