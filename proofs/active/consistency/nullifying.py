"""Section 9.1: a histogram that ignores close pairs is sound when passive, and can be disarmed."""

from functools import partial

from learnlaws.proofs.active.consistency import simulations
from learnlaws.proofs.active.consistency.condition_2 import piles_up
from learnlaws.proofs.active.consistency.estimators import histogram
from learnlaws.proofs.active.consistency.grid import slow_width
from learnlaws.proofs.active.consistency.hits import chance_of_reaching, reached
from learnlaws.proofs.active.consistency.local_estimators import histogram_meets_condition_2
from learnlaws.proofs.active.consistency.noisy import (
    chance_above,
    drawn_weight,
    grows,
    have_kept_draws,
    have_sure_dissent,
    local_votes_are_consistent,
    weigh_the_draws,
)
from learnlaws.proofs.active.consistency.one_atom import ALWAYS, by_regularity
from learnlaws.proofs.active.consistency.regularity import is_regular, regular_laws_are_clear
from learnlaws.proofs.active.consistency.shared_steps import (
    combine_limits,
    have_reciprocals,
    show_vanishing,
)
from learnlaws.proofs.active.consistency.vocabulary import (
    CONSISTENT,
    AnyDistribution,
    AnyRun,
    Pairwise,
    Run,
    audible,
    is_consistent,
    uncurried,
)
from learnlaws.proofs.active.consistency.windows import bandwidth, have_slow_widths
from learnlaws.proofs.kernel import (
    Claim,
    Int,
    Matrix,
    Proof,
    Real,
    Series,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.kernel.sorts import Natural
from learnlaws.proofs.lemmas.limits import ONE, ZERO, constant
from learnlaws.proofs.lemmas.means import (
    PairVariable,
    has_mean_below,
    show_average,
    show_below_a_sum,
)
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.spec.learners.histogram import is_nullified
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    choose,
    count,
    divide,
    entry,
    for_all,
    in_range,
    indicator,
    length,
    maximum,
    power,
    tabulate,
    total,
)


@claim(
    "active/example-9.1/repeats",
    "A point that is queried twice is nullified, however small the radius.",
    reading="So one chosen query disarms each random one. At an atom of P_X random queries repeat "
    "too, which is why the example needs a density.",
    evidence=[Smt(without("repeated"))],
)
def repeated_points_are_nullified(points: Matrix, row: Int, other: Int, radius: Real) -> Theorem:
    a, b = entry(points, other, ()), entry(points, row, ())
    by = yield given(
        two_rows=all_of(in_range(other, 0, length(points)), other != row),
        repeated=for_all(0, length(a), lambda axis: entry(a, axis, 0) == entry(b, axis, 0)),
    ).then(is_nullified(points, row, radius))

    def square(axis: Int) -> Value:
        return power(abs(entry(a, axis) - entry(b, axis)), 2)

    with by.have_all(0, length(a), lambda axis: square(axis) == 0) as axis:
        pair = [entry(a, axis), entry(b, axis)]
        by.have(square(axis) == 0, since=[pair[0] == pair[1]], opaque=pair)
    by.use(sum_of_a_constant, 0, length(a), square, 0)
    by.have(power(radius, 2) >= 0, since=[])


def _copied(kept: Value, row: Value) -> Value:
    """The kept points, a copy of each, and then more copies of the first."""
    return choose(row < kept, row, choose(row < 2 * kept, row - kept, 0))


@claim(
    "active/example-9.1/no-guarantee",
    "If at most half of the queries are random, the others can be placed so that every point is "
    "nullified, however small the radius.",
    reading="So the nullifying histogram's g_n is then 0. The others are copies of the random "
    "ones, of which there is at least one.",
    evidence=[
        Smt(
            without("outnumbered").at(kept=((0,),), n=1, row=0, radius=0),
            example={"kept": ((0,),), "n": 2, "row": 0, "radius": 0},
        )
    ],
)
def nullifying_guarantees_nothing(kept: Matrix, n: Int, row: Int, radius: Real) -> Theorem:
    size = length(kept)
    points = tabulate(maximum(n, 0), lambda row: entry(kept, _copied(size, row), ()))
    by = yield given(some=size >= 1, a_row=in_range(row, 0, n), outnumbered=2 * size <= n).then(
        is_nullified(points, row, radius)
    )

    other = choose(row < size, row + size, _copied(size, row))
    by.apply(repeated_points_are_nullified, points, row, other, radius)


