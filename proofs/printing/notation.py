"""Formulas as people write them, and how each form of one looks in text and in LaTeX."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from typing import NamedTuple


@dataclass(frozen=True, eq=False)
class Formula:
    """One of the `FORMS` with its parts, or a name or numeral, whose `word` it is.

    Build one with `formula` or `atom`. Equal formulas are then the same object.
    """

    form: str
    parts: tuple["Formula", ...] = ()
    word: str = ""
    size: int = 1


@cache
def formula(form: str, *parts: Formula) -> Formula:
    return Formula(form, parts, size=1 + sum(part.size for part in parts))


@cache
def atom(form: str, word: str) -> Formula:
    return Formula(form, word=word)


def joined(form: str, parts: list[Formula]) -> Formula:
    return reduce(lambda left, right: formula(form, left, right), parts)


def operands(form: str, whole: Formula) -> list[Formula]:
    """What `joined` was given."""
    if whole.form != form:
        return [whole]
    return [each for part in whole.parts for each in operands(form, part)]


# How tightly a form binds. A part that binds less tightly than its place needs gets brackets.
ANY, SCOPE, IMPLIES, OR, AND, RELATION, BIG, PLUS, OVER, TIMES, POWER, ATOM = range(12)


class Form(NamedTuple):
    """`#0` stands for the first part. In LaTeX, a part that has braces needs no brackets, and a
    line may end at a `~`."""

    text: str
    latex: str
    binds: int = ATOM
    needs: tuple[int, ...] = (ANY,) * 5


def _infix(text: str, latex: str, binds: int, left: int, right: int) -> Form:
    return Form(f"#0 {text} #1", f"#0 {latex}~ #1", binds, (left, right))


def _big(text: str, latex: str) -> Form:
    return Form(f"{text}_{{#0}} #1", rf"{latex}_{{#0}}~ #1", BIG, (ANY, OVER))


_RELATIONS = {"=": "=", "≠": r"\neq", "<": "<", "≤": r"\leq", ">": ">", "≥": r"\geq"}

FORMS = {
    **{sign: _infix(sign, latex, RELATION, BIG, BIG) for sign, latex in _RELATIONS.items()},
    **{
        first + second: Form(
            f"#0 {first} #1 {second} #2",
            f"#0 {_RELATIONS[first]}~ #1 {_RELATIONS[second]}~ #2",
            RELATION,
            (BIG,) * 3,
        )
        for first in "<≤"
        for second in "<≤"
    },
    "in": _infix("∈", r"\in", RELATION, BIG, BIG),
    "real": Form("real #0", r"\text{real}\; #0"),
    "iff": _infix("⇔", r"\Leftrightarrow", IMPLIES, OR, OR),
    "implies": _infix("⇒", r"\Rightarrow", IMPLIES, OR, OR),
    "or": _infix("or", r"\;\text{or}\;", OR, RELATION, RELATION),
    "and": _infix("and", r"\;\text{and}\;", AND, AND, AND),
    "not": Form("not #0", r"\text{not}\; #0", RELATION, (ATOM,)),
    "all": Form("∀ #0: #1", r"\forall\, #0 \colon\;~ #1", SCOPE, (ANY, SCOPE)),
    "some": Form("∃ #0: #1", r"\exists\, #0 \colon\;~ #1", SCOPE, (ANY, SCOPE)),
    # These two get brackets under a quantifier, or a pointwise limit could be read as uniform.
    "eventually": Form(
        "#1 for all large #0", r"#1 \;~\text{for all large}\; #0", ANY, (ANY, RELATION)
    ),
    "limit": Form("#1 → #2 as #0 → ∞", r"#1 \to~ #2 \;~\text{as}\; #0 \to ∞", ANY, (BIG,) * 3),
    "defined": _infix(":=", r"\;≔\;", ANY, ANY, ANY),
    "plus": _infix("+", "+", PLUS, PLUS, PLUS),
    "minus": _infix("−", "-", PLUS, PLUS, OVER),
    "negative": Form("−#0", r"\text{−} #0", PLUS, (OVER,)),
    "times": Form("#0·#1", r"#0 \cdot~ #1", TIMES, (TIMES, TIMES)),
    "over": Form("#0/#1", r"\frac{#0}{#1}", OVER, (TIMES, POWER)),
    "power": Form("#0^#1", "#0^{#1}", POWER, (ATOM, ATOM)),
    "sqrt": Form("√#0", r"\sqrt{#0}", POWER, (ATOM,)),
    "abs": Form("|#0|", r"\text{|} #0 \text{|}"),
    "floor": Form("⌊#0⌋", r"\lfloor #0 \rfloor"),
    "indicator": Form("𝟏[#0]", r"\text{𝟏}[#0]"),
    "if": Form("(#1 if #0, else #2)", r"(#1 \;~\text{if}\; #0 ,~\text{else}\; #2)"),
    "sum": _big("Σ", r"\sum"),
    "product": _big("Π", r"\prod"),
    "count": Form("#{#0: #1}", r"\#\{#0 \colon\;~ #1\}"),
    "fold": Form(
        "(#0 := #1, then #0 := #2 for #3)",
        r"(#0 \;≔\; #1 ,~\text{then}\; #0 \;≔\; #2 \;~\text{for}\; #3)",
    ),
    "call": Form("#0(#1)", "#0(#1)"),
    "entry": Form("#0[#1]", "#0[#1]"),
    "mean": Form("#0_#1[#2]", "#0_{#1}[~#2]"),
    "function": Form("(#0 ↦ #1)", r"(#0 \mapsto #1)"),
    "vector": Form("[#1 for #0]", r"[#1 \;~\text{for}\; #0]"),
    "list": Form("#0, #1", "#0 ,~ #1", ANY),
}
# One of these within itself needs no brackets, though `and` within `or` gets them to be clear.
_NESTING = ("or", "sum", "product")

SHORTEST_PIECE = 24
"""In characters of LaTeX."""
LARGEST_UNBROKEN, LARGEST_STACKED = 7, 30
"""In symbols. A larger formula may be broken, and so a larger fraction stays on the line."""

_GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi pi rho sigma"
GREEK = dict(
    zip(f"{_GREEK_NAMES} tau phi chi psi omega lam".split(), "αβγδεζηθκλμνξπρστφχψωλ", strict=True)
)


def text(whole: Formula, most: int) -> str:
    """The formula on one line, cut after `most` characters."""
    written = ""
    for piece in _pieces(whole, ANY, as_latex=False):
        if len(written := written + piece) > most:
            return written[:most].rstrip() + "…"
    return written


def latex(whole: Formula) -> list[str]:
    """The formula in pieces, between which a line may end."""
    pieces, depth = [""], 0
    for part in " ".join(_pieces(whole, ANY, as_latex=True)).split("~"):
        if depth == 0 and len(pieces[-1]) > SHORTEST_PIECE:
            pieces.append("")
        pieces[-1] += part
        depth += len(re.findall(r"(?<!\\){", part)) - len(re.findall(r"(?<!\\)}", part))
    return pieces


def _pieces(whole: Formula, needed: int, *, as_latex: bool) -> Iterator[str]:
    if not whole.parts:
        yield _latex_word(whole) if as_latex else whole.word
        return
    form = FORMS[whole.form]
    template, binds = form.latex if as_latex else form.text, form.binds
    if as_latex and whole.form == "over":
        template, binds = (template, POWER) if whole.size <= LARGEST_STACKED else ("#0 /~ #1", OVER)
    if whole.size <= LARGEST_UNBROKEN:
        template = template.replace("~", "")
    yield from ["("] * (binds < needed)
    before, *rest = re.split(r"#(\d)", template)
    yield before
    for place, after in zip(map(int, rest[::2]), rest[1::2], strict=True):
        part = whole.parts[place]
        is_braced = as_latex and before.endswith("{") and after.startswith("}")
        is_plain = is_braced or (part.form == whole.form and part.form in _NESTING)
        needs = ANY if is_plain else form.needs[place]
        if part.form == whole.form == "over":  # stacked, a/(b/c) looks like (a/b)/c
            needs = ATOM
        yield from _pieces(part, needs, as_latex=as_latex)
        yield (before := after)
    yield from [")"] * (binds < needed)


def _latex_word(word: Formula) -> str:
    if word.form == "numeral":
        return word.word
    name = re.sub(r"[^\w.′…∞]", "?", word.word)  # so that no name is read as LaTeX
    if indexed := re.fullmatch(r"([^\W_])(\d+)", name):
        return f"{{{indexed[1]}_{{{indexed[2]}}}}}"
    if primed := re.fullmatch(r"([^\W_])(′+)", name):
        return f"{{{primed[1]}{chr(39) * len(primed[2])}}}"
    return name if len(name) == 1 and name != "_" else rf"\text{{{name}}}"
