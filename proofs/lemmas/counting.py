"""Sums and largest terms, bounded through some of their places."""

from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Real,
    Series,
    Smt,
    Statement,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.sums import by_length
from learnlaws.spec.logic import (
    Value,
    all_of,
    between,
    choose,
    divide,
    fold,
    for_all,
    implies,
    in_range,
    maximum,
    minimum,
    total,
)


@claim(
    "lemmas/sum-local-rise",
    "If a sum's terms rise only at one place and its two neighbours, it rises by at most that.",
    evidence=[by_length(changing(reach=2))],
)
def sum_rises_locally(
    low: Int, high: Int, f: Series, g: Series, place: Int, *, reach: int = 1
) -> Statement:
    elsewhere = for_all(low, high, lambda i: implies(abs(i - place) > reach, g(i) <= f(i)))
    near = (place - 1, place, place + 1)
    rise = sum(choose(in_range(i, low, high), g(i) - f(i), 0) for i in near)
    return given(no_rise_elsewhere=elsewhere).then(
        total(low, high, g) - total(low, high, f) <= rise
    )


@claim(
    "lemmas/sum-strictly-monotone",
    "A sum of smaller terms is smaller by at least the difference at any one place.",
    evidence=[by_length(without("termwise"))],
)
def sum_falls_with_a_term(low: Int, high: Int, f: Series, g: Series, place: Int) -> Statement:
    fall = choose(in_range(place, low, high), f(place) - g(place), 0)
    return given(termwise=for_all(low, high, lambda i: g(i) <= f(i))).then(
        total(low, high, g) <= total(low, high, f) - fall
    )


@claim(
    "lemmas/sum-counts-a-run",
    "A sum of non-negative terms is at least the length of any run of 1s among them.",
    evidence=[by_length(without("a_run"))],
)
def sum_counts_a_run(low: Int, high: Int, f: Series, first: Int, stop: Int) -> Statement:
    return given(
        termwise=for_all(low, high, lambda i: f(i) >= 0),
        a_run=for_all(low, high, lambda i: implies(in_range(i, first, stop), f(i) == 1)),
    ).then(total(low, high, f) >= maximum(0, minimum(stop, high) - maximum(first, low)))


@claim(
    "lemmas/sum-over-some-places",
    "Non-negative terms sum to no more over some of their places.",
    evidence=[Smt(decreasing=lambda low, high: high - low)],
)
def sum_over_some_places(low: Int, high: Int, f: Series, size: Int, place: IntSeries) -> Theorem:
    def rises(j: Int) -> Value:
        later = for_all(0, j, lambda i: place(i) < place(j))
        return all_of(in_range(place(j), low, high), later)

    by = yield given(
        termwise=for_all(low, high, lambda i: f(i) >= 0), increasing=for_all(0, size, rises)
    ).then(total(0, size, lambda j: f(place(j))) <= total(low, high, f))
    by.induction(high=high - 1)
    by.induction(high=high - 1, size=size - 1)


@claim(
    "lemmas/sum-below-a-mean",
    "If each h(i) is at most c plus the mean of f(i) and g(i), so it is of the sums.",
    evidence=[by_length(without("termwise"))],
)
def sum_is_below_a_mean(low: Int, high: Int, h: Series, c: Real, f: Series, g: Series) -> Statement:
    termwise = for_all(low, high, lambda i: h(i) <= c + divide(f(i) + g(i), 2))
    return given(ordered=low <= high, termwise=termwise).then(
        total(low, high, h)
        <= (high - low) * c + divide(total(low, high, f) + total(low, high, g), 2)
    )


@claim(
    "lemmas/largest-term",
    "The largest of 0 and some terms lies between 0 and any bound on them all.",
    evidence=[by_length(without("termwise"))],
)
def largest_term_is_bounded(low: Int, high: Int, f: Series, most: Real) -> Statement:
    largest = fold(low, high, 0, lambda so_far, i: maximum(so_far, f(i)))
    termwise = for_all(low, high, lambda i: f(i) <= most)
    return given(above_zero=most >= 0, termwise=termwise).then(between(0, largest, most))
