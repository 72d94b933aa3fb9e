"""The limit theorems of section 5.2, with neither cycles nor races. In reading order:

- `borders`, `potentials`, `ideal`: in any state, each measure is bounded by how uneven the pool is,
  and by two potentials: for the open points, and for points far from every label.
- `forecast`, `unfoldings`, `runs`: the potentials' means along a whole run on one pool.
- `means`, `bounds`: the same over pools of uniform points, beside their `simulations`.
- `vanishing`, `theorems`: the limits in mean.
- `clearance`, `untidy`, `misses`, `miss_bounds`: the same route, for tails with a finite sum.
- `almost_surely`: Proposition 5.9 and Corollary 5.10. `clear_limit`: what the paper's asides need.

Proposition 5.5 is a case of 8.2, in `k_neighbours.recurrence`.
"""
