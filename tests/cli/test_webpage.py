"""`audit --format html`."""

import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

from learnlaws.cli.main import main
from learnlaws.report.webpage import figures
from learnlaws.support import extras

MARKUP = "<img src=x><script>console.log(1)</script>{{7*7}}"
CLAIMS = f"""
from learnlaws.proofs.kernel import *

@claim("mine/a", {MARKUP!r}, reading="x^({MARKUP})",
       evidence=[Witness(text={MARKUP!r})], expected=Verdict.REFUTED)
def _(text):
    return given().then(False)  # </pre>{MARKUP}
"""


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


def written(path, *arguments):
    assert main(["audit", *arguments, "--format", "html", "--output", str(path)]) == 0
    return path.read_text("utf-8")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "audit.html"
    return written(path, "zeros-enclosed", "statement-1", "lemma-1")


def test_every_link_stays_in_the_page_and_leads_somewhere(report):
    page = Page(report)
    links = [link for link in page.values("href") + page.values("src") if link[:5] != "data:"]
    assert "#active/zeros-enclosed/repaired" in links
    assert set(links) <= {f"#{id}" for id in page.values("id")}


def test_a_claim_comes_with_its_proof_and_its_specs(report):
    text = Page(report).text
    assert "def every_inner_zero_is_enclosed(" in text
    assert "def is_open(" in text


def test_markup_in_a_users_claim_appears_as_text(tmp_path):
    (tmp_path / "claims.py").write_text(CLAIMS, "utf-8")
    page = Page(written(tmp_path / "audit.html", "--file", str(tmp_path / "claims.py")))
    tags = [tag for tag, _ in page.tags]
    assert (tags.count("img"), tags.count("script")) == (0, 1)
    assert f"text = {MARKUP}" in page.text


def test_a_trace_is_drawn_step_by_step():
    steps = figures.pool_steps({"m": 4, "k": 1, "trace": [[1, 2, 0], [0, 1, 1]]})
    assert [step[:2] for step in steps] == [("??0?", (1, 3)), ("?10?", (3,))]


def test_a_missing_extra_names_the_install_command(monkeypatch, capsys):
    monkeypatch.setattr(extras, "is_installed", lambda _: False)
    assert main(["audit", "--format", "html"]) == 2
    assert "pip install '.[report]'" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("drawing", figures.DRAWINGS, ids=lambda drawing: drawing.draw.__name__)
def test_a_figure_is_the_same_every_time(drawing):
    assert drawing.svg() == drawing.svg()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
@pytest.mark.parametrize(
    ("action", "shown"),
    [
        ("form.elements.verdict.value = 'refuted'; filter()", 1),
        ("form.elements.text.value = ' ZEROS'; filter()", 2),
        ("form.elements.steps.checked = false; filter()", 3),
        (
            "form.elements.text.value = 'none'; filter(); document.querySelector('dd a').click()",
            None,
        ),
    ],
)
def test_a_browser_filters_it_with_nothing_on_the_console(report, tmp_path, action, shown):
    """The page's content policy forbids every request, and a breach would reach the console."""
    (tmp_path / "audit.html").write_text(report.replace("</body>", f"<script>{action}</script>"))
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync enable-logging=stderr dump-dom"
    flags += " no-sandbox" if os.geteuid() == 0 else ""
    command = ["chromium", f"--user-data-dir={tmp_path}", *(f"--{flag}" for flag in flags.split())]
    done = subprocess.run(
        [*command, (tmp_path / "audit.html").as_uri()], capture_output=True, text=True, timeout=120
    )
    articles = [attributes for tag, attributes in Page(done.stdout).tags if tag == "article"]
    assert len(articles) > 3
    assert sum("hidden" not in article for article in articles) == (shown or len(articles))
    assert not re.findall(".*CONSOLE.*", done.stderr)
