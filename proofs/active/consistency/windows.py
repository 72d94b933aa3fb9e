"""Weights that cover a cell of width about h_n, and reach little further, meet Condition 2."""

from typing import Annotated, Any, NamedTuple, TypeAlias

from learnlaws.proofs.active.consistency import instances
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
    have_enough_weight,
    have_no_hits,
    plenty,
    samples_fairly,
)
from learnlaws.proofs.active.consistency.moves import (
    EFFORT,
    have_each_query,
    have_for_positive,
    take_query,
)
from learnlaws.proofs.active.consistency.noisy import have_sure_dissent, local_votes_are_consistent
from learnlaws.proofs.active.consistency.setting import (
    AnyLaw,
    AnyRun,
    Law,
    Pairwise,
    Run,
    curried,
    for_each_query,
    is_consistent,
)
from learnlaws.proofs.kernel import Proof, Real, Series, Smt, Statement, claim, given, without
from learnlaws.proofs.kernel.sorts import REAL
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.proofs.lemmas.limits import ONE, ZERO, constant, reciprocal_vanishes, squeeze
from learnlaws.proofs.lemmas.means import almost_surely, average
from learnlaws.proofs.lemmas.tails import Tail, have_eventually, tail_above, tail_within
from learnlaws.proofs.textbook.euclidean import is_within, light_cubes_are_rare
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
)


class Shape(NamedTuple):
    """w is at least `floor` on the cell of side `core`·h, and 0 past the distance √`spread`·h."""

    floor: Value
    core: Value
    spread: Value

    def fits(self, law: Law, w: Function, h: Function, n: Value, x: Value) -> Function:
        def at(y: Value) -> Value:
            weight, reach = w(n, x)(y), self.spread * (h(n) * h(n))
            covers = implies(law.cell(x, self.core * h(n))(y) == 1, weight >= self.floor)
            return all_of(
                is_bounded(weight, 1), covers, stays_within(weight, law.gauge(x, y), reach)
            )

        return at

    def fits_all(self, law: Law, w: Function, h: Function) -> Function:
        return lambda n, x: for_all_reals(self.fits(law, w, h, n, x))


AnyShape: TypeAlias = Annotated[Any, Structure(Shape, (REAL,) * 3)]


def bandwidth(law: Law, run: Run, w: Function, h: Series, extent: Value) -> dict[str, Value]:
    """The standing assumptions, and what Propositions 4.1 and 5.1 ask of h_n."""
    return {
        "bounded": all_of(law.d >= 0, extent >= 0, is_within(law.d, law.coordinate, extent)),
        "algorithm_3": samples_fairly(law, run, w),
        "widths": for_all(1, None, lambda n: h(n) > 0),
        "widths_shrink": tends_to(h, 0),
        "cells_fill": tends_to_infinity(_per_cell(law, run, h)),
    }


def _per_cell(law: Law, run: Run, h: Series) -> Function:
    return lambda n: power(h(n), law.d) * run.s(n)


@claim(
    "active/prop-5.1/windows",
    "Let w_n(x, ·) be bounded, vanish past a multiple of h_n, and stay above a constant on x's "
    "cell in a grid of about that width. If h_n → 0 and h_nᵈ·s_n → ∞, the classifier is consistent "
    "if f is almost everywhere continuous and not 1/2.",
    limit=True,
)
def windows_are_consistent(
    law: AnyLaw, run: AnyRun, w: Pairwise, h: Series, extent: Real, shape: AnyShape
) -> Statement:
    return given(
        chances=law.has_chances(),
        regularity=almost_surely(law.P, law.is_clear_at),
        constants=all_of(shape.floor > 0, shape.core > 0, shape.spread >= 0),
        a_window=for_each_query(shape.fits_all(law, curried(w), h)),
        **bandwidth(law, run, curried(w), h, extent),
    ).then(is_consistent(law, run, curried(w)))


def _slow_widths_fill(by: Proof) -> None:
    instances.have_counting_s(by)
    by.use(slow_widths_fill, instances.ALWAYS.s)


