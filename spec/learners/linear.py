"""What the SVM, SVM*, SVR and ERM ask of a linear function.

The first half is the paper's formulas. The second states them as problems of `spec.convex`.
"""

from learnlaws.spec.arguments import InputError, non_negative, shown
from learnlaws.spec.convex.losses import Absolute, EpsilonInsensitive, Hinge
from learnlaws.spec.convex.losses import is_sign as is_sign
from learnlaws.spec.convex.penalties import Penalty
from learnlaws.spec.convex.problems import Linear as Linear
from learnlaws.spec.convex.problems import LinearProblem as LinearProblem
from learnlaws.spec.convex.problems import require_linear
from learnlaws.spec.learners.sample import (
    Sample,
    dot,
    exact,
    parameter,
    read_vector,
    require,
    require_function,
    require_length,
)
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


def _require_signs(sample: Sample) -> None:
    for i, y in enumerate(sample.feedback if isinstance(sample.feedback, tuple) else ()):
        if not is_symbolic(y) and not is_sign(y):
            raise InputError(f"feedback[{i}] must be -1 or 1, not {shown(y)}")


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


def optimal_slacks(f: Linear, sample: Sample) -> Vector:
    """The slacks ζ* that SVM* gives a function."""
    require_linear(f, sample)
    _require_signs(sample)
    return tabulate(sample.size, lambda i: optimal_slack(margin(f, sample, i)))


def are_feasible(f: Linear, sample: Sample, slacks: Vector) -> Value:
    """Whether the slacks meet the SVM's constraints (2) on every row."""
    slacks = _read_slacks(f, sample, slacks)
    return for_all(
        0, sample.size, lambda i: is_feasible_slack(margin(f, sample, i), entry(slacks, i, 0))
    )


def svm_objective(f: Linear, sample: Sample, slacks: Vector, w: Value) -> Value:
    """The SVM's criterion (1): w‖b‖² plus the mean slack."""
    slacks = _read_slacks(f, sample, slacks)
    slack = total(0, sample.size, lambda i: sample.weighted(i, entry(slacks, i, 0)))
    return parameter("w", w) * steepness(f) + divide(slack, sample.total_weight)


def svm_star_objective(f: Linear, sample: Sample, w: Value) -> Value:
    """The criterion (3) of SVM*, in which the function settles the slacks.

    >>> svm_star_objective(Linear([0.5]), Sample([[-1], [1]], [-1, 1]), w=1)
    Fraction(3, 4)
    """
    return svm_objective(f, sample, optimal_slacks(f, sample), w)


def beyond_tube(residual: Value, epsilon: Value) -> Value:
    """Section 9's V_ε."""
    return choose(abs(residual) < epsilon, 0, abs(residual) - epsilon)


def svr_objective(f: Linear, sample: Sample, epsilon: Value, lam: Value) -> Value:
    """Section 9's criterion: the total of V_ε over the residuals, plus λ‖b‖²."""
    epsilon = parameter("epsilon", epsilon, non_negative)
    require_linear(f, sample)
    sample.require_numbers()

    def loss(i: Value) -> Value:
        return sample.weighted(i, beyond_tube(sample.y(i) - f(sample.x(i)), epsilon))

    return total(0, sample.size, loss) + parameter("lam", lam) * steepness(f)


def erm_objective(f: Function, sample: Sample) -> Value:
    """Section 3's empirical risk: the total absolute error."""
    require_function("f", f, "x")
    read_vector("feedback", require("sample", sample, Sample).feedback)

    def error(i: Value) -> Value:
        return sample.weighted(i, abs(sample.y(i) - exact("f(x)", f(sample.x(i)))))

    return total(0, sample.size, error)


def _read_slacks(f: Linear, sample: Sample, slacks: Vector) -> Vector:
    require_linear(f, sample)
    _require_signs(sample)
    return require_length("slacks", read_vector("slacks", slacks), sample.size, "rows")


def svm_problem(
    sample: Sample,
    *,
    w: Value = None,
    C: Value = None,
    squared: bool = False,
    intercept_scaling: Value = None,
) -> LinearProblem:
    """The problem SVM* for the paper's w, or ½‖b‖² + C·Σ hinge for scikit-learn's C."""
    rows = require("sample", sample, Sample).total_weight
    penalty, cost = _trade_off("w", w, C, divide(1, rows))
    return LinearProblem(sample, Hinge(squared), penalty, cost, intercept_scaling)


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
    penalty, cost = _trade_off("lam", lam, C, 1)
    loss = EpsilonInsensitive(epsilon, squared)
    return LinearProblem(sample, loss, penalty, cost, intercept_scaling)


def _trade_off(name: str, penalty: Value, C: Value, cost: Value) -> tuple[Penalty, Value]:
    if (penalty is None) == (C is None):
        raise InputError(f"give exactly one of {name} and C")
    if C is None:
        return Penalty(l2=2 * parameter(name, penalty)), cost
    return Penalty(l2=1), parameter("C", C)


def erm(sample: Sample) -> LinearProblem:
    """Least absolute errors, with no penalty."""
    return LinearProblem(sample, Absolute(), Penalty())


def svm_c(w: Value, size: Value) -> Value:
    """The C at which scikit-learn's SVM has the minimisers of the paper's: 1/(2wm)."""
    return divide(1, 2 * w * size)


def svr_c(lam: Value) -> Value:
    """The C at which scikit-learn's SVR has the minimisers of the paper's: 1/(2λ)."""
    return divide(1, 2 * lam)
