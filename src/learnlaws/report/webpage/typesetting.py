"""Formulas as MathML, which a browser sets with no script or font to fetch, and sentences."""

import html
import re
from functools import cache
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from learnlaws.proofs.printing.notation import Formula, latex
from learnlaws.report.webpage.paths import without_paths

_LETTER = "[A-Za-zΑ-Ωα-ω]"
# A script whose reach is in any doubt, as in x^2n or a_long_name, is left as it was typed.
_MARKED = re.compile(
    rf"""`(?P<code>[^`]+)`
    |(?:(?<=\b{_LETTER})|(?<=\bsupp))
     (?:_(?:\{{(?P<long_sub>[^{{}}]+)\}}|(?P<sub>{_LETTER}[0-9]?|[0-9]+)(?!{_LETTER}|[0-9_′]))
       |(?P<index>[0-2])(?![A-Za-z0-9_]|\.[0-9]))
    |(?<=\S)\^(?:(?P<long_sup>\((?:[^()]|\([^()]*\))+\)|\{{[^{{}}]+\}})
       |(?P<sup>[−-]?(?:[0-9]+(?:\.[0-9]+)?|{_LETTER}′?))(?![\w^(\[′]|\.[0-9]))""",
    re.VERBOSE,
)
# No line ends before an operator, or before the number in "Theorem 5.11", "[0, 1]" or "→ 0".
_TIED = re.compile(r" (?=[+−→=≠<>≤≥] |\d+\.\d|\d+\])|(?<= [+−→=≠<>≤≥]) (?=\S{1,3}(?:\s|$))")


def mathml(formula: Formula) -> Markup:
    """In pieces, since a browser ends a line only between two `math` elements."""
    return Markup("").join(map(_converted, latex(formula)))


@cache
def _converted(piece: str) -> Markup:
    # The library's own writer does not escape, and its elements hold character references.
    math = convert_to_element(piece)
    math.attrib.clear()
    for element in math.iter():
        element.text = element.text and html.unescape(element.text)
    return Markup(tostring(math, encoding="unicode", short_empty_elements=False))


def prose(text: str) -> Markup:
    """A plain sentence, with its scripts raised or lowered. Nothing in it is read as markup.

    >>> print(prose("x_i<3^(a+b)"))
    x<sub>i</sub>&lt;3<sup>a+b</sup>
    """
    text, pieces, place = _TIED.sub("\N{NO-BREAK SPACE}", without_paths(text)), [], 0
    for found in _MARKED.finditer(text):
        pieces += [escape(text[place : found.start()]), _marked(found)]
        place = found.end()
    return Markup("").join([*pieces, text[place:]])


def _marked(found: re.Match[str]) -> Markup:
    kind = str(found.lastgroup)
    inside = found[kind]
    if kind == "code":
        return Markup("<code>{}</code>").format(inside)
    # Brackets go if they only show the script's reach: not so in p^(a,b) or f^(n).
    if kind == "long_sup" and (inside[0] == "{" or (len(inside) > 3 and "," not in inside)):
        inside = inside[1:-1]
    return Markup("<{0}>{1}</{0}>").format("sup" if "sup" in kind else "sub", prose(inside))
