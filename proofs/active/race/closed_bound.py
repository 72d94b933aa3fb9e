"""The closed bound p^(a,b) ≤ 3^(a+b)·q^a, which is all that the paper goes on to use."""

from fractions import Fraction

from learnlaws.proofs.active.race import false_lines, true_lines
from learnlaws.proofs.active.race.first_draw import first_step, tie_is_rare
from learnlaws.proofs.active.race.own_words import one_draw_renews_against_windows
from learnlaws.proofs.active.race.recursion import HALF, is_below, is_proper, unfold
from learnlaws.proofs.active.race.renewal import SQUARE, renew
from learnlaws.proofs.active.race.true_lines import tie_odds
from learnlaws.proofs.kernel import Claim, Int, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.powers import powers_are_non_negative, powers_grow
from learnlaws.spec.active.race import LEAD, Race, is_over
from learnlaws.spec.logic import Value, all_of, any_of, between, negate, power

_LOUD = {**SQUARE, "eta": Fraction(99, 100), "a": 1}


def is_within_closed_bound(race: Race, a: Value, b: Value, start: Value) -> Value:
    return race.lead(a, b, start) <= power(3, a + b) * power(race.lead(1, 1, start), a)


def _setting(race: Race, a: Value, b: Value, start: Value, **more: Value) -> given:
    return given(a_race=is_proper(race), a_start=start >= 0, counts=all_of(a >= 0, b >= 0), **more)


@claim(
    "active/race/closed-bound",
    "If P(T1 = T2) ≤ 3q, then p^(a,b) ≤ 3^(a+b)·q^a for all a and b.",
    evidence=[
        Smt(
            without("rare_ties").at(**_LOUD, run=1),
            example={**SQUARE, "run": 1},
            decreasing=lambda a, b: a + b,
        )
    ],
)
def rare_ties_give_the_closed_bound(
    eta: Real, p: Series, run: Int, a: Int, b: Int, start: Int
) -> Theorem:
    race = Race(eta, p, run)
    rare_ties = race.tie(start) <= 3 * race.lead(1, 1, start)
    by = yield _setting(race, a, b, start, rare_ties=rare_ties).then(
        is_within_closed_bound(race, a, b, start)
    )

    q, lead = race.lead(1, 1, start), race.lead(a, b, start)
    with by.case(is_over(a, b)):
        by.have(is_below(p, start + 1, start + 1))
        for draws, runs in ((a, b), (1, 1)):
            unfold(by, race, LEAD, draws, runs, 0, start)
        by.use(powers_grow, 3, 0, a + b)
        by.use(powers_are_non_negative, q, a)
        settled = any_of(lead == 0, all_of(lead <= 1, power(q, a) == 1))
        by.have(by.goal, since=[power(3, a + b) >= 1, power(q, a) >= 0, settled])
    with by.case(negate(is_over(a, b))):
        smaller = [by.induction(a=a - i, b=b - j) for i, j in ((1, 0), (1, 1), (0, 1))]
        thirds = (power(3, n) == power(3, n - 1) * 3 for n in (a + b, a + b - 1))
        powers = power(q, a) == power(q, a - 1) * q, all_of(*thirds)
        by.have(by.goal, since=[*renew(by, race, a, b, start), *smaller, "rare_ties", *powers])


@claim(
    "active/cor-5.7/closed-bound",
    "For η ≤ 3/4, p^(a,b) ≤ 3^(a+b)·q^a for all a and b.",
    reading="That covers the paper's η < 1/2. The bound fails at η = 99/100.",
    evidence=[Smt(without("mild_noise").at(**_LOUD), example=SQUARE)],
)
def closed_bound_for_ones(eta: Real, p: Series, a: Int, b: Int, start: Int) -> Theorem:
    race = Race(eta, p)
    by = yield _setting(race, a, b, start, mild_noise=eta <= Fraction(3, 4)).then(
        is_within_closed_bound(race, a, b, start)
    )

    q = race.lead(1, 1, start)
    unfold(by, race, LEAD, 1, 1, 0, start)
    by.have(race.tie(start) <= 3 * q, since=[tie_odds(by, race, start), "mild_noise", q >= 0])
    by.use(rare_ties_give_the_closed_bound, run=1)


