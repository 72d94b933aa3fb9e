"""Ends a call that does not return.

On the main thread the call runs in place, and a signal ends its loop, sleep or wait. No signal
reaches another thread, so there the call gets a thread of its own, which can be left behind.

>>> within(0.1, lambda: time.sleep(60))
Traceback (most recent call last):
learnlaws.support.watchdog.Hung: did not return within 0.1 s
"""

import contextvars
import ctypes
import faulthandler
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from types import FrameType
from typing import Any, TypeVar

from learnlaws.support.stopwatch import Stopwatch
from learnlaws.support.wording import for_a_terminal

Result = TypeVar("Result")

TICK = 0.1
TIDYING = 1.0  # seconds for an interrupted call's `finally` blocks, before it is interrupted again
LEAST_GRACE = 5.0  # a call that ignores interruptions gets its limit again, and at least this

_HAS_SIGNALS = hasattr(signal, "pthread_kill")


class Hung(Exception):
    """A call used up its time."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds

    def __str__(self) -> str:
        return f"did not return within {self.seconds:g} s"


class _TimeIsUp(BaseException):
    """Raised inside the call, where `except Exception` lets it pass."""


def within(
    seconds: float, call: Callable[[], Result], what: Callable[[], str] = lambda: "a call"
) -> Result:
    """What `call` returns or raises, or `Hung` once it has had `seconds` by a `Stopwatch`.

    Compiled code on the main thread cannot be interrupted until it returns. If it does not,
    standard error is told `what` is stuck: see `exiting_if_stuck`.
    """
    if _HAS_SIGNALS and threading.current_thread() is threading.main_thread():
        return _DOG.run(_Watch(float(seconds), what), call)
    return _on_its_own_thread(float(seconds), call)


@contextmanager
def exiting_if_stuck(stream: int = 2) -> Iterator[None]:
    """For a process that is ours to end: a call that cannot be interrupted ends it.

    The last words go to the file descriptor `stream`.
    """
    before, _DOG.exit_stream = _DOG.exit_stream, stream
    if _HAS_SIGNALS:
        faulthandler.register(signal.SIGVTALRM, stream, chain=True)
    try:
        yield
    finally:
        _DOG.exit_stream = before
        if _HAS_SIGNALS and before is None:
            faulthandler.unregister(signal.SIGVTALRM)


@dataclass(eq=False)
class _Watch:
    seconds: float
    what: Callable[[], str]
    frame: FrameType | None = None
    stopwatch: Stopwatch | None = None
    interruptions: int = 0
    is_stuck: bool = False

    @property
    def grace(self) -> float:
        return max(self.seconds, LEAST_GRACE)

    def enter(self, call: Callable[[], Result]) -> Result:
        self.frame = sys._getframe()  # only what runs under this frame is interrupted
        return call()


class _Dog:
    """Watches the main thread's calls, from a thread that ends when there are none."""

    def __init__(self) -> None:
        self.exit_stream: int | None = None
        self.forget()

    def forget(self) -> None:
        self._watches: list[_Watch] = []
        self._lock, self._is_awake = threading.Lock(), False

    def run(self, watch: _Watch, call: Callable[[], Result]) -> Result:
        tracer, depth = sys.gettrace(), len(self._watches)
        try:
            self._watches.append(watch)
            self._wake()
            result = watch.enter(call)
        except BaseException as error:
            # The call may have turned the interruption into an error of its own.
            if not watch.interruptions or isinstance(error, KeyboardInterrupt):
                raise
        finally:
            watch.frame = None
            with self._lock:
                del self._watches[depth:]
                self._set_fuse()
            if watch.interruptions > 1:
                sys.settrace(tracer)
        if watch.interruptions:
            raise Hung(watch.seconds)
        return result

    def _wake(self) -> None:
        with self._lock:
            self._set_fuse()
            if not self._is_awake:
                # Nothing else wants SIGURG, and a late one is harmless.
                signal.signal(signal.SIGURG, self._interrupt)
                threading.Thread(target=self._patrol, name="watchdog", daemon=True).start()
                self._is_awake = True

    def _patrol(self) -> None:
        while True:
            time.sleep(TICK)
            with self._lock:
                self._set_fuse()
                if not (watches := list(self._watches)):
                    self._is_awake = False
                    return
            for watch in watches:
                self._look_at(watch)

    def _look_at(self, watch: _Watch) -> None:
        watch.stopwatch = watch.stopwatch or Stopwatch()
        late = watch.stopwatch.read() - watch.seconds
        if watch.frame is not None and late >= watch.interruptions * TIDYING:
            watch.interruptions += 1
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGURG)
            if late >= watch.grace and not watch.is_stuck:
                watch.is_stuck = True
                self._give_up(watch)

    def _interrupt(self, _: int, top: FrameType | None) -> None:
        frames = [frame for frame, _ in traceback.walk_stack(top)] if top else []
        for watch in self._watches:
            if watch.interruptions and watch.frame in frames:
                if watch.interruptions > 1:  # a bare `except` swallowed it: raise in there too
                    for frame in frames[: frames.index(watch.frame)]:
                        frame.f_trace = _raise_at_next_line
                    sys.settrace(lambda *_: None)
                raise _TimeIsUp

    def _give_up(self, watch: _Watch) -> None:
        words = f"learnlaws: {watch.what()} {Hung(watch.seconds)}, and cannot be interrupted\n"
        with suppress(OSError):
            os.write(self.exit_stream or 2, for_a_terminal(words).encode(errors="replace"))
        if self.exit_stream is not None:
            os._exit(1)

    def _set_fuse(self) -> None:
        """Compiled code that keeps Python's lock stops the patrol too, but not a CPU timer."""
        if self.exit_stream is not None:
            allowed = (2 * (watch.seconds + watch.grace) for watch in self._watches)
            signal.setitimer(signal.ITIMER_VIRTUAL, min(max(allowed, default=0), 1e8))


_DOG = _Dog()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_DOG.forget)


def _raise_at_next_line(_: FrameType, event: str, __: Any) -> Any:
    if event == "line":
        raise _TimeIsUp
    return _raise_at_next_line


def _on_its_own_thread(seconds: float, call: Callable[[], Result]) -> Result:
    from sklearn import config_context, get_config

    outcome: Future[Result] = Future()
    settings = get_config()  # scikit-learn keeps them for each thread

    def work() -> None:
        with suppress(_TimeIsUp), config_context(**settings):
            try:
                outcome.set_result(call())
            except BaseException as error:
                if not outcome.done():
                    outcome.set_exception(error)

    thread = threading.Thread(target=contextvars.copy_context().run, args=[work], daemon=True)
    thread.start()
    stopwatch = None
    try:
        while not wait([outcome], TICK).done:
            stopwatch = stopwatch or Stopwatch()
            if stopwatch.read() >= seconds:
                raise Hung(seconds)
    finally:
        if not outcome.done():
            target = ctypes.c_ulong(thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(target, ctypes.py_object(_TimeIsUp))
    return outcome.result()
