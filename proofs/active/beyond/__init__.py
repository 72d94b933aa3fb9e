"""Our simulations of what section 7 asks: do forests and SVMs survive, and does dimension help?

`learners` and `attacks` are the two sides, and `forests`, `svms` and `dimensions` the claims.
`measured` reads the longer sweeps of `benchmarks/attacks.py`, on which no verdict rests.
"""
