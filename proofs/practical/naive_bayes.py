"""Section 7's learner is practical, but it is Naive Bayes with the prior raised to the power n."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from itertools import product as choices
from typing import Any

from learnlaws.proofs.kernel import (
    Int,
    Matrix,
    Proof,
    Real,
    Reals,
    Smt,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.powers import powers_are_positive
from learnlaws.proofs.lemmas.products import (
    equal_factors_give_equal_products,
    product_is_monotone,
    product_is_positive,
    products_rescale,
)
from learnlaws.proofs.lemmas.sums import combine, sum_is_non_negative
from learnlaws.proofs.practical.conforming import meets_definition, negated, unchanged
from learnlaws.proofs.practical.hypotheses import has_bits, is_query
from learnlaws.spec.learners.naive_bayes import (
    class_mass,
    dissent,
    joint,
    prior,
    shared_mass,
    total_dissent,
    value_likelihood,
    value_mass,
)
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    any_of,
    divide,
    entry,
    for_all,
    implies,
    indicator,
    length,
    power,
    product,
)
from learnlaws.spec.practical import algorithms
from learnlaws.spec.practical.algorithms import is_bit
from learnlaws.spec.practical.cases import Constant, hypothetical
from learnlaws.spec.practical.conformance import keeps_order

SMALL = {"X": ((0, 0), (0, 1), (0, 0), (1, 1)), "y": (0, 1, 1, 1), "x0": (0, 0)}
"""The disagreement with the fewest cells."""

BITS = (Constant(0), Constant(1))


def _shares(sample: Sample, x0: Vector, j: Int) -> Function:
    return lambda i: entry(sample.x(i), j) == entry(x0, j)


def _counting(condition: Function) -> Function:
    return lambda i: indicator(condition(i))


@claim(
    "practical/naive-bayes/paradigm",
    "Section 7's learner meets Definition 2, and its Λ is the product of the features' dissents.",
    evidence=[Smt(changing(altered=negated))],
)
def section_7_is_practical(
    X: Matrix,
    y: Reals,
    x0: Reals,
    c: Real,
    lower: Reals,
    higher: Reals,
    *,
    altered: Function = unchanged,
) -> Theorem:
    sample, learner, h = Sample(X, y), altered(algorithms.practical_bayes(x0)), Constant(c)
    usual = learner.total_inconsistency(h, sample) == total_dissent(sample, x0, c)
    by = yield given(
        a_sample=has_bits(sample), a_query=is_query(sample, x0), a_hypothesis=is_bit(c)
    ).then(all_of(meets_definition(learner, h, sample, lower, higher), usual))

    m, n, mu = sample.size, length(x0), learner.inconsistencies(h, sample)

    def case_mu(j: Int) -> Value:
        return learner.case_inconsistency(hypothetical(h, x0, j), h, sample)

    with by.have_all(
        0, n, lambda j: all_of(case_mu(j) == dissent(sample, x0, j, c), case_mu(j) >= 0)
    ) as j:
        cases = learner.counterparts_of(hypothetical(h, x0, j), h, sample)
        shares = _shares(sample, x0, j)
        everyone = _counting(shares)
        agreeing = _counting(lambda i: all_of(shares(i), sample.y(i) == c))

        def dissenting(i: Int) -> Value:
            return cases.share(i, lambda other: indicator(other.y != c))

        combine(by, 0, m, lambda i: cases.share(i, lambda _: 1), (1, everyone))
        combine(by, 0, m, dissenting, (1, everyone), (-1, agreeing))
        by.use(sum_is_non_negative, 0, m, dissenting)
        by.use(sum_is_non_negative, 0, m, everyone)
    by.use(
        equal_factors_give_equal_products,
        0,
        n,
        lambda j: entry(mu, j),
        lambda j: dissent(sample, x0, j, c),
    )
    by.use(product_is_monotone, 0, n, lambda j: entry(lower, j), lambda j: entry(higher, j))


def is_well_posed(sample: Sample, x0: Vector, c: Real = 0) -> Value:
    """Both classes occur, and so does each of the query's values: otherwise a formula is 0/0."""
    seen = for_all(0, length(x0), lambda j: value_mass(sample, x0, j) > 0)
    both = all_of(class_mass(sample, c) > 0, class_mass(sample, 1 - c) > 0)
    return all_of(has_bits(sample), is_query(sample, x0), length(x0) >= 1, both, seen)


def _frequency(sample: Sample, x0: Vector) -> Function:
    return lambda j: divide(value_mass(sample, x0, j), sample.size)


def evidence(sample: Sample, x0: Vector) -> Value:
    """ΠP(x_j), which is the same for both labels."""
    return product(0, length(x0), _frequency(sample, x0))


