"""The laws that say which changes to the rows must change nothing.

With no spec they are only observed, which fails nobody, until `AnyLearner(invariant=...)` declares
them. One that is not observed is skipped. An exact contract demands those that its spec has.
"""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from learnlaws.oracle.engine.law import Crash, Hang, Inapplicable, Undecidable, Violation
from learnlaws.oracle.judges.faults import IllConditioned
from learnlaws.oracle.laws import answers
from learnlaws.oracle.laws.examiner import Examiner, saying
from learnlaws.oracle.laws.law import Parts, law, with_salt
from learnlaws.oracle.subjects.data import moved, with_features, with_rows
from learnlaws.spec.generators.dataset import Dataset, power_of_two_in
from learnlaws.spec.generators.layouts import Dice

GLANCE = 7
"""Rounds that are enough for an observation, which fails nobody."""


def shuffled(size: int, salt: int) -> list[int]:
    order = Random(salt).sample(range(size), size)
    return order[::-1] if order == sorted(order) else order


def _is_demanded(examiner: Examiner, name: str) -> bool:
    return examiner.contract.exact or name in examiner.contract.symmetries


def _invariance(
    name: str, draw: Callable[[Examiner, Dice], Parts], *, of_any_spec: bool = False
) -> dict[str, Any]:
    def drawn(examiner: Examiner, dice: Dice) -> Parts | None:
        is_enough = dice.turn >= 4 * examiner.share and not _is_demanded(examiner, name)
        return None if is_enough else draw(examiner, dice)

    def measurements(examiner: Examiner) -> str | None:
        is_fixed = examiner.domain.coded or (name == "feature-order" and examiner.domain.names)
        is_bound = name != "row-order" and not examiner.contract.exact and is_fixed
        return "the subject's columns have meanings of their own" if is_bound else None

    return {
        "cases": 15,
        "draw": drawn,
        "needs": [measurements],
        "when": lambda contract, _: (
            of_any_spec or not contract.exact or name in contract.symmetries
        ),
        "remark": lambda examiner: "" if _is_demanded(examiner, name) else "observed, not demanded",
    }


def _unchanged(examiner: Examiner, name: str, data: Dataset, changed: Dataset, change: str) -> None:
    kept = {"row-order": ["rows"], "feature-order": ["features"]}.get(name, [])
    usual = examiner.run(data)
    if _is_demanded(examiner, name):
        with saying(f"{change} changes the answers"):
            return examiner.compare(usual, examiner.run(changed), rough=True, kept=kept)
    try:
        with examiner.hurried(GLANCE):
            return examiner.compare(usual, examiner.run(changed), rough=True, kept=kept)
    except Hang:
        raise
    except Violation as violation:
        effect = "makes it raise" if isinstance(violation, Crash) else "changes the answers"
        advice = f"declare invariant=[{name!r}] to demand that it does not"
        raise Inapplicable(f"observed: {change} {effect}; {advice}") from None


@law(**_invariance("row-order", with_salt, of_any_spec=True))
def row_order(examiner: Examiner, data: Dataset, salt: int) -> None:
    """The order of the training rows changes nothing, legal ties aside."""
    changed = with_rows(data, shuffled(len(data.y), salt))
    _unchanged(examiner, "row-order", data, changed, "reordering the rows")


@law(**_invariance("feature-order", with_salt, of_any_spec=True))
def feature_order(examiner: Examiner, data: Dataset, salt: int) -> None:
    """The order of the features changes nothing, legal ties aside."""
    changed = with_features(data, shuffled(len(data.X[0]), salt))
    _unchanged(examiner, "feature-order", data, changed, "reordering the features")


def _shifted(examiner: Examiner, dice: Dice) -> Parts:
    contract, data = examiner.contract, examiner.draw(dice)
    if not contract.exact:
        return {
            "data": data,
            "shift": dice.in_turn((8, 32, 2) if examiner.domain.positive else (8, -32, -2)),
        }
    if "whole-cells" in contract.symmetries:
        return {"data": data, "shift": contract.reach * dice.one((1, -1, 3, -4))}
    return {"data": data, "shift": power_of_two_in(contract.reach) * dice.one((1, -1, 3, -4, 0.5))}


@law(**_invariance("translation", _shifted))
def translation(examiner: Examiner, data: Dataset, shift: float) -> None:
    """Moving rows and queries together changes nothing, legal ties aside.

    A histogram moves by whole cells.
    """
    changed = moved(
        data, lambda x: round(x + shift, 12) if not examiner.contract.exact else x + shift
    )
    if not examiner.contract.exact and "deviations" in examiner.outputs:
        runs = examiner.run(data), examiner.run(changed)
        if not examiner.comparison(*runs, rough=False, outputs=["predictions"]).differences():
            with saying(f"adding {shift:g} keeps the predictions, but not their deviations"):
                examiner.compare(*runs, rough=True, outputs=["deviations"])
    _unchanged(examiner, "translation", data, changed, f"adding {shift:g}")


