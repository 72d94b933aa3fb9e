"""Finite products of any length, by induction on that length."""

from learnlaws.proofs.kernel import Int, Real, Series, Statement, Theorem, claim, given, without
from learnlaws.proofs.lemmas.sums import by_length
from learnlaws.spec.logic import between, for_all, power, product


@claim(
    "lemmas/product-of-equal-factors",
    "Products of equal factors are equal.",
    evidence=[by_length(without("termwise"))],
)
def equal_factors_give_equal_products(low: Int, high: Int, f: Series, g: Series) -> Statement:
    termwise = for_all(low, high, lambda i: f(i) == g(i))
    return given(termwise=termwise).then(product(low, high, f) == product(low, high, g))


@claim(
    "lemmas/product-positive",
    "A product of positive factors is positive.",
    evidence=[by_length(without("termwise"))],
)
def product_is_positive(low: Int, high: Int, f: Series) -> Statement:
    termwise = for_all(low, high, lambda i: f(i) > 0)
    return given(termwise=termwise).then(product(low, high, f) > 0)


@claim(
    "lemmas/product-monotone",
    "A product of smaller factors, none negative, is smaller and not negative.",
    evidence=[by_length(without("termwise"))],
)
def product_is_monotone(low: Int, high: Int, f: Series, g: Series) -> Statement:
    termwise = for_all(low, high, lambda i: between(0, f(i), g(i)))
    return given(termwise=termwise).then(between(0, product(low, high, f), product(low, high, g)))


@claim(
    "lemmas/product-rescaled", "If each f(i)·g(i) is c·h(i), then over n factors Πf·Πg is cⁿ·Πh."
)
def products_rescale(n: Int, f: Series, g: Series, c: Real, h: Series) -> Theorem:
    termwise = for_all(0, n, lambda i: f(i) * g(i) == c * h(i))
    by = yield given(a_count=n >= 0, termwise=termwise).then(
        product(0, n, f) * product(0, n, g) == power(c, n) * product(0, n, h)
    )
    with by.case(n > 0):
        last = [product(0, n, p) == product(0, n - 1, p) * p(n - 1) for p in (f, g, h)]
        last.append(power(c, n) == power(c, n - 1) * c)
        by.conclude(by.induction(n=n - 1), by.fact("termwise", n - 1), *last)
