"""The attack on k-NN, for every k: section 8, and the finite claims of section 5.2.

`definitions`, `idealised`, `interior` and `remarks` stand alone, and hold the counterexamples. The
rest is one argument, which is not the paper's:

- One state. Windows share out [0, 1] (`partition`), sealed gaps predict 1 (`sealing`), and gaps are
  short once no point is far (`gaps`). So 0 is predicted on little area (`decomposition`).
- One query. It opens few points (`opening`), and fills a cell if it is the furthest (`cells`). So a
  potential falls (`potential`, `progress`, `backlog`).
- One step on average (`unfoldings`, `stepping`, `drift`).
- A run, by induction from its last step (`returns`, `crowding`, `risk_bound`, `uniform_bound`).
- The limits (`recurrence`, `growth`, `slow_growth`, `theorems`), beside their `simulations`.
"""
