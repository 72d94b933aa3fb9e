"""`--format junit`, for `audit` and `check`."""

from xml.etree import ElementTree

from learnlaws.oracle.engine.results import Outcome, Report, Result
from learnlaws.report import check
from tests.cli.helpers import HEADER, audit_file


def parsed(xml):
    """The root, once its counts are those of its cases, and no two cases share a name."""
    root = ElementTree.fromstring(xml.encode("ascii"))
    for group in (root, *root):
        counts = [int(group.get(name)) for name in ("tests", "failures", "errors")]
        assert counts == [
            len(group.findall(f".//{tag}")) for tag in ("testcase", "failure", "error")
        ]
    assert all(int(suite.get("skipped")) == len(suite.findall(".//skipped")) for suite in root)
    names = [(case.get("classname"), case.get("name")) for case in root.iter("testcase")]
    assert len(names) == len(set(names))
    return root


def test_an_audit_fails_the_unexpected_and_keeps_markup_as_text(tmp_path, capsys):
    source = HEADER + r"a, b = Claim('a', '<b>&]]>\x00\x1b\ud800'), informal('b', 'η')"
    status, out, _ = audit_file(tmp_path, capsys, source, "--format", "junit")
    root = parsed(out)
    assert (status, root.get("tests"), root.get("failures")) == (1, "2", "1")
    failure = root.find(".//testcase[@name='a']/failure")
    assert failure.get("message") == "it is open, but proved was expected"
    assert r"<b>&]]>\x00\x1b\ud800" in failure.text
    assert "η" in root.find(".//testcase[@name='b']/system-out").text


def report(subject="Mine()", **main):
    laws = [Result(law=each, outcome=each, summary="\x07", main=each in main) for each in Outcome]
    return Report(subject, "KNearest(1)", tuple(laws))


def statuses(suite):
    return {case.get("name"): case[0].tag for case in suite}


def test_only_a_broken_law_fails_a_check():
    [suite] = parsed(check.xml([report(passed=True)]))
    others = dict.fromkeys(["fragile", "inconclusive", "skipped", "xfail"], "skipped")
    assert statuses(suite) == {"passed": "system-out", "failed": "failure", **others}


def test_a_main_law_that_did_not_pass_fails_a_check():
    [suite] = parsed(check.xml([report(skipped=True)]))
    assert statuses(suite)["skipped"] == "failure"


def test_subjects_that_print_alike_stay_apart():
    root = parsed(check.xml([report('<A "\x01">'), report('<A "\x01">')]))
    assert [suite.get("name") for suite in root] == [r'<A "\x01">', r'<A "\x01"> (2)']
