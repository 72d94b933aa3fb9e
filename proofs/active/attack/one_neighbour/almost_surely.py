"""Proposition 5.9 and Corollary 5.10: with q = √n and C a multiple of it, their bound is of order
1/n², and so has a finite sum."""

from typing import Unpack

from learnlaws.proofs.active.attack.examples import guarded
from learnlaws.proofs.active.attack.one_neighbour.forecast import (
    added,
    have_signs,
    mean_crowding,
    mean_crowding_vanishes,
    rates,
)
from learnlaws.proofs.active.attack.one_neighbour.miss_bounds import (
    chance_wide,
    mean_miss,
    wide_misses_are_rare,
)
from learnlaws.proofs.active.attack.one_neighbour.misses import contraction
from learnlaws.proofs.active.attack.one_neighbour.simulations import HOLE, NO_ONES
from learnlaws.proofs.active.attack.one_neighbour.theorems import nearly_zero
from learnlaws.proofs.active.attack.steps.standing import (
    ALMOST_SURELY,
    STANDING,
    complement,
    is_standing,
    share_labelled,
    standing,
)
from learnlaws.proofs.active.averaging.schedule import are_chances
from learnlaws.proofs.kernel import (
    Claim,
    Int,
    IntSeries,
    Proof,
    Real,
    Series,
    Smt,
    Statement,
    Theorem,
    changing,
    claim,
    given,
    without,
)
from learnlaws.proofs.kernel.claims import Details
from learnlaws.proofs.lemmas.limits import ONE, identity
from learnlaws.proofs.lemmas.powers import (
    powers_beat_fifths,
    powers_grow,
    powers_halve,
    powers_multiply,
    root,
    root_is_close,
)
from learnlaws.proofs.lemmas.recurrences import contraction_is_geometric, recurrences_are_affine
from learnlaws.proofs.lemmas.series import (
    complements_have_no_finite_sum,
    has_finite_sum,
    ones_have_no_sum,
    telescopes,
    telescoping_series_are_finite,
)
from learnlaws.proofs.lemmas.tails import Tail, show_eventually, tail_within
from learnlaws.spec.active.measures import Measure
from learnlaws.spec.active.misses import Miss
from learnlaws.spec.logic import Function, Value, all_of, between, divide, floor, for_all, power


@claim(
    "active/prop-5.9/tail-bound/small",
    "Take q = j and C = L·j. If m + 1 ≥ C·j, g_n ≤ 1 and ρ_1···ρ_n ≤ K·(1 − c)^r with "
    "cr ≥ 2C + 2 + j, the bound is at most 7⁵·(L + 1 + K)/j⁴.",
    evidence=[
        guarded(
            {"m": 1, "j": 1, "times": 1, "g": 1, "left": 0, "most": 0, "c": 1, "steps": 5},
            without("few_open"),
            {"g": 10**6},
            unfoldings=0,
        )
    ],
)
def the_bound_is_small(
    m: Int, j: Int, times: Int, g: Real, left: Real, most: Real, c: Real, steps: Int
) -> Theorem:
    parts, doubled = times * j, power(2, j)
    t, start = divide(1, parts), power(2, 2 * parts + 2)
    bound = parts * power(1 - t, m + 1) + (divide(g, doubled) + start * left)
    by = yield given(
        sizes=all_of(j >= 1, times >= 1, parts >= 1, most >= 0, steps >= 0, between(0, c, 1)),
        large_pool=m + 1 >= parts * j,
        few_open=g <= 1,
        contracted=all_of(left <= most * power(1 - c, steps), 2 * parts + 2 + j <= steps * c),
    ).then(bound * j * j * j * j <= 7**5 * (times + 1 + most))

    by.have(
        all_of(between(0, t, 1), m >= 0, j <= (m + 1) * t),
        since=["large_pool", parts >= 1, j >= 1],
        opaque=[parts],
    )
    halved = []
    for share, size, halvings in ((t, m + 1, j), (c, steps, 2 * parts + 2 + j)):
        small = power(1 - share, size) * power(2, halvings) <= 1
        facts = by.use(powers_halve, share, size, halvings), halvings <= size * share
        halved.append(by.have(small, since=facts, opaque=[size * share, halvings]))
    grown = [by.use(powers_grow, 2, 0, each) for each in (j, 2 * parts + 2)]
    split = by.use(powers_multiply, 2, 2 * parts + 2, j)
    late = start * left * doubled <= most
    by.have(late, since=[halved[1], split, *grown, left <= most * power(1 - c, steps), most >= 0])
    scaled = bound * doubled <= parts + 1 + most
    by.have(scaled, since=[halved[0], late, grown[0], g <= 1, parts >= 1], opaque=[parts])
    size = times + 1 + most
    by.have(bound * doubled <= size * j, since=[scaled, "sizes"], opaque=[bound * doubled])
    fifths = by.have(
        j * j * j * j * j <= 7**5 * doubled, since=[by.use(powers_beat_fifths), j >= 1]
    )
    by.conclude(bound * doubled <= size * j, fifths, j >= 1, size >= 0, opaque=[bound, size])


