"""A claim as a pytest test, which passes if the claim gets the verdict that it expects."""

from pathlib import Path
from typing import Any

import pytest

from learnlaws.proofs.auditing import audit_claims
from learnlaws.proofs.catalogue import claims_in
from learnlaws.proofs.kernel import Claim


class ClaimItem(pytest.Item):
    def __init__(self, *, claim: Claim, **options: Any) -> None:
        super().__init__(**options)
        self._claim = claim

    def runtest(self) -> None:
        module = self.getparent(pytest.Module)
        assert module is not None
        audit = audit_claims([self._claim], claims_in([vars(module.obj)]))
        if problems := audit.problems(self.name):
            missing = audit.judgements[self.name].missing
            pytest.fail("\n".join(dict.fromkeys([*problems, *missing])), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._claim.location[1] - 1, self.name


def collect(collector: pytest.Collector, claim: Any) -> list[pytest.Item]:
    """A test for a claim that the collector's own file states, and none for one that it imports."""
    stated_here = Path(claim.location[0]).resolve() == collector.path.resolve()
    if not (stated_here and isinstance(collector, pytest.Module)):
        return []
    return [ClaimItem.from_parent(collector, name=claim.id, claim=claim)]
