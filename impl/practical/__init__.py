"""The practical-learning paper, put to work on arrays and data frames."""

from learnlaws.impl.convex.solving import certify
from learnlaws.impl.learners.training import read_sample
from learnlaws.impl.practical.smoothness import NeighbourFeedback, neighbour_feedback

__all__ = ["NeighbourFeedback", "certify", "neighbour_feedback", "read_sample"]
