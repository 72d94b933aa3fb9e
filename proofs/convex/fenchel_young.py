"""The Fenchel-Young inequality for each piecewise loss, and for the penalty."""

from collections.abc import Callable
from typing import NamedTuple

from learnlaws.proofs.kernel import Claim, Real, Smt, Statement, changing, claim, given, without
from learnlaws.spec.convex.concomitant import scaled_loss
from learnlaws.spec.convex.losses import (
    HALF,
    Absolute,
    EpsilonInsensitive,
    Hinge,
    Huber,
    Loss,
    Pinball,
    Squared,
)
from learnlaws.spec.convex.penalties import Penalty
from learnlaws.spec.logic import Function, Value, all_of, between, choose


class Family(NamedTuple):
    """A loss for each value of a parameter p that is in range."""

    words: str
    make: Callable[[Value], Loss]
    in_range: Function = lambda p: True

    def at(self, p: Value) -> Loss:
        """A loss refuses a parameter out of range, and a statement must run there too."""
        return self.make(choose(self.in_range(p), p, 1))


FAMILIES = {
    "squared": Family("the squared loss", lambda _: Squared()),
    "absolute": Family("the absolute loss", lambda _: Absolute()),
    "quantile": Family("the loss of any quantile", Pinball, lambda q: between(0, q, 1)),
    "huber": Family("Huber's loss", Huber, lambda delta: delta > 0),
    "hinge": Family("the hinge", lambda _: Hinge()),
    "squared-hinge": Family("the squared hinge", lambda _: Hinge(squared=True)),
    "tube": Family("the ε-insensitive loss", EpsilonInsensitive, lambda epsilon: epsilon >= 0),
    "squared-tube": Family(
        "the squared ε-insensitive loss",
        lambda epsilon: EpsilonInsensitive(epsilon, squared=True),
        lambda epsilon: epsilon >= 0,
    ),
}


def for_a_loss(name: str) -> Claim:
    family = FAMILIES[name]

    @claim(
        f"convex/fenchel-young/{name}",
        f"With {family.words}, loss ≥ gain − u·output for each multiplier u within the limits, "
        "and the loss is never negative.",
        evidence=[Smt(changing(sign=-1))],
    )
    def covers_the_gain(p: Real, y: Real, output: Real, u: Real, *, sign: int = 1) -> Statement:
        loss = family.at(p)
        value = loss(y, output)
        return given(a_target=loss.takes(y), within_limits=loss.allows(y, u)).then(
            all_of(value >= loss.gain(y, u) - sign * u * output, value >= 0)
        )

    return covers_the_gain


squared, absolute, quantile, huber = map(for_a_loss, ("squared", "absolute", "quantile", "huber"))
hinge, squared_hinge = for_a_loss("hinge"), for_a_loss("squared-hinge")
tube, squared_tube = for_a_loss("tube"), for_a_loss("squared-tube")


@claim(
    "convex/fenchel-young/scaled-huber",
    "At any scale σ > 0, σ/2 + σ·huber(error/σ) ≥ u·error + σ·(1 − u²)/2 for each |u| ≤ δ.",
    evidence=[Smt(without("within_limits"))],
)
def scaled_huber(delta: Real, scale: Real, error: Real, u: Real) -> Statement:
    loss = Huber(choose(delta > 0, delta, 1))
    value = scaled_loss(loss, error, choose(scale > 0, scale, 1))
    return given(a_scale=scale > 0, within_limits=loss.allows(error, u)).then(
        value >= u * error + scale * HALF * (1 - u * u)
    )


def penalty_of(l1: Value, l2: Value) -> Penalty:
    """Every penalty is one of these, and they exist for any two numbers."""
    return Penalty(l1=abs(l1), l2=abs(l2))


@claim(
    "convex/fenchel-young/penalty",
    "With an ℓ₁, an ℓ₂, an elastic-net or no penalty, b·pull ≤ penalty(b) + conjugate(pull) for "
    "each pull that the penalty allows.",
    evidence=[Smt(without("allowed"))],
)
def penalty_covers_the_pull(l1: Real, l2: Real, b: Real, pull: Real) -> Statement:
    penalty = penalty_of(l1, l2)
    return given(allowed=penalty.allows(pull)).then(
        b * pull <= penalty(b) + penalty.conjugate(pull)
    )


ROWS = dict(
    zip(
        FAMILIES,
        (squared, absolute, quantile, huber, hinge, squared_hinge, tube, squared_tube),
        strict=True,
    )
)

fenchel_young = Claim(
    "convex/fenchel-young",
    "Each loss in linear and quadratic pieces, and each penalty, meets the Fenchel-Young "
    "inequality with the conjugate that the spec gives it.",
    reading="Ours, and no paper's. The losses with exp and log are under convex/smooth-losses.",
    parts=[*ROWS.values(), scaled_huber, penalty_covers_the_pull],
)
