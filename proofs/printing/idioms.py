"""The connectives that `spec.logic` builds out of others, recognised again.

Each function gives a formula that means the same as its plain reading. An entry off the end and a
quotient by 0 are written as if they were there: either no verdict depends on them, or they are 0,
which `statements` then says in a line of its own.
"""

from functools import cache, reduce
from itertools import groupby

from learnlaws.proofs.printing.notation import Formula, atom, formula, joined, operands


def numeral(value: int) -> Formula:
    return formula("negative", numeral(-value)) if value < 0 else atom("numeral", str(value))


def name(word: str) -> Formula:
    return atom("name", word)


def call(function: Formula, *arguments: Formula) -> Formula:
    return formula("call", function, joined("list", list(arguments))) if arguments else function


ZERO, ONE = numeral(0), numeral(1)
TRUE, FALSE, UNDEFINED = name("true"), name("false"), name("undefined")
LEN, COLUMNS = name("len"), name("columns")
RESERVED = {"true", "false", "undefined", "len", "columns", "entry", "min", "max", "exp", "log"}
"""The notation's own words, which nothing of an author's may be printed as."""
_MIRRORED = {"<": ">", "≤": "≥", ">": "<", "≥": "≤", "=": "=", "≠": "≠"}
_OPPOSITE = {"<": "≥", "≤": ">", ">": "≤", "≥": "<", "=": "≠", "≠": "="}


def relation(sign: str, left: Formula, right: Formula) -> Formula:
    if UNDEFINED in (left, right):
        return UNDEFINED
    if _is_number(left) and not _is_number(right):  # z3 keeps x > 0 as 0 < x
        return relation(_MIRRORED[sign], right, left)
    if sign == "=" and left.form == "indicator" and right is ONE:
        return left.parts[0]
    return formula(sign, left, right)


def _is_number(part: Formula) -> bool:
    is_compound = part.form in ("negative", "over")
    return part.form == "numeral" or (is_compound and all(map(_is_number, part.parts)))


def bound_on(variable: Formula, guard: Formula) -> Formula | None:
    """The guard as a range of the variable, which stands first in it or in a chain's middle."""
    if guard.form in ("≤<", "≤≤", "<<", "<≤"):
        return guard if guard.parts[1] is variable else None
    if guard.form in ("<", "≤") and guard.parts[1] is variable:
        return formula(_MIRRORED[guard.form], *guard.parts[::-1])
    return guard if guard.form in (">", "≥") and guard.parts[0] is variable else None


def quantified(form: str, domain: Formula, body: Formula) -> Formula:
    """The quantifiers that define a limit, or "for all large n", are written as that."""
    if form == "some" and domain.form == "≥" and body.form == "all":
        start, (tail, holds) = domain.parts[0], body.parts
        if tail.form == "≥" and tail.parts[1] is start and not _mentions(holds, start):
            return formula("eventually", tail.parts[0], holds)
    if form == "all" and body.form == "eventually" and (limit := _limit(domain, *body.parts)):
        return limit
    return formula(form, domain, body)


def _limit(domain: Formula, index: Formula, holds: Formula) -> Formula | None:
    if holds.form not in ("<", ">") or _mentions(*holds.parts):
        return None
    term, level = holds.parts
    if holds.form == ">" and domain is formula("in", level, name("ℝ")):
        return formula("limit", index, term, name("∞"))
    is_margin = domain is formula("real", formula(">", level, ZERO))
    if not (is_margin and holds.form == "<" and term.form == "abs"):
        return None
    [gap] = term.parts
    has_target = gap.form == "minus" and not _mentions(gap.parts[1], index)
    return formula("limit", index, *(gap.parts if has_target else (gap, ZERO)))


@cache
def _mentions(whole: Formula, part: Formula) -> bool:
    """What was cut short may mention anything."""
    is_it = whole is part or whole.word == "…"
    return is_it or any(_mentions(each, part) for each in whole.parts)


def _ascending(part: Formula) -> tuple[Formula, str, Formula] | None:
    if part.form in ("<", "≤"):
        return part.parts[0], part.form, part.parts[1]
    return (part.parts[1], _MIRRORED[part.form], part.parts[0]) if part.form in (">", "≥") else None


def conjunction(*parts: Formula) -> Formula:
    """Two comparisons in a row that share their middle become a chain."""
    kept: list[Formula] = []
    for part in (each for one in parts for each in operands("and", one) if each is not TRUE):
        low, high = _ascending(kept[-1]) if kept else None, _ascending(part)
        if low and high and low[2] is high[0] and not _is_number(low[2]):
            kept[-1] = formula(low[1] + high[1], low[0], low[2], high[2])
        else:
            kept.append(part)
    return joined("and", kept or [TRUE])


