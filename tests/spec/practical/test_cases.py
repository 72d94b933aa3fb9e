from dataclasses import replace
from fractions import Fraction as F

from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.practical.cases import (
    Case,
    Constant,
    hypothetical,
    is_genuine,
    listed,
    observation,
    observations,
    observations_in,
)
from tests.spec.messages import assert_refusals


def three_rows():
    return Sample([[1, 2], [3, 4], [5, 6]], [10, 20, 60], [3, 2, 1])


def test_a_hypothetical_case_lies_on_the_graph_and_has_no_row():
    case = hypothetical(sum, [0.5, 2])
    assert (case, case.is_observation) == (Case((F(1, 2), 2), F(5, 2)), False)
    assert hypothetical(sum, [7, 8], 1) == Case((8,), 8, feature=1)
    assert hypothetical(Constant("wet"), ["fog"]) == Case(("fog",), "wet")


def test_a_hypothesis_that_gives_a_float_is_read_exactly():
    assert 1 - hypothetical(Constant(0.1), [0]).y == 1 - F(0.1)


def test_an_observation_carries_its_row_and_weight():
    case = observation(three_rows(), 0)
    assert (case, case.is_observation) == (Case((1, 2), 10, row=0, weight=3), True)
    assert observation(three_rows(), 1, 1) == Case((4,), 20, row=1, weight=2, feature=1)


def test_observations_are_picked_by_a_condition_or_a_list():
    sample = three_rows()
    assert [case.row for case in observations(sample)] == [0, 1, 2]
    assert [case.x for case in observations(sample, lambda row: row != 1, 1)] == [(2,), (6,)]
    assert [case.y for case in observations_in(sample, (2, 0, 2))] == [60, 10, 60]


def test_totals_and_means_weigh_the_included_cases():
    cases = observations(three_rows(), lambda row: row != 1)
    assert cases.total(lambda case: case.y) == 3 * 10 + 60
    assert cases.mean(lambda case: case.y) == F(90, 4)
    assert listed([]).mean(lambda case: case.y) == 0


def test_any_collection_of_cases_can_be_listed():
    cases = observations(three_rows())
    assert listed(cases) is cases
    assert list(listed(iter(cases))) == list(cases)


def test_a_genuine_case_is_where_its_origin_says():
    sample = three_rows()
    seen = observation(sample, 0)
    for case in (seen, observation(sample, 2, 1), Case((7, 8), 15)):
        assert is_genuine(case, sum, sample)
    for change in [
        {"row": None},
        {"row": 1},
        {"y": 11},
        {"x": (0, 2)},
        {"x": (1, 0)},
        {"x": (1, 2, 3)},
        {"x": (), "y": 0, "row": 3},
        {"x": (), "y": 0, "row": -1},
    ]:
        assert not is_genuine(replace(seen, **change), sum, sample)


def test_a_wrong_call_names_its_cause():
    sample, no_cases = three_rows(), "baseline and counterparts must give lists of Case, not "
    assert_refusals(
        [
            (no_cases + "3", lambda: listed(3)),
            (no_cases + "[(1, 0)]", lambda: listed([(1, 0)])),
            ("f must be a function of (x), not 3", lambda: hypothetical(3, [0])),
            ("x must be a sequence, not 0", lambda: hypothetical(sum, 0)),
            ("f(x) must be a number, not None", lambda: hypothetical(lambda x: None, [0])),
            ("feature must be at most 0, not 1", lambda: hypothetical(sum, [0], 1)),
            ("feature must be at most 1, not 2", lambda: observations(sample, feature=2)),
            ("sample must be a Sample, not []", lambda: observations([])),
            ("where must be a function of (row), not [0]", lambda: observations(sample, [0])),
        ]
    )
