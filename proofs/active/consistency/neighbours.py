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
from learnlaws.proofs.active.consistency import one_atom
from learnlaws.proofs.active.consistency.condition_1 import (
    Guarantee,
    Weights,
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
from learnlaws.proofs.active.consistency.noise_free import have_sure_mistakes
from learnlaws.proofs.active.consistency.one_atom import by_regularity
from learnlaws.proofs.active.consistency.shared_steps import show_each_query, take_positive
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Distribution,
    Run,
    for_each_query,
    for_positive,
)
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Real,
    Reals,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.proofs.lemmas.limits import ONE, ZERO, reciprocal_vanishes
from learnlaws.proofs.lemmas.means import joint, show_joint_average
from learnlaws.proofs.lemmas.sums import (
    equal_terms_give_equal_sums,
    sum_is_linear,
    sum_is_monotone,
    sum_is_non_negative,
    sum_of_a_constant,
    sum_of_its_first_term,
)
from learnlaws.proofs.lemmas.tails import show_for_positive, tail_within
from learnlaws.spec.learners.averaging import are_weights, total_weight, weight_in_ball
from learnlaws.spec.learners.neighbours import are_nearest, nearest_weights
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


def _marks_the_ball(distances: Reals, r: Real, inside: IntSeries) -> Function:
    return lambda i: inside(i) == ones(within(distances, r))(i)


@claim(
    "active/prop-4.1/nearest/full-ball",
    "k-NN's weights meet the standing assumptions, and a ball about the query that holds k of the "
    "points has all of the weight.",
    evidence=[Smt(without("nearest"))],
)
def full_ball_takes_all_the_weight(
    distances: Reals, chosen: IntSeries, k: Int, r: Real, inside: IntSeries
) -> Theorem:
    n = length(distances)
    weights = nearest_weights(marked(chosen), n, k)
    held = weight_in_ball(weights, marked(inside))
    by = yield given(
        a_count=k >= 1,
        nearest=are_nearest(marked(chosen), distances, k),
        a_ball=for_all(0, n, _marks_the_ball(distances, r, inside)),
    ).then(all_of(are_weights(weights), held >= indicator(total(0, n, inside) >= k)))

    is_near = ones(within(distances, r))
    each = divide(1, minimum(k, n))

    def weight(i: Int) -> Value:
        return entry(weights, i)

    def only(holds: Function) -> Function:
        return lambda i: choose(holds(i), weight(i), 0)

    picked = ones(marked(chosen))
    by.have(each >= 0, since=[k >= 1, n >= 0])
    by.have_all(0, n, lambda i: weight(i) >= 0)
    with by.have_all(0, n, lambda i: weight(i) == each * picked(i) + 0 * picked(i)) as i:
        by.have(weight(i) == each * picked(i), since=[i >= 0, i < n], opaque=[each])
    by.use(sum_is_linear, 0, n, weight, each, picked, 0, picked)
    whole, neighbours = total_weight(weights), count(0, n, marked(chosen))
    by.have(whole <= 1, since=[whole == each * neighbours, neighbours == minimum(k, n)])

    by.use(nearest_weight_depends_on_a_count)
    by.use(equal_terms_give_equal_sums, 0, n, only(marked(inside)), only(within(distances, r)))
    by.use(sum_is_monotone, 0, n, inside, is_near)
    by.use(sum_is_non_negative, 0, n, is_near)
    by.use(sum_is_monotone, 0, n, is_near, ONE)
    by.use(sum_of_a_constant, 0, n, ONE, 1)
    whole, near = weight_within(distances, chosen, k, r), total(0, n, is_near)
    since = [whole == divide(minimum(near, k), minimum(n, k)), near >= 0, near <= n, k >= 1]
    by.have(whole >= indicator(near >= k), since=since)


def _distances(dist: Distribution, run: Run, n: Value, x: Value, seed: Value) -> Vector:
    return tabulate(n, lambda i: dist.gauge(x, run.query(n, i, seed)))


def _are_neighbours(
    dist: Distribution, run: Run, chosen: Chosen, k: IntSeries, n: Value, x: Value
) -> Function:
    return lambda seed: are_nearest(
        marked(lambda i: chosen(n, x, seed, i)), _distances(dist, run, n, x, seed), k(n)
    )


def always_nearest(dist: Distribution, run: Run, chosen: Chosen, k: IntSeries) -> Function:
    return lambda n, x: for_all_reals(_are_neighbours(dist, run, chosen, k, n, x))


