"""`audit --format html`."""

import re
import sys
from dataclasses import replace
from itertools import combinations

import pytest

from learnlaws.cli.main import main
from learnlaws.proofs.auditing import audit
from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Verdict
from learnlaws.report import audit_json, audit_text, explanation
from learnlaws.report.counterexamples import equations, written
from learnlaws.report.sources import Sources
from learnlaws.report.webpage import figures, graph
from learnlaws.report.webpage.page import html
from learnlaws.report.webpage.pools import pool_figure, pool_steps
from learnlaws.support import extras
from tests.cli.browser import PHONE, chromium, needs_chromium
from tests.cli.helpers import HEADER, PAPER, Page, write_paper

ZEROS, LEMMA = "active/zeros-enclosed", "practical/lemma-1"
FIELDS = ("says", "reading", "missing", "value", "shown", "label", "cases", "error")


def markup(field):
    return "</pre></math>\"'><img src=x onerror=alert(1)><script>f()</script>{{7*7}}&lt;" + field


CLAIMS = f"""{HEADER}
def helper():
    return True  # {markup("helper")}

@claim("mine/η", {markup("says")!r}, reading={markup("reading")!r}, expected=Verdict.REFUTED,
       evidence=[Witness(text={markup("value")!r})])
def a(text):  # {markup("comment")}
    return given(**{{{markup("label")!r}: helper()}}).then(
        text == {markup("literal")!r}, **{{{markup("shown")!r}: 1}})

@claim("mine/b", "B.", missing={markup("missing")!r},
       evidence=[Enumeration(lambda _: [dict(n=1)], over={markup("cases")!r}, up_to=1)])
def b(n: Int):
    return given(**{{{markup("label")!r}: n == 1}}).then(n == 1)

@claim("mine/c", "{"long" * 50} x^({"y + " * 30}1)", evidence=[Witness(n=1)])
def c(n):
    raise ValueError({markup("error")!r})
"""


@pytest.fixture(scope="module")
def result():
    return audit(ZEROS, LEMMA, "active/prop-8.1/shorter-window", jobs=1)


@pytest.fixture(scope="module")
def ours(result, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "audit.html"
    path.write_text(html(result), "ascii")
    return path


@pytest.fixture(scope="module")
def users(tmp_path_factory):
    file = tmp_path_factory.mktemp("report") / "<img src=x>&amp;.py"
    file.write_text(CLAIMS, "utf-8")
    path = file.with_name("audit.html")
    assert main(["audit", "--file", str(file), "--format", "html", "--output", str(path)]) == 1
    return path


def test_every_link_stays_in_the_page_and_leads_somewhere(ours, users):
    for path in (ours, users):
        Page(path.read_text()).assert_links_are_sound()


def words(page, until="<main"):
    return " ".join(Page(page.partition("<body>")[2].partition(until)[0]).text.split())


def test_it_opens_with_what_is_false_and_its_repair(ours):
    findings = words(ours.read_text(), until='id=":figures"')
    assert re.search("an open point ✗ refuted Every point .* Repair ✓ proved", findings)
    assert "Do the conclusions survive? Lemma 1 yes: proved" in findings


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    manifest = PAPER["paper.toml"].replace("On powers", "On <b>powers")
    manifest += '[additions]\n"mine/square" = "A <b>square"'
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", list(sys.path))
        return audit(file=write_paper(tmp_path_factory.mktemp("hidden"), {"paper.toml": manifest}))


def test_a_users_paper_gets_the_same_first_screen(paper):
    page = html(paper)
    assert words(page).endswith(
        "On <b>powers example.org/powers What holds: 0 of the 1 result audited. "
        "False as printed: Theorem 2.1. "
        "Conclusions: the one audited survives, Theorem 2.1 only once repaired. "
        "Beyond the paper: 1 addition."
    )
    assert "https://example.org/powers" in Page(page).values("href")
    assert re.search("False at β = 1/2 ?where left = 1/4, right = 1/2", words(page, "<footer"))
    assert paper.papers[0].folder.name + "/results" not in page


@pytest.mark.parametrize(
    ("repair", "said"),
    [
        (Verdict.SUPPORTED, "Only tested: Theorem 2.1."),
        (Verdict.REFUTED, "Lost: Theorem 2.1."),
        (Verdict.OPEN, "Undecided: Theorem 2.1."),
    ],
)
def test_a_conclusion_is_said_to_survive_only_if_its_repair_is_derived(paper, repair, said):
    id = "mine/thm-2.1/repaired"
    judgements = {**paper.judgements, id: replace(paper.judgements[id], verdict=repair)}
    summary = words(html(replace(paper, judgements=judgements)))
    assert f"Conclusions: 0 of 1 shown to survive. {said}" in summary
    assert "FAILED" in summary


def test_part_of_a_paper_does_not_pass_for_the_whole(result, ours):
    assert re.search(
        r"Only part of the paper: this audit leaves out \d+ of", words(ours.read_text())
    )
    repair = f"{ZEROS}/repaired"
    summary = words(html(replace(result, selected=(repair,))))
    assert re.search("None of its own results .* Steps and repairs: .*, repaired ✓ proved", summary)
    assert "False as printed" not in summary


def test_no_two_values_of_a_counterexample_share_a_symbol(paper):
    witness = {"instance": {"eta": 1, "η": 2, "mu": 3}, "computed": {}}
    assert written(paper, "mine/thm-2.1", witness).at == ["eta = 1", "η = 2", "μ = 3"]


def test_an_addition_is_never_counted_as_the_authors(paper):
    text = " ".join(audit_text.text(paper).split())
    assert "example.org/powers 1 refuted Do the" in text
    assert "not the authors' mine/square proved" in text
    assert "not the authors'" in explanation.text(paper, "mine/square")
    marked = [each["id"] for each in audit_json.document(paper)["claims"] if each["addition"]]
    assert marked == ["mine/square"]


def test_explain_names_a_result_and_prints_its_terms_and_its_counterexample(paper):
    text = " ".join(explanation.text(paper, "mine/thm-2.1").split())
    assert text.startswith("mine/thm-2.1: refuted Theorem 2.1: On <b>powers, example.org/powers")
    assert "For all β: real If β ≥ 0 [positive] Then β^2 ≥ β False at β = 1/2" in text


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("[0.774653072167, 0.774653072168]", "x = 0.77465307216…"),
        ("[0.19999999, 0.20000001]", "x lies between 0.19999999 and 0.20000001"),
        ("[1.23456e-9, 1.23457e-9]", "x lies between 1.23456e-9 and 1.23457e-9"),
        ("33683/166620", "x = 33683/166620 ≈ 0.202155"),
        ({"values": {"(0, 1)": 5}, "elsewhere": 0}, "x(0, 1) = 5 and 0 elsewhere"),
    ],
)
def test_a_value_is_written_with_no_digit_that_is_in_doubt(value, text):
    assert equations({"x": value}) == [text]


