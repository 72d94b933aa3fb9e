"""The theorems on pools speak of a shuffled pool. Here it is held to the spec of Algorithm 1."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations, product
from math import factorial, prod
from typing import Any

from learnlaws.proofs.active.consistency.estimators import histogram
from learnlaws.proofs.active.consistency.model import HALF, POINTS, PROBLEM, histogram_loss
from learnlaws.proofs.active.consistency.shuffled_pool import along, on_pool
from learnlaws.proofs.active.consistency.vocabulary import Distribution, Run, noisy_risk
from learnlaws.proofs.kernel import Enumeration, Statement, claim, given
from learnlaws.proofs.kernel.expectations import Uniform
from learnlaws.proofs.lemmas.limits import constant
from learnlaws.proofs.textbook.expectation import equally_likely
from learnlaws.spec.active.synthesis import History, query_pool
from learnlaws.spec.logic import Function, Value, all_of, entry


def _strategy(points: Any, labels: Sequence[int], candidates: Sequence[Any]) -> int:
    """It goes by the last label, by the points that are left and by their order."""
    return candidates.index(max(candidates)) if labels and labels[-1] else 0


def _uniform_picks(m: int, n: int) -> list[tuple[int, ...]]:
    return list(product(*(range(m - step) for step in range(n))))


def _by_the_spec(
    pool: Sequence[Value], labels: Sequence[int], coins: Sequence[int]
) -> list[History]:
    """Algorithm 1's runs, which are equally likely."""
    picks = _uniform_picks(len(pool), len(coins))
    return [query_pool(pool, labels, zip(coins, each, strict=True), _strategy) for each in picks]


def _by_shuffling(
    pool: Sequence[Value],
    label: Function,
    coins: Sequence[int],
    order: Sequence[int],
    spares: Sequence[int],
) -> list[int]:
    """The places that are labelled, in turn. Point i is at `order[i]`, and a random step whose
    point is gone takes a spare pick. `label(step, place)` is what the strategy learns."""
    free, taken = list(range(len(pool))), list[int]()
    for i, random in enumerate(coins):
        if random:
            place = free.index(order[i]) if order[i] in free else spares[i]
        else:
            labels = [label(*query) for query in enumerate(taken)]
            place = _strategy((), labels, [pool[each] for each in free])
        taken.append(free.pop(place))
    return taken


def _labelled_pools(most: int) -> Iterator[dict[str, Any]]:
    for m in range(2, most + 1):
        for coins, first in product(product((0, 1), repeat=min(m, 3)), (0, 1)):
            yield {"labels": [(first + place) % 2 for place in range(m)], "coins": coins}


@claim(
    "active/pools/shuffle",
    "Shuffle a pool unseen, and let a random step i take point i, or a uniform pick from what is "
    "left if that point is labelled. The queries then have the same distribution as under "
    "Algorithm 1.",
    reading="For up to 3 queries, and a strategy that goes by the last label.",
    evidence=[Enumeration(_labelled_pools, over="pools of up to {} points", up_to=3, thorough=4)],
)
def shuffling_is_algorithm_1(labels: Sequence[int], coins: Sequence[int]) -> Statement:
    pool = range(m := len(labels))
    shuffled = Counter(
        tuple(_by_shuffling(pool, lambda step, place: labels[place], coins, *seed))
        for seed in product(permutations(pool), _uniform_picks(m, len(coins)))
    )
    real = [tuple(int(x) for (x,) in run.points) for run in _by_the_spec(pool, labels, coins)]
    return given().then(shuffled == Counter(real * factorial(m)))


def shuffled_run(m: int, coins: Sequence[int]) -> tuple[Run, Function]:
    """The draws and the picks, for pools of m independent `POINTS` and each p_i 0 or 1."""
    pools, spares = product(POINTS, repeat=m), _uniform_picks(m, len(coins))
    seeds = list(product(pools, permutations(range(m)), spares))

    def pick(n: int, history: int, seed: int) -> int:
        (pool, order, spare), labels = seeds[seed], f"{history:b}"[1:]
        so_far = coins[: len(labels) + 1]
        taken = _by_shuffling(pool, lambda step, place: int(labels[step]), so_far, order, spare)
        return order.index(taken[-1])

    def drawn(i: int, seed: int) -> Value:
        pool, order, _ = seeds[seed]
        return pool[order[i]]

    def coin(i: int, seed: int = 0) -> Value:
        return entry(coins, i, 0)

    return Run(equally_likely(len(seeds)), coin, coin, drawn, asked=drawn), pick


def _short_runs(most: int) -> Iterator[dict[str, Any]]:
    for m, coins in product(range(2, most + 1), ((0, 1), (1, 0))):
        yield {"m": m, "coins": coins}


@claim(
    "active/pools/model",
    "A shuffled pool meets what the theorems assume of it, and the risk that they bound is that "
    "of Algorithm 1.",
    reading="For the histogram on two noisy points, after one random step and one chosen one.",
    evidence=[Enumeration(_short_runs, over="pools of up to {} points", up_to=2, thorough=3)],
)
def shuffled_pools_model_algorithm_1(m: int, coins: Sequence[int]) -> Statement:
    n, (run, pick) = len(coins), shuffled_run(m, coins)
    dist = Distribution(Uniform(POINTS), PROBLEM.chance, 1, lambda axis, x: x)

    def risk_on(pool: Sequence[Fraction], labels: Sequence[int]) -> Value:
        odds = prod(abs(1 - y - PROBLEM.chance(x)) / 2 for x, y in zip(pool, labels, strict=True))
        return odds * histogram_loss(_by_the_spec(pool, labels, coins), HALF)

    pools = product(product(POINTS, repeat=m), product((0, 1), repeat=m))
    counted = sum(risk_on(*pool) for pool in pools)
    modelled = noisy_risk(dist, on_pool(run, pick), histogram(dist, constant(HALF)))(n)
    fair = (run.is_fair(dist.P, dist.cell(x, HALF), m) for x in POINTS)
    runs = product(run.E.outcomes, range(2**n, 2 ** (n + 1)))  # type: ignore[attr-defined]
    labelled = (along(run, pick, n, seed)(history) for seed, history in runs)
    return given().then(
        all_of(*fair, *labelled, counted == modelled), counted=counted, modelled=modelled
    )
