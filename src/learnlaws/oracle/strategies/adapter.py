"""Puts a `Question` to a strategy of any interface."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone

from learnlaws.impl.points import Floats
from learnlaws.oracle.engine.source import name_of
from learnlaws.oracle.strategies import models
from learnlaws.oracle.strategies.interfaces import (
    MODEL_NAMES,
    SEED_NAMES,
    Interface,
    entry_of,
    inherits,
    interface_of,
    layers,
    parameters_of,
)
from learnlaws.oracle.strategies.questions import (
    Answer,
    Indices,
    Question,
    as_indices,
    split_reply,
)
from learnlaws.oracle.strategies.seeding import seed_attribute, seeded
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.arguments import InputError
from learnlaws.support.extras import is_installed


@dataclass(frozen=True)
class Trained:
    """A model and the labelled rows that it is fitted to. `learner` names its modAL wrapper."""

    model: Any
    X: Floats
    y: Any
    learner: str | None = None

    def build(self) -> Any:
        if self.learner is None and isinstance(self.model, list):
            return [Trained(member, self.X, self.y).build() for member in self.model]
        if self.learner is None:
            model = clone(self.model, safe=False)
            if len(self.y):
                model.fit(self.X, self.y)
            return model
        import modAL.models

        if self.learner == "Committee":
            members = [Trained(model, self.X, self.y, "ActiveLearner") for model in self.model]
            return modAL.models.Committee([member.build() for member in members])
        rows = {"X_training": self.X, "y_training": self.y} if len(self.y) else {}
        return getattr(modAL.models, self.learner)(clone(self.model, safe=False), **rows)


@dataclass(frozen=True)
class Call:
    """The arguments that put a question in the strategy's own terms."""

    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    rows: Indices  # the row of X that each index in the reply stands for

    def put_to(self, strategy: Any) -> Answer:
        def built(value: Any) -> Any:
            return value.build() if isinstance(value, Trained) else value

        keywords = {name: built(value) for name, value in self.keywords.items()}
        batch, utilities = split_reply(entry_of(strategy)(*map(built, self.arguments), **keywords))
        return Answer(as_indices(batch), self.rows, utilities)


