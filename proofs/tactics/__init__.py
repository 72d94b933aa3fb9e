"""Conveniences for writing and deciding claims. No verdict trusts them: they only call the kernel.

- `proof`: the steps of a proof, which are `by.…`; `reasoning` is what `by.have` tries.
- `elementary`: the textbook facts of exp and log, and where to apply them.
- `evidence`: `Smt`, `Algebra`, `Subdivision` and `Witness`, with the guards in `twins`.
- `searching`, `shrinking`: small instances and counterexamples.
- `automatic`: what is tried for a claim that its own evidence leaves undecided.
- `explaining`: what a failed step prints.
"""
