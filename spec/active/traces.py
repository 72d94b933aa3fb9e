"""What the proofs read off a trace of queries: the idealised walks, and the race."""

from collections.abc import Sequence

from learnlaws.spec.active.sampling import Query
from learnlaws.spec.logic import Value, all_of, choose


def ideal_change(random: Value, answer: Value) -> Value:
    """U′ for 1-NN, which is meant to bound each step's change in the number of open points: up 2
    on a random 0, down 1 on a chosen 1, and otherwise level."""
    falls = choose(all_of(random == 0, answer == 1), -1, 0)
    return choose(all_of(random == 1, answer == 0), 2, falls)


def ideal_change_after(trace: Sequence[Query], window: int) -> int:
    """Section 8's U′ at the last step: up 2 on a random 0, and down 1 when a 0 has been followed by
    `window` chosen 1s. The paper prints a window of k′ + 1."""
    if trace[-1].random and trace[-1].label == 0:
        return 2
    sealing = all(not query.random and query.label == 1 for query in trace[-window:])
    return -int(sealing and len(trace) > window and trace[-window - 1].label == 0)


def random_steps_come_first(trace: Sequence[Query], a: int, b: int) -> bool:
    """Whether the a-th random step comes strictly before the b-th label 1."""
    starts = (trace[:steps] for steps in range(len(trace) + 1))
    return any(
        sum(query.random for query in start) >= a and sum(query.label for query in start) < b
        for start in starts
    )
