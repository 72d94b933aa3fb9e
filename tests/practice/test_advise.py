import json
import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import gammaln
from scipy.stats import binomtest
from sklearn.decomposition import PCA
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, RadiusNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from learnlaws import InputError, advise
from learnlaws.cli.main import main
from learnlaws.impl.learners import (
    HistogramClassifier,
    KNearestClassifier,
    NullifyingHistogramClassifier,
    TreeClassifier,
)
from learnlaws.practice.advice import advising
from learnlaws.practice.augmentation.wrapping import augmented
from learnlaws.proofs.active.beyond.measured import measured
from learnlaws.proofs.kernel.verdicts import Verdict
from learnlaws.proofs.ledger import expected_verdicts
from tests.practice.helpers import leftmost, line, validate

CLEAN, FINE = {"noisy": False}, {"h": "n^(-1/5)"}
SETUPS = [
    ("knn", {"k": 1} | CLEAN, "applies", "active/prop-4.1"),
    ("k-NN", {"k": "n^(1/3)"} | CLEAN, "applies", "active/prop-4.1"),
    ("knn", {"k": "sqrt(n)"} | CLEAN, "condition fails", "active/prop-4.1"),
    ("knn", {"k": 1, "p": "1/i^2"} | CLEAN, "condition fails", "active/prop-4.1"),
    ("knn", {"k": math.isqrt} | CLEAN, "undecided", "active/prop-4.1"),
    ("knn", {"k": 1}, "counterexample", "active/thm-5.11"),
    ("knn", {"k": "sqrt(log(n))", "p": "1/i"}, "counterexample", "active/thm-5.12/every-slow-k"),
    ("knn", {"k": "sqrt(n)", "p": "1/i"}, "condition fails", "active/thm-5.12/every-slow-k"),
    ("knn", {"k": 5}, "silent", "active/thm-5.11"),
    ("histogram", FINE | CLEAN, "applies", "active/prop-4.1"),
    ("histogram", FINE | {"dimension": 2}, "applies", "active/prop-5.1"),
    ("histogram", FINE | {"dimension": 3}, "condition fails", "active/prop-5.1"),
    ("histogram", FINE | {"p": "1/i"}, "condition fails", "active/prop-5.1"),
    ("histogram", {"h": 0.1}, "condition fails", "active/prop-5.1"),
    ("kernel", FINE | {"kernel": "box"}, "applies", "active/thm-6.1/repaired"),
    ("kernel", FINE | {"kernel": "tricube"} | CLEAN, "applies", "active/prop-4.1/kernels"),
    ("kernel", FINE | {"kernel": "gaussian"} | CLEAN, "silent", None),
    ("kernel", FINE | {"kernel": "gaussian"}, "silent", "active/remark-unbounded-kernels"),
    ("svm", {}, "silent", "active/svm/aimed-attack"),
    ("svm", CLEAN, "silent", None),
    ("tree", {}, "counterexample", "active/trees/fully-grown"),
    ("tree", {"p": 0.1}, "condition fails", "active/trees/fully-grown"),
    ("tree", CLEAN, "silent", "active/trees/fully-grown"),
    ("forest", {}, "silent", "active/forests/attack"),
    ("neural", {}, "silent", None),
]


@pytest.mark.parametrize(("family", "given", "outcome", "claim"), SETUPS)
def test_which_result_applies(family, given, outcome, claim):
    advice = advise(family, **given)
    assert (advice.outcome, next(iter(advice.claims), None)) == (outcome, claim)


def test_every_result_cited_has_its_audited_verdict():
    cited = {
        item for family, given, *_ in SETUPS for item in advise(family, **given).claims.items()
    }
    assert cited <= {(claim, str(verdict)) for claim, verdict in expected_verdicts().items()}


def test_the_verdict_is_read_from_the_ledger(monkeypatch):
    monkeypatch.setattr(advising, "expected_verdicts", lambda: {"active/prop-5.1": Verdict.OPEN})
    assert "active/prop-5.1: open (the audit could not decide it)" in str(
        advise("histogram", **FINE)
    )
    assert "does not bear it out" in advise("histogram", **FINE).summary


def test_the_failing_condition_is_named():
    assert "h_n^3·s_n → ∞" in advise("histogram", **FINE, dimension=3).summary