def _is_alone(run: Run, close: Function, n: Value, seed: Value, y: Value) -> Value:
    """A drawn point is close to itself, and keeps its weight if it is close to no other."""
    return indicator(count(0, n, lambda j: close(y, run.drawn(j, seed)) == 1) <= 1)


def _nullified(run: Run, close: Function, n: Value) -> Function:
    return lambda i, seed: 1 - _is_alone(run, close, n, seed, run.drawn(i, seed))


def _lost(run: Run, close: Function, n: Value, seed: Value) -> Value:
    return total(0, n, lambda i: _nullified(run, close, n)(i, seed))


def _meets(run: Run, close: Function, i: Value) -> Function:
    return lambda j, seed: indicator(
        all_of(j != i, close(run.drawn(i, seed), run.drawn(j, seed)) == 1)
    )


def _are_rarely_close(run: Run, close: Function, n: Value, chance: Value) -> Value:
    return for_all(
        0, n, lambda i: for_all(0, n, lambda j: run.E(partial(_meets(run, close, i), j)) <= chance)
    )


_A_PAIR = {"run": ALWAYS, "close": ONE, "n": 2, "k": 1}


@claim(
    "active/example-9.1/bound",
    "If any two of n points are close with chance at most c, then k or more of them are nullified "
    "with chance at most n²c/k.",
    evidence=[
        simulations.FEW_POINTS_ARE_NULLIFIED,
        Smt(without("rarely_close").at(**_A_PAIR, chance=0), example=_A_PAIR | {"chance": 1}),
    ],
    bound=True,
)
def few_points_are_nullified(
    run: AnyRun, close: PairVariable, n: Natural, chance: Real, k: Real
) -> Theorem:
    def many(seed: Value) -> Value:
        return indicator(_lost(run, close, n, seed) >= k)

    by = yield given(positive=k > 0, rarely_close=_are_rarely_close(run, close, n, chance)).then(
        run.E(many) <= divide(n * n * chance, k)
    )

    nullified, each = _nullified(run, close, n), constant(n * chance)
    for mean in (chance, n * chance):
        by.apply(sum_of_a_constant, 0, n, constant(mean), mean)
    with by.have_all(0, n, has_mean_below(run.E, nullified, each)) as i:
        meets = _meets(run, close, i)
        with by.have_all(0, n, has_mean_below(run.E, meets, constant(chance))) as j:
            by.fact("rarely_close", i, j)
        with show_below_a_sum(
            by, run.E, partial(nullified, i), 1, n, meets, constant(chance)
        ) as seed:

            def has_others(rows: Value) -> Value:
                near = count(0, rows, lambda j: close(run.drawn(i, seed), run.drawn(j, seed)) == 1)
                others = total(0, rows, lambda j: meets(j, seed))
                return all_of(others >= 0, near <= others + indicator(i < rows))

            by.have_by_induction(0, n, has_others)
    by.have(divide(1, k) >= 0, since=["positive"])
    with show_below_a_sum(by, run.E, many, divide(1, k), n, nullified, each) as seed:
        by.term_by_term(total(0, n, lambda i: nullified(i, seed)) >= 0)
        by.conclude(by.latest, "positive")
    whole = total(0, n, each)
    by.conclude(run.E(many) <= divide(1, k) * whole, whole == n * (n * chance), "positive")


def _heard(run: Run, close: Pairwise) -> Function:
    return lambda n, seed, y: _is_alone(run, partial(close, n), n, seed, y)


def _loses_the_vote(by: Proof, dist: AnyDistribution) -> None:
    cells, heard = histogram(dist, slow_width), _heard(ALWAYS, ZERO)
    have_sure_dissent(by, dist, ALWAYS, lambda n, x: audible(heard, cells, n, x, 0))
    have_slow_widths(by)


