"""Which learner, how it tests, and whether there are enough data: all from held-out losses."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from learnlaws.impl.estimates import Estimate
from learnlaws.impl.points import Floats
from learnlaws.practice.diagnosis.folds import FOLDS, Folds
from learnlaws.practice.diagnosis.learners import Learner
from learnlaws.spec.arguments import InputError

IMPROVING, LEVEL, UNCLEAR = "still improving", "levelled off", "cannot tell"
SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)
LEAST_SIZE = 8
NEGLIGIBLE = 0.05  # of the error of a constant prediction
REMOVALS, STABILITY_ROWS = 8, 500


@dataclass(frozen=True)
class Score:
    """A learner's mean error. `instability` is how far one row's removal moves a prediction."""

    name: str
    held_out: float
    training: float
    instability: float
    encoded: bool


@dataclass(frozen=True)
class Pair:
    """The held-out error of `second`, less that of `first`, which did at least as well."""

    first: str
    second: str
    difference: Estimate

    @property
    def differs(self) -> bool:
        return (self.difference.low or 0) > 0


@dataclass(frozen=True)
class Curve:
    """Held-out error against training rows, and the `gain` from half of them to all."""

    learner: str
    sizes: tuple[int, ...]
    errors: tuple[float, ...]
    gain: Estimate | None
    negligible: float
    verdict: str


def held_out_losses(learner: Learner, models: Sequence[Any], folds: Folds) -> Floats:
    losses = np.empty(len(learner.y))
    for model, (_, test) in zip(models, folds, strict=True):
        losses[test] = learner.losses(model, test)
    return losses


def training_error(learner: Learner, models: Sequence[Any], folds: Folds) -> float:
    """Each row counts once, as it does when held out, under the model of the fold before."""
    return float(held_out_losses(learner, [*models[1:], models[0]], folds).mean())


def instability(learner: Learner, folds: Folds) -> float:
    train, test = (rows[:STABILITY_ROWS] for rows in next(iter(folds)))
    whole = learner.predict(learner.fit(train), test)
    removed = np.random.default_rng(learner.seed).choice(len(train), REMOVALS)
    others = (learner.predict(learner.fit(np.delete(train, at)), test) for at in removed)
    return float(np.mean([learner.differ(whole, other) for other in others]))


def pairs(losses: Mapping[str, Floats], folds: Folds) -> tuple[Pair, ...]:
    ranked = list(combinations(sorted(losses, key=lambda name: losses[name].mean()), 2))
    return tuple(Pair(a, b, folds.interval(losses[b] - losses[a], len(ranked))) for a, b in ranked)


def curve(learner: Learner, losses: Floats, folds: Folds, by_constant: float) -> Curve:
    """`losses` are those with all the training rows."""
    size, found = len(losses) * (FOLDS - 1) / FOLDS, {}
    for share in (share for share in SHARES if share * size >= LEAST_SIZE):
        with suppress(InputError):  # too few rows for this learner
            models = [learner.fit(train[: round(share * len(train))]) for train, _ in folds]
            found[share] = held_out_losses(learner, models, folds)
    found[1] = losses
    gain = folds.interval(found[1 / 2] - losses) if 1 / 2 in found else None
    negligible, verdict = NEGLIGIBLE * by_constant, UNCLEAR
    if gain is not None and gain.low is not None and gain.high is not None:
        # Rows of a kind that the sample lacks could still gain: three in n, by the rule of three.
        unseen = 3 / gain.count if learner.has_classes else 0
        if max(gain.high, unseen) < negligible:
            verdict = LEVEL
        elif gain.low > 0:
            verdict = IMPROVING
    sizes = tuple(round(share * size) for share in found)
    errors = tuple(float(each.mean()) for each in found.values())
    return Curve(learner.name, sizes, errors, gain, negligible, verdict)
