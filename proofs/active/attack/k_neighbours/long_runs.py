"""When the bound on k-NN's risk is small, and that it is under p_i = 1/i if k_n/s_n → 0.

Everything is measured in a unit 1/q. The wait for k′ ones is exponential in k, but k is a small
share of log n, so the wait stays below √(2n).
"""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import guarded
from learnlaws.proofs.active.attack.k_neighbours.potential import is_noise, wait
from learnlaws.proofs.active.attack.k_neighbours.uniform_bound import unsealed
from learnlaws.proofs.active.attack.steps.standing import threshold_for
from learnlaws.proofs.active.attack.steps.uniform_pools import mean_room
from learnlaws.proofs.kernel import Int, Real, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.powers import doublings_multiply, powers_beat_cubes, powers_grow
from learnlaws.spec.active.pool import majority
from learnlaws.spec.logic import Value, all_of, between, divide, floor, power

UNITS = 23


def parts_for(k: Int, randoms: Real, q: Real) -> Value:
    return floor(q * (randoms + k + 3)) + 1


def is_long(n: Int, k: Int, each: Real, randoms: Real, q: Real) -> Value:
    """Whether the run is long enough to close what k and the random steps open, many times over."""
    return q * q * each * (randoms + k + 3) <= n + 1


@claim(
    "active/thm-5.12/bound/small",
    "If q²·G·(s_n + k + 3) ≤ n + 1 and q²·(n + 1) ≤ m + 1, some t and C bring the bound on the "
    "area that predicts 0 down to 23/q.",
    evidence=[Smt(without("long"))],
)
def long_runs_have_small_bounds(
    m: Int, n: Int, k: Int, each: Real, randoms: Real, q: Real
) -> Theorem:
    t, parts = threshold_for(n, q), parts_for(k, randoms, q)
    zeros = 3 * mean_room(m, n, t) + unsealed(n, k, each, randoms, parts)
    by = yield given(
        sizes=all_of(k >= 1, each >= 1, randoms >= 0, q >= 1),
        long=is_long(n, k, each, randoms, q),
        large_pool=q * q * (n + 1) <= m + 1,
    ).then(all_of(k <= n, between(0, t, 1), parts >= 1, zeros <= divide(UNITS, q)))

    load = randoms + k + 3
    rounded = all_of(q * load < parts, parts <= q * load + 1)
    by.have(all_of(k <= n, parts >= 1), since=["sizes", "long", rounded], opaque=[parts])
    by.have(all_of(between(0, t, 1), (n + 1) * t * q == 1), since=[q >= 1, n >= 1])
    by.have(
        mean_room(m, n, t) <= divide(2, q),
        since=[(n + 1) * t * q == 1, q * q * (n + 1) <= m + 1, q >= 1, n >= 1],
        opaque=[t],
    )
    beside_open = 4 * divide(1, parts) * (k + 3 + 2 * randoms)
    by.have(
        beside_open <= divide(8, q), since=[rounded, k >= 1, randoms >= 0, q >= 1], opaque=[parts]
    )
    tasks = 3 * parts + 3 + 4 * randoms
    by.have(
        tasks + 1 <= 9 * q * load, since=[rounded, k >= 1, randoms >= 0, q >= 1], opaque=[parts]
    )
    far = divide(each * tasks + 1, n + 1)
    facts = [tasks + 1 <= 9 * q * load, "long", each >= 1, q >= 1, n >= 1]
    by.have(far <= divide(9, q), since=facts, opaque=[tasks, load])
    room = mean_room(m, n, t)
    facts = [room <= divide(2, q), beside_open <= divide(8, q), far <= divide(9, q), q >= 1]
    by.have(zeros <= divide(UNITS, q), since=facts, opaque=[room, beside_open, far])


@claim(
    "active/thm-5.12/wait",
    "If b·η² ≥ 4, the mean wait for j ones in a row is below 2^(bj/2).",
    evidence=[
        guarded({"eta": 1, "ones": 1, "bits": 4, "exponent": 4}, without("enough"), {"exponent": 1})
    ],
)
def waits_are_exponential(eta: Real, ones: Int, bits: Int, exponent: Int) -> Theorem:
    more = wait(eta, ones) + 1
    by = yield given(
        noise=all_of(is_noise(eta), bits * eta * eta >= 4),
        enough=all_of(ones >= 0, exponent >= bits * ones),
    ).then(all_of(more >= 1, more * more <= power(2, exponent)))

    less = exponent - bits
    with by.case(ones >= 1):
        enough = all_of(bits >= 0, less >= 0, less >= bits * (ones - 1))
        by.have(enough, since=["noise", ones >= 1, exponent >= bits * ones])
        before = by.induction(ones=ones - 1, exponent=less)
        by.use(doublings_multiply, less, bits)
        was, now = wait(eta, ones - 1) + 1, wait(eta, ones) + 1
        unfolded = wait(eta, ones) == divide(wait(eta, ones - 1) + 1, eta)
        grows = all_of(now >= 1, now * now <= bits * was * was)
        by.have(grows, since=[unfolded, was >= 1, "noise"])
        doubled = power(2, exponent) >= (bits + 1) * power(2, less)
        by.have(by.goal, since=[grows, before, doubled, bits >= 0])
    with by.case(ones == 0):
        by.use(powers_grow, 2, exponent, exponent)
        by.have(by.goal, since=[wait(eta, ones) == 0, power(2, exponent) >= 1])


@claim(
    "active/thm-5.12/logarithmic",
    "If s_n is large and at most 1 + log₂ n, and k is a small enough share of it, the run is long.",
    evidence=[
        guarded(
            {"n": 2**800, "eta": Fraction(1, 2), "k": 3, "randoms": 800, "bits": 16, "q": 1},
            without("logarithmic"),
            {"n": 800},
            unfoldings=0,
        )
    ],
)
def few_neighbours_make_runs_long(
    n: Int, eta: Real, k: Int, randoms: Real, bits: Int, q: Real
) -> Theorem:
    by = yield given(
        noise=all_of(is_noise(eta), bits * eta * eta >= 4),
        few=all_of(k >= 1, bits * k <= randoms),
        large=all_of(q >= 1, 800 * q * q * q * q <= randoms),
        logarithmic=power(2, floor(randoms)) <= 2 * n,
    ).then(is_long(n, k, wait(eta, majority(k)), randoms, q))

    j, each, load = floor(randoms), wait(eta, majority(k)), randoms + k + 3
    seal = majority(k)
    shares = all_of(k <= randoms, bits * seal <= randoms)
    by.have(shares, since=["noise", between(1, seal, k), bits * k <= randoms])
    waits, cubes = by.use(waits_are_exponential, eta, seal, bits, j), by.use(powers_beat_cubes, j)
    by.have(each * each <= 2 * n, since=[waits, "logarithmic"])
    since = [cubes, "logarithmic", between(0, load, 2 * j + 5)]
    by.have(load * load * load <= 400 * n, since=since, opaque=[load])
    scaled, large = q * q * load, all_of(q >= 1, 800 * q * q * q * q <= load)
    by.have(2 * scaled * scaled <= n, since=[load * load * load <= 400 * n, large], opaque=[load])
    square = (each - 2 * scaled) * (each - 2 * scaled) >= 0
    by.have(square, since=[large], opaque=[each - 2 * scaled])
    squares = [each * each <= 2 * n, 2 * scaled * scaled <= n, square]
    by.have(each * scaled <= n, since=squares, opaque=[scaled])
    by.have(is_long(n, k, each, randoms, q), since=[each * scaled <= n], opaque=[load])
