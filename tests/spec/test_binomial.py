from itertools import combinations, product

from learnlaws.spec import binomial as module
from learnlaws.spec.binomial import binomial, pascals_rule

CASES = list(product(range(-1, 6), range(-2, 8)))


def subsets(n, j):
    return len(list(combinations(range(n), j))) if min(n, j) >= 0 else 0


def test_it_counts_subsets_and_meets_its_law():
    for n, j in CASES:
        assert binomial(n, j) == subsets(n, j)
        assert pascals_rule(n, j)


def test_the_law_allows_no_other_value(monkeypatch):
    for case in CASES:
        monkeypatch.setattr(module, "binomial", lambda *at, case=case: subsets(*at) + (at == case))
        assert not pascals_rule(*case)


def test_the_law_wants_0_outside_the_triangle_even_where_the_recursion_holds(monkeypatch):
    monkeypatch.setattr(module, "binomial", lambda n, j: 2**n)
    assert [j for j in range(-2, 6) if pascals_rule(3, j)] == [1, 2, 3]
