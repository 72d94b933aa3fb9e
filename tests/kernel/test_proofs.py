"""Unsound proofs must never come out in favour."""

from fractions import Fraction

import pytest

from learnlaws import InputError
from learnlaws.proofs.kernel import (
    Algebra,
    Claim,
    Enumeration,
    Int,
    Matrix,
    Real,
    Reals,
    Series,
    Smt,
    Verdict,
    Witness,
    changing,
    claim,
    given,
    judge,
    textbook,
    unfolding,
    without,
)
from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.spec.logic import characterised_by, divide, entry, for_all, length, total

SMALL = Enumeration(lambda most: ({"n": n} for n in range(most)), over="n below {}", up_to=5)


def above_one(n: Int):
    return given(large=n > 1).then(n * n > n)


def odd_numbers(n: Int, *, first=1):
    return given(a_count=n >= 0).then(total(0, n, lambda i: 2 * i + first) == n * n)


def false_squares(n: Int):
    return given(positive=n > 0).then(n * n > n)


def judged(statement, *evidence, **details):
    return judge(Claim("test", "A claim.", statement, evidence=evidence, **details))


def assert_rejected(judgement, complaint):
    assert judgement.verdict is Verdict.OPEN
    assert complaint in " ".join(judgement.errors)


def assert_unproved(judgement, complaint="does not follow"):
    assert judgement.verdict is Verdict.OPEN
    assert complaint in " ".join(judgement.missing)


def test_a_true_statement_is_proved_and_both_solvers_are_named():
    judgement = judged(above_one, Smt(without("large")))
    assert judgement.verdict is Verdict.PROVED
    assert judgement.evidence[0].facts["solvers"] == ["z3", "cvc5"]


def test_without_cvc5_the_verdict_stands_on_z3_alone(monkeypatch):
    monkeypatch.setattr(solvers, "is_installed", lambda _: False)
    judgement = judged(above_one, Smt(without("large")))
    assert judgement.verdict is Verdict.PROVED
    assert judgement.evidence[0].facts["solvers"] == ["z3"]


def test_solvers_that_disagree_are_an_error(monkeypatch):
    monkeypatch.setattr(solvers, "ask_cvc5", lambda _: "sat")
    assert_rejected(judged(above_one, Smt(without("large"))), "cvc5 rejects")


def test_a_false_statement_is_not_proved():
    assert_unproved(judged(false_squares, Smt(without("positive"))))


def test_unknown_never_counts_in_favour():
    def no_sum_of_cubes(x: Int, y: Int, z: Int):
        return given(x=x > 0, y=y > 0).then(x**3 + y**3 != z**3)

    assert_unproved(judged(no_sum_of_cubes, Smt(without("x"), effort=0.01)), "unknown")


def test_contradictory_hypotheses_prove_nothing():
    def vacuous(n: Int):
        return given(large=n > 1, small=n < 1).then(n == 7)

    assert_rejected(judged(vacuous, Smt(without("small"))), "contradict")


def test_hypotheses_that_only_induction_shows_contradictory_prove_nothing():
    def vacuous(n: Int):
        return given(impossible=total(0, n, lambda i: i) < 0).then(total(0, n, lambda i: i) < 1)

    assert_rejected(judged(vacuous, Smt(without("impossible"))), "no instance was shown")


def test_an_example_must_meet_the_hypotheses():
    assert_rejected(judged(above_one, Smt(without("large"), example={"n": 1})), "no instance")


@pytest.mark.parametrize("twin", [without("spare"), without("spare").at(n=-3)])
def test_a_twin_that_is_true_spoils_the_proof(twin):
    def squares(n: Int):
        return given(spare=n > 0).then(n * n >= 0)

    assert_rejected(judged(squares, Smt(twin)), "was not refuted")


def test_a_twin_that_the_solver_merely_cannot_prove_is_not_refuted():
    proof = Smt(changing(first=1), lambda by, n: by.induction(n=n - 1), decreasing=lambda n: n)
    assert_rejected(judged(odd_numbers, proof), "was not refuted")


@pytest.mark.parametrize("twin", [without("nothing"), changing(n=1), changing(absent=1)])
def test_a_twin_must_change_something_that_the_statement_has(twin):
    assert_rejected(judged(above_one, Smt(twin)), "has no")


def test_a_sum_needs_induction():
    assert_unproved(judged(odd_numbers, Smt(changing(first=2))))
    proof = Smt(changing(first=2), lambda by, n: by.induction(n=n - 1), decreasing=lambda n: n)
    assert judged(odd_numbers, proof).verdict is Verdict.PROVED


@pytest.mark.parametrize(
    ("step", "measure"), [(0, lambda n: n), (1, lambda n: n), (1, lambda n: -n), (-1, lambda n: 0)]
)
def test_induction_must_descend_to_a_floor(step, measure):
    def false_but_inherited(n: Int):
        return given(positive=n > 0).then(n < 0)

    proof = Smt(without("positive"), lambda by, n: by.induction(n=n + step), decreasing=measure)
    assert_unproved(judged(false_but_inherited, proof))


