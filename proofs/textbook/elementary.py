"""The facts of exp and log. They are stated in `tactics`, which applies them unasked."""

from learnlaws.proofs.tactics.elementary import (
    exp_increases,
    exp_is_above_its_tangents,
    exp_turns_sums_into_products,
    exp_undoes_log,
)

__all__ = [
    "exp_increases",
    "exp_is_above_its_tangents",
    "exp_turns_sums_into_products",
    "exp_undoes_log",
]
