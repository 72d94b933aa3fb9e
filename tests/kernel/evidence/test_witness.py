"""Refutation by one stored instance."""

from fractions import Fraction

import pytest

from learnlaws.proofs.kernel import Int, Real, Verdict, Witness, given
from learnlaws.proofs.kernel.claims import Outcome, Unsound
from learnlaws.spec.enclosure import sqrt
from learnlaws.spec.logic import divide, for_all
from tests.kernel.samples import (
    SMALL,
    above_one,
    assert_rejected,
    assert_unproved,
    claimed,
    examined,
    false_squares,
    judged,
    judged_as_it_stands,
)
from tests.spec.messages import message


def test_a_witness_refutes_and_is_recorded_as_data():
    def halves(x: Real):
        return given(positive=x > 0).then(x * x >= x, square=x * x)

    assert examined(halves, Witness(x=Fraction(1, 2))) == Outcome(
        "witness",
        Verdict.REFUTED,
        "every hypothesis holds on the witness, and the conclusion fails",
        witness={"instance": {"x": "1/2"}, "computed": {"square": "1/4"}},
    )


@pytest.mark.parametrize(
    ("n", "text"),
    [
        (2, "the witness does not replay: the conclusion holds on it"),
        (0, "the witness breaks the hypothesis 'positive'"),
        ([lambda: 1], "a witness is exact data, so it holds no function: use `Listed`"),
    ],
)
def test_a_bad_witness_refutes_nothing(n, text):
    assert message(Unsound, examined, false_squares, Witness(n=n)) == text


def test_a_witness_is_exact_and_of_its_sort():
    assert_rejected(judged(false_squares, Witness(n=1.0)), "not 1.0")
    assert_rejected(judged(lambda n: given().then(1 / n * n != 1), Witness(n=2)), "may be rounding")
    assert_rejected(judged(false_squares, Witness(n=Fraction(1, 2))), "expected an integer")


def test_overlapping_enclosures_refute_nothing():
    def roots_square_back(n: Int):
        return given().then(sqrt(n) * sqrt(n) != n)

    assert judged(roots_square_back, Witness(n=2)).verdict is Verdict.OPEN


def test_a_witness_must_meet_a_hypothesis_about_all_n():
    def bounded(c: Int):
        return given(below=for_all(1, None, lambda i: divide(c, i) <= 2)).then(c < 2)

    assert judged(bounded, Witness(c=2)).verdict is Verdict.REFUTED
    assert_rejected(judged(bounded, Witness(c=3)), "breaks the hypothesis")


def refuted_by_steps(steps, n):
    claim = claimed(false_squares)
    Witness(n=n).refutes(claim)(steps)
    return judged_as_it_stands(claim)


def test_steps_derive_that_the_hypotheses_hold_and_the_conclusion_fails():
    seen = []
    [outcome] = refuted_by_steps(lambda by, n: seen.append(n), n=1).evidence
    assert (outcome.verdict, seen) == (Verdict.REFUTED, [1])
    assert outcome.facts["solvers"] == ["z3"]
    for n in (0, 2):
        assert_unproved(refuted_by_steps(lambda by: None, n))


def test_a_refutation_from_a_lemma_that_is_only_checked_is_open():
    lemma = claimed(above_one, SMALL)
    assert_unproved(refuted_by_steps(lambda by: by.use(lemma, 2), n=1), "which is checked")


def test_steps_refute_nothing_that_is_undefined():
    def inverts(n: Int):
        return given().then(divide(n, n) == 1)

    Witness(n=0).refutes(claim := claimed(inverts))(lambda by: None)
    assert_rejected(judged_as_it_stands(claim), "`divide` by 0")
