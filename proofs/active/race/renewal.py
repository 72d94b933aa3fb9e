"""The race, cut at the first random step or the first run, whichever comes sooner."""

from fractions import Fraction
from functools import partial

from learnlaws.proofs.active.race.comparison import after_one, show_no_excess
from learnlaws.proofs.active.race.coupling import easier_races_lead_more
from learnlaws.proofs.active.race.first_draw import first_step
from learnlaws.proofs.active.race.recursion import (
    HARMONIC,
    SIMPLE,
    is_below,
    is_constant,
    is_proper,
    one_step,
    unfold,
)
from learnlaws.proofs.kernel import (
    Algebra,
    Int,
    Proof,
    Real,
    Series,
    Smt,
    Statement,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.spec.active.race import LEAD, TIE, Race
from learnlaws.spec.logic import Value, all_of, between, choose, entry

SQUARE = {**SIMPLE, "a": 2, "b": 2}


def mixture(lead: Value, tie: Value, rest: tuple[Value, Value, Value]) -> Value:
    """The mean of what is left after a draw first, after both at once, and after a run first."""
    return lead * rest[0] + tie * rest[1] + (1 - lead - tie) * rest[2]


def remainders(race: Race, a: Value, b: Value, start: Value) -> tuple[Value, Value, Value]:
    return race.lead(a - 1, b, start), race.lead(a - 1, b - 1, start), race.lead(a, b - 1, start)


def renewed(race: Race, a: Value, b: Value, start: Value) -> Value:
    """The right-hand side of Corollary 5.7's third line."""
    return mixture(race.lead(1, 1, start), race.tie(start), remainders(race, a, b, start))


def renew(by: Proof, race: Race, a: Value, b: Value, start: Value) -> list[Value]:
    """The renewal bound for a, b ≥ 1, with what is plain about each chance in it."""
    by.use(lead_is_below_its_renewal, race.eta, race.p, race.run, a, b, start)
    by.have(is_below(race.p, start + 1, start + 1))
    positions = (a - 1, b), (a - 1, b - 1), (a, b - 1), (1, 1)
    for draws, runs in positions:
        unfold(by, race, LEAD, draws, runs, 0, start)
    unfold(by, race, TIE, 1, 1, 0, start)
    chances = (*(race.lead(draws, runs, start) for draws, runs in positions), race.tie(start))
    return [
        race.lead(a, b, start) <= renewed(race, a, b, start),
        *(between(0, each, 1) for each in chances),
    ]


def _mean(eta: Value, random: Value, *outcomes: Value) -> Value:
    """The mean over a step, of the values after: a drawn 1, a drawn 0, a chosen 1, a chosen 0."""
    values = iter(outcomes)
    return Race(eta, lambda _: random).over_step(lambda *_: next(values), 1, 1, 0, step=1)


@claim(
    "active/race/renewal/step",
    "Averaging over a step commutes with mixing by the chances of a lead and of a tie.",
    evidence=[Algebra(changing(scale=2))],
)
def steps_commute_with_mixing(
    eta: Real, random: Real, lead: Series, tie: Series, rest: Series, *, scale: int = 1
) -> Statement:
    outcomes, left = range(4), (rest(0), rest(1), rest(2))
    mean_lead, mean_tie = (_mean(eta, random, *map(chance, outcomes)) for chance in (lead, tie))
    mixed = (mixture(lead(outcome), tie(outcome), left) for outcome in outcomes)
    return given().then(mixture(mean_lead, mean_tie, left) == scale * _mean(eta, random, *mixed))


def _compare_with_renewal(
    by: Proof, race: Race, a: Value, b: Value, start: Value, sign: int
) -> None:
    """Show that sign·(p^(a,b) − renewed) ≤ 0. A sign of −1 needs a constant p and runs of one."""
    eta, p, rest = race.eta, race.p, remainders(race, a, b, start)
    for position in ((a - 1, b), (a - 1, b - 1), (a, b - 1)):
        unfold(by, race, LEAD, *position, 0, start)

    def mixed(streak: Value, step: Value) -> Value:
        return mixture(race.lead(1, 1, step, streak), race.tie(step, streak), rest)

    def excess(streak: Value, step: Value) -> Value:
        return sign * (race.lead(a, b, step, streak) - mixed(streak, step))

    with show_no_excess(by, race, excess, 2, start) as (streak, step):
        completes = streak + 1 >= race.run

        def outcomes(event: int, a: Value, b: Value) -> list[Value]:
            labelled = race.after_one(b, streak), (b, 0)
            return [
                race.chance(event, left, runs, ones, step + 1)
                for left in (a - 1, a)
                for runs, ones in labelled
            ]

        # Once a draw or a run has come, what is left is no easier than it would have been at first.
        places = (a - 1, *race.after_one(b, streak)), (a - 1, b, 0), (a, b - 1, 0)
        for left, runs, ones in places:
            late, early = (left, runs, ones, step + 1), (left, runs, 0, start)
            hard, easy = (late, early) if sign > 0 else (early, late)
            by.use(easier_races_lead_more, eta, p, race.run, *hard, *easy)

        leads, ties = outcomes(LEAD, 1, 1), outcomes(TIE, 1, 1)
        first = [first_step(by, race, event, streak, step) for event in (LEAD, TIE)]
        by.have(all_of(*first[LEAD], *first[TIE]))
        tables = (partial(entry, each) for each in (leads, ties, rest))
        by.use(steps_commute_with_mixing, eta, p(step + 1), *tables)
        mixtures = [mixture(*pair, rest) for pair in zip(leads, ties, strict=True)]
        worked_out = [
            choose(completes, rest[1], rest[0]),
            rest[0],
            choose(completes, rest[2], mixed(streak + 1, step + 1)),
            mixed(0, step + 1),
        ]
        known = [mix == value for mix, value in zip(mixtures, worked_out, strict=True)]
        by.have(all_of(*known), since=[each.endings for each in first])

        pairs = zip(outcomes(LEAD, a, b), worked_out, strict=True)
        gaps = [sign * (real - value) for real, value in pairs]
        recursion = one_step(by, race, LEAD, a, b, streak, step)
        averages = by.have(
            excess(streak, step) == _mean(eta, p(step + 1), *gaps),
            since=[recursion, mixed(streak, step) == _mean(eta, p(step + 1), *worked_out)],
            opaque=[mixed(streak, step), *worked_out],
        )
        by.have(
            between(-1, mixed(streak, step), 2),
            since=[*(each.bounds for each in first), *(between(0, each, 1) for each in rest)],
        )
        inherited = after_one(race, excess, streak, step)
        later = eta * inherited + (1 - eta) * excess(0, step + 1)
        each_gap = gaps[0] <= 0, gaps[1] <= 0, gaps[2] <= inherited, gaps[3] == excess(0, step + 1)
        by.have(
            excess(streak, step) <= (1 - p(step + 1)) * later,
            since=[averages, *each_gap, between(0, eta, 1), between(0, p(step + 1), 1)],
            opaque=[excess(streak, step), excess(0, step + 1), inherited, *gaps],
        )


@claim(
    "active/race/renewal",
    "For runs of any length, p^(a,b) is at most the mean of what a first draw or run leaves.",
    evidence=[
        Smt(changing(slack=Fraction(1, 1000)).at(**SQUARE, run=1), example={**SQUARE, "run": 1})
    ],
)
def lead_is_below_its_renewal(
    eta: Real, p: Series, run: Int, a: Int, b: Int, start: Int, *, slack: Value = 0
) -> Theorem:
    race = Race(eta, p, run)
    by = yield given(
        a_race=is_proper(race), to_come=all_of(a >= 1, b >= 1), a_start=start >= 0
    ).then(race.lead(a, b, start) + slack <= renewed(race, a, b, start))

    _compare_with_renewal(by, race, a, b, start, sign=1)


@claim(
    "active/cor-5.7/line-3/constant",
    "The third line is an equality when p is constant.",
    evidence=[Smt(without("constant").at(**{**SQUARE, "p": HARMONIC}), example=SQUARE)],
)
def constant_races_renew(eta: Real, p: Series, a: Int, b: Int, start: Int) -> Theorem:
    race = Race(eta, p)
    by = yield given(
        a_race=is_proper(race),
        constant=is_constant(p),
        to_come=all_of(a >= 1, b >= 1),
        a_start=start >= 0,
    ).then(race.lead(a, b, start) == renewed(race, a, b, start))

    by.use(lead_is_below_its_renewal, run=1)
    _compare_with_renewal(by, race, a, b, start, sign=-1)
