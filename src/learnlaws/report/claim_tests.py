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

_HELD = pytest.StashKey[list[Claim]]()


class ClaimTest(pytest.Item):
    def __init__(self, *, claim: Claim, module: pytest.Module, **options: Any) -> None:
        super().__init__(**options)
        self._claim, self._module = claim, module

    def runtest(self) -> None:
        """A claim that it rests on or cites fails it too, unless that has a test of its own."""
        held = self._module.stash[_HELD]
        audit = audit_claims([self._claim], by_id(held))
        tested = {claim.id for claim in held if _is_stated_in(self._module, claim)}
        others = (id for id in audit.judgements if id not in tested)
        problems = audit.problems(self.name)
        problems += [f"{id}: {why}" for id in others for why in audit.problems(id)]
        if problems:
            pytest.fail(f"{problems[0]}\n\n{explanation.text(audit, self.name)}", pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        is_a_slip = isinstance(excinfo.value, InputError)
        return str(excinfo.value) if is_a_slip else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._claim.location[1] - 1, self.name


def collect(module: pytest.Module) -> list[pytest.Item]:
    """One test for each claim that the module's own file states, and none for one it imports."""
    if not getattr(module.obj, "__test__", True):
        return []
    held = module.stash[_HELD] = list(dict.fromkeys(claims_held_by(vars(module.obj))))
    return [
        ClaimTest.from_parent(module, name=claim.id, claim=claim, module=module)
        for claim in held
        if _is_stated_in(module, claim)
    ]


def _is_stated_in(module: pytest.Module, claim: Claim) -> bool:
    return Path(claim.location[0]).resolve() == module.path.resolve()
