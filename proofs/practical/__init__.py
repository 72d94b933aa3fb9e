"""The claims of Sapir, arXiv 2501.01836. In reading order:

- `setting`, `definitions`, `conforming`: the paradigm, and what it is to meet it.
- `local`, `naive_bayes`: smoothing, k-NN, the tree, and section 7's learner.
- `slack`, `geometry`, `margins`: the steps and remarks of section 8.
- `fitting`, `theorem_1`: ERM and SVR, and Theorem 1.
- `trade_off`, `duality`: ours, for the oracle's certificates.
"""
