"""The time that a piece of work has had, leaving out the time that it waited for a core."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# A longer gap between two readings means that the process was stopped, or the machine asleep.
LONGEST_GAP = 1.0


class Stopwatch:
    """Times this process and its children. Read it often, from the thread that made it."""

    def __init__(self) -> None:
        self._start = self._latest = time.monotonic()
        self._start_cpu = time.process_time()
        self._threads = dict(_scheduled("self"))
        self._awake = self._ran = self._waited = 0.0

    def read(self) -> float:
        """The seconds spent computing, or blocked on anything but the scheduler."""
        now, threads = time.monotonic(), dict(_scheduled("self"))
        gap, self._latest = min(now - self._latest, LONGEST_GAP), now
        self._awake += gap
        if not threads:  # only Linux says how long each thread has waited
            self._ran = time.process_time() - self._start_cpu
            self._waited += gap * _crowding()
        for thread, (ran, waited) in threads.items():
            if thread != threading.get_native_id():
                ran_before, waited_before = self._threads.get(thread, (0, 0))
                self._ran += ran - ran_before
                self._waited += waited - waited_before
        self._threads |= threads
        return max(min(self._ran, now - self._start), self._awake - self._waited)


def _scheduled(process: str) -> Iterator[tuple[int, tuple[float, float]]]:
    """Each thread of the process and its descendants, with its seconds on a core and in line."""
    with suppress(OSError):  # they may end at any moment
        for thread in Path("/proc", process, "task").iterdir():
            with suppress(OSError, ValueError):
                ran, waited, _ = (thread / "schedstat").read_bytes().split()
                yield int(thread.name), (int(ran) / 1e9, int(waited) / 1e9)
                for child in (thread / "children").read_bytes().split():
                    yield from _scheduled(child.decode())


def _crowding() -> float:
    """The share of its time that a thread waits for a core, going by the load average."""
    load = os.getloadavg()[0] if hasattr(os, "getloadavg") else 0
    return 1 - 1 / max(1, load / (os.cpu_count() or 1))
