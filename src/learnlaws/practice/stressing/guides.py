"""Wrappers that let the user's model guide a strategy that expects shares, or passes arrays."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils import get_tags

from learnlaws.impl.points import Floats, row_keys


class ByMargins(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The classifier, with shares that are even on its boundary and part as the margin grows."""

    def __init__(self, classifier: Any) -> None:
        self.classifier = classifier

    def fit(self, X: Any, y: Any) -> Self:
        self.classifier_, self.classes_ = clone(self.classifier, safe=False), np.unique(y)
        names = self.classifier_.get_params() if hasattr(self.classifier_, "get_params") else ()
        for name in names:
            if name.endswith("decision_function_shape"):  # a score for each class, not each pair
                self.classifier_.set_params(**{name: "ovr"})
        self.classifier_.fit(X, y)
        return self

    def predict(self, X: Any) -> Any:
        return self.classifier_.predict(X)

    def predict_proba(self, X: Any) -> Floats:
        scores = np.asarray(self.classifier_.decision_function(X), float).reshape(len(X), -1)
        if scores.shape[1] == 1:
            scores = np.column_stack([np.zeros(len(scores)), scores])
        # Not a softmax, which rounds all margins above 37 to the same certainty.
        weights = 1 / (1 + scores.max(axis=1, keepdims=True) - scores)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def __getattr__(self, name: str) -> Any:
        """A strategy may read the margins, or the support vectors, for itself."""
        if name.startswith(("_", "classifier")):
            raise AttributeError(name)
        return getattr(vars(self).get("classifier_", self.classifier), name)


def has_only_margins(model: Any) -> bool:
    return hasattr(model, "decision_function") and not hasattr(model, "predict_proba")


class Rows:
    """Finds the rows of a frame by the points that encode them."""

    def __init__(self, points: Floats, frame: Any) -> None:
        self._frame = frame
        self._positions = {key: at for at, key in enumerate(row_keys(points).tolist())}

    def __getitem__(self, points: Any) -> Any:
        keys = row_keys(np.asarray(points, float)).tolist()
        if not all(key in self._positions for key in keys):
            raise ValueError("a model that takes a frame can be asked only about rows of the pool")
        return self._frame.iloc[[self._positions[key] for key in keys]]

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class OnFrames(BaseEstimator):  # type: ignore[misc]
    """A model that the strategy asks in points, and that sees the frame's rows."""

    def __init__(self, model: Any, rows: Rows) -> None:
        self.model, self.rows = model, rows

    def fit(self, X: Any, y: Any) -> Self:
        self.model_ = clone(self.model, safe=False)
        self.model_.fit(self.rows[X], y)
        return self

    def __sklearn_tags__(self) -> Any:
        is_tagged = hasattr(self.model, "__sklearn_tags__")
        return get_tags(self.model) if is_tagged else super().__sklearn_tags__()

    def __getattr__(self, name: str) -> Any:
        if name.startswith(("_", "model")) or name in ("partial_fit", "fit_predict"):
            raise AttributeError(name)
        found = getattr(vars(self).get("model_", self.model), name)
        if name.startswith("predict") or name == "decision_function":
            return lambda X, **options: found(self.rows[X], **options)
        return found
