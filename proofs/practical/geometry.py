"""Section 8's geometry: distances to hyperplanes, and what the regulariser measures."""

from fractions import Fraction

from learnlaws.proofs.kernel import (
    Claim,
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
    without,
)
from learnlaws.proofs.lemmas.sums import combine
from learnlaws.proofs.lemmas.vectors import cauchy_schwarz, inner
from learnlaws.proofs.practical.hypotheses import TWO_POINTS
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    divide,
    entry,
    length,
    tabulate,
    total,
)
from learnlaws.spec.practical.cases import hypothetical
from learnlaws.spec.practical.conformance import violations
from learnlaws.spec.practical.linear import Linear, is_sign, steepness
from learnlaws.spec.practical.paradigm import PracticalLearner, ProblemStatement


def squared_distance(x: Vector, z: Vector) -> Value:
    return total(0, length(x), lambda j: (entry(x, j) - entry(z, j)) * (entry(x, j) - entry(z, j)))


def along_the_slope(f: Linear, x: Vector, step: Real) -> Vector:
    return tabulate(length(x), lambda j: entry(x, j) + step * entry(f.slope, j))


def same_dimension(*vectors: Vector) -> Value:
    return all_of(*(length(vector) == length(vectors[0]) for vector in vectors[1:]))


@claim(
    "practical/regulariser/bound",
    "Between any two points f changes by at most ‖b‖ times their distance.",
    evidence=[Smt(changing(factor=2))],
)
def slope_bounds_the_change(b: Reals, a: Real, x: Reals, z: Reals, *, factor: int = 1) -> Theorem:
    f = Linear(b, a)
    change = f(x) - f(z)
    by = yield given(one_dimension=same_dimension(b, x, z)).then(
        factor * change * change <= steepness(f) * squared_distance(x, z)
    )

    n = length(b)
    slope, gap = _at(b), _at(x, less=z)
    combine(by, 0, n, lambda j: slope(j) * gap(j), (1, _times(b, x)), (-1, _times(b, z)))
    by.use(cauchy_schwarz, 0, n, slope, gap)
    product = inner(0, n, slope, gap)
    bound = steepness(f) * squared_distance(x, z)
    by.have(inner(0, n, gap, gap) == squared_distance(x, z))
    by.have(change * change <= bound, since=[change == product, product * product <= bound])


@claim(
    "practical/regulariser/attained",
    "A step of t·b changes f by t‖b‖² over a distance of |t|·‖b‖, which attains the bound.",
    evidence=[Smt(changing(factor=2))],
)
def the_slope_is_the_steepest_way(
    b: Reals, a: Real, x: Reals, t: Real, *, factor: int = 1
) -> Theorem:
    f = Linear(b, a)
    z = along_the_slope(f, x, t)
    by = yield given(one_dimension=same_dimension(b, x)).then(
        all_of(
            f(z) - f(x) == factor * t * steepness(f), squared_distance(x, z) == t * t * steepness(f)
        )
    )

    n, gap = length(b), _at(x, less=z)
    combine(by, 0, n, _times(b, z), (1, _times(b, x)), (t, _times(b, b)))
    combine(by, 0, n, lambda j: gap(j) * gap(j), (t * t, _times(b, b)))


def _at(vector: Vector, less: Vector | None = None) -> Function:
    return lambda j: entry(vector, j) if less is None else entry(vector, j) - entry(less, j)


def _times(first: Vector, second: Vector) -> Function:
    return lambda j: entry(first, j) * entry(second, j)


