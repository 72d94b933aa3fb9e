"""The plain page of `stress` and `diagnose`."""

import pytest

from learnlaws.report import sheet
from tests.cli.browser import PHONE, chromium, needs_chromium


@pytest.mark.slow
@needs_chromium
def test_a_long_column_name_stays_on_a_phones_screen(tmp_path):
    path = tmp_path / "page.html"
    table = sheet.table([("numbers", "od280/od315_of_diluted_wines_in_the_second_year")])
    path.write_text(sheet.page("title", "heading", [table]), "utf-8")
    with chromium(tmp_path / "profile") as tab:
        tab.open(path, width=PHONE)
        assert tab.too_wide("html, table") == []