def _scaled(examiner: Examiner, dice: Dice) -> Parts:
    factors = (2, 0.5, 16, 1 / 16, 256) if examiner.contract.exact else (1 / 16, 4, 1 / 256)
    return {"data": examiner.draw(dice), "factor": dice.in_turn(factors)}


@law(**_invariance("scaling", _scaled))
def scaling(examiner: Examiner, data: Dataset, factor: float) -> None:
    """Scaling rows and queries together changes nothing, legal ties aside."""
    _unchanged(
        examiner, "scaling", data, moved(data, lambda x: x * factor), f"scaling by {factor:g}"
    )


def _extreme(name: str, draw: Callable[[Examiner, Dice], Parts | None]) -> dict[str, Any]:
    return {
        "cases": 15,
        "draw": draw,
        "extreme": True,
        "when": lambda contract, _: name in contract.symmetries,
    }


def _still_right(examiner: Examiner, data: Dataset, extreme: Dataset, change: str) -> None:
    try:
        with saying(change):
            try:
                examiner.judge(examiner.run(extreme))
            except IllConditioned as doubt:
                raise doubt.fault from None
    except Hang:
        raise
    except Violation:
        if answers.breaks(lambda examiner, data: examiner.holds(data), examiner, data):
            raise Undecidable("the subject is wrong on well-scaled input too") from None
        raise


def _far_off(examiner: Examiner, dice: Dice) -> Parts:
    data, unit = examiner.draw(dice), power_of_two_in(examiner.contract.reach)
    return {"data": data, "shift": unit * dice.one((1, -1)) * 2.0 ** dice.in_turn((34, 31, 27))}


@law(**_extreme("large-offset", _far_off))
def large_offset(examiner: Examiner, data: Dataset, shift: float) -> None:
    """The answers stay right far from the origin, as with timestamps.

    The offset is 2²⁷ to 2³⁴. For exact contracts that demand `translation`.
    """
    _still_right(examiner, data, moved(data, lambda x: x + shift), f"after adding {shift:.3g}")


def _in_other_units(examiner: Examiner, dice: Dice) -> Parts:
    return {"data": examiner.draw(dice), "factor": dice.in_turn((2.0**-30, 2.0**40))}


@law(**_extreme("extreme-scale", _in_other_units))
def extreme_scale(examiner: Examiner, data: Dataset, factor: float) -> None:
    """The answers stay right in very small and very large units.

    The factor is 2⁻³⁰ or 2⁴⁰. For exact contracts that demand `scaling`.
    """
    _still_right(
        examiner, data, moved(data, lambda x: x * factor), f"after scaling by {factor:.3g}"
    )


def _on_a_line(examiner: Examiner, dice: Dice) -> Parts:
    data = examiner.draw(dice, max_features=examiner.domain.features or 1)
    return {"data": data, "salt": dice.below(1000)}


@law(**_extreme("close-calls", _on_a_line))
def close_calls(examiner: Examiner, data: Dataset, salt: int) -> None:
    """The answers stay right when a tie or a boundary is missed by one part in a billion.

    For k-NN, radii, histograms, the box kernel, isotonic regression and Gaussian processes.
    """
    dice, hair = Random(salt), power_of_two_in(examiner.contract.reach) / 2**30
    nudged = [[x + dice.choice((-hair, hair)) for x in row] for row in data.X]
    _still_right(examiner, data, replace(data, X=nudged), f"after moving rows by {hair:.1g}")


def _with_two_features(examiner: Examiner, dice: Dice) -> Parts | None:
    data = examiner.draw(dice, sizes=("medium",), min_features=examiner.domain.features or 2)
    return {"data": data, "slope": dice.in_turn((1, 0))} if len(data.X[0]) > 1 else None


@law(**_extreme("ill-conditioned", _with_two_features))
def ill_conditioned(examiner: Examiner, data: Dataset, slope: float) -> None:
    """The answers stay right when a feature is nearly a copy of another, or far narrower.

    It is within 2⁻²⁵ of the other feature, or of 0. For least squares, discriminants and convex
    objectives.
    """
    X, queries = (
        [[*row[:-1], slope * row[0] + row[-1] / 2**25] for row in rows]
        for rows in (data.X, data.queries)
    )
    change = f"with the last feature within {2**-25:.0g} units of {'the first' if slope else 0}"
    _still_right(examiner, data, replace(data, X=X, queries=queries), change)
