"""The scale of verdicts."""

import itertools

from learnlaws.proofs.kernel import Verdict
from learnlaws.proofs.kernel.verdicts import strongest, weakest
from tests.spec.messages import message

SCALE = [Verdict(word) for word in ("open", "supported", "checked", "reduced", "proved")]


def test_a_verdict_has_no_truth_value():
    for verdict in Verdict:
        assert message(TypeError, bool, verdict) == (
            f"a verdict is neither true nor false: compare it, as in `is Verdict.{verdict.name}`"
        )


def test_a_verdict_prints_as_its_word():
    assert (str(Verdict.PROVED), repr(Verdict.PROVED)) == ("proved", "Verdict.PROVED")


def test_the_scale_runs_from_open_to_proved():
    for lower, higher in itertools.combinations(SCALE, 2):
        assert weakest([higher, lower]) is lower
        assert strongest([lower, higher]) is higher
    assert strongest([]) is Verdict.OPEN


def test_a_verdict_off_the_scale_lends_no_support():
    assert {verdict for verdict in Verdict if verdict.in_favour} == set(SCALE[1:])
    for verdict in (Verdict.REFUTED, Verdict.DEFINED, Verdict.INFORMAL):
        assert weakest([verdict, Verdict.PROVED]) is strongest([verdict]) is Verdict.OPEN
