import math
from dataclasses import replace
from fractions import Fraction as F

from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.practical import algorithms
from learnlaws.spec.practical.cases import Case, Constant, hypothetical, observation, observations
from learnlaws.spec.practical.conformance import Violation, are_opposite, is_raised, violations
from tests.spec.messages import assert_refusals

ONE = Constant(1)


def three_rows():
    return Sample([[0], [1], [4]], [1, 3, 7])


def broken(learner, sample=None, **changes):
    """What the changed learner violates at the hypothesis 1."""
    found = violations(replace(learner, **changes), sample or three_rows(), [ONE])
    assert all(violation.hypothesis == ONE for violation in found)
    return [(violation.rule, violation.message) for violation in found]


def smoothing():
    return algorithms.smoothing([1], observations)


def test_opposite_cases_are_genuine_and_of_different_origin():
    sample = three_rows()
    seen, guessed = observation(sample, 0), hypothetical(ONE, [0])
    assert (seen.x, seen.y) == (guessed.x, guessed.y)
    for case, other in [(seen, guessed), (guessed, seen)]:
        assert are_opposite(case, other, ONE, sample)
        assert not are_opposite(case, case, ONE, sample)
        assert not are_opposite(replace(case, y=5), other, ONE, sample)
        assert not are_opposite(case, replace(other, y=5), ONE, sample)


def test_raised_inconsistencies_are_nowhere_lower_and_nowhere_negative():
    assert is_raised((0, 2), (0, 3))
    for lower, higher in [((1, 2), (0, 3)), ((1, 2), (2, 1)), ((-1, 2), (0, 3)), ((0,), (0, 3))]:
        assert not is_raised(lower, higher)


def test_a_learner_that_meets_the_definition_has_no_violation():
    assert broken(smoothing()) == broken(algorithms.erm()) == []
    assert broken(algorithms.erm(), baseline=lambda f, T: [], total=lambda mu, f, T: 0) == []


def test_each_hypothesis_and_each_rule_is_reported_once():
    learner = replace(
        algorithms.k_nearest([1], 1),
        counterparts=lambda case, h, T: [case, case],
        inconsistency=lambda case, others: case.y - 1,
        total=lambda mu, h, T: -mu[0],
    )
    found = violations(learner, Sample([[0]], [0]))
    assert [(each.hypothesis.value, each.rule) for each in found] == [
        (0, "opposite-sides"),
        (0, "not-negative"),
        (0, "monotone"),
        (1, "opposite-sides"),
        (1, "monotone"),
    ]
    assert found[1] == Violation("not-negative", Constant(0), f"μ is -1 at {Case((1,), 0)}")


def test_a_misplaced_case_is_named():
    query, invented, off_graph = Case((1,), 1), Case((1,), 7, row=1), Case((1,), 5)
    for change, message in [
        ({"counterparts": lambda *_: [invented]}, f"{invented} is not in the training set"),
        ({"baseline": lambda *_: [off_graph]}, f"{off_graph} is not on the graph of f"),
        (
            {"counterparts": lambda *_: [query]},
            f"{query} and its counterpart {query} come from the same side",
        ),
        (
            {"baseline": lambda h, T: [query, *observations(T)], "total": lambda mu, h, T: sum(mu)},
            "the baseline cases mix observations with hypothetical cases",
        ),
    ]:
        assert broken(smoothing(), **change) == [("opposite-sides", message)]


def test_an_inconsistency_that_is_no_number_is_reported():
    found = broken(smoothing(), inconsistency=lambda *_: math.nan)
    assert found == [("not-negative", f"μ is nan at {Case((1,), 1)}")]


def test_monotony_is_probed_from_the_learners_own_values_from_zero_and_from_one():
    """The learner's own μ is 8/3. Each total dips at one place, which only one probe reaches."""
    for start in (F(8, 3), 0, 1):
        for rise in (F(1, 1024), F(1, 2), 1, 1024):
            found = broken(smoothing(), total=lambda mu, h, T, at=start + rise: -(mu[0] == at))
            message = f"Λ falls from 0 to -1 when μ rises by {rise} at baseline case 0"
            assert found == [("monotone", message)]


def test_a_total_may_fall_in_one_case_alone_or_only_in_all_together():
    for total, fall, where in [
        (
            lambda mu, f, T: f.value * T.size + mu[0] - 1024 * mu[2],
            "-6141 to -6142",
            "baseline case 2",
        ),
        (lambda mu, f, T: -all(mu) * (mu[1] > 2), "0 to -1", "every case"),
    ]:
        message = f"Λ falls from {fall} when μ rises by 1/1024 at {where}"
        assert broken(algorithms.erm(), total=total) == [("monotone", message)]


def test_at_most_fifty_cases_are_raised_alone_and_they_are_spread_evenly():
    for size, stride in [(2, 1), (50, 1), (51, 2)]:
        alone = set()

        def total(mu, f, sample, alone=alone):
            if mu.count(1024) == 1:
                alone.add(mu.index(1024))
            return 0

        assert broken(algorithms.erm(), Sample([[0]] * size, [1] * size), total=total) == []
        assert alone == set(range(0, size, stride))


def test_a_total_need_not_be_defined_at_zero():
    sample = Sample([[0]], [3])
    for rising in (math.log, lambda mu: -1 / mu):
        assert broken(smoothing(), sample, total=lambda mu, f, T, g=rising: g(mu[0])) == []
        [(rule, _)] = broken(smoothing(), sample, total=lambda mu, f, T, g=rising: -g(mu[0]))
        assert rule == "monotone"


def test_a_fall_below_zero_is_no_fault_of_the_total():
    found = broken(smoothing(), inconsistency=lambda *_: -5, total=lambda mu, h, T: mu[0] ** 2)
    assert [rule for rule, _ in found] == ["not-negative"]


def test_only_a_learner_can_be_tested():
    message = "learner must be a PracticalLearner, not 3"
    assert_refusals([(message, lambda: violations(3, three_rows()))])
