"""Small instances at which a condition may hold. They need no trust, since each is then run."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random
from typing import NamedTuple, TypeAlias

import z3

from learnlaws.proofs.kernel.agreement import Formulas, drawn
from learnlaws.proofs.kernel.sorts import INTEGER, NATURAL, Map, Matrices, Number, Sort, Supply
from learnlaws.proofs.kernel.statements import (
    Instance,
    Proposition,
    membership,
    on_terms,
    variables,
)
from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.proofs.kernel.symbolic.evaluation import Sample
from learnlaws.proofs.kernel.symbolic.symbols import numerals
from learnlaws.proofs.kernel.symbolic.terms import Term, condition
from learnlaws.proofs.kernel.symbolic.unfolding import unfoldings
from learnlaws.spec.logic import Value, all_of, between
from learnlaws.spec.undefined import zero_outside

Wanted: TypeAlias = Callable[[Instance], Value]


class Depth(NamedTuple):
    """How many instances are drawn, how many `shapes` z3 is asked about, and how hard."""

    draws: int
    shapes: int
    effort: float


DEEP = Depth(draws=1500, shapes=16, effort=0.25)
BRIEF = Depth(draws=40, shapes=0, effort=0.02)
ON_TRUST = BRIEF._replace(shapes=16)
GLANCE = Depth(draws=4, shapes=0, effort=0.002)

SIZES = (1, 2, 3, 4, 0)
LARGEST_INTEGER = 1000
"""When integers are not held to the size. A sum that long can still be run."""

STEPS_PER_DRAW = 400
"""On average. One draw may take a tenth of them all."""


class _Shape(NamedTuple):
    """The size of each variable, the `width` of a matrix, what is known of the integers, and
    whether each real is half of a small integer."""

    sizes: Mapping[str, int]
    width: int
    largest: int
    integers: Mapping[str, int] = {}
    in_halves: bool = False


def candidates(
    said: Proposition, wanted: Wanted, depth: Depth = DEEP, *, total: bool = False
) -> Iterator[Instance]:
    """z3's models at small sizes, and instances drawn from the sorts and near those models.

    If `total`, an operation outside its domain counts as 0.
    """
    sorts, models = variables(said), []
    # Small integers keep each fold within reach of its unfoldings.
    for size, largest in [*zip(SIZES, SIZES, strict=True), (2, LARGEST_INTEGER)]:
        shape = _Shape(dict.fromkeys(sorts, size), size, largest)
        question = _question(sorts, wanted, shape)
        if question and (model := question(depth.effort)) and _is_quick(wanted, model[0]):
            models.append(model[0])
            yield model[0]
    yield from _passing(
        said, wanted, islice(drawn(said, models), len(models), depth.draws), depth, total
    )
    # z3 settles small whole numbers sooner than it does a hard problem in the reals.
    for in_halves, effort in ((True, 4 * depth.effort), (False, depth.effort)):
        shapes = (shape._replace(in_halves=in_halves) for shape in _shapes(sorts))
        questions = filter(None, (_question(sorts, wanted, shape) for shape in shapes))
        for question in islice(questions, depth.shapes):
            if model := question(effort):
                yield model[0]
                yield from _passing(said, wanted, islice(drawn(said, model), 1, 60), depth, total)


def meeting(formulas: Formulas, depth: Depth) -> list[Instance]:
    """Instances that meet the hypotheses: a few of z3's, and then one change after another."""
    said, mentioned = formulas.said, numerals(formulas.premise) | numerals(formulas.conclusion)
    found = list(islice(candidates(said, lambda at: said(**at).premise, depth), 2))
    wanted = min(depth.draws, BRIEF.draws)
    for at in islice(drawn(said, found, mentioned), len(found), 4 * wanted):
        with suppress(Exception), Sample(3, (0, 1), 5 * STEPS_PER_DRAW).in_use():
            if at not in found and all_of(membership(said, at), said(**at).premise) is True:
                found.append(at)
        if len(found) >= wanted:
            break
    return found


def _is_quick(wanted: Wanted, instance: Instance) -> bool:
    """Sums within sums, each of a thousand terms, would never end."""
    sample = Sample(3, (0, 1), 100 * LARGEST_INTEGER)
    with suppress(Exception), sample.in_use():
        wanted(instance)
    return sample.steps >= 0


def _passing(
    said: Proposition, wanted: Wanted, instances: Iterator[Instance], depth: Depth, total: bool
) -> Iterator[Instance]:
    """Those that a quick run, with its endless ranges cut short, does not rule out."""
    budget, left = depth.draws * STEPS_PER_DRAW, depth.draws * STEPS_PER_DRAW
    doubtful = BRIEF.draws // 4
    for instance in instances:
        sample = Sample(3, (0, 1), steps := max(budget // 10, 20 * STEPS_PER_DRAW))
        truth = False
        with suppress(Exception), sample.in_use(), zero_outside(total):
            truth = all_of(membership(said, instance), wanted(instance))
        if truth is True or isinstance(truth, Term):
            yield instance
            doubtful -= 1
        if (left := left - steps + max(sample.steps, 0)) < 0 or doubtful < 0:
            return


def _shapes(sorts: Mapping[str, Sort]) -> Iterator[_Shape]:
    """With integers and sizes all fixed, what is left is real arithmetic, which z3 decides."""
    random, seen = Random(0), []
    for attempt in range(400):
        rows, width = (random.randint(1, 2 + attempt // 100) for _ in range(2))
        among = rows, rows, width, width, rows + 1, random.randint(-2, 4)
        whole = {name: random.choice(among) for name in sorts if sorts[name] in (INTEGER, NATURAL)}
        sizes = {
            name: 4 if isinstance(sort, Map) else abs(random.choice(among))
            for name, sort in sorts.items()
            if not isinstance(sort, Number)
        }
        if (shape := _Shape(sizes, width, 4, whole)) not in seen:
            seen.append(shape)
            yield shape


def _question(
    sorts: Mapping[str, Sort], wanted: Wanted, shape: _Shape
) -> Callable[[float], list[Instance]] | None:
    """A way to ask z3 for an instance of this shape, unless the shape alone rules one out."""
    unknowns: list[Value] = []
    formulas = []

    def member(name: str, supply: Supply) -> Value:
        sort, size = sorts[name], shape.sizes.get(name, 1)
        if name in shape.integers:
            return shape.integers[name]
        if not isinstance(sort, Matrices):
            return sort.small(supply, size)
        return tuple(
            row[: shape.width] for row in sort.small(supply, max(size, shape.width))[:size]
        )

    def unknown(sort: Number) -> Value:
        drawn_from = INTEGER if shape.in_halves else sort
        number = drawn_from.variable(f"unknown!{len(unknowns)}")
        if drawn_from.integer:
            formulas.append(condition(between(-shape.largest, number, shape.largest)))
        unknowns.append(number if drawn_from is sort or sort.integer else number * Fraction(1, 2))
        return unknowns[-1]

    try:
        with on_terms():
            goal = condition(wanted({name: member(name, unknown) for name in sorts}))
    except (TypeError, ValueError):  # it was not written for terms, or refuses this shape
        return None
    if z3.is_false(z3.simplify(goal)):
        return None

    def ask(effort: float) -> list[Instance]:
        asked = [*formulas, goal, *unfoldings([goal], max(shape.sizes.values(), default=1) + 2)]
        values = solvers.Question(asked).solution([each.expression for each in unknowns], effort)
        if values is None:
            return []
        return [{name: member(name, lambda _: values.pop(0)) for name in sorts}]

    return ask
