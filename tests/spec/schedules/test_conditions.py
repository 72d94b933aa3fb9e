import math

import pytest

from learnlaws.spec import schedules
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.schedules.conditions import Answer, _or_undecided, never_rises
from tests.spec.messages import message, refusal

YES, NO, UNDECIDED = "yes", "no", "undecided"


@pytest.mark.parametrize(
    ("p", "falls", "falls_eventually", "diverges"),
    [
        ("1/i", YES, YES, YES),
        ("1/sqrt(i)", YES, YES, YES),
        ("min(1, 50/i)", YES, YES, YES),
        ("1/log(i)", YES, YES, YES),
        ("1/(n*log(n))", YES, YES, YES),
        ("1/(n*log(n+1))", YES, YES, YES),
        ("1/((n+2) log(n+2) log(log(n+2)))", YES, YES, YES),
        ("1/ceil(i/10)", YES, YES, YES),
        ("1/i + 1/i^2", YES, YES, YES),
        ("1/(n*log(n+1)^2)", YES, YES, NO),
        ("i^-1.000001", YES, YES, NO),
        ("0.999^i", YES, YES, NO),
        ("exp(-i/100)", YES, YES, NO),
        ("floor(100/i)", YES, YES, NO),
        ("max(0, 1 - i/100)", YES, YES, NO),
        (0, YES, YES, NO),
        (0.1, NO, NO, YES),
        ("max(0.01, 1/i)", NO, NO, YES),
        ("ceil(1/i)", NO, NO, YES),
        ("i", NO, NO, YES),
        ("log(n)/n", NO, YES, YES),
        ("i/(i^2 + 100)", NO, YES, YES),
        # It rises only from step 1000 on, further than any step that is compared.
        ("max(1/i, min(i/10^6, 100/i))", UNDECIDED, YES, YES),
        # It rises again and again, though never early.
        ("ceil(i/1000)/i^2", UNDECIDED, UNDECIDED, YES),
        ("log(i+1) - log(i)", UNDECIDED, UNDECIDED, UNDECIDED),
        ("exp(-sqrt(i))", UNDECIDED, UNDECIDED, UNDECIDED),
        ("2^-2^2^i", UNDECIDED, UNDECIDED, UNDECIDED),
        ("i^-(sqrt(2)*sqrt(2)/2)", YES, YES, UNDECIDED),
        (lambda i: 1 / i, UNDECIDED, UNDECIDED, UNDECIDED),
        (lambda i: i % 2, NO, UNDECIDED, UNDECIDED),
    ],
)
def test_the_conditions_on_p(p, falls, falls_eventually, diverges):
    assert schedules.falls_to_zero(p).outcome == falls
    assert schedules.falls_to_zero(p, eventually=True).outcome == falls_eventually
    assert schedules.sum_diverges(p).outcome == diverges


@pytest.mark.parametrize(
    ("k", "p", "grows", "negligible"),
    [
        (5, "1/i", NO, YES),
        (5, "1/i^2", NO, NO),
        ("log(n)", "1/i", YES, NO),
        ("ceil(sqrt(log(n)))", "1/i", YES, YES),
        ("floor(log(log(n)))", "1/i", YES, YES),
        ("log(log(n))", "1/(n*log(n))", YES, NO),
        ("sqrt(n)", "1/sqrt(i)", YES, NO),
        ("sqrt(n)/log(n)", "1/sqrt(i)", YES, YES),
        ("n", "i", YES, NO),  # p is clipped, so s_n is n
        ("1/n", "1/i", NO, YES),  # k is at least 1
        ("min(n, 1000)", "1/i", NO, YES),
        (math.isqrt, "1/i", UNDECIDED, UNDECIDED),
    ],
)
def test_the_conditions_on_k(k, p, grows, negligible):
    assert schedules.counts_grow(k).outcome == grows
    assert schedules.counts_are_negligible(k, p).outcome == negligible


@pytest.mark.parametrize(
    ("h", "p", "d", "shrinks", "fills"),
    [
        ("n^(-1/5)", "1/sqrt(i)", 2, YES, YES),
        ("n^(-1/4)", "1/sqrt(i)", 2, YES, NO),
        ("n^(-1/4)*log(n)", "1/sqrt(i)", 2, YES, YES),
        ("n^-0.01", "1/i", 1, YES, NO),
        ("log(n)^(-1/3)", "1/i", 2, YES, YES),
        ("log(n)^(-1/3)", "1/i", 3, YES, NO),
        (0.1, "1/i", 1000, NO, YES),
        (0.1, "1/i^2", 1, NO, NO),
        ("0.001/log(n)", 1, 10**6, YES, YES),
        ("n", 0, 1, NO, UNDECIDED),
    ],
)
def test_the_conditions_on_h(h, p, d, shrinks, fills):
    assert schedules.widths_shrink(h).outcome == shrinks
    assert schedules.cells_fill(h, p, d).outcome == fills


def test_an_answer_has_no_truth_value():
    assert message(TypeError, bool, schedules.sum_diverges(1)) == (
        "an answer may be undecided: compare its .outcome with 'yes' or 'no'"
    )


