"""Typesetting must never change what a claim says."""

import random
import re
from xml.etree import ElementTree

import pytest

from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.printing.idioms import name, numeral
from learnlaws.proofs.printing.notation import FORMS, formula, joined, text
from learnlaws.report.webpage.typesetting import mathml, prose

SHAPES = {"sub": "_{{{}}}", "sup": "^{{{}}}", "code": "`{}`"}
SHAPES |= {"msub": "{}_{{{}}}", "msup": "{}^{{{}}}", "mfrac": "{{{}}}/{{{}}}", "msqrt": "√{{{}}}"}
x, y = name("x"), name("y")


def linear(html):
    """The markup on one line, much as in TeX."""

    def read(node):
        parts = [read(child) + (child.tail or "") for child in node]
        shape = SHAPES.get(node.tag, "{}")
        whole = [(node.text or "") + "".join(parts)]
        return shape.format(*(parts if node.tag in ("msub", "msup", "mfrac") else whole))

    return read(ElementTree.fromstring(f"<p>{html}</p>")).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("if h_nᵈ·s_n → ∞, then", "if h_{n}ᵈ·s_{n} → ∞, then"),
        ("p^(a,b) ≤ 3^(a+b)·q^a", "p^{(a,b)} ≤ 3^{a+b}·q^{a}"),
        ("2^(O − 2) − f^(n)", "2^{O − 2} − f^{(n)}"),
        ("P(T1 < T2) ≤ p_i0/η^k′", "P(T_{1} < T_{2}) ≤ p_{i_{0}}/η^{k′}"),
        ("g_{i−1} and supp_n(x)", "g_{i−1} and supp_{n}(x)"),
        ("x^2/3 >= x^0.5", "x^{2}/3 >= x^{0.5}"),
    ],
)
def test_a_script_is_raised_or_lowered(typed, meaning):
    assert linear(prose(typed)) == meaning


@pytest.mark.parametrize(
    "typed",
    [
        *("x^2n", "x^f(y)", "x_i_j", "x^(", "a_long_name", "2^a[i]", "x_k′", "v1.5", ""),
        *("I ran z3, i.e. on the 1s of 1-NN.", "See (4) and/or active/prop-5.4.", " a  b2b\n"),
    ],
)
def test_prose_and_doubtful_scripts_stay_as_typed(typed):
    assert prose(typed) == typed


def test_no_sentence_loses_a_character_or_makes_a_tag():
    draw = random.Random(0)
    pieces = [*"xyηa12 _^()|,.<>&\"'−·/²′`{}", " ", " + ", "<b>", "</sub>"]
    jumbles = ["".join(draw.choices(pieces, k=draw.randrange(12))) for _ in range(1000)]
    for typed in (*jumbles, *(claim.says for claim in catalogue().values())):
        html = prose(typed)
        assert re.sub(r"[_^(){}]", "", linear(html)) == re.sub(r"[_^(){}]", "", typed)
        assert set(re.findall(r"</?(\w+)", html)) <= {"sub", "sup", "code"}


@pytest.mark.parametrize(
    ("whole", "meaning"),
    [
        (formula("power", formula("plus", x, y), numeral(-2)), "(x+y)^{−2}"),
        (formula("over", formula("plus", x, y), formula("times", x, y)), "{x+y}/{x·y}"),
        (formula("power", formula("over", x, y), x), "({x}/{y})^{x}"),
        (formula("sum", formula("≤<", x, name("i0"), y), formula("sqrt", x)), "∑_{x≤i_{0}<y}√{x}"),
        (formula("<", name("open_count"), y), "open_count<y"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_formula_is_typeset(whole, meaning):
    assert linear(mathml(whole)) == meaning


@pytest.mark.parametrize("form", FORMS)
def test_each_form_shows_its_parts_as_the_text_does_however_long_they_are(form):
    parts = [joined("plus", [name(letter)] * 12) for letter in "ABCD"]
    whole = formula(form, *parts[: 1 + int(max(re.findall(r"#(\d)", FORMS[form].text)))])
    shown = linear(mathml(whole))
    assert re.findall("[A-D]", shown) == re.findall("[A-D]", text(whole, 1000))
    assert "\\" not in shown


def test_a_name_is_never_read_as_latex_or_as_markup():
    html = mathml(name(r"}\href{javascript:f()}{x}<img src=x>"))
    assert re.findall(r"<(\w[^>]*)>", html) == ["math", "mrow", "mtext"]
