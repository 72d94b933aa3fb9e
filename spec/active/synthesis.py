"""Algorithm 3, query synthesis, and Algorithm 1 around the same base strategies.

Chance comes in as data, so a run is a function of its draws and can be compared query for query.

>>> from learnlaws.spec.active import problems, strategies
>>> draws = [Chance(1, 0.25, 0.5), Chance(0, 0.75, 0.125)]
>>> run = synthesise(problems.constant_noise(0.25), draws, among(strategies.nearest_to_last))
>>> [float(x) for (x,) in run.points], run.labels
([0.25, 0.25], (0, 1))
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from learnlaws.spec.active.inputs import listed, read_bit, read_rows
from learnlaws.spec.active.pool import UNLABELLED
from learnlaws.spec.active.problems import Problem, read_problem
from learnlaws.spec.active.sampling import after, next_query, read_draws, unlabelled_ranks
from learnlaws.spec.active.strategies import Points, Strategy
from learnlaws.spec.arguments import InputError, Number, integer, shown
from learnlaws.spec.callables import parameters, takes
from learnlaws.spec.learners.metrics import Point, read_points

__all__ = ["Chance", "History", "among", "query_pool", "synthesise"]

Synthesiser: TypeAlias = Callable[[Points, Sequence[int], Point], Any]
"""From the labelled points, their labels and a spare draw from P_X, to any point of the support."""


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


def synthesise(problem: Problem, draws: Iterable[Sequence[Any]], strategy: Synthesiser) -> History:
    """Algorithm 3: a step with Z = 1 queries its draw from P_X, and any other asks `strategy`.

    Each query gets a fresh label, even at a point that was queried before.
    """
    run, problem, strategy = History(), read_problem(problem), read_synthesiser(strategy)
    for random, drawn, noise in read_rows("draws", draws, Chance._fields):
        point = problem.read_point("a drawn point", drawn)
        if not (random := read_bit("a draw's Z", random)):
            point = problem.read_point("strategy's point", strategy(run.points, run.labels, point))
        run = run.then(point, problem.label(point, noise), random)
    return run


def among(strategy: Strategy, grid: Iterable[Any] = (), *, repeats: bool = True) -> Synthesiser:
    """Let a strategy synthesise, by choosing among candidates.

    They are the spare draw, the points of `grid` not yet labelled and, with `repeats`, the
    labelled points.
    """
    fixed, strategy = read_points("grid", grid), read_function(strategy)

    def choose(points: Points, labels: Sequence[int], spare: Point) -> Point:
        unseen = [point for point in fixed if point not in points]
        candidates = [spare, *unseen, *(points if repeats else ())]
        return candidates[read_choice(strategy(points, labels, candidates), len(candidates))]

    return choose


def query_pool(
    pool: Iterable[Any], labels: Sequence[Any], draws: Iterable[Sequence[int]], strategy: Strategy
) -> History:
    """Algorithm 1 on a pool in any dimension, whose hidden labels may be any numbers.

    Each draw is (Z, the uniform pick among the unlabelled points).
    """
    points, strategy = read_points("pool", pool), read_function(strategy)
    if len(labels := listed("labels", labels)) != len(points):
        raise InputError(f"labels must have the pool's {len(points)} entries, not {len(labels)}")
    run, state = History(), (UNLABELLED,) * len(points)

    def base(*_: object) -> int:
        free = unlabelled_ranks(state)
        choice = strategy(run.points, run.labels, [points[rank] for rank in free])
        return free[read_choice(choice, len(free))]

    # The state only marks which points are labelled: the history holds their labels.
    rows = read_rows("draws", draws, ("random", "pick"))
    for draw in read_draws([(*row, 0) for row in rows], len(points)):
        query = next_query((), state, draw, base)
        state = after(state, query)
        run = run.then(points[query.rank], labels[query.rank], query.random)
    return run


def read_function(strategy: Any) -> Any:
    if not callable(strategy):
        raise InputError(f"strategy must be a function, not {shown(strategy)}")
    if not takes(strategy, 3):
        raise InputError(
            "strategy must be a function of three arguments, such as adversary() and not adversary"
        )
    return strategy


def read_synthesiser(strategy: Any) -> Any:
    """A base strategy returns an index, and the index 0 would pass for the point 0."""
    if parameters(read_function(strategy))[2:3] == ["candidates"]:
        raise InputError("strategy chooses among candidates: pass among(strategy) to synthesise")
    return strategy


def read_choice(index: Any, candidates: int) -> int:
    return integer("strategy's choice", index, at_most=candidates - 1)
