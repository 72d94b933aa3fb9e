"""The attack: Algorithm 2 drives the risk of nearest neighbours to 1 − η, by a route of our own.

In reading order, which imports follow too:

- `examples`, `simulated`: small cases and simulated runs, for all that follows.
- `definitions`: each implementation meets its spec.
- `states`: what holds in any one state, with no probability.
- `steps`: one query, the mean over a step, and the mean over pools.
- `one_neighbour`, `k_neighbours`: section 5.2 and section 8. Neither uses the other.
- `remarks`: regression, and kernels of unbounded support.

The two sections each have an induction back from the last step, because neither gives the other's
result. For 1-NN a potential contracts, so any p_i → 0 will do. For k-NN one only drifts down, which
works for a growing k, but gives the risk's limit only if the random steps are few.
"""