def test_a_pool_gets_our_theorem_or_else_a_warning():
    pool, synthesis = (advise("histogram", **FINE, setting=each) for each in advising.SETTINGS)
    assert list(pool.claims) == [*synthesis.claims, "active/pools/histogram"]
    assert pool.summary.startswith("On a pool")
    assert synthesis.summary.startswith("In query synthesis")
    assert "active/pools/noise-free" in advise("knn", k=1, **CLEAN).claims
    assert "a guide, not a proof" in " ".join(advise("kernel", **FINE, kernel="box").notes)


@pytest.mark.parametrize(
    ("estimator", "family", "given"),
    [
        (KNeighborsClassifier(1, weights="distance"), "knn", {"k": 1}),
        (KNearestClassifier("n^(1/3)"), "knn", {"k": "n^(1/3)"}),
        (RadiusNeighborsClassifier(0.2), "kernel", {"h": 0.2, "kernel": "box"}),
        (
            HistogramClassifier(**FINE).fit(np.eye(3), [0, 1, 1]),
            "histogram",
            FINE | {"dimension": 3},
        ),
        (DecisionTreeClassifier(), "tree", {}),
        (TreeClassifier(), "tree", {}),
        (RandomForestClassifier(), "forest", {}),
        (make_pipeline(SVC()), "svm", {}),
        (LogisticRegression(), "linear", {}),
        (KNeighborsClassifier(1, metric="l2"), "knn", {"k": 1}),
        (make_pipeline("passthrough", DecisionTreeClassifier()), "tree", {}),
        (make_pipeline(StandardScaler(), GaussianNB()), "other", {}),
    ],
)
def test_an_estimator_gets_the_advice_of_its_family(estimator, family, given):
    assert advise(estimator) == advise(family, **given)


@pytest.mark.parametrize(
    ("estimator", "sweep", "name", "words"),
    [
        (RandomForestClassifier(min_samples_leaf=0.1), "forests", "forest, leaves of 20", "fixed"),
        (ExtraTreesClassifier(), "forests", "forest, leaves of 1", "random thresholds"),
        (DecisionTreeClassifier(max_depth=3), "forests", "forest, leaves of 1", "max_depth=3"),
        (SVC(C=50, gamma=500), "svms", "SVM, γ = 1000, C = 100", "small C"),
        (
            DecisionTreeClassifier(min_samples_leaf=20),
            "forests",
            "forest, leaves of 20",
            "one tree",
        ),
        (
            RandomForestClassifier(min_samples_leaf=7),
            "forests",
            "forest, leaves of 8",
            "leaves of 7",
        ),
        (RandomForestClassifier(3), "forests", "forest, leaves of 1", "n_estimators=3"),
        (RandomForestClassifier(bootstrap=False), "forests", "forest, leaves of 1", "bootstrap"),
        (SVC(C=3, gamma=20), "svms", "SVM, γ = scale, C = 1", "γ = 20, C = 3"),
        (SVC(gamma="auto"), "svms", "SVM, γ = scale, C = 1", "gamma='auto'"),
        (SVC(kernel="linear", C=10), "linear", "logistic regression, C = 10", "hinge"),
        (LogisticRegression(l1_ratio=1), "linear", "logistic regression, C = 1", "l1_ratio=1"),
        (LogisticRegression(C=np.inf), "linear", "logistic regression, C = 100", "not linear"),
    ],
)
def test_a_simulation_is_quoted_as_one(estimator, sweep, name, words):
    advice = advise(estimator)
    notes = " ".join(advice.notes)
    assert advice.outcome == "silent"
    assert f"({name})" in advice.summary
    assert f"{measured(sweep)[name]['1/i'].mean:.2f} with p_i = 1/i" in advice.summary
    assert words in notes
    assert "prove nothing" in notes


@pytest.mark.parametrize("estimator", [RandomForestClassifier(), SVC(), LogisticRegression()])
def test_the_defaults_are_what_was_simulated(estimator):
    assert "Unlike" not in str(advise(estimator))


@pytest.mark.parametrize("learner", [RandomForestClassifier, DecisionTreeClassifier])
def test_leaves_that_fall_only_in_a_longer_run_are_said_to(learner):
    risk = measured("long_forests")["forest, leaves of 8"]["1/i"].mean
    assert f"10,000 labels it has {risk:.2f}" in advise(learner(min_samples_leaf=8)).summary


