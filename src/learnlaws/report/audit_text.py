"""An audit for the terminal: the findings first, and then every claim's verdict."""

from collections import Counter
from collections.abc import Iterable, Iterator
from shlex import join

from learnlaws.proofs.auditing import Audit
from learnlaws.proofs.catalogue import is_ours
from learnlaws.proofs.kernel import Judgement, Verdict
from learnlaws.proofs.kernel.verdicts import strength
from learnlaws.proofs.papers import Paper
from learnlaws.report.columns import columns
from learnlaws.support.wording import counted

GENERAL = ("convex", "lemmas", "textbook")

ADDITIONS = "Beyond the paper: added by this audit, and not the authors'"
LEGEND = {
    Verdict.PROVED: "true at every size",
    Verdict.REDUCED: "follows from named textbook results",
    Verdict.CHECKED: "true up to a stated bound",
    Verdict.SUPPORTED: "survived tests, but is not proved",
    Verdict.REFUTED: "false on an exact instance",
    Verdict.OPEN: "undecided",
    Verdict.DEFINED: "the implementation agrees with the spec",
    Verdict.INFORMAL: "not mathematics",
}


def text(audit: Audit, *, every_step: bool = False, file: str | None = None) -> str:
    """The report. Steps, repairs and lemmas get lines of their own only with `every_step`."""
    main = main_claims(audit)
    listed = audit.selected if every_step else main
    printed = [id for id in main if not audit.is_addition(id)]
    sections = [
        _summary(audit, printed),
        _section("Do the conclusions survive?", _conclusions(audit, printed)),
        _section("False as printed", _refuted(audit, printed)),
        _section("Slips in the text", _slips(audit, printed)),
        _section(ADDITIONS, _additions(audit, main)),
        _section("Verdicts", _verdicts(audit, listed)),
        _section("Failures", _failures(audit)),
        _closing(audit, hidden=len(audit.selected) - len(listed)),
    ]
    explain = join(["learnlaws", "explain", "ID", *(["--file", file] if file else [])])
    return "\n\n".join(filter(None, sections)) + f"\nFor one claim's evidence: {explain}"


def main_claims(audit: Audit) -> list[str]:
    """The selected claims that are neither a step of another selected claim nor mere groundwork."""
    selected = set(audit.selected)
    cited = {each for id in selected for each in _cited_by(audit.judgements[id]) if each != id}

    def is_groundwork(id: str) -> bool:
        claim = audit.judgements[id].claim
        return is_ours(claim) and (topic_of(id) in GENERAL or claim.kind == "unfolding")

    def is_step(id: str) -> bool:
        claim = audit.judgements[id].claim
        if claim.headline or not (is_ours(claim) or id in cited):  # an id alone must hide nothing
            return False
        if (paper := audit.paper(id)) and paper.names and not is_ours(claim):
            return id not in paper.names and id not in paper.additions
        return any(id.rsplit("/", cut)[0] in selected for cut in range(1, id.count("/") + 1))

    results = [id for id in audit.selected if not is_groundwork(id)] or audit.selected
    return [id for id in results if not is_step(id)]


def _cited_by(judgement: Judgement) -> list[str]:
    claim = judgement.claim
    return [*claim.repairs, *claim.shown_by, *(used.claim.id for used in judgement.uses)]


def topic_of(id: str) -> str:
    return id.partition("/")[0] if "/" in id else "claims"


def by_topic(audit: Audit, ids: Iterable[str]) -> dict[Paper | str, list[str]]:
    """The ids under their paper, or else under their first part."""
    topics: dict[Paper | str, list[str]] = {}
    for id in ids:
        topics.setdefault(audit.paper(id) or topic_of(id), []).append(id)
    return topics


def _section(title: str, rows: Iterable[tuple[str, ...]]) -> str:
    body = columns(rows)
    return body and f"{title}\n{body}"


