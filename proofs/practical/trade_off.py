"""How the paper's w and λ map to scikit-learn's C."""

from learnlaws.proofs.kernel import (
    Claim,
    Matrix,
    Proof,
    Real,
    Reals,
    Smt,
    Theorem,
    changing,
    claim,
    given,
)
from learnlaws.proofs.lemmas.sums import combine
from learnlaws.proofs.practical.hypotheses import fit_together, is_svm_setting, is_training_set
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Function, Value, all_of, divide, entry, length, total
from learnlaws.spec.practical import linear
from learnlaws.spec.practical.linear import Linear, LinearProblem


@claim(
    "practical/scikit-learn-c/svm",
    "The SVM's criterion is 2w times ½‖b‖² + C·Σ hinge at C = 1/(2wm), so they have the same "
    "minimisers.",
    evidence=[Smt(changing(factor=2))],
)
def svm_matches_c(X: Matrix, y: Reals, w: Real, b: Reals, a: Real, *, factor: int = 1) -> Theorem:
    f, sample = Linear(b, a), Sample(X, y)
    papers = linear.svm_star_objective(f, sample, w)
    in_c = linear.svm_problem(sample, C=factor * linear.svm_c(w, sample.size)).objective(f)
    by = yield given(a_sample=is_svm_setting(sample, f), a_weight=w > 0).then(
        all_of(papers == 2 * w * in_c, papers == linear.svm_problem(sample, w=w).objective(f))
    )

    task, slacks = linear.svm_problem(sample, w=w), linear.optimal_slacks(f, sample)
    _same_losses(by, task, f, lambda i: entry(slacks, i))
    same = total(0, sample.size, lambda i: entry(slacks, i)) == task.total_loss(f)
    ridges = [_same_penalty(by, each, f) for each in (task, linear.svm_problem(sample, C=1))]
    by.have(by.goal, since=[same, *ridges, w > 0, sample.size >= 1])


@claim(
    "practical/scikit-learn-c/svr",
    "The SVR criterion is 2λ times ½‖b‖² + C·Σ V_ε at C = 1/(2λ), so they have the same "
    "minimisers.",
    evidence=[Smt(changing(factor=2))],
)
def svr_matches_c(
    X: Matrix, y: Reals, epsilon: Real, lam: Real, b: Reals, a: Real, *, factor: int = 1
) -> Theorem:
    f, sample = Linear(b, a), Sample(X, y)
    papers = linear.svr_objective(f, sample, epsilon, lam)
    in_c = linear.svr_problem(sample, epsilon, C=factor * linear.svr_c(lam)).objective(f)
    by = yield given(
        a_sample=all_of(is_training_set(sample), fit_together(sample, f)),
        parameters=all_of(epsilon >= 0, lam > 0),
    ).then(
        all_of(
            papers == 2 * lam * in_c,
            papers == linear.svr_problem(sample, epsilon, lam=lam).objective(f),
        )
    )

    task = linear.svr_problem(sample, epsilon, lam=lam)
    _same_losses(by, task, f, lambda i: linear.beyond_tube(sample.y(i) - f(sample.x(i)), epsilon))
    for each in (task, linear.svr_problem(sample, epsilon, C=1)):
        _same_penalty(by, each, f)


def _same_penalty(by: Proof, task: LinearProblem, f: Linear) -> Value:
    b, half = f.slope, divide(task.penalty.l2, 2)
    squares = half, lambda j: entry(b, j) * entry(b, j)
    combine(by, 0, length(b), lambda j: task.penalty(entry(b, j)), squares)
    return task.slope_penalty(f) == half * linear.steepness(f)


def _same_losses(by: Proof, task: LinearProblem, f: Linear, papers: Function) -> None:
    sample, products = task.sample, task.sample.times(f.slope)
    losses = 1, lambda i: task.loss(sample.y(i), entry(products, i) + f.intercept)
    combine(by, 0, sample.size, papers, losses)


c_mappings = Claim(
    "practical/scikit-learn-c",
    "scikit-learn's C is 1/(2wm) for the SVM and 1/(2λ) for SVR.",
    reading="Ours, not the paper's.",
    parts=[svm_matches_c, svr_matches_c],
)
