"""Every law of a learner, each bound to its cases."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from inspect import getdoc
from typing import Any

from hypothesis import strategies as st

from learnlaws.oracle.engine.law import Case, Crash, Inapplicable, Law, Violation
from learnlaws.oracle.learners import answers, housekeeping, invariances
from learnlaws.oracle.learners.contract import Learner, is_real
from learnlaws.oracle.learners.data import as_json, has_gaps, moved, read_dataset, unweighted
from learnlaws.oracle.learners.examiner import Examiner
from learnlaws.oracle.learners.hints import hint
from learnlaws.oracle.learners.runs import Wrong
from learnlaws.oracle.learners.shrinking import simpler
from learnlaws.oracle.learners.snippets import snippet
from learnlaws.oracle.subjects.adapters import METHODS, adapt
from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.generators.dataset import Dataset, power_of_two_in

Cases = Callable[[Examiner], dict[str, st.SearchStrategy[Any]]]
"""A strategy for each argument of a law's function."""

SALTS = st.integers(0, 999)


def laws_of(contract: Learner, subject: Any) -> list[Law]:
    examiner = Examiner(contract, adapt(subject))
    law, unit = partial(_law, examiner), power_of_two_in(contract.reach)
    shifts = [unit * steps for steps in (1, -1, 3, -4, 0.5)]
    if "whole-cells" in contract.symmetries:
        shifts = [contract.reach * cells for cells in (1, -1, 3, -4)]
    offsets = [unit * sign * 2.0**power for power in (27, 31, 34) for sign in (1, -1)]
    laws = [replace(law(answers.answers, 150), main=True, statement=contract.STATEMENT)]
    for output, check in (
        ("probabilities", answers.probabilities),
        ("decisions", answers.decisions),
    ):
        is_possible = output == "probabilities" or hasattr(subject, "decision_function")
        if contract.classifies and output in contract.SCORES and is_possible:
            laws.append(law(check, 60, _needing(output)))
    laws += [
        law(answers.labels if contract.classifies else answers.targets, 60, _forms("labels")),
        law(answers.containers, 25, _forms("containers")),
        law(answers.dtypes, 30, _forms("dtypes")),
        law(answers.large_inputs, 8, _plain(sizes="large")),
        law(answers.conventions, 20, _pairs),
        law(invariances.row_order, 20, _plain(salt=SALTS)),
        law(invariances.feature_order, 20, _plain(salt=SALTS)),
        law(invariances.batching, 15, _plain(salt=SALTS)),
        law(invariances.refit, 20, _refits),
        law(invariances.weights, 30, _weighted("whole")),
        law(invariances.zero_weights, 30, _weighted("zeros")),
        law(housekeeping.inputs_unchanged, 25, _every_form),
        law(housekeeping.attributes, 40, _every_form),
    ]
    if contract.takes_missing:
        laws.insert(2, law(answers.missing_values, 60, _plain(missing=True)))
    optional = [
        law(invariances.translation, 20, _plain(shift=st.sampled_from(shifts))),
        law(invariances.scaling, 20, _plain(factor=st.sampled_from([2, 0.5, 16, 1 / 16, 256]))),
    ]
    extreme = [
        law(invariances.large_offset, 20, _plain(shift=st.sampled_from(offsets))),
        law(invariances.extreme_scale, 20, _plain(factor=st.sampled_from([2.0**-30, 2.0**40]))),
        law(invariances.close_calls, 20, _plain(max_features=1, salt=SALTS)),
    ]
    optional += [replace(each, extreme=True) for each in extreme]
    return laws + [each for each in optional if each.id in contract.symmetries]


def _plain(**options: Any) -> Cases:
    """Options that are strategies are further arguments. The rest shape the dataset."""
    more = {key: value for key, value in options.items() if isinstance(value, st.SearchStrategy)}
    shape = {key: value for key, value in options.items() if key not in more}
    return lambda examiner: {"data": examiner.datasets(**shape), **more}


def _needing(output: str) -> Cases:
    def cases(examiner: Examiner) -> dict[str, Any]:
        if not examiner.gives(output):
            way = METHODS[output] if examiner.subject.has_state else f'"{output}" in its reply'
            raise Inapplicable(f"the subject has no {way}")
        return {"data": examiner.datasets()}

    return cases


def _forms(option: str) -> Cases:
    def cases(examiner: Examiner) -> dict[str, Any]:
        plain = {"labels": examiner.plain_labels, "dtypes": examiner.contract.DTYPE}
        usual = plain.get(option, "array")
        forms = [form for form in examiner.accepted(option) if form != usual or form == "strings"]
        forms += [form for form in forms if form == "strings"]  # these have the most to go wrong
        if not forms:
            raise Inapplicable(_refused(examiner.forms(option)) or f"the subject sees no {option}")
        return {"data": examiner.datasets(**{"labels": examiner.accepted("labels"), option: forms})}

    return cases


def _refused(forms: dict[str, str | None]) -> str:
    refusals = {form: why for form, why in forms.items() if why}
    if not refusals:
        return ""
    return f"the subject refuses {', '.join(refusals)} ({next(iter(refusals.values()))[:70]})"


