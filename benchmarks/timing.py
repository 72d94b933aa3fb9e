"""What the benchmarks share. Times are CPU times, to be read as ratios within one run."""

import os
import platform
import time
from collections.abc import Callable, Iterable, Sequence


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """The least CPU time, in seconds, that `work` takes in `repeats` calls."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, a row at a time."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def machine() -> str:
    return f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}"
