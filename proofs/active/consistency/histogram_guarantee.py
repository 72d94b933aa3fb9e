"""The histogram meets Condition 1 if its rates hold and, under a density, only then."""

from functools import partial

from learnlaws.proofs.active.consistency import one_atom, simulations
from learnlaws.proofs.active.consistency.condition_2 import piles_up
from learnlaws.proofs.active.consistency.estimators import histogram
from learnlaws.proofs.active.consistency.grid import cells_are_few, cells_are_small, slow_width
from learnlaws.proofs.active.consistency.hits import (
    balls,
    chance_of_reaching,
    reached,
    samples_fairly,
    show_below_the_hits,
)
from learnlaws.proofs.active.consistency.local_estimators import histogram_meets_condition_2
from learnlaws.proofs.active.consistency.necessity import (
    PLAIN_MEAN,
    any_law,
    have_room,
    have_whole_mass,
    keeps_the_weight,
    sticks_out,
)
from learnlaws.proofs.active.consistency.one_atom import ALWAYS, ATOM, NEVER
from learnlaws.proofs.active.consistency.shared_steps import EFFORT, show_each_query, take_positive
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Distribution,
    Run,
    for_each_query,
    for_positive,
    on_average,
)
from learnlaws.proofs.active.consistency.windows import bandwidth, have_slow_widths, per_cell
from learnlaws.proofs.kernel import (
    Int,
    Proof,
    Real,
    Series,
    Smt,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE, ZERO, constant
from learnlaws.proofs.lemmas.means import average, show_average, show_joint_average
from learnlaws.proofs.lemmas.powers import powers_grow, powers_shrink
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.proofs.lemmas.tails import (
    Tail,
    near,
    show_divergence,
    show_eventually,
    show_for_positive,
    show_limit,
    tail_within,
)
from learnlaws.proofs.textbook.elementary import (
    exp_turns_sums_into_products,
)
from learnlaws.proofs.textbook.euclidean import light_cubes_are_rare
from learnlaws.proofs.textbook.expectation import Variable, equally_likely, is_bit, is_share
from learnlaws.spec.active.conditions import pairwise_guarantee
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    exp,
    for_all,
    for_all_reals,
    implies,
    indicator,
    maximum,
    minimum,
    negate,
    power,
    product,
    total,
)

HALF = divide(1, 2)


def _both(cell: Function, ball: Function) -> Function:
    return lambda y: minimum(cell(y), ball(y))


def _guarantee(
    dist: Distribution, run: Run, cell: Function, ball: Function, n: Value, seed: Value
) -> Value:
    both = _both(cell, ball)
    kept, free = run.random_weight(both, n, seed), n - run.random_weight(ball, n, seed)
    leaks = indicator(sticks_out(dist, cell, ball))
    return pairwise_guarantee(kept, free, leaks, can_waste=sticks_out(dist, ONE, both))


def _histogram_g(dist: Distribution, run: Run, h: Series) -> Function:
    return lambda r: (
        lambda n, x, seed: _guarantee(dist, run, dist.cell(x, h(n)), dist.ball(x, r), n, seed)
    )


def _are_sets(cell: Function, ball: Function) -> Value:
    return for_all_reals(lambda y: all_of(is_bit(cell(y)), is_bit(ball(y))))


def _is_inside(cell: Function, ball: Function) -> Function:
    return lambda y: cell(y) <= ball(y)


_ONE_STEP = {"dist": ATOM, "run": ALWAYS, "cell": ONE, "ball": ONE, "n": 1}


