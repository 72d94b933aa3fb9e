"""T1 is likelier to lead with fewer draws to make, more 1s to outlast, or an earlier start.

The two races are run on the same labels, with every draw of the harder one a draw of the easier.
"""

from functools import partial
from typing import NamedTuple

from learnlaws.proofs.active.race.recursion import (
    SIMPLE,
    is_below,
    is_constant,
    is_position,
    is_proper,
    one_step,
    unfold,
)
from learnlaws.proofs.active.race.waiting import wait_falls_by_one
from learnlaws.proofs.kernel import Int, Proof, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.archimedes import archimedes, far_enough, markov_step
from learnlaws.spec.active.race import LEAD, Race, expected_wait, is_over
from learnlaws.spec.logic import Value, all_of, any_of, between, implies, negate


class Place(NamedTuple):
    a: Value
    b: Value
    streak: Value
    start: Value

    def lead(self, race: Race) -> Value:
        return race.lead(self.a, self.b, self.start, self.streak)

    def after(self, race: Race, drawn: int, label: int) -> "Place":
        b, streak = race.after_one(self.b, self.streak) if label else (self.b, 0)
        return Place(self.a - drawn, b, streak, self.start + 1)


def _setting(race: Race, hard: Place, easy: Place) -> given:
    more_ones = any_of(easy.b > hard.b, all_of(easy.b == hard.b, easy.streak <= hard.streak))
    return given(
        a_race=is_proper(race),
        positions=all_of(is_position(race, hard.streak), is_position(race, easy.streak)),
        runs_to_come=any_of(hard.b >= 1, all_of(hard.b == 0, hard.streak == 0)),
        fewer_draws=easy.a <= hard.a,
        more_ones=more_ones,
        starts=all_of(easy.start >= 0, hard.start >= 0),
        earlier=any_of(easy.start <= hard.start, is_constant(race.p)),
    )


def _wait(race: Race, b: Value, streak: Value) -> Value:
    """The mean number of steps until T2."""
    return (b - 1) * expected_wait(race.eta, race.run) + expected_wait(race.eta, race.run, streak)


_SAME = SIMPLE | dict.fromkeys(("run", "a", "b", "a2", "b2", "start2"), 1)
_SAME |= {"streak": 0, "streak2": 0}


@claim(
    "active/race/coupling/finite",
    "The harder race's advantage is at most E[T2]/n, for every n.",
    evidence=[
        Smt(
            without("fewer_draws").at(**_SAME | {"a2": 2}, n=99),
            example=_SAME | {"n": 1},
            decreasing=lambda n: n,
        )
    ],
)
def advantage_decays(
    eta: Real,
    p: Series,
    run: Int,
    a: Int,
    b: Int,
    streak: Int,
    start: Int,
    a2: Int,
    b2: Int,
    streak2: Int,
    start2: Int,
    n: Int,
) -> Theorem:
    race, hard, easy = Race(eta, p, run), Place(a, b, streak, start), Place(a2, b2, streak2, start2)
    by = yield _setting(race, hard, easy).then(
        implies(n >= 0, (hard.lead(race) - easy.lead(race)) * n <= _wait(race, b, streak))
    )

    advantage, wait = hard.lead(race) - easy.lead(race), _wait(race, b, streak)
    waits = _waits(by, race, b, streak)
    unfold(by, race, LEAD, *hard)
    unfold(by, race, LEAD, *easy)
    by.have(all_of(is_below(p, start + 1, start2 + 1), is_below(p, start2 + 1, start2 + 1)))
    decayed = advantage * (n - 1) <= wait - 1

    def after_draw(place: Place, drawn: int) -> Value:
        later = partial(race.chance, LEAD, place.a - 1 if drawn else place.a, start=place.start + 1)
        return race.over_label(later, place.b, place.streak)

    going_on = negate(any_of(is_over(a, b), is_over(a2, b2)))
    with by.have_if(all_of(going_on, n >= 1), decayed):
        means = []
        for drawn, drawn2 in ((1, 1), (0, 1), (0, 0)):
            cases, waits_after = [], []
            for label in (1, 0):
                here, there = hard.after(race, drawn, label), easy.after(race, drawn2, label)
                renamed = {f"{name}2": value for name, value in there._asdict().items()}
                by.induction(**here._asdict(), **renamed, n=n - 1)
                waits_after.append(_wait(race, here.b, here.streak))
                cases.append((here.lead(race) - there.lead(race)) * (n - 1) <= waits_after[-1])
            means.append((after_draw(hard, drawn) - after_draw(easy, drawn2)) * (n - 1) <= wait - 1)
            since = [*cases, between(0, eta, 1), waits]
            by.have(means[-1], since=since, opaque=[wait, *waits_after])
        steps = [one_step(by, race, LEAD, *place) for place in (hard, easy)]
        opaque = [wait, *(after_draw(place, drawn) for place in (hard, easy) for drawn in (0, 1))]
        by.have(decayed, since=[*steps, *means, is_below(p, start + 1, start2 + 1)], opaque=opaque)
    by.use(markov_step, advantage, n, 1, wait)
    settled = implies(all_of(advantage <= 0, n >= 0), advantage * n <= wait)
    by.have(settled, since=[wait >= 0], opaque=[wait, advantage])


def _waits(by: Proof, race: Race, b: Value, streak: Value) -> Value:
    """Show that the wait for T2 is not negative, and return that a step takes 1 off its mean."""
    by.use(wait_falls_by_one, race.eta, race.run, streak)
    now, after_one, fresh = (
        expected_wait(race.eta, race.run, at) for at in (streak, streak + 1, 0)
    )
    runs_to_come = any_of(b >= 1, all_of(b == 0, now == fresh))
    by.have(
        _wait(race, b, streak) >= 0, since=[now >= 0, fresh >= 0, runs_to_come], opaque=[now, fresh]
    )
    later_b, later_streak = race.after_one(b, streak)
    later = expected_wait(race.eta, race.run, later_streak)
    falls = _wait(race, b, streak) == 1 + race.over_label(lambda *at: _wait(race, *at), b, streak)
    completes = all_of(later_b == b - 1, later == fresh, after_one == 0)
    recursion = now == 1 + race.eta * after_one + (1 - race.eta) * fresh
    goes_on = any_of(completes, all_of(later_b == b, later == after_one))
    return by.have(falls, since=[recursion, goes_on], opaque=[now, after_one, fresh, later])


@claim(
    "active/race/coupling",
    "p^(a,b) does not fall with fewer draws to make, more 1s to outlast, or an earlier start.",
    evidence=[Smt(without("fewer_draws").at(**{**_SAME, "a2": 2}), example=_SAME, unfoldings=0)],
)
def easier_races_lead_more(
    eta: Real,
    p: Series,
    run: Int,
    a: Int,
    b: Int,
    streak: Int,
    start: Int,
    a2: Int,
    b2: Int,
    streak2: Int,
    start2: Int,
) -> Theorem:
    race, hard, easy = Race(eta, p, run), Place(a, b, streak, start), Place(a2, b2, streak2, start2)
    by = yield _setting(race, hard, easy).then(hard.lead(race) <= easy.lead(race))

    advantage, wait = hard.lead(race) - easy.lead(race), _wait(race, b, streak)
    by.use(advantage_decays, eta, p, run, *hard, *easy, far_enough(advantage, wait))
    by.use(archimedes, advantage, wait)
