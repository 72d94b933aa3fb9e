"""One test for each claim, named by its id."""

from functools import cache

import pytest

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.catalogue import catalogue
from learnlaws.proofs.kernel import Verdict
from learnlaws.proofs.kernel.judging import judge_all
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.proofs.tactics.automatic import examine

examine_once = cache(examine)


@pytest.mark.parametrize("id", catalogue())
def test_claim(id):
    claim = catalogue()[id]
    cited = [catalogue()[other] for other in claim.shown_by]
    judged = judge_all([claim, *cited], lambda claims: list(map(examine_once, claims)))
    audit = Audit((id,), {each.id: judged[each] for each in judged}, expected_verdicts())
    assert audit.problems(id) == [], judged[claim].missing
    proofs = [each for each in judged[claim].evidence if "example" in each.facts]
    assert all("twin" in each.facts for each in proofs), "each of our proofs has a false twin"
    if judged[claim].verdict is Verdict.PROVED:
        assert judged[claim].trusts == ()
