"""A claim's statement is printed from its terms, with nothing hidden."""

from fractions import Fraction

import pytest
import z3

from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Claim, Int, Real, Reals, Series, given
from learnlaws.proofs.kernel.statements import arbitrary
from learnlaws.proofs.kernel.symbolic.symbols import children_of, digest
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.proofs.printing import helpers
from learnlaws.proofs.printing.notation import latex, text
from learnlaws.proofs.printing.statements import formal
from learnlaws.spec.definitions import recursive
from learnlaws.spec.limits import eventually, tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    all_of,
    divide,
    entry,
    for_all,
    for_all_reals,
    implies,
    maximum,
    total,
)


def lines(statement, letters=None):
    claim = statement if isinstance(statement, Claim) else Claim("a", "A.", statement)
    return [f"{role} {text(each, 1000)}" for role, each, _ in formal(claim, letters).lines]


def test_the_standing_hypotheses_are_spelled_out():
    printed = lines(catalogue()["active/thm-5.11"])
    assert {"if p(n) → 0 as n → ∞", "if n/m(n) → 0 as n → ∞", "if η > 0 and 2·η < 1"} < {*printed}
    assert any(line.endswith("(n) → 1 − η as n → ∞") for line in printed)


def test_what_the_python_says_is_printed_and_not_what_it_seems_to_say():
    def said(x: Real, *, c=Fraction(1, 2)):
        steps = [lambda: x * k for k in (1, 3)]  # noqa: B023
        return given().then(steps[0]() + c <= steps[1]())

    assert lines(said) == ["then x·3 + 1/2 ≤ x·3"]


def energy(f, n, shift):
    """The squares of f."""
    return total(0, n, lambda i: (f(i) + shift) * (f(i) - shift) + divide(i, n))


def test_a_long_part_has_its_helpers_name_and_one_definition():
    def said(f: Series, n: Int, start: Real):
        rising = for_all(1, n, lambda k: energy(f, k, start) <= energy(f, k + 1, start * 2))
        return given(it_rises=rising).then(energy(f, n, start) >= 0)

    assert lines(said, {"start": "x0"}) == [
        "if ∀ 1 ≤ i < n: energy(i, x0) ≤ energy(i + 1, x0·2)",
        "then energy(n, x0) ≥ 0",
        "where energy(n, shift) := Σ_{0 ≤ i < n} ((f(i) + shift)·(f(i) − shift) + i/n)",
    ]
    notes = [line.note for line in formal(Claim("a", "A.", said)).lines]
    assert notes == ["it rises", "", "The squares of f."]


def test_one_helper_with_two_meanings_has_two_names():
    def said(f: Series, g: Series, n: Int, c: Real):
        return given().then(energy(f, n, c) <= energy(g, n, c))

    conclusion, first, second = lines(said)
    assert conclusion == "then energy(n, c) ≤ energy₂(n, c)"
    assert ("f(i)" in first, "g(i)" in second) == (True, True)


def test_a_parameter_does_not_hide_a_variable_that_the_body_mentions():
    def said(f: Series, n: Int, m: Int):
        def tail(n, whole=lambda: n):
            """A part."""
            return total(n, whole(), lambda i: f(i) * f(i + 1) + f(i + 2))

        return given().then(tail(m) >= 0)

    assert lines(said)[1].startswith("where tail(i) := Σ_{i ≤ j < n}")


def test_two_variables_never_share_a_symbol():
    def said(start: Int, i0: Int, eta: Real):
        return given().then(start + eta <= i0)

    assert lines(said, {"start": "i0", "eta": "<b>"}) == ["then start + η ≤ i0"]


def test_variables_that_would_be_typeset_alike_are_not():
    def said(x_1: Real, x1: Real, y_1: Real):
        return given().then(x_1 + y_1 < x1)

    [names] = formal(Claim("a", "A.", said)).variables.values()
    assert [latex(each)[0] for each in names] == [r"\text{x_1}", "{x_{1}}", "{y_{1}}"]


