"""A claim's formal statement, printed from the terms that a solver is given."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from inspect import signature
from itertools import chain, count
from typing import NamedTuple

import z3

from learnlaws.proofs.kernel import Claim
from learnlaws.proofs.kernel.agreement import Formulas
from learnlaws.proofs.kernel.sorts import NATURAL, Map, Matrices, Number, Sort, Vectors
from learnlaws.proofs.kernel.statements import arbitrary, declared_sorts, on_terms
from learnlaws.proofs.kernel.structures import Structure
from learnlaws.proofs.kernel.symbolic import symbols
from learnlaws.proofs.kernel.symbolic.terms import Expression
from learnlaws.proofs.printing import helpers, idioms
from learnlaws.proofs.printing.helpers import Helper
from learnlaws.proofs.printing.idioms import ZERO, call, name
from learnlaws.proofs.printing.notation import GREEK, Formula, formula, joined, operands
from learnlaws.proofs.printing.translation import BOUND, Translation, free_symbols, quantities
from learnlaws.spec.definitions import Characterised, Recursive
from learnlaws.spec.undefined import zero_outside

SHORTEST_NAMED = 16
"""In symbols. A helper with a shorter body is written out."""

LONGEST_SHARED = 16
"""In symbols. A longer conjunction gets a line for each part."""

_BY_NAME = "Only a name to the solver, which assumes of it just what the proof cites."
_BY_DEFAULT = "A default, as the solver has it."
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Line(NamedTuple):
    """The `role` is "if", "then" or "where". The `note` is a hypothesis's name, or a docstring."""

    role: str
    formula: Formula
    note: str = ""


class Formal(NamedTuple):
    variables: dict[str, list[Formula]]
    """Those of each sort."""
    lines: list[Line]


def formal(claim: Claim, letters: Mapping[str, str] | None = None) -> Formal | None:
    """None if it has no statement, or one that runs only on numbers, which no solver sees.

    `letters` are a paper's symbols for some of the variables.
    """
    if (said := claim.statement) is None:
        return None
    try:
        with on_terms(), zero_outside(False), helpers.recorded() as called:
            terms = Formulas.of(said, arbitrary(said))
    except Exception:  # it has no sorts, or it loops or branches on its values
        return None
    sorts = declared_sorts(said)
    if not sorts and z3.is_const(terms.conclusion):  # Python has already computed the answer
        return None
    leaves = dict(_leaves(sorts))
    words = _words(leaves, letters or {})
    lines = (first := _Naming(terms, words, called)).lines()
    if needless := first.needless(lines):
        lines = _Naming(terms, words, called, needless).lines()
    variables = defaultdict(list)
    for leaf, sort in leaves.items():
        variables[_in_words(sort)].append(name(words[leaf]))
    return Formal(dict(variables), lines)


def _leaves(sorts: Mapping[str, Sort]) -> Iterator[tuple[str, Sort]]:
    """The variables, with its fields in place of each structure."""
    for word, sort in sorts.items():
        if isinstance(sort, Structure):
            fields = (f"{word}.{field}" for field in sort.kind._fields)
            yield from _leaves(dict(zip(fields, sort.fields, strict=True)))
        else:
            yield word, sort


def _words(leaves: Mapping[str, Sort], letters: Mapping[str, str]) -> dict[str, str]:
    """Each variable's shortest name, unless two would share it."""

    def short(leaf: str) -> str:
        word = leaf.rpartition(".")[2]
        is_letter = re.fullmatch(r"[^\W\d_]\d*′*", letters.get(word, ""))
        if is_letter and isinstance(leaves[leaf], Number):
            return letters[word]
        return GREEK.get(word.rstrip("_"), re.sub(r"^(\w)_(\d+)$", r"\1\2", word))

    uses = Counter(word for leaf in leaves for word in {leaf, short(leaf)})
    words = {leaf: short(leaf) if uses[short(leaf)] == 1 else leaf for leaf in leaves}
    return {leaf: f"{word}′" if word in idioms.RESERVED else word for leaf, word in words.items()}


def _in_words(sort: Sort) -> str:
    if isinstance(sort, Number):
        return "integer" if sort.integer else "real"
    if isinstance(sort, Vectors):
        return f"{_in_words(sort.of)} vector"
    if isinstance(sort, Matrices):
        return "real matrix"
    if isinstance(sort, Map):
        *domain, to = ("ℤ" if each.integer else "ℝ" for each in (*sort.domain, sort.to))
        return f"function {' × '.join(domain)} → {to}"
    return "integer ≥ 0" if sort is NATURAL else type(sort).__name__.strip("_s").lower()


def _names(whole: Formula) -> Iterator[Formula]:
    if whole.form == "name":
        yield whole
    for part in whole.parts:
        yield from _names(part)


