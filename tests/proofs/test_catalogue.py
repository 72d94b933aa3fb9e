"""What must hold of the claims as a whole."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from learnlaws import proofs
from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import MonteCarlo, Verdict
from learnlaws.proofs.kernel.evidence.monte_carlo import MOST_TESTS
from learnlaws.proofs.ledger import expected_verdicts

ITEMS = {
    "active": """alg-1 alg-2 alg-3 reg-1 reg-2 cond-1 cond-2 property-1 def-5.1 def-5.2 def-5.3
        def-5.4 def-8.1 def-8.2 prop-4.1 prop-4.1/kernels thm-4.2 histogram-iff prop-5.1 prop-5.2
        cor-5.3 zeros-enclosed prop-5.4 prop-5.5 prop-5.6 cor-5.7 cor-5.7/closed-bound lemma-5.8
        prop-5.9 cor-5.10 thm-5.11 thm-5.12 thm-6.1 prop-8.1 prop-8.2 prop-8.3 cor-8.4 lemma-8.5
        example-9.1 remark-regression remark-kernels remark-schedule closed-gap-predicts-1
        risk-identity remark-unbounded-kernels interior-total histogram-iff/kolchin
        lemma-8.5/cubic-rate thm-5.12/late-budgets
        remark-unbounded-domain remark-synthesis remark-nearest-rate""",
    "practical": """def-1 def-2 def-3 assumptions section-10 any-learner erm smoothing knn tree svr
        naive-bayes statement-1 statement-2 lemma-1 distance thm-1 small-errors
        separable regulariser section-2.3 def-2/other-side""",
}


@pytest.mark.parametrize("paper", ITEMS)
def test_every_item_of_the_paper_has_a_claim(paper):
    assert {f"{paper}/{item}" for item in ITEMS[paper].split()} - set(catalogue()) == set()


def test_the_ledger_lists_exactly_the_claims():
    assert set(expected_verdicts()) == set(catalogue())


def test_every_citation_is_of_a_claim():
    cited = {id for claim in catalogue().values() for id in (*claim.repairs, *claim.shown_by)}
    assert cited - set(catalogue()) == set()


def test_whatever_a_paper_gets_wrong_has_a_repair_that_holds():
    verdicts = expected_verdicts()
    unrepaired = [
        id
        for id, claim in catalogue().items()
        if claim.finding == "false"
        and verdicts[id] is Verdict.REFUTED
        and not (claim.repairs and all(verdicts[each].in_favour for each in claim.repairs))
    ]
    assert unrepaired == []


def test_textbook_results_live_in_one_place():
    for id, claim in catalogue().items():
        assert (claim.kind == "textbook") == id.startswith("textbook/"), id
        assert claim.kind != "textbook" or "textbook" in claim.location[0], id


def test_the_simulations_stay_within_the_budget_of_false_alarms():
    evidence = [each for claim in catalogue().values() for each in claim.evidence]
    assert 0 < sum(isinstance(each, MonteCarlo) for each in evidence) <= MOST_TESTS


def test_no_two_packages_of_claims_import_each_other():
    root, needs = Path(proofs.__file__).parent, {}
    for file in root.glob("*/**/*.py"):
        for name in re.findall(r"^from learnlaws\.proofs\.(\S+)", file.read_text("utf-8"), re.M):
            used = root.joinpath(*name.split("."))
            folder = used if used.is_dir() else used.parent
            if not file.is_relative_to(folder) and not folder.is_relative_to(file.parent):
                needs.setdefault(file.parent, set()).add(folder)
    assert root / "active/attack/one_neighbour" in set(TopologicalSorter(needs).static_order())
