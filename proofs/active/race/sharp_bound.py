"""A bound on p^(a,b) that is not in the paper, and whose constant is far smaller.

For (a, b) = (2, 4) and η ≤ 1/2 the constant is at most 25, where the paper has 729.
"""

from fractions import Fraction
from itertools import product

from learnlaws.proofs.active.race.recursion import is_below, is_proper, unfold
from learnlaws.proofs.active.race.renewal import SQUARE
from learnlaws.proofs.active.race.true_lines import ties_cost_the_odds
from learnlaws.proofs.kernel import Int, Real, Series, Smt, Theorem, changing, claim, given
from learnlaws.proofs.lemmas.powers import pascal
from learnlaws.proofs.lemmas.sums import sum_of_a_constant
from learnlaws.spec.active.race import LEAD, Race, sharp_constant, sharp_term
from learnlaws.spec.binomial import binomial
from learnlaws.spec.logic import Value, all_of, divide, power
from learnlaws.spec.schedules import Probabilities


def _last_term(a: Value, b: Value, eta: Value, terms: Value) -> Value:
    before = sharp_constant(a, b, eta, terms - 1)
    return sharp_constant(a, b, eta, terms) == before + sharp_term(a, b, eta, terms - 1)


def _recurrence(a: Value, b: Value, eta: Value, terms: Value, scale: int = 1) -> Value:
    def c(a: Value, b: Value) -> Value:
        return sharp_constant(a, b, eta, terms)

    shifted = scale * divide(1, 1 - eta, 0) * sharp_constant(a - 1, b - 1, eta, terms - 1)
    return c(a, b) - c(a - 1, b) - c(a, b - 1) + c(a - 1, b - 1) == shifted


_SMALL = {"a": 2, "b": 2, "eta": Fraction(1, 3), "terms": 3}


@claim(
    "active/race/sharp-bound/recurrence",
    "The mixed difference in a and b of the constant's partial sum is the sum before, over 1 − η.",
    evidence=[Smt(changing(scale=2).at(**_SMALL), example=_SMALL)],
)
def sharp_constant_recurs(a: Int, b: Int, eta: Real, terms: Int, *, scale: int = 1) -> Theorem:
    by = yield given(counts=all_of(a >= 1, b >= 1)).then(_recurrence(a, b, eta, terms, scale))

    j, odds, goal = terms - 1, divide(1, 1 - eta), by.goal
    corners = list(product((a, a - 1), (b, b - 1)))
    for n, at in product((a, a - 1, b - 1, b - 2), (j, j - 1)):
        by.use(pascal, n, at)
    by.induction(terms=j)
    grown = [_last_term(*corner, eta, terms) for corner in corners]
    shifted = sharp_constant(a - 1, b - 1, eta, j)

    with by.have_if(terms <= 0, goal):
        by.have(
            goal, since=[shifted == 0, *(sharp_constant(*at, eta, terms) == 0 for at in corners)]
        )
    with by.have_if(terms == 1, goal):
        empty = [sharp_constant(*at, eta, j) == 0 for at in corners]
        by.have(goal, since=[*grown, *empty, binomial(a, j) == binomial(a - 1, j)], opaque=[odds])
    with by.have_if(terms >= 2, goal):
        rules = [binomial(n, j) == binomial(n - 1, j - 1) + binomial(n - 1, j) for n in (a, b - 1)]
        shifts = [_last_term(a - 1, b - 1, eta, j), power(odds, j) == power(odds, j - 1) * odds]
        by.have(goal, since=[_recurrence(a, b, eta, j), *grown, *rules, *shifts], opaque=[odds])


def _is_within(race: Race, a: Value, b: Value, start: Value, scale: Value = 1) -> Value:
    constant = scale * sharp_constant(a, b, race.eta, a + 1)
    return race.lead(a, b, start) <= constant * power(race.lead(1, 1, start), a)


@claim(
    "active/race/sharp-bound",
    "p^(a,b) ≤ q^a · Σ_j C(a,j)·C(b−1,j)/(1 − η)^j for all a and b, at any η below 1.",
    reading="This is ours. Its twin takes a thousandth off the constant, and fails for a small p.",
    evidence=[
        Smt(
            changing(scale=Fraction(999, 1000)).at(
                **{**SQUARE, "b": 4, "p": Probabilities("1/100000")}
            ),
            example=SQUARE,
            decreasing=lambda a, b: a + b,
        )
    ],
)
def lead_is_within_the_sharp_bound(
    eta: Real, p: Series, a: Int, b: Int, start: Int, *, scale: Value = 1
) -> Theorem:
    race = Race(eta, p)
    by = yield given(
        a_race=is_proper(race), a_start=start >= 1, counts=all_of(a >= 0, b >= 0)
    ).then(_is_within(race, a, b, start, scale))

    q, lead, goal = race.lead(1, 1, start), race.lead(a, b, start), by.goal
    constant = sharp_constant(a, b, eta, a + 1)
    by.have(is_below(p, start + 1, start + 1))
    for draws, runs in ((a, b), (1, 1)):
        unfold(by, race, LEAD, draws, runs, 0, start)

    with by.have_if(b == 0, goal):
        with by.have_all(0, a + 1, lambda j: sharp_term(a, b, eta, j) == 0) as j:
            by.use(pascal, b - 1, j)
            by.have(sharp_term(a, b, eta, j) == 0, since=[binomial(b - 1, j) == 0])
        by.use(sum_of_a_constant, 0, a + 1, lambda j: sharp_term(a, b, eta, j), 0)
        by.have(goal, since=[lead == 0, constant == 0])
    with by.have_if(all_of(a == 0, b >= 1), goal):
        for n in (a, b - 1):
            by.use(pascal, n, a)
        ones = [binomial(a, a), binomial(b - 1, a), power(divide(1, 1 - eta), a), power(q, a), lead]
        sums = [_last_term(a, b, eta, a + 1), sharp_constant(a, b, eta, a) == 0]
        by.have(goal, since=[*sums, *(one == 1 for one in ones)])
    with by.have_if(all_of(a >= 1, b >= 1), goal):
        smaller = (a - 1, b), (a - 1, b - 1), (a, b - 1)
        bounds = [by.induction(a=fewer, b=runs) for fewer, runs in smaller]
        fourth_line = by.use(ties_cost_the_odds)
        by.use(sharp_constant_recurs, terms=a + 1)
        by.use(pascal, a - 1, a)
        odds = divide(eta, 1 - eta)
        constants = [sharp_constant(fewer, runs, eta, fewer + 1) for fewer, runs in smaller]
        recurs = constant == constants[0] + odds * constants[1] + constants[2]
        no_more_terms = [_last_term(a - 1, runs, eta, a + 1) for runs in (b, b - 1)]
        by.have(
            recurs,
            since=[_recurrence(a, b, eta, a + 1), *no_more_terms, binomial(a - 1, a) == 0, eta < 1],
        )
        by.have(odds >= 0, since=[eta > 0, eta < 1])
        powers = all_of(recurs, power(q, a) == power(q, a - 1) * q, q >= 0, odds >= 0)
        by.have(goal, since=[fourth_line, *bounds, powers], opaque=[odds])
