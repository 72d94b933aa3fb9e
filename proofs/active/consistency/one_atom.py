"""The instances that show each theorem's hypotheses can hold, and that its twin is false.

They are the simplest there are: P_X is one atom, and every step is random. Hypotheses about all n
cannot be run, so the steps that derive them are here too.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from learnlaws.proofs.active.consistency.shared_steps import EFFORT
from learnlaws.proofs.active.consistency.vocabulary import Distribution, Run
from learnlaws.proofs.kernel import Proof, Smt, without
from learnlaws.proofs.lemmas.limits import ONE, ZERO, counting_diverges, limit_keeps_order
from learnlaws.proofs.lemmas.means import CERTAIN
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.proofs.lemmas.tails import Tail, have_eventually, near, show_eventually, show_limit
from learnlaws.spec.logic import Function, Value, indicator

ALWAYS = Run(CERTAIN, p=ONE, random=ONE, drawn=ONE, asked=ONE)
NEVER = ALWAYS._replace(random=ZERO)

ATOM = Distribution(CERTAIN, f=ONE, d=1, coordinate=ZERO)

# The test point 0 and the query 1 lie in one place, yet have different labels.
IRREGULAR = ATOM._replace(f=lambda y: indicator(y == 0))


def first_row(n: Value, x: Value, seed: Value, row: Value) -> Value:
    return indicator(row == 0)


def sum_constant(by: Proof, n: Value, value: Value) -> None:
    by.use(sum_of_a_constant, 0, n, lambda _: value, value)


def have_counting_s(by: Proof) -> None:
    with by.have_all(1, None, lambda n: ALWAYS.s(n) >= n) as n:
        sum_constant(by, n, 1)


def have_divergent_s(by: Proof) -> None:
    have_counting_s(by)
    by.use(counting_diverges, ALWAYS.s)


@contextmanager
def show_steady(by: Proof, f: Function, value: Value, start: Value = 1) -> Iterator[Value]:
    """Prove f → `value`. The block shows that it has that value at an n from `start` on."""
    steady = Tail(start, lambda n: f(n) == value)
    with by.have_all(start, None, steady.holds) as n:
        yield n
    with show_limit(by, f, value) as margin:
        have_eventually(by, near(f, value, margin), [steady])


@contextmanager
def show_no_vanishing(by: Proof, f: Function) -> Iterator[Value]:
    """Prove that f does not tend to 0. The block shows that it is 1 at an n."""
    with show_eventually(by, lambda n: f(n) >= 1) as n:
        yield n
    by.use(limit_keeps_order, f, 0, 1)


def by_regularity(
    meets: Function, twin_fails: Function, dropping: str = "regularity_1", /, **shared: Any
) -> Smt:
    """The evidence for a theorem that holds at `ATOM`, and needs the hypothesis of regularity."""
    twin = without(dropping).at(**shared, dist=IRREGULAR).because(twin_fails)
    return Smt(twin, example=shared | {"dist": ATOM}, example_steps=meets, effort=EFFORT)
