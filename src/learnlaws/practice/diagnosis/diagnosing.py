"""`diagnose`: reads the table, fits the learners once for each fold, and puts each question."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.base import is_classifier
from sklearn.preprocessing import scale

from learnlaws.impl.points import Floats
from learnlaws.impl.practical.smoothness import NeighbourFeedback, neighbour_feedback
from learnlaws.practice.diagnosis import comparing
from learnlaws.practice.diagnosis.folds import Folds
from learnlaws.practice.diagnosis.learners import constant, defaults, read_models, users
from learnlaws.practice.diagnosis.outliers import Counterparts, Outliers
from learnlaws.practice.diagnosis.report import Diagnosis
from learnlaws.practice.diagnosis.results import Row, Suspect
from learnlaws.practice.tables import (
    CATEGORY,
    CLASSIFICATION,
    NUMBER,
    REGRESSION,
    Limits,
    Table,
    is_regressor,
)
from learnlaws.spec.arguments import InputError
from learnlaws.support.progress import progress_bar
from learnlaws.support.seeds import SEED_LIMIT, global_seed, read_seed

LIMITS = Limits(rows=50_000, columns=2000, cells=5 * 10**6)
NEIGHBOUR_ROWS, SUSPECTS = 4000, 10


def diagnose(
    X: Any, y: Any, *, learners: Any = None, task: str | None = None, seed: int = 0
) -> Diagnosis:
    """Ask of a small table: is it smooth, which rows are outliers, which learner, and is it enough?

    `y` holds the feedback, or names a column of the frame `X`. `learners` is a list of estimators,
    or a mapping from names to them. `task` is "classification" or "regression", and by default
    follows from the learners, or else from `y`.

    The default learners are a linear one, a kernel machine, neighbours and a forest. Errors are
    error rates or mean absolute errors, over five folds. Rows with equal features share a fold,
    unless there are fewer than 20 distinct rows. The limits are 50,000 rows, 2,000 columns and 5
    million cells, with a column for each category.
    """
    rng = np.random.default_rng(seed := read_seed(seed))
    models, state = {} if learners is None else read_models(learners), int(rng.integers(SEED_LIMIT))
    table = Table(X, y, _read_task(task, models), LIMITS)
    identifiers = _identifiers(table)
    kept = [at for at in range(table.frame.shape[1]) if at not in identifiers]
    points = _standardised(table, kept)
    folds = Folds(table.frame.iloc[:, kept], table.labels * table.has_classes, rng)
    ours = defaults(table, points, state)
    theirs = [users(name, model, table, state) for name, model in models.items()]
    compared = theirs or ours
    steps = len(ours) + len(theirs) + len(compared) + 2
    with (
        warnings.catch_warnings(action="ignore"),
        global_seed(state),
        progress_bar("questions", steps) as advance,
    ):
        fits = {}
        for learner in (*theirs, *ours):
            fits[id(learner)] = [learner.fit(train) for train, _ in folds]
            advance()
        losses, scores = {}, []
        for learner in compared:
            own = fits[id(learner)]
            losses[learner.name] = comparing.held_out_losses(learner, own, folds)
            score = comparing.Score(
                name=learner.name,
                held_out=float(losses[learner.name].mean()),
                training=comparing.training_error(learner, own, folds),
                instability=comparing.instability(learner, folds),
                encoded=learner.X is table.points and not table.is_plain,
            )
            scores.append(score)
            advance()
        counterparts = Counterparts(ours[-1], fits[id(ours[-1])], folds)
        outliers = Outliers(ours, [fits.pop(id(learner)) for learner in ours], folds)
        advance()
        plain = constant(table)
        by_constant = comparing.held_out_losses(
            plain, [plain.fit(t) for t, _ in folds], folds
        ).mean()
        leader = min(compared, key=lambda learner: losses[learner.name].mean())
        curve = comparing.curve(leader, losses[leader.name], folds, float(by_constant))
    suspicion = np.full(len(table.is_labelled), np.nan)
    suspicion[table.is_labelled] = outliers.inconsistency
    return Diagnosis(
        table=table.contents,
        index_name=str(table.frame.index.name or "row"),
        seed=seed,
        identifiers=tuple(table.contents.columns[at].name for at in identifiers),
        smoothness=_smoothness(table, points, rng),
        suspicion=suspicion,
        suspects=tuple(_suspects(table, outliers, counterparts)),
        scores=tuple(sorted(scores, key=lambda score: score.held_out)),
        constant_error=float(by_constant),
        pairs=comparing.pairs(losses, folds),
        duplicates=folds.duplicates,
        duplicates_grouped=folds.is_grouped,
        curve=curve,
    )


def _read_task(task: str | None, models: dict[str, Any]) -> str | None:
    tagged = [model for model in models.values() if hasattr(model, "__sklearn_tags__")]
    tasks = {REGRESSION for model in tagged if is_regressor(model)}
    tasks |= {CLASSIFICATION for model in tagged if is_classifier(model)}
    if len(tasks := tasks | ({task} if task else set())) > 1:
        raise InputError(
            f"learners and task must agree, and they are for {' and '.join(sorted(tasks))}"
        )
    return next(iter(tasks), None)


def _identifiers(table: Table) -> list[int]:
    """Columns of distinct names, or of distinct whole numbers too dense or even to be chance."""
    found = []
    for at, column in enumerate(table.contents.columns):
        if column.distinct == len(table.frame) and column.kind == NUMBER:
            values = np.sort(table.frame.iloc[:, at].to_numpy(float))
            is_dense = np.ptp(values) < 2 * len(table.is_labelled) or np.ptp(np.diff(values)) == 0
            found += [at] if is_dense and (values % 1 == 0).all() else []
        elif column.distinct == len(table.frame) and column.kind == CATEGORY:
            found.append(at)
    return found if set(table.sources) - set(found) else []  # there must be something left


def _standardised(table: Table, kept: list[int]) -> Floats:
    """Numbers get a unit variance. Indicators stay, so that a rare category is not far away."""
    points = table.points[:, np.isin(table.sources, kept)]
    is_indicator = np.isin(points, (0, 1)).all(axis=0)
    with warnings.catch_warnings(action="ignore"):
        return np.where(is_indicator, points, scale(points))


def _smoothness(table: Table, points: Floats, rng: np.random.Generator) -> NeighbourFeedback | None:
    rows = rng.permutation(len(points))[:NEIGHBOUR_ROWS]
    if len(np.unique(points[rows], axis=0)) < 3:
        return None
    seed = int(rng.integers(SEED_LIMIT))
    return neighbour_feedback(
        points[rows], table.labels[rows], task=table.task, standardise=False, seed=seed
    )


def _suspects(table: Table, outliers: Outliers, counterparts: Counterparts) -> Iterator[Suspect]:
    positions, classes = np.flatnonzero(table.is_labelled), list(table.contents.classes)

    def row(at: int) -> Row:
        feedback = classes[table.labels[at]] if classes else f"{table.labels[at]:.6g}"
        return Row(int(positions[at]), str(table.frame.index[at]), feedback)

    for at in np.argsort(-outliers.inconsistency, kind="stable")[:SUSPECTS]:
        shares = outliers.expected[at]
        expected = classes[shares.argmax()] if classes else f"{shares[0]:.4g}"
        others = tuple(map(row, counterparts.of(at)))
        yield Suspect(row(at), float(outliers.inconsistency[at]), expected, others)
