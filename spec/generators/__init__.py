"""Hypothesis strategies for the domains of the specs."""