@claim(
    "practical/regulariser/case-inconsistency",
    "The regulariser is an inconsistency of hypothetical cases with each other, in the sense of "
    "Definition 2.",
    reading="Ours, not the paper's, which says that the regulariser fits its view but not that "
    "Definition 2 covers it. ‖b‖² is the difference in feedback between the hypothetical cases at "
    "x and at x + b. The definition allows no such pair: one of the two must be an observation.",
    evidence=[Witness(**TWO_POINTS, b=(2,), a=0)],
)
def the_regulariser_is_a_case_inconsistency(X: Matrix, y: Reals, b: Reals, a: Real) -> Statement:
    f, sample = Linear(b, a), Sample(X, y)
    learner = PracticalLearner(
        ProblemStatement((f,)),
        baseline=lambda f, sample: [hypothetical(f, sample.x(0))],
        counterparts=lambda case, g, sample: [hypothetical(g, along_the_slope(f, case.x, 1))],
        inconsistency=lambda case, counterparts: abs(case.y - counterparts.at(0).y),
    )
    broken = [violation.rule for violation in violations(learner, sample)]
    is_the_regulariser = learner.total_inconsistency(f, sample) == steepness(f)
    return given(is_the_regulariser=is_the_regulariser).then(not broken, broken=broken)


regulariser = Claim(
    "practical/regulariser",
    "The regulariser ‖b‖² measures how fast the hypothesis changes: it is the squared Lipschitz "
    "constant.",
    reading="The paper also calls it an inconsistency among hypothetical cases, in an informal "
    "sense. Definition 2 admits it as a term of Λ that does not depend on μ. That it is no case "
    "inconsistency is our own note, `regulariser/case-inconsistency`, and no fault in the paper.",
    parts=[slope_bounds_the_change, the_slope_is_the_steepest_way],
)


@claim(
    "practical/distance",
    "The distance from x to the hyperplane f = 0 is |f(x)|.",
    reading="Then no point z of the hyperplane is nearer than |f(x)|. The formula is right for "
    "‖b‖ = 1, which the SVM does not ask of its functions.",
    evidence=[Witness(b=(2,), a=0, x=(1,), z=(0,))],
    finding="false",
    repairs=["practical/distance/repaired"],
)
def the_output_is_the_distance(b: Reals, a: Real, x: Reals, z: Reals) -> Statement:
    f, distance = Linear(b, a), squared_distance(x, z)
    return given(a_hyperplane=steepness(f) > 0, on_it=f(z) == 0).then(
        f(x) ** 2 <= distance, output=f(x), squared_distance=distance
    )


@claim(
    "practical/distance/equation-7",
    "Where y·f(x) < 1, the distance from x to the hyperplane y·f = 1 is 1 − y·f(x).",
    reading="The proof of Theorem 1 uses only the formula, so it does not suffer.",
    evidence=[Witness(b=(2,), a=0, y=1, x=(0,), z=(Fraction(1, 2),))],
    finding="false",
    repairs=["practical/distance/repaired"],
)
def the_slack_is_the_distance(b: Reals, a: Real, y: Real, x: Reals, z: Reals) -> Statement:
    f, distance = Linear(b, a), squared_distance(x, z)
    return given(a_sign=is_sign(y), outside=y * f(x) < 1, on_the_margin=y * f(z) == 1).then(
        (1 - y * f(x)) ** 2 <= distance, slack=1 - y * f(x), squared_distance=distance
    )


@claim(
    "practical/distance/repaired",
    "For b ≠ 0 the distance from x to the hyperplane f = c is |f(x) − c|/‖b‖.",
    reading="No point z of the hyperplane is nearer, and the foot of the perpendicular is that "
    "near. c is 0 for the paper's formula, and y for equation (7).",
    evidence=[Smt(without("on_it"))],
)
def the_scaled_output_is_the_distance(b: Reals, a: Real, c: Real, x: Reals, z: Reals) -> Theorem:
    f = Linear(b, a)
    distance = divide((f(x) - c) * (f(x) - c), steepness(f))
    foot = along_the_slope(f, x, divide(c - f(x), steepness(f)))
    by = yield given(
        one_dimension=same_dimension(b, x, z), a_hyperplane=steepness(f) > 0, on_it=f(z) == c
    ).then(
        all_of(
            distance <= squared_distance(x, z), f(foot) == c, squared_distance(x, foot) == distance
        )
    )

    step = divide(c - f(x), steepness(f))
    known = by.use(slope_bounds_the_change), by.use(the_slope_is_the_steepest_way, t=step)
    by.have(by.goal, since=[*known, "a_hyperplane", "on_it"])
