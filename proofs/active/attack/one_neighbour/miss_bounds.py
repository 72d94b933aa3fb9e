"""Each `Miss` has a bound for finite n on uniform pools, which is also held against simulation."""

from fractions import Fraction

import numpy as np

from learnlaws.impl.active.areas import window_areas
from learnlaws.impl.simulator import Run
from learnlaws.proofs.active.attack.examples import QUARTER, guarded, harmonic
from learnlaws.proofs.active.attack.one_neighbour.bounds import QUANTITIES, THRESHOLD
from learnlaws.proofs.active.attack.one_neighbour.clearance import (
    undershoot_is_overshoot,
)
from learnlaws.proofs.active.attack.one_neighbour.misses import (
    UNTIDY,
    chance_untidy,
    is_a_run,
    runs_end_tidy,
)
from learnlaws.proofs.active.attack.one_neighbour.simulations import HOLE, LONG, LONG_RUNS, NO_ONES
from learnlaws.proofs.active.attack.one_neighbour.untidy import if_tidy
from learnlaws.proofs.active.attack.simulated import Attack
from learnlaws.proofs.active.attack.steps.uniform_pools import mean_room, show_below_overshoots
from learnlaws.proofs.kernel import Int, MonteCarlo, Real, Series, Theorem, claim, given, without
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.proofs.lemmas.powers import powers_decay
from learnlaws.proofs.textbook.spacings import uniform_mean
from learnlaws.spec.active.layout import total_overshoot
from learnlaws.spec.active.measures import Measure
from learnlaws.spec.active.misses import Miss, expected_miss
from learnlaws.spec.active.run_means import blank
from learnlaws.spec.logic import Function, Value, all_of, between, divide, maximum, power

# Any C and q give a true bound. These make the bounds nearly their least on the long runs.
PARTS, Q, LEVEL, MARGIN = 280, 2, 0.25, 1e-20


def miss_on_a_pool(miss: Int, level: Real, m: Int, n: Int, eta: Real, p: Series) -> Function:
    """No miss is negative. Saying so here spares an induction, and could only raise the mean."""
    return lambda pool: maximum(expected_miss(miss, level, pool, blank(m), 0, n, eta, p), 0)


def mean_miss(miss: Int, level: Real, m: Int, n: Int, eta: Real, p: Series) -> Value:
    """The mean of a miss after n steps on m uniform points, over the pool and the run."""
    return uniform_mean(m, miss_on_a_pool(miss, level, m, n, eta, p))


def chance_wide(m: Int, n: Int, eta: Real, p: Series, parts: Int, q: Int) -> Value:
    return parts * power(1 - divide(1, parts, 0), m + 1) + chance_untidy(n, eta, p, parts, q)


def exceeds_the_level(attack: Attack, measure: Measure) -> Sampler:
    return lambda rng, runs: np.asarray(attack.measured(measure)(rng, runs)) > LEVEL


def rarely_wide(measure: Measure, contrast: tuple[str, Attack]) -> MonteCarlo:
    # A power with a billion factors is taken in floats.
    sparse_pool = PARTS * (1 - 1 / PARTS) ** (LONG.m + 1)
    return MonteCarlo(
        f"the chance that {QUANTITIES[measure]} is over {LEVEL} at {LONG}",
        exceeds_the_level(LONG, measure),
        runs=LONG_RUNS,
        at_most=sparse_pool + chance_untidy(LONG.n, LONG.eta, lambda i: 1 / i, PARTS, Q),
        control=(contrast[0], exceeds_the_level(contrast[1], measure)),
    )


SMALL = {"m": 2, "n": 2, "eta": QUARTER, "p": harmonic, "parts": 1}


@claim(
    "active/prop-5.9/tail-bound",
    "On m uniform points, the chance that the largest gap after n steps is over any ε ≥ "
    "16(q + 2)/C is at most C·(1 − 1/C)^(m + 1) + U. The same holds of the total coverage beside "
    "open points.",
    reading=UNTIDY,
    evidence=[
        guarded(
            SMALL | {"miss": Miss.WIDE_GAP, "level": 32, "q": 0},
            without("a_run"),
            {"eta": 0, "p": lambda i: -i, "n": 1},
            unfoldings=0,
        ),
        rarely_wide(Measure.LARGEST_GAP, HOLE),
        rarely_wide(Measure.BORDER_COVERAGE, NO_ONES),
    ],
    bound=True,
)
def wide_misses_are_rare(
    miss: Int, level: Real, m: Int, n: Int, eta: Real, p: Series, parts: Int, q: Int
) -> Theorem:
    by = yield given(
        a_width=between(Miss.WIDE_GAP, miss, Miss.WIDE_BORDERS),
        a_level=all_of(parts >= 1, q >= 0, level * parts >= 16 * (q + 2)),
        a_run=all_of(is_a_run(n, eta, p), n <= m),
    ).then(lambda: mean_miss(miss, level, m, n, eta, p) <= chance_wide(m, n, eta, p, parts, q))

    t, untidy = divide(1, parts), chance_untidy(n, eta, p, parts, q)
    value = miss_on_a_pool(miss, level, m, n, eta, p)
    by.have(all_of(between(0, t, 1), level >= 0), since=["a_level"])
    with show_below_overshoots(by, m, 1, value, untidy + parts, untidy, (parts, t)) as pool:
        by.use(runs_end_tidy, pool=pool, threshold=t)
        base, over = if_tidy(miss, level, pool, n, t, parts, q), total_overshoot(pool, t)
        by.have(
            all_of(base <= parts * over, between(0, parts * over, parts)),
            since=["a_level", miss != Miss.UNCLEAR_AREA, between(0, over, 1)],
        )


