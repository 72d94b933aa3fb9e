"""Dice that need no Hypothesis: every throw in turn, or seeded ones."""

from collections import Counter
from fractions import Fraction
from random import Random

from learnlaws.spec.generators.layouts import Dice


def seeded(count):
    return (Dice(Random(seed).randrange) for seed in range(count))


def scripted(*throws):
    """These throws, and then always the first option."""
    left = iter(throws)
    return Dice(lambda options: next(left, 0) % options)


def after(throws, make):
    """`make`, with its first throws fixed."""

    def fixed(dice, *arguments):
        left = list(throws)
        return make(Dice(lambda n: left.pop(0) % n if left else dice.below(n)), *arguments)

    return fixed


def chances(make, *arguments):
    """The exact law of `make(dice, *arguments)`, with lists as tuples."""
    law, pending = Counter(), [()]
    while pending:
        prefix, path, ways = pending.pop(), [], [1]

        def below(options, prefix=prefix, path=path, ways=ways):
            if len(path) >= len(prefix):
                pending.extend((*path, throw) for throw in range(1, options))
            path.append(prefix[len(path)] if len(path) < len(prefix) else 0)
            ways[0] *= options
            return path[-1]

        outcome = _frozen(make(Dice(below), *arguments))
        law[outcome] += Fraction(1, ways[0])
    return law


def outcomes(make, *arguments):
    return set(chances(make, *arguments))


def _frozen(value):
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
