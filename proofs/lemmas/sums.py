"""Finite sums of any length, by induction on that length."""

from learnlaws.proofs.kernel import (
    Grid,
    Int,
    Proof,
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
from learnlaws.proofs.tactics.twins import Twin
from learnlaws.spec.logic import Function, Value, choose, for_all, implies, in_range, total


def by_length(twin: Twin) -> Smt:
    """The proof of a statement about range(low, high) from the same for one term fewer."""

    def steps(by: Proof, high: Int) -> None:
        by.induction(high=high - 1)

    return Smt(twin, steps, decreasing=lambda low, high: high - low)


@claim(
    "lemmas/sum-monotone",
    "A sum of smaller terms is smaller.",
    evidence=[by_length(without("termwise"))],
)
def sum_is_monotone(low: Int, high: Int, f: Series, g: Series) -> Statement:
    termwise = for_all(low, high, lambda i: f(i) <= g(i))
    return given(termwise=termwise).then(total(low, high, f) <= total(low, high, g))


@claim(
    "lemmas/sum-of-equal-terms",
    "Sums of equal terms are equal.",
    evidence=[by_length(without("termwise"))],
)
def equal_terms_give_equal_sums(low: Int, high: Int, f: Series, g: Series) -> Statement:
    termwise = for_all(low, high, lambda i: f(i) == g(i))
    return given(termwise=termwise).then(total(low, high, f) == total(low, high, g))


@claim(
    "lemmas/sum-non-negative",
    "A sum of non-negative terms is non-negative.",
    evidence=[by_length(without("termwise"))],
)
def sum_is_non_negative(low: Int, high: Int, f: Series) -> Statement:
    termwise = for_all(low, high, lambda i: f(i) >= 0)
    return given(termwise=termwise).then(total(low, high, f) >= 0)


@claim("lemmas/sum-positive", "A sum of one or more positive terms is positive.")
def sum_is_positive(low: Int, high: Int, f: Series) -> Theorem:
    termwise = for_all(low, high, lambda i: f(i) > 0)
    by = yield given(some=low < high, termwise=termwise).then(total(low, high, f) > 0)
    by.apply(sum_is_non_negative, high=high - 1)


@claim(
    "lemmas/sum-linear",
    "If each h(i) is a·f(i) + b·g(i), the sums are related in the same way.",
    evidence=[by_length(without("termwise"))],
)
def sum_is_linear(
    low: Int, high: Int, h: Series, a: Real, f: Series, b: Real, g: Series
) -> Statement:
    termwise = for_all(low, high, lambda i: h(i) == a * f(i) + b * g(i))
    return given(termwise=termwise).then(
        total(low, high, h) == a * total(low, high, f) + b * total(low, high, g)
    )


@claim(
    "lemmas/sum-constant",
    "A sum of n terms that all equal c is n·c.",
    evidence=[by_length(without("ordered"))],
)
def sum_of_a_constant(low: Int, high: Int, f: Series, c: Real) -> Statement:
    termwise = for_all(low, high, lambda i: f(i) == c)
    return given(ordered=low <= high, termwise=termwise).then(
        total(low, high, f) == (high - low) * c
    )


@claim(
    "lemmas/sum-split",
    "A sum splits at any point of its range.",
    evidence=[by_length(without("inside"))],
)
def sum_splits(low: Int, middle: Int, high: Int, f: Series) -> Statement:
    return given(inside=in_range(middle, low, high + 1)).then(
        total(low, high, f) == total(low, middle, f) + total(middle, high, f)
    )


@claim(
    "lemmas/sum-telescopes",
    "A sum of successive differences is the last value less the first.",
    evidence=[by_length(without("ordered"))],
)
def sum_telescopes(low: Int, high: Int, step: Series, f: Series) -> Statement:
    termwise = for_all(low, high, lambda i: step(i) == f(i + 1) - f(i))
    return given(ordered=low <= high, termwise=termwise).then(
        total(low, high, step) == f(high) - f(low)
    )


@claim(
    "lemmas/sum-local-change",
    "If two sums differ only at one place and its two neighbours, so do their values.",
    evidence=[by_length(changing(reach=2))],
)
def sum_changes_locally(
    low: Int, high: Int, f: Series, g: Series, place: Int, *, reach: int = 1
) -> Statement:
    elsewhere = for_all(low, high, lambda i: implies(abs(i - place) > reach, f(i) == g(i)))
    near = (place - 1, place, place + 1)
    change = sum(choose(in_range(i, low, high), g(i) - f(i), 0) for i in near)
    return given(equal_elsewhere=elsewhere).then(
        total(low, high, g) - total(low, high, f) == change
    )


@claim(
    "lemmas/sum-bounds-each-term",
    "A sum of non-negative terms is at least each of them.",
    evidence=[Smt(without("termwise"), decreasing=lambda low, high: high - low)],
)
def sum_bounds_each_term(low: Int, high: Int, f: Series, place: Int) -> Theorem:
    termwise = for_all(low, high, lambda i: f(i) >= 0)
    by = yield given(termwise=termwise, inside=in_range(place, low, high)).then(
        f(place) <= total(low, high, f)
    )
    by.induction(high=high - 1)
    by.use(sum_is_non_negative, high=high - 1)


@claim(
    "lemmas/sum-of-its-first-term",
    "A sum whose later terms are all 0 is its first term.",
    evidence=[Smt(without("rest_vanish"), decreasing=lambda n: n, unfoldings=2)],
)
def sum_of_its_first_term(n: Int, f: Series) -> Theorem:
    rest_vanish = for_all(1, n, lambda i: f(i) == 0)
    by = yield given(not_empty=n >= 1, rest_vanish=rest_vanish).then(total(0, n, f) == f(0))
    by.induction(n=n - 1)


def combine(
    by: Proof,
    low: Int,
    high: Int,
    whole: Function,
    first: tuple[Value, Function],
    second: tuple[Value, Function] | None = None,
) -> None:
    """Steps that show a sum to be a combination of one or two others, as its terms are."""
    (a, f), (b, g) = first, second or (0, first[1])
    by.have_all(low, high, lambda i: whole(i) == a * f(i) + b * g(i))
    by.use(sum_is_linear, low, high, whole, a, f, b, g)


@claim(
    "lemmas/sums-swap",
    "Two finite sums may be taken in either order.",
    evidence=[Smt(changing(sign=-1))],
)
def sums_swap(rows: Int, columns: Int, f: Grid, *, sign: int = 1) -> Theorem:
    def down(rows: Value) -> Value:
        return total(0, columns, lambda j: total(0, rows, lambda i: f(i, j)))

    across = total(0, rows, lambda i: total(0, columns, lambda j: f(i, j)))
    by = yield given().then(across == sign * down(rows))
    by.induction(rows=rows - 1)
    by.have_if(rows <= 0, down(rows) == 0)
    by.have_if(rows > 0, down(rows) == down(rows - 1) + total(0, columns, lambda j: f(rows - 1, j)))
