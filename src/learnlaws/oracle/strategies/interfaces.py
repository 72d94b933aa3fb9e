"""Tells the three interfaces of a query strategy apart, without importing any peer library."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from functools import lru_cache
from typing import Any

from learnlaws.oracle.engine.source import name_of
from learnlaws.spec.arguments import InputError, shown

SEED_NAMES = ("random_state", "seed", "rng")
MODEL_NAMES = ("clf", "ensemble", "reg", "estimator", "discriminator", "model")
_LEARNER_NAMES = ("classifier", "learner", "committee", "regressor", "optimizer", *MODEL_NAMES)
_POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


class Interface(Enum):
    SKACTIVEML = "scikit-activeml"  # strategy.query(X, y, clf, candidates=..., batch_size=...)
    MODAL = "modAL"  # strategy(learner, X_pool, n_instances=...)
    PLAIN = "plain"  # strategy(X, y, candidates=..., batch_size=...)


def interface_of(strategy: object) -> Interface:
    """The strategy's interface. Anything that has none of the three is refused."""
    if inspect.isclass(strategy):
        raise InputError(f"strategy must be an instance, not the class {strategy.__name__}")
    if inherits(strategy, "skactiveml", "SingleAnnotatorPoolQueryStrategy"):
        if any(_wraps_nothing(layer) for layer in layers(strategy)):
            raise InputError(f"strategy: {name_of(strategy)} has no query_strategy to wrap")
        return Interface.SKACTIVEML
    if inherits(strategy, "skactiveml", "QueryStrategy"):
        raise InputError(
            f"strategy must be a pool strategy for one annotator, and {name_of(strategy)} is not"
        )
    if inherits(strategy, "modAL", "BaseLearner") or inherits(strategy, "modAL", "BaseCommittee"):
        raise InputError("strategy must be the modAL learner's query_strategy, not the learner")
    try:
        parameters = parameters_of(strategy)
    except (TypeError, ValueError):
        raise InputError(
            "strategy must be a scikit-activeml pool strategy, a modAL strategy function or a "
            f"function of (X, y), not {shown(strategy)}"
        ) from None
    leading = [name for name, found in parameters.items() if found.kind in _POSITIONAL][:2]
    if len(leading) < 2:
        raise InputError(
            f"strategy: {name_of(strategy)} must take (X, y) first, or (learner, X) as in modAL"
        )
    if reads_state(strategy):
        raise InputError(
            f"strategy: {name_of(strategy)} takes (pool, state), which only stress and "
            "contracts.Adversary can use; write it as a function of (X, y)"
        )
    takes_pool_second = leading[1].lower().startswith(("x", "pool"))
    if "n_instances" in parameters or leading[0] in _LEARNER_NAMES or takes_pool_second:
        return Interface.MODAL
    return Interface.PLAIN


def is_strategy(subject: object) -> bool:
    """Whether the subject is a query strategy beyond doubt, so that it needs no contract."""
    return (
        inherits(subject, "skactiveml", "QueryStrategy")
        or inherits(subject, "learnlaws", "Augmented")
        or is_modals_own(subject)
    )


def reads_state(strategy: object) -> bool:
    """Whether it has the specs' own form: from a sorted pool and a state like "?0?" to a rank."""
    try:
        return list(parameters_of(strategy))[1:2] == ["state"]
    except (TypeError, ValueError):
        return False


def is_modals_own(subject: object) -> bool:
    function = getattr(subject, "func", subject)  # looks into functools.partial
    return inspect.isfunction(function) and function.__module__.partition(".")[0] == "modAL"


def inherits(value: object, package: str, name: str) -> bool:
    return any(
        base.__name__ == name and base.__module__.partition(".")[0] == package
        for base in type(value).__mro__
    )


def layers(strategy: Any) -> Iterator[Any]:
    """The strategy, then each strategy that it wraps."""
    while strategy is not None:
        yield strategy
        strategy = getattr(strategy, "query_strategy", None)


def entry_of(strategy: Any) -> Callable[..., Any]:
    """What a loop calls: the `query` method, or the strategy itself."""
    entry: Callable[..., Any] = getattr(strategy, "query", strategy)
    return entry


def signature_of(strategy: Any) -> inspect.Signature:
    entry = entry_of(strategy)
    if inspect.ismethod(entry):
        return _signature(entry.__func__, bound=True)
    if inspect.isfunction(entry):
        return _signature(entry, bound=False)
    return inspect.signature(entry)


def parameters_of(strategy: Any) -> Mapping[str, inspect.Parameter]:
    return signature_of(strategy).parameters


@lru_cache(maxsize=64)  # reading a signature costs as much as the rest of an augmented query
def _signature(function: Callable[..., Any], *, bound: bool) -> inspect.Signature:
    signature = inspect.signature(function)
    return signature.replace(parameters=list(signature.parameters.values())[bound:])


def _wraps_nothing(layer: object) -> bool:
    return getattr(layer, "query_strategy", layer) is None
