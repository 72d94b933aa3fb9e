"""A prediction, told in the paradigm's terms."""

import decimal
import reprlib
from dataclasses import dataclass
from fractions import Fraction

from learnlaws.spec.logic import Function, Value, Vector, entry, length
from learnlaws.spec.practical.cases import Case, Constant
from learnlaws.spec.practical.linear import Linear

SHOWN = 5


@dataclass(frozen=True)
class Assessment:
    """One hypothesis: its baseline cases, the counterparts and μ of each, and its Λ."""

    hypothesis: Function
    baseline: tuple[Case, ...]
    counterparts: tuple[tuple[Case, ...], ...]
    inconsistencies: tuple[Value, ...]
    total: Value

    def __str__(self) -> str:
        """The baseline cases of greatest μ."""
        order = sorted(range(len(self.baseline)), key=lambda i: -self.inconsistencies[i])
        lines = [f"{_hypothesis(self.hypothesis)}: Λ = {_value(self.total)}"]
        lines += [
            f"  {_case(self.baseline[i])} against {_cases(self.counterparts[i])}:"
            f" μ = {_value(self.inconsistencies[i])}"
            for i in order[:SHOWN]
        ]
        if len(order) > SHOWN:
            lines.append(f"  and {len(order) - SHOWN:,} more baseline cases, with no greater μ")
        return "\n".join(lines)


@dataclass(frozen=True)
class Explanation:
    """A prediction, and an assessment of each hypothesis weighed for it, the chosen one first."""

    prediction: Value
    assessments: tuple[Assessment, ...]

    @property
    def chosen(self) -> Assessment:
        return self.assessments[0]

    def __str__(self) -> str:
        return "\n".join([f"predicts {_value(self.prediction)}", *map(str, self.assessments)])


def _value(value: Value) -> str:
    """A short fraction in full, and any other to six digits."""
    if isinstance(value, Fraction) and value.denominator >= 1000:
        if 1e-300 < abs(value) < 1e300:
            return f"{float(value):.6g}"
        # A product over thousands of features is beyond a float.
        digits = decimal.Context(prec=6)
        return f"{digits.divide(*value.as_integer_ratio()).normalize():e}"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _values(values: Vector) -> str:
    texts = [_value(entry(values, j)) for j in range(min(length(values), SHOWN))]
    return ", ".join(texts + ["…"] * (length(values) > SHOWN))


def _hypothesis(f: Function) -> str:
    if isinstance(f, Linear):
        sign = "−" if f.intercept < 0 else "+"
        return f"f(x) = x·({_values(f.slope)}) {sign} {_value(abs(f.intercept))}"
    return f"h = {_value(f.value)}" if isinstance(f, Constant) else reprlib.repr(f)


def _case(case: Case) -> str:
    x = _values(case.x) if case.feature is None else f"x[{case.feature}] = {_values(case.x)}"
    return f"{f'row {case.row} ' if case.is_observation else ''}⟨({x}), {_value(case.y)}⟩"


def _cases(cases: tuple[Case, ...]) -> str:
    if len(cases) > 1 and all(case.is_observation for case in cases):
        rows = _values([case.row for case in cases])
        return f"rows {rows}" + f" ({len(cases):,} in all)" * (len(cases) > SHOWN)
    return _values([_case(case) for case in cases]) or "nothing"