def test_the_measure_of_an_induction_is_an_integer():
    def halving(x: Real):
        return given(positive=x > 0).then(x < 0)

    proof = Smt(
        without("positive"), lambda by, x: by.induction(x=divide(x, 2)), decreasing=lambda x: x
    )
    assert_rejected(judged(halving, proof), "expected an integer")


def test_a_step_cannot_assume_the_conclusion():
    assert_unproved(judged(false_squares, Smt(without("positive"), lambda by, n: by.have(n > 1))))
    by_reasons = Smt(without("positive"), lambda by, n: by.have(n * n > n, since=[n > 1]))
    assert_unproved(judged(false_squares, by_reasons))


def test_a_case_is_not_a_fact_outside_it():
    def steps(by, n):
        by.have_if(n > 1, n * n > n, lambda by: None)

    assert_unproved(judged(false_squares, Smt(without("positive"), steps)))


def test_an_arbitrary_index_cannot_be_pinned_from_outside():
    def steps(by, n):
        by.have_all(0, n, lambda i: i >= 0, lambda _, i: by.obtain(0, None, lambda j: j >= i))

    assert_rejected(judged(above_one, Smt(without("large"), steps)), "inner steps")


def test_only_what_exists_can_be_obtained():
    steps = Smt(without("positive"), lambda by, n: by.obtain(1, n, lambda i: i > 0))
    assert_unproved(judged(false_squares, steps))


def test_a_quantifier_is_opened_or_closed_only_within_its_range():
    def take(by, n):
        by.take(2, None, lambda i: i * i > i, n)

    def exhibit(by, n):
        by.exhibit(1, n, lambda i: i > 0, n)

    for steps in (take, exhibit):
        assert_unproved(judged(false_squares, Smt(without("positive"), steps)))


def test_a_lemma_about_integers_does_not_apply_to_reals():
    @claim("gap", "No integer lies between 0 and 1.", evidence=[Smt(without("positive"))])
    def gap(n: Int):
        return given(positive=n > 0).then(n >= 1)

    def no_fractions(x: Real):
        return given(positive=x > 0).then(x >= 1)

    proof = Smt(without("positive"), lambda by, x: by.use(gap, x))
    assert_rejected(judged(no_fractions, proof), "expected an integer")


def test_a_lemma_cannot_be_used_with_its_twins_constant():
    lemma = Claim("odd", "Odd numbers.", odd_numbers, evidence=[SMALL])
    proof = Smt(without("large"), lambda by, n: by.use(lemma, n, first=2))
    assert_rejected(judged(above_one, proof), "unexpected keyword")


@pytest.mark.parametrize(("evidence", "verdict"), [([SMALL], Verdict.CHECKED), ([], Verdict.OPEN)])
def test_a_derivation_is_no_stronger_than_its_lemma(evidence, verdict):
    lemma = Claim("odd", "Odd numbers.", odd_numbers, evidence=evidence)
    judgement = judged(odd_numbers, Smt(changing(first=2), lambda by, n: by.use(lemma, n)))
    assert judgement.verdict is verdict
    assert [used.claim for used in judgement.uses] == [lemma]


def test_a_refuted_lemma_leaves_the_result_open_not_refuted():
    lemma = Claim("false", "False.", false_squares, evidence=[Witness(n=1)])
    judgement = judged(above_one, Smt(without("large"), lambda by, n: by.use(lemma, n)))
    assert judgement.verdict is Verdict.OPEN


def test_a_statement_does_not_borrow_the_verdict_of_its_parts():
    part = Claim("part", "True.", above_one, evidence=[Smt(without("large"))])
    with pytest.raises(InputError, match="its own statement must be one of them"):
        Claim("whole", "False.", false_squares, parts=[part])
    whole = Claim("whole", "True.", parts=[part])
    proof = Smt(without("positive"), lambda by, n: by.use(whole, n))
    assert_rejected(judged(false_squares, proof), "use its parts")


def test_claims_that_prove_each_other_are_open():
    first, second = (Claim(id, "False.", false_squares) for id in ("first", "second"))
    first.by(Smt(without("positive"), lambda by, n: by.use(second, n)))
    second.by(Smt(without("positive"), lambda by, n: by.use(first, n)))
    assert_rejected(judge(first), "depends on itself")
    assert_rejected(judge(second), "depends on itself")


def test_a_proof_for_listed_values_is_only_checked():
    proof = Smt(changing(first=2), for_each=({"n": 2}, {"n": 3}))
    assert judged(odd_numbers, proof).verdict is Verdict.CHECKED


def test_a_step_argued_in_prose_caps_the_verdict():
    judgement = judged(above_one, Smt(without("large")), missing="the last step")
    assert (judgement.verdict, judgement.missing) == (Verdict.SUPPORTED, ("the last step",))


