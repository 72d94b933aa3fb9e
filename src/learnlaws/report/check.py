"""The oracle's reports, as text, JSON and JUnit XML."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from learnlaws.oracle.engine.results import Outcome, Report, Result, tally
from learnlaws.oracle.engine.running import Options
from learnlaws.report.junit import Case, junit
from learnlaws.support.wording import counted


def text(reports: Sequence[Report], saved: Sequence[Path], target: str, unfinished: int = 0) -> str:
    parts = [str(report) for report in reports]
    if len(reports) > 1:
        runs = [(result.outcome, result.cases) for report in reports for result in report.results]
        good = sum(report.ok for report in reports)
        parts.append(f"{good} of {counted(len(reports), 'subject')} ok. {tally(runs)}")
        if general := [report.subject for report in reports if not report.exact]:
            parts.append("\n  ".join(["Only the general laws applied to:", *general]))
    if unfinished:
        parts.append(_interruption(unfinished))
    if saved:
        commands = (shlex.join(["learnlaws", "replay", str(path), target]) for path in saved)
        parts.append("\n  ".join(["Saved. To rerun:", *commands]))
    return "\n\n".join(parts)


def document(reports: Sequence[Report], options: Options, unfinished: int = 0) -> dict[str, Any]:
    return {
        "schema": "learnlaws.check/1",
        "ok": all(report.ok for report in reports) and not unfinished,
        "unfinished": unfinished,
        "effort": options.effort,
        "seed": options.seed,
        "strict": options.strict,
        "subjects": [
            {
                "subject": report.subject,
                "contract": report.contract,
                "exact": report.exact,
                "scope": report.scope,
                "ok": report.ok,
                "laws": len(report.results),
                "cases": report.cases,
                "results": [_entry(result) for result in report.results],
            }
            for report in reports
        ],
    }


def _interruption(unfinished: int) -> str:
    return f"Interrupted, with {counted(unfinished, 'subject')} left unchecked."


def xml(reports: Sequence[Report], unfinished: int = 0) -> str:
    suites = [(report.subject, list(map(_case, report.results))) for report in reports]
    if unfinished:
        words = _interruption(unfinished)
        suites.append(("learnlaws check", [Case("interrupted", "failure", words, words)]))
    return junit("learnlaws check", suites)


def _case(result: Result) -> Case:
    """A main law that did not pass fails, so that a run that checked nothing is not green."""
    summary = f"{result.outcome}: {result.summary}"
    if result.outcome is Outcome.PASSED:
        return Case(result.law, "passed", summary, result.message, result.seconds)
    failed = result.outcome is Outcome.FAILED or result.main
    return Case(
        result.law, "failure" if failed else "skipped", summary, result.message, result.seconds
    )


def replay_text(result: Result) -> str:
    heading = f"{result.subject} against {result.contract}"
    return f"{heading}\n\n{result.outcome.upper()} {result.law}: {result.message}"


def replay_document(result: Result) -> dict[str, Any]:
    names = {"subject": result.subject, "contract": result.contract}
    return {"schema": "learnlaws.replay/1", **names, "result": _entry(result)}


def _entry(result: Result) -> dict[str, Any]:
    entry = {
        key: getattr(result, key) for key in ("law", "statement", "outcome", "summary", "cases")
    }
    failure = None if result.case is None else _evidence(result)
    others = [{"summary": other.summary, **_evidence(other)} for other in result.others]
    return entry | {"main": result.main, "failure": failure, "others": others}


def _evidence(result: Result) -> dict[str, Any]:
    return {key: getattr(result, key) for key in ("case", "observed", "allowed", "hint", "snippet")}
