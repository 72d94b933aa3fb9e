"""Enumerations and generated cases."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import strategies as st

from learnlaws.proofs.kernel import Claim, Enumeration, Int, Property, Verdict, given
from learnlaws.proofs.kernel.claims import Outcome, Unsound
from learnlaws.spec.logic import divide
from tests.kernel.samples import (
    SMALL,
    above_one,
    assert_rejected,
    examined,
    judged,
    numbers,
    odd_numbers,
)
from tests.spec.messages import message, refusal

NUMBERS = Property({"n": st.integers(-5, 50)}, cases=20)


def test_an_enumeration_is_checked_and_counts_only_cases_that_meet_the_hypotheses():
    assert examined(above_one, SMALL) == Outcome(
        "enumeration", Verdict.CHECKED, "holds on 3 cases: n below 5", {"cases": 3}
    )


@pytest.mark.parametrize(
    ("further", "thorough", "bound"), [(9, False, 5), (9, True, 9), (3, True, 5), (None, True, 5)]
)
def test_a_thorough_enumeration_goes_further_and_never_less_far(further, thorough, bound):
    outcome = examined(above_one, replace(SMALL, thorough=further), thorough=thorough)
    assert outcome.summary == f"holds on {bound - 2} cases: n below {bound}"


def test_a_bound_of_zero_stays_zero():
    up_to_zero = Enumeration(lambda end: [{"n": 2}], over="to {}", up_to=0)
    assert examined(above_one, up_to_zero, thorough=True).summary == "holds on 1 case: to 0"


def test_an_enumeration_refutes_with_its_first_counterexample():
    def small(n: Int):
        return given(positive=n > 0).then(n < 2, double=2 * n)

    assert examined(small, SMALL) == Outcome(
        "enumeration",
        Verdict.REFUTED,
        "the first counterexample among n below 5",
        {"cases": 2},
        {"instance": {"n": 2}, "computed": {"double": 4}},
    )


@pytest.mark.parametrize(
    "evidence",
    [
        Enumeration(lambda _: [], over="nothing", up_to=3),
        Enumeration(lambda _: [{"n": 0}], over="one idle case", up_to=3),
        Property({"n": st.integers(-9, 0)}, cases=3),
    ],
)
def test_evidence_that_tried_nothing_is_an_error(evidence):
    assert message(Unsound, examined, above_one, evidence) == "no case met the hypotheses"


def test_a_case_is_of_its_sort_and_changes_no_constant():
    for case, complaint in [({"n": Fraction(2)}, "an integer"), ({"n": 2, "first": 1}, "'first'")]:
        one = Enumeration(lambda _, case=case: [case], over="one", up_to=1)
        assert complaint in message(TypeError, examined, odd_numbers, one)


def test_a_conclusion_that_is_merely_truthy_is_an_error():
    assert_rejected(judged(lambda n: given().then([n]), SMALL), "must be true or false")


@pytest.mark.parametrize(("thorough", "cases"), [(False, 2), (True, 20)])
def test_hypothesis_only_supports(thorough, cases):
    evidence = Property(st.integers(2, 10**6).map(lambda n: {"n": n}), cases=2)
    assert examined(above_one, evidence, thorough=thorough) == Outcome(
        "hypothesis", Verdict.SUPPORTED, f"holds on {cases} generated cases", {"cases": cases}
    )


def test_hypothesis_refutes_with_the_smallest_case():
    outcome = examined(lambda n: given().then(n < 7), NUMBERS)
    assert (outcome.method, outcome.verdict) == ("hypothesis", Verdict.REFUTED)
    assert outcome.summary == "Hypothesis found a counterexample"
    assert outcome.witness["instance"] == {"n": 7}


def test_the_cases_depend_on_the_claims_id_alone():
    def drawn(id):
        seen = []
        said = Claim(id, "True.", lambda n: given().then(seen.append(n) is None))
        Property({"n": st.integers(0, 10**9)}, cases=3).examine(said, False)
        return seen

    assert drawn("a") == drawn("a") != drawn("b")


def test_a_property_tries_at_least_one_case():
    assert refusal(Property, {}, cases=0) == "cases must be at least 1, not 0"
    assert Property({}, cases=1).cases == 1


def test_cases_that_round_are_checked_only_for_an_implementation():
    def third(n):
        return given().then(n / 3 <= n)

    line = f"{__file__}:{third.__code__.co_firstlineno + 1}"
    assert examined(third, SMALL).summary == (
        f"holds on 5 cases: n below 5, but {line}: 0.0 is not exact"
    )
    assert examined(third, SMALL, kind="definition").verdict is Verdict.CHECKED


def test_rounding_refutes_only_an_implementation():
    def tenth(n):
        return given().then(n * 0.1 == divide(n, 10))

    assert "may be rounding" in message(Unsound, examined, tenth, numbers(1))
    assert examined(tenth, numbers(1), kind="definition").verdict is Verdict.REFUTED
