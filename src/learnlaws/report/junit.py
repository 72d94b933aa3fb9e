"""Results as JUnit XML, for continuous integration."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

_NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class Case(NamedTuple):
    name: str
    status: Literal["passed", "failure", "skipped"]
    summary: str
    details: str


def junit(suites: Sequence[tuple[str, Sequence[Case]]]) -> str:
    root = Element("testsuites", _counts([case for _, cases in suites for case in cases]))
    for name, cases in suites:
        suite = SubElement(root, "testsuite", {"name": name, **_counts(cases)})
        for case in cases:
            element = SubElement(suite, "testcase", classname=name, name=case.name)
            if case.status == "passed":
                SubElement(element, "system-out").text = case.details
            else:
                SubElement(element, case.status, message=case.summary).text = case.details
    indent(root)
    # In ASCII it reads the same whatever the terminal's encoding.
    text = _NOT_IN_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return text.encode("ascii", "xmlcharrefreplace").decode("ascii")


def _counts(cases: Sequence[Case]) -> dict[str, str]:
    statuses = Counter(case.status for case in cases)
    counts = {"tests": len(cases), "failures": statuses["failure"], "skipped": statuses["skipped"]}
    return {name: str(count) for name, count in counts.items()}
