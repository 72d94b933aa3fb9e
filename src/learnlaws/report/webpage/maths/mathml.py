"""The elements that formulas are made of. Only `leaf` takes text, and it escapes it."""

from collections.abc import Iterable
from typing import TypeAlias

from markupsafe import Markup, escape

Row: TypeAlias = list[Markup]

BREAK = Markup("")
"""A place in a row where the line may end."""

BRACKETS = "()[]{}⌊⌋⌈⌉⟨⟩|‖"
_SHORTEST_PIECE = 6


def leaf(tag: str, text: str, attributes: str = "") -> Markup:
    return Markup(f"<{tag}{attributes}>{escape(text)}</{tag}>")


def name(text: str) -> Markup:
    is_greek_capital = len(text) == 1 and "Α" <= text <= "Ω"  # these are not slanted
    return leaf("mi", text, " mathvariant=normal" if is_greek_capital else "")


def symbol(text: str) -> Markup:
    """An operator, a bracket or a comma."""
    if text in BRACKETS:
        return leaf("mo", text, " stretchy=false" + " lspace=0 rspace=0" * (text in "|‖"))
    return leaf("mo", text, " lspace=0 rspace=0" if text in "/*" else "")


def sign(text: str) -> Markup:
    return leaf("mo", text, " form=prefix")


def word(text: str) -> Markup:
    return leaf("mtext", text.replace(" ", "\N{NO-BREAK SPACE}"))


def element(tag: str, *rows: Row) -> Markup:
    """An element with one child for each row, such as a fraction."""
    children = (row[0] if len(row) == 1 else f"<mrow>{''.join(row)}</mrow>" for row in rows)
    return Markup(f"<{tag}>{''.join(children)}</{tag}>")


def joined(rows: Iterable[Row], between: Row) -> Row:
    return [item for row in rows for item in (*between, *row)][len(between) :]


def inline(row: Row) -> Markup:
    """The row in pieces, since a browser breaks a line only between two `math` elements.

    No piece starts with the last item in a bracket, as in "(1 −" and "r)".
    """
    pieces: list[Row] = [[]]
    for place, item in enumerate(row):
        if item != BREAK:
            pieces[-1].append(item)
        elif len(pieces[-1]) >= _SHORTEST_PIECE and symbol(")") not in row[place : place + 3]:
            pieces.append([])
    return Markup("".join(f"<math>{''.join(piece)}</math>" for piece in pieces if piece))
