"""Statements that an honest author might write, and that must never get a wrong verdict."""

import math
import statistics
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Annotated

import numpy as np
import pytest
import sympy
import z3
from hypothesis import strategies as st

from learnlaws.proofs.kernel import (
    Algebra,
    Claim,
    Enumeration,
    Int,
    Ints,
    Property,
    Real,
    Reals,
    Smt,
    Verdict,
    Witness,
    changing,
    given,
    judge,
    unfolding,
    without,
)
from learnlaws.proofs.kernel.claims import Outcome
from learnlaws.proofs.kernel.sorts import Natural
from learnlaws.proofs.kernel.symbolic import memory
from learnlaws.spec.definitions import characterised_by, recursive
from learnlaws.spec.logic import (
    all_of,
    branch,
    choose,
    divide,
    entry,
    for_all,
    implies,
    length,
    power,
    tabulate,
    total,
)
from tests.kernel.samples import SMALL, above_one, assert_rejected, judged, numbers

SURE = changing(sure=False)
THIRD = Fraction(1, 3)


def each(xs, holds):
    return for_all(0, length(xs), lambda i: holds(entry(xs, i)))


def line_of(statement, below=0):
    return f"{__file__}:{statement.__code__.co_firstlineno + below}: "


def reads_a_loop_variable_late(xs: Reals, *, sure=True):
    once, twice = [tabulate(length(xs), lambda i: k * entry(xs, i)) for k in (1, 2)]  # noqa: B023
    no_larger = for_all(0, length(xs), lambda i: entry(twice, i) <= entry(once, i))
    return given(positive=each(xs, lambda x: x >= 0)).then(all_of(sure, no_larger))


def asks_for_the_type(n: Int, *, sure=True):
    return given().then(all_of(sure, (n if isinstance(n, int) else 0) <= 2))


def looks_in_a_set(n: Int, *, sure=True):
    return given().then(all_of(sure, str(n) not in {"40", str(41)}))


def counts_its_calls(n: Int, *, sure=True):
    calls = []
    summed = total(0, n, lambda _: calls.append(1) or len(calls))
    return given(a_count=n >= 0).then(all_of(sure, implies(n == 2, summed <= 2)))


def swallows_what_a_term_refuses(x: Real, *, sure=True):
    try:
        least = min(x, 0)
    except TypeError:
        least = 0
    return given().then(all_of(sure, least >= 0))


def has_a_hypothesis_only_on_terms(n: Int, *, sure=True):
    return given(large=True if type(n) is int else n > 0).then(all_of(sure, n > 0))


@pytest.mark.parametrize(
    ("statement", "example"),
    [
        (asks_for_the_type, {"n": 0}),
        (looks_in_a_set, {"n": 0}),
        (counts_its_calls, {"n": 0}),
        (swallows_what_a_term_refuses, {"x": 1}),
        (has_a_hypothesis_only_on_terms, {"n": 1}),
    ],
)
def test_terms_and_numbers_must_agree_beyond_the_example(statement, example):
    proof = Smt(SURE.at(**example), example=example, unfoldings=3)
    assert_rejected(judged(statement, proof), "terms and numbers disagree")


def test_a_loop_variable_in_a_table_is_read_at_once():
    proof = Smt(SURE.at(xs=()), example={"xs": ()}, unfoldings=3)
    assert (
        judge(Claim("late", "A claim.", reads_a_loop_variable_late, evidence=[proof])).verdict
        is Verdict.REFUTED
    )


def test_algebra_is_held_to_numbers_too():
    def statement(x: Real, *, c=0):
        return given().then((x if isinstance(x, Fraction) else x - x) == c)

    proof = Algebra(changing(c=1).at(x=0), example={"x": 0})
    assert_rejected(judged(statement, proof), "terms and numbers disagree")


def test_a_statement_that_fails_on_some_numbers_is_an_error():
    def statement(n: Int, *, sure=True):
        if isinstance(n, int):
            [0, 1][n]
        return given().then(sure)

    assert_rejected(judged(statement, Smt(SURE.at(n=0), example={"n": 0})), "IndexError")


def test_a_negative_power_is_a_reciprocal():
    def halves(k: Int, *, sure=True):
        return given(a_count=k >= 0).then(all_of(sure, power(2, -k) >= Fraction(1, 2)))

    def cancels(n: Int):
        return given().then(power(2, n) * power(2, -n) == 1)

    assert judged(halves, Smt(SURE)).verdict is Verdict.OPEN
    assert judged(halves, Witness(k=2)).verdict is Verdict.REFUTED
    assert judged(cancels, numbers(-5)).verdict is Verdict.CHECKED


