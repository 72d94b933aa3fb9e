"""A stress report as JSON, and as one HTML file that needs no network."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from learnlaws.impl.estimates import CONFIDENCE
from learnlaws.practice.stressing import words
from learnlaws.practice.stressing.report import StressReport
from learnlaws.practice.stressing.results import Arm, Finding
from learnlaws.practice.stressing.testbeds import HeldOut
from learnlaws.practice.stressing.verdicts import BEHIND, LEAST_FALL, LEVEL, SETTLING, STUCK
from learnlaws.report import sheet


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
        "metric": testbed.metric,
        "table": asdict(testbed.contents) if isinstance(testbed, HeldOut) else None,
        "encoded": isinstance(testbed, HeldOut) and testbed.is_encoded,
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
    parts = [
        _verdicts(words.conclusions(report)),
        sheet.table(words.settings(report).items()),
        sheet.picture(report.figure(), "Excess-risk curves, and where the queries went"),
        *(part for finding in report.problems.values() for part in _section(report, finding)),
    ]
    if report.failures:
        parts += [sheet.element("h2", "Failed runs"), sheet.bullets(map(str, report.failures))]
    title = f"learnlaws stress: {report.strategy}"
    return sheet.page(title, "Does the strategy get stuck?", parts)


def _section(report: StressReport, finding: Finding) -> Iterator[str]:
    yield sheet.element("h2", finding.testbed.name)
    heading = words.heading(finding.testbed)
    yield sheet.element("p", f"Mean excess risk with 95% intervals: {heading}.")
    header, *rows = words.curve_table(report, finding)
    yield sheet.table(rows, header)
    yield _verdicts(f"{name}: {comparison}" for name, comparison in words.comparisons(finding))


def _verdicts(lines: Iterator[str]) -> str:
    return sheet.bullets(lines, lambda line: line.partition(": ")[2].startswith((STUCK, BEHIND)))
