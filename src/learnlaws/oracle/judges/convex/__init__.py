"""Judges a learner that minimises a convex objective, by how far its function is from the best.

Optima need not be unique, so coefficients prove nothing. The function is read from the subject's
outputs. A Fenchel gap passes it, and a better function, compared exactly, fails it.
"""
