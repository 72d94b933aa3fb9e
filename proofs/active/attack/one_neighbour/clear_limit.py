"""For any η > 0, the area on which a 1 is clearly the nearest point tends to 1 in mean."""

from fractions import Fraction
from typing import Any

from learnlaws.proofs.active.attack.one_neighbour.forecast import (
    added,
    have_signs,
    mean_crowding,
    mean_crowding_vanishes,
    rates,
)
from learnlaws.proofs.active.attack.one_neighbour.miss_bounds import mean_miss, most_area_is_clear
from learnlaws.proofs.active.attack.one_neighbour.misses import chance_untidy
from learnlaws.proofs.active.attack.steps.standing import (
    STANDING,
    complement,
    ends_above,
    is_standing,
    share_labelled,
    show_ends_above,
    standing,
    threshold_for,
)
from learnlaws.proofs.active.attack.steps.uniform_pools import mean_room
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.kernel import (
    Int,
    IntSeries,
    Proof,
    Real,
    Series,
    Smt,
    Theorem,
    changing,
    claim,
    given,
)
from learnlaws.proofs.lemmas.limits import ZERO, identity
from learnlaws.proofs.lemmas.powers import powers_grow
from learnlaws.proofs.lemmas.recurrences import recurrences_are_affine
from learnlaws.proofs.lemmas.tails import Tail, far_out, show_eventually, tail, tail_within
from learnlaws.spec.active.misses import Miss
from learnlaws.spec.limits import tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    floor,
    for_all,
    for_all_reals,
    power,
)


def any_noise(m: IntSeries, eta: Real, p: Series) -> dict[str, Value]:
    """The standing hypotheses, with any η above 0."""
    return standing(m, eta, p) | {"noise": all_of(eta > 0, eta <= 1)}


def clear_areas(m: IntSeries, eta: Real, p: Series, margin: Series) -> Function:
    """The mean clear area for each budget n."""
    return lambda n: 1 - mean_miss(Miss.UNCLEAR_AREA, margin(n), m(n), n, eta, p)


def by_the_pool(m: IntSeries, margin: Series) -> Function:
    return lambda n: (m(n) + 1) * (m(n) + 1) * margin(n)


def comes_within(by: Proof, m: IntSeries, eta: Real, p: Series, margin: Series, gap: Real) -> None:
    # Each term of the bound will be a few times 1/C, and all together at most 31/C.
    parts, area = floor(divide(31, gap)) + 1, clear_areas(m, eta, p, margin)
    unit, start = divide(1, parts), power(2, 2 * parts + 2)
    by.have(divide(31, gap) > 0, since=[gap > 0])
    sizes = all_of(unit > 0, unit <= 1, unit * unit > 0, 31 * unit < gap)
    by.have(sizes, since=[parts > divide(31, gap), parts >= 1, gap > 0], opaque=[parts])

    def untidy(n: Int) -> Value:
        return mean_crowding(n, eta, p, start)

    by.use(powers_grow, 2, 0, 2 * parts + 2)
    by.apply(mean_crowding_vanishes, start, eta, p, untidy)
    tidy, narrow = (tail_within(by, f, 0, unit) for f in (untidy, by_the_pool(m, margin)))
    sparse = tail_within(by, share_labelled(m), 0, unit * unit)
    known = [Tail(1, lambda n: n <= m(n)), Tail(1, lambda n: margin(n) >= 0)]
    with show_eventually(by, lambda n: area(n) >= 1 - gap, [tidy, narrow, sparse, *known]) as n:
        t, counts = threshold_for(n, parts), all_of(between(1, n, m(n)), parts >= 1)
        room, left = mean_room(m(n), n, t), chance_untidy(n, eta, p, parts, 0)
        small = all_of(between(0, t, 1), room <= 3 * unit)
        by.have(small, since=[sparse.holds(n), counts], opaque=[parts])
        by.have(2 * margin(n) <= 1, since=[narrow.holds(n), unit <= 1, counts], opaque=[unit])
        by.have(are_chances(p, n + 1))
        have_signs(by, n, eta, p)
        affine = by.use(recurrences_are_affine, start, 0, n, rates(eta, p), added(p))
        by.have(left < unit, since=[affine, tidy.holds(n)], opaque=[unit])
        bounded = by.use(most_area_is_clear, margin(n), m(n), n, eta, p, t, parts)
        facts = bounded, room <= 3 * unit, left < unit, narrow.holds(n), 31 * unit < gap, parts >= 1
        by.conclude(*facts, opaque=[room, left, parts])


NO_MARGIN: dict[str, Any] = STANDING | {"margin": ZERO}
EIGHTH = Fraction(1, 8)


def the_rest_is_small(by: Proof, m: IntSeries, eta: Real, p: Series, margin: Series) -> None:
    area = clear_areas(m, eta, p, margin)
    rest = ends_above(lambda n: complement(area(n)), 1)
    is_standing(by)
    comes_within(by, m, eta, p, margin, EIGHTH)
    with by.have_if(for_all_reals(rest), False):
        by.take_real(rest, EIGHTH)
        both = lambda n: area(n) >= 1 - EIGHTH, lambda n: complement(area(n)) >= 1 - EIGHTH
        far_out(by, [tail(by, each) for each in both])


@claim(
    "active/remark-unbounded-kernels/clear-area",
    "Under the attack on uniform pools, with any η > 0, p_i → 0 and n/m → 0, and for margins δ_n "
    "with m²·δ_n → 0, the mean clear area has a lower limit of at least 1.",
    reading="The clear area is that of disjoint intervals, one for each 1 whose labelled "
    "neighbours are δ or more away: what it covers, less δ/2 at either end. With δ = 0 it is the "
    "area on which 1-NN predicts 1.",
    evidence=[
        Smt(
            changing(of=complement).at(**NO_MARGIN).because(the_rest_is_small),
            example=NO_MARGIN,
            example_steps=is_standing,
            unfoldings=0,
        )
    ],
    limit=True,
)
def the_area_is_clear(
    m: IntSeries, eta: Real, p: Series, margin: Series, *, of: Function = identity
) -> Theorem:
    area = clear_areas(m, eta, p, margin)
    by = yield given(
        **any_noise(m, eta, p),
        margins=for_all(1, None, lambda n: margin(n) >= 0),
        narrow=tends_to(by_the_pool(m, margin), 0),
    ).then(for_all_reals(ends_above(lambda n: of(area(n)), 1)))

    with show_ends_above(by, area, 1) as gap:
        comes_within(by, m, eta, p, margin, gap)
