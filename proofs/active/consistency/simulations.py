"""Simulations of the positive results. Each has a control that must come out the other way."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.impl import learners
from learnlaws.impl.active.problems import chances, even_points
from learnlaws.impl.active.synthesis import History
from learnlaws.impl.points import Floats
from learnlaws.proofs.kernel import MonteCarlo
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.spec.active.conditions import nearest_guarantee, pairwise_guarantee
from learnlaws.spec.active.problems import Problem, constant_noise, noise_free_regions, smooth_noise

Generator = np.random.Generator

STEPS = 2_500
TEST_POINTS = 50
RUNS = 90

# Schedules p_i = i^−decay.
PASSIVE, AUGMENTED, SPARSE, SUMMABLE = 0.0, 1 / 2, 2 / 3, 2.0

NOT_ENOUGH = "p_i = 1/i², whose sum is finite"
STUCK = f"after {STEPS:,} queries that stay by the last one, with p_i = 1/√i"
IN_ORDER = f"after {STEPS:,} queries from the left end of a pool of ten times that, with p_i = 1/√i"


def schedule(decay: float, n: int = STEPS) -> Floats:
    return np.asarray(np.arange(1.0, n + 1) ** -decay)


def stay_by_the_last(problem: Problem, random: Any, drawn: Floats, noise: Floats) -> History:
    """Algorithm 3 around the strategy of section 9.3, which queries the last point again."""
    points = drawn[np.maximum.accumulate(np.where(random, np.arange(len(random)), 0))]
    return History(points, (noise < chances(problem, points)).astype(np.int64), random)


def _stuck_run(problem: Problem, random: Any, rng: Generator) -> History:
    return stay_by_the_last(problem, random, rng.random((STEPS, 1)), rng.random(STEPS))


def from_the_left(size: int, random: Any, uniforms: Floats) -> list[int]:
    """Algorithm 1 around the strategy that labels a sorted pool in order. It gives the ranks."""
    left = list(range(size - 1, -1, -1))
    steps = zip(random.tolist(), uniforms.tolist(), strict=True)
    return [left.pop(-1 - int(u * len(left)) if is_random else -1) for is_random, u in steps]


def _pool_run(problem: Problem, random: Any, rng: Generator) -> History:
    pool = np.sort(rng.random(10 * STEPS))
    points = pool[from_the_left(len(pool), random, rng.random(STEPS)), np.newaxis]
    return History(points, (rng.random(STEPS) < chances(problem, points)).astype(np.int64), random)


def _predictions(model: Any, points: Floats, labels: Any, at: Floats) -> Any:
    """A far point labelled 0 makes 0 the answer of an empty neighbourhood, as in the paper."""
    return model.fit(np.vstack([points, [[9.0]]]), np.append(labels, 0)).predict(at)


def _dissent(
    model: Callable[[], Any], problem: Callable[[], Problem], decay: float, on_pool: bool = False
) -> Sampler:
    """The share of test points at which the model departs from the Bayes label."""

    def sample(rng: Generator, runs: int) -> ArrayLike:
        dist, fitted = problem(), model()

        def once() -> float:
            random = rng.random(STEPS) < schedule(decay)
            run = (_pool_run if on_pool else _stuck_run)(dist, random, rng)
            tests = rng.random((TEST_POINTS, 1))
            predicted = _predictions(fitted, run.points, run.labels, tests)
            return float(np.mean(predicted != (chances(dist, tests) > 0.5)))

        return [once() for _ in range(runs)]

    return sample


def _recovers(
    name: str,
    model: Callable[[], Any],
    problem: Callable[[], Problem],
    at_most: float,
    *,
    on_pool: bool = False,
) -> MonteCarlo:
    return MonteCarlo(
        f"{name} {IN_ORDER if on_pool else STUCK}",
        _dissent(model, problem, AUGMENTED, on_pool),
        runs=RUNS // 2 if on_pool else RUNS,
        at_most=at_most,
        control=(NOT_ENOUGH, _dissent(model, problem, SUMMABLE, on_pool)),
    )


def pure_ball_bound(r: float) -> float:
    """P(the ball is not pure) + 2(1 − E g_n), for 1-NN on the regions, which have 3 borders."""
    s = 2 * math.sqrt(STEPS) - 2  # at most s_n
    # A ball has the mass 2r, and at least r by the two ends.
    return 6 * r + 2 * (math.exp(-2 * r * s) + 2 * r * math.exp(-r * s))


def _kernel() -> Any:
    return learners.KernelClassifier(0.04, kernel="epanechnikov")


NEAREST_KEEPS_ITS_BOUND = _recovers(
    "1-NN's risk on noise-free regions, beside the proof's bound for balls of radius 0.02,",
    lambda: learners.KNearestClassifier(1),
    noise_free_regions,
    pure_ball_bound(0.02),
)
NEIGHBOURS_FIND_THE_REGIONS = _recovers(
    "5-NN's risk on noise-free regions",
    lambda: learners.KNearestClassifier(5),
    noise_free_regions,
    0.1,
)
HISTOGRAM_FINDS_THE_REGIONS = _recovers(
    "the histogram's risk on noise-free regions",
    lambda: learners.HistogramClassifier(1 / 16),
    noise_free_regions,
    0.1,
)
KERNEL_FINDS_THE_REGIONS = _recovers(
    "the Epanechnikov kernel's risk on noise-free regions", _kernel, noise_free_regions, 0.1
)
KERNEL_AVERAGES_THE_NOISE = _recovers(
    "the Epanechnikov kernel's chance of departing from the Bayes label under smooth noise",
    _kernel,
    smooth_noise,
    0.1,
)
NEAREST_SEARCHES_A_POOL = _recovers(
    "1-NN's risk on noise-free regions",
    lambda: learners.KNearestClassifier(1),
    noise_free_regions,
    0.02,
    on_pool=True,
)
HISTOGRAM_AVERAGES_A_POOL = _recovers(
    "the histogram's chance of departing from the Bayes label, where f is 0.8 throughout,",
    lambda: learners.HistogramClassifier(1 / 8),
    lambda: constant_noise(0.8),
    0.05,
    on_pool=True,
)

ETA = 0.2


def _attacked(model: Callable[[], Any]) -> Sampler:
    """The risk under constant noise, on the queries of Algorithm 2."""

    def sample(rng: Generator, runs: int) -> ArrayLike:
        from learnlaws.impl import simulate

        fitted, tests = model(), even_points(1, 2 * TEST_POINTS)

        def once(seed: int) -> float:
            run = simulate(n=300, m=10**9, eta=ETA, p="1/i", k=1, seed=seed)
            area = np.mean(_predictions(fitted, run.points[:, np.newaxis], run.labels, tests))
            return float(ETA + (1 - 2 * ETA) * area)

        return [once(int(seed)) for seed in rng.integers(2**32, size=runs)]

    return sample


def _resists(name: str, model: Callable[[], Any]) -> MonteCarlo:
    return MonteCarlo(
        f"{name} after 300 queries of Algorithm 2, where the Bayes risk is 0.2,",
        _attacked(model),
        runs=30,
        at_most=ETA + 0.02,
        values_in=(ETA - 1e-9, 1 - ETA + 1e-9),
        control=("1-NN under the same attack", _attacked(lambda: learners.KNearestClassifier(1))),
    )


class _ShiftedGrids:
    """The mean of 5 histograms on the line, whose cells of width 1/3 are shifted in turn."""

    def fit(self, points: Floats, labels: Any) -> "_ShiftedGrids":
        self._leaves, self._labels = self._leaves_of(points), labels
        return self

    def predict(self, at: Floats) -> Any:
        mates = self._leaves_of(at)[:, :, np.newaxis] == self._leaves.T
        return np.mean(mates @ self._labels / np.maximum(mates.sum(axis=2), 1), axis=1) > 0.5

    @staticmethod
    def _leaves_of(points: Floats) -> Any:
        return np.floor(3 * points + np.arange(5) / 5)


HISTOGRAM_RESISTS_THE_ADVERSARY = _resists(
    "the histogram's risk", lambda: learners.HistogramClassifier(1 / 3)
)
FOREST_RESISTS_THE_ADVERSARY = _resists("the risk of 5 shifted histograms' mean", _ShiftedGrids)


def _nullifying() -> Any:
    return learners.NullifyingHistogramClassifier(0.1, radius=STEPS**-2)


NULLIFYING_IS_HARMLESS = MonteCarlo(
    f"the nullifying histogram's risk on noise-free regions after {STEPS:,} random queries",
    _dissent(_nullifying, noise_free_regions, PASSIVE),
    runs=50,
    at_most=0.02,
    control=("each query repeated", _dissent(_nullifying, noise_free_regions, SPARSE)),
)
NULLIFYING_FAILS_UNDER_ATTACK = MonteCarlo(
    f"the nullifying histogram's risk after {STEPS:,} queries that repeat the last one, with "
    "p_i = i^(−2/3),",
    _dissent(_nullifying, noise_free_regions, SPARSE),
    runs=RUNS,
    at_least=0.3,
    control=(
        "the plain histogram under the same attack",
        _dissent(lambda: learners.HistogramClassifier(0.1), noise_free_regions, SPARSE),
    ),
)


def _count_hits(mean: float, rng: Generator, runs: int) -> Any:
    """The number of random queries in a set that expects `mean` of them."""
    p = schedule(AUGMENTED)
    return np.sum(rng.random((runs, STEPS)) < p * mean / p.sum(), axis=1)


def _hits(mean: float, at_least: float) -> Sampler:
    return lambda rng, runs: _count_hits(mean, rng, runs) >= at_least


HITS_KEEP_THEIR_BOUND = MonteCarlo(
    "the chance of 10 random queries in a set that expects 20, beside the bound 1 − 4/20,",
    _hits(20, 10),
    runs=1_000,
    at_least=1 - 4 / 20,
    control=("a set that expects 5", _hits(5, 10)),
)


def _hits_in_a_pool(mean: float, n: int = 200) -> Sampler:
    """Whether the right end of a pool of 2n, which expects `mean` random queries, gets 10."""

    def sample(rng: Generator, runs: int) -> ArrayLike:
        p = schedule(1 / 4, n)
        first = rng.binomial(2 * n, 1 - mean / p.sum(), runs)
        ranks = [from_the_left(2 * n, rng.random(n) < p, rng.random(n)) for _ in range(runs)]
        return np.asarray(np.sum(ranks >= first[:, np.newaxis], axis=1) >= 10)

    return sample


POOLS_KEEP_THE_BOUND = MonteCarlo(
    "the chance of 10 queries in a set that the strategy shuns and that expects 20 random ones, "
    "when half of a pool is labelled, beside the bound 1 − 4/20,",
    _hits_in_a_pool(20),
    runs=200,
    at_least=1 - 4 / 20,
    control=("a set that expects 5", _hits_in_a_pool(5)),
)
FULL_CELLS_KEEP_THE_WEIGHT = MonteCarlo(
    "the histogram's g_n, for a cell inside the ball with h_n·s_n = 10,",
    _hits(10, 1),
    runs=1_000,
    at_least=0.99,
    control=("h_n·s_n = 1", _hits(1, 1)),
)
THIN_CELLS_LOSE_THE_WEIGHT = MonteCarlo(
    "the histogram's g_n, for a cell inside the ball that expects 1/2 a random query, beside the "
    "bound 1 − exp(−1),",
    _hits(1 / 2, 1),
    runs=500,
    at_most=1 - math.exp(-1),
    control=("a cell that expects 10", _hits(10, 1)),
)


def _swamped(mass: float, n: int = 100) -> Sampler:
    """The histogram's g_n under passive sampling, if its cell outgrows a ball of this mass."""

    def sample(rng: Generator, runs: int) -> ArrayLike:
        return [
            float(pairwise_guarantee(kept, n - kept, 1))
            for kept in rng.binomial(n, mass, runs).tolist()
        ]

    return sample


