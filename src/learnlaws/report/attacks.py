"""The figure of attacked against passive risk, from the stored measurements."""

from matplotlib.axes import Axes

from learnlaws.proofs.active.beyond.measured import PASSIVE, RATES, forest, measured, svm

CAPTION = (
    "Attacked against passive risk. Each mark is the mean of 20 runs of 1,000 labels on a line, "
    "with its 95% interval. At η = 0.2 the least risk is 0.2, and the worst 0.8. For each learner "
    "a search chose the attack, on other seeds. The forests have 30 trees. Where no γ is shown, "
    "it is scikit-learn's default."
)

_LEARNERS = {
    "1-NN": ("simple", "1-NN"),
    "5-NN": ("simple", "5-NN"),
    "histogram, 10 cells": ("simple", "histogram, 10 cells"),
    "histogram, 3 cells": ("simple", "histogram, 3 cells"),
    "tree, fully grown": ("simple", "tree, fully grown"),
    **{forest(leaf): ("forests", forest(leaf)) for leaf in (1, 5, 32)},
    "SVM, C = 100, γ = $10^5$": ("svms", svm(100_000, 100)),
    **{f"SVM, C = {C}": ("svms", svm("scale", C)) for C in (100, 1)},
}
_ARMS = {
    RATES[0]: ("attacked, $p_i = 1/i$", "#d55e00", "o", -0.22),
    RATES[1]: (r"attacked, $p_i = 1/\sqrt{i}$", "#0072b2", "D", 0.0),
    PASSIVE: ("passive", "#555555", "s", 0.22),
}


def draw(axes: Axes) -> None:
    """One row for each learner. The caller adds the legend."""
    rows = [measured(sweep)[name] for sweep, name in _LEARNERS.values()]
    for arm, (label, colour, marker, shift) in _ARMS.items():
        risks = [row[arm] for row in rows]
        places = [place + shift for place in range(len(rows))]
        axes.hlines(places, [it.low for it in risks], [it.high for it in risks], colour, lw=1.2)
        axes.plot([it.mean for it in risks], places, marker, color=colour, ms=3.5, label=label)
    for place in range(0, len(rows), 2):
        axes.axhspan(place - 0.5, place + 0.5, color="#f0f0f0", lw=0, zorder=0)
    axes.set_yticks(range(len(rows)), list(_LEARNERS), size=9)
    axes.set_xticks([0.2, 0.4, 0.6, 0.8])
    axes.tick_params(axis="y", length=0)
    axes.set(xlim=(0.17, 0.83), ylim=(len(rows) - 0.5, -0.5), xlabel="risk")
