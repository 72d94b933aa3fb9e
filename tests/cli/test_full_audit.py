"""The reports of the whole audit."""

import pytest

from learnlaws.proofs.auditing import audit
from learnlaws.report import audit_json
from learnlaws.report.export import export
from learnlaws.report.webpage import figures
from learnlaws.report.webpage.page import html
from tests.cli.browser import PHONE, chromium, needs_chromium
from tests.cli.helpers import Page, replayed, validate

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def result():
    return audit()


def test_the_json_meets_its_schema(result):
    validate(audit_json.document(result))


def test_z3_accepts_every_exported_obligation_and_cvc5_rejects_none(result, tmp_path):
    export(result, tmp_path)
    answers = replayed(tmp_path)
    evidence = [each for judgement in result.judgements.values() for each in judgement.evidence]
    assert len(answers) == sum(len(each.scripts) for each in evidence)
    assert set(answers) <= {"unsat unsat unsat", "unsat unsat unknown"}


@needs_chromium
def test_the_page_works_offline_on_a_phone(result, tmp_path):
    path = tmp_path / "audit.html"
    path.write_text(html(result), "ascii")
    Page(path.read_text()).assert_links_are_sound()
    with chromium(tmp_path / "profile") as tab:
        tab.open(path, width=PHONE)
        assert tab.too_wide("html, article, .finding") == []
        assert tab.value("[...document.images].filter(e => e.naturalWidth).length") == len(
            figures.DRAWINGS
        )
        assert (tab.console(), tab.requests()) == ([], [path.as_uri()])
