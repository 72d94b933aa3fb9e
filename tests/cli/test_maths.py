"""Typesetting must never change what a claim says."""

import ast
import random
import re
import unicodedata
from xml.etree import ElementTree

import pytest

from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Claim, Int, Real, Series, given
from learnlaws.report.webpage.maths.expressions import Notation
from learnlaws.report.webpage.maths.mathml import inline
from learnlaws.report.webpage.maths.sentences import typeset
from learnlaws.report.webpage.maths.statements import formal_lines
from learnlaws.spec import logic
from learnlaws.spec.logic import all_of, divide, for_all, power, total

SHAPES = {
    "math": "${}$",
    "msub": "{}_{{{}}}",
    "msup": "{}^{{{}}}",
    "msubsup": "{}_{{{}}}^{{{}}}",
    "mfrac": "(({})/({}))",
    "msqrt": "√{{{}}}",
}


def linear(html, shapes=SHAPES):
    """The markup on one line, much as in TeX."""

    def read(node):
        parts = [read(child) + (child.tail or "") for child in node]
        shape = shapes.get(node.tag, "{}")
        whole = [(node.text or "") + "".join(parts)]
        return shape.format(*(whole if shape.count("{}") == 1 else parts))

    quoted = re.sub(r"(?<=<)[^<>]*", lambda tag: tag[0].split()[0], str(html))
    return read(ElementTree.fromstring(f"<p>{quoted}</p>")).replace("$$", "").replace("\xa0", " ")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("if h_nᵈ·s_n → ∞, then", "if $h_{n}^{d}·s_{n}→∞,$ then"),
        ("p^(a,b) ≤ 3^(a+b)·q^a", "$p^{(a,b)}≤3^{a+b}·q^{a}$"),
        ("2^(O − 2) − 1", "$2^{O−2}−1$"),
        ("so `a<b` is", "so a<b is"),
        ("for all a and b", "for all $a$ and $b$"),
        ("f^(n)", "$f^{(n)}$"),
        ("(1 − t)ᵐ⁺¹", "$(1−t)^{m+1}$"),
        ("c/(2√i0) and √(h·s_n)", "$c/(2√{i_{0}})$ and $√{h·s_{n}}$"),
        ("P(T1 < T2) ≤ p_i0/η^k′", "$P(T_{1}<T_{2})≤p_{i_{0}}/η^{k′}$"),
        ("g_{i−1} in [0, 1]", "$g_{i−1}$ in $[0,1]$"),
        ("x^2/3 >= x^0.5", "$x^{2}/3>=x^{0.5}$"),
        ("√k′", "$√{k′}$"),
        ("A k-NN is a rule, if a ≥ 0", "A $k-NN$ is a rule, if $a≥0$"),
    ],
)
def test_a_formula_is_typeset(text, meaning):
    assert linear(typeset(text)) == meaning


@pytest.mark.parametrize(
    "text",
    [
        *(
            "x^2n",
            "x^y^z",
            "x^f(y)",
            "x^(a b)",
            "√ab",
            "√x²",
            "√f(x)",
            "x_i_j",
            "x^(",
            "a_long_name",
            "max(x^2,100)",
            "[√2,100]",
            "2^a[i]",
            "√x[0]",
            "x_k′",
        ),
        *("I ran z3, i.e. on the 1s of 1-NN.", "See (4) and/or active/prop-5.4.", "", " a  b2b\n"),
    ],
)
def test_prose_and_doubtful_formulas_stay_as_typed(text):
    assert typeset(text) == text


def assert_nothing_is_lost(text):
    """Only spaces go, and the marks of scripts, roots and code, which the markup now shows."""
    shown = linear(typeset(text), {"msqrt": "√{}"})
    typed, shown = (
        re.sub(r"\s", "", unicodedata.normalize("NFKC", each)) for each in (text, shown)
    )
    group = r"([\^√_])(\((?:[^()]|\([^()]*\))+\)|\{[^{}]+\})"
    pattern = ""
    for place, piece in enumerate(re.split(group, typed)):
        kept = [re.escape(each) + "?" * (each in "^_`") for each in piece]
        if place % 3 == 2:
            kept[0], kept[-1] = kept[0] + "?", kept[-1] + "?"
        pattern += "".join(kept)
    assert re.fullmatch(pattern, shown), text


