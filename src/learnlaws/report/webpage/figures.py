"""What is easier seen than read. Each figure is computed afresh, or from stored measurements."""

import io
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from learnlaws.impl.active.areas import coverage
from learnlaws.impl.learners.histogram import HistogramClassifier
from learnlaws.impl.simulator import Run, simulate
from learnlaws.report import attacks
from learnlaws.spec.active import race_probability
from learnlaws.spec.active.race import sharp_constant

ETA = 0.2
BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#555555"


class Drawing(NamedTuple):
    """A figure, shown when the audit includes the claim that it is `about`."""

    about: str
    caption: str
    draw: Callable[[Axes], None]

    def svg(self) -> bytes:
        figure, content = Figure(figsize=(5, 3.3), layout="constrained"), io.BytesIO()
        axes = figure.subplots()
        axes.spines[["top", "right"]].set_visible(False)
        self.draw(axes)
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
        with rc_context({"svg.hashsalt": "learnlaws"}):
            figure.savefig(content, format="svg", metadata=dict.fromkeys(["Date", "Creator"]))
        return content.getvalue()


def _histogram_risk(run: Run, n: int) -> float:
    model = HistogramClassifier(h="1/ceil(n^(1/3))").fit(run.points[:n, None], run.labels[:n])
    ones = model.predict(np.linspace(0, 1, 1000, endpoint=False)[:, None]).mean()
    return float(ETA + (1 - 2 * ETA) * ones)


def _risks(axes: Axes) -> None:
    sizes = [int(n) for n in np.geomspace(10, 10_000, 10)]
    runs = [simulate(sizes[-1], 10**10, eta=ETA, p="1/i", seed=seed) for seed in range(10)]
    nearest = np.mean([run.risks(sizes) for run in runs], axis=0)
    histogram = [np.mean([_histogram_risk(run, n) for run in runs]) for n in sizes]
    axes.plot(sizes, nearest, "o-", color=ORANGE, label="1-NN")
    axes.plot(sizes, histogram, "s-", color=BLUE, label="histogram, same queries")
    axes.axhline(1 - ETA, color=GREY, linestyle="--", label="worst possible, 1 − η")
    axes.axhline(ETA, color=GREY, linestyle=":", label="Bayes risk, η")
    axes.set(xscale="log", xlabel="queries, n", ylabel="risk", ylim=(0, 1))


def _coverage(axes: Axes) -> None:
    sizes = (5, 15, 50, 150, 500)
    run = simulate(sizes[-1], 10**5, eta=ETA, p="1/i", seed=0)
    for row, n in enumerate(sizes):
        order = np.argsort(run.points[:n])
        widths, ones = coverage(run.points[order]), run.labels[order] == 1
        edges = np.concatenate([[0], np.cumsum(widths)])
        turns = edges[np.flatnonzero(np.diff(~ones, prepend=False, append=False))].reshape(-1, 2)
        zeros = [(left, right - left) for left, right in turns]
        for bars, colour, label in (([(0, 1)], "#f6cdb0", 1), (zeros, "#00456d", 0)):
            name = f"predicts {label}" if row == 0 else None
            axes.broken_barh(bars, (row - 0.35, 0.7), color=colour, lw=0, label=name)
        axes.text(
            1.02,
            row,
            f"{1 - ones.mean():.0%} of labels,\n{widths[~ones].sum():.0%} of area",
            va="center",
            size=9,
        )
    axes.set(
        xlim=(0, 1), xlabel="x", ylabel="queries, n", yticks=range(len(sizes)), yticklabels=sizes
    )
    axes.set_title("the 0s hold", x=1.13, size=9)
    axes.invert_yaxis()


def _race(axes: Axes) -> None:
    eta, starts = Fraction(1, 3), [int(i) for i in np.geomspace(3, 10_000, 8)]
    q, truth = (
        np.array([float(race_probability(a, b, eta, "1/i", start)) for start in starts])
        for a, b in ((1, 1), (2, 4))
    )
    sharp = float(sharp_constant(2, 4, eta, terms=3))
    axes.plot(starts, 3**6 * q**2, "--", color=ORANGE, label="the paper's bound, 729 q²")
    axes.plot(starts, sharp * q**2, "-", color=BLUE, label=f"ours, {sharp:g} q²")
    axes.plot(starts, truth, "o", color="black", label="the true value")
    axes.set(xscale="log", yscale="log", xlabel="$i_0$", ylabel="$p^{(2,4)}$")


RISKS = Drawing(
    "active/thm-5.11",
    f"Under the adversary, 1-NN climbs to the worst risk while a histogram learns. Mean of 10 runs "
    f"with η = {ETA}, p_i = 1/i and a pool of 10^10 points; the histogram has ⌈n^(1/3)⌉ cells.",
    _risks,
)
ATTACKS = Drawing("active/forests/attack", attacks.CAPTION, attacks.draw)
DRAWINGS = (
    RISKS,
    ATTACKS,
    Drawing(
        "active/thm-5.11",
        f"Coverage under the adversary: most labels are 0, yet the 1s come to own the line. "
        f"One run with η = {ETA}, p_i = 1/i and a pool of 10^5 points.",
        _coverage,
    ),
    Drawing(
        "active/race/sharp-bound",
        "The chance of two random steps before four 1s after step i0, and its bounds, at η = 1/3 "
        "and p_i = 1/i. Here q is p^(1,1).",
        _race,
    ),
)
