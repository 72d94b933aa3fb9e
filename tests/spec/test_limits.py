"""The definitions of limits, read in a small world where the quantifiers can be run."""

from fractions import Fraction as F

import pytest

from learnlaws.spec import limits
from learnlaws.spec.limits import eventually, tends_to, tends_to_infinity

REALS = (-1, 0, F(1, 4), 2, 9)


@pytest.fixture(autouse=True)
def _small_world(monkeypatch):
    """A start is found below 20, and "from there on" means up to 40."""

    def over(quantifier, end):
        return lambda low, high, body: quantifier(map(body, range(low, high or end)))

    monkeypatch.setattr(limits, "exists", over(any, 20))
    monkeypatch.setattr(limits, "for_all", over(all, 40))
    monkeypatch.setattr(limits, "for_all_reals", lambda body: all(map(body, REALS)))


def test_eventually_ignores_any_beginning_but_no_relapse():
    assert eventually(lambda n: n > 10)
    assert not eventually(lambda n: n < 10)
    assert not eventually(lambda n: n % 2 == 0)


def test_a_sequence_tends_to_its_limit_and_to_nothing_near_it():
    candidates = (-3, F(5, 2), 3, F(7, 2))
    assert [limit for limit in candidates if tends_to(lambda n: 3 + F(1, n), limit)] == [3]
    assert not tends_to(lambda n: (-1) ** n, 1)


def test_a_sequence_tends_to_infinity_only_if_it_stays_past_every_level():
    assert tends_to_infinity(lambda n: n - 5)
    assert not tends_to_infinity(lambda n: min(n, 5))
    assert not tends_to_infinity(lambda n: n * (n % 2))
