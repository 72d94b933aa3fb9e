"""A spec's law as a premise. A spec cannot import the sorts of its variables, so they come here."""

from collections.abc import Sequence
from inspect import signature
from typing import Unpack

from learnlaws.proofs.kernel import Claim, unfolding
from learnlaws.proofs.kernel.claims import Details
from learnlaws.spec.logic import Characterised


def law(
    id: str, says: str, of: Characterised, sorts: Sequence[object], **details: Unpack[Details]
) -> Claim:
    """The `unfolding` of a quantity, which applies only to arguments of these sorts.

    Off them a law can contradict itself: at a vector of negative length, or at half a step.
    """
    made = unfolding(id, says, of, **details)
    made.formal.__annotations__ = dict(zip(signature(of.law).parameters, sorts, strict=True))
    return made
