"""The attack on 1-NN in query synthesis, which section 5.2 leaves to the reader.

The line [0, B] is cut into B pieces of length 1, and the run into B blocks of L steps. Block b
starts at the even end of piece b and creeps inwards until it sees a 1, which then hides its 0s.
"""

from functools import partial
from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.proofs.kernel import (
    Grid,
    Int,
    MonteCarlo,
    Proof,
    Real,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.kernel.evidence.monte_carlo import Sampler
from learnlaws.proofs.kernel.expectations import EXPECTATION
from learnlaws.proofs.kernel.sorts import INTEGER, NATURAL, REAL, Map
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.proofs.lemmas.limits import ONE, ZERO, constant
from learnlaws.proofs.lemmas.means import CERTAIN, has_mean_below, show_average, show_below_a_sum
from learnlaws.proofs.lemmas.sums import sum_bounds_each_term, sum_is_non_negative
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    any_of,
    choose,
    divide,
    exists,
    floor,
    for_all,
    for_all_reals,
    in_range,
    indicator,
    minimum,
    negate,
    power,
    total,
)

HALF = divide(1, 2)


class Blocks(NamedTuple):
    """Algorithm 3, as functions of a seed. Step j of block b has Z = `random(b, j, seed)`, a fresh
    draw and a label. While it has seen no 1 in the block, the strategy asks `depth(j)` inwards."""

    E: Function
    blocks: Value
    steps: Value
    random: Function
    drawn: Function
    label: Function
    depth: Function

    def sees_no_one(self, b: Value, steps: Value, seed: Value) -> Value:
        return for_all(0, steps, lambda j: self.label(b, j, seed) == 0)

    def query(self, b: Value, j: Value, seed: Value) -> Value:
        asked = _inwards(b, choose(self.sees_no_one(b, j, seed), self.depth(j), 0))
        return choose(self.random(b, j, seed) == 1, self.drawn(b, j, seed), asked)

    def creeps(self, reach: Value) -> Value:
        def at(j: Value) -> Value:
            deeper = any_of(j + 1 == self.steps, self.depth(j) < self.depth(j + 1))
            return all_of(self.depth(j) > 0, self.depth(j) <= reach, deeper)

        return for_all(0, self.steps, at)

    def for_each_step(self, body: Function) -> Value:
        return for_all(0, self.blocks, lambda b: for_all(0, self.steps, partial(body, b)))


_STEP = Map((INTEGER, INTEGER, REAL), to=REAL)
AnyBlocks: TypeAlias = Annotated[
    Any,
    Structure(
        Blocks, (EXPECTATION, NATURAL, NATURAL, _STEP, _STEP, _STEP, Map((INTEGER,), to=REAL))
    ),
]
Index: TypeAlias = Annotated[Any, Map((REAL,), to=INTEGER)]


def _is_even(piece: Value) -> Value:
    return 2 * floor(divide(piece, 2)) == piece


def _inwards(piece: Value, depth: Value) -> Value:
    return choose(_is_even(piece), piece + depth, piece + 1 - depth)


def creeping_queries(random: Any, drawn: Any, labels: Any, depths: Any) -> Any:
    """The same run on arrays, with a row for each block."""
    depth = depths * (np.cumsum(labels, axis=1) == labels)
    piece = np.arange(len(labels))[:, np.newaxis]
    return np.where(random, drawn, np.where(piece % 2, piece + 1 - depth, piece + depth))


B, L, ETA, REACH = 400, 10, 0.4, 0.01
HARMONIC = 1 / np.arange(1, B * L + 1).reshape(B, L)


def _predicts_zero(p: Any) -> Sampler:
    def once(rng: np.random.Generator) -> bool:
        random, labels = rng.random((B, L)) < p, rng.random((B, L)) < ETA
        depths = REACH * np.arange(1, L + 1) / L
        queries = creeping_queries(random, B * rng.random((B, L)), labels, depths)
        x = rng.integers(B) + rng.uniform(REACH, 1 - REACH)
        return not labels.flat[np.argmin(np.abs(queries - x))]

    def sample(rng: np.random.Generator, runs: int) -> ArrayLike:
        return [once(rng) for _ in range(runs)]

    return sample


_SURE: dict[str, Any] = {
    "run": Blocks(CERTAIN, 1, 1, random=ZERO, drawn=ZERO, label=ONE, depth=constant(HALF)),
    "p": ZERO,
    "eta": 1,
    "piece": 0,
    "inset": HALF,
    "block": ZERO,
    "step": ZERO,
}


