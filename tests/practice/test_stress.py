import json
import os
from functools import partial
from html.parser import HTMLParser
from threading import Lock

import joblib
import numpy as np
import pytest
from scipy.stats import ttest_1samp
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier

from learnlaws import InputError, stress
from learnlaws.cli.main import main
from learnlaws.impl.learners import HistogramClassifier
from learnlaws.practice.stressing.runs import Run
from learnlaws.practice.stressing.verdicts import LEVEL, LOOKS, compare, paired_test
from learnlaws.report.stress import document, html
from learnlaws.spec.active import adversary
from learnlaws.spec.active.problems import noise_free_regions
from tests.practice import zoo
from tests.practice.helpers import leftmost, unlabelled, validate

ONE_NN = KNeighborsClassifier(1)
NO_EVIDENCE = "no evidence at this budget"
SMALL = {"problems": "hidden-cluster", "budget": 16, "pool_size": 100, "runs": 2}


def runs(*curves):
    return [Run(seed, curve, (), ()) for seed, curve in enumerate(curves)]


@pytest.mark.parametrize(
    ("curves", "verdict"),
    [
        ([(0.2, 0.2), (0.21, 0.2), (0.2, 0.21)] * 2, "stuck"),
        ([(0.01, 0.2), (0.01, 0.21), (0.01, 0.19)] * 2, "stuck"),
        ([(0.4, 0.2), (0.4, 0.21), (0.4, 0.19)] * 2, "behind"),  # still falling
        ([(0.214, 0.2), (0.225, 0.21), (0.204, 0.19)] * 2, "behind"),  # slowly
        ([(0.3, 0.2), (0.2, 0.2), (0.21, 0.21)] * 2, "behind"),  # no plateau is shown
        # One seed fell. Six stalled of seven has p = 8/128, and seven of eight has p = 9/256.
        ([(0.6, 0.2), *[(0.2, 0.2), (0.21, 0.21)] * 3], "behind"),
        ([(0.6, 0.2), (0.2, 0.2), *[(0.2, 0.2), (0.21, 0.21)] * 3], "stuck"),
        ([(0.2010, 0.2), (0.2111, 0.21), (0.1910, 0.19)] * 2, "stuck"),  # settling
        (
            [(0.06, 0.055), (0.06, 0.056), (0.06, 0.057), (0.06, 0.058)],
            NO_EVIDENCE,
        ),  # in the margin
        ([(0.5, 0.5), (0, 0), (0.5, 0.5), (0, 0)], NO_EVIDENCE),  # may be chance
        ([(0.2, 0.2)] * 4, NO_EVIDENCE),  # four equal signs are no proof
        ([(0.2, 0.2)] * 7, "stuck"),
        ([(0.5, 0.5)], "inconclusive"),
    ],
)
def test_stuck_needs_a_level_curve_and_a_significant_lead(curves, verdict):
    random = runs(*[(0.1, 0.05)] * 8)
    assert compare(runs(*curves), random, 0, 0.01, len(curves)).verdict == verdict
    with_one_lost = compare(runs(*curves), random, 0, 0.01, len(curves) + 1).verdict
    assert with_one_lost == (verdict if verdict in ("stuck", "behind") else "inconclusive")


def test_the_paired_test_is_students():
    gaps = [0.1, 0.03, 0.07, -0.01, 0.09]
    expected = ttest_1samp(gaps, 0.02, alternative="greater").pvalue
    assert paired_test(gaps, 0.02) == pytest.approx(expected)


def test_a_strategy_that_never_leaves_a_corner_is_stuck_and_augmenting_frees_it():
    report = stress(leftmost, ONE_NN, problems={"regions": noise_free_regions()}, runs=10)
    assert (report.verdict, report.augmented_verdict) == ("stuck", "behind")
    assert report["regions"]["augmented"].curve[-1].high < 0.1
    assert sum(report["regions"]["alone"].query_shares[:5]) > 0.95
    assert "alone: stuck on regions" in str(report)
    assert "consistent" not in str(report)


def test_runs_stop_once_the_verdict_is_settled_unless_their_number_is_given():
    setup = {"problems": {"regions": noise_free_regions()}, "budget": 16, "p": 0}
    early = stress(leftmost, ONE_NN, **setup)
    assert (early.verdict, len(early.seeds)) == ("stuck", 8)
    assert early["regions"]["alone"].comparison.level < LEVEL == pytest.approx(sum(LOOKS.values()))
    assert stress(leftmost, ONE_NN, **setup, runs=9).seeds[:-1] == early.seeds


