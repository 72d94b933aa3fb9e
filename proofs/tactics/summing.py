"""A linear relation among sums, from the same relation among their terms."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import z3

from learnlaws.proofs.kernel.derivation import Range, Rules
from learnlaws.proofs.kernel.symbolic.symbols import Fold, children_of, meaning_of, with_children
from learnlaws.proofs.kernel.symbolic.terms import Expression, Term, expression
from learnlaws.spec.logic import Value, all_of

_RELATIONS = (z3.Z3_OP_EQ, z3.Z3_OP_LE, z3.Z3_OP_GE)
_ADDITIVE = (*_RELATIONS, z3.Z3_OP_ADD, z3.Z3_OP_SUB, z3.Z3_OP_UMINUS, z3.Z3_OP_TO_REAL)


def _is_sum(node: Expression) -> bool:
    if not isinstance(fold := meaning_of(node), Fold):
        return False
    return bool(z3.is_add(fold.step.body) and fold.step.body.arg(0).eq(fold.step.bound[0]))


def _replaced(node: Expression, new: Callable[[Expression], Expression]) -> Expression:
    """With each sum replaced. A factor before the last sum in a product is a coefficient."""
    if _is_sum(node):
        return new(node)
    parts = list(children_of(node))
    if z3.is_mul(node):
        places = [place for place, part in enumerate(parts) if sums_in(part)][-1:]
    else:
        is_additive = z3.is_app(node) and node.decl().kind() in _ADDITIVE
        places = list(range(len(parts))) if is_additive else []
    for place in places:
        parts[place] = _replaced(parts[place], new)
    return with_children(node, parts) if places else node


def sums_in(node: Expression) -> list[Expression]:
    found: list[Expression] = []
    _replaced(node, lambda each: found.append(each) or each)  # type: ignore[func-returns-value]
    return found


def _outside_sums(node: Expression) -> list[Expression]:
    """The parts of a linear relation that hold no sum, other than 0."""
    if not sums_in(node):
        return [] if z3.is_true(z3.simplify(node == 0)) else [node]
    is_additive = not _is_sum(node) and node.decl().kind() in _ADDITIVE
    return [part for child in children_of(node) if is_additive for part in _outside_sums(child)]


def _term(total: Expression, i: Value) -> Expression:
    fold, (_, _, start, *arguments) = meaning_of(total), children_of(total)
    assert isinstance(fold, Fold)
    return fold.step.at([start, expression(i)], arguments).arg(1)


def _cut(total: Expression, end: Value) -> Expression:
    low, _, *rest = children_of(total)
    return with_children(total, [low, expression(end), *rest])


def _holds(node: Expression, part: Expression) -> bool:
    return any(child.eq(part) or _holds(child, part) for child in children_of(node))


@contextmanager
def term_by_term(rules: Rules, goal: Term, have: Callable[[Value], object]) -> Iterator[Value]:
    """The block shows the goal with each sum's term in place of the sum. Induction adds them up."""
    if not (sums := sums_in(goal.expression)):
        raise TypeError("term by term needs an equation or a weak inequality between sums")
    low, high = map(Term, children_of(sums[0])[:2])
    if loose := _outside_sums(goal.expression):
        raise TypeError(f"term by term needs each part to be a sum, and {Term(loose[0])} is not")

    def of_terms(i: Value) -> Value:
        return Term(_replaced(goal.expression, lambda each: _term(each, i)))

    def up_to(end: Value) -> Value:
        return Term(_replaced(goal.expression, lambda each: _cut(each, end)))

    def empty(end: Value) -> list[Value]:
        return [Term(_cut(each, end)) == 0 for each in sums]

    with rules.supposing(True, goal):
        with rules.fixing(Range(low, high), of_terms) as i:
            yield i
            have(rules.goal)
        with rules.fixing(ends := Range(low, high + 1), up_to, inductive=True) as end:
            with rules.supposing(end == low, rules.goal):
                rules.have_since(rules.goal, empty(end), ())
            with rules.supposing(end > low, rules.goal):
                rules.take(Range(low, high), of_terms, last := end - 1)
                terms = [Term(_term(each, last)) for each in sums]
                opaque = [
                    t for t in terms if not any(_holds(t.expression, u.expression) for u in terms)
                ]
                steps = (
                    Term(_cut(each, end)) == Term(_cut(each, last)) + term
                    for each, term in zip(sums, terms, strict=True)
                )
                rules.have_since(rules.goal, [up_to(last), of_terms(last), all_of(*steps)], opaque)
        rules.take(ends, up_to, high)
        with rules.supposing(high < low, up_to(high)):
            rules.have_since(rules.goal, empty(high), ())
    rules.have(goal)
