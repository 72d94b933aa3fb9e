"""Condition 1's g_n for k-NN is min(N, k)/k, at every sample size and under every tie-break."""

from learnlaws.proofs.kernel import Int, IntSeries, Real, Reals, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.sums import (
    equal_terms_give_equal_sums,
    sum_is_linear,
    sum_is_monotone,
    sum_of_a_constant,
)
from learnlaws.spec.active.conditions import nearest_guarantee
from learnlaws.spec.learners.averaging import weight_in_ball
from learnlaws.spec.learners.neighbours import are_nearest, nearest_weights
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
    indicator,
    length,
    minimum,
    total,
)


def marked(flags: IntSeries) -> Function:
    return lambda row: flags(row) == 1


def ones(holds: Function) -> Function:
    return lambda row: indicator(holds(row))


def within(distances: Reals, r: Real) -> Function:
    return lambda row: entry(distances, row) <= r


def weight_within(distances: Reals, chosen: IntSeries, k: Int, r: Real) -> Value:
    weights = nearest_weights(marked(chosen), length(distances), k)
    return weight_in_ball(weights, within(distances, r))


@claim(
    "active/cond-1/nearest/weight",
    "If I of the n points lie in a ball about the query, k-NN gives the ball the weight "
    "min(I, k)/min(n, k), however ties are broken.",
    evidence=[Smt(without("nearest"))],
)
def nearest_weight_depends_on_a_count(
    distances: Reals, chosen: IntSeries, k: Int, r: Real
) -> Theorem:
    n = length(distances)
    inside = count(0, n, within(distances, r))
    by = yield given(a_count=k >= 1, nearest=are_nearest(marked(chosen), distances, k)).then(
        weight_within(distances, chosen, k, r) == divide(minimum(inside, k), minimum(n, k), 0)
    )

    is_chosen, is_inside = marked(chosen), within(distances, r)
    both = ones(lambda row: all_of(is_chosen(row), is_inside(row)))
    # Either every chosen point is inside, or every point inside is chosen.
    for larger in (ones(is_chosen), ones(is_inside)):
        by.use(sum_is_monotone, 0, n, both, larger)
        by.use(equal_terms_give_equal_sums, 0, n, both, larger)
    shared, least = total(0, n, both), minimum(inside, k)
    by.use(sum_is_monotone, 0, n, ones(is_inside), lambda _: 1)
    by.use(sum_of_a_constant, 0, n, lambda _: 1, 1)
    by.have(shared == least)
    weights, each = nearest_weights(is_chosen, n, k), divide(1, minimum(k, n))

    def term(row: Int) -> Value:
        return choose(is_inside(row), entry(weights, row), 0)

    by.use(sum_is_linear, 0, n, term, each, both, 0, both)
    weight = weight_within(distances, chosen, k, r)
    by.have(by.goal, since=[weight == each * shared, shared == least])


@claim(
    "active/cond-1/nearest/closed-form",
    "Wherever the other points go, k-NN leaves at least min(N, k)/k in a ball that holds N kept "
    "points, and exactly that if they all go outside it. If none can leave the ball, it has all of "
    "the weight.",
    reading="With fewer than k points, all of them are neighbours.",
    evidence=[Smt(without("kept_are_inside"))],
)
def nearest_guarantee_is_the_infimum(
    distances: Reals, chosen: IntSeries, kept: IntSeries, k: Int, r: Real, can_leave: Int
) -> Theorem:
    n, is_kept, is_inside = length(distances), marked(kept), within(distances, r)
    held, weight = count(0, n, is_kept), weight_within(distances, chosen, k, r)
    closed = nearest_guarantee(held, n - held, k, can_leave=can_leave == 1)
    all_left = for_all(0, n, lambda row: implies(is_inside(row), is_kept(row)))
    by = yield given(
        a_count=k >= 1,
        nearest=are_nearest(marked(chosen), distances, k),
        kept_are_inside=for_all(0, n, lambda row: implies(is_kept(row), is_inside(row))),
        in_the_support=implies(can_leave != 1, for_all(0, n, is_inside)),
    ).then(all_of(weight >= closed, implies(any_of(all_left, can_leave != 1), weight == closed)))

    by.use(nearest_weight_depends_on_a_count)
    by.use(sum_is_monotone, 0, n, ones(is_kept), ones(is_inside))
    by.use(equal_terms_give_equal_sums, 0, n, ones(is_kept), ones(is_inside))
    by.use(sum_of_a_constant, 0, n, ones(is_inside), 1)
    inside = count(0, n, is_inside)
    by.have(
        all_of(weight >= closed, implies(any_of(held == inside, can_leave != 1), weight == closed)),
        since=[
            weight == divide(minimum(inside, k), minimum(n, k)),
            all_of(held <= inside, implies(can_leave != 1, inside == n), n >= 0, k >= 1),
        ],
    )
