"""What holds in any state of a pool, for every k, however the state was reached.

- `listing`, `counts`: the labelled points in order, and the number of open ones.
- `partition`, `sealing`: windows share out [0, 1], and those beside a sealed gap predict 1.
- `gaps`, `flagged_area`, `decomposition`: once no point is far, 0 is predicted on little area.
- `cells`: until then, each furthest point fills one of a few cells.
- `interior`, `edges`: the paper's own steps about area, which are false, and a repair.
"""
