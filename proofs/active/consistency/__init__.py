"""The positive results: which estimators stay consistent, whatever the base strategy asks.

- `vocabulary`, `condition_1`, `condition_2`: the words of the theorems. `model` holds them to the
  spec of Algorithm 3. `shared_steps`, `one_atom` and `simulations` serve all of the proofs.
- `hits`: the random queries put enough weight near almost every point.
- Without noise: `pure_ball`, then Theorem 4.2 in `noise_free`, then k-NN in `neighbours`.
- With noise: `tree`, `supermartingale` and `votes` bound a wrong vote. `regularity`,
  `excess_risk` and `noisy` derive Theorem 6.1 as repaired. `printed` and `chosen_labels` hold the
  counterexamples.
- Histograms and kernels: `grid`, `windows`, `estimators`, `local_estimators` and `bandwidth`.
- Pools: `shuffled_pool` is the model, `pool_model` holds it to the spec, and `pools` has results.
- `necessity` and `histogram_guarantee`: the rates that Condition 1 asks of k-NN and the histogram.
- `forests` of fixed partitions, by way of `labellings`.
- `nullifying`: the example of section 9.1.
"""
