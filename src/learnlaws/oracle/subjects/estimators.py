"""What an object says of itself by scikit-learn's conventions: its tags, parameters and steps."""

import inspect
from collections.abc import Mapping
from contextlib import suppress
from operator import attrgetter
from typing import Any

SEEDS = ("random_state", "seed")


def tag(estimator: Any, name: str) -> Any:
    """A tag such as "input_tags.sparse", or None if the object has no tags."""
    with suppress(Exception):
        return attrgetter(name)(estimator.__sklearn_tags__())
    return None


def parameters_of(estimator: Any) -> dict[str, Any]:
    """With no `get_params`, the attributes that the constructor names."""
    with suppress(Exception):
        return dict(estimator.get_params())
    names = signature(type(estimator))
    return {name: getattr(estimator, name) for name in names if hasattr(estimator, name)}


def with_settings(estimator: Any, settings: Mapping[str, Any]) -> Any:
    if hasattr(estimator, "set_params"):
        if settings:
            estimator.set_params(**settings)
    elif settings:  # its constructor may have made a generator from the seed
        estimator = type(estimator)(**parameters_of(estimator) | dict(settings))
    return estimator


def cloned(estimator: Any) -> Any:
    from sklearn.base import clone

    return clone(estimator)


def steps_of(estimator: Any) -> dict[str, Any]:
    """The steps of a pipeline, by name. Anything else has none."""
    steps = getattr(estimator, "steps", None) if hasattr(estimator, "named_steps") else None
    return {name: step for name, step in steps or () if step not in (None, "passthrough")}


def is_routed(estimator: Any) -> bool:
    """Whether a part has asked for metadata, which it gets only while routing is on."""
    return any(hasattr(part, "_metadata_request") for part in parameters_of(estimator).values())


def takes_weights(function: Any) -> bool:
    """By name, or among `**keywords`."""
    parameters = signature(function)
    return "sample_weight" in parameters or any(
        p.kind is p.VAR_KEYWORD for p in parameters.values()
    )


def weight_keywords(estimator: Any, routed: bool) -> list[str]:
    """The keywords of `fit` that take the weights. A pipeline has one for each step."""
    steps = steps_of(estimator)
    if routed or not steps:
        return ["sample_weight"] * takes_weights(estimator.fit)
    *earlier, last = steps
    own = [f"{last}__{keyword}" for keyword in weight_keywords(steps[last], routed)]
    return own and [*(f"{name}__sample_weight" for name in earlier if _weighs(steps[name])), *own]


def unweighted_steps(estimator: Any) -> list[Any]:
    """The steps of a pipeline that learn from the rows, and are not given the weights."""
    earlier = list(steps_of(estimator).values())[:-1]
    return [
        step for step in earlier if not _weighs(step) and tag(step, "requires_fit") is not False
    ]


def _weighs(step: Any) -> bool:
    asked = getattr(getattr(step, "_metadata_request", None), "fit", None)
    declines = getattr(asked, "requests", {}).get("sample_weight") is False
    return "sample_weight" in signature(getattr(step, "fit", None)) and not declines


def gives_deviations(estimator: Any) -> bool:
    last = [estimator, *steps_of(estimator).values()][-1]
    return "return_std" in signature(getattr(last, "predict", None))


def signature(function: Any) -> Mapping[str, inspect.Parameter]:
    with suppress(TypeError, ValueError):
        return inspect.signature(function).parameters
    return {}