@claim(
    "active/histogram-iff/one-run",
    "The histogram's g_n lies in [0, 1]. It is 1 if the cell lies in the ball and holds a random "
    "query. It is 0 if the cell holds none, unless all of the support lies in both. If the cell "
    "reaches outside the ball, it is at most the share of the queries that were random and fell in "
    "the ball.",
    evidence=[
        Smt(
            without("sets").at(**_ONE_STEP | {"ball": constant(-1)}, seed=0),
            example=_ONE_STEP | {"seed": 0},
        )
    ],
)
def histogram_guarantee_in_one_run(
    dist: AnyDistribution, run: AnyRun, cell: Variable, ball: Variable, n: Int, seed: Real
) -> Theorem:
    g, both = _guarantee(dist, run, cell, ball, n, seed), _both(cell, ball)
    in_cell, in_ball, in_both = (run.random_weight(w, n, seed) for w in (cell, ball, both))
    inside = for_all_reals(_is_inside(cell, ball))
    leaks, wastes = sticks_out(dist, cell, ball), sticks_out(dist, ONE, both)
    by = yield given(a_sample=n >= 1, sets=_are_sets(cell, ball)).then(
        all_of(
            is_share(g),
            implies(all_of(inside, in_cell >= 1), g == 1),
            implies(all_of(wastes, in_cell == 0), g == 0),
            implies(all_of(wastes, leaks), g <= divide(1, n, 0) * in_ball),
        )
    )

    by.apply(sum_of_a_constant, 0, n, ONE, 1)
    for goal in (in_both >= 0, in_both <= in_cell, in_both <= in_ball, in_ball <= total(0, n, ONE)):
        with by.term_by_term(goal) as i:
            by.fact("sets", run.drawn(i, seed))
    whole = all_of(negate(leaks), in_cell <= in_both)
    with by.have_if(inside, whole), by.term_by_term(in_cell <= in_both) as i:
        by.fact(inside, run.drawn(i, seed))
    counts = all_of(in_both >= 0, in_both <= in_cell, in_both <= in_ball, in_ball <= n)
    by.conclude(counts, implies(inside, whole), "a_sample")


def _have_one_run(
    by: Proof, dist: Distribution, run: Run, h: Value, r: Value, n: Value, x: Value, seed: Value
) -> None:
    by.apply(histogram_guarantee_in_one_run, dist, run, dist.cell(x, h), dist.ball(x, r), n, seed)


def _have_a_full_cell(by: Proof, h: Series, r: Value, n: Value) -> None:
    """At one atom g_n is 1."""
    by.have(ATOM.ball(0, r)(1) == 1, since=[])
    one_atom.sum_constant(by, n, ATOM.cell(0, h(n))(1))
    _have_one_run(by, ATOM, ALWAYS, h(n), r, n, 0, 0)


def _is_never_lost(by: Proof) -> None:
    mean = on_average(ATOM, ALWAYS, _histogram_g(ATOM, ALWAYS, slow_width)(1))
    with one_atom.show_no_vanishing(by, mean) as n:
        _have_a_full_cell(by, slow_width, 1, n)
    have_slow_widths(by)


_SLOWLY = {"dist": ATOM, "run": ALWAYS, "h": slow_width, "r": 1}


@claim(
    "active/histogram-iff/if",
    "If h_n → 0 and h_nᵈ·s_n → ∞, the histogram meets Condition 1.",
    reading=PLAIN_MEAN,
    evidence=[
        simulations.FULL_CELLS_KEEP_THE_WEIGHT,
        Smt(
            changing(limit=0).at(**_SLOWLY).because(_is_never_lost),
            example=_SLOWLY,
            example_steps=have_slow_widths,
            effort=EFFORT,
        ),
    ],
    limit=True,
)
def condition_1_follows_from_the_rates(
    dist: AnyDistribution, run: AnyRun, h: Series, r: Real, *, limit: int = 1
) -> Theorem:
    g, cells = _histogram_g(dist, run, h)(r), histogram(dist, h)
    mean = on_average(dist, run, g)
    by = yield given(a_radius=r > 0, **bandwidth(dist, run, cells, h)).then(tends_to(mean, limit))

    # Once each cell lies in its ball, E g_n is at least the chance of a random query in the cell.
    by.apply(histogram_meets_condition_2)
    by.take_real(piles_up(dist, run, cells), 1)
    small = divide(r, dist.d + 1)
    by.have(small > 0, since=[r > 0, dist.d >= 0])
    narrow = tail_within(by, h, 0, small)
    with show_limit(by, mean, 1) as margin:
        filled = tail_within(by, chance_of_reaching(dist, run, cells, ONE), 1, margin)
        with show_eventually(by, near(mean, 1, margin), [narrow, filled]) as n:
            by.fact("widths", n)
            by.have(dist.d * (h(n) * h(n)) <= power(r, 2), since=[narrow.holds(n), dist.d >= 0])
            terms = (1, partial(g, n)), (0, ZERO)
            with show_joint_average(by, dist.P, run.E, reached(run, cells, ONE, n), 0, *terms) as (
                x,
                seed,
            ):
                with by.have_all_reals(_is_inside(cells(n, x), dist.ball(x, r))) as y:
                    by.use(cells_are_small, dist.point(x), dist.point(y), h(n))
                _have_one_run(by, dist, run, h(n), r, n, x, seed)


def _misses(run: Run, cell: Function, n: Value) -> Function:
    return lambda seed: indicator(run.random_weight(cell, n, seed) == 0)


