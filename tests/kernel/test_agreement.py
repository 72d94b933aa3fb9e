"""The instances at which terms are held to numbers, and what is made of each."""

from contextvars import copy_context
from fractions import Fraction as F
from itertools import islice

import pytest

from learnlaws.proofs.kernel import Int, Ints, Real, Reals, agreement, given
from learnlaws.proofs.kernel.agreement import AT_A_GLANCE, drawn, require_agreement
from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.soundness import formulas_of
from learnlaws.proofs.kernel.statements import arbitrary
from learnlaws.proofs.kernel.symbolic.evaluation import Evaluation, Sample, TooLong
from learnlaws.spec.arguments import InputError
from learnlaws.spec.definitions import characterised_by
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.logic import all_of, divide, for_all, for_all_reals, total
from learnlaws.spec.reading import at_least, or_term
from learnlaws.spec.undefined import Undefined
from tests.spec.messages import message

NOTHING = Undefined("no value")


def two_numbers(n: Int, x: Real): ...


def two_vectors(ns: Ints, xs: Reals): ...


def draws(count, *arguments):
    return list(islice(drawn(*arguments), count))


def beside(number, instances, name):
    """All that occurs in a vector with this number."""
    return {x for each in instances if number in each[name] for x in each[name]}


def test_the_same_instances_are_drawn_on_every_run_and_are_of_their_sorts():
    found = draws(100, two_numbers)
    assert found == draws(100, two_numbers)
    assert {(type(each["n"]), type(each["x"])) for each in found} == {(int, F)}
    for name in "nx":
        assert {(each[name] > 0) - (each[name] < 0) for each in found} == {-1, 0, 1}
    assert draws(3, lambda: None, [{}]) == [{}] * 3


def test_vectors_have_every_small_size_and_are_mostly_of_one():
    sizes = [(len(each["ns"]), len(each["xs"])) for each in draws(400, two_vectors)]
    assert {first for first, _ in sizes} <= set(range(10))
    assert {first for first, second in sizes if first == second} >= {0, 1, 2, 3, 4, 6, 9}
    assert 0.1 < sum(first != second for first, second in sizes) / 400 < 0.35


def test_an_integer_in_the_statements_code_is_tried_with_its_neighbours():
    def said(ns: Ints, xs: Reals):
        return lambda: ns[3] * -40

    found = draws(300, said)
    assert beside(-40, found, "ns") == {1, -41, -40, -39}
    assert beside(-40, found, "xs") == {-41, -40, -39}
    assert list(agreement._integers_in(lambda n: n * 3 + n * 4 + n * 5.0)) == [4]
    assert list(agreement._integers_in(abs)) == []


def test_a_number_in_the_formulas_is_tried_but_as_an_integer_only_if_it_is_small():
    found = draws(200, two_vectors, [], {F(-12), F(13), F(23, 2)})
    assert beside(-12, found, "ns") == {1, 11, -12}
    assert beside(-12, found, "xs") == {-12, 13, F(23, 2)}


def test_known_instances_come_first_and_then_half_are_one_of_them_with_one_change():
    known = {"n": 777, "x": F(777)}
    first, *rest = draws(1000, two_numbers, [known], {F(555)})
    near = [each for each in rest if 777 in each.values()]
    assert first == known
    assert len(near) / 1000 == pytest.approx(1 / 2, abs=0.05)
    assert {(each["n"] == 777, each["x"] == 777) for each in near} == {(True, False), (False, True)}


def test_the_formulas_own_numbers_are_drawn_most_often_near_a_known_instance():
    found = draws(3000, two_numbers, [{"n": 777, "x": F(777)}], {F(555)})
    for is_near, share in ((True, 2 / 3), (False, 1 / 5)):
        xs = [each["x"] for each in found if each["x"] != 777 and (each["n"] == 777) == is_near]
        assert xs.count(555) / len(xs) == pytest.approx(share, rel=0.11)


