"""Under the paper's standing hypotheses the bounds tend to 0, for a suitable t and C."""

from fractions import Fraction

from learnlaws.proofs.active.attack.guarded import guarded
from learnlaws.proofs.active.averaging.hits import are_chances
from learnlaws.proofs.active.averaging.schedule import random_share_vanishes
from learnlaws.proofs.active.one_neighbour.ideal import cost_of
from learnlaws.proofs.active.one_neighbour.means import mean_room, most_miss
from learnlaws.proofs.active.one_neighbour.runs import (
    chances_up_to,
    flaws_after,
    mean_crowding,
    rate,
)
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Real,
    Series,
    Smt,
    Statement,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.contraction import contraction_vanishes, contracts
from learnlaws.proofs.lemmas.limits import (
    ONE,
    ZERO,
    counting,
    identity,
    limit_is_linear,
    reciprocal_vanishes,
    squeeze,
)
from learnlaws.proofs.lemmas.margins import Tail, have_eventually, have_limit, near, tail_within
from learnlaws.spec.active.measures import Measure
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import Function, Value, all_of, between, divide, floor, for_all, in_range


@claim("active/lemma-5.8/never-negative", "The bound g_n on the mean crowding is never negative.")
def mean_crowding_is_not_negative(n: Int, eta: Real, p: Series) -> Statement:
    return given(chances=are_chances(p), noise=between(0, eta, 1)).then(
        mean_crowding(n, eta, p) >= 0
    )


@guarded(
    {"n": 1, "eta": 0, "p": ONE}, without("chances"), {"p": lambda i: -1}, decreasing=lambda n: n
).proves(mean_crowding_is_not_negative)
def _(by: Proof, n: Int, eta: Real, p: Series) -> None:
    before = mean_crowding(n - 1, eta, p)
    by.induction(n=n - 1)

    def grows(by: Proof) -> None:
        facts = [before >= 0, between(0, p(n), 1), between(0, eta, 1)]
        by.have(rate(eta, p(n)) * before + 3 * p(n) >= 0, since=facts)

    by.have_if(n >= 1, mean_crowding(n, eta, p) >= 0, grows)


def falls(eta: Real, p: Series) -> dict[str, Value]:
    return {
        "noise": all_of(eta > 0, 2 * eta < 1),
        "chances": are_chances(p),
        "falls": tends_to(p, 0),
    }


@claim("active/lemma-5.8/vanishes", "If p_i → 0, so does the bound g_n on the mean crowding.")
def mean_crowding_vanishes(eta: Real, p: Series, g: Series) -> Statement:
    is_the_bound = for_all(0, None, lambda n: g(n) == mean_crowding(n, eta, p))
    return given(**falls(eta, p), is_the_bound=is_the_bound).then(tends_to(g, 0))


QUARTER = Fraction(1, 4)


@guarded(
    {"eta": QUARTER, "p": ZERO, "g": lambda n: mean_crowding(n, QUARTER, ZERO)},
    without("is_the_bound"),
    {"g": ONE},
).proves(mean_crowding_vanishes)
def _(by: Proof, eta: Real, p: Series, g: Series) -> None:
    def error(n: Int) -> Value:
        return 3 * p(n)

    # Once p_i is below η/16, random steps undo at most half of what chosen steps achieve.
    rare, contracting = tail_within(by, p, 0, divide(eta, 16)), contracts(g, divide(eta, 4), error)

    def at(by: Proof, n: Int) -> None:
        for step in (n - 1, n):
            by.take(0, None, lambda n: g(n) == mean_crowding(n, eta, p), step)
            by.use(mean_crowding_is_not_negative, step, eta, p)
        grown = g(n) == rate(eta, p(n)) * g(n - 1) + 3 * p(n)
        facts = [grown, g(n - 1) >= 0, g(n) >= 0, p(n) >= 0, rare.holds(n), 2 * eta < 1]
        by.have(contracting(n), since=facts)

    have_eventually(by, contracting, [rare], at)
    by.use(limit_is_linear, error, 0, 3, p, 0, 0, p, 0)
    by.use(contraction_vanishes, g, divide(eta, 4), error)


def share_labelled(m: IntSeries) -> Function:
    return lambda n: divide(n, m(n))


def standing(m: IntSeries, eta: Real, p: Series) -> dict[str, Value]:
    """Section 5.2's hypotheses, but for two that are not needed: that p_i never rises, and that
    its sum diverges."""
    return falls(eta, p) | {
        "enough_points": for_all(1, None, lambda n: n <= m(n)),
        "few_labels": tends_to(share_labelled(m), 0),
    }


def threshold_for(n: Int, parts: Int) -> Value:
    """The t at which the n + 1 gaps' allowances start from 1/C in all."""
    return divide(1, parts * (n + 1))


def squared(n: Int) -> Value:
    return n * n


def harmonic(i: Int) -> Value:
    return divide(1, i)


STANDING = {"m": squared, "eta": QUARTER, "p": harmonic}


@claim("active/thm-5.11/example", "m = n², η = 1/4 and p_i = 1/i meet the standing hypotheses.")
def the_hypotheses_can_be_met(*, eta: Fraction = QUARTER) -> Statement:
    return given().then(all_of(*standing(squared, eta, harmonic).values()))


def is_standing(by: Proof) -> None:
    by.use(the_hypotheses_can_be_met)


