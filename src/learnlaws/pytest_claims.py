"""The part of the pytest plugin that makes a test of each claim that a collected file states."""

import sys
from typing import Any


def pytest_pycollect_makeitem(collector: Any, obj: object) -> Any:
    claims = sys.modules.get("learnlaws.proofs.kernel.claims")  # without it, nothing is a claim
    if claims is None or type(obj) is not claims.Claim:
        return None
    from learnlaws.proofs.collection import collect

    return collect(collector, obj)
