"""ERM, the SVM and SVR as practical learners: the baseline cases are the observations."""

from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.kernel import (
    Claim,
    Int,
    Matrix,
    Proof,
    Real,
    Reals,
    Smt,
    Statement,
    Witness,
    changing,
    claim,
    given,
)
from learnlaws.proofs.kernel.sorts import REAL, Map
from learnlaws.proofs.lemmas.sums import combine, sum_is_monotone
from learnlaws.proofs.practical.conforming import READING, meets_definition, negated, unchanged
from learnlaws.proofs.practical.geometry import the_slack_is_the_distance
from learnlaws.proofs.practical.setting import TWO_POINTS, has_signs, is_training_set, solves_svm
from learnlaws.proofs.practical.slack import svm_and_svm_star_are_equivalent
from learnlaws.spec.learners import linear
from learnlaws.spec.learners.linear import Linear, steepness
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Function, Value, all_of, entry, fold, length
from learnlaws.spec.practical import instances
from learnlaws.spec.practical.cases import Case, is_genuine
from learnlaws.spec.practical.paradigm import PracticalLearner

Pairing: TypeAlias = Annotated[Any, Map((REAL, REAL), to=REAL)]

SLACKS = {"lower": (0, 0), "higher": (1, 1)}


def any_function(pairing: Pairing) -> Function:
    """Any function: a fold over the coordinates, whose arbitrary step can encode them all."""
    return lambda x: fold(0, length(x), 0, lambda so_far, j: pairing(so_far, entry(x, j)))


def _sum_the_cases(
    by: Proof,
    learner: PracticalLearner,
    f: Function,
    sample: Sample,
    usual: Function,
    lower: Reals,
    higher: Reals,
) -> None:
    """Λ is a sum: so it is monotone, and it is the usual criterion if its terms are."""
    mu = learner.inconsistencies(f, sample)
    by.use(sum_is_monotone, 0, sample.size, lambda i: entry(lower, i), lambda i: entry(higher, i))
    combine(by, 0, sample.size, lambda i: entry(mu, i), (1, usual))


