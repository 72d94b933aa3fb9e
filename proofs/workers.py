"""Examines the package's claims in several processes."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from learnlaws.impl.parallel import Result, Task, run_all
from learnlaws.proofs.catalogue import catalogue, is_ours, place_of
from learnlaws.proofs.kernel import Claim
from learnlaws.proofs.kernel.claims import Outcome
from learnlaws.proofs.tactics.automatic import examine
from learnlaws.spec.arguments import InputError

# Workers take seconds to start, which a handful of claims would not win back.
FEWEST_FOR_WORKERS = 24


def examine_all(claims: Sequence[Claim], thorough: bool, jobs: int | None) -> list[list[Outcome]]:
    if jobs == 1 or len(claims) < FEWEST_FOR_WORKERS or not all(map(is_ours, claims)):
        return _run(partial(_examine_here, thorough=thorough), claims, jobs=1)
    results = _run(partial(_examine_by_id, thorough=thorough), list(map(_id, claims)), jobs)
    return [
        [replace(outcome, uses=tuple(catalogue()[id] for id in uses)) for outcome, uses in result]
        for result in results
    ]


def _run(work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None) -> list[Result]:
    batch = run_all(work, tasks, jobs=jobs, label="Deciding claims")
    if batch.interrupted:
        raise KeyboardInterrupt
    return list(batch.results.values())


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """The kernel keeps every term that it has met, and each full collection walks them all."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 100, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_collecting_seldom()
def _examine_here(claim: Claim, thorough: bool) -> list[Outcome]:
    try:
        return examine(claim, thorough)
    except SystemExit:  # its status would pass for the audit's
        raise InputError(f"{place_of(claim)}: the code of {claim.id} tried to exit") from None


@_collecting_seldom()
def _examine_by_id(id: str, thorough: bool) -> list[tuple[Outcome, list[str]]]:
    """Claims cross between processes as ids, since a copy of a claim would be another claim."""
    outcomes = examine(catalogue()[id], thorough)
    return [(replace(each, uses=()), list(map(_id, each.uses))) for each in outcomes]


def _id(claim: Claim) -> str:
    if catalogue().get(claim.id) is not claim:
        raise LookupError(f"{claim.id} is used, but no module of the catalogue states it")
    return claim.id
