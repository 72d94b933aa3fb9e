"""Input validation and arithmetic that the specimens share."""

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_array
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data


class Learner(BaseEstimator):
    """The flags set both the tags and the validation, so the two cannot disagree."""

    _dtype = np.float64
    _takes_sparse = False
    _takes_nan = False

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = self._takes_sparse
        tags.input_tags.allow_nan = self._takes_nan
        return tags

    def _rules(self):
        return {
            "dtype": self._dtype,
            "accept_sparse": "csr" if self._takes_sparse else False,
            "ensure_all_finite": "allow-nan" if self._takes_nan else True,
        }

    def _tidy(self, X):
        if sparse.issparse(X):
            X = sparse.csr_array(X, copy=True)
            X.sum_duplicates()
            X.eliminate_zeros()
        return X

    def _queries(self, X):
        check_is_fitted(self)
        return self._tidy(validate_data(self, X, reset=False, **self._rules()))

    def _weights(self, sample_weight, X, allow_all_zero=False):
        if sample_weight is None:
            return np.ones(X.shape[0])
        if np.isscalar(sample_weight):
            sample_weight = np.full(X.shape[0], sample_weight)
        w = check_array(
            sample_weight, ensure_2d=False, dtype=np.float64, copy=True, input_name="sample_weight"
        )
        if w.shape != (X.shape[0],):
            raise ValueError(f"sample_weight has shape {w.shape}, but X has {X.shape[0]} rows")
        if (w < 0).any():
            raise ValueError("sample_weight must not be negative")
        if not (w.any() or allow_all_zero):
            raise ValueError("sample_weight must not be all zero")
        return w

    def _weighted_rows(self, X, y, w):
        """Leave out the rows of weight zero."""
        keep = np.flatnonzero(w)
        return X[keep], y[keep], w[keep]


class Regressor(RegressorMixin, Learner):
    _takes_many_targets = False

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = self._takes_many_targets
        return tags

    def _examples(self, X, y, reset=True):
        X, y = validate_data(
            self, X, y, reset=reset, multi_output=self._takes_many_targets, **self._rules()
        )
        y = check_array(y, ensure_2d=False, dtype=np.float64, input_name="y")
        return self._tidy(X), y


class Classifier(ClassifierMixin, Learner):
    """Subclasses give `_scores`, with one column for each of `classes_`."""

    def _examples(self, X, y, reset=True, classes=None):
        """Return the rows, and each label's position in `classes_`."""
        X, y = validate_data(self, X, y, reset=reset, **self._rules())
        check_classification_targets(y)
        if reset:
            self.classes_ = np.unique(y if classes is None else classes)
        elif classes is not None and set(classes) != set(self.classes_):
            raise ValueError("classes differs from that of the first call")
        if not np.isin(y, self.classes_).all():
            raise ValueError(f"y has labels that are not among the classes {self.classes_}")
        return self._tidy(X), self._encode(y)

    def _batch(self, X, y, classes):
        """Validate the arguments of `partial_fit`, and start afresh on the first call."""
        first = not hasattr(self, "classes_")
        if first and classes is None:
            raise ValueError("classes must be passed on the first call to partial_fit")
        X, codes = self._examples(X, y, reset=first, classes=classes)
        if first:
            self._start()
        return X, codes

    def _encode(self, y):
        return np.searchsorted(self.classes_, y)

    def _decode(self, codes):
        return self.classes_[codes]

    def predict(self, X):
        return self._decode(self._scores(self._queries(X)).argmax(axis=1))


class SoftmaxMixin:
    def predict_proba(self, X):
        return softmax(self._scores(self._queries(X)), axis=1)


class MarginMixin:
    def decision_function(self, X):
        scores = self._scores(self._queries(X))
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores


class ClassWeightMixin:
    """`class_weight` is None, a factor for each label, or "balanced" for equal total weights."""

    def _class_factors(self, codes, w):
        if self.class_weight is None:
            return np.ones(len(codes))
        if isinstance(self.class_weight, dict):
            factors = compute_class_weight(
                self.class_weight, classes=self.classes_, y=self.classes_
            )
            if (factors < 0).any() or not (w * factors[codes]).any():
                raise ValueError("class_weight must not be negative or leave every row weightless")
            return factors[codes]
        if self.class_weight != "balanced":
            raise ValueError('class_weight must be None, a dict or "balanced"')
        totals = np.bincount(codes, w)
        return w.sum() / np.count_nonzero(totals) / np.where(totals > 0, totals, 1)[codes]


def weighted_mean(values, w):
    """The mean of each column, exact where the column is constant."""
    return values[0] + (w / w.sum()) @ (values - values[0])


def mean_and_scale(X, w):
    """A column that is constant but for rounding gets a scale of one."""
    mean = weighted_mean(X, w)
    scale = np.sqrt(weighted_mean((X - mean) ** 2, w))
    return mean, np.where(scale > 1e-14 * np.abs(mean), scale, 1.0)


def ridge(X, y, w, alpha):
    """Ridge coefficients for centred X and y, in their own precision."""
    root = np.sqrt(w)
    u, s, vt = np.linalg.svd(X * root[:, None], full_matrices=False)
    return (vt.T * (s / (s**2 + alpha))) @ (u.T * root) @ y


def with_ones(X):
    return np.column_stack([X, np.ones(len(X))])
