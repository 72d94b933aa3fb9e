"""From the solver's terms to formulas in the author's names."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import chain, count

import z3

from learnlaws.proofs.kernel.sorts import Matrices, Sort, Vectors
from learnlaws.proofs.kernel.statements import Proposition, declared_sorts
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.proofs.kernel.symbolic import symbols
from learnlaws.proofs.kernel.symbolic.symbols import Shape, children_of, operator_of
from learnlaws.proofs.kernel.symbolic.terms import UNDEFINED, Expression
from learnlaws.proofs.printing import idioms
from learnlaws.proofs.printing.idioms import ONE, ZERO, call, name
from learnlaws.proofs.printing.notation import GREEK, Formula, atom, formula, joined

MOST_NODES, DEEPEST = 20_000, 100
"""Past either, the rest of a term is left out."""

_OPERATORS: dict[int, Callable[..., Formula]] = {
    z3.Z3_OP_TRUE: lambda: idioms.TRUE,
    z3.Z3_OP_FALSE: lambda: idioms.FALSE,
    z3.Z3_OP_OR: idioms.disjunction,
    z3.Z3_OP_NOT: idioms.negation,
    z3.Z3_OP_IMPLIES: partial(formula, "implies"),
    z3.Z3_OP_EQ: partial(idioms.relation, "="),
    z3.Z3_OP_LT: partial(idioms.relation, "<"),
    z3.Z3_OP_LE: partial(idioms.relation, "≤"),
    z3.Z3_OP_GT: partial(idioms.relation, ">"),
    z3.Z3_OP_GE: partial(idioms.relation, "≥"),
    z3.Z3_OP_ADD: idioms.plus,
    z3.Z3_OP_SUB: idioms.minus,
    z3.Z3_OP_UMINUS: partial(formula, "negative"),
    z3.Z3_OP_MUL: idioms.times,
    z3.Z3_OP_DIV: partial(formula, "over"),
    z3.Z3_OP_POWER: partial(formula, "power"),
    z3.Z3_OP_TO_INT: partial(formula, "floor"),
    z3.Z3_OP_TO_REAL: lambda number: number,
}
_INDICES, _REALS, _MARGINS, _OUTCOMES, _RUNNING = "ijklhr", "tsuv", "εδ", "ωξζ", "acuv"
_ENDLESS = {"all": f"n{_INDICES}", "some": "NM"}
BOUND = "shown!"
_SIDES = {"size": idioms.LEN, "rows": idioms.LEN, "columns": idioms.COLUMNS}


def translate(terms: Sequence[Expression], said: Proposition | None = None) -> list[Formula]:
    """The terms as formulas. No variable that they bind is named like one that is free in any."""
    return list(map(Translation(terms, declared_sorts(said) if said else {}, {}), terms))


class Translation:
    """Called on a part of the terms, it gives its formula. `words` rename some variables."""

    def __init__(
        self, terms: Sequence[Expression], sorts: Mapping[str, Sort], words: Mapping[str, str]
    ) -> None:
        self._sorts, self._words = sorts, words
        free = free_symbols(terms)
        self._vectors = {
            stem for stem, _, side in (s.rpartition(".") for s in free) if side in _SIDES
        } | {f"{word}_" for word, sort in sorts.items() if isinstance(sort, Vectors | Matrices)}
        names = {*sorts, *words.values(), *(self._word(each).partition(".")[0] for each in free)}
        self._taken = names | {GREEK[word] for word in names if word in GREEK}
        self._bound: list[str] = []
        self._ranges: list[Formula] = []
        self._depth = 0
        # Each node is kept beside its formula, since z3 reuses the id of a node that is freed.
        self._done: dict[tuple[object, ...], tuple[Expression, Formula]] = {}

    def __call__(self, node: Expression) -> Formula:
        if (key := (node.get_id(), *self._bound, *self._ranges)) not in self._done:
            if len(self._done) > MOST_NODES or self._depth > DEEPEST:
                return Formula("name", word="…")  # a new one, which no idiom takes for another
            self._depth += 1
            self._done[key] = node, self._translated(node)
            self._depth -= 1
        return self._done[key][1]

    def _translated(self, node: Expression) -> Formula:
        kind, children = operator_of(node), children_of(node)
        if kind is None:
            return self._quantified(node, "all" if node.is_forall() else "some", negated=False)
        if kind == z3.Z3_OP_ANUM:
            return _fraction(*Fraction(node.as_string()).as_integer_ratio())
        if kind == z3.Z3_OP_AGNUM:
            return atom("numeral", node.as_decimal(6).replace("?", "…"))
        if kind == z3.Z3_OP_UNINTERPRETED:
            return self._symbol(node, children)
        if kind == z3.Z3_OP_NOT and z3.is_quantifier(inside := children[0]) and inside.is_forall():
            return self._quantified(inside, "some", negated=True)
        if implication := _implication(node):
            return _implies(*map(self, implication))
        if kind == z3.Z3_OP_EQ and z3.is_bool(children[0]):
            return formula("iff", *map(self, children))
        if kind == z3.Z3_OP_ITE:
            is_known = self(children[0]) in self._ranges
            return self(children[1]) if is_known else self._choice(*map(self, children))
        if kind == z3.Z3_OP_AND:
            return idioms.conjunction(*(c for c in map(self, children) if c not in self._ranges))
        operator = _OPERATORS.get(kind) or partial(call, name(node.decl().name()))
        return operator(*map(self, children))

    def _choice(self, test: Formula, then: Formula, otherwise: Formula) -> Formula:
        return idioms.choice(test, then, otherwise)

    def _letter(self, letters: str) -> str:
        """The first that is not in use."""
        words = chain(letters, (f"{letters[0]}{number}" for number in count(1)))
        return next(word for word in words if word not in self._taken and word not in self._bound)

    @contextmanager
    def _variable(self, letters: str, sort: z3.SortRef) -> Iterator[Expression]:
        self._bound.append(word := self._letter(letters))
        ranges = len(self._ranges)
        yield z3.Const(BOUND + word, sort)
        del self._bound[-1], self._ranges[ranges:]

    def _quantified(self, node: Expression, form: str, *, negated: bool) -> Formula:
        """`negated` is for the `not all not` that `exists` builds."""
        sort = node.var_sort(0)
        is_integer = sort == z3.IntSort()
        with self._variable(_letters_for(node, form), sort) as variable:
            body = z3.substitute_vars(node.body(), variable)
            domain = formula("in", self(variable), name("ℤ" if is_integer else "ℝ"))
            implication = _implication(body) if node.is_forall() else None
            if implication and (guard := idioms.bound_on(self(variable), self(implication[0]))):
                body, domain = implication[1], guard if is_integer else formula("real", guard)
                # Below a real x + 1 is not the same as up to x.
                if is_integer and guard.form == "≤<" and _ends_at_an_integer(implication[0]):
                    domain = self._range(guard.parts[0], variable, guard.parts[2])
            if negated:
                body = body.arg(0) if z3.is_not(body) else z3.Not(body)
            return idioms.quantified(form, domain, self(body))

    def _symbol(self, node: Expression, arguments: list[Expression]) -> Formula:
        symbol, meaning = node.decl().name(), symbols.meaning_of(node)
        if isinstance(meaning, symbols.Fold):
            return self._fold(meaning.step, *arguments)
        if isinstance(meaning, symbols.Mean):
            with self._variable(_OUTCOMES, z3.RealSort()) as outcome:
                body = self(meaning.of.at([outcome], arguments))
                return formula("mean", name(self._word(meaning.expectation)), self(outcome), body)
        if isinstance(meaning, symbols.Application):
            parts = [self._argument(*each) for each in meaning.regrouped(arguments)]
        else:
            parts = list(map(self, arguments))
        if meaning is not None:
            stem = _stem(symbol)
            is_a_form = stem in ("power", "sqrt") and not isinstance(meaning, symbols.Application)
            return formula(stem, *parts) if is_a_form else call(name(stem), *parts)
        if symbol.startswith(UNDEFINED):
            return idioms.UNDEFINED
        if symbol in self._vectors:
            return joined("entry", [name(self._word(symbol)), *parts])
        vector, _, side = symbol.rpartition(".")
        if side in _SIDES:
            return call(_SIDES[side], name(self._word(vector)))
        return call(name(self._word(symbol)), *parts)

    def _word(self, symbol: str) -> str:
        """The author's name for a variable, or for a field of one."""
        if "!" in symbol:
            return symbol.removeprefix(BOUND).replace("!", "")
        head, *fields = symbol.split(".")
        words = [head.removesuffix("_")]
        sort = self._sorts.get(words[0])
        for field in fields:
            if isinstance(sort, Structure) and field.isdigit():
                field, sort = sort.kind._fields[int(field)], sort.fields[int(field)]
            words.append(field)
        return self._words.get(dotted := ".".join(words), dotted)

    def _range(self, low: Formula, index: Expression, high: Formula) -> Formula:
        """Within it, a guard that only repeats the range is left out."""
        self._ranges.append(formula("≤<", low, self(index), high))
        return idioms.span(low, self(index), high)

    def _fold(
        self, step: Shape, low: Expression, high: Expression, start: Expression, *rest: Expression
    ) -> Formula:
        ends, first = (self(low), self(high)), self(start)
        running, sides = step.bound[0], children_of(step.body)
        is_plain = (
            (z3.is_add(step.body) or z3.is_mul(step.body))
            and sides[0].eq(running)
            and z3.substitute(sides[1], (running, start)).eq(sides[1])
        )
        with self._variable(_INDICES, z3.IntSort()) as index:
            over = self._range(ends[0], index, ends[1])
            if is_plain:
                body = self(step.at([running, index], rest).arg(1))
                if z3.is_mul(step.body):
                    return idioms.times(first, formula("product", over, body))
                if body.form == "indicator":
                    return idioms.plus(first, formula("count", over, *body.parts))
                return idioms.plus(first, formula("sum", over, body))
            with self._variable(_RUNNING, running.sort()) as so_far:
                body = self(step.at([so_far, index], rest))
                return formula("fold", self(so_far), first, body, over)

    def _argument(
        self, number: Expression | None, shape: Shape | None, parameters: list[Expression]
    ) -> Formula:
        """A number, a function or a vector. One that only repeats a variable is that variable."""
        if shape is None:
            return self(number)
        size = None if number is None else self(number)
        with self._variable(_INDICES, z3.IntSort()) as index:
            over = self(index) if size is None else self._range(ZERO, index, size)
            body = self(shape.at([index], parameters))
            whole = body.parts[0] if body.parts[1:] == (self(index),) else None
        if whole and whole.form == "name":
            if size is None and body.form == "call" and whole is not idioms.LEN:
                return whole
            if body.form == "entry" and size is call(idioms.LEN, whole):
                return whole
        return formula("function" if size is None else "vector", over, body)


