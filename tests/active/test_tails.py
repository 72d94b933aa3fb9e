"""The almost sure limits' bounds are the formulas that they print, and speak of the real things."""

from fractions import Fraction as F
from math import prod

import pytest

from learnlaws.impl import simulate
from learnlaws.proofs.active.attack import kernels
from learnlaws.proofs.active.attack.examples import falling
from learnlaws.proofs.active.attack.k_neighbours import crowding, finitely_often, returns
from learnlaws.proofs.active.attack.one_neighbour import miss_bounds
from learnlaws.spec.active.misses import clear_area
from learnlaws.spec.learners.kernels import gaussian

ETA, G = F(1, 2), 6  # the mean wait for two ones in a row, which k = 3 needs


def test_the_bound_on_wide_gaps():
    m, parts, q, chances = 9, 3, 2, (falling(1), falling(2))
    rates = [(1 - p) * (1 - ETA / 2) + 4 * p for p in chances]
    g = rates[1] * 3 * chances[0] + 3 * chances[1]
    printed = parts * (1 - F(1, parts)) ** (m + 1) + g / 2**q + 4 ** (parts + 1) * prod(rates)
    assert miss_bounds.chance_wide(m, 2, ETA, falling, parts, q) == printed


def test_the_bound_on_no_return():
    printed = 2**4 * prod(1 - F(1, 2 * G) + F(8, j) for j in (3, 4, 5))
    assert returns.from_the_worst_state(2, 5, ETA, 3) == printed


def test_the_bound_on_over_six_open_points():
    g = (1 - F(1, 4 * G) + F(9, 2)) * 17 + 17
    assert crowding.most_crowding(2, ETA, 3) == g / (64 * (1 + F(2, 64 * G)) ** 3)
    assert finitely_often.cubic_constant(ETA, 3) == 136 * 4096 * G**4 * 11 ** (72 * G + 1)


def test_the_weights_are_those_of_the_gaussian_kernel():
    ours = kernels.weights((F(1, 4),), x=1, h=F(1, 2))(0)
    assert 0 in ours - gaussian(F(3, 2))


@pytest.mark.parametrize("margin", [0, 0.001, 0.02])
def test_the_simulated_clear_area_is_the_spec(margin):
    run = simulate(30, 200, eta=0.4, seed=1)
    points, labels = zip(
        *sorted(zip(map(F, run.points), map(int, run.labels), strict=True)), strict=True
    )
    exact = clear_area(points, labels, F(margin))
    assert 1 - miss_bounds.unclear_area(run, margin) == pytest.approx(exact)


def test_the_clear_area_is_where_the_vote_is_shown_to_be_one():
    points, labels, margin = (F(1, 8), F(1, 2), F(9, 16), F(7, 8)), (1, 1, 0, 1), F(1, 8)
    queries = [F(2 * cell + 1, 64) for cell in range(32)]
    ones = [index for index, label in enumerate(labels) if label]
    shown = sum(kernels.is_clear_at(points, i, margin, x) for i in ones for x in queries)
    assert F(shown, len(queries)) == clear_area(points, labels, margin)
