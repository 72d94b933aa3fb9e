"""Theorem 6.1 as printed is false: a small support need not lie near the test point."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from learnlaws.proofs.active.consistency.moves import take_positive
from learnlaws.proofs.active.consistency.setting import for_positive
from learnlaws.proofs.kernel import (
    Enumeration,
    Proof,
    Statement,
    Verdict,
    Witness,
    claim,
    given,
)
from learnlaws.spec.active.conditions.locality import Window
from learnlaws.spec.active.votes import Queries, error_chance
from learnlaws.spec.learners.averaging import classify, normalised
from learnlaws.spec.learners.metrics import read_points
from learnlaws.spec.logic import Function, Value, divide, entry, exists, indicator

Table = tuple[tuple[int, ...], ...]


def _risk(f: tuple[int, ...], w: Table, counts: tuple[Value, Value]) -> Value:
    """The risk of a sample that holds each of the points 0 and 1 so many times."""
    weights = [normalised([counts[y] * w[x][y] for y in (0, 1)]) for x in (0, 1)]
    return divide(sum(indicator(classify(weights[x], f) != f[x]) for x in (0, 1)), 2)


def _some_sample_beats(f: tuple[int, ...], w: Table) -> Function:
    return lambda margin: exists(
        0, None, lambda a: exists(0, None, lambda b: _risk(f, w, (a, b)) < margin)
    )


@claim(
    "active/thm-6.1",
    "Under Regularity Condition 2, a classifier that meets Condition 2 is consistent, whatever the "
    "base strategy.",
    reading="Stated for P_X uniform on {0, 1}, labels without noise and a w that does not change "
    "with n, under any schedule that the paper allows. There every f is continuous and the Bayes "
    "risk is 0. Item 4 holds if w(x, ·) has a positive mean, since s_n → ∞. A consistent "
    "classifier would need some sample, of some size, with a risk near 0. The witness has none.",
    limit=True,
    headline=True,
    finding="false",
    repairs=["active/thm-6.1/repaired"],
    expected=Verdict.REFUTED,
)
def printed_condition_2_gives_consistency(f: tuple[int, ...], w: Table) -> Statement:
    support = read_points("support", (0, 1))
    windows = [Window.of(lambda n, x, y: w[int(x[0])][int(y[0])], 1, x, support) for x in support]
    return given(
        no_noise=set(f) <= {0, 1},
        item_2=all(window.diameter == 0 for window in windows),
        item_3=all(window.largest_weight <= 1 for window in windows),
        item_4=all(window.mean_weight > 0 for window in windows),
    ).then(
        for_positive(_some_sample_beats(f, w)),
        risk_with_both_points=_risk(f, w, (1, 1)),
        diameters_with_the_query=[window.diameter_with_query for window in windows],
    )


@Witness(f=(0, 1), w=((0, 1), (1, 0))).refutes(printed_condition_2_gives_consistency)
def _(by: Proof, f: tuple[int, ...], w: Table) -> None:
    # At x = 1 only the point 0 votes, so every sample of every size has a risk of 1/2 or more.
    def at(by: Proof) -> None:
        take_positive(by, _some_sample_beats(f, w), Fraction(1, 2))

    by.have_if(for_positive(_some_sample_beats(f, w)), False, at)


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
    expected=Verdict.REFUTED,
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
