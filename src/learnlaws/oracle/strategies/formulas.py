"""The contracts of strategies that have a formula, and the peers' strategies that state one.

Their laws need scikit-learn, so they load on first use.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from inspect import isfunction, unwrap
from typing import TYPE_CHECKING, Any, ClassVar

from learnlaws.oracle.engine.law import Law
from learnlaws.oracle.strategies.contracts import PoolQuery
from learnlaws.oracle.strategies.interfaces import is_modals_own
from learnlaws.spec.active import selection
from learnlaws.spec.arguments import InputError, one_of, shown
from learnlaws.spec.learners.metrics import ORDERS

if TYPE_CHECKING:
    from learnlaws.oracle.strategies.best_batch import Judge


@dataclass(frozen=True, repr=False)
class _BestChoice(PoolQuery, ABC):
    CLASSES = 3  # with two, least confidence, margin and entropy all rank alike
    STATEMENT: ClassVar[str]
    NEEDS_MODEL: ClassVar[bool] = True

    @property
    def exact(self) -> bool:
        return True

    @property
    def scope(self) -> str:
        return "the choice of the batch" + ", given the model's outputs" * self.NEEDS_MODEL

    @abstractmethod
    def judge(self) -> "Judge": ...

    def lookalikes(self) -> Iterator["_BestChoice"]:
        return iter(())

    def laws(self, subject: Any) -> Sequence[Law]:
        from learnlaws.oracle.strategies.choice_law import choice_law
        from learnlaws.oracle.strategies.models import wants_regressor

        legal = self._batch_laws(subject)
        if self.NEEDS_MODEL and (legal.adapter.role is None or wants_regressor(legal.adapter.role)):
            raise InputError(f"{self!r} is for a strategy that takes a classifier as its model")
        others = {repr(other): other.judge() for other in self.lookalikes()}
        cold_start = self.cold_start and not self.NEEDS_MODEL
        return [*legal, choice_law(legal, self.STATEMENT, self.judge(), others, cold_start)]


@dataclass(frozen=True, repr=False)
class _Uncertainty(_BestChoice):
    SCORE: ClassVar[Callable[[Any], Any]]

    def judge(self) -> "Judge":
        from learnlaws.oracle.strategies.best_batch import by_probabilities

        return by_probabilities(type(self).SCORE)

    def lookalikes(self) -> Iterator[_BestChoice]:
        kinds = LeastConfidence, Margin, Entropy
        return (kind(**vars(self)) for kind in kinds if kind is not type(self))


@dataclass(frozen=True, repr=False)
class LeastConfidence(_Uncertainty):
    """A `PoolQuery` that picks the candidates whose likeliest class is the least likely."""

    STATEMENT = "The picks are the candidates of which the model is least confident."
    SCORE = selection.least_confidence


@dataclass(frozen=True, repr=False)
class Margin(_Uncertainty):
    """A `PoolQuery` that picks the candidates whose two likeliest classes are the closest."""

    STATEMENT = "The picks are the candidates with the smallest margins."
    SCORE = selection.margin


@dataclass(frozen=True, repr=False)
class Entropy(_Uncertainty):
    """A `PoolQuery` that picks the candidates whose probabilities have the most entropy."""

    STATEMENT = "The picks are the candidates whose probabilities have the most entropy."
    SCORE = selection.entropy


@dataclass(frozen=True, repr=False)
class VoteEntropy(_BestChoice):
    """A `PoolQuery` that picks the candidates on which a committee's votes have the most entropy.

    `model` is a list of classifiers, by default five randomised trees.
    """

    STATEMENT = "The picks are the candidates whose votes have the most entropy."

    def __post_init__(self) -> None:
        super().__post_init__()
        is_committee = isinstance(self.model, list | tuple) and len(self.model) > 1
        if self.model is not None and not is_committee:
            raise InputError(f"model must list two classifiers or more, not {shown(self.model)}")

    @property
    def _model(self) -> Any:
        """Fewer than five votes cannot tell entropy from the share of the largest party."""
        from sklearn.tree import ExtraTreeClassifier

        return self.model or [ExtraTreeClassifier()] * 5

    def judge(self) -> "Judge":
        from learnlaws.oracle.strategies.best_batch import by_votes

        return by_votes()


@dataclass(frozen=True, repr=False)
class FurthestFirst(_BestChoice):
    """A `PoolQuery` for a core-set: each pick is a candidate furthest from the nearest of the
    labelled rows and the earlier picks."""

    metric: str = field(default="euclidean", kw_only=True)

    STATEMENT = "Each pick is furthest from the labelled rows and the picks before it."
    NEEDS_MODEL = False

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("metric", self.metric, tuple(ORDERS))

    def judge(self) -> "Judge":
        from learnlaws.oracle.strategies.best_batch import by_distance

        return by_distance(self.metric)

    def lookalikes(self) -> Iterator[_BestChoice]:
        return (replace(self, metric=metric) for metric in ORDERS if metric != self.metric)


_OF_MODAL = {
    "uncertainty_sampling": LeastConfidence,
    "margin_sampling": Margin,
    "entropy_sampling": Entropy,
    "consensus_entropy_sampling": Entropy,
    "vote_entropy_sampling": VoteEntropy,
}
_METHODS = {"least_confident": LeastConfidence, "margin_sampling": Margin, "entropy": Entropy}


def contract_of(strategy: Any) -> PoolQuery:
    """The formula in a strategy's own docs. A subclass or a wrapper may have another."""
    if type(strategy) is partial and strategy.keywords.keys() <= {"random_tie_break"}:
        strategy = strategy.func
    if isfunction(strategy) and is_modals_own(strategy) and unwrap(strategy) is strategy:
        return _OF_MODAL.get(strategy.__name__, PoolQuery)()
    match type(strategy).__module__.startswith("skactiveml.") and type(strategy).__name__:
        case "UncertaintySampling" if strategy.cost_matrix is None:
            return _METHODS.get(str(strategy.method), PoolQuery)()
        case "QueryByCommittee" if not strategy.sample_predictions_method_name:
            return VoteEntropy() if strategy.method == "vote_entropy" else PoolQuery()
        case "CoreSet" | "GreedySamplingX" if not strategy.metric_dict:
            if (metric := str(strategy.metric or "euclidean")) in ORDERS:
                return FurthestFirst(metric=metric)
    return PoolQuery()