def disjunction(*parts: Formula) -> Formula:
    return joined("or", [part for part in parts if part is not FALSE] or [FALSE])


def negation(part: Formula) -> Formula:
    if part.form in _OPPOSITE:
        return formula(_OPPOSITE[part.form], *part.parts)
    if part.form == "not":
        return part.parts[0]
    return {TRUE: FALSE, FALSE: TRUE}.get(part) or formula("not", part)


def plus(*terms: Formula) -> Formula:
    return reduce(_added, terms)


def minus(first: Formula, *terms: Formula) -> Formula:
    return plus(first, *(formula("negative", term) for term in terms))


def _added(total: Formula, term: Formula) -> Formula:
    """Whole numbers at the end are added up, so that i + 1 − 1 is i."""
    if total is ZERO:
        return term
    sign, size = (-1, term.parts[0]) if term.form == "negative" else (1, term)
    if _is_whole(size) and total.form in ("plus", "minus") and _is_whole(total.parts[1]):
        before = int(total.parts[1].word) * (1 if total.form == "plus" else -1)
        return _added(total.parts[0], numeral(before + sign * int(size.word)))
    return total if size is ZERO else formula("plus" if sign > 0 else "minus", total, size)


def _is_whole(part: Formula) -> bool:
    return part.form == "numeral" and part.word.isdigit()


def span(low: Formula, index: Formula, high: Formula) -> Formula:
    """low ≤ index < high, for integers."""
    if high.form == "plus" and high.parts[1] is ONE:
        return formula("≤≤", low, index, high.parts[0])
    return formula("≤<", low, index, high)


def times(*parts: Formula) -> Formula:
    """A power with a written exponent reaches the solver as 1·x·x, and x/2 as x·(1/2)."""
    *others, last = parts
    if others and last.form == "over" and last.parts[0] is ONE and _is_number(last):
        return formula("over", times(*others), last.parts[1])
    factors = [each for part in parts for each in operands("times", part) if each is not ONE]
    powers = []
    for base, alike in groupby(map(_as_power, factors), key=lambda power: power[0]):
        exponent = sum(each for _, each in alike)
        powers.append(base if exponent == 1 else formula("power", base, numeral(exponent)))
    return joined("times", powers or [ONE])


def _as_power(factor: Formula) -> tuple[Formula, int]:
    if factor.form == "power" and _is_whole(factor.parts[1]):
        return factor.parts[0], int(factor.parts[1].word)
    return factor, 1


def choice(test: Formula, then: Formula, otherwise: Formula) -> Formula:
    if test.form == "≤<" and (found := _looked_up(test, then)):
        if otherwise in (ZERO, UNDEFINED):
            return found
        if found.form == "entry" and test.parts[1] is found.parts[1]:
            return call(name("entry"), *found.parts, otherwise)
    if then.parts[:1] == (COLUMNS,) and otherwise in (ZERO, UNDEFINED):
        matrix = then.parts[1]
        if test is formula(">", call(LEN, matrix), ZERO):
            return call(LEN, formula("entry", matrix, ZERO))
    if UNDEFINED in (then, otherwise):
        return otherwise if then is UNDEFINED else then
    if then is ZERO and otherwise.form == "over" and test is formula("=", otherwise.parts[1], ZERO):
        return otherwise
    if otherwise is TRUE:
        return formula("implies", test, then)
    if (then, otherwise) == (ONE, ZERO):
        return formula("indicator", test)
    if test is formula("≥", then, ZERO) and otherwise is formula("negative", then):
        return then if then.form == "abs" else formula("abs", then)
    if (order := _ascending(test)) and {order[0], order[2]} == {then, otherwise}:
        return call(name("min" if then is order[0] else "max"), then, otherwise)
    return formula("if", test, then, otherwise)


def _looked_up(guard: Formula, value: Formula) -> Formula | None:
    """The value, if the guard only says that its index is within its vector or matrix."""
    low, index, high = guard.parts
    if low is not ZERO or len(value.parts) != 2:
        return None
    whole, place = value.parts
    if value is call(COLUMNS, place) and high is call(LEN, place):
        return call(LEN, formula("entry", place, index))
    if value.form != "entry":
        return None
    ranges = [(place, call(LEN, whole))]
    if whole.form == "entry":
        matrix, row = whole.parts
        ranges += [(place, call(COLUMNS, matrix)), (row, call(LEN, matrix))]
    return value if (index, high) in ranges else None
