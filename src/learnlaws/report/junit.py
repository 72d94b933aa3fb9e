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
    seconds: float = 0


def junit(title: str, suites: Sequence[tuple[str, Sequence[Case]]]) -> str:
    everything = [case for _, cases in suites for case in cases]
    root = Element("testsuites", {"name": title, **_counts(everything)})
    seen: Counter[str] = Counter()
    for name, cases in suites:
        seen[name] += 1  # of two tests with one class and name, a reader may keep only one
        unique = name if seen[name] == 1 else f"{name} ({seen[name]})"
        skipped = str(sum(case.status == "skipped" for case in cases))
        suite = SubElement(root, "testsuite", {"name": unique, **_counts(cases)}, skipped=skipped)
        for case in cases:
            element = SubElement(suite, "testcase", classname=unique, name=case.name)
            element.set("time", f"{case.seconds:.3f}")
            if case.status == "passed":
                SubElement(element, "system-out").text = case.details
            else:
                SubElement(element, case.status, message=case.summary).text = case.details
    indent(root)
    text = _NOT_IN_XML.sub(lambda bad: ascii(bad[0])[1:-1], tostring(root, encoding="unicode"))
    # In ASCII it reads the same whatever the terminal's encoding.
    body = text.encode("ascii", "xmlcharrefreplace").decode("ascii")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}'


def _counts(cases: Sequence[Case]) -> dict[str, str]:
    failures = sum(case.status == "failure" for case in cases)
    time = f"{sum(case.seconds for case in cases):.3f}"
    return {"tests": str(len(cases)), "failures": str(failures), "errors": "0", "time": time}
