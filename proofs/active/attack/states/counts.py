"""How many points of a state are open, in the sense of Definition 8.1."""

from learnlaws.proofs.active.attack.examples import guarded
from learnlaws.proofs.kernel import Int, Ints, Proof, Reals, Smt, Theorem, changing, claim, given
from learnlaws.proofs.lemmas.sums import sum_bounds_each_term, sum_of_a_constant, sum_splits
from learnlaws.spec.active.attack import has_open_point
from learnlaws.spec.active.gaps import unlabelled_count
from learnlaws.spec.active.pool import (
    is_labelled,
    is_open_for,
    is_state,
    is_unlabelled,
    open_count_for,
)
from learnlaws.spec.active.run_means import blank
from learnlaws.spec.logic import (
    Function,
    Vector,
    all_of,
    between,
    choose,
    count,
    indicator,
    length,
    total,
)


def openness(state: Ints, k: Int) -> Function:
    return lambda rank: indicator(is_open_for(state, rank, k))


@claim(
    "active/def-8.1/count",
    "The number of open points is positive just when one is open.",
    evidence=[Smt(changing(least=2))],
)
def the_count_detects_open_points(state: Ints, k: Int, *, least: int = 1) -> Theorem:
    opened = open_count_for(state, k)
    by = yield given().then(choose(has_open_point(state, k), opened >= least, opened == 0))

    with by.have_if(has_open_point(state, k), open_count_for(state, k) >= 1):
        rank = by.obtain(0, length(state), lambda rank: is_open_for(state, rank, k))
        by.use(sum_bounds_each_term, 0, length(state), openness(state, k), rank)
    by.use(sum_of_a_constant, 0, length(state), openness(state, k), 0)


@claim(
    "active/def-8.1/off-the-pool",
    "The two ranks just off the pool add no open point.",
    evidence=[Smt(changing(low=1))],
)
def no_open_point_off_the_pool(state: Ints, k: Int, *, low: int = -1) -> Theorem:
    wider = total(low, length(state) + 1, openness(state, k))
    by = yield given().then(wider == open_count_for(state, k))

    by.have(total(-1, -1, openness(state, k)) == 0)
    by.use(sum_splits, -1, 0, length(state) + 1, openness(state, k))


@claim(
    "active/def-8.1/two-per-label",
    "Up to any rank, there are at most two open points for each labelled one.",
    evidence=[guarded({"state": (-1, 0, -1), "k": 3, "stop": 3}, changing(each=1))],
)
def each_label_opens_two_at_most(state: Ints, k: Int, stop: Int, *, each: int = 2) -> Theorem:
    labelled = stop - count(0, stop, lambda rank: is_unlabelled(state, rank))
    across = indicator(is_labelled(state, stop)) - indicator(is_labelled(state, stop - 1))
    by = yield given(inside=between(0, stop, length(state))).then(
        total(0, stop, openness(state, k)) <= each * labelled + across
    )

    by.induction(stop=stop - 1)


def starts_blank(by: Proof, pool: Reals, k: Int) -> Vector:
    """The state before any query, once it is shown to have no label and no open point."""
    size, start = length(pool), blank(length(pool))
    by.use(sum_of_a_constant, 0, size, lambda rank: indicator(is_unlabelled(start, rank)), 1)
    by.use(sum_of_a_constant, 0, size, openness(start, k), 0)
    by.have(all_of(is_state(start), unlabelled_count(start) == size, open_count_for(start, k) == 0))
    return start
