"""No strategy can spoil a vote of much weight, if every label with weight leans the right way.

The proof is a potential that no query can raise in the mean. The paper's proofs of Proposition 5.1
and Theorem 6.1 need such a bound for the labels that a strategy picks after seeing others.
"""

from typing import Any

from learnlaws.proofs.active.consistency.simulations import (
    GAMBLER_KEEPS_THE_BOUND,
    GAMBLER_KEEPS_THE_SHARPER_BOUND,
)
from learnlaws.proofs.active.consistency.supermartingale import (
    covers_a_loss,
    does_not_rise,
    exponential,
    exponential_does_not_rise,
    have_potential,
    is_supermartingale,
    reciprocal,
    reciprocal_does_not_rise,
)
from learnlaws.proofs.active.consistency.tree import (
    LEAN,
    AnyQueries,
    AnyTally,
    after,
    one_query,
    small_runs,
    weighs,
    weight_along,
    whatever_the_labels,
)
from learnlaws.proofs.kernel import (
    Claim,
    Int,
    Proof,
    Property,
    Real,
    RealFunction,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE, ZERO
from learnlaws.proofs.textbook.expectation import is_bit, is_share
from learnlaws.spec.active.votes import Queries, Tally, error_chance
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    choose,
    divide,
    exp,
    for_all,
    for_all_reals,
    implies,
    maximum,
    total,
)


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


def cushion(truth: Value, lean: Value, most: Value, level: Value, at: Tally) -> Value:
    """The truth's lead, plus half of what the weight still to come should add, in small units."""
    lead = choose(truth == 1, 2 * at.ones - at.whole, at.whole - 2 * at.ones)
    return divide(lean, 2 * most) * (lead + divide(lean * _to_come(level, at), 2))


def _to_come(level: Value, at: Tally) -> Value:
    return maximum(level - at.whole, 0)


def _will_weigh(queries: Queries, n: Value, level: Value, at: Tally) -> Function:
    def reaches(history: Value) -> Value:
        weight = weight_along(queries, n, history)
        return at.whole + total(0, n, weight) - total(0, at.step, weight) >= level

    return after(at, n, reaches)


SURE = {
    "queries": Queries(ONE, ONE, ONE, ONE, ONE),
    "n": 1,
    "truth": 1,
    "lean": 1,
    "most": 1,
    "level": 1,
}
MISLED = SURE | {"truth": 0}


@claim(
    "active/thm-6.1/potential",
    "Take a function of the cushion that no leaning label raises in the mean, that is never "
    "negative, and that is at least 1 once the cushion is gone. At every point of a run it bounds "
    "the chance of a wrong vote.",
    evidence=[
        Smt(
            without("covers_a_loss").at(
                **SURE | {"n": 0, "level": 0}, tally=Tally(), potential=ZERO
            ),
            example=SURE | {"tally": Tally(), "potential": ONE},
            decreasing=lambda n, tally: n - tally.step,
        )
    ],
)
def potential_bounds_the_error(
    queries: AnyQueries,
    n: Int,
    truth: Int,
    lean: Real,
    most: Real,
    level: Real,
    tally: AnyTally,
    potential: RealFunction,
) -> Theorem:
    bound = potential(cushion(truth, lean, most, level, tally))
    by = yield given(
        constants=all_of(is_bit(truth), is_share(lean), most > 0),
        a_tally=all_of(between(0, tally.step, n), tally.history >= 1, tally.whole >= 0),
        no_votes_from_nothing=between(0, tally.ones, tally.whole),
        leaning=all_lean(queries, truth, lean, most),
        heavy=for_all(1, None, _will_weigh(queries, n, level, tally)),
        covers_a_loss=for_all_reals(covers_a_loss(potential)),
        a_supermartingale=is_supermartingale(potential, lean),
    ).then(between(0, error_chance(queries, n, truth, tally), bound))

    def error(at: Tally) -> Value:
        return error_chance(queries, n, truth, at)

    def held(at: Tally) -> Value:
        return cushion(truth, lean, most, level, at)

    by.use(one_query, n, truth, *tally, *queries)
    u, unit = held(tally), divide(lean, 2 * most)
    goal, constants = by.goal, [is_share(lean), most > 0]

    with by.have_if(tally.step >= n, goal):
        by.take(1, None, _will_weigh(queries, n, level, tally), tally.history)
        lost = implies(
            error(tally) != 0, 2 * chance_of(truth, divide(tally.ones, tally.whole)) <= 1
        )
        empty = all_of(tally.whole == 0, tally.ones == 0)
        since = [tally.whole >= level, *constants]
        since += [implies(tally.whole != 0, lost), implies(tally.whole <= 0, empty)]
        by.have(implies(error(tally) != 0, u <= 0), since=since)
        by.fact("covers_a_loss", u)
    with by.have_if(tally.step < n, goal):
        for k in (tally.step, tally.history):
            by.take(0, None, lambda k: both_lean(queries, truth, lean, most, k), k)
        weight, chance = queries.at(tally.step, tally.history)
        zero, one = tally.after(weight, 0), tally.after(weight, 1)
        for child in (zero, one):
            with by.have_all(1, None, _will_weigh(queries, n, level, child)) as history:
                by.take(1, None, _will_weigh(queries, n, level, tally), history)
            by.induction(tally=child)
        # The query moves the lead by its weight, and uses up weight that was to come.
        spent = _to_come(level, tally) - _to_come(level, one)
        a, fee, right = unit * weight, divide(unit * lean * spent, 2), chance_of(truth, chance)
        small = all_of(
            between(0, 2 * a, lean), between(0, 2 * fee, lean * a), implies(a > 0, weight > 0)
        )
        since = [*constants, between(0, spent, weight), weight <= most]
        by.have(small, since=since, opaque=[weight, spent])
        by.fact("a_supermartingale", u, a, fee, right)
        up, down = u + a - fee, u - a - fee

        for label, good, bad in ((0, zero, one), (1, one, zero)):
            with by.case(truth == label):
                moved = all_of(held(good) == up, held(bad) == down)
                by.have(
                    moved,
                    since=[truth == label],
                    opaque=[unit, weight, *(_to_come(level, at) for at in (tally, one))],
                )
                since = [
                    between(0, error(good), potential(up)),
                    between(0, error(bad), potential(down)),
                    error(tally) == right * error(good) + (1 - right) * error(bad),
                    does_not_rise(potential, u, a, fee, right),
                    is_share(right),
                ]
                by.have(goal, since=since, opaque=[*map(potential, (up, down, u)), right])


