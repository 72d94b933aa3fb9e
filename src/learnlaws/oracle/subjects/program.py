"""A learner in any language: one JSON request a line in, one JSON reply a line out."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import threading
import weakref
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from queue import Queue
from typing import IO, Any

import numpy as np

from learnlaws.oracle.engine import timing
from learnlaws.spec.arguments import InputError, flag, shown
from learnlaws.support.watchdog import Hung, within

MAX_LINE = 20_000_000


class ProgramError(Exception):
    """The program replied with an error."""


class ProgramBroke(Exception):
    """The program died, or broke the protocol."""


class ProgramHung(ProgramBroke):
    """The program did not reply in time."""


class Program:
    """A subject that runs as a process of its own, and speaks JSON Lines.

    `command` is a list of arguments, and no shell reads it. It is started once for each law.
    `timeout` is the number of seconds to wait for each reply, by default that of the check.
    `weighted` says that the program heeds a request's "sample_weight".

    A program fails the law if it dies, prints anything but replies on standard output, or is late.
    It is then killed, with the processes that it started, and run again for the next case. After
    one hang the wait is cut to a second more than ten times its slowest reply. Standard error is
    free for logs, and its last lines are quoted if the program dies.
    """

    def __init__(
        self,
        command: str | Sequence[str | os.PathLike[str]],
        *,
        timeout: float | None = None,
        weighted: bool = False,
    ) -> None:
        try:
            words = shlex.split(command) if isinstance(command, str) else command
            self.command = [os.fspath(word) for word in words]
        except (TypeError, ValueError):
            raise InputError(f"command must be a list of words, not {shown(command)}") from None
        if not self.command or shutil.which(self.command[0]) is None:
            raise InputError(f"command: there is no program to run in {shown(command)}")
        self.timeout = None if timeout is None else timing.read_timeout(timeout)
        self.weighted = flag("weighted", weighted)
        self._process: _Process | None = None

    def __repr__(self) -> str:
        return f"Program({self.command!r})"

    def __call__(self, X: Any, y: Any, queries: Any, sample_weight: Any = None) -> dict[str, Any]:
        """Send one request, starting the program if it is not running, and return the reply."""
        request = {"X": X, "y": y, "queries": queries, "sample_weight": sample_weight}
        line = json.dumps({key: _plain(part) for key, part in request.items() if part is not None})
        try:
            self._process = self._process or _Process(self.command)
            reply = _read_reply(self._process.exchange(line, self.timeout or timing.limit()))
        except BaseException:
            self._stop(grace=0)
            raise
        if reply.get("error") is not None:
            raise ProgramError(str(reply["error"]))
        return reply

    def close(self) -> None:
        """End the program's input, and kill it if it is still running a second later."""
        self._stop(grace=1)

    def _stop(self, grace: float) -> None:
        if self._process:
            process, self._process = self._process, None
            process.stop(grace)


def _plain(values: Any) -> Any:
    array = np.asarray(values)
    return (np.where(np.isnan(array), None, array) if array.dtype.kind == "f" else array).tolist()  # type: ignore[call-overload]


def _read_reply(line: bytes) -> dict[str, Any]:
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        reply = None
    if not isinstance(reply, dict) or not reply.keys() & {"predictions", "error"}:
        text = line[:120].decode(errors="replace").strip()
        raise ProgramBroke(f'it printed {text!r}, not a JSON object with "predictions" or "error"')
    return reply


class _Process:
    """A running program. Threads serve its pipes, so that a full one blocks nobody."""

    def __init__(self, command: list[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self._child = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise ProgramBroke(f"it could not be started: {error.strerror}") from None
        self._requests: Queue[bytes | None] = Queue()
        self._replies: Queue[bytes] = Queue()
        self._complaints: deque[bytes] = deque(maxlen=8)
        self._has_replied = False
        self._kill = weakref.finalize(self, _kill, self._child)
        self._listener = _in_thread(_listen, self._child.stderr, self._complaints)
        _in_thread(_converse, self._child.stdin, self._child.stdout, self._requests, self._replies)

    def exchange(self, request: str, seconds: float) -> bytes:
        self._requests.put(request.encode() + b"\n")
        try:
            reply = within(seconds, self._replies.get)
        except Hung:
            raise ProgramHung(f"no reply came in {seconds:g} s: does it flush each line?") from None
        if reply:
            self._has_replied = True
            return reply
        self.stop(grace=1)
        self._listener.join(timeout=1)
        last_words = " ".join(b" ".join(self._complaints).decode(errors="replace").split())[-300:]
        ending = f"it ended with status {self._child.returncode} before replying"
        if self._has_replied and self._child.returncode == 0:
            ending += " again, but it must answer every line until its input ends"
        raise ProgramBroke(f"{ending}: {last_words}" if last_words else ending)

    def stop(self, grace: float) -> None:
        self._requests.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(grace)
        self._kill()


def _in_thread(work: Any, *arguments: Any) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _converse(
    into: IO[bytes], out_of: IO[bytes], requests: Queue[bytes | None], replies: Queue[bytes]
) -> None:
    with suppress(OSError), out_of, into:
        while request := requests.get():
            with suppress(OSError):  # a program that has died may still have left a reply
                into.write(request)
                into.flush()
            replies.put(out_of.readline(MAX_LINE))


def _listen(pipe: IO[bytes], lines: deque[bytes]) -> None:
    with pipe:
        while line := pipe.readline(1000):
            lines.append(line)


def _kill(child: subprocess.Popen[bytes]) -> None:
    """The program leads a process group of its own, so what it started goes with it."""
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(child.pid, signal.SIGKILL)
        else:
            child.kill()
    child.wait()