def neighbour_weights(chosen: Chosen, k: IntSeries) -> Function:
    return lambda n, x, seed: nearest_weights(marked(lambda i: chosen(n, x, seed, i)), n, k(n))


def meets_the_hypotheses(
    by: Proof, dist: AnyDistribution, run: AnyRun, chosen: Chosen, k: IntSeries
) -> None:
    one_atom.have_divergent_s(by)
    by.use(reciprocal_vanishes, 1, run.s)
    by.have(for_positive(lambda r: samples_fairly(dist, run, balls(dist, r))))
    with show_each_query(by, always_nearest(dist, run, chosen, k)) as (n, x):
        by.use(sum_of_its_first_term, n, ones(marked(lambda i: chosen(n, x, 0, i))))


def _twin_fails(
    by: Proof, dist: AnyDistribution, run: AnyRun, chosen: Chosen, k: IntSeries
) -> None:
    meets_the_hypotheses(by, dist, run, chosen, k)
    have_sure_mistakes(by, dist, run, neighbour_weights(chosen, k))


ON_ONE_ATOM = {"run": one_atom.ALWAYS, "chosen": one_atom.first_row, "k": ONE}
BY_FULL_BALLS = by_regularity(meets_the_hypotheses, _twin_fails, **ON_ONE_ATOM)


def count_the_draws(by: Proof, w: Function, n: Value, seed: Value) -> None:
    """Under Algorithm 3 a set holds at least as many queries as random ones."""
    run = by.variables["run"]
    by.term_by_term(
        run.random_weight(w, n, seed) <= total(0, n, lambda i: w(run.query(n, i, seed)))
    )


def have_condition_1(
    by: Proof, dist: Distribution, run: Run, sample: Run, counting: Function
) -> tuple[Weights, Guarantee]:
    """Show that k-NN meets Condition 1 with H = k, and return its W and its g. `counting` shows
    that the `sample` has the run's draws, as `count_the_draws` does."""
    chosen, k = by.variables["chosen"], by.variables["k"]

    def weight(n: Value, x: Value, seed: Value, i: Value) -> Value:
        return choose(chosen(n, x, seed, i) == 1, divide(1, minimum(k(n), n)), 0)

    def is_full(r: Value, n: Value, x: Value, seed: Value) -> Value:
        return reached(run, balls(dist, r), k, n)(x, seed)

    guaranteed, W = partial(in_every_run, dist, sample, weight, is_full), as_vectors(weight)
    with (
        show_for_positive(by, lambda r: for_each_query(guaranteed(r))) as r,
        show_each_query(by, guaranteed(r)) as (n, x),
        by.have_all_reals(
            lambda z: keeps(dist, sample, W, is_full(r, n, x, z), r, n, x, z)
        ) as seed,
    ):
        by.fact("nearest", n, x, seed)
        by.fact("counts", n)
        counting(by, dist.ball(x, r), n, seed)
        distances = _distances(dist, sample, n, x, seed)
        inside, flags = in_ball(dist, sample, r, n, x, seed), partial(chosen, n, x, seed)
        by.have_all(0, n, _marks_the_ball(distances, power(r, 2), inside))
        by.use(full_ball_takes_all_the_weight, distances, flags, k(n), power(r, 2), inside)

    # Given k_n random queries in the ball g_n is 1, so it is enough that this can happen.
    with show_for_positive(by, meets_condition_1(dist, run, is_full, k)) as r:
        mean = conditional_mean(dist, run, is_full, k, r)
        chance = chance_of_reaching(dist, run, balls(dist, r), k)
        take_positive(by, lambda r: samples_fairly(dist, run, balls(dist, r)), r)
        by.use(balls_fill, dist, run, r, k)
        possible = tail_within(by, chance, 1, 1)
        with one_atom.show_steady(by, mean, 1, possible.start) as n:
            full, usable = (
                partial(is_full, r, n),
                partial(when_reached(dist, run, is_full, k), r, n),
            )
            by.take(possible.start, None, possible.holds, n)
            for f, g in ((full, usable), (usable, full)):
                with show_joint_average(by, dist.P, run.E, f, 0, (1, g), (0, ZERO)):
                    pass
            by.have(mean(n) == 1, since=[joint(dist.P, run.E, usable) == chance(n), chance(n) > 0])
    return weight, is_full
