"""What our own results say of trees, forests, SVMs and linear models."""

import math
from collections.abc import Iterable

from learnlaws.practice.advice.setups import Setup
from learnlaws.practice.advice.theory import ATTACK, COUNTEREXAMPLE, SAFER, SILENT, STRESS, Reading
from learnlaws.proofs.active.beyond import measured
from learnlaws.spec.schedules import Probabilities, tends_to_zero

_SCALED_GAMMA = 12  # one over the variance of a uniform feature
_METHOD = (
    "The simulations are ours, and prove nothing. They are of 1,000 labels on a line, where the "
    "least risk is 0.2 and the worst 0.8. A search chose each attack, and a stronger one may exist."
)


def tree(setup: Setup, p: Probabilities, noisy: bool) -> Reading:
    claims = ("active/trees/fully-grown",)
    if not noisy:
        says = (
            "No theorem covers trees without noise. On one feature a fully grown tree predicts as "
            "1-NN does, and that is consistent."
        )
        return Reading(SILENT, says, (*claims, "active/prop-4.1"), notes=(STRESS,))
    if setup.leaf > 1 or setup.unlike:
        says = "Our theorem on trees covers only a plain, fully grown one."
        return _simulated(says, "forests", _nearest_forest(setup), setup, claims)
    says = (
        "With noise η, a strategy can drive the risk of a fully grown tree to 1 − η, random steps "
        "or not. The theorem is ours, not the paper's: on a line the tree predicts as 1-NN does."
    )
    rounding = (
        "scikit-learn's trees round to float32, so they hide a part of the attack in a pool of "
        "millions. Larger leaves do help: see the advice on forests."
    )
    needs = {"p_i → 0": tends_to_zero(p)}
    notes = (ATTACK, rounding, SAFER)
    return Reading(COUNTEREXAMPLE, says, (*claims, "active/thm-5.11"), needs, notes)


def forest(setup: Setup, noisy: bool) -> Reading:
    says = "No theorem covers a forest that is grown on the sample."
    claims = ("active/forests/attack", "active/forests/fixed-partitions")
    proved = (
        "Our theorem on forests is for partitions that are fixed before sampling, and a random "
        "forest's are not."
    )
    if not noisy:
        return _noise_free(says)
    short, long = (
        measured.measured(sweep)[measured.forest(12)]["1/i"].mean
        for sweep in ("forests", "long_forests")
    )
    remedy = (
        "Larger leaves resist better, but the size that is needed grows with the budget. With "
        f"leaves of 12 and p_i = 1/i, the risk is {short:.2f} at 1,000 labels, and {long:.2f} at "
        "10,000."
    )
    return _simulated(says, "forests", _nearest_forest(setup), setup, claims, remedy, proved)


def svm(setup: Setup, noisy: bool) -> Reading:
    says = "No theorem covers SVMs."
    if not noisy:
        return _noise_free(says)
    gamma = _nearest(setup.gamma or _SCALED_GAMMA, (_SCALED_GAMMA, *measured.GAMMAS))
    name = measured.svm(
        "scale" if gamma == _SCALED_GAMMA else gamma, _nearest(setup.C, measured.CS)
    )
    claims = ("active/svm/aimed-attack", "active/svm/attack", "active/svm/bounded-influence")
    remedy = "A small C resisted best. Bounding each point's share of influence by 4/n did not."
    return _simulated(says, "svms", name, setup, claims, remedy)


def linear(setup: Setup, noisy: bool) -> Reading:
    says = "No theorem covers linear models."
    misfit = "If the best boundary is not linear, no way of sampling makes the model consistent."
    if not noisy:
        return _noise_free(says, misfit)
    name = measured.logistic(_nearest(setup.C, measured.CS))
    return _simulated(
        says, "linear", name, setup, (), f"The simulation has no boundary to find. {misfit}"
    )


def _simulated(
    says: str, sweep: str, name: str, setup: Setup, claims: tuple[str, ...], *notes: str
) -> Reading:
    risks = measured.measured(sweep)[name]
    rare, usual = (risks[rate].mean for rate in measured.RATES)
    says += (
        f" The nearest simulation ({name}) has a risk of {risks[measured.PASSIVE].mean:.2f} under "
        f"random sampling. Under attack it has {rare:.2f} with p_i = 1/i, and {usual:.2f} with "
        "p_i = 1/√i."
    )
    unlike = [f"Unlike that, your estimator has {', '.join(setup.unlike)}."] if setup.unlike else []
    return Reading(SILENT, says, claims, notes=(*unlike, *notes, _METHOD, STRESS))


def _noise_free(says: str, *notes: str) -> Reading:
    says += " Our simulated attacks need noisy labels, so they say nothing here."
    return Reading(SILENT, says, notes=(*notes, STRESS))


def _nearest_forest(setup: Setup) -> str:
    return measured.forest(_nearest(setup.leaf, measured.LEAVES))


def _nearest(value: float, grid: Iterable[int]) -> int:
    """By ratio. An infinite value is nearest to the largest."""
    return min(sorted(grid, reverse=True), key=lambda each: abs(math.log(value) - math.log(each)))