class Contrary(KNeighborsClassifier):
    def predict(self, X):
        return 1 - super().predict(X)


@pytest.mark.parametrize(
    ("estimator", "noisy", "extra", "plain"),
    [
        (KNeighborsClassifier(weights="distance"), False, "weights='distance'", "is consistent"),
        (KNeighborsClassifier(metric="cosine"), False, "metric='cosine'", "is consistent"),
        (KNeighborsClassifier(1, p=1), True, "p=1", "can drive the risk"),
        (Contrary(), False, "subclass Contrary", "is consistent"),
        (make_pipeline(PCA(1), KNeighborsClassifier()), False, "earlier steps", "is consistent"),
        (make_pipeline(KBinsDiscretizer(), TreeClassifier()), True, "earlier steps", "can drive"),
    ],
)
def test_a_theorem_is_only_of_the_plain_learner(estimator, noisy, extra, plain):
    advice = advise(estimator, noisy=noisy)
    uncovered, rest = advice.summary.split("Of the plain learner:")
    assert advice.outcome == "silent"
    assert extra in uncovered
    assert plain in rest


@pytest.mark.parametrize(
    ("estimator", "claim"),
    [
        (KNeighborsRegressor(1), "active/remark-regression"),
        (NullifyingHistogramClassifier(), "active/example-9.1"),
    ],
)
def test_the_papers_other_counterexamples_are_cited(estimator, claim):
    advice = advise(estimator)
    assert (advice.outcome, advice.claims) == ("silent", {claim: str(expected_verdicts()[claim])})


def test_only_a_fully_grown_tree_is_likened_to_one_neighbour():
    assert "consistent if Σ p_i = ∞" in advise("tree", **CLEAN).summary
    assert "consistent" not in str(advise(DecisionTreeClassifier(max_depth=1), **CLEAN))


def test_a_dimension_that_was_not_given_is_pointed_out():
    assert "pass the dimension" in str(advise(HistogramClassifier(**FINE)))
    assert "pass the dimension" not in str(advise(HistogramClassifier(**FINE), dimension=1))


def test_the_shortfall_has_the_true_k():
    assert "needs 500 or more" in str(advise("knn", k=500, **CLEAN))


@pytest.mark.parametrize(
    ("family", "given", "too_small"),
    [
        ("histogram", {"h": "n^(-1/30)", "dimension": 13, "budget": 60}, True),
        ("histogram", {"h": "n^(-1/30)", "dimension": 13, "budget": 10**8}, False),
        ("histogram", {"h": "exp(-n)", "dimension": 10**6, "budget": 10**4}, True),
        ("histogram", {"h": "1/26"}, False),  # 26.9 of 200 labels are random
        ("histogram", {"h": "1/27"}, True),
        ("kernel", {"h": "1/52", "kernel": "box"}, False),
        ("knn", {"k": 13} | CLEAN, False),
        ("knn", {"k": 14} | CLEAN, True),
        ("knn", {"k": 14}, False),  # there is no theorem to fall short of
    ],
)
def test_a_budget_that_is_far_too_small_is_said_to_be(family, given, too_small):
    advice = advise(family, **given)
    assert advice.budget_too_small == too_small
    assert ("far too small" in " ".join([advice.summary, *advice.notes])) == too_small


def test_the_budget_facts_are_the_exact_sum_and_product():
    def miss(n):
        return math.prod(1 - Fraction(1, 2 * i) for i in range(1, n + 1))

    facts = advise("svm", p="1/i", budget=200, mass="1/2", level="0.05").facts
    assert facts.expected_random == pytest.approx(sum(1 / i for i in range(1, 201)), rel=1e-12)
    assert facts.miss_chance == pytest.approx(float(miss(200)), rel=1e-12)
    assert miss(facts.budget_needed) < Fraction(1, 20) <= miss(facts.budget_needed - 1)