def at_the_root(times: Int, m: IntSeries, eta: Real, p: Series) -> Function:
    """The bound for each n, with q = √n rounded up, and C that many `times` over."""
    return lambda n: chance_wide(m(n), n, eta, p, times * root(n), root(n))


def ones_are_not_bounded(by: Proof) -> None:
    is_standing(by)
    ones_have_no_sum(by)


@claim(
    "active/prop-5.9/tail-bound/summable",
    "If p_i → 0 and n/m → 0, chances that keep within the bound, for q = ⌈√n⌉ and C = L·q with a "
    "fixed whole L, have a finite sum.",
    evidence=[
        Smt(
            without("bounded").at(**STANDING, f=ONE, times=1).because(ones_are_not_bounded),
            example=STANDING | {"f": at_the_root(1, **STANDING), "times": 1},
            example_steps=is_standing,
        )
    ],
)
def the_bound_is_summable(f: Series, times: Int, m: IntSeries, eta: Real, p: Series) -> Theorem:
    bound = at_the_root(times, m, eta, p)
    bounded = Tail(1, lambda n: f(n) <= bound(n))
    by = yield given(
        **standing(m, eta, p), a_multiple=times >= 1, bounded=for_all(1, None, bounded.holds)
    ).then(has_finite_sum(f))

    def g(n: Int) -> Value:
        return mean_crowding(n, eta, p)

    def left(n: Int) -> Value:
        return contraction(n, eta, p)

    def is_positive(n: Int) -> None:
        have_signs(by, n, eta, p)
        by.use(recurrences_are_affine, 0, 0, n, rates(eta, p), added(p))

    # Once p_i is below η/16, each step contracts by 1 − c.
    c, rare = divide(eta, 4), tail_within(by, p, 0, divide(eta, 16))
    first, shrinks = rare.start, lambda i: left(i) <= (1 - c) * left(i - 1)
    with by.have_all(first + 1, None, shrinks) as i:
        by.take(first, None, rare.holds, i)
        is_positive(i - 1)
        facts = left(i) == left(i - 1) * rates(eta, p)(i), left(i - 1) >= 0, rare.holds(i)
        by.conclude(*facts, p(i) >= 0, "noise")
    is_positive(first)
    most = 7**5 * (times + 1 + left(first))

    def rest(n: Int) -> Value:
        return divide(2 * most, n + 1)

    by.use(mean_crowding_vanishes, g=g, start=0)
    share, long = divide(1, 4 * times), divide(4 * (2 * times + 3), c)
    by.have(share > 0, since=[times >= 1])
    few, sparse = tail_within(by, g, 0, 1), tail_within(by, share_labelled(m), 0, share)
    late = [Tail(floor(at) + 1, lambda n, at=at: n > at) for at in (2 * first, long * long)]
    tails = [few, sparse, *late, bounded, Tail(1, lambda n: n <= m(n))]
    with show_eventually(by, telescopes(f, rest), tails) as n:
        j, steps = root(n), n - first
        close = all_of(j >= 1, n <= j * j, j * j <= 4 * n)
        by.have(close, since=[by.use(root_is_close, n), n >= 1])
        parts = times * j
        room = all_of(parts >= 1, m(n) + 1 >= parts * j)
        by.have(room, since=[close, sparse.holds(n), between(1, n, m(n)), times >= 1])
        halves = long * j * long * j <= 4 * n * n
        by.have(halves, since=[j * j <= 4 * n, n > long * long], opaque=[long])
        by.have(long * j <= 2 * n, since=[halves, n >= 1], opaque=[long])
        late_enough = long * j <= 2 * n, n > 2 * first, j >= 1, times >= 1, eta > 0
        by.have(2 * parts + 2 + j <= steps * c, since=late_enough)
        by.have(for_all(first + 1, n + 1, shrinks))
        by.use(contraction_is_geometric, left, 1 - c, first, n)
        small = by.use(the_bound_is_small, m(n), j, times, g(n), left(n), left(first), c, steps)
        by.conclude(small, bounded.holds(n), close, n >= 1, most >= 0, opaque=[bound(n), most])
    by.use(telescoping_series_are_finite, f, rest, 1)


