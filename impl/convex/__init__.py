"""Solvers that suggest an optimum and its multipliers. A certificate trusts none of them."""