def _fraction(numerator: int, denominator: int) -> Formula:
    if numerator < 0:
        return formula("negative", _fraction(-numerator, denominator))
    above, below = idioms.numeral(numerator), idioms.numeral(denominator)
    return above if below is ONE else formula("over", above, below)


def _implication(node: Expression) -> tuple[Expression, Expression] | None:
    """The two sides of what `implies` builds."""
    if operator_of(node) == z3.Z3_OP_OR and node.num_args() == 2 and z3.is_not(node.arg(0)):
        return node.arg(0).arg(0), node.arg(1)
    return None


def _ends_at_an_integer(guard: Expression) -> bool:
    return bool(z3.is_int(symbols.conjuncts(guard)[-1].arg(0)))


def _implies(premise: Formula, conclusion: Formula) -> Formula:
    return conclusion if premise is idioms.TRUE else formula("implies", premise, conclusion)


def _letters_for(quantifier: Expression, form: str) -> str:
    """An integer with no upper end is an n, and a real that is only asked to be positive an ε."""
    implication = _implication(quantifier.body())
    if quantifier.var_sort(0) == z3.IntSort():
        is_endless = implication is not None and not z3.is_and(implication[0])
        return _ENDLESS[form] if is_endless else _INDICES
    guard = z3.simplify(implication[0]) if implication else None
    is_margin = guard is not None and guard.eq(z3.simplify(z3.Var(0, z3.RealSort()) > 0))
    return _MARGINS if is_margin else _REALS


