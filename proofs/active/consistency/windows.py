"""Weights that cover a cell of width about h_n, and reach little further, meet Condition 2."""

from functools import partial
from typing import Annotated, Any, NamedTuple, TypeAlias

from learnlaws.proofs.active.consistency import one_atom
from learnlaws.proofs.active.consistency.condition_2 import (
    closes_in,
    condition_2,
    is_at_most,
    lies_in_ball,
    on_support,
    piles_up,
)
from learnlaws.proofs.active.consistency.grid import cells_are_few, slow_width, slow_widths_fill
from learnlaws.proofs.active.consistency.hits import (
    chance_of_reaching,
    have_no_hits,
    plenty,
    samples_fairly,
    show_enough_weight,
)
from learnlaws.proofs.active.consistency.noisy import have_sure_dissent, use_algorithm_3
from learnlaws.proofs.active.consistency.one_atom import by_regularity
from learnlaws.proofs.active.consistency.shared_steps import EFFORT, show_each_query
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Distribution,
    Pairwise,
    Run,
    curried,
    for_each_query,
    is_consistent,
)
from learnlaws.proofs.kernel import Proof, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.kernel.sorts import REAL
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.proofs.lemmas.limits import (
    ONE,
    constant,
    counting,
    identity,
    reciprocal_vanishes,
)
from learnlaws.proofs.lemmas.means import almost_surely, show_average, show_mean_limit
from learnlaws.proofs.lemmas.sums import sum_bounds_each_term
from learnlaws.proofs.lemmas.tails import (
    Tail,
    far_out,
    near,
    show_eventually,
    show_for_positive,
    show_limit,
    tail_above,
    tail_within,
)
from learnlaws.proofs.textbook.euclidean import light_cubes_are_rare, support_has_full_measure
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.active.conditions.locality import is_bounded, stays_within
from learnlaws.spec.limits import eventually, tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    divide,
    for_all,
    for_all_reals,
    implies,
    indicator,
    maximum,
    power,
    total,
)


class Shape(NamedTuple):
    """w is at least `floor` on the cell of side `core`·h, and 0 past the distance √`spread`·h."""

    floor: Value
    core: Value
    spread: Value

    def fits(self, dist: Distribution, w: Function, h: Function, n: Value, x: Value) -> Function:
        def at(y: Value) -> Value:
            weight, reach = w(n, x)(y), self.spread * (h(n) * h(n))
            covers = implies(dist.cell(x, self.core * h(n))(y) == 1, weight >= self.floor)
            return all_of(
                is_bounded(weight, 1), covers, stays_within(weight, dist.gauge(x, y), reach)
            )

        return at

    def fits_all(self, dist: Distribution, w: Function, h: Function) -> Function:
        return lambda n, x: for_all_reals(self.fits(dist, w, h, n, x))


AnyShape: TypeAlias = Annotated[Any, Structure(Shape, (REAL,) * 3)]


def bandwidth(dist: Distribution, run: Run, w: Function, h: Series) -> dict[str, Value]:
    return {"algorithm_3": samples_fairly(dist, run, w), **rates(dist, run, h)}


def rates(dist: Distribution, run: Run, h: Series) -> dict[str, Value]:
    """What Propositions 4.1 and 5.1 ask of h_n."""
    return {
        "widths": for_all(1, None, lambda n: h(n) > 0),
        "widths_shrink": tends_to(h, 0),
        "cells_fill": tends_to_infinity(per_cell(dist, run, h)),
    }


def per_cell(dist: Distribution, run: Run, h: Series) -> Function:
    return lambda n: power(h(n), dist.d) * run.s(n)


def have_slow_widths(by: Proof) -> None:
    one_atom.have_counting_s(by)
    by.use(slow_widths_fill, one_atom.ALWAYS.s)


def by_windows(weight: Function, **others: Any) -> Smt:
    """The evidence for a claim about `bandwidth`, where `weight(dist)` is its w at `slow_width`."""
    run = one_atom.ALWAYS

    def twin_fails(by: Proof, dist: AnyDistribution) -> None:
        have_slow_widths(by)
        have_sure_dissent(by, dist, run, weight(dist))

    shared = {"run": run, "h": slow_width, **others}
    return by_regularity(have_slow_widths, twin_fails, "regularity", **shared)


