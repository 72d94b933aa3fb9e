"""The attack on 1-NN in query synthesis, which section 5.2 leaves to the reader.

The line [0, B] is cut into B pieces of length 1, and the run into B blocks of L steps. Block b
starts at the even end of piece b and creeps inwards until it sees a 1, which then hides its 0s.
"""

from functools import partial
from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from learnlaws.proofs.kernel import (
    Claim,
    Grid,
    Int,
    IntSeries,
    MonteCarlo,
    Proof,
    Real,
    Series,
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
from learnlaws.proofs.lemmas.limits import ONE, ZERO, constant, counting, identity
from learnlaws.proofs.lemmas.means import CERTAIN, has_mean_below, show_average, show_below_a_sum
from learnlaws.proofs.lemmas.powers import powers_decay
from learnlaws.proofs.lemmas.sums import (
    sum_bounds_each_term,
    sum_is_linear,
    sum_is_non_negative,
    sums_swap,
)
from learnlaws.proofs.lemmas.tails import near, show_eventually, show_limit, tail_above, tail_within
from learnlaws.spec.limits import tends_to, tends_to_infinity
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
    maximum,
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


def _meddling(p: Grid, blocks: Value, piece: Value, b: Value, j: Value) -> Value:
    """At least the chance that a step is random, and in the piece's block or near the piece."""
    return p(b, j) * choose(b == piece, 1, divide(2, blocks, 0))


def _meddling_in(p: Grid, blocks: Value, steps: Value, piece: Value, b: Value) -> Value:
    return total(0, steps, partial(_meddling, p, blocks, piece, b))


def _most_zeros(p: Grid, blocks: Value, steps: Value, eta: Value, piece: Value) -> Value:
    return power(1 - eta, steps) + total(0, blocks, partial(_meddling_in, p, blocks, steps, piece))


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
    "active/remark-synthesis/bound",
    "In query synthesis with X uniform on [0, B] and constant noise η, cut the line into B pieces "
    "of length 1 and the run into B blocks of L steps. In block b, let a strategy creep in from "
    "the even end of piece b until it sees a 1. At a point of a piece that is out of that reach "
    "from both ends, 1-NN then predicts 0 with chance at most (1 − η)^L, plus the p_i of its "
    "block, plus 2/B times the other p_i.",
    reading="The reach is as small as one likes, and ties may go any way.",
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
    x, chance = _inwards(piece, inset), partial(_meddling, p, run.blocks, piece)
    of_block = partial(_meddling_in, p, run.blocks, run.steps, piece)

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
    ).then(run.E(says_zero) <= _most_zeros(p, run.blocks, run.steps, eta, piece))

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


def _most_on_average(steps: Value, eta: Value, per_block: Value) -> Value:
    return power(1 - eta, steps) + 3 * per_block


_ONE_BLOCK = {"p": ONE, "blocks": 1, "steps": 1, "eta": 1}


