"""The claims of Sapir, arXiv 2501.01836. Its main results are in `results`.

Their lemmas, and its other claims, in reading order:

- `hypotheses`, `definitions`, `conforming`: the paradigm, and what it is to meet it.
- `local`, `naive_bayes`: smoothing, k-NN, the tree, and section 7's learner.
- `slack`, `geometry`, `margins`: the steps and remarks of section 8.
- `theorem_1`: the two readings of Theorem 1.
- `trade_off`, `duality`: ours, for the oracle's certificates.
"""