def test_each_answer_on_a_limit_gives_its_reason():
    for answer, text in [
        (schedules.tends_to_zero("i^-1.000001"), "yes: p_n behaves like n^-1.000001"),
        (schedules.tends_to_zero(p="i"), "no: p_n behaves like 1"),
        (schedules.sum_diverges("1/i"), "yes: s_n grows like log n"),
        (schedules.sum_diverges("1/i^2"), "no: p_n behaves like n^-2, whose sum converges"),
        (schedules.sum_diverges("i - i"), "undecided: p = i - i: its leading terms cancel"),
        (schedules.counts_grow("1/n"), "no: k_n behaves like 1"),
        (schedules.counts_are_negligible(1, 0), "no: s_n is bounded, and k_n is at least 1"),
        (schedules.counts_are_negligible(3, 1), "yes: k_n is bounded, and s_n grows like n"),
        (schedules.counts_are_negligible("n^2", 0.5), "no: k_n/s_n behaves like 2·n"),
        (schedules.widths_shrink("2/n"), "yes: h_n behaves like 2·n^-1"),
        (schedules.cells_fill("2/n", 0.5, 3), "no: h_n^d·s_n is of the order of n^-2"),
        (schedules.cells_fill(1, 0, 1), "no: h_n and s_n are both bounded"),
        (
            schedules.cells_fill("n", 0, 1),
            "undecided: h_n grows without bound, and s_n is bounded and may be 0",
        ),
    ]:
        assert str(answer) == text


def test_each_answer_on_rising_gives_its_reason():
    composed = "p is composed of monotone parts, and never rises"
    no_rule = "no rule shows that it never rises, and no rise was found"
    for p, eventually, text in [
        ("1/i", False, f"yes: {composed}"),
        ("1/i", True, f"yes: {composed} from step 64 on"),
        ("log(n)/n", False, "no: p rises from step 1 to step 2"),
        ("log(n)/n", True, "yes: p is monotone from some step on, and behaves like n^-1·log n"),
        ("i/9", True, "yes: p is 1 from some step on"),
        ("i/(i+1)", True, f"undecided: p = i/(i+1): {no_rule}"),
        ("floor(i/9)/i^2", True, f"undecided: p = floor(i/9)/i^2: {no_rule}"),
    ]:
        assert str(never_rises(p, eventually=eventually)) == text
    assert str(schedules.falls_to_zero("1/i")) == f"yes: p_n behaves like n^-1; {composed}"
    assert str(schedules.falls_to_zero("i/(i+1)")) == "no: p_n behaves like 1"
    assert str(schedules.falls_to_zero("i/(i^2+1)")) == f"undecided: p = i/(i^2+1): {no_rule}"
    assert schedules.falls_to_zero("1/i + 1/i - 2/i").outcome == UNDECIDED
    assert schedules.falls_to_zero("exp(-sqrt(i))") == schedules.tends_to_zero("exp(-sqrt(i))")


def test_the_first_64_pairs_of_steps_are_compared():
    assert never_rises(lambda i: i > 64).reason == "p rises from step 64 to step 65"
    assert never_rises(lambda i: i > 65).outcome == UNDECIDED


def test_the_rules_must_cover_every_step_that_comparing_left_in_doubt():
    """These start with several steps of 1/√2, and enclosures cannot show those equal."""
    assert never_rises("min(sqrt(0.5), 7/i)").outcome == YES
    assert never_rises("min(sqrt(0.5), 1/log(i))").outcome == UNDECIDED
    assert never_rises(lambda i: Enclosure(0.1 * (i > 1), 0.5)).outcome == UNDECIDED


def test_a_schedule_that_cannot_be_used_is_refused():
    negative = "p = 1 - i/10^6 is negative from some step on"
    assert refusal(schedules.sum_diverges, "1 - i/10^6") == negative
    assert refusal(never_rises, "1 - i/10^6") == negative
    assert refusal(never_rises, "1 - i/10^6", eventually=True) == negative
    assert refusal(never_rises, lambda i: 3 - i).endswith("is negative at step 4")
    assert refusal(schedules.widths_shrink, "0*n") == "h = 0*n is 0 from some step on"
    assert refusal(schedules.counts_are_negligible, 0, 0) == "k must be at least 1, not 0"
    assert refusal(schedules.cells_fill, 1, 1, 0) == "d must be at least 1, not 0"
    assert refusal(schedules.cells_fill, 1, 1, 10**7) == "d must be at most 1,000,000, not 10000000"
    for decide in (never_rises, schedules.falls_to_zero):
        assert refusal(decide, 1, eventually="no") == "eventually must be True or False, not 'no'"


def test_arithmetic_that_gives_out_leaves_a_question_undecided():
    @_or_undecided
    def divides(top, *, bottom):
        return Answer("yes", f"it is {top // bottom}")

    assert divides.__name__ == "divides"
    answers = [divides(6, bottom=3), divides(6, bottom=0)]
    assert [each.outcome for each in answers] == ["yes", "undecided"]
    assert answers[0].reason == "it is 2"
    assert "by zero" in answers[1].reason
