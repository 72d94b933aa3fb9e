"""Steps for local smoothing, k-NN and the tree, which have one baseline case, at the query."""

from learnlaws.proofs.kernel import (
    Ints,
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
from learnlaws.proofs.lemmas.sums import combine, sum_of_a_constant
from learnlaws.proofs.practical.conforming import meets_definition, negated, unchanged
from learnlaws.proofs.practical.hypotheses import is_query, is_training_set
from learnlaws.spec.learners import averaging
from learnlaws.spec.learners.neighbours import nearest_weights
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import votes
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    choose,
    divide,
    entry,
    indicator,
    length,
    tabulate,
)
from learnlaws.spec.practical import algorithms
from learnlaws.spec.practical.cases import Case, Cases, Constant, observations, observations_in
from learnlaws.spec.practical.paradigm import PracticalLearner


def picked(marks: Ints) -> Function:
    """Any set of rows: those whose mark is above 0."""
    return lambda i: entry(marks, i, 0) > 0


def _term(cases: Cases, amount: Function) -> Function:
    return lambda i: cases.share(i, amount)


def _feedback(case: Case) -> Value:
    return case.y


def _one(case: Case) -> Value:
    return 1


def totals(learner: PracticalLearner, sample: Sample) -> list[Value]:
    return [learner.total_inconsistency(Constant(label), sample) for label in (0, 1)]


def have_the_mean(by: Proof, sample: Sample, near: Function) -> None:
    """The counterparts' mean feedback is the mean with a weight of 1 on each row that is near."""
    cases, weights = observations(sample, near), tabulate(sample.size, lambda i: indicator(near(i)))
    weighted = 1, lambda i: entry(weights, i) * sample.y(i)
    combine(by, 0, sample.size, _term(cases, _feedback), weighted)
    combine(by, 0, sample.size, _term(cases, _one), (1, lambda i: entry(weights, i)))


def have_the_vote(by: Proof, sample: Sample, chosen: Function, k: Value) -> None:
    """The mean feedback of the k chosen rows is k-NN's vote."""
    cases, weights = observations(sample, chosen), nearest_weights(chosen, sample.size, k)
    each = divide(1, k), _term(cases, _feedback)
    combine(by, 0, sample.size, lambda i: entry(weights, i) * sample.y(i), each)
    combine(by, 0, sample.size, _term(cases, _one), (1, lambda i: indicator(chosen(i))))
    vote = averaging.weighted_sum(weights, sample.feedback)
    sums = [cases.total(_one) == k, vote == divide(1, k) * cases.total(_feedback)]
    by.have(algorithms.mean_feedback(cases) == vote, since=sums)


def have_the_majority(by: Proof, sample: Sample, leaf: Ints) -> None:
    """A leaf's mean feedback lies on the side of 1/2 that has more votes."""
    size, cases = length(leaf), observations_in(sample, leaf)
    zeros, ones = votes(sample, leaf, 0), votes(sample, leaf, 1)

    def voting(label: int) -> Function:
        return lambda i: choose(sample.y(entry(leaf, i)) == label, 1, 0)

    combine(by, 0, size, _term(cases, _feedback), (1, voting(1)))
    combine(by, 0, size, _term(cases, _one), (1, voting(0)), (1, voting(1)))
    by.use(sum_of_a_constant, 0, size, _term(cases, _one), 1)
    mean, rows = algorithms.mean_feedback(cases), cases.total(_one)
    by.have(
        all_of((2 * mean >= 1) == (ones >= zeros), (2 * mean <= 1) == (zeros >= ones)),
        since=[cases.total(_feedback) == ones, rows == zeros + ones, rows >= 1],
    )


@claim(
    "practical/any-learner",
    "Read literally, Definitions 2 and 3 admit every learner that answers a query with a number.",
    reading="Ours, not the paper's. Take the whole training set for counterparts, and for μ the "
    "distance from whatever the learner answers on them. So the label says nothing alone, and we "
    "test each learner's formulas.",
    evidence=[Smt(changing(altered=negated))],
)
def every_learner_is_practical(
    X: Matrix,
    y: Reals,
    x0: Reals,
    answer: Real,
    h: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Statement:
    sample, learner = Sample(X, y), altered(algorithms.imitating(x0, lambda cases: answer))
    at_h, at_answer = (
        learner.total_inconsistency(Constant(value), sample) for value in (h, answer)
    )
    return given(a_sample=is_training_set(sample), a_query=is_query(sample, x0)).then(
        all_of(
            meets_definition(learner, Constant(h), sample, lower, higher),
            (at_h <= at_answer) == (h == answer),
        )
    )
