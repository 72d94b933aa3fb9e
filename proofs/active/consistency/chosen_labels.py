"""The step that the proof of Proposition 5.1 passes over: chosen labels can spoil a vote."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from learnlaws.proofs.kernel import Enumeration, Statement, Witness, claim, given
from learnlaws.spec.active.votes import Queries, error_chance
from learnlaws.spec.logic import Function, Value, entry, indicator


def _strategies(most: int) -> Iterator[dict[str, Any]]:
    for n in range(2, most + 1):
        for asks in product((0, 1), repeat=2**n - 2):
            yield {"eta": Fraction(1, 4), "n": n, "asks": (0, 0, *asks)}


@claim(
    "active/prop-5.1/chosen-labels",
    "A cell's vote is no likelier to be wrong than that of its random points alone.",
    reading="The proof of Proposition 5.1 counts only the random points, as in the passive case. "
    "But a strategy sees each label, and can stop querying a cell as soon as its vote is wrong. "
    "Here the first query is random, and `asks[h]` says whether the cell is queried after the "
    "labels whose binary digits follow the leading 1 of h.",
    evidence=[
        Witness(eta=Fraction(1, 4), n=3, asks=(0, 0, 1, 0, 0, 1, 0, 0)),
        Enumeration(_strategies, over="strategies for up to {} queries", up_to=3),
    ],
    finding="false",
    repairs=["active/thm-6.1/wrong-vote"],
)
def chosen_labels_do_no_harm(eta: Fraction, n: int, asks: tuple[int, ...]) -> Statement:
    def error(asked: Function) -> Value:
        first = Queries(
            lambda i: indicator(i == 0), lambda i: 1, lambda i: eta, asked, lambda h: eta
        )
        return error_chance(first, n, truth=0)

    chosen, alone = error(lambda h: entry(asks, h)), error(lambda h: 0)
    return given(noise=0 < 2 * eta < 1, in_or_out=set(asks) <= {0, 1}).then(
        chosen <= alone, with_chosen_points=chosen, random_points_alone=alone
    )
