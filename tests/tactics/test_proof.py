"""Proofs that read from top to bottom, and what they print when they fail."""

import pytest

from learnlaws.proofs.kernel import Int, Real, Reals, Series, Smt, Verdict, claim, given, judge
from learnlaws.spec.logic import entry, exists_real, for_all, length, power, total
from tests.kernel.samples import assert_rejected, judged_as_it_stands

stated = claim("test", "A claim.")


def assert_proved(function):
    judgement = judge(stated(function))
    assert judgement.verdict is Verdict.PROVED, judgement.missing
    return judgement


def failure_of(function):
    [outcome] = judged_as_it_stands(claim("test", "", evidence=[Smt()])(function)).evidence
    assert outcome.inconclusive, outcome.summary
    return outcome.summary.splitlines()


def test_a_proof_follows_its_statement_and_finds_its_own_twin_and_measure():
    def bernoulli(x: Real, n: Int):
        by = yield given(a_count=n >= 0, floor=x >= -1).then(power(1 + x, n) >= 1 + n * x)
        by.induction(n=n - 1)

    [outcome] = assert_proved(bernoulli).evidence
    assert outcome.facts["twin"] == "without floor"
    assert stated(bernoulli).formal(1, 2).conclusion is True


def test_a_lemma_takes_the_variables_that_it_is_not_given_by_their_names():
    @stated
    def lemma(x: Real, y: Real):
        return given(ordered=x < y).then(x * x * x < y * y * y)

    def statement(x: Real):
        by = yield given(negative=x < 0).then(x * x * x < 1)
        assert by.apply(lemma, y=1) is not None

    assert [each.claim for each in assert_proved(statement).uses] == [lemma]

    def too_widely(x: Real):
        by = yield given().then(x <= abs(x))
        by.apply(lemma, y=1)

    assert failure_of(too_widely)[1] == "goal: x < 1"


def test_hypotheses_go_by_their_names():
    def statement(n: Int, f: Series):
        by = yield given(some=n >= 1, large=for_all(0, n, lambda i: f(i) > 1)).then(
            f(0) ** 2 > f(0)
        )
        by.have(by.goal, since=["some", by.fact("large", 0)])

    assert_proved(statement)

    def misspelt(n: Int):
        by = yield given(some=n >= 1).then(n > 0)
        by.fact("sum")

    assert_rejected(judge(stated(misspelt)), "some")


def test_a_chain_gives_its_strictest_relation():
    def statement(x: Real):
        by = yield given(small=x < 1).then(x < 2)
        assert str(by.chain(x, "<", 1, "<=", 2 + x * x, "==", x * x + 2)) == str(x < x * x + 2)

    assert_proved(statement)

    def both_ways(x: Real):
        by = yield given().then(x == x)
        by.chain(x, "<=", x + 1, ">=", x - 1)

    assert failure_of(both_ways)[1].startswith("goal: x ≤ x − 1")


def test_cases_and_exhibits():
    def statement(x: Real):
        by = yield given(apart=x != 0).then(exists_real(lambda y: x * y > 0))
        for sign in (1, -1):
            with by.case(sign * x > 0):
                by.exhibit_real(lambda y: x * y > 0, sign)

    assert_proved(statement)


def test_sums_are_compared_term_by_term():
    def statement(n: Int, f: Series, g: Series, c: Real):
        mixed = total(0, n, lambda i: c * f(i) + g(i) * g(i))
        yield given().then(mixed >= c * total(0, n, f))

    assert_proved(statement)


def test_a_block_with_no_with_is_still_proved():
    def statement(n: Int):
        by = yield given().then(n == n)
        by.have_all(0, n, lambda i: i < 3)

    place, goal, *_ = failure_of(statement)
    assert place.startswith(f"{__file__}:{statement.__code__.co_firstlineno + 2}: ")
    assert goal == "goal: i < 3"


def test_a_failed_step_is_shown_in_the_authors_names():
    def statement(losses: Reals, most: Real):
        by = yield given(some=length(losses) == 1, most=most == 2).then(most > 1)
        by.have(entry(losses, 0) <= most)

    place, goal, *facts, model = failure_of(statement)
    assert place == f"{__file__}:{statement.__code__.co_firstlineno + 2}: a step does not follow"
    assert goal.startswith("goal: ")
    assert "losses" in goal
    assert "≤ most" in goal
    assert "fact: most = 2" in facts
    assert model.startswith("z3's model: ")
    assert "most = 2" in model
    assert not any("!" in line or "ToReal" in line for line in (goal, *facts, model))


@pytest.mark.parametrize("links", [(1,), (1, "<="), (1, "=<", 2)])
def test_a_chain_that_is_malformed_says_so(links):
    def statement(x: Real):
        by = yield given().then(x == x)
        by.chain(*links)

    assert_rejected(judge(stated(statement)), "relation")
