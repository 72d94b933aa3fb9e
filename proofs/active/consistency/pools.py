"""Theorem 4.2 and Propositions 4.1 and 5.1 on pools. The paper has them for query synthesis."""

from functools import partial

from learnlaws.proofs.active.consistency import neighbours, noise_free, simulations
from learnlaws.proofs.active.consistency.condition_1 import (
    Guarantee,
    Weights,
    as_vectors,
    in_every_run,
    keeps,
)
from learnlaws.proofs.active.consistency.estimators import histogram
from learnlaws.proofs.active.consistency.grid import slow_width
from learnlaws.proofs.active.consistency.hits import balls, samples_fairly
from learnlaws.proofs.active.consistency.local_estimators import histogram_meets_condition_2
from learnlaws.proofs.active.consistency.neighbours import Chosen, always_nearest, neighbour_weights
from learnlaws.proofs.active.consistency.noisy import (
    drawn_weight,
    have_kept_draws,
    have_sure_dissent,
    local_votes_are_consistent,
)
from learnlaws.proofs.active.consistency.one_atom import ALWAYS, by_regularity, first_row
from learnlaws.proofs.active.consistency.regularity import is_regular, regular_laws_are_clear
from learnlaws.proofs.active.consistency.shared_steps import show_each_query, take_positive
from learnlaws.proofs.active.consistency.shuffled_pool import (
    POOL,
    Picks,
    along,
    count_the_picks,
    have_fair_draws,
    is_fair_pool,
    is_labelled,
    is_large_enough,
    on_pool,
    picked_along,
    weigh_the_picks,
    with_noise,
    without_noise,
)
from learnlaws.proofs.active.consistency.tree import after, earlier
from learnlaws.proofs.active.consistency.vocabulary import (
    CONSISTENT,
    AnyDistribution,
    AnyRun,
    Distribution,
    Run,
    for_each_query,
    for_positive,
    is_consistent,
    risk,
    uncurried,
)
from learnlaws.proofs.active.consistency.windows import have_slow_widths, rates
from learnlaws.proofs.kernel import (
    Claim,
    IntSeries,
    Proof,
    Series,
    Smt,
    Theorem,
    claim,
    given,
)
from learnlaws.proofs.kernel.statements import call_with
from learnlaws.proofs.lemmas.limits import ONE, identity
from learnlaws.proofs.lemmas.powers import powers_grow
from learnlaws.proofs.lemmas.tails import show_for_positive
from learnlaws.spec.active.votes import Tally
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    count,
    divide,
    for_all,
    for_all_reals,
    implies,
    minimum,
    power,
)


def _noise_free_pools(dist: Distribution, run: Run, pick: Picks, m: IntSeries) -> dict[str, Value]:
    return {
        "regularity_1": dist.meets_regularity_1(),
        "n_is_at_most_m": is_large_enough(m),
        "a_random_pool": for_positive(lambda r: is_fair_pool(dist, run, m, balls(dist, r))),
        "algorithm_1": for_each_query(without_noise(run, pick)),
        "random_steps_diverge": tends_to_infinity(run.s),
    }


def _have_fair_balls(by: Proof, dist: Distribution, run: Run, m: IntSeries) -> None:
    with show_for_positive(by, lambda r: samples_fairly(dist, run, balls(dist, r))) as r:
        take_positive(by, lambda r: is_fair_pool(dist, run, m, balls(dist, r)), r)
        have_fair_draws(by, dist, run, m, balls(dist, r))


def _guarantees(
    dist: Distribution, run: Run, pick: Picks, weight: Weights, g: Guarantee, r: Value
) -> Function:
    """A ball keeps g_n of the weight in any sample that has all of the draws that fell in it."""

    def at(n: Value, x: Value, seed: Value) -> Value:
        kept = _has_the_kept(dist, run, pick, r, n, x, seed)
        held = keeps(dist, on_pool(run, pick), as_vectors(weight), g(r, n, x, seed), r, n, x, seed)
        return implies(for_all(0, n, kept), held)

    return at


def _has_the_kept(
    dist: Distribution, run: Run, pick: Picks, r: Value, n: Value, x: Value, seed: Value
) -> Function:
    return lambda i: implies(
        run.kept(dist.ball(x, r))(i, seed) == 1, is_labelled(lambda t: pick(n, t, seed), n, i)
    )


def _in_all_runs(body: Function) -> Value:
    return for_each_query(lambda n, x: for_all_reals(partial(body, n, x)))