@pytest.mark.parametrize(
    "conclusion", [lambda n: n > 0 or n < 1, lambda n: n / 2 > 0, lambda n: n > 0.5, lambda n: n]
)
def test_python_that_would_misread_a_term_raises(conclusion):
    def statement(n: Int):
        return given(large=n > 1).then(conclusion(n))

    assert_rejected(judged(statement, Smt(without("large"))), "TypeError")


def test_a_proposition_is_no_variable():
    def opaque(holds: bool):
        return given(holds=holds).then(holds)

    assert_rejected(judged(opaque, Smt(without("holds"))), "needs a sort")


def test_division_by_zero_is_zero_to_the_solver_as_to_the_spec():
    def cancels(x: Real):
        return given(zero=x == 0).then(divide(1, x) == 0)

    assert judged(cancels, Smt(without("zero"))).verdict is Verdict.PROVED


def test_different_sums_are_different_symbols():
    def confused(n: Int, f: Series, g: Series):
        return given(a_count=n > 0).then(total(0, n, f) == total(0, n, g))

    assert_unproved(judged(confused, Smt(without("a_count"))))


def test_nested_sums_keep_their_indices_apart():
    def transposed(X: Matrix):
        def cell(i, j):
            return entry(entry(X, i, ()), j)

        diagonal = total(0, length(X), lambda i: total(0, length(X), lambda j: cell(j, j)))
        everything = total(0, length(X), lambda i: total(0, length(X), lambda j: cell(i, j)))
        return given(some=length(X) > 0).then(diagonal == everything)

    assert_unproved(judged(transposed, Smt(without("some"))))


def test_a_vector_has_any_length():
    def short(xs: Reals):
        return given(ones=for_all(0, length(xs), lambda i: entry(xs, i) == 1)).then(length(xs) < 99)

    assert_unproved(judged(short, Smt(without("ones"))))


class TestTextbookResults:
    result = textbook("textbook/odd", "Odd numbers.", evidence=[SMALL])(odd_numbers)

    def test_a_derivation_from_one_is_reduced_and_lists_it(self):
        judgement = judged(
            odd_numbers, Smt(changing(first=2), lambda by, n: by.use(self.result, n))
        )
        assert (judgement.verdict, judgement.trusts) == (Verdict.REDUCED, ("textbook/odd",))

    def test_its_hypotheses_are_obligations(self):
        steps = Smt(changing(first=2), lambda by, n: by.use(self.result, n - 1))
        assert_unproved(judged(odd_numbers, steps))

    def test_dropping_it_must_break_the_derivation(self):
        proof = Smt(without("large"), lambda by, n: by.use(self.result, n))
        assert_rejected(judged(above_one, proof), "does not need textbook/odd")

    def test_an_untested_one_lends_nothing(self):
        untested = textbook("textbook/odd", "Odd numbers.")(odd_numbers)
        proof = Smt(changing(first=2), lambda by, n: by.use(untested, n))
        assert judged(odd_numbers, proof).verdict is Verdict.OPEN

    @pytest.mark.parametrize(("tests", "verdict"), [([], "open"), ([SMALL], "reduced")])
    def test_a_limit_needs_a_tested_bound(self, tests, verdict):
        derivation = Smt(changing(first=2), lambda by, n: by.use(self.result, n))
        bound = Claim("bound", "A bound.", odd_numbers, evidence=[derivation, *tests], bound=True)
        proof = Smt(changing(first=2), lambda by, n: by.use(bound, n))
        assert judged(odd_numbers, proof, limit=True).verdict is Verdict(verdict)


def doubles(n):
    return twice(n) == 2 * n


def triples(n):
    return not_thrice(n) == 3 * n


twice = characterised_by(doubles)(lambda n: n + n)
not_thrice = characterised_by(triples)(lambda n: n + n)


@pytest.mark.parametrize(("function", "verdict"), [(twice, "proved"), (not_thrice, "open")])
def test_a_law_is_a_premise_only_if_the_computed_values_obey_it(function, verdict):
    law = unfolding("law", "The law.", of=function, evidence=[SMALL])

    def grows(n: Int):
        return given(positive=n > 0).then(function(n) > n)

    proof = Smt(without("positive").at(n=0), lambda by, n: by.use(law, n), example={"n": 1})
    assert judged(grows, proof).verdict is Verdict(verdict)


class TestAlgebra:
    @staticmethod
    def cancels(x: Real, *, root=1):
        return given(not_one=x != 1).then(divide(x * x - 1, x - 1) == x + root)

    def test_an_identity_is_proved(self):
        assert (
            judged(self.cancels, Algebra(changing(root=Fraction(1, 2)))).verdict is Verdict.PROVED
        )

    def test_a_denominator_that_may_be_zero_does_not_cancel(self):
        def careless(x: Real, *, root=1):
            return self.cancels(x, root=root).without("not_one")

        assert_unproved(judged(careless, Algebra(changing(root=2))), "differ by")

    def test_an_inequality_is_refused(self):
        assert_rejected(judged(above_one, Algebra(without("large"))), "only equations")
