"""What `diagnose` returns."""

from learnlaws.practice.diagnosis import words
from learnlaws.practice.diagnosis.results import Answers


class Diagnosis(Answers):
    """The answers for one table. `suspicion` scores each row, higher for the less consistent."""

    def __repr__(self) -> str:
        return f"<Diagnosis of {self.table.rows:,} rows, with the target {self.table.target}>"

    def __str__(self) -> str:
        return words.text(self)
