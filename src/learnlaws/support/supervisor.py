"""Runs a command in a child process, so that users' code cannot choose how it ends.

That code may leave with status 0 by `os._exit` or by C's `exit`, as Fortran's STOP does. It may
also leave a thread behind that Python would wait for at exit, for ever.
"""

import atexit
import mmap
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from learnlaws.support.signals import ignore_echoes_of_ctrl_c, termination_as_interrupt

LINGERING = 3.0  # seconds that threads and workers get to end, once the command has

_NO_STATUS = 255


class Crash(Exception):
    """The process ended before the command did."""


def supervised(command: Callable[[], int]) -> int:
    """The status that `command` returns. Call it before any thread is started."""
    status = mmap.mmap(-1, 1)  # both processes see it
    status[0] = _NO_STATUS
    lifeline, held = os.pipe()
    if (child := os.fork()) == 0:
        os.close(held)
        threading.Thread(target=_end_with_parent, args=[lifeline], daemon=True).start()
        ignore_echoes_of_ctrl_c()
        try:
            with termination_as_interrupt():
                status[0] = command()
        finally:
            _limit_lingering()
        raise SystemExit(status[0])

    def forward(number: int, _: object) -> None:
        with suppress(ProcessLookupError):
            os.kill(child, number)

    for request in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGCONT):
        signal.signal(request, forward)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status[0] == _NO_STATUS:
        raise Crash(f"exit status {code}" if code >= 0 else signal.strsignal(-code))
    return status[0]


def _end_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)  # nothing is written, so this returns only if the parent is killed
    _abandon_workers()
    os._exit(1)


def _limit_lingering() -> None:
    def leave() -> None:
        try:
            _abandon_workers()
            atexit._run_exitfuncs()
            sys.stdout.flush()
        finally:
            os._exit(1)

    timer = threading.Timer(LINGERING, leave)
    timer.daemon = True
    timer.start()
    # Exit handlers run once the threads have ended, and may take as long as they need.
    atexit.register(timer.cancel)


def _abandon_workers() -> None:
    from multiprocessing import active_children

    for worker in active_children():
        with suppress(ProcessLookupError):
            os.kill(cast(int, worker.pid), signal.SIGKILL)  # the `kill` of loky's workers raises