def _all_miss(dist: Distribution, run: Run, cell: Function, n: Value) -> Value:
    return product(0, n, lambda i: 1 - run.p(i) * dist.P(cell))


def _are_independent(dist: Distribution, run: Run, cell: Function, n: Value) -> Value:
    """What independent steps imply of the chance that no random one falls in the cell."""
    return run.E(_misses(run, cell, n)) == _all_miss(dist, run, cell, n)


def _has_a_schedule(run: Run) -> Value:
    return for_all(0, None, lambda i: is_share(run.p(i)))


_TWO_ATOMS = ATOM._replace(P=equally_likely(2), coordinate=lambda axis, y: y)
_HALF_A_CELL = _ONE_STEP | {"dist": _TWO_ATOMS, "ball": lambda y: indicator(y == 1)}


@claim(
    "active/histogram-iff/bound",
    "At any test point the histogram's mean g_n lies in [0, 1]. If the cell has more mass than the "
    "ball, it is at most the ball's mass. If the cell has a mass q ≤ 1/2, it is at most "
    "1 − exp(−2q·s_n).",
    reading="The second bound takes the place of the paper's appeal to the theory of random "
    "allocations, which needs cells of equal mass.",
    evidence=[
        simulations.WIDE_CELLS_LOSE_THE_WEIGHT,
        simulations.THIN_CELLS_LOSE_THE_WEIGHT,
        Smt(
            without("fair").at(**_HALF_A_CELL).because(lambda by: None),
            example=_HALF_A_CELL | {"run": NEVER._replace(p=ZERO)},
        ),
    ],
    bound=True,
)
def wide_and_thin_cells_lose_weight(
    dist: AnyDistribution, run: AnyRun, cell: Variable, ball: Variable, n: Int
) -> Theorem:
    g, both, q, s = (
        partial(_guarantee, dist, run, cell, ball, n),
        _both(cell, ball),
        dist.P(cell),
        run.s(n),
    )
    wide, thin = (
        (q > dist.P(ball), run.E(g) <= dist.P(ball)),
        (2 * q <= 1, run.E(g) <= 1 - exp(-2 * q * s)),
    )
    by = yield given(
        a_sample=n >= 1,
        sets=_are_sets(cell, ball),
        a_schedule=_has_a_schedule(run),
        fair=run.is_fair(dist.P, ball, n),
        independent=_are_independent(dist, run, cell, n),
    ).then(all_of(is_share(run.E(g)), implies(*wide), implies(*thin)))

    have_whole_mass(by, dist)
    for each in (cell, ball):
        with show_average(by, dist.P, both, 0, (1, each)) as y:
            by.fact("sets", y)
    have_room(by, dist, ONE, both)
    with show_average(by, run.E, g, 1, (0, ONE)) as seed:
        by.apply(histogram_guarantee_in_one_run, seed=seed)

    with by.have_if(*wide):
        have_room(by, dist, cell, ball)
        by.have(divide(1, n, 0) >= 0, since=["a_sample"])
        with show_below_the_hits(by, dist, run, ball, n, g, divide(1, n, 0)) as seed:
            by.apply(histogram_guarantee_in_one_run, seed=seed)
        bound = run.E(g) <= divide(1, n, 0) * (dist.P(ball) * s)
        by.apply(sum_of_a_constant, 0, n, ONE, 1)
        by.term_by_term(s <= total(0, n, ONE))
        by.conclude(bound, s <= n, dist.P(ball) >= 0, "a_sample")

    with by.have_if(*thin):
        with show_average(by, run.E, g, 1, (-1, _misses(run, cell, n))) as seed:
            by.apply(histogram_guarantee_in_one_run, seed=seed)

        def is_likely(steps: Value) -> Value:
            return _all_miss(dist, run, cell, steps) >= exp(-2 * q * run.s(steps))

        with by.have_by_induction(0, n, is_likely) as i:
            with by.case(i == 0):
                by.conclude(run.s(i) == 0, _all_miss(dist, run, cell, i) == 1)
            with by.case(i > 0):
                hit = run.p(i - 1) * q
                by.have(
                    between(0, 2 * hit, 1),
                    since=[by.fact("a_schedule", i - 1), between(0, 2 * q, 1)],
                )
                misses = by.have(exp(-2 * hit) <= 1 - hit, since=[by.latest], opaque=[hit])
                exponents = -2 * q * run.s(i - 1), -2 * hit, -2 * q * run.s(i)
                by.have(
                    exponents[2] == exponents[0] + exponents[1],
                    since=[run.s(i) == run.s(i - 1) + run.p(i - 1)],
                )
                splits = by.apply(exp_turns_sums_into_products, *exponents)
                before, now = (_all_miss(dist, run, cell, steps) for steps in (i - 1, i))
                by.conclude(is_likely(i - 1), misses, splits, now == before * (1 - hit))


