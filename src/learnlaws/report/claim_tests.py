"""A claim as a pytest test, which passes if the claim gets the verdict that it expects."""

from pathlib import Path
from typing import Any

import pytest

from learnlaws.proofs.auditing import audit_claims
from learnlaws.proofs.catalogue import by_id
from learnlaws.proofs.claim_files import claims_held_by
from learnlaws.proofs.kernel import Claim
from learnlaws.report import explanation
from learnlaws.spec.arguments import InputError

_COLLECTED = pytest.StashKey[set[Claim]]()


class ClaimTest(pytest.Item):
    def __init__(self, *, claim: Claim, module: pytest.Module, **options: Any) -> None:
        super().__init__(**options)
        self._claim, self._module = claim, module

    def runtest(self) -> None:
        named = [
            each for value in vars(self._module.obj).values() for each in claims_held_by(value)
        ]
        audit = audit_claims([self._claim], by_id(named))
        if problems := audit.problems(self.name):
            pytest.fail(f"{problems[0]}\n\n{explanation.text(audit, self.name)}", pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        is_a_slip = isinstance(excinfo.value, InputError)
        return str(excinfo.value) if is_a_slip else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._claim.location[1] - 1, self.name


def collect(module: pytest.Collector, value: object) -> list[pytest.Item]:
    """One test for each claim that the module's own file states, and none for one it imports."""
    if not isinstance(module, pytest.Module):
        return []
    collected, tests = module.stash.setdefault(_COLLECTED, set()), list[pytest.Item]()
    for claim in claims_held_by(value):
        if claim not in collected and Path(claim.location[0]).resolve() == module.path.resolve():
            collected.add(claim)
            tests.append(ClaimTest.from_parent(module, name=claim.id, claim=claim, module=module))
    return tests
