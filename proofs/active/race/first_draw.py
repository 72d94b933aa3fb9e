"""Propositions 5.6 and 8.3: how likely the first random step is to beat, or tie, the first run."""

from fractions import Fraction
from functools import partial
from typing import NamedTuple

from learnlaws.proofs.active.race.comparison import after_one, show_no_excess
from learnlaws.proofs.active.race.recursion import (
    HARMONIC,
    SIMPLE,
    is_below,
    is_proper,
    one_step,
    unfold,
)
from learnlaws.proofs.active.race.waiting import wait_falls_by_one
from learnlaws.proofs.kernel import (
    Algebra,
    Claim,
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
)
from learnlaws.spec.active.race import LEAD, TIE, Race, expected_wait, happened, is_over
from learnlaws.spec.logic import Value, all_of, between, choose, divide, for_all, indicator

_SIMPLE_RUN = {**SIMPLE, "run": 1}
_TOO_TIGHT = changing(scale=Fraction(1, 10))


class FirstStep(NamedTuple):
    recursion: Value
    bounds: Value
    endings: Value


def first_step(by: Proof, race: Race, event: int, streak: Value, step: Value) -> FirstStep:
    """The recursion for a = b = 1, with the races that the next step ends worked out."""

    def chance(streak: Value, step: Value) -> Value:
        return race.chance(event, 1, 1, streak, step)

    recursion = one_step(by, race, event, 1, 1, streak, step)
    by.have(all_of(is_below(race.p, step + 1, step + 1), is_below(race.p, step + 2, step + 2)))
    one = race.after_one(1, streak)
    for a, b, ones in ((0, *one), (0, 1, 0), (1, *one)):
        unfold(by, race, event, a, b, ones, step + 1)
    ends_on_one = indicator((streak + 1 >= race.run) == (event == TIE))
    endings = all_of(
        race.chance(event, 0, *one, step + 1) == ends_on_one,
        race.chance(event, 0, 1, 0, step + 1) == indicator(event == LEAD),
        race.chance(event, 1, *one, step + 1) == after_one(race, chance, streak, step),
    )
    return FirstStep(recursion, between(0, chance(streak, step), 1), endings)


@claim(
    "active/race/lead",
    "P(T1 < T2) is at most the next step's p times the mean of T2.",
    evidence=[Smt(_TOO_TIGHT)],
)
def lead_is_rare(eta: Real, p: Series, run: Int, start: Int, *, scale: Value = 1) -> Theorem:
    race = Race(eta, p, run)
    by = yield given(a_race=is_proper(race), a_start=start >= 0).then(
        race.lead(1, 1, start) <= scale * p(start + 1) * expected_wait(eta, run)
    )

    wait = partial(expected_wait, eta, run)

    def excess(streak: Value, step: Value) -> Value:
        return race.lead(1, 1, step, streak) - p(start + 1) * wait(streak)

    with show_no_excess(by, race, excess, 1, start) as (streak, step):
        by.use(wait_falls_by_one, streak=streak)
        wait_one = choose(streak + 1 >= run, 0, wait(streak + 1))
        falls = wait(streak) == 1 + eta * wait_one + (1 - eta) * wait(0)
        waits = [falls, wait_one >= 0, wait(0) >= 0, is_below(p, step + 1, start + 1)]
        by.have(
            by.goal,
            since=[*first_step(by, race, LEAD, streak, step), *waits, between(0, eta, 1)],
            opaque=[wait(streak), wait(streak + 1), wait(0)],
        )
    by.have(by.goal, since=[excess(0, start) <= 0], opaque=[wait(0)])


@claim("active/race/tie", "P(T1 = T2) is at most the next step's p.", evidence=[Smt(_TOO_TIGHT)])
def tie_is_rare(eta: Real, p: Series, run: Int, start: Int, *, scale: Value = 1) -> Theorem:
    race = Race(eta, p, run)
    by = yield given(a_race=is_proper(race), a_start=start >= 0).then(
        race.tie(start) <= scale * p(start + 1)
    )

    def excess(streak: Value, step: Value) -> Value:
        return race.tie(step, streak) - p(start + 1)

    with show_no_excess(by, race, excess, 1, start) as (streak, step):
        chances = is_below(p, step + 1, start + 1), between(0, eta, 1)
        by.have(by.goal, since=[*first_step(by, race, TIE, streak, step), *chances])


def _odds_gap(eta: Value, tie: Value, lead: Value) -> Value:
    return (1 - eta) * tie - eta * lead


@claim(
    "active/race/tie-odds/step",
    "For runs of one, a step scales (1 − η)·P(T1 = T2) − η·P(T1 < T2) by (1 − p)(1 − η).",
    evidence=[Algebra(changing(scale=2))],
)
def a_step_keeps_the_odds(
    eta: Real, random: Real, tie: Real, lead: Real, *, scale: int = 1
) -> Statement:
    def before(event: int, after: Value) -> Value:
        def value(a: int, b: int, _: int) -> Value:
            return choose(is_over(a, b), happened(event, a, b), after)

        return Race(eta, lambda _: random).over_step(value, 1, 1, 0, step=1)

    kept = scale * (1 - random) * (1 - eta) * _odds_gap(eta, tie, lead)
    return given().then(_odds_gap(eta, before(TIE, tie), before(LEAD, lead)) == kept)


