from itertools import pairwise, product

from learnlaws.spec.schedules import Schedule
from learnlaws.spec.schedules.monotony import plainly_never_rises


def plainly(text, start=1):
    return plainly_never_rises(Schedule(text).formula, start)


def test_each_rule_of_composition():
    for text in [
        *["-2", "-i", "i*-2", "i/-2", "0.5*(1/i)", "(1/i)*0.5", "(-i)/2", "0*i", "1/i + 1/i^2"],
        *["min(1, 1/i)", "max(-i, 1/i)", "floor(9/i)", "ceil(9/i)", "exp(-i)", "log(1/i)"],
        *["log(i, 0.5)", "log(2, i + 1)", "(1/i)*(1/i)", "(1/i)/i", "i^-2", "(1/i)^2", "0.5^i"],
        *["2^(1/i)", "1/(1/(1/i))", "log(0.5)^2 - i", "(sqrt(2)*sqrt(2)/2*i)^-1"],
    ]:
        assert plainly(text), text


def test_a_falling_part_is_known_to_stay_positive_by_its_form():
    """The logarithm of a part is followed only if that part is certain to be above 0."""
    for part in [
        *["1/i + 1/i", "min(1, 1/i)", "max(-i, 1/i)", "max(1/i, -i)", "ceil(1/i)", "exp(-i)"],
        *["2*(1/i)", "(1/i)*(1/i)", "i^-1", "(1/i)^2", "0.5/i", "1/(i - 0.5)"],
    ]:
        assert plainly(f"log({part})"), part
    for part in [
        *["9 - i", "min(1, 9 - i)", "max(0, 9 - i)", "floor(9/i)", "log(9/i)"],
        *["-1*(i - 9)", "1/i - 0.1", "2*(9 - i)"],
    ]:
        assert plainly(part), part
        assert not plainly(f"log({part})"), part


def test_what_may_rise_or_lose_its_value_is_not_vouched_for():
    for text in [
        *["i", "i + 1/i", "1/i + i", "i*(1/i^2)", "(1/i)/(1/i^2)", "2^i", "i^2", "(1/i)^-1"],
        *["(9 - i)*(9 - i)", "(9 - i)^2", "1/(9 - i)", "1/(i - 9)", "-1/i", "(9 - i)^(1/i)"],
        *["min(-i, 1/log(i))", "-log(i - 1)", "(1/i)^(9 - i)", "exp(i)", "floor(i)", "log(i)"],
        "-(i - 1)^2",  # its base starts at 0
    ]:
        assert not plainly(text), text


def test_only_the_steps_from_the_start_on_count():
    for text in ("1/(i - 9)", "1/log(i/9)", "log(2, i/9)", "2^(1/(i - 9))"):
        assert plainly(text, 10), text
        assert not plainly(text, 8), text
    assert not plainly("1/(i - 9)", 9)


def test_whatever_is_vouched_for_does_not_rise():
    parts = ["i", "(1/i)", "(4 - i)", "(i - 4)", "-2", "0.5"]
    for shape, a, b in product(["{}+{}", "{}*{}", "{}/{}", "{}^{}", "max({},{})"], parts, parts):
        text = shape.format(f"({a})", f"({b})")
        if "i" in text and plainly(text):
            values = list(map(Schedule(text).approximate, range(1, 9)))
            assert all(later <= earlier for earlier, later in pairwise(values)), text
