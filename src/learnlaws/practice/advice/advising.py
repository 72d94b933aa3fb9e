"""`advise`: reads a set-up, and puts the theory, the audit and the budget together."""

from learnlaws.practice.advice import theory
from learnlaws.practice.advice.budget import budget_facts
from learnlaws.practice.advice.results import Advice
from learnlaws.practice.advice.theory import APPLIES, COUNTEREXAMPLE, FAILS, UNDECIDED, Reading
from learnlaws.practice.rate import DEFAULT_RATE
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.spec.arguments import InputError, Number, flag, one_of, shown
from learnlaws.spec.learners.kernels import KERNELS
from learnlaws.spec.schedules import (
    Counts,
    Probabilities,
    ScheduleLike,
    Widths,
    read_number,
    read_size,
)

FAMILIES = ("knn", "histogram", "kernel", "svm", "tree", "forest", "linear", "neural", "other")
SETTINGS = ("pool", "synthesis")

_UNCOVERED = {"svm": "SVMs", "tree": "trees", "forest": "forests", "linear": "linear models"}
_FOR_POOLS = (
    "The positive theorems are for query synthesis, where a random step is a fresh draw. Draws "
    "from what is left of a pool are not independent, so for a pool they are a guide, not a proof."
)


def advise(
    family: str,
    *,
    p: ScheduleLike = DEFAULT_RATE,
    k: ScheduleLike | None = None,
    h: ScheduleLike | None = None,
    kernel: str | None = None,
    dimension: int = 1,
    noisy: bool = True,
    setting: str = "pool",
    budget: int = 200,
    mass: Number | str = 0.1,
    level: Number | str = 0.05,
) -> Advice:
    """Say which result of the active-learning paper covers a set-up, and what a budget buys.

    `family` is "knn" with `k`, "histogram" with `h`, "kernel" with `h` and `kernel`, or one that
    the paper does not treat. `mass` is that of a region which the random labels may miss, and
    `level` the chance of that which is acceptable.

    >>> advice = advise("knn", k="sqrt(n)", noisy=False)
    >>> advice.outcome, advice.facts.budget_needed
    ('condition fails', 242)
    """
    noisy = flag("noisy", noisy)
    rate, setting = Probabilities(p), one_of("setting", setting, SETTINGS)
    dimension = read_size("dimension", dimension, at_most=10**6)
    budget = read_size("budget", budget, at_most=10**18)
    shares = _share("mass", mass, whole=True), _share("level", level, whole=False)
    reading = _reading(family, rate, k, h, kernel, dimension, noisy)
    outcome, summary = _conclusion(reading)
    verdicts = expected_verdicts()
    deciding = verdicts.get(reading.claims[0]) if reading.claims else None
    if outcome in (APPLIES, COUNTEREXAMPLE) and not (deciding is not None and deciding.in_favour):
        summary += " So the paper says, but the audit does not bear it out."
    is_positive = reading.outcome == APPLIES
    return Advice(
        outcome=outcome,
        summary=summary,
        claims={claim: str(verdicts.get(claim, "not audited")) for claim in reading.claims},
        conditions=reading.conditions,
        notes=(*reading.notes, *([_FOR_POOLS] if is_positive and setting == "pool" else [])),
        facts=budget_facts(rate, budget, *shares),
    )


def _reading(
    family: str,
    p: Probabilities,
    k: ScheduleLike | None,
    h: ScheduleLike | None,
    kernel: str | None,
    dimension: int,
    noisy: bool,
) -> Reading:
    spelled = family.lower().replace("-", "") if isinstance(family, str) else family
    family = one_of("family", spelled, FAMILIES)
    needs = {"knn": ("k",), "histogram": ("h",), "kernel": ("h", "kernel")}.get(family, ())
    for name, value in {"k": k, "h": h, "kernel": kernel}.items():
        if (value is None) == (name in needs):
            raise InputError(
                f"{name} {'is needed' if value is None else 'has no use'} for {family}"
            )
    if k is not None:
        return theory.neighbours(p, Counts(k), noisy)
    if h is None:
        return theory.other(_UNCOVERED.get(family, "this family"))
    widths = Widths(h)
    if kernel is None:
        return theory.histogram(p, widths, dimension, noisy)
    if one_of("kernel", kernel, KERNELS) == "gaussian":
        return theory.unbounded_kernel(noisy)
    return theory.bounded_kernel(p, widths, dimension, noisy, kernel)


def _conclusion(reading: Reading) -> tuple[str, str]:
    for answer, outcome, finding in (
        ("no", FAILS, "fails"),
        ("undecided", UNDECIDED, "is undecided"),
    ):
        if unmet := [name for name, found in reading.conditions.items() if found.outcome == answer]:
            summary = f"{reading.claims[0]} needs {unmet[0]}, which {finding} here."
            if reading.outcome != APPLIES:
                summary += " That result is a counterexample: none makes k-NN safe under noise."
            return outcome, summary
    return reading.outcome, reading.says


def _share(name: str, value: Number | str, *, whole: bool) -> float:
    number = read_number(name, value)
    if not (0 < number <= 1 and float(number) > 0 and (whole or float(number) < 1)):
        raise InputError(f"{name} must lie in (0, 1{']' if whole else ')'}, not {shown(value)}")
    return float(number)
