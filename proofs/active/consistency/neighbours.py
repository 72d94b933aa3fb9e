"""k-NN meets Condition 1: once k random queries lie in a ball, it has all the weight."""

from functools import partial
from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.active.averaging.nearest import (
    marked,
    nearest_weight_depends_on_a_count,
    ones,
    weight_within,
    within,
)
from learnlaws.proofs.active.consistency import instances, simulations
from learnlaws.proofs.active.consistency.condition_1 import (
    as_vectors,
    conditional_mean,
    in_ball,
    in_every_run,
    keeps,
    meets_condition_1,
    when_reached,
)
from learnlaws.proofs.active.consistency.hits import (
    balls,
    balls_fill,
    chance_of_reaching,
    reached,
    samples_fairly,
)
from learnlaws.proofs.active.consistency.moves import (
    EFFORT,
    have_each_query,
    have_for_positive,
    take_positive,
    take_query,
)
from learnlaws.proofs.active.consistency.noise_free import (
    condition_1_gives_consistency,
    have_sure_mistakes,
)
from learnlaws.proofs.active.consistency.setting import (
    SYNTHESIS,
    AnyLaw,
    AnyRun,
    Law,
    Run,
    for_each_query,
    for_positive,
    risk,
)
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Real,
    Reals,
    Smt,
    Statement,
    claim,
    given,
    without,
)
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.proofs.lemmas.limits import ONE, reciprocal_vanishes
from learnlaws.proofs.lemmas.means import average_jointly, joint
from learnlaws.proofs.lemmas.sums import (
    equal_terms_give_equal_sums,
    sum_is_linear,
    sum_is_monotone,
    sum_is_non_negative,
    sum_of_a_constant,
    sum_of_its_first_term,
)
from learnlaws.proofs.lemmas.tails import nothing, tail_within
from learnlaws.spec.learners.averaging import are_weights, total_weight, weight_in_ball
from learnlaws.spec.learners.neighbours import are_nearest, nearest_weights
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    choose,
    count,
    divide,
    entry,
    for_all,
    for_all_reals,
    indicator,
    length,
    minimum,
    power,
    tabulate,
    total,
)

Chosen: TypeAlias = Annotated[Any, Map((INTEGER, REAL, REAL, INTEGER), to=INTEGER)]
"""1 for the neighbours, from n, the test point, the seed and the row. Ties may go any way."""


def _counts_inside(distances: Reals, r: Real, inside: IntSeries, hit: IntSeries) -> Function:
    return lambda i: all_of(inside(i) == ones(within(distances, r))(i), hit(i) <= inside(i))


@claim(
    "active/prop-4.1/nearest/full-ball",
    "k-NN's weights meet the standing assumptions, and a ball about the query that holds k random "
    "points has all of the weight.",
)
def full_ball_takes_all_the_weight(
    distances: Reals, chosen: IntSeries, k: Int, r: Real, inside: IntSeries, hit: IntSeries
) -> Statement:
    n = length(distances)
    weights = nearest_weights(marked(chosen), n, k)
    held = weight_in_ball(weights, marked(inside))
    return given(
        a_count=k >= 1,
        nearest=are_nearest(marked(chosen), distances, k),
        hits_are_inside=for_all(0, n, _counts_inside(distances, r, inside, hit)),
    ).then(all_of(are_weights(weights), held >= indicator(total(0, n, hit) >= k)))


@Smt(without("nearest")).proves(full_ball_takes_all_the_weight)
def _(
    by: Proof,
    distances: Reals,
    chosen: IntSeries,
    k: Int,
    r: Real,
    inside: IntSeries,
    hit: IntSeries,
) -> None:
    n, is_near = length(distances), ones(within(distances, r))
    weights, each = nearest_weights(marked(chosen), n, k), divide(1, minimum(k, n))

    def weight(i: Int) -> Value:
        return entry(weights, i)

    def only(holds: Function) -> Function:
        return lambda i: choose(holds(i), weight(i), 0)

    picked = ones(marked(chosen))
    by.have(each >= 0, since=[k >= 1, n >= 0])
    by.have_all(0, n, lambda i: weight(i) >= 0, nothing)
    by.have_all(
        0,
        n,
        lambda i: weight(i) == each * picked(i) + 0 * picked(i),
        lambda by, i: by.have(weight(i) == each * picked(i), since=[i >= 0, i < n], opaque=[each]),
    )
    by.use(sum_is_linear, 0, n, weight, each, picked, 0, picked)
    whole, neighbours = total_weight(weights), count(0, n, marked(chosen))
    by.have(whole <= 1, since=[whole == each * neighbours, neighbours == minimum(k, n)])

    by.use(nearest_weight_depends_on_a_count, distances, chosen, k, r)
    by.use(equal_terms_give_equal_sums, 0, n, only(marked(inside)), only(within(distances, r)))
    by.use(sum_is_monotone, 0, n, hit, is_near)
    by.use(sum_is_non_negative, 0, n, is_near)
    by.use(sum_is_monotone, 0, n, is_near, ONE)
    by.use(sum_of_a_constant, 0, n, ONE, 1)
    held, near = weight_within(distances, chosen, k, r), total(0, n, is_near)
    since = [held == divide(minimum(near, k), minimum(n, k)), near >= 0, near <= n, k >= 1]
    by.have(held >= indicator(near >= k), since=since)


def _distances(law: Law, run: Run, n: Value, x: Value, seed: Value) -> Vector:
    return tabulate(n, lambda i: law.gauge(x, run.query(n, i, seed)))


def _are_neighbours(
    law: Law, run: Run, chosen: Chosen, k: IntSeries, n: Value, x: Value
) -> Function:
    return lambda seed: are_nearest(
        marked(lambda i: chosen(n, x, seed, i)), _distances(law, run, n, x, seed), k(n)
    )