def _have_item_2(by: Proof, dist: Distribution, w: Function, h: Series, shape: Shape) -> None:
    with (
        by.have_all_reals(closes_in(dist, w)) as x,
        show_for_positive(by, lambda r: eventually(lies_in_ball(dist, w, x, r))) as r,
    ):
        small = divide(r, shape.spread + 1)
        by.have(small > 0, since=[r > 0, shape.spread >= 0])
        narrow = tail_within(by, h, 0, small)
        with show_eventually(by, lies_in_ball(dist, w, x, r), [narrow]) as n:
            since = [narrow.holds(n), shape.spread >= 0]
            by.have(shape.spread * (h(n) * h(n)) <= power(r, 2), since=since)
            with by.have_all_reals(on_support(w(n, x), lambda y: dist.ball(x, r)(y) == 1)) as y:
                by.fact("a_window", n, x, y)


def _have_full_boxes(by: Proof, dist: Distribution) -> Function:
    """The mass of [−k, k]ᵈ, which is returned, tends to 1. So the domain need not be bounded."""

    def boxed(k: Value, x: Value) -> Value:
        return indicator(dist.in_box(x, k))

    counting(by)
    by.use(support_has_full_measure, dist.P, dist.d, dist.coordinate)
    with show_mean_limit(by, dist.P, boxed, 1, dist.in_support) as (x, margin):

        def size(axis: Value) -> Value:
            return abs(dist.coordinate(axis, x))

        large = tail_above(by, identity, total(0, dist.d, size))
        with (
            show_eventually(by, near(lambda k: boxed(k, x), 1, margin), [large]) as k,
            by.have_all(0, dist.d, lambda axis: size(axis) <= k) as axis,
        ):
            by.apply(sum_bounds_each_term, 0, dist.d, size, axis)
    return lambda k: dist.P(partial(boxed, k))


def _have_plenty(
    by: Proof,
    dist: Distribution,
    run: Run,
    w: Function,
    h: Series,
    shape: Shape,
    level: Value,
    k: Value,
) -> None:
    """A test point in a box lacks `plenty` only if its cell is light, and light cells are rare."""
    filling, needed = per_cell(dist, run, h), maximum(k, 2 * level)

    def mass(n: Value) -> Value:
        return dist.P(plenty(dist, run, w, constant(level), k, n))

    boxed = _have_full_boxes(by, dist)
    with show_limit(by, mass, 1) as margin:
        extent = far_out(by, [tail_within(by, boxed, 1, divide(margin, 2))])
        across = divide(2 * extent, shape.core) + 2
        factor = divide(needed * power(across, dist.d), shape.floor)
        by.use(reciprocal_vanishes, factor, filling)
        tails = [tail_within(by, lambda n: divide(factor, filling(n)), 0, divide(margin, 2))]
        tails += [tail_within(by, h, 0, 1), tail_above(by, filling, 0), Tail(1, lambda n: h(n) > 0)]
        with show_eventually(by, near(mass, 1, margin), tails) as n:
            side, s, light = shape.core * h(n), run.s(n), divide(needed, shape.floor * run.s(n))
            cells, signs = divide(2 * extent, side) + 2, [shape.floor > 0, needed >= 1]
            since = [extent >= 0, shape.core > 0, h(n) > 0, h(n) <= 1]
            by.have(
                all_of(side > 0, cells >= 0, cells * h(n) <= across), since=since, opaque=[extent]
            )
            few = by.use(cells_are_few, cells, h(n), across, dist.d)
            rare = all_of(
                s > 0, light >= 0, light * power(cells, dist.d) <= divide(factor, filling(n))
            )
            by.have(rare, since=[few, filling(n) > 0, *signs], opaque=[needed])
            by.use(light_cubes_are_rare, dist.P, dist.d, dist.coordinate, extent, side, light)

            ample, scale = plenty(dist, run, w, constant(level), k, n), divide(1, shape.floor)
            terms = (1, ample), (1, lambda x: indicator(dist.is_light(x, extent, side, light)))
            with show_average(
                by, dist.P, lambda x: indicator(dist.in_box(x, extent)), 0, *terms
            ) as x:
                cell, weight = dist.cell(x, side), w(n, x)
                with show_average(by, dist.P, cell, 0, (scale, weight)) as y:
                    by.fact("a_window", n, x, y)
                    since = [is_share(cell(y)), weight(y) >= 0, shape.floor > 0]
                    since.append(implies(cell(y) != 0, weight(y) >= shape.floor))
                    by.have(cell(y) <= scale * weight(y), since=since, opaque=[cell(y), weight(y)])
                enough = implies(dist.P(cell) >= light, s * dist.P(weight) >= needed)
                since = [dist.P(cell) <= scale * dist.P(weight), s > 0, *signs]
                by.have(enough, since=since, opaque=[needed])


