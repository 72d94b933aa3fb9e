"""Every wrong learner. Importing their modules enters them in the register."""

from tests.oracle.zoo import engineering, mathematics
from tests.oracle.zoo.specimens import WRONG

__all__ = ["WRONG", "engineering", "mathematics"]
