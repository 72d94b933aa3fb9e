"""A proof needs an instance that meets its hypotheses, and a twin that is false."""

from fractions import Fraction

import pytest

from learnlaws.proofs.kernel import Int, Ints, Real, Reals, changing, given, without
from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.derivation import NotProved, Record
from learnlaws.proofs.tactics.guards import guard
from learnlaws.spec.enclosure import sqrt
from learnlaws.spec.logic import Table, all_of, entry, implies, length, total
from tests.kernel.samples import M, N, above_one, claimed, false_squares
from tests.spec.messages import message, refusal

NO_EXAMPLE = "no instance was shown to meet the hypotheses: they may be contradictory"
FAILING = without("large").at(n=1)


def guarded(statement, twin, example=None, example_steps=None):
    return guard(Record(claimed(statement), {}), twin, example, example_steps)[1]


def at_least(n: Int, *, least=2):
    return given(large=n > 1).then(n >= least)


def test_the_instances_offered_are_used():
    twin = changing(least=Fraction(7, 2)).at(n=3)
    assert twin.description == "with least = 7/2"
    assert guarded(at_least, twin, {"n": 5}) == [{"n": 5}, {"n": 3}]


def test_the_search_finds_small_instances():
    assert guarded(above_one, without("large").at(n=0))[0] == {"n": 2}
    assert guarded(false_squares, without("positive"), {"n": 2})[1] in ({"n": 0}, {"n": 1})


def test_the_search_reaches_both_signs_every_size_and_any_real():
    def example(hypothesis):
        def statement(n: Int, x: Real, xs: Ints, *, holds=True):
            return given(met=hypothesis(n, x, xs)).then(holds)

        return guarded(statement, changing(holds=False))[0]

    assert example(lambda n, x, xs: all_of(n == -1, 2 * x == 99, entry(xs, 0) == 1)) == {
        "n": -1,
        "x": Fraction(99, 2),
        "xs": (1,),
    }
    assert example(lambda n, x, xs: length(xs) == 0)["xs"] == ()


def test_the_search_unfolds_a_sum_over_all_the_integers_that_it_tries():
    def statement(n: Int):
        return given(large=total(-1, n, lambda i: i + 2) == 6).then(n > 1)

    assert guarded(statement, FAILING)[0] == {"n": 2}


def test_an_example_must_meet_the_hypotheses_and_be_of_its_sort():
    def sized(xs: Reals):
        return given(short=length(xs) < 1).then(True)

    assert message(Unsound, guarded, above_one, FAILING, {"n": 1}) == NO_EXAMPLE
    assert message(Unsound, guarded, sized, FAILING, {"xs": Table(-1, abs)}) == NO_EXAMPLE


def test_an_example_that_cannot_be_decided_is_none():
    def statement(n: Int):
        return given(large=sqrt(n) * sqrt(n) == n).then(True)

    assert message(Unsound, guarded, statement, FAILING, {"n": 2}) == NO_EXAMPLE


def test_hypotheses_that_only_induction_shows_contradictory_have_no_example():
    def vacuous(n: Int):
        return given(large=total(0, n, lambda i: i) < 0).then(True)

    assert message(Unsound, guarded, vacuous, FAILING) == NO_EXAMPLE


@pytest.mark.parametrize(
    ("twin", "described"),
    [
        (without("large").at(n=2), "without large"),
        (changing(least=5).at(n=1), "with least = 5"),
        (changing(least=0), "with least = 0"),
    ],
)
def test_a_twin_must_meet_its_hypotheses_and_fail(twin, described):
    assert message(Unsound, guarded, at_least, twin, {"n": 2}) == (
        f"the twin {described} was not refuted: it may be true"
    )


def test_a_twin_changes_one_thing_that_the_statement_has():
    for name in ("n", "absent"):
        assert message(Unsound, guarded, at_least, changing(**{name: 1}), {"n": 2}) == (
            f"the statement has no keyword-only constant named {name!r}"
        )
    for constants in ({}, {"a": 1, "b": 2}):
        assert refusal(changing, **constants) == "a twin changes exactly one constant"
    assert message(TypeError, guarded, at_least, "large") == (
        "a twin is `without(...)` or `changing(...)`, not 'large'"
    )


def test_with_no_twin_a_hypothesis_that_matters_is_found():
    def statement(n: Int):
        return given(large=n > 1, idle=n != 7).then(n > 0)

    facts, _ = guard(Record(claimed(statement), {}), None, None)
    assert facts["twin"] == "without large"
    assert facts["twin_fails_at"]["n"] <= 0


def test_steps_about_an_instance_join_the_proof():
    lemma, known = claimed(above_one), claimed(above_one)
    record = Record(claimed(at_least), {}, uses=[known])

    def steps(by, n):
        by.use(lemma, n)
        by.use(known, n)

    assert guard(record, FAILING.because(steps), {"n": 2}, steps)[1] == [{"n": 2}, {"n": 1}]
    assert set(record.uses) == {known, lemma}


def no_steps(by):
    pass


def test_steps_must_show_what_is_wanted_of_the_instance():
    def sized(xs: Reals):
        return given().then(True)

    assert message(NotProved, guarded, at_least, FAILING, {"n": 1}, no_steps)
    assert message(NotProved, guarded, sized, FAILING, {"xs": Table(-1, abs)}, no_steps)
    for twin in (without("large").at(n=2), changing(least=5).at(n=1)):
        assert message(NotProved, guarded, at_least, twin.because(no_steps), {"n": 2})
    assert message(Unsound, guarded, at_least, FAILING, None, no_steps) == (
        "steps about an instance need that instance"
    )


def test_steps_about_an_instance_have_the_proofs_effort():
    record = Record(claimed(at_least), {}, effort=1e-9)

    def steps(by):
        by.have(implies(all_of(N + M > 0, N - M > 0), N > 0))

    assert "unknown" in message(NotProved, guard, record, FAILING, {"n": 2}, steps)
