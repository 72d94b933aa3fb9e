"""The laws of every pool query strategy."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Case, Crash, Hang, Inapplicable, Law, Undecidable, Violation
from learnlaws.oracle.engine.source import assignment
from learnlaws.oracle.strategies import cases
from learnlaws.oracle.strategies.adapter import Adapter, Call, Trained
from learnlaws.oracle.strategies.asking import RowsRefused, answer_to
from learnlaws.oracle.strategies.interfaces import Interface
from learnlaws.oracle.strategies.questions import Answer, Question
from learnlaws.oracle.strategies.seeding import seeded
from learnlaws.oracle.strategies.snippets import Script
from learnlaws.oracle.strategies.utilities import disagreement
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.support.seeds import SEED_LIMIT

# A draw gives a point that is not its likeliest with chance under 1/2, so 30 in a row under 1e-9.
REDRAWS = 30


@dataclass(frozen=True)
class _Evidence:
    """What a snippet needs: whether the reply was a pair, and the assertion that fails."""

    is_pair: bool
    assertion: str


def broken(summary: str, answer: Answer, allowed: str, assertion: str) -> Violation:
    evidence = _Evidence(answer.utilities is not None, assertion)
    return Violation(summary, observed=str(answer.indices), allowed=allowed, detail=evidence)


class BatchLaws:
    """The laws, bound to one strategy."""

    def __init__(self, adapter: Adapter, *, cold_start: bool, batches: bool, sampled: bool) -> None:
        self.adapter, self._cold_start, self._batches = adapter, cold_start, batches
        self._sampled = sampled

    def __iter__(self) -> Iterator[Law]:
        law = self.law
        answers = law("answers", "Every fair question gets a batch of indices.", self._answers, 60)
        yield replace(answers, hint=self._cold_start_hint)
        yield replace(law("batch-size", "A batch has the size asked for.", self._size), main=True)
        yield law("batch-distinct", "No index occurs twice in a batch.", self._distinct, 120)
        yield law("batch-in-pool", "Each index is one of the caller's pool.", self._in_pool, 20)
        yield law("batch-unlabelled", "No pick has a label already.", self._unlabelled)
        among = law("batch-in-candidates", "Each pick is one of the candidates.", self._candidates)
        yield replace(among, cases=lambda: partial(cases.draw, self.scope, narrow=True))
        yield law("seed-honoured", "The same seed gives the same batch.", self._seed, 25)
        yield law("inputs-unchanged", "The caller's arrays stay as they were.", self._inputs, 15)
        yield law("utilities-agree", "The utilities account for the choice.", self._utilities)

    def law(
        self, name: str, statement: str, check: Callable[[Question], None], count: int = 40
    ) -> Law:
        return Law(
            id=name,
            statement=statement,
            cases=lambda: partial(cases.draw, self.scope),
            check=lambda case: check(cases.question_of(case)),
            snippet=partial(self._snippet, name),
            count=count,
            simpler=lambda case: cases.simpler(case, self.scope),
            validate=partial(cases.validate, classes=len(self.adapter.classes)),
        )

    @cached_property
    def scope(self) -> cases.Scope:
        adapter = self.adapter
        return cases.Scope(
            classes=len(adapter.classes),
            cold_start=self._cold_start,
            batches=self._batches and adapter.takes_batches,
            candidates=adapter.takes_candidates,
            rows=adapter.interface is Interface.SKACTIVEML and self._takes_rows(),
        )

    def _takes_rows(self) -> bool:
        # Enough labels and picks that an augmented strategy hands some step to its base.
        labels = np.array([*[*range(len(self.adapter.classes))] * 8, *[UNLABELLED] * 6])
        size = 4 if self._batches and self.adapter.takes_batches else 1
        X = np.arange(len(labels), dtype=float).reshape(-1, 1)
        try:
            answer_to(self.adapter, Question(X, labels, size, as_rows=True))
        except Hang:
            raise
        except (Undecidable, Crash) as reason:
            return not isinstance(reason, RowsRefused)
        return True

    def _ask(self, question: Question, **how: Any) -> Answer:
        """A crash is the business of the law `answers`, so that it hides no wrong batch."""
        try:
            return answer_to(self.adapter, question, **how)
        except Hang:
            raise
        except Crash:
            raise Undecidable("there was no answer (see the law answers)") from None

    def _answers(self, question: Question) -> None:
        answer_to(self.adapter, question)

    def _cold_start_hint(self, case: Case, _: Violation) -> str:
        if set(case["labels"]) >= set(range(len(self.adapter.classes))):
            return ""
        return "If it is meant to need a label of every class, say PoolQuery(cold_start=False)."

    def _size(self, question: Question) -> None:
        answer, size = self._ask(question), question.batch_size
        if len(answer.indices) != size:
            summary = f"asked for {size}, it gave {len(answer.indices)}"
            raise broken(summary, answer, f"a batch of {size}", f"len(batch) == {size}")

    def _distinct(self, question: Question) -> None:
        answer = self._ask(question)
        if len(set(answer.indices)) < len(answer.indices):
            assertion = "len(set(batch)) == len(batch)"
            raise broken("an index occurs twice", answer, "distinct indices", assertion)

    def _in_pool(self, question: Question) -> None:
        if (answer := self._ask(question)).strays:
            size = len(answer.rows)
            summary = f"{answer.strays[0]} is no index into {size} rows"
            assertion = f"all(0 <= index < {size} for index in batch)"
            raise broken(summary, answer, f"indices from 0 to {size - 1}", assertion)

    def _unlabelled(self, question: Question) -> None:
        answer, labelled = self._ask(question), question.labelled.tolist()
        if again := [row for row in answer.picks if row in labelled]:
            summary, assertion = f"row {again[0]} has a label", f"not set(batch) & {set(labelled)}"
            raise broken(summary, answer, f"none of {labelled}", assertion)

    def _candidates(self, question: Question) -> None:
        if not self.adapter.takes_candidates:
            raise Inapplicable("it takes no candidates")
        question = replace(question, candidates=question.offered)
        answer, offered = self._ask(question), question.offered.tolist()
        if outside := [row for row in answer.picks if row not in offered]:
            summary = f"row {outside[0]} is no candidate"
            raise broken(summary, answer, f"some of {offered}", f"set(batch) <= {set(offered)}")

    def _seed(self, question: Question) -> None:
        """With a seed of its own, one object is asked twice while the global generators differ.

        An object that only holds a seed may keep a generator going, so two copies are asked.
        """
        adapter = self.adapter
        own = adapter.takes_seed or adapter.holds_seed
        strategy = seeded(adapter.strategy, question.seed) if adapter.takes_seed else None
        first = self._ask(question, strategy=strategy)
        second = self._ask(question, strategy=strategy, globally=question.seed + own)
        if first.indices != second.indices:
            cause = "with the same seed" if own else "though it takes no seed to fix"
            raise broken(f"two batches, {cause}", second, f"{first.indices} again", "")

    def _inputs(self, question: Question) -> None:
        call = self.adapter.call(question)
        before = deepcopy(_arrays(call))
        answer = self._ask(question, call=call)
        for old, new in zip(before, _arrays(call), strict=True):
            if repr(old.tolist()) != repr(new.tolist()):  # so that NaN equals NaN
                evidence = _Evidence(answer.utilities is not None, "")
                observed, allowed = str(new.tolist()), str(old.tolist())
                summary = "an argument was changed"
                raise Violation(summary, observed=observed, allowed=allowed, detail=evidence)

    def _utilities(self, question: Question) -> None:
        if "return_utilities" not in self.adapter.parameters:
            raise Inapplicable("it has no return_utilities")
        plain = self._ask(question)
        call = self.adapter.call(question, utilities=True)
        answer = answer_to(self.adapter, question, call=call)
        if answer.indices != plain.indices and self._ask(question).indices == plain.indices:
            summary = "asking for utilities changes the batch"
            raise broken(summary, answer, str(plain.indices), f"batch == {plain.indices}")
        if not len(set(answer.picks)) == len(answer.indices) == question.batch_size:
            raise Undecidable("the batch itself is wrong (see the other laws)")

        @cache
        def varies() -> bool:
            seeds = ((question.seed + shift) % SEED_LIMIT for shift in range(1, REDRAWS + 1))
            redrawn = (self._ask(replace(question, seed=seed)) for seed in seeds)
            return any(other.indices != answer.indices for other in redrawn)

        if found := disagreement(question, answer, sampled=self._sampled, varies=varies):
            summary, observed, assertion = found
            allowed = "the best of a row, or a random draw from a row that sums to 1"
            detail = _Evidence(answer.utilities is not None, assertion)
            raise Violation(summary, observed=observed, allowed=allowed, detail=detail)

    def _snippet(self, law: str, case: Case, violation: Violation) -> str:
        question = cases.question_of(case)
        if law == "batch-in-candidates":
            question = replace(question, candidates=question.offered)
        script = Script(self.adapter, question, utilities=law == "utilities-agree")
        if isinstance(violation, Crash):
            return script.crashing(violation)
        evidence: _Evidence = violation.detail
        batch = script.batch(evidence.is_pair)
        if law == "seed-honoured":
            adapter = self.adapter
            lines = [*script.source.seeding(question.seed), f"first = {batch}"]
            if not adapter.takes_seed:
                lines.append(assignment("strategy", script.strategy))
            shift = adapter.takes_seed or adapter.holds_seed
            lines += [*script.source.seeding(question.seed + shift), f"second = {batch}"]
            lines.append("assert first == second, (first, second)")
            return script.program(lines, seeds_itself=True)
        if law == "inputs-unchanged":
            arrays = f"[{', '.join(script.arrays)}]"
            lines = [f"before = [array.copy() for array in {arrays}]", script.call()]
            return script.program([*lines, f"np.testing.assert_equal({arrays}, before)"])
        lines = [f"batch = {batch}"]
        if law == "utilities-agree" and evidence.is_pair:
            lines = [f"batch, utilities = {script.call()}", "batch = np.ravel(batch).tolist()"]
        return script.program([*lines, f"assert {evidence.assertion}, batch"])


def _arrays(call: Call) -> list[Any]:
    values = [*call.arguments, *call.keywords.values()]
    taught = [part for value in values if isinstance(value, Trained) for part in (value.X, value.y)]
    return [value for value in [*values, *taught] if isinstance(value, np.ndarray)]
