"""What it means for an instance to meet Definition 2, for the solvers."""

from dataclasses import replace
from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.kernel import Proof, Reals
from learnlaws.proofs.kernel.sorts import REAL, Map
from learnlaws.proofs.lemmas.sums import combine, sum_is_monotone
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import Function, Value, all_of, branch, entry, fold, for_all, length
from learnlaws.spec.practical.conformance import are_opposite, is_raised, keeps_order
from learnlaws.spec.practical.paradigm import PracticalLearner

Pairing: TypeAlias = Annotated[Any, Map((REAL, REAL), to=REAL)]

READING = (
    "“Is a practical learner” means two things: the instance meets Definition 2, and its "
    "minimisers are the usual learner's answers."
)


def meets_definition(
    learner: PracticalLearner, f: Function, sample: Sample, lower: Reals, higher: Reals
) -> Value:
    """Every case has its feedback in Y, counterparts lie opposite, no μ is negative, and Λ does
    not fall from `lower` to `higher`."""
    baseline, in_y = learner.baseline_cases(f, sample), learner.statement.feedback

    def is_sound(i: Value) -> Value:
        case = baseline.at(i)
        others = learner.counterparts_of(case, f, sample)
        return all_of(
            in_y(case.y),
            for_all(0, others.size, lambda j: in_y(others.at(j).y)),
            for_all(0, others.size, lambda j: are_opposite(case, others.at(j), f, sample)),
            learner.inconsistency(case, others) >= 0,
        )

    raised = all_of(length(lower) == baseline.size, is_raised(lower, higher))
    return all_of(
        for_all(0, baseline.size, is_sound),
        branch(raised, lambda: keeps_order(learner, f, sample, lower, higher), lambda: True),
    )


def negated(learner: PracticalLearner) -> PracticalLearner:
    """A twin's learner: the same, but with μ of the wrong sign."""
    return replace(learner, inconsistency=lambda *cases: -learner.inconsistency(*cases))


def unchanged(learner: PracticalLearner) -> PracticalLearner:
    return learner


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