def agreed(said, *arguments, at_a_glance=False):
    context = copy_context()
    context.run(AT_A_GLANCE.set, at_a_glance)
    return context.run(require_agreement, formulas_of(said, arbitrary(said)), *arguments)


def test_the_first_instance_at_which_a_statement_is_false_is_returned():
    def said(n: Int):
        return given(positive=n > 0).then(n < 50)

    assert agreed(said, [{"n": n} for n in (-70, 4, 70, 80)]) == {"n": 70}
    assert agreed(said, [], {"n": 4}) is None
    assert agreed(said, [], {"n": 99}) == {"n": 99}


def test_a_statement_that_is_undefined_somewhere_is_an_error():
    def said(n: Int):
        return given().then(divide(1, n) != 0)

    text = message(Unsound, agreed, said, [{"n": 0}])
    assert text.startswith(f"the statement is undefined at {{'n': 0}}: {__file__}:")


def test_an_endless_range_is_cut_to_a_few_points_which_show_nothing_false():
    integers, reals = [], []

    def said(n: Int):
        below = for_all(10, None, lambda i: integers.append(i) or i < n)
        return given(any=for_all_reals(lambda x: reals.append(x) or x == x)).then(below)

    assert agreed(said) is None
    assert {i for i in integers if type(i) is int} == {10, 11, 12}
    reals = [x for x in reals if type(x) is F]
    assert min(reals) < 0 < 1 < max(reals)


def test_a_quantity_known_only_by_its_law_has_one_meaning_on_both_sides():
    limit = characterised_by(lambda *_: True)(lambda n: 99)

    def said(n: Int):
        return given().then(limit(n) > 50)

    assert agreed(said, at_a_glance=True) is None


@pytest.fixture
def comparisons(monkeypatch):
    """Runs the loop with 1,000 steps for an instance, and gives the instances that it compared."""
    monkeypatch.setattr(agreement, "STEPS", 1000)

    def run(cost, error=None, **options):
        seen = []

        def compare(formulas, instance, evaluate):
            seen.append(instance)
            total(0, cost, abs)
            if error and len(seen) < 3:
                raise error
            return True

        def said(n: Int):
            return given().then(n == n)

        monkeypatch.setattr(agreement, "_compare", compare)
        assert agreed(said, **options) is None
        return len(seen)

    return run


def test_a_cheap_statement_is_compared_sixty_times_and_a_dear_one_four(comparisons):
    assert [comparisons(cost) for cost in (1, 310, 990)] == [60, 10, 4]
    assert message(Unsound, comparisons, 1001) == (
        "the statement takes too long to run, even on small numbers"
    )


@pytest.mark.parametrize("error", [TooLong(), Undecided(), InputError("not total")])
def test_an_instance_that_cannot_be_run_does_not_count(comparisons, error):
    assert comparisons(990, error) == 2 + 4
    assert comparisons(1, error, at_a_glance=True) == 2 + 4


def test_a_glance_has_a_tenth_of_the_steps_and_gives_up_quietly(comparisons):
    assert comparisons(1, at_a_glance=True) == comparisons(5000, at_a_glance=True) == 4
    assert comparisons(95, TooLong(), at_a_glance=True) == 4
    assert comparisons(55, TooLong(), at_a_glance=True) == 6


def test_draws_are_guided_by_the_formulas_numbers_and_by_what_met_the_hypotheses(monkeypatch):
    guides = []

    def said(n: Int):
        return given(large=n > 7).then(n != -9)

    def three(said, *guide):
        guides.append(guide)
        return ({"n": n} for n in (8, 7, 9))

    monkeypatch.setattr(agreement, "drawn", three)
    agreed(said, offered := [{"n": 20}])
    met = [{"n": 20}, {"n": 8}, {"n": 9}]
    assert (guides, offered) == ([(met, {7, -9}), (met[:2],)], met[:1])