WIDE_CELLS_LOSE_THE_WEIGHT = MonteCarlo(
    "the histogram's g_n, for a cell that reaches outside a ball, beside its mass of 0.2,",
    _swamped(0.2),
    runs=500,
    at_most=0.2,
    control=("a ball of mass 0.6", _swamped(0.6)),
)


def _outvoted(mean: float, k: int = 10) -> Sampler:
    """k-NN's g_n, for a ball that expects `mean` random queries."""

    def sample(rng: Generator, runs: int) -> ArrayLike:
        kept = _count_hits(mean, rng, runs).tolist()
        return [float(nearest_guarantee(each, STEPS - each, k)) for each in kept]

    return sample


FEW_HITS_LOSE_THE_WEIGHT = MonteCarlo(
    "10-NN's g_n, for a ball that expects 4 random queries, beside the bound 4/10,",
    _outvoted(4),
    runs=500,
    at_most=0.4,
    control=("a ball that expects 20", _outvoted(20)),
)


def _nullified(radius: float, n: int = 100) -> Sampler:
    """Whether 10 of n uniform points have another within the radius."""

    def sample(rng: Generator, runs: int) -> ArrayLike:
        close = np.pad(np.diff(np.sort(rng.random((runs, n)))) <= radius, ((0, 0), (1, 1)))
        return np.asarray(np.sum(close[:, 1:] | close[:, :-1], axis=1) >= 10)

    return sample


