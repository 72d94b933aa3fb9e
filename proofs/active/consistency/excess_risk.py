"""From the chance of departing from the Bayes label, which the proofs bound, to the risk."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from learnlaws.proofs.active.consistency.one_atom import ALWAYS, ATOM
from learnlaws.proofs.active.consistency.shared_steps import EFFORT
from learnlaws.proofs.active.consistency.tree import are_chances, error_is_a_chance
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Distribution,
    PerRun,
    Run,
    bayes_loss,
    loss,
    on_average,
)
from learnlaws.proofs.kernel import Int, Proof, Smt, Theorem, changing, claim, given
from learnlaws.proofs.lemmas.limits import ONE, ZERO, squeeze
from learnlaws.proofs.lemmas.means import for_all_pairs, show_for_all_pairs, show_joint_average
from learnlaws.proofs.lemmas.tails import show_eventually
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.active.votes import Tally
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.logic import Function, Value, all_of, between


def have_chances(by: Proof, dist: Distribution, run: Run, n: Value, seed: Value) -> None:
    """If f lies in [0, 1], so do the chances in a run's tree of queries."""
    queries = run.queries(ZERO, dist.f, n, seed)
    with by.have_all(0, None, lambda k: are_chances(queries, k)) as k:
        for y in (run.drawn(k, seed), run.asked(n, k, seed)):
            by.take_real(lambda y: is_share(dist.f(y)), y)


def have_a_chance(
    by: Proof, dist: Distribution, run: Run, w: Function, n: Value, x: Value, seed: Value
) -> None:
    """So does the `dissent` under the weights w."""
    have_chances(by, dist, run, n, seed)
    by.use(error_is_a_chance, run.queries(w, dist.f, n, seed), n, decide(dist.f(x)), Tally())


def _is_a_chance(departs: Function, n: Value) -> Function:
    return lambda x, seed: is_share(departs(n, x, seed))


_ALWAYS_WRONG = {"dist": ATOM, "run": ALWAYS, "departs": ONE, "n": 1}


@claim(
    "active/thm-6.1/excess-risk",
    "The risk is at least the Bayes risk, and exceeds it by at most the chance of departing from "
    "the Bayes label.",
    evidence=[Smt(changing(times=0).at(**_ALWAYS_WRONG), example=_ALWAYS_WRONG, effort=EFFORT)],
)
def excess_risk_is_below_dissent(
    dist: AnyDistribution, run: AnyRun, departs: PerRun, n: Int, *, times: int = 1
) -> Theorem:
    excess = on_average(dist, run, loss(dist, departs))(n) - dist.P(bayes_loss(dist))
    by = yield given(
        chances=dist.has_chances(), a_chance=for_all_pairs(_is_a_chance(departs, n))
    ).then(between(0, excess, times * on_average(dist, run, departs)(n)))

    lost, wrong, best = partial(loss(dist, departs), n), partial(departs, n), bayes_loss(dist)
    for f, g, sign in ((lost, wrong, 1), (ZERO, lost, -1)):
        with show_joint_average(by, dist.P, run.E, f, 0, (1, g), (sign, best)) as (x, seed):
            bounded = between(best(x), lost(x, seed), best(x) + wrong(x, seed))
            shares = [by.fact("chances", x), by.fact("a_chance", x, seed)]
            by.have(all_of(bounded, is_share(lost(x, seed))), since=shares)


@contextmanager
def show_bayes_risk(
    by: Proof, dist: Distribution, run: Run, departs: Function
) -> Iterator[tuple[Value, Value, Value]]:
    """Prove `reaches_bayes_risk`, once the mean of `departs` is known to vanish. The block shows
    that it is a chance, at an n, a test point and a seed."""
    risk, wrong = (on_average(dist, run, f) for f in (loss(dist, departs), departs))
    bayes = dist.P(bayes_loss(dist))
    with show_eventually(by, lambda n: abs(risk(n) - bayes) <= wrong(n)) as n:
        with show_for_all_pairs(by, _is_a_chance(departs, n)) as (x, seed):
            yield n, x, seed
        by.use(excess_risk_is_below_dissent, dist, run, departs, n)
    by.use(squeeze, risk, bayes, wrong)
