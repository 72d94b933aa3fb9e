"""`check --format html`."""

import pickle
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from learnlaws.cli.main import main
from learnlaws.oracle.engine.results import Outcome, Report, Result
from learnlaws.oracle.engine.running import Options
from learnlaws.report.webpage.check_page import html
from learnlaws.report.webpage.paths import without_paths
from tests.cli.browser import PHONE, chromium, needs_chromium
from tests.cli.helpers import Page

MODELS = Path(__file__).parents[2] / "examples/my_models.py"
TEXTS = ("summary", "statement", "observed", "allowed", "hint", "snippet")


def reports(text):
    """Two subjects with different laws. Each field that a user can fill is `text(field)`."""
    fields = {field: text(field) for field in TEXTS}
    fault = Result(law="order", outcome=Outcome.FAILED, case={}, **fields)
    fault = replace(fault, others=(replace(fault, snippet=text("other")),))
    passed = Result(law="answers", outcome=Outcome.PASSED, summary="3 cases", main=True)
    return [
        Report(text("subject"), text("contract"), (passed, fault), scope=text("scope")),
        Report("Good()", "KNearest()", (passed,)),
    ]


def test_the_table_has_a_cell_for_each_subject_and_law_and_leads_to_the_snippet():
    page = Page(html(reports(str), Options(), unfinished=1))
    page.assert_links_are_sound()
    cells = [(a["aria-label"], a["href"]) for _, a in page.tags if "aria-label" in a]
    assert cells == [
        ("order: failed", "#failure/1/order"),
        ("answers: passed", "#subject/1/answers"),
        ("answers: passed", "#subject/2/answers"),
    ]
    assert [tag for tag, _ in page.tags].count("td") == 4
    assert "1 of 2 subjects ok." in page.text
    assert "Interrupted, with 1 subject left unchecked." in page.text


def test_markup_in_every_field_appears_as_text():
    def markup(field):
        return f"</pre>\"'><img src=x onerror=f()><script>f()</script>{{{{7*7}}}}{field}"

    page = Page(html(reports(markup), Options()))
    assert not {"img", "script"} & {tag for tag, _ in page.tags}
    for field in (*TEXTS, "other", "subject", "contract", "scope"):
        assert markup(field) in page.text


def test_no_field_leaks_a_path(tmp_path):
    (file := tmp_path / "secret folder" / "knn.js").parent.mkdir()
    file.touch()
    text = Page(html(reports(lambda field: f"{field}(['{file}'])"), Options())).text
    assert "secret" not in text
    assert "subject(['knn.js'])" in text


@pytest.mark.parametrize(
    ("text", "published"),
    [
        ('File "{here}/lib/a.py", line 3', 'File "lib/a.py", line 3'),
        ("{here}/lib/a.py:3: in {home}/b.py.", "lib/a.py:3: in b.py."),
        ("in {home}, or in {here}", "in ~, or in ."),
        ("file://{home}/b.py and PATH=x:{home}/gone/c", "b.py and PATH=x:c"),
        ("no {home}/../a user/gone.csv, nor {here}/gone/d.", "no gone.csv, nor gone/d."),
        ("cov(x) /var(x) is 1 /tmp", "cov(x) /var(x) is 1 /tmp"),
        ("1 /2, a/tmp/b and https://example.org/tmp", "1 /2, a/tmp/b and https://example.org/tmp"),
    ],
)
def test_a_path_is_shortened(tmp_path, monkeypatch, text, published):
    home, here = tmp_path / "a user", tmp_path / "a user" / "my work"
    (here / "lib").mkdir(parents=True)
    for file in (here / "lib/a.py", home / "b.py"):
        file.touch()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(here)
    assert without_paths(text.format(home=home, here=here)) == published


def test_only_a_pickle_that_holds_a_path_is_left_out(tmp_path):
    harmless, telling = (f"m = pickle.loads({pickle.dumps(each)!r})" for each in ("a/b", tmp_path))
    with_text = f"m = pickle.loads({pickle.dumps(str(tmp_path))!r})"
    assert without_paths(harmless) == harmless
    assert without_paths(telling) == without_paths(with_text) == "m = pickle.loads(...)"


@pytest.mark.slow
@needs_chromium
def test_a_real_failure_is_published_with_a_snippet_that_shows_it(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    path = tmp_path / "check.html"
    arguments = [f"{MODELS}:careless", "--effort", "0.1", "--format", "html", "--output", str(path)]
    assert [main(["check", *arguments]) for _ in range(2)] == [1, 1]  # it may replace its own page
    with chromium(tmp_path / "profile") as tab:
        tab.open(path, width=PHONE)
        assert tab.too_wide("html") == []
        assert (tab.console(), tab.requests()) == ([], [path.as_uri()])
        tab.value("document.querySelector('td .failed').click()")
        snippet = tab.value("document.querySelector(':target pre').textContent")
    with pytest.raises(AssertionError):
        exec(snippet, {})
