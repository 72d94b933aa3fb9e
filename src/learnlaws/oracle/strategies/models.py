"""The model that a strategy is asked with: the user's, made suitable, or a default.

Each default can be fitted to one row or to one class, so a cold start tests the strategy alone.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.base import is_classifier, is_regressor
from sklearn.ensemble import BaggingClassifier
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.neighbors import KNeighborsClassifier, RadiusNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.strategies.interfaces import inherits, layers
from learnlaws.spec.arguments import InputError

_REGRESSION_ROLES = ("reg", "regressor", "optimizer")
_ONLY_PREDICT = ("UncertaintySampling", "Badge", "Falcun", "ContrastiveAL")
_OWN_MODEL = ("FourDs", "DiscriminativeAL")  # their model is no ordinary classifier of the labels


def wants_regressor(role: str | None) -> bool:
    return role in _REGRESSION_ROLES


def suits_classifier(strategy: Any, role: str | None, classifier: Any) -> bool:
    """Whether the classifier that is being trained can also be the strategy's model."""
    if role is None or wants_regressor(role) or any(_is(strategy, name) for name in _OWN_MODEL):
        return False
    if _is(strategy, "EpistemicUncertaintySampling"):
        return inherits(classifier, "skactiveml", "ParzenWindowClassifier")
    if _is(strategy, "ProbabilisticAL"):
        return hasattr(classifier, "predict_freq")
    if role in ("ensemble", "committee"):
        return hasattr(classifier, "n_estimators") and role == "ensemble"
    return hasattr(classifier, "predict_proba")


def can_fit_ahead(strategy: Any, model: Any) -> bool:
    """Whether fitting the model to the labelled rows alone changes nothing but the time taken.

    A Parzen window keeps the unlabelled rows at weight 0, which makes a query quadratic in time.
    """
    *wrappers, innermost = layers(strategy)
    return (
        all(inherits(wrapper, "learnlaws", "Augmented") for wrapper in wrappers)
        and type(innermost).__name__ in _ONLY_PREDICT
        and type(model).__name__ == "ParzenWindowClassifier"
        and model.n_neighbors is None
        and model.metric != "precomputed"
        and (model.metric_dict or {}).get("gamma") != "mean"
    )


def check_model(model: Any, missing: Any) -> None:
    members = model if isinstance(model, list | tuple) and model else [model]
    for member in members:
        if isinstance(member, type) or not hasattr(member, "fit"):
            raise InputError(f"model must be an instance with a fit method, not {name_of(member)}")
        if str(own := getattr(member, "missing_label", missing)) != str(missing):
            raise InputError(
                f"model has the missing_label {own!r}, and the strategy has {missing!r}"
            )


def for_skactiveml(strategy: Any, role: str, model: Any, classes: Sequence[Any]) -> Any:
    from skactiveml.classifier import SklearnClassifier
    from skactiveml.regressor import SklearnNormalRegressor, SklearnRegressor

    missing = strategy.missing_label
    if model is None:
        return _skactiveml_default(strategy, role, list(classes))
    if isinstance(model, list | tuple):
        return [for_skactiveml(strategy, "clf", member, classes) for member in model]
    if inherits(model, "skactiveml", "SkactivemlRegressor"):
        return model
    if hasattr(model, "__sklearn_tags__") and is_regressor(model):
        gives_spread = isinstance(model, GaussianProcessRegressor)
        wrapper = SklearnNormalRegressor if gives_spread else SklearnRegressor
        return wrapper(model, missing_label=missing)
    known = None if role == "discriminator" else list(classes)
    if inherits(model, "skactiveml", "SkactivemlClassifier"):
        # With no classes given, it could not be fitted before the first label.
        return model.set_params(classes=known) if model.classes is None else model
    if not (hasattr(model, "__sklearn_tags__") and is_classifier(model)):
        raise InputError(f"model: scikit-activeml cannot wrap {name_of(model)}")
    if role == "ensemble" and not hasattr(model, "n_estimators"):
        model = BaggingClassifier(model, n_estimators=3)
    return SklearnClassifier(model, classes=known, missing_label=missing)


def for_function(role: str, model: Any) -> Any:
    """A scikit-learn model, or a list of them for a committee."""
    if role == "committee":
        if model is None:
            return [_inverse_distance(), KNeighborsClassifier(1), DecisionTreeClassifier()]
        return list(model) if isinstance(model, list | tuple) else [model] * 3
    if model is not None:
        return model
    if wants_regressor(role):
        return GaussianProcessRegressor(alpha=0.1, optimizer=None)
    return _inverse_distance()


def _inverse_distance() -> Any:
    return RadiusNeighborsClassifier(radius=np.inf, weights="distance", algorithm="ball_tree")


def _skactiveml_default(strategy: Any, role: str, classes: list[Any]) -> Any:
    from skactiveml.classifier import MixtureModelClassifier, ParzenWindowClassifier
    from skactiveml.regressor import NICKernelRegressor, SklearnRegressor

    missing = strategy.missing_label
    if _is(strategy, "RegressionTreeBasedAL"):
        return SklearnRegressor(DecisionTreeRegressor(min_samples_leaf=2), missing_label=missing)
    if _is(strategy, "FourDs"):
        return MixtureModelClassifier(classes=classes, missing_label=missing)
    if role == "reg":
        return NICKernelRegressor(missing_label=missing)
    if role == "discriminator":
        return ParzenWindowClassifier()
    if role != "ensemble":
        return ParzenWindowClassifier(classes=classes, missing_label=missing)
    if any(getattr(layer, "sample_predictions_method_name", None) for layer in layers(strategy)):
        return ParzenWindowClassifier(classes=classes, class_prior=1.0, missing_label=missing)
    return [
        ParzenWindowClassifier(metric_dict={"gamma": gamma}, classes=classes, missing_label=missing)
        for gamma in (0.25, 1.0, 4.0)
    ]


def _is(strategy: Any, name: str) -> bool:
    return any(inherits(layer, "skactiveml", name) for layer in layers(strategy))
