"""A stress report as JSON, and as one HTML file that needs no network."""

import base64
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from html import escape
from typing import Any

from learnlaws.impl.estimates import CONFIDENCE
from learnlaws.practice.stressing import words
from learnlaws.practice.stressing.results import Arm, Finding, StressReport
from learnlaws.practice.stressing.verdicts import LEAST_FALL, LEVEL, SETTLING, STUCK
from learnlaws.support.figures import rendered

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: #fff;
       max-width: 72rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .2rem 1.5rem .2rem 0; border-bottom: 1px solid #ddd }
th { white-space: nowrap } img { max-width: 100% } .stuck { color: #b34700; font-weight: 600 }
"""


def document(report: StressReport) -> dict[str, Any]:
    return {
        "schema": "learnlaws.stress/1",
        "strategy": report.strategy,
        "estimator": report.estimator,
        "model": report.model,
        "p": report.p,
        "budget": report.checkpoints[-1],
        "batch_size": report.batch_size,
        "seeds": list(report.seeds),
        "test": {
            "margin": report.margin,
            "level": LEVEL,
            "least_fall": LEAST_FALL,
            "least_steady_fall": SETTLING,
        },
        "confidence": CONFIDENCE,
        "verdict": report.verdict,
        "augmented_verdict": report.augmented_verdict,
        "interrupted": report.interrupted,
        "checkpoints": list(report.checkpoints),
        "problems": [_problem(finding) for finding in report.problems.values()],
        "failures": [asdict(failure) for failure in report.failures],
    }


def _problem(finding: Finding) -> dict[str, Any]:
    testbed = finding.testbed
    return {
        "name": testbed.name,
        "dimension": testbed.dimension,
        "pool_size": testbed.pool_size,
        "bayes_risk": None if testbed.bayes_risk is None else str(testbed.bayes_risk),
        "axis": testbed.axis,
        "arms": {name: _arm(arm) for name, arm in finding.arms.items()},
    }


def _arm(arm: Arm) -> dict[str, Any]:
    return {
        "comparison": None if arm.comparison is None else asdict(arm.comparison),
        "curve": [asdict(estimate) for estimate in arm.curve],
        "query_shares": arm.query_shares,
        "runs": [
            {"seed": run.seed, "excess": list(run.excess), "random_picks": sum(run.random)}
            for run in arm.runs
        ],
    }


def html(report: StressReport) -> str:
    picture = base64.b64encode(rendered(report.figure(), "png")).decode()
    parts = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        _element("title", f"learnlaws stress: {report.strategy}"),
        f"<style>{_STYLE}</style>\n</head>\n<body>",
        _element("h1", "Does the strategy get stuck?"),
        _list(words.conclusions(report)),
        _table(words.settings(report).items()),
        f'<p><img alt="Excess-risk curves, and where the queries went" '
        f'src="data:image/png;base64,{picture}"></p>',
        *(part for finding in report.problems.values() for part in _section(report, finding)),
    ]
    if report.failures:
        parts += [_element("h2", "Failed runs"), _list(map(str, report.failures))]
    return "\n".join([*parts, "</body>\n</html>"])


def _section(report: StressReport, finding: Finding) -> Iterator[str]:
    yield _element("h2", finding.testbed.name)
    yield _element("p", f"Mean excess risk with 95% intervals: {words.heading(finding.testbed)}.")
    header, *rows = words.curve_table(report, finding)
    yield _table(rows, header)
    yield _list(f"{name}: {comparison}" for name, comparison in words.comparisons(finding))


def _element(tag: str, text: str) -> str:
    """All text gets into the page through here, escaped."""
    mark = ' class="stuck"' if tag == "li" and text.partition(": ")[2].startswith(STUCK) else ""
    return f"<{tag}{mark}>{escape(text)}</{tag}>"


def _list(items: Iterable[str]) -> str:
    return f"<ul>{''.join(_element('li', item) for item in items)}</ul>"


def _table(rows: Iterable[Iterable[str]], header: Iterable[str] = ()) -> str:
    lines = ["".join(_element("th", cell) for cell in header)]
    for first, *rest in rows:
        lines.append(_element("th", first) + "".join(_element("td", cell) for cell in rest))
    return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines if line) + "</table>"
