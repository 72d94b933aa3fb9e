"""What a reader of the papers does with the page, in Chromium."""

import json

import pytest

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Judgement
from learnlaws.proofs.kernel.judging import outcome_of
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.proofs.papers import our_papers
from learnlaws.report.webpage import figures
from learnlaws.report.webpage.page import html
from tests.cli.browser import DESKTOP, PHONE, chromium, needs_chromium

pytestmark = [pytest.mark.slow, needs_chromium]

SMALL_SCREEN = 667
LINE = "active/cor-8.4/line-1"


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """The papers' own items and the steps of two, with the ledger's verdicts and real witnesses."""
    claims, verdicts = catalogue(), expected_verdicts()
    pending = [id for paper in our_papers() for id in (*paper.names, *paper.additions)]
    judgements = {}
    for id in pending:
        if id not in judgements:
            claim = claims[id]
            stored = [each for each in claim.evidence if each.method == "witness" and "/cor-" in id]
            evidence = tuple(outcome_of(each, claim) for each in stored)
            judgements[id] = Judgement(claim, verdicts[id], evidence)
            pending += [*claim.repairs, *claim.shown_by, *(part.id for part in claim.parts)]
    path = tmp_path_factory.mktemp("report") / "audit.html"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(figures, "DRAWINGS", ())
        path.write_text(html(Audit(tuple(judgements), judgements, verdicts)), "ascii")
    return path


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("profile")) as tab:
        yield tab
        assert tab.console() == []


def card(id):
    return f"article[id='{id}']"


def element(selector):
    return f"document.querySelector({json.dumps(selector)})"


def text(tab, selector):
    return " ".join(tab.value(f"{element(selector)}.innerText").split())


def top(tab, selector):
    return tab.value(f"{element(selector)}.getBoundingClientRect().top")


def shown(tab):
    return tab.value("claims.filter(each => each.checkVisibility()).map(each => each.id)")


def state(tab):
    filters = "[...new FormData(form).values()]"
    return tab.value(f"[location.href, Math.round(scrollY), {filters}]"), shown(tab)


def follow(tab, selector):
    """Scroll to a link and click it. Gives the state that was left."""
    tab.value(f"{element(selector)}.scrollIntoView({{block: 'center'}})")
    before = state(tab)
    tab.value(f"{element(selector)}.click()")
    return before


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_first_screen_has_both_papers_and_what_became_of_them(tab, page, width):
    tab.open(page, width=width)
    assert tab.value(f"{element('header')}.getBoundingClientRect().bottom") <= SMALL_SCREEN
    links = tab.value("[...document.querySelectorAll('header h2 a')].map(a => [a.text, a.href])")
    assert links == [[paper.title, paper.link] for paper in our_papers()]
    summary = text(tab, "header")
    assert [summary.count(each) for each in ("What holds:", "False as printed:")] == [2, 2]
    assert "Corollary 5.7;" in summary
    assert "survive, Theorem 6.1 only once repaired." in summary
    assert "expected" not in summary
    assert "none differs" in text(tab, "footer")
    assert tab.too_wide("html") == []


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_a_reload_and_a_shared_link_keep_the_filter_and_the_claim(tab, page, width):
    tab.open(page, width=width)
    tab.fill_in("verdict", "refuted")
    follow(tab, f"{card('active/cor-8.4')} h4 a")
    here = state(tab)
    assert here[0][0].endswith("?verdict=refuted#active/cor-8.4")
    assert 0 < top(tab, card("active/cor-8.4")) < 100
    assert {expected_verdicts()[id].value for id in here[1]} == {"refuted"}
    tab.reload()
    assert state(tab) == here
    tab.open(page, here[0][0].removeprefix(page.as_uri()), width=width)
    assert state(tab) == here


def test_a_reload_keeps_the_place_and_what_was_unfolded(tab, page):
    tab.open(page, f"?text=corollary#{LINE}")
    tab.value(f"{element(card(LINE) + ' summary')}.click(); scrollBy(0, 400)")
    tab.value("""new Promise(function wait(done) {
        history.state?.top === scrollY ? done() : setTimeout(wait, 50, done)
    })""")
    here = state(tab)
    tab.reload()
    assert state(tab) == here
    assert tab.value(f"{element(card(LINE) + ' details')}.open")


def test_back_and_forward_return_to_the_place_and_the_filter(tab, page):
    tab.open(page, "?verdict=refuted#:claims")
    before = follow(tab, f"{card('active/cor-8.4')} a[href='#active/cor-8.4/repaired']")
    after = state(tab)
    assert set(after[1]) - set(before[1]) == {"active/cor-8.4/repaired"}
    assert 0 < top(tab, card("active/cor-8.4/repaired")) < 100
    tab.go(-1)
    assert state(tab) == before
    tab.go(1)
    assert state(tab) == after


def test_the_tally_lists_its_claims_and_back_returns_to_it(tab, page):
    tab.open(page)
    before = follow(tab, ".tally a.refuted")
    assert text(tab, ".tally a.refuted") == f"✗ {len(shown(tab))} refuted"
    assert 0 < top(tab, "form") < 200
    tab.go(-1)
    assert state(tab) == before


@pytest.mark.parametrize(
    ("typed", "found", "absent"),
    [
        ("Corollary 5.7", "active/cor-5.7", "active/cor-8.4"),
        ("corollary 5.7 line 4", "active/cor-5.7/line-4", "active/cor-5.7"),
        ("Cor. 5.7", "active/cor-5.7", "active/cor-8.4"),
        ("Theorem 1", "practical/thm-1", "active/thm-5.11"),
        ("misprint", "active/thm-5.11", "practical/erm"),
        ("Sapir", "practical/erm", "active/thm-5.11"),
    ],
)
def test_a_search_finds_and_can_be_cleared(tab, page, typed, found, absent):
    tab.open(page)
    everything = shown(tab)
    tab.fill_in("text", typed)
    assert (found in shown(tab), absent in shown(tab)) == (True, False)
    tab.value("form.elements.clear.click()")
    assert (shown(tab), tab.value("location.search")) == (everything, "")


def test_an_address_with_nonsense_in_it_shows_everything(tab, page):
    tab.open(page, "?verdict=%3Cb%3E&paper=absent&other=1#100%")
    assert len(shown(tab)) == tab.value("claims.length")


def test_a_refuted_result_has_its_counterexample_and_its_repair_links_back(tab, page):
    tab.open(page, "#active/cor-5.7")
    found = text(tab, f"{card('active/cor-5.7')} .counterexample")
    assert "η = 1/3, pi = 1/i, a = 2, b = 2, i0 = 91" in found
    assert "left side = 0.0016296897674…" in found
    assert "[" not in found
    assert "start =" not in found
    follow(tab, f"{card('active/cor-5.7')} a[href='#active/cor-5.7/repaired']")
    follow(tab, ".target a[href='#active/cor-5.7']")
    assert text(tab, ".target h4") == "Corollary 5.7 ✗ refuted"


def test_a_theorem_shows_its_hypotheses_and_no_python(tab, page):
    tab.open(page, "#active/thm-5.11")
    statement = tab.value(f"{element('.target .formal')}.textContent")
    assert "p(n)→0asn→∞" in "".join(statement.split())
    assert "standing" not in statement
    assert "Measure" not in statement
