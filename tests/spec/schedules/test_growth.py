"""Normal forms, each derived by keeping the leading term, and sums, by integrating it."""

from fractions import Fraction as F

from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.schedules import Schedule
from learnlaws.spec.schedules.growth import Growth, growth_of
from tests.spec.messages import message


def growth(text):
    return growth_of(Schedule(text).formula)


def assert_forms(forms):
    assert {text: str(growth(text)) for text in forms} == forms


def test_a_sum_keeps_its_leading_terms():
    assert_forms(
        {
            "n + 5": "n",
            "log(n) - 3n^2": "-3·n^2",
            "2n + 3n + 1": "5·n",
            "n log n + n": "n·log n",
            "n^100 + 1.5^n": "(e^n)^0.4055",
            "1/n + 0*n": "n^-1",
            "0*n + 1/n": "n^-1",
        }
    )


def test_products_and_powers_act_on_every_scale():
    assert_forms(
        {
            "3n * 2 log(n)": "6·n·log n",
            "6n/(4 log(n)^2)": "3/2·n·(log n)^-2",
            "(4n/log(n))^(1/2)": "2·n^(1/2)·(log n)^(-1/2)",
            "n*0": "0",
            "(n*0)^(1/2)": "0",
            "n/n": "1",
        }
    )


def test_a_logarithm_moves_to_the_next_scale():
    assert_forms(
        {
            "log(exp(3n) * n)": "3·n",
            "log(n^2/5)": "2·log n",
            "log(1/log(n))": "-1·log log n",
            "log(log(log(n)))": "log log log n",
            "log(2 + 1/n)": "0.6931",
            "log2(n)": "1.443·log n",
            "log(n^3, n)": "3",
        }
    )


def test_an_exponent_is_followed_if_it_is_linear_or_bounded():
    assert_forms(
        {
            "exp(n)": "e^n",
            "exp(1 - n)": "2.718·(e^n)^-1",
            "exp((n + 1) + (2n + 1))": "7.389·(e^n)^3",
            "exp((2n + 1)*3)": "20.09·(e^n)^6",
            "exp(3*(2n + 1))": "20.09·(e^n)^6",
            "exp((3n + 2)/4)": "1.649·(e^n)^(3/4)",
            "exp(n*0)": "1",
            "0.5^(n + 1)": "0.5000·(e^n)^-0.6931",
            "exp(3/n)": "1",
            "exp(2n/(n + 1))": "7.389",
            "n^(1/n)": "1",
        }
    )


def test_rounding_matters_only_to_what_is_bounded():
    assert_forms(
        {
            "floor(n/2)": "1/2·n",
            "ceil(n/2)": "1/2·n",
            "floor(0.5/n)": "0",
            "floor(-1/n)": "-1",
            "floor(0*n)": "0",
            "ceil(1/n)": "1",
            "floor(2.5 + 1/n)": "2",
            "ceil(2.5 + 1/n)": "3",
        }
    )


def test_min_and_max_go_by_sign_and_then_by_size():
    for low, high in [
        ("n", "n^2/2"),
        ("2n", "3n"),
        ("-n^2", "-n"),
        ("-n^2", "n"),
        ("-n", "n^2"),
        ("0", "1/n"),
        ("-1/n", "0"),
        ("0*n", "0"),
    ]:
        for pair in (f"({low}, {high})", f"({high}, {low})"):
            assert (growth(f"min{pair}"), growth(f"max{pair}")) == (growth(low), growth(high))


def test_the_trend_is_that_of_the_first_scale_present():
    trends = {"n^0.1/log(n)": 1, "-n": 1, "log(n)/n": -1, "0": -1, "5 + 1/n": 0}
    assert {text: growth(text).trend for text in trends} == trends
    assert growth("5n").order == growth("n")


def test_what_the_rules_do_not_settle_says_why():
    unbounded = "it has an unbounded exponent that is not linear"
    for text, cause in {
        "(n + 1) - n": "its leading terms cancel",
        "1/floor(1/n)": "it divides by 0",
        "floor(1/n)^0": "it divides by 0",
        "log(-n)": "it takes the logarithm of a number that is not above 0",
        "log(0*n)": "it takes the logarithm of a number that is not above 0",
        "log(1 + 1/n)": "it takes the logarithm of a number that tends to 1",
        "log(log(log(log(n))))": "it nests too many logarithms",
        "floor(2 + 1/n)": "it rounds a number that tends to a whole number",
        "0^n": "it has a varying power of a number that is not above 0",
        "exp(n + sqrt(n))": unbounded,
        "exp(sqrt(n) + n)": unbounded,
        "exp(n*(n + 1))": unbounded,
        "n^n": unbounded,
    }.items():
        assert message(ArithmeticError, growth, text) == cause
    assert (
        message(ArithmeticError, growth, abs) == "a function cannot be looked into: give it as text"
    )


def test_sums_follow_bertrands_rule():
    sums = {
        "3": "3·n",
        "3/sqrt(n)": "6·n^(1/2)",
        "log(n)/sqrt(n)": "2·n^(1/2)·log n",
        "2/n": "2·log n",
        "log(n)/n": "1/2·(log n)^2",
        "1/(n log n)": "log log n",
        "1/(n log n log log n)": "log log log n",
        **dict.fromkeys(["0", "n^-1.01", "1/(n log(n)^2)", "n^5/2^n"], "None"),
    }
    assert {text: str(growth(text).partial_sums()) for text in sums} == sums
    for text, cause in {
        "2^n": "its terms grow exponentially",
        "1/(n log n log log n log log log n)": "it nests too many logarithms",
    }.items():
        assert message(ArithmeticError, growth(text).partial_sums) == cause


def test_a_number_prints_with_the_digits_that_tell_it_from_a_whole_one():
    for number, text in {
        F(9999, 9998): "9999/9998",
        F(1, 10**4): "0.0001",
        F(-123456): "-1.235e+5",
        F("1000.0001"): "1000",
        F("999.0001"): "999.0001",
        F("-1.000001"): "-1.000001",
        1 + F(1, 10**19): "1.0000000000000000001",
        1 + F(1, 10**20): "1.000",
    }.items():
        assert str(Growth(number)) == text


def test_a_constant_is_evaluated_even_where_the_rules_would_give_up():
    assert 0 in growth("log(log(e))").coefficient


def test_a_growth_needs_a_power_for_each_scale():
    short = Growth(F(1), (F(1),))
    assert "zip" in message(ValueError, str, short)
    assert "zip" in message(ValueError, short.__mul__, growth("n"))


def test_what_is_never_positive_is_its_own_minimum_with_zero():
    never_positive = Growth(Enclosure(-1, 0))
    assert never_positive.minimum(Growth(F(0))) is never_positive