def _is_thin_at(dist: Distribution, most: Value, x: Value) -> Function:
    return lambda r: (
        maximum(dist.P(dist.ball(x, r)), dist.P(dist.cell(x, r))) <= most * power(r, dist.d)
    )


def _is_tame(dist: Distribution, most: Value) -> Function:
    return lambda x: indicator(
        all_of(dist.in_box(x, most), for_positive(_is_thin_at(dist, most, x)))
    )


def has_density(dist: Distribution, most: Value) -> Value:
    """What the proof needs of one. By Lebesgue's theorem it holds for every large `most`."""
    return all_of(dist.d >= 1, most >= 1, dist.P(_is_tame(dist, most)) > 0)


def _use_the_bound(by: Proof, r: Value, n: Value, x: Value) -> None:
    dist, run, h, _ = by.variables.values()
    take_positive(by, lambda r: samples_fairly(dist, run, balls(dist, r)), r)
    by.fact(samples_fairly(dist, run, balls(dist, r)), n, x)
    by.fact("independent", n, x)
    by.apply(wide_and_thin_cells_lose_weight, cell=dist.cell(x, h(n)), ball=dist.ball(x, r), n=n)


def _have_shrinking_cells(by: Proof, dist: Distribution, run: Run, h: Series, most: Value) -> None:
    """Cells that stay wide are mostly heavier than a small ball, which then keeps under a half."""
    tame, g = _is_tame(dist, most), _histogram_g(dist, run, h)
    with show_limit(by, h, 0) as width:
        across = divide(2 * most, width) + 2
        cells = power(across, dist.d)
        light = divide(dist.P(tame), 2 * cells)
        r = divide(light, 2 * most)
        by.have(across >= 1, since=[most >= 1, width > 0])
        by.apply(powers_grow, across, 0, dist.d)
        small = all_of(
            r > 0, r <= 1, 2 * most * r == light, 2 * light <= 1, 2 * light * cells == dist.P(tame)
        )
        by.have(small, since=[cells >= 1, most >= 1, dist.P(tame) > 0, dist.P(tame) <= 1])
        by.apply(powers_shrink, r, dist.d)
        by.have(
            2 * (most * power(r, dist.d)) <= light,
            since=[by.latest, small, most >= 1],
            opaque=[r, light],
        )
        by.have(light > 0, since=[small, most >= 1], opaque=[r, light])
        by.fact("condition_1", r)
        kept = tail_within(by, on_average(dist, run, g(r)), 1, divide(dist.P(tame), 4))
        with (
            show_eventually(by, near(h, 0, width), [kept, Tail(1, lambda n: h(n) > 0)]) as n,
            by.case(h(n) >= width),
        ):
            fewer = divide(2 * most, h(n)) + 2
            by.have(between(0, fewer, across), since=[h(n) >= width, width > 0, most >= 1])
            few = [
                by.apply(cells_are_few, fewer, 1, across, dist.d),
                by.apply(powers_grow, 1, 0, dist.d),
            ]
            rare = 2 * (light * power(fewer, dist.d)) <= dist.P(tame)
            by.have(
                rare, since=[*few, light > 0, 2 * light * cells == dist.P(tame)], opaque=[light]
            )
            by.use(light_cubes_are_rare, dist.P, dist.d, dist.coordinate, most, h(n), light)
            terms = (-HALF, tame), (HALF, lambda x: indicator(dist.is_light(x, most, h(n), light)))
            with show_average(by, dist.P, lambda x: run.E(partial(g(r), n, x)), 1, *terms) as x:
                _use_the_bound(by, r, n, x)
                with by.case(tame(x) == 1):
                    take_positive(by, _is_thin_at(dist, most, x), r)


