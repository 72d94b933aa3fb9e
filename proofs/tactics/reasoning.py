"""What `by.have` tries, from the cheapest up, until the kernel accepts one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import z3

from learnlaws.proofs.kernel.derivation import NotProved, Range, Rules
from learnlaws.proofs.kernel.symbolic.symbols import (
    Fold,
    children_of,
    conjuncts,
    meaning_of,
    with_children,
)
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, condition, expression
from learnlaws.proofs.kernel.symbolic.theory import opened
from learnlaws.proofs.kernel.symbolic.unfolding import in_sight
from learnlaws.proofs.tactics.elementary import stages
from learnlaws.spec.logic import Function, Value, all_of


def have(rules: Rules, goal: Value, *, by_terms: bool = True) -> None:
    """If nothing proves the goal, the failure is that of asking z3 outright."""
    _first_of(_attempts(rules, Term(condition(goal)), by_terms))


def have_since(rules: Rules, goal: Value, since: Sequence[Value], opaque: Sequence[Value]) -> None:
    def attempts() -> Iterator[Callable[[], None]]:
        yield partial(rules.have_since, goal, since, opaque)
        for lemmas in stages(list(map(condition, (goal, *since))), 1):
            yield partial(rules.have_since, goal, since, opaque, lemmas)

    have(rules, all_of(*since))
    _first_of(attempts())


def _first_of(attempts: Iterator[Callable[[], None]]) -> None:
    try:
        next(attempts)()
    except NotProved:
        for attempt in attempts:
            with suppress(NotProved):
                return attempt()
        raise


def _attempts(rules: Rules, goal: Term, by_terms: bool) -> Iterator[Callable[[], None]]:
    yield partial(rules.have, goal)
    formula, depth = goal.expression, rules.record.unfoldings
    if len(conjuncts(formula)) > 1 or z3.is_quantifier(formula) or _is_implication(formula):
        yield partial(_taken_apart, rules, goal, by_terms)
        return
    facts = [part for fact in rules.facts for part in conjuncts(fact.formula)]
    near, everywhere = stages([formula], depth), stages([formula, *facts], depth)
    for lemmas in sorted({len(each): each for each in [*near, *everywhere]}.values(), key=len):
        yield partial(rules.have, goal, lemmas)
    if by_terms:
        yield from (partial(_term_by_term, rules, goal, *way) for way in _generalisations(formula))


def _is_implication(formula: Expression) -> bool:
    return bool(z3.is_or(formula) and formula.num_args() == 2 and z3.is_not(formula.arg(0)))


def _taken_apart(rules: Rules, goal: Term, by_terms: bool) -> None:
    formula = goal.expression
    with rules.supposing(True, goal):
        if z3.is_quantifier(formula):
            with rules.fixing(*quantifier_of(formula)):
                have(rules, rules.goal, by_terms=by_terms)
        elif _is_implication(formula):
            with rules.supposing(Term(formula.arg(0).arg(0)), Term(formula.arg(1))):
                have(rules, rules.goal, by_terms=by_terms)
        else:
            for part in conjuncts(formula):
                have(rules, Term(part), by_terms=by_terms)
    rules.have(goal)


def quantifier_of(formula: Expression) -> tuple[Range, Function]:
    """The range and the body that `for_all` was given."""
    # Not a fresh name: z3 carries its count of those into each question, and searches by it.
    variable = z3.Const("opened!", formula.var_sort(0))
    low, high, body = opened(formula, variable)

    def at(i: Value) -> Value:
        number = expression(i)
        number = z3.ToReal(number) if number.sort() != variable.sort() else number
        return Term(z3.substitute(body, (variable, number)))

    return Range(*(None if end is None else Term(end) for end in (low, high))), at


def _generalisations(formula: Expression) -> Iterator[tuple[Value, Value, Function]]:
    """The goal with its sums cut off at any point, and then with that end moved everywhere."""
    folds = in_sight(formula, (Fold,)).values()
    ranges = {(fold.arg(0).get_id(), fold.arg(1).get_id()): fold.children()[:2] for fold in folds}
    for low, high in list(ranges.values())[:2]:
        alone, outside = (partial(_cut, formula, high, also) for also in (False, True))
        probe = Term(z3.Int("end!"))
        for body in (
            [alone] if alone(probe).expression.eq(outside(probe).expression) else [alone, outside]
        ):
            yield Term(low), Term(high), body


def _cut(formula: Expression, high: Expression, outside: bool, i: Value) -> Value:
    def cut(node: Expression) -> Expression:
        if outside and node.eq(high):
            return expression(i)
        if z3.is_quantifier(node) or not (parts := children_of(node)):
            return node
        if not isinstance(meaning_of(node), Fold):
            return with_children(node, list(map(cut, parts)))
        end = expression(i) if parts[1].eq(high) else parts[1]
        return with_children(node, [parts[0], end, *parts[2:]])

    return Term(cut(formula))


def _term_by_term(rules: Rules, goal: Value, low: Value, high: Value, body: Function) -> None:
    """Induction on the number of terms: it shows sums linear, monotone and telescoping."""
    rules.record.unfoldings += 1  # the last term may hold a sum of its own
    try:
        with rules.supposing(True, goal):
            by_induction(rules, low, high, body)
            have(rules, goal, by_terms=False)
    finally:
        rules.record.unfoldings -= 1
    rules.have(goal)


def by_induction(rules: Rules, low: Value, high: Value, body: Function) -> None:
    ends = Range(low, high + 1)
    with rules.fixing(ends, body, inductive=True) as end:
        instantiate(rules, end - 1)
        for case in (end == low, end > low):
            with rules.supposing(case, rules.goal):
                have(rules, rules.goal, by_terms=False)
    rules.take(ends, body, high)


def instantiate(rules: Rules, index: Value) -> None:
    """Keep what each known `for_all` says of this integer, so that its terms are in sight."""
    known = [part for fact in rules.facts for part in conjuncts(fact.formula)]
    for formula in known:
        if z3.is_quantifier(formula) and formula.var_sort(0) == z3.IntSort():
            rules.take(*quantifier_of(formula), index)
