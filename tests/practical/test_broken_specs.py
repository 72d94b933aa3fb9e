"""A proof never restates a definition, so a fault in a spec must break the proof itself."""

from dataclasses import replace

import pytest

from learnlaws.proofs.kernel import Verdict, judge
from learnlaws.proofs.practical import naive_bayes, results, slack, theorem_1
from learnlaws.spec.logic import choose, entry
from learnlaws.spec.practical import algorithms, linear
from learnlaws.spec.practical.cases import hypothetical
from tests.kernel.samples import derivation_of


def proof_fails(claim):
    outcome = derivation_of(claim)
    return outcome.method == "smt" and "does not follow" in outcome.summary


@pytest.mark.parametrize(
    ("wrong", "claim"),
    [
        (lambda margin: choose(margin >= 0, 0, 1 - margin), slack.optimal_slack_is_feasible),
        (lambda margin: 1 - margin, slack.optimal_slack_is_feasible),
        (lambda margin: abs(1 - margin), slack.optimal_slack_is_least),
    ],
)
def test_a_wrong_optimal_slack_breaks_a_proof(monkeypatch, wrong, claim):
    assert not proof_fails(claim)
    monkeypatch.setattr(linear, "optimal_slack", wrong)
    assert proof_fails(claim)


def test_the_lemma_falls_with_its_statements(monkeypatch):
    monkeypatch.setattr(linear, "optimal_slack", lambda margin: abs(1 - margin))
    assert judge(results.svm_and_svm_star_are_equivalent).verdict is Verdict.REFUTED


def test_a_signed_inconsistency_breaks_the_instances(monkeypatch):
    signed = lambda case, others: case.y - algorithms.mean_feedback(others)  # noqa: E731
    monkeypatch.setattr(algorithms, "distance_from_mean", signed)
    assert proof_fails(results.smoothing_is_practical)


@pytest.mark.parametrize(
    "change",
    [
        {"counterparts": lambda case, f, sample: [replace(case, y=f(case.x))]},
        {"counterparts": lambda case, f, sample: [replace(hypothetical(f, case.x), x=(0,))]},
    ],
    ids=["same side", "off the graph"],
)
def test_misplaced_counterparts_break_an_instance_whose_total_is_right(monkeypatch, change):
    svm = algorithms.svm
    monkeypatch.setattr(algorithms, "svm", lambda w: replace(svm(w), **change))
    assert proof_fails(theorem_1.svm_star_is_practical)


def test_a_falling_total_breaks_an_instance_whose_minimisers_are_right(monkeypatch):
    smoothing = algorithms.smoothing

    def total(mu, h, sample):
        return choose(entry(mu, 0) == 3, 1, entry(mu, 0))

    monkeypatch.setattr(algorithms, "smoothing", lambda *at: replace(smoothing(*at), total=total))
    assert proof_fails(results.smoothing_is_practical)


def test_a_wrong_divisor_breaks_the_repair_of_section_7(monkeypatch):
    power = algorithms.power
    monkeypatch.setattr(algorithms, "power", lambda base, n: power(base, n + 1))
    assert proof_fails(naive_bayes.the_corrected_learner_is_bayes)
