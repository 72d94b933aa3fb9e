"""The attack: Algorithm 2 drives the risk of nearest neighbours to 1 − η, by a route of our own.

In reading order, which imports follow too:

- `examples`, `simulated`: small cases and simulated runs, for all that follows.
- `definitions`: each implementation meets its spec.
- `states`: what holds in any one state, with no probability.
- `steps`: one query, the mean over a step, and the mean over pools.
- `one_neighbour`, `k_neighbours`: section 5.2 and section 8. Neither uses the other.
- `regression`, `kernels`: two asides of the paper.

Every bound is an induction back from the last step. A potential that contracts gives tails with a
finite sum, which is how "almost surely" is read, under any p_i → 0. One that only drifts down works
for a growing k too, but gives the risk's limit only if the random steps are few.
"""
