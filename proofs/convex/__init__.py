"""What the certificates of convex problems rest on. These claims are ours, and no paper's.

- `fenchel_young`: the inequality for each loss, on one row, and for the penalty.
- `duality`: added up over the rows and the features, they give weak duality.
- `smooth_losses`: the inequality for the losses with exp and log, on one row.
"""
