"""The instances that show each theorem's hypotheses can hold, and that its twin is false.

They are the simplest there are: P_X is one atom, and every step is random. Hypotheses about all n
cannot be run, so the steps that derive them are here too.
"""

from learnlaws.proofs.active.consistency.setting import Law, Run
from learnlaws.proofs.kernel import Proof
from learnlaws.proofs.lemmas.limits import ONE, ZERO, counting_diverges, limit_keeps_order
from learnlaws.proofs.lemmas.means import CERTAIN
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.proofs.lemmas.tails import Steps, Tail, have_eventually, have_limit, near, nothing
from learnlaws.spec.logic import Function, Value, indicator

ALWAYS = Run(CERTAIN, p=ONE, random=ONE, drawn=ONE, asked=ONE)
NEVER = ALWAYS._replace(random=ZERO)

ATOM = Law(CERTAIN, f=ONE, d=1, coordinate=ZERO)

# The test point 0 and the query 1 lie in one place, yet have different labels.
IRREGULAR = ATOM._replace(f=lambda y: indicator(y == 0))


def first_row(n: Value, x: Value, seed: Value, row: Value) -> Value:
    return indicator(row == 0)


def sum_constant(by: Proof, n: Value, value: Value) -> None:
    by.use(sum_of_a_constant, 0, n, lambda _: value, value)


def have_counting_s(by: Proof) -> None:
    by.have_all(1, None, lambda n: ALWAYS.s(n) >= n, lambda by, n: sum_constant(by, n, 1))


def have_divergent_s(by: Proof) -> None:
    have_counting_s(by)
    by.use(counting_diverges, ALWAYS.s)


def have_steady(
    by: Proof, f: Function, value: Value, steps: Steps = nothing, start: Value = 1
) -> None:
    """Prove f → `value`, where `steps(by, n)` show that it has that value from `start` on."""
    steady = Tail(start, lambda n: f(n) == value)
    by.have_all(start, None, steady.holds, steps)
    have_limit(
        by, f, value, lambda by, margin: have_eventually(by, near(f, value, margin), [steady])
    )


def have_no_vanishing(by: Proof, f: Function, steps: Steps) -> None:
    """Prove that f does not tend to 0, where `steps(by, n)` show that it is 1."""
    have_eventually(by, lambda n: f(n) >= 1, [], steps)
    by.use(limit_keeps_order, f, 0, 1)
