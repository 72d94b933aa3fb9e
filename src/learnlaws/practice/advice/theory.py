"""Which result of the active-learning paper speaks of a set-up, and on what conditions."""

from dataclasses import dataclass, field, replace

from learnlaws.spec.schedules import (
    Answer,
    Counts,
    Probabilities,
    Widths,
    cells_fill,
    counts_are_negligible,
    falls_to_zero,
    sum_diverges,
    tends_to_zero,
    widths_shrink,
)

APPLIES, COUNTEREXAMPLE, SILENT = "applies", "counterexample", "silent"
FAILS, UNDECIDED = "condition fails", "undecided"

_FALLS = "p_i ↘ 0"
_NOISE_FREE = "the labels have no noise, and the boundary between the classes has no mass"
_CONTINUOUS = "P(Y=1|x) is continuous, and is 1/2 only on a set without mass"
ATTACK = (
    "The counterexample is a pool on a line, far larger than the budget, with constant noise and a "
    "hostile strategy. It shows that nothing is guaranteed, not that your strategy will fail. "
    'stress("adversary", estimator) tries it on your estimator.'
)
SAFER = (
    "Under noise, a histogram does have a guarantee if its cells shrink slowly enough, on a pool "
    "and in query synthesis."
)
STRESS = "stress(strategy, estimator) tries your own strategy and estimator."
_IN_SYNTHESIS = "In query synthesis"
_POOLS = (
    "The paper's theorem is for query synthesis, and the one for pools is ours. It takes a pool of "
    "independent points, of any size from the budget up."
)
_ONLY_SYNTHESIS = (
    "This theorem is for query synthesis, where a random step is a fresh draw. We have not carried "
    "it over to draws from what is left of a pool, so there it is a guide, not a proof."
)
_FALLING = (
    "The paper asks that p_i fall to 0, but the audit's derivation does not need that: more random "
    "steps cost labels, and not consistency."
)


@dataclass(frozen=True)
class Reading:
    """What holds if every condition does, and the claims that say it.

    A positive result is the paper's, for query synthesis. `on_pools` is our version of it, if any.
    """

    outcome: str
    says: str
    claims: tuple[str, ...] = ()
    conditions: dict[str, Answer] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    on_pools: str | None = None


def neighbours(p: Probabilities, k: Counts, noisy: bool) -> Reading:
    conditions = _rate(p) | {"k_n/s_n → 0": counts_are_negligible(k, p)}
    if not noisy:
        reading = _positive("k-NN", _NOISE_FREE, ("active/prop-4.1",), conditions)
        return replace(reading, on_pools="active/pools/noise-free")
    if k.is_constant and k(1) == 1:
        says = "With noise η, a strategy can drive the risk of 1-NN to 1 − η, random steps or not."
        needs = {"p_i → 0": tends_to_zero(p)}  # fewer random steps only help the attack
        return Reading(COUNTEREXAMPLE, says, ("active/thm-5.11",), needs, (ATTACK, SAFER))
    if p == Probabilities("1/i"):
        says = (
            "With noise η, a strategy can drive the risk of k-NN to 1 − η. The paper says so of "
            "some growing k_n, and the audit of every k_n that meets these conditions."
        )
        claims = ("active/thm-5.12/every-slow-k", "active/thm-5.12")
        return Reading(COUNTEREXAMPLE, says, claims, conditions, (ATTACK, SAFER))
    says = (
        "No result makes k-NN consistent under noise. The nearest ones are counterexamples: for "
        "1-NN, and for a growing k_n with p = 1/i."
    )
    return Reading(SILENT, says, ("active/thm-5.11", "active/thm-5.12"), {}, (ATTACK, SAFER))


def histogram(p: Probabilities, h: Widths, dimension: int, noisy: bool) -> Reading:
    claim, assumed = ("active/prop-5.1", _CONTINUOUS) if noisy else ("active/prop-4.1", _NOISE_FREE)
    reading = _positive("the histogram", assumed, (claim,), _cells(p, h, dimension))
    return replace(reading, on_pools="active/pools/histogram")


def bounded_kernel(p: Probabilities, h: Widths, dimension: int, noisy: bool, name: str) -> Reading:
    vote, conditions = f"the {name} kernel's vote", _cells(p, h, dimension)
    if not noisy:
        return _positive(vote, _NOISE_FREE, ("active/prop-4.1/kernels",), conditions)
    notes = [
        "As printed, the theorem omits one clause: that the weights' support lie near the test "
        "point. A kernel centred there meets it.",
    ]
    if name != "box":
        notes.append(
            "The paper speaks of kernels bounded away from 0, but Condition 2 asks only that the "
            "kernel be bounded, and bounded away from 0 near its centre."
        )
    claims = ("active/thm-6.1/repaired", "active/thm-6.1")
    return _positive(vote, _CONTINUOUS, claims, conditions, *notes)


def unbounded_kernel(noisy: bool) -> Reading:
    says = "The paper's results on kernels need a bounded support, which this kernel lacks."
    if not noisy:
        return Reading(SILENT, says)
    aside = (
        "It remarks that the attack on 1-NN also works if h_n falls quickly. On a pool of m points "
        "the audit derives that for m²·h_n·√(log n) → 0, and simulation needs only h_n²·n·m → 0."
    )
    return Reading(SILENT, says, ("active/remark-unbounded-kernels",), notes=(aside, SAFER))


def other(family: str) -> Reading:
    if family == "regression":
        says = (
            "No result makes a regressor consistent. The nearest one is a counterexample: under "
            "noise, the attack on 1-NN carries over to regression."
        )
        return Reading(SILENT, says, ("active/remark-regression",), notes=(STRESS,))
    if family == "nullifying":
        says = (
            "No result makes this histogram consistent around every strategy. It is the paper's "
            "example of one whose random queries lose their weight if others lie beside them."
        )
        return Reading(SILENT, says, ("active/example-9.1",), notes=(STRESS,))
    says = "The paper treats classifiers that average labels, and no result covers this learner."
    return Reading(SILENT, says, notes=(STRESS,))


def on_a_pool(reading: Reading) -> Reading:
    """A positive result, as far as it carries over to draws from what is left of a pool."""
    if reading.outcome != APPLIES:
        return reading
    if reading.on_pools is None:
        return replace(reading, notes=(*reading.notes, _ONLY_SYNTHESIS))
    says = reading.says.replace(_IN_SYNTHESIS, "On a pool")
    claims, notes = (*reading.claims, reading.on_pools), (*reading.notes, _POOLS)
    return replace(reading, says=says, claims=claims, notes=notes)


def _positive(
    learner: str, assumed: str, claims: tuple[str, ...], conditions: dict[str, Answer], *notes: str
) -> Reading:
    says = f"{_IN_SYNTHESIS} {learner} is consistent, whatever the base strategy, if {assumed}."
    aside = () if conditions[_FALLS].outcome == "yes" else (_FALLING,)
    return Reading(APPLIES, says, claims, conditions, (*notes, *aside))


def _rate(p: Probabilities) -> dict[str, Answer]:
    return {_FALLS: falls_to_zero(p), "s_n = Σ p_i → ∞": sum_diverges(p)}


def _cells(p: Probabilities, h: Widths, dimension: int) -> dict[str, Answer]:
    filling = cells_fill(h, p, dimension)
    return _rate(p) | {"h_n → 0": widths_shrink(h), f"h_n^{dimension}·s_n → ∞": filling}
