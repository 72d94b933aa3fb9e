"""The race between random steps and 1s: Propositions 5.6 and 8.3, and Corollaries 5.7 and 8.4.

All is derived from the spec's one-step recursion, for runs of any length. Section 5 is length 1.

- `recursion`, `waiting`, `comparison`: races end, so a bound that one step preserves is true.
- `first_draw`, `series`: the two propositions.
- `coupling`, `renewal`: a race is at most the mean of what its first event leaves.
- `false_lines`, `own_words`, `true_lines`, `closed_bound`: the two corollaries.
- `sharp_bound`: ours.
"""
