"""A claim with no evidence is refuted if it is false, and often proved if it is true."""

from fractions import Fraction

import pytest
import z3

from learnlaws.proofs import kernel
from learnlaws.proofs.kernel import (
    Expectation,
    Int,
    Matrix,
    Real,
    RealFunction,
    Reals,
    Series,
    Smt,
    Verdict,
    given,
    judge,
)
from learnlaws.spec.logic import (
    all_of,
    between,
    divide,
    entry,
    exp,
    for_all,
    implies,
    indicator,
    length,
    log,
    power,
    sqrt,
    tabulate,
    total,
)
from tests.kernel.samples import SMALL, assert_rejected, claimed

HALF = Fraction(1, 2)


def dot(xs, ys):
    return total(0, length(xs), lambda i: entry(xs, i) * entry(ys, i))


def bernoulli_with_no_floor(x: Real, n: Int):
    return given(a_count=n >= 0).then(power(1 + x, n) >= 1 + n * x)


def telescopes_from_one(n: Int, f: Series):
    return given(some=n >= 1).then(total(0, n, lambda i: f(i + 1) - f(i)) == f(n) - f(1))


def cauchy_schwarz_unsquared(xs: Reals, ys: Reals):
    return given(alike=length(xs) == length(ys)).then(dot(xs, ys) <= dot(xs, xs) * dot(ys, ys))


def no_matrix_is_tall(X: Matrix):
    columns = length(entry(X, 0, ()))
    return given(some=columns >= 1).then(length(X) <= columns)


def taylor_on_the_wrong_side(x: Real):
    return given().then(exp(-x) <= 1 - x + HALF * x * x)


def markov_with_any_sign(E: Expectation, X: RealFunction, t: Real):
    return given(positive=t > 0).then(t * E(lambda w: indicator(X(w) >= t)) <= E(X))


def only_on_a_circle(x: Real, y: Real):
    return given(placed=all_of(13 * x == 5, x * x + y * y == 1)).then(y > 0)


@pytest.mark.parametrize(
    "statement",
    [
        bernoulli_with_no_floor,
        telescopes_from_one,
        cauchy_schwarz_unsquared,
        no_matrix_is_tall,
        taylor_on_the_wrong_side,
        markov_with_any_sign,
        only_on_a_circle,
    ],
)
def test_a_false_claim_is_refuted_by_a_witness_that_can_be_pasted(statement):
    judgement = judge(claimed(statement))
    assert judgement.verdict is Verdict.REFUTED
    text = judgement.evidence[0].summary.partition("found ")[2]
    names = {name: getattr(kernel, name) for name in kernel.__all__}
    [replayed] = judge(claimed(statement, eval(text, names | {"Fraction": Fraction}))).evidence
    assert replayed.verdict is Verdict.REFUTED
    found, pasted = (str(each.witness) for each in (judgement.evidence[0], replayed))
    assert pasted.replace("'", "") == found.replace("'", "")  # Fraction(5) is pasted as 5


def test_a_witness_is_shrunk():
    def statement(xs: Reals, x: Real):
        return given(long=length(xs) >= 1).then(x + dot(xs, xs) < 40)

    [outcome] = judge(claimed(statement)).evidence
    instance = outcome.witness["instance"]
    assert len(instance["xs"]) == 1
    assert Fraction(instance["x"]) + Fraction(instance["xs"][0]) ** 2 < 50


def test_a_false_claim_is_refuted_after_a_failed_proof_or_a_test_that_missed_it():
    def small(n: Int):
        return given().then(n < 30)

    for evidence in (Smt(), SMALL):
        assert judge(claimed(small, evidence)).verdict is Verdict.REFUTED


def test_a_false_claim_is_refuted_though_it_follows_from_a_false_lemma():
    lemma = claimed(bernoulli_with_no_floor)

    def cubed(x: Real):
        return given(low=x < 0).then(power(1 + x, 3) >= 1 + 3 * x)

    assert (
        judge(claimed(cubed, Smt(steps=lambda by: by.use(lemma, n=3)))).verdict is Verdict.REFUTED
    )


