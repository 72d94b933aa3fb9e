"""The quantities of the results on forests, rates and nullifying are those of the specs."""

from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
import pytest

from learnlaws.proofs.active.attack import in_synthesis
from learnlaws.proofs.active.consistency import histogram_guarantee, necessity, nullifying
from learnlaws.proofs.active.consistency.forests import Forest
from learnlaws.proofs.active.consistency.model import falling_run
from learnlaws.proofs.active.consistency.vocabulary import Distribution, Run
from learnlaws.proofs.kernel.expectations import Uniform
from learnlaws.proofs.kernel.symbolic.evaluation import Sample
from learnlaws.proofs.lemmas.limits import ONE, ZERO, constant
from learnlaws.proofs.lemmas.means import CERTAIN
from learnlaws.spec.active import conditions
from learnlaws.spec.learners.averaging import decide, weighted_mean
from learnlaws.spec.learners.histogram import is_nullified

POINTS = (Fraction(0), Fraction(1, 4), Fraction(1))


def uniform_on(points, f=ONE):
    return Distribution(Uniform(tuple(points)), f, 1, lambda axis, x: x)


def test_a_forests_two_rules_are_those_of_the_spec_and_differ():
    # The test point 0 shares a leaf with the point 1, with 2, and with both.
    leaves = [(0, 0, 1), (0, 1, 0), (0, 0, 0)]
    dist, n = uniform_on(range(3), lambda x: Fraction(3, 4) if x < 2 else Fraction(1, 3)), 4
    run = Run(CERTAIN, ONE, lambda i, seed: int(i == 0), ONE, lambda n, h, seed: 1 + h % 2)

    def error(labels, rule):
        points = [1, *(1 + label for label in labels[:-1])]
        votes = [
            weighted_mean([int(tree[x] == tree[0]) for x in points], labels) for tree in leaves
        ]
        odds = prod(dist.f(x) if y else 1 - dist.f(x) for x, y in zip(points, labels, strict=True))
        return odds * (1 - decide(Fraction(sum(map(rule, votes)), 3)))

    expected = [
        sum(error(y, rule) for y in product((0, 1), repeat=n)) for rule in (Fraction, decide)
    ]
    forests = [Forest(3, lambda n, tree, x: leaves[tree][x], majority) for majority in (0, 1)]
    assert [forest.dissent(dist, run)(n, 0, 0) for forest in forests] == expected
    assert expected[0] != expected[1]


@pytest.mark.parametrize(("x", "r"), [(0, Fraction(1, 8)), (0, Fraction(1, 2)), (1, 2)])
@pytest.mark.parametrize("size", [Fraction(1, 2), 2])
def test_the_closed_forms_of_g_are_the_literal_infimum(x, r, size):
    dist, (_, run) = uniform_on(POINTS), falling_run(POINTS, 2, asked=ZERO)
    k = max(size, 1)
    forms = [
        (conditions.nearest(k), necessity._nearest_g(dist, run, constant(k))),
        (
            conditions.from_pairwise(conditions.histogram(size)),
            histogram_guarantee._histogram_g(dist, run, constant(size)),
        ),
    ]
    for seed, (weights, g) in product(run.E.outcomes[::4], forms):
        kept = [run.drawn(i, seed) if run.kept(dist.ball(x, r))(i, seed) else None for i in (0, 1)]
        literal = conditions.guarantee(weights, x=x, r=r, sample=kept, support=POINTS).weight
        with Sample(2, POINTS, 10**6).in_use():  # which lets the reals range over the support
            assert g(r)(2, x, seed) == literal


def test_a_fine_grid_has_a_density_down_to_its_spacing_and_an_atom_has_none():
    grid, radii = [Fraction(i, 32) for i in range(32)], [Fraction(2, 2**i) for i in range(7)]
    for points, expected in ((grid, True), (grid[:1], False)):
        thin = histogram_guarantee._is_thin_at(uniform_on(points), 3, points[len(points) // 2])
        assert all(map(thin, radii)) == expected


@pytest.mark.parametrize("points", list(product(POINTS, repeat=3))[::2])
def test_a_point_is_alone_just_if_the_spec_does_not_nullify_it(points):
    run, radius = Run(CERTAIN, ONE, ONE, lambda i, seed: points[i], ZERO), Fraction(1, 4)
    nullified = nullifying._nullified(run, lambda y, z: uniform_on(POINTS).ball(y, radius)(z), 3)
    rows = [(x,) for x in points]
    assert [nullified(i, 0) for i in range(3)] == [is_nullified(rows, i, radius) for i in range(3)]


@pytest.mark.parametrize("kept", [(0,), (0, 1), (1, 1)])
def test_the_nullifying_histograms_literal_g_is_zero_when_half_are_chosen(kept):
    weights, sample = conditions.nullifying(2, Fraction(1, 100)), [*kept, *[None] * len(kept)]
    assert conditions.guarantee(weights, x=0, r=1, sample=sample, support=POINTS).weight == 0


def test_the_simulated_creeping_is_that_of_the_statement():
    rng, shape = np.random.default_rng(0), (6, 4)
    tables = rng.random(shape) < 0.2, rng.integers(0, 48, shape) / 8, rng.random(shape) < 0.3
    depths = np.arange(1, 5) / 64
    exact = [lambda b, j, seed, table=table: Fraction(float(table[b, j])) for table in tables]
    run = in_synthesis.Blocks(CERTAIN, *shape, *exact, lambda j: Fraction(depths[j]))
    expected = [[run.query(b, j, 0) for j in range(4)] for b in range(6)]
    assert in_synthesis.creeping_queries(*tables, depths).tolist() == expected
