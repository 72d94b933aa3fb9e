"""Programs that put one question to a strategy, and need nothing of learnlaws."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Crash
from learnlaws.oracle.engine.source import Source, assignment
from learnlaws.oracle.strategies.adapter import Adapter, Trained
from learnlaws.oracle.strategies.interfaces import Interface
from learnlaws.oracle.strategies.questions import NotIndices, Question
from learnlaws.oracle.strategies.seeding import seeded


class Script:
    """`setup` defines the strategy and its arguments, and `call()` is the expression that asks."""

    def __init__(self, adapter: Adapter, question: Question, *, utilities: bool = False) -> None:
        self.source = Source()
        self.source.imports.add("import numpy as np")
        self._adapter, self._setup = adapter, list[str]()
        self.arrays: list[str] = []
        call = adapter.call(question, utilities=utilities)
        names = ("learner", "X_pool") if adapter.interface is Interface.MODAL else ("X", "y")
        self._arguments = [self._named(*pair) for pair in zip(names, call.arguments, strict=True)]
        self._keywords = {name: self._named(name, value) for name, value in call.keywords.items()}
        self.strategy = self.source.of(seeded(adapter.strategy, question.seed))
        self._setup.append(assignment("strategy", self.strategy))
        self._seed = question.seed

    def call(self, overrides: Mapping[str, str] | None = None) -> str:
        given = {**self._keywords, **(overrides or {})}
        keywords = [f"{name}={value}" for name, value in given.items()]
        entry = "strategy.query" if hasattr(self._adapter.strategy, "query") else "strategy"
        return f"{entry}({', '.join([*self._arguments, *keywords])})"

    def batch(self, is_pair: bool, overrides: Mapping[str, str] | None = None) -> str:
        """The expression for the batch, as a list."""
        return f"np.ravel({self.call(overrides)}{'[0]' * is_pair}).tolist()"

    def program(self, lines: Iterable[str], *, seeds_itself: bool = False) -> str:
        needs_seeding = not (seeds_itself or self._adapter.takes_seed)
        seeding = self.source.seeding(self._seed) if needs_seeding else []
        return self.source.program([*self._setup, "", *seeding, *lines])

    def crashing(self, crash: Crash) -> str:
        """The program for a question that got no batch of indices."""
        if not isinstance(crash.__cause__, NotIndices):
            return self.program([self.call()])
        lines = [
            f"reply = {self.call()}",
            "batch = np.asarray(reply[0] if isinstance(reply, tuple) else reply)",
            'assert batch.shape[1:] in ((), (1,)) and batch.dtype.kind in "iu", reply',
        ]
        return self.program(lines)

    def _named(self, name: str, value: Any) -> str:
        if isinstance(value, np.random.Generator):
            return f"np.random.default_rng({value.bit_generator.seed_seq.entropy})"  # type: ignore[attr-defined]
        if isinstance(value, int):
            return repr(value)
        if isinstance(value, np.ndarray):
            self.arrays.append(name)
        expression = self._trained(value) if isinstance(value, Trained) else self.source.of(value)
        self._setup.append(assignment(name, expression.replace('float("nan")', "np.nan")))
        return name

    def _trained(self, trained: Trained) -> str:
        rows = ""
        if len(trained.y):
            self._named("X_known", trained.X)
            self._named("y_known", trained.y)
            rows = ", X_training=X_known, y_training=y_known"
        if trained.learner is None:
            model, fit = self.source.of(trained.model), ".fit(X_known, y_known)" * bool(rows)
            is_list = isinstance(trained.model, list)
            return f"[model{fit} for model in {model}]" if is_list else model + fit
        self.source.imports.add(f"from modAL.models import {trained.learner}")
        if trained.learner != "Committee":
            return f"{trained.learner}({self.source.of(trained.model)}{rows})"
        self.source.imports.add("from modAL.models import ActiveLearner")
        members = self.source.of(trained.model)
        return f"Committee([ActiveLearner(model{rows}) for model in {members}])"