def test_huge_budgets_agree_with_the_closed_form():
    # For p = 1/i the chance is Γ(n + 1 − q) / (Γ(n + 1)·Γ(1 − q)), which tends to n^−q / Γ(1 − q).
    facts = advise("svm", p="1/i", budget=10**12, mass=0.02).facts
    assert facts.expected_random == pytest.approx(math.log(1e12) + np.euler_gamma, rel=1e-6)
    assert facts.miss_chance == pytest.approx(1e12**-0.02 / math.gamma(0.98), rel=1e-6)
    needed = math.exp((math.log(20) - gammaln(0.98)) / 0.02)
    assert facts.budget_needed == pytest.approx(needed, rel=1e-4)
    assert "about 6.22e64" in str(facts)


def test_the_miss_chance_is_what_augment_gives():
    X, y = line(1000)
    misses = 0
    for seed in range(400):
        safe = augmented(leftmost, "1/sqrt(i)", seed)
        misses += safe(X, y, batch_size=20).max() < 900
    assert binomtest(misses, 400, advise("svm", budget=20).facts.miss_chance).pvalue > 1e-3


def test_the_ends_of_the_range():
    assert advise("svm", p="1/i^2").facts.budget_needed is None
    assert advise("svm", p=0).facts.miss_chance == 1
    facts = advise("svm", mass=1).facts
    assert (facts.miss_chance, facts.budget_needed) == (0, 1)


@pytest.mark.parametrize(
    ("family", "given", "message"),
    [
        ("boosting", {}, "family must be one of"),
        ("knn", {}, "k is needed"),
        (None, {}, "or an estimator with fit and predict, not None"),
        (SVC, {}, r"write SVC\(...\)"),
        (SVC(), {"k": 1}, "k has no use for an estimator"),
        (SVC(C=-1), {}, "C must be"),
        (RandomForestClassifier(min_samples_leaf="a"), {}, "min_samples_leaf must be"),
        (RandomForestClassifier(min_samples_leaf=2.5), {}, "min_samples_leaf must be"),
        (KNeighborsClassifier(None), {}, "n_neighbors must be"),
        ("knn", {"k": 1, "h": 0.1}, "h has no use"),
        ("kernel", FINE | {"kernel": "cosine"}, "kernel must be"),
        ("svm", {"mass": 0}, "mass"),
        ("svm", {"level": 1}, "level"),
        ("svm", {"budget": 0}, "budget"),
        ("svm", {"dimension": 0}, "dimension"),
        ("svm", {"noisy": "no"}, "noisy"),
        ("svm", {"p": "1 - i/10"}, "negative"),
        ("svm", {"p": "__import__('os')"}, "p"),
    ],
)
def test_a_wrong_call_is_refused(family, given, message):
    with pytest.raises(InputError, match=message):
        advise(family, **given)


def test_the_command(capsys):
    assert (
        main(["advise", "knn", "-k", "3", "--noise-free", "--budget", "1e3", "--format", "json"])
        == 0
    )
    document = json.loads(capsys.readouterr().out)
    validate(document, "advise")
    assert (document["outcome"], document["facts"]["budget"]) == ("applies", 1000)
    assert main(["advise", "knn", "-k", "1"]) == 0
    assert capsys.readouterr().out.startswith("Counterexample.")
    assert main(["advise", "sklearn.tree:DecisionTreeClassifier"]) == 0
    assert "fully grown tree" in capsys.readouterr().out
    assert main(["advise", "knn"]) == 2
    assert main(["advise", "sklearn.svm.SVC"]) == 2
    assert "MODULE:NAME" in capsys.readouterr().err


def test_the_attack_on_one_neighbour_needs_only_a_rate_that_tends_to_zero():
    assert advise("knn", k=1, p="1/i^2").outcome == "counterexample"
    assert advise("knn", k=1, p=0.1).outcome == "condition fails"


@pytest.mark.parametrize(("family", "given"), [setup[:2] for setup in SETUPS])
def test_no_guarantee_is_named_without_its_assumptions(family, given):
    advice = advise(family, **given)
    notes = " ".join(advice.notes)
    if advice.outcome == "applies" or "have a guarantee" in notes:
        assert "query synthesis" in notes
    if advice.outcome == "applies":
        assert ("continuous" if given.get("noisy", True) else "no noise") in advice.summary


def test_a_constant_rate_is_outside_the_paper_but_not_called_unsafe():
    advice = advise("histogram", **FINE, p=0.1)
    assert advice.outcome == "condition fails"
    assert "does not need that" in " ".join(advice.notes)
    assert "does not need that" not in " ".join(advise("histogram", **FINE).notes)