def _always_nearest(law: Law, run: Run, chosen: Chosen, k: IntSeries) -> Function:
    return lambda n, x: for_all_reals(_are_neighbours(law, run, chosen, k, n, x))


def _weights(chosen: Chosen, k: IntSeries) -> Function:
    return lambda n, x, seed: nearest_weights(marked(lambda i: chosen(n, x, seed, i)), n, k(n))


@claim(
    "active/prop-4.1/nearest",
    "Assume Regularity Condition 1. In query synthesis, k-NN with k_n/s_n → 0 is consistent, "
    "whatever the base strategy and however ties are broken.",
    reading=SYNTHESIS,
    evidence=[simulations.NEIGHBOURS_FIND_THE_REGIONS],
    limit=True,
)
def nearest_is_consistent_without_noise(
    law: AnyLaw, run: AnyRun, chosen: Chosen, k: IntSeries
) -> Statement:
    return given(
        regularity_1=law.meets_regularity_1(),
        algorithm_3=for_positive(lambda r: samples_fairly(law, run, balls(law, r))),
        random_steps_diverge=tends_to_infinity(run.s),
        counts=for_all(1, None, lambda n: k(n) >= 1),
        nearest=for_each_query(_always_nearest(law, run, chosen, k)),
        k_is_negligible=tends_to(lambda n: divide(k(n), run.s(n), 0), 0),
    ).then(tends_to(risk(law, run, _weights(chosen, k)), 0))


def _meets_the_hypotheses(
    by: Proof, law: AnyLaw, run: AnyRun, chosen: Chosen, k: IntSeries
) -> None:
    def one_neighbour(by: Proof, n: Value, x: Value) -> None:
        by.use(sum_of_its_first_term, n, ones(marked(lambda i: chosen(n, x, 0, i))))

    instances.have_divergent_s(by)
    by.use(reciprocal_vanishes, 1, run.s)
    by.have(for_positive(lambda r: samples_fairly(law, run, balls(law, r))))
    have_each_query(by, _always_nearest(law, run, chosen, k), one_neighbour)


def _twin_fails(by: Proof, law: AnyLaw, run: AnyRun, chosen: Chosen, k: IntSeries) -> None:
    _meets_the_hypotheses(by, law, run, chosen, k)
    have_sure_mistakes(by, law, run, _weights(chosen, k))


_FIRST_POINT = {"run": instances.ALWAYS, "chosen": instances.first_row, "k": ONE}


@Smt(
    without("regularity_1").at(**_FIRST_POINT, law=instances.IRREGULAR).because(_twin_fails),
    example=_FIRST_POINT | {"law": instances.ATOM},
    example_steps=_meets_the_hypotheses,
    effort=EFFORT,
).proves(nearest_is_consistent_without_noise)
def _(by: Proof, law: AnyLaw, run: AnyRun, chosen: Chosen, k: IntSeries) -> None:
    def is_full(r: Value, n: Value, x: Value, seed: Value) -> Value:
        return reached(run, balls(law, r), k, n)(x, seed)

    def kept(by: Proof, r: Value, n: Value, x: Value, seed: Value) -> None:
        take_query(by, _always_nearest(law, run, chosen, k), n, x)
        by.take_real(_are_neighbours(law, run, chosen, k, n, x), seed)
        by.take(1, None, lambda n: k(n) >= 1, n)
        distances, inside = _distances(law, run, n, x, seed), in_ball(law, run, r, n, x, seed)

        def hit(i: Value) -> Value:
            return run.kept(law.ball(x, r))(i, seed)

        def flags(i: Value) -> Value:
            return chosen(n, x, seed, i)

        by.have_all(0, n, _counts_inside(distances, power(r, 2), inside, hit), nothing)
        by.use(full_ball_takes_all_the_weight, distances, flags, k(n), power(r, 2), inside, hit)

    def weight(n: Value, x: Value, seed: Value, i: Value) -> Value:
        return choose(chosen(n, x, seed, i) == 1, divide(1, minimum(k(n), n)), 0)

    def guaranteed(r: Value) -> Function:
        return in_every_run(law, run, weight, is_full, r)

    def guarantees(by: Proof, r: Value) -> None:
        def at(by: Proof, n: Value, x: Value) -> None:
            by.have_all_reals(
                lambda seed: keeps(
                    law, run, as_vectors(weight), is_full(r, n, x, seed), r, n, x, seed
                ),
                lambda by, seed: kept(by, r, n, x, seed),
            )

        have_each_query(by, guaranteed(r), at)

    def conditioned(by: Proof, r: Value) -> None:
        # Given k_n random queries in the ball g_n is 1, so it is enough that this can happen.
        mean = conditional_mean(law, run, is_full, k, r)
        chance = chance_of_reaching(law, run, balls(law, r), k)
        take_positive(by, lambda r: samples_fairly(law, run, balls(law, r)), r)
        by.use(balls_fill, law, run, r, k)
        possible = tail_within(by, chance, 1, 1)

        def is_one(by: Proof, n: Value) -> None:
            full, usable = partial(is_full, r, n), partial(when_reached(law, run, is_full, k), r, n)
            by.take(possible.start, None, possible.holds, n)
            for f, g in ((full, usable), (usable, full)):
                average_jointly(by, law.P, run.E, f, 0, (1, g))
            by.have(mean(n) == 1, since=[joint(law.P, run.E, usable) == chance(n), chance(n) > 0])

        instances.have_steady(by, mean, 1, is_one, possible.start)

    have_for_positive(by, lambda r: for_each_query(guaranteed(r)), guarantees)
    have_for_positive(by, meets_condition_1(law, run, is_full, k), conditioned)
    by.use(condition_1_gives_consistency, law, run, weight, is_full, k)
