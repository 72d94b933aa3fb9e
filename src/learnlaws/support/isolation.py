"""Hypothesis as a pure function: the cases depend on the strategy and the seed, and nothing else.

Hypothesis's engine mines constants from every local module that happens to be imported, caches
them under `.hypothesis/`, and obeys the loaded profile. No setting turns the mining off, and its
shrinker mines too. Its interface for fuzzers, `fuzz_one_input`, does none of this: it turns bytes
into a case. So this module chooses the bytes, and shrinks them.

A bounded integer shrinks to its lower bound. Unicode strategies (`text`, `characters`) keep a cache
of their own on disk: use `sampled_from`. While a case is drawn, Hypothesis seeds the global
generators of `random` and numpy and then restores them, which another thread can see.

>>> from hypothesis import strategies as st
>>> search(st.integers(0, 1000), lambda n: n >= 37, seed=0, cases=50).case
37
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from io import BytesIO
from random import Random
from threading import RLock
from typing import Any, Generic, NamedTuple, TypeVar

from hypothesis import Verbosity, given, settings
from hypothesis import strategies as st

Case = TypeVar("Case")
Fault = TypeVar("Fault")

# Draws in a row that may be rejected or repeated before a strategy counts as used up.
PATIENCE = 200
MOST_BYTES = 2**14


@dataclass(frozen=True)
class Search(Generic[Case, Fault]):
    """How many distinct cases were tried, and the smallest that failed, with its fault."""

    cases: int
    case: Case | None = None
    fault: Fault | None = None


def examples(strategy: st.SearchStrategy[Case], *, seed: int | str, cases: int) -> Iterator[Case]:
    """The cases that `search` tries. There are fewer than asked for if the strategy runs out."""
    return (drawn.case for drawn in _draws(strategy, seed, cases))


def search(
    strategy: st.SearchStrategy[Case],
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
    for drawn in _draws(strategy, seed, cases):
        tried += 1
        if fault := fault_of(drawn.case):
            return Search(tried, *_shrink(strategy, fault_of, drawn, fault, shrinks))
    return Search(tried)


class _Choice(NamedTuple):
    """A number that Hypothesis read from `width` bytes."""

    width: int
    number: int

    @property
    def offset(self) -> int:
        return min((self.number - zero for zero in _zeros(self.width)), key=abs)


class _Drawn(NamedTuple):
    case: Any
    key: str | bytes  # many strings of bytes give the same case
    choices: list[_Choice]


def _zeros(width: int) -> tuple[int, ...]:
    """The numbers that stand for the simplest values. An integer with no bounds takes 16 bytes, and
    a float or an integer with one bound takes 9."""
    return {16: (2**127,), 9: (0, 2**64)}.get(width, (0,))


class _Tape(bytes):
    """Bytes that are chosen as they are sliced, when the width of the number is known.

    A Hypothesis that read them in another way would get the random bytes underneath: cases would
    still be drawn, but not shrunk.
    """

    choose: Callable[[int], int]
    widths: list[int]

    def __getitem__(self, part: Any) -> Any:
        if not isinstance(part, slice) or part.start is None or part.stop is None:
            return super().__getitem__(part)
        self.widths.append(width := part.stop - part.start)
        return (self.choose(width) % 256**width).to_bytes(width)


_LOCK = RLock()
_strategies: list[st.SearchStrategy[Any]] = []
_cases: list[Any] = []


@cache
def _fuzz_target() -> Callable[[bytes], bytes | None]:
    def build() -> Any:
        @settings(settings.get_profile("default"), database=None, verbosity=Verbosity.quiet)
        @given(st.none().flatmap(lambda _: _strategies[-1]))
        def keep(case: Any) -> None:
            _cases.append(case)

        return keep.hypothesis.fuzz_one_input  # type: ignore[attr-defined]

    with ThreadPoolExecutor(1) as apart:  # `given` refuses to be called inside another test
        target: Callable[[bytes], bytes | None] = apart.submit(build).result()
    return target


def _draw(
    strategy: st.SearchStrategy[Any], choose: Callable[[int], int], underneath: bytes
) -> _Drawn | None:
    """The case that these choices give, unless the strategy rejects them."""
    tape = _Tape(underneath)
    tape.choose, tape.widths = choose, []
    with _LOCK:
        _strategies.append(strategy)
        try:
            used = _fuzz_target()(tape)
        finally:
            _strategies.pop()
        if used is None:
            return None
        case = _cases.pop()
    read = BytesIO(used).read  # these bytes lack the bits that were not needed
    choices = [_Choice(width, int.from_bytes(read(width))) for width in tape.widths]
    try:
        return _Drawn(case, repr(case), choices)
    except ValueError:  # an integer too long to print
        return _Drawn(case, used, choices)


def _draws(strategy: st.SearchStrategy[Any], seed: int | str, cases: int) -> Iterator[_Drawn]:
    random, misses = Random(seed), 0
    underneath = partial(Random(f"{seed} underneath").randbytes, MOST_BYTES)

    def choose(width: int) -> int:
        """Uniform in one byte. The wider the number, the likelier that it is a small one."""
        if width == 1 or random.randrange(width) == 0:
            return random.getrandbits(8 * width)
        size = random.getrandbits(int(random.expovariate(1 / 8)))
        zero = random.choice(_zeros(width))
        return zero + (random.choice((size, -size)) if zero else size)

    seen: dict[str | bytes, Any] = {}  # keeps each case, since its key may show an address
    while len(seen) < cases and misses < PATIENCE:
        misses += 1
        if (drawn := _draw(strategy, choose, underneath())) and drawn.key not in seen:
            seen[drawn.key], misses = drawn.case, 0
            yield drawn


def _shrink(
    strategy: st.SearchStrategy[Case],
    fault_of: Callable[[Case], Fault | None],
    best: _Drawn,
    fault: Fault,
    calls: int,
) -> tuple[Case, Fault]:
    """Delete runs of choices and bring each towards its zero, for as long as that helps."""
    known: dict[str | bytes, tuple[Case, Fault | None]] = {best.key: (best.case, fault)}

    def improves(choices: Sequence[_Choice]) -> bool:
        nonlocal best, fault, calls
        if calls <= 0:
            return False
        numbers = (choice.number for choice in choices)
        drawn = _draw(strategy, lambda width: next(numbers, _zeros(width)[0]), bytes(MOST_BYTES))
        if drawn is None or _size(drawn) >= _size(best):
            return False
        if drawn.key not in known:
            calls -= 1
            known[drawn.key] = drawn.case, fault_of(drawn.case)
        case, found = known[drawn.key]
        if found:
            best, fault = drawn._replace(case=case), found
        return bool(found)

    def lower(at: int) -> None:
        start = list(best.choices)
        (width, number), offset = start[at], start[at].offset
        passes, fails, trial = -1, abs(offset), 0
        while passes + 1 < fails:
            start[at] = _Choice(width, number - offset + (trial if offset > 0 else -trial))
            passes, fails = (passes, trial) if improves(start) else (trial, fails)
            trial = min(2 * passes + 2, (passes + fails) // 2)

    improves([])  # the simplest case of all
    before = None
    while calls > 0 and best is not before:
        before, at = best, 0
        while at < len(best.choices):
            rest = best.choices
            if not any(improves(rest[:at] + rest[at + run :]) for run in (8, 4, 3, 2, 1)):
                lower(at)
                at += 1
    return best.case, fault


def _size(drawn: _Drawn) -> tuple[int, list[int]]:
    return len(drawn.choices), [abs(choice.offset) for choice in drawn.choices]
