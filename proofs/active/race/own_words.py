"""Corollary 8.4 in its own words: T2 counts occasions of k′ ones among the last k labels."""

from collections import defaultdict
from fractions import Fraction

from learnlaws.proofs.active.race.recursion import HARMONIC, THIRD, is_the_papers
from learnlaws.proofs.kernel import Statement, Witness, claim, given
from learnlaws.spec.active.pool import majority
from learnlaws.spec.active.race import Race
from learnlaws.spec.enclosure import Enclosure
from learnlaws.spec.logic import Function

Position = tuple[int, tuple[int, ...]]
"""The occasions still to come, and the latest labels since the last one."""

HORIZON = 120


def draw_leads(eta: Fraction, p: Function, k: int, b: int, start: int, *, full: bool) -> Enclosure:
    """p^(1,b), between exact bounds: a race that outlasts the horizon may go either way.

    With `full`, an occasion needs k labels since the last one, and otherwise only k′ ones.
    """
    racing: dict[Position, Fraction] = {(b, ()): Fraction(1)}
    no_draw, led = Fraction(1), Fraction(0)
    for step in range(start + 1, start + HORIZON + 1):
        before, racing = racing, defaultdict(Fraction)
        for (left, labels), chance in before.items():
            for label, odds in ((0, 1 - eta), (1, eta)):
                window = (*labels, label)[-k:]
                if sum(window) < majority(k) or (full and len(window) < k):
                    racing[left, window] += chance * odds
                elif left > 1:
                    racing[left - 1, ()] += chance * odds
        led += no_draw * p(step) * sum(racing.values())
        no_draw *= 1 - p(step)
    return Enclosure(led, led + no_draw * sum(racing.values()))


@claim(
    "active/cor-8.4/own-words",
    "If T2 counts occasions of k′ ones among the last k labels, p^(1,2) ≤ q + (1 − q)·q.",
    reading="This is the first line at b = 2. The count starts over at i0 and after each "
    "occasion. The text does not say whether an occasion must then wait for k new labels, so the "
    "statement asks only that the line hold in one of the two cases.",
    evidence=[Witness(eta=THIRD, p=HARMONIC, k=3, start=50)],
    finding="false",
    repairs=["active/cor-8.4/line-1/repaired"],
)
def one_draw_renews_against_windows(eta: Fraction, p: Function, k: int, start: int) -> Statement:
    def sides(*, full: bool) -> tuple[Enclosure, Enclosure]:
        q, left = (draw_leads(eta, p, k, b, start, full=full) for b in (1, 2))
        return left, q + (1 - q) * q

    (left, right), (waiting_left, waiting_right) = sides(full=False), sides(full=True)
    return given(the_papers=is_the_papers(Race(eta, p, majority(k))), a_start=start >= 1).then(
        lambda: left <= right or waiting_left <= waiting_right,
        left=left,
        right=right,
        left_if_it_waits=waiting_left,
        right_if_it_waits=waiting_right,
    )
