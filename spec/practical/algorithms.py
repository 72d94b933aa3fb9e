"""The paper's seven learners, each as the few terms that fill in the paradigm."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from learnlaws.spec.arguments import InputError, integer, non_negative, positive
from learnlaws.spec.learners import metrics, naive_bayes, neighbours
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.learners.tree import GreedyTrees, TreeRules, read_rules
from learnlaws.spec.logic import (
    Function,
    Table,
    Value,
    Vector,
    any_of,
    divide,
    entry,
    indicator,
    is_symbolic,
    length,
    maximum,
    power,
    product,
    total,
)
from learnlaws.spec.practical import linear
from learnlaws.spec.practical.cases import (
    Case,
    Cases,
    Constant,
    hypothetical,
    listed,
    observation,
    observations,
    observations_in,
)
from learnlaws.spec.practical.linear import Linear
from learnlaws.spec.practical.paradigm import PracticalLearner, ProblemStatement
from learnlaws.spec.reading import (
    at_least,
    category,
    function_of,
    optional,
    or_term,
    read_vector,
    reads,
    require_length,
    vector_of,
)

Selection: TypeAlias = Callable[[Sample], Iterable[Case]]
"""Picks the observations that count as close to the query."""


def is_number(y: Value) -> bool:
    return not isinstance(y, str)


def is_point(x: Vector) -> bool:
    return all(is_number(entry(x, j)) for j in range(length(x)))


def is_bit(y: Value) -> Value:
    return any_of(y == 0, y == 1)


def _is_linear(f: Function) -> bool:
    return isinstance(f, Linear)


_read_query = vector_of(category)


def _read_labels(name: str, labels: Sequence[Value]) -> tuple[Value, ...]:
    if not (distinct := tuple(dict.fromkeys(vector_of(category)(name, labels)))):
        raise InputError(f"{name} is empty")
    return distinct


@reads(labels=_read_labels)
def _labels(labels: Sequence[Value], **parameters: Value) -> ProblemStatement:
    """F holds one constant function for each label."""
    return ProblemStatement(
        tuple(map(Constant, labels)),
        feedback=lambda y: any_of(*(y == label for label in labels)),
        parameters=parameters,
    )


# The baseline cases are the observations, and each has the hypothetical case at its own features.


def _fitting(statement: ProblemStatement, loss: Function, overall: Function) -> PracticalLearner:
    return PracticalLearner(
        statement,
        baseline=lambda f, sample: observations(sample),
        counterparts=lambda case, f, sample: [hypothetical(f, case.x)],
        inconsistency=lambda case, counterparts: loss(case.y, counterparts.at(0).y),
        total=overall,
    )


def _sum(mu: Vector, sample: Sample) -> Value:
    return total(0, sample.size, lambda i: sample.weighted(i, entry(mu, i)))


def erm() -> PracticalLearner:
    """Section 3: empirical risk minimisation, with the absolute loss, over any functions."""
    return _fitting(
        ProblemStatement(feedback=is_number),
        loss=lambda y, output: abs(y - output),
        overall=lambda mu, f, sample: _sum(mu, sample),
    )


@reads(w=or_term(positive))
def svm(w: Value) -> PracticalLearner:
    """Section 8 with f real-valued: the one counterpart is ⟨x, f(x)⟩, and μ is the hinge.

    Only the observations have their feedback in {−1, 1}.
    """
    return _fitting(
        ProblemStatement(_is_linear, is_point, linear.is_sign, {"w": w}),
        loss=lambda y, output: linear.optimal_slack(y * output),
        overall=lambda mu, f, sample: linear.svm_objective(f, sample, mu, w),
    )


@reads(epsilon=or_term(non_negative), lam=or_term(positive))
def svr(epsilon: Value, lam: Value) -> PracticalLearner:
    """Section 9: linear support vector regression."""
    return _fitting(
        ProblemStatement(_is_linear, is_point, is_number, {"epsilon": epsilon, "lam": lam}),
        loss=lambda y, output: linear.beyond_tube(abs(y - output), epsilon),
        overall=lambda mu, f, sample: _sum(mu, sample) + lam * linear.steepness(f),
    )


# The one baseline case is the hypothetical case at the query, and its counterparts lie near it.


def mean_feedback(cases: Iterable[Case]) -> Value:
    return listed(cases).mean(lambda case: case.y)


def distance_from_mean(case: Case, counterparts: Cases) -> Value:
    return abs(case.y - mean_feedback(counterparts))


def dissent(case: Case, counterparts: Cases) -> Value:
    """The share of the counterparts with other feedback."""
    return counterparts.mean(lambda other: indicator(other.y != case.y))


@reads(x0=_read_query, near=function_of("sample"))
def _local(statement: ProblemStatement, x0: Vector, near: Selection) -> PracticalLearner:
    return PracticalLearner(
        replace(statement, parameters={"x0": x0, **statement.parameters}),
        baseline=lambda h, sample: [hypothetical(h, sample.read_query("x0", x0))],
        counterparts=lambda case, h, sample: near(sample),
        inconsistency=distance_from_mean,
    )


def smoothing(x0: Vector, near: Selection) -> PracticalLearner:
    """Section 4: local smoothing at x0, over the observations that `near(sample)` picks."""
    statement = ProblemStatement(lambda h: isinstance(h, Constant), feedback=is_number)
    learner = _local(statement, x0, near)
    return replace(learner, search=lambda sample: [Constant(mean_feedback(near(sample)))])


def _require_point(x0: Vector, selection: object) -> None:
    """Unless the caller selects the rows, they are found by arithmetic on x0."""
    if selection is None:
        read_vector("x0", x0)


def _require_k_points(k: Value, sample: Sample) -> None:
    if k > sample.total_weight:
        raise InputError(f"k is {k:,}, above the {sample.total_weight} rows")
    sample.require_numbers()


@reads(_require_k_points)
def _nearest(x0: Vector, k: Value, sample: Sample) -> Cases:
    rows = range(sample.size)
    points = metrics.TrainingPoints(map(sample.x, rows), map(sample.weight, rows))
    copies = neighbours.k_nearest(points.distances(x0), k).settled()
    return listed(replace(observation(sample, i), weight=copies[i]) for i in sorted(copies))


@reads(
    lambda x0, chosen: _require_point(x0, chosen),
    k=or_term(at_least(1)),
    x0=_read_query,
    chosen=optional(function_of("row")),
)
def k_nearest(x0: Vector, k: Value, chosen: Function | None = None) -> PracticalLearner:
    """Section 5: k-NN on labels 0 and 1.

    The metric is Euclidean, and ties go to the earliest rows. For any other choice, let
    `chosen(row)` say which k rows are the nearest.
    """
    near = partial(_nearest, x0, k) if chosen is None else partial(observations, where=chosen)
    return _local(_labels((0, 1), k=k), x0, near)


def _require_rows(sample: Sample, rows: Vector) -> None:
    for row in () if isinstance(rows, Table) else rows:
        if not is_symbolic(row, sample.size):
            integer("a row of leaf", row, at_most=sample.size - 1)


_leaf_cases = reads(_require_rows)(observations_in)


@reads(
    lambda x0, leaf: _require_point(x0, leaf),
    x0=_read_query,
    rules=read_rules,
    leaf=optional(read_vector),
)
def tree(
    x0: Vector, rules: TreeRules | None = None, leaf: Vector | None = None
) -> PracticalLearner:
    """Section 6: a tree on labels 0 and 1. The rows in x0's `leaf` default to a greedy tree's."""

    def in_leaf(sample: Sample) -> Cases:
        rows = min(GreedyTrees(sample, rules).leaves(x0)) if leaf is None else leaf
        return _leaf_cases(sample, rows)

    return _local(_labels((0, 1), rules=rules), x0, in_leaf)


def vote(x0: Vector, near: Selection, labels: Sequence[Value]) -> PracticalLearner:
    """Sections 5 and 6 for any labels: μ is the `dissent`, which on 0 and 1 is the paper's μ."""
    return replace(_local(_labels(labels), x0, near), inconsistency=dissent)


