"""The series in the proof of Proposition 5.6, which counts the ties as well."""

from functools import partial

from learnlaws.proofs.active.race.first_draw import first_step
from learnlaws.proofs.active.race.recursion import HARMONIC, SIMPLE, THIRD, is_proper, is_the_papers
from learnlaws.proofs.kernel import (
    Int,
    Real,
    Series,
    Smt,
    Statement,
    Theorem,
    Witness,
    changing,
    claim,
    given,
)
from learnlaws.spec.active.race import LEAD, TIE, Race
from learnlaws.spec.logic import Value, product, total


def nothing_for(race: Race, start: Value, steps: Value) -> Value:
    """The chance of neither a random step nor a 1 in so many steps."""
    return product(0, steps, lambda t: (1 - race.p(start + t + 1)) * (1 - race.eta))


def printed_series(race: Race, start: Value, terms: Value) -> Value:
    return total(0, terms, lambda t: race.p(start + t + 1) * nothing_for(race, start, t))


@claim(
    "active/prop-5.6/series",
    "P(T1 < T2) is the sum over t of P(T1 = t)·(1 − η)^(t − 1).",
    reading="No term is negative, so it is enough that a partial sum exceeds the probability.",
    evidence=[Witness(eta=THIRD, p=HARMONIC, start=1, terms=1)],
    finding="false",
    repairs=["active/prop-5.6/series/repaired"],
)
def series_is_the_lead(eta: Real, p: Value, start: Int, terms: Int) -> Statement:
    race = Race(eta, p)
    partial_sum, lead = printed_series(race, start, terms), race.lead(1, 1, start)
    return given(the_papers=is_the_papers(race), a_start=start >= 1).then(
        partial_sum <= lead, partial_sum=partial_sum, probability=lead
    )


def lead_or_tie(race: Race, start: Value, ties: int = 1) -> Value:
    return race.lead(1, 1, start) + ties * race.tie(start)


@claim(
    "active/prop-5.6/series/repaired",
    "The series is P(T1 ≤ T2): n terms fall short of that by just the races still going on.",
    evidence=[Smt(changing(ties=0).at(**SIMPLE, terms=1), example={**SIMPLE, "terms": 1})],
)
def series_is_the_lead_or_tie(
    eta: Real, p: Series, start: Int, terms: Int, *, ties: int = 1
) -> Theorem:
    race = Race(eta, p)
    rest = nothing_for(race, start, terms) * lead_or_tie(race, start + terms, ties)
    by = yield given(a_race=is_proper(race), a_start=start >= 0, a_count=terms >= 0).then(
        printed_series(race, start, terms) + rest == lead_or_tie(race, start, ties)
    )

    step = start + terms - 1

    def whole(terms: Value) -> Value:
        rest = nothing_for(race, start, terms) * lead_or_tie(race, start + terms)
        return printed_series(race, start, terms) + rest

    with by.have_if(terms >= 1, whole(terms) == lead_or_tie(race, start)):
        by.induction(terms=terms - 1)
        before = nothing_for(race, start, terms - 1)
        steps = (fact for event in (LEAD, TIE) for fact in first_step(by, race, event, 0, step))
        waited = nothing_for(race, start, terms) == before * ((1 - p(step + 1)) * (1 - eta))
        series = partial(printed_series, race, start)
        added = series(terms) == series(terms - 1) + p(step + 1) * before
        by.have(whole(terms) == whole(terms - 1), since=[*steps, waited, added])
