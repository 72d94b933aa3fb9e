"""The pages and examples that the tests of the manual read."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
WRITTEN = [page for page in PAGES if not page.read_text("utf-8").startswith("Written by")]
"""The others are generated, and their examples run as the doctests that they come from."""
EXAMPLES = sorted(ROOT.glob("examples/*.py"))
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def blocks(page, *languages):
    fenced = FENCED.findall(page.read_text("utf-8"))
    return [(language, body) for language, body in fenced if language in languages]


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def by_name(paths):
    return {"argvalues": paths, "ids": [path.name for path in paths]}
