"""Limits of sequences, as conditions that a solver can read."""

from learnlaws.spec.logic import Function, Value, exists, for_all, for_all_reals, implies


def eventually(holds: Function) -> Value:
    """Whether `holds(n)` for every n from some point on."""
    return exists(1, None, lambda start: for_all(start, None, holds))


def tends_to(sequence: Function, limit: Value) -> Value:
    return for_all_reals(
        lambda margin: implies(margin > 0, eventually(lambda n: abs(sequence(n) - limit) < margin))
    )


def tends_to_infinity(sequence: Function) -> Value:
    return for_all_reals(lambda level: eventually(lambda n: sequence(n) > level))
