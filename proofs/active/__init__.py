"""The claims of Goetz and Tewari, arXiv 1910.05321. Its main results are in `results`.

Their lemmas follow, where each package imports only from earlier ones.

- `blocks`: the steps of arguments about limits and means.
- `averaging`: the classifiers, the schedule, and what Conditions 1 and 2 mean.
- `consistency`: the positive results, of sections 4, 5.1 and 6.
- `open_points`: Proposition 5.4. It is short, and a good first proof to read.
- `race`: random steps against 1s, by which the paper argues.
- `attack`: the negative results, of sections 5.2 and 8.

An id is the paper's item, and then a name for a step, a repair or a lemma of ours. A lemma that
serves several results stands under the definition or algorithm that it is about.
"""