def test_a_claim_comes_with_its_proof_its_helpers_and_the_specs_they_call(ours):
    text = Page(ours.read_text()).text
    for name in ("every_inner_zero_is_enclosed", "is_enclosed", "is_open", "is_unlabelled"):
        assert text.count(f"def {name}(") == 1
    assert "by.have_all(" in text


def test_markup_in_a_users_claim_makes_no_element(users):
    page = Page(users.read_text())
    tags = [tag for tag, _ in page.tags]
    assert (tags.count("img"), tags.count("script"), page.values("onerror")) == (0, 1, [])
    assert "FAILED: some claims are not as expected" in page.text


def test_markup_in_an_id_is_refused(tmp_path, capsys):
    (tmp_path / "claims.py").write_text(f"{HEADER}a = informal('a\"><b>', 'A.')")
    assert main(["audit", "--file", str(tmp_path / "claims.py"), "--format", "html"]) == 2
    assert "id must" in capsys.readouterr().err


@pytest.mark.parametrize(
    "instance",
    [{"m": 4, "trace": [[1, 1, 1], [1, 2, 0]]}, {"state": "?10?"}, {"state": [-1, 1, 0, -1]}],
)
def test_a_counterexample_is_drawn_step_by_step(instance):
    steps = pool_steps(catalogue()[ZEROS], {"instance": instance})
    assert steps == [((1, 1, 1), "?1??", ()), ((1, 2, 0), "?10?", (3,))]


CYCLE = [[0, 0, 1], [0, 15, 1], [0, 7, 0], [1, 2, 0], [0, 1, 1], [0, 3, 1], [0, 6, 1], [1, 4, 1]]


@pytest.mark.parametrize(
    ("values", "caption", "marked"),
    [
        ({"state": "01?", "rank": 0}, "The 0 at rank 0 is at the pool's end", [0]),
        ({"state": "0?0", "index": 1, "coverage": "9/10", "largest_gap": "1/5"}, "9/10", [2]),
        ({"state": "?000?", "k": 2, "sets": [[1, 2], [2, 3]]}, "2 sets of 2 vote 0", [2, 3]),
        ({"m": 16, "trace": CYCLE, "change": 0, "ideal_change": -1}, "0, where U′ allows −1", [4]),
        (
            {"m": 16, "trace": [*CYCLE, [1, 10, 0], [1, 13, 0]], "start": 2, "open_counts": []},
            "reaches 5 open points, though 4 of its labels were 1 by its second random step",
            [13],
        ),
    ],
)
def test_a_pool_figure_says_what_breaks_the_claim_and_marks_it(values, caption, marked):
    figure = pool_figure(catalogue()[ZEROS], {"instance": values, "computed": {}})
    assert (caption in figure.caption, figure.marked) == (True, marked)


def test_the_marked_cell_is_on_the_claims_own_card(ours):
    card = ours.read_text().partition(f'id="{ZEROS}"')[2].partition("<details")[0]
    assert [each for each in Page(card).values("class") if "breaks" in each] == ["label-0 breaks"]


