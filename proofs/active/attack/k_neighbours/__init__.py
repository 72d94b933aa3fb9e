"""The limit theorems of section 8. In reading order:

- `streaks`, `potential`: a query opens few points, and a streak of 1s closes one.
- `backlog`: so a potential contracts.
- `returns`, `recurrence`: Propositions 8.2 and 5.5.
- `crowding`, `finitely_often`: Lemma 8.5.
- `drift`, `progress`, `risk_bound`, `uniform_bound`: the bound on the risk, for finite n.
- `long_runs`, `property_1`, `theorems`: Theorem 5.12.

`unfoldings` has the laws of the quantities that these bound, and `simulations` their tests.
"""
