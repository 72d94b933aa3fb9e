"""Witnesses, tests and simulations, and how they add up to a verdict."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies as st
from scipy.stats import binom

from learnlaws import InputError
from learnlaws.proofs.kernel import (
    Claim,
    Enumeration,
    Int,
    MonteCarlo,
    Property,
    Real,
    Smt,
    Verdict,
    Witness,
    definition,
    given,
    informal,
    judge,
    without,
)
from learnlaws.proofs.kernel.evidence.monte_carlo import FALSE_ALARM, POWER
from learnlaws.spec.enclosure import sqrt
from learnlaws.spec.logic import divide, for_all
from tests.kernel.test_proofs import SMALL, above_one, assert_rejected, false_squares, judged

NUMBERS = Property({"n": st.integers(-5, 50)})


@pytest.mark.parametrize("verdict", Verdict)
def test_a_verdict_has_no_truth_value(verdict):
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(verdict)


def test_no_evidence_is_open():
    assert judged(above_one).missing == ("no evidence decides it",)


def test_a_witness_refutes_and_is_recorded_as_data():
    def halves(x: Real):
        return given(positive=x > 0).then(x * x >= x, square=x * x)

    judgement = judged(halves, Witness(x=Fraction(1, 2)))
    assert judgement.verdict is Verdict.REFUTED
    assert judgement.evidence[0].witness == {
        "instance": {"x": "1/2"},
        "computed": {"square": "1/4"},
    }


@pytest.mark.parametrize(
    ("n", "complaint"),
    [
        (2, "does not replay"),
        (0, "breaks the hypothesis 'positive'"),
        (1.0, "no float"),
        (Fraction(1, 2), "expected an integer"),
    ],
)
def test_a_bad_witness_refutes_nothing(n, complaint):
    assert_rejected(judged(false_squares, Witness(n=n)), complaint)


def test_overlapping_enclosures_refute_nothing():
    def roots_square_back(n: Int):
        return given().then(sqrt(n) * sqrt(n) != n)

    assert judged(roots_square_back, Witness(n=2)).verdict is Verdict.OPEN


def test_a_witness_must_meet_a_hypothesis_about_all_n():
    def bounded(c: Int):
        return given(below=for_all(1, None, lambda i: divide(c, i) <= 2)).then(c < 2)

    assert judged(bounded, Witness(c=2)).verdict is Verdict.REFUTED
    assert_rejected(judged(bounded, Witness(c=3)), "breaks the hypothesis")


def test_a_refutation_from_a_lemma_that_is_only_checked_is_open():
    lemma = Claim("lemma", "Squares grow.", above_one, evidence=[SMALL])
    claim = Claim("test", "False.", false_squares)
    Witness(n=1).refutes(claim)(lambda by: by.use(lemma, 2))
    assert judge(claim).verdict is Verdict.OPEN


def test_an_enumeration_is_checked_and_counts_only_cases_that_meet_the_hypotheses():
    judgement = judged(above_one, SMALL)
    assert (judgement.verdict, judgement.evidence[0].facts) == (Verdict.CHECKED, {"cases": 3})


def test_a_thorough_enumeration_goes_further():
    further = Enumeration(SMALL.cases, over="n below {}", up_to=5, thorough=9)
    claim = Claim("test", "Squares grow.", above_one, evidence=[further])
    assert judge(claim, thorough=True).evidence[0].summary == "holds on 7 cases: n below 9"


@pytest.mark.parametrize(
    "evidence",
    [
        Enumeration(lambda _: [], over="nothing", up_to=3),
        Enumeration(lambda _: [{"n": 0}], over="one idle case", up_to=3),
        Property({"n": st.integers(-9, 0)}),
    ],
)
def test_evidence_that_tried_nothing_is_an_error(evidence):
    assert_rejected(judged(above_one, evidence), "no case met the hypotheses")


@pytest.mark.parametrize("evidence", [SMALL, NUMBERS])
def test_a_search_refutes_with_the_smallest_case(evidence):
    judgement = judged(false_squares, evidence)
    assert judgement.verdict is Verdict.REFUTED
    assert judgement.evidence[0].witness["instance"] == {"n": 1}


def test_hypothesis_only_supports():
    assert judged(above_one, NUMBERS).verdict is Verdict.SUPPORTED


def test_evidence_that_raises_outweighs_a_proof():
    broken = Enumeration(lambda _: 1 / 0, over="nothing", up_to=1)
    assert_rejected(judged(above_one, Smt(without("large")), broken), "ZeroDivisionError")


def test_a_conclusion_that_is_merely_truthy_is_an_error():
    assert_rejected(judged(lambda n: given().then([n]), SMALL), "must be true or false")


def test_evidence_on_both_sides_is_an_error():
    lucky = Enumeration(lambda _: [{"n": 2}], over="one case", up_to=1)
    assert_rejected(judged(false_squares, lucky, Witness(n=1)), "both for it and against it")


PROVED = Claim("proved", "True.", above_one, evidence=[Smt(without("large"))])
CHECKED = Claim("checked", "True.", above_one, evidence=[SMALL], expected=Verdict.CHECKED)
REFUTED = Claim(
    "refuted", "False.", false_squares, evidence=[Witness(n=1)], expected=Verdict.REFUTED
)
OPEN = Claim("open", "Unknown.", expected=Verdict.OPEN)


@pytest.mark.parametrize(
    ("parts", "verdict"),
    [
        ([PROVED], "proved"),
        ([PROVED, CHECKED], "checked"),
        ([PROVED, OPEN], "open"),
        ([OPEN, PROVED, REFUTED], "refuted"),
        ([PROVED, informal("aside", "An aside.")], "open"),
    ],
)
def test_a_result_is_as_strong_as_its_weakest_part(parts, verdict):
    assert judge(Claim("whole", "All of it.", parts=parts)).verdict is Verdict(verdict)


@pytest.mark.parametrize(
    ("statement", "evidence", "verdict"),
    [
        (above_one, [NUMBERS], "defined"),
        (above_one, [], "open"),
        (false_squares, [NUMBERS], "refuted"),
    ],
)
def test_a_definition_needs_an_implementation_that_agrees(statement, evidence, verdict):
    defined = definition("test", "A definition.", evidence=evidence)(statement)
    assert judge(defined).verdict is Verdict(verdict)


@pytest.mark.parametrize(
    "details", [{"id": "a b"}, {"finding": "wrong"}, {"finding": "gap"}, {"repairs": "one/id"}]
)
def test_a_malformed_claim_is_refused(details):
    with pytest.raises(InputError):
        Claim(**{"id": "test", "says": "A claim.", **details})


def coin(chance):
    return lambda rng, runs: rng.random(runs) < chance


def simulated(sample, runs=2000, **test):
    return judged(None, MonteCarlo("the mean", sample, runs=runs, **test))


@pytest.mark.parametrize(
    ("test", "verdict"),
    [
        ({"at_most": 0.5}, "supported"),
        ({"at_least": 0.5, "at_most": 0.5}, "supported"),
        ({"at_most": 0.3}, "open"),
        ({"at_least": 0.7}, "open"),
        ({"at_most": 0.5, "control": ("a bent coin", coin(0.8))}, "supported"),
        ({"at_most": 0.5, "control": ("the same coin", coin(0.5))}, "open"),
    ],
)
def test_a_simulation_supports_or_leaves_open(test, verdict):
    assert simulated(coin(0.5), **test).verdict is Verdict(verdict)


def test_a_failed_simulation_outweighs_other_support():
    failed = MonteCarlo("the mean", coin(0.9), runs=2000, at_most=0.5)
    assert judged(above_one, SMALL, failed).verdict is Verdict.OPEN


@pytest.mark.parametrize(
    ("sample", "test", "complaint"),
    [
        (coin(0.5), {"at_most": 1}, "could fail"),
        (coin(0.5), {"at_most": 0.5, "runs": 5}, "could fail"),
        (coin(0.5), {}, "must test"),
        (lambda _, runs: np.full(runs, np.nan), {"at_most": 0.5}, "must give"),
        (lambda _, runs: np.full(runs, -1), {"at_most": 0.5}, "must give"),
        (lambda _, runs: [0], {"at_most": 0.5}, "must give"),
    ],
)
def test_a_simulation_that_shows_nothing_is_an_error(sample, test, complaint):
    assert_rejected(simulated(sample, **test), complaint)


def test_the_stated_error_rates_hold_for_a_coin():
    runs = 200

    def with_heads(heads):
        return simulated(lambda *_: np.arange(runs) < heads, runs=runs, at_most=0.4)

    rejected = next(heads for heads in range(80, runs) if with_heads(heads).verdict is Verdict.OPEN)
    effect = with_heads(0).evidence[0].facts["detectable_effect"]
    assert binom.sf(rejected - 1, runs, 0.4) <= FALSE_ALARM
    assert binom.sf(rejected - 1, runs, 0.4 + effect) >= POWER
