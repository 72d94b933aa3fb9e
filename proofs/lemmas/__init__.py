"""General lemmas that mention neither paper.

- Finite: `sums`, `counting`, `products`, `powers` and `vectors`.
- Limits: `tails` has the steps of an ε-N argument, for `limits` and `contraction`. `archimedes`
  does without them.
- `means` bounds expectations, and is the only one to rest on `textbook`.
- `laws` makes a premise of a spec's law.
"""