def by_windows(weight: Function, **others: Any) -> Smt:
    """The evidence for a claim about `bandwidth`, where `weight(law)` is its w at `slow_width`."""
    run = instances.ALWAYS

    def twin_fails(by: Proof, law: AnyLaw) -> None:
        _slow_widths_fill(by)
        have_sure_dissent(by, law, run, weight(law))

    shared = {"run": run, "h": slow_width, "extent": 0, **others}
    return Smt(
        without("regularity").at(**shared, law=instances.IRREGULAR).because(twin_fails),
        example=shared | {"law": instances.ATOM},
        example_steps=_slow_widths_fill,
        effort=EFFORT,
    )


def _take_fit(
    by: Proof, law: Law, w: Function, h: Series, shape: Shape, n: Value, x: Value
) -> Function:
    """The steps that bring in the shape of w_n(x, ·), at any one point."""
    take_query(by, shape.fits_all(law, w, h), n, x)
    return lambda by, y: by.take_real(shape.fits(law, w, h, n, x), y)


def _have_item_2(by: Proof, law: Law, w: Function, h: Series, shape: Shape) -> None:
    def shrinks(by: Proof, x: Value, r: Value) -> None:
        small = divide(r, shape.spread + 1)
        by.have(small > 0, since=[r > 0, shape.spread >= 0])
        narrow = tail_within(by, h, 0, small)

        def at(by: Proof, n: Value) -> None:
            since = [narrow.holds(n), shape.spread >= 0]
            by.have(shape.spread * (h(n) * h(n)) <= power(r, 2), since=since)
            inside = on_support(w(n, x), lambda y: law.ball(x, r)(y) == 1)
            by.have_all_reals(inside, _take_fit(by, law, w, h, shape, n, x))

        have_eventually(by, lies_in_ball(law, w, x, r), [narrow], at)

    by.have_all_reals(
        closes_in(law, w),
        lambda by, x: have_for_positive(
            by, lambda r: eventually(lies_in_ball(law, w, x, r)), lambda by, r: shrinks(by, x, r)
        ),
    )


def _have_plenty(
    by: Proof,
    law: Law,
    run: Run,
    w: Function,
    h: Series,
    extent: Value,
    shape: Shape,
    level: Value,
    k: Value,
) -> None:
    """A test point lacks `plenty` only if its cell is light, and light cells are rare."""
    per_cell, needed = _per_cell(law, run, h), maximum(k, 2 * level)
    across = divide(2 * extent, shape.core) + 2
    factor = divide(needed * power(across, law.d), shape.floor)

    def mass(n: Value) -> Value:
        return law.P(plenty(law, run, w, constant(level), k, n))

    def at(by: Proof, n: Value) -> None:
        side, s, light = shape.core * h(n), run.s(n), divide(needed, shape.floor * run.s(n))
        cells, signs = divide(2 * extent, side) + 2, [shape.floor > 0, needed >= 1]
        since = [extent >= 0, shape.core > 0, h(n) > 0, h(n) <= 1]
        by.have(all_of(side > 0, cells >= 0, cells * h(n) <= across), since=since)
        by.use(cells_are_few, cells, h(n), across, law.d)
        few = cells_are_few.formal(cells, h(n), across, law.d).conclusion
        rare = all_of(s > 0, light >= 0, light * power(cells, law.d) <= divide(factor, per_cell(n)))
        by.have(rare, since=[few, per_cell(n) > 0, *signs], opaque=[needed])
        by.use(light_cubes_are_rare, law.P, law.d, law.coordinate, extent, side, light)

        def is_light(x: Value) -> Value:
            return indicator(law.P(law.cell(x, side)) < light)

        def at_point(by: Proof, x: Value) -> None:
            cell, fit = law.cell(x, side), _take_fit(by, law, w, h, shape, n, x)
            scale = divide(1, shape.floor)

            def compare(by: Proof, y: Value) -> None:
                fit(by, y)
                since = [is_share(cell(y)), w(n, x)(y) >= 0, shape.floor > 0]
                since.append(implies(cell(y) != 0, w(n, x)(y) >= shape.floor))
                by.have(cell(y) <= scale * w(n, x)(y), since=since, opaque=[cell(y), w(n, x)(y)])

            average(by, law.P, cell, 0, (scale, w(n, x)), steps=compare)
            enough = implies(is_light(x) == 0, s * law.P(w(n, x)) >= needed)
            since = [law.P(cell) <= scale * law.P(w(n, x)), s > 0, *signs]
            by.have(enough, since=since, opaque=[needed])

        ample = plenty(law, run, w, constant(level), k, n)
        average(by, law.P, ZERO, -1, (1, ample), (1, is_light), at_point)

    by.use(reciprocal_vanishes, factor, per_cell)
    tails = [tail_within(by, h, 0, 1), tail_above(by, per_cell, 0), Tail(1, lambda n: h(n) > 0)]
    have_eventually(by, lambda n: abs(mass(n) - 1) <= divide(factor, per_cell(n)), tails, at)
    by.use(squeeze, mass, 1, lambda n: divide(factor, per_cell(n)))