@claim(
    "practical/erm",
    "Empirical risk minimisation is a practical learner, and its Λ is the total absolute error.",
    reading=f"{READING} It holds for every class of functions. The loss is absolute, not squared.",
    headline=True,
)
def erm_is_practical(
    X: Matrix,
    y: Reals,
    pairing: Pairing,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Statement:
    f, sample, learner = any_function(pairing), Sample(X, y), altered(instances.erm())
    usual = learner.total_inconsistency(f, sample) == linear.erm_objective(f, sample)
    return given(a_sample=is_training_set(sample)).then(
        all_of(meets_definition(learner, f, sample, lower, higher), usual)
    )


ERM = {**TWO_POINTS, **SLACKS, "pairing": lambda so_far, x: 2 * x}


@Smt(changing(altered=negated).at(**ERM), example=ERM).proves(erm_is_practical)
def _(by: Proof, X: Matrix, y: Reals, pairing: Pairing, lower: Reals, higher: Reals) -> None:
    f, sample = any_function(pairing), Sample(X, y)
    _sum_the_cases(
        by, instances.erm(), f, sample, lambda i: abs(sample.y(i) - f(sample.x(i))), lower, higher
    )


@claim(
    "practical/svr",
    "Linear support vector regression is a practical learner, and its Λ is the SVR criterion.",
    reading=READING,
    headline=True,
)
def svr_is_practical(
    X: Matrix,
    y: Reals,
    epsilon: Real,
    lam: Real,
    b: Reals,
    a: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Statement:
    f, sample, learner = Linear(b, a), Sample(X, y), altered(instances.svr(epsilon, lam))
    usual = learner.total_inconsistency(f, sample) == linear.svr_objective(f, sample, epsilon, lam)
    return given(a_sample=is_training_set(sample), parameters=all_of(epsilon >= 0, lam > 0)).then(
        all_of(meets_definition(learner, f, sample, lower, higher), usual)
    )


SVR = {**TWO_POINTS, **SLACKS, "epsilon": 0, "lam": 1, "b": (0,), "a": 0}


@Smt(changing(altered=negated).at(**SVR), example=SVR).proves(svr_is_practical)
def _(
    by: Proof,
    X: Matrix,
    y: Reals,
    epsilon: Real,
    lam: Real,
    b: Reals,
    a: Real,
    lower: Reals,
    higher: Reals,
) -> None:
    f, sample = Linear(b, a), Sample(X, y)

    def usual(i: Int) -> Value:
        return linear.beyond_tube(sample.y(i) - f(sample.x(i)), epsilon)

    _sum_the_cases(by, instances.svr(epsilon, lam), f, sample, usual, lower, higher)


@claim(
    "practical/thm-1/repaired",
    "With the one counterpart ⟨x, f(x)⟩ and the hinge for μ, the SVM meets Definition 2, and its "
    "Λ is the criterion of SVM*.",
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
) -> Statement:
    f, sample, learner = Linear(b, a), Sample(X, y), altered(instances.svm(w))
    usual = learner.total_inconsistency(f, sample) == linear.svm_star_objective(f, sample, w)
    return given(a_sample=has_signs(sample), a_weight=w > 0).then(
        all_of(meets_definition(learner, f, sample, lower, higher), usual)
    )


SVM = {**TWO_POINTS, **SLACKS, "w": 1, "b": (0,), "a": 0}


@Smt(changing(altered=negated).at(**SVM), example=SVM).proves(svm_star_is_practical)
def _(
    by: Proof, X: Matrix, y: Reals, w: Real, b: Reals, a: Real, lower: Reals, higher: Reals
) -> None:
    f, sample = Linear(b, a), Sample(X, y)
    slacks = linear.optimal_slacks(f, sample)
    _sum_the_cases(by, instances.svm(w), f, sample, lambda i: entry(slacks, i), lower, higher)


@claim(
    "practical/thm-1/counterparts",
    "The proof's counterparts of an observation, the cases ⟨x, y_i⟩ with y_i·f(x) ≥ 1, are "
    "hypothetical cases of f.",
    reading="Definition 2 requires it, as the baseline cases are observations.",
    evidence=[Witness(**TWO_POINTS, b=(1,), a=0, i=1, x=(2,))],
    finding="false",
    repairs=[svm_star_is_practical.id],
)
def the_half_space_lies_on_the_graph(
    X: Matrix, y: Reals, b: Reals, a: Real, i: Int, x: Reals
) -> Statement:
    f, sample = Linear(b, a), Sample(X, y)
    return given(a_sample=has_signs(sample), in_the_half_space=sample.y(i) * f(x) >= 1).then(
        is_genuine(Case(x, sample.y(i)), f, sample), feedback=sample.y(i), output=f(x)
    )


@claim(
    "practical/thm-1/hyperplane",
    "A solution of the SVM has b ≠ 0, so that there is a hyperplane to measure distances to.",
    reading="The proof assumes so when it defines μ as a distance.",
    evidence=[Witness(X=((-1,), (0,), (1,)), y=(1, -1, 1), w=1, b=(0,), a=1)],
    finding="false",
    repairs=[svm_star_is_practical.id],
)
def a_solution_has_a_hyperplane(X: Matrix, y: Reals, w: Real, b: Reals, a: Real) -> Statement:
    f, sample = Linear(b, a), Sample(X, y)
    return given(
        a_sample=has_signs(sample),
        both_classes=len(set(y)) == 2,
        a_solution=solves_svm(f, sample, w),
    ).then(steepness(f) > 0, optimum=linear.svm_star_objective(f, sample, w))


svm_is_practical = Claim(
    "practical/thm-1",
    "A learner that solves the linear SVM problem is a practical learner.",
    reading=f"{READING} The paper's own choice of counterparts and μ does not meet the "
    "definition, and another does.",
    parts=[svm_and_svm_star_are_equivalent, svm_star_is_practical],
    finding="gap",
    shown_by=[
        the_slack_is_the_distance.id,
        the_half_space_lies_on_the_graph.id,
        a_solution_has_a_hyperplane.id,
    ],
    repairs=[svm_star_is_practical.id],
    headline=True,
)