@claim(
    "active/example-9.1/passive",
    "Assume Regularity Condition 1 or 2, h_n → 0 and n·h_nᵈ → ∞. If any two of the n points are "
    "close with chance at most C/n², the histogram that gives no weight to a point that is close "
    "to another is consistent under passive sampling.",
    reading="Close may be any relation in which each point is close to itself. For a density of at "
    "most M, within 1/n² will do, with C = 2ᵈM. For any density some radius will. "
    f"{CONSISTENT}",
    evidence=[
        simulations.NULLIFYING_IS_HARMLESS,
        by_regularity(
            have_slow_widths,
            _loses_the_vote,
            "regularity",
            run=ALWAYS,
            h=slow_width,
            close=ZERO,
            pairs=0,
        ),
    ],
    limit=True,
)
def nullifying_is_harmless_when_passive(
    dist: AnyDistribution, run: AnyRun, h: Series, close: Pairwise, pairs: Real
) -> Theorem:
    passive, w, heard = run._replace(p=ONE, random=ONE), histogram(dist, h), _heard(run, close)

    def rarely_close(n: Value) -> Value:
        return _are_rarely_close(run, partial(close, n), n, divide(pairs, n * n, 0))

    by = yield given(
        chances=dist.has_chances(),
        regularity=is_regular(dist),
        rarely_close=for_all(1, None, rarely_close),
        **bandwidth(dist, passive, w, h),
    ).then(is_consistent(dist, passive, w, heard))

    # A cell keeps a weight of `level` if it has k more points than that, and under k are nullified.
    least = drawn_weight(passive, w, heard)
    by.apply(histogram_meets_condition_2, run=passive)
    have_reciprocals(by, pairs)
    with by.have_all_reals(grows(dist, passive, least)) as level:
        enough = chance_above(dist, passive, least, level)

        def ample(k: Value) -> Function:
            return chance_of_reaching(dist, passive, w, constant(level + k))

        def scarce(k: Value, n: Value) -> Value:
            return 1 - ample(k)(n)

        with by.have_all(1, None, lambda k: tends_to(partial(scarce, k), 0)) as k:
            by.take_real(piles_up(dist, passive, w), level + k)
            combine_limits(by, partial(scarce, k), 1, (-1, ample(k), 1))
        with show_vanishing(by, lambda n: 1 - enough(n), scarce, lambda k: divide(pairs, k)) as (
            k,
            n,
        ):
            lost, chance = partial(_lost, run, partial(close, n), n), divide(pairs, n * n, 0)
            by.fact("rarely_close", n)
            by.apply(few_points_are_nullified, run, partial(close, n), n, chance, k)
            by.have(divide(n * n * chance, k) == divide(pairs, k), since=[n >= 1, k >= 1])
            full = reached(passive, w, constant(level + k), n)

            def kept(x: Value, seed: Value) -> Value:
                return indicator(least(n, x, seed) >= level)

            inner = 1, lambda x: run.E(partial(kept, x))
            with show_average(
                by, dist.P, lambda x: run.E(partial(full, x)), divide(pairs, k), inner
            ) as x:
                terms = (1, partial(kept, x)), (1, lambda seed: indicator(lost(seed) >= k))
                with show_average(by, run.E, partial(full, x), 0, *terms) as seed:
                    by.term_by_term(
                        passive.random_weight(w(n, x), n, seed) <= least(n, x, seed) + lost(seed)
                    )
        combine_limits(by, enough, 1, (-1, lambda n: 1 - enough(n), 0))

    by.apply(regular_laws_are_clear)
    have_kept_draws(
        by, dist, passive, w, 1, heard=heard, weighing=partial(weigh_the_draws, run=passive)
    )
    by.use(local_votes_are_consistent, dist, passive, uncurried(w), 1, heard, least)


nullifying_fails_only_under_attack = Claim(
    "active/example-9.1",
    "Let P_X have a density. A histogram that gives no weight to points that lie very close "
    "together is consistent under passive sampling. Yet if at most half of the queries are random, "
    "the others can be placed so as to take all of their weight, and g_n is 0.",
    reading="Consistent on the usual terms: h_n → 0, n·h_nᵈ → ∞ and a regularity condition. Very "
    "close means within 1/n² if the density is bounded, and else within a radius that two draws "
    "keep to with chance at most 1/n². The placement is that of Condition 1, which sees all of the "
    "random queries. A strategy cannot see ahead, so it misses any that come too late to be "
    "repeated. That it still does harm is only simulated.",
    evidence=[simulations.NULLIFYING_FAILS_UNDER_ATTACK],
    parts=[nullifying_is_harmless_when_passive, nullifying_guarantees_nothing],
    limit=True,
)
