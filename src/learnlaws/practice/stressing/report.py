"""What `stress` returns: its findings, with their words and their picture."""

import os
from typing import Any

from learnlaws.practice.stressing import picture, words
from learnlaws.practice.stressing.results import Findings
from learnlaws.support.figures import figure_file, save_figure


class StressReport(Findings):
    """Curves, verdicts and failed runs. Index it by a problem's name, and then by an arm's."""

    def figure(self) -> Any:
        """A matplotlib figure of the curves, and of where the queries went."""
        return picture.figure(self)

    def plot(self, path: str | os.PathLike[str]) -> None:
        """Write the figure, as PNG, SVG or PDF by the path's ending."""
        target = figure_file("path", path)
        save_figure(self.figure(), target)

    def __repr__(self) -> str:
        return f"<StressReport of {self.strategy}: {'; '.join(words.conclusions(self))}>"

    def __str__(self) -> str:
        return words.text(self)