def means_the_last_entry(xs: Reals, *, sure=True):
    positive = all_of(length(xs) > 0, each(xs, lambda x: x > 0))
    return given(positive=positive).then(all_of(sure, entry(xs, -1) < entry(xs, 0)))


def reads_one_past_the_end(xs: Reals, *, sure=True):
    signs = for_all(0, length(xs) + 1, lambda i: entry(xs, i) >= 0)
    return given(positive=each(xs, lambda x: x > 0)).then(all_of(sure, signs))


def divides_by_zero_far_away(x: Real, *, sure=True):
    unit = divide(x * x - 2, x * x - 2)
    return given().then(all_of(sure, unit <= 1))


def inverts_zero(n: Int, *, sure=True):
    return given(one=n == -1).then(all_of(sure, power(0, n) == 0))


def has_a_size_below_zero(n: Int, *, sure=True):
    return given().then(all_of(sure, length(tabulate(n - 1, abs)) <= abs(n)))


def assumes_a_quotient_by_zero(x: Real, *, sure=True):
    return given(none=divide(1, x) == 0).then(all_of(sure, x == 0))


@pytest.mark.parametrize(
    ("statement", "operation"),
    [
        (means_the_last_entry, "`entry` off the end"),
        (reads_one_past_the_end, "`entry` off the end"),
        (divides_by_zero_far_away, "`divide` by 0"),
        (inverts_zero, "`power` of 0"),
        (has_a_size_below_zero, "`tabulate` of a size below 0"),
        (assumes_a_quotient_by_zero, "`divide` by 0"),
    ],
)
def test_an_operation_outside_its_domain_is_an_error_that_names_its_line(statement, operation):
    judgement = judged(statement, Smt(SURE, unfoldings=2))
    assert_rejected(judgement, operation)
    assert_rejected(judgement, f"{__file__}:")


def test_an_operation_outside_its_domain_refutes_nothing():
    def statement(x: Real):
        return given().then(divide(x, x) == 1)

    assert_rejected(judged(statement, Witness(x=0)), line_of(statement, 1) + "`divide` by 0")


def test_a_guard_or_a_default_keeps_an_operation_in_its_domain():
    def statement(x: Real, xs: Ints, *, sure=True):
        inverts = implies(x != 0, divide(1, x) * x == 1)
        return given().then(all_of(sure, inverts, entry(xs, -1, 7) == 7, divide(x, 0, 1) == 1))

    assert judged(statement, Smt(SURE)).verdict is Verdict.PROVED


@cache
def cached_third(n):
    return Fraction(n / 3)


class Halver:
    def root(self, x):
        return Fraction((x / 2) ** 0.5)


