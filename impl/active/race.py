"""The race of `spec.active.race`, in floats and by playing it out."""

import numpy as np
from numpy.typing import NDArray

from learnlaws.spec.schedules import Probabilities

NEGLIGIBLE = 1e-15


def race_probability(a: int, b: int, eta: float, p: Probabilities, start: int, run: int) -> float:
    """p^(a,b), by moving the law of (draws, runs, streak) forwards. Needs η > 0."""
    undecided = np.zeros((a, b, run))
    undecided[0, 0, 0], lead, step = 1, 0.0, start
    while undecided.sum() > NEGLIGIBLE:
        step += 1
        labelled = np.zeros_like(undecided)
        labelled[:, :, 0] = (1 - eta) * undecided.sum(axis=2)
        labelled[:, :, 1:] = eta * undecided[:, :, :-1]
        labelled[:, 1:, 0] += eta * undecided[:, :-1, -1]
        drawn = p.approximate(step) * labelled
        lead += drawn[-1].sum()
        undecided = labelled - drawn
        undecided[1:] += drawn[:-1]
    return float(lead)


def play_races(
    a: int,
    b: int,
    eta: float,
    p: Probabilities,
    start: int,
    run: int,
    rng: np.random.Generator,
    races: int,
) -> NDArray[np.bool_]:
    """Whether T1 < T2 in each of some independent races. Needs η > 0."""
    draws, runs, streak = np.zeros((3, races), int)
    led, step = np.zeros(races, bool), start
    while len(going := np.flatnonzero(~led & (runs < b))):
        step += 1
        draws[going] += rng.random(len(going)) < p.approximate(step)
        streak[going] = (streak[going] + 1) * (rng.random(len(going)) < eta)
        runs[going] += streak[going] == run
        streak[going] %= run
        led[going] = (draws[going] == a) & (runs[going] < b)
    return led
