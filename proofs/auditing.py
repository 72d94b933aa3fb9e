"""An audit: the claims' verdicts, side by side with what the ledger expects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from learnlaws.impl.parallel import read_jobs, run_all
from learnlaws.proofs.catalogue import catalogue, select
from learnlaws.proofs.kernel import Claim, Judgement, Verdict
from learnlaws.proofs.kernel.claims import Outcome
from learnlaws.proofs.kernel.judging import examine, judge_all
from learnlaws.proofs.kernel.verdicts import weakest
from learnlaws.proofs.ledger import expected_verdicts

__all__ = ["Audit", "audit"]

# Workers take seconds to start, which a handful of claims would not win back.
FEWEST_FOR_WORKERS = 24


@dataclass(frozen=True)
class Audit:
    """The `judgements` of the `selected` claims, and of their lemmas, citations and repairs."""

    selected: tuple[str, ...]
    judgements: Mapping[str, Judgement]
    expected: Mapping[str, Verdict]
    thorough: bool = False

    @property
    def ok(self) -> bool:
        return not any(map(self.problems, self.judgements))

    def problems(self, id: str) -> list[str]:
        """What makes this claim a failure of the audit. Being refuted as expected does not."""
        judgement, expected = self.judgements[id], self.expected.get(id)
        claim, verdict = judgement.claim, judgement.verdict
        problems = list(judgement.errors)
        if verdict is not expected:
            entry = "no entry" if expected is None else expected
            problems.append(f"it is {verdict}, but the ledger has {entry}")
        cited = [self.judgements[each].verdict for each in claim.shown_by or [id]]
        if claim.finding == "false" and any(each is not Verdict.REFUTED for each in cited):
            problems.append("its finding is 'false', but rests on a claim that is not refuted")
        if claim.finding == "gap" and Verdict.OPEN in cited:
            problems.append("its finding is 'gap', but rests on a claim that is open")
        return problems

    def survives(self, id: str) -> Verdict | None:
        """How strongly the claim holds, as printed or else as repaired. None if it does not."""
        judgement = self.judgements[id]
        if judgement.verdict is not Verdict.REFUTED:
            return judgement.verdict if judgement.verdict.in_favour else None
        repairs = [self.judgements[each].verdict for each in judgement.claim.repairs]
        return weakest(repairs) if repairs and weakest(repairs).in_favour else None


def audit(*patterns: str, thorough: bool = False, jobs: int | None = -1) -> Audit:
    """Decide the claims whose ids match any of the patterns, or all of them."""
    return audit_claims(select(patterns, catalogue()), thorough=thorough, jobs=jobs)


def audit_claims(selected: Sequence[Claim], *, thorough: bool, jobs: int | None) -> Audit:
    known, jobs = catalogue(), read_jobs(jobs)
    examined: dict[Claim, list[Outcome]] = {}

    def examiner(claims: Sequence[Claim]) -> list[list[Outcome]]:
        if new := [claim for claim in claims if claim not in examined]:
            examined.update(zip(new, _examine_all(new, thorough, jobs), strict=True))
        return [examined[claim] for claim in claims]

    judged = judge_all(selected, examiner)
    while cited := _cited(judged, known):
        judged = judge_all([*judged, *cited], examiner)
    judgements = {id: judged[claim] for id, claim in known.items() if claim in judged}
    return Audit(tuple(claim.id for claim in selected), judgements, expected_verdicts(), thorough)


def _cited(judged: Mapping[Claim, Judgement], known: Mapping[str, Claim]) -> list[Claim]:
    ids = (id for claim in judged for id in (*claim.repairs, *claim.shown_by))
    return [known[id] for id in ids if known[id] not in judged]


def _examine_all(claims: Sequence[Claim], thorough: bool, jobs: int | None) -> list[list[Outcome]]:
    batch = run_all(
        partial(_examine_by_id, thorough=thorough),
        [_listed_id(claim) for claim in claims],
        jobs=jobs if thorough or len(claims) >= FEWEST_FOR_WORKERS else 1,
        label="Deciding claims",
    )
    if batch.interrupted:
        raise KeyboardInterrupt
    return [
        [replace(outcome, uses=tuple(catalogue()[id] for id in uses)) for outcome, uses in result]
        for result in batch.results.values()
    ]


def _examine_by_id(id: str, thorough: bool) -> list[tuple[Outcome, list[str]]]:
    """Claims cross between processes as ids, since a copy of a claim would be another claim."""
    outcomes = examine(catalogue()[id], thorough)
    return [(replace(each, uses=()), list(map(_listed_id, each.uses))) for each in outcomes]


def _listed_id(claim: Claim) -> str:
    if catalogue().get(claim.id) is not claim:
        raise LookupError(f"{claim.id} is used, but no module of the catalogue states it")
    return claim.id