@claim(
    "active/cor-8.4/closed-bound",
    "For η < 1/2 and runs of any length, p^(a,b) ≤ 3^(a+b)·q^a for all a and b.",
    reading="The paper has η < 1/2 too. The bound fails at η = 99/100.",
    evidence=[Smt(without("mild_noise").at(**_LOUD, run=1), example={**SQUARE, "run": 1})],
)
def closed_bound_for_runs(eta: Real, p: Series, run: Int, a: Int, b: Int, start: Int) -> Theorem:
    race = Race(eta, p, run)
    by = yield _setting(race, a, b, start, mild_noise=eta < HALF).then(
        is_within_closed_bound(race, a, b, start)
    )

    # A random 0 at the very next step is a lead, and is at least half as likely as any tie.
    by.use(tie_is_rare)
    for streak in (0, 1):
        unfold(by, race, LEAD, 1, 1, streak, start + 1)
    later = all_of(*(race.lead(1, 1, start + 1, streak) >= 0 for streak in (0, 1)))
    rare = all_of(race.tie(start) <= p(start + 1), between(0, p(start + 1), 1))
    since = [*first_step(by, race, LEAD, 0, start), later, rare, between(0, eta, HALF)]
    by.have(race.tie(start) <= 3 * race.lead(1, 1, start), since=since)
    by.use(rare_ties_give_the_closed_bound)


recursion_for_ones = Claim(
    "active/cor-5.7",
    "p^(a,b), the chance that random step number a comes before label 1 number b, obeys four "
    "recursive lines, and so is at most 3^(a+b)·q^a.",
    reading="q is p^(1,1). A race with b = 0 is lost, and any other with a = 0 is won. Three of "
    "the four lines fail. The closed bound, which is all that the paper goes on to use, holds.",
    parts=[
        false_lines.line_one,
        true_lines.many_draws_beat_a_one_rarely,
        false_lines.races_renew_exactly,
        false_lines.ties_cost_eta,
        closed_bound_for_ones,
    ],
    finding="false",
    repairs=["active/cor-5.7/repaired"],
)

repaired_recursion_for_ones = Claim(
    "active/cor-5.7/repaired",
    "With ties counted and ≤ in the third line, all four lines hold. The closed bound stands as "
    "printed, for the paper's η < 1/2.",
    parts=[
        true_lines.one_draw_renews_with_odds,
        true_lines.many_draws_beat_a_one_rarely,
        true_lines.races_renew_from_above,
        true_lines.ties_cost_the_odds,
        closed_bound_for_ones,
    ],
)

_AFTER_LINE_ONE = [
    true_lines.many_draws_beat_a_run_rarely,
    true_lines.ties_cost_at_most_p,
    closed_bound_for_runs,
]

recursion_for_runs = Claim(
    "active/cor-8.4",
    "The chance that random step number a comes before b runs of k′ ones obeys three recursive "
    "lines, and so is at most 3^(a+b)·q^a.",
    reading="T2 has two readings, and the first line leaves out ties in both. The corollary's own "
    "words count occasions of k′ ones among the last k labels. Proposition 8.3 counts runs of k′ "
    "ones, which are what close an open point. The other lines, the closed bound and the repair "
    "are stated for runs.",
    parts=[false_lines.one_draw_renews_against_runs, *_AFTER_LINE_ONE],
    finding="false",
    shown_by=[false_lines.one_draw_renews_against_runs.id, one_draw_renews_against_windows.id],
    repairs=["active/cor-8.4/repaired"],
)

repaired_recursion_for_runs = Claim(
    "active/cor-8.4/repaired",
    "For runs of k′ ones, with ties counted in the first line, all three hold. The closed bound "
    "stands as printed, for the paper's η < 1/2.",
    parts=[true_lines.one_draw_renews_with_ties, *_AFTER_LINE_ONE],
)
