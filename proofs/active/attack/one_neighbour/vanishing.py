"""Under the paper's standing hypotheses the bounds tend to 0, for a suitable t and C."""

from learnlaws.proofs.active.attack.examples import harmonic
from learnlaws.proofs.active.attack.one_neighbour.forecast import (
    mean_crowding,
    mean_crowding_vanishes,
)
from learnlaws.proofs.active.attack.one_neighbour.ideal import cost_of
from learnlaws.proofs.active.attack.one_neighbour.means import most_miss
from learnlaws.proofs.active.attack.one_neighbour.runs import flaws_after
from learnlaws.proofs.active.attack.steps.standing import (
    STANDING,
    chances_up_to,
    is_standing,
    share_labelled,
    standing,
    threshold_for,
)
from learnlaws.proofs.active.attack.steps.uniform_pools import mean_room
from learnlaws.proofs.active.averaging.schedule import random_share_vanishes
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Real,
    Series,
    Smt,
    Theorem,
    claim,
    given,
    without,
)
from learnlaws.proofs.lemmas.limits import ONE, ZERO, counting, identity, reciprocal_vanishes
from learnlaws.proofs.lemmas.tails import (
    Tail,
    near,
    show_eventually,
    show_for_pairs,
    show_limit,
    tail_within,
)
from learnlaws.spec.active.measures import Measure
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import Function, Value, all_of, divide, floor, for_all, in_range


def is_bounded(
    measure: Int, f: Series, limit: Real, m: IntSeries, eta: Real, p: Series
) -> Function:
    return lambda parts: (
        lambda n: (
            abs(f(n) - limit) <= most_miss(measure, m(n), n, eta, p, threshold_for(n, parts), parts)
        )
    )


EXACT = STANDING | {"measure": Measure.INTERIOR_COVERAGE, "f": ZERO, "limit": 0}


def is_exact(by: Proof) -> None:
    bounded = is_bounded(**EXACT)

    is_standing(by)
    with show_for_pairs(by, bounded) as (parts, n):
        t = threshold_for(n, parts)
        by.have(t > 0, since=[n >= 1, parts >= 1])
        by.have(by.goal, since=[n >= 1, t > 0], opaque=[t])


def is_off(by: Proof) -> None:
    is_standing(by)
    with by.have_if(tends_to(ONE, 0), False):
        tail_within(by, ONE, 0, 1)


@claim(
    "active/thm-5.11/bound/vanishes",
    "If p_i → 0 and n/m → 0, a sequence that keeps within a measure's bound of L, for every C and "
    "t = 1/(C·(n + 1)), tends to L.",
    evidence=[
        Smt(
            without("bounded").at(**EXACT | {"f": ONE}).because(is_off),
            example=EXACT,
            example_steps=is_exact,
        )
    ],
)
def the_bounds_force_the_limit(
    measure: Int, f: Series, limit: Real, m: IntSeries, eta: Real, p: Series
) -> Theorem:
    bounded = is_bounded(measure, f, limit, m, eta, p)
    by = yield given(
        **standing(m, eta, p),
        a_measure=in_range(measure, 0, len(Measure)),
        bounded=for_all(1, None, lambda parts: for_all(1, None, bounded(parts))),
    ).then(tends_to(f, limit))

    def g(n: Int) -> Value:
        return mean_crowding(n, eta, p)

    def s(n: Int) -> Value:
        return chances_up_to(n, p)

    def random_share(n: Int) -> Value:
        return divide(s(n), n)

    by.have_all(1, None, lambda n: s(n) == s(n - 1) + p(n))
    by.use(random_share_vanishes, s=s)
    by.use(mean_crowding_vanishes, g=g, start=0)
    by.have(all_of(tends_to(random_share, 0), tends_to(g, 0)))
    counting(by)
    by.use(reciprocal_vanishes, 1, identity)
    by.have(tends_to(harmonic, 0))

    with show_limit(by, f, limit) as margin:
        # Each flaw will be at most 7/C, and all together then cost under 40/C.
        parts = floor(divide(40, margin)) + 1
        by.have(divide(40, margin) > 0, since=[margin > 0])
        unit = divide(1, parts)
        margins = [unit, unit * unit, eta * unit, eta * unit * unit]
        sequences = [g, share_labelled(m), random_share, harmonic]
        by.have(all_of(*(each > 0 for each in margins)), since=[eta > 0, parts >= 1])
        tails = [tail_within(by, x, 0, each) for x, each in zip(sequences, margins, strict=True)]
        by.fact("bounded", parts)

        known = [Tail(1, bounded(parts)), Tail(1, lambda n: n <= m(n))]
        with show_eventually(by, near(f, limit, margin), [*tails, *known]) as n:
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
