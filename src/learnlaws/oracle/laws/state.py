"""The laws that a model's past changes nothing: earlier queries, fits and copies, and its seed."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from learnlaws.oracle.engine.law import Undecidable, Violation
from learnlaws.oracle.judges.faults import inconsistent, literal
from learnlaws.oracle.laws.examiner import Examiner, saying
from learnlaws.oracle.laws.invariances import shuffled
from learnlaws.oracle.laws.law import Parts, an_object, law, unless_approximate, with_salt
from learnlaws.oracle.laws.weights import WHOLE
from learnlaws.oracle.subjects import estimators
from learnlaws.oracle.subjects.data import moved, with_rows
from learnlaws.oracle.subjects.runs import COPIES, Evidence, Run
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
    """The same seed gives the same answers, whatever the global generators hold.

    For objects with a `random_state` or `seed`.
    """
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
    resumed = ["resuming"] * ("pickle" in ways and hasattr(model, "partial_fit"))
    return ways + ["clone"] * hasattr(model, "get_params") + resumed


def _copied(examiner: Examiner, dice: Dice) -> Parts:
    return {"data": examiner.draw(dice), "way": dice.in_turn(_copies(examiner))}


@law(cases=15, least=4, draw=_copied, needs=[an_object], general=True)
def persistence(examiner: Examiner, data: Dataset, way: str) -> None:
    """A model that is pickled or copied after the fit, or cloned before it, answers as it does.

    So does one that is pickled between two calls of `partial_fit`.
    """
    if way != "resuming":
        with saying(f"{way} changes the answers"):
            runs = examiner.run(data), examiner.run(data, copy=way)
            return examiner.compare(*runs, paired=way != "clone")
    cuts = 0, len(data.y) // 2, len(data.y)
    with saying("pickling between two calls of partial_fit changes the answers"):
        runs = examiner.run(data, cuts=cuts), examiner.run(data, cuts=cuts, copy="pickle")
        return examiner.compare(*runs, paired=True)


def _parameters(examiner: Examiner) -> str | None:
    has_them = all(hasattr(examiner.subject.original, f"{verb}_params") for verb in ("get", "set"))
    return None if has_them else "the subject has no get_params and set_params"


def _with_a_setting(examiner: Examiner, dice: Dice) -> Parts:
    """Few rows tempt a learner to lower a parameter."""
    names = [name for name, value in examiner.subject.parameters.items() if _may_shrink(value)]
    if dice.turn % 2 == 0 or not names:
        data = examiner.draw(dice)
        few = replace(with_rows(data, range(3)), queries=data.X[:3])
        return {"data": few if dice.turn == 0 and isinstance(examiner.attempt(few), Run) else data}
    return {"data": examiner.draw(dice), "way": names[dice.turn // 2 % len(names)]}


def _may_shrink(value: Any) -> bool:
    return type(value) is float and 0.01 <= value < 1000


@law(cases=20, least=4, draw=_with_a_setting, needs=[_parameters], general=True)
def parameters(examiner: Examiner, data: Dataset, way: str = "") -> None:
    """A fit leaves the parameters as they were, and `set_params` acts as the constructor does."""
    subject = examiner.subject
    if _may_shrink(subject.parameters.get(way)):
        settings = {way: subject.parameters[way] * 0.75}
        with saying(f"setting {way} in place of passing it to the constructor changes the answers"):
            made = examiner.run(data, settings=settings)
            return examiner.compare(examiner.run(data, settings=settings, copy="clone"), made)
    run = examiner.run(data, ["predictions"])
    after = estimators.parameters_of(run.model)
    for name, value in (subject.parameters | subject.settings(run.steps.seed)).items():
        if type(value) in (bool, int, float, str) and repr(after.get(name)) != repr(value):
            read = f"model.get_params()[{name!r}]"
            raise Violation(
                f"the fit changed the parameter {name}",
                observed=repr(after.get(name))[:300],
                allowed=repr(value),
                detail=Evidence([run], f"assert {read} == {literal(value)}, {read}"),
            )
    return None


def _increments(examiner: Examiner) -> list[str]:
    """The ways of fitting in steps that must change nothing."""
    model, own = examiner.subject.original, examiner.subject.parameters
    ways = []
    if "warm_start" in own and isinstance(own.get("n_estimators"), int) and own["n_estimators"] > 1:
        ways.append("more members")
    if hasattr(model, "partial_fit"):
        owed = ["partial_fit"] * examiner.fits_in_parts or ["batches"] * examiner.learns_row_by_row
        return [*ways, *owed * 2, "asking"]
    is_solver = "warm_start" in own and type(own.get("tol")) is float and "learning_rate" not in own
    if is_solver and not (ways or examiner.is_random or examiner.follows_row_order):
        ways.append("a warm start")
    return ways


def _increments_owed(examiner: Examiner) -> str | None:
    if _increments(examiner):
        return None
    return "the subject has no partial_fit, and no warm start that must equal a cold one"


def _in_steps(examiner: Examiner, dice: Dice) -> Parts:
    data, way = examiner.draw(dice, sizes=("medium",)), dice.in_turn(_increments(examiner))
    if way not in ("partial_fit", "batches"):
        return {"data": data, "way": way, "salt": 0}
    key: Any = dice.one((data.y, data.y, data.X, [0] * len(data.y)))  # for unlike batches
    data = with_rows(data, sorted(range(len(data.y)), key=key.__getitem__))
    if (
        dice.turn % 4 == 3
        and "sample_weight" in estimators.signature(examiner.subject.original.partial_fit)
        and not WHOLE(examiner)
    ):
        data = replace(data, weights=[dice.one((1, 2, 5)) for _ in data.y])
    return {"data": data, "way": way, "salt": dice.below(1000)}


def _growing(data: Dataset, first: int, then: int) -> dict[str, Any]:
    settings = {"warm_start": True, "n_estimators": first}
    return {"settings": settings, "earlier": data, "later_settings": {"n_estimators": then}}


def _require_new_members(examiner: Examiner, data: Dataset) -> None:
    """Members that copy the earlier ones give the right answers on average, and add nothing."""
    for seed in range(100, 100 * (examiner.rounds + 1), 100):
        few = examiner.run(data, seed=seed, settings={"n_estimators": 2})
        warm = examiner.run(data, seed=seed, **_growing(data, 2, 4))
        if examiner.comparison(few, warm, rough=False).differences():
            return
        cold = examiner.run(data, seed=seed, settings={"n_estimators": 4})
        if not (cells := examiner.comparison(few, cold, rough=False).differences()):
            return
    query, output, _ = cells[0]
    reads = [(run, output, query) for run in (few, warm)]
    fault = Violation(
        "members that a warm start adds change nothing, on any seed",
        observed=f"the same {output} from 4 members as from 2",
        allowed=f"other {output}, as after a cold start",
        detail=Evidence([few, warm], "assert not np.array_equal({0}, {1}), {1}", reads),
    )
    fault.kind, fault.shrinks = "members that add nothing", 20
    raise fault


@law(cases=24, draw=_in_steps, needs=[an_object, _increments_owed], general=unless_approximate)
def incremental(examiner: Examiner, data: Dataset, way: str, salt: int) -> None:
    """Fitting in steps, by `partial_fit` or from a warm start, ends where one step does.

    The batches are unlike each other. Asking in between must change nothing, and an ensemble's new
    members must not be copies of old ones.

    `partial_fit` need not equal `fit` if one call on all rows already differs from it, or if the
    subject takes its rows one after another. There, if like batches change nothing, then neither
    may unlike ones.
    """
    rows, options = len(data.y), dict[str, Any](rough=True)
    whole, steps = examiner.run(data), dict[str, Any](settings={"warm_start": True})
    if way == "asking":
        cuts = 0, rows // 2, rows
        with saying("asking between two calls of partial_fit changes the answers"):
            runs = (
                examiner.run(data, cuts=cuts),
                examiner.run(data, cuts=cuts, peeks=examiner.outputs),
            )
            return examiner.compare(*runs)
    if way in ("partial_fit", "batches"):
        ends = [2 * place for place in shuffled(rows // 2, salt)[: 1 + salt % 3]]
        steps = {"cuts": sorted({0, *ends, rows})}
        if way == "batches":
            whole, options["kept"] = examiner.run(data, cuts=(0, rows)), ["rows"]
        elif salt % 4 == 0:  # the columns of decision values may then come in that order
            steps["descending"] = True
            options["outputs"] = [output for output in examiner.outputs if output != "decisions"]
    elif way == "more members":
        _require_new_members(examiner, data)
        members = examiner.subject.parameters["n_estimators"]
        steps = _growing(data, members // 2, members)
    elif way == "a warm start":  # a tight tolerance, or each run might stop on its own side
        tight = {"tol": examiner.subject.parameters["tol"] / 10_000}
        whole, steps = (
            examiner.run(data, settings=tight),
            {"settings": tight | {"warm_start": True}},
        )
        steps["earlier"] = replace(data, y=data.y[::-1])
    else:
        raise Undecidable(f"{way!r} is no way of fitting in steps")
    with saying(f"fitting in steps, by {way}, changes the answers"):
        return examiner.compare(whole, examiner.run(data, **steps), **options)
