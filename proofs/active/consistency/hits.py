"""The random queries alone put enough weight near almost every test point."""

from learnlaws.proofs.active.consistency.instances import (
    ALWAYS,
    ATOM,
    NEVER,
    have_divergent_s,
    sum_constant,
)
from learnlaws.proofs.active.consistency.moves import (
    EFFORT,
    combine_limits,
    have_reciprocals,
    have_vanishing,
    take_positive,
    take_query,
)
from learnlaws.proofs.active.consistency.setting import AnyLaw, AnyRun, Law, Run, for_each_query
from learnlaws.proofs.active.consistency.simulations import HITS_KEEP_THEIR_BOUND
from learnlaws.proofs.kernel import Int, Proof, Real, Series, Smt, Statement, claim, given, without
from learnlaws.proofs.kernel.expectations import Expectation
from learnlaws.proofs.lemmas.limits import ONE, reciprocal_vanishes
from learnlaws.proofs.lemmas.means import CERTAIN, average, have_mean_limit, joint
from learnlaws.proofs.lemmas.sums import sum_is_linear
from learnlaws.proofs.lemmas.tails import (
    Steps,
    far_out,
    have_eventually,
    near,
    nothing,
    tail_above,
    tail_within,
)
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


@claim(
    "active/thm-4.2/enough-hits",
    "For w in [0, 1], the sum Σ Z_i·w(X_i) reaches half its mean M = s_n·E w(X) with probability "
    "at least 1 − 4/M.",
    evidence=[HITS_KEEP_THEIR_BOUND],
    bound=True,
)
def random_weight_is_rarely_small(
    P: Expectation, run: AnyRun, w: Variable, n: Int, level: Real
) -> Statement:
    mean = run.s(n) * P(w)
    return given(
        shares=are_shares(w), fair=run.is_fair(P, w, n), modest=all_of(mean > 0, 2 * level <= mean)
    ).then(run.E(lambda seed: run.reaches(w, n, level, seed)) >= 1 - divide(4, mean))


_EIGHT_STEPS = {"P": CERTAIN, "w": ONE, "n": 8, "level": 4}


@Smt(without("fair").at(**_EIGHT_STEPS, run=NEVER), example=_EIGHT_STEPS | {"run": ALWAYS}).proves(
    random_weight_is_rarely_small
)
def _(by: Proof, P: Expectation, run: AnyRun, w: Variable, n: Int, level: Real) -> None:
    def each(i: Int) -> Value:
        return run.p(i) * P(w)

    mean, centre = run.s(n) * P(w), total(0, n, each)
    by.have_all(0, n, lambda i: each(i) == P(w) * run.p(i) + 0 * run.p(i), nothing)
    by.use(sum_is_linear, 0, n, each, P(w), run.p, 0, run.p)
    by.have(centre == mean, since=[centre == P(w) * run.s(n) + 0 * run.s(n)])
    half = divide(centre, 2)
    by.use(sums_concentrate, run.E, run.kept(w), each, n, half)
    by.have(divide(centre, half * half) == divide(4, mean), since=[centre == mean, mean > 0])

    def close(seed: Real) -> Value:
        return indicator(abs(run.random_weight(w, n, seed) - centre) < half)

    average(by, run.E, close, 0, (1, lambda seed: run.reaches(w, n, level, seed)))


def samples_fairly(law: Law, run: Run, w: Function) -> Value:
    """Algorithm 3's random steps are fair to `w(n, x)`, for every n and x."""
    return for_each_query(_fair_to(law, run, w))


def _fair_to(law: Law, run: Run, w: Function) -> Function:
    return lambda n, x: run.is_fair(law.P, w(n, x), n)


def reached(run: Run, w: Function, level: Function, n: Value) -> Function:
    return lambda x, seed: run.reaches(w(n, x), n, level(n), seed)


def chance_of_reaching(law: Law, run: Run, w: Function, level: Function) -> Function:
    """P(Σ Z_i·w_n(X, X_i) ≥ level_n), for each n."""
    return lambda n: joint(law.P, run.E, reached(run, w, level, n))


def plenty(law: Law, run: Run, w: Function, level: Function, k: Value, n: Value) -> Function:
    """Whether the mean of that sum, at a test point, is at least k and twice the level."""

    def at(x: Value) -> Value:
        mean = run.s(n) * law.P(w(n, x))
        return indicator(all_of(mean >= k, mean >= 2 * level(n)))

    return at


