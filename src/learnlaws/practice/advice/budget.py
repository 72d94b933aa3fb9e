"""What the random steps amount to within a finite budget."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from learnlaws.impl.points import Floats
from learnlaws.impl.schedules import probabilities_at
from learnlaws.spec.arguments import InputError
from learnlaws.spec.schedules import Probabilities

SUMMED_STEPS = 10**6  # later terms are integrated, to about six digits if p is smooth
LAST_DECADE, LAST_DECADE_OF_FUNCTIONS = 300, 18
_NODES = 2000  # in a decade


@dataclass(frozen=True)
class BudgetFacts:
    """Of `budget` labels, `expected_random` are random. All miss a region with `miss_chance`.

    `budget_needed` is the least that brings this chance under `level`: None if there is none up to
    `searched_to`, and an estimate if it is over a million.
    """

    budget: int
    mass: float
    level: float
    expected_random: float
    miss_chance: float
    budget_needed: int | None
    searched_to: int

    def __str__(self) -> str:
        if self.budget_needed is None:
            needed = f"No budget up to {_rounded(self.searched_to)} brings"
        else:
            about = "about " if self.budget_needed > SUMMED_STEPS else ""
            needed = f"A budget of {about}{_rounded(self.budget_needed)} brings"
        return (
            f"Of {self.budget:,} labels from a cold start, {self.expected_random:,.1f} are "
            "expected to be random. "
            f"They all miss a region of mass {self.mass:g} with chance {self.miss_chance:.3g}. "
            f"{needed} that chance under {self.level:g}."
        )


def budget_facts(p: Probabilities, budget: int, mass: float, level: float) -> BudgetFacts:
    """Step i lands in the region by chance with probability p_i·mass, whatever came before."""
    expected = log_miss = 0.0
    for _, widths, chances in _blocks(p, budget, strict=True):
        expected += float(widths @ chances)
        log_miss += float(_log_misses(widths, chances, mass).sum())
    needed, searched = _budget_needed(p, mass, level)
    return BudgetFacts(budget, mass, level, expected, math.exp(log_miss), needed, searched)


def shortfall(facts: BudgetFacts, dimension: int, side: float, each: int = 1) -> str | None:
    """Why the budget is far too small for a theorem whose regions have this side, if it is.

    The proofs need `each` random labels in a region, and a local vote needs two regions an axis.
    """
    across = max(2, math.ceil(1 / max(side, 1e-300) - 1e-9))
    if math.log(each) + dimension * math.log(across) <= math.log(max(facts.expected_random, 1)):
        return None
    is_few = dimension * math.log10(across) < 18
    regions = _rounded(across**dimension) if is_few else "over 1e18"
    return (
        f"The proof needs {each:,} or more random labels in each small region. Features that fill "
        f"the unit cube, cut into {_rounded(across)} along each axis, make {regions} regions, and "
        f"only {facts.expected_random:,.1f} labels are expected to be random."
    )


def _budget_needed(p: Probabilities, mass: float, level: float) -> tuple[int | None, int]:
    last = 10 ** (LAST_DECADE_OF_FUNCTIONS if p.formula is None else LAST_DECADE)
    so_far, searched, target = 0.0, 0, math.log(level)
    for ends, widths, chances in _blocks(p, last, strict=False):
        terms = _log_misses(widths, chances, mass)
        running = so_far + np.cumsum(terms)
        if running[-1] < target:
            at = int(np.argmax(running < target))
            spare = 0 if widths[at] == 1 else widths[at] * (running[at] - target) / terms[at]
            return math.ceil(ends[at] - spare), int(ends[at])
        so_far, searched = float(running[-1]), 10 ** round(math.log10(ends[-1]))
    return None, searched


def _log_misses(widths: Floats, chances: Floats, mass: float) -> Floats:
    with np.errstate(divide="ignore"):
        return widths * np.log1p(-chances * mass)


def _blocks(
    p: Probabilities, stop: int, *, strict: bool
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Stretches of steps up to `stop`: the last step of each, its length, and p in its middle.

    A step at which p is no probability is refused, or unless `strict` ends the blocks.
    """
    start = 0
    while start < stop:
        end = min(max(10 * start, 10), stop)
        if end <= SUMMED_STEPS:
            edges = np.arange(start, end + 1, dtype=float)
        else:
            edges = np.geomspace(float(start), float(end), _NODES + 1)
        widths = np.diff(edges)
        middles = edges[1:] - (widths - 1) / 2
        try:
            yield edges[1:], widths, probabilities_at(p, middles)
        except InputError:
            if strict or not start:
                raise
            return
        start = end


def _rounded(budget: int) -> str:
    if budget <= SUMMED_STEPS:
        return f"{budget:,}"
    digits, _, exponent = f"{float(budget):.3g}".partition("e")
    return f"{digits}e{int(exponent)}"