_IN_TURN = {"pick": lambda n, step, seed: step, "m": identity}


def _by_picking_in_turn(meets: Function, weights: Function, **others: Value) -> Smt:
    """The evidence for a theorem without noise, whose W are `weights` on one atom."""

    def example(by: Proof) -> None:
        call_with(meets, by.variables, by)
        by.have(for_each_query(without_noise(ALWAYS, _IN_TURN["pick"])))

    def twin_fails(by: Proof, dist: AnyDistribution) -> None:
        example(by)
        noise_free.have_sure_mistakes(by, dist, ALWAYS, weights)

    return by_regularity(example, twin_fails, **_IN_TURN, **others)


@claim(
    "active/pools/noise-free/condition-1",
    "Assume Regularity Condition 1, s_n → ∞, and pools of m ≥ n independent points. Under "
    "Algorithm 1 the risk of a weighted averaging classifier that meets Condition 1 and ignores "
    "the order of the sample tends to 0, whatever the base strategy.",
    reading=f"{POOL} g_n is any number that the ball keeps in every sample which holds the draws "
    "that fell in it. The paper's infimum is one if the weights do not depend on the order of the "
    "sample, which the paper takes to be a multiset. That is needed: with p_i = 1/√i, 1-NN on the "
    "later half of the sample meets Condition 1, yet sees only the right of a pool of n points "
    "that is labelled from the left.",
    evidence=[
        _by_picking_in_turn(
            noise_free.meets_the_hypotheses, as_vectors(first_row), **noise_free.ON_ONE_ATOM
        )
    ],
    limit=True,
)
def condition_1_suffices_on_pools(
    dist: AnyDistribution,
    run: AnyRun,
    pick: Picks,
    m: IntSeries,
    weight: Weights,
    g: Guarantee,
    H: Series,
) -> Theorem:
    sample, guarantees = on_pool(run, pick), partial(_guarantees, dist, run, pick, weight, g)
    by = yield given(
        **_noise_free_pools(dist, run, pick, m),
        g_is_a_guarantee=for_positive(lambda r: _in_all_runs(guarantees(r))),
        **noise_free.condition_1(dist, run, g, H),
    ).then(tends_to(risk(dist, sample, as_vectors(weight)), 0))

    kept = partial(in_every_run, dist, sample, weight, g)
    with show_for_positive(by, lambda r: for_each_query(kept(r))) as r:
        take_positive(by, lambda r: _in_all_runs(guarantees(r)), r)
        with (
            show_each_query(by, kept(r)) as (n, x),
            by.have_all_reals(
                lambda z: keeps(dist, sample, as_vectors(weight), g(r, n, x, z), r, n, x, z)
            ) as seed,
        ):
            by.fact(_in_all_runs(guarantees(r)), n, x, seed)
            with by.have_all(0, n, _has_the_kept(dist, run, pick, r, n, x, seed)) as i:
                by.fact("algorithm_1", n, seed, i)
    _have_fair_balls(by, dist, run, m)
    by.use(noise_free.guarantees_give_consistency, query=sample.asked)


@claim(
    "active/pools/noise-free/nearest",
    "Assume Regularity Condition 1, s_n → ∞, and pools of m ≥ n independent points. Under "
    "Algorithm 1 the risk of k-NN with k_n/s_n → 0 tends to 0, whatever the base strategy and "
    "however ties are broken.",
    reading=POOL,
    evidence=[
        simulations.NEAREST_SEARCHES_A_POOL,
        _by_picking_in_turn(
            neighbours.meets_the_hypotheses,
            neighbour_weights(first_row, ONE),
            **neighbours.ON_ONE_ATOM,
        ),
    ],
    limit=True,
)
def nearest_is_consistent_on_pools(
    dist: AnyDistribution, run: AnyRun, pick: Picks, m: IntSeries, chosen: Chosen, k: IntSeries
) -> Theorem:
    sample = on_pool(run, pick)
    by = yield given(
        **_noise_free_pools(dist, run, pick, m),
        counts=for_all(1, None, lambda n: k(n) >= 1),
        nearest=for_each_query(always_nearest(dist, sample, chosen, k)),
        k_is_negligible=tends_to(lambda n: divide(k(n), run.s(n), 0), 0),
    ).then(tends_to(risk(dist, sample, neighbour_weights(chosen, k)), 0))

    _have_fair_balls(by, dist, run, m)
    weight, g = neighbours.have_condition_1(by, dist, run, sample, count_the_picks)
    by.use(noise_free.guarantees_give_consistency, query=sample.asked, weight=weight, g=g, H=k)


