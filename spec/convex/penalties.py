"""The ℓ₂, ℓ₁ and elastic-net penalties on one coefficient, with their conjugate.

For every coefficient b and each pull that the penalty allows, b·pull ≤ penalty(b) + conjugate.
"""

from dataclasses import dataclass

from learnlaws.spec.arguments import non_negative
from learnlaws.spec.convex.losses import HALF, positive_part, square
from learnlaws.spec.logic import Value, any_of, choose, divide
from learnlaws.spec.reading import or_term, read_fields


def share(amount: Value, whole: Value) -> Value:
    """amount/whole, for an amount that must be 0 wherever the whole is."""
    return divide(amount, choose(whole == 0, 1, whole))


@dataclass(frozen=True, kw_only=True)
class Penalty:
    """The penalty l1·|b| + ½·l2·b² on each coefficient b. With neither there is no penalty.

    >>> Penalty(l1=1, l2=4)(-3)
    Fraction(21, 1)
    """

    l1: Value = 0
    l2: Value = 0

    def __post_init__(self) -> None:
        read_fields(self, l1=or_term(non_negative), l2=or_term(non_negative))

    def __call__(self, b: Value) -> Value:
        return self.l1 * abs(b) + HALF * self.l2 * b * b

    def allows(self, pull: Value) -> Value:
        """Whether the conjugate is finite."""
        return any_of(self.l2 > 0, abs(pull) <= self.l1)

    def conjugate(self, pull: Value) -> Value:
        return share(square(positive_part(abs(pull) - self.l1)), 2 * self.l2)
