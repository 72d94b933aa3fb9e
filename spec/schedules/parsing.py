"""Reads a formula as people type it. Only the names and signs listed here mean anything.

sum     = product (("+" | "-") product)*
product = signed (("*" | "/" | "//") signed | power)*
signed  = ("+" | "-") signed | power
power   = atom ("^" signed)?
atom    = number | "i" | "n" | "e" | "(" sum ")" | function "(" sum ("," sum)* ")"
        | function power
"""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from learnlaws.spec.arguments import InputError, shown
from learnlaws.spec.enclosure import enclose
from learnlaws.spec.schedules.exact import constant_value
from learnlaws.spec.schedules.formula import STEP, Formula, Node, Operator, is_constant

MOST_CHARACTERS, MOST_DEPTH, MOST_EXPONENT = 200, 30, 1000
LARGEST = 10**300

_SPELLINGS = {
    "**": "^",
    "−": "-",
    "·": "*",
    "×": "*",
    "÷": "/",
    "√": " sqrt ",
}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
_LOWERED = str.maketrans(_RAISED, "0123456789+-")
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = re.compile(rf"(?:{_DIGITS}\.?(?:{_DIGITS})?|\.{_DIGITS})(?:e([+-]?[0-9]+))?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|[a-z_][a-z_0-9]*|//|\S")
_EULER = Node("exp", (Fraction(1),))
_LETTERS = {"i": STEP, "n": STEP, "e": _EULER}


class NotAFormula(InputError):
    """Text outside the grammar, as against a formula that is ambiguous or past a limit."""


class _Unreadable(Exception):
    reported_as = InputError


class _Unexpected(_Unreadable):
    reported_as = NotAFormula


def parse(name: str, text: str) -> Formula:
    """The tree for `text`, which the caller knows as the argument `name`."""
    try:
        return _Reader(text).whole()
    except _Unreadable as error:
        raise error.reported_as(f"{name}: cannot read {shown(text)}: {error}") from None


def _node(operator: Operator, *operands: Formula) -> Formula:
    """A node, or its value if that is a rational constant. Constants are held to the limits."""
    if operator == "^":
        base, exponent = operands
        if is_constant(exponent) and abs(enclose(constant_value(exponent))).upper > MOST_EXPONENT:
            raise _Unreadable(f"an exponent is beyond ±{MOST_EXPONENT}")
        if base == _EULER:
            return _node("exp", exponent)
    if operator == "/" and operands[1] == 0:
        raise _Unreadable("it divides by 0")
    node = Node(operator, operands)
    if not is_constant(node):
        return node
    try:
        value = constant_value(node)
    except ArithmeticError as error:
        raise _Unreadable(error) from None
    if isinstance(value, float):
        raise _Unreadable("a constant in it is infinite")
    _check_range(abs(enclose(value)).upper)
    return value if isinstance(value, Fraction) else node


def _check_range(size: Fraction) -> None:
    if size and not Fraction(1, LARGEST) <= size <= LARGEST:
        raise _Unreadable("a constant in it is beyond 1e±300")


def _negative(formula: Formula) -> Formula:
    return _node("*", Fraction(-1), formula)


def _log(number: Formula, base: Formula = _EULER) -> Formula:
    return _node("log", number) if base == _EULER else _node("log_base", number, base)


def _extreme(operator: Operator, *operands: Formula) -> Formula:
    return reduce(partial(_node, operator), operands)


# Each function, with the fewest and the most arguments that it takes.
_FUNCTIONS: dict[str, tuple[Callable[..., Formula], int, int]] = {
    "sqrt": (lambda x: _node("^", x, Fraction(1, 2)), 1, 1),
    "pow": (lambda x, y: _node("^", x, y), 2, 2),
    "exp": (lambda x: _node("exp", x), 1, 1),
    "log": (_log, 1, 2),
    "ln": (_log, 1, 1),
    "log2": (lambda x: _log(x, Fraction(2)), 1, 1),
    "log10": (lambda x: _log(x, Fraction(10)), 1, 1),
    "floor": (lambda x: _node("floor", x), 1, 1),
    "ceil": (lambda x: _node("ceil", x), 1, 1),
    "min": (partial(_extreme, "min"), 2, MOST_DEPTH),
    "max": (partial(_extreme, "max"), 2, MOST_DEPTH),
}


