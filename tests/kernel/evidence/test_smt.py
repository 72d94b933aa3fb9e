"""Whole proofs, from a statement to its verdict. Unsound ones must never come out in favour."""

from dataclasses import replace

import pytest

from learnlaws.proofs.kernel import (
    Int,
    Real,
    Reals,
    Smt,
    Verdict,
    changing,
    given,
    judge,
    textbook,
    unfolding,
    without,
)
from learnlaws.proofs.kernel.claims import FAILS_AT
from learnlaws.proofs.kernel.derivation import Record
from learnlaws.proofs.kernel.evidence.smt import derivation
from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.spec.definitions import characterised_by
from learnlaws.spec.logic import all_of, entry, for_all, length, tabulate, total
from tests.kernel.samples import (
    SMALL,
    above_one,
    assert_rejected,
    assert_unproved,
    claimed,
    examined,
    false_squares,
    judged,
    odd_numbers,
)
from tests.spec.messages import refusal


def one_less(by, n):
    by.induction(n=n - 1)


def test_a_true_statement_is_proved_and_both_solvers_are_named(cvc5):
    outcome = examined(above_one, Smt(without("large").at(n=1), example={"n": 9}))
    assert (outcome.method, outcome.verdict) == ("smt", Verdict.PROVED)
    assert outcome.summary == "derived by z3 and cvc5"
    assert (outcome.facts["confirmed_by_cvc5"], outcome.facts["example"]) == (1, {"n": 9})
    assert "(declare-fun n_ () Int)" in outcome.scripts[0]


def test_a_proof_by_induction_says_so():
    proof = Smt(changing(first=2), decreasing=lambda n: n)
    claim = claimed(odd_numbers)
    proof.proves(claim)(one_less)
    [outcome] = judge(claim).evidence
    assert (outcome.verdict, outcome.summary) == (Verdict.PROVED, "derived by z3, by induction")


def test_a_false_statement_is_not_proved():
    assert_unproved(judged(false_squares, Smt(without("positive"))))


def test_unknown_never_counts_in_favour():
    def no_sum_of_cubes(x: Int, y: Int, z: Int):
        return given(x=x > 0, y=y > 0).then(x**3 + y**3 != z**3)

    assert_unproved(judged(no_sum_of_cubes, Smt(without("x"), effort=0.01)), "unknown")


@pytest.mark.parametrize(
    ("step", "measure"), [(0, lambda n: n), (1, lambda n: n), (1, lambda n: -n), (-1, lambda n: 0)]
)
def test_induction_must_descend_to_a_floor(step, measure):
    def false_but_inherited(n: Int):
        return given(positive=n > 0).then(n < 0)

    proof = Smt(without("positive"), lambda by, n: by.induction(n=n + step), decreasing=measure)
    assert_unproved(judged(false_but_inherited, proof))


def test_a_twin_that_the_solver_merely_cannot_prove_is_not_refuted():
    proof = Smt(changing(first=1), one_less, decreasing=lambda n: n)
    assert_rejected(judged(odd_numbers, proof), "was not refuted")


def test_the_steps_for_an_example_are_part_of_the_proof():
    lemma = claimed(above_one, SMALL)
    twin = without("large").at(n=1)
    proof = Smt(twin, example={"n": 2}, example_steps=lambda by, n: by.use(lemma, n))
    assert judged(above_one, proof).verdict is Verdict.CHECKED


def test_sums_are_unfolded_as_deep_as_asked():
    def statement(n: Int):
        return given(one=n == 1).then(total(0, n, lambda i: 1) == 1)

    proof = Smt(without("one").at(n=0), example={"n": 1})
    assert_unproved(judged(statement, proof))
    assert judged(statement, replace(proof, unfoldings=2)).verdict is Verdict.PROVED


def test_a_proof_for_listed_values_is_only_checked_and_is_as_weak_as_its_weakest_case(monkeypatch):
    def statement(n: Int, k: Int, x: Real, *, least=0):
        return given().then(n + k + abs(x) >= least)

    lemma, opinions = claimed(above_one), iter(["unsat", "unknown"])
    monkeypatch.setattr(solvers, "ask_cvc5", lambda _: next(opinions))
    proof = Smt(
        changing(least=1).at(n=0, k=0, x=0),
        lambda by, n: by.use(lemma, n),
        example={"n": 0, "k": 0, "x": 0},
        for_each=({"n": 2, "k": 0}, {"n": 3, "k": -1}),
    )
    outcome = examined(statement, proof)
    assert outcome.verdict is Verdict.CHECKED
    assert outcome.summary == "proved only for n = 2, k = 0; n = 3, k = -1"
    assert (outcome.facts["solvers"], outcome.uses, len(outcome.scripts)) == (["z3"], (lemma,), 2)


