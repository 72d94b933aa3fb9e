"""Algorithm 3, query synthesis, and Algorithm 1 around the same base strategies.

Chance comes in as data, so a run is a function of its draws and can be compared query for query.

>>> from learnlaws.spec.active import problems, strategies
>>> draws = [Chance(1, 0.25, 0.5), Chance(0, 0.75, 0.125)]
>>> run = synthesise(problems.constant_noise(0.25), draws, among(strategies.nearest_to_last))
>>> [float(x) for (x,) in run.points], run.labels
([0.25, 0.25], (0, 1))
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from learnlaws.spec.active.inputs import (
    draws_of,
    listed,
    read_bit,
    read_rows,
    require_entries,
    require_points_left,
    unnamed,
)
from learnlaws.spec.active.problems import Problem, read_problem
from learnlaws.spec.active.protocol import (
    Points,
    Strategy,
    Synthesiser,
    read_strategy,
    read_synthesiser,
)
from learnlaws.spec.active.sampling import next_row
from learnlaws.spec.arguments import Number
from learnlaws.spec.learners.metrics import Point, read_points
from learnlaws.spec.reading import reads

__all__ = ["Chance", "History", "among", "query_pool", "synthesise"]


class Chance(NamedTuple):
    """The chance in one step of Algorithm 3: Z, a draw from P_X, and the label's uniform noise."""

    random: int
    point: Any
    noise: Number


class History(NamedTuple):
    """The queries of a run, in order: the points, their labels, and each step's Z."""

    points: tuple[Point, ...] = ()
    labels: tuple[Any, ...] = ()
    random: tuple[int, ...] = ()

    def then(self, point: Point, label: Any, random: int) -> "History":
        return History((*self.points, point), (*self.labels, label), (*self.random, random))


@reads(problem=unnamed(read_problem), strategy=unnamed(read_synthesiser))
def synthesise(problem: Problem, draws: Iterable[Sequence[Any]], strategy: Synthesiser) -> History:
    """Algorithm 3: a step with Z = 1 queries its draw from P_X, and any other asks `strategy`.

    Each query gets a fresh label, even at a point that was queried before.
    """
    run = History()
    for random, point, noise in _read_chances(problem, draws):
        if not random:
            point = problem.read_point("strategy's point", strategy(run.points, run.labels, point))
        run = run.then(point, problem.label(point, noise), random)
    return run


@reads(strategy=unnamed(read_strategy), grid=read_points)
def among(strategy: Strategy, grid: Iterable[Any] = (), *, repeats: bool = True) -> Synthesiser:
    """Let a strategy synthesise, by choosing among candidates.

    They are the spare draw, the points of `grid` not yet labelled and, with `repeats`, the
    labelled points.
    """

    def choose(points: Points, labels: Sequence[int], spare: Point) -> Point:
        unseen = [point for point in grid if point not in points]
        candidates = [spare, *unseen, *(points if repeats else ())]
        return candidates[strategy(points, labels, candidates)]

    return choose


@reads(
    lambda pool, labels: require_entries("labels", labels, pool),
    require_points_left,
    pool=read_points,
    labels=listed,
    draws=draws_of("random", "pick"),
    strategy=unnamed(read_strategy),
)
def query_pool(
    pool: Any, labels: Sequence[Any], draws: Iterable[Sequence[int]], strategy: Strategy
) -> History:
    """Algorithm 1 on a pool in any dimension, whose hidden labels may be any numbers.

    Each draw is (Z, the uniform pick among the unlabelled points).
    """
    run, known = History(), dict[int, Any]()
    for random, pick in draws:
        row = next_row(pool, known, random, pick, strategy)
        run, known[row] = run.then(pool[row], labels[row], random), labels[row]
    return run


def _read_chances(problem: Problem, draws: Iterable[Sequence[Any]]) -> Iterator[Chance]:
    for random, x, noise in read_rows("draws", draws, Chance._fields):
        yield Chance(read_bit("a draw's Z", random), problem.read_point("a drawn point", x), noise)