def test_a_graph_has_the_edges_of_the_proofs(result):
    [drawn] = graph.step_by_step(result, [LEMMA]).values()
    for id, uses in drawn.uses.items():
        real = [each.claim.id for each in result.judgements[id].uses]
        assert list(uses) == [used for used in real if not used.startswith("lemmas/")]
    assert set(graph.overview(result, [LEMMA, "practical/statement-2"]).uses[LEMMA]) == {
        "practical/statement-2"
    }


def test_lines_run_down_and_right_and_cover_no_dot(result):
    for drawn in graph.step_by_step(result, list(result.judgements)).values():
        ends = {id: [drawn.dot(used) for used in uses] for id, uses in drawn.uses.items()}
        for id, (x, y) in zip(ends, map(drawn.dot, ends), strict=True):
            assert all(right > x and low > y for right, low in ends[id])
        for upper, lower in combinations(ends, 2):
            if drawn.lanes[upper] == drawn.lanes[lower]:
                assert all(low < drawn.dot(lower)[1] for _, low in ends[upper])


def test_a_missing_extra_names_the_install_command(monkeypatch, capsys):
    monkeypatch.setattr(extras, "is_installed", lambda _: False)
    assert main(["audit", "--format", "html"]) == 2
    assert "[report]" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("drawing", figures.DRAWINGS, ids=lambda drawing: drawing.draw.__name__)
def test_a_figure_is_the_same_every_time(drawing):
    assert drawing.svg() == drawing.svg()


@pytest.mark.slow
@needs_chromium
class TestInABrowser:
    @pytest.fixture(scope="class")
    @staticmethod
    def tab(tmp_path_factory):
        with chromium(tmp_path_factory.mktemp("profile")) as tab:
            yield tab

    @staticmethod
    def is_on_screen(tab, id):
        return tab.value(f"""(() => {{
            const target = document.getElementById("{id}");
            const top = target.getBoundingClientRect().top;
            const below = document.querySelector("nav").getBoundingClientRect().bottom;
            return target.checkVisibility() && below <= top && top < innerHeight;
        }})()""")

    def test_errors_requests_and_overflow_would_be_noticed(self, tab, tmp_path):
        page = "<meta name=viewport content='width=device-width'><img src=absent.png width=999>"
        (tmp_path / "bad.html").write_text(f"{page}<p style=width:999px>x<script>broken</script>")
        tab.open(tmp_path / "bad.html", width=PHONE)
        assert "broken is not defined" in str(tab.console())
        assert (tmp_path / "absent.png").as_uri() in tab.requests()
        assert tab.too_wide("html") == ["HTML"]

    def test_a_phone_shows_it_whole_with_no_error_and_no_request(self, tab, ours, users):
        for path in (ours, users):
            tab.open(path, width=PHONE)
            assert tab.too_wide("html") == []
            assert (tab.console(), tab.requests()) == ([], [path.as_uri()])

    def test_markup_in_every_field_appears_as_text(self, tab, users):
        tab.open(users)
        tab.unfold()
        assert "<img src=x>&amp;.py:" in tab.value("document.body.innerText")
        # The source repeats every field, so look for the others with it gone.
        code = tab.value(
            "[...document.querySelectorAll('pre')].map(e => (e.remove(), e.textContent))"
        )
        rest = tab.value("document.querySelector('main').textContent")
        assert markup("comment") in "".join(code)
        assert markup("helper") in "".join(code)
        assert repr(markup("literal")) in "".join(code)
        for field in FIELDS:
            assert markup(field) in rest, field

    @pytest.mark.parametrize(
        ("field", "value", "shown"),
        [
            ("verdict", "refuted", [ZEROS, "active/prop-8.1/shorter-window"]),
            ("text", " ASIDE zeros ", [f"{ZEROS}/repaired"]),
            ("show", "own", [ZEROS, "active/prop-8.1/shorter-window", LEMMA]),
        ],
    )
    def test_claims_are_filtered(self, tab, ours, result, field, value, shown):
        tab.open(ours)
        tab.fill_in(field, value)
        assert tab.value("claims.filter(each => each.checkVisibility()).map(e => e.id)") == shown
        assert tab.value("form.elements.count.value") == f"{len(shown)} of {len(result.judgements)}"

    @pytest.mark.parametrize("id", [LEMMA, f":graph/{LEMMA}", ":spec.active.pool.is_open"])
    def test_an_address_opens_at_its_target(self, tab, ours, id):
        tab.open(ours, f"#{id}", width=PHONE)
        assert self.is_on_screen(tab, id)

    def test_a_link_reaches_a_claim_that_is_filtered_out(self, tab, users):
        tab.open(users, "#100%")
        tab.fill_in("text", "no such words")
        assert tab.value("form.elements.count.value") == "No claim matches."
        tab.value("document.querySelector('a[href=\"#mine/η\"]').click()")
        assert self.is_on_screen(tab, "mine/η")
        assert tab.console() == []


def test_what_only_a_claims_own_steps_name_is_no_part_of_its_statement():
    claim = catalogue()["active/prop-5.4"]
    sources = Sources([claim])
    stated, proved = (
        {each.name for each in found(claim)} for found in (sources.in_statement, sources.in_proof)
    )
    assert "open_count" in stated
    assert "openness" in proved - stated
