import numpy as np

from learnlaws.impl.simulator.compilation import call
from learnlaws.impl.simulator.parameters import read_setting
from learnlaws.impl.simulator.pool import fill_points
from learnlaws.impl.simulator.run import pool_of


def points_at(ranks, m, seed, n=1):
    """Some points of the pool that `simulate(n, m, seed=seed)` runs on."""
    points = np.empty(len(ranks))
    pool = pool_of(read_setting(n, m, None, 0.2, 0, 1), seed)
    call(fill_points, pool, np.array(ranks, np.int64), points)
    return points


def built(m, seed):
    return points_at(np.arange(m), m, seed)
