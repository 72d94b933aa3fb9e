"""The one form of a base strategy, and what is refused at its edge."""

from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.active.protocol import (
    ByState,
    lined_up,
    read_strategy,
    read_synthesiser,
    require_line,
)
from tests.spec.messages import assert_refusals

# On the line these are: a candidate, a 0, a 1, and a candidate.
SEEN = [(5,), (3,)], [1, 0], [(9,), (1,)]


def test_points_and_candidates_are_lined_up_with_their_labels_and_indices():
    assert lined_up(*SEEN) == ([1, 3, 5, 9], [UNLABELLED, 0, 1, UNLABELLED], [1, -1, -2, 0])


def test_a_function_of_the_state_chooses_a_candidate_by_its_rank():
    assert [ByState(lambda *_, rank=rank: rank)(*SEEN) for rank in (0, 3)] == [1, 0]
    calls = []
    for form in ((), (list,)):
        ByState(lambda *given: calls.append(given) or 0, *form)(*SEEN)
    assert calls == [((1, 3, 5, 9), "?01?"), ([1, 3, 5, 9], "?01?")]


def test_a_strategy_is_given_all_that_was_seen_and_may_take_the_last_candidate():
    calls = []
    assert read_strategy(lambda *given: calls.append(given) or 1)(*SEEN) == 1
    assert calls == [SEEN]


def test_a_synthesiser_and_a_line_pass():
    def synthesiser(points, candidates, spare): ...

    assert read_synthesiser(synthesiser) is synthesiser
    assert require_line(1) is None


def test_a_wrong_strategy_is_told_what_is_wanted():
    def by_rank(rank):
        return lambda: ByState(lambda pool, state: rank)(*SEEN)

    three = "strategy must be a function of three arguments, such as adversary() and not adversary"
    assert_refusals(
        [
            ("strategy must be a function of pool and state, not 3", lambda: ByState(3)),
            ("strategy's rank must be at least 0, not -1", by_rank(-1)),
            ("strategy must choose an unlabelled rank, not 1", by_rank(1)),
            ("strategy must choose an unlabelled rank, not 4", by_rank(4)),
            (
                "strategy's choice must be at most 1, not 2",
                lambda: read_strategy(lambda *_: 2)(*SEEN),
            ),
            ("strategy must be a function, not 3", lambda: read_strategy(3)),
            (three, lambda: read_strategy(lambda pool, state: 0)),
            (three, lambda: read_synthesiser(lambda: 0)),
            (
                "strategy chooses among candidates: pass among(strategy) to synthesise",
                lambda: read_synthesiser(lambda points, labels, candidates, more=0: 0),
            ),
            ("the adversary needs points on a line, not in 2 dimensions", lambda: require_line(2)),
        ]
    )
