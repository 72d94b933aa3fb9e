"""The verdicts that the audit is expected to compute. Any other is a failure."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from learnlaws.proofs.kernel.verdicts import Verdict


@cache
def expected_verdicts() -> Mapping[str, Verdict]:
    entries = json.loads(files("learnlaws.proofs").joinpath("ledger.json").read_text("utf-8"))
    return {id: Verdict(verdict) for id, verdict in entries.items()}
