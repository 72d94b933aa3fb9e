import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import sklearn

from learnlaws.support import stopwatch
from learnlaws.support.watchdog import Hung, within


def spins():
    while True:
        pass


def sleeps():
    time.sleep(3600)


def waits():
    threading.Event().wait()


def retries():
    while True:
        with suppress(Exception):
            time.sleep(0.01)


def swallows_everything():
    while True:
        try:
            time.sleep(3600)
        except BaseException:
            continue


def answers_when_interrupted():
    with suppress(BaseException):
        sleeps()
    return 1


def blames_something_else():
    try:
        sleeps()
    except BaseException:
        raise ValueError from None


def elsewhere(call):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(call).result()


@pytest.mark.parametrize(
    "call",
    [spins, waits, retries, swallows_everything, answers_when_interrupted, blames_something_else],
)
def test_a_call_that_never_returns_is_ended(call):
    with pytest.raises(Hung, match=r"did not return within 0\.05 s"):
        within(0.05, call)
    assert within(60, lambda: 7) == 7


@pytest.mark.parametrize("call", [spins, retries])
def test_off_the_main_thread_a_loop_is_ended_too(call):
    threads = []
    with pytest.raises(Hung):
        elsewhere(
            lambda: within(0.05, lambda: [threads.append(threading.current_thread()), call()])
        )
    threads[0].join(60)
    assert not threads[0].is_alive()


def test_off_the_main_thread_a_wait_is_left_behind():
    release = threading.Event()
    with pytest.raises(Hung):
        elsewhere(lambda: within(0.05, release.wait))
    release.set()


@pytest.mark.parametrize("place", [lambda call: call(), elsewhere])
def test_results_errors_and_settings_pass_through(place):
    def configured():
        with sklearn.config_context(working_memory=7):
            return within(60, sklearn.get_config)["working_memory"]

    assert place(configured) == 7
    with pytest.raises(SystemExit):
        place(lambda: within(60, sys.exit))


def test_each_of_two_nested_limits_is_its_own():
    for outer, inner in [(0.05, 60), (60, 0.05)]:
        with pytest.raises(Hung, match=r"0\.05 s"):
            within(outer, lambda inner=inner: within(inner, sleeps))


@pytest.mark.parametrize(
    ("ran", "waited", "counted"), [(0.1, 0.9, 1), (1, 0, 10), (0, 0, 10), (2, 6, 10)]
)
def test_waiting_for_a_core_does_not_count(ran, waited, counted, monkeypatch):
    now = 0
    monkeypatch.setattr(stopwatch, "_scheduled", lambda _: [(-1, (ran * now, waited * now))])
    monkeypatch.setattr(stopwatch, "time", type(time)("time"))
    stopwatch.time.monotonic = stopwatch.time.process_time = lambda: now
    watch = stopwatch.Stopwatch()
    while (now := now + 1) <= 10:
        reading = watch.read()
    assert reading == pytest.approx(counted)


def in_a_process(source):
    header = "import hashlib, os, time\nfrom learnlaws.support import watchdog\n"
    return subprocess.run([sys.executable, "-c", header + source], capture_output=True, text=True)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_a_call_that_shares_its_core_with_others_is_given_its_whole_time():
    core = {min(os.sched_getaffinity(0))}
    pin = f"import os; os.sched_setaffinity(0, {core})\n"
    rival = subprocess.Popen([sys.executable, "-c", pin + "while True: pass"])
    try:
        done = in_a_process(
            pin + "def work():\n"
            "    end = time.thread_time() + 0.1\n"
            "    while time.thread_time() < end: pass\n"
            "os.nice(9); watchdog.within(0.4, work)"
        )
    finally:
        rival.kill()
        rival.wait()
    assert (done.returncode, done.stderr) == (0, "")


STUCK = """watchdog.LEAST_GRACE = watchdog.TIDYING = 0.1
with watchdog.exiting_if_stuck():
    watchdog.within(0.1, lambda: {}, lambda: "fit on case 7")
"""


def test_compiled_code_that_cannot_be_interrupted_ends_the_process_by_name():
    done = in_a_process(STUCK.format("hashlib.pbkdf2_hmac('sha256', b'', b'', 2**31 - 1)"))
    assert done.returncode == 1
    assert "fit on case 7 did not return within 0.1 s, and cannot be interrupted" in done.stderr


def test_compiled_code_that_keeps_the_interpreter_ends_the_process_with_its_stack():
    done = in_a_process(STUCK.format("sum(range(10**18))"))
    assert done.returncode == -signal.SIGVTALRM
    assert "line 5 in <lambda>" in done.stderr
