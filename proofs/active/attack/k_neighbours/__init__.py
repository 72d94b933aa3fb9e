"""The limit theorems of section 8. In reading order:

- `streaks`, `potential`, `drift`: a query opens few points, so a potential falls on average.
- `returns`, `recurrence`: Propositions 8.2 and 5.5.
- `backlog`, `crowding`: Lemma 8.5.
- `progress`, `risk_bound`, `uniform_bound`: the bound on the risk, for finite n.
- `long_runs`, `property_1`, `theorems`: Theorem 5.12.

`unfoldings` has the laws of the quantities that these bound, and `simulations` their tests.
"""