def test_no_claim_loses_a_character():
    for claim in catalogue().values():
        for text in (claim.says, claim.reading, claim.missing):
            assert_nothing_is_lost(text)


def test_no_jumble_loses_a_character_or_makes_a_tag():
    draw = random.Random(0)
    pieces = [*"xyηa12 _^()|,.<>&\"'−·/²ⁿ′", " ", " + ", "<b>", "</math>", "min", "√x"]
    for _ in range(3000):
        text = "".join(draw.choices(pieces, k=draw.randrange(12)))
        assert_nothing_is_lost(text)
        assert all(tag[0] == "m" for tag in re.findall(r"<(\w+)", typeset(text)))


def formula(code, **names):
    def meaning(node):
        return (vars(logic) | {"abs": abs} | names).get(getattr(node, "id", None))

    tree = ast.parse(code, mode="eval").body
    return linear(inline(Notation(meaning, {"i"}).row(tree))).strip("$")


@pytest.mark.parametrize(
    ("code", "meaning"),
    [
        ("power(1 + x, n) >= divide(a, 2 * eta)", "(1+x)^{n}≥((a)/(2·η))"),
        ("(a <= b) == (c == d)", "(a≤b)=(c=d)"),
        ("all_of(any_of(p, q), implies(negate(a < b), r))", "(p∨q)∧(¬(a<b)⇒r)"),
        ("all_of(between(0, x, 1), in_range(j, 0, n), in_range(j, 1, None))", "0≤x≤1∧0≤j<n∧j≥1"),
        (
            "c * total(0, n, lambda k: f(k) + 1) - total(1, n, g)",
            "c·(∑_{0≤k<n}(f(k)+1))−∑_{1≤j<n}g(j)",
        ),
        ("implies(for_all(1, None, lambda k: entry(v, k) > 0), q)", "(∀k∈ℤ,k≥1:v_{k}>0)⇒q"),
        ("exists_real(lambda x: abs(x) == floor(y))", "∃x∈ℝ:|x|=⌊y⌋"),
        ("1 + choose(p, indicator(q), 0)", "1+(if p then 𝟏[q] else 0)"),
        ("for_all(0, k, lambda k: k > 0)", "for_all(0,k,k↦k>0)"),
        ("count(0, n, f) >= k", "#_{0≤j<n}{f(j)}≥k"),
        ("entry(v, k, 5)", "entry(v,k,5)"),
        ("2 * (a // b)", "2·(a // b)"),
    ],
)
def test_an_expression_is_typeset(code, meaning):
    assert formula(code) == meaning


def test_a_connective_is_known_by_its_value_and_not_its_name():
    assert formula("all_of(p, q)", all_of=logic.any_of) == "p∨q"
    assert formula("all_of(p, q)", all_of=max) == "all_of(p,q)"


def test_arithmetic_reads_back_as_the_same_tree():
    draw = random.Random(0)

    def arithmetic(depth):
        if depth == 0:
            return draw.choice("abc12")
        shape = draw.choice(
            ["({} + {})", "({} - {})", "({} * {})", "({} / {})", "({} ** {})", "(-{})"]
        )
        return shape.format(*(arithmetic(draw.randrange(depth)) for _ in range(2)))

    python = str.maketrans({"−": "-", "·": "*", "^": "**", "{": "(", "}": ")"})
    for _ in range(500):
        code = arithmetic(5)
        assert ast.dump(ast.parse(formula(code).translate(python))) == ast.dump(ast.parse(code))


def lines(statement):
    found = formal_lines(Claim("a", "A.", statement))
    return [f"{line.role} {linear(line.formula).strip('$')} {line.label}".strip() for line in found]


