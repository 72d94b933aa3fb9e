"""When runs are stuck or behind. No finite budget can show the opposite, so no verdict says it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import bdtrc, stdtr

from learnlaws.impl.estimates import estimate_mean
from learnlaws.practice.stressing.runs import Run

STUCK, BEHIND = "stuck", "behind"
INCONCLUSIVE, NO_EVIDENCE = "inconclusive", "no evidence at this budget"
LEVEL = 0.01
# The seeds after which a sequential test looks, and each look's level. The levels add up to LEVEL.
LOOKS = {8: 0.002, 14: 0.002, 20: 0.006}
# A run has stalled if it loses less than LEAST_FALL in the second half. That most have is tested at
# this many times the level, and by signs: one run that escapes would decide a test of the mean.
PLATEAU_LEVELS, LEAST_FALL = 5, 0.1
# A smaller fall counts too, if the seeds agree on it. Below this share it is a plateau settling.
SETTLING = 0.02


@dataclass(frozen=True)
class Comparison:
    """Runs against random sampling's, on the seeds that both finished.

    `gap` is the mean lead in excess risk at the end, and `p_value` tests that it is above the
    margin. `fall` is the share of the mean excess risk that went in the second half of the budget.
    It is `settled` if the tests, at this `level`, leave no other verdict open.
    """

    verdict: str
    reason: str
    pairs: int
    gap: float | None = None
    p_value: float | None = None
    fall: float | None = None
    level: float = LEVEL
    settled: bool = False


def compare(
    runs: Sequence[Run],
    random: Sequence[Run],
    halfway: int,
    margin: float,
    seeds: int,
    level: float = LEVEL,
) -> Comparison:
    """`halfway` is the number of the checkpoint at half the budget. `seeds` were asked for."""
    baseline = {run.seed: run.excess[-1] for run in random}
    paired = [run for run in runs if run.seed in baseline]
    if len(paired) < 2:
        return Comparison(INCONCLUSIVE, "fewer than two seeds finished", len(paired), level=level)
    before, after = (np.array([run.excess[at] for run in paired]) for at in (halfway, -1))
    gaps, drops = after - [baseline[run.seed] for run in paired], before - after
    gap, p_value = float(gaps.mean()), paired_test(gaps, margin)
    fall = float(drops.mean() / before.mean()) if before.mean() > 0 else 0.0
    is_falling = paired_test(drops - SETTLING * np.abs(before), 0) < level
    is_trailing = gaps + np.maximum(drops, 0) > margin  # halfway, or at the end
    trailing, stalled = is_trailing.sum(), (drops < LEAST_FALL * np.abs(before))[is_trailing].sum()
    is_level = bdtrc(stalled - 1, trailing, 0.5) < PLATEAU_LEVELS * level
    lead = f"{abs(gap):.3f} {'above' if gap > 0 else 'below'} random sampling"
    went = f"it went from {before.mean():.3f} to {after.mean():.3f} in the second half"
    if p_value >= level:
        verdict, reason = NO_EVIDENCE, f"{lead}, not shown to be over {margin:g} above"
        settled = paired_test(-gaps, -margin) < level
    elif is_falling:
        verdict, reason, settled = BEHIND, f"{lead}, but still improving: {went}", True
    elif is_level:
        verdict, reason, settled = STUCK, f"{lead}, and {stalled} runs stalled: {went}", True
    else:
        verdict, reason, settled = BEHIND, f"{lead}, and may still be improving: {went}", False
    if verdict == NO_EVIDENCE and len(paired) < seeds:  # the lost runs may be the stuck ones
        verdict, reason = INCONCLUSIVE, f"{len(paired)} of {seeds} seeds finished, {reason}"
        settled = False
    reason = f"{reason} (p = {p_value:.2g})"
    return Comparison(verdict, reason, len(paired), gap, p_value, fall, level, settled)


def paired_test(gaps: np.typing.ArrayLike, margin: float) -> float:
    """The p-value of Student's one-sided test that the mean gap is above the margin.

    Equal gaps leave that test undefined, and get the sign test's.
    """
    estimate = estimate_mean(gaps := np.asarray(gaps, float))
    if np.ptp(gaps) < 1e-12 or not estimate.standard_error:
        return 0.5 ** len(gaps) if estimate.mean > margin else 1.0
    return float(stdtr(len(gaps) - 1, (margin - estimate.mean) / estimate.standard_error))
