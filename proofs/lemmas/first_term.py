"""A sum with one term that matters."""

from learnlaws.proofs.kernel import Int, Proof, Series, Smt, Statement, claim, given, without
from learnlaws.spec.logic import for_all, total


@claim("lemmas/sum-of-its-first-term", "A sum whose later terms are all 0 is its first term.")
def sum_of_its_first_term(n: Int, f: Series) -> Statement:
    rest_vanish = for_all(1, n, lambda i: f(i) == 0)
    return given(not_empty=n >= 1, rest_vanish=rest_vanish).then(total(0, n, f) == f(0))


@Smt(without("rest_vanish"), decreasing=lambda n: n, unfoldings=2).proves(sum_of_its_first_term)
def _(by: Proof, n: Int) -> None:
    by.induction(n=n - 1)
