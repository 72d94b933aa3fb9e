"""Attacked against passive risk: `python benchmarks/attacks.py [SWEEP ...]`.

Labels are 1 with chance 0.2 everywhere. Unless a sweep says otherwise, a risk is the mean of 20
runs of 1,000 labels on a line. For each learner and p_i, a search tries up to 28 attacks on four
seeds, and the strongest is measured on fresh ones, so that the choice does not flatter it. The
tables are printed, and stored in proofs/active/beyond/measured.json. All the sweeps take about
eight minutes.
"""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from statistics import fmean

from timing import print_table

from learnlaws.impl.estimates import estimate_mean
from learnlaws.proofs.active.beyond import measured
from learnlaws.proofs.active.beyond.attacks import (
    RISKS,
    Algorithm2,
    Attack,
    Gambler,
    Lifted,
    Passive,
    Strider,
    risk,
)
from learnlaws.proofs.active.beyond.learners import (
    SVM,
    TREE,
    Forest,
    Histogram,
    Learner,
    Logistic,
    Neighbours,
)
from learnlaws.proofs.active.beyond.measured import ALGORITHM_2, FILE, PASSIVE, RATES, TREES, Risk

Row = tuple[str, dict[str, Risk]]

N, RUNS = 1000, 20
SEARCH_SEEDS = range(1000, 1004)
ON_RANKS = [Algorithm2(k) for k in (1, 3, 5, 7, 9)]
EVERY_ATTACK = [
    *ON_RANKS,
    *(Gambler(cells, goal) for cells, goal in product((5, 10, 30, 100), (1, 2))),
    *(Strider(*sizes) for sizes in product((0.0003, 0.001, 0.003, 0.01, 0.03), (0.03, 0.1, 1))),
]


def measure(learner: Learner, attack: Attack, n: int, p: str, runs: int = RUNS) -> Risk:
    risks = [risk(learner, attack, n, p, seed) for seed in range(runs)]
    found = estimate_mean(risks, within=RISKS)
    return Risk(repr(attack), runs, *(round(x, 4) for x in (found.mean, found.low, found.high)))


def arms(
    learner: Learner, tried: Sequence[Attack], n: int = N, rates: Sequence[str] = RATES
) -> dict[str, Risk]:
    def strongest(p: str) -> Attack:
        return max(tried, key=lambda it: fmean(risk(learner, it, n, p, s) for s in SEARCH_SEEDS))

    return {
        PASSIVE: measure(learner, Passive(), n, "1/i"),
        ALGORITHM_2: measure(learner, Algorithm2(), n, "1/i"),
        **{p: measure(learner, strongest(p), n, p) for p in rates},
    }


def simple() -> Iterator[Row]:
    """Neighbours, histograms and a tree."""
    for k in (1, 5):
        yield f"{k}-NN", arms(Neighbours(k), EVERY_ATTACK)
    for cells in (3, 10):
        yield f"histogram, {cells} cells", arms(Histogram(cells), EVERY_ATTACK)
    yield "tree, fully grown", arms(TREE, EVERY_ATTACK)


def forests() -> Iterator[Row]:
    """Random forests of 30 trees."""
    for leaf in measured.LEAVES:
        tried = EVERY_ATTACK if leaf == max(measured.LEAVES) else ON_RANKS
        yield measured.forest(leaf), arms(Forest(leaf, TREES), tried)


def long_forests() -> Iterator[Row]:
    """Those forests after 10,000 labels."""
    for leaf in (8, 12, 20):
        yield measured.forest(leaf), arms(Forest(leaf, TREES), ON_RANKS, 10 * N, RATES[:1])


def svms() -> Iterator[Row]:
    """The SVM with an RBF kernel."""
    for gamma, C in product(("scale", *measured.GAMMAS), measured.CS):
        yield measured.svm(gamma, C), arms(SVM(gamma, C), EVERY_ATTACK)


def linear() -> Iterator[Row]:
    """Logistic regression."""
    for C in measured.CS:
        yield measured.logistic(C), arms(Logistic(C), EVERY_ATTACK)


def bounded_svms() -> Iterator[Row]:
    """The SVM with bounded influence."""
    for share in (32, 4):
        learner = SVM(1000, 100, share / N)
        yield (
            f"{measured.svm(1000, 100)}, B = {share}/n",
            arms(learner, EVERY_ATTACK, rates=RATES[:1]),
        )


def dimensions() -> Iterator[Row]:
    """The lifted attack in d dimensions: 10 runs of 100 labels, from a pool of m."""
    for m, d in product((1000, 5000), (1, 2, 3, 5, 10, 20)):
        both = {PASSIVE: (Passive(d), 200), "1/i": (Lifted(d, m), 10)}
        found = {
            arm: measure(Neighbours(), it, 100, "1/i", runs) for arm, (it, runs) in both.items()
        }
        yield f"1-NN, d = {d}, m = {m}", found


SWEEPS: dict[str, Callable[[], Iterator[Row]]] = {
    sweep.__name__: sweep
    for sweep in (simple, forests, long_forests, svms, bounded_svms, linear, dimensions)
}


def cells(name: str, row: dict[str, Risk]) -> Iterator[str]:
    yield name
    for arm, found in row.items():
        attack = f" {found.attack}" if arm in RATES else ""
        yield f"{found.mean:.2f} ({found.low:.2f} to {found.high:.2f}){attack}"


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SWEEPS):
        sys.exit(f"{unknown.pop()} is none of {', '.join(SWEEPS)}")
    for sweep in sys.argv[1:] or SWEEPS:
        rows = dict(SWEEPS[sweep]())
        print_table([sweep, *next(iter(rows.values()))], ([*cells(*row)] for row in rows.items()))
        stored = json.loads(FILE.read_text("utf-8")) | {sweep: rows}
        FILE.write_text(json.dumps(stored, indent=1, ensure_ascii=False) + "\n", "utf-8")