@claim(
    "active/remark-synthesis",
    "In query synthesis with X uniform on [0, B] and constant noise η, cut the line into B pieces "
    "of length 1 and the run into B blocks of L steps. In block b, let a strategy creep in from "
    "the even end of piece b until it sees a 1. At a point of a piece that is out of that reach "
    "from both ends, 1-NN then predicts 0 with chance at most (1 − η)^L, plus the p_i of its "
    "block, plus 2/B times the other p_i.",
    reading="Section 5.2 says that the translation of the attack to query synthesis is clear, and "
    "gives none. Algorithm 2 needs a pool, so this strategy is ours. Its reach is as small as one "
    "likes, and over the pieces the bound averages at most (1 − η)^L + 3s_n/B. If p_i → 0 and L "
    "grows slowly, that tends to 0, and the risk to 1 − η. The statement is the bound, and not "
    "this limit. Ties may go any way.",
    evidence=[
        MonteCarlo(
            f"the chance that 1-NN predicts 0 after {B} blocks of {L} steps, for η = {ETA} and "
            "p_i = 1/i, beside the bound's average,",
            _predicts_zero(HARMONIC),
            runs=300,
            at_most=(1 - ETA) ** L + 3 * float(HARMONIC.sum()) / B,
            control=("passive sampling", _predicts_zero(1)),
        ),
        Smt(
            without("noise").at(**_SURE | {"run": _SURE["run"]._replace(label=ZERO)}), example=_SURE
        ),
    ],
    bound=True,
)
def creeping_hides_the_zeros(
    run: AnyBlocks, p: Grid, eta: Real, piece: Int, inset: Real, block: Index, step: Index
) -> Theorem:
    x = _inwards(piece, inset)

    def distance(b: Value, j: Value, seed: Value) -> Value:
        return abs(run.query(b, j, seed) - x)

    def is_nearest(seed: Value) -> Value:
        least = distance(block(seed), step(seed), seed)
        is_a_step = all_of(in_range(block(seed), 0, run.blocks), in_range(step(seed), 0, run.steps))
        return all_of(is_a_step, run.for_each_step(lambda b, j: least <= distance(b, j, seed)))

    def meddles(b: Value, j: Value, seed: Value) -> Value:
        """A random step, in the piece's own block or within a piece's length of x."""
        matters = any_of(b == piece, abs(run.drawn(b, j, seed) - x) <= 1)
        return indicator(all_of(run.random(b, j, seed) == 1, matters))

    def chance(b: Value, j: Value) -> Value:
        return p(b, j) * choose(b == piece, 1, divide(2, run.blocks, 0))

    def of_block(b: Value) -> Value:
        return total(0, run.steps, partial(chance, b))

    def all_zeros(seed: Value) -> Value:
        return indicator(run.sees_no_one(piece, run.steps, seed))

    def says_zero(seed: Value) -> Value:
        return indicator(run.label(block(seed), step(seed), seed) == 0)

    by = yield given(
        a_piece=in_range(piece, 0, run.blocks),
        out_of_reach=run.creeps(minimum(inset, 1 - inset)),
        nearest=for_all_reals(is_nearest),
        algorithm_3=run.for_each_step(lambda b, j: run.E(partial(meddles, b, j)) <= chance(b, j)),
        noise=run.E(all_zeros) == power(1 - eta, run.steps),
    ).then(run.E(says_zero) <= power(1 - eta, run.steps) + total(0, run.blocks, of_block))

    def in_block(b: Value, seed: Value) -> Value:
        return indicator(exists(0, run.steps, lambda j: meddles(b, j, seed) == 1))

    def anywhere(seed: Value) -> Value:
        return indicator(exists(0, run.blocks, lambda b: in_block(b, seed) == 1))

    with by.have_all(0, run.blocks, has_mean_below(run.E, in_block, of_block)) as b:
        terms = partial(meddles, b), partial(chance, b)
        with by.have_all(0, run.steps, has_mean_below(run.E, *terms)) as j:
            by.fact("algorithm_3", b, j)
        _have_union_bound(by, run.E, run.steps, *terms)
    _have_union_bound(by, run.E, run.blocks, in_block, of_block)

    # If no step meddles, the nearest point is the block's last that crept. So a 0 there is its end.
    with (
        show_average(by, run.E, says_zero, 0, (1, all_zeros), (1, anywhere)) as seed,
        by.case(anywhere(seed) == 0),
    ):
        b, j = block(seed), step(seed)
        by.fact("nearest", seed)
        least = distance(b, j, seed)

        def is_no_nearer(b: Value, j: Value) -> Value:
            by.take(
                0,
                run.blocks,
                lambda b: for_all(0, run.steps, lambda j: least <= distance(b, j, seed)),
                b,
            )
            by.take(0, run.steps, lambda j: least <= distance(b, j, seed), j)
            return least <= distance(b, j, seed)

        def stays_out(b: Value, j: Value) -> Value:
            by.take(0, run.blocks, lambda b: negate(in_block(b, seed) == 1), b)
            by.take(0, run.steps, lambda j: negate(meddles(b, j, seed) == 1), j)
            return meddles(b, j, seed) == 0

        known = [is_no_nearer(piece, 0), stays_out(b, j), stays_out(piece, 0)]
        known += [by.fact("out_of_reach", i) for i in (0, j)]
        alike = _is_even(b) == _is_even(piece)
        known.append(
            choose(
                b == piece,
                alike,
                any_of(abs(b - piece) >= 2, all_of(abs(b - piece) == 1, negate(alike))),
            )
        )
        by.have(all_of(b == piece, run.sees_no_one(b, j, seed)), since=known)
        with by.case(all_of(says_zero(seed) == 1, j + 1 < run.steps)):
            by.have(run.sees_no_one(piece, j + 1, seed))
            stays_out(piece, j + 1)
            by.fact("out_of_reach", j + 1)
            is_no_nearer(piece, j + 1)


def _have_union_bound(by: Proof, E: Function, n: Value, event: Function, chance: Function) -> None:
    def some(seed: Value) -> Value:
        return indicator(exists(0, n, lambda i: event(i, seed) == 1))

    with show_below_a_sum(by, E, some, 1, n, event, chance) as seed:
        by.apply(sum_is_non_negative, 0, n, lambda i: event(i, seed))
        with by.case(some(seed) == 1):
            one = by.obtain(0, n, lambda i: event(i, seed) == 1)
            by.apply(sum_bounds_each_term, 0, n, lambda i: event(i, seed), one)
