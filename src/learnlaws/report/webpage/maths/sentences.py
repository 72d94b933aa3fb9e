"""Finds the formulas in a plain-text sentence, and typesets them.

Nothing is reordered, and `a/b` stays on the line, so only a script or a root could change a
meaning. One whose reach is in any doubt, as in `x^2n` or `√ab`, is left as it was typed.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup, escape

from learnlaws.report.webpage.maths.mathml import (
    BRACKETS,
    BREAK,
    Row,
    element,
    inline,
    leaf,
    name,
    sign,
    symbol,
)

_FUNCTIONS = re.compile("min|max|inf|sup|supp|lim|exp|log|ln|sin|cos|tan|sqrt|ceil|floor")
_SHORT_WORDS = re.compile(
    "(?i)a[mnst]|b[ey]|do|go|he|i[dfnst]|m[ey]|no|o[fknr]|so|to|u[ps]|vs|we|st|nd|rd|th|(?-i:[A-Z]+)"
)
_LETTER, _RAISED = "[A-Za-zΑ-Ωα-ωℕℚℝℤ]", "[⁰¹²³⁴-⁹⁺⁻ⁿⁱᵈʲᵏᵐᵀ]"
_NUMBER = r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?:e[-+][0-9]+)?"
_GROUP = r"\((?:[^()]|\([^()]*\))+\)"
_OPERATOR = r"[<>=!]=|[-+−·×*/=≠<>≤≥≈→⇒∈∉∪∩⊂⊆±]"
_PLAIN_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_ENDS = rf"(?!{_LETTER}|[0-9_^(\[′½¼¾]|\.[0-9]|,[0-9]{{3}})"
_SHORT_SUBSCRIPT = rf"(?:{_LETTER}{{1,2}}[0-9]?|[0-9]+)(?!{_LETTER}|[0-9_′])"
_TOKEN = re.compile(
    rf"""√(?:(?P<long_root>{_GROUP})
          |(?P<root>{_PLAIN_NUMBER}|{_LETTER}(?:[0-2′]|_{_SHORT_SUBSCRIPT})?))(?!{_RAISED}){_ENDS}
    |(?:(?P<number>{_NUMBER}|[½¼¾])
       |(?P<letters>{_LETTER}+)(?P<index>(?<!{_LETTER}{_LETTER})[0-2](?!{_LETTER}))?(?![0-9])
       |(?P<closing>[)\]}}⌋⌉⟩|‖]))
     (?:_(?P<sub>\{{[^{{}}]+\}}|{_SHORT_SUBSCRIPT})|(?P<lowered>[₀-₉]+))?
     (?:\^(?P<sup>{_GROUP}|\{{[^{{}}]+\}}|[−-]?(?:{_PLAIN_NUMBER}|{_LETTER}′?){_ENDS})
       |(?P<raised>{_RAISED}+))?
    |\ ?(?P<operator>{_OPERATOR})\ ?|(?P<comma>,)\ ?|(?P<other>[(\[{{⌊⌈⟨∞′]|\.\.\.)""",
    re.VERBOSE,
)
_CHUNK = re.compile(rf"(?:`[^`]+`|[\^√]{_GROUP}|[_^]\{{[^{{}}]+\}}|\S)+\s*|\s+")
_TAIL = re.compile(r"(?:-[A-Za-z]+)?(?:['’]s)?(?:(?<!\.)\.(?!\.)|[,;:])?\s*\Z")
# A number, or a word such as "a", is mathematics only in company.
_AMBIGUOUS = re.compile(rf"\(?(?:[aAI]|[01]s|[A-Za-z]{{2,}}|[-+−]?{_NUMBER}|\W+)\)?")
_NO_ARTICLE = re.compile(r"[aA](?:[.,;:]| (?:and|or|is|for)\b)")


class _Chunk(NamedTuple):
    """What stands between two spaces: a `body`, its `row` if it is mathematics, and a `tail`."""

    body: str
    tail: str
    row: Row | None
    could_be_prose: bool

    @property
    def is_operator(self) -> bool:
        return self.tail == " " and re.fullmatch(_OPERATOR, self.body) is not None

    @property
    def is_operand(self) -> bool:
        return bool(self.row) and not self.is_operator


def typeset(text: str) -> Markup:
    """HTML for the text. Nothing in it is read as markup.

    >>> print(typeset("a < b, <br>"))
    <math><mi>a</mi><mo>&lt;</mo><mi>b</mi><mtext>,</mtext></math> &lt;br&gt;
    """
    return Markup("").join(map(_set, _runs(list(map(_chunk, _CHUNK.finditer(text))))))


def _chunk(found: re.Match[str]) -> _Chunk:
    text = found[0]
    tail = _TAIL.search(text)
    body = text[: tail.start()] if tail else text
    is_a_tag = body.startswith("<") and len(body) > 2
    could_be_prose = _AMBIGUOUS.fullmatch(body) and not _NO_ARTICLE.match(
        found.string, found.start()
    )
    return _Chunk(body, text[len(body) :], None if is_a_tag else _row(body), bool(could_be_prose))


def _runs(chunks: list[_Chunk]) -> Iterator[list[_Chunk]]:
    """The chunks, with operands joined by the operators and bracketed commas between them."""
    place = 0
    while place < len(chunks):
        run, depth = [chunks[place]], _opened(chunks[place].body)
        while run[-1].is_operand:
            match chunks[place + len(run) : place + len(run) + 2]:
                case [between, last] if (
                    run[-1].tail == " " and between.is_operator and last.is_operand
                ):
                    run += [between, last]
                case [last, *_] if run[-1].tail == ", " and depth > 0 and last.is_operand:
                    run.append(last)
                case _:
                    break
            depth += _opened(run[-1].body)
        yield run
        place += len(run)


def _opened(text: str) -> int:
    return sum(map(text.count, "([{⟨")) - sum(map(text.count, ")]}⟩"))


def _set(run: list[_Chunk]) -> Markup:
    *others, last = run
    if not others and (not last.is_operand or last.could_be_prose):
        return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(last.body + last.tail))))
    row: Row = []
    for chunk in others:
        if chunk.is_operator:
            row += [symbol(chunk.body), BREAK]
        else:
            row += [*(chunk.row or []), *([symbol(","), BREAK] if "," in chunk.tail else [])]
    # Inside the formula, punctuation cannot be left to start the next line.
    stuck = last.tail.rstrip()
    row += [*(last.row or []), *([leaf("mtext", stuck)] if stuck else [])]
    return inline(row) + last.tail[len(stuck) :]


def _row(text: str) -> Row | None:
    """The text as mathematics, if all of it is."""
    row: Row = []
    place = 0
    while place < len(text):
        token = _TOKEN.match(text, place)
        if token is None or (items := _items(token)) is None:
            return None
        row, place = [*row, *items], token.end()
    return row


def _items(token: re.Match[str]) -> Row | None:
    if under := token["root"] or (token["long_root"] or "")[1:-1]:
        return None if (row := _row(under)) is None else [element("msqrt", row)]
    if operator := token["operator"]:
        is_sign = operator in "+−-±" and token.string[: token.start()][-1:] in "([{,=<>≤≥"
        return [sign(operator) if is_sign else symbol(operator)]
    if token["comma"] or token["other"]:
        text = token["comma"] or token["other"]
        return [symbol(text) if text in f",{BRACKETS}" else name(text)]
    if token["number"]:
        return _scripted([leaf("mn", token["number"])], token)
    if token["closing"]:
        return _scripted([symbol(token["closing"])], token)
    return None if (row := _letters(token)) is None else _scripted(row, token)


def _letters(token: re.Match[str]) -> Row | None:
    """One name, or a product of letters. Any other word is prose, unless it is multiplied."""
    word = token["letters"]
    if _FUNCTIONS.fullmatch(word):
        return [name(word)]
    if len(word) == 1 or (len(word) == 2 and not _SHORT_WORDS.fullmatch(word)):
        return list(map(name, word))
    return [name(word)] if "·" in token.string and not _opened(token.string) else None


def _scripted(row: Row, token: re.Match[str]) -> Row | None:
    below = [text for text in token.group("index", "sub", "lowered") if text]
    above = token["sup"] or token["raised"]
    scripts = [_row(_unwrapped(text)) for text in (*below, above) if text]
    if len(below) > 1 or None in scripts:
        return None
    if not scripts:
        return row
    tag = "msubsup" if len(scripts) == 2 else "msub" if below else "msup"
    return [*row[:-1], element(tag, row[-1:], *filter(None, scripts))]


def _unwrapped(script: str) -> str:
    """Brackets go if they only show the script's reach: not so in p^(a,b) or f^(n)."""
    if script[0] == "{" or (script[0] == "(" and len(script) > 3 and "," not in script):
        return script[1:-1]
    return script if script[0] == "(" else unicodedata.normalize("NFKC", script)
