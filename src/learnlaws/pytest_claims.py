"""The part of the pytest plugin that makes a test of each claim that a collected file states."""

import sys
from typing import Any


def pytest_pycollect_makeitem(collector: Any, obj: object) -> Any:
    if "learnlaws.proofs.kernel" not in sys.modules:  # then nothing is a claim
        return None
    from learnlaws.proofs.claim_files import claims_held_by

    if not claims_held_by(obj):
        return None
    from learnlaws.report.claim_tests import collect

    return collect(collector, obj)
