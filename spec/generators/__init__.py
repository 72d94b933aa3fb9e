"""Hypothesis strategies for the domains of the specs."""

from learnlaws.spec.generators.dataset import Dataset, datasets
from learnlaws.spec.generators.pool import draws, pools, states

__all__ = ["Dataset", "datasets", "draws", "pools", "states"]