def test_rounding_found_by_the_search_refutes_nothing():
    def statement(n: Int):
        return given(positive=n > 0).then(lambda: (1 / n * n == 1 and n != 49 + 0.5) or n < 0)

    assert judge(claimed(statement)).verdict is Verdict.OPEN


def test_a_statement_that_is_undefined_somewhere_is_an_error():
    def statement(x: Real):
        return given().then(log(x) <= x - 1)

    assert_rejected(judge(claimed(statement)), "`log` outside its domain")


def tangent(x: Real):
    return given().then(1 + x <= exp(x))


def log_of_a_product(x: Real, y: Real):
    return given(positive=all_of(x > 0, y > 0)).then(log(x * y) == log(x) + log(y))


def means(x: Real, y: Real):
    return given(signs=all_of(x >= 0, y >= 0)).then(2 * sqrt(x * y) <= x + y)


def second_order(x: Real):
    return given(sign=x >= 0).then(exp(-x) <= 1 - x + HALF * x * x)


def harmonic(n: Int):
    return given(some=n >= 1).then(total(1, n + 1, lambda i: divide(1, i)) <= 1 + log(n))


def gibbs(ps: Reals, qs: Reals):
    p, q, n = (lambda i: entry(ps, i)), (lambda i: entry(qs, i)), length(ps)
    return given(
        alike=length(qs) == n, positive=for_all(0, n, lambda i: all_of(p(i) > 0, q(i) > 0))
    ).then(total(0, n, lambda i: p(i) * log(divide(p(i), q(i)))) >= total(0, n, p) - total(0, n, q))


def on_a_box(x: Real):
    return given(inside=between(1, x, 5)).then(4 * log(x) <= 3 * sqrt(x))


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        (tangent, Verdict.REDUCED),
        (log_of_a_product, Verdict.REDUCED),
        (means, Verdict.PROVED),
        (second_order, Verdict.REDUCED),
        (harmonic, Verdict.REDUCED),
        (gibbs, Verdict.REDUCED),
        pytest.param(on_a_box, Verdict.PROVED, marks=pytest.mark.slow),
    ],
)
def test_a_textbook_step_needs_no_proof(statement, verdict):
    judgement = judge(claimed(statement))
    assert judgement.verdict is verdict
    assert all(name.startswith("textbook/exp-") for name in judgement.trusts)
    assert bool(judgement.trusts) == (verdict is Verdict.REDUCED)


def test_zero_to_a_power_that_may_be_zero_is_not_zero():
    def statement(x: Real, y: Real):
        placed = all_of(between(0, x, 1), between(1, y, 2), y * y == 2)
        return given(placed=between(0, x, 1), also=between(1, y, 2)).then(
            implies(placed, power(0, x) < HALF)
        )

    box = kernel.Subdivision(x=(0, 1), y=(1, 2))
    assert not judge(claimed(statement, box)).verdict.in_favour


@pytest.mark.parametrize("slip", [lambda n: n ^ 2 >= 0, lambda n: n > 0 & n > 0])
def test_an_operator_on_bits_refutes_nothing(slip):
    def statement(n: Int):
        return given().then(slip(n))

    assert_rejected(judge(claimed(statement)), "work on bits")


def test_a_name_that_is_bound_again_is_an_error():
    made = []
    for least in (5, 0):

        def bound():
            return least  # noqa: B023

        def directly(x: Real):
            return given().then(x * x >= least)  # noqa: B023

        def by_a_helper(x: Real, *, bound=bound):
            return given().then(x * x >= bound())

        def fixed(x: Real, *, least=least):
            return given().then(x * x >= least)

        made.append(list(map(claimed, (directly, by_a_helper, fixed))))
    (directly, by_a_helper, fixed), last = made
    for stale in (directly, by_a_helper):
        assert_rejected(judge(stale), "least has changed since the claim was made")
    assert judge(fixed).verdict is Verdict.REFUTED
    assert [judge(each).verdict for each in last] == [Verdict.PROVED] * 3