def test_no_name_of_the_authors_passes_for_a_word_of_the_notation_or_a_quantity():
    @recursive()
    def size(x):
        return x

    quantity = size

    def max(x):
        """Not the larger."""
        return x * x * x + 2 * x * x + 3 * x + divide(x, 5) + 4

    def size(x):
        """Not the quantity."""
        return x * x * x + 2 * x * x + 3 * x + divide(x, 5) + quantity(x)

    def said(undefined: Real, x: Real):
        return given().then(max(x) + size(x) > maximum(x, undefined))

    assert lines(said)[0] == "then max₂(x) + size₂(x) > max(x, undefined′)"


@pytest.mark.parametrize(
    ("default", "where"),
    [(None, []), (0, ["where t/0 = 0", "where not (0 ≤ i < len(v)) ⇒ v[i] = 0"])],
)
def test_a_default_of_zero_is_stated(default, where):
    def said(xs: Reals, n: Int):
        return given().then(entry(xs, n, default) == divide(1, n, default))

    assert lines(said) == ["then xs[n] = 1/n", *where]


def test_a_stacked_fraction_within_a_fraction_has_brackets():
    def said(a: Real, b: Real, c: Real):
        return given().then(divide(a, divide(b, c)) > divide(divide(a, b), c))

    typeset = "".join(latex(formal(Claim("a", "A.", said)).lines[0].formula)).replace(" ", "")
    assert typeset == r"\frac{a}{(\frac{b}{c})}>\frac{(\frac{a}{b})}{c}"


def test_a_range_that_ends_one_past_a_number_is_closed():
    def said(n: Int):
        return given().then(for_all(0, n + 1, lambda i: i < 2))

    assert lines(said)[-1].endswith("∀ 0 ≤ i ≤ n: i < 2")


LIMITS = {
    "f(n) → x as n → ∞": lambda f, x: tends_to(f, x),
    "f(n) − f(n + 1) → 0 as n → ∞": lambda f, x: tends_to(lambda n: f(n) - f(n + 1), 0),
    "f(n) → ∞ as n → ∞": lambda f, x: tends_to_infinity(f),
    "f(n) > x for all large n": lambda f, x: eventually(lambda n: f(n) > x),
    "∀ real ε > 0: (|f(n) − ε| < ε for all large n)": lambda f, x: for_all_reals(
        lambda e: implies(e > 0, eventually(lambda n: abs(f(n) - e) < e))
    ),
    "∀ real t ≥ 0: (|f(n)| < t for all large n)": lambda f, x: for_all_reals(
        lambda e: implies(e >= 0, eventually(lambda n: abs(f(n)) < e))
    ),
}


@pytest.mark.parametrize("expected", LIMITS)
def test_only_a_limit_is_written_as_one(expected):
    def said(f: Series, x: Real):
        return given().then(LIMITS[expected](f, x))

    assert lines(said) == [f"then {expected}"]


def test_a_statement_with_no_terms_is_not_printed():
    def unsorted(n):
        return given().then(n == n)

    def branching(n: Int):
        return given().then(n > 0 if n else True)

    def computed():
        return given().then(all_of(1 + 1 == 2))

    for said in (None, unsorted, branching, computed):
        assert formal(Claim("a", "A.", said)) is None


def nodes(node):
    yield node
    if not z3.is_quantifier(node):
        for child in children_of(node):
            yield from nodes(child)


def test_a_helper_at_the_arguments_that_it_matches_is_the_part_itself():
    said = catalogue()["active/zeros-enclosed/repaired"].statement
    with helpers.recorded() as called:
        conclusion = said(**arbitrary(said)).conclusion.expression
    parts = {node.get_id(): node for node in nodes(conclusion)}.values()
    matches = [(h, node, found) for h in called for node in parts if (found := h.arguments(node))]
    assert len(matches) > len(called)
    for helper, node, found in matches:
        pairs = zip((hole for _, hole in helper.holes), found, strict=True)
        assert digest(z3.substitute(helper.pattern, *pairs)) == digest(node)


@pytest.mark.slow
def test_each_statement_that_is_proved_for_all_values_is_printed_whole():
    verdicts = expected_verdicts()
    for id, claim in catalogue().items():
        if claim.statement and verdicts[id].value in ("proved", "reduced") and formal(claim):
            assert not any("…" in text(line.formula, 10**5) for line in formal(claim).lines), id
        elif any(each.method == "smt" for each in claim.evidence):
            assert formal(claim), id
