"""Section 8's remarks on which errors the SVM ignores, and on separable data."""

from fractions import Fraction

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
    informal,
    without,
)
from learnlaws.proofs.lemmas.sums import sum_bounds_each_term, sum_of_a_constant
from learnlaws.proofs.lemmas.vectors import squares_are_non_negative
from learnlaws.proofs.practical.hypotheses import (
    TWO_POINTS,
    for_all_linear,
    has_signs,
    is_svm_setting,
    solves_svm,
)
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    entry,
    for_all,
    implies,
    in_range,
    length,
    negate,
    total,
)
from learnlaws.spec.practical import algorithms
from learnlaws.spec.practical.cases import observation
from learnlaws.spec.practical.linear import (
    Linear,
    margin,
    optimal_slacks,
    steepness,
    svm_star_objective,
)


def inconsistency(f: Linear, sample: Sample, i: Int) -> Value:
    return algorithms.svm(w=1).case_inconsistency(observation(sample, i), f, sample)


@claim(
    "practical/small-errors",
    "The SVM ignores small errors: where f(x) has the wrong sign and |f(x)| < 1, μ is 0.",
    evidence=[Witness(**TWO_POINTS, b=(Fraction(-1, 2),), a=0, i=1)],
    finding="false",
    repairs=["practical/small-errors/repaired"],
)
def small_errors_are_ignored(X: Matrix, y: Reals, b: Reals, a: Real, i: Int) -> Statement:
    f, sample = Linear(b, a), Sample(X, y)
    mu = inconsistency(f, sample, i)
    return given(
        a_sample=has_signs(sample), wrong=margin(f, sample, i) < 0, small=abs(f(sample.x(i))) < 1
    ).then(mu == 0, mu=mu)


@claim(
    "practical/small-errors/repaired",
    "μ is 0 exactly where the sign is right and |f(x)| ≥ 1, and every wrong sign costs more "
    "than 1.",
    evidence=[Smt(changing(least=2))],
)
def only_safe_margins_are_ignored(
    X: Matrix, y: Reals, b: Reals, a: Real, i: Int, *, least: int = 1
) -> Statement:
    f, sample = Linear(b, a), Sample(X, y)
    mu, signed = inconsistency(f, sample, i), margin(f, sample, i)
    safe = all_of(signed > 0, abs(f(sample.x(i))) >= 1)
    return given(a_sample=is_svm_setting(sample, f), a_row=in_range(i, 0, sample.size)).then(
        all_of((mu == 0) == safe, implies(signed < 0, mu > least))
    )


def separates(f: Linear, sample: Sample) -> Value:
    return for_all(0, sample.size, lambda i: margin(f, sample, i) > 0)


def errs_at_most_slightly(f: Linear, sample: Sample) -> Value:
    """No error is large in the paper's sense: the wrong sign, with |f(x)| above 1."""
    return for_all(0, sample.size, lambda i: margin(f, sample, i) >= -1)


the_svm_shall_work = informal(
    "practical/separable",
    "If a linear function separates the classes, the SVM's approach shall work.",
    reading="The paper does not say what it is to work. Two notes of our own mark the boundary, "
    "and neither is a fault in the paper. With a small w every solution separates the training "
    "set (`separable/repaired`). With a large w every solution can make a large error on it "
    "(`separable/boundary`).",
)


@claim(
    "practical/separable/boundary",
    "If a linear function separates the classes, then for every w some solution of the SVM makes "
    "no large error on the training set.",
    reading="Ours, not the paper's, whose remark is informal and does not speak of w. A large "
    "error has the wrong sign, and |f(x)| above 1.",
    evidence=[
        Witness(
            X=((0, 0), (1, 0), (3, -1), (-6, -1)),
            y=(1, 1, -1, -1),
            w=2,
            separator=Linear([0, 2], 1),
            solution=Linear([Fraction(1, 4), Fraction(1, 8)], Fraction(5, 8)),
        )
    ],
    repairs=["practical/separable/repaired"],
)
def every_w_avoids_large_errors(
    X: Matrix, y: Reals, w: Real, separator: Linear, solution: Linear
) -> Statement:
    sample = Sample(X, y)
    least = svm_star_objective(solution, sample, w)

    def fails(f: Linear) -> Value:
        solves = svm_star_objective(f, sample, w) <= least
        return implies(solves, negate(errs_at_most_slightly(f, sample)))

    return given(
        a_sample=has_signs(sample),
        separable=separates(separator, sample),
        a_solution=solves_svm(solution, sample, w),
    ).then(
        negate(for_all_linear(sample.dimension, fails)),
        optimum=least,
        margins=[margin(solution, sample, i) for i in range(sample.size)],
    )


@claim(
    "practical/separable/repaired",
    "If g separates the classes with margins of at least 1, and w·m·‖b_g‖² < 1, then every "
    "solution of the SVM separates them.",
    reading="Ours, not the paper's. It holds of any function whose criterion is no worse than g's.",
    evidence=[Smt(without("light"))],
)
def a_lightly_regularised_svm_separates(
    X: Matrix, y: Reals, w: Real, b: Reals, a: Real, separator_b: Reals, separator_a: Real
) -> Theorem:
    f, g, sample = Linear(b, a), Linear(separator_b, separator_a), Sample(X, y)
    by = yield given(
        a_sample=is_svm_setting(sample, f, g),
        a_weight=w > 0,
        separable=for_all(0, sample.size, lambda i: margin(g, sample, i) >= 1),
        light=w * sample.size * steepness(g) < 1,
        no_worse=svm_star_objective(f, sample, w) <= svm_star_objective(g, sample, w),
    ).then(separates(f, sample))

    m = sample.size

    def slack(h: Linear) -> Function:
        return lambda i: entry(optimal_slacks(h, sample), i)

    by.use(squares_are_non_negative, 0, length(b), lambda j: entry(b, j))
    by.use(sum_of_a_constant, 0, m, slack(g), 0)
    known = total(0, m, slack(g)) == 0, steepness(f) >= 0, m >= 1
    by.have(total(0, m, slack(f)) < 1, since=["no_worse", "light", "a_weight", *known])
    with by.have_all(0, m, lambda i: margin(f, sample, i) > 0) as i:
        by.use(sum_bounds_each_term, 0, m, slack(f), i)
