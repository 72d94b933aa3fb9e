"""How a box is halved. On an interval of width w, x − x lies in [−w, w]."""

from fractions import Fraction as F

import pytest

from learnlaws.proofs.kernel import Real, Verdict, given
from learnlaws.proofs.kernel.claims import Unsound
from learnlaws.proofs.kernel.derivation import NotProved, Record
from learnlaws.proofs.kernel.evidence import subdivision as halving
from learnlaws.spec.definitions import characterised_by
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import all_of, any_of, between, choose, divide, floor, total
from tests.kernel.samples import claimed
from tests.spec.messages import message

UNSETTLED = "intervals do not settle it near {}: it is false or tight there"


@pytest.fixture(autouse=True)
def few_runs_on_numbers(monkeypatch):
    monkeypatch.setattr("learnlaws.proofs.kernel.agreement.MOST_INSTANCES", 2)


def on_box(said, **box):
    sides = {name: Enclosure(*ends) for name, ends in box.items()}
    return halving.subdivision(Record(claimed(said), {}), sides, lambda it: ({"of": it.claim}, []))


def proved(truth, x=(2, 6), y=(3, 3), hypothesis=lambda x: True):
    ends = x, y

    def said(x: Real, y: Real):
        inside = all_of(between(ends[0][0], x, ends[0][1]), between(ends[1][0], y, ends[1][1]))
        return given(inside=inside, met=hypothesis(x)).then(truth(x, y))

    return on_box(said, x=x, y=y)


def pieces(*arguments, **options):
    return int(proved(*arguments, **options).summary.split()[4])


def test_a_box_is_halved_until_each_piece_is_settled():
    outcome = proved(lambda x, y: x - x < 1)
    assert (outcome.method, outcome.verdict) == ("subdivision", Verdict.PROVED)
    assert outcome.summary == "true on each of 8 pieces of its box, by interval arithmetic"
    assert (outcome.facts["solvers"], outcome.facts["of"].id) == (["z3"], "test")


def test_the_side_that_is_widest_for_its_box_is_halved():
    def truth(x, y):
        return all_of(x - x < F(1, 8), y - y < 100)

    assert pieces(truth, (0, F(1, 8)), (0, 100)) == 4


def test_a_piece_on_which_a_hypothesis_fails_is_settled():
    assert pieces(lambda x, y: x < 5, hypothesis=lambda x: x < 3) == 2


def test_one_part_may_settle_what_another_leaves_open():
    assert pieces(lambda x, y: any_of(x > 3, x > 1)) == 1


def test_a_choice_that_is_not_settled_lies_between_its_branches():
    assert pieces(lambda x, y: between(F(1, 2), choose(x > 3, 1, F(1, 2)), 1)) == 1
    assert pieces(lambda x, y: between(-6, choose(x > 3, x, -x), 6)) == 1
    for wrong in (lambda v: v > 1, lambda v: v < 2):
        assert message(NotProved, proved, lambda x, y, wrong=wrong: wrong(choose(x > 3, 1, 2)))
    assert message(NotProved, proved, lambda x, y: choose(3 * x > 7, x > 0, x < 9))


def test_a_failure_says_where_it_is():
    assert message(NotProved, proved, lambda x, y: 3 * x != 7) == (
        UNSETTLED.format("x = 2.33333, y = 3")
    )
    assert message(NotProved, proved, lambda x, y: x < y, (3, 3)) == (
        UNSETTLED.format("x = 3, y = 3")
    )
    assert message(NotProved, on_box, lambda: given().then(False)) == UNSETTLED.format("")


def test_a_side_is_halved_at_most_forty_times():
    def within(room):
        return lambda x, y: any_of(x > 2, x < 2 + room)

    assert pieces(within(F(5, 2**40))) == 41
    assert message(NotProved, proved, within(F(3, 2**40)))


def test_there_is_a_limit_on_the_pieces(monkeypatch):
    monkeypatch.setattr(halving, "MOST_PIECES", 1)
    assert pieces(lambda x, y: x - x < 3) == 2
    assert message(NotProved, proved, lambda x, y: x - x < 2) == UNSETTLED.format("x = 5, y = 3")


def test_a_quantity_known_only_by_its_law_settles_nothing():
    limit = characterised_by(lambda *_: True)(lambda x: 99)
    assert message(NotProved, proved, lambda x, y: limit(x) < 50, (3, 3))


def test_the_statement_must_be_defined_and_have_a_range_for_each_variable():
    def said(x: Real): ...

    assert "`divide` by 0" in message(Unsound, proved, lambda x, y: divide(1, x - 2) > 0)
    assert message(TypeError, on_box, said, y=(0, 1)) == (
        "a subdivision needs a range for each variable, and all must be Real"
    )


def test_a_long_sum_is_added_up_on_intervals():
    assert pieces(lambda x, y: total(0, floor(10 * y), lambda i: choose(x > 3, i, 0)) < 436) == 1


def test_the_scripts_show_that_the_box_holds_the_hypotheses_and_that_all_is_defined():
    def said(x: Real):
        return given(inside=between(2, x, 3)).then(divide(1, x) > 0)

    assert len(on_box(said, x=(1, 4)).scripts) == 2