def test_a_branch_that_only_numbers_take_is_an_error_even_if_the_values_agree():
    def said(n: Int):
        if type(n) is int:
            n = n + 0
        return given().then(n == n)

    assert message(Unsound, agreed, said) == (
        f"{__file__}:{said.__code__.co_firstlineno + 2}: "
        "terms and numbers disagree, since only numbers take this branch"
    )
    assert agreed(said, at_a_glance=True) is None


def test_paths_are_followed_past_endless_ranges_and_past_runs_that_fail():
    def said(n: Int):
        endless = all_of(for_all(0, None, lambda i: i >= 0), for_all_reals(lambda x: x == x))
        return given().then(endless if type(n) is int else all_of(endless))

    assert "only numbers take this branch" in message(Unsound, agreed, said)

    def refuses(n: Int):
        return given(allowed=n >= 0).then(True, count=or_term(at_least(0))("n", n))

    assert agreed(refuses, [{"n": -1}]) is None


def test_a_fixed_variable_has_its_value_in_every_run():
    runs = []

    def said(n: Int, m: Int):
        runs.append((n, m))
        return given().then(n + m == m + n)

    agreed(said, [], {"n": 77})
    numbers = [(n, m) for n, m in runs if type(n) is int]
    assert {n for n, _ in numbers} == {77}
    assert len(numbers) == 60 + 12


def compared(on_terms, on_numbers):
    """At n = 5, a statement that is one thing for the solver and another in Python."""

    def said(n: Int):
        return (on_numbers if type(n) is int else on_terms)(n)

    evaluate = Evaluation({"n_": 5}, Sample(2, [], 100))
    return agreement._compare(formulas_of(said, arbitrary(said)), {"n": 5}, evaluate)


def stating(conclusion, **hypotheses):
    return lambda _: given(**hypotheses).then(conclusion)


def test_where_both_sides_agree_the_statement_is_an_implication():
    for premise, conclusion, truth in [(1, 1, True), (1, 0, False), (0, 1, True), (0, 0, True)]:
        both = stating(bool(conclusion), met=bool(premise))
        assert compared(both, both) is truth
    for both in (stating(True, met=NOTHING), stating(NOTHING, met=True)):
        assert compared(both, both).cause == "no value"


@pytest.mark.parametrize(
    ("on_terms", "on_numbers", "part", "for_the_solver", "in_python"),
    [
        (stating(True), stating(False), "the conclusion", "true", "false"),
        (stating(True), stating(NOTHING), "the conclusion", "true", "undefined"),
        (stating(NOTHING), stating(False), "the conclusion", "undefined", "false"),
        (stating(True, a=False), stating(False, a=False), "the conclusion", "true", "false"),
        (stating(True, a=False), stating(True, a=True), "a", "false", "true"),
        (stating(True, a=True), stating(True), "a", "true", "missing"),
        (stating(True), stating(True, a=True), "a", "missing", "true"),
    ],
)
def test_a_disagreement_names_its_part(on_terms, on_numbers, part, for_the_solver, in_python):
    assert message(Unsound, compared, on_terms, on_numbers) == (
        f"terms and numbers disagree at {{'n': 5}}: {part} is {for_the_solver} for the solver, "
        f"and {in_python} in Python"
    )


def test_where_the_hypotheses_fail_either_side_may_have_no_value():
    sides = stating(True, met=False), stating(NOTHING, met=False)
    assert compared(*sides) is compared(*sides[::-1]) is True
    assert compared(sides[0], lambda n: [][n]) is True
    assert message(Unsound, compared, stating(True), lambda n: [][n]) == (
        "the statement fails to run at {'n': 5}: IndexError: list index out of range"
    )


@pytest.mark.parametrize("error", [TooLong, Undecided])
def test_a_run_that_gives_up_is_no_failure_of_the_statement(error):
    def gives_up(_):
        raise error

    with pytest.raises(error):
        compared(stating(True), gives_up)