def meets_condition_2(dist: Distribution, run: Run, w: Function) -> Value:
    return all_of(*condition_2(dist, run, w, 1).values())


def by_random_steps(weight: Function, **others: Any) -> Smt:
    """The evidence that `weight(dist)` meets Condition 2, which it cannot if no step is random."""

    def twin_fails(by: Proof, dist: AnyDistribution, run: AnyRun) -> None:
        chance = chance_of_reaching(dist, run, weight(dist), constant(1))

        have_slow_widths(by)
        with by.have_if(for_all_reals(piles_up(dist, run, weight(dist))), False):
            by.take_real(piles_up(dist, run, weight(dist)), 1)
            have_no_hits(by, chance)

    shared = {"dist": one_atom.ATOM, "h": slow_width, **others}
    return Smt(
        without("algorithm_3").at(**shared, run=one_atom.NEVER).because(twin_fails),
        example=shared | {"run": one_atom.ALWAYS},
        example_steps=have_slow_widths,
        effort=EFFORT,
    )


@claim(
    "active/cond-2/windows",
    "Let w_n(x, ·) be at most 1, vanish past a multiple of h_n, and stay above a constant on x's "
    "cell in a grid of about that width. If h_n → 0 and h_nᵈ·s_n → ∞, it meets Condition 2 as "
    "repaired.",
    evidence=[by_random_steps(lambda dist: curried(ONE), w=ONE, shape=Shape(1, 1, 0))],
    limit=True,
)
def windows_meet_condition_2(
    dist: AnyDistribution, run: AnyRun, w: Pairwise, h: Series, shape: AnyShape
) -> Theorem:
    by = yield given(
        constants=all_of(shape.floor > 0, shape.core > 0, shape.spread >= 0),
        a_window=for_each_query(shape.fits_all(dist, curried(w), h)),
        **bandwidth(dist, run, curried(w), h),
    ).then(meets_condition_2(dist, run, curried(w)))

    weight = curried(w)

    _have_item_2(by, dist, weight, h, shape)
    with (
        show_each_query(by, is_at_most(weight, 1)) as (n, x),
        by.have_all_reals(lambda y: is_bounded(w(n, x, y), 1)) as y,
    ):
        by.fact("a_window", n, x, y)
    with (
        by.have_all_reals(piles_up(dist, run, weight)) as level,
        show_enough_weight(by, dist, run, weight, constant(level)) as k,
    ):
        _have_plenty(by, dist, run, weight, h, shape, level, k)


@claim(
    "active/prop-5.1/windows",
    "Let w_n(x, ·) be bounded, vanish past a multiple of h_n, and stay above a constant on x's "
    "cell in a grid of about that width. If h_n → 0 and h_nᵈ·s_n → ∞, the classifier is consistent "
    "if f is almost everywhere continuous and not 1/2.",
    evidence=[by_windows(lambda dist: curried(ONE), w=ONE, shape=Shape(1, 1, 0))],
    limit=True,
)
def windows_are_consistent(
    dist: AnyDistribution, run: AnyRun, w: Pairwise, h: Series, shape: AnyShape
) -> Theorem:
    by = yield given(
        chances=dist.has_chances(),
        regularity=almost_surely(dist.P, dist.is_clear_at),
        constants=all_of(shape.floor > 0, shape.core > 0, shape.spread >= 0),
        a_window=for_each_query(shape.fits_all(dist, curried(w), h)),
        **bandwidth(dist, run, curried(w), h),
    ).then(is_consistent(dist, run, curried(w)))

    by.use(windows_meet_condition_2)
    use_algorithm_3(by, dist, run, curried(w), 1)
