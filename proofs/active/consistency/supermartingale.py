"""A potential that falls with a vote's lead, and that one more leaning label cannot raise."""

from learnlaws.proofs.kernel import Real, Smt, Theorem, claim, given, without
from learnlaws.proofs.textbook.expectation import is_share
from learnlaws.spec.logic import Value, all_of, between, divide, implies, maximum


def potential(cushion: Value) -> Value:
    return divide(1, 1 + maximum(cushion, 0))


@claim(
    "active/thm-6.1/supermartingale",
    "Let a cushion u gain a ≤ μ/2 with chance at least (1 + μ)/2, else lose a, and pay at most "
    "μa/2 either way. Then the mean of 1/(1 + max(u, 0)) does not rise.",
    evidence=[Smt(without("leaning"))],
)
def potential_does_not_rise(u: Real, a: Real, fee: Real, right: Real, lean: Real) -> Theorem:
    later = right * potential(u + a - fee) + (1 - right) * potential(u - a - fee)
    by = yield given(
        a_lean=is_share(lean),
        a_small_step=between(0, 2 * a, lean),
        a_small_fee=between(0, 2 * fee, lean * a),
        a_chance=is_share(right),
        leaning=implies(a > 0, 2 * right >= 1 + lean),
    ).then(later <= potential(u))

    up, down, now = potential(u + a - fee), potential(u - a - fee), potential(u)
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
