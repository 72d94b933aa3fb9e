"""The random queries alone put enough weight near almost every test point."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from learnlaws.proofs.active.consistency.one_atom import (
    ALWAYS,
    ATOM,
    NEVER,
    have_divergent_s,
    sum_constant,
)
from learnlaws.proofs.active.consistency.shared_steps import (
    EFFORT,
    combine_limits,
    have_reciprocals,
    show_vanishing,
    take_positive,
    take_query,
)
from learnlaws.proofs.active.consistency.simulations import (
    FEW_HITS_LOSE_THE_WEIGHT,
    HITS_KEEP_THEIR_BOUND,
)
from learnlaws.proofs.active.consistency.vocabulary import (
    AnyDistribution,
    AnyRun,
    Distribution,
    Run,
    for_each_query,
)
from learnlaws.proofs.kernel import Int, Proof, Real, Series, Smt, Theorem, claim, given, without
from learnlaws.proofs.kernel.expectations import Expectation
from learnlaws.proofs.lemmas.limits import ONE, ZERO, reciprocal_vanishes
from learnlaws.proofs.lemmas.means import (
    CERTAIN,
    average,
    has_mean_below,
    joint,
    mean_is_below_a_sum,
    show_average,
    show_mean_limit,
)
from learnlaws.proofs.lemmas.sums import sum_is_linear
from learnlaws.proofs.lemmas.tails import far_out, near, show_eventually, tail_above, tail_within
from learnlaws.proofs.textbook.euclidean import support_has_full_measure
from learnlaws.proofs.textbook.expectation import Variable, is_share, sums_concentrate
from learnlaws.spec.limits import tends_to, tends_to_infinity
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    divide,
    for_all_reals,
    implies,
    indicator,
    total,
)


def are_shares(w: Function) -> Value:
    return for_all_reals(lambda y: is_share(w(y)))


_EIGHT_STEPS = {"P": CERTAIN, "w": ONE, "n": 8, "level": 4}


@claim(
    "active/thm-4.2/enough-hits",
    "For w in [0, 1], the sum Σ Z_i·w(X_i) reaches half its mean M = s_n·E w(X) with probability "
    "at least 1 − 4/M.",
    evidence=[
        HITS_KEEP_THEIR_BOUND,
        Smt(without("fair").at(**_EIGHT_STEPS, run=NEVER), example=_EIGHT_STEPS | {"run": ALWAYS}),
    ],
    bound=True,
)
def random_weight_is_rarely_small(
    P: Expectation, run: AnyRun, w: Variable, n: Int, level: Real
) -> Theorem:
    mean = run.s(n) * P(w)
    by = yield given(
        shares=are_shares(w), fair=run.is_fair(P, w, n), modest=all_of(mean > 0, 2 * level <= mean)
    ).then(run.E(lambda seed: run.reaches(w, n, level, seed)) >= 1 - divide(4, mean))

    def each(i: Int) -> Value:
        return run.p(i) * P(w)

    centre = total(0, n, each)
    by.have_all(0, n, lambda i: each(i) == P(w) * run.p(i) + 0 * run.p(i))
    by.use(sum_is_linear, 0, n, each, P(w), run.p, 0, run.p)
    by.have(centre == mean, since=[centre == P(w) * run.s(n) + 0 * run.s(n)])
    half = divide(centre, 2)
    by.use(sums_concentrate, run.E, run.kept(w), each, t=half)
    by.have(divide(centre, half * half) == divide(4, mean), since=[centre == mean, mean > 0])

    def close(seed: Real) -> Value:
        return indicator(abs(run.random_weight(w, n, seed) - centre) < half)

    average(by, run.E, close, 0, (1, lambda seed: run.reaches(w, n, level, seed)))


def _is_below_the_hits(run: Run, w: Function, n: Value, g: Function, a: Value) -> Function:
    return lambda seed: all_of(is_share(g(seed)), g(seed) <= a * run.random_weight(w, n, seed))


_ONE_STEP = {"P": CERTAIN, "w": ONE, "n": 1, "g": ONE, "a": 1}


@claim(
    "active/cond-1/few-hits",
    "For w and g in [0, 1] and a ≥ 0, if g is at most a·Σ Z_i·w(X_i) then its mean is at most "
    "a·s_n·E w(X).",
    evidence=[
        FEW_HITS_LOSE_THE_WEIGHT,
        Smt(
            without("fair").at(**_ONE_STEP, run=ALWAYS._replace(p=ZERO)),
            example=_ONE_STEP | {"run": ALWAYS},
        ),
    ],
    bound=True,
)
def few_hits_guarantee_little(
    P: Expectation, run: AnyRun, w: Variable, n: Int, g: Variable, a: Real
) -> Theorem:
    by = yield given(
        shares=are_shares(w),
        fair=run.is_fair(P, w, n),
        a_factor=a >= 0,
        below=for_all_reals(_is_below_the_hits(run, w, n, g, a)),
    ).then(all_of(is_share(run.E(g)), run.E(g) <= a * (P(w) * run.s(n))))

    def each(i: Value) -> Value:
        return run.p(i) * P(w)

    with by.have_all(0, n, has_mean_below(run.E, run.kept(w), each)) as i:
        by.fact("fair", i)
    by.apply(mean_is_below_a_sum, run.E, g, a, n, run.kept(w), each)
    by.term_by_term(total(0, n, each) == P(w) * run.s(n))


@contextmanager
def show_below_the_hits(
    by: Proof, dist: Distribution, run: Run, w: Function, n: Value, g: Function, a: Value
) -> Iterator[Value]:
    """Apply that bound. The block shows g ≤ a·Σ Z_i·w(X_i) at a seed."""
    with by.have_all_reals(_is_below_the_hits(run, w, n, g, a)) as seed:
        yield seed
    by.apply(few_hits_guarantee_little, dist.P, run, w, n, g, a)


def samples_fairly(dist: Distribution, run: Run, w: Function) -> Value:
    """Algorithm 3's random steps are fair to `w(n, x)`, for every n and x."""
    return for_each_query(fair_to(dist, run, w))