def meets_condition_2(law: Law, run: Run, w: Function) -> Value:
    return all_of(*condition_2(law, run, w, 1).values())


@claim(
    "active/cond-2/windows",
    "Let w_n(x, ·) be at most 1, vanish past a multiple of h_n, and stay above a constant on x's "
    "cell in a grid of about that width. If h_n → 0 and h_nᵈ·s_n → ∞, it meets Condition 2 as "
    "repaired.",
    limit=True,
)
def windows_meet_condition_2(
    law: AnyLaw, run: AnyRun, w: Pairwise, h: Series, extent: Real, shape: AnyShape
) -> Statement:
    return given(
        constants=all_of(shape.floor > 0, shape.core > 0, shape.spread >= 0),
        a_window=for_each_query(shape.fits_all(law, curried(w), h)),
        **bandwidth(law, run, curried(w), h, extent),
    ).then(meets_condition_2(law, run, curried(w)))


def by_random_steps(weight: Function, **others: Any) -> Smt:
    """The evidence that `weight(law)` meets Condition 2, which it cannot if no step is random."""

    def twin_fails(by: Proof, law: AnyLaw, run: AnyRun) -> None:
        chance = chance_of_reaching(law, run, weight(law), constant(1))

        def absurd(by: Proof) -> None:
            by.take_real(piles_up(law, run, weight(law)), 1)
            have_no_hits(by, chance)

        _slow_widths_fill(by)
        by.have_if(for_all_reals(piles_up(law, run, weight(law))), False, absurd)

    shared = {"law": instances.ATOM, "h": slow_width, "extent": 0, **others}
    return Smt(
        without("algorithm_3").at(**shared, run=instances.NEVER).because(twin_fails),
        example=shared | {"run": instances.ALWAYS},
        example_steps=_slow_widths_fill,
        effort=EFFORT,
    )


@by_random_steps(lambda law: curried(ONE), w=ONE, shape=Shape(1, 1, 0)).proves(
    windows_meet_condition_2
)
def _(
    by: Proof, law: AnyLaw, run: AnyRun, w: Pairwise, h: Series, extent: Real, shape: AnyShape
) -> None:
    weight = curried(w)

    def item_3(by: Proof, n: Value, x: Value) -> None:
        fit = _take_fit(by, law, weight, h, shape, n, x)
        by.have_all_reals(lambda y: is_bounded(w(n, x, y), 1), fit)

    def shares(by: Proof, n: Value, x: Value) -> None:
        by.have_all_reals(
            lambda y: is_share(w(n, x, y)), _take_fit(by, law, weight, h, shape, n, x)
        )

    def item_4(by: Proof, level: Value) -> None:
        def plentiful(by: Proof, k: Value) -> None:
            _have_plenty(by, law, run, weight, h, extent, shape, level, k)

        have_enough_weight(by, law, run, weight, constant(level), plentiful, shares)

    _have_item_2(by, law, weight, h, shape)
    have_each_query(by, is_at_most(weight, 1), item_3)
    by.have_all_reals(piles_up(law, run, weight), item_4)


@by_windows(lambda law: curried(ONE), w=ONE, shape=Shape(1, 1, 0)).proves(windows_are_consistent)
def _(
    by: Proof, law: AnyLaw, run: AnyRun, w: Pairwise, h: Series, extent: Real, shape: AnyShape
) -> None:
    by.use(windows_meet_condition_2, law, run, w, h, extent, shape)
    by.use(local_votes_are_consistent, law, run, w, 1)
