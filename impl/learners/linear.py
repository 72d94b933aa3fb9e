"""The linear SVM, SVR and ERM, each solved as the convex program that its spec states."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from learnlaws.impl.arrays import Array
from learnlaws.impl.convex.optimum import Fitting
from learnlaws.impl.convex.solving import Hints
from learnlaws.impl.learners.explaining import one_row
from learnlaws.impl.learners.training import all_or_nothing, as_sample, read_queries, read_training
from learnlaws.spec.arguments import InputError, Number
from learnlaws.spec.convex.certificates import Certificate
from learnlaws.spec.convex.losses import EpsilonInsensitive
from learnlaws.spec.learners.sample import Sample
from learnlaws.spec.practical import algorithms, linear
from learnlaws.spec.practical.explanation import Explanation
from learnlaws.spec.practical.linear import Linear, LinearProblem


class _Linear(BaseEstimator):  # type: ignore[misc]
    def _problem(self, sample: Sample) -> LinearProblem:
        raise NotImplementedError

    def _solve(self, X: Array, targets: list[Array], weights: Array) -> tuple[Array, Array]:
        """The slopes and the intercept for each vector of targets."""
        self._solved: list[tuple[LinearProblem, Hints]] = []
        slopes, intercepts = [], []
        for y in targets:
            problem = self._problem(as_sample(X, y, weights))
            if (found := Fitting(problem, X, y, weights).optimum()) is None:
                raise InputError(
                    f"{type(self).__name__} found no fit that it can show to be optimal: rescale "
                    "the features, and look for extreme values, weights or parameters"
                )
            f, hints = found
            self._solved.append((problem, hints))
            slopes.append(f.slope)
            intercepts.append(f.intercept)
        return np.array(slopes, float), np.array(intercepts, float)

    def _outputs(self, X: Any) -> Array:
        return np.asarray(read_queries(self, X) @ self.coef_.T + self.intercept_)

    def _function(self, number: int) -> Linear:
        return Linear(np.atleast_2d(self.coef_)[number], np.atleast_1d(self.intercept_)[number])

    def explain(self, x: Any) -> Explanation:
        """The prediction at x in the paper's terms: every training row is a baseline case.

        Λ is the paper's criterion, whichever parameter set the trade-off.
        """
        outputs = self._outputs(row := one_row(x))
        number = int(np.argmax(outputs))
        problem, _ = self._solved[number]
        weight = problem.penalty.l2 / (2 * problem.cost)
        if isinstance(problem.loss, EpsilonInsensitive):
            learner = algorithms.svr(problem.loss.epsilon, weight)
        elif weight:
            learner = algorithms.svm(weight / problem.sample.total_weight)
        else:
            learner = algorithms.erm()
        assessment = learner.assess(self._function(number), problem.sample)
        return Explanation(self.predict(row).tolist()[0], (assessment,))


class _Certified(_Linear):
    def certify(
        self, other: Any = None, *, tolerance: Number = 1e-6, absolute: Number = 0
    ) -> Certificate:
        """Bound exactly how far this fit is from the optimum of its problem, or how far `other`
        is: a `Linear`, or any fitted model with `coef_` and `intercept_`."""
        check_is_fitted(self)
        if len(self._solved) > 1:
            raise InputError(f"a certificate needs two classes, not {len(self._solved)}")
        problem, hints = self._solved[0]
        f = self if other is None else other
        return hints.certify(problem, f, tolerance=tolerance, absolute=absolute)


class LinearSVM(ClassifierMixin, _Certified):  # type: ignore[misc]
    """The linear SVM, for the paper's `w` or scikit-learn's `C`. With neither, C is 1.

    Of the optimal intercepts it takes the middle one. An output of 0 predicts the first class, and
    more than two classes are fitted each against the rest.

    `fit` gives a function that it has shown to be optimal, or raises `InputError`:

    - clarabel's fit is taken if its gap is within 1e-6 of the objective. A row counts towards that
      objective for at most ten typical losses, so one wild value does not excuse a wrong slope.
    - Otherwise an interior-point method solves the problem again in decimals, with at least 60
      digits and four more for each decade that the data span. That takes up to about a minute, and
      is not tried on a larger problem. With one feature value of 1e14, the limit is about 4,000
      rows of 10 features, and half as many for a regression.
    - Rounding alone may cost more than the gap, as with an exact fit at an offset of 1e13. The
      certified optimum is then given in floats, if no training row's output moves by more than a
      millionth of a typical loss plus 1e-12 of its size. `certify` then needs `absolute`.
    """

    def __init__(self, *, w: float | None = None, C: float | None = None) -> None:
        self.w, self.C = w, C

    def _problem(self, sample: Sample) -> LinearProblem:
        return linear.svm_problem(
            sample, w=self.w, C=1 if self.w is None and self.C is None else self.C
        )

    @all_or_nothing
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, y, weights = read_training(self, X, y, sample_weight)
        positives = range(len(self.classes_)) if len(self.classes_) > 2 else [1]
        targets = [np.where(y == number, 1, -1) for number in positives]
        self.coef_, self.intercept_ = self._solve(X, targets, weights)
        return self

    def decision_function(self, X: Any) -> Array:
        outputs = self._outputs(X)
        return outputs[:, 0] if outputs.shape[1] == 1 else outputs

    def predict(self, X: Any) -> Array:
        outputs = self.decision_function(X)
        numbers = (outputs > 0).astype(int) if outputs.ndim == 1 else outputs.argmax(1)
        return np.asarray(self.classes_[numbers])


class _Regressor(RegressorMixin, _Linear):  # type: ignore[misc]
    @all_or_nothing
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, y, weights = read_training(self, X, y, sample_weight)
        (self.coef_,), (self.intercept_,) = self._solve(X, [y], weights)
        return self

    def predict(self, X: Any) -> Array:
        return self._outputs(X)


class LinearSVR(_Regressor, _Certified):
    """Linear support vector regression, for the paper's `lam` or scikit-learn's `C`.

    With neither, C is 1. Of the optimal intercepts it takes the middle one. Its fit is checked as
    `LinearSVM`'s is.
    """

    def __init__(
        self, epsilon: float = 0.1, *, lam: float | None = None, C: float | None = None
    ) -> None:
        self.epsilon, self.lam, self.C = epsilon, lam, C

    def _problem(self, sample: Sample) -> LinearProblem:
        C = 1 if self.lam is None and self.C is None else self.C
        return linear.svr_problem(sample, self.epsilon, lam=self.lam, C=C)


class LinearERM(_Regressor):
    """Empirical risk minimisation over linear functions: least absolute errors.

    It takes the solver's slope, and the middle intercept. With no penalty, its fit can only be held
    to the conditions for an optimum, which are evidence and no bound.
    """

    def _problem(self, sample: Sample) -> LinearProblem:
        return linear.erm(sample)
