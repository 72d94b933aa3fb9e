"""ERM and SVR as practical learners: the baseline cases are the observations."""

from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.kernel import (
    Int,
    Matrix,
    Proof,
    Real,
    Reals,
    Smt,
    Statement,
    changing,
    claim,
    given,
)
from learnlaws.proofs.kernel.sorts import REAL, Map
from learnlaws.proofs.lemmas.sums import combine, sum_is_monotone
from learnlaws.proofs.practical.conforming import READING, meets_definition, negated, unchanged
from learnlaws.proofs.practical.setting import TWO_POINTS, fit_together, is_training_set
from learnlaws.spec.learners import linear
from learnlaws.spec.learners.linear import Linear
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Function, Value, all_of, entry, fold, length
from learnlaws.spec.practical import instances
from learnlaws.spec.practical.paradigm import PracticalLearner

Pairing: TypeAlias = Annotated[Any, Map((REAL, REAL), to=REAL)]

SLACKS = {"lower": (0, 0), "higher": (1, 1)}


def any_function(pairing: Pairing) -> Function:
    """Any function: a fold over the coordinates, whose arbitrary step can encode them all."""
    return lambda x: fold(0, length(x), 0, lambda so_far, j: pairing(so_far, entry(x, j)))


def sum_the_cases(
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
    sum_the_cases(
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
    return given(
        a_sample=all_of(is_training_set(sample), fit_together(sample, f)),
        parameters=all_of(epsilon >= 0, lam > 0),
    ).then(all_of(meets_definition(learner, f, sample, lower, higher), usual))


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

    sum_the_cases(by, instances.svr(epsilon, lam), f, sample, usual, lower, higher)
