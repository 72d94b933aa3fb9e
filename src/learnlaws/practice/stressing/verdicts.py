"""When runs count as stuck. No finite budget can show the opposite, so no verdict says it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from learnlaws.impl.estimates import estimate_mean
from learnlaws.practice.stressing.runs import Run

STUCK, INCONCLUSIVE, NO_EVIDENCE = "stuck", "inconclusive", "no evidence at this budget"
LEVEL = 0.01
# Excess risk that falls like n^(-1/3), slow as learning goes, loses 21% as the budget doubles.
LEAST_FALL = 0.2
# A smaller fall counts too, if the seeds agree on it. Below this share it is a plateau settling.
SETTLING = 0.02


@dataclass(frozen=True)
class Comparison:
    """Runs against random sampling's, on the seeds that both finished.

    `gap` is the mean lead in excess risk at the end, and `p_value` tests that it is above the
    margin. `fall` is the share of the mean excess risk that went in the second half of the budget.
    """

    verdict: str
    reason: str
    pairs: int
    gap: float | None = None
    p_value: float | None = None
    fall: float | None = None


def compare(
    runs: Sequence[Run], random: Sequence[Run], halfway: int, margin: float, seeds: int
) -> Comparison:
    """`halfway` is the number of the checkpoint at half the budget. `seeds` were asked for."""
    baseline = {run.seed: run.excess[-1] for run in random}
    paired = [run for run in runs if run.seed in baseline]
    if len(paired) < 2:
        return Comparison(INCONCLUSIVE, "fewer than two seeds finished", len(paired))
    gaps = [run.excess[-1] - baseline[run.seed] for run in paired]
    gap, p_value = float(np.mean(gaps)), paired_test(gaps, margin)
    before, after = (float(np.mean([run.excess[at] for run in paired])) for at in (halfway, -1))
    fall = 1 - after / before if before > 0 else 0.0
    drops = [run.excess[halfway] - run.excess[-1] for run in paired]
    is_steady = fall > 0 and paired_test(drops, SETTLING * before) < LEVEL
    lead = f"{abs(gap):.3f} {'above' if gap > 0 else 'below'} random sampling"
    if p_value >= LEVEL:
        verdict, reason = NO_EVIDENCE, f"{lead}, not shown to be over {margin:g} above"
    elif fall >= LEAST_FALL or is_steady:
        verdict, reason = NO_EVIDENCE, f"{lead}, but it fell by {fall:.0%} in the second half"
    else:
        verdict, reason = (
            STUCK,
            f"{lead}, and it went from {before:.3f} to {after:.3f} in the second half",
        )
    if verdict == NO_EVIDENCE and len(paired) < seeds:  # the lost runs may be the stuck ones
        verdict, reason = INCONCLUSIVE, f"{len(paired)} of {seeds} seeds finished, {reason}"
    return Comparison(verdict, f"{reason} (p = {p_value:.2g})", len(paired), gap, p_value, fall)


def paired_test(gaps: Sequence[float], margin: float) -> float:
    """The p-value of Student's one-sided test that the mean gap is above the margin.

    Equal gaps leave that test undefined, and get the sign test's.
    """
    estimate = estimate_mean(gaps)
    if np.ptp(gaps) < 1e-12 or not estimate.standard_error:
        return 0.5 ** len(gaps) if estimate.mean > margin else 1.0
    return float(stdtr(len(gaps) - 1, (margin - estimate.mean) / estimate.standard_error))
