"""The excess-risk curves, and where the queries went."""

import textwrap
from typing import Any

import numpy as np

from learnlaws.practice.stressing.results import Arm, Finding, Findings
from learnlaws.practice.stressing.runs import ALONE, AUGMENTED, RANDOM
from learnlaws.support.extras import require

MOST_DOTS = 4000  # in one panel

_COLOURS = {ALONE: "#d55e00", AUGMENTED: "#0072b2", RANDOM: "#666666"}  # safe for colour blindness


def figure(report: Findings) -> Any:
    require("matplotlib", extra="report", purpose="a picture")
    from matplotlib.figure import Figure

    whole = Figure(figsize=(12.5, 0.6 + 3.3 * len(report.problems)), dpi=110, layout="constrained")
    title = textwrap.shorten(f"{report.strategy} with {report.estimator}", 260)
    whole.suptitle(textwrap.fill(title, 140), fontsize=10, parse_math=False)
    strips = whole.subfigures(len(report.problems), squeeze=False)[:, 0]
    for strip, (name, finding) in zip(strips, report.problems.items(), strict=True):
        grid = strip.add_gridspec(2, 4, width_ratios=(1.7, 1, 1, 1), height_ratios=(1, 4))
        curves = strip.add_subplot(grid[:, 0])
        curves.set_title(textwrap.shorten(name, 50), loc="left", weight="bold", parse_math=False)
        _draw_curves(curves, report, finding)
        for column, arm in enumerate(finding.arms, 1):
            above, below = (strip.add_subplot(grid[row, column]) for row in (0, 1))
            _draw_density(above, finding, arm)
            _draw_queries(below, finding[arm], _COLOURS[arm])
            below.set(xlim=(0, 1), ylim=(0, report.checkpoints[-1]))
            below.set_xlabel(finding.testbed.axis if column == 2 else "")  # it may be long
            below.set_ylabel("step (grey: a random pick)" if column == 1 else "")
    return whole


def _draw_curves(axes: Any, report: Findings, finding: Finding) -> None:
    for name, arm in finding.arms.items():
        curve, colour = arm.curve, _COLOURS[name]
        sizes = report.checkpoints[: len(curve)]
        axes.plot(sizes, [point.mean for point in curve], ".-", color=colour, label=name)
        if len(arm.runs) > 1:
            low, high = zip(*((point.low, point.high) for point in curve), strict=True)
            axes.fill_between(sizes, low, high, color=colour, alpha=0.18, linewidth=0)
    axes.axhline(0, color="black", linewidth=0.6)
    axes.set(xlabel="labels", ylabel="excess risk, with 95% interval")
    axes.legend(frameon=False, ncols=3, loc="upper center", fontsize=9, columnspacing=1)
    axes.set_ylim(top=axes.get_ylim()[1] * 1.12)  # room for the legend
    axes.spines[["top", "right"]].set_visible(False)


def _draw_density(axes: Any, finding: Finding, name: str) -> None:
    arm = finding[name]
    axes.set_title(name if arm.verdict is None else f"{name}: {arm.verdict}", fontsize=9)
    shares = np.array(arm.query_shares)
    tallest = max(max(other.query_shares) for other in finding.arms.values()) or 1
    edges = np.linspace(0, 1, len(shares) + 1)
    axes.stairs(shares / tallest, edges, fill=True, color=_COLOURS[name], alpha=0.7)
    places = np.linspace(0, 1, 400)
    if (profile := finding.testbed.profile(places)) is not None:
        axes.plot(places, profile, color="black", linewidth=0.8)
    caption = "queries" if profile is None else "queries,\nP(Y=1)"
    axes.set(xlim=(0, 1), ylim=(0, 1.08), xticks=[], yticks=[])
    axes.set_ylabel(caption if name == ALONE else "", fontsize=8)
    axes.spines[["top", "right", "left"]].set_visible(False)


def _draw_queries(axes: Any, arm: Arm, colour: str) -> None:
    for run in arm.runs[: max(1, MOST_DOTS // len(arm.runs[0].places))] if arm.runs else ():
        colours = np.where(run.random, _COLOURS[RANDOM], colour)
        steps = np.arange(1, len(run.places) + 1)
        axes.scatter(run.places, steps, 4, colours, alpha=0.45, linewidths=0, rasterized=True)