def test_listed_values_cannot_change_a_constant():
    def statement(n: Int, *, least=1):
        return given().then(n * n >= least)

    assert_rejected(judged(statement, Smt(changing(least=2), for_each=({"least": 0},))), "least")


def test_a_malformed_proof_is_refused_by_name():
    no_cases = "for_each needs at least one case, and allows no induction"
    for settings, text in [
        ({"for_each": ()}, no_cases),
        ({"for_each": ({"n": 2},), "decreasing": abs}, no_cases),
        ({"effort": 0}, "effort must be above 0, not 0"),
        ({"unfoldings": -1}, "unfoldings must be at least 0, not -1"),
    ]:
        assert refusal(Smt, without("large"), **settings) == text


def test_a_vector_has_any_length():
    def short(xs: Reals):
        return given(ones=for_all(0, length(xs), lambda i: entry(xs, i) == 1)).then(length(xs) < 99)

    assert_unproved(judged(short, Smt(without("ones"))))


def test_a_size_that_may_be_negative_is_an_error():
    def statement(xs: Reals, *, less=1):
        gaps = tabulate(length(xs) - 1, lambda i: entry(xs, i + 1) - entry(xs, i))
        return given().then(length(gaps) == length(xs) - less)

    assert_rejected(judged(statement, Smt(changing(less=2))), "`tabulate` of a size below 0")


def test_a_length_is_never_negative():
    def statement(xs: Reals, *, least=0):
        return given().then(length(xs) >= least)

    assert judged(statement, Smt(changing(least=1).at(xs=()))).verdict is Verdict.PROVED


def test_a_derivation_from_a_textbook_result_is_reduced_and_lists_it():
    result = textbook("textbook/odd", "Odd numbers.", evidence=[SMALL])(odd_numbers)
    judgement = judged(odd_numbers, Smt(changing(first=2), lambda by, n: by.use(result, n)))
    assert (judgement.verdict, judgement.trusts) == (Verdict.REDUCED, ("textbook/odd",))


def stays_small(n: Int):
    return same(n) < 10


def brackets(n: Int):
    return all_of(below(n) < n, n < above(n))


same = characterised_by(stays_small)(lambda n: n)

below = characterised_by(brackets)(lambda n: n - 1)

above = characterised_by(brackets)(lambda n: n + 1)


def test_nothing_follows_from_a_law_that_fails_beyond_its_tests():
    law = unfolding("law", "It is small.", of=same, sorts=[Int], evidence=[SMALL])

    def statement(n: Int, *, most=10):
        return given().then(same(n) < most)

    proof = Smt(changing(most=0).at(n=0), lambda by, n: by.use(law, n), example={"n": 20})
    assert_unproved(judged(statement, proof), "from law, which is refuted")


def test_a_law_that_declares_integers_does_not_apply_to_reals():
    law = unfolding("law", "They bracket n.", of=below, sorts=[Int], evidence=[SMALL])

    def statement(x: Real, *, gap=0):
        return given().then(below(x) + gap < x)

    proof = Smt(changing(gap=1).at(x=0), lambda by, x: by.use(law, x), example={"x": 0})
    assert_rejected(judged(statement, proof), "expected an integer")


def test_a_proof_for_listed_values_uses_the_lemmas_of_every_case():
    lemmas = {2: claimed(above_one, SMALL), 3: claimed(above_one, Smt(effort=1e-9))}
    proof = Smt(
        without("large").at(n=1),
        lambda by, n: by.use(lemmas[n], n),
        example={"n": 2},
        for_each=({"n": 2}, {"n": 3}),
    )
    assert_unproved(judged(above_one, proof), "which is open")


def test_the_effort_is_the_solvers_limit():
    assert_unproved(judged(above_one, Smt(without("large"), effort=1e-9)), "unknown")


def test_a_derivation_that_fails_at_its_guards_instance_says_where():
    def small(n: Int, m: Int):
        return given().then(n * m != 777)

    def steps(rules):
        rules.use(claimed(small), rules.record.variables)

    def guard(record):
        return {"guarded": record.general}, [{"n": 1, "m": 111}]

    facts = derivation(Record(claimed(small), {"n": 7}), steps, guard).facts
    assert (facts["guarded"], facts[FAILS_AT]) == (False, {"n": 7, "m": 111})