@claim(
    "practical/naive-bayes/relation",
    "With n features, Λ(1 − c)·ΠP(x_j) is P(c)^(n−1) times the Naive Bayes score of c.",
    reading="So section 7's learner is Naive Bayes with the prior raised to the power n.",
    evidence=[Smt(changing(less=2))],
)
def dissent_is_bayes_with_a_raised_prior(
    X: Matrix, y: Reals, x0: Reals, c: Real, *, less: int = 1
) -> Theorem:
    sample = Sample(X, y)
    raised = power(prior(sample, c), length(x0) - less)
    scaled = total_dissent(sample, x0, 1 - c) * evidence(sample, x0)
    by = yield given(well_posed=is_well_posed(sample, x0, c), a_label=is_bit(c)).then(
        all_of(scaled == raised * joint(sample, x0, c), raised > 0, evidence(sample, x0) > 0)
    )

    m, n, p, frequency = sample.size, length(x0), prior(sample, c), _frequency(sample, x0)
    in_class = class_mass(sample, c)
    by.have(p > 0, since=[in_class > 0, m >= 1])

    def against(j: Int) -> Value:
        return dissent(sample, x0, j, 1 - c)

    def given_class(j: Int) -> Value:
        return value_likelihood(sample, x0, j, c)

    def by_bayes_rule(j: Int) -> Value:
        return all_of(against(j) * frequency(j) == p * given_class(j), frequency(j) > 0)

    with by.have_all(0, n, by_bayes_rule) as j:
        shares, sharing = _shares(sample, x0, j), value_mass(sample, x0, j)

        def labelled(label: Real) -> Function:
            return _counting(lambda i: all_of(shares(i), sample.y(i) == label))

        combine(by, 0, m, _counting(shares), (1, labelled(c)), (1, labelled(1 - c)))
        two_labels = sharing == shared_mass(sample, x0, j, c) + shared_mass(sample, x0, j, 1 - c)
        by.have(by_bayes_rule(j), since=[two_labels, sharing > 0, in_class > 0, m >= 1])
    by.use(products_rescale, n, against, frequency, p, given_class)
    by.use(product_is_positive, 0, n, frequency)
    by.use(powers_are_positive, p, n - 1)
    raised = power(p, n - 1)
    by.have(
        scaled == raised * joint(sample, x0, c),
        since=[scaled == power(p, n) * product(0, n, given_class), power(p, n) == raised * p],
    )


def _orders_as_bayes(sample: Sample, x0: Vector, of_zero: Value, of_one: Value) -> Value:
    """The label of lesser inconsistency has the greater score, and ties are ties."""
    zero, one = joint(sample, x0, 0), joint(sample, x0, 1)
    return all_of((of_zero <= of_one) == (zero >= one), (of_one <= of_zero) == (one >= zero))


def _relations(by: Proof, X: Matrix, y: Reals, x0: Reals) -> list[Value]:
    return [by.use(dissent_is_bayes_with_a_raised_prior, X, y, x0, c) for c in (0, 1)]


RAISED = {**SMALL, "lower": (0, 0), "higher": (1, 1)}


@claim(
    "practical/naive-bayes/repaired",
    "Once Λ(c) is divided by P(1 − c)^(n−1), the learner still meets Definition 2, and its "
    "minimisers are the answers of Naive Bayes.",
    evidence=[Smt(changing(instance=algorithms.practical_bayes).at(**RAISED), example=RAISED)],
)
def the_corrected_learner_is_bayes(
    X: Matrix,
    y: Reals,
    x0: Reals,
    lower: Reals,
    higher: Reals,
    *,
    instance: Function = algorithms.corrected_bayes,
) -> Theorem:
    sample, learner = Sample(X, y), instance(x0)
    by = yield given(well_posed=is_well_posed(sample, x0)).then(
        all_of(
            *(meets_definition(learner, h, sample, lower, higher) for h in BITS),
            _orders_as_bayes(sample, x0, *(learner.total_inconsistency(h, sample) for h in BITS)),
        )
    )

    known = _relations(by, X, y, x0)
    papers = algorithms.practical_bayes(x0)
    for h in BITS:
        by.use(section_7_is_practical, c=h.value)
        known.append(papers.total_inconsistency(h, sample) == total_dissent(sample, x0, h.value))
        before, after = (keeps_order(each, h, sample, lower, higher) for each in (papers, learner))
        divisor = power(prior(sample, 1 - h.value), length(x0) - 1)
        by.have(implies(before, after), since=[divisor > 0])
    totals = (learner.total_inconsistency(h, sample) for h in BITS)
    by.have(_orders_as_bayes(sample, x0, *totals), since=known)


@claim(
    "practical/naive-bayes/agreement",
    "With one feature, or with classes of equal size, section 7's learner is Naive Bayes.",
    evidence=[Smt(without("special").at(**SMALL), example=SMALL | {"y": (0, 0, 1, 1)})],
)
def they_agree_when_the_prior_cannot_matter(X: Matrix, y: Reals, x0: Reals) -> Theorem:
    sample = Sample(X, y)
    special = any_of(length(x0) == 1, class_mass(sample, 0) == class_mass(sample, 1))
    by = yield given(well_posed=is_well_posed(sample, x0), special=special).then(
        _orders_as_bayes(sample, x0, *(total_dissent(sample, x0, c) for c in (0, 1)))
    )

    zero, one = (power(prior(sample, c), length(x0) - 1) for c in (0, 1))
    by.have(by.goal, since=[by.have(zero == one), *_relations(by, X, y, x0)])


def small_tables(cells: int) -> Iterator[dict[str, Any]]:
    """Every table on which the two might differ, by its number of cells.

    All that matters of a value is whether it is the query's. With one feature, or two rows, the
    learners are proved to agree.
    """
    shapes = [(m, n) for m in range(3, cells) for n in range(2, cells) if m * n <= cells]
    for m, n in sorted(shapes, key=lambda shape: shape[0] * shape[1]):
        for rows in combinations_with_replacement(choices((0, 1), repeat=n + 1), m):
            yield {"X": [row[1:] for row in rows], "y": [row[0] for row in rows], "x0": (0,) * n}
