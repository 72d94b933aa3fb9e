"""The laws of sample weights, and of a target that never varies."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import cycle, groupby
from typing import Any

from learnlaws.oracle.engine.law import Undecidable
from learnlaws.oracle.judges import faults
from learnlaws.oracle.laws.examiner import UNCONVERGED, Examiner, saying
from learnlaws.oracle.laws.forms import LABEL_FORMS, clusters
from learnlaws.oracle.laws.law import Need, Parts, law, refused
from learnlaws.oracle.laws.probing import TWO
from learnlaws.oracle.subjects.data import (
    classes_of,
    has_whole_weights,
    live_rows,
    unweighted,
    weights_of,
    with_rows,
)
from learnlaws.oracle.subjects.estimators import unweighted_steps
from learnlaws.oracle.subjects.runs import Run
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.generators.layouts import Dice


def taking(*pattern: float) -> Need:
    """The need for a subject that takes weights such as these."""

    def need(examiner: Examiner) -> str | None:
        def probe(dice: Dice) -> Dataset:
            data = examiner.small(dice)
            twice = with_rows(data, [*range(len(data.y))] * 2)
            return replace(twice, weights=[weight for weight in pattern for _ in data.y])

        if not examiner.subject.weighted:
            return "the subject takes no sample_weight"
        refusal = examiner.refusal(f"weights {pattern}", probe)
        return refusal and f"the subject refuses such weights ({refusal[:70]})"

    return need


WHOLE, ZEROS, FRACTIONS = taking(1, 2), taking(1, 0), taking(1, 0.5)


def _owing_repetition(examiner: Examiner) -> str | None:
    """Only a learner for which rows are no more than mass owes weights and copies one answer."""
    subject = examiner.subject
    if examiner.contract.exact:
        return None
    if steps := unweighted_steps(subject.original):
        return f"its step {type(steps[0]).__name__} is given no weights"
    if subject.named("cv"):
        return "it cross-validates, and copies of a row would fall in different folds"
    is_online = hasattr(subject.original, "partial_fit")
    if examiner.follows_row_order and (is_online or not examiner.is_random):
        return "it takes the rows one after another, so a weight is no copy"
    return None


def _weighted(examiner: Examiner, dice: Dice) -> Parts | None:
    kind = dice.in_turn(("large", "whole", "fractions", "large", "whole", "one class"))
    # A solver that large weights unsettle stops unwarned most often when it has few unknowns.
    width = examiner.domain.features or examiner.fewest_features
    few: dict[str, Any] = {"sizes": ("small",), "max_features": width}
    if examiner.contract.classifies:
        few["classes"] = TWO
    data = examiner.draw(dice, **few if kind == "large" and dice.turn % 12 != 3 else {})
    options = {"large": (1, 1, 50, 20), "fractions": (1, 0.5, 1.5, 0.25, 2.75)}.get(
        kind, (1, 2, 1, 3, 5)
    )
    weights: list[Any] = [dice.one(options) for _ in data.y]
    if kind == "large":
        heavy = [dice.below(len(data.y)) for _ in range(4)]
        weights = [w if row in heavy or len(weights) < 9 else 1 for row, w in enumerate(weights)]
        weights[heavy[0]] = 50
    if kind == "one class":
        weights = [4 if y <= data.y[0] else 1 for y in data.y]
    data = replace(data, weights=weights)
    is_fair = examiner.contract.admits(data) and not (kind == "fractions" and FRACTIONS(examiner))
    return {"data": data} if is_fair else None


@law(cases=30, least=3, draw=_weighted, needs=[WHOLE, _owing_repetition])
def weights(examiner: Examiner, data: Dataset) -> None:
    """A row of whole weight w counts as w copies of it, and a weight may be split among copies.

    For subjects with `sample_weight`, at weights of up to 50. Weights go to a `fit` that takes
    `**kwargs`, and to each step of a pipeline that takes them, by metadata routing if a part asks.

    With no spec, this is not asked of a subject that takes its rows one after another, that
    cross-validates, or that has a step which takes no weights. A random subject, such as a
    bootstrap, gets equally many rows in both runs: each repeats some rows and weights the others.
    """
    is_whole = has_whole_weights(data)
    split = [row for row, weight in enumerate(weights_of(data)) if is_whole or weight % 1]
    first, second = _split(data, split), data
    if _may_resample(examiner):
        by_weight = sorted(split, key=weights_of(data).__getitem__)
        alike = (list(rows) for _, rows in groupby(by_weight, weights_of(data).__getitem__))
        pairs = [pair for rows in alike for pair in zip(rows[::2], rows[1::2], strict=False)]
        first, second = (_split(data, [pair[side] for pair in pairs]) for side in (0, 1))
    change = "splitting a row's weight between two copies of it"
    if is_whole:
        change = "weighting rows in place of repeating them"
    with saying(f"{change} changes the answers"):
        examiner.compare(examiner.run(first), examiner.run(second), rough=True)


def _may_resample(examiner: Examiner) -> bool:
    """A bootstrap may draw as many rows as it is given, so both runs must then have as many."""
    return not examiner.contract.exact and examiner.is_random


def _split(data: Dataset, rows: Collection[int]) -> Dataset:
    """These rows become copies: of weight 1 if theirs is whole, and otherwise two unequal ones."""
    parts = [
        (row, part)
        for row, w in enumerate(weights_of(data))
        for part in ([w] if row not in rows else [w / 4, 3 * w / 4] if w % 1 else [1] * int(w))
    ]
    weights = [part for _, part in parts]
    copies = with_rows(data, [row for row, _ in parts])
    return replace(copies, weights=None if set(weights) == {1} else weights)


def _with_zeros(examiner: Examiner, dice: Dice) -> Parts | None:
    kind = dice.in_turn(("some", "class", "outliers", "side", "most", "ends"))
    general = examiner.general
    if (
        kind == "class"
        and examiner.contract.classifies
        and examiner.classes[-1] > 2
        and not general.domain.coded
    ):
        data = clusters(general, dice)
        absent = classes_of(data)[dice.turn // 6 % 3]
        return {"data": replace(data, weights=[int(y != absent) for y in data.y]), "general": True}
    if examiner.contract.exact:
        return {"data": examiner.draw(dice, weights=("zeros",))}
    data = examiner.draw(dice)
    rows, middle = range(len(data.y)), sorted(row[0] for row in data.X)[len(data.y) // 2]
    dead = {
        "side": [row for row in rows if data.X[row][0] > middle],
        "most": [row for row in rows if not dice.one_in(4)],
        "ends": [0, rows[-1]],
    }.get(kind) or [row for row in rows if dice.one_in(3)]
    weights = [dice.one((1, 1, 1, 2)) if kind == "some" else 1 for _ in rows]
    for row in dead:  # every class keeps enough rows to have a spread
        fellows = sum(
            w > 0
            for w, y in zip(weights, data.y, strict=True)
            if y == data.y[row] or not examiner.contract.classifies
        )
        if fellows > len(data.X[0]) + 1 and sum(map(bool, weights)) > examiner.min_rows:
            weights[row] = 0
    data = replace(data, weights=weights, queries=data.queries + [data.X[row] for row in dead[:8]])
    if kind == "outliers" and not examiner.domain.coded:
        X = [
            row if w else [round(4 * x, 4) for x in row]
            for row, w in zip(data.X, weights, strict=True)
        ]
        data = replace(data, X=X)
    return {"data": data} if 0 in weights else None


def _no_step_reads_targets(examiner: Examiner) -> str | None:
    """The tags of a feature selector or a column transformer do not say, so the steps are tried."""
    subject = examiner.subject
    if not unweighted_steps(subject.original):
        return None
    data = examiner.small(Dice.of("probe", 0))
    try:
        subject.call("fit", lambda: subject.fresh({})[:-1].fit(subject.table(data, data.X), None))
    except Exception:
        return "its earlier steps read the targets, and not all of them are given weights"
    return None


def _how_much_is_owed(examiner: Examiner) -> str:
    reason = _owing_repetition(examiner)
    return f"only that such rows' targets have no say, since {reason}" if reason else ""


@law(
    cases=30,
    least=3,
    draw=_with_zeros,
    needs=[ZEROS, _no_step_reads_targets],
    remark=_how_much_is_owed,
)
def zero_weights(examiner: Examiner, data: Dataset) -> None:
    """A row of weight 0 counts as deleted.

    The rows are scattered ones, outliers, one side of the data or a whole class. For a random
    subject they are replaced, and not deleted. A subject that is excused from `weights` must only
    give their targets no say, unless it is a pipeline whose earlier steps need targets.
    """
    if examiner.contract.classifies and classes_of(data) != classes_of(data, live=True):
        return _require_absent(examiner.run(data, ["predictions"]))
    live = with_rows(data, live_rows(data))
    other, change = (
        live if set(weights_of(live)) != {1} else unweighted(live),
        "a weight of 0 in place of deleting the row",
    )
    if _owing_repetition(examiner):
        dead = [row for row, weight in enumerate(weights_of(data)) if not weight]
        swapped = dict(zip(dead, dead[1:] + dead[:1], strict=True))
        other = replace(data, y=[data.y[swapped.get(row, row)] for row in range(len(data.y))])
        change = "exchanging the targets of rows of weight 0"
    elif _may_resample(examiner):
        stand_ins = cycle(live_rows(data))
        rows = [row if weight else next(stand_ins) for row, weight in enumerate(weights_of(data))]
        other = replace(with_rows(data, rows), weights=data.weights)
        change = "replacing the rows of weight 0"
    with saying(f"{change} changes the answers"):
        return examiner.compare(examiner.run(other), examiner.run(data), rough=True)


def _require_absent(run: Run) -> None:
    """Fewer classes may mean another objective, so only the predicted classes are held."""
    live, points = classes_of(run.data, live=True), [run.data.X[row] for row in live_rows(run.data)]
    for query, answer in run.answers.items():
        if run.data.queries[query] in points and answer.prediction not in live:
            if run.unconverged:
                raise Undecidable(UNCONVERGED)
            problem = "a class whose rows all have weight 0 is predicted"
            test, allowed = f"assert {{0}} in {faults.literal(live)}, {{0}}", faults.either(live)
            fault = faults.wrong_output(
                run, query, "predictions", problem, allowed=allowed, test=test
            )
            fault.kind = problem
            raise fault


def _constant(examiner: Examiner, dice: Dice) -> Parts:
    data = examiner.draw(dice)
    if examiner.contract.classifies:
        is_free = examiner.plain_labels == "indices" and "integers" in LABEL_FORMS.accepted(
            examiner
        )
        value = 7 if is_free and dice.one_in(2) else min(data.y)
    else:
        value = dice.one(
            (100.0, 0.1, 500.0) if examiner.domain.positive_targets else (100.0, 0.0, -500.0, 0.1)
        )
    data = replace(data, y=[value] * len(data.y))
    if dice.turn % 2 and not ZEROS(examiner):
        live = [dice.below(len(data.y)) for _ in range(1 + dice.turn // 2 % 3)]
        data = replace(data, weights=[int(row in live) for row in range(len(data.y))])
    if examiner.is_auxiliary:  # away from the rows, the contract has the say
        data = replace(data, queries=[data.X[row] for row in live_rows(data)][:6])
    return {"data": data}


def _one_class(examiner: Examiner) -> str | None:
    if not examiner.contract.classifies:
        return None
    probe = partial(examiner.small, classes=range(1, 2))
    return refused({"one class": examiner.refusal("one class", probe)})


@law(cases=16, least=4, draw=_constant, needs=[_one_class], general=True)
def constant_target(examiner: Examiner, data: Dataset) -> None:
    """With one class, or one value of the target, the answers are that one, on every seed.

    That holds however few rows have weight. A regressor that draws its answers towards zero only
    has to keep them finite.
    """
    if len(set(data.y)) > 1:
        raise Undecidable("the target is not constant")
    run, value = examiner.run(data, ["predictions"]), data.y[0]
    examiner.judge(run)
    if examiner.contract.classifies or abs(value) < 100 or run.unconverged:
        return
    points, slack = [data.X[row] for row in live_rows(data)], abs(value) / 20
    for query, answer in run.answers.items():
        is_determined = data.queries[query] in points or len(points) > len(data.X[0]) + 1
        if is_determined and abs(answer.prediction - value) > slack and examiner.follows_the_level:
            raise faults.wrong_value(run, query, [value], slack)