pools_are_safe_without_noise = Claim(
    "active/pools/noise-free",
    "Assume Regularity Condition 1 (no noise, and no mass on the boundary between the classes), "
    "s_n → ∞, and pools of m ≥ n independent points. Under Algorithm 1, whatever the base "
    "strategy, the risk tends to 0 for a weighted averaging classifier that meets Condition 1 and "
    "ignores the order of the sample, and for k-NN with k_n/s_n → 0.",
    reading="Theorem 4.2 and Proposition 4.1 name Algorithm 1, but section 2 confines them to "
    "query synthesis, and their proofs need independent draws. A pool need not be much larger "
    "than the budget.",
    parts=[condition_1_suffices_on_pools, nearest_is_consistent_on_pools],
    limit=True,
)


def _labels_in(history: Value, most: Value) -> Value:
    return count(0, most, lambda k: power(2, k + 1) <= history)


def _next_in_turn(n: Value, history: Value, seed: Value) -> Value:
    return _labels_in(history, n)


def _fills_in_turn(by: Proof) -> None:
    with (
        show_each_query(by, with_noise(ALWAYS, _next_in_turn)) as (n, seed),
        by.have_all(1, None, after(Tally(), n, along(ALWAYS, _next_in_turn, n, seed))) as history,
        by.case(earlier(history, n) == 1),
    ):

        def has_length(t: Value) -> Value:
            so_far = earlier(history, n - t)
            return all_of(power(2, t) <= so_far, so_far + 1 <= 2 * power(2, t))

        with by.have_by_induction(0, n, has_length) as t, by.case(t > 0):
            before, now = earlier(history, n - (t - 1)), earlier(history, n - t)
            halved = between(2 * before, now, 2 * before + 1)
            by.conclude(has_length(t - 1), halved, power(2, t) == 2 * power(2, t - 1))
        picked = picked_along(_next_in_turn, n, seed, history)
        with by.have_all(0, n, lambda i: implies(True, is_labelled(picked, i + 1, i))) as i:
            by.take(0, n + 1, has_length, i)
            so_far = earlier(history, n - i)
            with by.have_by_induction(0, n, lambda k: _labels_in(so_far, k) == minimum(k, i)) as k:
                by.use(powers_grow, 2, k, i)
                by.use(powers_grow, 2, i + 1, k)
            by.exhibit(0, i + 1, lambda t: picked(t) == i, i)
    have_slow_widths(by)


def _fills_in_vain(by: Proof, dist: AnyDistribution) -> None:
    _fills_in_turn(by)
    have_sure_dissent(by, dist, ALWAYS.asking(ONE), histogram(dist, slow_width))


@claim(
    "active/pools/histogram",
    "Assume Regularity Condition 1 (no noise) or 2 (f is continuous, and almost never 1/2), and "
    "pools of m ≥ n independent points. Under Algorithm 1 the histogram with h_n → 0 and "
    "h_nᵈ·s_n → ∞ is consistent, whatever the base strategy.",
    reading=f"{POOL} {CONSISTENT}",
    evidence=[
        simulations.HISTOGRAM_AVERAGES_A_POOL,
        by_regularity(
            _fills_in_turn,
            _fills_in_vain,
            "regularity",
            run=ALWAYS,
            pick=_next_in_turn,
            m=identity,
            h=slow_width,
        ),
    ],
    limit=True,
)
def histogram_is_consistent_on_pools(
    dist: AnyDistribution, run: AnyRun, pick: Picks, m: IntSeries, h: Series
) -> Theorem:
    sample, w = on_pool(run, pick), histogram(dist, h)
    by = yield given(
        chances=dist.has_chances(),
        regularity=is_regular(dist),
        n_is_at_most_m=is_large_enough(m),
        a_random_pool=is_fair_pool(dist, run, m, w),
        algorithm_1=for_each_query(with_noise(run, pick)),
        **rates(dist, run, h),
    ).then(is_consistent(dist, sample, w))

    by.apply(regular_laws_are_clear)
    have_fair_draws(by, dist, run, m, w)
    by.apply(histogram_meets_condition_2)
    have_kept_draws(by, dist, run, w, 1, sample=sample, weighing=weigh_the_picks)
    by.use(local_votes_are_consistent, dist, sample, uncurried(w), 1, ONE, drawn_weight(run, w))
