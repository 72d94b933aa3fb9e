"""Categorical Naive Bayes as textbooks have it, and section 7's learner, which differs."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from learnlaws.spec.arguments import Number, non_negative
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    choose,
    divide,
    entry,
    length,
    product,
    total,
)
from learnlaws.spec.reading import (
    at_least,
    category,
    instance_of,
    optional,
    reads,
    require_length,
    vector_of,
)


def mass(sample: Sample, condition: Function) -> Value:
    """The weight of the rows that meet the condition."""
    return total(0, sample.size, lambda i: choose(condition(i), sample.weight(i), 0))


def class_mass(sample: Sample, label: Value) -> Value:
    return mass(sample, lambda i: sample.y(i) == label)


def value_mass(sample: Sample, x: Vector, j: Value) -> Value:
    """The weight of the rows that share feature j with x."""
    return mass(sample, lambda i: entry(sample.x(i), j, 0) == entry(x, j, 0))


def shared_mass(sample: Sample, x: Vector, j: Value, label: Value) -> Value:
    """The weight of the rows of one class that share feature j with x."""
    return mass(
        sample, lambda i: all_of(entry(sample.x(i), j, 0) == entry(x, j, 0), sample.y(i) == label)
    )


def prior(sample: Sample, label: Value) -> Value:
    return divide(class_mass(sample, label), sample.total_weight)


def value_likelihood(
    sample: Sample, x: Vector, j: Value, label: Value, alpha: Value = 0, categories: Vector = ()
) -> Value:
    """P(x_j | label), with `alpha` added to the count of each of the `categories[j]` values."""
    shared, whole = shared_mass(sample, x, j, label), class_mass(sample, label)
    return smoothed_share(shared, whole, alpha, entry(categories, j, 0))


def smoothed_share(part: Value, whole: Value, alpha: Value, categories: Value) -> Value:
    return divide(part + alpha, whole + alpha * categories, 0)


def likelihood(
    sample: Sample, x: Vector, label: Value, alpha: Value = 0, categories: Vector = ()
) -> Value:
    """P(x | label), if the features are independent in each class."""
    return product(0, length(x), lambda j: value_likelihood(sample, x, j, label, alpha, categories))


def joint(
    sample: Sample, x: Vector, label: Value, alpha: Value = 0, categories: Vector = ()
) -> Value:
    """The score that Naive Bayes maximises."""
    return prior(sample, label) * likelihood(sample, x, label, alpha, categories)


def dissent(sample: Sample, x: Vector, j: Value, label: Value) -> Value:
    """Section 7's μ: of the rows that share feature j with x, the share with another label."""
    sharing = value_mass(sample, x, j)
    return divide(sharing - shared_mass(sample, x, j, label), sharing, 0)


def total_dissent(sample: Sample, x: Vector, label: Value) -> Value:
    """Section 7's Λ, which its learner minimises. An unseen value makes it 0 for every label."""
    return product(0, length(x), lambda j: dissent(sample, x, j, label))


def classes(sample: Sample) -> tuple[Value, ...]:
    """The labels, in the order in which they first appear."""
    return tuple(dict.fromkeys(map(sample.y, range(sample.size))))


def seen_categories(sample: Sample) -> tuple[int, ...]:
    """How many values each feature takes in the rows of positive weight."""
    rows = [sample.x(i) for i in range(sample.size) if sample.weight(i)]
    return tuple(len({entry(row, j) for row in rows}) for j in range(sample.dimension))


def _require_query(sample: Sample, x: Vector, categories: Vector | None) -> None:
    for name, values in (("x", x), ("categories", categories)):
        if values is not None:
            require_length(name, values, sample.dimension, "features")


@reads(
    _require_query,
    sample=instance_of(Sample),
    x=vector_of(category),
    alpha=non_negative,
    categories=optional(vector_of(at_least(1))),
)
def posterior(
    sample: Sample,
    x: Vector,
    alpha: Number = 1,
    *,
    categories: Sequence[int] | None = None,
    priors: Mapping[Value, Fraction] | None = None,
) -> dict[Value, Fraction]:
    """P(label | x) for each label: the `joint` scores, scaled to sum to 1.

    All are 0 if x is impossible in every class. `categories` says how many values each feature
    has: by default, those seen.

    >>> posterior(Sample([["a"], ["a"], ["b"]], [0, 1, 1]), ["b"], alpha=1)
    {0: Fraction(1, 4), 1: Fraction(3, 4)}
    """
    counts = seen_categories(sample) if categories is None else categories
    whole, shared = _masses(sample)
    scores = {
        label: (divide(mass, sample.total_weight) if priors is None else Fraction(priors[label]))
        * math.prod(
            smoothed_share(shared[label, j, entry(x, j)], mass, alpha, entry(counts, j))
            for j in range(length(x))
        )
        for label, mass in whole.items()
    }
    evidence = sum(scores.values())
    return {label: divide(score, evidence, 0) for label, score in scores.items()}


@lru_cache(maxsize=1)
def _masses(sample: Sample) -> tuple[Counter[Value], Counter[tuple[Value, int, Value]]]:
    """Every `class_mass` and `shared_mass` in one pass, kept for the sample's next query."""
    whole: Counter[Value] = Counter()
    shared: Counter[tuple[Value, int, Value]] = Counter()
    for i in range(sample.size):
        x, label, weight = sample.x(i), sample.y(i), sample.weight(i)
        whole[label] += weight
        for j in range(sample.dimension):
            shared[label, j, entry(x, j)] += weight
    return whole, shared


def bayes_answers(
    sample: Sample, x: Vector, alpha: Number = 1, *, categories: Sequence[int] | None = None
) -> frozenset[Value]:
    """The labels that Naive Bayes may predict."""
    scores = posterior(sample, x, alpha, categories=categories)
    return frozenset(label for label in scores if scores[label] == max(scores.values()))


@reads(
    lambda sample, x: _require_query(sample, x, None),
    sample=instance_of(Sample),
    x=vector_of(category),
)
def practical_answers(sample: Sample, x: Vector) -> frozenset[Value]:
    """The labels that section 7's learner may predict."""
    scores = {label: total_dissent(sample, x, label) for label in classes(sample)}
    return frozenset(label for label in scores if scores[label] == min(scores.values()))