class _Naming(Translation):
    """Calls a long part by the name of the helper that built it, and defines the name below."""

    def __init__(
        self,
        terms: Formulas,
        words: Mapping[str, str],
        called: Sequence[Helper],
        written_out: Iterable[int] = (),
    ) -> None:
        sorts, wholes = declared_sorts(terms.said), [*terms.hypotheses.values(), terms.conclusion]
        super().__init__(wholes, sorts, words)
        self._terms = terms
        self._not_for_helpers = self._taken | idioms.RESERVED | quantities(wholes)
        self._numbers = {words[w] for w, sort in _leaves(sorts) if isinstance(sort, Number)}
        self._taken |= {helper.name for helper in called}
        self._glossary: dict[Formula, Line] = {}
        self._zeros: set[str] = set()
        # A helper is known by the address of its pattern, and is looked up by the pattern's head.
        self._names: dict[int, Formula | None] = dict.fromkeys(written_out)
        self._helpers: dict[object, dict[int, Helper]] = defaultdict(dict)
        for helper in called:
            if symbols.children_of(pattern := helper.pattern):
                self._helpers[helpers.head(pattern)].setdefault(pattern.ast.value, helper)

    def lines(self) -> list[Line]:
        wholes = [("if", label, each) for label, each in self._terms.hypotheses.items()]
        lines = [
            Line(role, part, "" if place else label.replace("_", " "))
            for role, label, whole in [*wholes, ("then", "", self._terms.conclusion)]
            for place, part in enumerate(self._spelled_out(whole))
        ]
        unexplained = dict(self._glossary)
        for line in lines:  # which grows, until each name in it is explained
            lines += filter(None, (unexplained.pop(each, None) for each in _names(line.formula)))
        if bare := [line.formula for line in lines if line.note == _BY_NAME]:
            lines = [line for line in lines if line.note != _BY_NAME]
            lines.append(Line("where", joined("list", bare), _BY_NAME))
        return [*lines, *self._defaults()]

    def _defaults(self) -> Iterator[Line]:
        number, index, vector = (name(self._letter(each)) for each in ("tsu", "ijk", "vwz"))
        if "over" in self._zeros:
            is_zero = formula("=", formula("over", number, ZERO), ZERO)
            yield Line("where", is_zero, _BY_DEFAULT)
        if "entry" in self._zeros:
            off = formula("not", formula("≤<", ZERO, index, call(idioms.LEN, vector)))
            is_zero = formula("=", formula("entry", vector, index), ZERO)
            yield Line("where", formula("implies", off, is_zero), _BY_DEFAULT)

    def needless(self, lines: Sequence[Line]) -> list[int]:
        """The helpers that have no docstring, and are named only once besides where defined."""
        uses = Counter(each for line in lines for each in _names(line.formula))
        named = ((key, short) for key, short in self._names.items() if short)
        return [key for key, short in named if uses[short] == 2 and not self._glossary[short].note]

    def _spelled_out(self, condition: Expression) -> list[Formula]:
        """Its conjuncts, none of them hidden behind a name. Short ones share a line."""
        whole = idioms.conjunction(*map(super()._translated, symbols.conjuncts(condition)))
        return operands("and", whole) if whole.size > LONGEST_SHARED else [whole]

    def _translated(self, node: Expression) -> Formula:
        for key, helper in self._helpers[helpers.head(node)].items():
            if (arguments := helper.arguments(node)) is not None:
                if key not in self._names:
                    self._names[key] = self._define(helper)
                if short := self._names[key]:
                    return call(short, *map(self, arguments))
                break
        return super()._translated(node)

    def _choice(self, test: Formula, then: Formula, otherwise: Formula) -> Formula:
        """Notes each kind of part that is written without its default of 0."""
        chosen = super()._choice(test, then, otherwise)
        if {then, otherwise} == {chosen, ZERO}:
            self._zeros.add(chosen.form)
        return chosen

    def _define(self, helper: Helper) -> Formula | None:
        # A parameter may hide a variable of the statement, if the body does not mention that one.
        blocked = self._taken - self._numbers | set(map(self._word, free_symbols([helper.pattern])))
        outside, self._bound, self._ranges = (self._bound, self._ranges), [], []
        for word, hole in helper.holes:
            word = self._words.get(word, GREEK.get(word, word))
            if not word or word in blocked or word in self._bound:
                word = self._letter("ijklh" if z3.is_int(hole) else "tsuvwz")
            self._bound.append(word)
        words, holes = list(self._bound), (hole for _, hole in helper.holes)
        pairs = [(h, z3.Const(BOUND + w, h.sort())) for w, h in zip(words, holes, strict=True)]
        body = super()._translated(z3.substitute(helper.pattern, *pairs))
        self._bound, self._ranges = outside
        if body.size < SHORTEST_NAMED:
            return None
        numbered = (helper.name + str(number).translate(_LOWERED) for number in count(2))
        spellings = (
            name(w) for w in chain([helper.name], numbered) if w not in self._not_for_helpers
        )
        short = next(each for each in spellings if each not in self._glossary)
        definition = formula("defined", call(short, *map(name, words)), body)
        self._glossary[short] = Line("where", definition, helper.note)
        return short

    def _symbol(self, node: Expression, arguments: list[Expression]) -> Formula:
        """A named quantity has no body for the solver, so it is explained in words."""
        whole, meaning = super()._symbol(node, arguments), symbols.meaning_of(node)
        if isinstance(meaning, symbols.Application):
            quantity = meaning.quantity
            assert isinstance(quantity, Recursive | Characterised)
            code = quantity.body if isinstance(quantity, Recursive) else quantity.compute
            parameters = (name(GREEK.get(each, each)) for each in signature(code).parameters)
            short, note = next(_names(whole)), helpers.summary(code.__doc__)
            self._glossary[short] = Line("where", call(short, *parameters), note or _BY_NAME)
        elif isinstance(meaning, symbols.Mean):
            if (short := whole.parts[0]).word not in self._words.values():
                self._glossary[short] = Line("where", short, _BY_NAME)
        elif meaning is None and re.fullmatch(r"\w*[^\W_]", symbol := node.decl().name()):
            self._glossary[name(symbol)] = Line("where", name(symbol), _BY_NAME)  # no variable
        return whole
