"""The lines of Corollaries 5.7 and 8.4 that are false as printed.

Each fails at η = 1/3 and p_i = 1/i, with a and b of 2 or more, so no convention for 0 is to blame.
"""

import operator
from collections.abc import Callable, Iterator
from functools import partial

from learnlaws.proofs.active.race.recursion import HARMONIC, THIRD, is_the_papers
from learnlaws.proofs.active.race.renewal import remainders, renewed
from learnlaws.proofs.kernel import Claim, Enumeration, Int, Real, Statement, Witness, claim, given
from learnlaws.spec.active.race import Race
from learnlaws.spec.logic import Value

PAPER = {"eta": THIRD, "p": HARMONIC}


def _races(dense: int, **sizes: int) -> Iterator[dict[str, Value]]:
    return ({**PAPER, **sizes, "start": start} for start in (*range(1, dense + 1), 128))


def earliest(up_to: int, **sizes: int) -> Enumeration:
    """The search for the earliest start. An enclosure is slow, so a late one needs `--thorough`."""
    fixed = ", ".join(f"{name} = {size}" for name, size in sizes.items())
    over = f"races with η = 1/3, p_i = 1/i, {fixed}, and i0 up to {{}} or at 128"
    return Enumeration(partial(_races, **sizes), over=over, up_to=up_to, thorough=100)


def _printed(
    race: Race,
    start: int,
    left: Value,
    right: Value,
    holds: Callable[[Value, Value], bool] = operator.le,
) -> Statement:
    return given(the_papers=is_the_papers(race), a_start=start >= 1).then(
        lambda: holds(left, right), left=left, right=right
    )


def _middle_of_line_one(race: Race, b: int, start: int) -> Value:
    q = race.lead(1, 1, start)
    return q + (1 - q) * race.lead(1, b - 1, start)


@claim(
    "active/cor-5.7/line-1/first",
    "p^(1,b) ≤ q + (1 − q)·p^(1,b−1), where q = p^(1,1).",
    reading="A draw that comes together with the first 1 is still ahead of the b-th. "
    "The line leaves those ties out.",
    evidence=[Witness(**PAPER, b=2, start=1), earliest(1, b=2)],
    finding="false",
    repairs=["active/cor-5.7/line-1/repaired"],
)
def one_draw_renews_without_ties(eta: Real, p: Value, b: Int, start: Int) -> Statement:
    race = Race(eta, p)
    return _printed(race, start, race.lead(1, b, start), _middle_of_line_one(race, b, start))


@claim(
    "active/cor-5.7/line-1/second",
    "q + (1 − q)·p^(1,b−1) ≤ b·q.",
    evidence=[Witness(**PAPER, b=3, start=15), earliest(15, b=3)],
    finding="false",
    repairs=["active/cor-5.7/line-1/repaired"],
)
def one_draw_is_below_b_leads(eta: Real, p: Value, b: Int, start: Int) -> Statement:
    race = Race(eta, p)
    return _printed(race, start, _middle_of_line_one(race, b, start), b * race.lead(1, 1, start))


line_one = Claim(
    "active/cor-5.7/line-1",
    "p^(1,b) ≤ q + (1 − q)·p^(1,b−1) ≤ b·q.",
    parts=[one_draw_renews_without_ties, one_draw_is_below_b_leads],
    finding="false",
    repairs=["active/cor-5.7/line-1/repaired"],
)


@claim(
    "active/cor-5.7/line-3",
    "p^(a,b) equals the mean of p^(a−1,b), p^(a−1,b−1) and p^(a,b−1), all started at i0, "
    "as a draw comes before, with or after the first 1.",
    reading="What is left of the race starts later than i0, when p is smaller.",
    evidence=[Witness(**PAPER, a=2, b=2, start=1), earliest(1, a=2, b=2)],
    finding="false",
    repairs=["active/cor-5.7/line-3/repaired"],
)
def races_renew_exactly(eta: Real, p: Value, a: Int, b: Int, start: Int) -> Statement:
    race = Race(eta, p)
    return _printed(race, start, race.lead(a, b, start), renewed(race, a, b, start), operator.eq)


@claim(
    "active/cor-5.7/line-4",
    "p^(a,b) ≤ q·p^(a−1,b) + η·q·p^(a−1,b−1) + p^(a,b−1).",
    reading="The middle term stands for P(T1 = T2), which is η·q/(1 − η), and so above η·q.",
    evidence=[Witness(**PAPER, a=2, b=2, start=91), earliest(1, a=2, b=2)],
    finding="false",
    repairs=["active/cor-5.7/line-4/repaired"],
)
def ties_cost_eta(eta: Real, p: Value, a: Int, b: Int, start: Int) -> Statement:
    race = Race(eta, p)
    q, (drawn, both, ran) = race.lead(1, 1, start), remainders(race, a, b, start)
    return _printed(race, start, race.lead(a, b, start), q * drawn + eta * q * both + ran)


@claim(
    "active/cor-8.4/line-1",
    "For runs of k′ ones, p^(1,b) ≤ q + (1 − q)·p^(1,b−1) ≤ b·q.",
    evidence=[Witness(**PAPER, run=2, b=2, start=86), earliest(1, run=2, b=2)],
    finding="false",
    repairs=["active/cor-8.4/line-1/repaired"],
)
def one_draw_renews_against_runs(eta: Real, p: Value, run: Int, b: Int, start: Int) -> Statement:
    race = Race(eta, p, run)
    most = b * race.lead(1, 1, start)
    left, middle = race.lead(1, b, start), _middle_of_line_one(race, b, start)
    return _printed(race, start, left, middle, lambda left, middle: left <= middle <= most)
