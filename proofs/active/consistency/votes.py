"""No strategy can outvote the random queries, if every label with weight leans the right way.

The proof is a potential that no query can raise in the mean. The paper's proofs of Proposition 5.1
and Theorem 6.1 need such a bound for the labels that a strategy picks after seeing others.
"""

from typing import Any

from learnlaws.proofs.active.consistency.simulations import GAMBLER_KEEPS_THE_BOUND
from learnlaws.proofs.active.consistency.supermartingale import potential, potential_does_not_rise
from learnlaws.proofs.active.consistency.tree import (
    LEAN,
    AnyQueries,
    AnyTally,
    one_query,
    small_runs,
)
from learnlaws.proofs.kernel import (
    Int,
    Property,
    Real,
    Smt,
    Statement,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE
from learnlaws.proofs.textbook.expectation import is_bit, is_share
from learnlaws.spec.active.votes import Queries, Tally, error_chance
from learnlaws.spec.enclosure import exp
from learnlaws.spec.logic import Value, all_of, between, choose, divide, for_all, implies, total


def chance_of(label: Value, chance_of_one: Value) -> Value:
    return choose(label == 1, chance_of_one, 1 - chance_of_one)


def leans(weight: Value, chance: Value, truth: Value, lean: Value, most: Value) -> Value:
    """A query's weight is at most `most`, and if it has any its label leans towards the truth."""
    rightly = implies(weight > 0, 2 * chance_of(truth, chance) >= 1 + lean)
    return all_of(between(0, weight, most), is_share(chance), rightly)


def all_lean(queries: Queries, truth: Value, lean: Value, most: Value) -> Value:
    return for_all(0, None, lambda k: both_lean(queries, truth, lean, most, k))


def both_lean(queries: Queries, truth: Value, lean: Value, most: Value, k: Value) -> Value:
    """Of the point drawn at step k, and of the point asked for after the history k."""
    return all_of(
        leans(queries.drawn_weight(k), queries.drawn_chance(k), truth, lean, most),
        leans(queries.asked_weight(k), queries.asked_chance(k), truth, lean, most),
    )


def drawn_weight(queries: Queries, n: Value) -> Value:
    """The sum in item 4 of Condition 2."""
    return total(0, n, lambda i: choose(queries.random(i) == 1, queries.drawn_weight(i), 0))


def cushion(queries: Queries, n: Value, truth: Value, lean: Value, most: Value, at: Tally) -> Value:
    """The truth's lead, plus half of what the random queries to come should add, in small units."""
    lead = choose(truth == 1, 2 * at.ones - at.whole, at.whole - 2 * at.ones)
    to_come = drawn_weight(queries, n) - drawn_weight(queries, at.step)
    return divide(lean, 2 * most) * (lead + divide(lean * to_come, 2))


SURE = {"queries": Queries(ONE, ONE, ONE, ONE, ONE), "n": 1, "truth": 1, "lean": 1, "most": 1}
MISLED = SURE | {"truth": 0}


@claim(
    "active/thm-6.1/potential",
    "At every point of a run, the potential of the cushion bounds the chance of a wrong vote.",
    evidence=[
        Smt(
            without("leaning").at(**MISLED, tally=Tally()),
            example=SURE | {"tally": Tally()},
            decreasing=lambda n, tally: n - tally.step,
        )
    ],
)
def potential_bounds_the_error(
    queries: AnyQueries, n: Int, truth: Int, lean: Real, most: Real, tally: AnyTally
) -> Theorem:
    bound = potential(cushion(queries, n, truth, lean, most, tally))
    by = yield given(
        constants=all_of(is_bit(truth), is_share(lean), most > 0),
        a_tally=all_of(between(0, tally.step, n), tally.history >= 1, tally.whole >= 0),
        no_votes_from_nothing=between(0, tally.ones, tally.whole),
        leaning=all_lean(queries, truth, lean, most),
    ).then(between(0, error_chance(queries, n, truth, tally), bound))

    def error(at: Tally) -> Value:
        return error_chance(queries, n, truth, at)

    def held(at: Tally) -> Value:
        return cushion(queries, n, truth, lean, most, at)

    by.use(one_query, n, truth, *tally, *queries)
    u, unit = held(tally), divide(lean, 2 * most)
    goal, constants = by.goal, [is_share(lean), most > 0]

    with by.have_if(tally.step >= n, goal):
        lost = implies(
            error(tally) != 0, 2 * chance_of(truth, divide(tally.ones, tally.whole)) <= 1
        )
        empty = all_of(tally.whole == 0, tally.ones == 0)
        since = [drawn_weight(queries, n) == drawn_weight(queries, tally.step), *constants]
        since += [implies(tally.whole != 0, lost), implies(tally.whole <= 0, empty)]
        by.have(implies(error(tally) != 0, u <= 0), since=since)
        by.have(goal, since=[is_bit(error(tally)), implies(error(tally) != 0, u <= 0)], opaque=[u])
    with by.have_if(tally.step < n, goal):
        for k in (tally.step, tally.history):
            by.take(0, None, lambda k: both_lean(queries, truth, lean, most, k), k)
        weight, chance = queries.at(tally.step, tally.history)
        zero, one = tally.after(weight, 0), tally.after(weight, 1)
        for child in (zero, one):
            by.induction(tally=child)
        # The query moves the lead by its weight, and a random one uses up weight that was to come.
        spent = drawn_weight(queries, tally.step + 1) - drawn_weight(queries, tally.step)
        a, fee, right = unit * weight, divide(unit * lean * spent, 2), chance_of(truth, chance)
        small = all_of(
            between(0, 2 * a, lean), between(0, 2 * fee, lean * a), implies(a > 0, weight > 0)
        )
        since = [*constants, between(0, spent, weight), weight <= most]
        by.have(small, since=since, opaque=[weight, spent])
        by.use(potential_does_not_rise, u, a, fee, right)
        up, down = u + a - fee, u - a - fee

        for label, good, bad in ((0, zero, one), (1, one, zero)):
            with by.case(truth == label):
                moved = all_of(held(good) == up, held(bad) == down)
                by.have(moved, since=[truth == label], opaque=[unit, weight])
                since = [
                    between(0, error(good), potential(up)),
                    between(0, error(bad), potential(down)),
                    error(tally) == right * error(good) + (1 - right) * error(bad),
                    right * potential(up) + (1 - right) * potential(down) <= potential(u),
                    is_share(right),
                ]
                by.have(goal, since=since, opaque=[*map(potential, (up, down, u)), right])


def error_bound(weight: Value, lean: Value, most: Value) -> Value:
    return divide(4 * most, 4 * most + lean * lean * weight)


def _tightest(run: dict[str, Any]) -> dict[str, Any]:
    return run | {"lean": LEAN, "most": 1, "level": drawn_weight(run["queries"], run["n"])}


@claim(
    "active/thm-6.1/wrong-vote",
    "Let no query weigh more than K, and each label with weight be right with chance at least "
    "(1 + μ)/2. If the random queries weigh T or more, then whatever the strategy the vote is "
    "wrong with chance at most 4K/(4K + μ²T).",
    evidence=[
        Property(small_runs().map(_tightest), cases=15),
        GAMBLER_KEEPS_THE_BOUND,
        Smt(without("leaning").at(**MISLED, level=1), example=SURE | {"level": 1}),
    ],
    bound=True,
)
def random_queries_carry_the_vote(
    queries: AnyQueries, n: Int, truth: Int, lean: Real, most: Real, level: Real
) -> Theorem:
    by = yield given(
        constants=all_of(is_bit(truth), is_share(lean), most > 0, n >= 0),
        leaning=all_lean(queries, truth, lean, most),
        heavy=between(0, level, drawn_weight(queries, n)),
    ).then(error_chance(queries, n, truth) <= error_bound(level, lean, most))

    by.use(potential_bounds_the_error, tally=Tally())
    start = cushion(queries, n, truth, lean, most, Tally())
    since = [is_share(lean), most > 0, between(0, level, drawn_weight(queries, n))]
    by.have(potential(start) <= error_bound(level, lean, most), since=since)


@claim(
    "active/thm-6.1/exponential",
    "Under the same conditions the vote is wrong with chance at most exp(−μ²T/(2K)).",
    reading="A sharper bound, which the theorem does not need.",
    evidence=[Property(small_runs().map(_tightest), cases=15)],
)
def error_falls_exponentially(
    queries: AnyQueries, n: Int, truth: Int, lean: Real, most: Real, level: Real
) -> Statement:
    hypotheses = random_queries_carry_the_vote.formal(
        queries, n, truth, lean, most, level
    ).hypotheses
    bound = exp(-divide(lean * lean * level, 2 * most))
    return given(**hypotheses).then(bound >= error_chance(queries, n, truth))
