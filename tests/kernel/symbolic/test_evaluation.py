"""A formula has the value of the Python that built it, and is defined just where that is."""

from fractions import Fraction as F
from itertools import product

import pytest
import z3

from learnlaws.proofs.kernel.expectations import EXPECTATION, Uniform
from learnlaws.proofs.kernel.sorts import Affine, Listed
from learnlaws.proofs.kernel.symbolic.domains import defined, plainly_defined
from learnlaws.proofs.kernel.symbolic.evaluation import Evaluation, Sample, TooLong
from learnlaws.proofs.kernel.symbolic.terms import Term
from learnlaws.spec import logic
from learnlaws.spec.definitions import characterised_by, recursive
from learnlaws.spec.logic import all_of, any_of, choose, divide, entry, for_all, tabulate, total
from learnlaws.spec.undefined import Undefined
from tests.kernel.samples import M, N, X, is_valid

SQUARE = recursive()(lambda x: x * x)
SUM = recursive()(lambda xs: total(0, logic.length(xs), lambda i: entry(xs, i)))
LIMIT = characterised_by(lambda *_: True)(lambda *_: 0)

EXPRESSIONS = {
    "quotient": lambda n, m: divide(n, m) + 1,
    "choice": lambda n, m: choose(divide(1, n) > 0, divide(1, m), divide(1, m - 1)),
    "and": lambda n, m: all_of(divide(1, n) > 0, divide(1, m) > 0),
    "or": lambda n, m: any_of(n > 0, divide(1, m) > 0, divide(1, n) > 0),
    "sum": lambda n, m: total(n, m, lambda i: divide(n, i)),
    "double sum": lambda n, m: total(0, n, lambda i: total(0, m, lambda j: divide(1, i - j - 1))),
    "sum to a quotient": lambda n, m: total(0, logic.floor(divide(n, m)), lambda i: i + 1),
    "fold": lambda n, m: logic.fold(0, n, divide(2, m), lambda x, i: divide(i + 1, x) - 1),
    "for all": lambda n, m: for_all(n, m, lambda i: divide(1, i) > 0),
    "for all pairs": lambda n, m: for_all(
        0, n, lambda i: for_all(i, m, lambda j: divide(i, j) < 1)
    ),
    "up to a quotient": lambda n, m: for_all(0, logic.floor(divide(n, m)), lambda i: i < 1),
    "power": lambda n, m: logic.power(divide(n, n + 1), 2 * m - 1),
    "leftmost": lambda n, m: logic.leftmost(-1, n, lambda i: logic.indicator(i >= m)),
    "defined of a number": lambda n, m: SQUARE(divide(n, m)),
    "defined of a vector": lambda n, m: SUM(tabulate(n + 1, lambda i: i * m)),
    "listed": lambda n, m: Listed({1: 5, 2: 6}, 7)(n) + Listed({(0, 1): 10}, 20)(n, m),
    "affine": lambda n, m: Affine(1, (2, 0))(n, m),
}


def at(formula, sample=None, **meanings):
    sample = sample or Sample(5, [F(-1), F(0), F(1, 2)], 10_000)
    with sample.in_use():
        return Evaluation(meanings, sample)(getattr(formula, "expression", formula))


@pytest.mark.parametrize("name", EXPRESSIONS)
def test_a_formula_has_the_value_and_the_domain_of_its_python(name):
    formula = EXPRESSIONS[name](N, M).expression
    for n, m in product(range(-1, 3), repeat=2):
        expected, value = EXPRESSIONS[name](n, m), at(formula, n=n, m=m)
        has_value = not isinstance(expected, Undefined)
        assert value == expected if has_value else isinstance(value, Undefined), (n, m)
        if name.startswith("for all"):  # only a solver reads the quantifiers of a domain
            assert is_valid(defined(formula) == has_value, n == N, m == M), (n, m)
        else:
            assert at(defined(formula), n=n, m=m) is has_value, (n, m)


def test_the_leftmost_flag_and_listed_functions_have_their_values():
    assert [logic.leftmost(1, 5, lambda i, k=k: int(i in (k, k + 1))) for k in (0, 2, 9)] == [
        1,
        2,
        5,
    ]
    assert [EXPRESSIONS["listed"](*nm) for nm in [(1, 0), (2, 0), (0, 1)]] == [25, 26, 17]


