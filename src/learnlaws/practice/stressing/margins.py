"""Lets a classifier with no probabilities, such as an SVM, guide a strategy by its margins."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone

from learnlaws.impl.points import Floats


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
