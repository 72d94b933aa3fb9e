"""The runs on which section 8's results are tested, and controls that lack a hypothesis."""

from collections.abc import Callable
from dataclasses import replace

from learnlaws.impl.simulator import Run
from learnlaws.proofs.active.attack.simulated import Attack, area_of_ones, returns_late
from learnlaws.proofs.kernel import MonteCarlo


def exceeds_six_late(run: Run) -> float:
    return float(run.open_counts[len(run.ranks) // 2 :].max() > 6)


SHORT, SHORT_RUNS = Attack(n=400, k=3, eta=0.4), 50
STEADY = replace(SHORT, n=60, p="1/2")

KEEPS_RETURNING = MonteCarlo(
    f"the chance of a return to 0 in the second half of a run at {SHORT}",
    SHORT.of(returns_late),
    runs=SHORT_RUNS,
    at_least=0.9,
    control=("a constant p_i = 1/2", STEADY.of(returns_late)),
)

STAYS_BELOW_SEVEN = MonteCarlo(
    f"the chance of over 6 open points in the second half of a run at {SHORT}",
    SHORT.of(exceeds_six_late),
    runs=SHORT_RUNS,
    at_most=0.05,
    control=("a constant p_i = 1/2", STEADY.of(exceeds_six_late)),
)

NEARLY_ALL_ONES = MonteCarlo(
    f"the area that predicts 1 at {SHORT}",
    SHORT.of(area_of_ones),
    runs=SHORT_RUNS,
    at_least=0.9,
    control=("passive sampling", replace(SHORT, n=60, p="1").of(area_of_ones)),
)

# The bound bites only on long runs. These are about the cheapest on which a test could fail.
BOUNDED = Attack(n=1500, k=1, eta=0.45, p="1/(i+3)^2", m=10**8)


def bound_on_the_risk(least: float) -> MonteCarlo:
    barren = replace(BOUNDED, n=20, eta=0)
    return MonteCarlo(
        f"the area that predicts 1 at {BOUNDED}",
        BOUNDED.of(area_of_ones),
        runs=44,
        at_least=(least - BOUNDED.eta) / (1 - 2 * BOUNDED.eta),
        control=("η = 0, so that no interval closes", barren.of(area_of_ones)),
    )


def bound_on_crowding(bound: Callable[[int, float, int], float]) -> MonteCarlo:
    """The test of a bound on the chance of over 6 open points, which takes n, η and k."""
    attack = replace(SHORT, k=1)

    def ends_over_six(run: Run) -> float:
        return float(run.open_counts[-1] > 6)

    return MonteCarlo(
        f"the chance of over 6 open points at {attack}",
        attack.of(ends_over_six),
        runs=SHORT_RUNS,
        at_most=bound(attack.n, attack.eta, attack.k),
        control=("a constant p_i = 1/2", STEADY.of(ends_over_six)),
    )


def bound_on_returns(bound: Callable[[int, int, float, int], float]) -> MonteCarlo:
    """The test of a bound on the chance of no return, which takes i, n, η and k."""
    attack, step = replace(SHORT, k=1), 30

    def never_returns(run: Run) -> float:
        return float(run.open_counts[step - 1 :].min() > 0)

    return MonteCarlo(
        f"the chance of no return from step {step} on at {attack}",
        attack.of(never_returns),
        runs=SHORT_RUNS,
        at_most=bound(step, attack.n, attack.eta, attack.k),
        control=("a constant p_i = 1/2", STEADY.of(never_returns)),
    )


ONE = replace(SHORT, k=1, eta=0.2)
ONE_KEEPS_RETURNING = MonteCarlo(
    f"the chance of a return in the second half of a run at {ONE}",
    ONE.of(returns_late),
    runs=120,
    at_least=0.95,
    control=("a constant p_i = 1/2", replace(ONE, n=50, p="1/2").of(returns_late)),
)
