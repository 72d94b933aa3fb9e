import json
import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.special import gammaln
from scipy.stats import binomtest

from learnlaws import InputError, advise
from learnlaws.cli.main import main
from learnlaws.practice.advice import advising
from learnlaws.practice.augmentation.wrapping import augmented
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
    ("svm", {}, "silent", None),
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


def test_pool_users_are_told_that_the_theorems_are_for_synthesis():
    assert "query synthesis" in " ".join(advise("histogram", **FINE).notes)
    assert "query synthesis" not in " ".join(advise("histogram", **FINE, setting="synthesis").notes)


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
    assert main(["advise", "knn"]) == 2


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
        assert ("features are bounded" in notes) == ("h" in given)


def test_a_constant_rate_is_outside_the_paper_but_not_called_unsafe():
    advice = advise("histogram", **FINE, p=0.1)
    assert advice.outcome == "condition fails"
    assert "does not need that" in " ".join(advice.notes)
    assert "does not need that" not in " ".join(advise("histogram", **FINE).notes)
