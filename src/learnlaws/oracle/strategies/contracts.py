"""The contracts of query strategies. Their laws load on first use."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from learnlaws.oracle.engine.law import Contract, Law
from learnlaws.spec.arguments import flag, integer
from learnlaws.spec.schedules import Probabilities, ScheduleLike

if TYPE_CHECKING:
    from learnlaws.oracle.strategies.batch_laws import BatchLaws


@dataclass(frozen=True, repr=False)
class PoolQuery(Contract):
    """A pool query strategy: of scikit-activeml, of modAL, or a function of (X, y).

    Without a `model` it is asked with one that suits it. `n_classes` is by default the
    strategy's or the model's, or else 2. `cold_start=False` declares that it needs a label of
    every class, `batches=False` that it picks one point at a time, and `sampled=True` that its
    utilities are the weights of a random draw.
    """

    model: Any = None
    _: KW_ONLY
    n_classes: int | None = None
    cold_start: bool = True
    batches: bool = True
    sampled: bool = False

    CLASSES: ClassVar[int] = 2

    def __post_init__(self) -> None:
        if self.n_classes is not None:
            n_classes = integer("n_classes", self.n_classes, at_least=2, at_most=20)
            object.__setattr__(self, "n_classes", n_classes)
        for name in ("cold_start", "batches", "sampled"):
            flag(name, getattr(self, name))

    @property
    def exact(self) -> bool:
        return False

    @property
    def scope(self) -> str:
        return "a batch must be legal, and no formula says which is best"

    @property
    def _model(self) -> Any:
        return self.model

    def laws(self, subject: Any) -> Sequence[Law]:
        return list(self._batch_laws(subject))

    def _batch_laws(self, subject: Any) -> "BatchLaws":
        from learnlaws.oracle.strategies.adapter import Adapter
        from learnlaws.oracle.strategies.batch_laws import BatchLaws

        adapter = Adapter(subject, self._model, self.n_classes, self.CLASSES)
        return BatchLaws(
            adapter, cold_start=self.cold_start, batches=self.batches, sampled=self.sampled
        )


@dataclass(frozen=True, repr=False)
class Adversary(Contract):
    """Algorithm 2 against k-NN, on a line: the leftmost open point, or else a furthest one."""

    k: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "k", integer("k", self.k, at_least=1, at_most=25))

    def laws(self, subject: Any) -> Sequence[Law]:
        from learnlaws.oracle.strategies.adapter import Adapter
        from learnlaws.oracle.strategies.adversary_law import adversary_law
        from learnlaws.oracle.strategies.paper import as_function

        return [adversary_law(Adapter(as_function(subject), classes=2), self.k)]


@dataclass(frozen=True, repr=False)
class RandomSteps(Contract):
    """Algorithm 1: with i − 1 rows labelled, the pick is uniform with chance p_i.

    The other picks must not depend on the seed. Each of five steps is asked with `trials` seeds.
    """

    p: ScheduleLike
    _: KW_ONLY
    model: Any = None
    trials: int = 400

    def __post_init__(self) -> None:
        Probabilities(self.p)
        trials = integer("trials", self.trials, at_least=100, at_most=10**6)
        object.__setattr__(self, "trials", trials)

    def laws(self, subject: Any) -> Sequence[Law]:
        from learnlaws.oracle.strategies.adapter import Adapter
        from learnlaws.oracle.strategies.rate_law import rate_law

        return [rate_law(Adapter(subject, self.model), Probabilities(self.p), self.trials)]
