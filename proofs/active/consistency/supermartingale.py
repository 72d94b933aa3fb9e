"""Two potentials that fall with a vote's lead, and that one more leaning label cannot raise."""

from learnlaws.proofs.kernel import Claim, Proof, Real, Smt, Theorem, claim, given, without
from learnlaws.proofs.lemmas.reals import EIGHTH, hoeffdings_lemma
from learnlaws.proofs.textbook.elementary import exp_turns_sums_into_products
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.logic import (
    Function,
    Value,
    all_of,
    between,
    divide,
    exp,
    for_all_reals,
    implies,
    indicator,
    maximum,
)


def reciprocal(cushion: Value) -> Value:
    return divide(1, 1 + maximum(cushion, 0))


def exponential(cushion: Value) -> Value:
    return exp(-2 * cushion)


def _one_label(a: Value, fee: Value, right: Value, lean: Value) -> dict[str, Value]:
    return {
        "a_lean": is_share(lean),
        "a_small_step": between(0, 2 * a, lean),
        "a_small_fee": between(0, 2 * fee, lean * a),
        "a_chance": is_share(right),
        "leaning": implies(a > 0, 2 * right >= 1 + lean),
    }


def does_not_rise(potential: Function, u: Value, a: Value, fee: Value, right: Value) -> Value:
    later = right * potential(u + a - fee) + (1 - right) * potential(u - a - fee)
    return later <= potential(u)


def _for_all(body: Function, left: int, *values: Value) -> Value:
    if not left:
        return body(*values)
    return for_all_reals(lambda value: _for_all(body, left - 1, *values, value))


def _at_any_label(potential: Function, lean: Value) -> Function:
    return lambda u, a, fee, right: implies(
        all_of(*_one_label(a, fee, right, lean).values()),
        does_not_rise(potential, u, a, fee, right),
    )


def is_supermartingale(potential: Function, lean: Value) -> Value:
    return _for_all(_at_any_label(potential, lean), 4)


def covers_a_loss(potential: Function) -> Function:
    return lambda u: potential(u) >= indicator(u <= 0)


def have_potential(by: Proof, potential: Function, lemma: Claim, lean: Value) -> None:
    """Prove that it `covers_a_loss` and, by its lemma below, that it `is_supermartingale`."""
    body = _at_any_label(potential, lean)
    with by.have_all_reals(covers_a_loss(potential)):
        by.conclude()
    with (
        by.have_all_reals(lambda u: _for_all(body, 3, u)) as u,
        by.have_all_reals(lambda a: _for_all(body, 2, u, a)) as a,
        by.have_all_reals(lambda fee: _for_all(body, 1, u, a, fee)) as fee,
        by.have_all_reals(lambda right: body(u, a, fee, right)) as right,
    ):
        by.use(lemma, u, a, fee, right, lean)


@claim(
    "active/thm-6.1/supermartingale",
    "Let a cushion u gain a ≤ μ/2 with chance at least (1 + μ)/2, else lose a, and pay at most "
    "μa/2 either way. Then the mean of 1/(1 + max(u, 0)) does not rise.",
    evidence=[Smt(without("leaning"))],
)
def reciprocal_does_not_rise(u: Real, a: Real, fee: Real, right: Real, lean: Real) -> Theorem:
    by = yield given(**_one_label(a, fee, right, lean)).then(
        does_not_rise(reciprocal, u, a, fee, right)
    )

    up, down, now = reciprocal(u + a - fee), reciprocal(u - a - fee), reciprocal(u)
    goal, known = by.goal, ["a_lean", "a_small_step", "a_small_fee"]
    with by.have_if(all_of(u > 0, a > 0), goal):
        # Dropping the maximum and paying the whole fee can only raise the potential.
        centre = 1 + u - divide(lean * a, 2)
        high, low = divide(1, centre + a), divide(1, centre - a)
        by.have(all_of(up <= high, down <= low, high <= low), since=[*known, u > 0])
        worst = (1 + lean) * high + (1 - lean) * low
        by.have(worst <= 2 * now, since=[*known[:2], u > 0])
        since = [up <= high, down <= low, high <= low, worst <= 2 * now]
        since += [is_share(right), 2 * right >= 1 + lean]
        by.have(goal, since=since, opaque=[up, down, high, low, now])
    with by.have_if(implies(u > 0, a == 0), goal):
        flat = all_of(up <= now, down <= now)
        by.have(flat, since=[*known, implies(u > 0, a == 0)])
        by.have(goal, since=[flat, is_share(right)], opaque=[up, down, now])


_SURE_LOSS = {"u": 0, "a": divide(1, 2), "fee": 0, "right": 0, "lean": 1}


@claim(
    "active/thm-6.1/exponential/one-label",
    "Let a cushion u gain a ≤ μ/2 with chance at least (1 + μ)/2, else lose a, and pay at most "
    "μa/2 either way. Then the mean of exp(−2u) does not rise.",
    evidence=[Smt(without("leaning").at(**_SURE_LOSS), example=_SURE_LOSS | {"right": 1})],
)
def exponential_does_not_rise(u: Real, a: Real, fee: Real, right: Real, lean: Real) -> Theorem:
    known = _one_label(a, fee, right, lean)
    by = yield given(**known).then(does_not_rise(exponential, u, a, fee, right))

    up, down, tilt = -2 * (u + a - fee), -2 * (u - a - fee), -4 * a
    gain = tilt * right + EIGHTH * tilt * tilt
    hoeffding = by.apply(hoeffdings_lemma, tilt, right)
    splits = [
        by.apply(exp_turns_sums_into_products, down, *pair)
        for pair in ((tilt, up), (gain, down + gain))
    ]
    by.have(down + gain <= -2 * u, since=list(known))
    smaller = by.have(exp(down + gain) <= exp(-2 * u), since=[by.latest])
    by.conclude(hoeffding, *splits, smaller)
