"""From evidence to verdicts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from learnlaws.proofs.kernel.claims import FAILS_AT, Claim, Evidence, Outcome, Unsound
from learnlaws.proofs.kernel.derivation import NotProved
from learnlaws.proofs.kernel.symbolic import solvers
from learnlaws.proofs.kernel.verdicts import Verdict, strength, strongest, weakest
from learnlaws.spec.enclosure import Undecided
from learnlaws.spec.undefined import OutOfDomain

Examiner: TypeAlias = Callable[[Sequence[Claim]], Sequence[Sequence[Outcome]]]

_PARTS = "parts"
PREMISES = ("textbook", "unfolding")


@dataclass(frozen=True)
class Judgement:
    """A claim's verdict, and all that it rests on.

    `errors` are broken rules. Any error makes the verdict `open`.
    """

    claim: Claim
    verdict: Verdict
    evidence: tuple[Outcome, ...] = ()
    uses: tuple["Judgement", ...] = ()
    trusts: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()

    @property
    def as_premise(self) -> Verdict:
        """The best verdict that a derivation from this claim can have."""
        if self.is_trusted:
            return _capped(self.claim, Verdict.REDUCED)
        if self.verdict is Verdict.DEFINED:
            return _capped(self.claim, strongest(each.verdict for each in self.evidence))
        return self.verdict

    @property
    def is_trusted(self) -> bool:
        """Whether it is a premise that has survived tests, and has not been derived."""
        survived = self.verdict.in_favour or self.verdict is Verdict.DEFINED
        is_derived = any(_is_derived(each.verdict) for each in self.evidence)
        return self.claim.kind in PREMISES and survived and not is_derived

    @property
    def missing(self) -> tuple[str, ...]:
        """What stands between this claim and a stronger verdict."""
        if self.verdict is Verdict.REFUTED:
            return ()
        gaps = [self.claim.missing, *self.errors]
        gaps += [each.summary for each in self.evidence if each.verdict is Verdict.OPEN]
        gaps += [gap for used in self.uses for gap in used.missing]
        if self.verdict is Verdict.OPEN and not any(gaps):
            gaps.append("no evidence decides it")
        return tuple(dict.fromkeys(filter(None, gaps)))


def outcome_of(evidence: Evidence, claim: Claim, thorough: bool = False) -> Outcome:
    """Run one piece of evidence. The claims that it uses are judged separately."""
    solvers.start_afresh()
    try:
        return evidence.examine(claim, thorough)
    except (NotProved, Undecided) as reason:
        is_proof = isinstance(reason, NotProved)
        return Outcome(evidence.method, Verdict.OPEN, str(reason), inconclusive=is_proof)
    except Exception as error:
        is_ours = isinstance(error, Unsound | OutOfDomain)
        summary = str(error) if is_ours else f"{type(error).__name__}: {error}"
        return Outcome(evidence.method, Verdict.OPEN, summary, error=True)


def judge_all(claims: Iterable[Claim], examiner: Examiner) -> dict[Claim, Judgement]:
    """Judge the claims and all that they use. The examiner may work in parallel."""
    outcomes: dict[Claim, Sequence[Outcome]] = {}
    pending = list(dict.fromkeys(claims))
    while pending:
        outcomes.update(zip(pending, examiner(pending), strict=True))
        reached = (used for claim in pending for used in _used(claim, outcomes))
        pending = [claim for claim in dict.fromkeys(reached) if claim not in outcomes]

    judged: dict[Claim, Judgement] = {}

    def settle(claim: Claim) -> Judgement:
        if claim not in judged:
            if claim in _reachable(claim, outcomes):
                judged[claim] = Judgement(claim, Verdict.OPEN, errors=("it depends on itself",))
            else:
                used = {each: settle(each) for each in _used(claim, outcomes)}
                judged[claim] = _weigh(claim, outcomes[claim], used)
        return judged[claim]

    return {claim: settle(claim) for claim in outcomes}


def _used(claim: Claim, outcomes: Mapping[Claim, Sequence[Outcome]]) -> list[Claim]:
    return [*claim.parts, *(used for outcome in outcomes[claim] for used in outcome.uses)]


def _reachable(claim: Claim, outcomes: Mapping[Claim, Sequence[Outcome]]) -> set[Claim]:
    found: set[Claim] = set()
    frontier = {claim}
    while frontier := {used for each in frontier for used in _used(each, outcomes)} - found:
        found |= frontier
    return found


def _weigh(claim: Claim, own: Sequence[Outcome], used: Mapping[Claim, Judgement]) -> Judgement:
    evidence = [_discounted(outcome, used) for outcome in own]
    if claim.parts:
        evidence.append(_from_parts([used[part] for part in claim.parts]))
    verdict = _verdict(claim, evidence)
    uses = tuple(used.values())
    errors = [outcome.summary for outcome in evidence if outcome.error]
    if verdict is Verdict.REFUTED and any(outcome.verdict.in_favour for outcome in evidence):
        errors.append("there is evidence both for it and against it")
    errors += [
        f"it was derived, yet fails at {outcome.facts[FAILS_AT]}: a premise is false"
        for outcome in evidence
        if outcome.verdict.in_favour and FAILS_AT in outcome.facts
    ]
    if claim.limit and verdict is Verdict.REDUCED and not any(map(_has_tested_bound, uses)):
        errors.append("a reduced limit needs a finite-n bound that is also tested")
    if claim.kind in PREMISES and _is_only_hearsay(evidence):
        errors.append("a premise must be tested on instances, and this evidence never runs it")
    trusts = {name for each in uses for name in each.trusts}
    trusts |= {each.claim.id for each in uses if each.is_trusted}
    verdict = Verdict.OPEN if errors else verdict
    return Judgement(claim, verdict, tuple(evidence), uses, tuple(sorted(trusts)), tuple(errors))


def _is_only_hearsay(evidence: Sequence[Outcome]) -> bool:
    """Whether all the support is simulation, or derivation from what is itself only tested."""
    support = [each for each in evidence if each.verdict.in_favour]
    return bool(support) and not any(
        "cases" in each.facts or _is_derived(each.verdict) for each in support
    )


def _is_derived(verdict: Verdict) -> bool:
    return verdict in (Verdict.PROVED, Verdict.REDUCED)


def _capped(claim: Claim, verdict: Verdict) -> Verdict:
    """A claim with a step that is argued only in prose is `supported` at best."""
    return weakest([verdict, Verdict.SUPPORTED]) if claim.missing else verdict


def _discounted(outcome: Outcome, used: Mapping[Claim, Judgement]) -> Outcome:
    """A derivation is no stronger than what it uses, and a refutation needs all of it proved."""
    if not outcome.uses:
        return outcome
    weak_link = min((used[lemma] for lemma in outcome.uses), key=lambda j: strength(j.as_premise))
    if outcome.verdict is not Verdict.REFUTED:
        verdict = weakest([outcome.verdict, weak_link.as_premise])
    elif _is_derived(weak_link.as_premise):
        verdict = Verdict.REFUTED
    else:
        verdict = Verdict.OPEN
    if verdict in (outcome.verdict, Verdict.REDUCED):
        return replace(outcome, verdict=verdict)
    summary = f"{outcome.summary}, but from {weak_link.claim.id}, which is {weak_link.verdict}"
    return replace(outcome, verdict=verdict, summary=summary, inconclusive=True)


def _from_parts(parts: Sequence[Judgement]) -> Outcome:
    if false := [part.claim.id for part in parts if part.verdict is Verdict.REFUTED]:
        return Outcome(_PARTS, Verdict.REFUTED, f"false in {', '.join(false)}")
    verdict = weakest(part.as_premise for part in parts)
    link = "its one part" if len(parts) == 1 else f"the weakest of its {len(parts)} parts"
    return Outcome(_PARTS, verdict, f"as strong as {link}")


def _verdict(claim: Claim, evidence: Sequence[Outcome]) -> Verdict:
    verdicts = [outcome.verdict for outcome in evidence]
    if Verdict.REFUTED in verdicts:
        return Verdict.REFUTED
    if claim.kind == "informal":
        return Verdict.INFORMAL
    # A proof that fails leaves the tests standing, but a test that fails speaks against them all.
    if any(each.verdict is Verdict.OPEN and not each.inconclusive for each in evidence):
        return Verdict.OPEN
    if claim.kind in ("definition", "unfolding"):
        agreed = verdicts and all(verdict.in_favour for verdict in verdicts)
        return Verdict.DEFINED if agreed else Verdict.OPEN
    best = strongest(each.verdict for each in evidence if each.method == _PARTS or not claim.parts)
    return _capped(claim, best)


def _has_tested_bound(judgement: Judgement) -> bool:
    tested = any(each.is_passed_test and each.method != _PARTS for each in judgement.evidence)
    return (judgement.claim.bound and tested) or any(map(_has_tested_bound, judgement.uses))
