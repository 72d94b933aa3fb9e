"""The lines of Corollaries 5.7 and 8.4 that hold, and the repairs of those that do not."""

from fractions import Fraction

from learnlaws.proofs.active.race.first_draw import tie_is_below_p, tie_is_the_odds_times_the_lead
from learnlaws.proofs.active.race.recursion import SIMPLE, is_proper
from learnlaws.proofs.active.race.renewal import (
    lead_is_below_its_renewal,
    remainders,
    renew,
    renewed,
)
from learnlaws.proofs.kernel import Int, Proof, Real, Series, Smt, Theorem, changing, claim, given
from learnlaws.spec.active.race import Race
from learnlaws.spec.logic import Value, all_of, divide, implies, power


def racing(race: Race, start: Value, *to_come: Value) -> given:
    return given(
        a_race=is_proper(race), a_start=start >= 1, to_come=all_of(*(each >= 1 for each in to_come))
    )


def tight(**example: Value) -> Smt:
    """A proof whose twin has a tenth of the bound, and fails on the simplest race."""
    at = {**SIMPLE, **example}
    return Smt(changing(scale=Fraction(1, 10)).at(**at), example=at)


def line_one(race: Race, b: Value, start: Value, r: Value, scale: Value = 1) -> Value:
    middle = r + (1 - r) * race.lead(1, b - 1, start)
    return all_of(race.lead(1, b, start) <= middle, middle <= scale * b * r)


@claim(
    "active/cor-8.4/line-1/repaired",
    "With r = P(T1 ≤ T2) in place of q, the first line holds for runs of any length: "
    "p^(1,b) ≤ r + (1 − r)·p^(1,b−1) ≤ b·r.",
    evidence=[tight(run=1, b=2)],
)
def one_draw_renews_with_ties(
    eta: Real, p: Series, run: Int, b: Int, start: Int, *, scale: Value = 1
) -> Theorem:
    race = Race(eta, p, run)
    by = yield racing(race, start, b).then(
        line_one(race, b, start, race.lead(1, 1, start) + race.tie(start), scale)
    )

    r, before = race.lead(1, 1, start) + race.tie(start), race.lead(1, b - 1, start)
    renewal = renew(by, race, 1, b, start)
    first_line = implies(b != 1, by.induction(b=b - 1))
    fewer = by.have(before <= (b - 1) * r, since=[first_line, implies(b == 1, before == 0)])
    by.have(by.goal, since=[*renewal, fewer])


def tie_odds(by: Proof, race: Race, start: Value) -> Value:
    return by.use(tie_is_the_odds_times_the_lead, race.eta, race.p, start)


@claim(
    "active/cor-5.7/line-1/repaired",
    "With r = q/(1 − η) in place of q, the first line holds: "
    "p^(1,b) ≤ r + (1 − r)·p^(1,b−1) ≤ b·r.",
    evidence=[tight(b=2)],
)
def one_draw_renews_with_odds(
    eta: Real, p: Series, b: Int, start: Int, *, scale: Value = 1
) -> Theorem:
    race = Race(eta, p)
    by = yield racing(race, start, b).then(
        line_one(race, b, start, divide(race.lead(1, 1, start), 1 - eta), scale)
    )

    q = race.lead(1, 1, start)
    by.use(one_draw_renews_with_ties, run=1)
    by.have(q + race.tie(start) == divide(q, 1 - eta), since=[tie_odds(by, race, start), eta < 1])


def _line_two(race: Race, a: Value, start: Value, scale: Value = 1) -> Value:
    q = race.lead(1, 1, start)
    middle = q * race.lead(a - 1, 1, start)
    return all_of(race.lead(a, 1, start) <= middle, middle <= scale * power(q, a))


@claim(
    "active/cor-8.4/line-2",
    "For runs of any length, p^(a,1) ≤ q·p^(a−1,1) ≤ q^a.",
    evidence=[tight(run=1, a=2)],
)
def many_draws_beat_a_run_rarely(
    eta: Real, p: Series, run: Int, a: Int, start: Int, *, scale: Value = 1
) -> Theorem:
    race = Race(eta, p, run)
    by = yield racing(race, start, a).then(_line_two(race, a, start, scale))

    q, (drawn, both, ran) = race.lead(1, 1, start), remainders(race, a, 1, start)
    renewal = renew(by, race, a, 1, start)
    by.induction(a=a - 1)
    powers = by.have(drawn <= power(q, a - 1)), power(q, a) == power(q, a - 1) * q
    by.have(by.goal, since=[*renewal, both == 0, ran == 0, *powers])


@claim("active/cor-5.7/line-2", "p^(a,1) ≤ q·p^(a−1,1) ≤ q^a.", evidence=[tight(a=2)])
def many_draws_beat_a_one_rarely(
    eta: Real, p: Series, a: Int, start: Int, *, scale: Value = 1
) -> Theorem:
    by = yield many_draws_beat_a_run_rarely.formal(eta, p, 1, a, start, scale=scale)

    by.use(many_draws_beat_a_run_rarely, run=1)


@claim(
    "active/cor-5.7/line-3/repaired",
    "The third line holds with ≤ in place of =.",
    evidence=[tight(a=2, b=2)],
)
def races_renew_from_above(
    eta: Real, p: Series, a: Int, b: Int, start: Int, *, scale: Value = 1
) -> Theorem:
    race = Race(eta, p)
    by = yield racing(race, start, a, b).then(
        race.lead(a, b, start) <= scale * renewed(race, a, b, start)
    )

    by.use(lead_is_below_its_renewal, run=1)


def three_terms(race: Race, a: Value, b: Value, start: Value, tie: Value) -> Value:
    """The last line of either corollary, with `tie` standing for P(T1 = T2)."""
    drawn, both, ran = remainders(race, a, b, start)
    return race.lead(1, 1, start) * drawn + tie * both + ran


@claim(
    "active/cor-5.7/line-4/repaired",
    "The fourth line holds with ρ = η/(1 − η) in place of η: "
    "p^(a,b) ≤ q·p^(a−1,b) + ρ·q·p^(a−1,b−1) + p^(a,b−1).",
    evidence=[tight(a=2, b=2)],
)
def ties_cost_the_odds(
    eta: Real, p: Series, a: Int, b: Int, start: Int, *, scale: Value = 1
) -> Theorem:
    race = Race(eta, p)
    tie = divide(eta, 1 - eta) * race.lead(1, 1, start)
    by = yield racing(race, start, a, b).then(
        race.lead(a, b, start) <= scale * three_terms(race, a, b, start, tie)
    )

    since = [*renew(by, race, a, b, start), tie_odds(by, race, start)]
    by.have(by.goal, since=since, opaque=[divide(eta, 1 - eta)])


@claim(
    "active/cor-8.4/line-3",
    "For runs of any length, p^(a,b) ≤ q·p^(a−1,b) + p_i0·p^(a−1,b−1) + p^(a,b−1).",
    reading="For every p that never rises. The paper has p_i0 = 1/i0.",
    evidence=[tight(run=1, a=2, b=2)],
)
def ties_cost_at_most_p(
    eta: Real, p: Series, run: Int, a: Int, b: Int, start: Int, *, scale: Value = 1
) -> Theorem:
    race = Race(eta, p, run)
    by = yield racing(race, start, a, b).then(
        race.lead(a, b, start) <= scale * three_terms(race, a, b, start, p(start))
    )

    by.have(by.goal, since=[by.use(tie_is_below_p), *renew(by, race, a, b, start)])
