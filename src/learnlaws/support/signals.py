"""Requests to stop, from a job scheduler or a closed terminal."""

import math
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# `timeout` signals a process and then its group. The echo must not cut the saving short.
INTERRUPTED = 130
"""The exit status of a command that was asked to stop."""

ECHO_SECONDS = 5
# A terminal's Ctrl-C reaches a command directly and through its supervisor.
CTRL_C_ECHO_SECONDS = 1


def ignore_echoes_of_ctrl_c() -> None:
    latest = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal latest
        if time.monotonic() - latest > CTRL_C_ECHO_SECONDS:
            latest = time.monotonic()
            raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)


@contextmanager
def termination_as_interrupt() -> Iterator[None]:
    """SIGTERM and SIGHUP raise KeyboardInterrupt, unless they are handled or ignored already."""
    owner, latest = os.getpid(), -math.inf

    def interrupt(number: int, _: object) -> None:
        nonlocal latest
        if os.getpid() != owner:  # a forked child ends as its parent expects
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
        elif time.monotonic() - latest > ECHO_SECONDS:
            latest = time.monotonic()
            raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    requests = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    taken = [each for each in requests if is_main and signal.getsignal(each) is signal.SIG_DFL]
    for each in taken:
        signal.signal(each, interrupt)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)
