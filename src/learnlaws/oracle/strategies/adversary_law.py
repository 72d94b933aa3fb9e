"""The law of Algorithm 2, for people who implement it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from learnlaws.oracle.engine.law import Case, Crash, Law, Violation
from learnlaws.oracle.engine.source import Source
from learnlaws.oracle.strategies import cases
from learnlaws.oracle.strategies.adapter import Adapter
from learnlaws.oracle.strategies.asking import answer_to
from learnlaws.oracle.strategies.paper import on_states
from learnlaws.oracle.strategies.questions import Question
from learnlaws.oracle.strategies.snippets import Script
from learnlaws.spec.active.attack import choice, has_open_point
from learnlaws.spec.active.pool import UNLABELLED, written
from learnlaws.spec.generators.layouts import Dice


def adversary_law(adapter: Adapter, k: int) -> Law:
    def check(case: Case) -> None:
        question = cases.question_of(case)
        answer, allowed = answer_to(adapter, question), _allowed_rows(question, k)
        if len(answer.indices) != 1 or not set(answer.picks) & set(allowed):
            state = _line(question)[2]
            rule = "leftmost open" if has_open_point(state, k) else "furthest"
            indices = np.flatnonzero(np.isin(answer.rows, allowed)).tolist()
            points = question.X[answer.picks, 0].tolist()
            raise Violation(
                f"in the state {written(state)} it did not take the {rule} point",
                observed=f"x = {points}" if points else f"the indices {answer.indices}",
                allowed=f"one of {question.X[allowed, 0].tolist()}",
                detail=(answer.utilities is not None, indices),
            )

    def snippet(case: Case, violation: Violation) -> str:
        question = cases.question_of(case)
        if (function := on_states(adapter.strategy)) is not None:
            order, pool, state = _line(question)
            source, ranks = Source(), sorted(map(order.index, _allowed_rows(question, k)))
            arguments = f"{[*map(float, pool)]}, {written(state)!r}"
            call = f"{source.of(function)}({arguments})"
            return source.program([f"rank = {call}", f"assert rank in {ranks}, rank"])
        script = Script(adapter, question)
        if isinstance(violation, Crash):
            return script.crashing(violation)
        is_pair, indices = violation.detail
        batches = [[index] for index in indices]
        return script.program(
            [f"batch = {script.batch(is_pair)}", f"assert batch in {batches}, batch"]
        )

    scope = cases.Scope(classes=2, cold_start=True, batches=False, candidates=False, rows=False)
    return Law(
        id="adversary-choice",
        statement="The pick is the leftmost open point, or else one furthest from those labelled.",
        cases=lambda: partial(_line_case, k),
        check=check,
        snippet=snippet,
        count=300,
        main=True,
        simpler=lambda case: filter(_is_in_unit_interval, cases.simpler(case, scope)),
        validate=lambda case: cases.validate(case, classes=2),
    )


def _is_in_unit_interval(case: Case) -> bool:
    return all(0 <= row[0] <= 1 for row in case["X"])


def _line_case(k: int, dice: Dice) -> Case:
    """Shuffled points in [0, 1], on a grid or not, with runs of 1s of about the sealing length."""
    rng = dice.rng()
    seal, zeros = [1] * (k // 2 + 1), rng.choice([0, 0.1, 0.5])
    labels: list[int | None] = []
    for _ in range(rng.integers(0, 5)):
        labels += [None] * int(rng.integers(0, 5))
        inside = rng.integers(0, 2, rng.integers(0, 3)).tolist()
        run = [*seal, *inside, *seal] if rng.random() < 0.7 else seal[rng.integers(2) :]
        if run and rng.random() < zeros:
            run[rng.integers(len(run))] = 0
        labels += run
    labels += [None] * int(rng.integers(None not in labels, 5))
    size = len(labels)
    cells = 2 ** (size.bit_length() + int(rng.choice([0, 1, 6])))
    points = np.sort(rng.choice(cells + 1, size, replace=False)) / cells
    order = rng.permutation(size).tolist()
    line = {"X": points[order, None].tolist(), "labels": [labels[rank] for rank in order]}
    return line | {"candidates": None, "as_rows": False, "batch_size": 1, "seed": 0}


def _line(question: Question) -> tuple[list[int], list[Fraction], tuple[int, ...]]:
    order = np.argsort(question.X[:, 0], kind="stable")
    pool = [Fraction(point) for point in question.X[order, 0].tolist()]
    return order.tolist(), pool, tuple(question.labels[order].tolist())


def _allowed_rows(question: Question, k: int) -> list[int]:
    order, pool, state = _line(question)
    return sorted(order[rank] for rank in legal_ranks(pool, state, k))


def legal_ranks(pool: Sequence[Fraction], state: Sequence[int], k: int) -> list[int]:
    """The ranks that `may_choose` allows: the spec's own choice, and whatever ties with it."""
    first = choice(pool, state, k)
    if has_open_point(state, k):
        return [first]
    labelled = [point for point, label in zip(pool, state, strict=True) if label != UNLABELLED]
    room = [min((abs(point - other) for other in labelled), default=1) for point in pool]
    return [rank for rank in range(len(pool)) if room[rank] == room[first]]