def most_unclear(
    level: Real, m: Int, n: Int, eta: Real, p: Series, threshold: Real, parts: Int
) -> Value:
    zeros = 3 * mean_room(m, n, threshold) + divide(16, parts) + chance_untidy(n, eta, p, parts, 0)
    return zeros + 5 * (m + 1) * (m + 1) * level


def unclear_area(run: Run, margin: float = MARGIN) -> float:
    order = np.argsort(run.ranks)
    points, gaps = run.points[order], np.diff(run.points[order], prepend=-np.inf, append=np.inf)
    counted = (run.labels[order] == 1) & (np.minimum(gaps[:-1], gaps[1:]) >= margin)
    return max(0, 1 - float(np.maximum(window_areas(points, 1) - margin, 0) @ counted))


@claim(
    "active/remark-unbounded-kernels/bound",
    "On m uniform points, for any η and any margin δ in [0, 1/2], the mean clear area after n "
    "steps is at least 1 − 3A − 16/C − U − 5(m + 1)²·δ, with q = 0 in U.",
    reading="The clear area is one on which the nearest labelled point is a 1, and is nearer than "
    f"any other by δ. A = (n + 1)t + 1/(1 + (m + 1)t), for any t in [0, 1]. {UNTIDY}",
    evidence=[
        guarded(
            SMALL | {"level": 0, "threshold": Fraction(1, 2)},
            without("free"),
            {"threshold": -100},
            unfoldings=0,
        ),
        MonteCarlo(
            f"the area that is not clear by δ = {MARGIN} at {LONG}",
            LONG.of(unclear_area),
            runs=LONG_RUNS,
            at_most=most_unclear(
                MARGIN, LONG.m, LONG.n, LONG.eta, lambda i: 1 / i, THRESHOLD, PARTS
            ),
            control=(NO_ONES[0], NO_ONES[1].of(unclear_area)),
        ),
    ],
    bound=True,
)
def most_area_is_clear(
    level: Real, m: Int, n: Int, eta: Real, p: Series, threshold: Real, parts: Int
) -> Theorem:
    mean = mean_miss(Miss.UNCLEAR_AREA, level, m, n, eta, p)
    by = yield given(
        free=all_of(between(0, 2 * level, 1), between(0, threshold, 1), parts >= 1),
        a_run=all_of(is_a_run(n, eta, p), n <= m),
    ).then(lambda: mean <= most_unclear(level, m, n, eta, p, threshold, parts))

    twice, inverse, untidy = 2 * level, divide(1, level, 0), chance_untidy(n, eta, p, parts, 0)
    fixed = 3 * (n + 1) * threshold + divide(16, parts) + n * level + untidy
    c = fixed + inverse * ((m + 1) * twice - 1)
    value = miss_on_a_pool(Miss.UNCLEAR_AREA, level, m, n, eta, p)
    by.have(inverse >= 0, since=["free"])
    slopes = (3, threshold), (inverse, twice)
    with show_below_overshoots(by, m, 1, value, c + 3 + inverse, c, *slopes) as pool:
        by.use(runs_end_tidy, Miss.UNCLEAR_AREA, pool=pool, q=0)
        under = by.use(undershoot_is_overshoot, pool, twice)
        base = if_tidy(Miss.UNCLEAR_AREA, level, pool, n, threshold, parts, 0)
        overs = [total_overshoot(pool, t) for _, t in slopes]
        line, shares = c + 3 * overs[0] + inverse * overs[1], (between(0, w, 1) for w in overs)
        by.have(
            all_of(base >= 0, base + untidy == line, line <= c + 3 + inverse),
            since=[under, *shares, "free", n >= 1],
            opaque=[untidy],
        )

    wide, narrow = (power(1 - t, m + 1) for _, t in slopes)
    decays = [by.use(powers_decay, t, m + 1) for _, t in slopes]
    sizes = "free", between(1, n, m)
    by.have(wide <= divide(1, 1 + (m + 1) * threshold), since=[decays[0], *sizes])
    cramped = inverse * ((m + 1) * twice - 1) + inverse * narrow + n * level
    by.have(cramped <= 5 * (m + 1) * (m + 1) * level, since=[decays[1], *sizes])
