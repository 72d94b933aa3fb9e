"""Puts a wrong answer into words, and into a test that a snippet can run."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from learnlaws.oracle.engine.law import Undecidable, Violation
from learnlaws.oracle.subjects.outputs import FIELDS, columns_of, is_same
from learnlaws.oracle.subjects.runs import Evidence, Run, Wrong


class Disagreement(Wrong):
    """One output of a model contradicts another."""

    kind = "outputs that disagree"


class IllConditioned(Undecidable):
    """Rounding may explain the fault. Only a law that seeks such data reports it, as fragile."""

    def __init__(self, fault: Wrong) -> None:
        super().__init__("the data are ill-conditioned")
        self.fault = fault


def written(value: Any) -> str:
    """A number, a label or a collection of them, as a message shows it.

    >>> written({"a": 1 / 3, "b": [2.0, None]})
    "{'a': 0.333333333333, 'b': [2, None]}"
    """
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{written(k)}: {written(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(written, value))}]"
    if value is None or isinstance(value, str | int):
        return repr(value)
    return f"{float(value) + 0.0:.12g}"


def literal(value: Any) -> str:
    """Source for a value, with its braces doubled for `Evidence.test`."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    return repr(value).replace("{", "{{").replace("}", "}}")


def either(options: Iterable[Any]) -> str:
    shown = list(dict.fromkeys(map(written, options)))
    return " or ".join(shown if len(shown) <= 6 else [*shown[:6], "..."])


def wrong_output(
    run: Run,
    query: int,
    output: str,
    problem: str,
    *,
    allowed: str,
    test: str | None = None,
    kind: type[Wrong] = Wrong,
) -> Wrong:
    """`{0}` in the test is the output at the query. By default it must differ from what it was."""
    observed = run.answers[query].of(output)
    if test is None:
        test = f"assert not ({_is_again('{0}', observed)}), {literal('allowed: ' + allowed)}"
    reads = [(run, output, query), (run, "predictions", query)]
    return kind(
        f"{at_query(run, query)}, {problem}",
        observed=written(observed),
        allowed=allowed,
        detail=Evidence([run], test, reads),
    )


def at_query(run: Run, query: int) -> str:
    point = run.data.queries[query]
    return f"at the query {written(point) if len(point) <= 8 else f'in row {query}'}"


def inconsistent(usual: Run, other: Run, query: int, slack: float) -> Violation:
    """Two runs on the same data differ, and no legal tie explains it."""
    parts = (
        (name, usual.answers[query].of(name), other.answers[query].of(name)) for name in FIELDS
    )
    output, first, second = next(part for part in parts if not is_same(*part[1:], slack))
    test = "assert {0} == {1}, ({0}, {1})"
    if isinstance(first, float | dict | tuple):
        test = f"np.testing.assert_allclose({{1}}, {{0}}, rtol=0, atol={slack:.2g})"
    reads = [
        (run, output if output in run.asked[0][1] else "predictions", query)
        for run in (usual, other)
    ]
    return Violation(
        f"{at_query(usual, query)}, the {output} differ",
        observed=written(second),
        allowed=f"{written(first)}, as from a fresh model that is asked once",
        detail=Evidence([usual, other], test, reads),
    )


def _is_again(expression: str, observed: Any) -> str:
    if isinstance(observed, dict):
        observed = list(observed.values())
    if isinstance(observed, float | list | tuple):
        close = "rtol=1e-12, atol=0, equal_nan=True"
        return f"np.allclose(np.array({expression}, dtype=float), {literal(observed)}, {close})"
    return f"{expression} == {literal(observed)}"


def wrong_label(run: Run, query: int, allowed: Collection[Any]) -> Wrong:
    labels = sorted(allowed, key=repr)
    is_class = run.answers[query].prediction in run.data.y
    problem = f"the prediction is {'wrong' if is_class else 'no class of the training data'}"
    test = f"assert {{0}} in {literal(labels)}, {{0}}"
    return wrong_output(run, query, "predictions", problem, allowed=either(labels), test=test)


def _rounded(values: Any, slack: float) -> Any:
    """Without the digits that the comparison ignores."""
    return np.round(values, 2 - math.floor(math.log10(slack))).tolist()


