"""Local smoothing, k-NN and the tree as practical learners: one baseline case, at the query."""

from learnlaws.proofs.kernel import (
    Int,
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
from learnlaws.proofs.practical.conforming import READING, meets_definition, negated, unchanged
from learnlaws.proofs.practical.setting import has_bits, is_query, is_training_set
from learnlaws.spec.learners import averaging
from learnlaws.spec.learners.neighbours import are_nearest, nearest_weights
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import votes
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    choose,
    divide,
    entry,
    for_all,
    in_range,
    indicator,
    length,
    tabulate,
)
from learnlaws.spec.practical import instances
from learnlaws.spec.practical.cases import Case, Cases, Constant, observations, observations_in
from learnlaws.spec.practical.paradigm import PracticalLearner

QUERY = {"X": ((0,), (1,)), "y": (0, 1), "x0": (0,), "lower": (0,), "higher": (1,)}


def picked(marks: Ints) -> Function:
    """Any set of rows: those whose mark is above 0."""
    return lambda i: entry(marks, i, 0) > 0


def _term(cases: Cases, amount: Function) -> Function:
    return lambda i: cases.share(i, amount)


def _feedback(case: Case) -> Value:
    return case.y


def _one(case: Case) -> Value:
    return 1


@claim(
    "practical/smoothing",
    "Local smoothing is a practical learner, and its one minimiser is the mean feedback of the "
    "counterparts.",
    reading=f"{READING} It holds however the counterparts are picked. The paper leaves the mean "
    "of none undefined, and we take 0.",
    headline=True,
)
def smoothing_is_practical(
    X: Matrix,
    y: Reals,
    x0: Reals,
    marks: Ints,
    h: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Statement:
    sample, near = Sample(X, y), picked(marks)
    learner = altered(instances.smoothing(x0, lambda sample: observations(sample, near)))
    usual = averaging.weighted_mean(tabulate(sample.size, lambda i: indicator(near(i))), y)
    at_h, at_usual = (learner.total_inconsistency(Constant(value), sample) for value in (h, usual))
    return given(a_sample=is_training_set(sample), a_query=is_query(sample, x0)).then(
        all_of(
            meets_definition(learner, Constant(h), sample, lower, higher),
            (at_h <= at_usual) == (h == usual),
        )
    )


SMOOTHING = {**QUERY, "marks": (1, 1), "h": 0}


@Smt(changing(altered=negated).at(**SMOOTHING), example=SMOOTHING).proves(smoothing_is_practical)
def _(by: Proof, X: Matrix, y: Reals, marks: Ints) -> None:
    sample, near = Sample(X, y), picked(marks)
    cases, weights = observations(sample, near), tabulate(sample.size, lambda i: indicator(near(i)))
    combine(
        by, 0, sample.size, _term(cases, _feedback), (1, lambda i: entry(weights, i) * entry(y, i))
    )
    combine(by, 0, sample.size, _term(cases, _one), (1, lambda i: entry(weights, i)))


def _totals(learner: PracticalLearner, sample: Sample) -> list[Value]:
    return [learner.total_inconsistency(Constant(label), sample) for label in (0, 1)]


@claim(
    "practical/knn",
    "On labels 0 and 1, k-NN is a practical learner: its minimiser is the majority label of the k "
    "nearest rows, and both labels if the vote is tied.",
    reading=f"{READING} It holds in every metric and for every way of breaking ties in distance, "
    "which the paper leaves open.",
    headline=True,
)
def k_nearest_is_practical(
    X: Matrix,
    y: Reals,
    x0: Reals,
    distances: Reals,
    k: Int,
    marks: Ints,
    h: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Statement:
    sample, chosen = Sample(X, y), picked(marks)
    learner = altered(instances.k_nearest(x0, k, chosen))
    weights = nearest_weights(chosen, sample.size, k)
    of_zero, of_one = _totals(learner, sample)
    return given(
        a_sample=all_of(has_bits(sample), length(distances) == sample.size),
        a_query=is_query(sample, x0),
        a_hypothesis=instances.is_bit(h),
        enough_rows=between(1, k, sample.size),
        nearest=are_nearest(chosen, distances, k),
    ).then(
        all_of(
            meets_definition(learner, Constant(h), sample, lower, higher),
            (of_one < of_zero) == (averaging.classify(weights, y) == 1),
            (of_one == of_zero) == (2 * averaging.weighted_sum(weights, y) == 1),
        )
    )


NEAREST = {**QUERY, "distances": (0, 1), "k": 1, "marks": (1, 0), "h": 1}


@Smt(changing(altered=negated).at(**NEAREST), example=NEAREST).proves(k_nearest_is_practical)
def _(by: Proof, X: Matrix, y: Reals, k: Int, marks: Ints) -> None:
    sample, chosen = Sample(X, y), picked(marks)
    cases, weights = observations(sample, chosen), nearest_weights(chosen, sample.size, k)
    combine(
        by,
        0,
        sample.size,
        lambda i: entry(weights, i) * entry(y, i),
        (divide(1, k), _term(cases, _feedback)),
    )
    combine(by, 0, sample.size, _term(cases, _one), (1, lambda i: indicator(chosen(i))))
    vote = averaging.weighted_sum(weights, y)
    by.have(
        instances.mean_feedback(cases) == vote,
        since=[cases.total(_one) == k, vote == divide(1, k) * cases.total(_feedback)],
    )


@claim(
    "practical/tree",
    "On labels 0 and 1, a decision tree is a practical learner: its minimisers are the labels "
    "with most votes in the query's leaf.",
    reading=f"{READING} It holds however the tree was grown. The paper does not say what an empty "
    "leaf gives, and a greedy tree has none.",
    headline=True,
)
def tree_is_practical(
    X: Matrix,
    y: Reals,
    x0: Reals,
    leaf: Ints,
    h: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Statement:
    sample, learner = Sample(X, y), altered(instances.tree(x0, leaf=leaf))
    of_zero, of_one = _totals(learner, sample)
    zeros, ones = votes(sample, leaf, 0), votes(sample, leaf, 1)
    return given(
        a_sample=has_bits(sample),
        a_query=is_query(sample, x0),
        a_hypothesis=instances.is_bit(h),
        rows=for_all(0, length(leaf), lambda i: in_range(entry(leaf, i), 0, sample.size)),
        not_empty=length(leaf) >= 1,
    ).then(
        all_of(
            meets_definition(learner, Constant(h), sample, lower, higher),
            (of_one <= of_zero) == (ones >= zeros),
            (of_zero <= of_one) == (zeros >= ones),
        )
    )


LEAF = {**QUERY, "leaf": (0,), "h": 1}


@Smt(changing(altered=negated).at(**LEAF), example=LEAF).proves(tree_is_practical)
def _(by: Proof, X: Matrix, y: Reals, leaf: Ints) -> None:
    sample, size = Sample(X, y), length(leaf)
    cases, zeros, ones = (
        observations_in(sample, leaf),
        votes(sample, leaf, 0),
        votes(sample, leaf, 1),
    )

    def voting(label: int) -> Function:
        return lambda i: choose(sample.y(entry(leaf, i)) == label, 1, 0)

    combine(by, 0, size, _term(cases, _feedback), (1, voting(1)))
    combine(by, 0, size, _term(cases, _one), (1, voting(0)), (1, voting(1)))
    by.use(sum_of_a_constant, 0, size, _term(cases, _one), 1)
    mean = instances.mean_feedback(cases)
    by.have(
        all_of((2 * mean >= 1) == (ones >= zeros), (2 * mean <= 1) == (zeros >= ones)),
        since=[
            cases.total(_feedback) == ones,
            cases.total(_one) == zeros + ones,
            cases.total(_one) >= 1,
        ],
    )


@claim(
    "practical/any-learner",
    "Read literally, Definitions 2 and 3 admit every learner that answers a query with a number.",
    reading="Ours, not the paper's. Take the whole training set for counterparts, and for μ the "
    "distance from whatever the learner answers on them. So the label says nothing alone, and we "
    "test each learner's formulas.",
    evidence=[
        Smt(
            changing(altered=negated).at(**QUERY, answer=0, h=1),
            example=QUERY | {"answer": 0, "h": 1},
        )
    ],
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
    sample, learner = Sample(X, y), altered(instances.imitating(x0, lambda cases: answer))
    at_h, at_answer = (
        learner.total_inconsistency(Constant(value), sample) for value in (h, answer)
    )
    return given(a_sample=is_training_set(sample), a_query=is_query(sample, x0)).then(
        all_of(
            meets_definition(learner, Constant(h), sample, lower, higher),
            (at_h <= at_answer) == (h == answer),
        )
    )
