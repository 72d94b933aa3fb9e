"""The domains of formulas, against conditions worked out on paper."""

import pytest
import z3
from z3.z3util import get_vars

from learnlaws.proofs.kernel.expectations import EXPECTATION
from learnlaws.proofs.kernel.symbolic.domains import causes, defined, plainly_defined, zeroed
from learnlaws.proofs.kernel.symbolic.terms import condition, expression
from learnlaws.spec.definitions import characterised_by
from learnlaws.spec.logic import (
    all_of,
    any_of,
    choose,
    exp,
    fold,
    for_all,
    for_all_reals,
    indicator,
    tabulate,
    total,
)
from learnlaws.spec.undefined import Undefined
from tests.kernel.samples import M, N, X, is_valid

E = EXPECTATION.variable("E")
LIMIT = characterised_by(lambda *_: True)(lambda *_: 0)
THREE = 3 + 0 * N  # a term, so that a range is not simply looped over


def needs(domain, value=0, cause="a slip"):
    return choose(domain, value, Undefined(cause))


def assert_domains(term, domain, plain_domain):
    formula = expression(term)
    assert is_valid(defined(formula) == condition(domain))
    plain = plainly_defined(formula)
    new = [each for each in get_vars(plain) if str(each) not in ("n", "m")]
    assert is_valid((z3.ForAll(new, plain) if new else plain) == condition(plain_domain))
    assert "forall" not in plain.sexpr()


# Each takes a function of one number, and has a value just where it has one at 0, 1 and 2.
ON_A_RANGE = {
    "for all": lambda f: for_all(0, THREE, lambda i: f(i) >= 0),
    "sum": lambda f: total(0, THREE, f),
}
# And each of these where it has one everywhere.
EVERYWHERE = {
    "for all reals": lambda f: for_all_reals(lambda x: f(x) >= 0),
    "mean": E,
    "sequence": LIMIT,
    "vector": lambda f: LIMIT(1, f, tabulate(THREE, abs)),
}
BINDERS = ON_A_RANGE | EVERYWHERE


def as_number(term):
    return indicator(term) if z3.is_bool(expression(term)) else term


@pytest.mark.parametrize("name", BINDERS)
def test_a_body_must_be_defined_wherever_it_is_taken(name):
    term = BINDERS[name](lambda i: needs(any_of(i < N, i > M)))
    domain = any_of(M < N, M < 0, N > 2) if name in ON_A_RANGE else M < N
    assert_domains(term, domain, domain)


@pytest.mark.parametrize("inner", ["for all", "sum", "sequence"])
@pytest.mark.parametrize("outer", ["for all", "sum", "sequence"])
def test_nested_bodies_are_taken_at_every_pair(outer, inner):
    def body(i):
        return as_number(BINDERS[inner](lambda j: needs(any_of(i == j, N > 0))))

    domain = plainly_defined(expression(BINDERS[outer](body)))
    assert is_valid(domain, N > 0)
    assert not is_valid(domain, N == 0)


def test_nested_sums_and_means_have_a_variable_each():
    for bind in (ON_A_RANGE["sum"], E):
        term = bind(lambda i, bind=bind: bind(lambda j: needs(any_of(i == j, N > 0))))
        assert_domains(term, N > 0, N > 0)


PLACES = {
    **{name: lambda x, bind=bind: bind(lambda i: x + 0 * i) for name, bind in BINDERS.items()},
    "alone": lambda x: x + 1,
    "argument": exp,
    "argument of a limit": lambda x: LIMIT(abs, x),
    "first of a sum": lambda x: total(x, 5, abs),
    "last of a sum": lambda x: total(0, x, abs),
    "start of a fold": lambda x: fold(0, N, x, lambda so_far, i: i),
    "first of a range": lambda x: for_all(x, None, lambda i: i > 0),
    "last of a range": lambda x: for_all(0, x, lambda i: i > 0),
}


@pytest.mark.parametrize("place", PLACES)
def test_a_guard_that_may_itself_be_undefined_counts_but_not_plainly(place):
    settled = indicator(all_of(needs(N > 0) > 1, needs(M > 0) > -1))
    assert_domains(PLACES[place](settled), N > 0, all_of(N > 0, M > 0))


def test_an_endless_range_starts_at_its_first_integer():
    assert_domains(for_all(N, None, lambda i: needs(i > M) == 0), N > M, N > M)


def test_one_false_term_in_its_range_settles_a_quantifier_but_not_plainly():
    term = for_all(0, N, lambda i: needs(i != 1, i + 5) > M)
    assert_domains(term, any_of(N <= 1, M >= 5), N <= 1)


def test_a_branch_needs_a_value_only_where_it_is_taken():
    term = choose(N > 0, needs(M > 0), needs(M < 0))
    domain = choose(N > 0, M > 0, M < 0)
    assert_domains(term, domain, domain)


def test_undefined_values_are_told_by_their_causes_and_can_be_read_as_zero():
    formula = expression(needs(N > 0, 5, "first") + needs(M > 0, X, "second"))
    assert causes(formula) == {"first", "second"}
    assert causes(zeroed(formula, ["first"])) == {"second"}
    assert causes(zeroed(formula)) == causes(expression(N + 1)) == set()
    assert is_valid(zeroed(formula) == 0, N == 0, M == 0)
    assert zeroed(expression(needs(M > 0, X))).eq(expression(choose(M > 0, X, 0)))


def test_an_end_of_a_range_may_hold_a_range_of_its_own():
    end = total(0, THREE, lambda i: total(0, THREE, lambda j: needs(any_of(i == j, N > 0))))
    for term in (exp(end), for_all(0, end, lambda i: i > 0)):
        assert_domains(term, N > 0, N > 0)
