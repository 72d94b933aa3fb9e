"""A diagnosis as JSON, and as one HTML file with its pictures."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from learnlaws.impl.estimates import CONFIDENCE
from learnlaws.practice.diagnosis import words
from learnlaws.practice.diagnosis.report import Diagnosis
from learnlaws.report import sheet

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#888888"  # safe for colour blindness


def document(found: Diagnosis) -> dict[str, Any]:
    near = found.smoothness
    return {
        "schema": "learnlaws.diagnose/1",
        **asdict(found),
        "smoothness": None if near is None else asdict(near) | {"effect": near.effect},
        "suspicion": [None if np.isnan(each) else each for each in found.suspicion.tolist()],
        "best": found.best,
        "confidence": CONFIDENCE,
    }


def html(found: Diagnosis) -> str:
    sections = words.sections(found)
    parts = [
        sheet.table((section.question, section.answer) for section in sections),
        sheet.element("h2", "What was read"),
        sheet.table(found.table.facts().items()),
    ]
    drawings = (
        _neighbours if found.smoothness else None,
        _suspicion,
        _pairs if found.pairs else None,
        _testing,
        _curve,
    )
    for section, draw in zip(sections, drawings, strict=True):
        parts.append(sheet.element("h2", section.question))
        parts += [sheet.element("p", line) for line in (section.answer, *section.notes)]
        if draw is not None:
            parts.append(sheet.picture(_figure(draw, found), section.answer))
        if section.rows:
            parts.append(sheet.table(section.rows[1:], section.rows[0]))
    target = found.table.target
    return sheet.page(
        f"learnlaws diagnose: {target}", f"Learning “{target}” from this table", parts
    )


def _figure(draw: Callable[[Any, Diagnosis], None], found: Diagnosis) -> Any:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    bars = 2 if draw is _neighbours else len(found.scores) if draw in (_pairs, _testing) else 5
    with rc_context(
        {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}
    ):
        figure = Figure(figsize=(7, 0.8 + 0.33 * bars), dpi=100, layout="constrained")
        draw(figure.add_subplot(), found)
    return figure


def _by_name(axes: Any, names: list[str]) -> None:
    labels = [name if len(name) < 40 else f"{name[:18]}…{name[-18:]}" for name in names]
    axes.set_yticks(range(len(names)), labels, parse_math=False)
    axes.set_ylim(len(names) - 0.5, -0.5)


def _neighbours(axes: Any, found: Diagnosis) -> None:
    assert found.smoothness is not None
    axes.barh([0, 1], [found.smoothness.difference, found.smoothness.by_chance], color=[BLUE, GREY])
    _by_name(axes, ["neighbours", "any two rows"])
    axes.set_xlabel("mean difference in feedback")


def _suspicion(axes: Any, found: Diagnosis) -> None:
    axes.hist(found.suspicion[~np.isnan(found.suspicion)], 40, color=BLUE)
    listed = [each.suspicion for each in found.suspects]
    axes.plot(
        listed,
        [0.05] * len(listed),
        "v",
        color=ORANGE,
        label="the rows listed below",
        transform=axes.get_xaxis_transform(),
    )
    axes.set(xlabel="suspicion", ylabel="rows")
    axes.legend(frameon=False)


def _pairs(axes: Any, found: Diagnosis) -> None:
    first = found.scores[0].name
    pairs = [pair for pair in found.pairs if pair.first == first]
    for at, pair in enumerate(pairs):
        colour, gap = ORANGE if pair.differs else BLUE, pair.difference
        axes.plot([gap.low, gap.mean, gap.high], [at] * 3, "o-", color=colour, markevery=[1])
    axes.axvline(0, color="black", linewidth=0.8)
    _by_name(axes, [pair.second for pair in pairs])
    axes.set_xlabel(f"{words.error_name(found)} above that of {first[:40]}")


def _testing(axes: Any, found: Diagnosis) -> None:
    places = np.arange(len(found.scores))
    axes.barh(
        places - 0.2,
        [each.training for each in found.scores],
        0.4,
        color=GREY,
        label="training rows",
    )
    axes.barh(
        places + 0.2,
        [each.held_out for each in found.scores],
        0.4,
        color=BLUE,
        label="held-out rows",
    )
    _by_name(axes, [score.name for score in found.scores])
    axes.set_xlabel(words.error_name(found))
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))


def _curve(axes: Any, found: Diagnosis) -> None:
    axes.plot(found.curve.sizes, found.curve.errors, "o-", color=BLUE, label="held-out rows")
    axes.axhline(found.constant_error, color=GREY, linestyle="--", label="a constant prediction")
    axes.set(xlabel="training rows", ylabel=words.error_name(found), xlim=0, ylim=0)
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
