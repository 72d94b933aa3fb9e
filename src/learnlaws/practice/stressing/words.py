"""A stress report in words: the whole as text, and the parts that the HTML page shares."""

from collections.abc import Iterator

import numpy as np

from learnlaws.impl.estimates import Estimate
from learnlaws.practice.stressing.results import Finding, Findings
from learnlaws.practice.stressing.runs import ALONE, AUGMENTED
from learnlaws.practice.stressing.testbeds import OWN_DATA, HeldOut, Testbed
from learnlaws.practice.stressing.verdicts import BEHIND, LEAST_FALL, LEVEL, STUCK
from learnlaws.practice.tables import ENCODED
from learnlaws.support.wording import counted

SHOWN_FAILURES = 10
_SHADES = " .:-=+*#"


def text(report: Findings) -> str:
    lines = [f"{name:12} {fact}" for name, fact in settings(report).items()]
    for name, finding in report.problems.items():
        lines += ["", f"{name}: {heading(finding.testbed)}", *_section(report, finding)]
    if report.failures:
        lines += ["", *(f"FAILED {failure}" for failure in report.failures[:SHOWN_FAILURES])]
    if (more := len(report.failures) - SHOWN_FAILURES) > 0:
        lines.append(f"and {more:,} more")
    return "\n".join(line.rstrip() for line in [*lines, "", *conclusions(report)])


def settings(report: Findings) -> dict[str, str]:
    facts = {"strategy": report.strategy, "estimator": report.estimator, "guided by": report.model}
    for finding in report.problems.values():
        if isinstance(table := finding.testbed, HeldOut) and table.name == OWN_DATA:
            facts |= table.contents.facts() | {"trained": ENCODED if table.is_encoded else None}
    return {name: fact for name, fact in facts.items() if fact} | {
        "budget": f"{report.checkpoints[-1]:,} labels in batches of {report.batch_size:,}",
        "runs": f"{len(report.seeds):,} for each arm, on shared seeds",
        "augmented": f"p = {report.p}",
        "behind": f"over {report.margin:g} above random sampling, by a paired test at {LEVEL}",
        "stuck": f"behind, and most runs fall by under {LEAST_FALL:.0%} in the second half",
    }


def conclusions(report: Findings) -> Iterator[str]:
    for arm, verdict in ((ALONE, report.verdict), (AUGMENTED, report.augmented_verdict)):
        adverse = {each: report.problems_where(arm, each) for each in (STUCK, BEHIND)}
        found = [f"{each} on {', '.join(names)}" for each, names in adverse.items() if names]
        yield f"{arm}: {'; '.join(found) or verdict}"
    if report.failures:
        yield f"failed runs: {len(report.failures):,}, left out of the figures"
    if report.interrupted:
        yield "interrupted: the figures are those of the runs that had finished"


def heading(testbed: Testbed) -> str:
    risk = "" if testbed.bayes_risk is None else f", {float(testbed.bayes_risk):.3g}"
    return f"pool of {testbed.pool_size:,}; excess over {testbed.baseline}{risk}"


def curve_table(report: Findings, finding: Finding) -> Iterator[list[str]]:
    """A header, and then each arm's excess risk at each checkpoint."""
    arms = finding.arms.items()
    yield ["labels", *(f"{name} ({counted(len(arm.runs), 'run')})" for name, arm in arms)]
    curves = [arm.curve for _, arm in arms]
    for at, size in enumerate(report.checkpoints):
        yield [f"{size:,}", *(_interval(curve[at]) if curve else "" for curve in curves)]


def comparisons(finding: Finding) -> Iterator[tuple[str, str]]:
    for name, arm in finding.arms.items():
        if arm.comparison is not None:
            yield name, f"{arm.comparison.verdict}: {arm.comparison.reason}"


def _section(report: Findings, finding: Finding) -> Iterator[str]:
    for size, *cells in curve_table(report, finding):
        yield f"  {size:>6}  " + "".join(f"{cell:25}" for cell in cells)
    yield f"  where the queries went, along {finding.testbed.axis} from 0 to 1:"
    for name, arm in finding.arms.items():
        yield f"  {name:10} |{_shaded(arm.query_shares)}|"
    yield from (f"  {name:10} {comparison}" for name, comparison in comparisons(finding))


def _interval(estimate: Estimate) -> str:
    if estimate.low is None:
        return f"{estimate.mean:.3f}"
    return f"{estimate.mean:.3f} [{estimate.low:.3f}, {estimate.high:.3f}]"


def _shaded(shares: list[float]) -> str:
    """Blank for none, "=" for an even share, and a step for each doubling."""

    def depth(share: float) -> int:
        return int(np.clip(4 + round(np.log2(share * len(shares))), 1, len(_SHADES) - 1))

    return "".join(_SHADES[depth(share) if share else 0] for share in shares)