def fair_to(dist: Distribution, run: Run, w: Function) -> Function:
    return lambda n, x: run.is_fair(dist.P, w(n, x), n)


def reached(run: Run, w: Function, level: Function, n: Value) -> Function:
    return lambda x, seed: run.reaches(w(n, x), n, level(n), seed)


def chance_of_reaching(dist: Distribution, run: Run, w: Function, level: Function) -> Function:
    """P(Σ Z_i·w_n(X, X_i) ≥ level_n), for each n."""
    return lambda n: joint(dist.P, run.E, reached(run, w, level, n))


def plenty(
    dist: Distribution, run: Run, w: Function, level: Function, k: Value, n: Value
) -> Function:
    """Whether the mean of that sum, at a test point, is at least k and twice the level."""

    def at(x: Value) -> Value:
        mean = run.s(n) * dist.P(w(n, x))
        return indicator(all_of(mean >= k, mean >= 2 * level(n)))

    return at


@contextmanager
def show_enough_weight(
    by: Proof, dist: Distribution, run: Run, w: Function, level: Function
) -> Iterator[Value]:
    """Prove that the `chance_of_reaching` tends to 1, for a run that `samples_fairly` and weights
    that `are_shares`. The block shows that P(`plenty`) → 1, at a k."""
    chance = chance_of_reaching(dist, run, w, level)

    def mass(k: Value) -> Function:
        return lambda n: dist.P(plenty(dist, run, w, level, k, n))

    def scarce(k: Value, n: Value) -> Value:
        return 1 - mass(k)(n)

    with by.have_all(1, None, lambda k: tends_to(partial(scarce, k), 0)) as k:
        yield k
        combine_limits(by, partial(scarce, k), 1, (-1, mass(k), 1))
    have_reciprocals(by, 4)
    with show_vanishing(by, lambda n: 1 - chance(n), scarce, lambda k: divide(4, k)) as (k, n):
        enough = reached(run, w, level, n)
        inner = 1, lambda x: run.E(partial(enough, x))
        with show_average(by, dist.P, plenty(dist, run, w, level, k, n), divide(4, k), inner) as x:
            take_query(by, fair_to(dist, run, w), n, x)
            take_query(by, lambda n, x: are_shares(w(n, x)), n, x)
            by.use(random_weight_is_rarely_small, dist.P, run, w(n, x), n, level(n))
            mean = run.s(n) * dist.P(w(n, x))
            by.have(implies(mean >= k, divide(4, mean) <= divide(4, k)), since=[k >= 1])
            by.have(divide(4, k) >= 0, since=[k >= 1])
            average(by, run.E, partial(enough, x), 1, (0, ONE))
    combine_limits(by, chance, 1, (-1, lambda n: 1 - chance(n), 0))


