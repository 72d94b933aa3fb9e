"""Weighted averaging, the sampling around it, and Conditions 1 and 2."""