def _summary(audit: Audit, main: list[str]) -> str:
    lines = []
    for topic, ids in by_topic(audit, main).items():
        found = Counter(audit.judgements[id].verdict for id in ids)
        tally = ", ".join(f"{found[verdict]} {verdict}" for verdict in Verdict if found[verdict])
        title = topic if isinstance(topic, str) else f"{topic_of(ids[0])}: {topic.citation}"
        lines += [title, f"  {tally}"]
    return "\n".join(lines)


def fate(audit: Audit, id: str) -> str:
    """Whether a claim survives, in a few words."""
    judgement, survives = audit.judgements[id], audit.survives(id)
    if judgement.verdict is Verdict.REFUTED:
        if survives is None:
            return f"no: {_repair(audit, id)}" if judgement.claim.repairs else "no"
        return f"once repaired: {survives}"
    if survives is None:
        return "undecided" if judgement.verdict is Verdict.OPEN else str(judgement.verdict)
    return f"{'likely' if survives in (Verdict.SUPPORTED, Verdict.CHECKED) else 'yes'}: {survives}"


def _repair(audit: Audit, id: str) -> str:
    verdicts = [audit.judgements[each].verdict for each in audit.judgements[id].claim.repairs]
    worst = sorted(verdicts, key=lambda each: (each is not Verdict.REFUTED, strength(each)))
    return f"repair {worst[0]}" if worst else "no repair"


def _conclusions(audit: Audit, main: list[str]) -> Iterator[tuple[str, ...]]:
    for id in main:
        if (claim := audit.judgements[id].claim).headline:
            yield id, fate(audit, id), claim.says


def is_false_as_printed(judgement: Judgement) -> bool:
    """A refuted claim of ours with no finding is a boundary case, which no paper printed."""
    claim = judgement.claim
    return judgement.verdict is Verdict.REFUTED and not (is_ours(claim) and claim.finding == "none")


def _refuted(audit: Audit, main: list[str]) -> Iterator[tuple[str, ...]]:
    for id in main:
        claim = audit.judgements[id].claim
        if is_false_as_printed(audit.judgements[id]):
            yield id, _repair(audit, id), claim.says
            if audit.survives(id) is not None:
                for repair in claim.repairs:
                    yield "", "", f"Repair: {audit.judgements[repair].claim.says}"


def _slips(audit: Audit, main: list[str]) -> Iterator[tuple[str, ...]]:
    for id in main:
        judgement = audit.judgements[id]
        if judgement.verdict is not Verdict.REFUTED and judgement.claim.finding != "none":
            cited = ", ".join(judgement.claim.shown_by)
            yield id, judgement.claim.finding, cited and f"see {cited}"


def _additions(audit: Audit, main: list[str]) -> Iterator[tuple[str, ...]]:
    for id in filter(audit.is_addition, main):
        yield id, str(audit.judgements[id].verdict), audit.judgements[id].claim.says


def _verdicts(audit: Audit, ids: Iterable[str]) -> Iterator[tuple[str, ...]]:
    verdicts = {id: audit.judgements[id].verdict for id in ids}
    for verdict in Verdict:
        if named := [id for id, found in verdicts.items() if found is verdict]:
            yield str(verdict), f"({LEGEND[verdict]}) {'  '.join(named)}"


def _failures(audit: Audit) -> Iterator[tuple[str, ...]]:
    """Each problem, and where a proof stopped: its line and its goal."""
    for id, judgement in audit.judgements.items():
        if problems := audit.problems(id):
            stopped = [each.summary for each in judgement.evidence if each.inconclusive]
            lines = [line for summary in stopped for line in summary.splitlines()[:2]]
            yield from ((id, each) for each in (*problems, *lines))


def _closing(audit: Audit, hidden: int) -> str:
    failed = sum(bool(audit.problems(id)) for id in audit.judgements)
    total = len(audit.judgements)
    result = (
        f"FAILED: {failed} of {counted(total, 'claim')} not as expected."
        if failed
        else f"All {total} verdicts are as expected."
        if total > 1
        else "The verdict is as expected."
    )
    more = f" --steps lists {hidden} more steps, repairs and lemmas." if hidden else ""
    return result + more
