"""A seeded uniform sample of the mutants, and what its score says of them all."""

from dataclasses import dataclass
from random import Random

from scipy.stats import binomtest


@dataclass(frozen=True)
class Sample:
    """Holds each mutant with the chance `share`, whatever the others do, and in any area."""

    share: float = 1
    seed: int = 0

    def __contains__(self, key: str) -> bool:
        return Random(f"{self.seed} {key}").random() < self.share


def interval(caught: int, survived: int) -> tuple[float, float]:
    """Clopper and Pearson's 95% interval for the score of all the mutants."""
    return tuple(binomtest(caught, caught + survived).proportion_ci())
