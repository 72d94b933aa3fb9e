"""Lemmas for a search along a range."""

from learnlaws.proofs.kernel import Int, IntSeries, Proof, Smt, Statement, claim, given, without
from learnlaws.proofs.lemmas.sums import by_length
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    for_all,
    implies,
    indicator,
    leftmost,
)


@claim(
    "lemmas/leftmost",
    "The leftmost flagged place in a range is flagged, if there is one, and none before it is.",
    evidence=[by_length(without("ordered"))],
)
def leftmost_is_the_least(low: Int, high: Int, flag: IntSeries) -> Statement:
    found = leftmost(low, high, flag)
    return given(ordered=low <= high).then(
        all_of(
            between(low, found, high),
            implies(found < high, flag(found) == 1),
            for_all(low, found, lambda i: flag(i) != 1),
        )
    )


@claim(
    "lemmas/equal-places",
    "Equal places have equal flags. Solvers do not see that of a flag with a quantifier in it.",
    evidence=[Smt(without("equal"))],
)
def equal_places_are_flagged_alike(flag: IntSeries, a: Int, b: Int) -> Statement:
    return given(equal=a == b).then(flag(a) == flag(b))


def substitute(by: Proof, holds: Function, a: Value, b: Value) -> None:
    """If a = b, then `holds` is true of both or of neither."""
    by.use(equal_places_are_flagged_alike, lambda place: indicator(holds(place)), a, b)
