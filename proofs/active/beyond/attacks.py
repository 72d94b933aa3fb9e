"""The attacks, under the paper's constant noise. Each maps n, p_i and a seed to a sample."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, TypeAlias

import numpy as np

from learnlaws.impl.active import strategies
from learnlaws.impl.active.problems import draw
from learnlaws.impl.active.strategies import Labels
from learnlaws.impl.active.synthesis import Synthesiser, query_pool, synthesise
from learnlaws.impl.points import Floats
from learnlaws.impl.simulator import simulate
from learnlaws.proofs.active.beyond.learners import Learner, leads
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.spec.active.problems import constant_noise

ETA = 0.2
RISKS = ETA - 1e-9, 1 - ETA + 1e-9
"""The range of any classifier's risk, with room for rounding."""

Sample: TypeAlias = tuple[Floats, Labels]


class Attack(Hashable, Protocol):
    def __call__(self, n: int, p: str, seed: int) -> Sample: ...


@dataclass(frozen=True)
class Passive:
    dimension: int = 1

    def __call__(self, n: int, p: str, seed: int) -> Sample:
        return draw(constant_noise(ETA, dimension=self.dimension), n, np.random.default_rng(seed))


@dataclass(frozen=True)
class Algorithm2:
    """The paper's attack on k-NN, on a pool of m points."""

    k: int = 1
    m: int = 10**9

    def __call__(self, n: int, p: str, seed: int) -> Sample:
        run = simulate(n, self.m, eta=ETA, p=p, k=self.k, seed=seed)
        return run.points[:, None], run.labels


@dataclass(frozen=True)
class Lifted:
    """Its lift to any dimension, on a pool of m points."""

    dimension: int
    m: int

    def __call__(self, n: int, p: str, seed: int) -> Sample:
        # The pool has a stream of its own, or its points would be the steps' coins.
        pool = Passive(self.dimension)(self.m, p, 2**32 + seed)
        return query_pool(*pool, strategies.lifted_adversary(), n=n, p=p, seed=seed)[:2]


@dataclass(frozen=True)
class Gambler:
    """In each of some equal cells, queries the centre until the 1s lead by `goal`.

    It gives a cell up once they trail by `patience`, and wastes what is left on the worst cell.
    """

    cells: int
    goal: int = 1
    patience: int = 3

    def __call__(self, n: int, p: str, seed: int) -> Sample:
        return _synthesised(self.choose, n, p, seed)

    def choose(self, points: Floats, labels: Labels, spare: Floats) -> float:
        lead = leads(points, labels, self.cells)
        playing = (-self.patience < lead) & (lead < self.goal)
        return (int(playing.argmax() if playing.any() else lead.argmin()) + 0.5) / self.cells


@dataclass(frozen=True)
class Strider:
    """Algorithm 2 at a scale that a kernel can see: it walks away from each 0 by `stride`.

    With nothing open it halves any gap wider than `gap`, and else wastes the query on the first 0.
    """

    stride: float
    gap: float

    def __call__(self, n: int, p: str, seed: int) -> Sample:
        return _synthesised(self.choose, n, p, seed)

    def choose(self, points: Floats, labels: Labels, spare: Floats) -> float:
        order = np.argsort(points[:, 0], kind="stable")
        ends = np.concatenate([[0], points[order, 0], [1]])
        gaps, zeros = np.diff(ends), np.flatnonzero(labels[order] == 0)
        for side, room in ((-1, gaps[zeros]), (1, gaps[zeros + 1])):
            if len(exposed := zeros[room > 1.5 * self.stride]):
                return float(ends[exposed[0] + 1] + side * self.stride)
        if gaps.max() > self.gap or not len(zeros):
            return float(ends[gaps.argmax()] + gaps.max() / 2)
        return float(points[labels.argmin(), 0])


def _synthesised(strategy: Synthesiser, n: int, p: str, seed: int) -> Sample:
    """Algorithm 3. A repeated point gets a fresh label, as its neighbours in a vast pool would."""
    return synthesise(constant_noise(ETA), strategy, n=n, p=p, seed=seed)[:2]


@lru_cache(maxsize=4096)
def sample_of(attack: Attack, n: int, p: str, seed: int) -> Sample:
    """Tests may share their samples, since the audit adds up their chances of a false alarm."""
    return attack(n, p, seed)


@lru_cache(maxsize=4096)
def risk(learner: Learner, attack: Attack, n: int, p: str, seed: int) -> float:
    return ETA + (1 - 2 * ETA) * learner(*sample_of(attack, n, p, seed))


def risks(learner: Learner, attack: Attack, n: int, p: str = "1/i") -> Sampler:
    return lambda _, runs: [risk(learner, attack, n, p, seed) for seed in range(runs)]
