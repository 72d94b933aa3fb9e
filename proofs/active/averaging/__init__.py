"""Weighted averaging, the sampling around it, and Conditions 1 and 2. In reading order:

- `definitions`, `schedule`: `impl` agrees with the specs, and what is asked of p_i.
- `nearest`, `pairwise`, `infimum`: the closed forms of Condition 1's g_n.
- `locality`: which weights have the form that Condition 2 asks for.
"""
