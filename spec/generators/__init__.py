"""Hypothesis strategies for the domains of the specs."""

from learnlaws.spec.generators.pool import draws, pools, states

__all__ = ["draws", "pools", "states"]