@pytest.mark.slow
def test_each_problem_stops_by_itself():
    problems = {"clear": noise_free_regions(), "close": "constant-noise"}
    report = stress(leftmost, ONE_NN, problems=problems, budget=16, p=0)
    clear, close = (len(report[name]["random"].runs) for name in problems)
    assert clear < close == len(report.seeds)


def test_the_adversary_beats_one_neighbour_but_not_a_histogram():
    setup = {"problems": "constant-noise", "budget": 100, "runs": 6}
    report = stress("adversary", ONE_NN, **setup)
    assert report.verdict == report.augmented_verdict == "stuck"
    assert report["constant-noise"]["alone"].curve[-1].low > 0.5  # the worst possible is 0.6
    assert stress("adversary", HistogramClassifier(0.25), **setup).augmented_verdict == NO_EVIDENCE


def test_the_adversary_beats_one_neighbour_in_the_plane():
    setup = {"problems": "constant-noise-2d", "budget": 40, "pool_size": 300, "runs": 4}
    found = stress("adversary", ONE_NN, **setup)["constant-noise-2d"]
    assert found["alone"].curve[-1].low > found["random"].curve[-1].mean + 0.1


def test_the_named_adversary_is_the_specs():
    named, spec = (stress(given, ONE_NN, **SMALL) for given in ("adversary", adversary))
    assert named["hidden-cluster"].arms == spec["hidden-cluster"].arms


@pytest.mark.parametrize("strategy", ["random", zoo.by_generator, zoo.by_global_seed])
def test_random_sampling_is_not_stuck_even_where_the_estimator_is(strategy):
    report = stress(strategy, ONE_NN, problems="constant-noise", budget=40, runs=8)
    assert report.verdict == report.augmented_verdict == NO_EVIDENCE
    assert report["constant-noise"]["random"].curve[-1].low > 0.02


def test_the_arms_share_their_pool_and_their_start():
    arms = stress(leftmost, KNeighborsClassifier(5), **SMALL)["hidden-cluster"].arms.values()
    assert len({tuple(run.places[:5] for run in arm.runs) for arm in arms}) == 1


def test_a_report_depends_on_the_seed_alone():
    np.random.seed(5)
    first, state = stress(zoo.by_global_seed, ONE_NN, **SMALL), np.random.random()
    np.random.seed(5)
    assert np.random.random() == state
    assert document(stress(zoo.by_global_seed, ONE_NN, **SMALL)) == document(first)
    assert document(stress(zoo.by_global_seed, ONE_NN, **SMALL, seed=1)) != document(first)


@pytest.mark.slow
def test_workers_change_nothing():
    serial, parallel = (stress("uncertainty", GaussianNB(), **SMALL, jobs=jobs) for jobs in (1, 2))
    assert document(serial) == document(parallel)


def test_it_runs_on_the_users_rows_in_batches():
    X, y = load_iris(return_X_y=True)
    report = stress(leftmost, GaussianNB(), X, np.array(["a", "b", "c"])[y], runs=3, batch_size=4)
    assert not report.failures
    assert report.checkpoints[-1] == 52
    assert report["your data"]["alone"].curve[-1].mean > 0.05
    assert abs(report["your data"]["random"].curve[-1].mean) < 0.05
    validate(json.loads(json.dumps(document(report), allow_nan=False)), "stress")


@pytest.mark.parametrize(
    ("misstep", "message"),
    [
        (lambda y: 1 / 0, "raised ZeroDivisionError"),
        (lambda y: [np.argmin(np.isnan(y))], "repeated row"),
        (lambda y: [], "ran out of pool"),
        (lambda y: [len(y)], "outside the pool"),
        (lambda y: None, "no batch of indices"),
    ],
)
def test_a_failed_run_is_reported_and_the_others_are_kept(misstep, message):
    def sometimes(X, y):
        is_due = np.sum(~np.isnan(y)) == 9 and X[0, 0] < 0.5
        return misstep(y) if is_due else unlabelled(y)[:1]

    report = stress(sometimes, ONE_NN, **SMALL | {"runs": 6})
    failed = [failure for failure in report.failures if failure.arm == "alone"]
    kept = [run.seed for run in report["hidden-cluster"]["alone"].runs]
    assert report.verdict == report["hidden-cluster"].verdict == "inconclusive"
    assert failed
    assert kept
    assert sorted([*kept, *(failure.seed for failure in failed)]) == sorted(report.seeds)
    assert f"seed {failed[0].seed}, step 10: " in str(report)
    assert message in failed[0].message
    assert stress(sometimes, ONE_NN, **SMALL | {"rerun": failed[0].seed}).failures[0] == failed[0]


