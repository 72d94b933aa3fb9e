"""Theorem 1, in both readings.

Section 8 has Y = {−1, 1}, but its linear functions take any real value. So the hypothetical cases
are either ⟨x, sign f(x)⟩, or ⟨x, f(x)⟩ with Y widened to ℝ.
"""

from dataclasses import replace

from learnlaws.proofs.kernel import (
    Int,
    Matrix,
    Real,
    Reals,
    Smt,
    Statement,
    Theorem,
    Witness,
    changing,
    claim,
    given,
)
from learnlaws.proofs.practical.conforming import (
    meets_definition,
    negated,
    sum_the_cases,
    unchanged,
)
from learnlaws.proofs.practical.hypotheses import TWO_POINTS, is_svm_setting, solves_svm
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Function, Value, Vector, all_of, choose, entry, indicator, length
from learnlaws.spec.practical import algorithms, linear
from learnlaws.spec.practical.cases import Case, Cases, is_genuine
from learnlaws.spec.practical.linear import Linear, steepness
from learnlaws.spec.practical.paradigm import PracticalLearner


def sign_of(f: Linear) -> Function:
    return lambda x: choose(f(x) > 0, 1, -1)


def as_printed(f: Linear, w: Real, x: Vector) -> PracticalLearner:
    """The proof's terms at f. Its counterparts fill a half-space, and x stands for any point."""

    def counterparts(case: Case, h: Function, sample: Sample) -> Cases:
        return Cases(indicator(case.y * f(x) >= 1), lambda _: Case(x, case.y))

    def inconsistency(case: Case, counterparts: Cases) -> Value:
        return choose(case.y * f(case.x) >= 1, 0, abs(case.y * f(case.x) - 1))

    return replace(
        algorithms.svm(w),
        counterparts=counterparts,
        inconsistency=inconsistency,
        total=lambda mu, h, sample: linear.svm_objective(f, sample, mu, w),
    )


def real_valued(w: Real) -> PracticalLearner:
    """`algorithms.svm`, with Y widened to hold the values of f."""
    learner = algorithms.svm(w)
    return replace(learner, statement=replace(learner.statement, feedback=algorithms.is_number))


@claim(
    "practical/thm-1/sign",
    "Let Y = {−1, 1}, and let the hypothetical cases be ⟨x, sign f(x)⟩. With the paper's own "
    "counterparts and μ, the SVM meets Definition 2, and its Λ is the criterion of SVM*.",
    reading="As in the paper, μ and Λ depend on f itself, and not only on its sign.",
    evidence=[Smt(changing(hypothesis=lambda f: f))],
)
def the_printed_terms_are_practical(
    X: Matrix,
    y: Reals,
    w: Real,
    b: Reals,
    a: Real,
    x: Reals,
    lower: Reals,
    higher: Reals,
    *,
    hypothesis: Function = sign_of,
) -> Theorem:
    f, sample = Linear(b, a), Sample(X, y)
    h, learner = hypothesis(f), as_printed(f, w, x)
    usual = learner.total_inconsistency(h, sample) == linear.svm_star_objective(f, sample, w)
    by = yield given(
        a_sample=is_svm_setting(sample, f), a_weight=w > 0, a_point=length(x) == length(b)
    ).then(all_of(meets_definition(learner, h, sample, lower, higher), usual))

    slacks = linear.optimal_slacks(f, sample)
    sum_the_cases(by, learner, sign_of(f), sample, lambda i: entry(slacks, i), lower, higher)


@claim(
    "practical/thm-1/repaired",
    "Let Y = ℝ, and let the hypothetical cases be ⟨x, f(x)⟩. With the one counterpart ⟨x_i, "
    "f(x_i)⟩ and the hinge for μ, the SVM meets Definition 2, and its Λ is the criterion of SVM*.",
    evidence=[Smt(changing(altered=negated))],
)
def svm_star_is_practical(
    X: Matrix,
    y: Reals,
    w: Real,
    b: Reals,
    a: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Theorem:
    f, sample, learner = Linear(b, a), Sample(X, y), altered(real_valued(w))
    usual = learner.total_inconsistency(f, sample) == linear.svm_star_objective(f, sample, w)
    by = yield given(a_sample=is_svm_setting(sample, f), a_weight=w > 0).then(
        all_of(meets_definition(learner, f, sample, lower, higher), usual)
    )

    slacks = linear.optimal_slacks(f, sample)
    sum_the_cases(by, algorithms.svm(w), f, sample, lambda i: entry(slacks, i), lower, higher)


@claim(
    "practical/thm-1/domain",
    "The counterpart ⟨x, f(x)⟩ meets Definition 2 with Y = {−1, 1} too.",
    reading="Ours, not the paper's. f(x) can lie outside Y, so this counterpart needs Y = ℝ.",
    evidence=[Witness(**TWO_POINTS, w=1, b=(2,), a=0)],
    repairs=[svm_star_is_practical.id],
)
def outputs_lie_in_the_domain(X: Matrix, y: Reals, w: Real, b: Reals, a: Real) -> Statement:
    f, sample, learner = Linear(b, a), Sample(X, y), algorithms.svm(w)
    mu = learner.inconsistencies(f, sample)
    return given(a_sample=is_svm_setting(sample, f), a_weight=w > 0).then(
        meets_definition(learner, f, sample, mu, mu)
    )


@claim(
    "practical/thm-1/counterparts",
    "If the hypothetical cases are ⟨x, f(x)⟩, they include the proof's counterparts: the cases "
    "⟨x, y_i⟩ with y_i·f(x) ≥ 1.",
    reading="Ours, not the paper's. It shows that the proof must be read with sign f.",
    evidence=[Witness(**TWO_POINTS, b=(1,), a=0, i=1, x=(2,))],
    repairs=[the_printed_terms_are_practical.id, svm_star_is_practical.id],
)
def the_half_space_lies_on_the_graph(
    X: Matrix, y: Reals, b: Reals, a: Real, i: Int, x: Reals
) -> Statement:
    f, sample = Linear(b, a), Sample(X, y)
    return given(
        a_sample=is_svm_setting(sample, f), in_the_half_space=sample.y(i) * f(x) >= 1
    ).then(is_genuine(Case(x, sample.y(i)), f, sample), feedback=sample.y(i), output=f(x))


@claim(
    "practical/thm-1/hyperplane",
    "A solution of the SVM has b ≠ 0, so that there is a hyperplane to measure distances to.",
    reading="Ours, not the paper's. The proof calls μ a distance, but its formula for μ holds at "
    "b = 0 too.",
    evidence=[Witness(X=((-1,), (0,), (1,)), y=(1, -1, 1), w=1, b=(0,), a=1)],
)
def a_solution_has_a_hyperplane(X: Matrix, y: Reals, w: Real, b: Reals, a: Real) -> Statement:
    f, sample = Linear(b, a), Sample(X, y)
    return given(
        a_sample=is_svm_setting(sample, f),
        both_classes=len(set(y)) == 2,
        a_solution=solves_svm(f, sample, w),
    ).then(steepness(f) > 0, optimum=linear.svm_star_objective(f, sample, w))
