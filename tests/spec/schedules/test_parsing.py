import math
from fractions import Fraction as F

import pytest

from learnlaws.spec.arguments import shown
from learnlaws.spec.schedules import Schedule, read_number, read_size
from learnlaws.spec.schedules.formula import STEP, Node, is_constant, operators
from learnlaws.spec.schedules.parsing import parse
from tests.spec.messages import refusal

LOG = math.log(16)
AT_16 = {
    **dict.fromkeys(["1/sqrt(i)", "i^-0.5", "i**(-1/2)", "1/√i", "1/SQRT(N)"], 1 / 4),
    **dict.fromkeys([" 1 ÷ √(n) ", "pow(i, −.5)", "1/log2(i)", "1/log(i, 2)"], 1 / 4),
    "1/(n*log(n+1))": 1 / (16 * math.log(17)),
    "1/(n ln n ln ln n)": 1 / (16 * LOG * math.log(LOG)),
    "log(n)^2": LOG**2,
    "log n^2": 2 * LOG,
    "log10(n)": math.log10(16),
    "-i^2": -256,
    "+i": 16,
    "2^3^2": 512,
    "2^-i*3": 3 / 2**16,
    "1/i/2": 1 / 32,
    "1/2*3n": 24,
    "i - 1 - 2": 13,
    "2n(n+1)": 544,
    "n²·1e-2": 2.56,
    "10²² n⁻¹⁰": 10**22 / 16**10,
    "2^(-1)n": 8,
    "n^2 log2 n": 1024,
    "n^2 (n+1)": 256 * 17,
    "2^2 e": 4 * math.e,
    "e^-i": math.exp(-16),
    "exp(i/8)": math.exp(2),
    "min(1, 5/i, 0.5)": 5 / 16,
    "Max(floor(i/3), CEIL(i/3))": 6,
    "n//3": 5,
    "n//3*2": 10,
}


def test_text_means_what_people_mean_by_it():
    for text, value in AT_16.items():
        assert float(Schedule(text)(16)) == pytest.approx(value, rel=1e-14), text
        assert Schedule(text).approximate(16) == pytest.approx(value, rel=1e-14), text


def test_rational_constants_are_folded_and_others_are_kept():
    assert parse("p", "(1 + 2)/4^0.5") == F(3, 2)
    assert parse("p", "log(2)") == parse("p", "log(2, e)") == Node("log", (F(2),))
    assert parse("p", "e^i") == Node("exp", (STEP,))
    assert list(operators(parse("p", "1/log(i)"))) == ["/", "log", "step"]
    assert is_constant(parse("p", "log(2)"))
    assert not is_constant(parse("p", "0*i"))


NAMES = "i, n, e, sqrt, pow, exp, log, ln, log2, log10, floor, ceil, min, max"
CAUSES = {
    "an exponent is beyond ±1000": ["9**9**9", "i^1001", "i^-1001", "0e1001", "1e-999999999"],
    "it is too large": ["(10^200)^1000"],
    "a constant in it is beyond 1e±300": ["10^200 * 10^200", "-10^200 * 10^200", "2e300", "9e-301"],
    "it nests more than 30 deep": ["(" * 30 + "i" + ")" * 30, "i*i" + "-" * 31 + "i"],
    "it is longer than 200 characters": ["i+" * 100 + "i"],
    f"'__import__' is none of {NAMES}": ["__import__('os').getcwd()"],
    f"'x' is none of {NAMES}": ["1/x", "(i x"],
    "'.' is out of place": ["i.real"],
    "'.5' is out of place": ["i².5"],
    "',' is out of place": ["1,000"],
    "'000' is out of place": ["1 000"],
    "a/b c has two readings: add brackets": ["1/2i", "1/n log n", "n//2(n+1)"],
    "f a b has two readings: add brackets": ["log 2n", "log n (n+1)"],
    "a^b c has two readings: add brackets": ["e^-2n", "2^2i"],
    "a ')' is missing": ["1/(i", "min(1, i"],
    "it ends too soon": ["", "i+"],
    "it divides by 0": ["i/0", "i//(1-1)"],
    "a constant in it is infinite": ["log(0)"],
    "it takes a root of a negative number": ["sqrt(-1)"],
    "min cannot take 1 argument(s)": ["min(i)"],
    "log cannot take 3 argument(s)": ["log(i, 2, 3)"],
}


@pytest.mark.parametrize("cause", CAUSES)
def test_other_text_is_refused_with_its_cause(cause):
    for text in CAUSES[cause]:
        assert refusal(parse, "p", text) == f"p: cannot read {shown(text)}: {cause}"


def test_text_at_each_limit_is_read():
    for text, at_1 in {
        "i^1000": 1,
        "i^-1000": 1,
        "1^(2000i)": 1,
        "0e1000": 0,
        "1e300": 10**300,
        "1e-300": F(1, 10**300),
        "(" * 29 + "i" + ")" * 29: 1,
        "i+" * 99 + "i ": 100,
        "i*i+" + "(" * 29 + "i" + ")" * 29: 2,
    }.items():
        assert Schedule(text)(1) == at_1, text


def test_a_constant_that_cannot_be_told_from_zero_is_no_divisor():
    assert refusal(parse, "p", "i^(log(2) - log(2))^-1").endswith("may be 0")


def test_a_number_is_read_exactly_from_text():
    assert [read_number("x", value) for value in ("1/3", "0.1", 0.5)] == [F(1, 3), F(1, 10), 0.5]
    for text in ("1e6", "10**6", "10^6", "1_000_000", "1E+6", "0.5*2e6", 1e6):
        assert read_size("n", text) == 10**6
    assert read_size("n", "1") == 1
    assert read_size("n", "0", at_least=0) == 0


def test_a_bad_number_is_refused_by_name():
    for value, cause in {
        "1.5": " must be a whole number, not 3/2",
        1.5: " must be a whole number, not 1.5",
        "0": " must be at least 1, not 0",
        "1e3": " must be at most 10, not 1000",
        "n": " must be a rational number, not 'n'",
        "sqrt(2)": " must be a rational number, not 'sqrt(2)'",
        " -Inf ": " must be finite, not -Inf",
        "+infinity": " must be finite, not +infinity",
        "NaN": " must be finite, not NaN",
        "9^9^9": ": cannot read '9^9^9': an exponent is beyond ±1000",
        **{
            text: f" must be a number, such as 5, 0.2, 1/3 or 1e6, not {text!r}"
            for text in ("many", "0,2", "1+")
        },
    }.items():
        assert refusal(read_size, "m", value, at_most=10) == f"m{cause}"
    assert refusal(read_number, "x", None) == "x must be a number, not None"
