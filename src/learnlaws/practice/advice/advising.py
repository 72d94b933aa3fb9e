"""`advise`: reads a set-up, and puts the theory, the audit and the budget together."""

from typing import Any

from learnlaws.practice.advice import beyond, theory
from learnlaws.practice.advice.budget import BudgetFacts, budget_facts, shortfall
from learnlaws.practice.advice.results import Advice
from learnlaws.practice.advice.setups import Setup, read_setup
from learnlaws.practice.advice.theory import (
    APPLIES,
    COUNTEREXAMPLE,
    FAILS,
    SILENT,
    UNDECIDED,
    Reading,
)
from learnlaws.practice.rate import DEFAULT_RATE
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.spec.arguments import InputError, Number, flag, one_of, shown
from learnlaws.spec.schedules import (
    Counts,
    Probabilities,
    Schedule,
    ScheduleLike,
    Widths,
    read_number,
    read_size,
)

SETTINGS = ("pool", "synthesis")

_MOST_LABELS = 10**18
_ONE_FEATURE = "This is for one feature. If there are more, pass the dimension."


def advise(
    family: Any,
    *,
    p: ScheduleLike = DEFAULT_RATE,
    k: ScheduleLike | None = None,
    h: ScheduleLike | None = None,
    kernel: str | None = None,
    dimension: int | None = None,
    noisy: bool = True,
    setting: str = "pool",
    budget: int = 200,
    mass: Number | str = 0.1,
    level: Number | str = 0.05,
) -> Advice:
    """Say which result on active learning covers a set-up, and what a budget buys.

    `family` is a classifier, perhaps at the end of a pipeline, whose parameters are read. Or it is
    a name: "knn" with `k`, "histogram" with `h`, "kernel" with `h` and `kernel`, or "tree",
    "forest", "svm" or "linear" at scikit-learn's defaults. `dimension` is by default a fitted
    estimator's, or else 1. `mass` is that of a region which the random labels may miss, and
    `level` the chance of that which is acceptable.

    No result covers a pipeline's earlier steps, a subclass, or a vote with other weights or another
    metric. The outcome is then "silent", and the summary says what holds of the plain learner.

    >>> advice = advise("knn", k="sqrt(n)", noisy=False)
    >>> advice.outcome, advice.facts.budget_needed
    ('condition fails', 242)
    """
    noisy = flag("noisy", noisy)
    rate, setting = Probabilities(p), one_of("setting", setting, SETTINGS)
    budget = read_size("budget", budget, at_most=_MOST_LABELS)
    shares = _share("mass", mass, whole=True), _share("level", level, whole=False)
    setup = read_setup(family, budget, k=k, h=h, kernel=kernel)
    dimension = setup.dimension if dimension is None else dimension
    is_guessed = dimension is None
    dimension = 1 if dimension is None else read_size("dimension", dimension, at_most=10**6)
    reading, facts = _reading(setup, rate, dimension, noisy), budget_facts(rate, budget, *shares)
    deciding = reading.claims[:1]
    if setting == "pool":
        reading, deciding = (
            theory.on_a_pool(reading),
            (*deciding, *filter(None, [reading.on_pools])),
        )
    outcome, summary = _conclusion(reading)
    verdicts = expected_verdicts()
    is_borne_out = all(id in verdicts and verdicts[id].in_favour for id in deciding)
    if outcome in (APPLIES, COUNTEREXAMPLE) and not is_borne_out:
        summary += " But the audit does not bear it out."
    too_few = _shortfall(setup, facts, dimension) if reading.outcome == APPLIES else None
    warning = f"A budget of {budget:,} is far too small for the theorem to mean anything."
    if too_few and outcome == APPLIES:
        summary += f" {warning}"
    elif too_few:
        too_few = f"{warning} {too_few}"
    if setup.extras:
        outcome = SILENT
        summary = f"No result covers {', or '.join(setup.extras)}. Of the plain learner: {summary}"
    guess = _ONE_FEATURE if is_guessed and reading.outcome == APPLIES else None
    return Advice(
        outcome=outcome,
        summary=summary,
        claims={claim: str(verdicts.get(claim, "not audited")) for claim in reading.claims},
        conditions=reading.conditions,
        notes=tuple(filter(None, [too_few, guess, *reading.notes])),
        facts=facts,
        budget_too_small=too_few is not None,
    )


def _reading(setup: Setup, p: Probabilities, dimension: int, noisy: bool) -> Reading:
    if setup.family == "tree":
        return beyond.tree(setup, p, noisy)
    simulated = {"forest": beyond.forest, "svm": beyond.svm, "linear": beyond.linear}
    if setup.family in simulated:
        return simulated[setup.family](setup, noisy)
    if setup.k is not None:
        return theory.neighbours(p, Counts(setup.k), noisy)
    if setup.h is None:
        return theory.other(setup.family)
    widths = Widths(setup.h)
    if setup.kernel is None:
        return theory.histogram(p, widths, dimension, noisy)
    if setup.kernel == "gaussian":
        return theory.unbounded_kernel(noisy)
    return theory.bounded_kernel(p, widths, dimension, noisy, setup.kernel)


def _shortfall(setup: Setup, facts: BudgetFacts, dimension: int) -> str | None:
    def at_the_budget(name: str, size: Any) -> float:
        return min(Schedule(size, name).approximate(facts.budget), _MOST_LABELS)

    if setup.k is not None:
        k = int(max(1, round(at_the_budget("k", setup.k), 9)))
        return shortfall(facts, dimension, side=1, each=k)
    # A kernel's h is a radius.
    return shortfall(facts, dimension, at_the_budget("h", setup.h) * (2 if setup.kernel else 1))


def _conclusion(reading: Reading) -> tuple[str, str]:
    for answer, outcome, finding in (
        ("no", FAILS, "fails"),
        ("undecided", UNDECIDED, "is undecided"),
    ):
        if unmet := [name for name, found in reading.conditions.items() if found.outcome == answer]:
            summary = f"{reading.claims[0]} needs {unmet[0]}, which {finding} here."
            if reading.outcome != APPLIES:
                summary += (
                    " That result is a counterexample: none makes this learner safe under noise."
                )
            return outcome, summary
    return reading.outcome, reading.says


def _share(name: str, value: Number | str, *, whole: bool) -> float:
    number = read_number(name, value)
    if not (0 < number <= 1 and float(number) > 0 and (whole or float(number) < 1)):
        raise InputError(f"{name} must lie in (0, 1{']' if whole else ')'}, not {shown(value)}")
    return float(number)
