"""The oracle's reports as one page: a table of subjects against laws, and each failure."""

from collections.abc import Sequence

from learnlaws.oracle.engine.results import Outcome, Report, tally
from learnlaws.oracle.engine.running import Options
from learnlaws.report.webpage.rendering import render

# So that an outcome can be told without its colour.
LEGEND = {
    Outcome.PASSED: ("✓", "held on every case"),
    Outcome.FAILED: ("✗", "broken, on the input shown"),
    Outcome.FRAGILE: ("!", "broken only on extreme or unusual input"),
    Outcome.XFAIL: ("x", "broken, as was declared in advance"),
    Outcome.INCONCLUSIVE: ("?", "ran, but decided nothing"),
    Outcome.SKIPPED: ("–", "not run, for the reason given below"),
}


def html(reports: Sequence[Report], options: Options, unfinished: int = 0) -> str:
    results = [result for report in reports for result in report.results]
    outcomes = {result.outcome for result in results}
    broken = {result.law for result in results if result.case is not None}
    laws: dict[str, dict[str, None]] = {}
    for result in results:  # two contracts may word one law differently
        laws.setdefault(result.law, {})[result.statement] = None
    return render(
        "check.html",
        {},
        reports=reports,
        options=options,
        unfinished=unfinished,
        laws=laws,
        columns=sorted(laws, key=lambda law: law not in broken),  # a phone shows only the first few
        legend={outcome: each for outcome, each in LEGEND.items() if outcome in outcomes},
        tally=tally((result.outcome, result.cases) for result in results),
    )
