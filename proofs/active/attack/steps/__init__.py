"""What both sections need of Algorithm 1's steps.

- `query`, `averaging`: one query, and the mean over all that can come next.
- `forecast`: a potential that contracts, carried back over one step.
- `uniform_pools`: from a bound on each pool to one on the mean over pools.
- `standing`: the hypotheses of the limit theorems.
- `idealised`: steps of the paper's proofs that real runs break.
"""