def _have_filling_cells(by: Proof, dist: Distribution, run: Run, h: Series, most: Value) -> None:
    """While h_nᵈ·s_n stays below a level, a cell of little mass has a fair chance to be empty."""
    tame, g, filling = (
        _is_tame(dist, most),
        _histogram_g(dist, run, h)(most),
        per_cell(dist, run, h),
    )
    by.fact("condition_1", most)  # any radius will do
    by.have(divide(1, 2 * most) > 0, since=[most >= 1])
    narrow = tail_within(by, h, 0, divide(1, 2 * most))
    with show_divergence(by, filling) as level:
        empty = exp(-2 * most * level)
        by.have(empty * dist.P(tame) > 0, since=[dist.P(tame) > 0])
        kept = tail_within(by, on_average(dist, run, g), 1, empty * dist.P(tame))
        tails = [kept, narrow, Tail(1, lambda n: h(n) > 0)]
        with (
            show_eventually(by, lambda n: filling(n) > level, tails) as n,
            by.case(filling(n) <= level),
        ):
            volume, s = power(h(n), dist.d), run.s(n)
            by.have(h(n) <= 1, since=[narrow.holds(n), most >= 1])
            known = [
                by.apply(powers_shrink, h(n), dist.d),
                narrow.holds(n),
                most >= 1,
                filling(n) <= level,
            ]
            by.term_by_term(s >= 0)
            with show_average(
                by, dist.P, lambda x: run.E(partial(g, n, x)), 1, (-empty, tame)
            ) as x:
                _use_the_bound(by, most, n, x)
                mean, q = run.E(partial(g, n, x)), dist.P(dist.cell(x, h(n)))
                with by.have_if(tame(x) == 1, mean <= 1 - empty):
                    take_positive(by, _is_thin_at(dist, most, x), h(n))
                    thin = all_of(2 * q <= 1, -2 * q * s >= -2 * most * level)
                    by.have(thin, since=[*known, q <= most * volume, s >= 0])
                    by.conclude(thin, mean <= 1 - exp(-2 * q * s))
                by.conclude(by.latest, is_share(mean))
            overall = on_average(dist, run, g)(n)
            by.conclude(kept.holds(n), overall <= 1 + -empty * dist.P(tame))


def _keeps_its_atom(by: Proof) -> None:
    g = _histogram_g(ATOM, ALWAYS, ONE)
    by.have(for_positive(lambda r: samples_fairly(ATOM, ALWAYS, balls(ATOM, r))))
    with show_each_query(by, lambda n, x: _are_independent(ATOM, ALWAYS, ATOM.cell(x, 1), n)) as (
        n,
        _,
    ):
        one_atom.sum_constant(by, n, 1)
    with (
        show_for_positive(by, lambda r: tends_to(on_average(ATOM, ALWAYS, g(r)), 1)) as r,
        one_atom.show_steady(by, on_average(ATOM, ALWAYS, g(r)), 1) as n,
    ):
        _have_a_full_cell(by, ONE, r, n)


def _needs_no_rates(by: Proof) -> None:
    with one_atom.show_no_vanishing(by, ONE):
        pass
    _keeps_its_atom(by)


_ONE_WIDTH = {"dist": ATOM, "run": ALWAYS, "h": ONE, "most": 1}


@claim(
    "active/histogram-iff/density",
    "If P_X has a density and the histogram meets Condition 1, then h_n → 0 and h_nᵈ·s_n → ∞.",
    reading="Of a density the statement asks only this: for some M, a set of points in [−M, M]ᵈ "
    "has positive mass, and about each of them every ball of radius r and cell of side r has a "
    "mass of at most M·rᵈ. That is plain for a bounded density, and holds for any by Lebesgue's "
    "differentiation theorem. No finite distribution is like that, so it stands in the conclusion. "
    f"The random steps are independent, and not merely uncorrelated. {PLAIN_MEAN}",
    evidence=[
        Smt(
            changing(law=any_law).at(**_ONE_WIDTH).because(_needs_no_rates),
            example=_ONE_WIDTH,
            example_steps=_keeps_its_atom,
            effort=EFFORT,
        )
    ],
    limit=True,
)
def a_density_needs_the_rates(
    dist: AnyDistribution, run: AnyRun, h: Series, most: Real, *, law: Function = has_density
) -> Theorem:
    both_rates = all_of(tends_to(h, 0), tends_to_infinity(per_cell(dist, run, h)))
    by = yield given(
        widths=for_all(1, None, lambda n: h(n) > 0),
        a_schedule=_has_a_schedule(run),
        algorithm_3=for_positive(lambda r: samples_fairly(dist, run, balls(dist, r))),
        independent=for_each_query(lambda n, x: _are_independent(dist, run, dist.cell(x, h(n)), n)),
        condition_1=keeps_the_weight(dist, run, _histogram_g(dist, run, h)),
    ).then(implies(law(dist, most), both_rates))

    with by.have_if(law(dist, most), both_rates):
        average(by, dist.P, _is_tame(dist, most), 1, (0, ONE))
        _have_shrinking_cells(by, dist, run, h, most)
        _have_filling_cells(by, dist, run, h, most)