@pytest.mark.parametrize(
    "holds",
    [
        lambda x: math.sqrt(x / 2) ** 2 <= x / 2,
        lambda x: Halver().root(x) ** 2 <= x / 2,
        lambda x: 3 * cached_third(int(x)) == x,
        lambda x: int((np.array([x.numerator]) * 2**61).sum()) > 0,
        lambda x: (np.full(2, int(x) * 25, np.int8).cumsum(dtype="i1") > 0).all().item(),
        lambda x: 3 * Fraction(Decimal(x.numerator) / 3) == x,
        lambda x: Fraction(statistics.fmean([0, 0, x])) * 3 == x,
        lambda x: Fraction(str(sympy.sqrt(int(x) // 2).evalf())) ** 2 == x / 2,
        lambda x: round(math.exp(40)) % 2 == 1 or x < 0,
    ],
)
def test_rounding_and_wrapping_refute_nothing(holds):
    def statement(x: Real):
        return given().then(holds(x))

    cached_third(4)
    cases = Enumeration(lambda _: [{"x": Fraction(4)}], over="4", up_to=1)
    for evidence in (Witness(x=Fraction(4)), cases, Property({"x": st.just(Fraction(4))})):
        assert judged(statement, evidence).verdict is not Verdict.REFUTED
    assert_rejected(judged(statement, Witness(x=Fraction(4))), "may be rounding")


def test_whole_number_functions_and_exact_helpers_still_refute():
    def statement(n: Int):
        mean = statistics.mean([Fraction(n), Fraction(math.comb(n, 2))])
        return given().then(math.isqrt(n) ** 2 == n + 0 * mean)

    assert judged(statement, Witness(n=2)).verdict is Verdict.REFUTED


ROUNDED = Fraction(0.1)


@pytest.mark.parametrize(
    "tenth", [lambda: Fraction(0.1), lambda: ROUNDED, lambda: Fraction(math.sqrt(0.01))]
)
def test_a_rounded_constant_never_enters_a_proof(tenth):
    def statement(x: Real, *, sure=True):
        return given(positive=x > 0).then(all_of(sure, 10 * tenth() * x > x))

    assert_rejected(judged(statement, Smt(SURE)), "a proof takes no rounded number")


def test_cases_that_were_rounded_are_tests_and_not_checks():
    assert judged(lambda n: given().then(n / 3 <= n), SMALL).verdict is Verdict.SUPPORTED


def has_a_sorted_constant(x: Real, *, c: Real = 0):
    return given().then(x * x >= c)


def gathers_variables(x: Real, *more: Real, c=0):
    return given().then(x * x + sum(more) >= c)


def has_a_note_on_a_sort(x: Annotated[Real, "x < 0"], *, c=0):
    return given().then(x * x >= c)


def shows_a_second_condition(x: Real, *, c=0):
    return given().then(x * x >= c, below_one=x < 1)


def drops_a_conclusion(x: Real, *, c=0):
    given().then(x < 1)
    return given().then(x * x >= c)


@pytest.mark.parametrize(
    ("statement", "below", "complaint"),
    [
        (has_a_sorted_constant, 0, "c has a sort, but comes after *"),
        (gathers_variables, 0, "name each variable"),
        (has_a_note_on_a_sort, 0, "x is annotated with more than a sort"),
        (shows_a_second_condition, 1, "below_one would be shown and not concluded"),
        (drops_a_conclusion, 1, "this is never used"),
    ],
)
def test_a_declaration_that_would_be_dropped_names_its_line(statement, below, complaint):
    assert_rejected(judged(statement, Smt(changing(c=1))), line_of(statement, below) + complaint)


def test_a_witness_is_of_the_types_that_are_declared():
    def of_integers(n: int):
        return given().then(n * n >= n)

    def of_a_list(ns: list[int]):
        return given().then(ns[0] * ns[0] >= ns[0])

    def drops_a_hypothesis(n: int):
        given(positive=n > 0)
        return given().then(n > 0)

    half = Fraction(1, 2)
    assert_rejected(judged(of_integers, Witness(n=half)), f"{line_of(of_integers)}n = 1/2 is not")
    assert_rejected(judged(of_a_list, Witness(ns=[half])), "is not of its declared type")
    assert_rejected(judged(drops_a_hypothesis, Witness(n=0)), "this is never used")


def premise(statement, variable="x"):
    cases = Enumeration(lambda most: ({variable: n} for n in range(most)), over="n", up_to=3)
    return Claim("premise", "Barely tested.", statement, kind="textbook", evidence=[cases])


def squares_are_larger(x: Real):
    return given().then(x * x >= x)


def fails_far_away(x: Real):
    return given().then(x * (x - 10**6) != 7 * (x - 10**6))


def fails_at_a_long_sum(x: Int):
    return given().then(total(0, x, lambda i: i) <= 5)


def fails_at_an_irrational(x: Real):
    return given().then(x * x != 2)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        (squares_are_larger, Verdict.REFUTED),
        (fails_far_away, Verdict.REFUTED),
        (fails_at_a_long_sum, Verdict.REFUTED),
        (fails_at_an_irrational, Verdict.OPEN),
    ],
)
def test_a_textbook_result_is_put_to_the_solver(statement, verdict):
    trusted = premise(statement)
    assert judge(trusted).verdict is verdict

    def follows(x, *, sure=True):
        return given().then(all_of(sure, statement(x).conclusion))

    follows.__annotations__ = statement.__annotations__
    proof = Smt(SURE, lambda by, x: by.use(trusted, x))
    assert judged(follows, proof).verdict is Verdict.OPEN


def test_a_law_whose_test_raises_proves_nothing():
    @characterised_by(lambda n: factorial(n) == n * factorial(n - 1))
    def factorial(n):
        return math.factorial(n)

    law = unfolding("law", "No base case.", factorial, [Int], evidence=[numbers(1)])

    def statement(n: Int, *, sure=True):
        return given(none=n == 0).then(all_of(sure, factorial(n) == 0))

    assert_rejected(judge(law), "ValueError")
    assert judged(statement, Smt(SURE, lambda by, n: by.use(law, n))).verdict is Verdict.OPEN


def test_what_rests_on_a_tested_law_is_reduced_and_lists_it():
    @characterised_by(lambda n: square(n) >= 0)
    def square(n):
        return n * n

    law = unfolding("law", "Squares.", square, [Int], evidence=[SMALL])

    def statement(n: Int, *, least=-1):
        return given().then(square(n) > least)

    judgement = judged(statement, Smt(changing(least=0).at(n=0), lambda by, n: by.use(law, n)))
    assert (judgement.verdict, judgement.trusts) == (Verdict.REDUCED, ("law",))


def test_what_rests_on_a_recursion_that_terminates_is_proved():
    @recursive(decreasing=lambda n: n)
    def factorial(n):
        return branch(n <= 0, lambda: 1, lambda: n * factorial(n - 1))

    body = unfolding("factorial", "Its body.", factorial, [Int])

    def statement(n: Natural, *, least=1):
        return given().then(factorial(n) >= least)

    def steps(by, n):
        by.use(body, n)
        by.induction(n=n - 1)

    judgement = judged(statement, Smt(changing(least=2).at(n=0), steps, decreasing=lambda n: n))
    assert (judgement.verdict, judgement.trusts, factorial(5)) == (Verdict.PROVED, (), 120)


@pytest.mark.parametrize(
    "body",
    [
        lambda f, n: n * f(n - 1),
        lambda f, n: f(n) + 1,
        lambda f, n: choose(n == 0, 0, f(n - 2)),
        lambda f, n: choose(n == 10**9, f(n + 1) + 1, 0),
    ],
    ids=["no base case", "no descent", "misses its base", "rises far away"],
)
def test_a_recursion_that_may_not_terminate_is_no_premise(body):
    @recursive(decreasing=lambda n: n)
    def f(n):
        return body(f, n)

    assert_rejected(judge(unfolding("f", "Its body.", f, [Int])), "does not lower")


@pytest.fixture(
    params=[
        {"pp.decimal": True},
        {"pp.max_depth": 1, "pp.min_alias_size": 1},
        {"pp.max_num_lines": 1},
    ]
)
def printing(request):
    before = {name: z3.get_param(name) for name in request.param}
    memory._MEMORY.clear()
    z3.set_param(*(each for pair in request.param.items() for each in pair))
    yield
    z3.set_param(*(each for pair in before.items() for each in pair))
    z3.set_pp_option("rational_to_decimal", False)


def bounds_apart_by_a_hair(v: Reals, *, sure=True):
    tighter = each(v, lambda x: x <= THIRD - Fraction(1, 10**12))
    return given(bounded=each(v, lambda x: x <= THIRD)).then(all_of(sure, tighter))


def sums_apart_by_a_hair(n: Int, *, sure=True):
    def above(bound):
        return for_all(0, n, lambda i: total(0, i, lambda j: j * bound) >= i)

    return given(first=above(THIRD)).then(all_of(sure, above(THIRD - Fraction(1, 10**12))))


def constants_apart_by_a_hair(x: Real, *, sure=True):
    return given(first=x <= THIRD).then(all_of(sure, x <= THIRD - Fraction(1, 10**12)))


@pytest.mark.parametrize(
    "statement", [bounds_apart_by_a_hair, sums_apart_by_a_hair, constants_apart_by_a_hair]
)
def test_how_z3_prints_a_term_has_no_part_in_what_it_is(statement, printing):
    [outcome] = judged(statement, Smt(SURE)).evidence
    assert (outcome.verdict, outcome.inconclusive) == (Verdict.OPEN, True)


def test_a_true_statement_is_proved_however_z3_prints(printing):
    def statement(x: Real):
        return given(small=x <= THIRD).then(3 * x <= 1)

    assert judged(statement, Smt(without("small"))).verdict is Verdict.PROVED


def test_a_new_kind_of_evidence_that_fails_vetoes_its_claim():
    class Fuzzing:
        method = "fuzzing"

        def examine(self, claim, thorough):
            return Outcome(self.method, Verdict.OPEN, "the fuzzer saw it fail")

    assert judged(above_one, Smt(without("large")), Fuzzing()).verdict is Verdict.OPEN
