"""Each step of a proof demands what its rule demands, and adds only what follows."""

from contextvars import copy_context
from functools import partial
from operator import eq

import pytest
import z3

from learnlaws.proofs.kernel import Int, Proof, Real, Reals, Verdict, given
from learnlaws.proofs.kernel.agreement import AT_A_GLANCE
from learnlaws.proofs.kernel.claims import Outcome, Unsound
from learnlaws.proofs.kernel.derivation import NotProved, Range, Record, Rules, derive
from learnlaws.proofs.kernel.obligations import Fact, Obligation
from learnlaws.proofs.kernel.sorts import REAL, Map
from learnlaws.proofs.kernel.soundness import formulas_of
from learnlaws.proofs.kernel.statements import on_terms
from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.proofs.kernel.symbolic.outlines import LINEAR_VIEWS, VIEWS
from learnlaws.proofs.kernel.symbolic.terms import condition, expression
from learnlaws.proofs.tactics.guards import as_rules
from learnlaws.spec.logic import (
    Table,
    all_of,
    any_of,
    divide,
    exists,
    exp,
    for_all,
    for_all_reals,
    implies,
    length,
    log,
    power,
    total,
)
from tests.kernel.samples import M, N, X, Y, above_one, claimed, is_same, is_valid, odd_numbers
from tests.spec.messages import message, refusal

P = Map((REAL,), REAL).variable("p")


def positive(x):
    return P(x) > 0


class Draft:
    """A proof of `above_one` at N from some facts, which shows what its steps ask and add."""

    def __init__(self, *facts, said=above_one, at=None, **settings):
        self.record = Record(claimed(said), at or {"n": N}, **{"general": True, **settings})
        self.rules = Rules(self.record, [Fact(condition(fact)) for fact in facts])
        self.by = Proof(self.rules)

    def knows(self, fact):
        return is_same(self.rules.facts[-1].formula, fact)

    def knows_just(self, fact):
        return is_valid(self.rules.facts[-1].formula == condition(fact))

    def asked(self):
        return self.record.discharged[-1].obligation


def derived(premise, goal, steps=None, **settings):
    record = Record(claimed(above_one), {"n": N}, **settings)
    return derive(record, premise, goal, as_rules(steps)), record


def test_a_goal_that_follows_is_kept():
    draft = Draft(N > 1, unfoldings=3)
    draft.by.have(N > 0)
    assert draft.knows(N > 0)
    assert (len(draft.asked().facts), draft.asked().unfoldings) == (1, 3)


def test_a_goal_that_does_not_follow_is_not_kept():
    draft = Draft(N > 0)
    draft.by.have(N >= 1)
    assert message(NotProved, draft.by.have, N > 1) == "a step does not follow"
    assert draft.knows(N >= 1)


def test_a_goal_that_is_known_is_not_asked_again():
    draft = Draft(all_of(N > 0, M > 0), X > 0)
    draft.rules.have(all_of(X > 0, N > 0))
    assert draft.record.discharged == []
    assert message(NotProved, draft.rules.have, all_of(X > 0, N > 1))


def test_unknown_is_no_proof():
    goal = N + M + 10**20 > N - M
    assert (
        message(NotProved, Draft(M > 0, effort=1e-9).by.have, goal) == "a step left z3 at unknown"
    )