def test_an_interruption_keeps_the_finished_runs():
    pools = set()

    def interrupted(X, y):
        pools.add(X[0, 0])
        if len(pools) == 3:
            raise KeyboardInterrupt
        return unlabelled(y)[0]

    report = stress(interrupted, ONE_NN, **SMALL | {"runs": 5})
    assert report.interrupted
    assert report.verdict == "inconclusive"
    assert [len(arm.runs) for arm in report["hidden-cluster"].arms.values()] == [2, 2, 2]


def test_the_page_is_one_file_and_keeps_user_text_as_text():
    hostile = '<script>alert("$x^$")</script>'

    def raising(X, y):
        raise ValueError(hostile)

    raising.__name__ = hostile
    report = stress(raising, ONE_NN, **SMALL | {"problems": {hostile: noise_free_regions()}})
    validate(document(report), "stress")
    tags, text, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = text.append
    parser.feed(html(report))
    assert not {"script", "link", "a"} & {tag for tag, _ in tags}
    assert [given["src"][:15] for _, given in tags if "src" in given] == ["data:image/png;"]
    assert hostile in text


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"strategy": "clever"}, "strategy must be one of"),
        ({"strategy": adversary, "problems": "hidden-cluster-3d"}, "one feature"),
        ({"strategy": "uncertainty", "estimator": type("Hard", (GaussianNB,), {})}, "instance"),
        ({"strategy": zoo.first_unlabelled, "batch_size": 2}, "one point at a time"),
        ({"estimator": LinearRegression(), "problems": "smooth-noise"}, "is a regressor"),
        ({"problems": "hidden-bump"}, "is no regressor"),
        ({"metric": "speed"}, "must name a scorer"),
        ({"estimator": lambda n: 1 / 0}, "ZeroDivisionError"),
        ({"strategy": partial(zoo.ignores_its_seed, random_state=Lock())}, "needs a copy"),
        ({"estimator": "knn"}, "fit and predict"),
        ({"estimator": MultinomialNB(alpha=-1)}, "random sample"),
        ({"problems": "nonsense"}, "problems must be one of"),
        ({"problems": []}, "nothing"),
        ({"budget": 3000}, "run out of pool"),
        ({"budget": 3}, "budget must be at least 4"),
        ({"budget": 10**5, "pool_size": 10**6}, "queries in all"),
        ({"runs": 0}, "runs must be at least 1"),
        ({"seed": 2**64}, "seed must be at most"),
        ({"rerun": [1, 1]}, "distinct"),
        ({"timeout": 0}, "timeout"),
        ({"margin": -1}, "margin"),
        ({"p": "1 - i/10"}, "negative"),
        ({"X": np.zeros((30, 1))}, "both X and y"),
        ({"X": np.zeros((30, 1)), "y": [0, 1]}, "each of the 30 rows"),
        ({"X": np.zeros((30, 1)), "y": np.linspace(0, 1, 30)}, "classes"),
        ({"X": np.zeros((30, 1)), "y": [0, np.nan] * 15}, "20 labelled rows"),
        ({"X": np.zeros((31, 1)), "y": [0, 1] * 15 + [2]}, "row 30: the class '2'"),
        ({"X": np.full((30, 1), np.inf), "y": [0, 1] * 15}, "finite"),
    ],
)
def test_a_wrong_call_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        stress(**{"strategy": leftmost, "estimator": ONE_NN} | given)


KNN = "sklearn.neighbors:KNeighborsClassifier"
HERE = "tests.practice.test_stress"
QUICK = ["--budget", "16", "--runs", "2"]


