"""Questions as JSON data: generating them, making them smaller, and reading them back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Case
from learnlaws.oracle.engine.shrinking import subsets
from learnlaws.oracle.strategies.questions import Question
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.arguments import InputError, integer
from learnlaws.spec.generators.layouts import Dice
from learnlaws.support.seeds import SEED_LIMIT

MOST_ROWS = 10_000  # of a case that is read from a file

_LAYOUTS = ("spread", "spread", "pairs", "few sites", "few sites", "grid", "one site")
_STARTS = ("cold", "one class", "every class", "every class", "every class", "nearly done")
_OFFERS = ("unlabelled", "unlabelled", "indices", "rows")


@dataclass(frozen=True, kw_only=True)
class Scope:
    """What a strategy may fairly be asked."""

    classes: int
    cold_start: bool
    batches: bool
    candidates: bool
    rows: bool


def draw(
    scope: Scope, dice: Dice, *, narrow: bool = False, layouts: Sequence[str] = _LAYOUTS
) -> Case:
    """Pools with duplicates, cold starts, one class, and batches up to the whole pool.

    If `narrow`, the candidates are indices that leave out some unlabelled row, where they can.
    """
    rng = dice.rng()
    least = 2 if scope.cold_start else scope.classes + 1
    size = least + int(rng.integers(20, 40) if rng.random() < 0.08 else rng.integers(0, 11))
    labels = _labels(rng, size, scope)
    unlabelled = [row for row, label in enumerate(labels) if label is None]
    offer = rng.choice(_OFFERS) if scope.candidates else "unlabelled"
    offered = unlabelled
    if narrow:
        offer, count = "indices", int(rng.integers(1, max(2, len(unlabelled))))
        offered = rng.permutation(unlabelled)[:count].tolist()
    elif offer != "unlabelled":
        count = rng.choice([len(unlabelled), int(rng.integers(1, len(unlabelled) + 1))])
        offered = rng.permutation(unlabelled)[:count].tolist()
    sizes = [1, len(offered), len(offered), int(rng.integers(1, len(offered) + 1)), 2, 3]
    return {
        "X": _points(rng, size, layouts),
        "labels": labels,
        "candidates": None if offer == "unlabelled" else offered,
        "as_rows": bool(offer == "rows" and scope.rows),
        "batch_size": min(int(rng.choice(sizes)), len(offered)) if scope.batches else 1,
        "seed": int(rng.integers(100)),
    }


def _points(rng: np.random.Generator, size: int, layouts: Sequence[str]) -> Any:
    layout, dimensions = rng.choice(layouts), rng.choice([1, 1, 2, 2, 3])
    sites = {"pairs": (size + 1) // 2, "few sites": int(rng.integers(2, 5)), "one site": 1}
    count = sites.get(layout, size)
    reach, unit = (3, 1) if layout == "grid" else (64, 16)
    points = rng.integers(-reach, reach + 1, (count, dimensions)) / unit
    return points[rng.permutation(size) % count].tolist()


def _labels(rng: np.random.Generator, size: int, scope: Scope) -> list[int | None]:
    start = rng.choice(_STARTS) if scope.cold_start else rng.choice(_STARTS[2:])
    known: list[int] = []
    if start == "one class":
        known = [int(rng.integers(scope.classes))] * int(rng.integers(1, size // 2 + 1))
    elif start != "cold":
        more = size if start == "nearly done" else int(rng.integers(size // 3 + 1))
        known = [*range(scope.classes), *rng.integers(scope.classes, size=more).tolist()]
        known = known[: size - 1]
    labels = [*known, *[None] * (size - len(known))]
    return [labels[row] for row in rng.permutation(size)]


def simpler(case: Case, scope: Scope) -> Iterator[Case]:
    """Smaller cases within the scope, boldest first."""
    return (smaller for smaller in _reductions(case) if smaller != case and _fits(smaller, scope))


def _reductions(case: Case) -> Iterator[Case]:
    X, size = case["X"], len(case["X"])
    yield case | {"candidates": None, "as_rows": False}
    yield case | {"as_rows": False}
    for batch_size in (1, 2, case["batch_size"] - 1):
        yield case | {"batch_size": min(batch_size, case["batch_size"])}
    for kept in subsets(size):
        yield _keeping(case, kept)
    for kept in subsets(len(X[0])):
        yield case | {"X": [[row[axis] for axis in kept] for row in X]}
    values = sorted({value for row in X for value in row})
    yield case | {"X": [[float(values.index(value)) for value in row] for row in X]}
    yield case | {"seed": 0}


def _keeping(case: Case, rows: list[int]) -> Case:
    candidates = case["candidates"]
    if candidates is not None:
        candidates = [rows.index(row) for row in candidates if row in rows]
    kept = case | {name: [case[name][row] for row in rows] for name in ("X", "labels")}
    offered = kept["labels"].count(None) if candidates is None else len(candidates)
    return kept | {"candidates": candidates, "batch_size": min(case["batch_size"], offered)}


def _fits(case: Case, scope: Scope) -> bool:
    has_every_class = set(case["labels"]) >= set(range(scope.classes))
    is_question = len(case["X"]) >= 2 and len(case["X"][0]) >= 1 and case["batch_size"] >= 1
    return is_question and (scope.cold_start or has_every_class)


def question_of(case: Case) -> Question:
    labels = [UNLABELLED if label is None else label for label in case["labels"]]
    candidates = case.get("candidates")
    return Question(
        X=np.array(case["X"], dtype=float),
        labels=np.array(labels, dtype=np.intp),
        batch_size=case.get("batch_size", 1),
        candidates=None if candidates is None else np.array(candidates, dtype=np.intp),
        as_rows=case.get("as_rows", False),
        seed=case.get("seed", 0),
    )


def case_of(question: Question) -> Case:
    return {
        "X": question.X.tolist(),
        "labels": [None if label == UNLABELLED else label for label in question.labels.tolist()],
        "candidates": None if question.candidates is None else question.candidates.tolist(),
        "as_rows": question.as_rows,
        "batch_size": question.batch_size,
        "seed": question.seed,
    }


def validate(case: Case, classes: int) -> None:
    """Refuses a case from a file that is no fair question."""
    integer("the number of rows", len(case["X"]), at_least=1, at_most=MOST_ROWS)
    for label in case["labels"]:
        if label is not None:
            integer("a label", label, at_most=classes - 1)
    question = question_of(case)
    X, offered = question.X, question.offered.tolist()
    if X.ndim != 2 or not X.size or len(X) != len(question.labels) or not np.isfinite(X).all():
        raise InputError("X must be a table of finite numbers, with a label or null for each row")
    unlabelled = np.flatnonzero(question.labels == UNLABELLED).tolist()
    if len(set(offered)) < len(offered) or not set(offered) <= set(unlabelled):
        raise InputError("candidates must be distinct unlabelled rows")
    integer("batch_size", question.batch_size, at_least=1, at_most=len(offered))
    integer("seed", question.seed, at_most=SEED_LIMIT)
