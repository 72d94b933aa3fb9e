"""Without noise, a vote is right if most of its weight lies in a ball where all labels agree."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from learnlaws.proofs.kernel import (
    Enumeration,
    Int,
    IntSeries,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    Witness,
    changing,
    claim,
    given,
)
from learnlaws.proofs.lemmas.sums import sum_is_linear, sum_is_monotone
from learnlaws.proofs.textbook.expectation import is_bit
from learnlaws.spec.learners.averaging import are_weights, classify, weight_in_ball, weighted_sum
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    choose,
    entry,
    for_all,
    implies,
    indicator,
    length,
)


def small_votes(largest: int) -> Iterator[dict[str, Any]]:
    """Each row has a weight of 0, 1/3 or 1/2, and is inside, or outside with either label."""
    for size, truth in product(range(1, largest + 1), (0, 1)):
        kinds = [(1, truth), (0, 0), (0, 1)]
        for rows in product(product((0, Fraction(1, 3), Fraction(1, 2)), kinds), repeat=size):
            inside, labels = zip(*(kind for _, kind in rows), strict=True)
            yield {
                "weights": [weight for weight, _ in rows],
                "labels": labels,
                "inside": lambda row, inside=inside: entry(inside, row),
                "truth": truth,
            }


def is_pure_row(labels: Reals, inside: Function, truth: Value) -> Function:
    return lambda i: all_of(
        is_bit(entry(labels, i, 0)), implies(inside(i) == 1, entry(labels, i, 0) == truth)
    )


@claim(
    "active/thm-4.2/pure-ball",
    "If every label in a ball is right and the ball has the weight g, the classifier's error is at "
    "most 2(1 − g). So it is right whenever g > 1/2.",
    evidence=[
        Enumeration(small_votes, over="votes of up to {} points", up_to=3, thorough=4),
        Smt(changing(factor=1)),
    ],
    bound=True,
)
def pure_ball_bounds_the_error(
    weights: Reals, labels: Reals, inside: IntSeries, truth: Real, *, factor: int = 2
) -> Theorem:
    g = weight_in_ball(weights, lambda i: inside(i) == 1)
    by = yield given(
        weights=are_weights(weights),
        a_label=is_bit(truth),
        pure=for_all(0, length(weights), is_pure_row(labels, inside, truth)),
    ).then(indicator(classify(weights, labels) != truth) <= factor * (1 - g))

    n = length(weights)

    def weight(i: Int) -> Value:
        return entry(weights, i)

    def held(i: Int) -> Value:
        return choose(inside(i) == 1, weight(i), 0)

    def for_one(i: Int) -> Value:
        return weight(i) * entry(labels, i)

    def for_truth(i: Int) -> Value:
        return choose(truth == 1, for_one(i), weight(i) - for_one(i))

    with by.have_all(0, n, lambda i: held(i) <= for_truth(i)) as i:
        pure = is_pure_row(labels, inside, truth)(i)
        since = [pure, weight(i) >= 0, is_bit(truth)]
        by.have(held(i) <= for_truth(i), since=since, opaque=[weight(i), entry(labels, i)])
    by.use(sum_is_monotone, 0, n, held, for_truth)
    by.use(sum_is_monotone, 0, n, held, weight)
    by.use(sum_is_linear, 0, n, for_truth, 1, for_one, 0, weight)
    by.use(sum_is_linear, 0, n, for_truth, -1, for_one, 1, weight)


@claim(
    "active/thm-4.2/squared-error",
    "The classifier's squared error is that of the weighted sum ΣW·Y.",
    reading="The first equation in the proof of Theorem 4.2, which puts the sum in f_n's place. "
    "It holds as an inequality with a factor of 4, which is all that the proof needs.",
    evidence=[Witness(weights=(Fraction(1, 2),), labels=(1,), truth=1)],
    finding="false",
    repairs=["active/thm-4.2/squared-error/repaired"],
)
def classifier_errs_like_its_vote(weights: Reals, labels: Reals, truth: Int) -> Statement:
    error, miss = classify(weights, labels) - truth, weighted_sum(weights, labels) - truth
    noise_free = for_all(0, length(labels), lambda i: is_bit(entry(labels, i)))
    return given(weights=are_weights(weights), labels=all_of(noise_free, is_bit(truth))).then(
        error * error == miss * miss, classifier=error * error, weighted_sum=miss * miss
    )


@claim(
    "active/thm-4.2/squared-error/repaired",
    "The classifier's squared error is at most 4 times that of the weighted sum.",
    evidence=[Smt(changing(factor=3))],
)
def classifier_errs_within_a_factor(
    weights: Reals, labels: Reals, truth: Int, *, factor: int = 4
) -> Statement:
    error, miss = classify(weights, labels) - truth, weighted_sum(weights, labels) - truth
    return given(a_label=is_bit(truth)).then(error * error <= factor * miss * miss)