def test_the_command_writes_a_report_and_a_picture(tmp_path):
    report, plot = tmp_path / "report.json", tmp_path / "plot.svg"
    files = ["--format", "json", "--output", str(report), "--plot", str(plot)]
    assert main(["stress", "adversary", KNN, "--problem", "smooth-noise", *QUICK, *files]) == 0
    validate(json.loads(report.read_text()), "stress")
    assert "<svg" in plot.read_text()


@pytest.mark.parametrize("name", ["rows.npz", "plain.csv", "headed.csv"])
def test_the_command_reads_labelled_rows(name, tmp_path, capsys):
    X, y = load_iris(return_X_y=True)
    np.savez(tmp_path / "rows.npz", X=X, y=y)
    rows = "".join(f"{a},{b},kind {label}\n" for (a, b, *_), label in zip(X, y, strict=True))
    (tmp_path / "plain.csv").write_text(rows)
    (tmp_path / "headed.csv").write_text(f"length,width,kind\n{rows}\n")
    assert main(["stress", "random", KNN, "--data", str(tmp_path / name), *QUICK]) == 0
    assert "your data: pool of 105" in capsys.readouterr().out


def test_the_commands_exit_status(tmp_path, capsys):
    one = ["--problem", "constant-noise"]
    assert main(["stress", "tests.practice.zoo:returns_points", KNN, *one, *QUICK]) == 1
    stuck = ["stress", "adversary", f"{HERE}:ONE_NN", *one, "--budget", "40"]
    assert main([*stuck, "--runs", "4", "--fail-if-stuck"]) == 0  # too few to show a plateau
    assert main([*stuck, "--runs", "4", "--fail-if-behind"]) == 1
    assert main([*stuck, "--runs", "8", "--fail-if-stuck"]) == 1
    (tmp_path / "bad.csv").write_text("1,2,a\n3,x,b\n")
    (tmp_path / "bad.npz").write_text("not an archive")
    for wrong in (
        ["--plot", "curves.gif"],
        *(["--data", str(tmp_path / name)] for name in ("bad.csv", "bad.npz", "none.csv")),
    ):
        capsys.readouterr()
        assert main([*stuck[:3], *wrong]) == 2
        assert capsys.readouterr().err.count("\n") == 1


def chatty(X, y):
    print("asked")
    return unlabelled(y)[0]


def test_what_a_strategy_prints_stays_out_of_the_report(capsys):
    arguments = [f"{HERE}:chatty", KNN, "--problem", "smooth-noise", *QUICK, "--rerun", "7"]
    assert main(["stress", *arguments, "--format", "json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["seeds"] == [7]
    assert "asked" in err


class Unmakeable:
    def __init__(self):
        raise ValueError("no\nlicence")


def test_a_class_that_cannot_be_made_gets_one_line(capsys):
    assert main(["stress", "random", f"{HERE}:Unmakeable"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert line.endswith("raised ValueError: no licence")


def test_a_report_lists_its_problems_and_their_arms():
    report = stress("random", ONE_NN, **SMALL)
    assert {name: list(report[name]) for name in report} == {
        "hidden-cluster": ["alone", "augmented", "random"]
    }


@pytest.mark.parametrize(
    "backend", ["loky", pytest.param("multiprocessing", marks=pytest.mark.slow)]
)
def test_a_worker_that_dies_loses_no_finished_run(backend):
    seeds = [1, 2, 3, 4]
    fatal = stress("random", ONE_NN, **SMALL | {"rerun": seeds[-1:]})
    first = fatal["hidden-cluster"]["alone"].runs[0].places[0]

    def dies(X, y):
        if X[0, 0] == first:
            os._exit(1)
        return np.flatnonzero(np.isnan(y))[0]

    with joblib.parallel_config(backend=backend):
        report = stress(dies, ONE_NN, **SMALL | {"rerun": seeds}, jobs=2)
    finished = sum(len(arm.runs) for arm in report["hidden-cluster"].arms.values())
    assert finished > 0
    assert finished + len(report.failures) == 3 * len(seeds)
    assert ("alone", 4) in {(failure.arm, failure.seed) for failure in report.failures}
    validate(document(report), "stress")


def test_a_strategy_that_cannot_reach_the_workers_is_refused():
    lock = Lock()
    with pytest.raises(InputError, match="jobs must be 1"):
        stress(lambda X, y: lock and unlabelled(y)[0], ONE_NN, **SMALL, jobs=2)