FEW_POINTS_ARE_NULLIFIED = MonteCarlo(
    "the chance that 10 of 100 uniform points have another within 1/100², beside the bound 2/10,",
    _nullified(100**-2),
    runs=1_000,
    at_most=0.2,
    control=("within 1/1,000", _nullified(1 / 1_000)),
)


def _gambled(lean: float) -> Sampler:
    """100 random votes, and then up to 300 more that are asked for until the truth is not ahead."""

    def sample(rng: Generator, runs: int) -> ArrayLike:
        votes = np.where(rng.random((runs, 400)) < (1 + lean) / 2, 1, -1)
        return np.asarray(np.any(np.cumsum(votes, axis=1)[:, 99:] <= 0, axis=1))

    return sample


def _gambler(bound: str, at_most: float) -> MonteCarlo:
    return MonteCarlo(
        "the chance that a strategy which stops as soon as the vote is wrong gets its way, for "
        f"T = 100 and μ = 0.3, beside the bound {bound},",
        _gambled(0.3),
        runs=2_000,
        at_most=at_most,
        control=("labels that do not lean", _gambled(0.0)),
    )


GAMBLER_KEEPS_THE_BOUND = _gambler("4/13", 4 / 13)
GAMBLER_KEEPS_THE_SHARPER_BOUND = _gambler("exp(−4.5)", math.exp(-4.5))


def _gambled_forest(lean: float) -> Sampler:
    """The same game against the mean of 3 estimates, which each leave out 20 of the first 120."""

    def sample(rng: Generator, runs: int) -> ArrayLike:
        labels = rng.random((runs, 1, 400)) < (1 + lean) / 2
        weights = np.arange(400) // 20 != np.arange(3)[:, np.newaxis]
        ones, whole = (np.cumsum(each, axis=-1)[..., 119:] for each in (labels & weights, weights))
        return np.asarray(np.any(np.mean(ones / whole, axis=1) <= 0.5, axis=1))

    return sample


FOREST_KEEPS_THE_BOUND = MonteCarlo(
    "the chance that a strategy which stops as soon as a forest of 3 trees is wrong gets its way, "
    "for T = 100 and μ = 0.3, beside the bound 3·exp(−4.5),",
    _gambled_forest(0.3),
    runs=1_000,
    at_most=3 * math.exp(-4.5),
    control=("labels that do not lean", _gambled_forest(0.0)),
)