def test_only_a_guard_that_is_always_defined_makes_a_formula_plainly_defined():
    guarded, settled = (EXPRESSIONS[name](N, M).expression for name in ("or", "and"))
    assert at(plainly_defined(guarded), n=1, m=0) is True
    assert (at(plainly_defined(settled), n=-1, m=0), at(defined(settled), n=-1, m=0)) == (0, 1)


def test_the_reals_are_sampled_and_that_is_noted():
    sample = Sample(5, [F(-1), F(0)], 100)
    assert (at(N + 1, sample, n=1), sample.is_approximate) == (2, False)
    above = logic.for_all_reals(lambda x: x > N)
    assert [at(above, sample, n=n) for n in (-2, -1)] == [True, False]
    assert sample.is_approximate
    with pytest.raises(TooLong):
        at(total(0, N, lambda i: i * i), sample, n=100)


@pytest.mark.parametrize(
    "unknown",
    [
        lambda x: Term(z3.Function("f", z3.RealSort(), z3.RealSort())(x.expression)),
        lambda x: LIMIT(1, x),
        lambda x: LIMIT(lambda i: i * x),
    ],
    ids=["function", "of a number", "of a sequence"],
)
def test_what_has_no_meaning_gets_one_that_depends_on_its_arguments(unknown):
    formula = unknown(divide(N, M))
    values = [at(formula, n=n, m=1) for n in range(30)]
    assert len(set(values)) > 3
    assert values == [at(formula, n=2 * n, m=2) for n in range(30)]
    assert isinstance(at(formula, n=1, m=0), Undefined)
    assert is_valid(defined(formula.expression) == (M != 0).expression)


def test_a_function_that_is_given_a_meaning_has_it():
    f = z3.Function("f", z3.IntSort(), z3.IntSort())
    assert at(f(N.expression), n=3, f=lambda n: n + 4) == 7


def test_a_mean_is_taken_by_its_expectation_or_else_at_one_arbitrary_outcome():
    E = EXPECTATION.variable("E")
    sample = Sample(2, [], 1000)
    assert at(E(lambda x: x * N), sample, n=6, E=Uniform((1, 2))) == 9
    assert not sample.is_approximate
    outcome = at(E(lambda x: x), sample)
    assert (at(E(lambda x: x * x + N), n=6), sample.is_approximate) == (outcome**2 + 6, True)
    assert len({at(EXPECTATION.variable(name)(lambda x: x)) for name in "ABCDEFGH"}) > 1


def test_arbitrary_meanings_are_eighths_below_one_and_differ_by_name():
    f, g = (z3.Function(name, z3.IntSort(), z3.RealSort())(N.expression) for name in "fg")
    values = [[at(each, n=n) for n in range(100)] for each in (f, g)]
    assert set(values[0]) == {F(k, 8) for k in range(8)}
    assert values[0] != values[1]


def test_the_arbitrary_meaning_of_a_vector_or_a_sequence_is_undefined_with_it():
    for argument in (
        (divide(1, N), 0),
        lambda i: divide(1, i - N - 1),
        lambda i: divide(1, i - N - 2),
    ):
        assert isinstance(at(LIMIT(argument), n=0), Undefined)
        assert 0 <= at(LIMIT(argument), n=5) < 1


def test_a_definition_is_run_on_its_function_and_asks_for_each_integer_once():
    def cost(body):
        sample = Sample(2, [], 1000)
        assert at(recursive()(body)(lambda i: i * i * N), sample, n=2) == 18
        return 1000 - sample.steps

    assert cost(lambda f: f(3)) == cost(lambda f: f(3) + f(3) - f(3))
    assert at(recursive()(lambda f: f(F(1, 2)))(lambda i: i * N), n=6) == 3


def test_a_part_that_occurs_twice_is_computed_once_and_a_branch_not_taken_never():
    def cost(formula):
        at(formula, sample := Sample(2, [], 100), n=1)
        return 100 - sample.steps

    assert [cost(each) for each in (N + 1, (N + 1) * (N + 1))] == [2, 3]
    assert cost(choose(N > 0, N + 1, total(0, 1000 * N, abs))) == 4
    assert cost(for_all(N + 1, N + 1, lambda i: i > 0)) == 4


def test_a_whole_real_is_an_integer_and_an_irrational_value_is_near():
    assert [type(at(2 * X, x=x)) for x in (F(1, 2), F(1, 3))] == [int, F]
    assert at(logic.exp(X), x=1) == F("2.71828182")
    assert at(logic.log(X), x=0).cause.startswith(f"{__file__}:")
    assert [at(for_all(N, None, lambda i: i < 6), n=n) for n in (1, 2)] == [True, False]
