"""Small statements and short cuts that the kernel's tests share."""

import z3

from learnlaws.proofs.kernel import Claim, Enumeration, Int, Smt, Verdict, given
from learnlaws.proofs.kernel.judging import judge_all, outcome_of
from learnlaws.proofs.kernel.sorts import INTEGER, REAL
from learnlaws.proofs.kernel.symbolic.terms import Term
from learnlaws.proofs.tactics.automatic import examine
from learnlaws.spec.logic import total

SMALL = Enumeration(lambda most: ({"n": n} for n in range(most)), over="n below {}", up_to=5)


def above_one(n: Int):
    return given(large=n > 1).then(n * n > n)


def odd_numbers(n: Int, *, first=1):
    return given(a_count=n >= 0).then(total(0, n, lambda i: 2 * i + first) == n * n)


def false_squares(n: Int):
    return given(positive=n > 0).then(n * n > n)


N, M, X, Y = (
    sort.variable(name) for name, sort in zip("nmxy", (INTEGER, INTEGER, REAL, REAL), strict=True)
)


def numbers(first, up_to=10):
    return Enumeration(lambda end: ({"n": n} for n in range(first, end)), over="n", up_to=up_to)


def claimed(statement, *evidence, **details):
    return Claim("test", "A claim.", statement, evidence=evidence, **details)


def judged_as_it_stands(claim):
    """By its own evidence, with no search to follow a proof that fails."""

    def examined(each):
        return [outcome_of(e, each) for e in each.evidence] if each is claim else examine(each)

    return judge_all([claim], lambda claims: list(map(examined, claims)))[claim]


def derivation_of(claim):
    """The outcome of its proof alone."""
    [proof] = [each for each in claim.evidence if each.method == "smt"] or [Smt()]
    return outcome_of(proof, claim)


def judged(statement, *evidence, **details):
    return judged_as_it_stands(claimed(statement, *evidence, **details))


def examined(statement, evidence, *, thorough=False, **details):
    return evidence.examine(claimed(statement, **details), thorough)


def assert_rejected(judgement, complaint):
    assert judgement.verdict is Verdict.OPEN
    assert complaint in " ".join(judgement.errors)


def assert_unproved(judgement, complaint="does not follow"):
    assert judgement.verdict is Verdict.OPEN
    assert complaint in " ".join(judgement.missing)


def is_valid(formula, *facts):
    """Ask z3 directly, so that the kernel is not the judge of its own terms."""
    solver = z3.SimpleSolver()
    solver.set(rlimit=200_000)
    solver.add(*map(unwrapped, facts), z3.Not(unwrapped(formula)))
    return solver.check() == z3.unsat


def unwrapped(value):
    return value.expression if isinstance(value, Term) else value


def is_same(first, second):
    """Whether two terms are built alike."""
    return unwrapped(first).eq(unwrapped(second))
