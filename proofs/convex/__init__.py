"""What the certificates of convex problems rest on. These claims are ours, and no paper's.

- `fenchel_young`: the inequality for each loss, on one row, and for the penalty.
- `duality`: added up over the rows and the features, they give weak duality.

The logistic, multinomial, Poisson and gamma losses need exp and log, and have no claims.
"""
