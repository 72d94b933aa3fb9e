import operator
from fractions import Fraction as F

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learnlaws.spec import enclosure
from learnlaws.spec.enclosure import Enclosure, Undecided

ends = st.lists(st.fractions(-4, 4, max_denominator=3), min_size=2, max_size=2).map(sorted)


@pytest.mark.parametrize(
    "name", ["add", "sub", "mul", "truediv", "lt", "le", "gt", "ge", "eq", "ne"]
)
@given(first=ends, second=ends)
def test_what_is_said_of_enclosures_is_true_of_every_pair_within_them(name, first, second):
    operation = getattr(operator, name)
    try:
        result = operation(Enclosure(*first), Enclosure(*second))
    except Undecided:
        overlap = first[0] <= second[1] and second[0] <= first[1]
        assert second[0] <= 0 <= second[1] if name == "truediv" else overlap
        return
    for x in (*first, sum(first) / 2):
        for y in (*second, sum(second) / 2):
            truth = operation(x, y)
            assert truth == result if isinstance(truth, bool) else truth in result


@pytest.mark.parametrize("name", ["sqrt", "exp", "log"])
@given(x=st.fractions(F(1, 1000), 50, max_denominator=1000))
def test_irrational_functions_are_enclosed_tightly(name, x):
    result = getattr(enclosure, name)(x)
    with mpmath.workdps(80):
        truth = F(str(getattr(mpmath, name)(mpmath.mpf(x.numerator) / x.denominator)))
    assert result.lower - F(1, 10**55) <= truth <= result.upper + F(1, 10**55)
    assert result.width <= max(1, abs(truth)) / 10**36
