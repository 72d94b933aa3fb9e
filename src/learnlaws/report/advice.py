"""Advice as JSON."""

from dataclasses import asdict
from typing import Any

from learnlaws.practice.advice.results import Advice


def document(advice: Advice) -> dict[str, Any]:
    return {
        "schema": "learnlaws.advise/1",
        "outcome": advice.outcome,
        "summary": advice.summary,
        "claims": [{"id": claim, "verdict": verdict} for claim, verdict in advice.claims.items()],
        "conditions": [
            {"condition": name, **asdict(answer)} for name, answer in advice.conditions.items()
        ],
        "notes": list(advice.notes),
        "budget_too_small": advice.budget_too_small,
        "facts": asdict(advice.facts),
    }