def almost_sure_limit(id: str, says: str, miss: Miss, **details: Unpack[Details]) -> Claim:
    """That a width tends to 0 almost surely. The false twin says so of the opposite event."""

    def chances(level: Real, m: IntSeries, eta: Real, p: Series) -> Function:
        return lambda n: mean_miss(miss, level, m(n), n, eta, p)

    def statement(
        level: Real, m: IntSeries, eta: Real, p: Series, *, of: Function = identity
    ) -> Statement:
        chance = chances(level, m, eta, p)
        return given(**standing(m, eta, p), a_level=level > 0).then(
            has_finite_sum(lambda n: of(chance(n)))
        )

    def is_summable(by: Proof, level: Real, m: IntSeries, eta: Real, p: Series) -> None:
        chance, times = chances(level, m, eta, p), floor(divide(48, level)) + 1
        by.have(divide(48, level) > 0, since=[level > 0])
        with by.have_all(1, None, lambda n: chance(n) <= at_the_root(times, m, eta, p)(n)) as n:
            q, parts = root(n), times * root(n)
            by.use(root_is_close, n)
            fine = all_of(parts >= 1, level * parts >= 16 * (q + 2))
            facts = times > divide(48, level), times >= 1, q >= 1, level > 0
            by.have(fine, since=facts)
            by.take(1, None, lambda n: n <= m(n), n)
            by.have(are_chances(p, n + 1))
            by.use(wide_misses_are_rare, miss, level, m(n), n, eta, p, parts, q)
        by.use(the_bound_is_summable, chance, times, m, eta, p)

    def is_not_summable(by: Proof, level: Real, m: IntSeries, eta: Real, p: Series) -> None:
        chance = chances(level, m, eta, p)
        is_standing(by)
        is_summable(by, level, m, eta, p)
        by.use(complements_have_no_finite_sum, chance, lambda n: complement(chance(n)))

    example = STANDING | {"level": 48}
    twin = changing(of=complement).at(**example).because(is_not_summable)
    details["limit"] = True
    made = Claim(id, says, statement, **details)
    made.by(Smt(twin, is_summable, example=example, example_steps=is_standing, unfoldings=0))
    return made


gaps_vanish = almost_sure_limit(
    "active/prop-5.9",
    "In the setting of Theorem 5.11, the largest distance between consecutive intervals tends to "
    "0 almost surely: for each ε > 0, the chances that it is over ε have a finite sum.",
    Miss.WIDE_GAP,
    reading=f"{ALMOST_SURELY} It is shown of the largest gap between labelled points, which is no "
    "smaller.",
    evidence=[nearly_zero(Measure.LARGEST_GAP, HOLE)],
    finding="gap",
    shown_by=["active/prop-5.9/never-grows"],
)

border_coverage_vanishes = almost_sure_limit(
    "active/cor-5.10",
    "In the setting of Theorem 5.11, the total coverage of the labelled points beside open points "
    "tends to 0 almost surely: for each ε > 0, the chances that it is over ε have a finite sum.",
    Miss.WIDE_BORDERS,
    reading=ALMOST_SURELY,
    evidence=[nearly_zero(Measure.BORDER_COVERAGE, NO_ONES)],
    finding="gap",
    shown_by=["active/cor-5.10/within-a-gap"],
)
