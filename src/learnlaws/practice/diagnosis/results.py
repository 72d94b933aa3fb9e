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
    """What `diagnose` found, without its wording."""

    table: Contents
    index_name: str
    seed: int
    identifiers: tuple[str, ...]
    """The columns that were left out, since they only name or number the rows: distinct names, or
    distinct whole numbers that are dense or evenly spaced."""
    smoothness: NeighbourFeedback | None
    """The test of `neighbour_feedback`, on up to 4,000 rows."""
    suspicion: Floats
    """A score for each row as given, and NaN for an unlabelled one. The four default learners
    predict each held-out row, and again after refits without the worst rows. The score is 1 less
    their blended share for the row's class, or else the absolute error."""
    suspects: tuple[Suspect, ...]
    """The least consistent rows, each with those that weigh most in the forest's prediction."""
    scores: tuple[Score, ...]
    """Each learner's error on `training` rows and on `held_out` ones. Its `instability` is the mean
    change in a prediction over eight removals of one row, and includes its own chance."""
    constant_error: float
    pairs: tuple[Pair, ...]
    """Differences in error, with intervals that hold together at 95%. Each takes twice the variance
    of independent rows, or the spread between folds if that is wider."""
    duplicates: int
    """The number of rows with the features of an earlier one."""
    duplicates_grouped: bool
    curve: Curve
    """The best learner's `gain` from half of the training rows to all. Its `verdict` is "levelled
    off" if that is shown to be under a twentieth of a constant prediction's error, and otherwise
    "still improving" if it is shown to be positive."""

    @property
    def best(self) -> tuple[str, ...]:
        """The learners that no other is shown to beat, the one with the least error first."""
        beaten = {pair.second for pair in self.pairs if pair.differs}
        return tuple(score.name for score in self.scores if score.name not in beaten)
