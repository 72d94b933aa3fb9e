"""The limit theorems of section 5.2: Algorithm 2 drives the risk of 1-NN to 1 − η.

The route is not the paper's, and needs neither cycles nor races. In reading order:

- `states`, `ideal`: in any state, each measure is bounded by how uneven the pool is, by how many
  points are open, and by whether some point is far from every label.
- `potentials`: what one query does to the last two.
- `stepping`, `runs`: the same on average, along a whole run on one pool.
- `means`, `bounds`: the same over pools of uniform points. Only here is a textbook result used.
- `vanishing`, `theorems`: the limits. Proposition 5.5 is a case of 8.2, in `attack.recurrence`.
"""
