from fractions import Fraction as F

import pytest

from learnlaws.spec.active.conditions import Trend, histogram, kernel, locality_trends, nearest
from learnlaws.spec.enclosure import Enclosure
from tests.spec.messages import refusal

SIZES = (1, 4, 16)
LINE = range(13)


def trends(w, **changes):
    return locality_trends(w, **{"p": 1, "support": LINE, "sizes": SIZES, "queries": [0]} | changes)


def failing(w, **changes):
    outcomes = {item: trend.outcome for item, trend in trends(w, **changes).items()}
    return {item: outcome for item, outcome in outcomes.items() if outcome != "supported"}


def step(widths=(8, 4, 2), heights=(1, 1, 1), start=0):
    """At each size in turn, a weight of this height on [start, start + width], wherever x is."""

    def w(n, x, y):
        at = SIZES.index(n)
        return heights[at] if start <= y[0] <= start + widths[at] else 0

    return w


def test_each_item_reports_its_quantity_at_each_size():
    found = trends(step(heights=(3, 2, 1), start=1), p=0.5, queries=[1, 0])
    sums = pytest.approx((0.5 * 27 / 13, 2 * 10 / 13, 8 * 3 / 13))
    assert found == {
        "2": Trend("supported", "diam supp", (8, 4, 2), (1,)),
        "2 repaired": Trend("supported", "diam (supp ∪ {x})", (8, 4, 2), (1,)),
        "3": Trend("supported", "max w", (3, 2, 1), (1,)),
        "4": Trend("supported", "s_n·E w", sums, (1,)),
    }


def test_the_sums_run_over_the_steps_up_to_each_size_and_no_further():
    """p_i is 15/16, 14/16, ..., 0, and negative after the last size."""
    found = trends(step((12,) * 3), p=lambda i: 1 - i / 16)
    assert found["4"].values == (15 / 16, 54 / 16, 120 / 16)


def test_the_first_query_in_doubt_is_the_one_shown():
    found = trends(step(), queries=[0, 12, 11])["2 repaired"]
    assert found == Trend("doubtful", "diam (supp ∪ {x})", (12, 12, 12), (12,))


def test_a_trend_prints_three_digits():
    trend = Trend("doubtful", "max w", (1 / 3, 2.0), (F(1, 2), F(2, 3)))
    assert str(trend) == "doubtful: max w is 0.333, 2 at x = 0.5, 0.667"


def test_a_diameter_must_end_lowest_and_fall_by_more_than_the_factor():
    for widths in [(8, 4, 2), (8, 9, 5), (2, 2, 1), (0, 0, 0), (1, 5, 0)]:
        assert trends(step(widths))["2"].outcome == "supported", widths
    for widths in [(6, 5, 4), (8, 2, 2), (8, 1, 2), (2, 4, 2), (0, 1, 2), (0, 4, 2)]:
        assert trends(step(widths))["2"].outcome == "doubtful", widths


def test_a_bounded_weight_rises_by_no_more_than_the_factor():
    assert failing(step(heights=(2, 9, 3))) == {"4": "doubtful"}
    assert failing(step(heights=(2, 2, 3.5))) == {"3": "doubtful"}


def test_a_sum_must_end_highest_and_rise_by_more_than_the_factor():
    def outcome(*sums):
        heights = [F(total, n) for total, n in zip(sums, SIZES, strict=True)]
        return trends(step((12,) * 3, heights))["4"].outcome

    assert outcome(4, 5, 7) == outcome(4, 1, 7) == outcome(0, 0, 1) == "supported"
    assert outcome(4, 5, 6) == outcome(4, 7, 7) == outcome(4, 8, 7) == "doubtful"


def test_the_papers_windows_pass_and_a_gaussian_has_no_shrinking_support():
    assert failing(histogram("8/sqrt(n)")) == failing(kernel("8/sqrt(n)")) == {}
    assert failing(kernel("8/sqrt(n)", "gaussian")) == {"2": "doubtful", "2 repaired": "doubtful"}


def test_a_bounded_weight_fails_item_4_under_a_summable_schedule_however_slow():
    found = trends(step((12,) * 3), p="i^-1.05")["4"]
    assert found.values[-1] > 1.5 * found.values[0]
    assert found.outcome == "doubtful"
    assert failing(step(heights=SIZES), p="i^-1.05") == {"3": "doubtful"}
    assert failing(step(), p=lambda i: 1) == {}


def test_a_window_that_ends_as_one_point_leaves_item_4_unresolved():
    assert failing(step((2, 1, 0))) == {"4": "unresolved"}
    assert failing(step((2, 0, 1))) == {"2": "doubtful", "2 repaired": "doubtful"}
    assert failing(step((12, 12, 0))) == {"4": "doubtful"}


def test_a_window_that_may_end_by_underflow_is_no_shrinking_support():
    faint, unresolved = F(1, 10**30), {"2": "unresolved", "2 repaired": "unresolved"}
    assert failing(step(heights=[faint / 2] * 3)) == unresolved
    assert failing(step(heights=[faint] * 3)) == {}
    assert failing(step(heights=[Enclosure(0, faint / 2)] * 3)) == {}
    assert failing(step((12, 6, 3), [faint / 2, faint, faint])) == {"3": "doubtful"}


def test_by_default_five_spread_points_are_asked_at_three_sizes():
    asked = set()
    found = locality_trends(lambda n, x, y: asked.add((n, *x)) or 1, p=1, support=range(20))
    assert asked == {(n, x) for n in (100, 1000, 10_000) for x in (2, 6, 10, 14, 18)}
    assert found["3"].x == (2,)


def test_wrong_calls_name_their_cause():
    assert refusal(trends, nearest(1)) == "w must be a function of n, x and y"
    rising = "sizes must be two or more rising numbers, not"
    for changes, cause in [
        ({"queries": []}, "queries is empty"),
        ({"queries": 5}, "queries must be a sequence, not 5"),
        ({"queries": [(0, 0)], "support": [0]}, "queries has 2 coordinates, not 1"),
        ({"sizes": 5}, "sizes must be a sequence, not 5"),
        ({"sizes": [5]}, f"{rising} [5]"),
        ({"sizes": [5, 5]}, f"{rising} [5, 5]"),
        ({"sizes": [0, 5]}, "sizes must be at least 1, not 0"),
        ({"sizes": [1, 10**6 + 1]}, "sizes must be at most 1,000,000, not 1000001"),
    ]:
        assert refusal(trends, step(), **changes) == cause
    assert failing(step(), sizes=[1, 16]) == {}
