"""The laws that hold answers to the spec, or with no spec to being valid."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from learnlaws.oracle.engine.law import Hang, Undecidable, Violation
from learnlaws.oracle.judges.learner import Learner
from learnlaws.oracle.laws.examiner import Examiner, saying
from learnlaws.oracle.laws.law import Need, Parts, law, refused
from learnlaws.oracle.subjects.adapters import METHODS, Subject
from learnlaws.oracle.subjects.data import with_rows
from learnlaws.oracle.subjects.estimators import tag
from learnlaws.spec.generators.dataset import Dataset
from learnlaws.spec.generators.layouts import Dice


def _giving(output: str) -> Need:
    def need(examiner: Examiner) -> str | None:
        way = METHODS[output] if examiner.subject.has_state else f'"{output}" in its reply'
        return None if examiner.gives(output) else f"the subject has no {way}"

    return need


def _its_outputs(examiner: Examiner) -> str | None:
    further = (_giving(output)(examiner) for output in examiner.contract.OUTPUTS[1:])
    return next(filter(None, further), None)


def _awkward(examiner: Examiner, dice: Dice) -> Parts:
    """Validity needs no freedom from ties, so some data with no spec get what real tables have."""
    data = examiner.draw(dice)
    if examiner.contract.exact:  # its own data have ties, but seldom no spread at all
        flat = replace(data, X=[data.X[0]] * len(data.X))
        return {"data": flat if dice.turn % 40 == 7 and examiner.admits(flat) else data}
    if examiner.domain.coded:
        return {"data": data}
    kind = dice.in_turn(("plain", "far", "plain", "constant", "plain", "repeated"))
    if kind == "far":
        far = [[round(x * dice.one((10, 30)), 2) for x in row] for row in data.queries[:4]]
        data = replace(data, queries=data.queries + far)
    if kind == "constant" and len(data.X[0]) > 1:
        X, value = data.X, data.X[0][-1]
        data = replace(data, X=[[*row[:-1], value] for row in X])
    if kind == "repeated":  # with the same target, and with another
        rows = with_rows(data, [*range(len(data.y)), 0, 1])
        data = replace(rows, y=[*rows.y[:-1], data.y[2]])
    return {"data": data}


def _classes_left_out(examiner: Examiner) -> str:
    if not examiner.contract.classifies:
        return ""
    remarks = ["two classes at most" * (examiner.classes[-1] == 2)]
    return "; ".join(filter(None, [*remarks, refused(examiner.refused_classes)]))


@law(
    cases=120, draw=_awkward, needs=[_its_outputs], main=True, hinted=True, remark=_classes_left_out
)
def answers(examiner: Examiner, data: Dataset) -> None:
    """The main law. Each contract words it.

    With no spec, predictions must have the right shape, and be finite numbers or classes that were
    seen. With one, they must be what it allows.
    """
    examiner.judge(examiner.run(data, examiner.contract.OUTPUTS))


def _of_output(output: str, cases: int) -> dict[str, Any]:
    """A law of one further output, which needs no spec unless the contract speaks of it."""

    def when(contract: Learner, subject: Subject) -> bool:
        is_possible = subject.may_give(output) and (subject.has_state or not contract.exact)
        is_usual = output == "probabilities" and output in contract.SCORES
        is_its_task = contract.classifies != (output == "deviations")
        return is_its_task and (is_possible or is_usual) and output not in contract.OUTPUTS

    general: Callable[[Learner], bool] = lambda contract: output not in contract.SCORES  # noqa: E731
    return {
        "cases": cases,
        "draw": _awkward,
        "when": when,
        "needs": [_giving(output)],
        "general": general,
    }


@law(**_of_output("probabilities", 100), hinted=True)
def probabilities(examiner: Examiner, data: Dataset) -> None:
    """Probabilities sum to 1, agree with the prediction, and match the spec if there is one."""
    if "probabilities" in examiner.outputs:
        examiner.judge(examiner.run(data, (*examiner.contract.OUTPUTS, "probabilities")))


@law(**_of_output("decisions", 60))
def decisions(examiner: Examiner, data: Dataset) -> None:
    """Decision values agree with the prediction.

    For classifiers with `decision_function`.
    """
    examiner.judge(examiner.run(data, ("predictions", "decisions")))


@law(**_of_output("logarithms", 40))
def log_probabilities(examiner: Examiner, data: Dataset) -> None:
    """`predict_log_proba` gives the logarithms of the probabilities."""
    examiner.judge(examiner.run(data, ("predictions", "probabilities", "logarithms")))


@law(**_of_output("deviations", 40))
def deviations(examiner: Examiner, data: Dataset) -> None:
    """Standard deviations are valid, and asking for them leaves the prediction as it was.

    For regressors with `return_std`.
    """
    examiner.judge(examiner.run(data, ("predictions", "means", "deviations")))


def _takes_gaps(contract: Learner, subject: Subject) -> bool:
    return contract.takes_missing or bool(tag(subject.original, "input_tags.allow_nan"))


def _with_gaps(examiner: Examiner, dice: Dice) -> Parts:
    """With no spec, every other case has gaps in the queries alone."""
    if examiner.contract.exact:
        return {"data": examiner.draw(dice, missing=True)}
    data = examiner.draw(dice)
    X, queries = (
        [[None if dice.one_in(6) else x for x in row] for row in rows]
        for rows in (data.X, data.queries)
    )
    return {
        "data": replace(data, X=data.X[:4] + X[4:] if dice.turn % 2 else data.X, queries=queries)
    }


@law(cases=50, draw=_with_gaps, when=_takes_gaps, general=lambda own: not own.takes_missing)
def missing_values(examiner: Examiner, data: Dataset) -> None:
    """The answers are right when some values are NaN.

    For subjects whose tags or contract allow NaN. It is put in the rows, or in the queries alone.
    """
    examiner.judge(examiner.run(data))


def _pair(examiner: Examiner, dice: Dice) -> Parts:
    """Two of the datasets that the main law has drawn, so that their fits are shared."""
    other = Dice.of(dice.seed, dice.turn + 20)
    return {"data": examiner.draw(dice), "other": examiner.draw(other)}


@law(cases=20, draw=_pair, when=lambda contract, _: contract.exact)
def conventions(examiner: Examiner, data: Dataset, other: Dataset) -> None:
    """Where the contract leaves a choice of conventions, the subject keeps to one.

    For exact contracts. One undeclared convention must explain two different fits.
    """
    examiner.judge(examiner.run(data), examiner.run(other))


def _large(examiner: Examiner, dice: Dice) -> Parts:
    draws = (examiner.draw(dice, sizes=("large",)) for _ in range(dice.in_turn((3, 1))))
    data = max(draws, key=lambda data: len({row[0] for row in data.X}))  # few ties, half the time
    rows = sorted({place * len(data.y) // 300 for place in range(300)})
    return {"data": data if examiner.share == 1 else with_rows(data, rows)}


@law(cases=6, least=1, draw=_large)
def large_inputs(examiner: Examiner, data: Dataset) -> None:
    """The answers are right with hundreds of rows and queries.

    An exact spec has time for a sample of the queries. So every query is also put to the subject
    in other batches and with the rows reversed, and those whose answers change are judged too.
    """
    run = examiner.run(data)
    examiner.judge(run)
    backwards = range(len(data.queries))[::-1]
    size = 97 if examiner.share == 1 else 397
    batches = [backwards[start : start + size] for start in range(0, len(backwards), size)]
    # Apart, since the legal ties that a new row order shows would crowd out one lost query.
    with saying("asking in other batches changes the answers"):
        examiner.compare(run, examiner.run(data, batches=batches))
    if examiner.contract.exact or not (examiner.follows_row_order or examiner.is_random):
        reversed_rows = examiner.run(with_rows(data, range(len(data.y))[::-1]))
        with saying("with this many rows, their order changes the answers"):
            examiner.compare(run, reversed_rows, rough=True, kept=["places"])


def breaks(check: Callable[..., None], examiner: Examiner, data: Dataset) -> bool:
    try:
        check(examiner, data)
    except Hang:
        raise
    except Violation:
        return True
    except Undecidable:
        pass
    return False