def test_a_question_after_an_interrupted_one_is_asked_in_full(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(solvers, "RUNAWAY_SECONDS", 0)
        assert solvers.Question([condition(X > 0)]).ask_z3(1) == "unknown"
    assert solvers.Question([condition(X > 2), condition(X < 1)]).ask_z3(1) == "unsat"


def test_reasons_are_proved_first_and_are_then_the_only_facts():
    draft = Draft(X > 2)
    draft.by.have(X * X > X, since=[X > 1])
    assert draft.knows(X * X > X)
    assert (draft.asked().facts, draft.asked().unfoldings) == ((), 0)
    assert message(NotProved, draft.by.have, X > 2, since=[X > 3])
    assert message(NotProved, draft.by.have, X > 2, since=[X > 1])


def test_an_opaque_term_is_not_looked_into():
    by = Draft().by
    by.have(X + 1 > X, since=[])
    assert message(NotProved, by.have, X + 1 > X, since=[], opaque=[X + 1])


def test_a_lemma_adds_an_implication_and_is_recorded_once():
    lemma, draft = claimed(above_one), Draft()
    draft.by.use(lemma, N)
    draft.by.use(lemma, n=M)
    assert draft.knows_just(implies(M > 1, M * M > M))
    assert draft.record.outcome("smt", Verdict.PROVED, "", {}).uses == (lemma,)
    assert draft.rules.facts[-1].source is lemma


def test_a_lemma_says_nothing_outside_its_sorts():
    def sized(xs: Reals):
        return given().then(length(xs) > 5)

    draft = Draft()
    draft.by.use(claimed(sized), Table(N, abs))
    assert draft.knows_just(implies(N >= 0, N > 5))


def test_a_textbook_results_hypotheses_are_proved_on_the_spot():
    result, by = claimed(above_one, kind="textbook"), Draft(N > 1).by
    by.use(result, N)
    assert message(NotProved, by.use, result, N - 1)


@pytest.mark.parametrize("kind", ["result", "textbook", "unfolding"])
def test_every_premise_declares_its_sorts(kind):
    def unsorted(n):
        return given().then(n > 5)

    assert "needs a sort" in message(TypeError, Draft().by.use, claimed(unsorted, kind=kind), N)


def test_what_is_no_premise_is_refused():
    use = Draft().by.use
    for kind in ("definition", "informal"):
        assert message(Unsound, use, claimed(above_one, kind=kind), N) == (
            "test is no premise: call the spec's functions instead"
        )
    assert message(Unsound, use, claimed(None, parts=[claimed(above_one)]), N) == (
        "test is no premise: use its parts instead"
    )
    assert message(TypeError, use, above_one, N) == (
        "a lemma must be a claim: make one of the statement with `@claim`"
    )
    assert "expected an integer" in message(TypeError, use, claimed(above_one), X)
    assert "'first'" in message(TypeError, use, claimed(odd_numbers), N, first=2)


def test_induction_applies_the_claim_where_the_measure_descends_to_a_floor():
    def said(n: Int, x: Real):
        return given(large=n > x).then(positive(n + x))

    draft = Draft(said=said, at={"n": N, "x": X}, decreasing=lambda n: n + 3)
    draft.by.induction(n=M)
    assert draft.knows_just(implies(all_of(M >= -3, M < N, M > X), positive(M + X)))


def test_induction_needs_an_integer_measure():
    assert message(Unsound, Draft(general=False).rules.induction, {"n": M}, abs) == (
        "induction needs a proof at all values of the variables"
    )
    halved = Draft(decreasing=lambda n: divide(n, 2))
    assert "expected an integer" in message(TypeError, halved.by.induction, n=M)


def test_a_proof_has_one_measure():
    def said(n: Int, m: Int):
        return given().then(positive(n + m))

    draft = Draft(said=said, at={"n": N, "m": M})
    draft.by.induction(n=N - 1, m=M + 1)
    draft.by.induction(m=M - 1, n=N + 1)
    assert draft.knows_just(True)


def test_a_block_may_assume_its_goal_of_the_integer_before_only_by_induction():
    draft = Draft(positive(2), for_all(3, None, lambda i: implies(positive(i - 1), positive(i))))
    with draft.by.have_by_induction(2, N, positive):
        pass
    assert draft.knows_just(implies(N >= 2, positive(N)))
    for block in (draft.by.have_by_induction(1, N, positive), None):
        with pytest.raises(NotProved), block or draft.by.have_all(2, None, positive):
            pass


def test_what_holds_at_an_arbitrary_index_holds_at_all():
    draft, seen = Draft(N < 5), []

    def steps(by, i):
        seen.append(expression(i))
        by.have(all_of(i >= 1, i < 4))

    draft.by.have_all(1, N, lambda i: i != 4, steps)
    assert draft.knows(for_all(1, N, lambda i: i != 4))
    assert len(draft.rules.facts) == 2
    assert z3.is_int(seen[0])
    for missed in (1, 3):
        assert message(NotProved, draft.by.have_all, 1, N, lambda i, k=missed: i != k, steps)


def test_what_holds_at_an_arbitrary_number_holds_at_all():
    draft = Draft()
    draft.by.have_all_reals(lambda x: x + 1 > x, lambda by, x: by.have(x + 2 > x))
    assert len(draft.record.discharged) == 2
    assert draft.knows(for_all_reals(lambda x: x + 1 > x))
    assert message(NotProved, draft.by.have_all_reals, lambda x: 2 * x != 1, lambda by, x: None)


def test_a_case_is_a_fact_only_inside_it():
    draft = Draft(M > N)
    draft.by.have_if(N > 1, M > 2, lambda by: by.have(N > 0))
    assert draft.knows(implies(N > 1, M > 2))
    assert message(NotProved, draft.by.have, N > 0)
    assert message(NotProved, draft.by.have_if, N > 1, M > 3, lambda by: None)


def test_a_block_proves_the_goal_that_it_began_with():
    rules, bound = Draft().rules, 0
    with pytest.raises(NotProved), rules.fixing(Range(0), lambda i: i <= bound) as i:
        bound = rules.obtain(Range(0), lambda j: j >= i)


def test_blocks_end_in_order():
    rules = Draft().rules
    outer, inner = rules.supposing(True, N > 7), rules.supposing(N > 7, True)
    outer.__enter__(), inner.__enter__()
    assert message(Unsound, outer.__exit__, None, None, None) == (
        "a block must end before the block that it is in"
    )


def test_a_block_that_never_ends_proves_nothing():
    blocks = []

    def steps(rules):
        blocks.append(rules.supposing(N > 7, True))
        blocks[0].__enter__()

    record = Record(claimed(above_one), {"n": N})
    assert message(Unsound, derive, record, True, N > 7, steps) == (
        "a block was begun and never ended"
    )


def test_a_block_that_fails_leaves_no_trace():
    draft = Draft()

    def fails():
        with draft.by.have_if(N > 0, N > 5):
            draft.by.use(claimed(above_one), N)
            draft.by.have(N >= 0)

    with pytest.raises(NotProved):
        fails()
    assert (draft.rules.facts, draft.record.uses, draft.record.discharged) == ((), [], [])


def test_a_quantifier_speaks_only_of_its_range():
    draft = Draft(for_all(1, N, positive))
    draft.by.take(1, N, positive, M)
    assert draft.knows_just(implies(all_of(M >= 1, M < N), positive(M)))
    assert "expected an integer" in message(TypeError, draft.by.take, 1, N, positive, X)
    assert message(NotProved, Draft().by.take, 1, N, lambda i: i > 1, M)


def test_what_holds_of_all_reals_holds_of_one():
    draft = Draft(for_all_reals(positive))
    draft.by.take_real(positive, X)
    assert draft.knows_just(positive(X))
    assert "not 0.5" in message(TypeError, draft.by.take_real, lambda x: x == x, 0.5)
    assert message(NotProved, Draft().by.take_real, lambda x: x > 0, X)


def test_an_integer_that_is_exhibited_is_in_range_and_will_do():
    draft = Draft(N == 3, *map(positive, (0, 1, 3)))
    for unfit in (0, 2, 3):
        assert message(NotProved, draft.by.exhibit, 1, N, positive, unfit)
    assert "expected an integer" in message(TypeError, draft.by.exhibit, 1, N, positive, X)
    draft.by.exhibit(1, N, positive, 1)
    assert draft.knows(exists(1, N, positive))


def test_only_an_integer_that_exists_can_be_obtained():
    draft = Draft(exists(1, N, positive))
    first, second = (draft.by.obtain(1, N, positive) for _ in range(2))
    assert (str(first), str(second)) == ("x!", "x!!2")
    assert z3.is_int(expression(second))
    assert draft.knows_just(all_of(second >= 1, second < N, positive(second)))
    assert message(NotProved, Draft().by.obtain, 1, N, lambda i: i > 0)


def test_only_a_number_that_exists_can_be_obtained():
    draft = Draft()
    half = draft.by.obtain_real(lambda x: 2 * x == 1)
    assert z3.is_real(expression(half))
    assert draft.knows_just(2 * half == 1)
    assert message(NotProved, draft.by.obtain_real, lambda x: x < x)


def test_a_derivation_ends_by_proving_its_goal():
    assert message(NotProved, derived, N > 0, N > 1, lambda by, n: by.have(n > 0))


def test_premises_that_contradict_prove_nothing():
    assert message(Unsound, derived, all_of(N > 1, N < 1), N == 7) == (
        "the premises contradict one another"
    )


def test_a_lemma_that_contradicts_the_hypotheses_proves_nothing():
    def never(n: Int):
        return given().then(n < 0)

    def steps(by, n):
        by.have(n > 0)
        by.have(n >= 0)
        by.use(claimed(never), n)

    assert "contradict" in message(Unsound, derived, N > 1, N == 7, steps)


def test_contradictions_are_sought_briefly_and_in_the_linear_views(monkeypatch):
    sought = []
    monkeypatch.setattr(
        Obligation, "holds", lambda _, effort, views: sought.append((effort, views))
    )
    derived(N > 1, N > 0)
    glance = copy_context()
    glance.run(AT_A_GLANCE.set, True)
    glance.run(derived, N > 1, N > 0)
    assert sought == [(0.2, LINEAR_VIEWS), (0.2, LINEAR_VIEWS[:1])]


def is_positive(n: Int):
    return given().then(positive(n))


def test_a_textbook_result_must_be_needed_by_some_step():
    result = claimed(is_positive, kind="textbook")

    def steps(by, n):
        by.use(result, n)
        by.have(positive(n))

    assert derived(True, N == N, steps)[1].uses == [result]
    assert message(Unsound, derived, positive(N), N == N, steps) == (
        "the derivation does not need test"
    )


def test_a_textbook_result_is_dropped_from_the_steps_that_had_it_with_the_same_means(monkeypatch):
    result, asked = claimed(is_positive, kind="textbook"), []

    def holds(obligation, effort, views):
        asked.append((effort, views))
        return not z3.is_false(obligation.goal)

    monkeypatch.setattr(Obligation, "holds", holds)
    assert message(Unsound, derived, True, positive(N), lambda by: by.use(result, N), effort=3)
    assert asked == [(3, VIEWS[:1])]


def test_another_lemma_need_not_be_needed():
    lemma = claimed(is_positive)
    assert derived(True, N == N, lambda by: by.use(lemma, N))[1].uses == [lemma]


@pytest.mark.parametrize(
    ("opinions", "named", "confirmed"),
    [
        (["unsat", "unsat"], ["z3", "cvc5"], 2),
        (["unsat", "unknown"], ["z3"], 1),
        (["unknown", "unknown"], ["z3"], 0),
    ],
)
def test_cvc5_is_named_only_if_it_confirms_every_step(opinions, named, confirmed, monkeypatch):
    asked = []
    monkeypatch.setattr(solvers, "ask_cvc5", lambda s: asked.append(s) or opinions[len(asked) - 1])
    facts, record = derived(N > 1, N > 0, lambda by, n: by.have(n != 0))
    assert facts == {"solvers": named, "obligations": 2, "confirmed_by_cvc5": confirmed}
    assert record.outcome("smt", Verdict.PROVED, "derived", facts) == Outcome(
        "smt", Verdict.PROVED, "derived", facts, scripts=tuple(asked)
    )


def test_solvers_that_disagree_are_an_error(monkeypatch):
    monkeypatch.setattr(solvers, "ask_cvc5", lambda _: "sat")
    assert message(Unsound, derived, N > 1, N > 0) == "cvc5 rejects a step that z3 accepted"


def test_a_step_that_fails_hands_over_its_question():
    with pytest.raises(NotProved) as raised:
        Draft(N > 0).rules.have(N > 1)
    assert is_same(raised.value.obligation.goal, N > 1)
    assert is_valid(Draft().rules.goal)


def test_a_lemma_that_is_given_for_one_step_is_recorded_and_not_kept():
    lemma = claimed(is_positive)
    for step in (Rules.have, lambda rules, goal, at: rules.have_since(goal, [], [], at)):
        draft = Draft()
        step(draft.rules, positive(M), [(lemma, {"n": M})])
        assert draft.record.uses == [lemma]
        assert draft.knows(positive(M))
        assert message(NotProved, step, draft.rules, positive(N), [(lemma, {"n": M})])


def test_real_arithmetic_knows_the_signs_of_exp_and_of_powers_but_unfolds_no_sum():
    rules = Draft(X > 1, Y > 0, N == 0).rules
    with on_terms():
        rules.have_since(exp(X) > 0, [], [])
        rules.have_since(power(X, Y) > 1, [X > 1, Y > 0], [])
        assert message(NotProved, rules.have_since, exp(Y) > 2, [Y > 0], [])
    assert message(NotProved, rules.have_since, total(0, N, abs) == 0, [N == 0], [])


def test_a_new_number_is_named_after_its_bodys_variable_if_a_solver_can_read_that():
    rules = Draft().rules
    bodies = [lambda k: k == k, lambda _: True, lambda é: True, partial(eq, N)]
    names = [str(rules.obtain(Range(), body)) for body in bodies]
    assert names == ["k!", "some!", "some!!2", "some!!3"]


def test_induction_on_a_range_assumes_nothing_at_its_first_integer():
    draft = Draft()
    with pytest.raises(NotProved), draft.rules.fixing(Range(2, N), positive, inductive=True) as i:
        assumed = draft.knows_just(all_of(i >= 2, i < N, implies(i > 2, positive(i - 1))))
    assert assumed


def test_the_point_of_taylors_remainder_is_strictly_between_ends_that_differ():
    draft = Draft()
    c = draft.rules.taylor(lambda t: 3 * t, X, Y, 1, None)
    inside = any_of(all_of(c > X, c < Y), all_of(c > Y, c < X), all_of(c == X, c == Y))
    assert draft.knows_just(inside)
    assert refusal(draft.rules.taylor, exp, X, Y, 0, None) == "order must be at least 1, not 0"


def test_taylors_side_conditions_hold_at_both_ends_whichever_comes_first():
    rules, sides = Draft().rules, []
    with on_terms():
        for ends in ((1, 2), (2, 1)):
            point = rules.taylor(log, *ends, 1, sides.append)
            assert is_same(sides[-1], point > 0)
        for ends in ((0, 1), (1, 0)):
            assert message(NotProved, rules.taylor, log, *ends, 1, sides.append) == (
                "the function was not shown to be smooth between the two points"
            )


def test_a_contradiction_is_sought_with_the_proofs_unfoldings():
    premise = all_of(N == 1, total(0, N, lambda i: 1) == 5)
    assert derived(premise, N > 0)
    assert "contradict" in message(Unsound, derived, premise, N > 0, unfoldings=2)


def test_what_a_proof_derives_may_show_that_its_conclusion_is_defined():
    formulas = formulas_of(lambda n: given().then(divide(1, P(n)) == divide(1, P(n))), {"n": N})
    record = Record(claimed(above_one), {"n": N})
    assert derive(record, N > 0, N >= 0, None)["obligations"] == 1
    assert derive(record, positive(N), True, None, formulas)["obligations"] == 2
    assert "`divide` by 0" in message(Unsound, derive, record, True, True, None, formulas)


def test_a_derivation_that_asks_nothing_claims_no_second_opinion():
    assert derived(N > 0, N > 0)[0] == {"solvers": ["z3"], "obligations": 0, "confirmed_by_cvc5": 0}