def balls(dist: Distribution, r: Value) -> Function:
    return lambda n, x: dist.ball(x, r)


def _one_hit_is_negligible(by: Proof) -> None:
    have_divergent_s(by)
    by.use(reciprocal_vanishes, 1, ALWAYS.s)


def have_no_hits(by: Proof, chance: Function) -> None:
    """Prove that a `chance_of_reaching` 1 does not tend to 1, if the run is `NEVER` random."""
    with by.have_if(tends_to(chance, 1), False):
        sum_constant(by, far_out(by, [tail_within(by, chance, 1, 1)]), 0)


def _twin_fails(by: Proof, dist: AnyDistribution, run: AnyRun, r: Real, level: Series) -> None:
    _one_hit_is_negligible(by)
    have_no_hits(by, chance_of_reaching(dist, run, balls(dist, r), level))


_ONE_HIT = {"dist": ATOM, "r": 1, "level": ONE}


@claim(
    "active/thm-4.2/balls-fill",
    "If s_n → ∞ and H_n/s_n → 0, the chance that a ball about the test point holds H_n random "
    "queries tends to 1.",
    reading="So the event on which Condition 1 conditions becomes certain.",
    evidence=[
        Smt(
            without("algorithm_3").at(**_ONE_HIT, run=NEVER).because(_twin_fails),
            example=_ONE_HIT | {"run": ALWAYS},
            example_steps=_one_hit_is_negligible,
            effort=EFFORT,
        )
    ],
    limit=True,
)
def balls_fill(dist: AnyDistribution, run: AnyRun, r: Real, level: Series) -> Theorem:
    by = yield given(
        a_radius=r > 0,
        algorithm_3=samples_fairly(dist, run, balls(dist, r)),
        random_steps_diverge=tends_to_infinity(run.s),
        negligible=tends_to(lambda n: divide(level(n), run.s(n), 0), 0),
    ).then(tends_to(chance_of_reaching(dist, run, balls(dist, r), level), 1))

    by.use(support_has_full_measure, dist.P, dist.d, dist.coordinate)
    by.have(for_each_query(lambda n, x: are_shares(dist.ball(x, r))))
    with show_enough_weight(by, dist, run, balls(dist, r), level) as k:

        def ample(n: Value, x: Value) -> Value:
            return plenty(dist, run, balls(dist, r), level, k, n)(x)

        with show_mean_limit(by, dist.P, ample, 1, dist.in_support) as (x, margin):
            take_positive(by, lambda r: dist.P(dist.ball(x, r)) > 0, r)
            mass = dist.P(dist.ball(x, r))
            large = tail_above(by, run.s, divide(k, mass))
            small = tail_within(by, lambda n: divide(level(n), run.s(n)), 0, divide(mass, 2))
            with show_eventually(by, near(lambda n: ample(n, x), 1, margin), [large, small]) as n:
                since = [large.holds(n), small.holds(n), mass > 0, k >= 1]
                by.have(ample(n, x) == 1, since=since)
