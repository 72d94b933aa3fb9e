"""k-NN's expected risk is a chance, and so has a mean over uniform pools."""

from fractions import Fraction

from learnlaws.proofs.active.attack.k_neighbours.returns import is_under_way
from learnlaws.proofs.active.attack.k_neighbours.unfoldings import risk_averages_the_next_step
from learnlaws.proofs.active.attack.states.listing import (
    labelled_points_increase,
    the_training_set_is_listed,
)
from learnlaws.proofs.active.attack.states.partition import (
    areas_are_fractions,
    risk_is_affine_in_the_area,
)
from learnlaws.proofs.active.attack.steps.averaging import have_for_each_query, have_near_mean
from learnlaws.proofs.active.attack.steps.choice import choice_is_allowed
from learnlaws.proofs.active.attack.steps.query import a_query_labels_one_point
from learnlaws.proofs.kernel import (
    Int,
    Ints,
    Real,
    Reals,
    Series,
    Smt,
    Theorem,
    changing,
    claim,
    given,
)
from learnlaws.spec.active.areas import area_predicted_one, predicts
from learnlaws.spec.active.gaps import labelled_count
from learnlaws.spec.active.k_run_means import after_a_query, final_risk, risk_in
from learnlaws.spec.active.layout import labelled_ranks, labels_at, points_at
from learnlaws.spec.active.pool import labelling
from learnlaws.spec.active.run_means import chosen
from learnlaws.spec.logic import Value, all_of, between

HALF = Fraction(1, 2)


@claim(
    "active/thm-5.12/risk-is-a-chance",
    "From any state of a run, the expected final risk of k-NN lies in [0, 1].",
    evidence=[Smt(changing(most=0), decreasing=lambda step, n: n - step, unfoldings=0)],
)
def the_final_risk_is_a_chance(
    pool: Reals, state: Ints, step: Int, n: Int, eta: Real, p: Series, k: Int, *, most: int = 1
) -> Theorem:
    by = yield given(
        a_run=all_of(is_under_way(pool, state, step, n, eta, p, k), labelled_count(state) == step),
        enough_labels=k <= n,
    ).then(lambda: between(0, final_risk(pool, state, step, n, eta, p, k), most))

    later = after_a_query(final_risk, pool, state, step, n, eta, p, k)

    def is_a_chance(random: int, rank: Int, answer: Int) -> Value:
        return between(0, later(rank, answer), 1)

    def any_query(random: int, rank: Int, answer: Int) -> None:
        by.use(a_query_labels_one_point, state, rank, answer)
        by.induction(state=labelling(state, rank, answer), step=step + 1)

    by.use(risk_averages_the_next_step)
    with by.case(step >= n):
        ranks, risk = labelled_ranks(state), risk_in(pool, state, eta, k)
        points, labels = points_at(pool, ranks), labels_at(state, ranks)
        by.use(the_training_set_is_listed)
        by.use(labelled_points_increase, ranks=ranks)
        by.use(areas_are_fractions, points, flag=predicts(labels, k, 1))
        by.use(risk_is_affine_in_the_area, points, labels)
        ones = area_predicted_one(points, labels, k)
        facts = [risk == eta + (1 - 2 * eta) * ones, between(0, ones, 1), between(0, eta, 1)]
        by.have(between(0, risk, 1), since=facts)
    with by.case(step < n):
        active = chosen(pool, state, k)
        by.use(choice_is_allowed)
        have_for_each_query(by, state, active, is_a_chance, any_query)
        miss = have_near_mean(by, state, active, (eta, p(step + 1)), later, HALF, [HALF] * 3)
        by.have(miss == HALF, since=[])
