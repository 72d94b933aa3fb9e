"""The idealised walk U′ that is meant to bound each step's change in the number of open points."""

from learnlaws.spec.logic import Value, all_of, choose


def ideal_change(random: Value, answer: Value) -> Value:
    """U′ for 1-NN: up 2 on a random 0, down 1 on a chosen 1, and otherwise level."""
    falls = choose(all_of(random == 0, answer == 1), -1, 0)
    return choose(all_of(random == 1, answer == 0), 2, falls)
