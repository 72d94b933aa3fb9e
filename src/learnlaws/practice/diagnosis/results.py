"""What `diagnose` found."""

from dataclasses import dataclass

from learnlaws.impl.points import Floats
from learnlaws.impl.practical.smoothness import NeighbourFeedback
from learnlaws.practice.diagnosis.comparing import Curve, Pair, Score
from learnlaws.practice.tables import Contents

SMOOTHNESS_LEVEL = 0.05


@dataclass(frozen=True)
class Row:
    """A row's position in the table as given, its label in the index, and its feedback."""

    position: int
    index: str
    feedback: str


@dataclass(frozen=True)
class Suspect:
    """A row, the feedback that the other rows lead one to expect, and its counterparts."""

    row: Row
    suspicion: float
    expected: str
    counterparts: tuple[Row, ...]


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Answers:
    """`suspicion` has a score for each row as given, and NaN for an unlabelled one."""

    table: Contents
    index_name: str
    seed: int
    identifiers: tuple[str, ...]
    smoothness: NeighbourFeedback | None
    suspicion: Floats
    suspects: tuple[Suspect, ...]
    scores: tuple[Score, ...]
    constant_error: float
    pairs: tuple[Pair, ...]
    duplicates: int
    duplicates_grouped: bool
    curve: Curve

    @property
    def best(self) -> tuple[str, ...]:
        """The learners that no other is shown to beat, the one with the least error first."""
        beaten = {pair.second for pair in self.pairs if pair.differs}
        return tuple(score.name for score in self.scores if score.name not in beaten)
