"""What an audit found of each paper, sorted for the page's summary."""

import re
from dataclasses import dataclass
from functools import cached_property

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.kernel import Verdict
from learnlaws.proofs.papers import Paper
from learnlaws.report.audit_text import by_topic, is_false_as_printed, main_claims

DERIVED = (Verdict.PROVED, Verdict.REDUCED)
_NUMBERED = re.compile(r"\w+ \d+\b(?! )")


@dataclass(frozen=True)
class Findings:
    """Of one paper, or of the claims whose ids start alike. `ids` are all, and `main` no steps."""

    audit: Audit
    key: str
    paper: Paper | None
    ids: list[str]
    main: list[str]

    @property
    def title(self) -> str:
        return self.paper.title if self.paper else self.key

    @cached_property
    def additions(self) -> list[str]:
        """What its authors do not claim, such as a boundary case of a hedged remark."""

        def is_added(id: str) -> bool:
            judgement = self.audit.judgements[id]
            is_boundary = judgement.verdict is Verdict.REFUTED and not is_false_as_printed(
                judgement
            )
            return is_boundary or self.audit.is_addition(id)

        return list(filter(is_added, self.main))

    @cached_property
    def left_out(self) -> list[str]:
        """The items that the paper names, and that were not selected."""
        named = self.paper.names if self.paper else ()
        return [id for id in named if id not in self.audit.selected]

    @cached_property
    def loose(self) -> list[str]:
        """Steps and repairs that were selected without their result, and must not pass for it."""

        def is_loose(id: str) -> bool:
            judgement = self.audit.judgements[id]
            is_a_step = self.paper is not None and id not in self.paper.names
            stands_alone = judgement.claim.headline or judgement.verdict is Verdict.REFUTED
            is_under = any(id.startswith(f"{result}/") for result in self.left_out)
            return is_a_step and is_under and not stands_alone

        return [id for id in self.main if id not in self.additions and is_loose(id)]

    @cached_property
    def own(self) -> list[str]:
        return [id for id in self.main if id not in self.additions and id not in self.loose]

    @cached_property
    def results(self) -> list[str]:
        """Its own items, but for definitions and informal passages."""
        kinds = ("result", "textbook")
        return [id for id in self.own if self.audit.judgements[id].claim.kind in kinds]

    def having(self, *verdicts: str) -> list[str]:
        return [id for id in self.results if self.audit.judgements[id].verdict.value in verdicts]

    @property
    def false(self) -> list[str]:
        """Its refuted results, the numbered ones first."""
        return sorted(
            self.having("refuted"), key=lambda id: not _NUMBERED.match(self.audit.name(id))
        )

    @property
    def slips(self) -> list[str]:
        """Its items that have a misprint or a gap, and are not refuted."""
        flawed = (id for id in self.own if self.audit.judgements[id].claim.finding != "none")
        return [id for id in flawed if self.audit.judgements[id].verdict is not Verdict.REFUTED]

    @cached_property
    def conclusions(self) -> dict[str, str]:
        """The fate of each: it "stands", or is "repaired", "tested", "open" or "lost"."""
        return {
            id: self._fate(id) for id in self.results if self.audit.judgements[id].claim.headline
        }

    def fated(self, *fates: str) -> list[str]:
        return [id for id, fate in self.conclusions.items() if fate in fates]

    def _fate(self, id: str) -> str:
        judgements = self.audit.judgements
        is_refuted = judgements[id].verdict is Verdict.REFUTED
        if (survives := self.audit.survives(id)) is None:
            repairs = {judgements[each].verdict for each in judgements[id].claim.repairs}
            is_lost = is_refuted and (not repairs or Verdict.REFUTED in repairs)
            return "lost" if is_lost else "open"
        if survives not in DERIVED:
            return "tested"
        return "repaired" if is_refuted else "stands"


def findings(audit: Audit) -> list[Findings]:
    """For every topic in the audit, those with a main claim first."""
    main, found = set(main_claims(audit)), list[Findings]()
    for topic, ids in by_topic(audit, audit.judgements).items():
        paper, key = (None, topic) if isinstance(topic, str) else (topic, topic.folder.name)
        while key in (each.key for each in found):
            key += "+"
        ids = _in_its_order(ids, paper)
        found.append(Findings(audit, key, paper, ids, [id for id in ids if id in main]))
    return sorted(found, key=lambda each: not each.main)


def _in_its_order(ids: list[str], paper: Paper | None) -> list[str]:
    results = [*paper.names, *paper.additions] if paper else []

    def place(id: str) -> tuple[int, bool]:
        above = (k for k, result in enumerate(results) if f"{id}/".startswith(f"{result}/"))
        return next(above, len(results)), id not in results

    return sorted(ids, key=place)
