"""What `advise` says."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass

from learnlaws.practice.advice.budget import BudgetFacts
from learnlaws.spec.schedules import Answer

_MEANINGS = {
    "proved": "machine-checked at every size",
    "reduced": "machine-checked from named textbook results",
    "checked": "holds up to a stated size",
    "supported": "tested, and not proved",
    "refuted": "false as printed",
    "open": "the audit could not decide it",
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Advice:
    """The `outcome`: "applies", "counterexample", "condition fails", "undecided" or "silent".

    `claims` maps the results concerned, the deciding one first, to their audited verdicts.
    The outcome is of theorems alone: where there are only simulations, it is "silent", and the
    `summary` gives their figures. `budget_too_small` is true if the budget is far too small for
    a positive theorem to mean anything.
    """

    outcome: str
    summary: str
    claims: Mapping[str, str]
    conditions: Mapping[str, Answer]
    notes: tuple[str, ...]
    facts: BudgetFacts
    budget_too_small: bool

    def __repr__(self) -> str:
        return f"<Advice {self.outcome}: {self.summary}>"

    def __str__(self) -> str:
        claims = (
            f"  {claim}: {verdict}" + (f" ({_MEANINGS[verdict]})" if verdict in _MEANINGS else "")
            for claim, verdict in self.claims.items()
        )
        conditions = (f"  {name}: {answer}" for name, answer in self.conditions.items())
        blocks = [
            [f"{self.outcome.capitalize()}. {self.summary}"],
            ["Results, with their audited verdicts:", *claims] if self.claims else [],
            ["Conditions:", *conditions] if self.conditions else [],
            *([note] for note in self.notes),
            [str(self.facts)],
        ]
        return "\n\n".join("\n".join(map(_wrapped, block)) for block in blocks if block)


def _wrapped(line: str) -> str:
    indent = "    " if line.startswith(" ") else ""
    return textwrap.fill(line, 96, subsequent_indent=indent, break_on_hyphens=False)