class _Reader:
    def __init__(self, text: str) -> None:
        if len(text) > MOST_CHARACTERS:
            raise _Unreadable(f"it is longer than {MOST_CHARACTERS} characters")
        for spelling, sign in _SPELLINGS.items():
            text = text.replace(spelling, sign)
        text = re.sub(f"[{_RAISED}]+", lambda power: f"^({power[0].translate(_LOWERED)})", text)
        self.tokens = [match[0] for match in _TOKEN.finditer(text.lower())]
        self.depth = 0

    @property
    def ahead(self) -> str:
        return self.tokens[0] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop(0) if self.ahead in wanted else ""

    def unexpected(self) -> _Unexpected:
        if not self.tokens:
            return _Unexpected("it ends too soon")
        if self.ahead.isidentifier():
            known = ", ".join([*_LETTERS, *_FUNCTIONS])
            return _Unexpected(f"{shown(self.ahead)} is none of {known}")
        return _Unexpected(f"{shown(self.ahead)} is out of place")

    def close(self) -> None:
        if not self.take(")"):
            raise self.unexpected() if self.tokens else _Unreadable("a ')' is missing")

    def whole(self) -> Formula:
        formula = self.sum()
        if self.tokens:
            raise self.unexpected()
        return formula

    def sum(self) -> Formula:
        formula = self.product()
        while sign := self.take("+", "-"):
            term = self.product()
            formula = _node("+", formula, term if sign == "+" else _negative(term))
        return formula

    def product(self) -> Formula:
        formula, sign = self.signed(), ""
        while True:
            if self.ahead in ("(", *_LETTERS, *_FUNCTIONS):
                if sign in ("/", "//"):
                    raise _Unreadable("a/b c has two readings: add brackets")
            elif not (sign := self.take("*", "/", "//")):
                return formula
            formula = _node("/" if "/" in sign else "*", formula, self.signed())
            if sign == "//":
                formula = _node("floor", formula)

    def signed(self) -> Formula:
        self.depth += 1
        if self.depth > MOST_DEPTH:
            raise _Unreadable(f"it nests more than {MOST_DEPTH} deep")
        if sign := self.take("+", "-"):
            formula = self.signed() if sign == "+" else _negative(self.signed())
        else:
            formula = self.atom()
            if self.take("^"):
                formula = _node("^", formula, self.exponent())
        self.depth -= 1
        return formula

    def exponent(self) -> Formula:
        is_bracketed, formula = self.ahead == "(", self.signed()
        if not is_bracketed and self.ahead in ("i", "n"):
            raise _Unreadable("a^b c has two readings: add brackets")
        return formula

    def atom(self) -> Formula:
        if number := _NUMBER.fullmatch(self.ahead):
            if abs(int(number[1] or 0)) > MOST_EXPONENT:
                raise _Unreadable(f"an exponent is beyond ±{MOST_EXPONENT}")
            _check_range(value := Fraction(self.tokens.pop(0)))
            return value
        if letter := self.take(*_LETTERS):
            return _LETTERS[letter]
        if function := self.take(*_FUNCTIONS):
            build, fewest, most = _FUNCTIONS[function]
            if not fewest <= len(arguments := self.arguments()) <= most:
                raise _Unreadable(f"{function} cannot take {len(arguments)} argument(s)")
            return build(*arguments)
        if not self.take("("):
            raise self.unexpected()
        formula = self.sum()
        self.close()
        return formula

    def arguments(self) -> list[Formula]:
        if not self.take("("):
            arguments = [self.signed()]
            if self.ahead in ("(", *_LETTERS):
                raise _Unreadable("f a b has two readings: add brackets")
            return arguments
        arguments = [self.sum()]
        while self.take(","):
            arguments.append(self.sum())
        self.close()
        return arguments
