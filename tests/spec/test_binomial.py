from itertools import combinations, product

from learnlaws.spec.binomial import binomial

CASES = list(product(range(-1, 6), range(-2, 8)))


def subsets(n, j):
    return len(list(combinations(range(n), j))) if min(n, j) >= 0 else 0


def test_it_counts_subsets():
    for n, j in CASES:
        assert binomial(n, j) == subsets(n, j)
