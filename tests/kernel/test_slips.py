"""Slips made in good faith, none of which may prove a falsehood or refute a truth."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies as st

from learnlaws import InputError
from learnlaws.proofs.kernel import (
    Claim,
    Enumeration,
    Int,
    IntSeries,
    MonteCarlo,
    Property,
    Real,
    Reals,
    Series,
    Smt,
    Verdict,
    Witness,
    changing,
    definition,
    given,
    judge,
    textbook,
    unfolding,
    without,
)
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import (
    all_of,
    any_of,
    characterised_by,
    choose,
    count,
    divide,
    entry,
    implies,
    length,
    tabulate,
    total,
)
from tests.kernel.test_proofs import SMALL, above_one, assert_rejected, assert_unproved, judged

SIMULATION = MonteCarlo("the mean", lambda rng, runs: rng.random(runs), runs=1000, at_most=0.9)


def numbers(first):
    return Enumeration(lambda end: ({"n": n} for n in range(first, end)), over="n", up_to=10)


@pytest.mark.parametrize("connective", [all_of, any_of])
@pytest.mark.parametrize("gathered", [iter, list, tuple])
def test_a_collection_of_conditions_is_not_simply_true(connective, gathered):
    def statement(x: Real):
        return given(large=connective(gathered([x > 1, x > 2]))).then(x > 0)

    assert_rejected(judged(statement, Witness(x=0)), "separate arguments")


def test_a_statement_is_not_simply_true():
    def statement(n: Int):
        return given().then(implies(n < 0, given().then(n > 0)))

    assert_rejected(judged(statement, numbers(-2)), "true or false")


@pytest.mark.parametrize("sort", [Reals, Series])
@pytest.mark.parametrize("differ", [lambda a, b: a != b, lambda a, _: bool(a)])
def test_unknown_vectors_and_functions_are_not_compared_as_objects(sort, differ):
    def statement(first: sort, second: sort, n: Int):
        return given(positive=n > 0).then(all_of(n > 0, differ(first, second)))

    assert_rejected(judged(statement, Smt(without("positive"))), "use for_all")


def test_what_is_proved_of_a_length_holds_when_the_size_is_negative():
    def statement(xs: Reals, *, less=1):
        gaps = tabulate(length(xs) - 1, lambda i: entry(xs, i + 1) - entry(xs, i))
        return given().then(length(gaps) == length(xs) - less)

    assert judged(statement, Smt(changing(less=2))).verdict is Verdict.PROVED
    assert statement(()).conclusion is True


def telescopes(n: Int):
    return given().then(total(1, n + 1, lambda i: 1 / (i * (i + 1))) == 1 - divide(1, n + 1))


def cancels(x):
    return given().then(np.all((x + 1) - 1 == x))


def has_a_root(n: Int):
    return given().then(math.sqrt(n) ** 2 == n)


@pytest.mark.parametrize(
    ("statement", "evidence"),
    [
        (telescopes, numbers(0)),
        (telescopes, Witness(n=2)),
        (has_a_root, Witness(n=2)),
        (cancels, Property({"x": st.floats(0, 1)})),
        (cancels, Witness(x=np.array([1e-20]))),
        (cancels, Witness(x=np.float32(1e-20))),
    ],
)
def test_rounding_refutes_nothing(statement, evidence):
    assert_rejected(judged(statement, evidence), "may be rounding")


def test_dividing_fractions_is_exact_and_refutes():
    def statement(x: Real):
        return given().then(x / 2 > x)

    assert judged(statement, Witness(x=Fraction(1, 3))).verdict is Verdict.REFUTED


def test_an_implementation_may_be_refuted_on_floats():
    agrees = definition("test", "It agrees.", evidence=[Property({"x": st.floats(0, 1)})])(cancels)
    assert judge(agrees).verdict is Verdict.REFUTED


@pytest.mark.parametrize("three", [3, 3.0])
def test_an_enclosure_of_plain_numbers_is_exact(three):
    assert (1 / Enclosure(three, three)).lower == Fraction(1, 3)


def lacks_its_base(n):
    return factorial(n) == choose(n < 0, 1, n * factorial(n - 1))


@characterised_by(lacks_its_base)
def factorial(n):
    return math.factorial(max(n, 0))


def test_a_law_is_tried_at_the_base_that_its_tests_leave_out():
    judgement = judge(unfolding("law", "n! = n·(n − 1)!", of=factorial, evidence=[numbers(1)]))
    assert judgement.verdict is Verdict.REFUTED
    assert judgement.evidence[0].witness["instance"] == {"n": 0}


def stays_small(n):
    return same(n) < 10


def brackets(n: Int):
    return all_of(below(n) < n, n < above(n))


same = characterised_by(stays_small)(lambda n: n)
below = characterised_by(brackets)(lambda n: n - 1)
above = characterised_by(brackets)(lambda n: n + 1)


def test_a_derived_statement_that_fails_on_its_own_example_is_an_error():
    law = unfolding("law", "It is small.", of=same, evidence=[SMALL])

    def statement(n: Int, *, most=10):
        return given().then(same(n) < most)

    proof = Smt(changing(most=0).at(n=0), lambda by, n: by.use(law, n), example={"n": 20})
    assert_rejected(judged(statement, proof), "a premise is false")


def test_quantities_that_share_a_law_are_different_symbols():
    def statement(n: Int, *, gap=0):
        return given().then(below(n) + gap == above(n))

    assert_unproved(judged(statement, Smt(changing(gap=1))))


def test_a_law_that_declares_integers_does_not_apply_to_reals():
    law = unfolding("law", "They bracket n.", of=below, evidence=[SMALL])

    def statement(x: Real, *, gap=0):
        return given().then(below(x) + gap < x)

    proof = Smt(changing(gap=1).at(x=0), lambda by, x: by.use(law, x), example={"x": 0})
    assert_rejected(judged(statement, proof), "expected an integer")


def test_a_sum_is_unfolded_afresh_when_an_earlier_proof_used_its_names_for_other_sorts():
    for sort in (IntSeries, Series):

        def statement(f: sort, g: sort, n: Int):
            wins = count(0, n, lambda i: f(i) > g(i))
            return given(one=n == 1, ahead=f(0) > g(0)).then(wins == 1)

        assert judged(statement, Smt(without("ahead"), unfoldings=2)).verdict is Verdict.PROVED


def test_a_simulation_alone_makes_no_premise():
    result = textbook("textbook/test", "A result.", evidence=[SIMULATION])(above_one)
    assert_rejected(judge(result), "never runs it")


def test_a_definition_is_a_part_only_as_strong_as_its_tests():
    part = definition("part", "It agrees.", evidence=[SMALL])(above_one)
    assert judge(Claim("whole", "All of it.", parts=[part])).verdict is Verdict.CHECKED


def test_a_simulation_does_not_make_up_for_an_open_part():
    whole = Claim("whole", "All of it.", parts=[Claim("part", "Open.")], evidence=[SIMULATION])
    assert judge(whole).verdict is Verdict.OPEN


def test_listed_values_cannot_change_a_constant():
    def statement(n: Int, *, least=1):
        return given().then(n * n >= least)

    assert_rejected(judged(statement, Smt(changing(least=2), for_each=({"least": 0},))), "least")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("evidence", SMALL),
        ("evidence", [Smt]),
        ("evidence", iter([SMALL])),
        ("parts", ["an/id"]),
        ("repairs", [Claim("repair", "A repair.")]),
        ("expected", "proved"),
        ("kind", "lemma"),
        ("says", None),
    ],
)
def test_a_wrong_argument_to_a_claim_is_named(name, value):
    with pytest.raises(InputError, match=f"^{name} must be"):
        Claim(**{"id": "test", "says": "A claim.", name: value})


@pytest.mark.parametrize(
    ("proof", "complaint"),
    [
        (Smt("large"), "a twin is"),
        (Smt(without("large"), lambda by, m: None), "no variable named 'm'"),
        (Smt(without("large"), lambda by: by.use(above_one, 2)), "must be a claim"),
    ],
)
def test_a_wrong_argument_to_a_proof_is_named(proof, complaint):
    assert_rejected(judged(above_one, proof), complaint)
