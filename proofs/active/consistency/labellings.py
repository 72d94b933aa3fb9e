"""The mean of any function of a run's labels. With it, several votes can be read off one run."""

from learnlaws.proofs.active.consistency.tree import (
    AnyQueries,
    AnyTally,
    after,
    are_chances,
    earlier,
    one_query,
    weight_along,
)
from learnlaws.proofs.kernel import (
    Grid,
    Int,
    Proof,
    Series,
    Smt,
    Theorem,
    claim,
    given,
    unfolding,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.active.votes import Queries, Tally, error_chance
from learnlaws.spec.definitions import recursive
from learnlaws.spec.learners.averaging import decide
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    branch,
    choose,
    divide,
    for_all,
    indicator,
    total,
)


def over_labels(queries: Queries, n: Value, value: Function, at: Tally = Tally()) -> Value:  # noqa: B008
    """The mean of `value(history)` after n queries. Their weights play no part."""
    chances = queries.random, queries.drawn_chance, queries.asked_chance
    return mean_over_labels(n, at.step, at.history, value, *chances)


@recursive(decreasing=lambda n, step, *_: n - step)
def mean_over_labels(
    n: Value,
    step: Value,
    history: Value,
    value: Function,
    random: Function,
    drawn_chance: Function,
    asked_chance: Function,
) -> Value:
    queries, at = Queries(random, ZERO, drawn_chance, ZERO, asked_chance), Tally(step, history)

    def later() -> Value:
        _, chance = queries.at(step, history)
        if_zero, if_one = (over_labels(queries, n, value, at.after(0, y)) for y in (0, 1))
        return chance * if_one + (1 - chance) * if_zero

    return branch(step >= n, lambda: value(history), later)


one_label = unfolding(
    "active/forests/fixed-partitions/one-label",
    "A mean over the labels is the mean, over the next label, of that mean one query later.",
    of=mean_over_labels,
    sorts=(Int, Int, Int, *[Series] * 4),
)


def _unfold(by: Proof, queries: Queries, n: Value, value: Function, at: Tally) -> None:
    chances = queries.random, queries.drawn_chance, queries.asked_chance
    by.use(one_label, n, at.step, at.history, value, *chances)


def _votes(queries: Queries, n: Value, history: Value, steps: Value) -> tuple[Value, Value]:
    """The weight of the 1s among the first few of a history's n queries, and their whole weight."""
    weight = weight_along(queries, n, history)

    def for_one(i: Value) -> Value:
        label = earlier(history, n - (i + 1)) - 2 * earlier(history, n - i)
        return choose(label == 1, weight(i), 0)

    return total(0, steps, for_one), total(0, steps, weight)


def estimate(queries: Queries, n: Value, history: Value) -> Value:
    """Σw·Y/Σw, when the n labels are `history`."""
    return divide(*_votes(queries, n, history, n), 0)


def errs(queries: Queries, n: Value, truth: Value) -> Function:
    return lambda history: indicator(decide(estimate(queries, n, history)) != truth)


def counts_the_votes(queries: Queries, n: Value, tally: Tally) -> Function:
    def at(history: Value) -> Value:
        ones, whole = _votes(queries, n, history, tally.step)
        return all_of(tally.ones == ones, tally.whole == whole)

    return after(tally, n, at)


_AT_THE_END = {"queries": Queries(ONE, ONE, ONE, ONE, ONE), "n": 0, "tally": Tally()}


@claim(
    "active/forests/fixed-partitions/one-tree",
    "The chance of a wrong vote is the mean, over the labels, of whether Σw·Y/Σw decides wrongly.",
    evidence=[
        Smt(
            without("tallied").at(**_AT_THE_END | {"tally": Tally(0, 1, 1, 1)}, truth=0),
            example=_AT_THE_END | {"truth": 0},
            decreasing=lambda n, tally: n - tally.step,
        )
    ],
)
def error_is_a_mean_over_labels(
    queries: AnyQueries, n: Int, truth: Int, tally: AnyTally
) -> Theorem:
    wrong = errs(queries, n, truth)
    by = yield given(
        a_tally=all_of(between(0, tally.step, n), tally.history >= 1),
        tallied=for_all(1, None, counts_the_votes(queries, n, tally)),
    ).then(error_chance(queries, n, truth, tally) == over_labels(queries, n, wrong, tally))

    by.use(one_query, n, truth, *tally, *queries)
    _unfold(by, queries, n, wrong, tally)
    with by.case(tally.step >= n):
        by.fact("tallied", tally.history)
    with by.case(tally.step < n):
        for label in (0, 1):
            child = tally.after(queries.at(tally.step, tally.history)[0], label)
            with by.have_all(1, None, counts_the_votes(queries, n, child)) as history:
                by.fact("tallied", history)
            by.have(by.induction(tally=child))


def is_covered(value: Function, events: Value, each: Function) -> Function:
    return lambda history: all_of(
        is_share(value(history)), value(history) <= total(0, events, lambda b: each(b, history))
    )


_ONE_EVENT = _AT_THE_END | {"value": ONE, "events": 1, "each": ONE}


@claim(
    "active/forests/fixed-partitions/union",
    "The union bound holds of means over the labels: if v lies in [0, 1] and is at most Σ u_b, "
    "then the same is true of their means.",
    evidence=[
        Smt(
            without("covered").at(**_ONE_EVENT | {"each": ZERO}),
            example=_ONE_EVENT,
            decreasing=lambda n, tally: n - tally.step,
        )
    ],
)
def union_bound_over_labels(
    queries: AnyQueries, n: Int, value: Series, events: Int, each: Grid, tally: AnyTally
) -> Theorem:
    def of_one(b: Value, at: Tally) -> Value:
        return over_labels(queries, n, lambda history: each(b, history), at)

    def of_all(at: Tally) -> Value:
        return total(0, events, lambda b: of_one(b, at))

    mean = over_labels(queries, n, value, tally)
    by = yield given(
        a_tally=all_of(tally.step >= 0, tally.history >= 1),
        chances=for_all(0, None, lambda k: are_chances(queries, k)),
        covered=for_all(1, None, is_covered(value, events, each)),
    ).then(all_of(is_share(mean), mean <= of_all(tally)))

    _unfold(by, queries, n, value, tally)
    with by.case(tally.step >= n):
        by.fact("covered", tally.history)
        with by.term_by_term(
            of_all(tally) == total(0, events, lambda b: each(b, tally.history))
        ) as b:
            _unfold(by, queries, n, lambda history: each(b, history), tally)
    with by.case(tally.step < n):
        _, chance = queries.at(tally.step, tally.history)
        zero, one = tally.after(0, 0), tally.after(0, 1)
        known = [by.have(by.induction(tally=child)) for child in (zero, one)]
        with by.term_by_term(
            of_all(tally) == chance * of_all(one) + (1 - chance) * of_all(zero)
        ) as b:
            _unfold(by, queries, n, lambda history: each(b, history), tally)
        known.append(by.latest)
        for k in (tally.step, tally.history):
            by.fact("chances", k)
        if_zero, if_one = (over_labels(queries, n, value, child) for child in (zero, one))
        mixed = mean == chance * if_one + (1 - chance) * if_zero
        by.conclude(*known, mixed, is_share(chance), opaque=[chance])
