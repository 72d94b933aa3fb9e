"""Weights of the form W = w/Σw, as in histograms and kernels: their g_n is S/(S + M·w*)."""

from learnlaws.proofs.active.averaging.nearest import marked, ones
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Real,
    Reals,
    Smt,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.sums import (
    equal_terms_give_equal_sums,
    sum_bounds_each_term,
    sum_is_linear,
    sum_is_monotone,
    sum_is_non_negative,
)
from learnlaws.spec.active.conditions import pairwise_guarantee
from learnlaws.spec.learners.averaging import (
    are_weights,
    normalised,
    total_weight,
    weight_in_ball,
    weighted_mean,
    weighted_sum,
)
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    any_of,
    choose,
    count,
    divide,
    entry,
    for_all,
    implies,
    length,
    negate,
    total,
)


def none_negative(w: Reals) -> Value:
    return for_all(0, length(w), lambda row: entry(w, row) >= 0)


def only(w: Reals, holds: Function) -> Function:
    return lambda row: choose(holds(row), entry(w, row), 0)


def unmarked(flags: IntSeries) -> Function:
    return lambda row: negate(marked(flags)(row))


def scale_sum(by: Proof, w: Reals, term: Function) -> None:
    """A sum that is linear in the weights shrinks by Σw when they are normalised."""
    raw, scaled, factor = term(w), term(normalised(w)), divide(1, total_weight(w))

    n = length(w)
    with by.have_all(0, n, lambda row: scaled(row) == factor * raw(row) + 0 * raw(row)) as row:
        by.have(scaled(row) == factor * raw(row), since=[row >= 0, row < n])
    by.use(sum_is_linear, 0, n, scaled, factor, raw, 0, raw)
    whole, part = total(0, n, scaled), total(0, n, raw)
    by.have(whole == divide(part, total_weight(w)), since=[whole == factor * part + 0 * part])


@claim(
    "active/weighted-averaging/normalised",
    "Weights w/Σw meet the paper's standing assumptions, and their vote is Σw·Y/Σw.",
    evidence=[Smt(without("none_negative"))],
)
def normalised_weights_are_weights(w: Reals, labels: Reals) -> Theorem:
    vote = weighted_sum(normalised(w), labels)
    by = yield given(none_negative=none_negative(w)).then(
        all_of(are_weights(normalised(w)), vote == weighted_mean(w, labels))
    )

    n, whole, shares = length(w), total_weight(w), normalised(w)
    by.use(sum_is_non_negative, 0, n, lambda row: entry(w, row))

    with by.have_all(0, n, lambda row: entry(shares, row) >= 0) as row:
        by.have(entry(shares, row) >= 0, since=[entry(w, row) >= 0, whole >= 0])
    scale_sum(by, w, lambda weights: lambda row: entry(weights, row))
    by.have(total_weight(shares) <= 1, since=[total_weight(shares) == divide(whole, whole)])
    scale_sum(by, w, lambda weights: lambda row: entry(weights, row) * entry(labels, row))


@claim(
    "active/cond-1/pairwise/weight",
    "Under W = w/Σw a ball's weight is its share of Σw.",
    evidence=[Smt(changing(excess=1))],
)
def weight_in_a_ball_is_its_share(w: Reals, inside: IntSeries, *, excess: int = 0) -> Theorem:
    near, far = weight_in_ball(w, marked(inside)), weight_in_ball(w, unmarked(inside))
    by = yield given().then(
        all_of(
            weight_in_ball(normalised(w), marked(inside)) == divide(near, total_weight(w), 0),
            total_weight(w) == near + far + excess,
        )
    )

    within, beyond = only(w, marked(inside)), only(w, unmarked(inside))
    scale_sum(by, w, lambda weights: only(weights, marked(inside)))
    by.use(sum_is_linear, 0, length(w), lambda row: entry(w, row), 1, within, 1, beyond)


def all_placed_worst(w: Reals, inside: IntSeries, kept: IntSeries, heaviest: Real) -> Value:
    def is_worst(row: Int) -> Value:
        return all_of(entry(w, row) == heaviest, any_of(unmarked(inside)(row), heaviest == 0))

    return for_all(0, length(w), lambda row: any_of(marked(kept)(row), is_worst(row)))


@claim(
    "active/cond-1/pairwise/closed-form",
    "Let the kept points have the total weight S, and no point outside the ball more than w*. "
    "Wherever the other M points go, the ball keeps at least S/(S + M·w*) of the weight. It keeps "
    "exactly that if each goes where the weight is w*, outside the ball unless w* is 0.",
    reading="If every point of the support lies in the ball and has weight, the ball keeps it all, "
    "even when S is 0.",
    evidence=[Smt(without("light_outside"))],
)
def pairwise_guarantee_is_the_infimum(
    w: Reals, inside: IntSeries, kept: IntSeries, heaviest: Real, can_waste: Int
) -> Theorem:
    n, is_inside, is_kept = length(w), marked(inside), marked(kept)
    weight, free = weight_in_ball(normalised(w), is_inside), count(0, n, unmarked(kept))
    closed = pairwise_guarantee(
        weight_in_ball(w, is_kept), free, heaviest, can_waste=can_waste == 1
    )
    attained = any_of(can_waste != 1, all_placed_worst(w, inside, kept, heaviest))
    by = yield given(
        none_negative=all_of(none_negative(w), heaviest >= 0),
        kept_are_inside=for_all(0, n, lambda row: implies(is_kept(row), is_inside(row))),
        light_outside=for_all(0, n, lambda row: any_of(is_inside(row), entry(w, row) <= heaviest)),
        in_the_support=implies(
            can_waste != 1,
            all_of(heaviest == 0, for_all(0, n, lambda i: all_of(is_inside(i), entry(w, i) > 0))),
        ),
    ).then(all_of(weight >= closed, implies(attained, weight == closed)))

    each_free = ones(unmarked(kept))
    held, near, far = only(w, marked(kept)), only(w, marked(inside)), only(w, unmarked(inside))

    def most(row: Int) -> Value:
        return choose(marked(kept)(row), 0, heaviest)

    by.use(weight_in_a_ball_is_its_share)
    for smaller, larger in ((held, near), (far, most)):
        by.use(sum_is_non_negative, 0, n, smaller)
        by.use(sum_is_monotone, 0, n, smaller, larger)
        by.use(equal_terms_give_equal_sums, 0, n, smaller, larger)
    by.use(sum_is_linear, 0, n, most, heaviest, each_free, 0, each_free)
    # Where nothing can be wasted, a first point gives the ball some weight.
    for term in (near, held, each_free):
        by.use(sum_bounds_each_term, 0, n, term, 0)
    S, A, B, M = (total(0, n, term) for term in (held, near, far, each_free))
    by.have(implies(all_of(can_waste != 1, S == 0, n > 0), M > 0))
    closed = pairwise_guarantee(S, M, heaviest, can_waste=can_waste == 1)
    tight = all_of(A == S, M * heaviest == B)
    by.have(implies(all_placed_worst(w, inside, kept, heaviest), tight))
    by.have(
        all_of(weight >= closed, implies(any_of(can_waste != 1, tight), weight == closed)),
        since=[
            weight == divide(A, total_weight(w)),
            total_weight(w) == A + B,
            all_of(S >= 0, S <= A, B >= 0),
            M * heaviest >= B,
            implies(can_waste != 1, all_of(heaviest == 0, implies(S == 0, (M > 0) == (A > 0)))),
        ],
    )