@claim(
    "active/remark-synthesis/average",
    "Over the pieces, that bound averages at most (1 − η)^L + 3s_n/B.",
    evidence=[Smt(without("chances").at(**_ONE_BLOCK | {"p": constant(-1)}), example=_ONE_BLOCK)],
)
def the_bound_is_small_on_average(p: Grid, blocks: Int, steps: Int, eta: Real) -> Theorem:
    unlucky, meddling = power(1 - eta, steps), partial(_meddling_in, p, blocks, steps)

    def of_block(b: Value) -> Value:
        return total(0, steps, partial(p, b))

    def up_to(pieces: Value) -> Value:
        return total(0, pieces, partial(_most_zeros, p, blocks, steps, eta))

    s = total(0, blocks, of_block)
    by = yield given(
        a_run=all_of(blocks >= 1, steps >= 0),
        chances=for_all(0, blocks, lambda b: for_all(0, steps, lambda j: p(b, j) >= 0)),
    ).then(lambda: divide(up_to(blocks), blocks) <= _most_on_average(steps, eta, divide(s, blocks)))

    def over_pieces(pieces: Value, b: Value) -> Value:
        return total(0, pieces, lambda piece: meddling(piece, b))

    def over_blocks(pieces: Value) -> Value:
        return total(0, pieces, lambda piece: total(0, blocks, partial(meddling, piece)))

    # A block counts in full at its own piece, and by 2/B at each of the others.
    share = divide(2, blocks, 0)
    with by.term_by_term(total(0, blocks, partial(over_pieces, blocks)) <= 3 * s) as b:
        by.fact("chances", b)
        by.apply(sum_is_non_negative, 0, steps, partial(p, b))

        def so_far(pieces: Value) -> Value:
            return over_pieces(pieces, b) <= (pieces * share + indicator(b < pieces)) * of_block(b)

        with by.have_by_induction(0, blocks, so_far) as t, by.case(t > 0):
            term, factor = partial(_meddling, p, blocks, t - 1, b), choose(b == t - 1, 1, share)
            scaled = by.apply(sum_is_linear, 0, steps, term, factor, partial(p, b), 0, ZERO)
            grows = over_pieces(t, b) == over_pieces(t - 1, b) + meddling(t - 1, b)
            known = [so_far(t - 1), scaled, grows, of_block(b) >= 0, share >= 0]
            by.conclude(*known, any_of(b < t - 1, b == t - 1, b >= t), opaque=[share])
        by.conclude(so_far(blocks), b < blocks, blocks >= 1, of_block(b) >= 0)
    by.apply(sums_swap, blocks, blocks, meddling)

    def adds_up(pieces: Value) -> Value:
        return up_to(pieces) == pieces * unlucky + over_blocks(pieces)

    by.have_by_induction(0, blocks, adds_up)
    by.conclude(adds_up(blocks), over_blocks(blocks) <= 3 * s, blocks >= 1)


_NO_RANDOM_STEPS = {"steps": identity, "eta": 1, "per_block": ZERO}


@claim(
    "active/remark-synthesis/vanishes",
    "If 0 < η ≤ 1, L_n → ∞ and s_n/B_n → 0, then (1 − η)^L_n + 3s_n/B_n → 0.",
    evidence=[
        Smt(
            without("long_blocks").at(**_NO_RANDOM_STEPS | {"steps": ZERO}),
            example=_NO_RANDOM_STEPS,
            example_steps=counting,
        )
    ],
    limit=True,
)
def the_average_vanishes(steps: IntSeries, eta: Real, per_block: Series) -> Theorem:
    def most(n: Value) -> Value:
        return _most_on_average(maximum(steps(n), 0), eta, per_block(n))

    by = yield given(
        noise=all_of(eta > 0, eta <= 1),
        long_blocks=tends_to_infinity(steps),
        many_blocks=tends_to(per_block, 0),
    ).then(tends_to(most, 0))

    with show_limit(by, most, 0) as margin:
        long = tail_above(by, steps, divide(2, eta * margin))
        rare = tail_within(by, per_block, 0, divide(margin, 6))
        with show_eventually(by, near(most, 0, margin), [long, rare]) as n:
            decays = by.apply(powers_decay, eta, maximum(steps(n), 0))
            by.conclude(decays, long.holds(n), rare.holds(n), "noise", margin > 0)


the_attack_carries_over_to_synthesis = Claim(
    "active/remark-synthesis",
    "In query synthesis, with X uniform and constant noise 0 < η < 1/2, cut a run of n steps into "
    "B_n blocks of L_n, with L_n → ∞ and s_n/B_n → 0. A strategy that knows the blocks then drives "
    "the mean risk of 1-NN to 1 − η.",
    reading="Section 5.2 says that the translation of the attack to query synthesis is clear, and "
    "gives none. Algorithm 2 needs a pool, so this strategy is ours. It goes by the budget, as "
    "Algorithm 2 does through its pool. If p_i → 0, then L_n near √(n/(1 + s_n)) will do. The "
    "parts bound the chance of predicting 0 at each point out of the strategy's reach, and show "
    "that the bound's average vanishes. The reach may shrink as fast as one likes.",
    parts=[creeping_hides_the_zeros, the_bound_is_small_on_average, the_average_vanishes],
    limit=True,
)
