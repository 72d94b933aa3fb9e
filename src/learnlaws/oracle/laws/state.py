"""The laws that a model's past changes nothing: earlier queries, fits and copies, and its seed."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from learnlaws.oracle.engine.law import Inapplicable, Undecidable
from learnlaws.oracle.judges.faults import inconsistent
from learnlaws.oracle.laws.examiner import Examiner, saying
from learnlaws.oracle.laws.invariances import shuffled
from learnlaws.oracle.laws.law import Parts, an_object, law, with_salt
from learnlaws.oracle.laws.weights import WHOLE
from learnlaws.oracle.subjects import estimators
from learnlaws.oracle.subjects.data import moved, with_rows
from learnlaws.oracle.subjects.runs import COPIES
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.generators.layouts import Dice


@law(cases=15, draw=with_salt)
def batching(examiner: Examiner, data: Dataset, salt: int) -> None:
    """A query's answer does not depend on which others are asked with it, or before it."""
    order = shuffled(len(data.queries), salt)
    cuts = sorted({0, 1, min(2, len(order)), max(len(order) // 2, 1), len(order)})
    batches = [order[start:end] for start, end in pairwise(cuts)]
    with saying("asking in other batches changes the answers"):
        examiner.compare(examiner.run(data), examiner.run(data, batches=batches))


def _lookalike(examiner: Examiner, data: Dataset) -> Dataset:
    """Earlier data of the very same shape find the caches that are keyed on it."""
    stretched = (
        data
        if examiner.domain.coded and not examiner.contract.exact
        else moved(data, lambda x: x * 4)
    )
    return replace(stretched, y=data.y[::-1])


def _after_another(examiner: Examiner, dice: Dice) -> Parts:
    data = examiner.draw(dice)
    earlier = (
        _lookalike(examiner, data) if dice.turn % 2 == 0 else examiner.draw(dice, sizes=("small",))
    )
    if dice.turn % 4 == 2 and not WHOLE(examiner):
        earlier = replace(earlier, weights=[dice.one((1, 5, 1, 20)) for _ in earlier.y])
    return {"data": data, "earlier": earlier}


def _starting_cold(examiner: Examiner) -> str | None:
    return "it is told to start warm" if any(examiner.subject.named("warm_start")) else None


@law(cases=16, draw=_after_another, needs=[an_object, _starting_cold])
def refit(examiner: Examiner, data: Dataset, earlier: Dataset) -> None:
    """Fitting a used model again gives what a fresh fit gives."""
    with saying("an earlier fit changes the answers"):
        examiner.compare(examiner.run(data), examiner.run(data, earlier=earlier))


def _a_seed(examiner: Examiner) -> str | None:
    return None if examiner.subject.settings(0) else "the subject takes no random_state or seed"


def _seeded(examiner: Examiner, dice: Dice) -> Parts:
    return {"data": examiner.draw(dice), "seed": dice.in_turn((0, 1, 42, 1))}


@law(cases=12, draw=_seeded, needs=[_a_seed], general=True)
def seed_honoured(examiner: Examiner, data: Dataset, seed: int) -> None:
    """The same seed gives the same answers, whatever the global generators hold."""
    first = examiner.run(data) if seed == 1 else examiner.run(data, seed=seed)
    second = examiner.run(data, seed=seed, global_seed=1)
    if cells := examiner.comparison(first, second, rough=False).differences():
        with saying("two fits with the same seed differ"):
            raise inconsistent(first, second, cells[0][0], examiner.contract.slack(first))


def _copies(examiner: Examiner) -> list[str]:
    """A class that cannot be pickled even unfitted, such as a local one, is only copied."""
    model, ways = examiner.subject.original, ["deepcopy"]
    try:
        COPIES["pickle"](model)
        ways.insert(0, "pickle")
    except Exception:
        pass
    return ways + ["clone"] * hasattr(model, "get_params")


def _copied(examiner: Examiner, dice: Dice) -> Parts:
    return {"data": examiner.draw(dice), "way": dice.in_turn(_copies(examiner))}


@law(cases=15, least=3, draw=_copied, needs=[an_object], general=True)
def persistence(examiner: Examiner, data: Dataset, way: str) -> None:
    """A model that is pickled or copied after the fit, or cloned before it, answers as it does."""
    with saying(f"{way} changes the answers"):
        examiner.compare(examiner.run(data), examiner.run(data, copy=way))


def _increments(examiner: Examiner) -> list[str]:
    """The ways of fitting in steps that must end where one fit does."""
    model, own = examiner.subject.original, examiner.subject.parameters
    ways = []
    if "warm_start" in own and isinstance(own.get("n_estimators"), int) and own["n_estimators"] > 1:
        ways.append("more members")
    if hasattr(model, "partial_fit") or ("warm_start" in own and "tol" in own and not ways):
        if examiner.is_random or examiner.follows_row_order:
            return ways
        if hasattr(model, "partial_fit"):
            ways.append("partial_fit")
        elif "learning_rate" not in own:  # a solver, and no fixed number of steps
            ways.append("a warm start")
    return ways


def _increments_owed(examiner: Examiner) -> str | None:
    if _increments(examiner):
        return None
    if hasattr(examiner.subject.original, "partial_fit"):
        return "its answers depend on the order of the rows, so partial_fit need not equal fit"
    return "the subject has no partial_fit, and no warm start that must equal a cold one"


def _in_steps(examiner: Examiner, dice: Dice) -> Parts:
    data, way = examiner.draw(dice, sizes=("medium",)), dice.in_turn(_increments(examiner))
    if way != "partial_fit":
        return {"data": data, "way": way, "salt": 0}
    key: Any = dice.in_turn((data.y, data.X, [0] * len(data.y)))  # so that the batches are unlike
    data = with_rows(data, sorted(range(len(data.y)), key=key.__getitem__))
    if (
        dice.turn % 4 == 3
        and "sample_weight" in estimators.signature(examiner.subject.original.partial_fit)
        and not WHOLE(examiner)
    ):
        data = replace(data, weights=[dice.one((1, 2, 5)) for _ in data.y])
    return {"data": data, "way": way, "salt": dice.below(1000)}


@law(cases=24, draw=_in_steps, needs=[an_object, _increments_owed], general=True)
def incremental(examiner: Examiner, data: Dataset, way: str, salt: int) -> None:
    """Fitting in steps, by `partial_fit` or from a warm start, ends where one fit does."""
    whole, rows = examiner.run(data), len(data.y)
    steps: dict[str, Any] = {"settings": {"warm_start": True}}
    if way == "partial_fit":
        if examiner.comparison(whole, examiner.run(data, cuts=(0, rows)), rough=True).differences():
            raise Inapplicable("one partial_fit on all of the rows is not meant to be a whole fit")
        cuts = [2 * place for place in shuffled(rows // 2, salt)[: 1 + salt % 3]]
        steps = {"cuts": sorted({0, *cuts, rows})}
    elif way == "more members":
        members = examiner.subject.parameters["n_estimators"]
        steps["settings"]["n_estimators"] = members // 2
        steps |= {"earlier": data, "later_settings": {"n_estimators": members}}
    elif way == "a warm start":
        steps["earlier"] = replace(data, y=data.y[::-1])
    else:
        raise Undecidable(f"{way!r} is no way of fitting in steps")
    with saying(f"fitting in steps, by {way}, changes the answers"):
        examiner.compare(whole, examiner.run(data, **steps), rough=True)
