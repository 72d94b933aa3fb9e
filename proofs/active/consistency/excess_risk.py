"""From the chance of departing from the Bayes label, which the proofs bound, to the risk."""

from learnlaws.proofs.active.consistency.shared_steps import EFFORT
from learnlaws.proofs.active.consistency.tree import are_chances, error_is_a_chance
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Distribution,
    Pairwise,
    Run,
    bayes_loss,
    curried,
    disagreement,
    dissent,
    loss,
    noisy_risk,
)
from learnlaws.proofs.kernel import Int, Proof, Smt, Theorem, changing, claim, given
from learnlaws.proofs.lemmas.limits import ZERO
from learnlaws.proofs.lemmas.means import show_joint_average
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.active.votes import Tally
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.logic import Function, Value, all_of, between


def have_a_chance(
    by: Proof, dist: Distribution, run: Run, w: Function, n: Value, x: Value, seed: Value
) -> None:
    """If f lies in [0, 1], so does the `dissent` in each run."""
    queries = run.queries(w(n, x), dist.f, n, seed)

    by.take_real(lambda y: is_share(dist.f(y)), x)
    with by.have_all(0, None, lambda k: are_chances(queries, k)) as k:
        for y in (run.drawn(k, seed), run.asked(n, k, seed)):
            by.take_real(lambda y: is_share(dist.f(y)), y)
    by.use(error_is_a_chance, queries, n, decide(dist.f(x)), Tally())


@claim(
    "active/thm-6.1/excess-risk",
    "The risk is at least the Bayes risk, and exceeds it by at most the chance of departing from "
    "the Bayes label.",
    evidence=[Smt(changing(times=0), effort=EFFORT)],
)
def excess_risk_is_below_dissent(
    dist: AnyDistribution, run: AnyRun, w: Pairwise, n: Int, *, times: int = 1
) -> Theorem:
    excess = noisy_risk(dist, run, curried(w))(n) - dist.P(bayes_loss(dist))
    by = yield given(chances=dist.has_chances()).then(
        between(0, excess, times * disagreement(dist, run, curried(w))(n))
    )

    lost, departs = (each(dist, run, curried(w), n) for each in (loss, dissent))
    best = bayes_loss(dist)

    for f, g, sign in ((lost, departs, 1), (ZERO, lost, -1)):
        with show_joint_average(by, dist.P, run.E, f, 0, (1, g), (sign, best)) as (x, seed):
            have_a_chance(by, dist, run, curried(w), n, x, seed)
            bounded = between(best(x), lost(x, seed), best(x) + departs(x, seed))
            shares = [is_share(dist.f(x)), is_share(departs(x, seed))]
            by.have(all_of(bounded, is_share(lost(x, seed))), since=shares)