def imitating(x0: Vector, answer: Callable[[Cases], Value]) -> PracticalLearner:
    """Any learner at all, whose `answer` at x0 is some function of the observations."""
    learner = _local(ProblemStatement(lambda h: isinstance(h, Constant)), x0, observations)
    return replace(learner, inconsistency=lambda case, cases: abs(case.y - answer(cases)))


# There is a baseline case for each feature of the query.


def _each_feature(x0: Vector) -> Callable[[Function, Sample], Cases]:
    def baseline(h: Function, sample: Sample) -> Cases:
        x = sample.read_query("x0", x0)
        return Cases(length(x), lambda j: hypothetical(h, x, j))

    return baseline


@reads(x0=_read_query)
def practical_bayes(x0: Vector, labels: Sequence[Value] = (0, 1)) -> PracticalLearner:
    """Section 7's learner, which the paper calls Naive Bayes."""

    def sharing_the_value(case: Case, h: Function, sample: Sample) -> Cases:
        j = case.feature
        return observations(sample, lambda i: entry(sample.x(i), j, 0) == entry(case.x, 0, 0), j)

    return PracticalLearner(
        _labels(labels, x0=x0),
        baseline=_each_feature(x0),
        counterparts=sharing_the_value,
        inconsistency=dissent,
        total=lambda mu, h, sample: product(0, length(mu), lambda j: entry(mu, j)),
    )


def corrected_bayes(x0: Vector) -> PracticalLearner:
    """Section 7, repaired for labels 0 and 1: Λ(c) is divided by P(1 − c)^(n−1)."""
    learner = practical_bayes(x0)

    def overall(mu: Vector, h: Function, sample: Sample) -> Value:
        surplus = power(naive_bayes.prior(sample, 1 - h(x0)), length(x0) - 1)
        return divide(learner.total(mu, h, sample), surplus, 0)

    return replace(learner, total=overall)


def _require_categories(x0: Vector, alpha: Value, categories: Vector) -> None:
    if alpha or length(categories):
        counts = read_vector("categories", categories, at_least(1))
        require_length("categories", counts, length(x0), "features")


@reads(_require_categories, x0=_read_query, alpha=non_negative, categories=read_vector)
def textbook_bayes(
    x0: Vector, labels: Sequence[Value] = (0, 1), alpha: Value = 0, categories: Vector = ()
) -> PracticalLearner:
    """Naive Bayes itself, for any labels: μ is 1 − P(value | label), Λ is −P(x0, label).

    Smoothing by `alpha` needs `categories`, the number of values that each feature has.
    """

    def in_the_class(case: Case, h: Function, sample: Sample) -> Cases:
        return observations(sample, lambda i: sample.y(i) == case.y, case.feature)

    def rarity(case: Case, counterparts: Cases) -> Value:
        same = counterparts.total(lambda other: indicator(entry(other.x, 0) == entry(case.x, 0)))
        unseen = alpha * entry(categories, case.feature, 0)
        return 1 - divide(same + alpha, counterparts.total(lambda _: 1) + unseen, 0)

    def overall(mu: Vector, h: Function, sample: Sample) -> Value:
        likelihood = product(0, length(mu), lambda j: maximum(1 - entry(mu, j), 0))
        return -naive_bayes.prior(sample, h(x0)) * likelihood

    statement = _labels(labels, x0=x0, alpha=alpha)
    return PracticalLearner(statement, _each_feature(x0), in_the_class, rarity, overall)
