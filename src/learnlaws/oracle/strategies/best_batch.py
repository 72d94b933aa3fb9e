"""Holds a batch to a formula. A judge says what is allowed, or gives None for a best batch.

A batch is given as places among the candidates.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from learnlaws.oracle.engine.law import Undecidable
from learnlaws.oracle.strategies.adapter import Adapter
from learnlaws.oracle.strategies.asking import consult
from learnlaws.oracle.strategies.questions import Question
from learnlaws.spec.active import selection
from learnlaws.spec.enclosure import Enclosure

Judge: TypeAlias = Callable[[Adapter, Question, list[int]], str | None]

SLACK = 1e-6
"""Wide enough for float32, and for the small constant that is often added inside a logarithm."""


def by_probabilities(score: Callable[[Any], Any]) -> Judge:
    def scores(model: Any, points: Any) -> list[Any]:
        return list(map(score, np.asarray(model.predict_proba(points), dtype=float).clip(0, 1)))

    return partial(_by_scores, scores)


def by_votes() -> Judge:
    def scores(committee: Any, points: Any) -> list[Any]:
        """A member whose classes tie may vote at random, so the score is then left open."""
        members, tied = list(committee), np.zeros(len(points), dtype=bool)
        for member in members:
            if hasattr(getattr(member, "estimator", member), "predict_proba"):
                shares = member.predict_proba(points)
                tied |= (shares >= shares.max(axis=1, keepdims=True) - SLACK).sum(axis=1) > 1
        votes = np.column_stack([member.predict(points) for member in members]).tolist()
        unknown = Enclosure(Fraction(0), Fraction(len(members)))
        return [unknown if tied[i] else selection.vote_entropy(row) for i, row in enumerate(votes)]

    return partial(_by_scores, scores)


def by_distance(metric: str) -> Judge:
    def judge(_: Adapter, question: Question, batch: list[int]) -> str | None:
        labelled, candidates = question.X[question.labelled], question.X[question.offered]
        if selection.is_furthest_first(labelled, candidates, batch, metric):
            return None
        return "picks that are, in some order, each the furthest from the labelled and earlier ones"

    return judge


def _by_scores(
    read: Callable[[Any, Any], list[Any]], adapter: Adapter, question: Question, batch: list[int]
) -> str | None:
    scores = consult(adapter, question, read)
    if selection.is_top(scores, batch, SLACK):
        if all(selection.is_top(scores, [place], SLACK) for place in range(len(scores))):
            raise Undecidable("all the candidates tie")
        return None
    if list(map(float, scores)) != list(map(float, consult(adapter, question, read))):
        raise Undecidable("the model's outputs change from one fit to the next")
    listed = ", ".join(
        f"{row}: {float(score):.7g}"
        for row, score in zip(question.offered, scores, strict=True)
        if getattr(score, "width", 0) < SLACK
    )
    return f"the rows with the highest of the scores {{{listed}}}"
