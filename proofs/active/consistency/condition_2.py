"""Condition 2 in the theorems' words, with item 2 as repaired."""

from learnlaws.proofs.active.consistency.hits import chance_of_reaching
from learnlaws.proofs.active.consistency.vocabulary import (
    Distribution,
    Run,
    for_each_query,
    for_positive,
)
from learnlaws.proofs.lemmas.limits import constant
from learnlaws.spec.active.conditions.locality import is_bounded
from learnlaws.spec.limits import eventually, tends_to
from learnlaws.spec.logic import Function, Value, all_of, for_all_reals, implies


def on_support(w: Function, holds: Function) -> Function:
    return lambda y: implies(w(y) > 0, holds(y))


def lies_in_ball(dist: Distribution, w: Function, x: Value, r: Value) -> Function:
    """For each n, whether all of supp_n(x) lies within r of x."""
    return lambda n: for_all_reals(on_support(w(n, x), lambda y: dist.ball(x, r)(y) == 1))


def closes_in(dist: Distribution, w: Function) -> Function:
    """Item 2 as repaired, at a test point: the diameter of supp_n(x) ∪ {x} tends to 0."""
    return lambda x: for_positive(lambda r: eventually(lies_in_ball(dist, w, x, r)))


def is_at_most(w: Function, most: Value) -> Function:
    """Item 3, at one n and x."""
    return lambda n, x: for_all_reals(lambda y: is_bounded(w(n, x)(y), most))


def piles_up(dist: Distribution, run: Run, w: Function) -> Function:
    """Item 4, at one level."""
    return lambda level: tends_to(chance_of_reaching(dist, run, w, constant(level)), 1)


def is_local(dist: Distribution, w: Function, most: Value) -> dict[str, Value]:
    return {
        "item_2": for_all_reals(closes_in(dist, w)),
        "item_3": all_of(most > 0, for_each_query(is_at_most(w, most))),
    }


def condition_2(dist: Distribution, run: Run, w: Function, most: Value) -> dict[str, Value]:
    """Items 2 to 4. Item 1 is the form of the classifier whose `dissent` is bounded."""
    return is_local(dist, w, most) | {"item_4": for_all_reals(piles_up(dist, run, w))}
