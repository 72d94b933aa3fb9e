"""The mean wait for a run of 1s, which bounds how long a race can last."""

from learnlaws.proofs.kernel import Int, Real, Smt, Theorem, changing, claim, given
from learnlaws.proofs.lemmas.powers import powers_grow
from learnlaws.spec.active.race import expected_wait
from learnlaws.spec.logic import Value, all_of, divide, implies, in_range, power


def is_a_chance(eta: Value) -> Value:
    return all_of(eta > 0, eta < 1)


@claim(
    "active/race/wait",
    "The mean wait for a run of 1s is one step more than the mean wait after the next label, "
    "and is 0 once the run is complete.",
    evidence=[Smt(changing(step=2))],
)
def wait_falls_by_one(eta: Real, run: Int, streak: Int, *, step: int = 1) -> Theorem:
    now, after_one, after_zero = (expected_wait(eta, run, at) for at in (streak, streak + 1, 0))
    by = yield given(a_chance=is_a_chance(eta), under_way=in_range(streak, 0, run)).then(
        all_of(
            now == step + eta * after_one + (1 - eta) * after_zero,
            now >= 0,
            after_one >= 0,
            after_zero >= 0,
            implies(streak + 1 == run, after_one == 0),
        )
    )

    odds = divide(1, eta)
    by.have(odds >= 1, since=[is_a_chance(eta)])
    for at in (streak, streak + 1, 0):
        by.use(powers_grow, odds, at, run)
        grown = power(odds, at) <= power(odds, run)
        by.have(expected_wait(eta, run, at) >= 0, since=[is_a_chance(eta), grown])
    by.have(
        now == 1 + eta * after_one + (1 - eta) * after_zero,
        since=[is_a_chance(eta), power(odds, streak + 1) == power(odds, streak) * odds],
    )
    complete = streak + 1 == run
    same = implies(complete, power(odds, streak + 1) == power(odds, run))
    by.have(implies(complete, after_one == 0), since=[same])
