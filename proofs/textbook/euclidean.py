"""Standard facts about any law on Rᵈ. Each is tested on laws with a few atoms.

A point is named by a real number, and `coordinate(axis, name)` says where it lies.
"""

from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from learnlaws.proofs.kernel import Property, Real, Statement, given, textbook
from learnlaws.proofs.kernel.expectations import Expectation
from learnlaws.proofs.kernel.sorts import Natural
from learnlaws.proofs.textbook.expectation import SHARES, Variables, equally_likely, tabled
from learnlaws.spec.learners.histogram import histogram_weight
from learnlaws.spec.learners.metrics import in_ball
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    divide,
    entry,
    for_all,
    for_all_reals,
    implies,
    indicator,
    power,
    tabulate,
)


def point(d: Value, coordinate: Function, name: Value) -> Vector:
    return tabulate(d, lambda axis: coordinate(axis, name))


def ball(d: Value, coordinate: Function, x: Value, r: Value) -> Function:
    """The indicator of the closed ball of radius r about x."""
    return lambda y: indicator(in_ball(point(d, coordinate, y), point(d, coordinate, x), r))


def cube(d: Value, coordinate: Function, x: Value, h: Value) -> Function:
    """The indicator of the cube that holds x, in the grid of side h."""
    return lambda y: histogram_weight(point(d, coordinate, x), point(d, coordinate, y), h)


def in_support(P: Function, d: Value, coordinate: Function, x: Value) -> Value:
    return for_all_reals(lambda r: implies(r > 0, P(ball(d, coordinate, x, r)) > 0))


def in_box(d: Value, coordinate: Function, x: Value, extent: Value) -> Value:
    return for_all(0, d, lambda axis: abs(coordinate(axis, x)) <= extent)


@st.composite
def _atoms(draw: st.DrawFn) -> dict[str, Any]:
    d, size = draw(st.integers(1, 2)), draw(st.integers(1, 4))
    column = st.lists(st.fractions(-1, 1, max_denominator=4), min_size=size, max_size=size)
    axes = [tabled(draw(column)) for _ in range(d)]
    return {
        "P": equally_likely(size),
        "d": d,
        "coordinate": lambda axis, name: entry([each(name) for each in axes], axis),
    }


@textbook(
    "textbook/support-has-full-measure",
    "The support of a distribution on Rᵈ has probability 1: almost every point has mass in every "
    "ball.",
    evidence=[Property(_atoms(), cases=20)],
)
def support_has_full_measure(P: Expectation, d: Natural, coordinate: Variables) -> Statement:
    return given().then(P(lambda x: indicator(in_support(P, d, coordinate, x))) == 1)


@st.composite
def _grids(draw: st.DrawFn) -> dict[str, Any]:
    h, light = Fraction(draw(st.integers(1, 8)), 2), Fraction(draw(st.integers(0, 8)), 16)
    return draw(_atoms()) | {"extent": draw(SHARES), "h": h, "light": light}


@textbook(
    "textbook/union-bound-on-a-grid",
    "The union bound: [−B, B]ᵈ meets at most (2B/h + 2)ᵈ cubes of side h, so its points whose "
    "cube has a mass below a weigh at most a·(2B/h + 2)ᵈ.",
    evidence=[Property(_grids(), cases=20)],
)
def light_cubes_are_rare(
    P: Expectation, d: Natural, coordinate: Variables, extent: Real, h: Real, light: Real
) -> Statement:
    def is_light(x: Value) -> Value:
        return all_of(in_box(d, coordinate, x, extent), P(cube(d, coordinate, x, h)) < light)

    return given(a_box=extent >= 0, a_side=h > 0, a_mass=light >= 0).then(
        P(lambda x: indicator(is_light(x))) <= light * power(divide(2 * extent, h) + 2, d)
    )
