"""Standard results that derivations take on trust. Each is general, and tested on instances.

`expectation` is about any probability space, `euclidean` about any law on Rᵈ, `spacings` about
uniform points, and `harmonic` about one series.
"""
