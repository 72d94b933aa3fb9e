"""An audit as JUnit XML: a claim passes if its verdict is the expected one."""

from learnlaws.proofs.auditing import Audit
from learnlaws.report import explanation
from learnlaws.report.audit_text import topic_of
from learnlaws.report.junit import Case, junit


def xml(audit: Audit) -> str:
    suites: dict[str, list[Case]] = {}
    for id in audit.judgements:
        problems = "; ".join(audit.problems(id))
        details = explanation.text(audit, id, formally=bool(problems))
        case = Case(id, "failure" if problems else "passed", problems, details)
        suites.setdefault(topic_of(id), []).append(case)
    return junit("learnlaws audit", list(suites.items()))