@claim(
    "active/race/tie-odds",
    "For runs of one, P(T1 = T2) is exactly η/(1 − η) times P(T1 < T2).",
    evidence=[Smt(_TOO_TIGHT.at(**SIMPLE), example=SIMPLE)],
)
def tie_is_the_odds_times_the_lead(
    eta: Real, p: Series, start: Int, *, scale: Value = 1
) -> Theorem:
    race = Race(eta, p)
    by = yield given(a_race=is_proper(race), a_start=start >= 0).then(
        race.tie(start) == scale * divide(eta, 1 - eta) * race.lead(1, 1, start)
    )

    def gap(step: Value) -> Value:
        return _odds_gap(eta, race.tie(step), race.lead(1, 1, step))

    for excess in (lambda _, step: gap(step), lambda _, step: -gap(step)):
        with show_no_excess(by, race, excess, 1, start) as (streak, step):
            for event in (LEAD, TIE):
                by.have(all_of(*first_step(by, race, event, 0, step)))
            tie, lead = race.tie(step + 1), race.lead(1, 1, step + 1)
            by.use(a_step_keeps_the_odds, eta, p(step + 1), tie, lead)
            chances = between(0, race.tie(step), 1), between(0, race.lead(1, 1, step), 1)
            kept = gap(step) == 1 * (1 - p(step + 1)) * (1 - eta) * gap(step + 1)
            by.have(by.goal, since=[kept, *chances, between(0, eta, 1), streak == 0])
    by.have(by.goal, since=[gap(start) == 0, eta < 1])


@claim("active/prop-5.6/i", "P(T1 < T2) ≤ p_i0 / η.", evidence=[Smt(_TOO_TIGHT)])
def lead_is_below_p_over_eta(eta: Real, p: Series, start: Int, *, scale: Value = 1) -> Theorem:
    race = Race(eta, p)
    by = yield given(a_race=is_proper(race), a_start=start >= 1).then(
        race.lead(1, 1, start) <= scale * divide(p(start), eta)
    )

    rare = by.use(lead_is_rare, run=1)
    by.have(by.goal, since=[rare, is_below(p, start + 1, start), eta > 0, eta < 1])


@claim(
    "active/prop-8.3/ii",
    "For runs of any length, P(T1 = T2) ≤ p_i0, which is 1/i0 in section 8.",
    evidence=[Smt(_TOO_TIGHT)],
)
def tie_is_below_p(eta: Real, p: Series, run: Int, start: Int, *, scale: Value = 1) -> Theorem:
    race = Race(eta, p, run)
    by = yield given(a_race=is_proper(race), a_start=start >= 1).then(
        race.tie(start) <= scale * p(start)
    )

    by.use(tie_is_rare)


@claim("active/prop-5.6/ii", "P(T1 = T2) ≤ p_i0.", evidence=[Smt(_TOO_TIGHT)])
def tie_with_one_is_below_p(eta: Real, p: Series, start: Int, *, scale: Value = 1) -> Theorem:
    by = yield tie_is_below_p.formal(eta, p, 1, start, scale=scale)

    by.use(tie_is_below_p, run=1)


_HARMONIC_RUN = {**_SIMPLE_RUN, "p": HARMONIC, "root": 1, "c": 1}


@claim(
    "active/prop-8.3/i",
    "With p_i = 1/i, P(T1 < T2) is at most c/(2√i0) times the mean of T2.",
    reading="The paper's c is ζ(3/2), a sum of positive terms whose first is 1. "
    "The bound holds for every c from 1 up.",
    evidence=[Smt(_TOO_TIGHT.at(**_HARMONIC_RUN), example=_HARMONIC_RUN)],
)
def lead_is_below_the_root_bound(
    eta: Real, p: Series, run: Int, start: Int, root: Real, c: Real, *, scale: Value = 1
) -> Theorem:
    race = Race(eta, p, run)
    by = yield given(
        a_race=is_proper(race),
        harmonic=for_all(1, None, lambda i: p(i) == divide(1, i)),
        its_root=all_of(root > 0, root * root == start),
        a_constant=c >= 1,
    ).then(race.lead(1, 1, start) <= scale * divide(c, 2 * root) * expected_wait(eta, run))

    by.have(start >= 0, since=["its_root"])
    harmonic, rare = by.fact("harmonic", start + 1), by.use(lead_is_rare)
    by.use(wait_falls_by_one, streak=0)
    wait = expected_wait(eta, run)
    by.have(by.goal, since=[rare, harmonic, "its_root", c >= 1, wait >= 0], opaque=[wait])


first_draw_for_one_neighbour = Claim(
    "active/prop-5.6",
    "If p_i never rises, the first random step after i0 comes before the first 1 with chance at "
    "most p_i0/η, and together with it with chance at most p_i0.",
    reading="For every η between 0 and 1. The proof's first series is printed with = where ≤ "
    "holds, which is all that it needs.",
    parts=[lead_is_below_p_over_eta, tie_with_one_is_below_p],
    finding="misprint",
    shown_by=["active/prop-5.6/series"],
)

first_draw_for_k_neighbours = Claim(
    "active/prop-8.3",
    "With p_i = 1/i, the first random step after i0 beats the first run of k′ ones with chance "
    "O(1/√i0), and ties it with chance at most 1/i0.",
    reading="T2 ends the first run of k′ ones. The printed window has k′ + 1 places, "
    "but the printed mean of T2 is that of a run.",
    parts=[lead_is_below_the_root_bound, tie_is_below_p],
    finding="misprint",
)
