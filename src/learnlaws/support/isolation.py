"""Hypothesis as a pure function: the cases depend on the strategy and the seed, and nothing else.

`@given` mines constants from every local module that happens to be imported, caches them under
`.hypothesis/`, and obeys the loaded profile. No setting turns the mining off, so this module drives
Hypothesis's generator and shrinker directly. It is the only one that uses their internals.
Unicode strategies (`text`, `characters`) keep a cache of their own on disk: use `sampled_from`.

>>> from hypothesis import strategies as st
>>> search(st.integers(0, 1000), lambda n: n >= 37, seed=0, cases=50).case
37
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, settings
from hypothesis.control import BuildContext
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.choice import choices_key
from hypothesis.internal.conjecture.data import ConjectureData, ConjectureResult, Status
from hypothesis.internal.conjecture.engine import ConjectureRunner, RunIsComplete
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.internal.escalation import InterestingOrigin
from hypothesis.strategies import SearchStrategy

Case = TypeVar("Case")
Fault = TypeVar("Fault")

# Draws in a row that may be rejected or repeated before a strategy counts as used up.
PATIENCE = 200

_FAILURE = InterestingOrigin.from_exception(AssertionError())
_SETTINGS = settings(
    settings.get_profile("default"),
    backend="hypothesis",
    database=None,
    deadline=None,
    phases=[Phase.shrink],
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)


@dataclass(frozen=True)
class Search(Generic[Case, Fault]):
    """How many distinct cases were tried, and the smallest that failed, with its fault."""

    cases: int
    case: Case | None = None
    fault: Fault | None = None


class _Unmined(HypothesisProvider):
    def _maybe_draw_constant(self, *_: Any, **__: Any) -> None:
        return None


def examples(strategy: SearchStrategy[Case], *, seed: int | str, cases: int) -> Iterator[Case]:
    """The cases that `search` tries. There are fewer than asked for if the strategy runs out."""
    return (case for case, _ in _draws(strategy, seed, cases))


def search(
    strategy: SearchStrategy[Case],
    fault_of: Callable[[Case], Fault | None],
    *,
    seed: int | str,
    cases: int,
    shrinks: int = 500,
) -> Search[Case, Fault]:
    """Try independent draws until `fault_of` returns something true, then shrink that case.

    Shrinking calls `fault_of` at most `shrinks` times. An exception from it ends the search.
    """
    tried = 0
    for case, data in _draws(strategy, seed, cases):
        tried += 1
        if fault := fault_of(case):
            return Search(tried, *_shrink(strategy, fault_of, data, case, fault, shrinks))
    return Search(tried)


def _draws(
    strategy: SearchStrategy[Case], seed: int | str, cases: int
) -> Iterator[tuple[Case, ConjectureData]]:
    random, misses = Random(seed), 0
    seen: set[object] = set()
    while len(seen) < cases and misses < PATIENCE:
        data = ConjectureData(random=random, provider=_Unmined)
        misses += 1
        try:
            case = _draw(strategy, data)
        except StopTest:
            continue
        data.freeze()
        if (key := choices_key(data.choices)) not in seen:
            seen.add(key)
            misses = 0
            yield case, data


def _draw(strategy: SearchStrategy[Case], data: ConjectureData) -> Case:
    with BuildContext(data, wrapped_test=_draw):
        try:
            return data.draw(strategy)
        except UnsatisfiedAssumption:
            data.mark_invalid()


def _shrink(
    strategy: SearchStrategy[Case],
    fault_of: Callable[[Case], Fault | None],
    start: ConjectureData,
    case: Case,
    fault: Fault,
    calls: int,
) -> tuple[Case, Fault]:
    first = choices_key(start.choices)
    failures = {first: (case, fault)}

    def attempt(data: ConjectureData) -> None:
        nonlocal calls
        candidate = _draw(strategy, data)
        if (key := choices_key(data.choices)) not in failures:
            calls -= 1
            if calls < 0:
                raise RunIsComplete
            if not (found := fault_of(candidate)):
                return
            failures[key] = candidate, found
        data.mark_interesting(_FAILURE)

    if calls <= 0:
        return case, fault
    runner = ConjectureRunner(attempt, settings=_SETTINGS, random=Random(0), ignore_limits=True)
    runner.provider = _Unmined
    with suppress(RunIsComplete):
        result = runner.cached_test_function(start.choices)
        if isinstance(result, ConjectureResult):
            runner.shrink(result, lambda other: other.status is Status.INTERESTING)
    smallest = runner.interesting_test_cases.get(_FAILURE)
    return failures[choices_key(smallest.choices) if smallest else first]