def free_symbols(terms: Iterable[Expression]) -> set[str]:
    """The names of the unknowns."""
    return {symbol for symbol, meaning in _symbols(terms) if meaning is None}


def quantities(terms: Iterable[Expression]) -> set[str]:
    """What the named quantities are called."""
    return {_stem(s) for s, meaning in _symbols(terms) if isinstance(meaning, symbols.Application)}


def _stem(symbol: str) -> str:
    return re.sub(r"\W", "_", symbol.partition("!")[0])


def _symbols(terms: Iterable[Expression]) -> Iterator[tuple[str, symbols.Meaning | None]]:
    """Those inside sums and the like too."""
    seen, pending = set(), list(terms)
    while pending:
        if (node := pending.pop()).ast.value not in seen:
            seen.add(node.ast.value)
            pending += children_of(node)
            if operator_of(node) == z3.Z3_OP_UNINTERPRETED:
                meaning = symbols.meaning_of(node)
                pending += [shape.body for shape in _shapes(meaning)]
                yield node.decl().name(), meaning


def _shapes(meaning: symbols.Meaning | None) -> list[Shape]:
    if isinstance(meaning, symbols.Application):
        return [shape for _, shape in meaning.layout if shape]
    return [part for part in meaning or () if isinstance(part, Shape)]
