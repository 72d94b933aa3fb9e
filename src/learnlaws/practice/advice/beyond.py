"""What our own results say of trees, forests, SVMs and linear models."""

import math
from collections.abc import Iterable
from dataclasses import replace

from learnlaws.practice.advice.setups import Setup
from learnlaws.practice.advice.theory import ATTACK, COUNTEREXAMPLE, SAFER, SILENT, STRESS, Reading
from learnlaws.proofs.active.beyond import measured
from learnlaws.spec.schedules import Probabilities, tends_to_zero

_SCALED_GAMMA = 12  # one over the variance of a uniform feature
_METHOD = (
    "The simulations are ours, and prove nothing. They have one feature in [0, 1], a least risk "
    "of 0.2 and a worst of 0.8. A search chose each attack, and a stronger one may exist."
)


def tree(setup: Setup, p: Probabilities, noisy: bool) -> Reading:
    claims = ("active/trees/fully-grown",)
    if setup.leaf > 1 or setup.unlike:
        says = "Our theorem on trees covers only a plain, fully grown one."
        if not noisy:
            return _noise_free(says)
        alone = replace(setup, unlike=("one tree in place of many", *setup.unlike))
        return _simulated_forest(says, alone, (*claims, "active/forests/attack"))
    if not noisy:
        says = (
            "No theorem covers trees without noise. On one feature a fully grown tree predicts as "
            "1-NN does, which is consistent if Σ p_i = ∞ and the boundary between the classes has "
            "no mass."
        )
        return Reading(SILENT, says, (*claims, "active/prop-4.1"), notes=(STRESS,))
    says = (
        "With noise η, a strategy can drive the risk of a fully grown tree to 1 − η, random steps "
        "or not. The theorem is ours, not the paper's: on a line the tree predicts as 1-NN does."
    )
    rounding = (
        "scikit-learn's trees round to float32, so they hide a part of the attack in a pool of "
        "millions. Larger leaves helped a forest: see the advice on those."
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
    return _simulated_forest(says, setup, claims, proved)


def svm(setup: Setup, noisy: bool) -> Reading:
    says = "No theorem covers SVMs."
    if not noisy:
        return _noise_free(says)
    gamma = _nearest(setup.gamma or _SCALED_GAMMA, (_SCALED_GAMMA, *measured.GAMMAS))
    C = _nearest(setup.C, measured.CS)
    name = measured.svm("scale" if gamma == _SCALED_GAMMA else gamma, C)
    if setup.gamma is not None and (gamma == _SCALED_GAMMA or gamma != setup.gamma):
        setup = replace(setup, unlike=(*setup.unlike, f"γ = {setup.gamma:g}"))
    claims = ("active/svm/aimed-attack", "active/svm/attack", "active/svm/bounded-influence")
    remedy = "A small C resisted best. Bounding each point's share of influence by 4/n did not."
    return _simulated(says, "svms", name, _beside(setup, "C =", setup.C, C), claims, remedy)


def linear(setup: Setup, noisy: bool) -> Reading:
    says = "No theorem covers linear models."
    misfit = "If the best boundary is not linear, no way of sampling makes the model consistent."
    if not noisy:
        return _noise_free(says, misfit)
    C = _nearest(setup.C, measured.CS)
    name, setup = measured.logistic(C), _beside(setup, "C =", setup.C, C)
    easy = f"No attack was aimed at it, and the simulation has no boundary to find. {misfit}"
    return _simulated(says, "linear", name, setup, (), easy)


def _simulated_forest(says: str, setup: Setup, claims: tuple[str, ...], *notes: str) -> Reading:
    leaf = _nearest(setup.leaf, measured.LEAVES)
    name, setup = measured.forest(leaf), _beside(setup, "leaves of", setup.leaf, leaf)
    remedy = "Larger leaves resist better, but the size that is needed grows with the budget."
    reading = _simulated(says, "forests", name, setup, claims, remedy, *notes)
    if longer := measured.measured("long_forests").get(name):
        later = f" After 10,000 labels it has {longer['1/i'].mean:.2f} with p_i = 1/i."
        return replace(reading, says=reading.says + later)
    return reading


def _simulated(
    says: str, sweep: str, name: str, setup: Setup, claims: tuple[str, ...], *notes: str
) -> Reading:
    risks = measured.measured(sweep)[name]
    rare, usual = (risks[rate].mean for rate in measured.RATES)
    says += (
        f" The nearest simulation ({name}) has a risk of {risks[measured.PASSIVE].mean:.2f} after "
        f"1,000 random labels. Under attack it has {rare:.2f} with p_i = 1/i, and {usual:.2f} with "
        "p_i = 1/√i."
    )
    unlike = [f"Unlike that, your estimator has {', '.join(setup.unlike)}."] if setup.unlike else []
    return Reading(SILENT, says, claims, notes=(*unlike, *notes, _METHOD, STRESS))


def _noise_free(says: str, *notes: str) -> Reading:
    says += " Our simulated attacks need noisy labels, so they say nothing here."
    return Reading(SILENT, says, notes=(*notes, STRESS))


def _beside(setup: Setup, words: str, value: float, simulated: int) -> Setup:
    """The set-up, with its own value listed if the simulation had another."""
    if value == simulated:
        return setup
    return replace(setup, unlike=(*setup.unlike, f"{words} {value:g}"))


def _nearest(value: float, grid: Iterable[int]) -> int:
    """By ratio. An infinite value is nearest to the largest."""
    return min(sorted(grid, reverse=True), key=lambda each: abs(math.log(value) - math.log(each)))
