"""The schedule's sums, the limit theorems' hypotheses, and an instance that meets them."""

from fractions import Fraction

from learnlaws.proofs.active.attack.examples import QUARTER, guarded, harmonic, squared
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
    without,
)
from learnlaws.proofs.lemmas.limits import counting, identity, reciprocal_vanishes, squeeze
from learnlaws.proofs.lemmas.sums import sum_is_non_negative, sum_splits
from learnlaws.proofs.lemmas.tails import Tail, have_eventually, show_for_positive
from learnlaws.proofs.tactics.proof import Block
from learnlaws.spec.active.areas import is_placed, is_pool
from learnlaws.spec.limits import eventually, tends_to
from learnlaws.spec.logic import (
    Function,
    Value,
    Vector,
    all_of,
    between,
    choose,
    divide,
    entry,
    for_all,
    implies,
    length,
    maximum,
    tabulate,
    total,
)


def noisy_pools(m: IntSeries, eta: Real) -> dict[str, Value]:
    return {
        "noise": all_of(eta > 0, 2 * eta < 1),
        "enough_points": for_all(1, None, lambda n: n <= m(n)),
        "few_labels": tends_to(share_labelled(m), 0),
    }


def falls(eta: Real, p: Series) -> dict[str, Value]:
    return {
        "noise": all_of(eta > 0, 2 * eta < 1),
        "chances": are_chances(p),
        "falls": tends_to(p, 0),
    }


def share_labelled(m: IntSeries) -> Function:
    return lambda n: divide(n, m(n))


def standing(m: IntSeries, eta: Real, p: Series) -> dict[str, Value]:
    """Section 5.2's hypotheses, but for two that are not needed: that p_i never rises, and that
    its sum diverges."""
    return falls(eta, p) | noisy_pools(m, eta)


ALMOST_SURELY = (
    "Each n has a pool and a run of its own, and the paper does not say how they are coupled. We "
    "read “almost surely” as: the chances of a miss have a finite sum over n. By Borel-Cantelli, "
    "only finitely many runs then miss, however they are coupled."
)


def pool_for(m: IntSeries, point: Function, n: Int) -> Vector:
    """The pool of the run with budget n."""
    return tabulate(maximum(m(n), 0), lambda rank: point(n, rank))


def evenly(n: Int, rank: Int) -> Value:
    return divide(rank, n, 0)


@claim(
    "active/alg-1/even-pools",
    "The points 0, 1/n, ..., (n − 1)/n are a pool.",
    evidence=[guarded({"n": 2}, changing(m=squared))],
)
def even_pools_are_pools(n: Int, *, m: Function = identity) -> Theorem:
    pool = pool_for(m, evenly, n)
    by = yield given(a_size=n >= 1).then(is_pool(pool))

    def before(rank: Int) -> Function:
        return lambda other: entry(pool, other) < entry(pool, rank)

    with by.have_all(0, length(pool), is_placed(pool)) as rank:
        by.have(between(0, entry(pool, rank), 1), since=[rank >= 0, rank < n])
        with by.have_all(0, rank, before(rank)) as other:
            by.conclude(other >= 0, other < rank, rank < n)


def threshold_for(n: Int, parts: Real) -> Value:
    """The t at which the n + 1 gaps' allowances start from 1/`parts` in all."""
    return divide(1, parts * (n + 1))


STANDING = {"m": squared, "eta": QUARTER, "p": harmonic}


@claim(
    "active/thm-5.11/example",
    "m = n², η = 1/4 and p_i = 1/i meet the standing hypotheses.",
    evidence=[guarded({}, changing(eta=1))],
)
def the_hypotheses_can_be_met(*, eta: Fraction = QUARTER) -> Theorem:
    by = yield given().then(all_of(*standing(squared, eta, harmonic).values()))
    counting(by)
    by.use(reciprocal_vanishes, 1, identity)

    def below(n: Int) -> Value:
        return abs(share_labelled(squared)(n) - 0) <= harmonic(n)

    for holds in (lambda n: between(0, harmonic(n), 1), lambda n: n <= squared(n), below):
        with by.have_all(1, None, holds) as n:
            by.have(by.goal, since=[n >= 1])
    have_eventually(by, below, [Tail(1, below)])
    by.use(squeeze, share_labelled(squared), 0, harmonic)


def is_standing(by: Proof) -> None:
    by.use(the_hypotheses_can_be_met)


def complement(share: Value) -> Value:
    return 1 - share


def ends_above(f: Function, level: Value) -> Function:
    """Whether f is eventually within a margin of the level, or above it."""
    return lambda margin: implies(margin > 0, eventually(lambda n: f(n) >= level - margin))


def show_ends_above(by: Proof, f: Function, level: Value) -> Block:
    """Prove `ends_above` of every margin. The block shows it of a positive one."""
    return show_for_positive(by, lambda margin: eventually(lambda n: f(n) >= level - margin))


def chances_up_to(n: Int, p: Series) -> Value:
    """The paper's s_n."""
    return total(1, n + 1, p)


def random_steps(p: Series, step: Int, n: Int) -> Value:
    """The mean number of random steps after `step`, up to n."""
    return chances_up_to(n, p) - chances_up_to(step, p)


@claim(
    "active/alg-1/random-steps",
    "The random steps to come are this one's chance and the rest.",
    evidence=[Smt(without("a_schedule"))],
)
def random_steps_count_down(p: Series, step: Int, n: Int) -> Theorem:
    now, later = random_steps(p, step, n), random_steps(p, step + 1, n)
    going_on = all_of(between(0, p(step + 1), 1), later >= 0, now == later + p(step + 1))
    by = yield given(a_schedule=are_chances(p, n + 1), a_step=between(0, step, n)).then(
        choose(step == n, now == 0, going_on)
    )

    by.use(sum_splits, 1, step + 2, n + 1, p)
    by.use(sum_is_non_negative, step + 2, n + 1, p)
