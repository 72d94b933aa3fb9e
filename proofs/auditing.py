"""An audit: the claims' verdicts, side by side with what the ledger expects."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from learnlaws.impl.parallel import read_jobs
from learnlaws.proofs.catalogue import by_id, catalogue, is_ours, place_of, select
from learnlaws.proofs.claim_files import claims_in_file, claims_in_folder
from learnlaws.proofs.kernel import Claim, Judgement, Verdict
from learnlaws.proofs.kernel.claims import Outcome
from learnlaws.proofs.kernel.judging import judge_all
from learnlaws.proofs.kernel.verdicts import weakest
from learnlaws.proofs.ledger import expected_verdicts
from learnlaws.proofs.papers import Paper, is_addition, name_of, our_papers, paper_of, read_paper
from learnlaws.proofs.workers import examine_all
from learnlaws.spec.arguments import InputError, shown


@dataclass(frozen=True)
class Audit:
    """The `judgements` of the `selected` claims, and of their lemmas, citations and repairs."""

    selected: tuple[str, ...]
    judgements: Mapping[str, Judgement]
    expected: Mapping[str, Verdict | None]
    thorough: bool = False
    papers: Sequence[Paper] = field(default_factory=our_papers)
    recalled: str | None = None
    """None if the evidence was run. Else it was read from the record, made with these tools."""

    def name(self, id: str) -> str:
        """What its paper calls the claim, such as "Corollary 5.7", and else its id."""
        return name_of(self.judgements[id].claim, self.papers)

    def paper(self, id: str) -> Paper | None:
        return paper_of(self.judgements[id].claim, self.papers)

    def is_addition(self, id: str) -> bool:
        """Whether the claim was added to its paper, and so is not its authors'."""
        return is_addition(self.judgements[id].claim, self.papers)

    @property
    def ok(self) -> bool:
        return not any(map(self.problems, self.judgements))

    def problems(self, id: str) -> list[str]:
        """What makes this claim a failure of the audit. Being refuted as expected does not."""
        judgement, expected = self.judgements[id], self.expected.get(id)
        claim, verdict = judgement.claim, judgement.verdict
        problems = list(judgement.errors)
        if expected is None:
            problems.append(f"it is {verdict}, but the ledger has no entry for it")
        elif verdict is not expected:
            problems.append(f"it is {verdict}, but {expected} was expected")
            if (verdict, expected) == (Verdict.REDUCED, Verdict.PROVED) and not is_ours(claim):
                problems[-1] += ": to accept what it trusts, give it expected=Verdict.REDUCED"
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


def audit(
    *patterns: str,
    file: str | os.PathLike[str] | None = None,
    thorough: bool = False,
    jobs: int | None = -1,
) -> Audit:
    """Decide our claims, or those of a `file` or folder: all, or those that match a pattern."""
    for pattern in patterns:
        if not isinstance(pattern, str):
            raise InputError(f"each pattern must be a string of its own, not {shown(pattern)}")
    known, papers = claims_of(file)
    selected = select(patterns, known, papers)
    return audit_claims(selected, known, papers, thorough=thorough, jobs=jobs)


def claims_of(file: str | os.PathLike[str] | None) -> tuple[Mapping[str, Claim], Sequence[Paper]]:
    """The claims to choose from, and the papers that they and their lemmas may belong to."""
    if file is None:
        return catalogue(), our_papers()
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"file must be a path, not {shown(file)}")
    if not os.path.isdir(file):
        return claims_in_file(Path(file)), our_papers()
    if (paper := read_paper(Path(file))) in our_papers():
        return {id: claim for id, claim in catalogue().items() if paper.has(claim)}, our_papers()
    return claims_in_folder(paper), (paper, *our_papers())


def audit_claims(
    selected: Sequence[Claim],
    known: Mapping[str, Claim],
    papers: Sequence[Paper] = (),
    *,
    thorough: bool = False,
    jobs: int | str | None = 1,
) -> Audit:
    """Decide some of the `known` claims, among which their repairs and citations are looked up."""
    processes = read_jobs(jobs)
    examined: dict[Claim, list[Outcome]] = {}

    def examiner(claims: Sequence[Claim]) -> list[list[Outcome]]:
        if new := [claim for claim in claims if claim not in examined]:
            examined.update(zip(new, examine_all(new, thorough, processes), strict=True))
        return [examined[claim] for claim in claims]

    result = audit_by(partial(judge_all, examiner=examiner), selected, known, papers)
    return replace(result, thorough=thorough)


def audit_by(
    judge: Callable[[Sequence[Claim]], Mapping[Claim, Judgement]],
    selected: Sequence[Claim],
    known: Mapping[str, Claim],
    papers: Sequence[Paper],
) -> Audit:
    """`judge` gives the judgements of some claims, and of all that they use."""
    judged = judge(_with_citations(selected, known))
    while len(cited := _with_citations(list(judged), known)) > len(judged):
        judged = judge(cited)
    claims = by_id([*(claim for claim in known.values() if claim in judged), *judged])
    ledger = expected_verdicts()
    expected = {
        id: ledger.get(id) if is_ours(claim) else claim.expected for id, claim in claims.items()
    }
    judgements = {id: judged[claim] for id, claim in claims.items()}
    return Audit(tuple(claim.id for claim in selected), judgements, expected, papers=papers)


def _with_citations(claims: Sequence[Claim], known: Mapping[str, Claim]) -> list[Claim]:
    cited = []
    for claim in claims:
        for id in (*claim.repairs, *claim.shown_by):
            among = known if id in known and not is_ours(claim) else catalogue()
            if id not in among:
                raise InputError(
                    f"{place_of(claim)}: {claim.id} cites {shown(id)}, which is the id of no claim"
                )
            cited.append(among[id])
    return list(dict.fromkeys([*claims, *cited]))