class Adapter:
    """What a strategy can be asked, and how.

    The number of classes is `classes`, or else its own or its model's, or else `usual`.
    """

    def __init__(
        self, strategy: Any, model: Any = None, classes: int | None = None, usual: int = 2
    ) -> None:
        self.strategy, self.model = strategy, model
        self.interface = interface_of(strategy)
        self.parameters = dict(parameters_of(strategy))
        self.role = self._model_role()
        self.classes = _classes([*layers(strategy), model], classes, usual)
        self.seed_name = next((name for name in SEED_NAMES if name in self.parameters), None)
        if model is not None:
            models.check_model(model, self.missing_label)
            if self.role is None:
                raise InputError("model has no use: the strategy takes none")
        self._refuse_unknown_arguments()

    @property
    def missing_label(self) -> Any:
        return getattr(self.strategy, "missing_label", np.nan)

    @property
    def size_name(self) -> str:
        return "n_instances" if self.interface is Interface.MODAL else "batch_size"

    @property
    def takes_batches(self) -> bool:
        # This wrapper takes a batch size, and documents that it must be 1.
        single = "ParallelUtilityEstimationWrapper"
        return self.size_name in self.parameters and not any(
            inherits(layer, "skactiveml", single) for layer in layers(self.strategy)
        )

    @property
    def takes_candidates(self) -> bool:
        return self.interface is Interface.MODAL or "candidates" in self.parameters

    @property
    def takes_seed(self) -> bool:
        """Whether its chance is meant to come from a seed of its own, not the global one."""
        return self.interface is Interface.SKACTIVEML or self.seed_name is not None

    @property
    def holds_seed(self) -> bool:
        """Whether it is an object of the user's with a `random_state`."""
        *_, innermost = layers(self.strategy)
        return seed_attribute(innermost) == "random_state"

    def call(self, question: Question, *, utilities: bool = False) -> Call:
        """The call, on copies of the question's arrays."""
        keywords: dict[str, Any] = {}
        if self.size_name in self.parameters:
            keywords[self.size_name] = question.batch_size
        if utilities and "return_utilities" in self.parameters:
            keywords["return_utilities"] = True
        if self.seed_name is not None:
            is_generator = self.seed_name == "rng"
            seed = np.random.default_rng(question.seed) if is_generator else question.seed
            keywords[self.seed_name] = seed
        offered = question.offered
        if self.interface is Interface.MODAL:
            return Call((self.model_for(question), question.X[offered]), keywords, offered)
        if self.role is not None:
            keywords[self.role] = self.model_for(question)
        if question.as_rows:
            keywords["candidates"] = question.X[offered]
        elif question.candidates is not None or self._is_required("candidates"):
            keywords["candidates"] = offered.copy()
        rows = offered if question.as_rows else np.arange(len(question.X))
        return Call((question.X.copy(), self.targets(question.labels)), keywords, rows)

    def targets(self, labels: Indices) -> Any:
        """The labels as the strategy expects them, with its own mark for a missing one."""
        marked = np.array([*self.classes, self.missing_label])
        return marked[np.where(labels == UNLABELLED, len(self.classes), labels)]

    def model_for(self, question: Question) -> Any:
        assert self.role is not None
        if self.interface is Interface.SKACTIVEML:
            own = None if self.model is None else seeded(self.model, question.seed)
            model = models.for_skactiveml(self.strategy, self.role, own, self.classes)
            return seeded(model, question.seed)
        model = seeded(models.for_function(self.role, self.model), question.seed)
        known = question.labelled
        y = np.array(self.classes)[question.labels[known]]
        return Trained(model, question.X[known], y, self._learner())

    def fitted_model(self, question: Question) -> Any:
        """The model, or the list of them, as the strategy has it once it has learnt the labels."""
        model = self.model_for(question)
        if isinstance(model, Trained):
            return model.build()
        for member in model if isinstance(model, list) else [model]:
            member.fit(question.X, self.targets(question.labels))
        return model

    def model_copes(self, question: Question) -> bool:
        """Whether the model alone can learn from these labels. If not, a crash is its doing."""
        is_unfitted = self.interface is not Interface.SKACTIVEML and not len(question.labelled)
        if self.role is None or self.role == "discriminator" or is_unfitted:
            return True
        try:
            model = self.fitted_model(question)
            for member in model if isinstance(model, list) else [model]:
                member.predict(question.X)
        except Exception:
            return False
        return True

    def _learner(self) -> str | None:
        if self.interface is not Interface.MODAL or not is_installed("modAL"):
            return None
        wrappers = {"committee": "Committee", "optimizer": "BayesianOptimizer"}
        return wrappers.get(str(self.role), "ActiveLearner")

    def _model_role(self) -> str | None:
        if self.interface is Interface.MODAL:
            return next(iter(self.parameters))
        return next((name for name in MODEL_NAMES if name in self.parameters), None)

    def _is_required(self, name: str) -> bool:
        found = self.parameters.get(name)
        return (
            found is not None
            and found.default is found.empty
            and found.kind not in (found.VAR_POSITIONAL, found.VAR_KEYWORD)
        )

    def _refuse_unknown_arguments(self) -> None:
        known = {*list(self.parameters)[:2], self.size_name, self.role, self.seed_name}
        if self.interface is not Interface.MODAL:
            known.add("candidates")
        for name in self.parameters:
            if name not in known and self._is_required(name):
                raise InputError(
                    f"strategy: {name_of(self.strategy)} needs an argument {name!r} that "
                    "learnlaws cannot supply; give it a default, or use functools.partial"
                )


def _classes(holders: Sequence[Any], count: int | None, usual: int) -> list[Any]:
    for holder in holders:
        for member in holder if isinstance(holder, list | tuple) else [holder]:
            if (own := getattr(member, "classes", None)) is not None:
                if count is not None and len(own) != count:
                    raise InputError(f"{name_of(member)} has {len(own)} classes, not {count}")
                return list(np.asarray(own).tolist())
    costs = [getattr(holder, "cost_matrix", None) for holder in holders]
    count = count or next((len(matrix) for matrix in costs if matrix is not None), usual)
    missing = getattr(holders[0], "missing_label", None)
    if isinstance(missing, str):
        return [f"class {number}" for number in range(count)]
    return [number for number in range(count + 1) if number != missing][:count]
