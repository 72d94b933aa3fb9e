"""Inner products of any length."""

from learnlaws.proofs.kernel import (
    Grid,
    Int,
    Real,
    Series,
    Smt,
    Statement,
    Theorem,
    changing,
    claim,
    given,
)
from learnlaws.proofs.lemmas.sums import by_length, combine
from learnlaws.spec.logic import Function, Value, choose, divide, indicator, total


def inner(low: Int, high: Int, f: Function, g: Function) -> Value:
    """The sum of f(i)·g(i) for low ≤ i < high."""
    return total(low, high, lambda i: f(i) * g(i))


@claim(
    "lemmas/squares-non-negative",
    "A sum of squares is not negative.",
    evidence=[by_length(changing(least=1))],
)
def squares_are_non_negative(low: Int, high: Int, f: Series, *, least: int = 0) -> Statement:
    return given().then(inner(low, high, f, f) >= least)


@claim("lemmas/completing-the-square", "For r > 0, f·g ≤ r‖f‖² + ‖g‖²/(4r).")
def inner_product_is_below_squares(low: Int, high: Int, f: Series, g: Series, r: Real) -> Theorem:
    ff, fg, gg = _products(low, high, f, g)
    by = yield given(positive=r > 0).then(fg <= r * ff + divide(gg, 4 * r))
    with by.term_by_term(4 * r * fg <= 4 * r * r * ff + gg):
        by.conclude()
    by.conclude(by.latest, "positive")


@claim(
    "lemmas/cauchy-schwarz",
    "(f·g)² ≤ ‖f‖²‖g‖².",
    evidence=[Smt(changing(factor=2), decreasing=lambda low, high: high - low)],
)
def cauchy_schwarz(low: Int, high: Int, f: Series, g: Series, *, factor: int = 1) -> Theorem:
    ff, fg, gg = _products(low, high, f, g)
    by = yield given().then(factor * fg * fg <= ff * gg)
    with by.case(low < high):
        before = by.induction(high=high - 1)
        signs = [by.use(squares_are_non_negative, low, high - 1, each) for each in (f, g)]
        (ff, fg, gg), p, q = _products(low, high - 1, f, g), f(high - 1), g(high - 1)
        cross = by.have(2 * fg * p * q <= ff * q * q + gg * p * p, since=[before, *signs])
        by.conclude(before, cross, *_last_terms(low, high, f, g))


def _products(low: Int, high: Int, f: Series, g: Series) -> list[Value]:
    return [inner(low, high, *pair) for pair in ((f, f), (f, g), (g, g))]


def _last_terms(low: Int, high: Int, f: Series, g: Series) -> list[Value]:
    return [
        inner(low, high, p, q) == inner(low, high - 1, p, q) + p(high - 1) * q(high - 1)
        for p, q in ((f, f), (f, g), (g, g))
    ]


def row_products(columns: Int, X: Grid, b: Series) -> Function:
    return lambda i: inner(0, columns, b, lambda j: X(i, j))


def column_products(rows: Int, X: Grid, u: Series) -> Function:
    return lambda j: inner(0, rows, u, lambda i: X(i, j))


@claim(
    "lemmas/transpose",
    "For a matrix X and vectors u and b, u·(Xb) = b·(Xᵀu).",
    evidence=[Smt(changing(sign=-1))],
)
def products_transpose(
    rows: Int, columns: Int, X: Grid, u: Series, b: Series, *, sign: int = 1
) -> Theorem:
    across = inner(0, rows, u, row_products(columns, X, b))
    now, before = (column_products(size, X, u) for size in (rows, rows - 1))
    by = yield given().then(across == sign * inner(0, columns, b, now))
    by.induction(rows=rows - 1)
    kept = indicator(rows > 0), lambda j: b(j) * before(j)
    added = choose(rows > 0, u(rows - 1), 0), lambda j: b(j) * X(rows - 1, j)
    combine(by, 0, columns, lambda j: b(j) * now(j), kept, added)