def bounded(f: Series, n: Int, m: Int, most: Real, *, factor=2):
    """A docstring is no step."""
    mean, half = divide(total(0, n, f), n), divide(1, 2)
    return given(sizes=all_of(n > 0, m > 0), small=for_all(0, n, lambda i: f(i) <= most)).then(
        lambda: all_of(mean <= factor * most, half < 1), mean=mean
    )


def test_a_statement_is_set_line_by_line():
    assert lines(bounded) == [
        "for all f:ℤ→ℝ;n,m∈ℤ;most∈ℝ",
        "let factor≔2",
        "let mean≔((∑_{0≤j<n}f(j))/(n))",
        "let half≔((1)/(2))",
        "if n>0 sizes",
        "if m>0",
        "if ∀i∈ℤ,0≤i<n:f(i)≤most small",
        "then mean≤factor·most",
        "then half<1",
    ]


def is_within(x, scale):
    bound = 2 * scale
    return abs(x) <= bound


def test_a_conclusions_helper_is_spelt_out():
    def small(x):
        return given().then(is_within(x, 1))

    assert lines(small)[1:] == [
        "then is_within(x,1)",
        "where is_within(x,scale)≔|x|≤bound, with bound≔2·scale",
    ]


def test_a_name_with_a_digit_does_not_pass_for_an_entry():
    def first(x, x0, y0):
        return given().then(logic.entry(x, 0) == x0 + y0)

    assert lines(first)[1:] == ["then x_{0}=x0+y_{0}"]


most, CORNERS = 3, (0, 1)


def is_small(x):
    return x <= most


fits = is_small


def test_a_modules_constant_does_not_pass_for_a_variable():
    def cornered(x, most):
        return given(a_corner=x in CORNERS).then(fits(x + most))

    assert lines(cornered)[1:] == [
        "let CORNERS≔(0,1)",
        "if x∈CORNERS a_corner",
        "then fits(x+most)",
        "where fits(x)≔x≤most, with most≔3",
    ]


def positive(x):
    return given(a_size=x > 0)


def test_hypotheses_that_a_helper_names_are_a_line():
    def square(x):
        return positive(x).then(x * x > 0)

    assert lines(square)[1:] == ["if positive(x)", "then x·x>0"]


def grows(x, exponent):
    return given(large=x >= 1).then(power(x, exponent) >= x)


def test_a_statement_that_calls_another_shows_it_unless_their_names_clash():
    degree = 3

    def cube(x):
        return grows(x, exponent=degree)

    def swapped(x, exponent):
        return grows(exponent, x)

    assert lines(cube)[1:] == [
        "let degree≔3",
        "let exponent≔degree",
        "if x≥1 large",
        "then x^{exponent}≥x",
    ]
    assert lines(swapped)[1:] == ["it says grows(exponent,x)"]


def test_a_statement_that_is_not_plain_is_left_to_its_source():
    def branches(x):
        if x:
            return grows(x, 2)
        return grows(x, 3)

    def reassigns(x):
        x = x + 1
        return given().then(x > 0)

    def rebinds(x):
        return given().then(lambda x=1: x > 0)

    assert lines(rebinds) == []
    assert lines(branches) == lines(reassigns) == lines(lambda x: grows(x, 2)) == lines(None) == []


def test_nearly_every_statement_is_typeset_with_each_of_its_hypotheses():
    stated = [claim for claim in catalogue().values() if claim.statement is not None]
    typeset_lines = {claim.id: formal_lines(claim) for claim in stated}
    assert sum(map(bool, typeset_lines.values())) > 0.9 * len(stated)
    labels = [line.label for line in typeset_lines["active/prop-5.4"] if line.label]
    assert labels == ["a_state", "a_coin", "a_label", "the_query", "some_point_is_open"]
    assert all(linear(line.formula) for found in typeset_lines.values() for line in found)


def test_a_line_does_not_end_just_before_a_closing_bracket():
    pieces = typeset("a·b·c·d + (1 − r) ≤ x").split("</math><math>")
    assert [re.sub("<[^>]*>", "", piece) for piece in pieces] == ["a·b·c·d+", "(1−r)≤", "x"]
