"""Algorithm 1 on a pool labels about s_n independent draws from P_X, whatever the strategy takes.

Number the pool in a random order that the strategy cannot see. Let a random step i take point i,
or a uniform pick from the rest if that is labelled already. All that a step gives away of the order
is about points that are labelled by then. So those left stay alike, and this is a uniform draw from
them. And point i, a fresh draw from P_X, ends up in the sample either way. So a pool is a `Run`
whose draws are its points, together with the number of the point that each step picks.
"""

from typing import Annotated, Any, TypeAlias

from learnlaws.proofs.active.consistency.hits import fair_to
from learnlaws.proofs.active.consistency.one_atom import ALWAYS
from learnlaws.proofs.active.consistency.shared_steps import show_each_query
from learnlaws.proofs.active.consistency.simulations import POOLS_KEEP_THE_BOUND
from learnlaws.proofs.active.consistency.tree import after, earlier, weighs, whatever_the_labels
from learnlaws.proofs.active.consistency.vocabulary import AnyRun, Distribution, Run, for_each_query
from learnlaws.proofs.kernel import Int, IntSeries, Proof, Real, Smt, Theorem, claim, given, without
from learnlaws.proofs.kernel.sorts import INTEGER, REAL, Map
from learnlaws.proofs.lemmas.limits import ONE, ZERO, identity
from learnlaws.proofs.lemmas.sums import sum_bounds_each_term, sum_is_non_negative, sums_swap
from learnlaws.proofs.textbook.expectation import Variable
from learnlaws.spec.active.votes import Tally
from learnlaws.spec.logic import (
    Function,
    Value,
    choose,
    exists,
    for_all,
    for_all_reals,
    implies,
    in_range,
    total,
)

Picks: TypeAlias = Annotated[Any, Map((INTEGER, INTEGER, REAL), to=INTEGER)]
"""The number of the point that is labelled next. Its arguments are those of `Run.asked`."""

POOL = (
    "The pool is numbered in a random order that the strategy cannot see, and a random step i "
    "takes point i unless that is labelled already. active/pools/shuffle and active/pools/model "
    "hold this to Algorithm 1. The statement asks only that point i be labelled after such a "
    "step, and that each Z_i·w(X_i) have the mean p_i·E w(X), with no two correlated. The strategy "
    "sees the whole pool, and each point's label is drawn independently."
)


def on_pool(run: Run, pick: Picks) -> Run:
    return run.asking(lambda n, k, seed: run.drawn(pick(n, k, seed), seed))


def is_labelled(picked: Function, steps: Value, point: Value) -> Value:
    return exists(0, steps, lambda t: picked(t) == point)


def labels_its_draws(run: Run, picked: Function, n: Value, seed: Value) -> Value:
    """After a random step i, point i is labelled. Step t labels the point `picked(t)`."""
    return for_all(0, n, lambda i: implies(run.random(i, seed) == 1, is_labelled(picked, i + 1, i)))


def without_noise(run: Run, pick: Picks) -> Function:
    """Algorithm 1, at an n and a seed, when the step is all that the strategy has to learn."""
    return lambda n, seed: labels_its_draws(run, lambda t: pick(n, t, seed), n, seed)


def picked_along(pick: Picks, n: Value, seed: Value, history: Value) -> Function:
    return lambda t: pick(n, earlier(history, n - t), seed)


def along(run: Run, pick: Picks, n: Value, seed: Value) -> Function:
    return lambda history: labels_its_draws(run, picked_along(pick, n, seed, history), n, seed)


def with_noise(run: Run, pick: Picks) -> Function:
    """Algorithm 1, at an n and a seed, when it goes by the labels."""
    return lambda n, seed: whatever_the_labels(n, along(run, pick, n, seed))


def is_large_enough(m: IntSeries) -> Value:
    return for_all(1, None, lambda n: n <= m(n))


def is_fair_pool(dist: Distribution, run: Run, m: IntSeries, w: Function) -> Value:
    """The m points of each pool, and the coins, are fair to `w(n, x)`."""
    return for_each_query(lambda n, x: run.is_fair(dist.P, w(n, x), m(n)))