def _weighted(kind: str) -> Cases:
    def cases(examiner: Examiner) -> dict[str, Any]:
        if not examiner.subject.weighted:
            raise Inapplicable("the subject takes no sample_weight")
        if refusal := examiner.refusal((ValueError, NotImplementedError), weights=kind):
            raise Inapplicable(f"the subject refuses such weights ({refusal[:70]})")
        return {"data": examiner.datasets(weights=kind)}

    return cases


def _pairs(examiner: Examiner) -> dict[str, Any]:
    return {"data": examiner.datasets(sizes="small"), "other": examiner.datasets(sizes="small")}


def _refits(examiner: Examiner) -> dict[str, Any]:
    if not examiner.subject.has_state:
        raise Inapplicable("the subject has no fit of its own")
    # Earlier data of the very same shape find the caches that are keyed on it.
    data = st.shared(examiner.datasets(), key="refit")
    lookalike = data.map(lambda d: replace(moved(d, lambda x: x * 4), y=d.y[::-1]))
    return {"data": data, "earlier": lookalike | examiner.datasets(sizes="small")}


def _every_form(examiner: Examiner) -> dict[str, Any]:
    forms = {option: examiner.accepted(option) for option in ("labels", "containers", "dtypes")}
    forms["containers"] += ["array"] * 3  # a subject that copies other forms may alias this one
    forms["dtypes"] += [examiner.contract.DTYPE] * 3
    kinds = ("whole", "zeros") if examiner.subject.weighted else ()
    errors = ValueError, NotImplementedError
    weights = ["none", *(kind for kind in kinds if not examiner.refusal(errors, weights=kind))]
    return {"data": examiner.datasets(weights=weights, **forms)}


def _law(
    examiner: Examiner, function: Callable[..., None], count: int, cases: Cases | None = None
) -> Law:
    """A law is a function of the examiner and a case's parts. Its docstring is its statement."""
    name = function.__name__.replace("_", "-")

    def strategy() -> st.SearchStrategy[Case]:
        if "decisions" in examiner.contract.OUTPUTS and name == "answers":
            _needing("decisions")(examiner)
        return st.fixed_dictionaries((cases or _plain())(examiner)).map(_as_case)

    def check(case: Case) -> None:
        parts = {k: Dataset(**part) if isinstance(part, dict) else part for k, part in case.items()}
        try:
            function(examiner, **parts)
        except Violation as violation:
            size = len(parts["data"].X) + len(parts["data"].queries)
            violation.shrinks = min(violation.shrinks, max(20_000 // size, 40))
            if isinstance(violation, Wrong | Crash):
                violation.blames = partial(_more_basic, examiner, name, violation)
            raise

    return Law(
        id=name,
        statement=" ".join((getdoc(function) or "").partition("\n\n")[0].split()),
        cases=strategy,
        check=check,
        count=math.ceil(count * (1 if name in _UNJUDGED else examiner.contract.pace)),
        simpler=partial(simpler, examiner),
        snippet=lambda _, violation: snippet(examiner.subject, violation.detail),
        hint=lambda _, violation: hint(examiner, violation) if name in _HINTED else "",
        remark=partial(_left_out, examiner, name),
        validate=partial(_validate, examiner),
        finish=examiner.subject.close,
    )


_HINTED = ("answers", "probabilities")
_UNJUDGED = ("inputs-unchanged", "attributes")


def _left_out(examiner: Examiner, law: str) -> str:
    if law in ("labels", "targets", "containers", "dtypes"):
        return _refused(examiner.forms("labels" if law == "targets" else law))
    if law != "answers" or not examiner.contract.classifies:
        return ""
    remarks = ["two classes at most" * (examiner.classes[-1] == 2)]
    return "; ".join(filter(None, [*remarks, _refused(examiner.refused_classes)]))


def _as_case(parts: dict[str, Any]) -> Case:
    return {
        key: as_json(part) if isinstance(part, Dataset) else part for key, part in parts.items()
    }


def _more_basic(examiner: Examiner, law: str, violation: Violation) -> list[str]:
    """Strips the data of what this law added. If they still break a basic law, the fault belongs
    to that law, or to one before it."""
    data = violation.detail.runs[0].data
    labelled = examiner.with_plain_features(unweighted(data))
    plain = examiner.with_plain_labels(labelled)
    basics = {answers.answers: plain, answers.targets: labelled}
    if examiner.contract.classifies:
        basics = dict.fromkeys((answers.answers, answers.probabilities, answers.decisions), plain)
        basics[answers.labels] = labelled
    names = [basic.__name__ for basic in basics]
    for place, (basic, twin) in enumerate(basics.items()):
        if names[place] == law or has_gaps(data):
            break
        if answers.breaks(basic, examiner, twin):
            return names[place::-1]
    return []


def _validate(examiner: Examiner, case: Case) -> None:
    if not isinstance(case, dict) or "data" not in case:
        raise InputError(f'case must be an object with the key "data", not {shown(case)}')
    for key, part in case.items():
        if key in ("data", "earlier", "other"):
            if not examiner.contract.admits(read_dataset(f"case.{key}", part)):
                raise InputError(f"case.{key} is no input for {examiner.contract!r}")
            if part["weights"] and not examiner.subject.weighted:
                raise InputError(f"case.{key} has weights, and the subject takes no sample_weight")
        elif not is_real(part) or abs(part) > 2**100:
            raise InputError(f"case.{key} must be a number, not {shown(part)}")