def have_enough_weight(
    by: Proof, law: Law, run: Run, w: Function, level: Function, plentiful: Steps, shares: Function
) -> None:
    """Prove that the `chance_of_reaching` tends to 1, for a run that `samples_fairly`.

    `plentiful(by, k)` shows that P(`plenty`) → 1, and `shares(by, n, x)` that w lies in [0, 1].
    """
    chance = chance_of_reaching(law, run, w, level)

    def mass(k: Value) -> Function:
        return lambda n: law.P(plenty(law, run, w, level, k, n))

    def scarcity_vanishes(by: Proof, k: Value) -> None:
        plentiful(by, k)
        combine_limits(by, lambda n: 1 - mass(k)(n), 1, (-1, mass(k), 1))

    def bounded(by: Proof, k: Value, n: Value) -> None:
        enough = reached(run, w, level, n)

        def at(by: Proof, x: Value) -> None:
            take_query(by, _fair_to(law, run, w), n, x)
            shares(by, n, x)
            by.use(random_weight_is_rarely_small, law.P, run, w(n, x), n, level(n))
            mean = run.s(n) * law.P(w(n, x))
            by.have(implies(mean >= k, divide(4, mean) <= divide(4, k)), since=[k >= 1])
            by.have(divide(4, k) >= 0, since=[k >= 1])
            average(by, run.E, lambda seed: enough(x, seed), 1, (0, ONE))

        inner = 1, lambda x: run.E(lambda seed: enough(x, seed))
        average(by, law.P, plenty(law, run, w, level, k, n), divide(4, k), inner, steps=at)

    def shortfall(n: Value) -> Value:
        return 1 - chance(n)

    have_reciprocals(by, 4)
    have_vanishing(
        by,
        shortfall,
        lambda k, n: 1 - mass(k)(n),
        lambda k: divide(4, k),
        scarcity_vanishes,
        bounded,
    )
    combine_limits(by, chance, 1, (-1, shortfall, 0))


def balls(law: Law, r: Value) -> Function:
    return lambda n, x: law.ball(x, r)


@claim(
    "active/thm-4.2/balls-fill",
    "If s_n → ∞ and H_n/s_n → 0, the chance that a ball about the test point holds H_n random "
    "queries tends to 1.",
    reading="So the event on which Condition 1 conditions becomes certain.",
    limit=True,
)
def balls_fill(law: AnyLaw, run: AnyRun, r: Real, level: Series) -> Statement:
    return given(
        a_radius=r > 0,
        algorithm_3=samples_fairly(law, run, balls(law, r)),
        random_steps_diverge=tends_to_infinity(run.s),
        negligible=tends_to(lambda n: divide(level(n), run.s(n), 0), 0),
    ).then(tends_to(chance_of_reaching(law, run, balls(law, r), level), 1))


def _one_hit_is_negligible(by: Proof) -> None:
    have_divergent_s(by)
    by.use(reciprocal_vanishes, 1, ALWAYS.s)


def have_no_hits(by: Proof, chance: Function) -> None:
    """Prove that a `chance_of_reaching` 1 does not tend to 1, if the run is `NEVER` random."""
    by.have_if(
        tends_to(chance, 1),
        False,
        lambda by: sum_constant(by, far_out(by, [tail_within(by, chance, 1, 1)]), 0),
    )


def _twin_fails(by: Proof, law: AnyLaw, run: AnyRun, r: Real, level: Series) -> None:
    _one_hit_is_negligible(by)
    have_no_hits(by, chance_of_reaching(law, run, balls(law, r), level))


_ONE_HIT = {"law": ATOM, "r": 1, "level": ONE}


@Smt(
    without("algorithm_3").at(**_ONE_HIT, run=NEVER).because(_twin_fails),
    example=_ONE_HIT | {"run": ALWAYS},
    example_steps=_one_hit_is_negligible,
    effort=EFFORT,
).proves(balls_fill)
def _(by: Proof, law: AnyLaw, run: AnyRun, r: Real, level: Series) -> None:
    def plentiful(by: Proof, k: Value) -> None:
        def ample(n: Value, x: Value) -> Value:
            return plenty(law, run, balls(law, r), level, k, n)(x)

        def settles(by: Proof, x: Value, margin: Value) -> None:
            take_positive(by, lambda r: law.P(law.ball(x, r)) > 0, r)
            mass = law.P(law.ball(x, r))
            large = tail_above(by, run.s, divide(k, mass))
            small = tail_within(by, lambda n: divide(level(n), run.s(n)), 0, divide(mass, 2))

            def at(by: Proof, n: Value) -> None:
                since = [large.holds(n), small.holds(n), mass > 0, k >= 1]
                by.have(ample(n, x) == 1, since=since)

            have_eventually(by, near(lambda n: ample(n, x), 1, margin), [large, small], at)

        have_mean_limit(by, law.P, ample, 1, law.in_support, settles)

    by.use(support_has_full_measure, law.P, law.d, law.coordinate)
    have_enough_weight(
        by,
        law,
        run,
        balls(law, r),
        level,
        plentiful,
        lambda by, n, x: by.have(are_shares(law.ball(x, r))),
    )
