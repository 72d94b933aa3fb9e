"""The claims' plain-text mathematics, with its subscripts and superscripts set."""

import re

from markupsafe import Markup, escape

_SCRIPT = re.compile(
    r"(?<!\w\w)_(?:\{(?P<sub>[^{}]+)\}|(?P<short_sub>[^\W_]+))"
    r"|\^(?:\((?P<sup>(?:[^()]|\([^()]*\))+)\)|(?P<short_sup>[−-]?[^\W_]+′?))"
)


def typeset(text: str) -> Markup:
    """HTML for the text. Nothing in it is read as markup.

    >>> print(typeset("p_i < q^(a−1), p^(a,b), a_long_name"))
    p<sub>i</sub> &lt; q<sup>a−1</sup>, p<sup>(a,b)</sup>, a_long_name
    """
    pieces, done = [], 0
    for script in _SCRIPT.finditer(text):
        kind = str(script.lastgroup)
        if kind == "short_sub" and len(script[kind]) > 2:  # a word of a name, not an index
            continue
        inside = f"({script[kind]})" if kind == "sup" and "," in script[kind] else script[kind]
        pieces += [
            escape(text[done : script.start()]),
            Markup("<{0}>{1}</{0}>").format(kind[-3:], typeset(inside)),
        ]
        done = script.end()
    return Markup("").join([*pieces, escape(text[done:])])
