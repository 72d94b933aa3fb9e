"""What both sections need of Algorithm 1's steps.

- `query`, `averaging`: one query, and the mean over all that can come next.
- `uniform_pools`: from a bound on each pool to one on the mean over pools.
- `standing`: the hypotheses of the limit theorems.
- `idealised`: two of the paper's steps that real runs break.
"""