def test_an_attribute_that_is_spelt_like_a_changed_name_is_no_error():
    space = {"given": given, "Real": Real, "HALF": HALF, "numerator": 1}
    exec("def statement(x: Real): return given().then(x + HALF.numerator > x)", space)
    claim = claimed(space["statement"])
    space["numerator"] = 2
    assert judge(claim).verdict is Verdict.PROVED
    space["HALF"] = 1
    assert_rejected(judge(claim), "HALF has changed")


def test_a_proof_leaves_nothing_in_z3_that_would_steer_the_next():
    def made():
        return int(str(z3.FreshInt()).partition("!")[2])

    def statement(n: Int, f: Series):
        by = yield given(signs=for_all(0, n, lambda i: f(i) >= 0)).then(total(0, n, f) >= 0)
        by.have(by.goal)

    before = made()
    assert judge(kernel.claim("test", "A claim.")(statement)).verdict is Verdict.PROVED
    assert made() == before + 1


def test_a_step_that_raises_names_its_line():
    def statement(n: Int):
        by = yield given().then(n + 1 > n)
        by.have(n(1) > 0)

    line = statement.__code__.co_firstlineno + 2
    assert_rejected(
        judge(kernel.claim("test", "A claim.")(statement)), f"test_automatic.py:{line}: TypeError"
    )


def caught(n):
    try:
        return bool(7 * n != 1001)
    except TypeError:
        return True


def by_type(n):
    return (7 * n if isinstance(n, int) else 0) != 1001


@pytest.mark.parametrize("holds", [caught, by_type])
def test_a_branch_that_only_numbers_take_proves_nothing(holds):
    def statement(n: Int):
        return given().then(holds(n))

    assert_rejected(judge(claimed(statement, Smt())), "only numbers take this branch")


def test_a_table_reads_its_names_when_it_is_made():
    def statement(n: Int):
        tables = [tabulate(abs(n) + 1, lambda _: k) for k in (7 * n, 0)]  # noqa: B023
        return given().then(entry(tables[0], 0) != 1001)

    assert judge(claimed(statement)).verdict is Verdict.REFUTED


def test_a_premise_that_enclosures_cannot_decide_is_an_error():
    def statement(n: Int):
        return given().then(log(exp(n)) != 7)

    assert_rejected(judge(claimed(statement, SMALL, kind="textbook")), "cannot be tested")


def test_our_own_claims_are_guarded_at_a_glance_and_in_full_when_thorough(monkeypatch):
    def plain_slip(n: Int):
        return given().then(not isinstance(n, int))

    def hidden_slip(n: Int):
        return given().then(by_type(n))

    monkeypatch.setattr("learnlaws.proofs.tactics.automatic.is_ours", lambda claim: True)
    assert_rejected(judge(claimed(plain_slip, Smt())), "terms and numbers disagree")
    hidden = judge(claimed(hidden_slip, Smt()), thorough=True)
    assert_rejected(hidden, "only numbers take this branch")


def test_a_range_with_a_real_end_is_refused():
    def statement(x: Real):
        return given().then(for_all(0, x + 1, lambda i: i < x + 1))

    assert_rejected(judge(claimed(statement, Smt())), "expected an integer")


def test_a_variable_with_no_sort_is_named():
    def statement(n: Int, x: float):
        return given().then(x * x >= n)

    judgement = judge(claimed(statement))
    assert (judgement.verdict, judgement.errors) == (Verdict.OPEN, ())
    assert "give x a sort" in judgement.missing[0]


def test_a_twin_that_names_no_hypothesis_says_so():
    def statement(x: Real):
        return given(positive=x > 0).then(x >= 0)

    misspelt = Smt(kernel.without("postive"))
    assert_rejected(judge(claimed(statement, misspelt)), "no hypothesis named 'postive'")


@pytest.mark.parametrize(
    ("sort", "use", "remedy"),
    [
        (Real, length, "take a vector"),
        (Series, lambda x: entry(x, 0), "take a vector"),
        (Reals, sum, "cannot be looped over"),
    ],
)
def test_a_variable_of_the_wrong_sort_gets_a_remedy(sort, use, remedy):
    def statement(x: sort):
        return given().then(use(x) >= 0)

    assert_rejected(judge(claimed(statement)), remedy)