@guarded({}, changing(eta=1)).proves(the_hypotheses_can_be_met)
def _(by: Proof) -> None:
    counting(by)
    by.use(reciprocal_vanishes, 1, identity)

    def below(n: Int) -> Value:
        return abs(share_labelled(squared)(n) - 0) <= harmonic(n)

    def have_always(holds: Function) -> None:
        by.have_all(1, None, holds, lambda by, n: by.have(holds(n), since=[n >= 1]))

    have_always(lambda n: between(0, harmonic(n), 1))
    have_always(lambda n: n <= squared(n))
    have_always(below)
    have_eventually(by, below, [Tail(1, below)])
    by.use(squeeze, share_labelled(squared), 0, harmonic)


def is_bounded(
    measure: Int, f: Series, limit: Real, m: IntSeries, eta: Real, p: Series
) -> Function:
    return lambda parts: (
        lambda n: (
            abs(f(n) - limit) <= most_miss(measure, m(n), n, eta, p, threshold_for(n, parts), parts)
        )
    )


@claim(
    "active/thm-5.11/bounds-vanish",
    "If p_i → 0 and n/m → 0, a sequence that keeps within a measure's bound of L, for every C and "
    "t = 1/(C·(n + 1)), tends to L.",
)
def the_bounds_force_the_limit(
    measure: Int, f: Series, limit: Real, m: IntSeries, eta: Real, p: Series
) -> Statement:
    bounded = is_bounded(measure, f, limit, m, eta, p)
    return given(
        **standing(m, eta, p),
        a_measure=in_range(measure, 0, len(Measure)),
        bounded=for_all(1, None, lambda parts: for_all(1, None, bounded(parts))),
    ).then(tends_to(f, limit))


EXACT = STANDING | {"measure": Measure.INTERIOR_COVERAGE, "f": ZERO, "limit": 0}


def is_exact(by: Proof) -> None:
    bounded = is_bounded(**EXACT)

    def at(by: Proof, parts: Int) -> None:
        def bound_is_positive(by: Proof, n: Int) -> None:
            t = threshold_for(n, parts)
            by.have(t > 0, since=[n >= 1, parts >= 1])
            by.have(bounded(parts)(n), since=[n >= 1, t > 0], opaque=[t])

        by.have_all(1, None, bounded(parts), bound_is_positive)

    is_standing(by)
    by.have_all(1, None, lambda parts: for_all(1, None, bounded(parts)), at)


def is_off(by: Proof) -> None:
    def absurd(by: Proof) -> None:
        tail_within(by, ONE, 0, 1)

    is_standing(by)
    by.have_if(tends_to(ONE, 0), False, absurd)


@Smt(
    without("bounded").at(**EXACT | {"f": ONE}).because(is_off),
    example=EXACT,
    example_steps=is_exact,
).proves(the_bounds_force_the_limit)
def _(by: Proof, measure: Int, f: Series, limit: Real, m: IntSeries, eta: Real, p: Series) -> None:
    def g(n: Int) -> Value:
        return mean_crowding(n, eta, p)

    def s(n: Int) -> Value:
        return chances_up_to(n, p)

    def random_share(n: Int) -> Value:
        return divide(s(n), n)

    by.have_all(1, None, lambda n: s(n) == s(n - 1) + p(n), lambda by, n: None)
    by.use(random_share_vanishes, p, s)
    by.use(mean_crowding_vanishes, eta, p, g)
    by.have(all_of(tends_to(random_share, 0), tends_to(g, 0)))
    counting(by)
    by.use(reciprocal_vanishes, 1, identity)
    by.have(tends_to(harmonic, 0))
    bounded = is_bounded(measure, f, limit, m, eta, p)

    def within(by: Proof, margin: Real) -> None:
        # Each flaw will be at most 7/C, and all together then cost under 40/C.
        parts = floor(divide(40, margin)) + 1
        by.have(divide(40, margin) > 0, since=[margin > 0])
        unit = divide(1, parts)
        margins = [unit, unit * unit, eta * unit, eta * unit * unit]
        sequences = [g, share_labelled(m), random_share, harmonic]
        by.have(all_of(*(each > 0 for each in margins)), since=[eta > 0, parts >= 1])
        tails = [tail_within(by, x, 0, each) for x, each in zip(sequences, margins, strict=True)]
        by.take(1, None, lambda parts: for_all(1, None, bounded(parts)), parts)

        def at(by: Proof, n: Int) -> None:
            flaws = flaws_after(n, mean_room(m(n), n, threshold_for(n, parts)), eta, p, parts)
            crowded, labelled, random, late = (each.holds(n) for each in tails)
            sizes = all_of(n >= 1, n <= m(n), parts >= 1, eta > 0)
            small = [flaws.allowances <= 3 * unit, flaws.sparse <= 7 * unit]
            by.have(small[0], since=[labelled, sizes])
            by.have(small[1], since=[random, late, sizes])
            by.have(40 * unit < margin, since=[parts > divide(40, margin), margin > 0])
            most = cost_of(flaws, measure, eta)
            facts = [*small, crowded, unit > 0, eta > 0, 2 * eta < 1]
            by.have(most <= 40 * unit, since=facts, opaque=flaws)

        known = [Tail(1, bounded(parts)), Tail(1, lambda n: n <= m(n))]
        have_eventually(by, near(f, limit, margin), [*tails, *known], at)

    have_limit(by, f, limit, within)