def error_bound(weight: Value, lean: Value, most: Value) -> Value:
    return divide(4 * most, 4 * most + lean * lean * weight)


def _tightest(run: dict[str, Any]) -> dict[str, Any]:
    queries, n = run["queries"], run["n"]
    weights = (total(0, n, weight_along(queries, n, h)) for h in range(2**n, 2 ** (n + 1)))
    return run | {"lean": LEAN, "most": 1, "level": min(weights)}


def _a_heavy_vote(
    queries: Queries, n: Value, truth: Value, lean: Value, most: Value, level: Value
) -> dict[str, Value]:
    return {
        "constants": all_of(is_bit(truth), is_share(lean), most > 0, n >= 0, level >= 0),
        "leaning": all_lean(queries, truth, lean, most),
        "heavy": whatever_the_labels(n, weighs(queries, n, level)),
    }


def _use_potential(by: Proof, potential: Function, lemma: Claim) -> Value:
    """Bound the error of `_a_heavy_vote`, and return the cushion at the start."""
    queries, n, truth, lean, most, level = by.variables.values()
    have_potential(by, potential, lemma, lean)
    with by.have_all(1, None, _will_weigh(queries, n, level, Tally())) as history:
        by.fact("heavy", history)
    by.apply(potential_bounds_the_error, tally=Tally(), potential=potential)
    return cushion(truth, lean, most, level, Tally())


_HEAVY_VOTE = (
    "Let no query weigh more than K, and each label with weight be right with chance at least "
    "(1 + μ)/2. If the queries weigh T or more whatever the labels are, then for any strategy the "
    "vote is wrong with chance at most"
)
_BY_LEANING = Smt(without("leaning").at(**MISLED), example=SURE)


@claim(
    "active/thm-6.1/wrong-vote",
    f"{_HEAVY_VOTE} 4K/(4K + μ²T).",
    reading="They do weigh T if the random ones alone do.",
    evidence=[
        Property(small_runs().map(_tightest), cases=15),
        GAMBLER_KEEPS_THE_BOUND,
        _BY_LEANING,
    ],
    bound=True,
)
def heavy_votes_are_right(
    queries: AnyQueries, n: Int, truth: Int, lean: Real, most: Real, level: Real
) -> Theorem:
    by = yield given(**_a_heavy_vote(queries, n, truth, lean, most, level)).then(
        error_chance(queries, n, truth) <= error_bound(level, lean, most)
    )

    start = _use_potential(by, reciprocal, reciprocal_does_not_rise)
    by.have(reciprocal(start) <= error_bound(level, lean, most), since=["constants"])


@claim(
    "active/thm-6.1/exponential",
    f"{_HEAVY_VOTE} exp(−μ²T/(2K)).",
    reading="A sharper bound, by Hoeffding's lemma, which the theorem does not need.",
    evidence=[GAMBLER_KEEPS_THE_SHARPER_BOUND, _BY_LEANING],
    bound=True,
)
def error_falls_exponentially(
    queries: AnyQueries, n: Int, truth: Int, lean: Real, most: Real, level: Real
) -> Theorem:
    exponent = -divide(lean * lean * level, 2 * most)
    by = yield given(**_a_heavy_vote(queries, n, truth, lean, most, level)).then(
        error_chance(queries, n, truth) <= exp(exponent)
    )

    start = _use_potential(by, exponential, exponential_does_not_rise)
    by.have(-2 * start == exponent, since=["constants"])
