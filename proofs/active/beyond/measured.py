"""The risks that `benchmarks/attacks.py` measured, for the figure and for advice."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_suffix(".json")

PASSIVE, ALGORITHM_2 = "passive", "Algorithm 2"
RATES = ("1/i", "1/sqrt(i)")
TREES = 30
LEAVES, GAMMAS, CS = (1, 2, 3, 5, 8, 12, 20, 32), (1000, 100_000), (1, 10, 100)


class Risk(NamedTuple):
    """The mean risk over some runs of an attack, with Student's 95% interval."""

    attack: str
    runs: int
    mean: float
    low: float
    high: float


@cache
def measured(sweep: str) -> Mapping[str, Mapping[str, Risk]]:
    """Each learner's risks: `PASSIVE`, under `ALGORITHM_2`, and at worst for each of the `RATES`.

    A sweep may leave some of those out.
    """
    rows = json.loads(FILE.read_text("utf-8"))[sweep]
    return {name: {arm: Risk(*risk) for arm, risk in row.items()} for name, row in rows.items()}


def forest(leaf: int) -> str:
    return f"forest, leaves of {leaf}"


def svm(gamma: int | str, C: int) -> str:
    return f"SVM, γ = {gamma}, C = {C}"


def logistic(C: int) -> str:
    return f"logistic regression, C = {C}"
