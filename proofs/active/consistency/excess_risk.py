"""From the chance of departing from the Bayes label, which the proofs bound, to the risk."""

from learnlaws.proofs.active.consistency.instances import ALWAYS, ATOM
from learnlaws.proofs.active.consistency.moves import EFFORT
from learnlaws.proofs.active.consistency.setting import (
    AnyLaw,
    AnyRun,
    Law,
    Pairwise,
    Run,
    bayes_loss,
    curried,
    disagreement,
    dissent,
    loss,
    noisy_risk,
)
from learnlaws.proofs.active.consistency.tree import are_chances, error_is_a_chance
from learnlaws.proofs.kernel import Int, Proof, Smt, Statement, changing, claim, given
from learnlaws.proofs.lemmas.limits import ZERO
from learnlaws.proofs.lemmas.means import average_jointly
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.active.votes import Tally
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.logic import Function, Value, all_of, between


def have_a_chance(
    by: Proof, law: Law, run: Run, w: Function, n: Value, x: Value, seed: Value
) -> None:
    """If f lies in [0, 1], so does the `dissent` in each run."""
    queries = run.queries(w(n, x), law.f, n, seed)

    def take_points(by: Proof, k: Value) -> None:
        for y in (run.drawn(k, seed), run.asked(n, k, seed)):
            by.take_real(lambda y: is_share(law.f(y)), y)

    by.take_real(lambda y: is_share(law.f(y)), x)
    by.have_all(0, None, lambda k: are_chances(queries, k), take_points)
    by.use(error_is_a_chance, queries, n, decide(law.f(x)), Tally())


@claim(
    "active/thm-6.1/excess-risk",
    "The risk is at least the Bayes risk, and exceeds it by at most the chance of departing from "
    "the Bayes label.",
)
def excess_risk_is_below_dissent(
    law: AnyLaw, run: AnyRun, w: Pairwise, n: Int, *, times: int = 1
) -> Statement:
    excess = noisy_risk(law, run, curried(w))(n) - law.P(bayes_loss(law))
    return given(chances=law.has_chances()).then(
        between(0, excess, times * disagreement(law, run, curried(w))(n))
    )


_NO_VOTES = {"law": ATOM, "run": ALWAYS, "w": ZERO, "n": 1}


@Smt(changing(times=0).at(**_NO_VOTES), example=_NO_VOTES, effort=EFFORT).proves(
    excess_risk_is_below_dissent
)
def _(by: Proof, law: AnyLaw, run: AnyRun, w: Pairwise, n: Int) -> None:
    lost, departs = (each(law, run, curried(w), n) for each in (loss, dissent))
    best = bayes_loss(law)

    def at(by: Proof, x: Value, seed: Value) -> None:
        have_a_chance(by, law, run, curried(w), n, x, seed)
        bounded = between(best(x), lost(x, seed), best(x) + departs(x, seed))
        by.have(
            all_of(bounded, is_share(lost(x, seed))),
            since=[is_share(law.f(x)), is_share(departs(x, seed))],
        )

    average_jointly(by, law.P, run.E, lost, 0, (1, departs), (1, best), at)
    average_jointly(by, law.P, run.E, ZERO, 0, (1, lost), (-1, best), at)