def have_fair_draws(by: Proof, dist: Distribution, run: Run, m: IntSeries, w: Function) -> None:
    """Then so are the first n, if the pool `is_large_enough`."""
    with show_each_query(by, fair_to(dist, run, w)) as (n, x):
        by.fact(is_large_enough(m), n)
        by.fact(is_fair_pool(dist, run, m, w), n, x)


_TWO_STEPS = {"run": ALWAYS, "w": ONE, "n": 2, "seed": 0}
_STUCK = _TWO_STEPS | {"run": ALWAYS._replace(drawn=lambda i, seed: i), "w": abs}


@claim(
    "active/pools/draws-are-kept",
    "If point i is labelled after each random step i, then under any weights that are not negative "
    "the labelled points weigh at least Σ Z_i·w(X_i), where X_i is point i.",
    reading="So the bound of active/thm-4.2/enough-hits holds of the labelled points of any pool "
    "with m ≥ n.",
    evidence=[
        POOLS_KEEP_THE_BOUND,
        Smt(
            without("algorithm_1").at(**_STUCK, picked=ZERO),
            example=_TWO_STEPS | {"picked": identity},
        ),
    ],
    bound=True,
)
def labelled_points_outweigh_the_draws(
    run: AnyRun, picked: IntSeries, w: Variable, n: Int, seed: Real
) -> Theorem:
    def weight(point: Value) -> Value:
        return w(run.drawn(point, seed))

    drawn, labelled = run.random_weight(w, n, seed), total(0, n, lambda t: weight(picked(t)))
    by = yield given(
        none_negative=for_all_reals(lambda y: w(y) >= 0),
        algorithm_1=labels_its_draws(run, picked, n, seed),
    ).then(drawn <= labelled)

    # Count the pairs of a step and the point that it labels in two ways.
    def pair(t: Value, point: Value) -> Value:
        return choose(picked(t) == point, weight(point), 0)

    def of_step(t: Value, points: Value) -> Value:
        return total(0, points, lambda point: pair(t, point))

    by.apply(sums_swap, n, n, pair)
    with by.term_by_term(drawn <= total(0, n, lambda i: total(0, n, lambda t: pair(t, i)))) as i:
        by.fact("none_negative", run.drawn(i, seed))
        by.apply(sum_is_non_negative, 0, n, lambda t: pair(t, i))
        with by.case(run.random(i, seed) == 1):
            by.fact("algorithm_1", i)
            step = by.obtain(0, i + 1, lambda t: picked(t) == i)
            by.apply(sum_bounds_each_term, 0, n, lambda t: pair(t, i), step)
    with by.term_by_term(total(0, n, lambda t: of_step(t, n)) <= labelled) as t:
        by.fact("none_negative", run.drawn(picked(t), seed))
        own = weight(picked(t))
        by.have_by_induction(
            0, n, lambda j: of_step(t, j) == choose(in_range(picked(t), 0, j), own, 0)
        )


def count_the_picks(by: Proof, w: Function, n: Value, seed: Value) -> None:
    """Without noise, a set holds at least as many labelled points as draws."""
    pick = by.variables["pick"]
    by.fact("algorithm_1", n, seed)
    by.apply(
        labelled_points_outweigh_the_draws, picked=lambda t: pick(n, t, seed), w=w, n=n, seed=seed
    )


def weigh_the_picks(by: Proof, w: Function, n: Value, seed: Value) -> None:
    """With noise, and a w that is not negative, the same holds whatever the labels."""
    run, pick = by.variables["run"], by.variables["pick"]
    heavy = weighs(on_pool(run, pick).queries(w, ZERO, n, seed), n, run.random_weight(w, n, seed))
    with by.have_all(1, None, after(Tally(), n, heavy)) as history:
        by.fact(for_each_query(with_noise(run, pick)), n, seed, history)
        picked = picked_along(pick, n, seed, history)
        by.use(labelled_points_outweigh_the_draws, picked=picked, w=w, n=n, seed=seed)