def wrong_value(run: Run, query: int, allowed: Iterable[Any], slack: float) -> Wrong:
    values = sorted(set(map(float, allowed)))
    close = f"abs({{0}} - value) <= {slack:.2g}"
    test = f"allowed = {_rounded(values, slack)}\nassert any({close} for value in allowed), {{0}}"
    problem = "the prediction is wrong"
    return wrong_output(run, query, "predictions", problem, allowed=either(values), test=test)


def wrong_shares(run: Run, query: int, allowed: Iterable[Mapping[Any, Any]], slack: float) -> Wrong:
    columns = list(run.answers[query].probabilities or ())
    rows = sorted({tuple(float(shares.get(label, 0)) for label in columns) for shares in allowed})
    close = f"np.allclose({{0}}, row, rtol=0, atol={slack:.2g})"
    test = f"allowed = {_rounded(rows, slack)}\nassert any({close} for row in allowed), {{0}}"
    words = either(dict(zip(columns, row, strict=True)) for row in rows)
    problem = "the probabilities are wrong"
    return wrong_output(run, query, "probabilities", problem, allowed=words, test=test)


def jointly_wrong(summary: str, allowed: str, witnesses: Sequence[tuple[Run, int]]) -> Wrong:
    """Each answer is legal alone, but not all of them together."""
    reads: list[tuple[Run, str, int]] = []
    said, tests = [], []
    for run, query in witnesses:
        answer = run.answers[query]
        shown = answer.probabilities or answer.prediction
        place = written(run.data.queries[query])
        said.append(f"{'an exception' if answer.error else written(shown)} at {place}")
        if not answer.error:
            tests.append(_is_again(f"{{{len(reads)}}}", shown))
            reads.append((run, "probabilities" if answer.probabilities else "predictions", query))
    runs = list(dict.fromkeys(run for run, _ in witnesses))
    test = "assert not (\n    " + "\n    and ".join(tests) + f"\n), {literal(summary)}"
    observed = "; ".join(said[:8]) + "; ..." * (len(said) > 8)
    return Wrong(summary, observed=observed, allowed=allowed, detail=Evidence(runs, test, reads))


def require_distribution(run: Run, query: int, slack: float) -> None:
    """The probabilities, if there are any, sum to 1 and favour the predicted class."""
    prediction, shares, *_ = run.answers[query]
    if shares is None:
        return
    values = list(shares.values())
    if not (abs(sum(values) - 1) <= slack * len(values) and min(values) >= -slack):
        test = f"assert abs(sum({{0}}) - 1) <= {slack:.2g} and min({{0}}) >= 0, {{0}}"
        problem, allowed = "the probabilities are no distribution", "none negative, and a sum of 1"
        raise wrong_output(run, query, "probabilities", problem, allowed=allowed, test=test)
    if not run.redraws:
        _require_favoured(run, query, "probabilities", shares, slack, prediction)


def require_agreeing_decision(run: Run, query: int, slack: float) -> None:
    """One number is positive for the second of two classes. Of several, the largest wins."""
    prediction, _, decision, *_ = run.answers[query]
    if decision is None or run.redraws:
        return
    classes = columns_of(run.data, run.model, len(decision) if isinstance(decision, tuple) else 2)
    if isinstance(decision, tuple) and len(decision) == len(classes):
        scores = dict(zip(classes, decision, strict=True))
        _require_favoured(run, query, "decisions", scores, slack, prediction)
    elif isinstance(decision, float) and len(classes) == 2:
        favoured = classes[decision > 0]
        if math.isnan(decision) or (prediction != favoured and abs(decision) > slack):
            problem = f"the decision value disagrees with the prediction {written(prediction)}"
            test = f"assert ({{0}} >= 0 if {{1}} == {literal(classes[1])} else {{0}} <= 0), {{0}}"
            allowed = "at least 0" if prediction == classes[1] else "at most 0"
            raise wrong_output(
                run, query, "decisions", problem, allowed=allowed, test=test, kind=Disagreement
            )


def _require_favoured(
    run: Run, query: int, output: str, scores: Mapping[Any, float], slack: float, prediction: Any
) -> None:
    if not scores.get(prediction, -math.inf) >= max(scores.values()) - 2 * slack:
        problem = f"the {output} disagree with the prediction {written(prediction)}"
        own = f"{{0}}[{literal(list(scores))}.index({{1}})]"
        test = f"assert {own} >= max({{0}}) - {slack:.2g}, ({{1}}, {{0}})"
        allowed = f"none above that of {written(prediction)}"
        raise wrong_output(
            run, query, output, problem, allowed=allowed, test=test, kind=Disagreement
        )
