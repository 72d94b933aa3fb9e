"""The theorems speak of a `Run`. Here one is built from Algorithm 3's spec, and held to it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from learnlaws.proofs.active.consistency.estimators import histogram
from learnlaws.proofs.active.consistency.vocabulary import Distribution, Run, noisy_risk
from learnlaws.proofs.kernel import Enumeration, Statement, claim, given
from learnlaws.proofs.kernel.expectations import Uniform
from learnlaws.proofs.lemmas.limits import constant
from learnlaws.proofs.textbook.expectation import equally_likely
from learnlaws.spec.active.problems import smooth_noise
from learnlaws.spec.active.synthesis import Chance, History, synthesise
from learnlaws.spec.learners.averaging import classify, normalised
from learnlaws.spec.learners.histogram import histogram_weight
from learnlaws.spec.learners.metrics import Point
from learnlaws.spec.logic import Function, Value, all_of, entry

Seed = tuple[tuple[int, Value], ...]
"""The coin and the fresh draw of each step."""

HALF = Fraction(1, 2)
POINTS = (Fraction(0), HALF)
PROBLEM = smooth_noise(Fraction(1, 3))  # so f is 1/3 and 2/3 at the points
NOISES = (Fraction(1, 6), HALF, Fraction(5, 6))


def falling_run(points: Sequence[Value], n: int, asked: Function) -> tuple[list[Seed], Run]:
    """The first n steps with p_i = 1/(i + 1) and P_X uniform, on equally likely seeds."""
    seeds = list(product(*(product([1, *[0] * (i + 1)], points) for i in range(n))))
    return seeds, Run(
        equally_likely(len(seeds)),
        p=lambda i: Fraction(1, i + 2),
        random=lambda i, seed: entry(seeds[seed], i, (0, 0))[0],
        drawn=lambda i, seed: entry(seeds[seed], i, (0, 0))[1],
        asked=asked,
    )


def histogram_loss(samples: Sequence[History], h: Fraction) -> Fraction:
    """The histogram's risk on the `PROBLEM`, over equally likely samples."""

    def error(x: Fraction, sample: History) -> Value:
        weights = normalised([histogram_weight((x,), point, h) for point in sample.points])
        return abs(classify(weights, sample.labels) - PROBLEM.chance(x))

    return Fraction(sum(error(*at) for at in product(POINTS, samples)), len(POINTS) * len(samples))


def _history(labels: Sequence[int]) -> int:
    return int("".join(map(str, (1, *labels))), 2)


def _cases(most: int) -> Iterator[dict[str, Any]]:
    for n, h, rule in product(range(1, most + 1), (HALF, 1), ((0, 1), (1, 0), (0, 0))):
        yield {"n": n, "h": h, "asks": [POINTS[rule[k % 2]] for k in range(2**n)]}


@claim(
    "active/thm-6.1/model",
    "Algorithm 3 meets what the theorems assume of a run, and its risk is the quantity that "
    "they bound.",
    reading="For the histogram on two noisy points, with p_i = 1/(i + 1) and strategies that go "
    "by the last label.",
    evidence=[Enumeration(_cases, over="runs of up to {} queries", up_to=2, thorough=3)],
)
def runs_model_algorithm_3(n: int, h: Fraction, asks: Sequence[Fraction]) -> Statement:
    seeds, run = falling_run(POINTS, n, lambda n, history, seed: entry(asks, history))
    dist = Distribution(Uniform(POINTS), PROBLEM.chance, 1, lambda axis, x: x)

    def strategy(points: Sequence[Point], labels: Sequence[int], spare: Point) -> Fraction:
        return asks[_history(labels)]

    samples = [
        synthesise(PROBLEM, [Chance(*at, u) for at, u in zip(seed, noise, strict=True)], strategy)
        for seed, noise in product(seeds, product(NOISES, repeat=n))
    ]
    counted = histogram_loss(samples, h)
    modelled = noisy_risk(dist, run, histogram(dist, constant(h)))(n)
    fair = (run.is_fair(dist.P, dist.cell(x, h), n) for x in POINTS)
    return given().then(all_of(*fair, counted == modelled), counted=counted, modelled=modelled)
