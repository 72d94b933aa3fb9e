"""Hypothesis holds the numpy implementations to the pool specs."""

import pickle
from fractions import Fraction as F
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from learnlaws.impl import active as fast
from learnlaws.spec import active, generators
from learnlaws.spec.active.pool import UNLABELLED, written
from learnlaws.spec.active.protocol import ByState
from learnlaws.spec.active.sampling import Query, after, may_query, next_row, training_set
from learnlaws.spec.generators.pool import one_draw

noise = st.fractions(0, 1, max_denominator=16)


@given(generators.states(), st.integers(1, 9))
def test_open_and_interior_points_and_intervals(state, k):
    assert tuple(fast.open_points(state, k)) == active.open_points(state, k)
    assert tuple(fast.interior_points(state)) == active.interior_points(state)
    assert tuple(range(*ends) for ends in fast.intervals(state)) == active.intervals(state)


@given(generators.pools().flatmap(st.permutations), noise, st.data())
def test_coverage_and_risk(points, eta, data):
    k = data.draw(st.integers(1, len(points)))
    labels = [data.draw(st.integers(0, 1)) for _ in points]
    assert tuple(fast.coverage(points)) == active.coverage(points)
    assert list(fast.k_coverage(points, k)) == list(active.k_coverage(points, k).values())
    exact = active.risk(points, labels, eta, k)
    assert fast.risk(points, labels, eta, k) == pytest.approx(exact, abs=1e-14)


@settings(max_examples=30)
@given(generators.pools(max_size=5), noise, noise, st.data())
def test_expected_risk(pool, eta, first, data):
    n = data.draw(st.integers(1, len(pool)))
    arguments = pool, n, eta, lambda i: first / i, data.draw(st.integers(1, n))
    exact = active.expected_risk(*arguments)
    assert fast.expected_risk(*arguments) == pytest.approx(exact, abs=1e-13)


def test_distances_that_tie_only_after_rounding():
    pool = [2.0**-70, 0.25, 0.5, 0.75, 1.0]
    sampler = fast.Sampler(pool)
    sampler.step(1, 2, 1)
    assert sampler.step(0, 0, 1) == active.adversary(pool, "??1??") == 4


def rightmost(pool, state):
    return state.rindex("?")


class SideBySide(RuleBasedStateMachine):
    """The spec and the implementation take the same draws, and never part."""

    @initialize(pool=generators.pools(max_size=14), k=st.integers(1, 5), attack=st.integers(0, 3))
    def start(self, pool, k, attack):
        self.pool, self.k, self.attack = pool, k, attack
        self.strategy = partial(active.adversary, k=k) if attack else rightmost
        self.empty_the_pool()

    def empty_the_pool(self):
        self.state = (UNLABELLED,) * len(self.pool)
        self.sampler = fast.Sampler(self.pool, self.k, strategy=None if self.attack else rightmost)

    @rule(data=st.data())
    def query(self, data):
        if UNLABELLED not in self.state:
            self.empty_the_pool()
        draw = data.draw(one_draw(self.state.count(UNLABELLED)))
        known = {rank: label for rank, label in enumerate(self.state) if label != UNLABELLED}
        points, strategy = [(x,) for x in self.pool], ByState(self.strategy)
        query = Query(draw.random, next_row(points, known, *draw[:2], strategy), draw.label)
        assert self.sampler.step(*draw) == query.rank
        if self.attack:
            assert may_query(self.pool, self.state, query.random, query.rank, self.k)
        self.state = after(self.state, query)

    @invariant()
    def states_and_risks_agree(self):
        state = written(self.state)
        assert self.sampler.state == state
        assert tuple(fast.open_points(state, self.k)) == active.open_points(state, self.k)
        points, labels = training_set(self.pool, self.state)
        if len(points) >= self.k:
            arguments = points, labels, F(1, 4), self.k
            assert fast.risk(*arguments) == active.risk(*arguments)


TestSideBySide = SideBySide.TestCase
TestSideBySide.settings = settings(max_examples=50, stateful_step_count=14)


def test_a_pickled_sampler_goes_on_as_the_original():
    sampler = fast.Sampler([0.1, 0.2, 0.3, 0.4])
    sampler.step(1, 2, 0)
    copy = pickle.loads(pickle.dumps(sampler))
    assert copy.step(0, 0, 1) == sampler.step(0, 0, 1) == 1
