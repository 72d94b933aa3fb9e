"""What the SVM, SVM*, SVR and ERM ask of a linear function.

The first half is the paper's formulas. The second states them as problems of `spec.convex`.
"""

from learnlaws.spec.arguments import InputError, non_negative, positive, shown
from learnlaws.spec.convex.losses import Absolute, EpsilonInsensitive, Hinge
from learnlaws.spec.convex.losses import is_sign as is_sign
from learnlaws.spec.convex.penalties import Penalty
from learnlaws.spec.convex.problems import Linear as Linear
from learnlaws.spec.convex.problems import LinearProblem as LinearProblem
from learnlaws.spec.convex.problems import require_linear
from learnlaws.spec.learners.sample import Sample, dot
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    choose,
    divide,
    entry,
    for_all,
    is_symbolic,
    tabulate,
    total,
)
from learnlaws.spec.reading import (
    exact,
    function_of,
    instance_of,
    optional,
    or_term,
    read_vector,
    reads,
    require_length,
)


def _require_signs(sample: Sample) -> None:
    for i, y in enumerate(sample.feedback if isinstance(sample.feedback, tuple) else ()):
        if not is_symbolic(y) and not is_sign(y):
            raise InputError(f"feedback[{i}] must be -1 or 1, not {shown(y)}")


def _require_a_slack_a_row(sample: Sample, slacks: Vector) -> None:
    require_length("slacks", slacks, sample.size, "rows")


def _require_targets(sample: Sample) -> None:
    read_vector("feedback", sample.feedback)


def _require_either(name: str, penalty: Value, C: Value) -> None:
    if (penalty is None) == (C is None):
        raise InputError(f"give exactly one of {name} and C")


_POSITIVE = or_term(positive)
_OF_SLACKS = (require_linear, _require_signs, _require_a_slack_a_row)


def steepness(f: Linear) -> Value:
    """The regulariser ‖b‖²."""
    return dot(f.slope, f.slope)


def margin(f: Linear, sample: Sample, i: Value) -> Value:
    """y·f(x) for row i."""
    return sample.y(i) * f(sample.x(i))


def is_feasible_slack(margin: Value, slack: Value) -> Value:
    """Constraints (2), on one row."""
    return all_of(margin >= 1 - slack, slack >= 0)


def is_optimal_slack(margin: Value, slack: Value) -> Value:
    """Constraints (4), on one row."""
    return slack == optimal_slack(margin)


def optimal_slack(margin: Value) -> Value:
    """The hinge: the one slack that constraints (4) allow."""
    return choose(margin >= 1, 0, 1 - margin)


@reads(require_linear, _require_signs)
def optimal_slacks(f: Linear, sample: Sample) -> Vector:
    """The slacks ζ* that SVM* gives a function."""
    return tabulate(sample.size, lambda i: optimal_slack(margin(f, sample, i)))


@reads(*_OF_SLACKS, slacks=read_vector)
def are_feasible(f: Linear, sample: Sample, slacks: Vector) -> Value:
    """Whether the slacks meet the SVM's constraints (2) on every row."""
    return for_all(
        0, sample.size, lambda i: is_feasible_slack(margin(f, sample, i), entry(slacks, i, 0))
    )


@reads(*_OF_SLACKS, slacks=read_vector, w=_POSITIVE)
def svm_objective(f: Linear, sample: Sample, slacks: Vector, w: Value) -> Value:
    """The SVM's criterion (1): w‖b‖² plus the mean slack."""
    slack = total(0, sample.size, lambda i: sample.weighted(i, entry(slacks, i, 0)))
    return w * steepness(f) + divide(slack, sample.total_weight)


def svm_star_objective(f: Linear, sample: Sample, w: Value) -> Value:
    """The criterion (3) of SVM*, in which the function settles the slacks.

    >>> svm_star_objective(Linear([0.5]), Sample([[-1], [1]], [-1, 1]), w=1)
    Fraction(3, 4)
    """
    return svm_objective(f, sample, optimal_slacks(f, sample), w)


def beyond_tube(residual: Value, epsilon: Value) -> Value:
    """Section 9's V_ε."""
    return choose(abs(residual) < epsilon, 0, abs(residual) - epsilon)


@reads(
    require_linear,
    lambda sample: sample.require_numbers(),
    epsilon=or_term(non_negative),
    lam=_POSITIVE,
)
def svr_objective(f: Linear, sample: Sample, epsilon: Value, lam: Value) -> Value:
    """Section 9's criterion: the total of V_ε over the residuals, plus λ‖b‖²."""

    def loss(i: Value) -> Value:
        return sample.weighted(i, beyond_tube(sample.y(i) - f(sample.x(i)), epsilon))

    return total(0, sample.size, loss) + lam * steepness(f)


@reads(_require_targets, f=function_of("x"), sample=instance_of(Sample))
def erm_objective(f: Function, sample: Sample) -> Value:
    """Section 3's empirical risk: the total absolute error."""

    def error(i: Value) -> Value:
        return sample.weighted(i, abs(sample.y(i) - exact("f(x)", f(sample.x(i)))))

    return total(0, sample.size, error)


@reads(
    lambda w, C: _require_either("w", w, C),
    sample=instance_of(Sample),
    w=optional(_POSITIVE),
    C=optional(_POSITIVE),
)
def svm_problem(
    sample: Sample,
    *,
    w: Value = None,
    C: Value = None,
    squared: bool = False,
    intercept_scaling: Value = None,
) -> LinearProblem:
    """The problem SVM* for the paper's w, or ½‖b‖² + C·Σ hinge for scikit-learn's C."""
    l2, cost = (2 * w, divide(1, sample.total_weight)) if C is None else (1, C)
    return LinearProblem(sample, Hinge(squared), Penalty(l2=l2), cost, intercept_scaling)


@reads(
    lambda lam, C: _require_either("lam", lam, C), lam=optional(_POSITIVE), C=optional(_POSITIVE)
)
def svr_problem(
    sample: Sample,
    epsilon: Value,
    *,
    lam: Value = None,
    C: Value = None,
    squared: bool = False,
    intercept_scaling: Value = None,
) -> LinearProblem:
    """The SVR problem for the paper's λ, or ½‖b‖² + C·Σ V_ε for scikit-learn's C."""
    l2, cost = (2 * lam, 1) if C is None else (1, C)
    loss = EpsilonInsensitive(epsilon, squared)
    return LinearProblem(sample, loss, Penalty(l2=l2), cost, intercept_scaling)


def erm(sample: Sample) -> LinearProblem:
    """Least absolute errors, with no penalty."""
    return LinearProblem(sample, Absolute(), Penalty())


def svm_c(w: Value, size: Value) -> Value:
    """The C at which scikit-learn's SVM has the minimisers of the paper's: 1/(2wm)."""
    return divide(1, 2 * w * size)


def svr_c(lam: Value) -> Value:
    """The C at which scikit-learn's SVR has the minimisers of the paper's: 1/(2λ)."""
    return divide(1, 2 * lam)
