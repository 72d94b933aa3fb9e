"""Section 8: the hinge is the least feasible slack, so the SVM and SVM* are one problem."""

from learnlaws.proofs.kernel import (
    Int,
    Matrix,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.sums import sum_is_monotone
from learnlaws.proofs.practical.hypotheses import is_svm_setting
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Function, all_of, entry, implies, in_range, length
from learnlaws.spec.practical.linear import (
    Linear,
    are_feasible,
    is_feasible_slack,
    is_optimal_slack,
    margin,
    optimal_slacks,
    svm_objective,
    svm_star_objective,
)


@claim(
    "practical/statement-1",
    "A slack that meets the equalities (4) of SVM* meets the inequalities (2) of the SVM.",
    evidence=[Smt(without("optimal"))],
)
def optimal_slack_is_feasible(
    X: Matrix, y: Reals, b: Reals, a: Real, i: Int, slack: Real
) -> Statement:
    f, sample = Linear(b, a), Sample(X, y)
    on_row = margin(f, sample, i)
    return given(
        a_row=all_of(is_svm_setting(sample, f), in_range(i, 0, sample.size)),
        optimal=is_optimal_slack(on_row, slack),
    ).then(is_feasible_slack(on_row, slack))


@claim(
    "practical/statement-2",
    "The slack that meets (4) is the least of those that meet (2).",
    evidence=[Smt(without("feasible"))],
)
def optimal_slack_is_least(
    X: Matrix, y: Reals, b: Reals, a: Real, i: Int, best: Real, slack: Real
) -> Statement:
    f, sample = Linear(b, a), Sample(X, y)
    on_row = margin(f, sample, i)
    return given(
        a_row=all_of(is_svm_setting(sample, f), in_range(i, 0, sample.size)),
        optimal=is_optimal_slack(on_row, best),
        feasible=is_feasible_slack(on_row, slack),
    ).then(best <= slack)


def no_slack(f: Linear, sample: Sample) -> Reals:
    return (0,) * sample.size


@claim(
    "practical/lemma-1/feasible",
    "Every function, with its slacks ζ*, is feasible for the SVM.",
    evidence=[Smt(changing(slacks_of=no_slack))],
)
def optimal_slacks_are_feasible(
    X: Matrix, y: Reals, b: Reals, a: Real, *, slacks_of: Function = optimal_slacks
) -> Theorem:
    f, sample = Linear(b, a), Sample(X, y)
    by = yield given(a_sample=is_svm_setting(sample, f)).then(
        are_feasible(f, sample, slacks_of(f, sample))
    )

    best = optimal_slacks(f, sample)
    with by.have_all(
        0, sample.size, lambda i: is_feasible_slack(margin(f, sample, i), entry(best, i))
    ) as i:
        by.use(optimal_slack_is_feasible, i=i, slack=entry(best, i))


@claim(
    "practical/lemma-1/least",
    "For each function, no feasible slacks give a criterion below L*.",
    evidence=[Smt(without("feasible"))],
)
def optimal_slacks_minimise_the_criterion(
    X: Matrix, y: Reals, w: Real, b: Reals, a: Real, slacks: Reals
) -> Theorem:
    f, sample = Linear(b, a), Sample(X, y)
    by = yield given(
        a_sample=is_svm_setting(sample, f),
        a_weight=w > 0,
        a_slack_each=length(slacks) == sample.size,
        feasible=are_feasible(f, sample, slacks),
    ).then(svm_star_objective(f, sample, w) <= svm_objective(f, sample, slacks, w))

    best = optimal_slacks(f, sample)
    with by.have_all(0, sample.size, lambda i: entry(best, i) <= entry(slacks, i)) as i:
        by.use(optimal_slack_is_least, i=i, best=entry(best, i), slack=entry(slacks, i))
    by.use(sum_is_monotone, 0, sample.size, lambda i: entry(best, i), lambda i: entry(slacks, i))


@claim(
    "practical/lemma-1/star-solves-svm",
    "A solution of SVM*, with its slacks ζ*, solves the SVM.",
    reading="Against any rival g and any feasible slacks of g: f solves SVM*, so it is no worse "
    "than g there.",
    evidence=[Smt(without("rival_is_feasible"))],
)
def a_solution_of_svm_star_solves_the_svm(
    X: Matrix, y: Reals, w: Real, b: Reals, a: Real, rival_b: Reals, rival_a: Real, slacks: Reals
) -> Theorem:
    f, g, sample = Linear(b, a), Linear(rival_b, rival_a), Sample(X, y)
    best = optimal_slacks(f, sample)
    no_worse = svm_objective(f, sample, best, w) <= svm_objective(g, sample, slacks, w)
    by = yield given(
        a_sample=is_svm_setting(sample, f, g),
        a_weight=w > 0,
        a_slack_each=length(slacks) == sample.size,
        solves_star=svm_star_objective(f, sample, w) <= svm_star_objective(g, sample, w),
        rival_is_feasible=are_feasible(g, sample, slacks),
    ).then(all_of(are_feasible(f, sample, best), no_worse))

    by.use(optimal_slacks_are_feasible)
    by.use(optimal_slacks_minimise_the_criterion, b=rival_b, a=rival_a)


@claim(
    "practical/lemma-1/svm-solves-star",
    "The function in a solution of the SVM solves SVM*.",
    reading="Against any rival g: the solution is no worse than g with its slacks ζ*, if those "
    "are feasible.",
    evidence=[Smt(without("feasible"))],
)
def a_solution_of_the_svm_solves_svm_star(
    X: Matrix, y: Reals, w: Real, b: Reals, a: Real, slacks: Reals, rival_b: Reals, rival_a: Real
) -> Theorem:
    f, g, sample = Linear(b, a), Linear(rival_b, rival_a), Sample(X, y)
    best = optimal_slacks(g, sample)
    no_worse = svm_objective(f, sample, slacks, w) <= svm_objective(g, sample, best, w)
    by = yield given(
        a_sample=is_svm_setting(sample, f, g),
        a_weight=w > 0,
        a_slack_each=length(slacks) == sample.size,
        feasible=are_feasible(f, sample, slacks),
        solves_svm=implies(are_feasible(g, sample, best), no_worse),
    ).then(svm_star_objective(f, sample, w) <= svm_star_objective(g, sample, w))

    by.use(optimal_slacks_are_feasible, b=rival_b, a=rival_a)
    by.use(optimal_slacks_minimise_the_criterion)
